//! Scaled conjugate gradients (Møller 1993).

use serde::{Deserialize, Serialize};

use super::{Halt, Method, Outcome, Setup, Work, dot, step_from};
use crate::error::Range;
use crate::{Convention, Error, Objective, Stop};

/// Options of scaled conjugate gradients.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ScgOptions {
    /// The length of the probe that measures curvature.
    pub sigma: f64,
    /// The first damping.
    pub lambda: f64,
    /// Stop when the gradient is shorter than this.
    pub min_gradient: f64,
    /// In the toolbox's, each restart by steepest descent comes an epoch later, so that the first two
    /// directions are both that.
    #[serde(default)]
    pub convention: Convention,
}

impl Default for ScgOptions {
    fn default() -> Self {
        Self { sigma: 5e-5, lambda: 5e-7, min_gradient: 1e-7, convention: Convention::Standard }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Scg {
    pub(super) options: ScgOptions,
    lambda: f64,
    direction: Vec<f64>,
    gradient: Vec<f64>,
    trial: Vec<f64>,
    trial_gradient: Vec<f64>,
}

impl Scg {
    pub(super) fn start(options: ScgOptions, setup: &Setup) -> Result<Self, Error> {
        Range::Positive.check("sigma", options.sigma)?;
        Range::Positive.check("lambda", options.lambda)?;
        setup.require_slopes()?;
        let [direction, gradient, trial, trial_gradient] = [(); 4].map(|()| setup.zeros());
        Ok(Self { options, lambda: options.lambda, direction, gradient, trial, trial_gradient })
    }
}

impl Method for Scg {
    fn epoch(&mut self, mut work: Work) -> Result<Outcome, Halt> {
        let Self { options, lambda, direction, gradient, trial, trial_gradient } = self;
        let loss = work.slope(gradient, options.min_gradient)?;
        let weights = work.weights;
        if *lambda > 1e100 {
            return Err(Halt::Stuck(Stop::Damping));
        }
        let lag = usize::from(options.convention == Convention::Toolbox);
        if work.epochs_done.saturating_sub(lag).is_multiple_of(weights.len())
            || dot(direction, gradient) == 0.0
        {
            direction.iter_mut().zip(&*gradient).for_each(|(along, slope)| *along = -slope);
        }
        let (squared_length, descent) = (dot(direction, direction), -dot(direction, gradient));

        let probe = options.sigma / squared_length.sqrt();
        step_from(weights, probe, direction, trial);
        work.objective.loss_and_gradient(trial, trial_gradient)?;
        let curvature = (dot(direction, trial_gradient) + descent) / probe;
        let mut damped = curvature + *lambda * squared_length;
        if damped <= 0.0 {
            *lambda = 2.0 * (*lambda - damped / squared_length);
            damped = curvature + *lambda * squared_length;
        }

        step_from(weights, descent / damped, direction, trial);
        let trial_loss = work.objective.loss_and_gradient(trial, trial_gradient)?;
        let agreement = 2.0 * damped * (loss - trial_loss) / (descent * descent);
        if agreement >= 0.0 {
            weights.copy_from_slice(trial);
            let beta =
                (dot(trial_gradient, trial_gradient) - dot(trial_gradient, gradient)) / descent;
            direction
                .iter_mut()
                .zip(&*trial_gradient)
                .for_each(|(along, slope)| *along = beta * *along - slope);
        }
        if agreement >= 0.75 {
            *lambda = (*lambda / 4.0).max(1e-100);
        } else if agreement < 0.25 || agreement.is_nan() {
            *lambda = (*lambda + damped * (1.0 - agreement) / squared_length).min(1e101);
        }
        Ok(Outcome::Stepped)
    }
}
