"""A script keeps its meaning when the import changes. scikit-learn gives the expected values."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from shallownet import (
    Adaline,
    AdalineClassifier,
    MLPClassifier,
    MLPRegressor,
    Perceptron,
    ShallownetWarning,
)
from sklearn import linear_model, neural_network
from sklearn.base import clone
from sklearn.datasets import load_iris, make_multilabel_classification
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

X, Y = load_iris(return_X_y=True)
ORDER = np.random.default_rng(0).permutation(len(X))
X, Y = X[ORDER], Y[ORDER]


def starting_alike(theirs, outputs):
    """Makes scikit-learn's 4-5-`outputs` network start from known weights, and gives ours."""
    random = np.random.default_rng(1)
    layers = {4: random.uniform(-0.5, 0.5, (5, 5)), 5: random.uniform(-0.5, 0.5, (outputs, 6))}
    theirs._init_coef = lambda fan_in, *_: (
        layers[fan_in][:, :-1].T.copy(),
        layers[fan_in][:, -1].copy(),
    )
    return np.concatenate([layer.ravel() for layer in layers.values()])


@pytest.mark.parametrize(
    "settings",
    [
        {"solver": "adam"},
        {"solver": "adam", "beta_1": 0.5, "beta_2": 0.9, "epsilon": 1e-9},
        {"solver": "sgd"},
        {"solver": "sgd", "momentum": 0.5, "nesterovs_momentum": False},
        {"solver": "sgd", "learning_rate": "invscaling", "power_t": 0.2},
    ],
    ids=str,
)
@pytest.mark.parametrize("task", ["classes", "two classes", "quantity", "quantities"])
def test_the_same_parameters_take_the_same_steps(settings, task):
    ours, theirs, y, outputs = {
        "classes": (MLPClassifier, neural_network.MLPClassifier, Y, 3),
        "two classes": (MLPClassifier, neural_network.MLPClassifier, Y == 1, 1),
        "quantity": (MLPRegressor, neural_network.MLPRegressor, Y * 0.5, 1),
        "quantities": (MLPRegressor, neural_network.MLPRegressor, np.eye(3)[Y], 3),
    }[task]
    settings = settings | {
        "hidden_layer_sizes": (5,),
        "activation": "tanh",
        "alpha": 0.3,
        "max_iter": 8,
    }
    settings |= {"batch_size": 25, "learning_rate_init": 0.01, "shuffle": False, "tol": 0}
    theirs = theirs(**settings)
    ours = ours(**settings, init=starting_alike(theirs, outputs)).fit(scale(X), y)
    theirs.fit(scale(X), y)
    for own, other in zip(
        ours.coefs_ + ours.intercepts_, theirs.coefs_ + theirs.intercepts_, strict=True
    ):
        assert_allclose(own, other, atol=1e-4)


@pytest.mark.parametrize("learning_rate", ["constant", "adaptive"])
def test_tol_stops_at_the_same_epoch(learning_rate):
    settings = {
        "hidden_layer_sizes": 5,
        "activation": "tanh",
        "solver": "sgd",
        "alpha": 0,
        "max_iter": 500,
    }
    settings |= {"batch_size": 50, "learning_rate_init": 0.05, "learning_rate": learning_rate}
    settings |= {"shuffle": False, "tol": 0.01, "n_iter_no_change": 3}
    theirs = neural_network.MLPClassifier(**settings)
    ours = MLPClassifier(**settings, init=starting_alike(theirs, 3)).fit(scale(X), Y)
    assert ours.n_iter_ == theirs.fit(scale(X), Y).n_iter_ < 500
    assert_allclose(ours.loss_curve_, theirs.loss_curve_, rtol=1e-3)
    assert (ours.summary_["stop"], ours.unseen_score_) == ("plateau", None)


@pytest.mark.parametrize("fit_intercept", [True, False])
def test_adaline_is_ridge_regression(wave, fit_intercept):
    x, y = wave
    weights = np.random.default_rng(1).uniform(0.5, 5, len(y))
    ours = Adaline(alpha=3.0, scale="none", fit_intercept=fit_intercept).fit(x, y, weights)
    theirs = linear_model.Ridge(alpha=3.0, fit_intercept=fit_intercept).fit(x, y, weights)
    assert_allclose(ours.coef_, theirs.coef_, rtol=1e-7)
    assert_allclose(ours.intercept_, theirs.intercept_, rtol=1e-7)


@pytest.mark.parametrize("class_weight", [None, "balanced", {1: 5.0}])
def test_adaline_classifier_is_least_squares_on_signs(class_weight):
    x, y = X[:100], Y[:100]
    ours = AdalineClassifier(class_weight=class_weight).fit(x, y)
    theirs = linear_model.RidgeClassifier(alpha=0, class_weight=class_weight).fit(x, y)
    assert_allclose(ours.decision_function(x), theirs.decision_function(x), atol=1e-9)
    assert_allclose(ours.coef_, theirs.coef_, atol=1e-9)


def test_weights_are_in_raw_units(wave):
    x, y = wave
    model = MLPRegressor((6, 4), solver="lm", max_iter=10, folds=0).fit(x, y)
    (w1, w2, w3), (b1, b2, b3) = model.coefs_, model.intercepts_
    assert_allclose((np.tanh(np.tanh(x @ w1 + b1) @ w2 + b2) @ w3 + b3)[:, 0], model.predict(x))
    perceptron = Perceptron(folds=0).fit(X, Y)
    nets = X @ perceptron.coef_.T + perceptron.intercept_
    assert_allclose(perceptron.decision_function(X), nets, atol=1e-9)
    with pytest.raises(ValueError, match="read-only"):
        model.coefs_[0][0, 0] = 1


def test_only_a_plain_network_has_coefs(wave):
    assert not hasattr(MLPRegressor(effort="quick").fit(wave[0][:30], wave[1][:30]), "coefs_")


def test_a_grid_over_solvers_runs_with_warnings():
    pipeline = make_pipeline(StandardScaler(), MLPClassifier((8,), max_iter=60, folds=0))
    grid = {
        "mlpclassifier__solver": ["adam", "sgd", "lbfgs"],
        "mlpclassifier__learning_rate_init": [0.02],
        "mlpclassifier__learning_rate": ["constant", "adaptive"],
    }
    with pytest.warns(ShallownetWarning) as caught:
        search = GridSearchCV(pipeline, grid, cv=3, error_score="raise").fit(X, Y)
    assert search.cv_results_["mean_test_score"].min() > 0.9
    said = {str(own.message) for own in caught}
    assert "learning_rate_init is ignored, as solver='lbfgs' does not use it" in said


@pytest.mark.filterwarnings("ignore::shallownet.ShallownetWarning")
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (MLPClassifier, neural_network.MLPClassifier),
        (MLPRegressor, neural_network.MLPRegressor),
        (Perceptron, linear_model.Perceptron),
    ],
)
def test_all_of_scikit_learns_parameters_are_taken(ours, theirs):
    assert ours(**theirs().get_params()).fit(X, Y).score(X, Y) > 0.85


@pytest.mark.parametrize(
    ("estimator", "message"),
    [
        (Perceptron(penalty="l1"), "takes none"),
        (MLPRegressor(loss="poisson"), "loss is 'poisson', but must be one of 'squared_error'"),
        (MLPRegressor(solver="lbfgs", max_fun=10), "max_fun cannot be honoured"),
        (MLPRegressor(solver="lms"), "solver is 'lms', but must be one of 'gd', .*'adam'"),
        (MLPRegressor((3, 0)), "hidden_layer_sizes is"),
        (MLPRegressor((10**6,)), "fewer or narrower layers"),
        (MLPRegressor(max_iter=2.5), "max_iter is 2.5, but must be a whole number"),
        (MLPRegressor(max_iter=2**70), "max_iter is .* less than 2"),
        (MLPRegressor(alpha=float("nan")), "alpha is nan"),
        (MLPRegressor(beta_1=1), "beta1 is 1, but must be"),
        (MLPRegressor(folds=1), "^folds is 1"),
        (MLPRegressor(folds=0, early_stopping=True), "^early_stopping holds rows out"),
        (MLPRegressor(validation_fraction=0.9), "^validation_fraction is 0.9"),
        (MLPRegressor(n_jobs=0), "n_jobs is 0"),
        (MLPClassifier(class_weight={7: 2}), "names 7, which is no class"),
        (Adaline(learning_rate_init=100), "diverged"),
    ],
    ids=lambda own: own if isinstance(own, str) else "",
)
def test_what_cannot_be_honoured_is_refused(estimator, message):
    with pytest.raises(ValueError, match=message):
        estimator.fit(X, Y)


def test_early_stopping_keeps_the_best_epoch(wave):
    settings = {"early_stopping": True, "validation_fraction": 0.2, "n_iter_no_change": 4}
    model = MLPRegressor((30,), solver="adam", max_iter=2000, **settings).fit(*wave)
    assert model.n_iter_ == len(model.loss_curve_) == np.argmin(model.validation_loss_curve_) + 5


def test_several_labels_and_several_quantities(wave):
    x, flags = make_multilabel_classification(n_features=5, n_classes=3, random_state=0)
    flags[:, 2] = 0
    model = MLPClassifier((20,), solver="lbfgs", folds=0).fit(x, flags)
    assert_array_equal(model.predict(x), flags)
    assert model.predict_proba(x).shape == flags.shape
    one_hot = np.eye(3, dtype=int)[Y]
    assert MLPClassifier(5, folds=0).fit(X, one_hot).score(X, one_hot) > 0.9
    x, y = wave
    both = np.column_stack([y, -1000 * y])
    assert MLPRegressor(solver="bayes", max_iter=30, folds=0).fit(x, both).score(x, both) > 0.95


@pytest.mark.parametrize("labels", [["10", "9"], [-1, 1], [False, True], [0.0, 2.0], ["A", "a"]])
def test_classes_keep_their_type_and_order(labels):
    y = np.array(labels)[(Y == 0).astype(int)]
    model = MLPClassifier(3, folds=0).fit(X, y)
    assert model.classes_.dtype == y.dtype
    assert_array_equal(model.classes_, labels)
    assert_array_equal(model.predict(X), y)
    assert_array_equal(model.predict_proba(X)[:, 1] > 0.5, Y == 0)


def test_the_seed_fixes_the_model_and_threads_do_not():
    model = MLPClassifier(5, max_iter=5, random_state=3, n_jobs=1)
    expected = model.fit(X, Y).predict_proba(X)
    assert_array_equal(clone(model).set_params(n_jobs=3).fit(X, Y).predict_proba(X), expected)
    assert_array_equal(pickle.loads(pickle.dumps(model)).predict_proba(X), expected)
    assert (clone(model).set_params(random_state=4).fit(X, Y).predict_proba(X) != expected).any()
