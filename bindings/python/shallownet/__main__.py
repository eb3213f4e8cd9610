"""The `shallownet` command."""

import sys

from ._engine import command


def main() -> int:
    return command(["shallownet", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
