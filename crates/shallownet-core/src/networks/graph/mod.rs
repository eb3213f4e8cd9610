//! Layers linked in any way: they may skip one another, and see delayed inputs and outputs
//! (Hagan et al., Neural Network Design, 14).
//!
//! A graph predicts a row at a time, so a plain chain of layers is faster as a [`crate::Network`].

mod feedback;
mod layout;
mod tape;

pub use feedback::Feedback;
pub(crate) use layout::Tap;
pub use layout::{GraphLayer, Link, Measure, Source};
pub(crate) use tape::Tape;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{check_finite, check_prediction, tie_slack};
use crate::{Error, Rows};
use layout::GraphLayout;

/// The most rows that a prediction holds at once, since a layer can be as wide as the data is long.
const BLOCK: usize = 64;

/// Sequences of one length, which run side by side. Samples with no order are one step of many.
#[derive(Debug, Clone, Copy)]
pub struct Sequences<'a> {
    /// For each step, for each sequence, the inputs. A step of one sequence is called a row.
    pub inputs: &'a [f64],
    /// The signals of each row in the [`LayerGraph::depth`] steps before.
    pub history: &'a [f64],
    /// How many sequences there are.
    pub count: usize,
    /// How long each is.
    pub steps: usize,
}

/// Sequences to train or validate on.
#[derive(Debug, Clone, Copy)]
pub struct SequenceSet<'a> {
    /// The inputs.
    pub sequences: Sequences<'a>,
    /// The outputs that each row should have.
    pub targets: &'a [f64],
    /// A factor for each target's part of the loss. With 0, it is left out of the mean.
    pub weights: &'a [f64],
}

/// What a graph made of some sequences.
#[derive(Debug, Clone, PartialEq)]
pub struct Response {
    /// Row after row.
    pub outputs: Vec<f64>,
    /// The history of sequences that would follow.
    pub history: Vec<f64>,
}

/// Layers, the links between them, and their weights.
///
/// A row's signals are its inputs and then every layer's outputs. A neuron's weights go link by
/// link, delay by delay and signal by signal, and its bias follows if it has one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct LayerGraph {
    pub(crate) layout: GraphLayout,
    pub(crate) weights: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    inputs: usize,
    layers: Vec<GraphLayer>,
    weights: Vec<f64>,
}

impl From<LayerGraph> for Stored {
    fn from(LayerGraph { layout, weights }: LayerGraph) -> Self {
        Self { inputs: layout.inputs, layers: layout.layers, weights }
    }
}

impl TryFrom<Stored> for LayerGraph {
    type Error = Error;

    fn try_from(Stored { inputs, layers, weights }: Stored) -> Result<Self, Error> {
        check_finite(&weights)?;
        Self::new(inputs, layers, weights)
    }
}

impl LayerGraph {
    /// Checks that the links lead somewhere, that every loop has a delay, and that the weights fit.
    pub fn new(inputs: usize, layers: Vec<GraphLayer>, weights: Vec<f64>) -> Result<Self, Error> {
        Ok(Self { layout: GraphLayout::new(inputs, layers, weights.len())?, weights })
    }

    /// The number of inputs.
    pub fn inputs(&self) -> usize {
        self.layout.inputs
    }

    /// The number of outputs.
    pub fn outputs(&self) -> usize {
        self.layout.outputs.len()
    }

    /// The number of signals in a row.
    pub fn width(&self) -> usize {
        self.layout.width
    }

    /// The longest delay.
    pub fn depth(&self) -> usize {
        self.layout.depth
    }

    /// The layers, as they were given.
    pub fn layers(&self) -> &[GraphLayer] {
        &self.layout.layers
    }

    /// The layers' indices, each after those that feed it with no delay.
    pub fn order(&self) -> &[usize] {
        &self.layout.order
    }

    /// The place of one of its links' sources among a row's signals.
    pub fn signals(&self, source: &Source) -> Range<usize> {
        match source {
            Source::Inputs(inputs) => inputs.clone(),
            Source::Layer(layer) => self.layout.nodes[*layer].signals.clone(),
        }
    }

    /// Every weight and bias.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// The weights and any bias of each neuron in a layer.
    pub fn neurons(&self, layer: usize) -> impl Iterator<Item = (&[f64], Option<f64>)> {
        let node = &self.layout.nodes[layer];
        (0..node.signals.len()).map(|unit| {
            let (weights, bias) = self.weights[node.neuron(unit)].split_at(node.fan_in);
            (weights, bias.first().copied())
        })
    }

    /// As [`crate::Network::tie_slack`]. It is zero unless the whole graph adds up weighted inputs:
    /// the size of the weights says nothing of the rounding in a distance or a radial unit's tail.
    pub fn tie_slack(&self, layer: usize) -> Vec<f64> {
        let mut slack = vec![0.0; self.layers()[layer].units];
        self.write_tie_slack(layer, &mut slack);
        slack
    }

    /// Takes `inputs` as consecutive steps of one sequence, and writes their outputs row after row.
    ///
    /// `history` is the delay lines: the signals of the [`Self::depth`] rows before, oldest first, or
    /// zeros for a graph at rest. It is left ready for the rows that follow.
    pub fn predict(
        &self,
        inputs: Rows,
        history: &mut [f64],
        outputs: &mut [f64],
    ) -> Result<(), Error> {
        check_prediction(self.inputs(), self.outputs(), inputs, outputs.len())?;
        let mut block = vec![0.0; inputs.len().min(BLOCK) * self.inputs()];
        for (first, outputs) in (0..).step_by(BLOCK).zip(outputs.chunks_mut(BLOCK * self.outputs()))
        {
            let steps = outputs.len() / self.outputs();
            inputs.slice(first..first + steps).convert_all(&mut block, self.inputs());
            let inputs = &block[..steps * self.inputs()];
            let response = self.simulate(Sequences { inputs, history, count: 1, steps })?;
            outputs.copy_from_slice(&response.outputs);
            history.copy_from_slice(&response.history);
        }
        Ok(())
    }

    /// Runs sequences side by side. What a NaN reaches is NaN.
    pub fn simulate(&self, sequences: Sequences) -> Result<Response, Error> {
        let rows = self.check(sequences)?;
        if self.depth() > 0 || rows <= BLOCK || self.inputs() == 0 {
            return Ok(Tape::for_prediction(self, sequences)?.play(self));
        }
        let mut outputs = vec![0.0; rows * self.outputs()];
        self.predict(Rows::new(sequences.inputs, self.inputs())?, &mut [], &mut outputs)?;
        Ok(Response { outputs, history: Vec::new() })
    }

    /// Returns the number of rows.
    pub(crate) fn check(&self, sequences: Sequences) -> Result<usize, Error> {
        let Sequences { inputs, history, count, steps } = sequences;
        let rows = count.saturating_mul(steps);
        Error::check_size("inputs in all", rows.saturating_mul(self.inputs()), inputs.len())?;
        let earlier = count.saturating_mul(self.depth() * self.width());
        Error::check_size("numbers of history", earlier, history.len())?;
        Ok(rows)
    }

    fn write_tie_slack(&self, layer: usize, slack: &mut [f64]) {
        if self.layout.is_weighted_sums {
            let weights = &self.weights[self.layout.nodes[layer].weights.clone()];
            tie_slack(self.layers()[layer].activation, false, weights, slack);
        }
    }
}
