//! Softmax, for many rows and for one. Both sum in the order of the units, and so give the same bits.

use super::functions::exp;
use super::twin::Twin;
use super::{Kernel, Real, Vector};

/// In place, across runs that are each `run` long.
pub(crate) struct Softmax<'a, T> {
    pub values: &'a mut [T],
    pub run: usize,
}

impl<T: Real> Kernel<T> for Softmax<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Real = T>>(mut self, zero: V) {
        let twins = self.run / (2 * V::LANES);
        for twin in 0..twins {
            self.across(Twin(zero, zero), twin * 2 * V::LANES);
        }
        if twins * 2 * V::LANES < self.run {
            self.across(zero, self.run - V::LANES);
        }
    }
}

impl<T: Real> Softmax<'_, T> {
    /// Does one vector of rows.
    #[inline(always)]
    fn across<V: Vector<Real = T>>(&mut self, zero: V, row: usize) {
        let (mut top, mut total) = (zero.load(&self.values[row..]), zero);
        for nets in self.values.chunks_exact(self.run) {
            top = top.max(zero.load(&nets[row..]));
        }
        for values in self.values.chunks_exact_mut(self.run) {
            let odds = exp(zero.load(&values[row..]) - top);
            odds.store(&mut values[row..]);
            total = total + odds;
        }
        let share = zero.constant(1.0) / total;
        for values in self.values.chunks_exact_mut(self.run) {
            (zero.load(&values[row..]) * share).store(&mut values[row..]);
        }
    }
}

/// In place, over the first `units` numbers of a padded row.
pub(crate) struct RowSoftmax<'a, T> {
    pub values: &'a mut [T],
    pub units: usize,
}

impl<T: Real> Kernel<T> for RowSoftmax<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Real = T>>(self, zero: V) {
        let Self { values, units } = self;
        let mut top = values[0];
        for &net in &values[..units] {
            top = if net > top { net } else { top };
        }
        for values in values.chunks_exact_mut(V::LANES) {
            // The padding may exceed the top.
            exp(zero.min(zero.load(values) - zero.splat(top))).store(values);
        }
        let total = values[..units].iter().fold(T::of(0.0), |total, &odds| total + odds);
        let share = zero.constant(1.0) / zero.splat(total);
        for values in values.chunks_exact_mut(V::LANES) {
            (zero.load(values) * share).store(values);
        }
    }
}
