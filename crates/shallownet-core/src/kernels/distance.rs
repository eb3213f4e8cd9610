//! Euclidean distances, for many rows and for one. Both sum in the order of the inputs, and so give
//! the same bits.

use super::twin::quad;
use super::{Kernel, Real, Vector};

#[inline(always)]
pub(crate) fn distance(point: &[f64], row: &[f64]) -> f64 {
    point.iter().zip(row).map(|(weight, value)| (weight - value).powi(2)).sum::<f64>().sqrt()
}

/// From each neuron's weights, less its bias, to each row. `inputs` has a run for each input, and
/// `distances` one for each neuron.
pub(crate) struct Distances<'a, T> {
    pub neurons: &'a [T],
    pub inputs: &'a [T],
    pub distances: &'a mut [T],
    pub run: usize,
}

impl<T: Real> Kernel<T> for Distances<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Real = T>>(self, zero: V) {
        if self.run.is_multiple_of(4 * V::LANES) {
            self.sweep(quad(zero))
        } else {
            self.sweep(zero)
        }
    }
}

impl<T: Real> Distances<'_, T> {
    #[inline(always)]
    fn sweep<V: Vector<Real = T>>(self, zero: V) {
        let Self { neurons, inputs, distances, run } = self;
        let neurons = neurons.chunks_exact(inputs.len() / run + 1);
        for (neuron, distances) in neurons.zip(distances.chunks_exact_mut(run)) {
            for row in (0..run).step_by(V::LANES) {
                let mut sum = zero;
                for (&weight, values) in neuron.iter().zip(inputs.chunks_exact(run)) {
                    let gap = zero.splat(weight) - zero.load(&values[row..]);
                    sum = sum + gap * gap;
                }
                sum.sqrt().store(&mut distances[row..]);
            }
        }
    }
}
