//! Radial basis networks: a layer of Gaussian units, and outputs that weigh them (Hagan et al., 17).

mod design;
mod selection;

pub use selection::{RadialOptions, RadialSelection};

use serde::{Deserialize, Serialize};

use super::{MAX_WEIGHTS, check_finite, check_limit, check_prediction, neurons};
use crate::pass::{DistancePass, compete};
use crate::{Error, Rows};

/// What an output makes of its weights w, its bias b and the units' responses a.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RadialOutput {
    /// w·a + b
    Linear,
    /// w·a / Σa + b, or b where no unit responds at all.
    Normalised,
    /// 1 for the first output with the greatest w·a + b, and 0 for the others.
    Classes,
}

/// A network whose units respond by exp(−(sharpness·‖centre − x‖)²).
///
/// Its weights are each unit's centre and sharpness, and then each output's weights and bias.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct RadialNetwork {
    inputs: usize,
    units: usize,
    outputs: usize,
    output: RadialOutput,
    weights: Vec<f64>,
}

#[derive(Deserialize)]
struct Stored {
    inputs: usize,
    units: usize,
    outputs: usize,
    output: RadialOutput,
    weights: Vec<f64>,
}

impl TryFrom<Stored> for RadialNetwork {
    type Error = Error;

    fn try_from(Stored { inputs, units, outputs, output, weights }: Stored) -> Result<Self, Error> {
        Self::new(inputs, units, outputs, output, weights)
    }
}

impl RadialNetwork {
    /// A network with the given weights.
    pub fn new(
        inputs: usize,
        units: usize,
        outputs: usize,
        output: RadialOutput,
        weights: Vec<f64>,
    ) -> Result<Self, Error> {
        if inputs == 0 || units == 0 || outputs == 0 {
            return Err(Error::EmptyLayout);
        }
        let layer = |units: usize, inputs: usize| units.saturating_mul(inputs.saturating_add(1));
        let count = layer(units, inputs).saturating_add(layer(outputs, units));
        check_limit("weights", count, MAX_WEIGHTS)?;
        Error::check_size("weights and biases", count, weights.len())?;
        check_finite(&weights)?;
        Ok(Self { inputs, units, outputs, output, weights })
    }

    /// The number of inputs.
    pub fn inputs(&self) -> usize {
        self.inputs
    }

    /// The number of outputs.
    pub fn outputs(&self) -> usize {
        self.outputs
    }

    /// What the outputs do.
    pub fn output(&self) -> RadialOutput {
        self.output
    }

    /// Every centre, sharpness, weight and bias.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// Each unit's centre and sharpness.
    pub fn units(&self) -> impl ExactSizeIterator<Item = (&[f64], f64)> {
        neurons(self.layers().0, self.inputs)
    }

    /// Each output's weights and bias.
    pub fn output_neurons(&self) -> impl ExactSizeIterator<Item = (&[f64], f64)> {
        neurons(self.layers().1, self.units)
    }

    /// Writes the outputs for `inputs`, row after row.
    pub fn predict(&self, inputs: Rows, outputs: &mut [f64]) -> Result<(), Error> {
        check_prediction(self.inputs, self.outputs, inputs, outputs.len())?;
        let (hidden, last) = self.layers();
        let mut pass = DistancePass::new(hidden, inputs);
        while let Some(rows) = pass.next_block() {
            pass.respond();
            let block = &mut outputs[rows.start * self.outputs..rows.end * self.outputs];
            pass.weigh(last, self.output == RadialOutput::Normalised, block);
        }
        if self.output == RadialOutput::Classes {
            outputs.chunks_mut(self.outputs).for_each(|row| compete(row, 1));
        }
        Ok(())
    }

    fn layers(&self) -> (&[f64], &[f64]) {
        self.weights.split_at(self.units * (self.inputs + 1))
    }
}
