"""Running the release build of the command, for the benchmarks."""

import json
import os
import resource
import subprocess
import tempfile
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
_SCRATCH = tempfile.TemporaryDirectory()
SCRATCH = Path(_SCRATCH.name)


@dataclass(frozen=True)
class Finished:
    output: dict[str, Any]
    wall_seconds: float
    cpu_seconds: float


@cache
def binary() -> str:
    """The program named by $SHALLOWNET, or else a fresh release build."""
    if "SHALLOWNET" in os.environ:
        return os.environ["SHALLOWNET"]
    subprocess.run(["cargo", "build", "--release", "--bin", "shallownet"], cwd=ROOT, check=True)
    return str(ROOT / "target" / "release" / "shallownet")


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_json(*command: object) -> Finished:
    """Runs a program that prints one JSON object."""
    wall, cpu = time.perf_counter(), children_cpu_seconds()
    printed = subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE).stdout
    return Finished(json.loads(printed), time.perf_counter() - wall, children_cpu_seconds() - cpu)


def shallownet(*arguments: object) -> Finished:
    return run_json(binary(), *arguments, "--json")
