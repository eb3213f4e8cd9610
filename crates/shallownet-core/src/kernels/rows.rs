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

/// Adds `factor * row` to `weights`. A weight that cancels to rounding error becomes zero, as it
/// does on paper.
#[inline(always)]
pub(crate) fn add_scaled<X: Real>(weights: &mut [f64], row: &[X], factor: f64) {
    for (weight, &value) in weights.iter_mut().zip(row) {
        let change = factor * value.into();
        let sum = *weight + change;
        *weight = if sum.abs() < crate::network::TIE * change.abs() { 0.0 } else { sum };
    }
}

/// Converts `from` into the start of `to`.
#[inline(always)]
pub(crate) fn copy<F: Real, T: Real>(from: &[F], to: &mut [T]) {
    const RUN: usize = 8;
    let to = &mut to[..from.len()];
    let convert = |from: &[F; RUN]| from.map(|value| T::of(value.into()));
    // Rows are often short, and then the compiler's own loop spends its time on the remainder.
    let Some(last) = from.last_chunk() else {
        return to.iter_mut().zip(from).for_each(|(to, &from)| *to = T::of(from.into()));
    };
    for (to, from) in to.as_chunks_mut().0.iter_mut().zip(from.as_chunks().0) {
        *to = convert(from);
    }
    to[from.len() - RUN..].copy_from_slice(&convert(last));
}

/// Asks for the start of `values` to be brought into the cache, without waiting for it.
#[inline(always)]
pub(crate) fn prefetch<T>(values: &[T], most_bytes: usize) {
    fetch(values.as_ptr().cast(), size_of_val(values).min(most_bytes));
}

/// For a scan in order: the same for as many numbers some way further on.
#[inline(always)]
pub(crate) fn prefetch_beyond<T>(values: &[T]) {
    const LEAD: usize = 8192;
    fetch(values.as_ptr().cast::<i8>().wrapping_add(LEAD), size_of_val(values).min(LEAD));
}

/// The same for the first and the last number of some rows of a matrix.
#[inline(always)]
pub(crate) fn prefetch_ends<T>(values: &[T], width: usize, rows: &[u32]) {
    for first in rows.iter().map(|&row| values.as_ptr().wrapping_add(row as usize * width)) {
        fetch_line(first.cast());
        if width > 1 {
            fetch_line(first.wrapping_add(width - 1).cast());
        }
    }
}

#[inline(always)]
fn fetch(start: *const i8, bytes: usize) {
    let (mut line, end) = (start.wrapping_sub(start.addr() % 64), start.wrapping_add(bytes));
    while line < end {
        fetch_line(line);
        line = line.wrapping_add(64);
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
#[allow(unsafe_code, reason = "there is no safe prefetch")]
fn fetch_line(line: *const i8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 CPU has SSE, and a prefetch of any address is harmless.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(line) }
}

#[cfg(not(target_arch = "x86_64"))]
fn fetch_line(_: *const i8) {}
