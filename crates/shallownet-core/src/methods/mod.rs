//! The training methods. A new one is a file that implements [`Method`], and a line in the list
//! at the end of this one.

mod adam;
mod bayes;
mod bfgs;
mod cholesky;
mod conjugate;
mod damped;
mod descent;
mod layer_rule;
mod lbfgs;
mod least_squares;
mod line_search;
mod lm;
mod lms;
mod minibatch;
mod perceptron;
mod rls;
mod rprop;
mod rule;
mod scg;
mod secant;
mod sgd;

pub use adam::{AdamOptions, Schedule};
pub use descent::{AdaptiveRate, DescentOptions};
pub use layer_rule::{LayerRuleOptions, Signal};
pub use lbfgs::LbfgsOptions;
pub use line_search::{LineSearch, SearchOptions};
pub use lm::{LevenbergMarquardt, LmOptions};
pub use lms::{LmsOptions, max_linear_rate};
pub use perceptron::{PerceptronOptions, PerceptronRule};
pub use rls::RlsOptions;
pub use rprop::RpropOptions;
pub use scg::ScgOptions;
pub use sgd::{SgdOptions, SgdSchedule};

use serde::{Deserialize, Serialize};

use self::line_search::Searching;
use crate::objective::Fit;
use crate::{
    Activation, Context, Dataset, Diagnostics, Error, Interrupted, Loss, LossKind, Network, Seed,
    Stop, Training,
};

/// The most weights for a method that holds a matrix of weights × weights.
pub const MAX_MATRIX_WEIGHTS: usize = 4_000;

/// What a method must do. The driver does the rest.
pub(crate) trait Method {
    /// One pass over the rows, or one step of a full-batch method.
    fn epoch(&mut self, work: Work) -> Result<Outcome, Interrupted>;

    fn diagnostics(&self) -> Diagnostics {
        Diagnostics::default()
    }

    /// Called on a plateau. Returns whether it is worth going on, at a lower rate.
    fn slow_down(&mut self) -> bool {
        false
    }
}

/// What a method works with for one epoch.
pub(crate) struct Work<'a> {
    pub network: &'a mut Network,
    pub data: &'a Dataset<'a>,
    /// Remembers its last evaluation, so asking again at the same weights costs nothing.
    pub objective: &'a mut dyn Fit,
    pub loss: Loss,
    pub decay: f64,
    pub seed: Seed,
    pub epochs_done: usize,
    /// The rows may differ from those of the epoch before.
    pub first_of_run: bool,
    pub context: Context<'a>,
}

impl Work<'_> {
    /// Fills `order` with this epoch's order of rows.
    fn order_rows(&self, shuffle: bool, order: &mut Vec<u32>) {
        order.clear();
        order.extend(0..self.data.len() as u32);
        if shuffle {
            self.seed.child(self.epochs_done).random().shuffle(order);
        }
    }
}

/// How an epoch went.
pub(crate) enum Outcome {
    Stepped,
    /// Stepped, and knows the loss.
    Measured(f64, LossKind),
    /// Stepped, and there is no more to do.
    Finished(Stop),
    /// Could not step.
    Stuck(Stop),
}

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

fn require(holds: bool, trainer: &'static str, need: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Unsuited { trainer, need }) }
}

fn require_slopes(network: &Network) -> Result<(), Error> {
    let smooth = !network.layout.layers.iter().any(|layer| layer.activation.is_step());
    require(smooth, "backpropagation", "units with a slope, which hard limiters lack")
}

fn require_linear_layer(network: &Network, trainer: &'static str) -> Result<(), Error> {
    let linear = network.layout.is_single_layer()
        && network.layout.output_activation() == Activation::Linear;
    require(linear, trainer, "a single layer of linear units")
}

fn require_matrix_fits(trainer: &'static str, weights: usize) -> Result<(), Error> {
    let too_large = Error::MatrixTooLarge { trainer, weights, limit: MAX_MATRIX_WEIGHTS };
    if weights > MAX_MATRIX_WEIGHTS { Err(too_large) } else { Ok(()) }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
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

/// Each method's state has `fn start(options, &Network, &Training) -> Result<Self, Error>`.
macro_rules! methods {
    ($($(#[$doc:meta])* $name:ident($options:ty) => $state:ty $(where $part:ident)?,)*) => {
        /// A training method, with its own options.
        #[derive(Debug, Clone, PartialEq)]
        pub enum Algorithm {
            $($(#[$doc])* $name($options),)*
        }

        #[derive(Debug, Clone, Serialize, Deserialize)]
        pub(crate) enum State {
            $($name(Box<$state>),)*
        }

        impl State {
            pub(crate) fn start(network: &Network, training: &Training) -> Result<Self, Error> {
                Ok(match training.algorithm {
                    $(Algorithm::$name(options) => {
                        Self::$name(Box::new(<$state>::start(options, network, training)?))
                    })*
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
    /// Resilient backpropagation.
    Rprop(RpropOptions) => rprop::Rprop,
    /// Scaled conjugate gradients.
    Scg(ScgOptions) => scg::Scg,
    /// Conjugate gradients with Fletcher and Reeves's β.
    FletcherReeves(SearchOptions) => Searching<conjugate::FletcherReeves>,
    /// Conjugate gradients with Polak and Ribière's β.
    PolakRibiere(SearchOptions) => Searching<conjugate::PolakRibiere>,
    /// Conjugate gradients with Powell–Beale restarts.
    PowellBeale(SearchOptions) => Searching<conjugate::PowellBeale>,
    /// The one-step secant method.
    OneStepSecant(SearchOptions) => Searching<secant::Secant>,
    /// BFGS with its whole matrix.
    Bfgs(SearchOptions) => Searching<bfgs::Bfgs>,
    /// Limited-memory BFGS.
    Lbfgs(LbfgsOptions) => lbfgs::Lbfgs,
    /// Mini-batch Adam, in single precision.
    Adam(AdamOptions) => adam::Adam where stepper,
    /// Levenberg–Marquardt.
    LevenbergMarquardt(LmOptions) => lm::LevenbergMarquardt,
    /// Levenberg–Marquardt with Bayesian regularisation.
    Bayes(LmOptions) => bayes::Bayes,
}

impl State {
    /// Whether it fits all outputs with one matrix, in which no target can have its own weight.
    pub(crate) fn shares_one_matrix(&self) -> bool {
        matches!(self, Self::Rls(_) | Self::LeastSquares(_))
    }

    /// Whether it learns with no use for the loss over all rows, which would cost a pass of its own.
    pub(crate) fn only_records_loss(&self) -> bool {
        matches!(self, Self::Perceptron(_) | Self::Adam(_) | Self::Sgd(_))
    }

    /// Whether a loss of zero ends training as converged.
    pub(crate) fn corrects_errors(&self) -> bool {
        matches!(self, Self::Perceptron(perceptron) if perceptron.corrects_errors())
    }
}
