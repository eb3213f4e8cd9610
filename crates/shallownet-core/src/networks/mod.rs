//! The kinds of network. Each is a shape and one flat vector of weights, which go layer by layer
//! and neuron by neuron, with each neuron's bias after its weights.

mod activation;
mod dense;
pub mod graph;
pub mod maps;
mod prototypes;
mod radial;

pub use activation::Activation;
pub(crate) use activation::{TIE, tie_slack};
pub use dense::{Embedding, Init, Layer, LayerValues, Layout, Network, Precision, Span, Waveform};
pub use prototypes::Prototypes;
pub use radial::{RadialNetwork, RadialOptions, RadialOutput, RadialSelection};

use crate::{Error, Rows};

/// The most weights that a network may have.
pub const MAX_WEIGHTS: usize = 20_000_000;
const MAX_UNITS: usize = 100_000;

fn check_limit(what: &'static str, size: usize, limit: usize) -> Result<(), Error> {
    if size > limit { Err(Error::TooLarge { what, limit }) } else { Ok(()) }
}

fn check_finite(weights: &[f64]) -> Result<(), Error> {
    let are_finite = weights.iter().all(|weight| weight.is_finite());
    if are_finite { Ok(()) } else { Err(Error::NotFinite("weights")) }
}

/// Checks the arguments of a prediction by a network with so many `inputs` and `outputs`.
pub(crate) fn check_prediction(
    inputs: usize,
    outputs: usize,
    rows: Rows,
    places: usize,
) -> Result<(), Error> {
    Error::check_size("inputs", inputs, rows.width())?;
    Error::check_size("places for outputs", rows.len().saturating_mul(outputs), places)
}

/// The weights and the bias of each neuron in a layer's part of the flat vector.
fn neurons(weights: &[f64], inputs: usize) -> impl ExactSizeIterator<Item = (&[f64], f64)> {
    weights.chunks_exact(inputs + 1).map(move |neuron| (&neuron[..inputs], neuron[inputs]))
}
