//! The matrix product, in register tiles.
//!
//! Every element is summed in the same order whatever tile it falls in, so a row's result does not
//! depend on the rows around it.
#![allow(unsafe_code, reason = "bounds are checked once per product, not per element")]

use super::{Kernel, Real, Vector, prefetch};

/// The most bytes of the right matrix to work through at a time, so that they stay in the cache.
const SLAB_BYTES: usize = 64 << 10;
/// How much of the next slab each tile asks for.
const PREFETCH_BYTES: usize = 768;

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

    pub(crate) fn without_first_rows(self, rows: usize) -> Self {
        Self { values: &self.values[rows * self.row_step..], ..self }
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
/// The rows of `right` and `result` are `stride` apart, and `width` is a whole number of vectors.
pub(crate) struct Product<'a, T> {
    pub left: Operand<'a, T>,
    pub right: &'a [T],
    pub result: &'a mut [T],
    pub start: Start<'a, T>,
    pub finish: Finish<'a, T>,
    pub rows: usize,
    pub depth: usize,
    pub width: usize,
    pub stride: usize,
}

impl<T: Real> Kernel<T> for Product<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Real = T>>(self, zero: V) {
        let Self { left, right, result, start, finish, rows, depth, width, stride } = self;
        if rows == 0 {
            return;
        }
        let cells = (rows - 1) * stride + width;
        assert!(depth > 0 && width % V::LANES == 0 && cells <= result.len());
        assert!((rows - 1) * left.row_step + (depth - 1) * left.column_step < left.values.len());
        assert!((depth - 1) * stride + width <= right.len());
        assert!(!matches!(start, Start::Row(row) if row.len() < width));
        assert!(!matches!(finish, Finish::Times(own) | Finish::Gate(own) if own.len() < cells));

        let fits = rows == 1 || depth * stride * size_of::<T>() <= SLAB_BYTES;
        let most = if fits { depth } else { (SLAB_BYTES / (stride * size_of::<T>())).max(64) };
        let mut done = 0;
        while done < depth {
            let rest = depth - done;
            let slab = if 2 * rest < 3 * most { rest } else { most };
            let mut part = Product {
                left: left.transposed().without_first_rows(done).transposed(),
                right: &right[done * stride..],
                result: &mut *result,
                start: if done == 0 { start } else { Start::Result },
                finish: if slab == rest { finish } else { Finish::Keep },
                rows,
                depth: slab,
                width,
                stride,
            };
            let next = &right[((done + slab) * stride).min(right.len())..];
            part.fill(zero, &next[..next.len().min(slab.min(rest - slab) * stride)]);
            done += slab;
        }
    }
}

impl<T: Real> Product<'_, T> {
    /// A tile needs eight sums to hide the latency of a multiply-add, and more than six by two
    /// overflow the sixteen registers of AVX2. `next` is drawn into the cache meanwhile.
    #[inline(always)]
    fn fill<V: Vector<Real = T>>(&mut self, zero: V, mut next: &[T]) {
        let many_registers = const { V::LANES * size_of::<T>() == 64 };
        let mut column = 0;
        while column < self.width {
            column += V::LANES
                * match (self.rows, (self.width - column) / V::LANES) {
                    (..4, 8..) => self.panel::<V, 1, 8>(zero, column, &mut next),
                    (..4, 4..) => self.panel::<V, 1, 4>(zero, column, &mut next),
                    (_, 4 | 6..) if many_registers => {
                        self.panel::<V, 6, 4>(zero, column, &mut next)
                    }
                    (_, 1) => self.panel::<V, 8, 1>(zero, column, &mut next),
                    (_, 3) => self.panel::<V, 3, 3>(zero, column, &mut next),
                    _ => self.panel::<V, 6, 2>(zero, column, &mut next),
                };
        }
    }

    /// Fills `VECTORS` vectors of every row, and returns that number.
    #[inline(always)]
    fn panel<V: Vector<Real = T>, const ROWS: usize, const VECTORS: usize>(
        &mut self,
        zero: V,
        column: usize,
        next: &mut &[T],
    ) -> usize {
        let mut row = 0;
        while row < self.rows {
            if let Some(lines) = next.split_off(..PREFETCH_BYTES / size_of::<T>()) {
                prefetch(lines, PREFETCH_BYTES);
            }
            let rest = self.rows - row;
            // Two tiles of four are quicker than a full one and a sliver.
            row += if rest >= ROWS && (ROWS != 6 || rest != 8) {
                self.tile::<V, ROWS, VECTORS>(zero, row, column)
            } else if const { ROWS > 4 } && rest >= 4 {
                self.tile::<V, 4, VECTORS>(zero, row, column)
            } else if const { ROWS > 2 } && rest >= 2 {
                self.tile::<V, 2, VECTORS>(zero, row, column)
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
        let mut sums = [[zero; VECTORS]; ROWS];
        // Macros, since a closure might be compiled without the instruction set.
        macro_rules! vector {
            ($matrix:expr, $row:expr, $j:expr) => {{
                let at = $row * stride + column + $j * V::LANES;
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
            Start::Row(biases) => set!(i, j => vector!(biases, 0, j)),
            Start::Result => set!(i, j => vector!(self.result, row + i, j)),
        }
        for k in 0..self.depth {
            let mut right = [zero; VECTORS];
            for j in 0..VECTORS {
                right[j] = vector!(self.right, k, j);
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
            Finish::Times(factors) => set!(i, j => sums[i][j] * vector!(factors, row + i, j)),
            Finish::Gate(gates) => {
                set!(i, j => zero.if_below(vector!(gates, row + i, j), sums[i][j], zero));
            }
        }
        for i in 0..ROWS {
            for j in 0..VECTORS {
                let at = (row + i) * stride + column + j * V::LANES;
                // SAFETY: the tile ends within `rows` and `width`, which `run` checked likewise.
                sums[i][j].store(unsafe { self.result.get_unchecked_mut(at..at + V::LANES) });
            }
        }
        ROWS
    }
}
