"""Associative memory."""

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.exceptions import NotFittedError

from . import _engine
from ._columns import Array, Column, typed, values_of
from ._fitted import Path
from ._inputs import Expected, Inputs, positions
from ._notes import warn
from ._settings import ParameterError

if TYPE_CHECKING:
    from typing_extensions import Self

_CELL = {"kind": "category"}


class _Stored(BaseEstimator):  # type: ignore[misc]
    n_features_in_: int
    feature_names_in_: Array
    unstored_: list[int]
    """The patterns, counted from 0, that the rule does not hold."""

    _memory: _engine.Memory | None = None
    _expected: Expected


@dataclass(eq=False, repr=False)
class AssociativeMemory(_Stored):
    """A Hopfield network: it stores rows of two-valued cells, and completes noisy or partial ones.

    >>> memory = AssociativeMemory().fit([[1, 1, 1, 0, 0, 0], [1, 0, 1, 0, 1, 0]])
    >>> memory.recall([[1, 1, None, 0, 0, None]])
    array([[1, 1, 1, 0, 0, 0]])

    Parameters
    ----------
    rule : "projection", which holds any independent patterns, or "hebb", the textbook's rule.
    """

    rule: Literal["projection", "hebb"] = "projection"

    def fit(self, X: Any, y: None = None) -> "Self":
        """Stores each row of X as a pattern."""
        if self.rule not in ("projection", "hebb"):
            raise ParameterError(f"rule is {self.rule!r}, but must be 'projection' or 'hebb'")
        inputs = Inputs.of(X)
        cells = dict.fromkeys(inputs.names, _CELL)
        columns = Expected(inputs.names, inputs.is_named, cells).columns(inputs, "")
        self._adopt(_engine.Memory.store(columns, self.rule))
        if self.unstored_:
            warn(f"the rule does not hold {len(self.unstored_)} of the patterns; see unstored_")
        return self

    def recall(self, X: Any) -> Array:
        """Each cue as it settles, in the order of the stored columns. A gap is an unknown cell."""
        columns, _ = self._settle(X)
        cells = np.column_stack([values_of(own) for own in columns])
        labels = [own for known in self._expected.taken.values() for own in known["categories"]]
        kind = typed(labels).dtype
        return np.asarray(cells == "True") if kind.kind == "b" else cells.astype(kind)

    def predict(self, X: Any) -> Array:
        """The same as `recall`."""
        return self.recall(X)

    def identify(self, X: Any) -> Array:
        """The stored pattern, counted from 0, on which each cue settles, or -1 if on none."""
        return np.array([-1 if pattern is None else pattern for pattern in self._settle(X)[1]])

    def save(self, path: Path) -> None:
        """Writes the memory's file, which `shallownet.load` and the command read."""
        self._stored().save(path)

    def __sklearn_is_fitted__(self) -> bool:
        return self._memory is not None

    def _stored(self) -> _engine.Memory:
        if self._memory is None:
            raise NotFittedError("this AssociativeMemory holds no patterns yet; call fit first")
        return self._memory

    def _adopt(self, memory: _engine.Memory) -> "Self":
        description, cells = json.loads(memory.description())
        names = description["inputs"]
        taken = {own["name"]: {**_CELL, "categories": own["labels"]} for own in cells}
        self._memory, self.rule = memory, description["rule"]
        self._expected = Expected(names, names != positions(len(names)), taken)
        self.n_features_in_ = len(names)
        self.unstored_ = [row - 1 for row in description["unstored"]]
        self.__dict__.pop("feature_names_in_", None)
        if self._expected.is_named:
            self.feature_names_in_ = np.array(names, object)
        return self

    def _settle(self, X: Any) -> tuple[list[Column], list[int | None]]:
        memory = self._stored()
        cues = self._expected.columns(Inputs.of(X), type(self).__name__)
        columns, patterns, notes = memory.recall(cues)
        if notes:
            warn(notes[0] + (f" ({len(notes)} rows have such notes)" if notes[1:] else ""))
        return [Column(*own) for own in columns], patterns
