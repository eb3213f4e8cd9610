import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

EXAMPLES = Path(__file__).resolve().parents[3] / "examples"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def examples():
    return EXAMPLES


@pytest.fixture
def penguins():
    return pd.read_csv(EXAMPLES / "penguins.csv")


@pytest.fixture
def wave():
    """Three inputs of unlike sizes, and a smooth target with noise of 0.1."""
    random = np.random.default_rng(0)
    unit = random.uniform(-1, 1, (300, 3))
    y = 5 + np.sin(2 * unit[:, 0]) + unit[:, 1] ** 2 + random.normal(0, 0.1, 300)
    return unit * [1, 100, 0.01] + [0, 500, 0], y


@pytest.fixture
def command():
    """Runs the installed console script, and gives its JSON."""

    def run(*arguments):
        script = Path(sys.executable).with_name("shallownet")
        done = subprocess.run(
            [script, *map(str, arguments), "--json"], capture_output=True, check=False
        )
        assert done.returncode == 0, done.stderr.decode()
        return json.loads(done.stdout)

    return run
