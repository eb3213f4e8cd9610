//! A network as it is written to a file, and the checks on reading one.

use serde::{Deserialize, Serialize};

use super::{Layout, Network, Precision};
use crate::Error;
use crate::networks::check_finite;

#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    layout: Layout,
    precision: Precision,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    held: Vec<usize>,
    weights: Vec<f64>,
}

impl From<Network> for Stored {
    fn from(Network { layout, mut weights, precision, held }: Network) -> Self {
        if precision == Precision::Single {
            weights.iter_mut().for_each(|weight| *weight = shortened(*weight));
        }
        Self { layout, precision, held, weights }
    }
}

/// A number with half the digits that rounds to the same `f32`.
fn shortened(weight: f64) -> f64 {
    let single = weight as f32;
    format!("{single:e}")
        .parse()
        .ok()
        .filter(|&short: &f64| short as f32 == single)
        .unwrap_or(weight)
}

impl TryFrom<Stored> for Network {
    type Error = Error;

    fn try_from(Stored { layout, precision, mut held, weights }: Stored) -> Result<Self, Error> {
        let mut network = Self::new(layout, weights)?;
        network.set_precision(precision);
        check_finite(&network.weights)?;
        if let Some(&index) = held.iter().find(|&&index| network.weights.get(index) != Some(&0.0)) {
            return Err(Error::Index { what: "zero weight", index });
        }
        held.sort_unstable();
        held.dedup();
        network.held = held;
        Ok(network)
    }
}
