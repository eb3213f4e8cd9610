"""Octave's `train` with trainlm, beside the Rust library doing the same steps.

    scripts/octave-package
    python benchmarks/octave.py dist/shallownet-0.1.0.tar.gz

Both fit an 8-50-1 network to 7,373 rows from the same weights, on one thread, and must end at the
same error. Octave's time is the whole call of `train`, scaling included. The library's is that of
the command with the epochs, less its time with none, which leaves out reading the table. Times are
CPU seconds, the best of several interleaved rounds.
"""

import argparse
import math
import os
import tempfile
from pathlib import Path

import numpy as np
from command import binary, run_json, shallownet

ROWS, INPUTS, HIDDEN = 7373, 8, 50

# The table's columns span [-1, 1]. Octave's targets are in other units, and mu is scaled to match.
SCRIPT = """
[tarball, folder, epochs] = argv(){:};
pkg('prefix', folder, folder);
pkg('local_list', fullfile(folder, 'packages'));
evalc("pkg('install', '-local', tarball)");
pkg('load', 'shallownet');
table = csvread(fullfile(folder, 'table.csv'))';
start = csvread(fullfile(folder, 'start.csv'));
[X, T] = deal(table(1:end - 1, :), 4 * table(end, :) + 10);
hidden = (numel(start) - 1) / (rows(X) + 2);
net = configure(fitnet(hidden, 'trainlm'), X, T);
first = reshape(start(1:end - hidden - 1), [], hidden)';
net = setwb(net, [first(:, end); first(:, 1:end - 1)(:); start(end); start(end - hidden:end - 1)]);
net.divideFcn = '';
net.trainParam.mu = 16e-3;
net.trainParam.epochs = str2double(epochs);
seconds = Inf;
for again = 1:3
  before = cputime();
  [~, tr] = train(net, X, T);
  seconds = min(seconds, cputime() - before);
end
printf('{"seconds": %g, "mse": %.17g}', seconds, tr.perf(end) / 16);
"""


def write_problem(folder: Path) -> str:
    """Writes the table and the starting weights, and returns those as the command takes them."""
    draw = np.random.default_rng(0)
    x = draw.uniform(-1, 1, (ROWS, INPUTS))
    y = np.sin(x @ draw.standard_normal((INPUTS, 4))).sum(axis=1) + draw.normal(0, 0.05, ROWS)
    table = np.column_stack([x, y])
    table = 2 * (table - table.min(axis=0)) / np.ptp(table, axis=0) - 1
    start = draw.uniform(-0.5, 0.5, HIDDEN * (INPUTS + 2) + 1)
    np.savetxt(folder / "table.csv", table, "%.17g", ",")
    np.savetxt(folder / "start.csv", start, "%.17g")
    return ",".join(map(str, start))


def compare(tarball: Path, folder: Path, epochs: int, rounds: int) -> str:
    train = ["train", folder / "table.csv", "--folds", 0, "--scale", "none", "--threads", 1]
    train += ["--trainer", "lm", "--hidden", HIDDEN, f"--init={write_problem(folder)}"]
    train += ["--out", os.devnull]
    script = folder / "timed.m"
    script.write_text(SCRIPT)
    idle, full, ours = [], [], []
    for _ in range(rounds):
        for _ in range(3):
            idle.append(shallownet(*train, "--epochs", 0).cpu_seconds)
            library = shallownet(*train, "--epochs", epochs)
            full.append(library.cpu_seconds)
        octave = run_json("octave-cli", "--norc", "--no-history", script, tarball, folder, epochs)
        ours.append(octave.output["seconds"])
    if not math.isclose(octave.output["mse"], library.output["train"]["rmse"] ** 2, rel_tol=0.02):
        raise SystemExit(f"the runs ended apart: {octave.output}, {library.output['train']}")
    seconds = min(full) - min(idle)
    return f"| {epochs} | {min(ours):.3f} | {seconds:.3f} | {min(ours) / seconds:.2f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tarball", type=Path, help="what scripts/octave-package wrote")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    binary()
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    print("| Epochs | Octave, s | Library, s | Ratio |\n|-|-|-|-|")
    with tempfile.TemporaryDirectory() as folder:
        for epochs in (10, 50):
            row = compare(arguments.tarball.resolve(), Path(folder), epochs, arguments.rounds)
            print(row, flush=True)


if __name__ == "__main__":
    main()
