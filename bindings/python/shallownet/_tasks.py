"""What classifiers share, and what regressors share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import numpy as np
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.metrics import accuracy_score, r2_score

from . import _targets
from ._columns import Array, Floats, label, typed
from ._inputs import Inputs
from ._settings import ParameterError
from ._targets import Targets
from ._training import Estimator, Streaming

if TYPE_CHECKING:
    from typing_extensions import Self

    Method = TypeVar("Method")

    def if_solver_streams(method: Method) -> Method: ...

else:
    if_solver_streams = Streaming


class _Classes(ClassifierMixin):  # type: ignore[misc]
    classes_: Array
    """In sorted order, but for a single layer's `positive`; for several 0/1 targets, their positions."""


@dataclass(eq=False, repr=False, kw_only=True)
class Classifier(_Classes, Estimator):
    class_weight: Mapping[Any, float] | Literal["balanced"] | None = None
    positive: Any = None

    @if_solver_streams
    def partial_fit(self, X: Any, y: Any, classes: Any = None, sample_weight: Any = None) -> "Self":
        """Takes one pass over a chunk of rows. The first chunk fixes the encoder and the scaling.

        The first call needs `classes`: all that any chunk may hold.

        >>> from shallownet import Perceptron
        >>> model = Perceptron(solver="perceptron")
        >>> for x, label in [(1.0, "on"), (-1.0, "off"), (2.0, "on")]:
        ...     model = model.partial_fit([[x]], [label], classes=["off", "on"])
        >>> model.predict([[1.5], [-0.5]]).tolist()
        ['on', 'off']
        """
        are_known = classes is None or np.array_equal(classes, getattr(self, "classes_", ()))
        if are_known and sample_weight is None and self._learns_at_once(X, y):
            return self
        if self.class_weight == "balanced":
            raise ParameterError(
                "class_weight='balanced' needs all rows at once; for partial_fit, give a dict"
            )
        if classes is None and self._model is None:
            raise ValueError("classes must be passed on the first call to partial_fit")
        fixed = None if classes is None else _targets.sorted_classes(classes)
        if self._model is not None:
            if fixed is not None and set(fixed.tolist()) != set(self.classes_.tolist()):
                raise ValueError(f"classes is {fixed}, and was {self.classes_}; it cannot change")
            fixed = self.classes_
        self._train(X, y, sample_weight, classes=fixed, is_chunk=True)
        return self

    def predict(self, X: Any) -> Array:
        """Each row's class, or for several 0/1 targets a row of their values."""
        choices, target = self._ask(X, "choices").astype(np.intp), self._outline["target"]
        if target["kind"] == "class":
            return self.classes_[choices[:, 0]]
        if target["kind"] == "one-hot":
            return np.asarray(choices == self.classes_, np.int64)
        labels = typed([own for flag in target["columns"] for own in flag["labels"]])
        return np.asarray(labels[2 * self.classes_ + choices])

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy on the rows that have a target, and with `delays` a history."""
        y, predicted, weights = _targets.answered(y, self.predict(X), sample_weight, self._outline)
        return float(accuracy_score(y, predicted, sample_weight=weights))

    def decision_function(self, X: Any) -> Floats:
        """The output neurons' net inputs, or for the default model its log-odds.

        Two classes have one number a row, which chooses the second class if it is 0 or more.
        """
        return _flat(self._ask(X, "net inputs"))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_label = True
        return tags

    def _settings(self) -> dict[str, Any]:
        balance = isinstance(self.class_weight, str) and self.class_weight == "balanced"
        if not (balance or isinstance(self.class_weight, Mapping | None)):
            raise ParameterError(
                f"class_weight is {self.class_weight!r}, but must be 'balanced' or a dict"
            )
        return super()._settings() | {"task": "classify", "balance": balance}

    def _targets(
        self, y: Any, inputs: Inputs, weights: Floats | None, fixed: Array | None, in_pieces: bool
    ) -> Targets:
        class_weight = self.class_weight if isinstance(self.class_weight, Mapping) else None
        return _targets.classes(y, inputs, weights, class_weight, fixed)

    def _adopt_targets(self, classes: Array | None) -> None:
        target = self._outline["target"]
        if classes is not None:
            # A single layer puts its positive class last, as the one that fires.
            is_turned = target["kind"] == "class" and label(classes[0]) != target["classes"][0]
            self.classes_ = classes[::-1] if is_turned else classes
        elif target["kind"] == "class":
            self.classes_ = typed(target["classes"])
        else:
            self.classes_ = np.arange(len(target["columns"]))


@dataclass(eq=False, repr=False, kw_only=True)
class Regressor(RegressorMixin, Estimator):  # type: ignore[misc]
    bounds: tuple[float | None, float | None] | Literal["none"] | None = None

    @if_solver_streams
    def partial_fit(self, X: Any, y: Any, sample_weight: Any = None) -> "Self":
        """Takes one pass over a chunk of rows. The first chunk fixes the encoder and the scaling.

        >>> from shallownet import Adaline
        >>> model = Adaline().partial_fit([[0], [1]], [1, 3]).partial_fit([[2], [3]], [5, 7])
        >>> model.coef_.round(4)
        array([2.])
        """
        if sample_weight is not None or not self._learns_at_once(X, y):
            self._train(X, y, sample_weight, is_chunk=True)
        return self

    def predict(self, X: Any) -> Floats:
        """A number for each row, or a row of numbers for several targets."""
        return _flat(self._ask(X, "outputs"))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """R² on the rows that have every target, and with `delays` a history."""
        y, predicted, weights = _targets.answered(y, self.predict(X), sample_weight, self._outline)
        return float(r2_score(y, predicted, sample_weight=weights))

    def predict_interval(self, X: Any, level: float = 0.9) -> tuple[Floats, Floats]:
        """The lower and upper ends between which the truth lies for this share of new rows.

        The intervals are conformal: they come from the errors on held-out rows.

        >>> from shallownet import Adaline
        >>> X = np.linspace(0, 1, 200)[:, None]
        >>> y = 2 * X[:, 0] + np.random.default_rng(0).normal(0, 0.1, 200)
        >>> lower, upper = Adaline().fit(X, y).predict_interval([[0.5]], level=0.9)
        >>> lower.round(1), upper.round(1)
        (array([0.8]), array([1.2]))
        """
        ends = self._ask(X, "interval", level)
        return _flat(ends[:, 0::2]), _flat(ends[:, 1::2])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags

    def _targets(
        self, y: Any, inputs: Inputs, weights: Floats | None, fixed: Array | None, in_pieces: bool
    ) -> Targets:
        return _targets.quantities(y, inputs, weights, in_pieces)


def _flat(table: Floats) -> Floats:
    return table[:, 0] if table.shape[1] == 1 else table
