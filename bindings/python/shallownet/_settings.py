"""An estimator's parameters, checked for type and put as the engine takes them.

The engine checks their ranges and whether they go together, and holds the defaults.
"""

import functools
import json
import math
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any

import joblib
import numpy as np

from . import _engine
from ._columns import label
from ._notes import warn

Convert = Callable[[Any], Any]


class ParameterError(ValueError, TypeError):
    """Like scikit-learn's, it is caught as either."""


class _Wanted(Exception):
    """Says what a value should have been."""


def _whole(least: int) -> Convert:
    def convert(value: Any) -> int:
        if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
            raise _Wanted(f"a whole number of {least} or more")
        if int(value) >= 2**64:
            raise _Wanted("less than 2**64")
        return int(value)

    return convert


def _real(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) < math.inf:
        raise _Wanted("a number of 0 or more")
    return float(value)


def _truth(value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise _Wanted("True or False")
    return bool(value)


def _one_of(*names: str, **renamed: Any) -> Convert:
    choices = {name: name for name in names} | renamed

    def convert(value: Any) -> Any:
        if not isinstance(value, str) or value not in choices:
            raise _Wanted("one of " + ", ".join(map(repr, choices)))
        return choices[value]

    return convert


def _layers(value: Any) -> list[int]:
    try:
        return [_whole(1)(units) for units in (value if isinstance(value, Iterable) else [value])]
    except _Wanted:
        raise _Wanted("the units in each hidden layer, such as (20, 10)") from None


def _batch(value: Any) -> Any:
    if isinstance(value, str):
        return _one_of(auto=None, all="All")(value)
    return {"Rows": _whole(1)(value)}


def _start(value: Any) -> Any:
    if isinstance(value, str):
        return _one_of("zeros", "random")(value)
    try:
        return np.asarray_chkfinite(value, float).ravel().tolist()
    except (TypeError, ValueError):
        raise _Wanted("'zeros', 'random', or each neuron's weights and then its bias") from None


def _finite(value: Any) -> float:
    if math.isnan(value):
        raise ValueError
    return float(value)


def _bounds(value: Any) -> dict[str, float | None]:
    ends = (None, None) if isinstance(value, str) and value == "none" else value
    try:
        lower, upper = (None if end is None or math.isinf(end) else _finite(end) for end in ends)
    except (TypeError, ValueError):
        raise _Wanted("(lower, upper), either of which may be None, or 'none'") from None
    return {"lower": lower, "upper": upper}


def _seed(value: Any) -> int:
    if isinstance(value, np.random.Generator):
        return int(value.integers(2**31))
    return (
        int(value.randint(2**31)) if isinstance(value, np.random.RandomState) else _whole(0)(value)
    )


ACTIVATIONS = ("tanh", "logistic", "relu", "silu", "linear")
_REALS = (
    "alpha beta_1 beta_2 decay epsilon goal learning_rate_init "
    "momentum spread tol validation_fraction"
)
_CONVERTERS: dict[str, Convert] = {
    **dict.fromkeys(_REALS.split(), _real),
    **dict.fromkeys(
        ("early_stopping", "fit_intercept", "nesterovs_momentum", "ordered", "shuffle"), _truth
    ),
    **dict.fromkeys(("strict", "trace"), _truth),
    **dict.fromkeys(("delays", "folds", "max_iter"), _whole(0)),
    **dict.fromkeys(("max_weights", "n_iter_no_change"), _whole(1)),
    "activation": _one_of(*ACTIVATIONS, identity="linear"),
    "batch_size": _batch,
    "bounds": _bounds,
    "effort": _one_of("quick", "normal", "best"),
    "hidden_layer_sizes": _layers,
    "init": _start,
    "loss": _one_of(squared_error="squared", log_loss="cross-entropy"),
    "output": _one_of("linear", "logistic", "tanh", "softmax", identity="linear"),
    "positive": label,
    "recall": _real,
    "scale": _one_of("auto", "none", "standard", "range"),
}


def _checked(name: str, value: Any, convert: Convert) -> Any:
    try:
        return None if value is None else convert(value)
    except _Wanted as wanted:
        raise ParameterError(f"{name} is {value!r}, but must be {wanted}") from None


@functools.cache
def solvers_of(kind: str) -> dict[str, bool]:
    """Whether each solver of a kind of model can learn from chunks."""
    return dict(_engine.solvers(kind))


def settings_of(parameters: Mapping[str, Any], kind: str) -> dict[str, Any]:
    """All that does not depend on the data. Whatever is absent is the engine's to choose."""
    converters = _CONVERTERS | {"solver": _one_of(*solvers_of(kind))}
    settings = {name: _checked(name, parameters.get(name), own) for name, own in converters.items()}
    settings["model"] = kind
    settings["no_bias"] = settings.pop("fit_intercept") is False
    # Delays put the rows in order, whatever else is said.
    settings["unordered"] = settings["ordered"] is False and not settings["delays"]
    return _with_seed_and_threads(settings | {"learning_rate": _schedule(parameters)}, parameters)


def dynamic_settings_of(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """As `settings_of`, for a dynamic model."""
    converters = dict.fromkeys(("horizon", "season", "delays", "feedback", "states"), _whole(0))
    converters |= {"effort": _CONVERTERS["effort"], "model": _one_of("auto", "narx", "state-space")}
    settings = {name: _checked(name, parameters[name], own) for name, own in converters.items()}
    units = _checked("hidden_layer_sizes", parameters["hidden_layer_sizes"], _whole(0))
    settings |= {"dynamic": True, "hidden": None if units is None else [units]}
    return _with_seed_and_threads(settings, parameters)


def _schedule(parameters: Mapping[str, Any]) -> Any:
    power = _checked("power_t", parameters.get("power_t"), _real)
    declines = _one_of(constant=None, invscaling={"Power": power}, adaptive="Adaptive")
    return _checked("learning_rate", parameters.get("learning_rate"), declines)


def _with_seed_and_threads(
    settings: dict[str, Any], parameters: Mapping[str, Any]
) -> dict[str, Any]:
    state = parameters["random_state"]
    settings["seed"] = _checked(
        "random_state", np.random.randint(2**31) if state is None else state, _seed
    )
    settings["threads"] = thread_count(parameters["n_jobs"])
    return {name: value for name, value in settings.items() if value is not None}


def column_names(parameter: str, given: Any, names: Sequence[str]) -> list[str]:
    """The columns meant by names, or by positions from 0."""
    one = isinstance(given, str) or not isinstance(given, Iterable)
    found = []
    for own in [] if given is None else [given] if one else given:
        if isinstance(own, Integral) and -len(names) <= int(own) < len(names):
            own = names[int(own)]
        elif not isinstance(own, str) or own not in names:
            raise ParameterError(f"{parameter} names {own!r}, which is no column of X")
        found.append(own)
    return found


def as_json(settings: dict[str, Any]) -> str:
    """It warns of any that the solver has no use for, which are dropped so that grids work."""
    text = json.dumps(settings)
    warn_unused(_engine.unused(text), settings.get("solver"))
    return text


def warn_unused(names: Iterable[str], solver: str | None) -> None:
    chosen = "the default solver with these settings" if solver is None else f"solver={solver!r}"
    warn(*(f"{name} is ignored, as {chosen} does not use it" for name in names))


def thread_count(n_jobs: Any) -> int | None:
    """None is one a core. A worker of joblib or Dask takes only its share of the cores."""
    if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs == 0):
        raise ParameterError(f"n_jobs is {n_jobs!r}, but must be None or a whole number but 0")
    if n_jobs is not None and int(n_jobs) > 0:
        return int(n_jobs)
    limit = os.environ.get("OMP_NUM_THREADS", "")
    is_nested = bool(joblib.parallel.get_active_backend()[0].nesting_level)
    share = int(limit) if limit.isdecimal() else 1 if is_nested else None
    if n_jobs is None:
        return share
    return max(1, int(share or joblib.cpu_count()) + 1 + int(n_jobs))
