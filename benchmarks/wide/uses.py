"""Optimising and explaining a default model, beside general tools that call its `predict`."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import shallownet
from scipy import optimize, stats

from .inputs import Table
from .measure import Row, Side, Work

TABLE = Table(1000, 14)


def using(use: Callable[[Any, Any], object]) -> Side:
    def side() -> Work:
        x, y = TABLE.arrays()
        return partial(use, shallownet.MLPRegressor(n_jobs=1).fit(x, np.sin(2 * y) + y), x)

    return side


def evolution(model: Any, x: Any) -> object:
    ends = list(zip(x.min(axis=0), x.max(axis=0), strict=True))
    return optimize.differential_evolution(
        lambda own: -model.predict(np.atleast_2d(own.T)), ends, vectorized=True, seed=0
    )


def kernel_shap(model: Any, x: Any) -> object:
    import shap

    return shap.KernelExplainer(model.predict, x[:32]).shap_values(x[:3], silent=True)


def saltelli(model: Any, x: Any) -> object:
    spreads = [stats.norm(own.mean(), own.std()) for own in x.T]
    return stats.sobol_indices(func=lambda own: model.predict(own.T), n=8192, dists=spreads)


def rows() -> Iterator[Row]:
    for call, ours, peer, theirs in (
        ("`optimize`", lambda own, _: own.optimize(maximize="y"), "SciPy's evolution", evolution),
        ("`explain`", lambda own, x: own.explain(x[:3]), "shap's KernelExplainer", kernel_shap),
        ("`sensitivity`", lambda own, _: own.sensitivity(), "SciPy's `sobol_indices`", saltelli),
    ):
        yield Row(call, "Python", str(TABLE), using(ours), peer, using(theirs))
