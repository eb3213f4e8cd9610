//! A memory of saturating linear units (Li, Michel and Porod 1989).

use ndarray::{Array1, Array2, Axis};

use super::orthonormal_basis;
use crate::{Activation, Error, Layout, Network, Rows};

/// The time that one step stands for.
const STEP: f64 = 0.15;
/// How fast a state decays towards the plane through the patterns.
const DECAY: f64 = 10.0;

/// One layer that, fed its own outputs, rests at each row of `patterns`, whose cells are ±1.
pub fn saturating_layer(patterns: Rows) -> Result<Network, Error> {
    let cells = patterns.width();
    let layout = Layout::new(cells, [(cells, Activation::SymmetricSaturating)]);
    layout.check()?;
    let others = patterns.len().checked_sub(1).ok_or(Error::NoRows)?;
    if !patterns.all_finite() {
        return Err(Error::NotFinite("patterns"));
    }
    let last = Array1::from_shape_fn(cells, |cell| patterns.get(others, cell));
    let offset = |(row, cell)| (patterns.get(row, cell) - last[cell]) / (cells as f64).sqrt();
    let basis = orthonormal_basis(&Array2::from_shape_fn((others, cells), offset));
    let projector = basis.t().dot(&basis);

    let (growth, decay) = (STEP.exp(), (-DECAY * STEP).exp());
    // Along the plane the last pattern needs no drive, so only its part across it is left.
    let biases = (&last - &projector.dot(&last)) * ((1.0 - decay) * (1.0 + DECAY) / DECAY);
    let mut neurons = projector * (growth - decay) + Array2::<f64>::eye(cells) * decay;
    neurons.push(Axis(1), biases.view()).expect("there is a bias for each neuron");
    Network::new(layout, neurons.iter().copied().collect())
}
