"""Speed beside the peers, on two threads, and on ten times the rows. benchmarks/run starts it.

Sides take turns, and each keeps its best wall-clock time, so run it on an idle machine.
"""

import os

# The peers read these when they are imported.
os.environ |= dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
os.environ["POLARS_MAX_THREADS"] = "1"
# These would keep OpenBLAS from its best kernel.
os.environ.pop("OPENBLAS_CORETYPE", None)
os.environ.pop("OPENBLAS_L2_SIZE", None)
os.environ |= {"JAX_PLATFORMS": "cpu", "XLA_FLAGS": "--xla_cpu_multi_thread_eigen=false"}
CORES = sorted(os.sched_getaffinity(0))
os.sched_setaffinity(0, CORES[:1])

import argparse

import sections
import wide


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    known = [*sections.CONTESTS, "threads", "rows", "growth", "wide"]
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(known)}; all by default")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--only", default="", help="a pattern for the wide table's rows")
    arguments = parser.parse_args()
    parts, rounds = arguments.parts or known, max(arguments.rounds, 1)
    if strangers := set(parts) - set(known):
        parser.error(f"there is no part named {strangers.pop()}")
    sections.describe_machine()
    if contests := [name for name in sections.CONTESTS if name in parts]:
        sections.beside_peers(contests, rounds)
    if "threads" in parts:
        sections.on_two_threads(CORES, rounds)
    if "rows" in parts:
        sections.on_more_rows(rounds)
    if "growth" in parts:
        wide.on_ten_times_as_much()
    if "wide" in parts:
        wide.beside_peers(arguments.only)


if __name__ == "__main__":
    main()
