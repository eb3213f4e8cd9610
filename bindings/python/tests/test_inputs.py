"""What X and y may be."""

import datetime

import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal
from shallownet import Adaline, MLPClassifier, Perceptron, ShallownetWarning, read_table


def unaligned(x):
    return np.frombuffer(b"\0" + x.tobytes(), offset=1).reshape(x.shape)


@pytest.mark.parametrize(
    "dress",
    [
        np.asfortranarray,
        lambda x: np.repeat(x, 2, axis=1)[:, ::2],
        lambda x: x.astype(">f8"),
        lambda x: x.astype(np.float32),
        lambda x: x.astype(np.int16),
        lambda x: x.astype(object),
        lambda x: x.astype(str),
        unaligned,
        np.ndarray.tolist,
        np.ma.masked_array,
        scipy.sparse.csr_array,
        pd.DataFrame,
    ],
)
def test_every_layout_gives_the_same_model(dress):
    x = np.random.default_rng(0).integers(-50, 50, (40, 3)).astype(float)
    y = x @ [1, 2, 3] + x[:, 0] ** 2
    expected = Adaline().fit(x, y).predict(x)
    assert_array_equal(Adaline().fit(dress(x), y.tolist()).predict(dress(x)), expected)


@pytest.mark.filterwarnings("ignore::shallownet.ShallownetWarning")
def test_every_kind_of_frame_gives_the_same_model(penguins, examples):
    def probabilities(frame):
        x = {name: frame[name] for name in penguins.columns[1:]}
        x = x if isinstance(frame, dict) else type(frame)(x)
        return MLPClassifier(4, max_iter=5, folds=0).fit(x, frame["species"]).predict_proba(x)

    polars = pl.read_csv(examples / "penguins.csv", null_values="NA")
    frames = [
        penguins.convert_dtypes(),
        penguins.astype(object),
        penguins.astype({"island": "category", "sex": "category", "species": "category"}),
        polars,
        polars.cast({"island": pl.Categorical, "sex": pl.Enum(["male", "female"])}),
        *(read_table(examples / "penguins.csv", frame=own) for own in ("pandas", "polars", "dict")),
    ]
    for frame in frames:
        assert_array_equal(probabilities(frame), probabilities(penguins))


def test_categories_dates_and_truth_values_are_encoded():
    days = np.arange(20)
    frame = pd.DataFrame(
        {
            "day": pd.Timestamp("2024-01-01") + pd.to_timedelta(days, "D"),
            "site": pd.Categorical(days % 3),
            "wet": days % 2 == 0,
        }
    )
    y = 0.5 * days + 3 * (days % 3 == 1) + 2 * frame["wet"]
    model = Adaline().fit(frame, y)
    assert model.encoded_names_.tolist() == ["day", "site=0", "site=1", "site=2", "wet=True"]
    assert_allclose(model.coef_[[0, 4]], [0.5, 2])
    zone = datetime.timezone(datetime.timedelta(hours=9))
    for day in (
        "2024-01-05",
        datetime.date(2024, 1, 5),
        datetime.datetime(2024, 1, 5, 9, 0, 0, 0, zone),
    ):
        assert_allclose(model.predict({"wet": [1.0], "site": [1], "day": [day]}), [7])


def test_columns_match_by_name(penguins):
    birds = penguins.dropna()
    x, y = birds[["island", "bill_length_mm", "flipper_length_mm"]], birds["body_mass_g"]
    model = Adaline().fit(x, y)
    assert model.feature_names_in_.tolist() == list(x.columns)
    assert_array_equal(model.predict(birds[birds.columns[::-1]]), model.predict(x))
    with pytest.raises(ValueError, match='needs a column "island"'):
        model.predict(x.drop(columns="island"))
    with pytest.warns(ShallownetWarning, match="taken in order"):
        assert_array_equal(model.predict(x.to_numpy()), model.predict(x))


def test_a_column_that_is_left_out_is_said_and_keeps_its_place(wave):
    frame = pd.DataFrame({"id": range(300), "a": wave[0][:, 0], "b": wave[0][:, 1]})
    with pytest.warns(ShallownetWarning, match=r"left out column 'id' \(row id\)") as caught:
        model = Adaline().fit(frame, wave[1])
    assert caught[0].filename == __file__
    assert model.coef_[0] == model.feature_importances_[0] == 0
    assert_allclose(frame @ model.coef_ + model.intercept_, model.predict(frame))
    assert Adaline(use=["id"]).fit(frame, wave[1]).coef_[0] != 0
    by_position = Adaline(ignore=[1]).fit(*wave)
    assert_allclose(
        wave[0] @ by_position.coef_ + by_position.intercept_, by_position.predict(wave[0])
    )
    assert by_position.coef_[1] == 0


def test_gaps_and_oddities_are_noted(wave):
    x, y = wave[0], wave[1].copy()
    y[:2] = np.nan
    with pytest.warns(ShallownetWarning, match="left out 2 rows with no target"):
        model = Adaline().fit(x, y)
    with pytest.warns(ShallownetWarning, match="row 1, column 2: the gap was filled"):
        filled = model.predict([[0, None, 0]])
    assert_allclose(filled, model.predict([[0, x[2:, 1].mean(), 0]]))
    many = np.tile(x, (200, 1))
    many[[50_000, 59_999], 0] = 99
    with pytest.warns(ShallownetWarning, match=r"row 50001, column 1: 99 is far .*\(2 rows"):
        assert_allclose(model.predict(many), many @ model.coef_ + model.intercept_)


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ([[0.0], [np.inf]], [0, 1], 'row 2, column "1": inf'),
        ([0, 1], [0, 1], "Reshape your data"),
        ([[0], [1]], [0, 1, 1], "X has 2 rows, and y has the shape"),
        ([[0], [1]], [1, 1], "only one class"),
        ([[0], [1]], [0.5, 1], "continuous"),
        ([[0], [1]], ["a", 1], "mixes words and numbers"),
        ([[0], [1]], [[0, 2], [1, 1]], "only 0 and 1"),
        (pd.DataFrame([[0, 1], [1, 0]], columns=["a", "a"]), [0, 1], "2 columns are named 'a'"),
        ({"a": [0, 1], "b": [0]}, [0, 1], 'column "b" has 1 rows'),
        (pl.LazyFrame({"a": [0, 1]}), [0, 1], "lazy"),
        (scipy.sparse.csr_array((10**5, 10**5)), [0, 1], "past the limit"),
    ],
    ids=lambda own: own if isinstance(own, str) else "",
)
def test_bad_input_is_named(x, y, message):
    with pytest.raises((ValueError, TypeError), match=message):
        Perceptron().fit(x, y)


def test_bad_rows_are_refused_in_prediction(wave):
    model = Adaline().fit(*wave)
    with pytest.raises(ValueError, match='row 1, column "3": -inf'):
        model.predict(np.array([[0, 500, -np.inf]]))
    with pytest.raises(ValueError, match='takes numbers in column "1"'):
        model.predict([["heavy", 500, 0]])


def test_single_precision_probabilities_ignore_a_gap_in_another_row(wave):
    x = wave[0].astype(np.float32)
    model = MLPClassifier((8,), solver="adam", max_iter=3, folds=0).fit(x, np.arange(len(x)) % 5)
    before = model.predict_proba(x)
    x[0, 0] = np.nan
    with pytest.warns(ShallownetWarning, match="gap"):
        after = model.predict_proba(x)
    assert before.dtype == after.dtype == np.float32
    assert_array_equal(after[1:], before[1:])


def test_numbers_are_refused_where_training_had_dates():
    days = pd.DataFrame({"day": pd.date_range("2020-01-01", periods=10)})
    model = Adaline().fit(days, np.arange(10.0))
    with pytest.raises(ValueError, match="convert them to dates"):
        model.predict({"day": [43831]})
