"""Prints the bytes by which a fit of workload D1, on the given number of rows, grows this process."""

import re
import sys
from dataclasses import replace
from pathlib import Path

import ours
from workloads import D1


def bytes_in(field: str) -> int:
    return 1024 * int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0])


if __name__ == "__main__":
    fit = ours.levenberg_marquardt(replace(D1, rows=int(sys.argv[1]), epochs=1))
    # Linux then forgets the peak that making the data reached.
    Path("/proc/self/clear_refs").write_text("5")
    before = bytes_in("VmRSS")
    fit()
    print(bytes_in("VmHWM") - before)
