//! Every signal of a layer graph at every row, and the passes over them.

use std::ops::Range;

use super::layout::{Node, Tap};
use super::{LayerGraph, Measure, Response, Sequences};
use crate::Error;
use crate::kernels::{
    Activate, Buffer, Finish, Isa, Operand, Product, Start, add_multiple, distance, dot,
};
use crate::networks::check_limit;
use crate::pass::across_row;

const MAX_SIGNALS: usize = 100_000_000;

pub(crate) struct Tape {
    isa: Isa,
    /// The history's rows, and then the sequences'.
    signals: Vec<f64>,
    /// In training, each signal's slope by its net input, and the loss's derivative by each signal.
    slopes: Vec<f64>,
    deltas: Vec<f64>,
    /// For one layer: the values that feed it, and the loss's derivative by each.
    feed: Vec<f64>,
    feed_deltas: Vec<f64>,
    /// For one layer, padded to whole vectors: its outputs and their slopes.
    values: Vec<f64>,
    value_slopes: Vec<f64>,
    padding: usize,
    width: usize,
    /// The signals in one step, and in the history.
    step: usize,
    earlier: usize,
    rows: usize,
}

impl Tape {
    /// The sequences must have been checked.
    pub(super) fn for_prediction(graph: &LayerGraph, sequences: Sequences) -> Result<Self, Error> {
        let Sequences { inputs, history, count, steps } = sequences;
        let (isa, width, rows) = (Isa::best(), graph.width(), count * steps);
        let size = rows.saturating_mul(width).saturating_add(history.len());
        check_limit("signals to remember", size, MAX_SIGNALS)?;
        let mut signals = history.to_vec();
        signals.resize(size, 0.0);
        let lines = signals[history.len()..].chunks_mut(width);
        for (line, inputs) in lines.zip(inputs.chunks(graph.inputs().max(1))) {
            line[..inputs.len()].copy_from_slice(inputs);
        }
        let fan_in = graph.layout.nodes.iter().map(|node| node.fan_in).max().unwrap_or(0);
        let units = isa.padded::<f64>(width - graph.inputs());
        Ok(Self {
            isa,
            signals,
            slopes: Vec::new(),
            deltas: Vec::new(),
            feed: vec![0.0; fan_in],
            feed_deltas: vec![0.0; fan_in],
            values: vec![0.0; units],
            value_slopes: vec![0.0; units],
            padding: isa.padded::<f64>(1) - 1,
            width,
            step: count.saturating_mul(width),
            earlier: history.len(),
            rows,
        })
    }

    pub(crate) fn for_training(graph: &LayerGraph, sequences: Sequences) -> Result<Self, Error> {
        let tape = Self::for_prediction(graph, sequences)?;
        let size = tape.signals.len();
        Ok(Self { slopes: vec![0.0; size], deltas: vec![0.0; size], ..tape })
    }

    /// Forgets what the layers gave.
    pub(crate) fn clear(&mut self, graph: &LayerGraph) {
        let lines = self.signals[self.earlier..].chunks_mut(self.width);
        lines.for_each(|line| line[graph.inputs()..].fill(0.0));
    }

    fn start(&self, row: usize) -> usize {
        self.earlier + row * self.width
    }

    fn span(&self, row: usize, signals: &Range<usize>) -> Range<usize> {
        self.start(row) + signals.start..self.start(row) + signals.end
    }

    /// Where a tap's signals start, as seen from `row`.
    fn place(&self, row: usize, tap: &Tap) -> usize {
        self.start(row) - tap.delay * self.step + tap.signals.start
    }

    pub(crate) fn signal(&self, row: usize, signal: usize) -> f64 {
        self.signals[self.start(row) + signal]
    }

    /// What a tap brings to `row`.
    pub(crate) fn tapped(&self, row: usize, tap: &Tap) -> &[f64] {
        &self.signals[self.place(row, tap)..][..tap.signals.len()]
    }

    pub(crate) fn set_delta(&mut self, row: usize, signal: usize, delta: f64) {
        let place = self.start(row) + signal;
        self.deltas[place] = delta;
    }

    pub(super) fn play(mut self, graph: &LayerGraph) -> Response {
        (0..self.rows).for_each(|row| self.forward(graph, row));
        self.response(graph)
    }

    pub(crate) fn response(&self, graph: &LayerGraph) -> Response {
        let of_row = |row| graph.layout.outputs.iter().map(move |&signal| self.signal(row, signal));
        let history = self.signals[self.signals.len() - self.earlier..].to_vec();
        Response { outputs: (0..self.rows).flat_map(of_row).collect(), history }
    }

    /// Works out a row's signals, and clears its deltas.
    pub(crate) fn forward(&mut self, graph: &LayerGraph, row: usize) {
        self.isa.widened(
            #[inline(always)]
            || self.through_layers(graph, row),
        );
    }

    #[inline(always)]
    fn through_layers(&mut self, graph: &LayerGraph, row: usize) {
        let (line, trains) = (self.span(row, &(0..self.width)), !self.deltas.is_empty());
        if trains {
            self.deltas[line].fill(0.0);
        }
        for &layer in graph.order() {
            let (node, activation) = (&graph.layout.nodes[layer], graph.layers()[layer].activation);
            let (span, units) = (self.span(row, &node.signals), node.signals.len());
            self.gather(node, row);
            self.net_inputs(graph, layer);
            let values = &mut self.values[..(units + self.padding) & !self.padding];
            let signals = &mut self.signals[span.clone()];
            signals.copy_from_slice(&values[..units]);
            values[units..].fill(0.0);
            let slopes = trains.then_some(&mut self.value_slopes[..]);
            self.isa.run(Activate { activation, values, slopes });
            across_row(self.isa, activation, values, units);
            // The kernels' comparisons would turn a NaN into a number.
            if activation.spans_layer() && signals.iter().any(|net| net.is_nan()) {
                signals.fill(f64::NAN);
            }
            for (signal, &value) in signals.iter_mut().zip(&*values) {
                *signal = if signal.is_nan() { *signal } else { value };
            }
            if trains {
                self.slopes[span].copy_from_slice(&self.value_slopes[..units]);
            }
        }
    }

    /// Lays out what feeds a layer at `row`, in the order of a neuron's weights.
    #[inline(always)]
    fn gather(&mut self, node: &Node, row: usize) {
        for tap in &node.taps {
            let place = self.place(row, tap);
            for (value, &signal) in
                self.feed[tap.feed.clone()].iter_mut().zip(&self.signals[place..])
            {
                *value = signal;
            }
        }
    }

    /// After `gather`, leaves a layer's net inputs in `values`.
    #[inline(always)]
    fn net_inputs(&mut self, graph: &LayerGraph, index: usize) {
        let (layer, node) = (&graph.layers()[index], &graph.layout.nodes[index]);
        let nets = &mut self.values[..layer.units];
        nets.fill(0.0);
        graph.write_tie_slack(index, nets);
        for (net, (_, bias)) in nets.iter_mut().zip(graph.neurons(index)) {
            *net += bias.unwrap_or(f64::from(layer.multiplies));
        }
        for (link, places) in layer.links.iter().zip(&node.links) {
            let feed = &self.feed[places.clone()];
            let divides = link.measure == Measure::NormalisedProduct;
            let total: f64 = if divides { feed.iter().sum() } else { 0.0 };
            for (unit, net) in nets.iter_mut().enumerate() {
                let weights = &graph.weights[node.neuron(unit).start + places.start..];
                let result = match link.measure {
                    Measure::NormalisedProduct if total != 0.0 => dot(weights, feed) / total,
                    Measure::Product | Measure::NormalisedProduct => dot(weights, feed),
                    Measure::Distance => distance(weights, feed),
                    Measure::NegativeDistance => -distance(weights, feed),
                };
                *net = if layer.multiplies { *net * result } else { *net + result };
            }
        }
    }

    /// Backpropagation through time: the gradient of the loss on `rows`, which have gone forward.
    pub(crate) fn backpropagate(&mut self, graph: &LayerGraph, rows: &[u32], gradient: &mut [f64]) {
        gradient.fill(0.0);
        self.isa.widened(
            #[inline(always)]
            || {
                for &row in rows.iter().rev() {
                    self.backward(graph, row as usize, gradient);
                }
            },
        );
    }

    /// Adds a row's part to the gradient, and passes its deltas back to the signals that fed it.
    #[inline(always)]
    fn backward(&mut self, graph: &LayerGraph, row: usize, gradient: &mut [f64]) {
        for &layer in graph.order().iter().rev() {
            let node = &graph.layout.nodes[layer];
            let (span, fan_in) = (self.span(row, &node.signals), node.fan_in);
            let shared = graph.layers()[layer].activation.is_softmax();
            let mean: Option<f64> =
                shared.then(|| span.clone().map(|at| self.deltas[at] * self.signals[at]).sum());
            let passes_back = node.taps.iter().any(|tap| tap.layer.is_some());
            self.gather(node, row);
            let feed_deltas = &mut self.feed_deltas[..if passes_back { fan_in } else { 0 }];
            feed_deltas.fill(0.0);
            for (unit, at) in span.enumerate() {
                let delta = self.deltas[at];
                let delta = mean.map_or(delta, |mean| self.signals[at] * (delta - mean));
                let delta = delta * self.slopes[at];
                let (weights, bias) = gradient[node.neuron(unit)].split_at_mut(fan_in);
                add_multiple(weights, delta, &self.feed);
                add_multiple(bias, delta, &[1.0]);
                add_multiple(feed_deltas, delta, &graph.weights[node.neuron(unit)]);
            }
            for tap in node.taps.iter().filter(|tap| tap.layer.is_some()) {
                let place = self.place(row, tap);
                add_multiple(&mut self.deltas[place..], 1.0, &self.feed_deltas[tap.feed.clone()]);
            }
        }
    }

    /// Real-time recurrent learning (Williams and Zipser 1989). `slopes[d]` has, for each unit, the
    /// derivatives by all weights of its output d steps ago, padded to whole vectors. This fills
    /// `slopes[0]` for `row`. `spare` is as long as that.
    pub(crate) fn carry_slopes(
        &self,
        graph: &LayerGraph,
        row: usize,
        slopes: &mut [Buffer<f64>],
        spare: &mut [f64],
    ) {
        let width = slopes[0].len() / (self.width - graph.inputs());
        let line = |signal: usize| (signal - graph.inputs()) * width;
        for &layer in graph.order() {
            let node = &graph.layout.nodes[layer];
            let (span, units) = (self.span(row, &node.signals), node.signals.len());
            let own = &mut spare[..units * width];
            own.fill(0.0);
            for (unit, own) in own.chunks_mut(width).enumerate() {
                let own = &mut own[node.neuron(unit)];
                own[node.fan_in..].fill(1.0);
                for tap in &node.taps {
                    own[tap.feed.clone()].copy_from_slice(self.tapped(row, tap));
                }
            }
            for tap in node.taps.iter().filter(|tap| tap.layer.is_some()) {
                let weights = &graph.weights[node.weights.start + tap.feed.start..];
                self.isa.run(Product {
                    left: Operand::by_rows(weights, node.neuron(0).len()),
                    right: &slopes[tap.delay][line(tap.signals.start)..],
                    stride: width,
                    result: own,
                    start: Start::Result,
                    finish: Finish::Keep,
                    rows: units,
                    depth: tap.signals.len(),
                    width,
                    meanwhile: None,
                });
            }
            let to = &mut slopes[0][line(node.signals.start)..][..own.len()];
            self.isa.widened(
                #[inline(always)]
                || {
                    let lines = to.chunks_mut(width).zip(own.chunks(width));
                    for ((to, own), slope) in lines.zip(&self.slopes[span.clone()]) {
                        to.iter_mut().zip(own).for_each(|(to, own)| *to = slope * own);
                    }
                },
            );
            if graph.layers()[layer].activation.is_softmax() {
                share_slopes(to, &self.signals[span], width);
            }
        }
    }
}

/// Takes each unit's `count` derivatives through a softmax that gave `shares`.
fn share_slopes(slopes: &mut [f64], shares: &[f64], count: usize) {
    let mut mean = vec![0.0; count];
    slopes.chunks(count).zip(shares).for_each(|(own, &share)| add_multiple(&mut mean, share, own));
    for (own, share) in slopes.chunks_mut(count).zip(shares) {
        own.iter_mut().zip(&mean).for_each(|(own, mean)| *own = share * (*own - mean));
    }
}
