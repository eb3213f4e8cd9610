//! Reading a matrix's rows out of order, as a shuffled batch does.

use std::ops::Range;

use super::{Numbers, Rows};
use crate::kernels::{Real, copy};

/// Some rows of a matrix, in any order.
#[derive(Clone, Copy)]
pub(crate) struct Picks<'a> {
    pub from: Rows<'a>,
    pub rows: &'a [u32],
}

impl Picks<'_> {
    /// Copies some columns of each row into `to`, `stride` apart.
    #[inline(always)]
    pub(crate) fn copy<T: Real>(self, columns: Range<usize>, to: &mut [T], stride: usize) {
        let starts = self.rows.iter().map(|&row| row as usize * self.from.width + columns.start);
        match self.from.values {
            Numbers::Single(values) => {
                for (at, start) in starts.enumerate() {
                    copy(&values[start..][..columns.len()], &mut to[at * stride..]);
                }
            }
            Numbers::Double(values) => {
                for (at, start) in starts.enumerate() {
                    copy(&values[start..][..columns.len()], &mut to[at * stride..]);
                }
            }
            Numbers::Scaled(scaled, rows) => {
                for (&row, to) in self.rows.iter().zip(to.chunks_mut(stride)) {
                    scaled.convert(rows[row as usize], columns.clone(), to);
                }
            }
        }
    }

    /// Starts to fetch some columns of the pick at `index`.
    #[inline]
    pub(crate) fn prefetch(self, index: usize, columns: Range<usize>) {
        self.from.prefetch(self.rows[index] as usize, columns, usize::MAX);
    }
}
