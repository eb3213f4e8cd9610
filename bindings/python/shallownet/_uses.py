"""Using a fitted model: the best settings, and why it predicts what it does."""

import json
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _engine
from ._columns import Array, Column, Floats, label, values_of
from ._inputs import Expected, Inputs
from ._notes import warn
from ._settings import thread_count


@dataclass(frozen=True)
class Proposal:
    """One setting of the inputs, as `optimize` gives it.

    >>> from shallownet import Adaline
    >>> line = Adaline().fit({"dose": [0.5, 1.5, 2.5]}, [2, 4, 6])
    >>> round(line.optimize(aim={"y": 5})[0].inputs["dose"], 2)
    2.0
    """

    inputs: dict[str, Any]
    value: float
    """Of the goal."""
    prediction: float
    lower: float | None
    upper: float | None
    targets: dict[str, dict[str, float | None]]
    """The prediction and the interval of every target or class."""
    limits: list[str]
    """The limits that it sits on, in words."""


@dataclass(frozen=True)
class Explanation:
    """Predictions shared out among the inputs, with a row for each row and a column for each input.

    >>> from shallownet import Adaline
    >>> plane = Adaline().fit([[0, 0], [2, 0], [0, 2], [2, 2]], [0, 2, 6, 8])
    >>> plane.explain([[2, 0]]).contributions.round(9)
    array([[ 1., -3.]])
    """

    inputs: list[str]
    of: Array
    """The target, or the class's probability, that each row's numbers are about."""
    baseline: Floats
    prediction: Floats
    contributions: Floats
    """Shapley values, which sum to the prediction less the baseline."""
    slopes: Floats | None
    """NaN for a category or a gap."""
    notes: Array


class Usable:
    _expected: Expected

    @abstractmethod
    def _fitted(self) -> _engine.Model: ...

    def optimize(
        self,
        *,
        maximize: Any = None,
        minimize: Any = None,
        aim: Mapping[Any, float] | None = None,
        fix: Mapping[str, Any] | None = None,
        range: Mapping[str, tuple[Any, Any]] | None = None,
        require: str | Sequence[str] = (),
        continuous: str | Sequence[str] = (),
        count: int | None = None,
        explore: bool = False,
        extrapolate: bool = False,
        level: float | None = None,
    ) -> list[Proposal]:
        """The settings that best meet a goal, among those like the training rows; the best first.

        The goal is a target, a class, or a formula. The columns of an array are "1", "2", …, or in
        a formula x1, x2, …, and its target is "y". With `explore`, it proposes experiments.

        >>> from shallownet import Adaline
        >>> plane = Adaline().fit([[0, 0], [4, 0], [0, 4], [4, 4]], [0, 4, 12, 16])
        >>> plane.optimize(maximize="y", require="x1 + 2*x2 <= 9")[0].inputs
        {'1': 1, '2': 4}
        """
        goals: list[dict[str, Any]] = [
            {name: label(own)}
            for name, own in (("maximize", maximize), ("minimize", minimize))
            if own is not None
        ]
        goals += [{"aim": [label(name), float(own)]} for name, own in dict(aim or {}).items()]
        if len(goals) != 1:
            raise ValueError("give one goal: maximize=, minimize= or aim={target: value}")
        search = {
            "goal": goals[0],
            "fix": [[str(name), _text(own)] for name, own in dict(fix or {}).items()],
            "range": [
                [str(name), [_text(low), _text(high)]]
                for name, (low, high) in dict(range or {}).items()
            ],
            "require": _listed(require),
            "continuous": _listed(continuous),
            "count": None if count is None else max(int(count), 0),
            "explore": bool(explore),
            "extrapolate": bool(extrapolate),
            "interval": None if level is None else float(level),
        }
        found, notes = _engine.optimize(self._fitted(), json.dumps(search, allow_nan=False))
        warn(*notes)
        return [Proposal(**own) for own in json.loads(found)["settings"]]

    def explain(
        self,
        X: Any,
        *,
        target: Any = None,
        slopes: bool = False,
        background: Any = None,
        samples: int | None = None,
    ) -> Explanation:
        """Each input's Shapley contribution to each row's prediction, in the target's own units.

        Rows are compared with a summary of the training rows, or with those of `background`.
        `target` chooses a target or a class. Past 10 inputs, `samples` coalitions are tried.

        >>> from shallownet import Adaline
        >>> Adaline().fit([[0], [1], [2]], [1, 3, 5]).explain([[7]], slopes=True).slopes.round(9)
        array([[2.]])
        """
        model, threads = self._fitted(), thread_count(getattr(self, "n_jobs", None))

        def columns(rows: Any) -> list[Column]:
            return self._expected.columns(Inputs.of(rows), type(self).__name__)

        others = None if background is None else columns(background)
        options = None if target is None else label(target), slopes, samples, threads
        returned, notes = _engine.explain(model, columns(X), others, options)
        warn(*notes)
        found = {own[0]: values_of(Column(*own)) for own in returned}

        def matrix(stem: str, absent: float) -> Floats:
            # A column that the model left out changes nothing.
            taken, rows = self._expected.taken, len(found["of"])
            return np.column_stack(
                [
                    found.get(f"{stem}_{name}", np.full(rows, absent if name in taken else 0.0))
                    for name in self._expected.names
                ]
            )

        return Explanation(
            inputs=list(self._expected.names),
            of=found["of"],
            baseline=found["baseline"],
            prediction=found["prediction"],
            contributions=matrix("by", 0.0),
            slopes=matrix("slope", np.nan) if slopes else None,
            notes=found["note"],
        )

    def sensitivity(self, target: Any = None) -> dict[str, Any]:
        """Each input's `first` and `total` index under "sobol", and the strongest "interaction".

        >>> from shallownet import Adaline
        >>> plane = Adaline().fit([[0, 0], [2, 0], [0, 2], [2, 2]], [0, 2, 6, 8])
        >>> [round(own["first"], 2) for own in plane.sensitivity()["sobol"]]
        [0.1, 0.9]
        """
        found, notes = _engine.sensitivity(
            self._fitted(), None if target is None else label(target)
        )
        warn(*notes)
        return dict(json.loads(found))


def _text(value: Any) -> str:
    return "" if value is None else label(value)


def _listed(texts: str | Sequence[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(map(str, texts))
