"""Every feature through every door, at its defaults, beside a peer or a baseline."""

import re
from dataclasses import replace

from printing import duration, header, row

from . import command_door, dynamic_door, octave_door, python_door, saved, uses
from .command_door import command, train
from .inputs import Table
from .measure import Cost, Side, cost
from .methods import FEW

# Timings of one machine differ by this much from run to run.
LEVEL = 0.9


def beside_peers(pattern: str) -> None:
    """Prints the rows that match, the worst first, and fails if one is slow for no stated reason."""
    rows = [
        own
        for door in (python_door, command_door, dynamic_door, octave_door, saved, uses)
        for own in door.rows()
    ]
    rows = [own for own in rows if re.search(pattern, f"{own.call} {own.door} {own.given}")]
    results = [(own, cost(own.ours), cost(own.theirs)) for own in rows]
    results.sort(key=lambda own: own[2].seconds / own[1].seconds)
    header("Call", "Door", "Input", "Ours", "MB", "Beside", "Times as fast", "Why slower")
    unexplained = []
    for own, ours, theirs in results:
        ratio = theirs.seconds / ours.seconds
        cells = duration(ours.seconds), f"{ours.megabytes:.0f}", own.peer, f"{ratio:.3g}"
        row(own.call, own.door, own.given, *cells, own.reason if ratio < LEVEL else "")
        if ratio < LEVEL and not own.reason:
            unexplained.append(f"{own.call} ({own.door}, {own.given})")
    if unexplained:
        raise SystemExit("slower than the peer, for no stated reason: " + "; ".join(unexplained))


def on_ten_times_as_much() -> None:
    def predict(table: Table) -> Side:
        model = replace(table, rows=FEW.rows)
        return command("predict", "m.json", table, "--out", "out.csv", model=model)

    def ratios(few: Cost, many: Cost) -> str:
        return f"{many.seconds / few.seconds:.1f}, {many.megabytes / few.megabytes:.1f}"

    header("Time and memory, as ratios", "From", "Rows × 10", "Columns × 10", "Categories × 10")
    for name, side, table in (
        ("Default", train, Table(3000, 10, categories=30)),
        ("Perceptron", lambda own: train(own, "--model", "perceptron"), Table(20_000, 10, 2)),
        ("ADALINE", lambda own: train(own, "--model", "adaline"), Table(20_000, 10, categories=5)),
        ("`predict`", predict, Table(100_000, 10, categories=5)),
    ):
        base, sizes = cost(side(table)), ("rows", "columns", "categories")
        grown = [replace(table, **{size: 10 * getattr(table, size)}) for size in sizes]
        row(
            name,
            str(table),
            *("" if own == table else ratios(base, cost(side(own))) for own in grown),
        )
