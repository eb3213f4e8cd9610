"""Dynamic models through the command, beside statsmodels."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from command import SCRATCH

from .measure import Row, Side, Work, run


def signals(rows: int) -> tuple[Any, Any]:
    """A held random input, and a noisy second-order system's response."""
    from scipy.signal import lfilter

    random = np.random.default_rng(0)
    u = np.repeat(random.normal(size=rows // 5), 5)
    return u, lfilter([0, 0.2, 0.1], [1, -1.5, 0.7], np.tanh(u)) + 0.05 * random.normal(size=rows)


def sales(rows: int) -> Any:
    months, noise = np.arange(rows), np.random.default_rng(0).normal(size=rows)
    return 50 + 0.1 * months + 5 * np.sin(np.pi * months / 6) + noise


def file(name: str, names: str, *columns: Any) -> str:
    np.savetxt(SCRATCH / name, np.column_stack(columns), "%.6g", ",", header=names, comments="")
    return name


def training(table: Callable[[], str], *flags: object) -> Side:
    return lambda: partial(run, "train", table(), *flags, "--out", "out.json")


def predicting(rows: int) -> Work:
    run("train", file("system.csv", "u,y", *signals(1000)), *LINEAR, "--out", "m.json")
    return partial(
        run, "predict", "m.json", file("long.csv", "u,y", *signals(rows)), "--out", "out.csv"
    )


def armax(rows: int) -> Any:
    from statsmodels.tsa.statespace.sarimax import SARIMAX

    warnings.filterwarnings("ignore", "Non-.* starting")
    u, y = signals(rows)
    return SARIMAX(y, np.column_stack([np.roll(u, 1), np.roll(u, 2)]), order=(2, 0, 2))


def filtering(rows: int) -> Work:
    model = armax(rows)
    return partial(model.filter, model.start_params)


def smoothing() -> Work:
    import pandas as pd
    from dynamic import ets

    return partial(ets, pd.Series(sales(240)), 12)


LINEAR = "--model", "state-space", "--states", 2, "--hidden", 0


def rows() -> Iterator[Row]:
    def system() -> str:
        return file("system.csv", "u,y", *signals(1000))

    def fitting() -> Work:
        return partial(armax(1000).fit, disp=False)

    peer = "statsmodels' SARIMAX"
    yield Row(
        "linear state space", "command", "1000 rows", training(system, *LINEAR), peer, fitting
    )
    race = "it fits dozens of networks, and the peer one linear model"
    yield Row(
        "`--dynamic`", "command", "1000 rows", training(system, "--dynamic"), peer, fitting, race
    )
    monthly = training(lambda: file("sales.csv", "y", sales(240)), "--season", 12)
    race = "it fits networks too, and scores every model on held-out rows"
    yield Row("forecast", "command", "240 months", monthly, "statsmodels' ETS", smoothing, race)
    ours, theirs = partial(predicting, 100_000), partial(filtering, 100_000)
    yield Row("dynamic `predict`", "command", "100,000 rows", ours, peer, theirs)
