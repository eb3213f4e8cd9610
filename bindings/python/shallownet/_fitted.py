"""What every fitted estimator can do: predict, describe itself, and be written out."""

import html
import json
from collections.abc import Callable
from functools import cached_property
from os import PathLike
from typing import Any, Literal, TypeAlias

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.exceptions import NotFittedError

from . import _engine
from ._columns import Array, Column, Floats, column, counted
from ._inputs import Expected, Inputs, positions
from ._notes import warn
from ._settings import thread_count
from ._targets import named_targets
from ._uses import Usable

Path: TypeAlias = str | PathLike[str]


class Stored(BaseEstimator):  # type: ignore[misc]
    """The part of an estimator that writes its model out."""

    _model: _engine.Model | None = None

    def save(self, path: Path) -> None:
        """Writes the model's file, which `shallownet.load` and the command read.

        >>> from shallownet import Adaline, load
        >>> Adaline().fit([[0], [1], [2]], [1, 3, 5]).save("line.model.json")
        >>> load("line.model.json").predict([[3]]).round(9)
        array([7.])
        """
        self._fitted().save(path)

    def export(
        self,
        path: Path,
        format: Literal["c", "onnx", "matlab", "xlsx", "equation"] | None = None,
        *,
        name: str | None = None,
        precision: Literal["f64", "f32", "i16"] = "f64",
    ) -> dict[str, Any]:
        """Writes the model in a form that runs without shallownet, in raw units.

        The format defaults to that of the file's ending: .h, .onnx, .m, .xlsx or .txt. `name` is
        the prefix in C, or the function in MATLAB. With `precision="i16"`, C needs no floating
        point. The result names the `inputs` and `outputs`. For C it has `flash` and `stack`, and
        for integers `input_scales`, `output_scales` and the measured `rounding`.

        >>> from shallownet import Adaline
        >>> line = Adaline().fit([[0], [1], [2]], [1, 3, 5])
        >>> line.export("line.h", name="line", precision="i16")["rounding"]["share"] < 0.01
        True
        """
        summary, notes = self._fitted().export(path, format, name, precision)
        warn(*notes)
        return dict(json.loads(summary))

    def __sklearn_is_fitted__(self) -> bool:
        return self._model is not None

    def _fitted(self) -> _engine.Model:
        if self._model is None:
            raise NotFittedError(f"this {type(self).__name__} is not fitted yet; call fit first")
        return self._model


class Fitted(Stored, Usable):
    """The part of an estimator that holds a model."""

    n_features_in_: int
    feature_names_in_: Array
    n_outputs_: int
    """The number of output neurons."""

    _account: Callable[[], _engine.Fit] | None = None
    """Makes `_fit`, where that was put off."""
    _outline: dict[str, Any]
    _expected: Expected
    _takes_any_matrix = False

    @cached_property
    def summary_(self) -> dict[str, Any]:
        """What `shallownet train --json` prints, or for a loaded model `inspect --json`.

        For a table of more than 2,000,000 numbers, "train" is the score on a sample of its rows.
        """
        if self._account is None or self._fit is None:
            raise NotFittedError(f"this {type(self).__name__} is not fitted yet; call fit first")
        return dict(json.loads(self._fit.account())["summary"])

    @cached_property
    def _fit(self) -> _engine.Fit | None:
        return None if self._account is None else self._account()

    def report(self, path: Path, X: Any = None, y: Any = None) -> None:
        """Writes a page of figures that opens offline: on the training, or else on X and y.

        >>> from shallownet import Perceptron
        >>> Perceptron().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]).report("and.html")
        """
        model = self._fitted()
        if X is not None:
            model.report(path, self._with_answers(X, y))
        elif self._fit is not None:
            self._fit.report(path, self._code())
        else:
            raise ValueError(
                "a loaded or unpickled model holds no rows to draw; call report(path, X, y)"
            )

    def predict_layers(self, X: Any) -> dict[str, Array]:
        """Each unit's net input and output for each row, as the columns `net_UNIT` and `out_UNIT`.

        Hidden units are h1, h2 and so on. The model must be one chain of layers.

        >>> from shallownet import logic
        >>> logic("a xor b").estimator.predict_layers({"a": [1], "b": [0]})["out_h1"]
        array([1.])
        """
        model = self._fitted()
        given = self._expected.columns(Inputs.of(X), type(self).__name__)
        return {own[0]: own[2] for own in model.unit_values(given)}

    @property
    def encoded_names_(self) -> Array:
        """What each first-layer weight multiplies, such as "mass" or "island=Dream".

        For columns of numbers without many gaps, these are simply the columns of X.
        """
        self._fitted()
        return np.array([name for name, _ in self._weight_places()], object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        return tags

    def __getstate__(self) -> dict[str, Any]:
        # A fit holds some of the training rows, which must not travel with the model.
        state = dict(super().__getstate__())
        if self._account is not None:
            state["summary_"] = self.summary_
        return {name: state[name] for name in state if name not in ("_fit", "_account", "_stream")}

    def _repr_html_(self) -> str:
        if self._fit is not None:
            return self._fit.display(self._code())
        described = f"<p>{html.escape(self.summary_['description'])}</p>" if self._model else ""
        return f"{described}<pre>{html.escape(repr(self))}</pre>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/plain": repr(self), "text/html": self._repr_html_()}

    def _code(self) -> str:
        return f"shallownet.{self!r}.fit(X, y)"

    def _adopt(self, model: _engine.Model, names: list[str], is_named: bool) -> None:
        """Takes on a model that was trained on columns with these names."""
        outline = json.loads(model.outline())
        marks = {name: outline[name] for name in ("gap_marks", "durations", "raster")}
        taken = {own["name"]: own | marks for own in outline["encoder"]["inputs"]}
        expected = Expected(names, is_named, taken)
        self._model, self._outline, self._expected = model, outline, expected
        self._takes_any_matrix = not is_named and names == list(taken) and expected.takes_numbers()
        self.n_features_in_, self.n_outputs_ = len(names), outline["layers"][-1]["units"]
        self.__dict__.pop("feature_names_in_", None)
        if is_named:
            self.feature_names_in_ = np.array(names, object)

    def _adopt_stored(self, model: _engine.Model) -> None:
        """Takes on a model that was made elsewhere."""
        self.summary_ = json.loads(model.description())
        names = self.summary_["inputs"]
        self._adopt(model, names, names != positions(len(names)))

    def _ask(self, X: Any, question: str, level: float | None = None) -> Floats:
        model, answer = self._model or self._fitted(), None
        if self._takes_any_matrix and level is None and type(X) is np.ndarray:
            answer = model.answer_at_once(X, question, self._threads_for(X.size))
        if answer is None:
            inputs = Inputs.of(X)
            threads = self._threads_for(inputs.rows * len(inputs.names))
            converted = self._expected.convert(inputs, type(self).__name__)
            answer = model.answer(converted, question, level or 0.0, threads)
        if answer[1]:
            warn(answer[1])
        return answer[0]

    def _threads_for(self, cells: int) -> int | None:
        # For a few rows, asking joblib would take longer than the prediction.
        return 1 if cells < 1000 else thread_count(getattr(self, "n_jobs", None))

    def _is_blend(self) -> bool:
        return bool(self._outline["origin"]["model"] == "auto")

    def _spells_targets(self) -> bool:
        """Whether the targets are labels, other than the 0 and 1 of several columns."""
        target = self._outline["target"]
        flags = target["columns"] if target["kind"] == "flags" else ()
        return target["kind"] == "class" or any(own["labels"] != ["0", "1"] for own in flags)

    def _target_names(self) -> list[str]:
        return list(self.summary_["targets"])

    def _with_answers(self, X: Any, y: Any) -> list[Column]:
        """The model's input columns, and then its targets."""
        inputs = Inputs.of(X)
        answers = zip(self._target_names(), self._answers(y, inputs), strict=True)
        known = {"kind": "category" if self._spells_targets() else "number"}
        columns = self._expected.columns(inputs, type(self).__name__)
        return columns + [column(name, own, known) for name, own in answers]

    def _answers(self, y: Any, inputs: Inputs) -> list[Array]:
        answers, count = list(named_targets(y, inputs).values()), len(self._target_names())
        if len(answers) != count:
            raise ValueError(f"y has {len(answers)} columns, and the model has {count} targets")
        return [counted(own, self._outline) for own in answers]

    def _weight_places(self) -> list[tuple[str, int]]:
        """Each encoded name and its feature's index. A column that was left out has -1."""
        features = [(name, place) for place, name in enumerate(self._outline["features"])]
        places: list[tuple[str, int]] = []
        start = 0
        for name in self._expected.names:
            count = len(self._expected.taken.get(name, {}).get("features", ()))
            places += features[start : start + count] or [(name, -1)]
            start += count
        return places + features[start:]

    def _layers(self, attribute: str) -> list[tuple[Floats, Floats]]:
        """Each layer's weights, a row for each neuron, and its biases."""
        model = self._fitted()
        layers = None if self._is_blend() else model.layers()
        if layers is None:
            raise AttributeError(
                f"only one plain network has {attribute}; give hidden_layer_sizes or a solver"
            )
        arrays = [(np.array(weights), np.array(biases)) for weights, biases in layers]
        places = [place for _, place in self._weight_places()]
        arrays[0] = (np.pad(arrays[0][0], ((0, 0), (0, 1)))[:, places], arrays[0][1])
        for array in (own for layer in arrays for own in layer):
            # They are copies, so a change would silently do nothing.
            array.flags.writeable = False
        return arrays
