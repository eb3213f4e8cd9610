//! The matrix product, in register tiles.
//!
//! Every element is summed in the same order whatever tile it falls in, so a row's result does not
//! depend on the rows around it.
#![allow(unsafe_code, reason = "bounds are checked once per product, not per element")]

use super::{Kernel, Real, Vector};

/// A matrix read one number at a time, so that any layout will do.
#[derive(Clone, Copy)]
pub(crate) struct Operand<'a, T> {
    pub values: &'a [T],
    pub row_step: usize,
    pub column_step: usize,
}

impl<'a, T> Operand<'a, T> {
    pub(crate) fn by_rows(values: &'a [T], stride: usize) -> Self {
        Self { values, row_step: stride, column_step: 1 }
    }

    pub(crate) fn transposed(self) -> Self {
        Self { values: self.values, row_step: self.column_step, column_step: self.row_step }
    }
}

/// What each sum starts from.
#[derive(Clone, Copy)]
pub(crate) enum Start<'a, T> {
    Zero,
    /// The same row for every row of the result: a layer's biases.
    Row(&'a [T]),
    Result,
}

/// `result = start + left * right`, of shape `rows × depth` times `depth × width`.
///
/// The rows of `right` and `result` are `stride` apart, and `width` is a whole number of vectors.
pub(crate) struct Product<'a, T> {
    pub left: Operand<'a, T>,
    pub right: &'a [T],
    pub result: &'a mut [T],
    pub start: Start<'a, T>,
    pub rows: usize,
    pub depth: usize,
    pub width: usize,
    pub stride: usize,
}

impl<T: Real> Kernel<T> for Product<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Real = T>>(mut self, zero: V) {
        let Self { left, rows, depth, width, stride, .. } = self;
        if rows == 0 {
            return;
        }
        assert!(depth > 0 && width % V::LANES == 0);
        assert!((rows - 1) * left.row_step + (depth - 1) * left.column_step < left.values.len());
        assert!((depth - 1) * stride + width <= self.right.len());
        assert!((rows - 1) * stride + width <= self.result.len());

        let mut column = 0;
        while column < width {
            // Twelve sums fill the sixteen registers of AVX2 and hide the latency of a multiply-add.
            column += V::LANES
                * match (width - column) / V::LANES {
                    1 => self.panel::<V, 8, 1>(zero, column),
                    3 => self.panel::<V, 4, 3>(zero, column),
                    _ => self.panel::<V, 6, 2>(zero, column),
                };
        }
    }
}

impl<T: Real> Product<'_, T> {
    /// Fills `VECTORS` vectors of every row, and returns that number.
    #[inline(always)]
    fn panel<V: Vector<Real = T>, const ROWS: usize, const VECTORS: usize>(
        &mut self,
        zero: V,
        column: usize,
    ) -> usize {
        let mut row = 0;
        while row < self.rows {
            let left = self.rows - row;
            // Two tiles of four are quicker than a full one and a sliver.
            row += if left >= ROWS && (ROWS != 6 || left != 8) {
                self.tile::<V, ROWS, VECTORS>(zero, row, column)
            } else if left >= 4 {
                self.tile::<V, 4, VECTORS>(zero, row, column)
            } else {
                self.tile::<V, 1, VECTORS>(zero, row, column)
            };
        }
        VECTORS
    }

    /// Fills `ROWS` rows of a panel, and returns that number.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "constant ranges unroll into registers")]
    fn tile<V: Vector<Real = T>, const ROWS: usize, const VECTORS: usize>(
        &mut self,
        zero: V,
        row: usize,
        column: usize,
    ) -> usize {
        let Self { left, stride, .. } = *self;
        let span = VECTORS * V::LANES;
        let mut sums = [[zero; VECTORS]; ROWS];
        for i in 0..ROWS {
            let start = match self.start {
                Start::Zero => break,
                Start::Row(biases) => &biases[column..][..span],
                Start::Result => &self.result[(row + i) * stride + column..][..span],
            };
            for j in 0..VECTORS {
                sums[i][j] = zero.load(&start[j * V::LANES..]);
            }
        }
        for k in 0..self.depth {
            let at = k * stride + column;
            // SAFETY: k < depth and column + span <= width, which `run` checked against the length.
            let line = unsafe { self.right.get_unchecked(at..at + span) };
            let mut right = [zero; VECTORS];
            for j in 0..VECTORS {
                right[j] = zero.load(&line[j * V::LANES..]);
            }
            for i in 0..ROWS {
                let at = (row + i) * left.row_step + k * left.column_step;
                // SAFETY: row + i < rows and k < depth, which `run` checked against the length.
                let factor = zero.splat(unsafe { *left.values.get_unchecked(at) });
                for j in 0..VECTORS {
                    sums[i][j] = factor.mul_add(right[j], sums[i][j]);
                }
            }
        }
        for i in 0..ROWS {
            let at = (row + i) * stride + column;
            // SAFETY: row + i < rows and column + span <= width, which `run` checked likewise.
            let line = unsafe { self.result.get_unchecked_mut(at..at + span) };
            for j in 0..VECTORS {
                sums[i][j].store(&mut line[j * V::LANES..]);
            }
        }
        ROWS
    }
}
