//! Exact slopes of outputs by features: reverse-mode differentiation of the operations.

use std::f64::consts::TAU;
use std::iter::zip;

use ndarray::{aview_mut1, aview1};
use shallownet_core::{Embedding, Waveform};

use super::operations::{Computation, Operation, Operator, PeriodicEmbedding};
use super::{Bounds, Member};

/// The weighted mean of some members that remember nothing, in double precision.
pub(crate) struct Differentiable<'a> {
    computations: Vec<Computation>,
    bounds: &'a [Bounds],
}

/// One row's way through it.
pub(crate) struct Pass<'a> {
    pub outputs: Vec<f64>,
    is_held: Vec<bool>,
    tapes: Vec<Tape<'a>>,
}

struct Tape<'a> {
    computation: &'a Computation,
    /// What each operation was given, and then the outputs.
    values: Vec<Vec<f64>>,
    /// For each operation that takes its values one by one, their slopes.
    slopes: Vec<Vec<f64>>,
    kept: Vec<f64>,
}

impl<'a> Differentiable<'a> {
    pub(crate) fn new(members: &[Member], bounds: &'a [Bounds]) -> Self {
        Self { computations: members.iter().map(Member::computation).collect(), bounds }
    }

    pub(crate) fn at(&self, features: &[f64]) -> Pass<'_> {
        let tapes: Vec<_> = self.computations.iter().map(|own| Tape::of(own, features)).collect();
        let free = mean(tapes.iter().map(|own| (own, own.values[own.slopes.len()].clone())));
        let mut outputs = free.clone();
        Bounds::hold_all(self.bounds, &mut outputs);
        Pass { is_held: zip(&free, &outputs).map(|(a, b)| a != b).collect(), outputs, tapes }
    }
}

impl Pass<'_> {
    /// The slopes, by the features, of the sum of the outputs times `weights`.
    pub(crate) fn slopes(&self, weights: &[f64]) -> Vec<f64> {
        let free = |(&weight, &is_held)| if is_held { 0.0 } else { weight };
        let weights: Vec<f64> = zip(weights, &self.is_held).map(free).collect();
        mean(self.tapes.iter().map(|own| (own, own.back(weights.clone()))))
    }
}

fn mean<'a>(parts: impl Iterator<Item = (&'a Tape<'a>, Vec<f64>)>) -> Vec<f64> {
    parts.fold(Vec::new(), |mut sum, (tape, values)| {
        sum.resize(values.len(), 0.0);
        add(&mut sum, tape.computation.share, &values);
        sum
    })
}

fn add(to: &mut [f64], factor: f64, from: &[f64]) {
    aview_mut1(to).scaled_add(factor, &aview1(from));
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    aview1(left).dot(&aview1(right))
}

impl<'a> Tape<'a> {
    fn of(computation: &'a Computation, features: &[f64]) -> Self {
        let (values, slopes, kept) = (vec![features.to_vec()], Vec::new(), Vec::new());
        let mut tape = Self { computation, values, slopes, kept };
        for (at, operation) in computation.operations.iter().enumerate() {
            let (values, slopes) = forward(operation, &tape.values[at], &mut tape.kept);
            tape.values.push(values);
            tape.slopes.push(slopes);
        }
        tape
    }

    /// `after` holds the slopes by what an operation gives, and `before` by what it is given.
    fn back(&self, mut after: Vec<f64>) -> Vec<f64> {
        let mut by_kept = vec![0.0; self.kept.len()];
        for (at, operation) in self.computation.operations.iter().enumerate().rev() {
            let (given, made, slopes) = (&self.values[at], &self.values[at + 1], &self.slopes[at]);
            let mut before = vec![0.0; given.len()];
            match operation {
                Operation::Affine(layer) => {
                    zip(&layer.weights, &after).for_each(|(unit, &by)| add(&mut before, by, unit));
                }
                Operation::Embed(PeriodicEmbedding { places, .. }) => {
                    let (own, channels) = after.split_at(given.len());
                    before.copy_from_slice(own);
                    for (channel, (by, slope)) in zip(channels, slopes).enumerate() {
                        before[places[channel / Embedding::CHANNELS]] += by * slope;
                    }
                }
                Operation::Distance(points) => {
                    for ((point, by), &far) in zip(points, &after).zip(made) {
                        let by = if far > 0.0 { by / far } else { 0.0 };
                        add(&mut before, by, given);
                        add(&mut before, -by, point);
                    }
                }
                Operation::Recall(places) => {
                    zip(places, &after).for_each(|(&place, by)| by_kept[place] += by);
                }
                Operation::Keep => {
                    before = by_kept.split_off(by_kept.len() - given.len());
                    add(&mut before, 1.0, &after);
                }
                _ => {
                    if let Operation::Join(operator, places) = operation {
                        for ((to, by), &own) in zip(&mut by_kept[places.clone()], &after).zip(given)
                        {
                            *to += by * combine(*operator, 0.0, own).1;
                        }
                    }
                    // What raises one share lowers the others.
                    let common = match operation {
                        Operation::Normalise => dot(&after, made),
                        Operation::Activate(own) if own.is_softmax() => dot(&after, made),
                        _ => 0.0,
                    };
                    before = zip(&after, slopes).map(|(by, slope)| (by - common) * slope).collect();
                }
            }
            after = before;
        }
        after
    }
}

/// The result, and its slope by `value`.
fn combine(operator: Operator, value: f64, other: f64) -> (f64, f64) {
    if operator == Operator::Add { (value + other, 1.0) } else { (value * other, other) }
}

/// What an operation makes of `given`, and the slopes that are known on the way.
fn forward(operation: &Operation, given: &[f64], kept: &mut Vec<f64>) -> (Vec<f64>, Vec<f64>) {
    let each = |rule: &dyn Fn(usize, f64) -> (f64, f64)| -> (Vec<f64>, Vec<f64>) {
        given.iter().enumerate().map(|(at, &value)| rule(at, value)).unzip()
    };
    match operation {
        Operation::Scale(scaling) => {
            let mut scaled = given.to_vec();
            scaling.apply(&mut scaled);
            let clipping = |z: f64| (1.0 - z * z / 9.0).max(0.0).powf(1.5);
            let slope = |z: f64| if scaling.soft_clip { clipping(z) } else { 1.0 };
            each(&|at, _| (scaled[at], slope(scaled[at]) / scaling.spread[at]))
        }
        Operation::Embed(embedding) => {
            let (channels, slopes): (Vec<f64>, _) = channels(embedding, given).unzip();
            ([given, &channels].concat(), slopes)
        }
        Operation::Affine(layer) => {
            let net = |at: usize| dot(&layer.weights[at], given) + layer.bias[at] + layer.slack[at];
            ((0..layer.bias.len()).map(net).collect(), Vec::new())
        }
        Operation::Activate(activation) => {
            let (outputs, mut slopes) = activation.outputs_and_slopes(given);
            if activation.is_softmax() {
                zip(&mut slopes, &outputs).for_each(|(slope, share)| *slope *= share);
            }
            (outputs, slopes)
        }
        Operation::Elementwise(operator, by) => each(&|at, own| combine(*operator, own, by[at])),
        Operation::Join(operator, places) => {
            each(&|at, own| combine(*operator, own, kept[places.start + at]))
        }
        Operation::Clamp(bounds) => {
            each(&|at, own| (bounds[at].hold(own), f64::from(bounds[at].hold(own) == own)))
        }
        Operation::Exponential => each(&|_, own| (own.exp(), own.exp())),
        Operation::Distance(points) => {
            let squared = |point| zip(given, point).map(|(a, b): (_, &f64)| (a - b).powi(2));
            (points.iter().map(|point| squared(point).sum::<f64>().sqrt()).collect(), Vec::new())
        }
        Operation::Normalise => {
            let total = Some(given.iter().sum::<f64>()).filter(|&sum| sum != 0.0).unwrap_or(1.0);
            each(&|_, own| (own / total, 1.0 / total))
        }
        Operation::Recall(places) => (places.iter().map(|&at| kept[at]).collect(), Vec::new()),
        Operation::Keep => {
            kept.extend(given);
            (given.to_vec(), Vec::new())
        }
        Operation::Delay => each(&|_, own| (own, 1.0)),
    }
}

/// Each channel's value, and its slope by its input.
fn channels(embedding: &PeriodicEmbedding, given: &[f64]) -> impl Iterator<Item = (f64, f64)> {
    zip(&embedding.places, &embedding.waves).flat_map(|(&place, waves)| {
        let mut channels = [(0.0, 0.0); Embedding::CHANNELS];
        for [frequency, phase, amplitudes @ ..] in waves {
            let along = frequency * given[place] + phase;
            let (height, slope) = match embedding.form {
                Waveform::Cosine => ((TAU * along).cos(), -TAU * (TAU * along).sin()),
                // At a knot, which is often a row's own value, it is the mean of the two sides.
                Waveform::Ramp => {
                    let is_inside = |own: f64| f64::from((0.0..1.0).contains(&own));
                    (
                        along.clamp(0.0, 1.0),
                        (is_inside(along - 1e-4) + is_inside(along + 1e-4)) / 2.0,
                    )
                }
            };
            for (channel, amplitude) in zip(&mut channels, amplitudes) {
                channel.0 += amplitude * height;
                channel.1 += amplitude * slope * frequency;
            }
        }
        channels
    })
}
