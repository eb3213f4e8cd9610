"""Each way to train, as every door spells it, with its tables and its nearest peer."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import shallownet
from scipy.optimize import linprog
from sklearn import linear_model, model_selection, neural_network, svm

from .inputs import Table, patterns
from .measure import Side, Work

FOLDS = "it also fits five folds, and weighs the inputs"


@dataclass(frozen=True)
class Method:
    name: str
    estimator: Callable[[], Any]
    settings: dict[str, Any]
    tables: tuple[Table, Table]
    peer: str
    rival: Callable[[], Any]
    reasons: dict[Table, str] = field(default_factory=dict)

    def flags(self) -> list[object]:
        return [word for name, value in self.settings.items() for word in (f"--{name}", value)]


@dataclass
class Validated:
    """An estimator that is scored on five folds before it is fitted, as ours are."""

    estimator: Any

    def fit(self, x: Any, y: Any) -> Any:
        model_selection.cross_val_score(self.estimator, x, y)
        return self.estimator.fit(x, y)


FEW, FEW_CLASSES = Table(400, 6), Table(400, 6, classes=3)
MANY = Table(50_000, 50)
METHODS = [
    Method(
        "Default, a quantity",
        lambda: shallownet.MLPRegressor(),
        {},
        (FEW, Table(5000, 20)),
        "scikit-learn's MLP, with five folds",
        lambda: Validated(neural_network.MLPRegressor(random_state=0)),
    ),
    Method(
        "Default, classes",
        lambda: shallownet.MLPClassifier(),
        {},
        (FEW_CLASSES, Table(5000, 20, classes=5)),
        "scikit-learn's MLP, with five folds",
        lambda: Validated(neural_network.MLPClassifier(random_state=0)),
    ),
    Method(
        "Perceptron",
        lambda: shallownet.Perceptron(),
        {"model": "perceptron"},
        (Table(400, 6, classes=2), Table(50_000, 50, classes=2)),
        "scikit-learn's Perceptron",
        linear_model.Perceptron,
        {
            Table(400, 6, classes=2): "six fits of hundreds of epochs, to the peer's one of 10",
            Table(50_000, 50, classes=2): f"{FOLDS}, after a proof",
        },
    ),
    Method(
        "ADALINE",
        lambda: shallownet.Adaline(),
        {"model": "adaline"},
        (FEW, MANY),
        "LinearRegression",
        linear_model.LinearRegression,
        {FEW: FOLDS, MANY: f"{FOLDS}, and learns intervals"},
    ),
    Method(
        "`lms`, 5 epochs, no folds",
        lambda: shallownet.Adaline(solver="lms", max_iter=5, folds=0),
        {"trainer": "lms", "epochs": 5, "folds": 0},
        (FEW, MANY),
        "SGDRegressor",
        lambda: linear_model.SGDRegressor(max_iter=5, tol=None),
        {FEW: "it also scales and scores", MANY: "a table's columns are first copied into rows"},
    ),
    Method(
        "`lm`, 10 units",
        lambda: shallownet.MLPRegressor((10,), solver="lm"),
        {"trainer": "lm", "hidden": 10},
        (FEW, Table(10_000, 10)),
        "scikit-learn's L-BFGS, with five folds",
        lambda: Validated(neural_network.MLPRegressor(hidden_layer_sizes=(10,), solver="lbfgs")),
    ),
    Method(
        "Radial basis",
        lambda: shallownet.RBFRegressor(),
        {"model": "rbf"},
        (FEW, Table(10_000, 10)),
        "SVR, with five folds",
        lambda: Validated(svm.SVR()),
        {FEW: "it also chooses its spread and its size"},
    ),
    Method(
        "LVQ",
        lambda: shallownet.LVQClassifier(),
        {"model": "lvq"},
        (FEW_CLASSES, Table(10_000, 10, classes=5)),
        "SVC, with five folds",
        lambda: Validated(svm.SVC()),
        {FEW_CLASSES: "it also chooses its number of prototypes"},
    ),
]


def fitting(make: Callable[[], Any], table: Table) -> Side:
    def side() -> Work:
        (x, y), estimator = table.arrays(), make()
        return lambda: estimator.fit(x, y)

    return side


def feasibility(table: Table) -> Side:
    """Asks SciPy for any plane that parts two classes."""

    def side() -> Work:
        x, y = table.arrays()
        rows = np.column_stack([x, np.ones(len(x))]) * (1 - 2 * y)[:, None]
        return lambda: linprog(np.zeros(rows.shape[1]), rows, -np.ones(len(x)), bounds=(None, None))

    return side


def hopfield(count: int, cells: int) -> Side:
    """The projection rule in NumPy, and then one cell at a time until none changes."""
    stored, cues = patterns(count, cells)

    def work() -> None:
        weights, states, changed = np.linalg.pinv(stored) @ stored, cues.T.astype(float), True
        np.fill_diagonal(weights, 0)
        while changed:
            before = states.copy()
            for cell in range(cells):
                states[cell] = np.where(weights[cell] @ states >= 0, 1, -1)
            changed = not np.array_equal(before, states)

    return lambda: work
