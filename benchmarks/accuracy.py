"""The default model's loss on rows that it never saw.

    python benchmarks/accuracy.py DATA [PART ...]

docs/accuracy.md says what the folder DATA holds, and where its tables come from.

`published` runs the 20 standard splits of the tables in regress/. `more`, `thresholds`, `kept-out`
and `classic` set the default beside its peers on those sets of tables. `effort` sets the other
efforts beside the normal one, and `small` a model of 1,000 weights.
"""

import argparse
import warnings
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean, mean, median
from typing import Any

import numpy as np
import pandas as pd
from learners import PEERS, Learner, Trial, ours
from printing import header, row
from tables import Table, in_folder, sets
from threadpoolctl import threadpool_limits

# Trees may give a class no chance at all.
LEAST_PROBABILITY = 1e-6


def loss(task: str, trials: list[Trial], truths: list[Any]) -> float:
    """The log loss or the RMSE, over all test rows together."""
    truth = np.concatenate(truths)
    if task == "regress":
        said = np.concatenate([own.predictions for own in trials])
        return float(np.sqrt(np.mean((said - truth) ** 2)))
    shares = pd.concat([own.predictions for own in trials])
    chosen = np.nansum(shares.to_numpy() * (shares.columns.to_numpy() == truth[:, None]), axis=1)
    return float(-np.mean(np.log(np.maximum(chosen, LEAST_PROBABILITY))))


def measure(learner: Learner, table: Table) -> tuple[float, float]:
    """The loss and the mean CPU time of a fit, or NaN if the table does not suit the learner."""
    splits = list(table.splits())
    trials = [trial for split in splits if (trial := learner(table.task, *split))]
    if len(trials) < len(splits):
        return np.nan, np.nan
    truths = [test.iloc[:, -1].to_numpy() for _, test in splits]
    return loss(table.task, trials, truths), mean(own.cpu_seconds for own in trials)


def with_flags(*flags: object) -> Learner:
    return lambda task, train, test: ours(task, train, test, *flags)


def standard_splits(data: Path, table: Table, count: int) -> Iterator[tuple[Any, Any]]:
    lines = (data / "regress" / "splits" / f"{table.name}.txt").read_text().splitlines()
    for line in lines[:count]:
        test = table.rows.iloc[[int(place) for place in line.split()]]
        yield table.rows.drop(test.index), test


def published(data: Path, tables: list[Table], splits: int) -> None:
    header("Table", "RMSE", "Standard error", "90% intervals cover")
    for table in tables:
        errors, covered = [], []
        for train, test in standard_splits(data, table, splits):
            trial = ours("regress", train, test)
            errors.append(loss("regress", [trial], [test.iloc[:, -1].to_numpy()]))
            covered.append(trial.covered or 0.0)
        spread = np.std(errors) / np.sqrt(max(len(errors) - 1, 1))
        row(table.name, f"{mean(errors):.4g}", f"{spread:.2g}", f"{mean(covered):.1%}")


def beside_peers(tables: list[Table]) -> None:
    header("Table", "Rows", "Our loss", "CPU, s", *(f"Over {peer}" for peer in PEERS))
    ratios, seconds = [], []
    for table in tables:
        (own, spent), *others = (measure(learner, table) for learner in (ours, *PEERS.values()))
        ratios.append([own / theirs for theirs, _ in others])
        seconds.append([spent, others[0][1]])
        cells = ("" if np.isnan(ratio) else f"{ratio:.3f}" for ratio in ratios[-1])
        row(table.name, f"{len(table.rows):,}", f"{own:.4g}", f"{spent:.2f}", *cells)
    columns = [own[~np.isnan(own)] for own in np.transpose(ratios)]
    row("Ours is lower", "", "", "", *(f"{sum(own < 1)} of {len(own)}" for own in columns))
    medians = (f"{median(own):.3f}" if len(own) else "" for own in columns)
    row("Median", "", "", f"{np.median(seconds, axis=0)[0]:.2f}", *medians)
    print(f"\nAt worst {np.nanmax(ratios):.3f} of the best peer's loss.", end=" ")
    print(f"CatBoost's median CPU time is {np.median(seconds, axis=0)[1]:.2f} s.")


def beside_default(tables: list[Table], *choices: tuple[object, ...]) -> None:
    normal = [measure(ours, table) for table in tables]
    header("Flags", "Lower loss", "Median ratio", "Geometric mean", "Greatest", "Median CPU ratio")
    for flags in choices:
        found = np.divide([measure(with_flags(*flags), table) for table in tables], normal)
        ratios, worst = found[:, 0], tables[found[:, 0].argmax()].name
        cells = (
            f"{median(ratios):.3f}",
            f"{geometric_mean(ratios):.3f}",
            f"{max(ratios):.3g}, {worst}",
        )
        name, wins = " ".join(map(str, flags)), f"{sum(ratios < 1)} of {len(ratios)}"
        row(f"`{name}`", wins, *cells, f"{median(found[:, 1]):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds classify/, more/, regress/")
    parser.add_argument("parts", nargs="*", help="all by default")
    parser.add_argument("--splits", type=int, default=20)
    parser.add_argument("--only", nargs="+", metavar="TABLE")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    threadpool_limits(1)
    groups = sets(arguments.data) | {"published": list(in_folder(arguments.data / "regress"))}
    groups["effort"] = groups["more"]
    groups["small"] = [own for own in groups["published"] + groups["more"] if own.task == "regress"]
    if strangers := set(arguments.parts) - set(groups):
        parser.error(f"there is no part named {strangers.pop()}")
    for part in arguments.parts or groups:
        tables = [own for own in groups[part] if own.name in (arguments.only or [own.name])]
        print(f"\n{part}")
        if part == "published":
            published(arguments.data, tables, arguments.splits)
        elif part == "effort":
            beside_default(tables, ("--effort", "quick"), ("--effort", "best"))
        elif part == "small":
            beside_default(tables, ("--max-weights", 1000))
        else:
            beside_peers(tables)


if __name__ == "__main__":
    main()
