"""Optimising, explaining and monotone inputs, through the estimators."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from shallownet import MLPClassifier, MLPRegressor, ShallownetWarning, load

pytestmark = pytest.mark.filterwarnings("ignore::shallownet.ShallownetWarning")


def test_the_least_of_a_wave_is_found(wave):
    model = pickle.loads(pickle.dumps(MLPRegressor(effort="quick").fit(*wave)))
    (best,) = model.optimize(minimize="y", fix={"3": 0}, range={"1": (None, 0.5)})
    assert_allclose([best.inputs["1"], best.inputs["2"] / 100], [-np.pi / 4, 5], atol=0.2)
    assert best.lower < 4 < best.upper
    assert_allclose(model.predict([list(best.inputs.values())]), best.prediction)
    with pytest.warns(ShallownetWarning, match="x1 >= 0"):
        model.optimize(minimize="y", require="x1 >= 0")
    with pytest.raises(ValueError, match="y <= 0"):
        model.optimize(maximize="x1", require="y <= 0")
    with pytest.raises(ValueError, match="one goal"):
        model.optimize(maximize="y", minimize="y")


def test_contributions_follow_the_columns_of_a_frame(penguins):
    x, y = penguins.drop(columns="species"), penguins["species"]
    model = MLPClassifier(effort="quick", ignore="year").fit(x, y)
    found = model.explain(x[:5], target="Gentoo", slopes=True)
    assert found.inputs == list(x) and not found.contributions[:, -1].any()
    total = found.baseline + found.contributions.sum(axis=1)
    assert_allclose(total, model.predict_proba(x[:5])[:, 2], atol=1e-6)
    assert np.isnan(found.slopes[0]).tolist() == [name in ("island", "sex") for name in x]
    assert model.optimize(maximize="Gentoo", fix={"sex": "male"})[0].inputs["island"] == "Biscoe"


def test_a_direction_outlasts_a_file_and_more_training(wave):
    MLPRegressor((8,), solver="adam", max_iter=5, increasing=1).fit(*wave).save("m.json")
    model = load("m.json")
    for _ in range(30):
        model.partial_fit(*wave)
    assert (model.explain(wave[0], slopes=True, background=wave[0]).slopes[:, 1] >= 0).all()
