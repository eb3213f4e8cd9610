//! Gradient descent, with momentum and an adaptive rate (Hagan et al., Neural Network Design, 12).

use serde::{Deserialize, Serialize};

use super::{Halt, Method, Outcome, Setup, Work, rules, step_from};
use crate::error::Range;
use crate::{Convention, Diagnostics, Error, Objective};

/// Options of gradient descent, whose step is momentum·(last step) − rate·(1 − momentum)·gradient.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct DescentOptions {
    /// The rate, or the first rate if it adapts.
    pub rate: f64,
    /// At least 0, and below 1.
    pub momentum: f64,
    /// How the rate adapts, if it does.
    pub adaptive: Option<AdaptiveRate>,
    /// Stop when the gradient is shorter than this.
    pub min_gradient: f64,
    /// In the toolbox's, a step with no momentum behind it is the whole of −rate·gradient.
    #[serde(default)]
    pub convention: Convention,
}

impl Default for DescentOptions {
    fn default() -> Self {
        Self {
            rate: 0.1,
            momentum: 0.0,
            adaptive: None,
            min_gradient: 1e-7,
            convention: Convention::Standard,
        }
    }
}

/// A rate that grows while the loss falls, and shrinks when a step has to be discarded.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct AdaptiveRate {
    /// The rate's factor after a step that lowers the loss.
    pub increase: f64,
    /// The rate's factor after a discarded step.
    pub decrease: f64,
    /// A step that multiplies the loss by more than this is discarded, and its momentum with it.
    pub tolerated_rise: f64,
}

impl Default for AdaptiveRate {
    fn default() -> Self {
        Self { increase: 1.05, decrease: 0.7, tolerated_rise: 1.04 }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Descent {
    pub(super) options: DescentOptions,
    rate: f64,
    step: Vec<f64>,
    gradient: Vec<f64>,
    trial: Vec<f64>,
}

impl Descent {
    pub(super) fn start(options: DescentOptions, setup: &Setup) -> Result<Self, Error> {
        Range::Positive.check("the rate", options.rate)?;
        Range::BelowOne.check("the momentum", options.momentum)?;
        if let Some(adaptive) = options.adaptive {
            Range::Positive.check("the rate's increase", adaptive.increase)?;
            Range::UpToOne.check("the rate's decrease", adaptive.decrease)?;
            Range::Positive.check("the tolerated rise", adaptive.tolerated_rise)?;
        }
        setup.require_slopes()?;
        Ok(Self {
            options,
            rate: options.rate,
            step: setup.zeros(),
            gradient: setup.zeros(),
            trial: setup.zeros(),
        })
    }
}

impl Method for Descent {
    fn epoch(&mut self, mut work: Work) -> Result<Outcome, Halt> {
        let DescentOptions { momentum, adaptive, min_gradient, convention, .. } = self.options;
        let loss = work.slope(&mut self.gradient, min_gradient.next_down())?;
        let weights = work.weights;
        let from_rest =
            convention == Convention::Toolbox && self.step.iter().all(|&own| own == 0.0);
        let momentum = if from_rest { 0.0 } else { momentum };
        for (step, slope) in self.step.iter_mut().zip(&self.gradient) {
            *step = rules::gradient_descent(*step, *slope, self.rate, momentum);
        }
        step_from(weights, 1.0, &self.step, &mut self.trial);
        // Taking the gradient too makes the next epoch's first evaluation free.
        let trial_loss = work.objective.loss_and_gradient(&self.trial, &mut self.gradient)?;
        if let Some(adaptive) = adaptive {
            if trial_loss.is_nan() || trial_loss > adaptive.tolerated_rise * loss {
                self.rate *= adaptive.decrease;
                self.step.fill(0.0);
                return Ok(Outcome::Stepped);
            }
            if trial_loss < loss {
                self.rate *= adaptive.increase;
            }
        }
        weights.copy_from_slice(&self.trial);
        Ok(Outcome::Stepped)
    }

    fn diagnostics(&self) -> Diagnostics {
        Diagnostics { rate: Some(self.rate), ..Diagnostics::default() }
    }
}
