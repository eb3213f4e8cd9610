"""Associative memory."""

import json
from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.exceptions import NotFittedError

from . import _engine
from ._columns import Array, Column, as_array, column, label, typed, values_of
from ._fitted import Path
from ._inputs import Expected, Inputs, positions, series_of
from ._notes import warn
from ._settings import ParameterError
from ._targets import per_row, unused_name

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
    _labels: tuple[str, ...] = ()


@dataclass(eq=False, repr=False)
class AssociativeMemory(_Stored):
    """A Hopfield network: it stores rows of two-valued cells, and completes noisy or partial ones.

    >>> memory = AssociativeMemory().fit([[1, 1, 1, 0, 0, 0], [1, 0, 1, 0, 1, 0]])
    >>> memory.recall([[1, 1, None, 0, 0, None]])
    array([[1, 1, 1, 0, 0, 0]])

    With y it recalls what goes with a pattern. X may be pictures, as (n, height, width).

    >>> memory = AssociativeMemory().fit([[1, 1, 1, 0, 0, 0], [1, 0, 1, 0, 1, 0]], ["sour", "sweet"])
    >>> memory.predict([[1, 1, None, None, 0, None]]).tolist()
    ['sour']

    Parameters
    ----------
    rule : "projection", which holds any independent patterns, or "hebb", the textbook's rule.
    width : the rows of a flat X are pictures this many pixels wide.
    """

    rule: Literal["projection", "hebb"] = "projection"
    width: int | None = None

    def fit(self, X: Any, y: Any = None) -> "Self":
        """Stores each row or picture of X as a pattern, and y, one column or a frame, as its labels."""
        if self.rule not in ("projection", "hebb"):
            raise ParameterError(f"rule is {self.rule!r}, but must be 'projection' or 'hebb'")
        if self.width is not None and not (isinstance(self.width, Integral) and self.width > 0):
            raise ParameterError(f"width is {self.width!r}, but must be a whole number above 0")
        inputs = Inputs.of(X, keeps_truths=True)
        named = zip(inputs.names, inputs.series, strict=True)
        # Only numbers can be shades of grey, but True and False must come back as they were.
        columns = [column(name, own, _CELL if _are_words(own) else None) for name, own in named]
        labels = _label_columns(y, inputs)
        names = [own.name for own in labels]
        memory, notes = _engine.Memory.store(columns + labels, self.rule, names, self.width)
        self._adopt(memory, inputs.is_named)
        warn(*notes)
        return self

    def recall(self, X: Any) -> Array:
        """Each cue as it settles, in the order of the stored columns. A gap is an unknown cell.

        Pictures come back as pictures.
        """
        inputs = Inputs.of(X)
        settled, _ = self._settle(inputs)
        cells = np.column_stack([values_of(own) for own in self._cells_of(settled)])
        labels = [own for known in self._expected.taken.values() for own in known["categories"]]
        kind = typed(labels).dtype
        cells = np.asarray(cells == "True") if kind.kind == "b" else cells.astype(kind)
        return cells.reshape(-1, *inputs.size) if inputs.size else cells

    def predict(self, X: Any) -> Array:
        """The label of the pattern on which each cue settles, or None if on none.

        Several labels give a column each. A memory that has none gives what `recall` does.
        """
        if not self._labels:
            return self.recall(X)
        settled, _ = self._settle(Inputs.of(X))
        labels = [_as_given(values_of(settled[name])) for name in self._labels]
        return np.column_stack([own.astype(object) for own in labels]) if labels[1:] else labels[0]

    def identify(self, X: Any) -> Array:
        """The stored pattern, counted from 0, on which each cue settles, or -1 if on none."""
        _, patterns = self._settle(Inputs.of(X))
        return np.array([-1 if pattern is None else pattern for pattern in patterns])

    def report(self, path: Path, X: Any = None) -> None:
        """Writes a page that opens offline: the patterns, the weights, and how any cues X settle."""
        self._stored().report(path, None if X is None else self._cues(Inputs.of(X)))

    def save(self, path: Path) -> None:
        """Writes the memory's file, which `shallownet.load` and the command read."""
        self._stored().save(path)

    def __sklearn_is_fitted__(self) -> bool:
        return self._memory is not None

    def _stored(self) -> _engine.Memory:
        if self._memory is None:
            raise NotFittedError("this AssociativeMemory holds no patterns yet; call fit first")
        return self._memory

    def _adopt(self, memory: _engine.Memory, is_named: bool | None = None) -> "Self":
        description, cells, raster = json.loads(memory.description())
        names = description["inputs"]
        taken = {
            own["name"]: {**_CELL, "categories": own["labels"], "raster": raster} for own in cells
        }
        self._memory, self.rule = memory, description["rule"]
        self._labels = tuple(description["labels"])
        is_named = names != positions(len(names)) if is_named is None else is_named
        self._expected = Expected(names, is_named, taken)
        self.n_features_in_ = len(names)
        self.unstored_ = [row - 1 for row in description["unstored"]]
        self.__dict__.pop("feature_names_in_", None)
        if self._expected.is_named:
            self.feature_names_in_ = np.array(names, object)
        return self

    def _cells_of(self, settled: dict[str, Column]) -> list[Column]:
        copied = [name for name in settled if name.startswith("cue_")]
        others = {*copied, *self._labels}.difference(self._expected.names)
        return [own for name, own in settled.items() if name not in others]

    def _cues(self, inputs: Inputs) -> list[Column]:
        return self._expected.columns(inputs, type(self).__name__)

    def _settle(self, inputs: Inputs) -> tuple[dict[str, Column], list[int | None]]:
        """The cells and labels that the cues settle on, by name, and their patterns."""
        columns, patterns, notes = self._stored().recall(self._cues(inputs))
        if notes:
            warn(notes[0] + (f" ({len(notes)} rows have such notes)" if notes[1:] else ""))
        return {own[0]: Column(*own) for own in columns}, patterns


def _are_words(values: Any) -> bool:
    return as_array(values).dtype.kind not in "iuf"


def _label_columns(y: Any, inputs: Inputs) -> list[Column]:
    if y is None:
        return []
    own_name = getattr(y, "name", None)
    pairs = series_of(y) or [(own_name if isinstance(own_name, str) and own_name else "label", y)]
    return [
        column(unused_name(str(name), set(inputs.names)), per_row("y", own, inputs.rows), _CELL)
        for name, own in pairs
    ]


def _as_given(values: Array) -> Array:
    """Labels as the numbers, truth values or words that they spell, with None for a gap."""
    present = np.array([own is not None and own == own for own in values])  # noqa: PLR0124
    spelt = typed([label(own) for own in values[present]])
    if present.all():
        return spelt
    given = np.full(len(values), None)
    given[present] = spelt
    return given
