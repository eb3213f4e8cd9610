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
use crate::{Convention, Diagnostics, Error, GaussNewton, Loss, Objective, Precision, Stop};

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

impl Bayes {
    /// Steps downhill on β·Ed + α·Ew from the present equations, with a loss of at most `ceiling`.
    fn descend(&mut self, work: &mut Work, loss: f64, ceiling: f64) -> Result<(), Halt> {
        // Everything here is divided by β·terms, which leaves the mean loss plus a decay.
        let (terms, ratio, beta) = (work.objective.terms(), self.alpha / self.beta, self.beta);
        let penalised = |loss: f64, squares: f64| loss + ratio / terms * squares;
        let equations = self.equations.last().ok_or(Halt::Stuck(Stop::Damping))?;
        add_multiple(&mut equations.gradient, 2.0 * ratio / terms, work.weights);
        work.objective.held.mask(&mut equations.gradient);
        if self.options.convention == Convention::Standard {
            work.check_slope(&equations.gradient, self.options.min_gradient)?;
        }
        let (objective, weights) = (&mut *work.objective, &mut *work.weights);
        let before = penalised(loss, squares(weights, &objective.held));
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
        weights.copy_from_slice(&equations.trial);
        Ok(())
    }

    /// Sets α and β by the evidence, given γ and the mean `loss`.
    fn reweigh(&mut self, work: &Work, loss: f64) {
        let terms = work.objective.terms();
        self.alpha = (self.gamma / (2.0 * squares(work.weights, &work.objective.held))).min(1e100);
        if work.loss == Loss::SquaredError && terms > self.gamma {
            self.beta = ((terms - self.gamma) / (2.0 * (terms * loss))).min(1e100);
        }
    }

    fn standard_epoch(&mut self, work: &mut Work) -> Result<(), Halt> {
        let (terms, ratio, count) =
            (work.objective.terms(), self.alpha / self.beta, work.weights.len() as f64);
        // Single precision is twice as fast, and its rounding is lost in a penalty this large.
        let rough = self.mean_curvature.is_some_and(|curvature| ratio > 1e-4 * curvature);
        let precision = if rough { Precision::Single } else { Precision::Double };
        let (loss, equations) = self.equations.at(work.objective, work.weights, precision)?;
        self.mean_curvature = Some(equations.mean_curvature());
        // With fewer errors than weights, a long step can trade the whole fit for smaller weights.
        // The evidence then takes the data for noise, and every weight falls to zero.
        let is_scarce = work.loss == Loss::SquaredError && terms <= count;
        self.descend(work, loss, if is_scarce { TOLERATED_RISE * loss } else { f64::INFINITY })?;

        if self.alpha > 0.0
            && let Some(equations) = self.equations.last()
            && let Some(trace) = equations.trace_of_inverse(ratio, work.objective.threads())
        {
            self.gamma = (count - ratio * trace).max(0.0);
        }
        // The data cannot determine more weights than it has errors, so this is only a first guess.
        if is_scarce && self.gamma >= terms {
            self.gamma = terms / 2.0;
        }
        let loss = work.objective.loss(work.weights)?;
        self.reweigh(work, loss);
        Ok(())
    }

    /// Each epoch ends with the equations that the next one needs.
    fn toolbox_epoch(&mut self, work: &mut Work) -> Result<(), Halt> {
        if work.first_of_run {
            self.equations.at(work.objective, work.weights, Precision::Double)?;
        }
        let loss = work.objective.loss(work.weights)?;
        if work.epochs_done == 0 {
            // Its β is 1 on the mean error, unless the evidence gives a positive one.
            self.beta = 1.0 / work.objective.terms();
            self.reweigh(work, loss);
            self.alpha = if self.alpha < 1e100 { self.alpha } else { 1.0 };
        }
        if let Some(equations) = self.equations.last() {
            work.check_slope(&equations.gradient, self.options.min_gradient)?;
        }
        self.descend(work, loss, f64::INFINITY)?;

        let ratio = self.alpha / self.beta;
        let (loss, equations) =
            self.equations.at(work.objective, work.weights, Precision::Double)?;
        if let Some(trace) = equations.trace_keeping(ratio, work.objective.threads()) {
            self.gamma = (work.weights.len() as f64 - ratio * trace).max(0.0);
        }
        self.reweigh(work, loss);
        Ok(())
    }
}

impl Method for Bayes {
    fn epoch(&mut self, mut work: Work) -> Result<Outcome, Halt> {
        match self.options.convention {
            Convention::Standard => self.standard_epoch(&mut work)?,
            Convention::Toolbox => self.toolbox_epoch(&mut work)?,
        }
        Ok(Outcome::Stepped)
    }

    fn diagnostics(&self) -> Diagnostics {
        let (damping, effective_parameters) = (Some(self.damping), Some(self.gamma));
        Diagnostics { damping, effective_parameters, ..Diagnostics::default() }
    }
}
