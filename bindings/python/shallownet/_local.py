"""Networks of local units: radial bases and learning vector quantisation."""

from dataclasses import KW_ONLY, dataclass
from typing import Any

from ._tasks import Classifier, Regressor
from ._training import Estimator, with_shared_parameters


@dataclass(eq=False, repr=False)
class _Radial(Estimator):
    _KIND = "rbf"

    hidden_layer_sizes: int | None = None
    _: KW_ONLY
    spread: float | None = None
    goal: float | None = None
    decay: float | None = None


@with_shared_parameters
@dataclass(eq=False, repr=False)
class RBFRegressor(Regressor, _Radial):
    """Gaussian units, centred on rows that orthogonal least squares picks, under a linear layer.

    >>> import numpy as np
    >>> X = np.linspace(0, 6, 100)[:, None]
    >>> RBFRegressor().fit(X, np.sin(X[:, 0])).predict([[np.pi / 2]]).round(2)
    array([1.])

    Parameters
    ----------
    hidden_layer_sizes, goal : the most units, and the mean squared error at which none is added.
        With neither, held-out rows choose the number.
    spread : the distance between scaled rows at which a unit gives 0.5. By default it is chosen.
    decay : this times the squared output weights is added to the mean squared error.
    bounds : the (lower, upper) limits of a prediction.
    """


@with_shared_parameters
@dataclass(eq=False, repr=False)
class RBFClassifier(Classifier, _Radial):
    """A radial network that learns classes as 0 and 1, and chooses the greatest output.

    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> RBFClassifier(folds=0).fit(X, y).predict(X)
    array([0, 1, 1, 0])

    Parameters
    ----------
    hidden_layer_sizes, goal, spread, decay : as for `RBFRegressor`.
    class_weight : "balanced", or a dict of how much each class's rows count.
    positive : the class that is looked for.
    """


@with_shared_parameters
@dataclass(eq=False, repr=False)
class LVQClassifier(Classifier):
    """Prototypes of each class, moved by Kohonen's LVQ1. A row takes the class of the nearest.

    >>> model = LVQClassifier(2, folds=0).fit([[1], [2], [7], [8]], ["low", "low", "high", "high"])
    >>> model.predict([[3], [6]]).tolist()
    ['low', 'high']

    Parameters
    ----------
    hidden_layer_sizes : the number of prototypes. By default held-out rows choose it.
    max_iter, learning_rate_init, shuffle : the passes, the first rate (0.1), which falls to 0, and
        whether each pass takes the rows in a new order.
    class_weight : "balanced", or a dict of how much each class's rows count.
    positive : the class that is looked for.
    """

    _KIND = "lvq"

    hidden_layer_sizes: int | None = None
    _: KW_ONLY
    max_iter: int | None = None
    learning_rate_init: float | None = None
    shuffle: bool = True

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_label = False
        return tags
