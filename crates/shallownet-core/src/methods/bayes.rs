//! Levenberg–Marquardt with Bayesian regularisation (MacKay 1992; Foresee and Hagan 1997).
//!
//! Each step lowers β·Ed + α·Ew, the weighted sums of squared errors and squared weights, and the
//! evidence then re-estimates α and β. With cross-entropy, Ed is the deviance and β stays ½.

use serde::{Deserialize, Serialize};

use super::damped::NormalEquations;
use super::lm::{LmOptions, require_gauss_newton};
use super::{Halt, Method, Outcome, Setup, Work, require};
use crate::kernels::add_multiple;
use crate::train::Held;
use crate::{Diagnostics, Error, GaussNewton, Loss, Objective, Precision, Stop};

/// How much one step may multiply the squared errors by, where they are fewer than the weights.
const TOLERATED_RISE: f64 = 1.2;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Bayes {
    pub(super) options: LmOptions,
    damping: f64,
    alpha: f64,
    beta: f64,
    /// The effective number of parameters.
    gamma: f64,
    mean_curvature: Option<f64>,
    #[serde(skip)]
    equations: NormalEquations,
}

impl Bayes {
    pub(super) fn start(options: LmOptions, setup: &Setup) -> Result<Self, Error> {
        options.check()?;
        require_gauss_newton(setup)?;
        let need = "a weight decay of 0, as it finds its own";
        require(setup.decay == 0.0, "Bayesian regularisation", need)?;
        // Classes that separate would drive unpenalised weights to infinity in the first steps.
        let (alpha, beta) = if setup.loss == Loss::CrossEntropy { (0.01, 0.5) } else { (0.0, 1.0) };
        let gamma = setup.free_weights() as f64;
        let (damping, equations) = (options.damping, NormalEquations::default());
        Ok(Self { options, damping, alpha, beta, gamma, mean_curvature: None, equations })
    }
}

/// Ew. A held weight is no guess, so the prior leaves it out.
fn squares(weights: &[f64], held: &Held) -> f64 {
    (0..weights.len()).filter(|&at| !held.contains(at)).map(|at| weights[at] * weights[at]).sum()
}

impl Method for Bayes {
    fn epoch(&mut self, mut work: Work) -> Result<Outcome, Halt> {
        let Self { alpha, beta, .. } = *self;
        // Single precision is twice as fast, and its rounding is lost in a penalty this large.
        let rough = self.mean_curvature.is_some_and(|curvature| alpha / beta > 1e-4 * curvature);
        let precision = if rough { Precision::Single } else { Precision::Double };
        let (loss, equations) = self.equations.at(work.objective, work.weights, precision)?;
        self.mean_curvature = Some(equations.mean_curvature());
        // Everything below is divided by β·terms, which leaves the mean loss plus a decay.
        let (terms, ratio) = (work.objective.terms(), alpha / beta);
        let penalised = |loss: f64, squares: f64| loss + ratio / terms * squares;
        add_multiple(&mut equations.gradient, 2.0 * ratio / terms, work.weights);
        work.objective.held.mask(&mut equations.gradient);
        work.check_slope(&equations.gradient, self.options.min_gradient)?;
        let (objective, weights) = (work.objective, work.weights);

        let before = penalised(loss, squares(weights, &objective.held));
        // With fewer errors than weights, a long step can trade the whole fit for smaller weights.
        // The evidence then takes the data for noise, and every weight falls to zero.
        let is_scarce = work.loss == Loss::SquaredError && terms <= weights.len() as f64;
        let ceiling = if is_scarce { TOLERATED_RISE * loss } else { f64::INFINITY };
        let stepped = self.options.damp_until(&mut self.damping, |damping| {
            if !equations.try_step(ratio + damping / beta, weights, objective) {
                return Ok(false);
            }
            let after = objective.loss(&equations.trial)?;
            Ok(after <= ceiling
                && penalised(after, squares(&equations.trial, &objective.held)) < before)
        })?;
        if !stepped {
            return Err(Halt::Stuck(Stop::Damping));
        }
        weights.copy_from_slice(&objective.held.projected(&equations.trial));

        if alpha > 0.0
            && let Some(trace) = equations.trace_of_inverse(ratio, objective.threads())
        {
            self.gamma = (weights.len() as f64 - ratio * trace).max(0.0);
        }
        // The data cannot determine more weights than it has errors, so this is only a first guess.
        if is_scarce && self.gamma >= terms {
            self.gamma = terms / 2.0;
        }
        let squared_errors = terms * objective.loss(weights)?;
        self.alpha = (self.gamma / (2.0 * squares(weights, &objective.held))).min(1e100);
        if work.loss == Loss::SquaredError && terms > self.gamma {
            self.beta = ((terms - self.gamma) / (2.0 * squared_errors)).min(1e100);
        }
        Ok(Outcome::Stepped)
    }

    fn diagnostics(&self) -> Diagnostics {
        let (damping, effective_parameters) = (Some(self.damping), Some(self.gamma));
        Diagnostics { damping, effective_parameters, ..Diagnostics::default() }
    }
}
