//! Sums over rows of products of four quantities, which is what JᵀJ is made of.
//!
//! A run is one quantity's values over a block's rows. Products of two runs are made a few at a
//! time, just before the matrix product that uses them, so that they never leave the cache.

use crate::kernels::{Buffer, Finish, Isa, Operand, Product, Real, Start, Times, copy, zeros};

/// Two runs, by index, that stand for their product.
pub(super) type Pair = [u32; 2];

/// The most pairs on the right of one matrix product.
const WIDEST: usize = 96;
/// The pairs on its left.
const HEIGHT: usize = 12;

/// A block's runs, and room to work on them.
#[derive(Debug, Clone)]
pub(super) struct Runs<U> {
    isa: Isa,
    stride: usize,
    values: Buffer<U>,
    products: Buffer<U>,
    by_rows: Buffer<U>,
    block_sums: Buffer<U>,
}

impl<U: Real> Runs<U> {
    pub(super) fn new(isa: Isa, count: usize, capacity: usize) -> Self {
        // Runs that lie a large power of two apart would fight over the same cache sets.
        let stride = isa.padded::<U>(capacity + 8);
        Self {
            isa,
            stride,
            values: zeros(count * stride),
            products: zeros(WIDEST * stride),
            by_rows: zeros(capacity * WIDEST),
            block_sums: zeros(HEIGHT * WIDEST),
        }
    }

    /// Makes runs of a matrix's columns, from the run `first` on.
    pub(super) fn take<T: Real>(
        &mut self,
        first: usize,
        from: (&[T], usize),
        rows: usize,
        columns: usize,
    ) {
        self.isa.transpose(
            from,
            (&mut self.values[first * self.stride..], self.stride),
            rows,
            columns,
        );
    }

    /// Copies `count` runs of another length and precision, from the run `first` on.
    pub(super) fn copy<T: Real>(&mut self, first: usize, (from, run): (&[T], usize), count: usize) {
        let runs = self.values[first * self.stride..].chunks_exact_mut(self.stride);
        self.isa.widened(
            #[inline(always)]
            || {
                for (to, from) in runs.zip(from[..count * run].chunks_exact(run)) {
                    copy(from, to);
                }
            },
        );
    }

    pub(super) fn fill(&mut self, run: usize, value: f64) {
        self.values[run * self.stride..][..self.stride].fill(U::of(value));
    }

    fn multiply(&mut self, pairs: &[Pair], len: usize) {
        let (runs, products, stride) = (&self.values[..], &mut self.products[..], self.stride);
        self.isa.run(Times { runs, pairs, products, len, stride });
    }
}

/// For each pair on the left and each on the right, the sum over rows of their product.
#[derive(Debug, Clone)]
pub(super) struct Moments {
    left: Vec<Pair>,
    right: Vec<Pair>,
    /// Where the right pairs lie among the left ones, if they do. Only a triangle is then summed.
    diagonal: Option<usize>,
    /// The sums lie in upright strips of this width, one after another.
    width: usize,
    /// The place of each right pair's first sum.
    tops: Vec<usize>,
    sums: Buffer<f64>,
    /// Whether the sums count as zero, whatever they hold.
    is_clear: bool,
}

impl Moments {
    pub(super) fn new<U: Real>(
        isa: Isa,
        left: Vec<Pair>,
        right: Vec<Pair>,
        diagonal: Option<usize>,
    ) -> Self {
        let width =
            isa.padded::<U>(right.len().div_ceil(right.len().div_ceil(WIDEST).max(1)).max(1));
        let strip = left.len() * width;
        Self {
            tops: (0..right.len()).map(|at| at / width * strip + at % width).collect(),
            sums: zeros(right.len().div_ceil(width) * strip),
            left,
            right,
            diagonal,
            width,
            is_clear: true,
        }
    }

    pub(super) fn clear(&mut self) {
        self.is_clear = true;
    }

    pub(super) fn get(&self, left: usize, right: usize) -> f64 {
        self.sums[self.tops[right] + left * self.width]
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.sums.iter_mut().zip(&*other.sums).for_each(|(sum, other)| *sum += other);
    }

    /// Adds the first `rows` of the runs.
    pub(super) fn add<U: Real>(&mut self, runs: &mut Runs<U>, rows: usize) {
        let (isa, width, len) = (runs.isa, self.width, runs.isa.padded::<U>(rows));
        let is_clear = std::mem::take(&mut self.is_clear);
        for (strip, right) in self.right.chunks(width).enumerate() {
            runs.multiply(right, len);
            isa.transpose(
                (&runs.products, runs.stride),
                (&mut runs.by_rows, width),
                right.len(),
                rows,
            );
            let end =
                self.diagonal.map_or(self.left.len(), |first| first + strip * width + right.len());
            let sums = &mut self.sums[strip * self.left.len() * width..];
            for (left, sums) in self.left[..end].chunks(HEIGHT).zip(sums.chunks_mut(HEIGHT * width))
            {
                runs.multiply(left, len);
                let (result, start) = match U::SINGLE {
                    true => (&mut runs.block_sums[..], Start::Zero),
                    false => (
                        bytemuck::cast_slice_mut(sums),
                        if is_clear { Start::Zero } else { Start::Result },
                    ),
                };
                isa.run(Product {
                    left: Operand::by_rows(&runs.products, runs.stride),
                    right: &runs.by_rows,
                    result,
                    start,
                    finish: Finish::Keep,
                    rows: left.len(),
                    depth: rows,
                    width,
                    stride: width,
                    meanwhile: None,
                });
                if U::SINGLE {
                    isa.widened(
                        #[inline(always)]
                        || {
                            for (sum, &part) in
                                sums.iter_mut().zip(&runs.block_sums[..left.len() * width])
                            {
                                *sum = part.into() + if is_clear { 0.0 } else { *sum };
                            }
                        },
                    );
                }
            }
        }
    }
}
