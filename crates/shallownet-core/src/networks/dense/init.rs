//! Starting weights.

use super::{Embedding, Layout, Span};
use crate::{Activation, Random};

/// How starting weights are drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Init {
    /// All zero, which suits a single layer only.
    Zeros,
    /// Uniform between minus and plus this bound.
    Uniform(f64),
    /// Uniform within ±√(6 / (inputs + units)), with zero biases (Glorot and Bengio 2010).
    Glorot,
    /// Spreads the active regions of tanh and logistic hidden units over inputs in [−1, 1]
    /// (Nguyen and Widrow 1990). Other layers start as in `Glorot`.
    NguyenWidrow,
    /// As `Glorot` with small random biases and a last layer of zeros. An embedding's frequencies
    /// rise geometrically from `lowest` to `highest`.
    Embedded {
        /// In turns per unit of input.
        lowest: f64,
        /// In turns per unit of input.
        highest: f64,
    },
}

impl Init {
    pub(super) fn weights(self, layout: &Layout, random: &mut Random) -> Vec<f64> {
        let mut weights = vec![0.0; layout.weight_count()];
        if let Some(embedding) = &layout.embedding {
            let (gains, waves) = weights[..layout.embedding_weights()].split_at_mut(layout.inputs);
            gains.fill(1.0);
            self.waves(embedding.waves, waves, random);
        }
        for (index, span) in layout.spans().enumerate() {
            let hidden = index + 1 < layout.layers.len();
            let layer = &mut weights[span.weights.clone()];
            match (self, span.activation) {
                (Self::Zeros, _) => {}
                (Self::Uniform(bound), _) => layer.fill_with(|| random.within(bound)),
                (Self::NguyenWidrow, Activation::Tanh) if hidden => {
                    spread(&span, 1.0, layer, random)
                }
                (Self::NguyenWidrow, Activation::Logistic) if hidden => {
                    spread(&span, 2.0, layer, random);
                }
                (Self::Embedded { .. }, _) if hidden => glorot(&span, 0.5, layer, random),
                (Self::Embedded { .. }, _) => {}
                (Self::Glorot | Self::NguyenWidrow, _) => glorot(&span, 0.0, layer, random),
            }
        }
        weights
    }

    fn waves(self, per_input: usize, waves: &mut [f64], random: &mut Random) {
        let (lowest, highest) = match self {
            Self::Embedded { lowest, highest } => (lowest, highest),
            _ => (0.1, 1.0),
        };
        for (index, wave) in waves.chunks_mut(Embedding::WEIGHTS_PER_WAVE).enumerate() {
            let rank = ((index % per_input) as f64 + random.unit()) / per_input as f64;
            wave[0] = lowest * (highest / lowest).powf(rank);
            wave[1] = random.unit();
            wave[2..].fill_with(|| random.within(1.0 / (per_input as f64).sqrt()));
        }
    }
}

fn glorot(span: &Span, bias_bound: f64, layer: &mut [f64], random: &mut Random) {
    let bound = (6.0 / (span.inputs + span.units) as f64).sqrt();
    for neuron in layer.chunks_mut(span.inputs + 1) {
        neuron.fill_with(|| random.within(bound));
        neuron[span.inputs] = random.within(bias_bound) + 0.0;
    }
}

/// `reach` is the width of the unit's active region, relative to tanh's.
fn spread(span: &Span, reach: f64, layer: &mut [f64], random: &mut Random) {
    let length = reach * 0.7 * (span.units as f64).powf(1.0 / span.inputs as f64);
    for (unit, neuron) in layer.chunks_mut(span.inputs + 1).enumerate() {
        let (weights, bias) = neuron.split_at_mut(span.inputs);
        weights.fill_with(|| random.within(1.0));
        let norm = weights.iter().map(|weight| weight * weight).sum::<f64>().sqrt();
        weights.iter_mut().for_each(|weight| *weight *= length / norm);
        if span.units > 1 {
            let place = 2.0 * unit as f64 / (span.units - 1) as f64 - 1.0;
            bias[0] = length * place * weights[0].signum();
        }
    }
}
