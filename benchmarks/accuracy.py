"""The default model's error on rows that it never saw.

    python benchmarks/accuracy.py DATA

docs/accuracy.md says what the folder DATA holds, and where its tables come from.

`published` runs the 20 standard splits of the tables in regress/, and reports the mean RMSE and
how many test rows the 90% intervals cover. `peers` sets the default beside LightGBM and
scikit-learn's MLP at their defaults, on the tables in classify/ and those in tables.py.
"""

import argparse
import statistics
import tempfile
import time
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
import pandas as pd
from command import shallownet
from sklearn import compose, impute, model_selection, neural_network, pipeline, preprocessing
from tables import packaged_tables
from threadpoolctl import threadpool_limits

# A table is cut in four, and a large one is scored on only the first quarter.
QUARTERS = 4
LARGE = 2500


@dataclass(frozen=True)
class Trial:
    predictions: Any
    cpu_seconds: float
    covered: float | None = None


def ours(task: str, train: pd.DataFrame, test: pd.DataFrame) -> Trial:
    with tempfile.TemporaryDirectory() as folder:
        table, rows, model = (Path(folder) / name for name in ("train.csv", "test.csv", "m.json"))
        train.to_csv(table, index=False)
        test.iloc[:, :-1].to_csv(rows, index=False)
        seconds = shallownet("train", table, "--task", task, "--out", model).cpu_seconds
        interval = ["--interval", 0.9] if task == "regress" else []
        said = pd.DataFrame(shallownet("predict", model, rows, *interval).output["predictions"])
    covered = None
    if interval:
        truth = test.iloc[:, -1].to_numpy()
        covered = float(np.mean((said["lower"] <= truth) & (truth <= said["upper"])))
    return Trial(said["prediction"].to_numpy(), seconds, covered)


def boosted_trees(task: str, train: pd.DataFrame, test: pd.DataFrame) -> Trial:
    inputs = pd.concat([train, test]).iloc[:, :-1]
    inputs.columns = [f"x{index}" for index in range(inputs.shape[1])]
    inputs = inputs.astype({name: "category" for name in inputs.select_dtypes(exclude="number")})
    kind = lightgbm.LGBMClassifier if task == "classify" else lightgbm.LGBMRegressor
    start = time.process_time()
    model = kind(verbose=-1, n_jobs=1).fit(inputs.iloc[: len(train)], train.iloc[:, -1])
    return Trial(model.predict(inputs.iloc[len(train) :]), time.process_time() - start)


def scaled_mlp(task: str, train: pd.DataFrame, test: pd.DataFrame) -> Trial:
    """scikit-learn's default network, with gaps filled and every number standardised."""
    numbers = pipeline.make_pipeline(impute.SimpleImputer(), preprocessing.StandardScaler())
    words = preprocessing.OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    selector = compose.make_column_selector(dtype_include="number")
    encoder = compose.make_column_transformer((numbers, selector), remainder=words)
    if task == "classify":
        network = neural_network.MLPClassifier(random_state=0)
    else:
        network = compose.TransformedTargetRegressor(
            neural_network.MLPRegressor(random_state=0), transformer=preprocessing.StandardScaler()
        )
    start = time.process_time()
    model = pipeline.make_pipeline(encoder, network).fit(train.iloc[:, :-1], train.iloc[:, -1])
    return Trial(model.predict(test.iloc[:, :-1]), time.process_time() - start)


def error(task: str, predictions: Any, truth: Any) -> float:
    """The share of rows that are wrong, or the RMSE."""
    if task == "classify":
        return float(np.mean(predictions.astype(str) != truth.astype(str)))
    return float(np.sqrt(np.mean((predictions - truth) ** 2)))


def published(data: Path, splits: int, only: list[str]) -> None:
    print("| Table | Splits | RMSE | Standard error | 90% intervals cover |\n|---|---|---|---|---|")
    for path in sorted((data / "regress").glob("*.csv")):
        if only and path.stem not in only:
            continue
        table, errors, covered = pd.read_csv(path, float_precision="round_trip"), [], []
        lines = (path.parent / "splits" / f"{path.stem}.txt").read_text().splitlines()
        for line in lines[:splits]:
            test = table.iloc[[int(row) for row in line.split()]]
            trial = ours("regress", table.drop(test.index), test)
            errors.append(error("regress", trial.predictions, test.iloc[:, -1].to_numpy()))
            covered.append(trial.covered or 0.0)
        spread = np.std(errors) / np.sqrt(max(len(errors) - 1, 1))
        cells = f"{len(errors)} | {np.mean(errors):.4g} | {spread:.2g} | {np.mean(covered):.1%}"
        print(f"| {path.stem} | {cells} |", flush=True)


def all_tables(data: Path) -> Iterator[tuple[str, str, pd.DataFrame]]:
    for path in sorted((data / "classify").glob("*.csv")):
        yield path.stem, "classify", pd.read_csv(path)
    yield from packaged_tables()


def measure(method: Any, task: str, table: pd.DataFrame) -> tuple[float, float]:
    """The error over the test quarters, and the mean time of a fit."""
    kind = model_selection.StratifiedKFold if task == "classify" else model_selection.KFold
    quarters = list(kind(QUARTERS, shuffle=True, random_state=0).split(table, table.iloc[:, -1]))
    quarters = quarters[: 1 if len(table) > LARGE else QUARTERS]
    trials = [method(task, table.iloc[train], table.iloc[test]) for train, test in quarters]
    truth = np.concatenate([table.iloc[test, -1].to_numpy() for _, test in quarters])
    predictions = np.concatenate([trial.predictions for trial in trials])
    return error(task, predictions, truth), statistics.mean(own.cpu_seconds for own in trials)


def peers(data: Path, only: list[str]) -> None:
    print("| Table | Rows | shallownet | LightGBM | MLP | Time ratio |\n|---|---|---|---|---|---|")
    ratios: dict[str, list[float]] = {"LightGBM": [], "MLP": []}
    times = []
    for name, task, table in all_tables(data):
        if only and name not in only:
            continue
        (own, seconds), (trees, _), (mlp, mlp_seconds) = (
            measure(method, task, table) for method in (ours, boosted_trees, scaled_mlp)
        )
        for peer, theirs in (("LightGBM", trees), ("MLP", mlp)):
            ratios[peer].append(own / theirs if theirs else 1.0 if own == 0 else np.inf)
        # Five folds on four fifths of the rows, then all of them: five fits' worth.
        times.append(seconds / (5 * mlp_seconds))
        shown = " | ".join(
            format(e, ".2%" if task == "classify" else ".5g") for e in (own, trees, mlp)
        )
        print(f"| {name} | {len(table)} | {shown} | {times[-1]:.2f} |", flush=True)
    for peer, own_ratios in ratios.items():
        wins, ties = sum(r < 1 for r in own_ratios), sum(r == 1 for r in own_ratios)
        print(f"\nLower than {peer} on {wins} of {len(own_ratios)}, level on {ties};", end=" ")
        print(f"median ratio {statistics.median(own_ratios):.3f}")
    print(f"\nMedian CPU time over that of the cross-validated MLP: {statistics.median(times):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds classify/ and regress/")
    parser.add_argument("--part", choices=["published", "peers"], help="run only this part")
    parser.add_argument("--splits", type=int, default=20)
    parser.add_argument("--only", nargs="+", default=[], metavar="TABLE")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    if arguments.part != "peers":
        published(arguments.data, arguments.splits, arguments.only)
    if arguments.part != "published":
        with threadpool_limits(1):
            peers(arguments.data, arguments.only)


if __name__ == "__main__":
    main()
