//! The matrix product, in register tiles.
//!
//! Every element is summed in the same order whatever tile it falls in, so a row's result does not
//! depend on the rows around it.
#![allow(unsafe_code, reason = "bounds are checked once per product, not per element")]

use super::{FEW_REGISTERS, Kernel, Real, Vector};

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
    /// One number for each row of the result.
    Column(&'a [T]),
    Result,
}

/// What is done to each sum while it is still in a register. A slice is shaped like the result.
#[derive(Clone, Copy)]
pub(crate) enum Finish<'a, T> {
    Keep,
    /// A negative sum becomes zero.
    Rectify,
    Times(&'a [T]),
    /// The sum becomes zero unless this number is positive.
    Gate(&'a [T]),
}

/// `result = finish(start + left * right)`, of shape `rows × depth` times `depth × width`.
///
/// `width` is a whole number of vectors. The rows of `result` lie side by side, and those of
/// `right` lie `stride` apart.
pub(crate) struct Product<'a, T> {
    pub left: Operand<'a, T>,
    pub right: &'a [T],
    pub stride: usize,
    pub result: &'a mut [T],
    pub start: Start<'a, T>,
    pub finish: Finish<'a, T>,
    pub rows: usize,
    pub depth: usize,
    pub width: usize,
    /// Called before each full tile. Fetching a little here for later work costs no time.
    pub meanwhile: Option<&'a mut dyn FnMut()>,
}

impl<T: Real> Kernel<T> for Product<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Real = T>>(mut self, zero: V) {
        let Self { left, rows, depth, width, stride, .. } = self;
        if rows == 0 {
            return;
        }
        assert!(depth > 0 && width % V::LANES == 0 && rows * width <= self.result.len());
        assert!((rows - 1) * left.row_step + (depth - 1) * left.column_step < left.values.len());
        assert!((depth - 1) * stride + width <= self.right.len());
        assert!(!matches!(self.start, Start::Column(own) if own.len() < rows));
        assert!(
            !matches!(self.finish, Finish::Times(own) | Finish::Gate(own) if own.len() < rows * width)
        );

        // A tile needs eight sums to hide the latency of a multiply-add, and more than six by two
        // overflow the sixteen registers of AVX2.
        let many_registers = const { V::LANES * size_of::<T>() == 64 };
        let mut column = 0;
        while column < width {
            column += V::LANES
                * match (rows, (width - column) / V::LANES) {
                    (1, 8..) => self.panel::<V, 1, 8>(zero, column),
                    (..4, 4..) => self.panel::<V, 2, 4>(zero, column),
                    (_, 3 | 6 | 9) if many_registers => self.panel::<V, 8, 3>(zero, column),
                    (_, 5) if many_registers => self.panel::<V, 4, 5>(zero, column),
                    (_, 4..) if many_registers => self.panel::<V, 6, 4>(zero, column),
                    (_, 1) => self.panel::<V, 8, 1>(zero, column),
                    _ if FEW_REGISTERS => self.panel::<V, 4, 2>(zero, column),
                    (_, 3) => self.panel::<V, 3, 3>(zero, column),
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
        // Two tiles of four are quicker than a full one and a sliver.
        let spared = if ROWS == 6 && self.rows % 6 == 2 { 8 } else { 0 };
        let mut row = 0;
        while row + ROWS + spared <= self.rows {
            if let Some(fetch) = &mut self.meanwhile {
                fetch();
            }
            row += self.tile::<V, ROWS, VECTORS>(zero, row, column);
        }
        while const { ROWS > 4 } && row + 4 <= self.rows {
            row += self.tile::<V, 4, VECTORS>(zero, row, column);
        }
        if const { ROWS > 2 } && row + 2 <= self.rows {
            row += self.tile::<V, 2, VECTORS>(zero, row, column);
        }
        if const { ROWS > 1 } && row < self.rows {
            self.tile::<V, 1, VECTORS>(zero, row, column);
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
        let Self { left, stride, width, .. } = *self;
        let mut sums = [[zero; VECTORS]; ROWS];
        // Macros, since a closure might be compiled without the instruction set.
        macro_rules! vector {
            ($matrix:expr, $line:expr, $j:expr) => {{
                let at = $line + column + $j * V::LANES;
                // SAFETY: the tile ends within `width`, and `run` checked that each matrix has that
                // many numbers in its last row.
                zero.load(unsafe { $matrix.get_unchecked(at..at + V::LANES) })
            }};
        }
        macro_rules! set {
            ($i:ident, $j:ident => $value:expr) => {
                for $i in 0..ROWS {
                    for $j in 0..VECTORS {
                        sums[$i][$j] = $value;
                    }
                }
            };
        }
        match self.start {
            Start::Zero => {}
            Start::Column(biases) => {
                // SAFETY: row + i < rows, which `run` checked against the length.
                set!(i, j => zero.splat(unsafe { *biases.get_unchecked(row + i) }));
            }
            Start::Result => set!(i, j => vector!(self.result, (row + i) * width, j)),
        }
        for k in 0..self.depth {
            let mut right = [zero; VECTORS];
            for j in 0..VECTORS {
                right[j] = vector!(self.right, k * stride, j);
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
        match self.finish {
            Finish::Keep => {}
            Finish::Rectify => set!(i, j => zero.max(sums[i][j])),
            Finish::Times(own) => set!(i, j => sums[i][j] * vector!(own, (row + i) * width, j)),
            Finish::Gate(own) => {
                set!(i, j => zero.if_below(vector!(own, (row + i) * width, j), sums[i][j], zero));
            }
        }
        for i in 0..ROWS {
            for j in 0..VECTORS {
                let at = (row + i) * width + column + j * V::LANES;
                // SAFETY: the tile ends within `rows` and `width`, which `run` checked likewise.
                sums[i][j].store(unsafe { self.result.get_unchecked_mut(at..at + V::LANES) });
            }
        }
        ROWS
    }
}
