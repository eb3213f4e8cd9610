//! The mini-batch methods' updates of a run of weights.

use super::{Kernel, Vector};

/// The numbers that one update shares across its weights.
#[derive(Debug, Clone, Copy)]
pub(crate) struct AdamStep {
    /// The rate, with the moments' bias correction folded in.
    pub rate: f32,
    pub beta1: f32,
    pub beta2: f32,
    pub epsilon: f32,
    /// This times a weight joins its gradient.
    pub penalty: f32,
    /// The share of each weight that survives decoupled decay.
    pub kept: f32,
}

/// All four slices have one length, a whole number of vectors.
pub(crate) struct AdamUpdate<'a> {
    pub step: AdamStep,
    pub weights: &'a mut [f32],
    pub gradient: &'a [f32],
    pub means: &'a mut [f32],
    pub squares: &'a mut [f32],
}

impl Kernel<f32> for AdamUpdate<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Real = f32>>(self, zero: V) {
        let step = self.step;
        let (beta1, beta2) = (zero.splat(step.beta1), zero.splat(step.beta2));
        let (rest1, rest2) = (zero.splat(1.0 - step.beta1), zero.splat(1.0 - step.beta2));
        let (descent, epsilon) = (zero.splat(-step.rate), zero.splat(step.epsilon));
        let (penalty, kept) = (zero.splat(step.penalty), zero.splat(step.kept));
        let least_square = zero.splat(1e-30);

        let lanes = V::LANES;
        let moments = self.means.chunks_exact_mut(lanes).zip(self.squares.chunks_exact_mut(lanes));
        let values = self.weights.chunks_exact_mut(lanes).zip(self.gradient.chunks_exact(lanes));
        for ((weights, gradient), (means, squares)) in values.zip(moments) {
            let weight = zero.load(weights);
            let slope = flush(weight.mul_add(penalty, zero.load(gradient)));
            let mean = flush(zero.load(means).mul_add(beta1, slope * rest1));
            let square = least_square.max(zero.load(squares).mul_add(beta2, slope * slope * rest2));
            flush((mean / (square.sqrt() + epsilon)).mul_add(descent, weight * kept))
                .store(weights);
            mean.store(means);
            square.store(squares);
        }
    }
}

/// A step of stochastic descent. The slices have one length, a whole number of vectors.
pub(crate) struct MomentumUpdate<'a> {
    pub rate: f32,
    pub momentum: f32,
    pub nesterov: bool,
    /// This times a weight joins its gradient.
    pub penalty: f32,
    pub weights: &'a mut [f32],
    pub gradient: &'a [f32],
    pub steps: &'a mut [f32],
}

impl Kernel<f32> for MomentumUpdate<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Real = f32>>(self, zero: V) {
        let (descent, momentum) = (zero.splat(-self.rate), zero.splat(self.momentum));
        let values =
            self.weights.chunks_exact_mut(V::LANES).zip(self.gradient.chunks_exact(V::LANES));
        for ((weights, gradient), steps) in values.zip(self.steps.chunks_exact_mut(V::LANES)) {
            let weight = zero.load(weights);
            let push = weight.mul_add(zero.splat(self.penalty), zero.load(gradient)) * descent;
            let step = flush(zero.load(steps).mul_add(momentum, push));
            step.store(steps);
            flush(weight + if self.nesterov { step.mul_add(momentum, push) } else { step })
                .store(weights);
        }
    }
}

/// What belongs to an idle unit decays towards the denormals, which many CPUs handle very slowly.
#[inline(always)]
fn flush<V: Vector>(value: V) -> V {
    value.abs().if_below(value.constant(1e-15), value.constant(0.0), value)
}
