"""How well `optimize`, `explain` and monotone inputs work: `uses.py [SECTION]...`."""

import os
import sys
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from printing import duration, header, row
from scipy.stats import norm
from shallownet import MLPRegressor
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, Matern, WhiteKernel

Floats = NDArray[np.float64]
SEEDS = range(10)
# Of the surface's standard deviation.
NOISE = 0.05


@dataclass(frozen=True)
class Surface:
    """A function to minimise, and a requirement that rules out its optimum."""

    name: str
    truth: Callable[[Floats], Floats]
    ends: list[tuple[float, float]]
    requirement: str
    meets: Callable[[Floats], Any]
    is_mixture: bool = False

    def draw(self, random: np.random.Generator, rows: int) -> Floats:
        if self.is_mixture:
            return random.dirichlet(np.ones(len(self.ends)), rows)
        low, high = np.transpose(self.ends)
        return np.asarray(random.uniform(low, high, (rows, len(low))))

    def measure(self, random: np.random.Generator, x: Floats) -> Floats:
        spread = self.truth(self.draw(np.random.default_rng(0), 2000)).std()
        return self.truth(x) + random.normal(0, NOISE * spread, len(x))

    def regret(self, is_required: bool = False) -> Callable[[Floats], float]:
        """How far the best of some settings is from the optimum, in percent of the range."""
        random = np.random.default_rng(0)
        everywhere = self.draw(random, 1_000_000)
        if self.is_mixture:
            # A lattice has points on the edges, where an optimum may lie.
            everywhere = random.multinomial(100, everywhere) / 100
        values = self.truth(everywhere)
        best, span = values[self.meets(everywhere) | (not is_required)].min(), np.ptp(values)
        return lambda x: float(100 * (self.truth(x).min() - best) / span)


def branin(x: Floats) -> Floats:
    a, b = x.T
    valley = b - 5.1 / (4 * np.pi**2) * a**2 + 5 / np.pi * a - 6
    return np.asarray(valley**2 + 10 * (1 - 1 / (8 * np.pi)) * np.cos(a) + 10)


def hartmann(x: Floats) -> Floats:
    widths = np.array([[3, 10, 30], [0.1, 10, 35]] * 2)
    centres = [[3689, 1170, 2673], [4699, 4387, 7470], [1091, 8732, 5547], [381, 5743, 8828]]
    depths = np.exp(-(widths * (x[:, None] - 1e-4 * np.array(centres)) ** 2).sum(axis=2))
    return np.asarray(-depths @ [1, 1.2, 3, 3.2])


def blend(x: Floats) -> Floats:
    """A special cubic of Scheffé's."""
    a, b, c, d = x.T
    return np.asarray(-(8 * a + 6 * b + 5 * c + 3 * d + 14 * a * b + 10 * c * d + 90 * a * b * c))


SURFACES = (
    Surface("Branin", branin, [(-5, 10), (0, 15)], "x1 + x2 >= 14", lambda x: x.sum(1) >= 14),
    Surface(
        "Hartmann-3", hartmann, [(0, 1)] * 3, "x2 + x3 <= 1.2", lambda x: x[:, 1:].sum(1) <= 1.2
    ),
    Surface(
        "Mixture", blend, [(0, 1)] * 4, "x1 + x2 <= 0.5", lambda x: x[:, :2].sum(1) <= 0.5, True
    ),
)


def settings(model: MLPRegressor, **options: Any) -> Floats:
    return np.array([list(own.inputs.values()) for own in model.optimize(minimize="y", **options)])


def timed(work: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[Any, float]:
    start = time.process_time()
    return work(*arguments, **options), time.process_time() - start


def optimum() -> None:
    header("Surface", "Requirement", "Within 2%", "Median regret, %", "Worst", "Slowest")
    for surface in SURFACES:
        models = []
        for random in map(np.random.default_rng, SEEDS):
            x = surface.draw(random, 150)
            models.append(MLPRegressor(n_jobs=1).fit(x, surface.measure(random, x)))
        for required in ([], [surface.requirement]):
            regret = surface.regret(bool(required))
            found = [timed(settings, model, require=required) for model in models]
            regrets, slowest = [regret(own[0]) for own in found], max(own[1] for own in found)
            figures = f"{np.median(regrets):.2f}", f"{max(regrets):.2f}", duration(slowest)
            within = f"{np.less(regrets, 2).sum()} of {len(SEEDS)}"
            row(surface.name, "".join(required), within, *figures)


def our_batch(surface: Surface, x: Floats, y: Floats) -> Floats:
    ends = {str(at + 1): own for at, own in enumerate(surface.ends)}
    return settings(MLPRegressor(n_jobs=1).fit(x, y), explore=True, count=5, range=ends)


def gaussian_batch(surface: Surface, x: Floats, y: Floats) -> Floats:
    """Expected improvement among 2,000 random points, believing each pick's prediction."""
    spans, candidates = (
        np.ptp(surface.ends, axis=1),
        surface.draw(np.random.default_rng(len(x)), 2000),
    )
    kernel = ConstantKernel() * Matern(spans / 2, (0.01, 100), nu=2.5) + WhiteKernel(0.01)
    process = GaussianProcessRegressor(kernel, normalize_y=True).fit(x, y)
    for _ in range(5):
        mean, deviation = process.predict(candidates, return_std=True)
        gain = (y.min() - mean) / deviation
        pick = np.argmax(deviation * (gain * norm.cdf(gain) + norm.pdf(gain)))
        x, y = np.vstack([x, candidates[pick]]), np.append(y, mean[pick])
        process = GaussianProcessRegressor(process.kernel_, optimizer=None, normalize_y=True).fit(
            x, y
        )
    return x[-5:]


def explore() -> None:
    header("Surface", "Method", "Beats 40 random rows", "Median regret, %", "Of random rows")
    for surface in SURFACES:
        regret = surface.regret()
        for method, batch in (("`--explore`", our_batch), ("Gaussian process", gaussian_batch)):
            found, chance = [], []
            for random in map(np.random.default_rng, SEEDS):
                forty = surface.draw(random, 40)
                x, y = forty[:10], surface.measure(random, forty[:10])
                for _ in range(6):
                    more = batch(surface, x, y)
                    x, y = np.vstack([x, more]), np.append(y, surface.measure(random, more))
                found.append(regret(x))
                chance.append(regret(forty))
            wins = f"{np.less(found, chance).sum()} of {len(SEEDS)}"
            row(surface.name, method, wins, f"{np.median(found):.2f}", f"{np.median(chance):.2f}")


def friedman(inputs: int, rows: int) -> tuple[Floats, Floats]:
    """Friedman's first function, summed over each five inputs in a row."""
    x = np.random.default_rng(0).random((rows, inputs))
    a, b, c, d, e = (np.roll(x, -at, axis=1)[:, ::3] for at in range(5))
    return x, (10 * np.sin(np.pi * a * b * (1 + c)) + 20 * (c - 0.5) ** 2 + 10 * d + 5 * e).sum(1)


def contributions() -> None:
    """Both take the same model and 50 background rows, and shap's samples double until it is as close."""
    import shap

    header(
        "Inputs", "Weights", "Our error, %", "A row", "shap's error, %", "Samples", "Times as fast"
    )
    for inputs in (8, 14, 30):
        x, y = friedman(inputs, 800)
        model, rows, background = MLPRegressor(n_jobs=1).fit(x, y), x[-3:], x[:50]
        truth = model.explain(rows, background=background, samples=2**15).contributions
        found, ours = timed(model.explain, x[-12:], background=background)
        error = 100 * np.linalg.norm(found.contributions[-3:] - truth) / np.linalg.norm(truth)
        peer = shap.KernelExplainer(model.predict, background)
        for samples in 2 ** np.arange(8, 18):
            np.random.seed(0)
            found, theirs = timed(
                peer.shap_values, rows, nsamples=samples, l1_reg=False, silent=True
            )
            its_error = 100 * np.linalg.norm(found - truth) / np.linalg.norm(truth)
            if its_error <= error + 1e-4:
                break
        figures = f"{error:.2g}", duration(ours / 12), f"{its_error:.2g}", samples
        row(inputs, model.summary_["parameters"], *figures, f"{theirs / 3 / (ours / 12):.0f}")


def sobol() -> None:
    header("Rows", "First-order indices", "Total indices", "Greatest miss")
    known = [0.3139, 0.4424, 0, 0.5576, 0.4424, 0.2437]
    for rows in (500, 2000):
        a, b, c = x = np.random.default_rng(0).uniform(-np.pi, np.pi, (3, rows))
        y = np.sin(a) + 7 * np.sin(b) ** 2 + 0.1 * c**4 * np.sin(a)
        indices = MLPRegressor(n_jobs=1).fit(x.T, y).sensitivity()["sobol"]
        found = np.array([[own[kind] for own in indices] for kind in ("first", "total")])
        row(rows, *map(str, found.round(3)), f"{np.abs(found.ravel() - known).max():.3f}")


def monotone() -> None:
    """On the concrete table in $SHALLOWNET_DATA. The error is the mean over five seeds."""
    table = pd.read_csv(Path(os.environ["SHALLOWNET_DATA"]) / "regress" / "concrete.csv")
    x, ages = table.drop(columns="strength"), np.geomspace(1, 10_000, 60)
    mixes = x.drop(columns="age").drop_duplicates().merge(pd.DataFrame({"age": ages}), how="cross")
    header("Model", "Unseen RMSE", "With `--increasing age`", "Greatest fall, MPa", "With it")
    for name, hidden in ("default", None), ("`--hidden 10`", 10):
        errors, falls = [], []
        for increasing in None, "age":
            models = [
                MLPRegressor(hidden, increasing=increasing, random_state=seed, n_jobs=1).fit(
                    x, table["strength"]
                )
                for seed in range(5)
            ]
            errors.append(f"{np.mean([own.summary_['unseen']['rmse'] for own in models]):.2f}")
            curves = np.vstack([own.predict(mixes).reshape(-1, len(ages)) for own in models])
            falls.append(f"{(np.maximum.accumulate(curves, axis=1) - curves).max():.2g}")
        row(name, *errors, *falls)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    sections = {own.__name__: own for own in (optimum, explore, contributions, sobol, monotone)}
    for name in sys.argv[1:] or sections:
        sections[name]()
