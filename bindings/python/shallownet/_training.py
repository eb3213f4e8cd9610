"""The parameters that all estimators share, and fitting."""

import inspect
import json
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar

import numpy as np

from . import _engine
from ._columns import Array, Column, Floats, as_array, column, counted, values_of
from ._fitted import Fitted
from ._inputs import Inputs
from ._notes import warn
from ._runs import trace_of
from ._settings import as_json, column_names, settings_of, solvers_of
from ._stream import Stream
from ._targets import Targets, per_row, row_weights, unused_name

if TYPE_CHECKING:
    from typing_extensions import Self

Kind = TypeVar("Kind", bound="Estimator")

_STEP_PARAMETERS = """\
    max_iter : the most epochs. An epoch is one pass, or one step of a full-batch solver.
    learning_rate_init, batch_size, shuffle : the size of a step, the rows behind it (a number or
        "all"), and whether each pass takes the rows in a new order.
    goal : stop once the training loss is no more than this.
    tol, n_iter_no_change : stop as scikit-learn does, once the training loss stalls. No row is then
        held out unless `folds` or `early_stopping` asks for it.
    early_stopping, validation_fraction : whether held-out rows end training, and their share.
    init : "zeros", "random", or each neuron's weights and then its bias, in raw units.
    fit_intercept : whether the neurons have a bias. If not, `init` leaves it out.
    warm_start : whether `fit` trains on from the last weights, or from those of `build` or `load`.
    trace : whether to keep each step of training in `trace_`.
"""
_SHARED_PARAMETERS = """\
    scale : "auto", "none", "standard" or "range", for inputs and numeric targets.
    folds : the folds behind `unseen_score_`, 5 by default. With 0, no row is held out.
    ordered : whether rows are in order of time, so that only later ones may be held out. None
        leaves that to the evidence of the rows.
    delays : how many earlier rows each row is fed with.
    ignore, use : columns to leave out, and columns to keep though they look like ids or constants.
    random_state : the seed. None draws one from NumPy's global generator.
    n_jobs : the threads that train, and that predict many rows. They change no result. None is all
        cores, or a joblib worker's share.
    verbose : whether to print progress.
"""


def with_shared_parameters(estimator: type[Kind]) -> type[Kind]:
    """Ends an estimator's docstring with the parameters that all have."""
    own = inspect.cleandoc(estimator.__doc__ or "")
    steps = _STEP_PARAMETERS if issubclass(estimator, Stepping) else ""
    estimator.__doc__ = f"{own}\n{textwrap.dedent(steps + _SHARED_PARAMETERS)}"
    return estimator


class _Records(Fitted):
    """What training leaves behind. It is apart because a dataclass's fields are parameters."""

    n_iter_: int
    """The epochs of the last call; for the default model, those of its leading network."""
    loss_curve_: list[float]
    """The training loss after each epoch, without any penalty.

    Past 10,000 rows, a perceptron rule's may come from an even sample of them.
    """
    validation_loss_curve_: list[float]
    """The loss on the rows that said when to stop. It is empty if there were none."""

    _incremental: _engine.Incremental | None = None
    _stream: Stream | None = None
    # Groups that a search is given keep rows together in the estimator's own folds too.
    __metadata_request__fit: ClassVar[dict[str, bool]] = {"groups": True}

    @property
    def loss_(self) -> float:
        """The last of `loss_curve_`."""
        return float(self._losses()[-1])

    @property
    def best_loss_(self) -> float:
        """The least of `loss_curve_`."""
        return float(min(self._losses()))

    @property
    def unseen_score_(self) -> float | None:
        """What `score` gives on rows that took no part in training, if any were held out."""
        self._fitted()
        unseen = self.summary_.get("unseen") or {}
        score: float | None = unseen.get("accuracy", unseen.get("r2"))
        return score

    @property
    def trace_(self) -> list[dict[str, Any]]:
        """The steps of the last call, as the command's `--trace --json` gives them, but with rows
        counted from 0. A pickle does not keep them.

        >>> from shallownet import Perceptron
        >>> rule = Perceptron(solver="perceptron", init=[0.2, -0.3, 0.1], shuffle=False, trace=True)
        >>> first = rule.fit([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, 1]).trace_[0]
        >>> first["row"], first["error"], first["bias"]
        (0, [-2.0], [-1.9])
        """
        self._fitted()
        if self._fit is None or not getattr(self, "trace", False):
            raise AttributeError("trace_ needs trace=True, and then fit")
        return trace_of(self._fit.trace())

    @property
    def suspects_(self) -> Array:
        """The rows whose targets look like slips, counted from 0. The default model left them out."""
        self._fitted()
        return np.array(self.summary_.get("suspects", ()), np.intp) - 1

    def held_out(self) -> dict[str, Array]:
        """Each training row's prediction from a model that never saw it, as columns by name.

        They are those of the command's `--held-out`, but rows and folds are counted from 0.

        >>> from shallownet import Adaline
        >>> X = np.arange(10.0)[:, None]
        >>> Adaline().fit(X, 2 * X[:, 0]).held_out()["prediction"][1:4].round(9)
        array([2., 4., 6.])
        """
        self._fitted()
        if self._fit is None:
            raise ValueError("a loaded or unpickled model holds no rows; call held_out after fit")
        found = {own[0]: values_of(Column(*own)) for own in self._fit.held_out()}
        return found | {"row": found["row"].astype(np.intp) - 1, "fold": found["fold"] - 1}

    @property
    def feature_importances_(self) -> Floats:
        """How much worse unseen rows do with a column shuffled: in RMSE or accuracy, or for uneven
        classes in log loss."""
        self._fitted()
        if not (importance := self.summary_.get("importance")):
            raise AttributeError("feature_importances_ needs held-out rows; fit with folds=5")
        return np.array([importance.get(name, 0.0) for name in self._expected.names])

    def _losses(self) -> list[float]:
        if not self.loss_curve_:
            raise AttributeError("there is no loss, as no epoch was run")
        return self.loss_curve_


class UnavailableError(AttributeError, ValueError):
    """Why a method cannot be called. To `hasattr`, the method is absent."""


class Streaming:
    """A method that exists only where the estimator can learn from one more chunk."""

    def __init__(self, method: Callable[..., Any]) -> None:
        self.method = method

    def __get__(self, estimator: "Estimator | None", owner: type) -> Any:
        if estimator is not None:
            if not isinstance(estimator, Stepping):
                raise UnavailableError(f"{owner.__name__} needs all rows at once; call fit")
            solver = estimator.solver
            if not solvers_of(estimator._KIND).get(str(solver), True):
                raise UnavailableError(f"solver={solver!r} needs all rows at once; choose another")
            if estimator._model is not None and estimator._is_blend():
                try:
                    estimator._resumed()
                except ValueError as refusal:
                    raise UnavailableError(*refusal.args) from None
        return self.method.__get__(estimator, owner)


@dataclass(eq=False, repr=False, kw_only=True)
class Estimator(_Records):
    """An estimator that the engine trains. None leaves a choice to the engine."""

    _KIND: ClassVar[str]

    scale: Literal["auto", "none", "standard", "range"] = "auto"
    folds: int | None = None
    ordered: bool | None = None
    delays: int = 0
    ignore: Any = None
    use: Any = None
    random_state: int | np.random.RandomState | np.random.Generator | None = 0
    n_jobs: int | None = None
    verbose: bool | int = False

    def fit(self, X: Any, y: Any, sample_weight: Any = None, *, groups: Any = None) -> "Self":
        """Trains on X and y. Rows with equal `groups` are never parted when rows are held out.

        X is an array, a list, a sparse matrix, or a pandas, polars or Arrow table, and may have
        categories, dates and gaps. Rows with no target are left out.
        """
        self._train(X, y, sample_weight, groups=groups)
        return self

    def _parameters(self) -> dict[str, Any]:
        return dict(vars(self))

    def _settings(self) -> dict[str, Any]:
        return settings_of(self._parameters(), self._KIND) | {"task": "regress"}

    def _targets(
        self, y: Any, inputs: Inputs, weights: Floats | None, fixed: Array | None, in_pieces: bool
    ) -> Targets:
        raise NotImplementedError

    def _adopt_targets(self, classes: Array | None) -> None:
        """Notes what prediction needs to know of the targets."""

    def _learns_at_once(self, X: Any, y: Any) -> bool:
        """Takes a chunk that is like the last, and puts off its account. Says whether it could."""
        stream, before = self._stream, self._incremental
        if stream is None or before is None or type(X) is not np.ndarray:
            return False
        answers, X = stream.answers(self, y), X.copy()
        if answers is None or (learnt := before.learn_at_once(X, answers)) is None:
            return False
        self._incremental, self._model, losses = learnt
        self._account = partial(stream.account, before, X, answers)
        for stale in "summary_", "_fit":
            self.__dict__.pop(stale, None)
        self.n_iter_ = len(losses)
        self.loss_curve_ += losses
        return True

    def _train(
        self,
        X: Any,
        y: Any,
        sample_weight: Any,
        *,
        groups: Any = None,
        classes: Array | None = None,
        is_chunk: bool = False,
    ) -> None:
        settings, inputs = self._settings(), Inputs.of(X)
        in_pieces = is_chunk or bool(getattr(self, "warm_start", False))
        continues = in_pieces and self._model is not None
        resumed = self._resumed() if continues else _engine.Incremental()
        if continues and classes is None:
            classes = getattr(self, "classes_", None)
        weights = row_weights(sample_weight, inputs.rows)
        data: Array | list[Column]
        if continues:
            self._answers(y, inputs)
            y = counted(as_array(y), self._outline)
            data = self._expected.columns(inputs, type(self).__name__)
        else:
            data = self._first_inputs(inputs, settings)
        targets = self._targets(y, inputs, weights, classes, in_pieces)
        if continues:
            names = zip(targets.columns, self._target_names(), strict=True)
            targets = replace(targets, columns=[own._replace(name=name) for own, name in names])
        others = _other_columns(targets, groups, inputs, settings)

        incremental, on_progress = None, _progress_printer() if self.verbose else None
        if in_pieces:
            settings["model"] = self._KIND
            idle = [name for name in ("folds", "validation_fraction") if settings.get(name)]
            warn(*(f"{name} is ignored, as training in pieces holds no row out" for name in idle))
            incremental, fit = resumed.learn(as_json(settings), data, others, on_progress, is_chunk)
        else:
            try:
                fit = _engine.train(as_json(settings), data, others, on_progress)
            except ValueError as refusal:
                # These are the words that scikit-learn's tools look for.
                refusal.args = (f"X has 1 sample: {refusal}",) if inputs.rows == 1 else refusal.args
                raise

        known = self._expected if continues else inputs
        self._adopt(fit.model(), known.names, known.is_named)
        self._fit, self._incremental = fit, incremental
        self._account = self._stream = None
        notes = self._record(json.loads(fit.account()), continues)
        self._adopt_targets(targets.classes)
        if is_chunk and self._takes_any_matrix and len(others) == 1 and not self.verbose:
            self._stream = Stream.of(self, json.dumps(settings), others[0])
        left_out = self.summary_["ignored"].items()
        asked = {*settings.get("ignore", ()), *(own.name for own in others)}
        warn(
            *(
                f"left out column {name!r} ({why}); keep it with use=[{name!r}]"
                for name, why in left_out
                if name not in asked
            ),
            *notes,
        )

    def _first_inputs(self, inputs: Inputs, settings: dict[str, Any]) -> Array | list[Column]:
        ignore = column_names("ignore", self.ignore, inputs.names)
        if inputs.matrix is not None and not ignore:
            return inputs.matrix
        # Without names, nothing tells an id from a measurement.
        use = column_names("use", self.use, inputs.names) if inputs.is_named else inputs.names
        settings.update(ignore=ignore, use=[name for name in use if name not in ignore])
        return inputs.columns()

    def _resumed(self) -> _engine.Incremental:
        return self._incremental or _engine.Incremental.from_model(self._fitted())

    def _record(self, account: dict[str, Any], continues: bool) -> list[str]:
        self.summary_ = account["summary"]
        self.n_iter_ = self.summary_["epochs"]
        if not (continues and hasattr(self, "loss_curve_")):
            self.loss_curve_ = []
        self.loss_curve_ += account["losses"]
        self.validation_loss_curve_ = account["validation"]
        if self.verbose:
            print(f"Trained {self.summary_['description']}; epochs: {self.n_iter_}")
        return list(self.summary_["notes"])


@dataclass(eq=False, repr=False, kw_only=True)
class Stepping(Estimator):
    """An estimator that one of the named solvers trains, epoch by epoch."""

    solver: str | None = None
    max_iter: int | None = None
    learning_rate_init: float | None = None
    batch_size: int | Literal["auto", "all"] = "auto"
    shuffle: bool = True
    goal: float | None = None
    tol: float | None = None
    n_iter_no_change: int | None = None
    early_stopping: bool | None = None
    validation_fraction: float | None = None
    init: Any = None
    fit_intercept: bool = True
    warm_start: bool = False
    trace: bool = False


def _other_columns(
    targets: Targets, groups: Any, inputs: Inputs, settings: dict[str, Any]
) -> list[Column]:
    """The columns beside the inputs. Their roles go into `settings`."""
    columns = list(targets.columns)
    settings.update(targets=[own.name for own in columns], declared=targets.declared)
    taken = {*inputs.names, *settings["targets"]}
    for role, name, values in (
        ("row_weight", "sample_weight", targets.weights),
        ("group", "groups", groups),
    ):
        if values is not None:
            settings[role] = unused_name(name, taken)
            known = {"kind": "category"} if role == "group" else None
            columns.append(column(settings[role], per_row(name, values, inputs.rows), known))
    return columns


def _progress_printer() -> Callable[[float], None]:
    shown = 0

    def show(share: float) -> None:
        nonlocal shown
        if int(10 * share) > shown:
            shown = int(10 * share)
            print(f"Training: {shown}0%", flush=True)

    return show
