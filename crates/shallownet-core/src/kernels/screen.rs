//! Passing over the rows that a lone hard limiter gets right, which is most of a perceptron's work.

use super::{Kernel, Real, Vector, copy, prefetch};
use crate::networks::TIE;

/// How many rows ahead of its turn a row is fetched.
pub(crate) const LEAD: usize = 16;

/// Counts the rows of `order`, up to `most`, that are surely right before one that may not be.
///
/// It sums in the rows' own precision and in any order, and so passes a row only if its net input is
/// too far from zero for rounding to matter. The rule itself then judges the rest.
pub(crate) struct Screen<'a, T> {
    pub inputs: &'a [T],
    /// No input is further from zero than this.
    pub magnitude: f64,
    pub targets: &'a [f64],
    /// The target of a row for which it should not fire. The others' is 1.
    pub at_rest: f64,
    pub order: &'a [u32],
    pub most: usize,
    /// Its weights, then its bias.
    pub neuron: &'a [f64],
    /// The size of its tie slack.
    pub slack: f64,
    /// Room for its weights and one more vector.
    pub links: &'a mut [T],
}

impl<T: Real> Kernel<T> for Screen<'_, T> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector<Real = T>>(self, zero: V) -> usize {
        let Self { inputs, targets, order, most, neuron, slack, .. } = self;
        let (width, weights) = (neuron.len() - 1, slack / TIE);
        let reach = weights * self.magnitude.max(1.0);
        // Outside this range, products could overflow or vanish.
        if width < V::LANES || weights < 1e-20 || !(0.0..1e30).contains(&reach) {
            return 0;
        }
        let epsilon = if T::SINGLE { f32::EPSILON.into() } else { f64::EPSILON };
        let (doubt, bias) = (slack + (width + 8) as f64 * epsilon * reach, neuron[width]);

        // A row's last vector overlaps the one before it, where its weights are zero.
        let (links, overlap) = self.links.split_at_mut(width);
        copy(&neuron[..width], links);
        let (whole, last) = (width - width % V::LANES, width - V::LANES);
        for (lane, to) in overlap[..V::LANES].iter_mut().enumerate() {
            *to = if last + lane < whole { T::of(0.0) } else { links[last + lane] };
        }
        let (links, overlap) = (&links[..whole], zero.load(overlap));

        let gain = 2.0 / (1.0 - self.at_rest);
        for (at, &row) in order[..most].iter().enumerate() {
            let line = &inputs[row as usize * width..][..width];
            let (mut sum, mut other) = (overlap * zero.load(&line[last..]), zero);
            for (links, line) in
                links.chunks_exact(V::LANES).zip(line[..whole].chunks_exact(V::LANES))
            {
                // Two sums take turns, so that neither waits for itself.
                (sum, other) = (other, zero.load(links).mul_add(zero.load(line), sum));
            }
            let (net, target) = ((sum + other).sum().into() + bias, targets[row as usize]);
            if let Some(&later) = order.get(at + LEAD) {
                prefetch(&inputs[later as usize * width..][..width], 1024);
            }
            // The class is left out of the branch, which could never foresee it.
            let side = gain * (target - 1.0) + 1.0;
            if side.abs() != 1.0 || side * net <= doubt {
                return at;
            }
        }
        most
    }
}
