//! Activations and the other element-wise steps of a pass. Lengths are whole numbers of vectors.

use super::functions::{gaussian, logistic, tanh};
use super::twin::quad;
use super::{Kernel, Real, Vector};
use crate::Activation;

/// Turns net inputs into outputs in place, and records the slopes if training needs them.
/// For an activation that spans the layer, this is what comes before the units are compared.
pub(crate) struct Activate<'a, T> {
    pub activation: Activation,
    pub values: &'a mut [T],
    pub slopes: Option<&'a mut [T]>,
}

impl<T: Real> Kernel<T> for Activate<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Real = T>>(self, zero: V) {
        let Self { activation, values, slopes } = self;
        let (most, rest) = values.split_at_mut(values.len() - values.len() % (4 * V::LANES));
        let (most_slopes, other_slopes) = slopes.map(|all| all.split_at_mut(most.len())).unzip();
        Activate { activation, values: most, slopes: most_slopes }.sweep(quad(zero));
        Activate { activation, values: rest, slopes: other_slopes }.sweep(zero);
    }
}

impl<T: Real> Activate<'_, T> {
    #[inline(always)]
    fn sweep<V: Vector<Real = T>>(self, zero: V) {
        let one = zero.constant(1.0);
        // A macro, since a closure might be compiled without the instruction set.
        macro_rules! each {
            ($net:ident => $output_and_slope:expr) => {{
                let values = self.values.chunks_exact_mut(V::LANES);
                if let Some(slopes) = self.slopes {
                    for (values, slopes) in values.zip(slopes.chunks_exact_mut(V::LANES)) {
                        let $net = zero.load(values);
                        let (output, slope) = $output_and_slope;
                        output.store(values);
                        slope.store(slopes);
                    }
                } else {
                    for values in values {
                        let $net = zero.load(values);
                        $output_and_slope.0.store(values);
                    }
                }
            }};
        }
        match self.activation {
            Activation::Linear | Activation::Softmax => each!(net => (net, one)),
            Activation::Relu => each!(net => (zero.max(net), zero.if_below(net, one, zero))),
            Activation::HardLimit => each!(net => (net.if_below(zero, zero, one), zero)),
            Activation::Sign => each!(net => (net.if_below(zero, zero - one, one), zero)),
            Activation::Logistic => each!(net => {
                let output = logistic(net);
                (output, output * (one - output))
            }),
            Activation::Tanh => each!(net => {
                let output = tanh(net);
                (output, one - output * output)
            }),
            Activation::Silu => each!(net => {
                let gate = logistic(net);
                let output = net * gate;
                (output, output.mul_add(one - gate, gate))
            }),
            Activation::Saturating => each!(net => {
                (one.min(zero.max(net)), zero.if_below(net, net.if_below(one, one, zero), zero))
            }),
            Activation::SymmetricSaturating => each!(net => {
                (one.min((zero - one).max(net)), net.abs().if_below(one, one, zero))
            }),
            Activation::Gaussian => each!(net => {
                let output = gaussian(net);
                (output, zero.constant(-2.0) * net * output)
            }),
            Activation::Triangle => each!(net => {
                let output = zero.max(one - net.abs());
                (output, zero.if_below(output, net.if_below(zero, one, zero - one), zero))
            }),
            Activation::Elliott => each!(net => {
                let divisor = one + net.abs();
                (net / divisor, one / (divisor * divisor))
            }),
            Activation::Reciprocal => each!(net => {
                let output = one / net;
                (output, (zero - output) * output)
            }),
            Activation::GaussianSoftmax => {
                each!(net => ((zero - net) * net, zero.constant(-2.0) * net))
            }
            Activation::Compete => each!(net => (net, zero)),
        }
    }
}

/// Multiplies `values` by `factors`, element by element.
pub(crate) struct Multiply<'a, T> {
    pub values: &'a mut [T],
    pub factors: &'a [T],
}

impl<T: Real> Kernel<T> for Multiply<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Real = T>>(self, zero: V) {
        let factors = self.factors.chunks_exact(V::LANES);
        for (values, factors) in self.values.chunks_exact_mut(V::LANES).zip(factors) {
            (zero.load(values) * zero.load(factors)).store(values);
        }
    }
}

/// Silences each unit whose draw, uniform on [0, 1), is below `share`, and scales up the rest.
pub(crate) struct Dropout<'a, T> {
    pub values: &'a mut [T],
    pub slopes: &'a mut [T],
    pub draws: &'a [T],
    pub share: f64,
}

impl<T: Real> Kernel<T> for Dropout<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Real = T>>(self, zero: V) {
        let (share, gain) = (zero.constant(self.share), zero.constant(1.0 / (1.0 - self.share)));
        let units =
            self.values.chunks_exact_mut(V::LANES).zip(self.slopes.chunks_exact_mut(V::LANES));
        for ((values, slopes), draws) in units.zip(self.draws.chunks_exact(V::LANES)) {
            let factor = zero.load(draws).if_below(share, zero, gain);
            (zero.load(values) * factor).store(values);
            (zero.load(slopes) * factor).store(slopes);
        }
    }
}
