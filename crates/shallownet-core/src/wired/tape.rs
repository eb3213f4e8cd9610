//! Every signal of a wired network at every row, and the passes over them.

use std::ops::Range;

use super::{Measure, Response, Series, Tap, WiredNetwork, add_scaled};
use crate::Error;

pub(super) struct Tape {
    /// The history's rows, and then the series'.
    signals: Vec<f64>,
    nets: Vec<f64>,
    /// The loss's derivative by each signal.
    deltas: Vec<f64>,
    /// One link's results.
    scratch: Vec<f64>,
    width: usize,
    /// The signals in one step, and in the history.
    step: usize,
    earlier: usize,
    rows: usize,
}

impl Tape {
    /// The series must have been checked.
    pub(super) fn new(network: &WiredNetwork, series: Series) -> Result<Self, Error> {
        const LIMIT: usize = 100_000_000;
        let (width, rows) = (network.width, series.sequences * series.steps);
        let size = rows.saturating_mul(width).saturating_add(series.history.len());
        if size > LIMIT {
            return Err(Error::TooLarge { what: "signals to remember", limit: LIMIT });
        }
        let mut signals = series.history.to_vec();
        signals.resize(size, 0.0);
        let lines = signals[series.history.len()..].chunks_mut(width);
        for (line, inputs) in lines.zip(series.inputs.chunks(network.inputs.max(1))) {
            line[..inputs.len()].copy_from_slice(inputs);
        }
        Ok(Self {
            signals,
            nets: vec![0.0; size],
            deltas: vec![0.0; size],
            scratch: vec![0.0; width],
            width,
            step: series.sequences * width,
            earlier: series.history.len(),
            rows,
        })
    }

    fn start(&self, row: usize) -> usize {
        self.earlier + row * self.width
    }

    fn span(&self, row: usize, signals: &Range<usize>) -> Range<usize> {
        self.start(row) + signals.start..self.start(row) + signals.end
    }

    fn place(&self, row: usize, tap: &Tap) -> usize {
        self.start(row) - tap.delay * self.step + tap.signal
    }

    pub(super) fn signal(&self, row: usize, signal: usize) -> f64 {
        self.signals[self.start(row) + signal]
    }

    pub(super) fn set_delta(&mut self, row: usize, signal: usize, delta: f64) {
        let place = self.start(row) + signal;
        self.deltas[place] = delta;
    }

    pub(super) fn play(mut self, network: &WiredNetwork) -> Response {
        (0..self.rows).for_each(|row| self.forward(network, row));
        self.response(network)
    }

    pub(super) fn response(&self, network: &WiredNetwork) -> Response {
        let of_row = |row| network.outputs.iter().map(move |&signal| self.signal(row, signal));
        let history = self.signals[self.signals.len() - self.earlier..].to_vec();
        Response { outputs: (0..self.rows).flat_map(of_row).collect(), history }
    }

    /// Works out a row's signals, and clears its deltas.
    pub(super) fn forward(&mut self, network: &WiredNetwork, row: usize) {
        let line = self.span(row, &(0..self.width));
        self.deltas[line].fill(0.0);
        for node in &network.nodes {
            let (span, units) = (self.span(row, &node.signals), node.signals.len());
            match node.biases {
                Some(first) => {
                    self.nets[span.clone()].copy_from_slice(&network.weights[first..][..units]);
                }
                None => self.nets[span.clone()].fill(f64::from(node.multiplies)),
            }
            for (measure, taps) in &node.wires {
                self.weigh(&network.weights, units, (*measure, taps), row);
                for (net, part) in self.nets[span.clone()].iter_mut().zip(&self.scratch) {
                    *net = if node.multiplies { *net * part } else { *net + part };
                }
            }
            node.transfer.apply(&self.nets[span.clone()], &mut self.signals[span]);
        }
    }

    /// Leaves one link's results in the scratch.
    fn weigh(&mut self, all: &[f64], units: usize, (measure, taps): (Measure, &[Tap]), row: usize) {
        self.scratch[..units].fill(0.0);
        let mut total = 0.0;
        for tap in taps {
            let value = self.signals[self.place(row, tap)];
            let (sums, weights) = (&mut self.scratch[..units], &all[tap.first..][..units]);
            total += value;
            if matches!(measure, Measure::Product | Measure::Share) {
                add_scaled(sums, value, weights);
            } else {
                sums.iter_mut().zip(weights).for_each(|(sum, w)| *sum += (w - value).powi(2));
            }
        }
        for sum in &mut self.scratch[..units] {
            match measure {
                Measure::Share if total != 0.0 => *sum /= total,
                Measure::Distance => *sum = sum.sqrt(),
                Measure::Nearness => *sum = -sum.sqrt(),
                Measure::Product | Measure::Share => {}
            }
        }
    }

    /// Adds a row's part to the gradient, and passes its deltas back to the signals that fed it.
    /// Taken from the last row to the first, this is backpropagation through time.
    pub(super) fn backward(&mut self, network: &WiredNetwork, row: usize, gradient: &mut [f64]) {
        for node in network.nodes.iter().rev() {
            let (span, units) = (self.span(row, &node.signals), node.signals.len());
            let mean: f64 = span.clone().map(|at| self.deltas[at] * self.signals[at]).sum();
            for (own, at) in self.scratch.iter_mut().zip(span) {
                let (delta, output) = (self.deltas[at], self.signals[at]);
                let delta = if node.transfer.shares() { output * (delta - mean) } else { delta };
                *own = delta * node.transfer.slope(self.nets[at], output);
            }
            if let Some(first) = node.biases {
                add_scaled(&mut gradient[first..][..units], 1.0, &self.scratch);
            }
            for tap in node.taps() {
                let (at, own) = (self.place(row, tap), &self.scratch[..units]);
                add_scaled(&mut gradient[tap.first..], self.signals[at], own);
                if tap.signal >= network.inputs {
                    let pairs = network.weights[tap.first..].iter().zip(own);
                    self.deltas[at] += pairs.map(|(weight, delta)| weight * delta).sum::<f64>();
                }
            }
        }
    }

    /// Real-time recurrent learning (Williams and Zipser 1989). `slopes[d]` has, for each unit, the
    /// derivatives by all weights of its output d steps ago. This fills `slopes[0]` for `row`.
    pub(super) fn carry_slopes(&self, network: &WiredNetwork, row: usize, slopes: &mut [Vec<f64>]) {
        let count = network.weights.len();
        let line = |signal: usize| (signal - network.inputs) * count;
        for node in &network.nodes {
            let span = self.span(row, &node.signals);
            let mut own = vec![0.0; node.signals.len() * count];
            for ((unit, own), at) in own.chunks_mut(count).enumerate().zip(span.clone()) {
                let slope = node.transfer.slope(self.nets[at], self.signals[at]);
                if let Some(first) = node.biases {
                    own[first + unit] = slope;
                }
                for tap in node.taps() {
                    own[tap.first + unit] += slope * self.signals[self.place(row, tap)];
                    if tap.signal >= network.inputs {
                        let source = &slopes[tap.delay][line(tap.signal)..];
                        add_scaled(own, slope * network.weights[tap.first + unit], source);
                    }
                }
            }
            if node.transfer.shares() {
                share_slopes(&mut own, &self.signals[span], count);
            }
            slopes[0][line(node.signals.start)..][..own.len()].copy_from_slice(&own);
        }
    }
}

/// Takes each unit's `count` derivatives through a softmax that gave `shares`.
fn share_slopes(slopes: &mut [f64], shares: &[f64], count: usize) {
    let mut mean = vec![0.0; count];
    slopes.chunks(count).zip(shares).for_each(|(own, &share)| add_scaled(&mut mean, share, own));
    for (own, share) in slopes.chunks_mut(count).zip(shares) {
        own.iter_mut().zip(&mean).for_each(|(own, mean)| *own = share * (*own - mean));
    }
}
