"""Feed-forward networks."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

import numpy as np

from ._columns import Floats
from ._settings import ParameterError, warn_unused
from ._tasks import Classifier, Regressor
from ._training import Stepping, with_shared_parameters


@dataclass(eq=False, repr=False)
class _Network(Stepping):
    _KIND = "mlp"

    hidden_layer_sizes: int | Sequence[int] | None = None
    activation: Literal["tanh", "logistic", "relu", "silu", "linear", "identity"] | None = None
    _: KW_ONLY
    output: Literal["linear", "identity", "logistic", "tanh", "softmax"] | None = None
    effort: Literal["quick", "normal", "best"] | None = None
    max_weights: int | None = None
    alpha: float | None = None
    learning_rate: Literal["constant", "invscaling", "adaptive"] = "constant"
    power_t: float = 0.5
    momentum: float | None = None
    nesterovs_momentum: bool | None = None
    beta_1: float | None = None
    beta_2: float | None = None
    epsilon: float | None = None
    max_fun: int = 15000

    @property
    def coefs_(self) -> list[Floats]:
        """A plain network's weights in raw units: for each layer, a column for each neuron."""
        return [weights.T for weights, _ in self._layers("coefs_")]

    @property
    def intercepts_(self) -> list[Floats]:
        """A plain network's biases in raw units."""
        return [biases for _, biases in self._layers("intercepts_")]

    @property
    def n_layers_(self) -> int:
        """A plain network's layers, the inputs counting as one."""
        return len(self._layers("n_layers_")) + 1

    @property
    def out_activation_(self) -> str:
        """Such as "identity", "logistic" or "softmax"."""
        self._fitted()
        return str(self._outline["layers"][-1]["activation"]).replace("linear", "identity")

    def _settings(self) -> dict[str, Any]:
        # The parameters decide between the default model and a plain network.
        settings = super()._settings() | {"model": None}
        if self.max_fun != _Network.max_fun:
            if self.solver == "lbfgs":
                raise ParameterError("max_fun cannot be honoured; limit L-BFGS with max_iter")
            warn_unused(["max_fun"], self.solver)
        if self.power_t != _Network.power_t and self.learning_rate != "invscaling":
            warn_unused(["power_t"], self.solver)
        return settings


@with_shared_parameters
@dataclass(eq=False, repr=False)
class MLPRegressor(Regressor, _Network):
    """A network that predicts quantities.

    By default, networks race on held-out rows, and the best are blended. A parameter that names a
    layout, a solver or a solver's setting selects one plain network, as do `warm_start` and
    `partial_fit`.

    >>> X = np.linspace(0, 6, 100)[:, None]
    >>> model = MLPRegressor(hidden_layer_sizes=(6,), solver="lm").fit(X, np.sin(X[:, 0]))
    >>> model.predict([[np.pi / 2]]).round(2)
    array([1.])

    Parameters
    ----------
    effort, max_weights : how much work the default model may do, and how large it may be.
    hidden_layer_sizes, activation : the units in each hidden layer, and their kind ("tanh").
    output : the last layer's activation: "linear" (the default), "logistic", "tanh" or "softmax".
    loss : "squared_error", the mean over rows and outputs, or for shares from 0 to 1 "log_loss".
    solver : "adam", "sgd", "lbfgs", "lm" (Levenberg–Marquardt), "bayes" (the same with Bayesian
        regularisation), "scg", "rprop", "gd", "momentum" or "gdx".
    alpha : scikit-learn's L2 penalty, on the weights of the scaled network.
    momentum, nesterovs_momentum, learning_rate, power_t : as in scikit-learn, for "sgd".
    beta_1, beta_2, epsilon : as in scikit-learn, for "adam".
    bounds : the (lower, upper) limits of a prediction, or "none". By default, the default model
        keeps an amount that presses against zero from falling below it.
    max_fun : only its default is taken.
    """

    _: KW_ONLY
    loss: Literal["squared_error", "log_loss"] = "squared_error"

    def _parameters(self) -> dict[str, Any]:
        # scikit-learn's default must not select a plain network.
        return super()._parameters() | ({"loss": None} if self.loss == "squared_error" else {})


@with_shared_parameters
@dataclass(eq=False, repr=False)
class MLPClassifier(Classifier, _Network):
    """A network that gives the probabilities of classes.

    By default, networks race on held-out rows, and the best are blended and calibrated. A parameter
    that names a layout, a solver or a solver's setting selects one plain network, as do
    `warm_start` and `partial_fit`.

    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> MLPClassifier(folds=0).fit(X, y).predict(X)
    array([0, 1, 1, 0])

    Parameters
    ----------
    hidden_layer_sizes, activation, solver, alpha, effort and the rest : as for `MLPRegressor`.
    output : the last layer's activation. By default it is "softmax", or for two classes
        "logistic". With "linear" or "tanh", classes are learnt as ±1, and have no probabilities.
    loss : "log_loss" (the default where there are probabilities) or "squared_error".
    class_weight : "balanced", or a dict of how much each class's rows count.
    positive : the class that is looked for. By default it is the rarer of two uneven ones.
    recall : the share of that class to find. `predict` then uses a threshold chosen for it.
    """

    _: KW_ONLY
    loss: Literal["squared_error", "log_loss"] | None = None
    recall: float | None = None

    def predict_proba(self, X: Any) -> Floats:
        """For each row, the probability of each of `classes_`.

        They are float32 if X is a float32 array and the model is one network trained in
        mini-batches, and otherwise float64.
        """
        return self._ask(X, "probabilities")

    def predict_log_proba(self, X: Any) -> Floats:
        """The logarithm of `predict_proba`."""
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))
