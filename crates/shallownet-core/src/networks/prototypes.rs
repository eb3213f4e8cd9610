//! Layers whose units compete to be nearest to the input: competitive layers, self-organising maps
//! and learning vector quantisation (Kohonen, Self-Organizing Maps; Hagan et al., 16).

use serde::{Deserialize, Serialize};

use super::{MAX_UNITS, MAX_WEIGHTS, check_finite, check_limit, check_prediction, neurons};
use crate::pass::DistancePass;
use crate::{Error, Rows};

/// Points that each stand for a class. An input's winner is the first unit with the greatest bias
/// minus distance, and the input takes its class.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Prototypes {
    inputs: usize,
    outputs: usize,
    classes: Vec<usize>,
    pub(crate) weights: Vec<f64>,
}

#[derive(Deserialize)]
struct Stored {
    inputs: usize,
    outputs: usize,
    classes: Vec<usize>,
    weights: Vec<f64>,
}

impl TryFrom<Stored> for Prototypes {
    type Error = Error;

    fn try_from(Stored { inputs, outputs, classes, weights }: Stored) -> Result<Self, Error> {
        Self::new(inputs, weights)?.with_classes(classes, outputs)
    }
}

impl Prototypes {
    /// `weights` has each unit's point and then its bias. Each unit is a class of its own.
    pub fn new(inputs: usize, weights: Vec<f64>) -> Result<Self, Error> {
        if inputs == 0 || weights.is_empty() {
            return Err(Error::EmptyLayout);
        }
        check_limit("weights", weights.len().max(inputs), MAX_WEIGHTS)?;
        let units = weights.len().div_ceil(inputs + 1);
        Error::check_size("weights and biases", units * (inputs + 1), weights.len())?;
        check_finite(&weights)?;
        Ok(Self { inputs, outputs: units, classes: (0..units).collect(), weights })
    }

    /// Gives each unit one of `count` classes, counted from 0.
    pub fn with_classes(self, classes: Vec<usize>, count: usize) -> Result<Self, Error> {
        Error::check_size("classes of units", self.classes.len(), classes.len())?;
        check_limit("classes", count, MAX_UNITS.max(classes.len()))?;
        match classes.iter().find(|&&class| class >= count) {
            Some(&index) => Err(Error::Index { what: "class", index }),
            None => Ok(Self { classes, outputs: count, ..self }),
        }
    }

    /// The number of inputs.
    pub fn inputs(&self) -> usize {
        self.inputs
    }

    /// The number of classes.
    pub fn outputs(&self) -> usize {
        self.outputs
    }

    /// Each unit's class.
    pub fn classes(&self) -> &[usize] {
        &self.classes
    }

    /// Every point and bias.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// Each unit's point and bias.
    pub fn units(&self) -> impl ExactSizeIterator<Item = (&[f64], f64)> {
        neurons(&self.weights, self.inputs)
    }

    /// The unit that wins each row.
    pub fn winners(&self, inputs: Rows) -> Result<Vec<usize>, Error> {
        Error::check_size("inputs", self.inputs, inputs.width())?;
        let (mut pass, mut winners) = (DistancePass::new(&self.weights, inputs), Vec::new());
        while pass.next_block().is_some() {
            pass.add_winners(&mut winners);
        }
        Ok(winners)
    }

    /// Writes, row after row, 1 for the winner's class and 0 for the others.
    pub fn predict(&self, inputs: Rows, outputs: &mut [f64]) -> Result<(), Error> {
        check_prediction(self.inputs, self.outputs, inputs, outputs.len())?;
        outputs.fill(0.0);
        for (row, winner) in outputs.chunks_mut(self.outputs).zip(self.winners(inputs)?) {
            row[self.classes[winner]] = 1.0;
        }
        Ok(())
    }
}
