"""Opening a network in MATLAB's layout, beside readers that only parse the same fields."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import shallownet
from command import SCRATCH
from scipy.io import loadmat, savemat
from scipy.io.matlab import MatlabObject

from .measure import Row, Work, run
from .octave_door import octave

CHECKS = "it also checks the network, and makes it ready to run"


def cells(*lines: list[Any]) -> Any:
    array = np.empty((len(lines), len(lines[0])), object)
    for place in np.ndindex(array.shape):
        array[place] = lines[place[0]][place[1]]
    return array


def written(inputs: int, units: int) -> str:
    """The stem of two files: one with a network of one hidden layer, and one with a like struct."""
    normal, none = np.random.default_rng(0).normal, np.zeros((0, 0))
    link = {"delays": 0.0, "weightFcn": "dotprod"}
    layer = {"netInputFcn": "netsum", "transferFcn": "tansig"}
    fields = {
        "inputs": cells([{"size": float(inputs)}]),
        "layers": cells([layer | {"size": float(units)}], [layer | {"size": 1.0}]),
        "outputs": cells([none, {"size": 1.0}]),
        "biases": cells([{"learn": 1.0}], [{"learn": 1.0}]),
        "biasConnect": [[1.0], [1.0]],
        "inputConnect": [[1.0], [0.0]],
        "layerConnect": [[0.0, 0.0], [1.0, 0.0]],
        "outputConnect": [[0.0, 1.0]],
        "inputWeights": cells([link], [none]),
        "layerWeights": cells([none, none], [link, none]),
        "IW": cells([normal(size=(units, inputs))], [none]),
        "LW": cells([none, none], [normal(size=(1, units)), none]),
        "b": cells([normal(size=(units, 1))], [0.0]),
    }
    record = np.empty((1, 1), [(name, object) for name in fields])
    record[0, 0] = tuple(fields.values())
    stem = SCRATCH / f"saved-{inputs}"
    for ending, value in (("", MatlabObject(record, "network")), ("-struct", record)):
        savemat(f"{stem}{ending}.mat", {"net": value}, do_compression=True)
    return str(stem)


def rows() -> Iterator[Row]:
    for inputs, units in ((10, 20), (10_000, 200)):
        given, stem = f"{inputs:,}-{units}-1", written(inputs, units)

        def opening(call: Any, *before: object, path: str = f"{stem}.mat") -> Work:
            return partial(call, *before, path)

        peer = "SciPy's `loadmat`", partial(opening, loadmat), CHECKS
        yield Row("`load`, a MAT-file", "Python", given, partial(opening, shallownet.load), *peer)
        yield Row(
            "`inspect`, a MAT-file", "command", given, partial(opening, run, "inspect"), *peer
        )
        ours, theirs = (octave("", f"load('{stem}{own}.mat')", 1) for own in ("", "-struct"))
        yield Row("`load`, a MAT-file", "Octave", given, ours, "loading a struct", theirs, CHECKS)
