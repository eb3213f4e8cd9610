//! What full-batch methods minimise.

use faer::Mat;

use crate::{Interrupted, Precision, Threads};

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

/// A network's objective, which can also give its loss without the penalty.
pub(crate) trait Fit: GaussNewton {
    fn misfit(&mut self, weights: &[f64]) -> Result<f64, Interrupted>;

    /// The same on an even sample of the rows, if they are many enough for that to pay.
    fn glance(&mut self, weights: &[f64]) -> Option<f64>;
}
