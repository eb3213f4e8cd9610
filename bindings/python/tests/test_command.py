"""One model file serves Python and the command."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import shallownet
from numpy.testing import assert_allclose
from shallownet import Adaline, AdalineClassifier, MLPClassifier, MLPRegressor, Perceptron, load

pytestmark = pytest.mark.filterwarnings("ignore::shallownet.ShallownetWarning")


@pytest.mark.parametrize(
    ("estimator", "target", "flags"),
    [
        (MLPClassifier(effort="quick"), "sex", "--effort quick"),
        (MLPRegressor(effort="quick", random_state=5), "body_mass_g", "--effort quick --seed 5"),
        (
            MLPClassifier((6,), "relu", max_iter=9),
            "species",
            "--hidden 6 --activation relu --epochs 9",
        ),
        (MLPClassifier(solver="sgd", class_weight="balanced"), "year", "--trainer sgd --balance"),
        (
            MLPRegressor(3, solver="lm", folds=3),
            "bill_depth_mm",
            "--hidden 3 --trainer lm --folds 3",
        ),
        (Perceptron(), "species", "--model perceptron"),
        (Adaline(), "body_mass_g", "--model adaline"),
        (AdalineClassifier(solver="lms", max_iter=5), "island", "--trainer lms --epochs 5"),
    ],
    ids=lambda own: own if isinstance(own, str) else "",
)
def test_the_same_settings_give_the_same_file(command, penguins, estimator, target, flags):
    birds = penguins[::3]
    birds.to_csv("birds.csv", index=False)
    printed = command("train", "birds.csv", "--target", target, *flags.split())
    x = birds.drop(columns=target)
    estimator.fit(x, birds[target]).save("python.json")
    assert Path("python.json").read_bytes() == Path("birds.model.json").read_bytes()
    assert estimator.summary_["unseen"] == printed["unseen"]

    loaded = load("birds.model.json")
    rows = command("predict", "python.json", "birds.csv")["predictions"]
    assert type(loaded) is type(estimator)
    assert loaded.predict(x).tolist() == estimator.predict(x).tolist()
    assert [str(row["prediction"]) for row in rows] == [str(own) for own in loaded.predict(x)]


def test_groups_weights_and_arrays_match_the_command(command, wave):
    (x, y), groups, weights = wave, np.arange(300) // 10, np.arange(300) % 4
    np.savetxt("wave.csv", np.column_stack([x, y, groups, weights]), "%.17g", ",")
    flags = ["--target", "4", "--group", "5", "--row-weight", "6", "--hidden", "4"]
    command("train", "wave.csv", *flags)
    model = MLPRegressor(4).fit(x, y, weights, groups=groups)
    assert model.summary_["unseen"]["method"] == "5 folds of whole groups"
    assert model.predict(x).tolist() == load("wave.model.json").predict(x).tolist()
    rows = command("predict", "wave.model.json", "wave.csv", "--interval", 0.8)["predictions"]
    ends = [[row[end] for row in rows] for end in ("lower", "upper")]
    assert_allclose(model.predict_interval(x, 0.8), ends)


def test_a_model_remembers_the_commands_marks_for_gaps(command):
    Path("oven.csv").write_text("heat,y\n1,2.5\n2,4.5\n-999,4.5\n3,6.5\n")
    command("train", "oven.csv", "--model", "adaline", "--missing", "-999")
    for cell in (-999, "-999", None):
        assert_allclose(load("oven.model.json").predict({"heat": [cell]}), [4.5])


def test_a_file_that_is_no_model_is_refused():
    with pytest.raises(FileNotFoundError, match="nowhere.json"):
        load("nowhere.json")
    Path("notes.json").write_text("{}")
    with pytest.raises(ValueError, match="not a model file"):
        load("notes.json")
    with pytest.raises(OSError, match="nowhere"):
        Adaline(folds=0).fit([[0], [1]], [0, 1]).save("nowhere/line.json")


def test_the_command_runs_without_scikit_learn():
    run = [sys.executable, "-X", "importtime", "-m", "shallownet"]
    done = subprocess.run([*run, "--version"], capture_output=True, text=True, check=True)
    assert done.stdout == f"shallownet {shallownet.__version__}\n"
    assert "sklearn" not in done.stderr
    assert (
        subprocess.run([*run, "train", "nowhere.csv"], capture_output=True, check=False).returncode
        == 2
    )
