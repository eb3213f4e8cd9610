"""The perceptron and ADALINE."""

from dataclasses import dataclass
from typing import Any

from ._columns import Floats
from ._settings import ParameterError, warn_unused
from ._tasks import Classifier, Regressor
from ._training import Stepping, with_shared_parameters


class _SingleLayer(Stepping):
    @property
    def coef_(self) -> Floats:
        """The weights in raw units: a row per neuron, a column for each of `encoded_names_`."""
        return self._layer("coef_")[0]

    @property
    def intercept_(self) -> Any:
        """The biases in raw units."""
        return self._layer("intercept_")[1]

    def _layer(self, attribute: str) -> tuple[Floats, Floats]:
        first, *rest = self._layers(attribute)
        if rest:
            raise AttributeError(f"this model has a hidden layer, so it has no {attribute}")
        return first


@with_shared_parameters
@dataclass(eq=False, repr=False, kw_only=True)
class Perceptron(Classifier, _SingleLayer):
    """One layer of hard limiters. By default it keeps the best weights that it meets.

    Classes of -1 and 1 are learnt as those numbers, so the error is 0 or ±2, and any others as 0
    and 1. If errors remain, `summary_["separable"]` says whether any plane could remove them.

    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]
    >>> model = Perceptron(solver="perceptron", shuffle=False, folds=0).fit(X, y)
    >>> model.coef_, model.intercept_
    (array([[2., 1.]]), array([-3.]))

    Parameters
    ----------
    solver : "screened-pocket" (the default), "pocket", "perceptron", "normalized", "hebb" or
        "averaged".
    eta0 : another name for `learning_rate_init`, above 0 and at most 1.
    class_weight : "balanced", or a dict of how much each class's rows count.
    positive : of two classes, the one for which the neuron fires. It comes last in `classes_`.
    strict : whether a neuron needs a net input above 0 to fire. Otherwise 0 is enough.
    penalty, alpha, l1_ratio : the rule takes no penalty, so `penalty` must be None.
    """

    _KIND = "perceptron"

    strict: bool = False
    eta0: float | None = None
    penalty: None = None
    alpha: float | None = None
    l1_ratio: float | None = None

    def _parameters(self) -> dict[str, Any]:
        if self.penalty is not None:
            raise ParameterError(
                f"penalty is {self.penalty!r}, and the perceptron rule takes none; for small"
                " weights use AdalineClassifier(alpha=…) or solver='averaged'"
            )
        if self.eta0 is not None and self.learning_rate_init is not None:
            raise ParameterError("eta0 and learning_rate_init are the same thing; give only one")
        given = [name for name in ("alpha", "l1_ratio") if getattr(self, name) is not None]
        warn_unused(given, self.solver)
        rate = self.learning_rate_init if self.eta0 is None else self.eta0
        return super()._parameters() | {"alpha": None, "learning_rate_init": rate}


@dataclass(eq=False, repr=False, kw_only=True)
class _Linear(_SingleLayer):
    _KIND = "adaline"

    alpha: float | None = None


@with_shared_parameters
@dataclass(eq=False, repr=False, kw_only=True)
class Adaline(Regressor, _Linear):
    """One linear layer that predicts quantities.

    >>> model = Adaline(folds=0).fit([[0], [10], [20], [30]], [32, 50, 68, 86])
    >>> model.coef_.round(9), round(model.intercept_, 9)
    (array([1.8]), 32.0)

    Parameters
    ----------
    solver : "least-squares" (the default), "lms" (the default if a rate, a batch size or epochs
        are given), "nlms", or "rls" (the default in `partial_fit`).
    alpha : for least squares, the ridge penalty on the weights of the scaled inputs.
    bounds : the (lower, upper) limits of a prediction.
    """

    @property
    def coef_(self) -> Floats:
        """The weights in raw units: one for each of `encoded_names_`, or a row for each target."""
        weights = super().coef_
        return weights[0] if len(weights) == 1 else weights

    @property
    def intercept_(self) -> Any:
        """The bias in raw units, or one for each target."""
        biases = super().intercept_
        return float(biases[0]) if len(biases) == 1 else biases


@with_shared_parameters
@dataclass(eq=False, repr=False, kw_only=True)
class AdalineClassifier(Classifier, _Linear):
    """One linear layer that learns classes as ±1, and chooses by its net inputs.

    >>> model = AdalineClassifier(folds=0).fit([[1], [2], [7], [8]], ["low", "low", "high", "high"])
    >>> model.predict([[3], [6]]).tolist()
    ['low', 'high']

    Parameters
    ----------
    solver, alpha : as for `Adaline`.
    class_weight : "balanced", or a dict of how much each class's rows count.
    positive : of two classes, the one for which the neuron fires. It comes last in `classes_`.
    strict : as for `Perceptron`.
    """

    strict: bool = False
