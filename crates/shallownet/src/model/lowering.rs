//! From a network to its list of operations.

use shallownet_core::{Activation, Embedding, Network};

use super::operations::{Affine, Operation, PeriodicEmbedding};

pub(super) fn dense(network: &Network) -> Vec<Operation> {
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
        Operation::Embed(PeriodicEmbedding { places, waves })
    })
}
