"""Dynamic systems and forecasts."""

import json
from typing import Any, Literal

import numpy as np

from . import _engine
from ._columns import NUMBERS, Column, Floats, column
from ._fitted import Path, Stored
from ._inputs import Inputs, series_of
from ._notes import warn
from ._settings import column_names, dynamic_settings_of


class DynamicRegressor(Stored):
    """A model of consecutive samples, which feeds back its targets: `shallownet train --dynamic`.

    X holds the inputs, and any `time` and `record` columns. It may be None for a lone series. A
    pandas index of dates serves as the time. The other parameters are the command's flags;
    `hidden_layer_sizes` is its `--hidden`. Rows depend on one another, so `predict` takes the
    measurements too, and scikit-learn's shuffled folds do not suit it.

    >>> sales = [20 + month / 5 + (month % 12 == 11) * 9 for month in range(72)]
    >>> model = DynamicRegressor(season=12).fit(None, sales)
    >>> model.predict(None, sales, ahead=12)[-2:].round(1)
    array([36.4, 45.6])
    """

    def __init__(
        self,
        model: Literal["auto", "narx", "state-space"] | None = None,
        *,
        time: str | int | None = None,
        record: str | int | None = None,
        horizon: int | None = None,
        season: int | None = None,
        delays: int | None = None,
        feedback: int | None = None,
        states: int | None = None,
        hidden_layer_sizes: int | None = None,
        effort: Literal["quick", "normal", "best"] | None = None,
        random_state: Any = 0,
        n_jobs: int | None = None,
    ) -> None:
        self.model = model
        self.time = time
        self.record = record
        self.horizon = horizon
        self.season = season
        self.delays = delays
        self.feedback = feedback
        self.states = states
        self.hidden_layer_sizes = hidden_layer_sizes
        self.effort = effort
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any) -> "DynamicRegressor":
        """Learns from the rows in order. NaN in y is a gap. `summary_["unseen"]` has the scores."""
        inputs, series = ([] if X is None else _inputs(X).columns()), _series(y)
        names = [
            name or "y" + f"{at + 1}" * (len(series) > 1) for at, (name, _) in enumerate(series)
        ]
        targets = [column(name, own, NUMBERS) for name, (_, own) in zip(names, series, strict=True)]
        settings = dynamic_settings_of(self.get_params()) | {"targets": names}
        for role, given in (("time", self.time), ("record", self.record)):
            if given is not None:
                settings[role] = column_names(role, given, [own.name for own in inputs])[0]
        if self.time is None and all(own.kind != "date" for own in inputs):
            inputs += _times(X, y, inputs + targets)
        fit = _engine.train(json.dumps(settings), inputs + targets, [], None)
        self._adopt(fit.model(), json.loads(fit.account())["summary"])
        warn(*self.summary_["notes"])
        return self

    def predict(self, X: Any, y: Any = None, *, ahead: int | None = None) -> Floats:
        """Each row's prediction, from the measurements in y before it.

        y may be shorter than X, or hold NaN: a full y gives one-step predictions, and a few first
        values a free run. `ahead` adds so many rows to each record, if the model needs no X.
        """
        return self._run(X, y, ahead, None)["prediction"]

    def predict_interval(
        self, X: Any, y: Any = None, *, ahead: int | None = None, level: float = 0.9
    ) -> tuple[Floats, Floats]:
        """The lower and the upper ends. They widen with the rows since a measurement."""
        said = self._run(X, y, ahead, level)
        return said["lower"], said["upper"]

    def evaluate(self, X: Any, y: Any, *, warm_up: int | None = None) -> dict[str, Any]:
        """The scores `one_step` and `free_run` after `warm_up` rows, with baselines beside them."""
        return dict(json.loads(_engine.runs(self._fitted(), self._columns(X, y), warm_up)))

    def score(self, X: Any, y: Any) -> float:
        """The R² of the free run."""
        r2 = self.evaluate(X, y)["free_run"]["r2"]
        return float("nan") if r2 is None else float(r2)

    def report(self, path: Path, X: Any, y: Any) -> None:
        """Writes the page on how it runs over these rows."""
        self._fitted().report(path, self._columns(X, y))

    def _adopt(self, model: _engine.Model, summary: dict[str, Any]) -> "DynamicRegressor":
        self._model, self.summary_ = model, summary
        return self

    def _columns(self, X: Any, y: Any) -> list[Column]:
        known = {
            own["name"]: own for own in json.loads(self._fitted().outline())["encoder"]["inputs"]
        }
        given, names = None if X is None else _inputs(X), self.summary_["targets"]
        pairs = zip(given.names, given.series, strict=True) if given else ()
        columns = [column(name, own, known.get(name)) for name, own in pairs if name not in names]
        if y is None:
            if given and set(names) & set(given.names):
                raise ValueError("X holds a target; give its measurements as y")
            if not given:
                raise ValueError("X and y are both None; give the series so far as y")
            return columns + _times(X, y, columns)
        series = _series(y)
        if len(series) != len(names):
            raise ValueError(f"y has {len(series)} columns, but the model has the targets {names}")
        by_name = dict(series) if {name for name, _ in series} == set(names) else {}
        for name, (_, own) in zip(names, series, strict=True):
            cells = column(name, by_name.get(name, own), NUMBERS).cells
            lacking = max(0, given.rows - len(cells)) if given else 0
            columns.append(Column(name, "number", np.append(cells, np.full(lacking, np.nan))))
        return columns + _times(X, y, columns)

    def _run(self, X: Any, y: Any, ahead: int | None, level: float | None) -> dict[str, Floats]:
        if ahead is not None and ahead < 0:
            raise ValueError(f"ahead is {ahead}, but must be 0 or more")
        columns, warning = _engine.run(self._fitted(), self._columns(X, y), ahead, level)
        *said, _notes = (Column(*own) for own in columns)
        if warning:
            warn(warning)
        stems = {own.name.partition("_")[0] for own in said}
        stacks = {stem: [own.cells for own in said if own.name.startswith(stem)] for stem in stems}
        return {
            stem: own[0] if len(own) == 1 else np.column_stack(own) for stem, own in stacks.items()
        }


def _inputs(X: Any) -> Inputs:
    """A lone signal need not be a table."""
    if series_of(X) is None and np.ndim(X) == 1:
        name = getattr(X, "name", None)
        X = {name: X} if isinstance(name, str) else np.asarray(X)[:, None]
    return Inputs.of(X)


def _times(X: Any, y: Any, others: list[Column]) -> list[Column]:
    """A pandas index of dates or periods as a column, if there is one with a time for every row."""
    for own in (X, y):
        times: Any = getattr(own, "index", None)
        if hasattr(times, "start_time"):
            times = times.to_timestamp()
        if hasattr(times, "day_of_week") and len(times) == len(others[0].cells):
            name = times.name if isinstance(times.name, str) else "index"
            is_taken = any(other.name == name for other in others)
            return [] if is_taken else [column(name, times.to_series())]
    return []


def _series(y: Any) -> list[tuple[str | None, Any]]:
    """Each column of y, with its name if it has one."""
    if series_of(y) is None and np.ndim(y) == 1:
        name = getattr(y, "name", None)
        return [(name if isinstance(name, str) else None, y)]
    given = Inputs.of(y)
    return [
        (name if given.is_named else None, own)
        for name, own in zip(given.names, given.series, strict=True)
    ]
