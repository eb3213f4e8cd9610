"""The course's worked examples, and training on from given weights."""

import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from shallownet import (
    Adaline,
    DivergenceError,
    MLPClassifier,
    MLPRegressor,
    Perceptron,
    build,
    compare,
    load,
)

CORNERS = pd.DataFrame({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1]})


def test_one_step_of_backpropagation(examples):
    row = pd.read_csv(examples / "one-step.csv")
    step = {"solver": "gd", "learning_rate_init": 0.5, "max_iter": 1, "trace": True}
    weights = [0.15, 0.2, 0.35, 0.25, 0.3, 0.35, 0.4, 0.45, 0.6, 0.5, 0.55, 0.6]
    typed = MLPRegressor(2, "logistic", output="logistic", init=weights)
    for model in (build(examples / "one-step.toml"), typed):
        model.set_params(**step).fit(row[["i1", "i2"]], row[["o1", "o2"]])
        assert_allclose([own[0, 0] for own in model.coefs_], [0.149781, 0.358916], atol=5e-7)
        update = model.trace_[1]["updates"][0]
        assert update["rows"][0]["row"] == 0
        links = pd.DataFrame(update["links"]).set_index(["from", "to"])
        assert links.gradient["h1", "o1"] == pytest.approx(0.082167041)


def test_or_with_signs():
    rule = Perceptron(solver="perceptron", init=[0.2, -0.3, 0.1], shuffle=False, trace=True)
    rule.fit(CORNERS, [-1, 1, 1, 1])
    assert_allclose([*rule.coef_[0], *rule.intercept_], [2.2, 3.7, -1.9])
    assert {step["error"][0] for step in rule.trace_} == {-2, 0, 2}
    assert rule.summary_["corrections"] <= rule.summary_["mistake_bound"]
    assert rule.predict(CORNERS).tolist() == [-1, 1, 1, 1]


def test_xor_from_given_weights(examples):
    xor = build(examples / "xor.toml")
    assert xor.predict(CORNERS).tolist() == [0, 1, 1, 0]
    assert xor.predict_layers(CORNERS)["net_h2"].tolist() == [-1.5, -0.5, -0.5, 0.5]


def test_absent_links_stay_absent_through_pickles_files_and_chunks():
    layers = [
        {"activation": "tanh", "weights": [[1, "absent"], [0.5, -1]], "bias": np.zeros(2)},
        {"activation": "relu", "weights": np.eye(2), "bias": [1, 1]},
        {"activation": "linear", "weights": [[1, -1]]},
    ]
    model = build(inputs=["a", "b"], outputs=["y"], layers=layers).set_params(max_iter=3)
    y = [0.0, 1.0, 1.0, 0.5]
    pickle.loads(pickle.dumps(model.fit(CORNERS, y))).fit(CORNERS, y).save("m.json")
    model = load("m.json").set_params(solver="adam").partial_fit(CORNERS, y)
    assert model.coefs_[0][1, 0] == 0 == model.intercepts_[2][0]
    assert model.coefs_[0][0, 0] != 1


def test_a_strict_neuron_stays_strict_when_loaded():
    Perceptron(solver="perceptron", strict=True, shuffle=False).fit(CORNERS, [0, 0, 0, 1]).save("m")
    loaded = load("m")
    assert loaded.strict and loaded.decision_function(CORNERS)[2] == 0
    assert loaded.predict(CORNERS).tolist() == [0, 0, 0, 1]


def test_one_row_is_enough_for_a_named_method():
    rule = Adaline(solver="lms", learning_rate_init=0.1, max_iter=1, fit_intercept=False)
    assert_allclose(rule.fit([[1, 2]], [0.5]).coef_, [0.05, 0.1])
    with pytest.raises(ValueError, match="1 sample"):
        MLPRegressor().fit([[1, 2]], [0.5])


def test_a_loaded_classifier_goes_on_with_its_own_loss():
    settings = {"solver": "gd", "learning_rate_init": 0.5, "loss": "squared_error"}
    y = [0, 1, 1, 0]
    whole = MLPClassifier(3, max_iter=20, **settings).fit(CORNERS, y)
    MLPClassifier(3, max_iter=10, **settings).fit(CORNERS, y).save("half")
    rest = load("half").set_params(warm_start=True, max_iter=10, learning_rate_init=0.5)
    assert_allclose(rest.fit(CORNERS, y).predict_proba(CORNERS), whole.predict_proba(CORNERS))


def test_a_faulty_network_is_refused():
    with pytest.raises(ValueError, match="layer 1, unit 1 has 1 weight"):
        build(inputs=["a", "b"], outputs=["y"], layers=[{"activation": "tanh", "weights": [[1]]}])
    with pytest.raises(FileNotFoundError):
        build("nowhere.toml")


def test_a_run_that_diverges_can_be_looked_at():
    rule = Adaline(solver="lms", learning_rate_init=1, shuffle=False, trace=True)
    with pytest.raises(DivergenceError, match="learning_rate_init") as caught:
        rule.fit([[1], [2]], [0.5, 1])
    assert [step["error"] for step in caught.value.trace[:3]] == [[0.5], [-0.5], [1.0]]
    caught.value.report("run.html")
    assert "Training diverged" in Path("run.html").read_text()
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    assert not hasattr(rule, "coef_")


def test_rates_are_compared(wave):
    runs = {
        name: MLPRegressor(solver="gd", learning_rate_init=rate, max_iter=50).fit(*wave)
        for name, rate in [("slow", 0.001), ("quick", 0.1)]
    }
    found = compare(runs, *wave)
    for model, run in zip(found.models, runs.values(), strict=True):
        assert model["score"]["r2"] == pytest.approx(run.score(*wave))
        assert model["curve"]["training"][-1] == pytest.approx([50, run.loss_], rel=1e-3)
    assert "rate 0.001" in repr(found)
    found.report("rates.html")
    assert "quick does best" in Path("rates.html").read_text()
