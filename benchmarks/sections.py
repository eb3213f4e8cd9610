"""Who meets whom on each workload, and the tables that come of it."""

import math
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import version
from pathlib import Path

import ours
import peers
import workloads as sizes
from printing import duration, header, row
from workloads import Lap, Runner, Workload

Side = Callable[[Workload], Runner]


@dataclass(frozen=True)
class Contest:
    size: Workload
    ours: Side
    peers: Mapping[str, Side]
    tolerance: float
    """How far apart, as a share, the losses may end. Random starts and orders part them a little."""
    flops: float = 0


ADAM = {"JAX": peers.jax_adam, "PyTorch": peers.torch_adam, "scikit-learn": peers.sklearn_adam}
LM = {"NumPy on OpenBLAS": peers.numpy_levenberg_marquardt}
PREDICTORS = {
    "ONNX Runtime": peers.onnx_predictor,
    "PyTorch": peers.torch_predictor,
    "scikit-learn": peers.sklearn_predictor,
}


def predictors(calling: Callable[[Workload, object], Runner]) -> dict[str, Side]:
    def side(make: Callable[[Workload], object]) -> Side:
        return lambda size: calling(size, make(size))

    return {name: side(make) for name, make in PREDICTORS.items()}


CONTESTS = {
    "A": Contest(sizes.A, ours.perceptron, {"scikit-learn": peers.sklearn_perceptron}, 0.2),
    "B": Contest(sizes.B, ours.adam, ADAM, 0.03, sizes.adam_flops(sizes.B)),
    "C": Contest(sizes.C, ours.adam, ADAM, 0.03, sizes.adam_flops(sizes.C)),
    "D1": Contest(sizes.D1, ours.levenberg_marquardt, LM, 1e-4, sizes.jacobian_flops(sizes.D1)),
    "D2": Contest(sizes.D2, ours.levenberg_marquardt, LM, 1e-4, sizes.jacobian_flops(sizes.D2)),
    **{
        name: Contest(size, ours.adam, {"JAX": peers.jax_adam}, 0.05, sizes.adam_flops(size))
        for name, size in (("F", sizes.F), ("G", sizes.G), ("H", sizes.H))
    },
    "E1": Contest(
        sizes.E1, ours.from_rust, {"FANN": peers.fann_row_by_row}, 1e-4, 2 * sizes.E1.links
    ),
    "E1-python": Contest(sizes.E1_PYTHON, ours.row_by_row, predictors(ours.each_row), 1e-4),
    "E2": Contest(
        sizes.E2,
        ours.many_rows,
        predictors(ours.all_rows),
        1e-4,
        2 * sizes.E2.links * sizes.E2.rows,
    ),
    "process": Contest(
        sizes.PROCESS,
        ours.whole_process,
        {"pandas and scikit-learn": peers.sklearn_whole_process},
        0.1,
    ),
}


def best_laps(runners: list[Runner], rounds: int) -> list[Lap]:
    """Each runner's best. In each round, a quick one repeats for a fifth of a second."""
    laps: list[list[Lap]] = [[] for _ in runners]
    for _ in range(rounds):
        for run, own in zip(runners, laps, strict=True):
            until = time.perf_counter() + 0.2
            own.append(run())
            while time.perf_counter() < until:
                own.append(run())
    return [min(own, key=lambda lap: lap.seconds) for own in laps]


@cache
def peak_flops() -> float:
    return 1e9 * float(subprocess.check_output("peak"))


def describe_machine() -> None:
    cpu = dict(re.findall(r"(?m)^(.*?)\s*: (.*)", Path("/proc/cpuinfo").read_text()))
    vectors = "AVX-512" if "avx512f" in cpu.get("flags", "") else "no AVX-512"
    print(f"{cpu.get('model name')}, family {cpu.get('cpu family')}, {vectors}:", end=" ")
    print(f"one core peaks at {peak_flops() / 1e9:.0f} GFLOPS in single precision")
    packages = ("jax", "numpy", "onnxruntime", "polars", "scikit-learn", "torch")
    print(", ".join(f"{name} {version(name)}" for name in packages))


def beside_peers(names: list[str], rounds: int) -> None:
    header("Workload", "Ours", "Share of peak", "Peer", "Its time", "Times as fast")
    for contest in (CONTESTS[name] for name in names):
        size, sides = contest.size, [contest.ours, *contest.peers.values()]
        own, *others = best_laps([side(size) for side in sides], rounds)
        seconds = own.seconds / (1 if size is sizes.PROCESS else size.epochs)
        share = f"{contest.flops / seconds / peak_flops():.0%}" if contest.flops else ""
        first = [size.title, duration(seconds), share]
        for peer, lap in zip(contest.peers, others, strict=True):
            alike = math.isclose(own.loss, lap.loss, rel_tol=contest.tolerance)
            if not (alike and own.epochs == lap.epochs == size.epochs):
                raise SystemExit(f"{size.title}: we did {own}, but {peer} did {lap}")
            ratio = lap.seconds / own.seconds
            row(*first, peer, duration(ratio * seconds), f"{ratio:.3g}")
            first = [""] * len(first)


def on_two_threads(cores: list[int], rounds: int) -> None:
    if len(cores) < 2:
        return print("\nThere is no second core to try two threads on.")
    os.sched_setaffinity(0, cores)
    header("Workload", "One thread", "Two threads", "Times as fast")
    for size, side in (
        (sizes.C, ours.adam),
        (sizes.D1, ours.levenberg_marquardt),
        (sizes.E2, ours.many_rows),
        (sizes.DEFAULT, ours.default_model),
        (sizes.PREDICT, ours.predicted_file),
    ):
        one, two = best_laps([side(size, 1), side(size, 2)], rounds)
        if (one.epochs, one.loss) != (two.epochs, two.loss):
            raise SystemExit(f"{size.title}: one thread did {one}, but two did {two}")
        times = [duration(lap.seconds / size.epochs) for lap in (one, two)]
        row(size.title, *times, f"{one.seconds / two.seconds:.2f}")
    os.sched_setaffinity(0, cores[:1])


def on_more_rows(rounds: int) -> None:
    header("Workload", "Time", "With ten times the rows", "Ratio")
    for contest in (CONTESTS[name] for name in ("A", "B", "C", "D1", "D2", "E2")):
        size = contest.size
        sides = [contest.ours(size), contest.ours(replace(size, rows=10 * size.rows))]
        few, many = (lap.seconds / lap.epochs for lap in best_laps(sides, (rounds + 1) // 2))
        row(size.title, duration(few), duration(many), f"{many / few:.1f}")
    header("Rows of D1", "Data, MB", "Fit's peak beyond the data, MB", "The whole Jacobian, MB")
    for rows in (sizes.D1.rows * factor for factor in (1, 10, 100)):
        probe = [sys.executable, str(Path(__file__).with_name("memory.py")), str(rows)]
        cells = 8 * rows * (sizes.D1.inputs + 1), int(subprocess.check_output(probe))
        megabytes = (f"{own / 1e6:,.1f}" for own in (*cells, 8 * rows * sizes.D1.weights))
        row(f"{rows:,}", *megabytes)
