"""For each type of column, a frame and the files that hold it give one model."""

import datetime
import json
from decimal import Decimal
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import sklearn
from numpy.testing import assert_allclose, assert_array_equal
from shallownet import Adaline, AdalineClassifier, LVQClassifier, RBFClassifier, RBFRegressor, load
from sklearn.model_selection import GridSearchCV, GroupKFold

pytestmark = pytest.mark.filterwarnings("ignore::shallownet.ShallownetWarning")

STEPS = [row * row % 11 for row in range(33)]
Y = [1.5 * step + row % 4 / 8 for row, step in enumerate(STEPS)]
START = datetime.datetime.fromisoformat("2024-01-31 06:30:15")

# What each step becomes, and the type that pandas holds it in.
TYPES = {
    "floats": (lambda n: round(n / 7, 9), "float64"),
    "whole numbers": (lambda n: n * 1000 - 7, "Int64"),
    "decimals": (lambda n: Decimal(n) / 4, "object"),
    "truth values": (lambda n: n > 3, "boolean"),
    "words": (lambda n: ["ash", "élm", "a, b"][n % 3], "string"),
    "categories": (lambda n: ["oak", "fir", "yew"][n % 3], "category"),
    "padded codes": (lambda n: ["01", "1", "001"][n % 3], "string"),
    "long codes": (lambda n: 9_100_000_000_000_000_001 + n, "Int64"),
    "dates": (lambda n: START.date() + datetime.timedelta(40 * n), "object"),
    "moments": (lambda n: START + datetime.timedelta(n, 3601 * n), "datetime64[ns]"),
    "times": (lambda n: datetime.time(2 * n, 5 * n, n), "object"),
    "durations": (lambda n: datetime.timedelta(seconds=12_345 * n), "timedelta64[ns]"),
    "coarse durations": (lambda n: datetime.timedelta(seconds=61 * n), "timedelta64[s]"),
}


def save_workbook(cells, path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["x", "y"])
    for cell, y in zip(cells, Y, strict=True):
        # A spreadsheet holds fifteen digits, so its users keep longer codes as text.
        workbook.active.append([str(cell) if isinstance(cell, int) and cell > 1e15 else cell, y])
    workbook.save(path)


def stored(path):
    """Only the case of `true` is each writer's own."""
    return Path(path).read_text(encoding="utf-8").replace("True", "true").replace("False", "false")


@pytest.mark.parametrize("name", TYPES)
def test_a_frame_and_its_files_give_the_same_model(command, name):
    convert, dtype = TYPES[name]
    cells = [None if row == 5 else convert(step) for row, step in enumerate(STEPS)]
    frame = pd.DataFrame({"x": pd.Series(cells, dtype=dtype), "y": Y})
    model = Adaline(folds=0).fit(frame[["x"]], frame["y"])
    model.save("frame.json")

    arrow = pa.Table.from_pandas(frame)
    for other in (arrow, pl.from_arrow(arrow)):
        Adaline(folds=0).fit(other.select(["x"]), Y).save("other.json")
        assert stored("other.json") == stored("frame.json"), type(other)

    frame.to_csv("t.csv", index=False)
    frame.set_axis(frame.index[::-1] ** 2).to_parquet("pandas.parquet")
    pl.from_arrow(arrow).write_parquet("polars.parquet")
    save_workbook(cells, "t.xlsx")
    for file in ("t.csv", "pandas.parquet", "polars.parquet", "t.xlsx"):
        command("train", file, "--model", "adaline", "--folds", "0", "--out", "file.json")
        assert stored("file.json") == stored("frame.json"), file
        rows = command("predict", "frame.json", file)["predictions"]
        assert_array_equal([row["prediction"] for row in rows], model.predict(frame), file)


def test_times_and_durations_are_hours():
    waits = pd.DataFrame({"wait": pd.to_timedelta([30, 90, 240], "min")})
    assert_allclose(Adaline(folds=0).fit(waits, [1, 3, 8]).coef_, [2])
    times = {"at": [datetime.time(0, 30), datetime.time(1, 30), datetime.time(4)]}
    model = Adaline(folds=0).fit(times, [1, 3, 8])
    assert_allclose([*model.coef_, *model.predict({"at": ["07:30"]})], [2, 15])


@pytest.mark.parametrize("ticks_per_second", [1, 10**9])
def test_a_stored_model_that_states_no_unit_keeps_its_own(command, ticks_per_second):
    seconds = np.array([1800, 5400, 14_400, 90_000], np.int64)
    Adaline(folds=0).fit({"wait": seconds * ticks_per_second}, seconds / 1800).save("m.json")
    text = json.loads(Path("m.json").read_text(encoding="utf-8"))
    del text["durations"]
    Path("m.json").write_text(json.dumps(text), encoding="utf-8")

    frame = pd.DataFrame({"wait": seconds.astype("m8[s]").astype("m8[ns]")})
    frame.to_parquet("t.parquet")
    frame.to_csv("t.csv", index=False)
    for file in ("t.parquet", "t.csv") if ticks_per_second == 1 else ("t.parquet",):
        rows = command("predict", "m.json", file)["predictions"]
        assert_allclose([row["prediction"] for row in rows], [1, 3, 8, 50])
    if ticks_per_second == 1:
        load("m.json").save("again.json")
        assert_allclose(load("again.json").predict(frame), [1, 3, 8, 50])


def test_a_named_index_is_left_out_unless_it_has_a_use(command):
    frame = pd.DataFrame({"x": STEPS, "y": Y, "run": [row // 3 for row in range(33)]})
    frame.set_index("run").to_parquet("t.parquet")
    for flags, inputs in (
        ([], ["x"]),
        (["--group", "run"], ["x"]),
        (["--use", "run"], ["x", "run"]),
    ):
        fit = command("train", "t.parquet", "--model", "adaline", *flags)
        assert (fit["inputs"], fit["targets"]) == (inputs, ["y"])


def test_kept_columns_have_their_types_in_a_workbook_and_in_parquet(command):
    Adaline(folds=0).fit({"x": [0, 1]}, [0, 2]).save("m.json")
    Path("new.csv").write_text("x,day,tag\n1.50,2024-01-31,007\n", encoding="utf-8")
    keep = ["--keep", "x", "--keep", "day", "--keep", "tag"]
    expected = (1.5, datetime.datetime.fromisoformat("2024-01-31"), "007")
    for out in ("out.xlsx", "out.parquet"):
        command("predict", "m.json", "new.csv", *keep, "--out", out)
    assert list(openpyxl.load_workbook("out.xlsx").active.values)[1][:3] == expected
    x, day, tag, *_ = pl.read_parquet("out.parquet").row(0)
    assert (x, day.replace(tzinfo=None), tag) == expected


def test_a_time_of_24_00_is_no_date(command):
    workbook = openpyxl.Workbook()
    for row in (["at"], [0.75], [1.0], [1.25]):
        workbook.active.append(row)
    for cell in workbook.active["A"]:
        cell.number_format = "h:mm"
    workbook.save("t.xlsx")
    (column,) = command("inspect", "t.xlsx")["columns"]
    assert (column["missing"], column["mean"], column["max"]) == (0, 24, 30)


def test_an_arrow_table_matches_by_name():
    table = pa.table({"a": [1, 2, 4, 3], "b": [5, 1, 2, 9]})
    model = Adaline(folds=0).fit(table, pa.array([105, 201, 402, 309]))
    assert model.feature_names_in_.tolist() == ["a", "b"]
    assert_allclose(model.predict(pa.record_batch({"b": [7], "a": [2]})), [207])


@pytest.mark.parametrize("series", [lambda y: pd.Series(y, dtype="boolean"), pl.Series, pa.array])
def test_a_gap_among_truth_values_changes_no_type(series):
    x, y = [[0], [1], [2], [7], [8], [9]], series([False, False, None, True, True, True])
    model = AdalineClassifier(folds=0).fit(x, y)
    assert model.predict(x).dtype == model.classes_.dtype == bool
    assert model.score(x, y) == 1
    assert Adaline(folds=0).fit(x, np.ravel(x)).score(x, [0, 1, None, 7, 8, 9]) == pytest.approx(1)


def test_a_search_routes_its_groups_to_the_estimators_own_folds(wave):
    with sklearn.config_context(enable_metadata_routing=True):
        search = GridSearchCV(Adaline(), {"scale": ["auto"]}, cv=GroupKFold(3))
        search.fit(*wave, groups=np.arange(300) // 10)
    assert "groups" in search.best_estimator_.summary_["unseen"]["method"]


@pytest.mark.parametrize(
    ("estimator", "flags"),
    [
        (RBFRegressor(spread=1.5), "--model rbf --spread 1.5 --task regress"),
        (RBFClassifier(4), "--model rbf --hidden 4 --task classify"),
        (LVQClassifier(learning_rate_init=0.2), "--model lvq --rate 0.2"),
    ],
)
def test_radial_and_lvq_networks_are_the_commands(command, estimator, flags):
    frame = pd.DataFrame({"x": np.sin(np.arange(33.0)), "z": Y, "y": [own % 3 for own in STEPS]})
    frame.to_csv("rows.csv", index=False)
    command("train", "rows.csv", *flags.split())
    x, loaded = frame[["x", "z"]], load("rows.model.json")
    assert type(loaded) is type(estimator)
    assert_array_equal(estimator.fit(x, frame["y"]).predict(x), loaded.predict(x))
    assert not hasattr(estimator, "partial_fit")
