"""Reading tables and models, and building a model from given weights."""

import json
from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Literal

from . import _engine
from ._columns import Column, label, values_of
from ._dynamic import DynamicRegressor
from ._fitted import Path
from ._local import LVQClassifier, RBFClassifier, RBFRegressor
from ._memory import AssociativeMemory
from ._networks import MLPClassifier, MLPRegressor
from ._notes import warn
from ._settings import ACTIVATIONS, solvers_of
from ._single_layers import Adaline, AdalineClassifier, Perceptron
from ._training import Estimator, Stepping


def read_table(
    path: Path,
    *,
    frame: Literal["pandas", "polars", "dict"] | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    variables: Iterable[str] = (),
    transpose: bool | None = None,
    targets: Path | None = None,
    percent: Literal["whole", "fraction"] | None = None,
    date_order: Literal["dmy", "mdy"] | None = None,
    categorical: Iterable[str] = (),
    missing: Iterable[str | float] = (),
    not_missing: Iterable[str] = (),
    keep_case: bool = False,
) -> Any:
    """Reads text, a workbook, Parquet or a MAT-file, as the command does. Each guess is a warning.

    It gives a frame of pandas, or failing that of polars, or failing that a dict of arrays, unless
    `frame` chooses. The other parameters are the command's flags, and override its guesses.

    >>> _ = open("oven.csv", "w").write("heat;crust\\n180,5;pale\\n220;dark\\n")
    >>> read_table("oven.csv", frame="dict", decimal=",")["heat"]
    array([180.5, 220. ])
    """
    if frame not in (None, "pandas", "polars", "dict"):
        raise ValueError(f"frame is {frame!r}, but must be 'pandas', 'polars' or 'dict'")
    lists = {
        "categorical": categorical,
        "missing": missing,
        "not_missing": not_missing,
        "variables": variables,
    }
    options: dict[str, Any] = {
        name: [label(own) for own in (given if _is_list(given) else [given])]
        for name, given in lists.items()
    }
    options.update(delimiter=delimiter, decimal=decimal, encoding=encoding, header=header)
    options.update(sheet=sheet, date_order=date_order, keep_case=keep_case)
    options.update(transpose=transpose, targets=targets, percent=percent)
    columns, notes = _engine.read_table(path, options)
    warn(*notes)
    library = frame or next((own for own in ("pandas", "polars") if find_spec(own)), "dict")
    return _frame([Column(*own) for own in columns], library)


def load(path: Path, *, variable: str | None = None) -> Any:
    """Reads a model's or a memory's file, whoever wrote it, and gives the fitted estimator.

    It also reads a network of MATLAB's shallow network toolbox from a MAT-file, in which `variable`
    picks among several. A file spells classes as text. Those that spell numbers or truth values
    come back as such.

    >>> Perceptron(folds=0).fit([[0], [1], [2], [3]], [0, 0, 1, 1]).save("step.model.json")
    >>> load("step.model.json").predict([[0.5], [2.5]])
    array([0, 1])
    """
    memory = _engine.Memory.load(path)
    if memory:
        return AssociativeMemory()._adopt(memory)
    model = _engine.Model.load(path, variable)
    if json.loads(model.outline())["feeds_back"]:
        return DynamicRegressor()._adopt(model, json.loads(model.description()))
    return estimator_of(model)


def build(
    path: Path | None = None,
    *,
    inputs: Sequence[str] | None = None,
    outputs: Sequence[str] | None = None,
    layers: Sequence[Mapping[str, Any]] | None = None,
    classes: Sequence[Any] | None = None,
    strict: bool = False,
) -> Any:
    """A fitted estimator of given weights: those in a network's TOML file, or its keys as keywords.

    Each layer has an `activation`, `weights` (a list for each unit) and perhaps a `bias`. A weight
    of "absent" is no link. The estimator has `warm_start=True`, so `fit` trains on from its weights.

    >>> hidden = {"activation": "hardlim", "weights": [[1, 1], [1, 1]], "bias": [-0.5, -1.5]}
    >>> output = {"activation": "hardlim", "weights": [[1, -1]], "bias": [-0.5]}
    >>> xor = build(inputs=["a", "b"], outputs=["y"], layers=[hidden, output])
    >>> xor.predict({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1]})
    array([0, 1, 1, 0])
    """
    labels = None if classes is None else [label(own) for own in classes]
    keys = {"inputs": inputs, "outputs": outputs, "layers": layers, "classes": labels}
    given = {name: own for name, own in keys.items() if own is not None}
    if path is None:
        text = json.dumps(given | {"strict": strict}, default=lambda own: own.tolist())
        model = _engine.Model.build(text)
    elif given or strict:
        raise ValueError("give a file or the keywords, but not both")
    else:
        model = _engine.Model.build_from(path)
    return estimator_of(model).set_params(warm_start=True)


def estimator_of(model: _engine.Model) -> Estimator:
    """The estimator that suits a model, with the parameters that the model shows."""
    outline = json.loads(model.outline())
    origin, (*hidden, _) = outline["origin"], outline["layers"]
    kind = origin["model"]
    estimator: Estimator
    if outline["target"]["kind"] == "numbers":
        estimator = {"adaline": Adaline, "rbf": RBFRegressor}.get(kind, MLPRegressor)()
    elif outline["probabilities"] or kind == "mlp":
        estimator = MLPClassifier()
    else:
        named = {"adaline": AdalineClassifier, "rbf": RBFClassifier, "lvq": LVQClassifier}
        estimator = named.get(kind, Perceptron)()
    estimator.delays = outline["encoder"]["delays"]
    recorded = outline["settings"] or {}
    if directions := {
        own: recorded[own] for own in ("increasing", "decreasing") if own in recorded
    }:
        # Of two classes, they are the positive one's.
        estimator.set_params(
            **directions, **{own: recorded[own] for own in {"positive"} & {*recorded}}
        )
    if isinstance(estimator, Stepping) and origin["trainer"] in solvers_of(kind):
        estimator.solver = origin["trainer"]
    if kind == "mlp" and isinstance(estimator, MLPRegressor | MLPClassifier):
        estimator.hidden_layer_sizes = tuple(layer["units"] for layer in hidden)
        # What no parameter can say of the layers, the model itself does.
        activations = {layer["activation"] for layer in hidden}
        if len(activations) == 1 and activations <= set(ACTIVATIONS):
            estimator.activation = activations.pop()
        estimator.output = recorded.get("output")
        if "loss" in recorded:
            estimator.loss = "squared_error" if recorded["loss"] == "squared" else "log_loss"
    if isinstance(estimator, Perceptron | AdalineClassifier):
        estimator.strict = outline["strict"]
    estimator._adopt_stored(model)
    estimator._adopt_targets(None)
    return estimator


def _is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _frame(columns: list[Column], library: str) -> Any:
    values = {own.name: values_of(own) for own in columns}
    if library == "dict":
        return values
    module = import_module(library)
    categories = [own.name for own in columns if own.kind == "category"]
    if library == "pandas":
        return module.DataFrame(values).astype(dict.fromkeys(categories, "category"))
    listed = {name: own.tolist() if own.dtype == object else own for name, own in values.items()}
    frame = module.DataFrame(listed, nan_to_null=True)
    return frame.cast(dict.fromkeys(categories, module.Categorical))
