"""Pictures, and a memory's labels."""

import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from shallownet import AssociativeMemory, Perceptron, ShallownetWarning, load, read_table


@pytest.fixture
def letters(examples):
    table = pd.read_csv(examples / "letters.csv")
    return table.iloc[:, :35].to_numpy().reshape(10, 7, 5), table["letter"].to_numpy()


def test_pictures_train_as_their_rows_do(letters, examples):
    pictures, names = letters
    model = Perceptron(folds=0).fit(pictures, names)
    assert_allclose(model.coef_, Perceptron(folds=0).fit(pictures.reshape(10, 35), names).coef_)
    model.save("m.json")
    for own in (model, load("m.json"), pickle.loads(pickle.dumps(model))):
        assert_array_equal(own.predict(list(pictures > 0)), names)
        with pytest.raises(ValueError, match=r"\(5, 7\).*\(7, 5\)"):
            own.predict(pictures.transpose(0, 2, 1))
    assert_array_equal(model.predict(pictures.reshape(10, 35)), names)
    art = read_table(examples / "letters.txt")
    assert_array_equal(load("m.json").predict(art), art["label"])

    model.report("r.html", pictures, ["C", *names[1:]])
    assert ">as A</text>" in Path("r.html").read_text(encoding="utf-8")
    with pytest.raises(ValueError, match="picture 1 has the shape"):
        model.predict([pictures[0], pictures[1][:6]])


def test_a_memory_of_pictures_recalls_them_and_their_labels(letters, command, examples):
    pictures, names = letters
    cues = pictures.astype(float)
    cues[:, 3, 2:] = np.nan
    command("memory", "store", examples / "letters.txt", "--out", "m.json")
    memory = AssociativeMemory().fit(pictures, names)
    flat = AssociativeMemory(width=5).fit(pictures.reshape(10, 35), names)
    for own in (memory, flat, load("m.json"), pickle.loads(pickle.dumps(memory))):
        assert_array_equal(own.recall(cues), pictures)
        assert_array_equal(own.predict(cues), names)
    memory.report("r.html", cues[2:3])
    assert "The cue settled on pattern 3 (E)." in Path("r.html").read_text(encoding="utf-8")

    numbered = AssociativeMemory().fit(pictures > 0, range(10))
    assert numbered.recall(pictures > 0).dtype == bool
    with pytest.warns(ShallownetWarning, match="reverse of pattern 2"):
        assert numbered.predict([pictures[4] > 0, pictures[1] == 0]).tolist() == [4, None]


def test_several_labels_come_back_together(examples):
    fruit = pd.read_csv(examples / "tastes.csv")
    labels = ["fruit", "taste"]
    memory = AssociativeMemory().fit(fruit.drop(columns=labels), fruit[labels])
    assert memory.predict(pd.read_csv(examples / "glimpses.csv"))[0].tolist() == ["lemon", "sour"]
