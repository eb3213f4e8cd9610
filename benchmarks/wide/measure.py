"""The CPU time and peak memory of one call, each taken in a process of its own."""

import json
import multiprocessing
import re
import subprocess
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from command import SCRATCH, binary, children_cpu_seconds

Work = Callable[[], object]
Side = Callable[[], Work]
"""Does the set-up, which is off the clock, and returns what is timed."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


@dataclass(frozen=True)
class Row:
    call: str
    door: str
    given: str
    ours: Side
    peer: str
    theirs: Side
    reason: str = ""
    """Why we may be the slower."""


def resident(field: str) -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1000


def lap(work: Work) -> Cost:
    start = time.process_time()
    result = work()
    return result if isinstance(result, Cost) else Cost(time.process_time() - start, 0)


def cost(side: Side) -> Cost:
    """The best time in half a second of tries, and the memory that the first added."""

    def measure() -> None:
        warnings.simplefilter("ignore")
        work = side()
        # Linux then forgets the peak that the set-up reached.
        Path("/proc/self/clear_refs").write_text("5")
        before, until = resident("VmRSS"), time.perf_counter() + 0.5
        laps = [lap(work)]
        megabytes = laps[0].megabytes or resident("VmHWM") - before
        while time.perf_counter() < until:
            laps.append(lap(work))
        sender.send(Cost(min(own.seconds for own in laps), megabytes))

    receiver, sender = multiprocessing.Pipe(duplex=False)
    multiprocessing.get_context("fork").Process(target=measure).start()
    sender.close()
    found: Cost = receiver.recv()
    return found


def program(*command: object, field: str | None = None) -> Cost:
    """Of a whole process, unless it times itself and prints that in a field of a JSON object."""
    # A child of this process would start with its peak.
    watched = ["/usr/bin/time", "-f", "%M", "-o", SCRATCH / "peak", *command]
    before = children_cpu_seconds()
    done = subprocess.run(list(map(str, watched)), capture_output=True, cwd=SCRATCH, check=False)
    if done.returncode != 0:
        raise SystemExit(f"{command} failed: {done.stderr.decode()}")
    seconds = json.loads(done.stdout)[field] if field else children_cpu_seconds() - before
    return Cost(seconds, int((SCRATCH / "peak").read_text()) / 1000)


def run(*arguments: object) -> Cost:
    return program(binary(), *arguments)
