"""The peers on each workload, each at its quickest. Compiling and making data are off the clock."""

import sys
import warnings
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np
import ours
from command import SCRATCH, run_json
from workloads import ADAM_RATE, Lap, Runner, Workload, classes, first_weights, surface, timed

warnings.filterwarnings("ignore", "Stochastic Optimizer: Maximum iterations")


def sklearn_perceptron(size: Workload) -> Runner:
    from sklearn.linear_model import Perceptron

    (x, y), model = classes(size), Perceptron(max_iter=size.epochs, tol=None, shuffle=False)
    return timed(lambda: model.fit(x, y), lambda _: (model.n_iter_, 1 - model.score(x, y)))


def sklearn_settings(size: Workload) -> dict[str, Any]:
    layout = {"hidden_layer_sizes": (size.hidden,), "batch_size": size.batch, "alpha": 0}
    return layout | {"max_iter": size.epochs, "n_iter_no_change": size.epochs, "random_state": 0}


def sklearn_adam(size: Workload) -> Runner:
    from sklearn.neural_network import MLPClassifier

    (x, y), model = classes(size), MLPClassifier(**sklearn_settings(size))
    return timed(lambda: model.fit(x, y), lambda _: (model.n_iter_, model.loss_))


def glorot(size: Workload) -> list[Any]:
    """Each layer's weights, a column for each unit, and then its biases."""
    draw, arrays = np.random.default_rng(1), []
    for shape in pairwise(size.widths):
        arrays += [draw.uniform(-1, 1, shape) * np.sqrt(6 / sum(shape)), np.zeros(shape[1])]
    return [array.astype(np.float32) for array in arrays]


def batches(size: Workload, epoch: int) -> Any:
    """A row of row numbers for each batch. A short last batch is dropped, in the peer's favour."""
    order = np.random.default_rng(epoch).permutation(size.rows).astype(np.int32)
    return order[: size.rows - size.rows % size.batch].reshape(-1, size.batch)


def jax_adam(size: Workload) -> Runner:
    """A whole epoch is one compiled loop."""
    import jax
    import jax.numpy as jnp

    x, y = (jnp.asarray(array) for array in classes(size))

    def loss(layers: Any, inputs: Any, labels: Any) -> Any:
        nets = inputs @ layers[0] + layers[1]
        for links, biases in zip(layers[2::2], layers[3::2], strict=True):
            nets = jnp.maximum(nets, 0) @ links + biases
        right = jax.nn.one_hot(labels, size.outputs)
        return -jnp.sum(right * jax.nn.log_softmax(nets)) / size.batch

    def epoch(state: Any, x: Any, y: Any, order: Any) -> Any:
        def step(state: Any, rows: Any) -> Any:
            count, layers, means, squares = state
            value, slopes = jax.value_and_grad(loss)(layers, x[rows], y[rows])
            count += 1
            rate = ADAM_RATE * jnp.sqrt(1 - 0.999**count) / (1 - 0.9**count)
            means = jax.tree.map(lambda old, new: 0.9 * old + 0.1 * new, means, slopes)
            squares = jax.tree.map(lambda old, new: 0.999 * old + 0.001 * new**2, squares, slopes)
            layers = jax.tree.map(
                lambda own, mean, square: own - rate * mean / (jnp.sqrt(square) + 1e-8),
                *(layers, means, squares),
            )
            return (count, layers, means, squares), value

        state, values = jax.lax.scan(step, state, order)
        return state, values.mean()

    layers = [jnp.asarray(array) for array in glorot(size)]
    start = (jnp.float32(0), layers, *[[jnp.zeros_like(own) for own in layers]] * 2)
    compiled = jax.jit(epoch).lower(start, x, y, batches(size, 0)).compile()

    def fit() -> tuple[int, float]:
        state: Any = start
        for index in range(size.epochs):
            state, value = compiled(state, x, y, batches(size, index))
        return int(state[0]) // (size.rows // size.batch), float(value)

    return timed(fit, lambda outcome: outcome)


def torch_adam(size: Workload) -> Runner:
    """Eager, with the fused optimiser."""
    import torch
    from torch.nn.functional import cross_entropy

    torch.set_num_threads(1)
    x, y = torch.from_numpy(classes(size)[0]), torch.from_numpy(classes(size)[1]).long()

    def fit() -> tuple[int, float]:
        layers = [torch.tensor(array, requires_grad=True) for array in glorot(size)]
        optimiser = torch.optim.Adam(layers, ADAM_RATE, fused=True)
        for index in range(size.epochs):
            values = []
            for rows in torch.from_numpy(batches(size, index)):
                hidden = torch.addmm(layers[1], x.index_select(0, rows), layers[0]).relu_()
                value = cross_entropy(torch.addmm(layers[3], hidden, layers[2]), y[rows])
                optimiser.zero_grad()
                value.backward()
                optimiser.step()
                values.append(value.item())
        return index + 1, float(np.mean(values))

    return timed(fit, lambda outcome: outcome)


def numpy_levenberg_marquardt(size: Workload) -> Runner:
    """The whole Jacobian, one symmetric product and Cholesky's solve, in buffers made once."""
    from scipy.linalg import blas, lapack

    x, y = surface(size)
    feeds = np.ones((size.inputs + 1, size.rows))
    feeds[:-1] = x.T
    cut = size.hidden * len(feeds)
    # A row for each weight. The output's rows are the hidden values themselves, and ones.
    slopes = np.ones((size.weights, size.rows))
    hidden, deltas = slopes[cut:-1], np.empty((size.hidden, size.rows))

    def errors_at(weights: Any) -> Any:
        np.tanh(np.matmul(weights[:cut].reshape(size.hidden, -1), feeds, out=hidden), out=hidden)
        return weights[cut:] @ slopes[cut:] - y

    def fit() -> tuple[int, float]:
        weights, damping, steps = first_weights(size), 1e-3, 0
        errors = errors_at(weights)
        while steps < size.epochs and damping < 1e10:
            np.subtract(1, np.square(hidden, out=deltas), out=deltas)
            np.multiply(deltas, weights[cut:-1, None], out=deltas)
            np.multiply(deltas[:, None], feeds, out=slopes[:cut].reshape(-1, *feeds.shape))
            curvature, pull = blas.dsyrk(1, slopes.T, trans=1, lower=1), slopes @ errors
            while damping < 1e10:
                damped = curvature.copy("F")
                damped.reshape(-1, order="F")[:: size.weights + 1] += damping
                _, step, failed = lapack.dposv(damped, pull, lower=1, overwrite_a=1)
                if not failed and (trial := errors_at(weights - step)) @ trial < errors @ errors:
                    weights, errors, damping, steps = weights - step, trial, damping / 10, steps + 1
                    break
                damping *= 10
        return steps, float(np.mean(errors**2))

    return timed(fit, lambda outcome: outcome)


def trained_layers() -> list[tuple[Any, Any]]:
    pairs = zip(ours.trained().coefs_, ours.trained().intercepts_, strict=True)
    return [(links.astype(np.float32, "C"), biases.astype(np.float32)) for links, biases in pairs]


def onnx_predictor(size: Workload) -> Any:
    import onnxruntime
    from onnx import numpy_helper, parser

    model = parser.parse_model(f"""
        <ir_version: 8, opset_import: ["": 17]>
        network (float[N, {size.inputs}] x) => (float[N, {size.outputs}] p) {{
            sums = Gemm(x, links0, biases0)
            hidden = Relu(sums)
            nets = Gemm(hidden, links1, biases1)
            p = Softmax(nets)
        }}""")
    for index, (links, biases) in enumerate(trained_layers()):
        model.graph.initializer.append(numpy_helper.from_array(links, f"links{index}"))
        model.graph.initializer.append(numpy_helper.from_array(biases, f"biases{index}"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    return lambda x: session.run(["p"], {"x": x})[0]


def sklearn_predictor(size: Workload) -> Any:
    from sklearn.neural_network import MLPClassifier

    model = MLPClassifier((size.hidden,), max_iter=1).fit(*classes(replace(size, rows=2000)))
    model.coefs_, model.intercepts_ = map(list, zip(*trained_layers(), strict=True))
    return model.predict_proba


def torch_predictor(size: Workload) -> Any:
    import torch

    torch.set_num_threads(1)
    first, second = ([torch.from_numpy(own) for own in layer] for layer in trained_layers())

    def predict(x: Any) -> Any:
        hidden = torch.addmm(first[1], torch.from_numpy(x), first[0]).relu_()
        return torch.addmm(second[1], hidden, second[0]).softmax(1).numpy()

    return predict


def fann_row_by_row(size: Workload) -> Runner:
    neurons = [np.vstack(layer).T.ravel() for layer in trained_layers()]
    np.concatenate(neurons).tofile(SCRATCH / "weights.f32")
    shape = (size.inputs, size.hidden, size.outputs)
    return ours.native_rows(size, "fann", *shape, SCRATCH / "weights.f32")


SKLEARN_SCRIPT = """
import json, sys, warnings
import pandas
from sklearn.neural_network import MLPClassifier
warnings.simplefilter("ignore")
table = pandas.read_csv(sys.argv[1])
labels = table.pop("y")
model = MLPClassifier(**{settings}).fit(table, labels)
print(json.dumps({{"epochs": model.n_iter_, "loss": model.loss_}}))
"""


def sklearn_whole_process(size: Workload) -> Runner:
    script = SKLEARN_SCRIPT.format(settings=sklearn_settings(size))
    table = ours.table_of(*classes(size))

    def run() -> Lap:
        done = run_json(sys.executable, "-c", script, table)
        return Lap(done.wall_seconds, done.output["epochs"], done.output["loss"])

    return run
