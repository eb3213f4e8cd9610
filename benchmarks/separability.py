"""Time `shallownet separable` against SciPy's linprog, by CPU time.

    python benchmarks/separability.py [TABLE.csv ...]

Each table has a header, numeric inputs, and two classes in its last column. Our time is the whole
command: starting, reading the file, the largest margin and the exact check. SciPy's is the one call
that finds any plane, so the time of `inspect`, which only starts and reads, is shown beside ours.
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from command import shallownet
from scipy.optimize import linprog

ROWS, INPUTS = 100_000, 20


def scipy_verdict(table: Path, repeats: int) -> tuple[bool, float]:
    cells = np.loadtxt(table, delimiter=",", skiprows=1, dtype=str)
    signs = np.where(cells[:, -1] == cells[0, -1], 1.0, -1.0)
    rows = signs[:, None] * np.column_stack([cells[:, :-1].astype(float), np.ones(len(cells))])
    seconds = []
    for _ in range(repeats):
        start = time.process_time()
        result = linprog(np.zeros(rows.shape[1]), -rows, -np.ones(len(rows)), bounds=(None, None))
        seconds.append(time.process_time() - start)
    return bool(result.success), min(seconds)


def compare(table: Path, repeats: int) -> None:
    runs = [shallownet("separable", table) for _ in range(repeats)]
    verdict, ours = runs[0].output["separable"], min(run.cpu_seconds for run in runs)
    reading = min(shallownet("inspect", table).cpu_seconds for _ in range(repeats))
    theirs, seconds = scipy_verdict(table, repeats)
    print(
        f"{table.stem:14} separable: {verdict!s:5} (linprog: {theirs!s:5})"
        f" {ours:7.3f} s (reading: {reading:.3f} s)"
        f" against {seconds:7.3f} s, {seconds / ours:5.1f}x",
        flush=True,
    )


def main() -> None:
    for name in sys.argv[1:]:
        compare(Path(name), repeats=5)
    random = np.random.default_rng(0)
    inputs = random.normal(size=(ROWS, INPUTS)).round(6)
    nets = inputs @ random.normal(size=INPUTS)
    header = ",".join([*(f"x{i}" for i in range(INPUTS)), "y"])
    with tempfile.TemporaryDirectory() as folder:
        for name, noise in [("parted", 0.0), ("overlapping", 0.1)]:
            table = Path(folder) / f"{name}.csv"
            cells = np.column_stack([inputs, nets + noise * random.normal(size=ROWS) > 0])
            np.savetxt(table, cells, fmt="%.6f", delimiter=",", header=header, comments="")
            compare(table, repeats=1)


if __name__ == "__main__":
    main()
