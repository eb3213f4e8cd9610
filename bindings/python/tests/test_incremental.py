"""partial_fit and warm_start."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from shallownet import (
    Adaline,
    MLPClassifier,
    MLPRegressor,
    Perceptron,
    ShallownetWarning,
    load,
)
from sklearn.base import clone, is_classifier
from sklearn.linear_model import LinearRegression


@pytest.mark.parametrize(
    "estimator",
    [
        MLPRegressor((8,), solver="adam", alpha=0.1),
        MLPRegressor((8,), solver="sgd", learning_rate="invscaling"),
        MLPClassifier((8,), solver="momentum"),
        Perceptron(solver="averaged"),
        Perceptron(),
        Adaline(solver="lms"),
    ],
    ids=repr,
)
def test_epoch_by_epoch_gives_what_one_run_gives(estimator, wave):
    x, y = wave
    y, classes = (y > 5.3, {"classes": [False, True]}) if is_classifier(estimator) else (y, {})
    whole = clone(estimator).set_params(max_iter=6, folds=0).fit(x, y)
    chunked, warm = clone(estimator), clone(estimator).set_params(max_iter=2, warm_start=True)
    for _ in range(6):
        chunked = pickle.loads(pickle.dumps(chunked.partial_fit(x, y, **classes)))
    for _ in range(3):
        warm.fit(x, y)
    for model in (chunked, warm):
        ask = "decision_function" if classes else "predict"
        assert_array_equal(getattr(model, ask)(x), getattr(whole, ask)(x))
        assert model.loss_curve_ == whole.loss_curve_


@pytest.mark.parametrize("rows", [1, 70])
def test_a_stream_of_weighted_rows_reaches_least_squares(wave, rows):
    x, y = wave[0] * [1, 0.01, 100], wave[1]
    weights, model = np.linspace(1, 9, len(y)), Adaline()
    for part in (slice(first, first + rows) for first in range(0, len(y), rows)):
        model.partial_fit(x[part], y[part], weights[part])
    assert_allclose(model.predict(x), LinearRegression().fit(x, y, weights).predict(x), rtol=1e-5)
    assert model.summary_["rows"] == len(y)


@pytest.mark.parametrize("rows", [1, 4])
def test_a_filter_carries_its_delay_line_across_chunks_and_learns_no_padding(rows):
    signal = np.random.default_rng(0).normal(3, 1, size=202)
    echo, signal = np.convolve(signal, [0.5, -0.3, 0.2])[2:202], signal[2:, None]
    model = Adaline(delays=2, scale="none")
    for first in range(0, 200, rows):
        model.partial_fit(signal[first : first + rows], echo[first : first + rows])
    assert_allclose(model.coef_, [0.5, -0.3, 0.2], atol=1e-6)
    with pytest.warns(ShallownetWarning, match="lacks a history"):
        assert model.score(signal, echo) > 1 - 1e-9


def test_the_first_chunk_may_lack_classes_and_variety():
    first = pd.DataFrame({"size": [0.0, 0.0], "colour": ["red", "red"]})
    model = MLPClassifier(4, learning_rate_init=0.05)
    model.partial_fit(first, ["a", "a"], classes=["c", "b", "a"])
    later = pd.DataFrame({"size": [0.0, 1.0, 2.0], "colour": "red"})
    for _ in range(150):
        model.partial_fit(later, ["a", "b", "c"])
    assert model.predict(later).tolist() == ["a", "b", "c"]
    with pytest.warns(ShallownetWarning, match='"blue" was not in the first rows'):
        model.partial_fit(later.assign(colour="blue"), ["a", "b", "c"])


def test_a_refused_chunk_changes_nothing(wave):
    x, y = wave[0], (wave[1] > 5).astype(int)
    with pytest.raises(ValueError, match="classes must be passed"):
        MLPClassifier().partial_fit(x, y)
    model = MLPClassifier().partial_fit(x, y, classes=[0, 1])
    before = pickle.dumps(model)
    with pytest.raises(ValueError, match='"2" is not one of the declared classes'):
        model.partial_fit(x, y + 1)
    with pytest.raises(ValueError, match="it cannot change"):
        model.partial_fit(x, y, classes=[0, 1, 2])
    assert pickle.dumps(model) == before
    with pytest.raises(ValueError, match="cannot change its layers"):
        model.set_params(hidden_layer_sizes=(3,)).partial_fit(x, y)


def test_training_goes_on_from_a_fit_or_a_file(wave):
    fitted = MLPRegressor((8,), solver="adam", max_iter=30, folds=0).fit(*wave)
    fitted.save("wave.json")
    before = fitted.predict(wave[0])
    for model in (fitted, load("wave.json")):
        model.set_params(learning_rate_init=1e-6).partial_fit(*wave)
        assert 0 < np.abs(model.predict(wave[0]) - before).max() < 1e-3
    fitted.set_params(solver="lm", learning_rate_init=None, warm_start=True).fit(*wave)
    assert fitted.loss_ < 0.012


def test_what_needs_all_rows_has_no_partial_fit(wave):
    assert not hasattr(MLPRegressor(solver="lbfgs"), "partial_fit")
    blend = MLPRegressor(effort="quick").fit(wave[0][:30], wave[1][:30])
    blend.save("blend.json")
    before = blend.predict(wave[0][:30])
    for model in (blend, load("blend.json")):
        assert not hasattr(model, "partial_fit")
        with pytest.raises(ValueError, match="cannot be trained further"):
            model.partial_fit(*wave)
        with pytest.raises(ValueError, match="cannot be trained further"):
            model.set_params(effort=None, warm_start=True).fit(*wave)
        assert_array_equal(model.predict(wave[0][:30]), before)


@pytest.mark.parametrize(
    "estimator", [MLPRegressor((8,)), MLPClassifier((8,)), Perceptron(), Adaline()], ids=repr
)
def test_small_arrays_teach_what_lists_do(estimator, wave):
    """Arrays take a shorter way."""
    x, y = wave
    y, classes = (y > 5.3, {"classes": [False, True]}) if is_classifier(estimator) else (y, {})
    by_arrays, by_lists = clone(estimator), clone(estimator)
    for rows in np.array_split(np.arange(len(x)), 6):
        by_arrays.partial_fit(x[rows], y[rows], **classes)
        by_lists.partial_fit(x[rows].tolist(), y[rows].tolist(), **classes)
    assert_array_equal(by_arrays.predict(x), by_lists.predict(x))
    assert by_arrays.loss_curve_ == by_lists.loss_curve_
    assert by_arrays.summary_["train"] == by_lists.summary_["train"]
    assert pickle.loads(pickle.dumps(by_arrays)).summary_ == by_arrays.summary_
