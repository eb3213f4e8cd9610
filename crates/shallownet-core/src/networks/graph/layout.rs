//! The shape of a layer graph, and where each signal and weight lies.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::networks::{MAX_UNITS, check_limit};
use crate::{Activation, Error, MAX_WEIGHTS};

const MAX_LAYERS: usize = 1000;

/// Where a link starts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    /// These of the network's inputs.
    Inputs(Range<usize>),
    /// The outputs of this layer.
    Layer(usize),
}

/// How a unit compares its weights w with what a link brings, x.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    /// w·x
    Product,
    /// w·x / Σx, or w·x where that sum is 0.
    NormalisedProduct,
    /// ‖w − x‖
    Distance,
    /// −‖w − x‖
    NegativeDistance,
}

/// A matrix of weights into a layer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    /// What it reads.
    pub source: Source,
    /// It reads the source this many steps ago, for each of these in turn.
    pub delays: Vec<usize>,
    /// What it makes of that.
    pub measure: Measure,
}

/// A layer and the links into it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct GraphLayer {
    /// The number of neurons.
    pub units: usize,
    /// What they do with their net inputs.
    pub activation: Activation,
    /// Whether they have biases.
    pub biased: bool,
    /// Whether the net input is the product of the bias and the links' results, not their sum.
    pub multiplies: bool,
    /// Whether its outputs are among the network's.
    pub is_output: bool,
    /// What feeds it.
    pub links: Vec<Link>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct GraphLayout {
    pub inputs: usize,
    pub layers: Vec<GraphLayer>,
    /// One for each layer.
    pub nodes: Vec<Node>,
    pub order: Vec<usize>,
    /// The outputs' places among a row's signals.
    pub outputs: Vec<usize>,
    pub width: usize,
    pub depth: usize,
    /// Whether every net input is a sum of weights times signals, as backpropagation needs.
    pub is_weighted_sums: bool,
    /// Whether any layer sees the past of a layer, so that no row can be skipped.
    pub remembers: bool,
}

/// A layer's places.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Node {
    pub signals: Range<usize>,
    pub weights: Range<usize>,
    /// The number of values that feed each neuron, and of its weights with any bias.
    pub fan_in: usize,
    stride: usize,
    pub taps: Vec<Tap>,
    /// Each link's places among the values that feed a neuron.
    pub links: Vec<Range<usize>>,
}

/// A link's source at one of its delays.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Tap {
    pub signals: Range<usize>,
    pub delay: usize,
    /// The layer that it reads, unless it reads inputs.
    pub layer: Option<usize>,
    /// Its places among the values that feed a neuron.
    pub feed: Range<usize>,
}

impl GraphLayout {
    /// Allocates no more than a few numbers for each of the `weights` and delays that were given.
    pub(super) fn new(
        inputs: usize,
        layers: Vec<GraphLayer>,
        weights: usize,
    ) -> Result<Self, Error> {
        check_limit("layers", layers.len(), MAX_LAYERS)?;
        check_limit("weights", weights, MAX_WEIGHTS)?;
        let (mut width, mut places) = (inputs, Vec::new());
        for layer in &layers {
            let end = width.saturating_add(layer.units);
            places.push(std::mem::replace(&mut width, end)..end);
        }
        check_limit("units", width - inputs, MAX_UNITS.max(weights))?;
        let delays = layers.iter().flat_map(|layer| &layer.links).flat_map(|link| &link.delays);
        let depth = delays.copied().max().unwrap_or(0);
        check_limit("signals to remember", width.saturating_mul(depth.max(1)), MAX_WEIGHTS)?;
        let ends = layers.iter().zip(&places).filter(|(layer, _)| layer.is_output);
        let outputs: Vec<usize> = ends.flat_map(|(_, signals)| signals.clone()).collect();
        if outputs.is_empty() || places.iter().any(Range::is_empty) {
            return Err(Error::EmptyLayout);
        }

        let (mut count, mut nodes) = (0, Vec::new());
        for (layer, signals) in layers.iter().zip(&places) {
            let (taps, links) = taps(layer, inputs, &places)?;
            let fan_in = links.last().map_or(0, |link| link.end);
            let (first, stride) = (count, fan_in + usize::from(layer.biased));
            count = stride.saturating_mul(layer.units).saturating_add(count);
            let (signals, weights) = (signals.clone(), first..count);
            nodes.push(Node { signals, weights, fan_in, stride, taps, links });
        }
        Error::check_size("weights and biases", count, weights)?;
        let is_weighted_sums = layers.iter().all(|layer| {
            !layer.multiplies && layer.links.iter().all(|link| link.measure == Measure::Product)
        });
        let mut taps = nodes.iter().flat_map(|node| &node.taps);
        let remembers = taps.any(|tap| tap.delay > 0 && tap.layer.is_some());
        let order = in_order(&nodes)?;
        Ok(Self {
            inputs,
            layers,
            nodes,
            order,
            outputs,
            width,
            depth,
            is_weighted_sums,
            remembers,
        })
    }
}

impl Node {
    /// A unit's part of the flat weight vector.
    pub(crate) fn neuron(&self, unit: usize) -> Range<usize> {
        let first = self.weights.start + unit * self.stride;
        first..first + self.stride
    }
}

/// A layer's taps, and each link's places. `places` has every layer's signals.
fn taps(
    layer: &GraphLayer,
    inputs: usize,
    places: &[Range<usize>],
) -> Result<(Vec<Tap>, Vec<Range<usize>>), Error> {
    let (mut taps, mut links, mut end) = (Vec::new(), Vec::new(), 0);
    for link in &layer.links {
        let (signals, layer) = match link.source {
            Source::Inputs(ref own) if own.start <= own.end && own.end <= inputs => (own, None),
            Source::Inputs(ref own) => {
                return Err(Error::Index { what: "input", index: own.end.max(own.start) - 1 });
            }
            Source::Layer(index) => {
                (places.get(index).ok_or(Error::Index { what: "layer", index })?, Some(index))
            }
        };
        let start = end;
        for &delay in &link.delays {
            let feed = end..end + signals.len();
            end = feed.end;
            check_limit("weights", end, MAX_WEIGHTS)?;
            taps.push(Tap { signals: signals.clone(), delay, layer, feed });
        }
        links.push(start..end);
    }
    Ok((taps, links))
}

fn in_order(nodes: &[Node]) -> Result<Vec<usize>, Error> {
    let (mut order, mut is_done) = (Vec::new(), vec![false; nodes.len()]);
    while order.len() < nodes.len() {
        let is_known = |tap: &Tap| tap.delay > 0 || tap.layer.is_none_or(|layer| is_done[layer]);
        let is_ready = |&layer: &usize| !is_done[layer] && nodes[layer].taps.iter().all(is_known);
        let looped = Error::Unsuited { trainer: "a loop of layers", need: "a delay" };
        let layer = (0..nodes.len()).find(is_ready).ok_or(looped)?;
        is_done[layer] = true;
        order.push(layer);
    }
    Ok(order)
}
