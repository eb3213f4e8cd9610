"""DynamicRegressor, on a system whose equation is known."""

import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter
from shallownet import DynamicRegressor, ShallownetWarning, load
from sklearn.base import clone

pytestmark = pytest.mark.filterwarnings("ignore::shallownet.ShallownetWarning")


def test_a_few_first_values_give_a_free_run(tmp_path: Path) -> None:
    X = np.random.default_rng(0).normal(size=(300, 2))
    y = lfilter([0, 1], [1, -1.2, 0.5], X @ [1, -2])
    model = clone(DynamicRegressor(states=2, hidden_layer_sizes=0)).fit(X[:200], y[:200])
    said = model.predict(X[200:], y[200:220])
    np.testing.assert_allclose(said[20:], y[220:], atol=1e-3)
    assert model.evaluate(X[200:], y[200:], warm_up=20)["free_run"]["rows"] == 80
    model.save(tmp_path / "model.json")
    for copy in load(tmp_path / "model.json"), pickle.loads(pickle.dumps(model)):
        np.testing.assert_array_equal(copy.predict(X[200:], y[200:220]), said)


def test_dates_give_the_season_of_a_forecast() -> None:
    days = pd.DataFrame({"day": pd.date_range("2024-01-01", periods=77)})
    visits = 50 + 20 * (days.day.dt.day_of_week > 4) + np.random.default_rng(0).normal(size=77)
    model = DynamicRegressor(time="day").fit(days[:70], visits[:70].rename("visits"))
    np.testing.assert_allclose(model.predict(days, visits[:70])[70:], visits[70:], atol=4)
    lower, upper = model.predict_interval(None, visits[:70], ahead=7, level=0.99)
    assert np.mean((lower[70:] < visits[70:]) & (visits[70:] < upper[70:])) > 0.8
    with pytest.raises(ValueError, match="usual step"):
        model.predict(days.drop(5), visits.drop(5))


@pytest.mark.parametrize("make", [pd.date_range, pd.period_range])
def test_an_index_of_dates_is_the_time(make) -> None:
    months = make("2015-01", periods=60, freq="MS" if make is pd.date_range else "M")
    sales = pd.Series(np.arange(60) + 9.0 * (months.month == 12), months)
    model = DynamicRegressor().fit(None, sales[:48])
    np.testing.assert_allclose(model.predict(None, sales[:48], ahead=12)[48:], sales[48:], atol=0.5)
    with pytest.raises(ValueError, match="sort the rows by time"):
        DynamicRegressor().fit(None, sales[::-1])
    with pytest.raises(ValueError, match="usual step"):
        model.predict(None, sales.drop(months[5]))


def test_one_input_needs_no_second_axis() -> None:
    u = np.random.default_rng(0).normal(size=200)
    y = lfilter([0, 1], [1, -0.5], u)
    model = DynamicRegressor(states=1, hidden_layer_sizes=0).fit(u, y)
    np.testing.assert_allclose(model.predict(u, y[:20])[20:], y[20:], atol=1e-3)


@pytest.mark.filterwarnings("error::shallownet.ShallownetWarning")
def test_only_a_warm_up_that_is_not_measured_warns() -> None:
    u = np.random.default_rng(0).normal(size=200)
    y = lfilter([0, 1], [1, -0.8], u)
    model = DynamicRegressor(states=1, hidden_layer_sizes=0).fit(u, y)
    assert len(model.predict(u, y[:20])) == 200
    with pytest.warns(ShallownetWarning, match="lacks a history"):
        model.predict(u)
