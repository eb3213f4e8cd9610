"""Loading a 100 MB numeric CSV, beside polars on one thread.

    cargo build --release --example read
    python benchmarks/reading.py target/release/examples/read

Times are CPU seconds, the best of several runs. Ours are of a whole process; those of polars
leave out starting Python. Scaling and streaming take 1 GB of temporary disk space.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

COLUMNS = 20
MEGABYTE = 1_000_000
RUNS = 7

SPELLINGS: dict[str, Callable[[random.Random], str]] = {
    "6 decimals": lambda draw: f"{draw.gauss(0, 1):.6f}",
    "17 digits": lambda draw: repr(draw.gauss(0, 1)),
    "19 digits and exponent": lambda draw: f"{draw.gauss(0, 1):.18e}",
    "integers to 255": lambda draw: str(draw.randrange(256)),
}

POLARS = """
import sys, time, polars
start = time.process_time()
rows = polars.read_csv(sys.argv[1]).height
print(rows, time.process_time() - start)
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def write_table(path: Path, spell: Callable[[random.Random], str], megabytes: int) -> int:
    """Returns the number of rows. One block is repeated, which keeps this process small."""
    draw = random.Random(0)
    block_rows = 5000
    lines = (",".join(spell(draw) for _ in range(COLUMNS)) + "\n" for _ in range(block_rows))
    block = "".join(lines)
    blocks = round(100 * MEGABYTE / len(block)) * megabytes // 100
    with path.open("w") as file:
        file.write(",".join(f"x{column}" for column in range(COLUMNS)) + "\n")
        for _ in range(blocks):
            file.write(block)
    return blocks * block_rows


def run(command: list[str], rows: int) -> tuple[Cost, list[str]]:
    """Runs a command whose first word of output is the number of rows that it read."""
    environment = os.environ | {"POLARS_MAX_THREADS": "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        assert process.stdout is not None
        words = process.stdout.read().split()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0 or words[0] != str(rows):
        sys.exit(f"{command[0]} did not read {rows} rows")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / MEGABYTE), words


def best(command: list[str], rows: int, runs: int) -> Cost:
    return min((run(command, rows)[0] for _ in range(runs)), key=lambda cost: cost.seconds)


def beside_polars(reader: str, path: Path) -> None:
    print("| Cells | Ours, s | polars, s | Speed ratio | Peak, MB | Peak / matrix |")
    print("|-|-|-|-|-|-|")
    for name, spell in SPELLINGS.items():
        rows = write_table(path, spell, 100)
        ours, theirs = [], []
        for _ in range(RUNS):
            ours.append(run([reader, str(path)], rows)[0])
            theirs.append(float(run([sys.executable, "-c", POLARS, str(path)], rows)[1][1]))
        seconds, peak = min(cost.seconds for cost in ours), max(cost.megabytes for cost in ours)
        matrix = rows * COLUMNS * 8 / MEGABYTE
        print(
            f"| {name} | {seconds:.2f} | {min(theirs):.2f} | {min(theirs) / seconds:.2f} "
            f"| {peak:.0f} | {peak / matrix:.2f} |"
        )


def scaling(reader: str, path: Path) -> None:
    print("\n| File, MB | Whole, s | Whole, MB | In batches, s | In batches, MB |")
    print("|-|-|-|-|-|")
    for megabytes in (100, 1000):
        rows = write_table(path, SPELLINGS["6 decimals"], megabytes)
        whole = best([reader, str(path)], rows, 3)
        batches = best([reader, str(path), "--batches"], rows, 1)
        print(
            f"| {megabytes} | {whole.seconds:.2f} | {whole.megabytes:.0f} "
            f"| {batches.seconds:.2f} | {batches.megabytes:.0f} |"
        )


def main() -> None:
    # Our reader would use a second core, and polars is given one thread.
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    parser = argparse.ArgumentParser(description="Times the reader beside polars.")
    parser.add_argument("reader", help="the release build of shallownet-io's `read` example")
    parser.add_argument("--no-scaling", action="store_true", help="leave out the 1 GB file")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "numbers.csv"
        beside_polars(arguments.reader, path)
        if not arguments.no_scaling:
            scaling(arguments.reader, path)


if __name__ == "__main__":
    main()
