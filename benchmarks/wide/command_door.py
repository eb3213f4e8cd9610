"""The command, as a whole process, and the Rust library. A peer's time leaves out starting Python."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from command import SCRATCH

from .inputs import Table, parity, patterns
from .measure import Row, Side, Work, program, run
from .methods import FEW, METHODS, feasibility, fitting, hopfield
from .python_door import MEMORIES, NOTES, PROOFS, STEEPEST, minterms, scatter, theirs, using

STARTING = "starting a process is most of it"
READING = "reading is most of it, and takes note of how each cell is spelt"
SMALL = "--trainer", "adam", "--hidden", 16, "--epochs", 20
LONG = Table(1_000_000, 6)


def command(*arguments: object, model: Table | None = None, flags: Any = SMALL) -> Side:
    """With `model`, m.json is first trained on that table."""

    def side() -> Work:
        if model:
            run("train", model.file(), *flags, "--out", "m.json")
        return partial(run, *(own.file() if isinstance(own, Table) else own for own in arguments))

    return side


def train(table: Table, *flags: object) -> Side:
    return command("train", table, *flags, "--out", "out.json")


def by_polars(table: Table, then: Callable[[Any], object]) -> Side:
    def side() -> Work:
        import polars

        path = table.file()
        return lambda: then(polars.read_csv(path))

    return side


def read_and_fit(make: Callable[[], Any], table: Table) -> Side:
    return by_polars(table, lambda own: make().fit(own.drop("y").to_numpy(), own["y"].to_numpy()))


def from_rust(table: Table, settings: dict[str, Any], field: str) -> Side:
    listed = {name: [own] if name == "hidden" else own for name, own in settings.items()}
    return lambda: partial(program, "fit", table.file(), json.dumps(listed), field=field)


def recalling(count: int, cells: int) -> Work:
    for name, values in zip(("stored", "cues"), patterns(count, cells), strict=True):
        np.savetxt(SCRATCH / f"{name}.csv", values, "%d", ",")

    def work() -> object:
        store = run("memory", "store", "stored.csv", "--out", "memory.json")
        recall = run("memory", "recall", "memory.json", "cues.csv", "--out", "out.csv")
        return type(store)(store.seconds + recall.seconds, max(store.megabytes, recall.megabytes))

    return work


def rows() -> Iterator[Row]:
    def row(call: str, given: object, *rest: Any) -> Row:
        return Row(call, "command", str(given), *rest)

    for own in METHODS:
        for table in own.tables:
            reason = own.reasons.get(
                table, STARTING if table == FEW else READING if "epochs" in own.settings else ""
            )
            peer = f"polars and {own.peer}", read_and_fit(own.rival, table)
            yield row(own.name, table, train(table, *own.flags()), *peer, reason)
            sides = from_rust(table, own.settings, "fit"), own.peer, fitting(own.rival, table)
            yield Row(own.name, "Rust", str(table), *sides, own.reasons.get(table, ""))
    many, few = (Table(15_000, 5, categories=count) for count in (5000, 50))
    yield row("Default", many, train(many), "itself, with 50", train(few))
    broad = Table(10, 99_999)
    peer = "polars reading it", by_polars(broad, len)
    yield row("Default", broad, train(broad, "--no-transpose"), *peer, "it fits lines on each fold")
    for table in FEW, LONG:
        reason = STARTING if table == FEW else READING
        copy = by_polars(table, lambda own: own.select(own["y"] / 3).write_csv(SCRATCH / "out.csv"))
        predict = command("predict", "m.json", table, "--out", "out.csv", model=FEW)
        yield row("`predict`", table, predict, "polars, reading and writing", copy, reason)
        peer = "polars, reading and describing", by_polars(table, lambda own: own.describe())
        yield row(
            "`evaluate`", table, command("evaluate", "m.json", table, model=FEW), *peer, reason
        )
        yield row("`inspect`", table, command("inspect", table), *peer, reason)
        settings = {"trainer": "adam", "hidden": 16, "epochs": 1}
        rival = using(
            theirs, lambda own, x: own.predict(x), partial(lambda t: t.arrays()[0], table)
        )
        sides = from_rust(table, settings, "predict"), "scikit-learn", rival
        yield Row("`predict`", "Rust", str(table), *sides, NOTES)
    for table in PROOFS:
        sides = command("separable", table), "SciPy's linprog", feasibility(table)
        yield row("`separable`", table, *sides, STARTING if table.rows < 1000 else "")
    for size, reason in zip(MEMORIES, (STARTING, STEEPEST), strict=True):
        given, side = "{} patterns of {:,}".format(*size), partial(recalling, *size)
        yield row("Store and recall", given, side, "NumPy", hopfield(*size), reason)
    for bits, reason in (3, STARTING), (10, ""):
        sides = command("logic", parity(bits)), "SymPy", partial(minterms, bits)
        yield row("`logic`", f"parity of {bits}", *sides, reason)
    for ending in "h", "onnx", "m", "xlsx", "txt":
        export = command("export", "m.json", "--out", f"net.{ending}", model=FEW, flags=())
        yield row(f"`export` to .{ending}", "a default model", export, "training it", train(FEW))
    for table in FEW, Table(100_000, 6):
        peer = "one figure by Matplotlib", partial(scatter, table)
        drawn = command("evaluate", "m.json", table, "--report", "r.html", model=FEW)
        yield row("`--report`", table, drawn, *peer)
    drawn = command("evaluate", "m.json", FEW, "--plots", "plots", model=FEW)
    reason = "it draws every figure, as SVG and as PNG"
    yield row("`--plots`", FEW, drawn, "one figure by Matplotlib", partial(scatter, FEW), reason)
    compared = command("compare", "m.json", "m.json", "--report", "r.html", model=FEW)
    yield row(
        "`compare`", "two models", compared, "one figure by Matplotlib", partial(scatter, FEW)
    )
