"""The Octave package, from the tarball that $SHALLOWNET_OCTAVE names. Memory is all of Octave's."""

import os
from collections.abc import Iterator
from functools import partial

from command import SCRATCH

from .measure import Row, Side, Work, program

SCRIPT = """
pkg('prefix', pwd, pwd);
pkg('local_list', fullfile(pwd, 'packages'));
if isempty(pkg('list', 'shallownet')), evalc("pkg('install', '-local', argv(){{1}})"); end
pkg('load', 'shallownet');
warning('off', 'all');
rand('seed', 1); randn('seed', 1);
X = randn(8, {rows}); T = sum(sin(randn(3, 8) * X / 3)) + 0.1 * randn(1, {rows});
C = full(ind2vec(1 + (T > 0))); x = X(:, 1); t = T(1); Xs = con2seq(X); Ts = con2seq(T);
{setup};
[seconds, calls, start] = deal(Inf, {calls}, tic);
while toc(start) < 0.5
  before = cputime();
  for again = 1:calls, {call}; end
  seconds = min(seconds, (cputime() - before) / calls);
end
printf('{{"seconds": %g}}', seconds);
"""

EPOCHS = "net.divideFcn = ''; net.trainParam.epochs = 20; net.trainParam.showWindow = false"
NETWORK = "V = randn(20, 8); b = randn(20, 1); W = randn(1, 20)"
# Twenty gradients of an 8-20-1 network, and for `trainlm` its JᵀJ too.
GRADIENTS = (
    "for k = 1:20, H = tanh(V * X + b); D = W' .* (1 - H .^ 2); E = W * H - T; "
    "G = (D .* E) * X'; g = E * H'; {more}; end"
)
CURVATURE = "J = [repelem(D, 8, 1) .* repmat(X, 20, 1); D; H]; (J * J' + eye(200)) \\ (J * E')"
INTERPRETER = "it checks and scales the sample in the interpreter"


def octave(setup: str, call: str, rows: int, calls: int = 1) -> Side:
    def side() -> Work:
        script = SCRATCH / "timed.m"
        script.write_text(SCRIPT.format(setup=setup, call=call, rows=rows, calls=calls))
        start = "octave-cli", "--norc", "--no-history", script, os.environ["SHALLOWNET_OCTAVE"]
        return partial(program, *start, field="seconds")

    return side


def training(network: str, rows: int, inputs: str = "X", targets: str = "T") -> Side:
    setup = f"net = configure({network}, {inputs}, {targets}); {EPOCHS}"
    return octave(setup, f"train(net, {inputs}, {targets})", rows)


def series(network: str, prepared: str, rows: int) -> Side:
    setup = f"net = {network}; [P, Pi, Ai, Q] = preparets(net, {prepared}); {EPOCHS}"
    return octave(f"{setup}; net = configure(net, P, Q)", "train(net, P, Q, Pi, Ai)", rows)


def rows() -> Iterator[Row]:
    for count in 200, 10_000:

        def row(call: str, ours: Side, peer: str, theirs: Side, reason: str = "") -> Row:
            return Row(call, "Octave", f"{count:,} × 8", ours, peer, theirs, reason)  # noqa: B023

        for trainer, more in ("trainlm", CURVATURE), ("trainscg", GRADIENTS.format(more="")[14:-5]):
            fitnet = training(f"fitnet(20, '{trainer}')", count)
            by_hand = octave(NETWORK, GRADIENTS.format(more=more), count)
            yield row(f"`fitnet`, `{trainer}`", fitnet, "its products in Octave", by_hand)
            cascade = training(f"cascadeforwardnet(20, '{trainer}')", count)
            yield row(f"Cascade, `{trainer}`", cascade, "`fitnet`", fitnet, "it has more weights")
        fitnet = training("fitnet(20)", count)
        delayed = series("timedelaynet(1:2, 10)", "Xs, Ts", count)
        yield row("`timedelaynet`", delayed, "`fitnet`", fitnet, "its samples are cells")
        recurrent = series("layrecnet(1, 10)", "Xs, Ts", count)
        yield row("`layrecnet`", recurrent, "`fitnet`", fitnet, "each step waits for the last")
        winners = "for k = 1:20, [~, at] = min(sumsq(V, 2) - 2 * V * X); end"
        search = "its winners in Octave", octave("V = randn(64, 8)", winners, count)
        som = octave(f"net = configure(selforgmap([8 8]), X); {EPOCHS}", "train(net, X)", count)
        yield row("`selforgmap`", som, *search, "it also moves each neighbourhood")
        few = "it runs twenty epochs" if count < 1000 else ""
        steps = "for k = 1:columns(X), [~, at] = min(sumsq(V - X(:, k)', 2)); end"
        search = "one epoch's winners in Octave", octave(NETWORK, steps, count)
        yield row("`lvqnet`, 20 epochs", training("lvqnet(20)", count, targets="C"), *search, few)
        steps = "for k = 1:columns(X), w += (C(1, k) - (w * X(:, k) >= 0)) * X(:, k)'; end"
        rule = "one epoch in Octave", octave("w = zeros(1, 8)", steps, count)
        yield row(
            "`perceptron`, 20 epochs", training("perceptron", count, "X", "C(1, :)"), *rule, few
        )
        fitted = "net = configure(fitnet(20), X, T)"
        formula = "its formula in Octave", octave(NETWORK, "W * tanh(V * X + b)", count, 20)
        reason = INTERPRETER if count < 1000 else ""
        yield row("`sim`", octave(fitted, "sim(net, X)", count, 20), *formula, reason)
    formula = "its formula in Octave", octave(NETWORK, "W * tanh(V * x + b)", 200, 500)
    yield Row(
        "`sim`",
        "Octave",
        "one sample",
        octave(fitted, "sim(net, x)", 200, 500),
        *formula,
        INTERPRETER,
    )
    adapted = octave("net = configure(linearlayer(0), X, T)", "net = adapt(net, x, t)", 200, 500)
    rule = "its formula in Octave", octave("w = x'", "w += 0.01 * (t - w * x) * x'", 200, 500)
    yield Row("`adapt`", "Octave", "one sample", adapted, *rule, INTERPRETER)
