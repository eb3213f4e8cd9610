"""scikit-learn's own contract, at the defaults."""

import pytest
from shallownet import (
    Adaline,
    AdalineClassifier,
    LVQClassifier,
    MLPClassifier,
    MLPRegressor,
    Perceptron,
    RBFClassifier,
    RBFRegressor,
)
from sklearn.utils.estimator_checks import parametrize_with_checks


def expected_failures(estimator):
    if isinstance(estimator, Adaline | AdalineClassifier):
        return {}
    why = "a repeated row changes the order in which a trainer meets or draws the others"
    return {f"check_sample_weight_equivalence_on_{kind}_data": why for kind in ("dense", "sparse")}


@pytest.mark.filterwarnings("ignore::shallownet.ShallownetWarning")
@parametrize_with_checks(
    [Perceptron(), Adaline(), AdalineClassifier(), MLPClassifier(), MLPRegressor()]
    + [RBFRegressor(), RBFClassifier(), LVQClassifier()],
    expected_failed_checks=expected_failures,
)
def test_contract(estimator, check):
    check(estimator)
