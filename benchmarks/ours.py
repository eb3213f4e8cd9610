"""shallownet on each workload: whole calls of the Python package, with no rows held out."""

import subprocess
import time
import warnings
import zlib
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from subprocess import STDOUT
from typing import Any

import numpy as np
import workloads
from command import SCRATCH, binary, run_json, shallownet
from shallownet import MLPClassifier, MLPRegressor, Perceptron, ShallownetWarning
from workloads import ADAM_RATE, Lap, Runner, Workload, classes, first_weights, surface, timed

PLAIN: dict[str, Any] = {"folds": 0, "scale": "none"}

warnings.simplefilter("error", ShallownetWarning)


def perceptron(size: Workload) -> Runner:
    x, y = classes(size)
    model = Perceptron(solver="perceptron", max_iter=size.epochs, shuffle=False, n_jobs=1, **PLAIN)
    return timed(lambda: model.fit(x, y), lambda _: (model.n_iter_, 1 - model.score(x, y)))


def classifier(size: Workload, threads: int) -> MLPClassifier:
    return MLPClassifier(
        tuple(size.widths[1:-1]),
        "relu",
        solver="adam",
        learning_rate_init=ADAM_RATE,
        batch_size=size.batch,
        max_iter=size.epochs,
        n_jobs=threads,
        **PLAIN,
    )


def adam(size: Workload, threads: int = 1) -> Runner:
    (x, y), model = classes(size), classifier(size, threads)
    return timed(lambda: model.fit(x, y), lambda _: (model.n_iter_, model.loss_))


def levenberg_marquardt(size: Workload, threads: int = 1) -> Runner:
    x, y = surface(size)
    settings = {"init": first_weights(size), "max_iter": size.epochs, "n_jobs": threads}
    model = MLPRegressor((size.hidden,), solver="lm", **settings, **PLAIN)
    return timed(lambda: model.fit(x, y), lambda _: (model.n_iter_, model.loss_))


@cache
def trained(threads: int = 1) -> MLPClassifier:
    """The network that every side predicts with."""
    size = replace(workloads.B, epochs=1)
    return classifier(size, threads).fit(*classes(size))


def many_rows(size: Workload, threads: int = 1) -> Runner:
    return all_rows(size, trained(threads).predict_proba)


def all_rows(size: Workload, predict: Any) -> Runner:
    x = classes(size)[0]
    return timed(lambda: predict(x), lambda shares: (1, shares[:, 0].mean(dtype=float)))


def row_by_row(size: Workload) -> Runner:
    return each_row(size, trained().predict_proba)


def each_row(size: Workload, predict: Any) -> Runner:
    rows = list(classes(size)[0][:, None, :])

    def run() -> Lap:
        start = time.perf_counter()
        shares = [predict(row) for row in rows]
        seconds = time.perf_counter() - start
        return Lap(seconds / len(rows), 1, float(np.mean([own[0, 0] for own in shares])))

    return run


def native_rows(size: Workload, *program: object) -> Runner:
    """Runs a program that times itself on a file of rows."""
    classes(size)[0].tofile(SCRATCH / "rows.f32")

    def run() -> Lap:
        printed = run_json(*program, SCRATCH / "rows.f32").output
        return Lap(printed["seconds"], 1, printed["mean"])

    return run


def from_rust(size: Workload) -> Runner:
    trained().save(SCRATCH / "trained.model.json")
    return native_rows(size, "one_row", SCRATCH / "trained.model.json")


def table_of(x: Any, y: Any) -> Path:
    header = ",".join([*(f"x{place}" for place in range(x.shape[1])), "y"])
    np.savetxt(SCRATCH / "t.csv", np.column_stack([x, y]), "%.7g", ",", header=header, comments="")
    return SCRATCH / "t.csv"


def whole_process(size: Workload) -> Runner:
    flags = ["--task", "classify", "--trainer", "adam", "--activation", "relu", "--folds", 0]
    flags += ["--hidden", size.hidden, "--batch", size.batch, "--epochs", size.epochs]
    flags += ["--rate", ADAM_RATE, "--scale", "none", "--threads", 1, "--out", SCRATCH / "m.json"]
    table = table_of(*classes(size))

    def run() -> Lap:
        done = shallownet("train", table, *flags)
        return Lap(done.wall_seconds, done.output["epochs"], done.output["train"]["log_loss"])

    return run


def default_model(size: Workload, threads: int = 1) -> Runner:
    table = table_of(*surface(size))

    def run() -> Lap:
        done = shallownet("train", table, "--threads", threads, "--out", SCRATCH / "m.json")
        return Lap(done.wall_seconds, 1, zlib.crc32((SCRATCH / "m.json").read_bytes()))

    return run


def predicted_file(size: Workload, threads: int = 1) -> Runner:
    model, out = SCRATCH / "small.json", SCRATCH / "out.csv"
    few = table_of(*surface(replace(size, rows=1000)))
    shallownet("train", few, "--trainer", "lm", "--hidden", size.hidden, "--out", model)
    command = [binary(), "predict", model, table_of(*surface(size)), "--out", out, "--threads"]
    predict = partial(subprocess.check_output, [*map(str, command), str(threads)], stderr=STDOUT)
    return timed(predict, lambda _: (1, zlib.crc32(out.read_bytes())))
