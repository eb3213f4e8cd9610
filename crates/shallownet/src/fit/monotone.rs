//! Networks that are monotone in some inputs by the signs of their weights.
//!
//! Each value has a direction: it rises with those inputs (1), falls with them (−1), or does not
//! depend on them (0). A link's sign is the product of the directions at its ends, so every path to
//! an output rises. Units of both directions let ReLUs bend either way.

use shallownet_core::{Activation, Embedding, Layout, Network, Waveform};

use super::learner::Weights;
use crate::problem::Problem;
use crate::{Error, Setting, message};

/// One hidden unit in this many starts blind to the monotone inputs, and so is free in the others.
const FREE_EVERY: usize = 3;

/// Replaces what cannot be monotone in one of the default model's layouts.
pub(super) fn adapt(layout: &mut Layout, problem: &Problem) {
    if problem.monotone.is_empty() {
        return;
    }
    let directions = problem.directions();
    if let Some(Embedding { inputs, form: Waveform::Cosine, .. }) = &mut layout.embedding {
        inputs.retain(|&input| directions[input] == 0);
    }
    let unsuited = layout.layers.iter_mut().filter(|own| own.activation == Activation::Silu);
    unsuited.for_each(|layer| layer.activation = Activation::Relu);
}

/// The sign that each weight must keep. A unit takes the direction that its weights lean to, so a
/// network that is monotone already stays as it is. Weights that were drawn are turned to suit.
pub(super) fn signs(
    network: &mut Network,
    problem: &Problem,
    start: &Weights,
) -> Result<Vec<(usize, i8)>, Error> {
    if problem.monotone.is_empty() {
        return Ok(Vec::new());
    }
    let (layout, mut weights) = (network.layout().clone(), network.weights().to_vec());
    let (mut feeds, is_drawn) = (problem.directions(), matches!(start, Weights::Drawn(_)));
    let refusal = |what: String, cure: crate::Message| {
        let (rising, falling) = (Setting::Increasing, Setting::Decreasing);
        Err(message!("{what} cannot be monotone; drop {} and {}, or {}", rising, falling, cure)
            .into())
    };
    if let Some(layer) = layout.layers.iter().find(|own| !own.activation.is_monotone()) {
        let cure = message!("use a rising one, such as {}", Setting::Activation.is("tanh"));
        return refusal(format!("a layer with the activation {}", layer.activation.name()), cure);
    }
    let has_free_inputs = feeds.contains(&0);
    let mut signs = Vec::new();
    if let Some(Embedding { inputs, waves, form }) = &layout.embedding {
        signs.extend((0..layout.inputs).filter(|&input| feeds[input] != 0).map(|gain| (gain, 1)));
        for (index, &input) in inputs.iter().enumerate() {
            if feeds[input] != 0 && *form == Waveform::Cosine {
                return refusal("a periodic embedding".into(), "train afresh".into());
            }
            // A ramp's frequency and amplitudes agree, so each channel rises with its input.
            for wave in (index * waves..(index + 1) * waves).filter(|_| feeds[input] != 0) {
                let first = layout.inputs + wave * Embedding::WEIGHTS_PER_WAVE;
                let parts =
                    (first..first + Embedding::WEIGHTS_PER_WAVE).filter(|&at| at != first + 1);
                signs.extend(parts.map(|at| (at, sign(weights[first]))));
            }
            feeds.extend([feeds[input]; Embedding::CHANNELS]);
        }
    }
    for (depth, span) in layout.spans().enumerate() {
        let direction = |(unit, first): (usize, usize)| {
            let leaning =
                feeds.iter().zip(&weights[first..]).map(|(&feed, own)| f64::from(feed) * own);
            let direction = match depth + 1 == layout.layers.len() {
                true => 1,
                false if is_drawn && has_free_inputs && (unit + 1) % FREE_EVERY == 0 => 0,
                false => sign(leaning.sum()),
            };
            let links = feeds.iter().zip(first..).filter(|own| *own.0 != 0);
            signs.extend(links.map(|(feed, at)| (at, feed * direction)));
            direction
        };
        feeds = span.weights.step_by(span.inputs + 1).enumerate().map(direction).collect();
    }
    if is_drawn {
        signs
            .iter()
            .for_each(|&(at, sign)| weights[at] = weights[at].abs() * f64::from(sign) + 0.0);
        *network = Network::new(layout, weights)?;
    }
    Ok(signs)
}

fn sign(value: f64) -> i8 {
    i8::from(value > 0.0) - i8::from(value < 0.0)
}
