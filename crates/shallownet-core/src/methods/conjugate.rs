//! Conjugate gradients (Hagan et al., Neural Network Design, 9 and 12; Powell 1977).

use serde::{Deserialize, Serialize};

use super::dot;
use super::line_search::{Move, SearchDirection, Searching};
use crate::Error;

pub(crate) type FletcherReeves = Searching<TwoTerm<false>>;
pub(crate) type PolakRibiere = Searching<TwoTerm<true>>;
pub(crate) type PowellBeale = Searching<ThreeTerm>;

/// The direction is β times the last one, less the gradient. It restarts after as many steps as
/// there are weights.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct TwoTerm<const POLAK_RIBIERE: bool> {
    steps: usize,
}

impl<const POLAK_RIBIERE: bool> SearchDirection for TwoTerm<POLAK_RIBIERE> {
    const SCALED: bool = false;

    fn start(_: usize) -> Result<Self, Error> {
        Ok(Self { steps: 0 })
    }

    fn next(&mut self, Move { gradient, change, .. }: Move, direction: &mut [f64]) -> bool {
        let before: f64 = gradient.iter().zip(change).map(|(g, y)| (g - y) * (g - y)).sum();
        let beta = dot(if POLAK_RIBIERE { change } else { gradient }, gradient) / before;
        direction.iter_mut().zip(gradient).for_each(|(d, slope)| *d = beta * *d - slope);
        self.steps += 1;
        self.steps < gradient.len()
    }

    fn restart(&mut self) {
        self.steps = 0;
    }
}

/// Beale's three-term directions, which stay conjugate to the one at the last restart, with
/// Powell's tests for when to restart.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct ThreeTerm {
    /// The direction at the last restart, and the gradient's change along it.
    anchor: (Vec<f64>, Vec<f64>),
    /// Since then.
    steps: usize,
}

impl SearchDirection for ThreeTerm {
    const SCALED: bool = false;

    fn start(weights: usize) -> Result<Self, Error> {
        Ok(Self { anchor: (vec![0.0; weights], vec![0.0; weights]), steps: 0 })
    }

    fn next(&mut self, Move { gradient, change, .. }: Move, direction: &mut [f64]) -> bool {
        let (anchor, anchor_change) = &mut self.anchor;
        let (squared, turn) = (dot(gradient, gradient), dot(gradient, change));
        let beta = turn / dot(direction, change);
        let gamma = dot(gradient, anchor_change) / dot(anchor, anchor_change);
        let descent = squared - beta * dot(direction, gradient) - gamma * dot(anchor, gradient);
        let keeps_anchor = (1..gradient.len()).contains(&self.steps)
            && (squared - turn).abs() < 0.2 * squared
            && (0.8 * squared..=1.2 * squared).contains(&descent);
        if !keeps_anchor {
            anchor.copy_from_slice(direction);
            anchor_change.copy_from_slice(change);
            self.steps = 0;
        }
        let gamma = if keeps_anchor { gamma } else { 0.0 };
        for (i, along) in direction.iter_mut().enumerate() {
            *along = beta * *along + gamma * anchor[i] - gradient[i];
        }
        self.steps += 1;
        true
    }

    fn restart(&mut self) {
        self.steps = 0;
    }
}
