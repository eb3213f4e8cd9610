//! The damped normal equations that Levenberg–Marquardt and its Bayesian form both solve.

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::cholesky::llt::solve;
use faer::linalg::triangular_inverse::invert_lower_triangular;
use faer::{Mat, MatMut, Par};

use super::cholesky;
use crate::{GaussNewton, Interrupted, Precision, Threads};

/// JᵀJ and Jᵀr at one point, with room to solve them.
#[derive(Default)]
pub(super) struct NormalEquations(Option<Matrices>);

pub(super) struct Matrices {
    curvature: Mat<f64>,
    factor: Mat<f64>,
    scratch: MemBuffer,
    /// The gradient of the mean loss.
    pub gradient: Vec<f64>,
    step: Vec<f64>,
    pub trial: Vec<f64>,
}

// The matrices are scratch, so a copy starts without them.
impl Clone for NormalEquations {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl std::fmt::Debug for NormalEquations {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("NormalEquations")
    }
}

impl NormalEquations {
    /// Those of the last call of [`Self::at`], unless this is a copy.
    pub(super) fn last(&mut self) -> Option<&mut Matrices> {
        self.0.as_mut()
    }

    /// Returns the mean loss at `weights`, and the equations there.
    pub(super) fn at(
        &mut self,
        objective: &mut dyn GaussNewton,
        weights: &[f64],
        precision: Precision,
    ) -> Result<(f64, &mut Matrices), Interrupted> {
        let size = weights.len();
        self.0.take_if(|matrices| matrices.step.len() != size);
        let matrices = self.0.get_or_insert_with(|| Matrices {
            curvature: Mat::zeros(size, size),
            factor: Mat::zeros(size, size),
            scratch: cholesky::scratch(),
            gradient: vec![0.0; size],
            step: vec![0.0; size],
            trial: vec![0.0; size],
        });
        let loss = objective.normal_equations(
            weights,
            precision,
            &mut matrices.curvature,
            &mut matrices.gradient,
        )?;
        Ok((loss, matrices))
    }
}

impl Matrices {
    /// Factors JᵀJ + shift·I. Failure is ordinary, and means that more damping is needed.
    fn factor(&mut self, shift: f64, threads: &Threads) -> bool {
        for column in 0..self.step.len() {
            let lower = &mut self.factor.col_as_slice_mut(column)[column..];
            lower.copy_from_slice(&self.curvature.col_as_slice(column)[column..]);
            lower[0] += shift;
        }
        cholesky::factor(self.factor.as_mut(), &mut self.scratch, threads)
    }

    /// Sets `trial` to `weights` − (JᵀJ + shift·I)⁻¹Jᵀr.
    pub(super) fn try_step(&mut self, shift: f64, weights: &[f64], of: &dyn GaussNewton) -> bool {
        if !self.factor(shift, of.threads()) {
            return false;
        }
        let to_sum = of.terms() / 2.0;
        self.step.iter_mut().zip(&self.gradient).for_each(|(step, slope)| *step = to_sum * slope);
        let step = MatMut::from_column_major_slice_mut(&mut self.step, weights.len(), 1);
        let stack = MemStack::new(&mut self.scratch);
        solve::solve_in_place(self.factor.as_ref(), step, Par::Seq, stack);
        super::step_from(weights, -1.0, &self.step, &mut self.trial);
        true
    }

    /// The mean of JᵀJ's diagonal.
    pub(super) fn mean_curvature(&self) -> f64 {
        self.curvature.diagonal().column_vector().iter().sum::<f64>() / self.step.len() as f64
    }

    /// The trace of (JᵀJ + shift·I)⁻¹. It uses up JᵀJ.
    pub(super) fn trace_of_inverse(&mut self, shift: f64, threads: &Threads) -> Option<f64> {
        if !self.factor(shift, threads) {
            return None;
        }
        invert_lower_triangular(self.curvature.as_mut(), self.factor.as_ref(), Par::Seq);
        let lower =
            (0..self.step.len()).map(|column| &self.curvature.col_as_slice(column)[column..]);
        Some(lower.map(|column| super::dot(column, column)).sum())
    }

    /// As `trace_of_inverse`, but JᵀJ is kept, in a copy.
    pub(super) fn trace_keeping(&mut self, shift: f64, threads: &Threads) -> Option<f64> {
        let kept = self.curvature.clone();
        let trace = self.trace_of_inverse(shift, threads);
        self.curvature = kept;
        trace
    }
}
