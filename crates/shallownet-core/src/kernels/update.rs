//! The mini-batch methods' updates of a run of weights.

use super::{Kernel, Vector};

/// The numbers that one update shares across its weights.
#[derive(Debug, Clone, Copy)]
pub(crate) struct AdamStep {
    /// The rate. It and `epsilon` have the moments' scale and bias correction folded in.
    pub rate: f32,
    pub beta1: f32,
    pub beta2: f32,
    pub epsilon: f32,
    /// This times a weight joins its gradient.
    pub penalty: f32,
    /// The share of each weight that survives decoupled decay.
    pub kept: f32,
}

/// All four slices have one length, a whole number of vectors. The moments are kept as fading sums,
/// which are the paper's means divided by 1 − β; that saves two multiplications.
pub(crate) struct AdamUpdate<'a> {
    pub step: AdamStep,
    pub weights: &'a mut [f32],
    pub gradient: &'a [f32],
    pub sums: &'a mut [f32],
    pub squares: &'a mut [f32],
}

impl Kernel<f32> for AdamUpdate<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Real = f32>>(self, zero: V) {
        if (self.step.penalty, self.step.kept) == (0.0, 1.0) {
            self.sweep::<V, false>(zero);
        } else {
            self.sweep::<V, true>(zero);
        }
    }
}

impl AdamUpdate<'_> {
    #[inline(always)]
    fn sweep<V: Vector<Real = f32>, const DECAYS: bool>(self, zero: V) {
        let step = self.step;
        let (beta1, beta2) = (zero.splat(step.beta1), zero.splat(step.beta2));
        let (descent, epsilon) = (zero.splat(-2.0 * step.rate), zero.splat(2.0 * step.epsilon));
        let (penalty, kept) = (zero.splat(step.penalty), zero.splat(step.kept));
        // This keeps a square positive, and clear of the denormals.
        let trickle = zero.splat(1e-30);

        let lanes = V::LANES;
        let moments = self.sums.chunks_exact_mut(lanes).zip(self.squares.chunks_exact_mut(lanes));
        let values = self.weights.chunks_exact_mut(lanes).zip(self.gradient.chunks_exact(lanes));
        for ((weights, gradient), (sums, squares)) in values.zip(moments) {
            let (mut weight, mut slope) = (zero.load(weights), zero.load(gradient));
            if DECAYS {
                (weight, slope) = (weight * kept, weight.mul_add(penalty, slope));
            }
            let sum = zero.load(sums).mul_add(beta1, slope);
            let square = slope.mul_add(slope, zero.load(squares).mul_add(beta2, trickle));
            (sum / square.twice_root_plus(epsilon)).mul_add(descent, weight).store(weights);
            sum.store(sums);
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
            let step = zero.load(steps).mul_add(momentum, push);
            step.store(steps);
            (weight + if self.nesterov { step.mul_add(momentum, push) } else { step })
                .store(weights);
        }
    }
}

/// Moves each number this far towards zero, and no further.
pub(crate) struct Shrink<'a>(pub &'a mut [f32], pub f32);

impl Kernel<f32> for Shrink<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Real = f32>>(self, zero: V) {
        let (most, least) = (zero.splat(self.1), zero.splat(-self.1));
        for values in self.0.chunks_exact_mut(V::LANES) {
            let value = zero.load(values);
            (value - most.min(least.max(value))).store(values);
        }
    }
}

/// Sets tiny numbers to zero. What belongs to an idle unit decays towards the denormals, which many
/// CPUs handle very slowly; from here that takes many steps.
pub(crate) struct Flush<'a>(pub &'a mut [f32]);

impl Kernel<f32> for Flush<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Real = f32>>(self, zero: V) {
        for values in self.0.chunks_exact_mut(V::LANES) {
            let value = zero.load(values);
            value.abs().if_below(zero.constant(1e-15), zero, value).store(values);
        }
    }
}
