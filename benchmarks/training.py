"""Training speed on one core, beside the peers in peers.py, on the same rows.

    python benchmarks/training.py ../shared/peers.py

Our time is that of the command with the workload's epochs, less its time with none, which leaves
out reading the table. Times are CPU seconds, the best of several interleaved rounds.
"""

import argparse
import os
import runpy
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from command import binary, run_json, shallownet


@dataclass(frozen=True)
class Workload:
    peer: str
    inputs: Any
    targets: Any
    epochs: int
    flags: list[object]


def adam(peers: dict[str, Any], name: str) -> Workload:
    inputs, hidden, classes, batch, epochs = peers["MLP"][name]
    x, y = peers["classification_data"](peers["MLP_ROWS"], inputs, classes)
    flags = ["--task", "classify", "--trainer", "adam", "--hidden", hidden, "--activation", "relu"]
    return Workload("sklearn", x, y, epochs, [*flags, "--batch", batch, "--rate", 0.001])


def levenberg_marquardt(peers: dict[str, Any], name: str) -> Workload:
    rows, inputs, hidden, iterations = peers["LM"][name]
    x, y = peers["regression_data"](rows, inputs)
    start = ",".join(map(str, peers["TanhNet"](x, y, hidden).initial_weights()))
    flags = ["--trainer", "lm", "--hidden", hidden, f"--init={start}"]
    return Workload("numpy-lm", x, y, iterations, flags)


WORKLOADS = {"B": adam, "D1": levenberg_marquardt, "D2": levenberg_marquardt}


def compare(name: str, script: Path, folder: Path, rounds: int) -> str:
    workload = WORKLOADS[name](runpy.run_path(str(script)), name)
    table = folder / f"{name}.csv"
    np.savetxt(table, np.column_stack([workload.inputs, workload.targets]), "%.17g", ",")
    train = ["train", table, "--folds", 0, "--scale", "none", "--threads", 1, "--out", os.devnull]
    full, idle, theirs = [], [], []
    for _ in range(rounds):
        for _ in range(3):
            idle.append(shallownet(*train, *workload.flags, "--epochs", 0).cpu_seconds)
            ours = shallownet(*train, *workload.flags, "--epochs", workload.epochs)
            full.append(ours.cpu_seconds)
        peer = run_json(sys.executable, script, name, workload.peer, "--repeats", 2, "--cpu-time")
        theirs.append(peer.output["seconds"])
    if ours.output["epochs"] != workload.epochs:
        raise SystemExit(f"{name} stopped after {ours.output['epochs']} epochs")
    seconds, score = (min(full) - min(idle)) / workload.epochs, ours.output["train"]
    loss = score["log_loss"] if "log_loss" in score else score["rmse"] ** 2
    return (
        f"{name:3} {1e3 * seconds:7.2f} ms an epoch, loss {loss:.5g};"
        f" {workload.peer} {1e3 * min(theirs):7.2f} ms,"
        f" loss {peer.output.get('loss', peer.output.get('mse')):.5g};"
        f" {min(theirs) / seconds:.2f} times as fast"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers", type=Path, help="the path of peers.py")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    binary()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder:
        for name in WORKLOADS:
            print(compare(name, arguments.peers, Path(folder), arguments.rounds), flush=True)


if __name__ == "__main__":
    main()
