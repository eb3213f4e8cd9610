//! From a state-space network to its list of operations.

use std::ops::Range;

use shallownet_core::Activation;
use shallownet_core::dynamics::{Signal, StateSpace};

use super::affine;
use crate::Bounds;
use crate::operations::Operation::{self, Activate, Clamp, Elementwise, Join, Recall};
use crate::operations::Operator::{Add, Multiply};

/// The operations so far, and where each signal is among the values kept aside.
struct Listing<'a> {
    network: &'a StateSpace,
    operations: Vec<Operation>,
    /// For each signal so far. The constant has none.
    places: Vec<Option<usize>>,
    kept: usize,
}

/// Its state is the network's memory. `readings` are the places among the `features` of each
/// measurement and of its mark of a gap.
pub(super) fn lower(
    network: &StateSpace,
    features: usize,
    readings: &[[usize; 2]],
) -> Vec<Operation> {
    let (shape, memory) = (network.shape(), network.memory());
    let given = (0..shape.states).chain(memory..memory + shape.inputs);
    let places = given.map(Some).chain([None]).collect();
    let mut own = Listing { network, operations: Vec::new(), places, kept: memory };
    own.keep(features);
    if shape.hidden > 0 {
        own.weigh(|unit| matches!(unit, Signal::Hidden(_)));
        own.operations.push(Activate(Activation::Tanh));
        own.keep_signals(shape.hidden);
    }
    own.weigh(|unit| matches!(unit, Signal::Output(_)));
    let outputs = own.keep_signals(shape.outputs);

    let reading = |part: usize| Recall(readings.iter().map(|own| memory + own[part]).collect());
    let each = |operator, number| Elementwise(operator, vec![number; shape.outputs]);
    own.operations.extend([reading(1), each(Multiply, -1.0), each(Add, 1.0)]);
    let known = own.keep(shape.outputs);
    own.operations.extend([reading(0), each(Multiply, -1.0), Join(Add, outputs.clone())]);
    own.operations.extend([each(Multiply, -1.0), Join(Multiply, known.clone())]);
    let innovations = own.keep_signals(shape.outputs);

    let corrections = own.correct(innovations);
    own.weigh(|unit| matches!(unit, Signal::Next(_)));
    own.operations.extend(corrections.map(|places| Join(Add, places)));
    let next = own.keep(shape.states);
    let at_most = |upper: usize| Clamp(vec![Bounds { lower: None, upper: Some(upper as f64) }]);
    own.operations.extend([
        Recall(known.collect()),
        layer(&[vec![1.0; shape.outputs]], &[0.0]),
        at_most(1),
    ]);
    own.operations.extend([
        Join(Add, shape.states..memory),
        at_most(network.gains().len().saturating_sub(1)),
    ]);
    let count = own.keep(1);
    own.operations.extend([
        Recall(next.chain(count).collect()),
        Operation::Delay,
        Recall(outputs.collect()),
    ]);
    own.operations
}

fn layer(weights: &[Vec<f64>], biases: &[f64]) -> Operation {
    let neurons = weights.iter().map(Vec::as_slice).zip(biases.iter().copied());
    Operation::Affine(affine(neurons, vec![0.0; biases.len()]))
}

impl Listing<'_> {
    fn keep(&mut self, count: usize) -> Range<usize> {
        self.operations.push(Operation::Keep);
        self.kept += count;
        self.kept - count..self.kept
    }

    fn keep_signals(&mut self, count: usize) -> Range<usize> {
        let places = self.keep(count);
        self.places.extend(places.clone().map(Some));
        places
    }

    /// Gives the weighted sums of some units, from all signals so far.
    fn weigh(&mut self, is_wanted: impl Fn(Signal) -> bool) {
        let (one, mut weights, mut biases) =
            (self.network.shape().place(Signal::One), Vec::new(), Vec::new());
        for (_, sources, own) in self.network.units().filter(|own| is_wanted(own.0)) {
            let mut line = vec![0.0; self.places.len()];
            sources.iter().zip(own).for_each(|(&source, weight)| line[source] += weight);
            biases.push(line.remove(one));
            weights.push(line);
        }
        self.operations.extend([
            Recall(self.places.iter().flatten().copied().collect()),
            layer(&weights, &biases),
        ]);
    }

    /// Keeps what the gains add to each state, if there are any.
    fn correct(&mut self, innovations: Range<usize>) -> Option<Range<usize>> {
        let (gains, shape) = (self.network.gains(), self.network.shape());
        let cells = gains.first()?.len();
        self.operations.push(Recall((0..shape.states).flat_map(|_| innovations.clone()).collect()));
        let repeated = self.keep(cells);
        // 1 − |count − place| is 1 at the count's own place in the table, and at most 0 elsewhere.
        let each = |operator, number| Elementwise(operator, vec![number; gains.len()]);
        let table: Vec<Vec<f64>> =
            (0..cells).map(|at| gains.iter().map(|own| own[at]).collect()).collect();
        self.operations.extend([
            Recall(vec![shape.states]),
            Operation::Distance((0..gains.len()).map(|at| vec![at as f64]).collect()),
            each(Multiply, -1.0),
            each(Add, 1.0),
            Activate(Activation::Relu),
            layer(&table, &vec![0.0; cells]),
            Join(Multiply, repeated),
        ]);
        if shape.outputs > 1 {
            let sum = |state| (0..cells).map(|at| f64::from(at / shape.outputs == state)).collect();
            self.operations
                .push(layer(&Vec::from_iter((0..shape.states).map(sum)), &vec![0.0; shape.states]));
        }
        Some(self.keep(shape.states))
    }
}
