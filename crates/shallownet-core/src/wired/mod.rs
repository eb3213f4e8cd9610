//! Networks wired in any way: layers may skip one another, and see delayed inputs and outputs
//! (Hagan et al., Neural Network Design, 14).
//!
//! They run a row at a time, so a plain chain of layers is far faster as a [`crate::Network`].

mod loss;
mod online;
mod tape;
mod transfer;

pub(crate) use loss::WiredLoss;
pub use online::{OnlineDescent, Pace};
pub use transfer::Transfer;

use std::ops::Range;

use crate::{Error, MAX_WEIGHTS};
use tape::Tape;

/// Where a link starts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    /// These of the network's inputs.
    Inputs(Range<usize>),
    /// The outputs of this layer.
    Layer(usize),
}

/// How a unit compares its weights w with what a link brings, x.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    /// w·x
    Product,
    /// w·x / Σx, or 0 where that sum is.
    Share,
    /// ‖w − x‖
    Distance,
    /// −‖w − x‖
    Nearness,
}

/// A matrix of weights into a layer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Link {
    /// What it reads.
    pub source: Source,
    /// It reads the source this many steps ago, for each of these in turn.
    pub delays: Vec<usize>,
    /// What it makes of that.
    pub measure: Measure,
}

/// A layer and the links into it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WiredLayer {
    /// The number of neurons.
    pub units: usize,
    /// What they do with their net inputs.
    pub transfer: Transfer,
    /// Whether they have biases.
    pub biased: bool,
    /// Whether the net input is the product of the bias and the links' results, not their sum.
    pub multiplies: bool,
    /// Whether its outputs are among the network's.
    pub is_output: bool,
    /// What feeds it.
    pub links: Vec<Link>,
}

/// Sequences of one length, which run side by side. Samples with no order are one step of many.
#[derive(Debug, Clone, Copy)]
pub struct Series<'a> {
    /// For each step, for each sequence, the inputs. A step of one sequence is called a row.
    pub inputs: &'a [f64],
    /// The rows of the [`WiredNetwork::depth`] steps before: the inputs, then every layer's outputs.
    pub history: &'a [f64],
    /// How many sequences there are.
    pub sequences: usize,
    /// How long each is.
    pub steps: usize,
}

/// A series, and what the network should make of it.
#[derive(Debug, Clone, Copy)]
pub struct Lesson<'a> {
    /// The inputs.
    pub series: Series<'a>,
    /// The outputs that each row should have.
    pub targets: &'a [f64],
    /// A factor for each target's part of the loss. With 0, it is left out of the mean.
    pub weights: &'a [f64],
}

/// What a network made of a series.
#[derive(Debug, Clone, PartialEq)]
pub struct Response {
    /// Row after row.
    pub outputs: Vec<f64>,
    /// The history of a series that would follow.
    pub history: Vec<f64>,
}

/// Layers and their weights.
///
/// The weights go layer by layer: the biases, then each link's matrix, one column after another.
#[derive(Debug, Clone)]
pub struct WiredNetwork {
    inputs: usize,
    /// Each comes after those that feed it with no delay.
    nodes: Vec<Node>,
    /// The outputs' places among a row's signals.
    outputs: Vec<usize>,
    /// The number of signals in a row: inputs and units.
    width: usize,
    depth: usize,
    pub(crate) weights: Vec<f64>,
}

#[derive(Debug, Clone)]
struct Node {
    signals: Range<usize>,
    transfer: Transfer,
    /// Where the biases start among the weights.
    biases: Option<usize>,
    multiplies: bool,
    wires: Vec<(Measure, Vec<Tap>)>,
}

/// One column of a link's matrix.
#[derive(Debug, Clone, Copy)]
struct Tap {
    signal: usize,
    delay: usize,
    /// Where the column starts among the weights.
    first: usize,
}

impl Node {
    fn taps(&self) -> impl Iterator<Item = &Tap> {
        self.wires.iter().flat_map(|(_, taps)| taps)
    }
}

impl WiredNetwork {
    /// Checks that the links lead somewhere, that every loop has a delay, and that the weights fit.
    pub fn new(inputs: usize, layers: &[WiredLayer], weights: Vec<f64>) -> Result<Self, Error> {
        let (mut width, mut places, mut outputs) = (inputs, Vec::new(), Vec::new());
        for layer in layers {
            let end = width.saturating_add(layer.units);
            if end > MAX_WEIGHTS {
                return Err(Error::TooLarge { what: "inputs and units", limit: MAX_WEIGHTS });
            }
            outputs.extend((width..end).filter(|_| layer.is_output));
            places.push(std::mem::replace(&mut width, end)..end);
        }
        if outputs.is_empty() || places.iter().any(Range::is_empty) {
            return Err(Error::EmptyLayout);
        }
        let (mut count, mut nodes) = (0, Vec::new());
        for (layer, signals) in layers.iter().zip(&places) {
            nodes.push(Node::new(layer, signals.clone(), (inputs, &places), &mut count)?);
        }
        Error::check_size("weights and biases", count, weights.len())?;
        let depth = nodes.iter().flat_map(Node::taps).map(|tap| tap.delay).max().unwrap_or(0);
        Ok(Self { inputs, nodes: in_order(nodes)?, outputs, width, depth, weights })
    }

    /// Every weight and bias.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// The longest delay.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The number of inputs and units, which is the length of a row of history.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of outputs.
    pub fn outputs(&self) -> usize {
        self.outputs.len()
    }

    /// Runs a series. What a NaN reaches is NaN.
    pub fn simulate(&self, series: Series) -> Result<Response, Error> {
        let rows = self.check(series)?;
        if self.depth > 0 {
            return Ok(Tape::new(self, series)?.play(self));
        }
        // A radial layer can be as wide as the data is long, so hold few rows at once.
        const BLOCK: usize = 256;
        let mut outputs = Vec::new();
        for first in (0..rows).step_by(BLOCK) {
            let sequences = BLOCK.min(rows - first);
            let inputs = &series.inputs[first * self.inputs..][..sequences * self.inputs];
            let block = Series { inputs, history: &[], sequences, steps: 1 };
            outputs.extend(Tape::new(self, block)?.play(self).outputs);
        }
        Ok(Response { outputs, history: Vec::new() })
    }

    /// Returns the number of rows.
    fn check(&self, series: Series) -> Result<usize, Error> {
        let rows = series.sequences.saturating_mul(series.steps);
        Error::check_size("inputs in all", rows.saturating_mul(self.inputs), series.inputs.len())?;
        let earlier = self.depth.saturating_mul(series.sequences).saturating_mul(self.width);
        Error::check_size("numbers of history", earlier, series.history.len())?;
        Ok(rows)
    }

    /// Whether any layer sees the past of a layer, so that no row can be skipped.
    fn remembers(&self) -> bool {
        self.nodes.iter().flat_map(Node::taps).any(|tap| tap.delay > 0 && tap.signal >= self.inputs)
    }
}

impl Node {
    /// `count` is the number of weights so far.
    fn new(
        layer: &WiredLayer,
        signals: Range<usize>,
        (inputs, places): (usize, &[Range<usize>]),
        count: &mut usize,
    ) -> Result<Self, Error> {
        let mut column = || {
            *count += layer.units;
            let too_large = Error::TooLarge { what: "weights", limit: MAX_WEIGHTS };
            if *count > MAX_WEIGHTS { Err(too_large) } else { Ok(*count - layer.units) }
        };
        let biases = layer.biased.then(&mut column).transpose()?;
        let mut wires = Vec::new();
        for link in &layer.links {
            let source = match link.source {
                Source::Inputs(ref range) if range.end <= inputs => range,
                Source::Inputs(ref range) => {
                    return Err(Error::Index { what: "input", index: range.end - 1 });
                }
                Source::Layer(index) => {
                    places.get(index).ok_or(Error::Index { what: "layer", index })?
                }
            };
            let mut taps = Vec::new();
            for &delay in &link.delays {
                for signal in source.clone() {
                    taps.push(Tap { signal, delay, first: column()? });
                }
            }
            wires.push((link.measure, taps));
        }
        Ok(Self { signals, transfer: layer.transfer, biases, multiplies: layer.multiplies, wires })
    }
}

fn in_order(mut waiting: Vec<Node>) -> Result<Vec<Node>, Error> {
    let mut ordered = Vec::new();
    while !waiting.is_empty() {
        let is_known = |tap: &Tap| {
            tap.delay > 0 || !waiting.iter().any(|node| node.signals.contains(&tap.signal))
        };
        let ready = waiting.iter().position(|node| node.taps().all(is_known));
        let looped = Error::Unsuited { trainer: "a loop of layers", need: "a delay" };
        ordered.push(waiting.remove(ready.ok_or(looped)?));
    }
    Ok(ordered)
}

/// Adds `factor` times `from` to `to`.
fn add_scaled(to: &mut [f64], factor: f64, from: &[f64]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to += factor * from);
}
