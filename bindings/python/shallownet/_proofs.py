"""Linear separability and threshold logic, with proofs."""

import json
from typing import Any

import numpy as np
from sklearn.utils import Bunch

from . import _engine
from ._columns import Floats, column, label
from ._files import estimator_of
from ._inputs import Inputs
from ._notes import warn
from ._settings import column_names
from ._targets import named_targets
from ._tasks import Classifier


class Separation(Bunch):  # type: ignore[misc]
    """What `separable` found, as keys or attributes. It is true if the classes are separable."""

    separable: bool | None
    """None if neither answer could be proven."""
    positive: str
    inputs: list[str]
    weights: Floats
    """If separable: the plane, whose `X @ weights + bias` is above 0 for the positive class."""
    bias: float
    margin: float
    mistake_bound: float
    witness: list[dict[str, Any]]
    """If not: rows of X, counted from 0, whose means coincide when weighted by their shares."""

    def __bool__(self) -> bool:
        if self.separable is None:
            raise ValueError("neither answer could be proven; look at .separable")
        return self.separable


class Circuit(Bunch):  # type: ignore[misc]
    """What `logic` built, as keys or attributes. All its units are hard limiters over 0 and 1."""

    inputs: list[str]
    single_neuron: bool
    layers: list[dict[str, Any]]
    """Each layer's whole-number `weights`, a list for each neuron, and `bias`."""
    estimator: Classifier
    """The same network, to predict with, save or export."""


def separable(X: Any, y: Any, *, positive: Any = None, use: Any = None) -> Separation:
    """Whether a plane parts one class from the rest, with an exactly checked proof either way.

    `positive` is that class; of two, the later by default. `use` keeps a column that looks like an
    id. Rows with gaps are left out.

    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> round(separable(X, [0, 0, 0, 1]).margin, 4)
    0.3536
    >>> sorted(part["row"] for part in separable(X, [0, 1, 1, 0]).witness)
    [0, 1, 2, 3]
    """
    inputs = Inputs.of(X)
    targets = [column(*own, {"kind": "category"}) for own in named_targets(y, inputs).items()]
    if len(targets) > 1:
        raise ValueError(f"y has {len(targets)} columns; give one class for each row")
    keep = column_names("use", use, inputs.names) if inputs.is_named else inputs.names
    chosen = None if positive is None else label(positive)
    found = json.loads(_engine.separable(inputs.columns() + targets, chosen, keep))
    warn(*(f"left out column {name!r} ({why})" for name, why in found["ignored"].items()))
    warn(*found["notes"])
    if found["separable"]:
        found["weights"] = np.array(found["weights"])
    for part in found.get("witness", ()):
        part["row"] -= 1
    return Separation(**found)


def logic(function: Any, y: Any = None) -> Circuit:
    """Builds threshold units that compute a Boolean expression or a truth table exactly.

    A table's outputs are `y`, or else its last column. Rows that it lacks do not matter.

    >>> logic("a&b | b&c | a&c").layers
    [{'weights': [[1, 1, 1]], 'bias': [-2]}]
    >>> logic([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]).single_neuron
    False
    """
    if not isinstance(function, str):
        inputs = Inputs.of(function)
        outputs = {} if y is None else named_targets(y, inputs)
        if len(outputs) > 1:
            raise ValueError(f"y has {len(outputs)} columns; give one output for each row")
        function = inputs.columns() + [column(*own) for own in outputs.items()]
    elif y is not None:
        raise ValueError("y goes with a truth table; drop it for an expression")
    found, model = _engine.logic(function)
    return Circuit(**json.loads(found), estimator=estimator_of(model))
