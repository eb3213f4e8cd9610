"""What a run of training leaves besides its model: its steps, or its course if it diverged."""

import json
from os import PathLike
from typing import Any

from . import _engine


def trace_of(text: str) -> list[dict[str, Any]]:
    """The engine's steps, with rows counted from 0."""
    steps: list[dict[str, Any]] = json.loads(
        text, object_hook=lambda own: own | {"row": own["row"] - 1} if "row" in own else own
    )
    return steps


class DivergenceError(ValueError):
    """The error grew without bound, so there is no model. The run can still be looked at.

    >>> from shallownet import Adaline
    >>> try:
    ...     Adaline(solver="lms", learning_rate_init=1).fit([[1], [2]], [0.5, 1])
    ... except DivergenceError as error:
    ...     error.report("too-fast.html")
    """

    def __init__(self, message: str, run: _engine.Divergence | None = None) -> None:
        super().__init__(message)
        self._run = run

    def __reduce__(self) -> tuple[Any, ...]:
        # The run holds some of the training rows, which must not travel.
        return type(self), self.args

    @property
    def trace(self) -> list[dict[str, Any]]:
        """What `trace_` would have held."""
        return trace_of(self._course().trace())

    def report(self, path: str | PathLike[str]) -> None:
        """Writes a page that shows how the error grew, and the first steps."""
        self._course().report(path)

    def _course(self) -> _engine.Divergence:
        if self._run is None:
            raise ValueError("an error from another process does not keep its run; fit here")
        return self._run
