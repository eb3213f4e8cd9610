//! Loops over unpadded rows, in plain code that the compiler turns into vectors.

use super::{Kernel, Real, Vector};

/// The dot product of a neuron's weights with a row of either precision.
pub(crate) struct Dot<'a, X> {
    pub weights: &'a [f64],
    pub row: &'a [X],
}

impl<X: Real> Kernel<f64> for Dot<'_, X> {
    type Output = f64;

    #[inline(always)]
    fn run<V: Vector<Real = f64>>(self, _: V) -> f64 {
        const CHAINS: usize = 16;
        let (weights, last_weights) = self.weights[..self.row.len()].as_chunks::<CHAINS>();
        let (row, last_values) = self.row.as_chunks::<CHAINS>();
        let mut sums = [0.0; CHAINS];
        for (weights, values) in weights.iter().zip(row) {
            for i in 0..CHAINS {
                sums[i] += weights[i] * values[i].into();
            }
        }
        let mut total = 0.0;
        for (weight, &value) in last_weights.iter().zip(last_values) {
            total += weight * value.into();
        }
        for i in 0..4 {
            total += (sums[i] + sums[i + 4]) + (sums[i + 8] + sums[i + 12]);
        }
        total
    }
}

/// Adds `factor * row` to `weights`. A weight that cancels to rounding error becomes zero, as it
/// does on paper.
pub(crate) struct AddScaled<'a, X> {
    pub weights: &'a mut [f64],
    pub row: &'a [X],
    pub factor: f64,
}

impl<X: Real> Kernel<f64> for AddScaled<'_, X> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Real = f64>>(self, _: V) {
        for (weight, &value) in self.weights.iter_mut().zip(self.row) {
            let change = self.factor * value.into();
            let sum = *weight + change;
            *weight = if sum.abs() < crate::network::TIE * change.abs() { 0.0 } else { sum };
        }
    }
}

/// Writes the `rows × columns` matrix `from` into `to` with rows and columns swapped.
pub(crate) fn transpose<T: Real, U: Real>(
    (from, from_stride): (&[T], usize),
    (to, to_stride): (&mut [U], usize),
    rows: usize,
    columns: usize,
) {
    // Four rows at a time make each store a whole short vector.
    let whole = rows - rows % 4;
    for row in (0..whole).step_by(4) {
        let [a, b, c, d] = [0, 1, 2, 3].map(|i| &from[(row + i) * from_stride..][..columns]);
        for column in 0..columns {
            let values = [a[column], b[column], c[column], d[column]].map(|v| U::of(v.into()));
            to[column * to_stride + row..][..4].copy_from_slice(&values);
        }
    }
    for row in whole..rows {
        for column in 0..columns {
            to[column * to_stride + row] = U::of(from[row * from_stride + column].into());
        }
    }
}
