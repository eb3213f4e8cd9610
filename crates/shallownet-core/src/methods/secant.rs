//! The one-step secant method (Battiti 1992): BFGS, updated from the identity at every step.

use serde::{Deserialize, Serialize};

use super::dot;
use super::line_search::{Move, SearchDirection, Searching};
use crate::Error;

pub(crate) type Secant = Searching<OneStep>;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct OneStep;

impl SearchDirection for OneStep {
    const SCALED: bool = false;

    fn start(_: usize) -> Result<Self, Error> {
        Ok(Self)
    }

    fn next(&mut self, Move { step, gradient, change }: Move, direction: &mut [f64]) -> bool {
        let curvature = dot(step, change);
        let of_change = dot(step, gradient) / curvature;
        let of_step =
            dot(change, gradient) / curvature - (1.0 + dot(change, change) / curvature) * of_change;
        for (i, along) in direction.iter_mut().enumerate() {
            *along = of_step * step[i] + of_change * change[i] - gradient[i];
        }
        curvature > 0.0
    }
}
