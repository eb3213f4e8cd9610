"""`partial_fit` on one small array after another, where checking everything again would take many
times as long as learning does."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from operator import attrgetter, is_
from typing import Any

import numpy as np

from . import _engine
from ._columns import Array, Column, Floats


@dataclass(frozen=True)
class Stream:
    """What the last chunk that was fully checked has settled."""

    parameters_of: Callable[[Any], tuple[Any, ...]]
    parameters: tuple[Any, ...]
    settings: str
    target: Column
    classes: Array | None
    """In the engine's order."""
    order: Array | None
    """The places that would sort those."""

    @classmethod
    def of(cls, estimator: Any, settings: str, target: Column) -> "Stream":
        parameters_of = attrgetter(*(own.name for own in fields(estimator)))
        classes = getattr(estimator, "classes_", None)
        order = None if classes is None else np.argsort(classes)
        target = target._replace(
            cells=np.empty(0), labels=estimator._outline["target"].get("classes", [])
        )
        return cls(parameters_of, parameters_of(estimator), settings, target, classes, order)

    def answers(self, estimator: Any, y: Any) -> Floats | None:
        """y as the engine takes it, if it and the parameters are as they were."""
        if type(y) is not np.ndarray or y.ndim != 1:
            return None
        if not all(map(is_, self.parameters_of(estimator), self.parameters)):
            return None
        if self.classes is None or self.order is None:
            return y.astype(np.float64) if y.dtype.kind in "iuf" else None
        if y.dtype.kind != self.classes.dtype.kind or y.dtype.kind == "O":
            return None
        codes = self.order.take(self.classes.searchsorted(y, sorter=self.order), mode="clip")
        return None if np.count_nonzero(self.classes[codes] != y) else codes.astype(np.float64)

    def account(self, before: _engine.Incremental, X: Array, answers: Floats) -> _engine.Fit:
        """Learns a chunk over again, this time with its account."""
        return before.learn(self.settings, X, [self.target._replace(cells=answers)], None, True)[1]
