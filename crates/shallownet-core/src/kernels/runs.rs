//! Sums and products of runs, whose lengths are whole numbers of vectors.

use super::{Kernel, Real, Vector};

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
