"""Fitted estimators, side by side."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from . import _engine
from ._fitted import Fitted, Path
from ._notes import warn


class Comparison:
    """What `compare` found. A notebook shows its report."""

    def __init__(self, found: _engine.Comparison) -> None:
        self._found = found
        self.models: list[dict[str, Any]] = json.loads(found.summary())["models"]
        """For each estimator, what `shallownet compare --json` gives."""

    def report(self, path: Path) -> None:
        """Writes a page with their error curves on one plot, and their scores."""
        self._found.report(path)

    def __repr__(self) -> str:
        rows = self._found.cells()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

    def _repr_html_(self) -> str:
        return self._found.display()


def compare(
    estimators: Mapping[str, Fitted] | Iterable[Fitted], X: Any = None, y: Any = None
) -> Comparison:
    """Sets fitted estimators of the same targets side by side, and scores them on any X and y.

    A dict names them. Those in a list are numbered from 1.

    >>> from shallownet import Adaline
    >>> X, y = [[1], [2], [3]], [2, 4, 6]
    >>> runs = [Adaline(learning_rate_init=own, max_iter=5).fit(X, y) for own in (0.001, 0.05)]
    >>> [model["settings"] for model in compare(runs).models]
    [{'rate': 0.001}, {'rate': 0.05}]
    """
    if not isinstance(estimators, Mapping):
        estimators = {f"model {number}": own for number, own in enumerate(estimators, 1)}
    found = _engine.Comparison(
        [
            (str(name), own._fitted(), None if X is None else own._with_answers(X, y))
            for name, own in estimators.items()
        ]
    )
    warn(*found.notes())
    return Comparison(found)
