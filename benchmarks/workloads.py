"""What is timed: the sizes, the made-up rows, and what a run must report."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Lap:
    """One run. Two runs did the same work if their epochs are equal and their losses alike."""

    seconds: float
    epochs: int
    loss: float


Runner = Callable[[], Lap]


def timed(work: Callable[[], Any], outcome: Callable[[Any], tuple[int, float]]) -> Runner:
    """Times `work` by the wall clock. `outcome` finds the epochs and the loss, off the clock."""

    def run() -> Lap:
        start = time.perf_counter()
        result = work()
        return Lap(time.perf_counter() - start, *outcome(result))

    return run


@dataclass(frozen=True)
class Workload:
    title: str
    rows: int
    inputs: int
    hidden: int
    outputs: int
    epochs: int = 1
    batch: int = 1
    second: int = 0
    """The units of a second hidden layer."""

    @property
    def widths(self) -> list[int]:
        return [own for own in (self.inputs, self.hidden, self.second, self.outputs) if own]

    @property
    def links(self) -> int:
        return sum(fed * units for fed, units in pairwise(self.widths))

    @property
    def weights(self) -> int:
        return self.links + sum(self.widths[1:])


A = Workload("A: perceptron, 200,000 × 100", 200_000, 100, 0, 2, epochs=5)
B = Workload("B: 16-64-26, Adam, batches of 32", 20_000, 16, 64, 26, epochs=10, batch=32)
C = Workload("C: 784-128-10, Adam, batches of 128", 20_000, 784, 128, 10, epochs=3, batch=128)
D1 = Workload("D1: Levenberg–Marquardt, 8-50-1", 7373, 8, 50, 1, epochs=10)
D2 = Workload("D2: Levenberg–Marquardt, 8-10-1", 927, 8, 10, 1, epochs=50)
E1 = Workload("E1: 16-64-26, one row, from Rust", 20_000, 16, 64, 26)
E1_PYTHON = Workload("E1: the same, from Python", 2000, 16, 64, 26)
E2 = Workload("E2: 16-64-26, 100,000 rows", 100_000, 16, 64, 26)
F = Workload("F: 13-50-30-5, batches of 200", 20_000, 13, 50, 5, epochs=30, batch=200, second=30)
G = Workload("G: 100-256-256-10, batches of 256", 20_480, 100, 256, 10, 5, batch=256, second=256)
H = Workload("H: 4-10-3, batches of 32", 20_000, 4, 10, 3, epochs=30, batch=32)
PREDICT = Workload("`predict`, a file of a million rows", 1_000_000, 8, 16, 1)
PROCESS = Workload("Whole process: 1,000 rows, Adam", 1000, 16, 64, 26, epochs=20, batch=32)
DEFAULT = Workload("The default `train`, 2,000 rows", 2000, 8, 0, 1)

ADAM_RATE = 1e-3


@lru_cache(maxsize=2)
def classes(size: Workload) -> tuple[Any, Any]:
    """Normal inputs in single precision. A row's class is the greatest of noisy linear scores."""
    draw = np.random.default_rng(0)
    x = draw.standard_normal((size.rows, size.inputs), dtype=np.float32)
    planes = draw.standard_normal((size.inputs, size.outputs)) / np.sqrt(size.inputs)
    noise = 0.3 * draw.standard_normal((size.rows, size.outputs))
    return x, np.argmax(x @ planes.astype(np.float32) + noise, axis=1).astype(np.int32)


def surface(size: Workload) -> tuple[Any, Any]:
    """Uniform inputs, and the sum of four plane waves with a little noise."""
    draw = np.random.default_rng(0)
    x = draw.uniform(-1, 1, (size.rows, size.inputs))
    waves = np.sin(x @ draw.standard_normal((size.inputs, 4)))
    return x, waves.sum(axis=1) + 0.05 * draw.standard_normal(size.rows)


def first_weights(size: Workload) -> Any:
    """Where Levenberg–Marquardt starts: neuron by neuron, each with its bias last."""
    return np.random.default_rng(1).uniform(-0.5, 0.5, size.weights)


def adam_flops(size: Workload) -> float:
    """Of the matrix products in one epoch. The first layer passes no error back."""
    return size.rows * (6 * size.links - 2 * size.inputs * size.hidden)


def jacobian_flops(size: Workload) -> float:
    """Of the distinct products in JᵀJ, counted double as they are in double precision."""
    first = (size.inputs + 1) * size.hidden
    pairs = (size.inputs + 1) * (size.inputs + 2) * size.hidden * (size.hidden + 1) / 4
    return 4 * size.rows * (pairs + (size.weights * (size.weights + 1) - first * (first + 1)) / 2)
