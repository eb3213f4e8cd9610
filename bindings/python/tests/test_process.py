"""Threads, signals, forks and memory."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading

import joblib
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from shallownet import Adaline, MLPRegressor, Perceptron
from shallownet._settings import thread_count


@pytest.fixture
def ctrl_c():
    """Python sets no handler if it starts with the signal ignored, as a background job does."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, earlier)


@pytest.mark.usefixtures("ctrl_c")
def test_another_thread_runs_and_ctrl_c_ends_an_endless_fit(wave):
    model = MLPRegressor((50,), solver="adam", max_iter=2, folds=0).fit(*wave)
    before = model.predict(wave[0])
    # The timer can fire only if the fit has released the interpreter.
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        model.set_params(max_iter=10**9).fit(*wave)
    assert_array_equal(model.predict(wave[0]), before)


def predictions(x, y):
    return MLPRegressor(4, max_iter=5, n_jobs=2).fit(x, y).predict(x)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_can_fit(wave):
    expected = predictions(*wave)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert_array_equal(pool.apply_async(predictions, wave).get(120), expected)


@pytest.mark.parametrize("backend", ["loky", "threading"])
def test_joblib_workers_share_the_cores(backend, monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    assert thread_count(None) is None
    jobs = (joblib.delayed(thread_count)(n_jobs) for n_jobs in (None, -1))
    assert sum(joblib.Parallel(2, backend=backend)(jobs)) <= max(2, joblib.cpu_count())


PEAK_GROWTH = """
import resource, numpy as np
from shallownet import Adaline, Perceptron
x = np.random.default_rng(0).standard_normal((100_000, 200), np.float32)
y = x[:, 0] + x[:, 1] ** 2
before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
Perceptron(max_iter=1, folds=0).fit(x, y > 1).predict(x)
Adaline(max_iter=1, folds=0).fit(x, y).predict(x)
print(1024 * (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / x.nbytes)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the peak's unit differs")
def test_single_layers_and_prediction_make_no_copy():
    assert float(subprocess.check_output([sys.executable, "-c", PEAK_GROWTH])) < 0.4


@pytest.mark.parametrize("estimator", [Perceptron(max_iter=2), Adaline(max_iter=2), Adaline()])
def test_reading_in_place_changes_no_weight(estimator):
    x = np.random.default_rng(0).normal(3, 2, (110_000, 20)).astype(np.float32)
    y = x[:, 0] + x[:, 1] > 6
    in_place = estimator.set_params(folds=0).fit(x, y).coef_
    assert_array_equal(
        estimator.fit({f"x{at}": own for at, own in enumerate(x.T)}, y).coef_, in_place
    )
