//! Levenberg–Marquardt (Hagan and Menhaj 1994).

use serde::{Deserialize, Serialize};

use super::damped::NormalEquations;
use super::{Halt, Method, Outcome, Setup, Work, norm, require, require_matrix_fits};
use crate::error::Range;
use crate::{Convention, Diagnostics, Error, GaussNewton, Interrupted, Loss, Precision, Stop};

/// Options of Levenberg–Marquardt, whose step is −(JᵀJ + μI)⁻¹Jᵀr.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct LmOptions {
    /// The first μ.
    pub damping: f64,
    /// μ's factor after a step that lowers the loss.
    pub decrease: f64,
    /// μ's factor before another try.
    pub increase: f64,
    /// Stop when μ passes this.
    pub max_damping: f64,
    /// Stop when the gradient is shorter than this.
    pub min_gradient: f64,
    /// In the toolbox's, JᵀJ and Jᵀr are means over the errors, so μ weighs that many times more.
    /// Bayesian regularisation then starts from the evidence, and counts the effective parameters
    /// with the Jacobian after each step.
    #[serde(default)]
    pub convention: Convention,
}

impl Default for LmOptions {
    fn default() -> Self {
        Self {
            damping: 1e-3,
            decrease: 0.1,
            increase: 10.0,
            max_damping: 1e10,
            min_gradient: 1e-9,
            convention: Convention::Standard,
        }
    }
}

impl LmOptions {
    pub(super) fn check(&self) -> Result<(), Error> {
        Range::Positive.check("the damping", self.damping)?;
        Range::UpToOne.check("the damping's decrease", self.decrease)?;
        Range::AboveOne.check("the damping's increase", self.increase)?;
        Range::Positive.check("the greatest damping", self.max_damping)
    }

    /// Raises `damping` until `improves` at it, then lowers it for next time. Says if it did.
    pub(super) fn damp_until(
        &self,
        damping: &mut f64,
        mut improves: impl FnMut(f64) -> Result<bool, Interrupted>,
    ) -> Result<bool, Interrupted> {
        while *damping <= self.max_damping {
            if improves(*damping)? {
                *damping = (*damping * self.decrease).max(1e-20);
                return Ok(true);
            }
            *damping *= self.increase;
        }
        Ok(false)
    }
}

pub(super) fn require_gauss_newton(setup: &Setup) -> Result<(), Error> {
    const NAME: &str = "Levenberg–Marquardt";
    setup.require_slopes()?;
    if let Ok(layout) = setup.dense(NAME) {
        require(setup.loss != Loss::AbsoluteError, NAME, "squared error or cross-entropy")?;
        require(layout.embedding.is_none(), NAME, "a network with no embedding")?;
    } else {
        require(setup.loss == Loss::SquaredError, NAME, "squared error for a layer graph")?;
    }
    require_matrix_fits(NAME, setup.weights())
}

/// Levenberg–Marquardt by itself, for any sum of squares. Networks train through a `Trainer`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct LevenbergMarquardt {
    pub(super) options: LmOptions,
    damping: f64,
    gradient_norm: Option<f64>,
    #[serde(skip)]
    equations: NormalEquations,
}

impl LevenbergMarquardt {
    /// Checks the options.
    pub fn new(options: LmOptions) -> Result<Self, Error> {
        options.check()?;
        let (damping, equations) = (options.damping, NormalEquations::default());
        Ok(Self { options, damping, gradient_norm: None, equations })
    }

    pub(super) fn start(options: LmOptions, setup: &Setup) -> Result<Self, Error> {
        require_gauss_newton(setup)?;
        Self::new(options)
    }

    /// Moves `weights` downhill, or says why it cannot.
    pub fn step(
        &mut self,
        objective: &mut dyn GaussNewton,
        weights: &mut [f64],
    ) -> Result<Option<Stop>, Interrupted> {
        let (loss, equations) = self.equations.at(objective, weights, Precision::Double)?;
        if *self.gradient_norm.insert(norm(&equations.gradient)) <= self.options.min_gradient {
            return Ok(Some(Stop::Gradient));
        }
        let unit =
            if self.options.convention == Convention::Toolbox { objective.terms() } else { 1.0 };
        let stepped = self.options.damp_until(&mut self.damping, |damping| {
            Ok(equations.try_step(unit * damping, weights, objective)
                && objective.loss(&equations.trial)? < loss)
        })?;
        if stepped {
            weights.copy_from_slice(&equations.trial);
        }
        Ok((!stepped).then_some(Stop::Damping))
    }
}

impl Method for LevenbergMarquardt {
    fn epoch(&mut self, work: Work) -> Result<Outcome, Halt> {
        let stop = self.step(work.objective, work.weights)?;
        work.objective.gradient_norm = self.gradient_norm;
        stop.map_or(Ok(Outcome::Stepped), |stop| Err(Halt::Stuck(stop)))
    }

    fn diagnostics(&self) -> Diagnostics {
        Diagnostics { damping: Some(self.damping), ..Diagnostics::default() }
    }
}
