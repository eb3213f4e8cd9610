//! Loops over unpadded rows, in plain code that becomes vectors under [`super::Isa::widened`].

use super::Real;

/// The dot product of a neuron's weights with a row of either precision.
#[inline(always)]
pub(crate) fn dot<X: Real>(weights: &[f64], row: &[X]) -> f64 {
    let (weights, last_weights) = weights[..row.len()].as_chunks::<8>();
    let (row, last_values) = row.as_chunks::<8>();
    let mut total = 0.0;
    for (weight, &value) in last_weights.iter().zip(last_values) {
        total += weight * value.into();
    }
    if row.is_empty() {
        return total;
    }
    let mut sums = [0.0; 8];
    for (weights, values) in weights.iter().zip(row) {
        for i in 0..8 {
            sums[i] += weights[i] * values[i].into();
        }
    }
    total + sum_of(sums)
}

#[inline(always)]
fn sum_of(sums: [f64; 8]) -> f64 {
    // Hidden from the compiler, which would otherwise shape the loop before it to suit this sum.
    let sums = std::hint::black_box(sums);
    let halves: [f64; 4] = std::array::from_fn(|i| sums[i] + sums[i + 4]);
    (halves[0] + halves[2]) + (halves[1] + halves[3])
}

/// The sum of the magnitudes.
#[inline(always)]
pub(crate) fn size(values: &[f64]) -> f64 {
    let (eights, rest) = values.as_chunks::<8>();
    let mut sums = [0.0; 8];
    for values in eights {
        for i in 0..8 {
            sums[i] += values[i].abs();
        }
    }
    sum_of(sums) + rest.iter().map(|value| value.abs()).sum::<f64>()
}

/// Adds `factor * from` to `to`, as far as the shorter goes.
#[inline(always)]
pub(crate) fn add_multiple(to: &mut [f64], factor: f64, from: &[f64]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to += factor * from);
}

/// Adds `factor * row` to `weights`. A weight that cancels to rounding error becomes zero, as it
/// does on paper.
#[inline(always)]
pub(crate) fn add_scaled<X: Real>(weights: &mut [f64], row: &[X], factor: f64) {
    for (weight, &value) in weights.iter_mut().zip(row) {
        let change = factor * value.into();
        let sum = *weight + change;
        *weight = if sum.abs() < crate::networks::TIE * change.abs() { 0.0 } else { sum };
    }
}

/// Converts `from` into the start of `to`.
#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "a constant range unrolls")]
pub(crate) fn copy<F: Real, T: Real>(from: &[F], to: &mut [T]) {
    const RUN: usize = 8;
    let to = &mut to[..from.len()];
    let convert = |from: &[F; RUN]| from.map(|value| T::of(value.into()));
    // Rows are often short, and then the compiler's own loop spends its time on the remainder.
    let Some(last) = from.last_chunk() else {
        // A loop of fixed length unrolls, where any other would be prepared for long rows.
        for at in 0..RUN - 1 {
            let Some(&value) = from.get(at) else { return };
            to[at] = T::of(value.into());
        }
        return;
    };
    for (to, from) in to.as_chunks_mut().0.iter_mut().zip(from.as_chunks().0) {
        *to = convert(from);
    }
    to[from.len() - RUN..].copy_from_slice(&convert(last));
}

/// Writes (x − centre) / spread for each x of `from` into the start of `to`.
#[inline(always)]
pub(crate) fn scale<F: Real, T: Real>(from: &[F], centres: &[f64], spreads: &[f64], to: &mut [T]) {
    const RUN: usize = 8;
    let len = from.len();
    let (centres, spreads, to) = (&centres[..len], &spreads[..len], &mut to[..len]);
    if len < RUN {
        return (0..len).for_each(|i| to[i] = T::of((from[i].into() - centres[i]) / spreads[i]));
    }
    // As in `copy`, the last run overlaps the one before.
    for at in (0..len.div_ceil(RUN)).map(|run| (run * RUN).min(len - RUN)) {
        let (from, centres, spreads) =
            (&from[at..][..RUN], &centres[at..][..RUN], &spreads[at..][..RUN]);
        let mut scaled = [T::of(0.0); RUN];
        for i in 0..RUN {
            scaled[i] = T::of((from[i].into() - centres[i]) / spreads[i]);
        }
        to[at..][..RUN].copy_from_slice(&scaled);
    }
}
