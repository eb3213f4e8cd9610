"""DynamicRegressor, on a system whose equation is known."""

import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter
from shallownet import DynamicRegressor, load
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
    lower, upper = model.predict_interval(None, visits[:70], ahead=7, level=0.99)[70:].T
    assert np.mean((lower < visits[70:]) & (visits[70:] < upper)) > 0.8
    with pytest.raises(ValueError, match="usual step"):
        model.predict(days.drop(5), visits.drop(5))
