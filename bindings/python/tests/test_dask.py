"""Searches and streams on a real cluster of two worker processes, on loopback."""

import dask.array
import joblib
import numpy as np
import pytest
from distributed import Client, LocalCluster
from numpy.testing import assert_array_equal
from shallownet import MLPClassifier, MLPRegressor
from sklearn.model_selection import GridSearchCV, cross_val_score


@pytest.fixture(scope="module")
def client():
    local = {"host": "127.0.0.1", "dashboard_address": None}
    local["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0", "dashboard": False}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster) as own,
    ):
        yield own


def test_searches_and_cross_validation_match_a_serial_run(client, wave):
    def results():
        grid = {"hidden_layer_sizes": [(3,), (6,)], "solver": ["adam", "lm"]}
        search = GridSearchCV(MLPRegressor(max_iter=20, folds=0), grid, cv=3, n_jobs=jobs)
        scores = cross_val_score(MLPRegressor(4, max_iter=20), *wave, cv=3, n_jobs=jobs)
        return [*search.fit(*wave).cv_results_["mean_test_score"], *scores]

    jobs = 1
    serial, jobs = results(), -1
    with joblib.parallel_config(backend="dask"):
        assert results() == serial
    assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 0


def test_partitions_stream_through_partial_fit(client):
    def learn(model, partition):
        return model.partial_fit(partition, np.hypot(*partition.T[:2]) > 1.2, classes=[False, True])

    table = dask.array.random.default_rng(0).normal(size=(24_000, 4), chunks=(3000, 4))
    workers = list(client.nthreads())
    serial, remote = MLPClassifier((16,)), MLPClassifier((16,))
    for index, partition in enumerate(table.to_delayed().ravel()):
        # The model hops between the workers, and no process ever holds the whole table.
        place = {"workers": workers[index % 2], "pure": False}
        remote = client.submit(learn, remote, client.compute(partition), **place)
        learn(serial, partition.compute(scheduler="synchronous"))
    new = np.random.default_rng(1).uniform(-2, 2, (500, 4))
    assert_array_equal(remote.result().predict_proba(new), serial.predict_proba(new))
    assert serial.score(new, np.hypot(*new.T[:2]) > 1.2) > 0.9
