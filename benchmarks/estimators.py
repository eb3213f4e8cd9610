"""The Python estimators on one core, beside scikit-learn, on the workloads in peers.py.

    python benchmarks/estimators.py ../shared/peers.py

It times whichever build of the package is installed; `pip install .` gives a release build. Ours
takes the peer's own parameters, and each time is that of a whole call. Times are CPU seconds, the
best of several interleaved rounds.
"""

import argparse
import os
import runpy
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any


def best_seconds(rounds: int, *calls: Callable[[], object]) -> list[float]:
    def seconds(call: Callable[[], object]) -> float:
        start = time.process_time()
        call()
        return time.process_time() - start

    rows = [[seconds(call) for call in calls] for _ in range(rounds)]
    return [min(times) for times in zip(*rows, strict=True)]


def pair(peers: dict[str, Any], hidden: int, batch: int, epochs: int) -> tuple[Any, Any]:
    from shallownet import MLPClassifier, ShallownetWarning

    # Among the peer's parameters are those of its other solvers.
    warnings.filterwarnings("ignore", ".* is ignored", ShallownetWarning)
    theirs = peers["sklearn_classifier"](hidden, batch, epochs)
    return MLPClassifier(**theirs.get_params(), n_jobs=1), theirs


def training(peers: dict[str, Any], name: str, rounds: int) -> str:
    inputs, hidden, classes, batch, epochs = peers["MLP"][name]
    x, y = peers["classification_data"](peers["MLP_ROWS"], inputs, classes)
    ours, theirs = pair(peers, hidden, batch, epochs)
    own, other = best_seconds(rounds, lambda: ours.fit(x, y), lambda: theirs.fit(x, y))
    if not ours.n_iter_ == theirs.n_iter_ == epochs:
        raise SystemExit(f"{name} stopped after {ours.n_iter_} and {theirs.n_iter_} epochs")
    return (
        f"{name:3} {1e3 * own / epochs:9.2f} ms an epoch, loss {ours.loss_:.4f};"
        f" sklearn {1e3 * other / epochs:.2f} ms, loss {theirs.loss_:.4f};"
        f" {other / own:.1f} times as fast"
    )


def inference(peers: dict[str, Any], name: str, rounds: int) -> str:
    rows, calls = peers["INFERENCE"][name]
    x, _ = peers["classification_data"](rows, 16, 26)

    def repeating(model: Any) -> Callable[[], None]:
        predict = model.fit(*peers["classification_data"](2000, 16, 26)).predict_proba

        def run() -> None:
            for _ in range(calls):
                predict(x)

        return run

    own, other = best_seconds(rounds, *map(repeating, pair(peers, 64, 32, 1)))
    return (
        f"{name:3} {1e6 * own / calls:9.2f} µs for predict_proba on {rows} row(s);"
        f" sklearn {1e6 * other / calls:.2f} µs; {other / own:.1f} times as fast"
    )


WORKLOADS = {"B": training, "C": training, "E1": inference, "E2": inference}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers", type=Path, help="the path of peers.py")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    # This comes before NumPy is imported, since it limits the BLAS to one thread.
    peers = runpy.run_path(str(arguments.peers))
    for name, compare in WORKLOADS.items():
        print(compare(peers, name, arguments.rounds), flush=True)


if __name__ == "__main__":
    main()
