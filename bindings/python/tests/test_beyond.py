"""What scikit-learn has no counterpart for."""

import doctest
import importlib
import pickle
import pkgutil
import re
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import shallownet
from numpy.testing import assert_allclose, assert_array_equal
from shallownet import (
    Adaline,
    AssociativeMemory,
    MLPRegressor,
    Perceptron,
    ShallownetWarning,
    load,
    logic,
    read_table,
    separable,
)

CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]]


def test_the_unseen_score_intervals_and_importances_hold_on_new_rows(wave):
    x, y = wave
    model = MLPRegressor(6, solver="bayes", max_iter=40).fit(x[:150], y[:150])
    assert model.unseen_score_ == pytest.approx(model.score(x[150:], y[150:]), abs=0.02)
    lower, upper = model.predict_interval(x[150:], 0.8)
    assert np.mean((lower <= y[150:]) & (y[150:] <= upper)) == pytest.approx(0.8, abs=0.1)
    assert np.argsort(model.feature_importances_).tolist() == [2, 1, 0]
    with pytest.raises(ValueError, match=r"no intervals.*\(folds\)"):
        Adaline(folds=0).fit(x, y).predict_interval(x)


def test_export():
    model = Adaline(folds=0).fit({"celsius": [0, 10, 30]}, pd.Series([32, 50, 86], name="f"))
    model.export("line.txt")
    assert "f = 1.8*celsius + 32\n" in Path("line.txt").read_text()
    model.export("line", format="c", name="warmth")
    assert "void warmth_predict(" in Path("line").read_text()
    summary = model.export("line.h", precision="i16")
    assert f"INT32_C({summary['input_scales'][0]:.0f})" in Path("line.h").read_text()
    assert 0 < summary["rounding"]["errors"][0] < 0.02
    with pytest.raises(ValueError, match="say what to write with format="):
        model.export("line.bin")


def test_reports_and_the_notebook_display(wave):
    x, y = pd.DataFrame(wave[0], columns=["<b>a</b>", "b", "c"]), wave[1]
    model = Adaline().fit(x, y)
    model.report("fit.html")
    page = Path("fit.html").read_text()
    assert "<svg" in page and "unseen rows" in page and "<b>a</b>" not in page
    assert "<iframe" in model._repr_mimebundle_()["text/html"]

    travelled = pickle.loads(pickle.dumps(model))
    assert "least squares" in travelled._repr_html_() and "Adaline()" in Adaline()._repr_html_()
    with pytest.raises(ValueError, match=r"call report\(path, X, y\)"):
        travelled.report("fit.html")
    travelled.report("new.html", x[:77], y[:77])
    assert "77 rows" in Path("new.html").read_text()


def test_a_report_on_several_truth_values():
    flags = np.array(CORNERS, bool)
    Perceptron(folds=0).fit(CORNERS, flags).report("flags.html", CORNERS, flags)
    assert "4 rows" in Path("flags.html").read_text()


def test_read_table_says_its_guesses_and_takes_overrides():
    Path("oven.csv").write_text("Trial\n\nday;heat;crust\n31/01/2024;180,5;pale\n;-999;pale\n")
    with pytest.warns(ShallownetWarning) as caught:
        table = read_table("oven.csv", missing=[-999])
    assert any("decimal" in str(own.message) for own in caught)
    assert not any("--" in str(own.message) for own in caught)
    assert table.iloc[0].tolist() == [pd.Timestamp("2024-01-31"), 180.5, "pale"]
    assert table.iloc[1].isna().tolist() == [True, True, False]
    with pytest.raises(FileNotFoundError):
        read_table("nowhere.csv")
    with pytest.raises(ValueError, match="decimal: expected point or comma"):
        read_table("oven.csv", decimal="dash")


def test_separable_gives_a_proof_either_way():
    plane = separable(CORNERS, [0, 0, 0, 1])
    assert plane and plane.margin == pytest.approx(2**0.5 / 4)
    assert (CORNERS @ plane.weights + plane.bias > 0).tolist() == [False, False, False, True]
    xor = separable(CORNERS, ["off", "on", "on", "off"])
    assert not xor
    for side in ("off", "on"):
        parts = [own for own in xor.witness if own["class"] == side]
        assert_allclose(sum(own["share"] * np.array(CORNERS[own["row"]]) for own in parts), 0.5)
    assert separable(CORNERS, [0, 1, 2, 2], positive=2)
    assert Perceptron(folds=0).fit(CORNERS, [0, 1, 1, 0]).summary_["separable"] is False


def test_logic_builds_an_estimator():
    xor = logic("a xor b")
    assert (xor.inputs, xor.single_neuron, len(xor.layers)) == (["a", "b"], False, 2)
    corners = pd.DataFrame(CORNERS, columns=["a", "b"])
    assert xor.estimator.predict(corners).tolist() == [0, 1, 1, 0]
    assert logic(corners.assign(out=[1, 1, 1, 0])).single_neuron
    with pytest.raises(ValueError):
        logic("a and")


def test_memory_completes_cues_and_shares_its_file(command, examples):
    letters, cues = (pd.read_csv(examples / name) for name in ("letters.csv", "letter-cues.csv"))
    patterns = letters.set_index("letter")
    memory = AssociativeMemory().fit(patterns)
    command("memory", "store", examples / "letters.csv", "--ignore", "letter", "--out", "m.json")
    memory.save("python.json")
    for own in (pickle.loads(pickle.dumps(memory)), load("m.json"), load("python.json")):
        assert_array_equal(own.recall(cues), patterns.loc[cues["letter"]])
    assert patterns.index[memory.identify(cues)].tolist() == cues["letter"].tolist()
    with pytest.warns(ShallownetWarning, match="does not hold"):
        assert AssociativeMemory("hebb").fit(patterns).unstored_
    truths = np.array([[True, False, True], [False, True, True]])
    assert_array_equal(AssociativeMemory().fit(truths).recall(truths), truths)


@pytest.mark.filterwarnings("ignore::shallownet.ShallownetWarning")
def test_the_examples_in_docstrings():
    names = [f"shallownet.{own.name}" for own in pkgutil.iter_modules(shallownet.__path__)]
    results = [doctest.testmod(importlib.import_module(own)) for own in ["shallownet", *names]]
    assert sum(own.failed for own in results) == 0 < sum(own.attempted for own in results)


@pytest.mark.filterwarnings("ignore::shallownet.ShallownetWarning")
def test_the_first_example_in_the_manual(examples):
    manual = (examples.parent / "docs" / "python.md").read_text()
    shutil.copytree(examples, "examples")
    names = {}
    exec(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[0], names)  # noqa: S102
    assert names["model"].unseen_score_ > 0.95
