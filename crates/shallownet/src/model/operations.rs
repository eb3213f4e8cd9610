//! What a model computes, as plain operations on a row of values. Exports print them, and figures
//! draw them.

use std::iter::zip;
use std::ops::Range;

use shallownet_core::{Activation, Embedding, Precision, Waveform};

use super::{Bounds, Neurons, Scaling};

/// One network of a model, from unscaled features to outputs in the targets' own units.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Computation {
    /// Its weight in the model's mean.
    pub share: f64,
    /// The arithmetic that the model runs it in.
    pub precision: Precision,
    /// The first is the scaling of the features. The last two multiply by the outputs' spreads and
    /// add their centres.
    pub operations: Vec<Operation>,
    /// What it remembers before the first row. It is empty unless rows are steps in time.
    pub state: Vec<f64>,
}

/// A step from one row of values to the next.
///
/// A layer graph also keeps values aside for later steps. For each row, the list of those begins as
/// the state.
#[derive(Debug, Clone, PartialEq)]
pub enum Operation {
    /// Fills gaps, and scales.
    Scale(Scaling),
    /// Appends the channels of a periodic embedding.
    Embed(PeriodicEmbedding),
    /// Gives each unit's net input.
    Affine(Affine),
    /// Turns net inputs into outputs. A linear layer has no such step.
    Activate(Activation),
    /// Combines each value with a number of its own.
    Elementwise(Operator, Vec<f64>),
    /// Holds each value within bounds of its own.
    Clamp(Vec<Bounds>),
    /// Takes each value x to eˣ.
    Exponential,
    /// Gives the Euclidean distance to each of these points.
    Distance(Vec<Vec<f64>>),
    /// Divides the values by their sum, unless that is zero.
    Normalise,
    /// Appends the values to those kept aside.
    Keep,
    /// Gives the kept values at these places.
    Recall(Vec<usize>),
    /// Combines the values with the kept ones at these places.
    Join(Operator, Range<usize>),
    /// Makes the values the next row's state.
    Delay,
}

/// How two numbers are combined.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants name themselves")]
pub enum Operator {
    Add,
    Multiply,
}

/// A layer whose net inputs are weights · values + bias + slack.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Affine {
    /// A list for each unit.
    pub weights: Vec<Vec<f64>>,
    /// A number for each unit.
    pub bias: Vec<f64>,
    /// What keeps a tie on paper a tie in spite of rounding. It is zero unless a step follows.
    pub slack: Vec<f64>,
}

/// Three more values for some values z, each Σ amplitude × form(frequency × z + phase).
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct PeriodicEmbedding {
    /// The places of those values.
    pub places: Vec<usize>,
    /// What each wave is.
    pub form: Waveform,
    /// For each of them, the same number of waves: a frequency, a phase and three amplitudes.
    pub waves: Vec<Vec<[f64; Embedding::WEIGHTS_PER_WAVE]>>,
}

impl Operation {
    /// The number of values that it makes of `given` values.
    pub fn width(&self, given: usize) -> usize {
        match self {
            Self::Embed(embedding) => given + Embedding::CHANNELS * embedding.places.len(),
            Self::Affine(layer) => layer.bias.len(),
            Self::Distance(points) => points.len(),
            Self::Recall(places) => places.len(),
            Self::Scale(_) | Self::Activate(_) | Self::Elementwise(..) => given,
            Self::Clamp(_) | Self::Exponential | Self::Normalise => given,
            Self::Keep | Self::Join(..) | Self::Delay => given,
        }
    }
}

impl Operator {
    /// The number that changes nothing.
    pub fn identity(self) -> f64 {
        f64::from(self == Self::Multiply)
    }
}

impl Computation {
    /// Each layer's weights in raw units, if it is a plain chain of layers.
    pub fn layers(self) -> Option<Vec<Neurons>> {
        let layer = |operation| match operation {
            Operation::Affine(Affine { weights, bias, .. }) => {
                Some(Some(Neurons { weights, bias }))
            }
            Operation::Scale(scaling) if scaling.is_identity() => None,
            Operation::Activate(_) => None,
            _ => Some(None),
        };
        fold(self.operations).into_iter().filter_map(layer).collect()
    }
}

/// Folds each scaling into the weights of the layer beside it, and drops what changes nothing.
/// Filling gaps and soft clipping are not linear, so they stay.
pub fn fold(operations: impl IntoIterator<Item = Operation>) -> Vec<Operation> {
    let mut folded = Vec::new();
    for operation in operations {
        match (folded.last_mut(), operation) {
            (_, Operation::Elementwise(operator, by))
                if by.iter().all(|&number| number == operator.identity()) => {}
            (Some(Operation::Affine(layer)), Operation::Elementwise(Operator::Add, offsets)) => {
                zip(&mut layer.bias, offsets).for_each(|(bias, offset)| *bias += offset);
            }
            (Some(Operation::Affine(layer)), Operation::Elementwise(Operator::Multiply, gains)) => {
                for ((weights, bias), gain) in zip(&mut layer.weights, &mut layer.bias).zip(gains) {
                    weights.iter_mut().chain([bias]).for_each(|weight| *weight *= gain);
                }
            }
            (_, operation) => folded.push(operation),
        }
    }
    if let [Operation::Scale(scaling), Operation::Affine(layer), ..] = &mut folded[..]
        && !scaling.soft_clip
    {
        // Adding zero turns −0 into 0.
        for (weights, bias) in zip(&mut layer.weights, &mut layer.bias) {
            zip(&mut *weights, &scaling.spread)
                .for_each(|(own, spread)| *own = *own / spread + 0.0);
            *bias = *bias - zip(&*weights, &scaling.centre).map(|(a, b)| a * b).sum::<f64>() + 0.0;
        }
        scaling.centre.fill(0.0);
        scaling.spread.fill(1.0);
    }
    folded
}
