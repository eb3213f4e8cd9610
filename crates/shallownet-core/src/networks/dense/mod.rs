//! A dense network: a chain of layers, in which every unit sees the whole layer before.

mod init;
mod layout;
mod stored;
mod working;

pub use init::Init;
pub use layout::{Embedding, Layer, Layout, Span, Waveform};
pub use working::LayerValues;

use serde::{Deserialize, Serialize};

use super::{check_finite, neurons, tie_slack};
use crate::{Activation, Error, Evaluator, Rows, Seed};

/// The arithmetic that a network predicts in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Precision {
    /// `f32`, for networks trained in mini-batches.
    #[serde(rename = "f32")]
    Single,
    /// `f64`
    #[serde(rename = "f64")]
    Double,
}

/// A feed-forward network.
///
/// ```
/// use shallownet_core::{Activation::HardLimit, Layout, Network, Rows};
///
/// // XOR is OR but not AND. Each neuron lists its weights, then its bias.
/// let layout = Layout::new(2, [(2, HardLimit), (1, HardLimit)]);
/// let xor = Network::new(layout, vec![1., 1., -0.5, 1., 1., -1.5, 1., -1., -0.5])?;
/// let corners = [0., 0., 0., 1., 1., 0., 1., 1.];
/// assert_eq!(xor.predict(Rows::new(&corners, 2)?)?, [0., 1., 1., 0.]);
/// # Ok::<(), shallownet_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "stored::Stored", try_from = "stored::Stored")]
pub struct Network {
    pub(crate) layout: Layout,
    pub(crate) weights: Vec<f64>,
    pub(crate) precision: Precision,
    /// Flat indices, in order, of the weights that stay zero.
    pub(crate) held: Vec<usize>,
}

impl Network {
    /// A network with the given weights, in the order that [`Layout`] describes.
    pub fn new(layout: Layout, weights: Vec<f64>) -> Result<Self, Error> {
        layout.check()?;
        Error::check_size("weights and biases", layout.weight_count(), weights.len())?;
        check_finite(&weights)?;
        Ok(Self { layout, weights, precision: Precision::Double, held: Vec::new() })
    }

    /// A network ready to be trained.
    pub fn initial(layout: Layout, init: Init, seed: Seed) -> Result<Self, Error> {
        layout.check()?;
        let weights = init.weights(&layout, &mut seed.random());
        Self::new(layout, weights)
    }

    /// The shape.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Every weight and bias, in the order that [`Layout`] describes.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// The arithmetic that it predicts in.
    pub fn precision(&self) -> Precision {
        self.precision
    }

    /// The weights and the bias of each neuron in one of the layout's spans.
    pub fn neurons<'a>(&'a self, span: &Span) -> impl Iterator<Item = (&'a [f64], f64)> + use<'a> {
        neurons(&self.weights[span.weights.clone()], span.inputs)
    }

    /// What is added to each bias of a step layer, so that a net input that is zero on paper
    /// counts as zero in spite of rounding. It is negative if the layout is strict, and zero for
    /// other layers.
    pub fn tie_slack(&self, span: &Span) -> Vec<f64> {
        let mut slack = vec![0.0; span.units];
        tie_slack(
            span.activation,
            self.layout.strict,
            &self.weights[span.weights.clone()],
            &mut slack,
        );
        slack
    }

    /// Cuts the link from `input` to `unit` of `layer`, all counted from 0: its weight is zero, and
    /// training leaves it so. The input after the last is the bias.
    pub fn hold_at_zero(&mut self, layer: usize, unit: usize, input: usize) -> Result<(), Error> {
        let span =
            self.layout.spans().nth(layer).ok_or(Error::Index { what: "layer", index: layer })?;
        if unit >= span.units {
            return Err(Error::Index { what: "unit", index: unit });
        }
        if input > span.inputs {
            return Err(Error::Index { what: "input", index: input });
        }
        self.cut([span.weights.start + unit * (span.inputs + 1) + input])
    }

    /// As [`Network::hold_at_zero`], for the links at these flat indices.
    pub fn cut(&mut self, links: impl IntoIterator<Item = usize>) -> Result<(), Error> {
        for index in links {
            *self.weights.get_mut(index).ok_or(Error::Index { what: "weight", index })? = 0.0;
            if let Err(place) = self.held.binary_search(&index) {
                self.held.insert(place, index);
            }
        }
        Ok(())
    }

    /// The flat indices, in order, of the links that have been cut.
    pub fn absent(&self) -> &[usize] {
        &self.held
    }

    /// Changes what the last layer does with its net inputs.
    pub fn set_output_activation(&mut self, activation: Activation) {
        if let Some(layer) = self.layout.layers.last_mut() {
            layer.activation = activation;
        }
    }

    /// Multiplies the last layer's net inputs by `factor`, which sharpens or softens probabilities.
    pub fn scale_output_layer(&mut self, factor: f64) {
        let start = self.layout.spans().last().map_or(0, |span| span.weights.start);
        self.weights[start..].iter_mut().for_each(|weight| *weight *= factor);
        self.set_precision(self.precision);
    }

    /// The outputs for `inputs`, row after row. To predict often, keep an [`Evaluator`].
    pub fn predict(&self, inputs: Rows) -> Result<Vec<f64>, Error> {
        let mut outputs = vec![0.0; inputs.len() * self.layout.outputs()];
        let evaluator = Evaluator::new(self);
        evaluator.predict(inputs, &mut outputs)?;
        Ok(outputs)
    }

    pub(crate) fn set_precision(&mut self, precision: Precision) {
        self.precision = precision;
        if precision == Precision::Single {
            self.weights.iter_mut().for_each(|weight| *weight = f64::from(*weight as f32));
        }
    }
}
