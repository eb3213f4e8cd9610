//! Activations and the other element-wise steps of a pass. Lengths are whole numbers of vectors.

use super::functions::{exp, logistic, tanh};
use super::twin::quad;
use super::{Kernel, Real, Vector};
use crate::Activation;

/// Turns net inputs into outputs in place, and records the slopes if training needs them.
/// Activations that look across a layer are left to their own steps.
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
            Activation::Linear => each!(net => (net, one)),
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
                let output = exp((zero - net) * net);
                (output, zero.constant(-2.0) * net * output)
            }),
            Activation::Softmax | Activation::Compete => {}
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

/// Sums each run, which is `run` long, into its place in `sums`.
pub(crate) struct RunSums<'a, T> {
    pub runs: &'a [T],
    pub run: usize,
    pub sums: &'a mut [T],
    pub accumulate: bool,
}

impl<T: Real> Kernel<T> for RunSums<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Real = T>>(self, zero: V) {
        // Four runs at a time share the cost of the loop, which is short.
        let (fours, rest) = self.sums.as_chunks_mut::<4>();
        let (most, last) = self.runs.split_at(4 * fours.len() * self.run);
        for (at, sums) in fours.iter_mut().enumerate() {
            sum_runs(zero, (&most[4 * at * self.run..], self.run), sums, self.accumulate);
        }
        for (at, sum) in rest.iter_mut().enumerate() {
            sum_runs(
                zero,
                (&last[at * self.run..], self.run),
                std::array::from_mut(sum),
                self.accumulate,
            );
        }
    }
}

#[inline(always)]
fn sum_runs<V: Vector, const RUNS: usize>(
    zero: V,
    (runs, run): (&[V::Real], usize),
    sums: &mut [V::Real; RUNS],
    accumulate: bool,
) {
    let (runs, mut totals): ([_; RUNS], _) =
        (std::array::from_fn(|i| &runs[i * run..][..run]), [zero; RUNS]);
    let mut at = 0;
    while at + V::LANES <= run {
        for (total, own) in totals.iter_mut().zip(runs) {
            *total = *total + zero.load(&own[at..]);
        }
        at += V::LANES;
    }
    for (sum, total) in sums.iter_mut().zip(totals) {
        *sum = if accumulate { *sum + total.sum() } else { total.sum() };
    }
}

/// The dot product of two runs.
pub(crate) struct PaddedDot<'a, T>(pub &'a [T], pub &'a [T]);

impl<T: Real> Kernel<T> for PaddedDot<'_, T> {
    type Output = T;

    #[inline(always)]
    fn run<V: Vector<Real = T>>(self, zero: V) -> T {
        let mut sum = zero;
        for (left, right) in self.0.chunks_exact(V::LANES).zip(self.1.chunks_exact(V::LANES)) {
            sum = zero.load(left).mul_add(zero.load(right), sum);
        }
        sum.sum()
    }
}

/// Multiplies pairs of runs, element by element. Runs of `len` numbers lie `stride` apart in both.
pub(crate) struct Times<'a, T> {
    pub runs: &'a [T],
    pub pairs: &'a [[u32; 2]],
    pub products: &'a mut [T],
    pub len: usize,
    pub stride: usize,
}

impl<T: Real> Kernel<T> for Times<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Real = T>>(self, zero: V) {
        let Self { runs, pairs, products, len, stride } = self;
        for (at, pair) in pairs.iter().enumerate() {
            let [left, right] =
                pair.map(|run| runs[run as usize * stride..][..len].chunks_exact(V::LANES));
            let to = products[at * stride..][..len].chunks_exact_mut(V::LANES);
            for (to, (left, right)) in to.zip(left.zip(right)) {
                (zero.load(left) * zero.load(right)).store(to);
            }
        }
    }
}
