//! From a layer graph to its list of operations.

use std::ops::Range;

use shallownet_core::graph::{LayerGraph, Link, Measure, Source};

use super::{activate, affine};
use crate::operations::{Affine, Operation, Operator};

/// The operations so far, and where each signal is among the values kept aside.
struct Listing<'a> {
    graph: &'a LayerGraph,
    operations: Vec<Operation>,
    /// Each signal's present value, once it is known.
    present: Vec<usize>,
    kept: usize,
}

/// Its state is the graph's history.
pub(super) fn lower(graph: &LayerGraph) -> Vec<Operation> {
    let (present, states) = (vec![0; graph.width()], graph.depth() * graph.width());
    let mut listing = Listing { graph, operations: Vec::new(), present, kept: states };
    listing.keep_signals(0..graph.inputs());
    for &layer in graph.order() {
        listing.net_inputs(layer);
        listing.operations.extend(activate(graph.layers()[layer].activation));
        listing.keep_signals(graph.signals(&Source::Layer(layer)));
    }
    if states > 0 {
        let places = (graph.width()..states).chain(listing.present.iter().copied()).collect();
        listing.operations.extend([Operation::Recall(places), Operation::Delay]);
    }
    let ends = (0..graph.layers().len()).filter(|&layer| graph.layers()[layer].is_output);
    let outputs = ends.flat_map(|layer| &listing.present[graph.signals(&Source::Layer(layer))]);
    listing.operations.push(Operation::Recall(outputs.copied().collect()));
    listing.operations
}

impl Listing<'_> {
    fn keep(&mut self, count: usize) -> Range<usize> {
        self.operations.push(Operation::Keep);
        self.kept += count;
        self.kept - count..self.kept
    }

    fn keep_signals(&mut self, signals: Range<usize>) {
        let places = self.keep(signals.len());
        self.present.splice(signals, places);
    }

    fn place(&self, signal: usize, delay: usize) -> usize {
        let earlier = (self.graph.depth() - delay) * self.graph.width() + signal;
        if delay == 0 { self.present[signal] } else { earlier }
    }

    /// What a link brings, in the order of its weights.
    fn feed(&self, link: &Link) -> Vec<usize> {
        let at = |&delay| self.graph.signals(&link.source).map(move |own| self.place(own, delay));
        link.delays.iter().flat_map(at).collect()
    }

    fn net_inputs(&mut self, index: usize) {
        let (graph, layer) = (self.graph, &self.graph.layers()[index]);
        let operator = if layer.multiplies { Operator::Multiply } else { Operator::Add };
        let neurons =
            || graph.neurons(index).map(|(own, bias)| (own, bias.unwrap_or(operator.identity())));
        let is_sum =
            !layer.multiplies && layer.links.iter().all(|link| link.measure == Measure::Product);
        if is_sum || layer.links.is_empty() {
            let feed = layer.links.iter().flat_map(|link| self.feed(link)).collect();
            return self.weigh(feed, affine(neurons(), graph.tie_slack(index)), Measure::Product);
        }
        let mut first = 0;
        for (at, link) in layer.links.iter().enumerate() {
            let (feed, so_far) = (self.feed(link), (at > 0).then(|| self.keep(layer.units)));
            let parts = neurons().map(|(weights, _)| (&weights[first..][..feed.len()], 0.0));
            let weights = affine(parts, vec![0.0; layer.units]);
            first += feed.len();
            self.weigh(feed, weights, link.measure);
            self.operations.extend(so_far.map(|places| Operation::Join(operator, places)));
        }
        self.operations
            .push(Operation::Elementwise(operator, neurons().map(|own| own.1).collect()));
    }

    fn weigh(&mut self, feed: Vec<usize>, mut layer: Affine, measure: Measure) {
        if feed.is_empty() {
            // Few languages have empty arrays, so some value is taken zero times.
            layer.weights.fill(vec![0.0]);
            return self.weigh(vec![self.present[0]], layer, Measure::Product);
        }
        self.operations.push(Operation::Recall(feed));
        let negate = Operation::Elementwise(Operator::Multiply, vec![-1.0; layer.bias.len()]);
        self.operations.extend(match measure {
            Measure::Product => vec![Operation::Affine(layer)],
            Measure::NormalisedProduct => vec![Operation::Normalise, Operation::Affine(layer)],
            Measure::Distance => vec![Operation::Distance(layer.weights)],
            Measure::NegativeDistance => vec![Operation::Distance(layer.weights), negate],
        });
    }
}
