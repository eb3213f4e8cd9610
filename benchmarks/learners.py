"""The default model and its peers, each fitted to one frame and asked about another."""

import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from command import shallownet
from sklearn import compose, ensemble, gaussian_process, impute, neural_network, preprocessing
from sklearn.gaussian_process import kernels
from sklearn.pipeline import make_pipeline

MOST_PROCESS_ROWS = 750


@dataclass(frozen=True)
class Trial:
    predictions: Any
    """Quantities, or a frame with the probability of each class."""
    cpu_seconds: float
    covered: float | None = None


Learner = Callable[[str, pd.DataFrame, pd.DataFrame], Trial | None]


def ours(task: str, train: pd.DataFrame, test: pd.DataFrame, *flags: object) -> Trial:
    with tempfile.TemporaryDirectory() as folder:
        table, rows, model = (Path(folder) / name for name in ("train.csv", "test.csv", "m.json"))
        train.to_csv(table, index=False)
        test.iloc[:, :-1].to_csv(rows, index=False)
        done = shallownet("train", table, "--task", task, "--threads", 1, "--out", model, *flags)
        interval = ["--interval", 0.9] if task == "regress" else []
        said = pd.DataFrame(shallownet("predict", model, rows, *interval).output["predictions"])
    if not interval:
        return Trial(said.filter(regex="^p_").rename(columns=lambda own: own[2:]), done.cpu_seconds)
    truth = test.iloc[:, -1].to_numpy()
    covered = float(np.mean((said["lower"] <= truth) & (truth <= said["upper"])))
    return Trial(said["prediction"].to_numpy(), done.cpu_seconds, covered)


def fitted(model: Any, train: pd.DataFrame, test: pd.DataFrame, **options: Any) -> Trial:
    """Words become categories, of which a gap is one."""
    inputs = pd.concat([train, test]).iloc[:, :-1]
    inputs.columns = [f"x{index}" for index in range(inputs.shape[1])]
    for name in inputs.select_dtypes(exclude="number"):
        inputs[name] = inputs[name].map(str).astype("category")
    start = time.process_time()
    model.fit(inputs.iloc[: len(train)], train.iloc[:, -1], **options)
    seconds, rows = time.process_time() - start, inputs.iloc[len(train) :]
    if hasattr(model, "predict_proba"):
        return Trial(pd.DataFrame(model.predict_proba(rows), columns=model.classes_), seconds)
    return Trial(model.predict(rows), seconds)


def catboost(task: str, train: pd.DataFrame, test: pd.DataFrame) -> Trial:
    from catboost import CatBoostClassifier, CatBoostRegressor

    kind = CatBoostClassifier if task == "classify" else CatBoostRegressor
    words = train.iloc[:, :-1].select_dtypes(exclude="number")
    model = kind(verbose=False, thread_count=1, allow_writing_files=False)
    return fitted(model, train, test, cat_features=[train.columns.get_loc(own) for own in words])


def lightgbm(task: str, train: pd.DataFrame, test: pd.DataFrame) -> Trial:
    from lightgbm import LGBMClassifier, LGBMRegressor

    kind = LGBMClassifier if task == "classify" else LGBMRegressor
    return fitted(kind(verbose=-1, n_jobs=1), train, test)


def encoded(model: Any) -> Any:
    """With gaps filled, numbers standardised, and an indicator for each common category."""
    numbers = make_pipeline(impute.SimpleImputer(), preprocessing.StandardScaler())
    words = preprocessing.OneHotEncoder(
        handle_unknown="infrequent_if_exist", sparse_output=False, max_categories=100
    )
    selector = compose.make_column_selector(dtype_include="number")
    encoder = compose.make_column_transformer((numbers, selector), remainder=words)
    return make_pipeline(encoder, model)


def extra_trees(task: str, train: pd.DataFrame, test: pd.DataFrame) -> Trial:
    kind = ensemble.ExtraTreesClassifier if task == "classify" else ensemble.ExtraTreesRegressor
    return fitted(encoded(kind(200, random_state=0)), train, test)


def mlp(task: str, train: pd.DataFrame, test: pd.DataFrame) -> Trial:
    if task == "classify":
        return fitted(encoded(neural_network.MLPClassifier(random_state=0)), train, test)
    network = compose.TransformedTargetRegressor(
        neural_network.MLPRegressor(random_state=0), transformer=preprocessing.StandardScaler()
    )
    return fitted(encoded(network), train, test)


def process(task: str, train: pd.DataFrame, test: pd.DataFrame) -> Trial | None:
    """A Gaussian process, Matérn 5/2 with a length for each input, on small tables of numbers."""
    are_numbers = train.select_dtypes(exclude="number").empty
    if task == "classify" or len(train) > MOST_PROCESS_ROWS or not are_numbers:
        return None
    kernel = 1.0 * kernels.Matern(np.ones(train.shape[1] - 1), nu=2.5) + kernels.WhiteKernel(0.1)
    model = gaussian_process.GaussianProcessRegressor(kernel, normalize_y=True)
    return fitted(encoded(model), train, test)


PEERS: dict[str, Learner] = {
    "CatBoost": catboost,
    "LightGBM": lightgbm,
    "Extra trees": extra_trees,
    "MLP": mlp,
    "Gaussian process": process,
}
