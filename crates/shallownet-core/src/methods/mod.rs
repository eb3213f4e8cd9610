//! The training methods. A new one is a file, and a line in the table at the end of this one.

mod adam;
mod bayes;
mod bfgs;
mod cholesky;
mod competition;
mod conjugate;
mod damped;
mod descent;
mod kohonen;
mod layer_rule;
mod lbfgs;
mod least_squares;
mod line_search;
mod lm;
mod lms;
mod lvq;
mod method;
mod minibatch;
mod online;
mod perceptron;
mod rls;
mod rprop;
mod rule_pass;
mod rules;
mod scg;
mod secant;
mod sgd;
mod som;

pub use line_search::{LineSearch, SearchOptions};
pub use method::MAX_MATRIX_WEIGHTS;
pub(crate) use method::{Halt, Method, Outcome, Setup, Work};

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::kernels::{self, vectorised};
use method::{order_rows, require, require_matrix_fits};

/// How many rows are seen between changes of the weights.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Batch {
    /// This many; 1 learns per sample.
    Rows(usize),
    /// The whole data set.
    All,
}

impl Batch {
    fn size(self, rows: usize) -> usize {
        match self {
            Self::Rows(size) => size.clamp(1, rows),
            Self::All => rows,
        }
    }

    fn check(self) -> Result<(), Error> {
        let zero = Error::Setting { name: "the batch size", value: 0.0, range: "1 or more" };
        if self == Self::Rows(0) { Err(zero) } else { Ok(()) }
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    vectorised(
        #[inline(always)]
        || kernels::dot(right, left),
    )
}

fn norm(values: &[f64]) -> f64 {
    dot(values, values).sqrt()
}

/// Sets `to` to `from + factor * direction`.
fn step_from(from: &[f64], factor: f64, direction: &[f64], to: &mut [f64]) {
    to.iter_mut()
        .zip(from)
        .zip(direction)
        .for_each(|((to, from), along)| *to = from + factor * along);
}

/// A line gives a method's name, its options, and the file and type of its state. The state
/// implements [`Method`], has `fn start(options, &Setup) -> Result<Self, Error>`, and keeps the
/// options in a field `options`, or in that of the part named after `where`. What the file makes
/// public, the crate does.
macro_rules! methods {
    ($($(#[$doc:meta])* $name:ident($options:ty) => $file:ident::$state:ident $(where $part:ident)?,)*) => {
        $(#[allow(unused_imports, reason = "some files share their options")]
        pub use $file::*;)*

        /// A training method, with its own options.
        #[derive(Debug, Clone, PartialEq)]
        #[non_exhaustive]
        pub enum Algorithm {
            $($(#[$doc])* $name($options),)*
        }

        #[derive(Debug, Clone, Serialize, Deserialize)]
        pub(crate) enum State {
            $($name(Box<$file::$state>),)*
        }

        impl State {
            pub(crate) fn start(algorithm: Algorithm, setup: &Setup) -> Result<Self, Error> {
                Ok(match algorithm {
                    $(Algorithm::$name(own) => Self::$name($file::$state::start(own, setup)?.into()),)*
                })
            }

            pub(crate) fn algorithm(&self) -> Algorithm {
                match self {
                    $(Self::$name(state) => Algorithm::$name(state$(.$part)?.options.clone()),)*
                }
            }

            pub(crate) fn method(&mut self) -> &mut dyn Method {
                match self {
                    $(Self::$name(state) => &mut **state,)*
                }
            }
        }
    };
}

methods! {
    /// The error-correction rule and its kin, for one layer of hard limiters.
    Perceptron(PerceptronOptions) => perceptron::Perceptron where learner,
    /// The Widrow–Hoff rule, plain or normalised, for one linear layer.
    Lms(LmsOptions) => lms::Lms,
    /// The error-correction, Widrow–Hoff or Hebb rule, for one layer of any units.
    LayerRule(LayerRuleOptions) => layer_rule::LayerRule,
    /// Recursive least squares, for one linear layer.
    Rls(RlsOptions) => rls::Rls,
    /// Least squares by QR in one step, for one linear layer.
    LeastSquares(()) => least_squares::LeastSquares,
    /// Gradient descent, with or without momentum and an adaptive rate.
    Descent(DescentOptions) => descent::Descent,
    /// Stochastic gradient descent, in single precision.
    Sgd(SgdOptions) => sgd::Sgd,
    /// Gradient descent as the rows go by, with a rate for each weight, for a layer graph.
    Online(OnlineOptions) => online::Online,
    /// Resilient backpropagation.
    Rprop(RpropOptions) => rprop::Rprop,
    /// Scaled conjugate gradients.
    Scg(ScgOptions) => scg::Scg,
    /// Conjugate gradients with Fletcher and Reeves's β.
    FletcherReeves(SearchOptions) => conjugate::FletcherReeves,
    /// Conjugate gradients with Polak and Ribière's β.
    PolakRibiere(SearchOptions) => conjugate::PolakRibiere,
    /// Conjugate gradients with Powell–Beale restarts.
    PowellBeale(SearchOptions) => conjugate::PowellBeale,
    /// The one-step secant method.
    OneStepSecant(SearchOptions) => secant::Secant,
    /// BFGS with its whole matrix.
    Bfgs(SearchOptions) => bfgs::Bfgs,
    /// Limited-memory BFGS.
    Lbfgs(LbfgsOptions) => lbfgs::Lbfgs,
    /// Mini-batch Adam, in single precision.
    Adam(AdamOptions) => adam::Adam where stepper,
    /// Levenberg–Marquardt.
    LevenbergMarquardt(LmOptions) => lm::LevenbergMarquardt,
    /// Levenberg–Marquardt with Bayesian regularisation.
    Bayes(LmOptions) => bayes::Bayes,
    /// Kohonen's rule for prototypes, with a conscience.
    Kohonen(KohonenOptions) => kohonen::Kohonen,
    /// A self-organising map of prototypes, row by row.
    Som(SomOptions) => som::Som,
    /// A self-organising map of prototypes, all rows at once.
    BatchSom(BatchSomOptions) => som::BatchSom,
    /// Learning vector quantisation, for prototypes and rows with classes.
    Lvq(LvqOptions) => lvq::Lvq,
}
