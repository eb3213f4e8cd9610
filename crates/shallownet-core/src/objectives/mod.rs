//! Losses, as functions of a slice of weights.

mod dense;
mod feedforward;
mod graph;
mod penalised;
mod prototypes;

pub(crate) use dense::{DenseLoss, Examples};
pub(crate) use graph::GraphLoss;
pub(crate) use penalised::PenalisedLoss;
pub use prototypes::Points;
pub(crate) use prototypes::PrototypeLoss;

use faer::Mat;

use crate::{Dataset, Error, Interrupted, Layout, Loss, Precision, Threads};

/// A function of the weights.
pub trait Objective {
    /// Its value.
    fn loss(&mut self, weights: &[f64]) -> Result<f64, Interrupted>;

    /// Its value, with its derivatives written to `gradient`.
    fn loss_and_gradient(
        &mut self,
        weights: &[f64],
        gradient: &mut [f64],
    ) -> Result<f64, Interrupted>;
}

/// A mean of squared residuals, or something that curves like one.
pub trait GaussNewton: Objective {
    /// As `loss_and_gradient`, and also writes JᵀJ to the lower triangle of `curvature`, J being
    /// the residuals' Jacobian. That matrix need be no more exact than `precision`.
    fn normal_equations(
        &mut self,
        weights: &[f64],
        precision: Precision,
        curvature: &mut Mat<f64>,
        gradient: &mut [f64],
    ) -> Result<f64, Interrupted>;

    /// What the sum of squares was divided by: the number of residuals.
    fn terms(&self) -> f64;

    /// The threads that solving its equations may use.
    fn threads(&self) -> &Threads {
        Threads::ONE
    }
}

/// One kind of network's mean loss on some rows, with no penalty. One that has a gradient
/// remembers its last evaluation, so asking again at the same weights costs nothing.
pub(crate) trait UnpenalisedLoss<'a>: Send {
    fn loss(&mut self, weights: &[f64]) -> Result<f64, Interrupted>;

    /// The same, or infinity as soon as it is sure to be above `bound`.
    fn loss_up_to(&mut self, weights: &[f64], _bound: f64) -> Result<f64, Interrupted> {
        self.loss(weights)
    }

    /// The same on an even sample of the rows, if they are many enough for that to pay.
    fn sampled_loss(&mut self, _weights: &[f64]) -> Option<f64> {
        None
    }

    fn gradient(&mut self, weights: &[f64], gradient: &mut [f64]) -> Result<(), Interrupted>;

    /// See [`GaussNewton::normal_equations`].
    fn curvature(
        &mut self,
        weights: &[f64],
        precision: Precision,
        curvature: &mut Mat<f64>,
    ) -> Result<(), Interrupted>;

    /// See [`GaussNewton::terms`].
    fn terms(&self) -> f64;

    /// The loss of a network that outputs nothing, or infinity where the loss cannot soar.
    fn idle_loss(&self) -> f64;

    // A method that learns row by row asks for the one kind that it suits.

    fn dense(&self) -> Result<(&Layout, Dataset<'a>), Error> {
        Err(OTHER_KIND)
    }

    fn graph(&mut self) -> Result<&mut GraphLoss<'a>, Error> {
        Err(OTHER_KIND)
    }

    fn prototypes(&mut self) -> Result<&mut PrototypeLoss<'a>, Error> {
        Err(OTHER_KIND)
    }
}

/// See [`UnpenalisedLoss::idle_loss`]. Each of the `targets` comes with its weight.
fn idle_loss(
    loss: Loss,
    outputs: usize,
    targets: impl ExactSizeIterator<Item = (f64, f64)>,
) -> f64 {
    let power = match loss {
        Loss::CrossEntropy => return (outputs as f64).max(2.0).ln().max(1.0),
        Loss::SquaredError => 2,
        Loss::AbsoluteError => 1,
    };
    let count = targets.len() as f64;
    targets.map(|(target, weight)| weight * target.abs().powi(power)).sum::<f64>() / count
}

const OTHER_KIND: Error =
    Error::Unsuited { trainer: "this method", need: "another kind of network" };
