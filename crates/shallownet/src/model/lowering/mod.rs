//! From a network to its list of operations.

mod graph;
mod state_space;

use std::ops::Range;

use shallownet_core::{Activation, Embedding, Network, Prototypes, RadialNetwork, RadialOutput};

use super::Body;
use super::operations::{Affine, Operation, Operator, PeriodicEmbedding};

/// The operations from scaled inputs to so many `outputs`.
pub(super) fn lower(body: &Body, outputs: usize) -> Vec<Operation> {
    match body {
        Body::Dense(network) => dense(network),
        Body::Graph { graph, .. } => graph::lower(graph),
        Body::StateSpace { network, features, readings, .. } => {
            state_space::lower(network, *features, readings)
        }
        Body::Radial(network) => radial(network, outputs),
        Body::Prototypes(own) => prototypes(own, outputs),
    }
}

fn dense(network: &Network) -> Vec<Operation> {
    let mut operations = Vec::new();
    for (index, span) in network.layout().spans().enumerate() {
        let mut layer = affine(network.neurons(&span), network.tie_slack(&span));
        if let (0, Some(embedding)) = (index, &network.layout().embedding) {
            operations.extend(embed(network, embedding, &mut layer));
        }
        operations.push(Operation::Affine(layer));
        operations.extend(activate(span.activation));
    }
    operations
}

fn radial(network: &RadialNetwork, outputs: usize) -> Vec<Operation> {
    let (centres, sharpness) = network.units().map(|(at, own)| (at.to_vec(), own)).unzip();
    let mut operations = vec![
        Operation::Distance(centres),
        Operation::Elementwise(Operator::Multiply, sharpness),
        Operation::Activate(Activation::Gaussian),
    ];
    operations
        .extend((network.output() == RadialOutput::Normalised).then_some(Operation::Normalise));
    operations
        .push(Operation::Affine(affine(network.output_neurons(), vec![0.0; network.outputs()])));
    if network.output() == RadialOutput::Classes {
        operations.push(Operation::Activate(Activation::Compete));
        operations.extend((outputs < network.outputs()).then(|| by_class(&[0, 1], 1..2)));
    }
    operations
}

fn prototypes(prototypes: &Prototypes, outputs: usize) -> Vec<Operation> {
    let (points, biases) = prototypes.units().map(|(at, bias)| (at.to_vec(), bias)).unzip();
    vec![
        Operation::Distance(points),
        Operation::Elementwise(Operator::Multiply, vec![-1.0; prototypes.classes().len()]),
        Operation::Elementwise(Operator::Add, biases),
        Operation::Activate(Activation::Compete),
        by_class(prototypes.classes(), prototypes.outputs() - outputs..prototypes.outputs()),
    ]
}

/// For each of the `wanted` classes, the sum of the units that are of it.
fn by_class(classes: &[usize], wanted: Range<usize>) -> Operation {
    let zeros = vec![0.0; wanted.len()];
    let weights = wanted.map(|class| classes.iter().map(|&own| f64::from(own == class)).collect());
    Operation::Affine(Affine { weights: weights.collect(), bias: zeros.clone(), slack: zeros })
}

fn affine<'a>(neurons: impl Iterator<Item = (&'a [f64], f64)>, slack: Vec<f64>) -> Affine {
    let (weights, bias) = neurons.map(|(weights, bias)| (weights.to_vec(), bias)).unzip();
    Affine { weights, bias, slack }
}

fn activate(activation: Activation) -> Option<Operation> {
    (activation != Activation::Linear).then_some(Operation::Activate(activation))
}

/// The embedding's waves. Its gains go into the `first` layer.
fn embed(network: &Network, embedding: &Embedding, first: &mut Affine) -> Option<Operation> {
    let layout = network.layout();
    let (gains, waves) = network.weights()[..layout.embedding_weights()].split_at(layout.inputs);
    // Channels with no waves are zero, so their weights can go.
    let places = if waves.is_empty() { Vec::new() } else { embedding.inputs.clone() };
    let channels = places.iter().flat_map(|&at| [gains[at]; Embedding::CHANNELS]);
    let gains: Vec<f64> = gains.iter().copied().chain(channels).collect();
    for unit in &mut first.weights {
        *unit = unit.iter().zip(&gains).map(|(weight, gain)| weight * gain).collect();
    }
    (!waves.is_empty()).then(|| {
        let waves = waves.as_chunks().0.chunks(embedding.waves).map(<[_]>::to_vec).collect();
        Operation::Embed(PeriodicEmbedding { places, form: embedding.form, waves })
    })
}
