//! The shape of a network, and where each weight lies in its flat vector.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::networks::{MAX_UNITS, check_limit};
use crate::{Activation, Error, MAX_WEIGHTS};

const MAX_LAYERS: usize = 100;

/// A layer in which every unit sees every output of the layer before.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layer {
    /// The number of neurons.
    pub units: usize,
    /// What they do with their net inputs.
    pub activation: Activation,
}

/// A learnt front end (after Gorishniy et al. 2022 and Holzmüller et al. 2024).
///
/// It passes on `gain * x` for every input and then, for each embedded input, three channels of
/// `gain * Σ amplitude * form(frequency * x + phase)`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Embedding {
    /// The inputs that get channels, counted from 0.
    pub inputs: Vec<usize>,
    /// The number of waves for each of them.
    pub waves: usize,
    /// What a wave is.
    #[serde(default, skip_serializing_if = "Waveform::is_cosine")]
    pub form: Waveform,
}

/// What an embedding's waves make of t = `frequency * x + phase`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Waveform {
    /// cos(2πt)
    #[default]
    Cosine,
    /// t, held between 0 and 1. Sums of these are piecewise linear. Training leaves their knots alone.
    Ramp,
}

impl Waveform {
    fn is_cosine(&self) -> bool {
        *self == Self::Cosine
    }
}

impl Embedding {
    /// The extra values made from each embedded input.
    pub const CHANNELS: usize = 3;
    /// A frequency, a phase, and an amplitude for each channel.
    pub const WEIGHTS_PER_WAVE: usize = 2 + Self::CHANNELS;
}

/// The shape of a feed-forward network.
///
/// Its flat weight vector holds the embedding's gains and then its waves, if it has one; then each
/// layer in turn, neuron by neuron, with each neuron's bias after its weights.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    /// The number of inputs.
    pub inputs: usize,
    /// What stands between the inputs and the first layer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub embedding: Option<Embedding>,
    /// The hidden layers, then the output layer.
    pub layers: Vec<Layer>,
    /// Whether a hard limiter needs a net input above 0 to fire. Otherwise 0 is enough.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub strict: bool,
}

/// A layer and its place in a network.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Span {
    /// The number of values that feed each neuron.
    pub inputs: usize,
    /// The number of neurons.
    pub units: usize,
    /// What they do with their net inputs.
    pub activation: Activation,
    /// The layer's part of the flat weight vector.
    pub weights: Range<usize>,
}

impl Layout {
    /// A network with no embedding, from each layer's units and activation.
    pub fn new(inputs: usize, layers: impl IntoIterator<Item = (usize, Activation)>) -> Self {
        let layers = layers.into_iter().map(|(units, activation)| Layer { units, activation });
        Self { inputs, embedding: None, layers: layers.collect(), strict: false }
    }

    /// The number of outputs.
    pub fn outputs(&self) -> usize {
        self.layers.last().map_or(0, |layer| layer.units)
    }

    /// The activation of the last layer.
    pub fn output_activation(&self) -> Activation {
        self.layers.last().map_or(Activation::Linear, |layer| layer.activation)
    }

    /// Whether the outputs see the inputs directly.
    pub fn is_single_layer(&self) -> bool {
        self.layers.len() == 1 && self.embedding.is_none()
    }

    /// The number of weights, biases included.
    pub fn weight_count(&self) -> usize {
        self.spans().last().map_or(0, |span| span.weights.end)
    }

    /// Each layer with its place in the flat weight vector.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        let channels = self.embedding.as_ref().map_or(0, |e| e.inputs.len() * Embedding::CHANNELS);
        let (mut inputs, mut start) =
            (self.inputs.saturating_add(channels), self.embedding_weights());
        self.layers.iter().map(move |&Layer { units, activation }| {
            let end = start.saturating_add(units.saturating_mul(inputs.saturating_add(1)));
            let span = Span { inputs, units, activation, weights: start..end };
            (inputs, start) = (units, end);
            span
        })
    }

    /// The number of gains and wave weights that open the flat vector.
    pub fn embedding_weights(&self) -> usize {
        self.embedding.as_ref().map_or(0, |embedding| {
            let per_input = embedding.waves.saturating_mul(Embedding::WEIGHTS_PER_WAVE);
            per_input.saturating_mul(embedding.inputs.len()).saturating_add(self.inputs)
        })
    }

    /// How many of the first weights act only through a step, so that no gradient reaches them.
    pub fn weights_before_steps(&self) -> usize {
        let steps = self.spans().filter(|span| span.activation.is_step());
        steps.last().map_or(0, |span| span.weights.end)
    }

    /// The flat index of every weight that joins two layers: all but biases and the embedding.
    pub(crate) fn links(&self) -> impl Iterator<Item = usize> {
        self.spans().flat_map(|span| {
            span.weights.step_by(span.inputs + 1).flat_map(move |first| first..first + span.inputs)
        })
    }

    /// The flat index of every bias.
    pub fn biases(&self) -> impl Iterator<Item = usize> {
        self.spans().flat_map(|span| span.weights.skip(span.inputs).step_by(span.inputs + 1))
    }

    /// Refuses a shape that is empty or too large, before anything is allocated for it.
    pub fn check(&self) -> Result<(), Error> {
        if self.inputs == 0 || self.layers.is_empty() || self.layers.iter().any(|l| l.units == 0) {
            return Err(Error::EmptyLayout);
        }
        let units = self.layers.iter().fold(0usize, |sum, layer| sum.saturating_add(layer.units));
        check_limit("layers", self.layers.len(), MAX_LAYERS)?;
        check_limit("units", units, MAX_UNITS)?;
        check_limit("weights", self.weight_count(), MAX_WEIGHTS)?;
        match self.embedding.iter().flat_map(|e| &e.inputs).find(|&&input| input >= self.inputs) {
            Some(&index) => Err(Error::Index { what: "input", index }),
            None => Ok(()),
        }
    }
}

/// Such as "8-10-1".
impl std::fmt::Display for Layout {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}", self.inputs)?;
        self.layers.iter().try_for_each(|layer| write!(formatter, "-{}", layer.units))
    }
}
