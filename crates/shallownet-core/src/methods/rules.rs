//! The classical learning rules, as the books print them (Hagan et al., Neural Network Design).
//!
//! For one neuron and one row, w is the weights, b the bias, x the inputs, t the target and a the
//! output. Batches, row weights, tracing and speed are left to [`super::rule_pass`].

use std::f64::consts::FRAC_1_SQRT_2;

use super::rule_pass::Neuron;
use crate::kernels::Real;

/// The learning rate, which may differ between the weights and the bias.
#[derive(Clone, Copy)]
pub(super) struct Rate {
    pub w: f64,
    pub b: f64,
}

/// Rosenblatt's perceptron rule (chapter 4), for a hard limiter.
#[inline(always)]
pub(super) fn perceptron(Neuron { w, b, x, t, a }: Neuron<impl Real>, rate: Rate) {
    let e = t - a;
    *w += rate.w * e * x;
    *b += rate.b * e;
}

/// The same on inputs of bounded length, so that no outlier dominates.
#[inline(always)]
pub(super) fn normalised_perceptron(Neuron { w, b, x, t, a }: Neuron<impl Real>, rate: Rate) {
    let e = t - a;
    *w += rate.w * e / (1.0 + x.squared_length()).sqrt() * x;
    *b += rate.b * e * FRAC_1_SQRT_2;
}

/// Hebb's rule (chapters 7 and 15). The supervised form puts the target in place of the output.
#[inline(always)]
pub(super) fn hebb(Neuron { w, b, x, a, .. }: Neuron<impl Real>, rate: Rate) {
    *w += rate.w * a * x;
    *b += rate.b * a;
}

/// Widrow and Hoff's least-mean-squares rule (chapter 10). It is the perceptron's formula, but a is
/// linear, so that it descends the squared error.
#[inline(always)]
pub(super) fn lms(neuron: Neuron<impl Real>, rate: Rate) {
    perceptron(neuron, rate);
}

/// Normalised LMS (Haykin, Adaptive Filter Theory), where the bias is the weight of an input of 1.
#[inline(always)]
pub(super) fn normalised_lms(Neuron { w, b, x, t, a }: Neuron<impl Real>, rate: Rate) {
    let (e, power) = (t - a, 1.0 + x.squared_length());
    *w += rate.w * e / power * x;
    *b += rate.b * e / power;
}

/// A weight's next change in backpropagation (chapters 11 and 12), from its `last` change and the
/// loss's `slope` along it. With no momentum, this is plain gradient descent.
#[inline]
pub(super) fn gradient_descent(last: f64, slope: f64, rate: f64, momentum: f64) -> f64 {
    momentum * last - rate * (1.0 - momentum) * slope
}

/// Kohonen's rule (chapter 16): a prototype moves a share of the way towards the inputs.
#[inline]
pub(super) fn kohonen(w: &mut [f64], x: &[f64], rate: f64) {
    w.iter_mut().zip(x).for_each(|(w, x)| *w += rate * (x - *w));
}
