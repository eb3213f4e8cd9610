"""Perceptrons, ADALINE, feed-forward networks and associative memory, as scikit-learn estimators.

>>> from sklearn.datasets import load_iris
>>> from shallownet import MLPClassifier
>>> X, y = load_iris(return_X_y=True)
>>> model = MLPClassifier(effort="quick").fit(X, y)
>>> model.unseen_score_ > 0.9
True
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._engine import VERSION
from ._notes import ShallownetWarning
from ._runs import DivergenceError

if TYPE_CHECKING:
    from ._compare import Comparison, compare
    from ._dynamic import DynamicRegressor
    from ._files import build, load, read_table
    from ._local import LVQClassifier, RBFClassifier, RBFRegressor
    from ._memory import AssociativeMemory
    from ._networks import MLPClassifier, MLPRegressor
    from ._proofs import Circuit, Separation, logic, separable
    from ._single_layers import Adaline, AdalineClassifier, Perceptron
    from ._uses import Explanation, Proposal
else:
    _MODULES = (
        "_compare",
        "_dynamic",
        "_files",
        "_local",
        "_memory",
        "_networks",
        "_proofs",
        "_single_layers",
        "_uses",
    )

    # Importing scikit-learn takes a second, which the command must not pay.
    def __getattr__(name: str) -> object:
        if name in __all__:
            for module in _MODULES:
                found = vars(import_module(f".{module}", __name__))
                globals().update({own: found[own] for own in __all__ if own in found})
            return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


__version__ = VERSION
__all__ = [
    "Adaline",
    "AdalineClassifier",
    "AssociativeMemory",
    "Circuit",
    "Comparison",
    "DivergenceError",
    "DynamicRegressor",
    "Explanation",
    "LVQClassifier",
    "MLPClassifier",
    "MLPRegressor",
    "Perceptron",
    "Proposal",
    "RBFClassifier",
    "RBFRegressor",
    "Separation",
    "ShallownetWarning",
    "build",
    "compare",
    "load",
    "logic",
    "read_table",
    "separable",
]
