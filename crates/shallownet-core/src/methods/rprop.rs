//! Resilient backpropagation (Riedmiller 1994, without backtracking).

use serde::{Deserialize, Serialize};

use super::{Halt, Method, Outcome, Setup, Work};
use crate::error::Range;
use crate::{Error, Objective};

/// Options of Rprop, in which each weight has its own step and follows only its gradient's sign.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct RpropOptions {
    /// Every weight's first step.
    pub first_step: f64,
    /// A step's factor when the gradient keeps its sign.
    pub increase: f64,
    /// A step's factor when the gradient flips.
    pub decrease: f64,
    /// The longest step.
    pub max_step: f64,
    /// Stop when the gradient is shorter than this.
    pub min_gradient: f64,
}

impl Default for RpropOptions {
    fn default() -> Self {
        Self { first_step: 0.07, increase: 1.2, decrease: 0.5, max_step: 50.0, min_gradient: 1e-7 }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Rprop {
    pub(super) options: RpropOptions,
    steps: Vec<f64>,
    gradient: Vec<f64>,
    last_gradient: Vec<f64>,
}

impl Rprop {
    pub(super) fn start(options: RpropOptions, setup: &Setup) -> Result<Self, Error> {
        Range::Positive.check("the first step", options.first_step)?;
        Range::AboveOne.check("the step's increase", options.increase)?;
        Range::UpToOne.check("the step's decrease", options.decrease)?;
        Range::Positive.check("the longest step", options.max_step)?;
        setup.require_slopes()?;
        let all = |value: f64| vec![value; setup.weights()];
        Ok(Self {
            options,
            steps: all(options.first_step),
            gradient: all(0.0),
            last_gradient: all(0.0),
        })
    }
}

impl Method for Rprop {
    fn epoch(&mut self, mut work: Work) -> Result<Outcome, Halt> {
        work.slope(&mut self.gradient, self.options.min_gradient.next_down())?;
        let weights = work.weights;
        let slopes = self.gradient.iter().zip(&self.last_gradient);
        for ((weight, step), (&slope, &last)) in weights.iter_mut().zip(&mut self.steps).zip(slopes)
        {
            if slope * last > 0.0 {
                *step = (*step * self.options.increase).min(self.options.max_step);
            } else if slope * last < 0.0 {
                *step *= self.options.decrease;
            }
            if slope != 0.0 {
                *weight -= step.copysign(slope);
            }
        }
        self.last_gradient.copy_from_slice(&self.gradient);
        // One evaluation here serves both the driver and the next epoch.
        work.objective.loss_and_gradient(weights, &mut self.gradient)?;
        Ok(Outcome::Stepped)
    }
}
