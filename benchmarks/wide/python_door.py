"""The Python package."""

import pickle
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import pandas
import shallownet
from command import SCRATCH
from sklearn import linear_model, neural_network

from .inputs import Table, parity, patterns
from .measure import Row, Side, Work
from .methods import FEW, METHODS, feasibility, fitting, hopfield

NOTES = "it also looks for rows unlike the training rows"
STEEPEST = "each step seeks the steepest cell, and is recorded"
MEMORIES = (10, 100), (100, 2500)
PROOFS = Table(400, 6, classes=2), Table(50_000, 20, classes=2)


def ours() -> Any:
    return shallownet.MLPRegressor((16,), solver="adam", max_iter=20)


def theirs() -> Any:
    return neural_network.MLPRegressor(hidden_layer_sizes=(16,), max_iter=20)


def using(make: Callable[[], Any], use: Callable[[Any, Any], object], x: Callable[[], Any]) -> Side:
    """Times one use of a fitted network."""

    def side() -> Work:
        rows = x()
        few = rows.iloc if hasattr(rows, "iloc") else rows
        fitted = few[[at % len(rows) for at in range(400)]] + FEW.arrays()[0]
        return partial(use, make().fit(fitted, FEW.arrays()[1]), rows)

    return side


def streaming(make: Callable[[], Any], table: Table) -> Side:
    def side() -> Work:
        (x, y), estimator = table.arrays(), make()
        estimator.partial_fit(x, y, **({"classes": range(table.classes)} if table.classes else {}))
        return lambda: estimator.partial_fit(x, y)

    return side


def reading(table: Table, by_us: bool) -> Side:
    def side() -> Work:
        import polars

        return partial(shallownet.read_table if by_us else polars.read_csv, table.file())

    return side


def recalling(count: int, cells: int) -> Work:
    stored, cues = patterns(count, cells)
    return lambda: shallownet.AssociativeMemory().fit(stored).recall(cues)


def stored(model: Any, _: Any) -> None:
    model.save(SCRATCH / "m.json")
    shallownet.load(SCRATCH / "m.json")


def pickled(model: Any, _: Any) -> None:
    (SCRATCH / "m.pickle").write_bytes(pickle.dumps(model))
    pickle.loads((SCRATCH / "m.pickle").read_bytes())


def rows() -> Iterator[Row]:
    def row(call: str, given: object, *rest: Any) -> Row:
        return Row(call, "Python", str(given), *rest)

    for own in METHODS:
        for table in own.tables:
            sides = fitting(own.estimator, table), own.peer, fitting(own.rival, table)
            yield row(own.name, table, *sides, own.reasons.get(table, ""))
    for name, make, rival, classes in (
        ("Perceptron", shallownet.Perceptron, linear_model.Perceptron, 2),
        ("ADALINE", shallownet.Adaline, linear_model.SGDRegressor, 0),
        ("a network", ours, theirs, 0),
    ):
        for table in Table(32, 20, classes), Table(20_000, 20, classes):
            sides = streaming(make, table), "scikit-learn", streaming(rival, table)
            exact = "each row's step is exact least squares"
            reason = exact if name == "ADALINE" else "it also checks and scales the rows"
            yield row(f"`partial_fit`, {name}", table, *sides, reason if table.rows > 32 else "")
    for table in Table(1, 6), Table(1_000_000, 6):
        for kind, wrap in ("an array", lambda x: x), ("a frame", pandas.DataFrame):
            given = partial(lambda wrap, table: wrap(table.arrays()[0]), wrap, table)
            own_side, other = (using(m, lambda m, x: m.predict(x), given) for m in (ours, theirs))
            yield row(f"`predict`, {kind}", table, own_side, "scikit-learn", other, NOTES)
    for table in FEW, Table(300_000, 20):
        sides = reading(table, True), "polars", reading(table, False)
        yield row("`read_table`", table, *sides, "it judges the layout, and copies into pandas")
    for table in PROOFS:
        proof = partial(lambda own: partial(shallownet.separable, *own.arrays()), table)
        yield row("`separable`", table, proof, "SciPy's linprog", feasibility(table))
    for size in MEMORIES:
        counts = "{} patterns of {:,}".format(*size)
        yield row(
            "Store and recall",
            counts,
            partial(recalling, *size),
            "NumPy",
            hopfield(*size),
            STEEPEST,
        )

    def few() -> Any:
        return FEW.arrays()[0]

    sides = using(ours, stored, few), "pickling scikit-learn's", using(theirs, pickled, few)
    yield row("`save` and `load`", "6-16-1", *sides, "the file is checked text, flushed to disk")
    baseline = "scikit-learn's fit of it", fitting(theirs, FEW)
    for ending in "h", "onnx", "m", "xlsx", "txt":
        export = partial(lambda name, own, _: own.export(SCRATCH / name), f"net.{ending}")
        yield row(f"`export` to .{ending}", "6-16-1", using(ours, export, few), *baseline)
    report = using(ours, lambda own, _: own.report(SCRATCH / "r.html"), few)
    yield row("`report`", FEW, report, "one figure by Matplotlib", lambda: scatter(FEW))
    for bits in 3, 10:
        build = partial(partial, shallownet.logic, parity(bits))
        yield row("`logic`", f"parity of {bits}", build, "SymPy", partial(minterms, bits))


def scatter(table: Table) -> Work:
    from matplotlib.figure import Figure

    x, y = table.arrays()

    def draw() -> None:
        figure = Figure()
        figure.subplots().scatter(x[:, 0], y)
        figure.savefig(SCRATCH / "figure.svg")

    return draw


def minterms(bits: int) -> Work:
    from sympy import SOPform, symbols
    from sympy.core.cache import clear_cache

    odd = [row for row in range(2**bits) if row.bit_count() % 2]
    return lambda: (clear_cache(), SOPform(symbols(f"x:{bits}"), odd))
