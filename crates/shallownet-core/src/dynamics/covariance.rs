//! Sums of products of columns, from which any regression among them follows.

use faer::linalg::solvers::Solve;
use faer::{Mat, Side};

use crate::kernels::{Buffer, Finish, Isa, Operand, Product, Start, zeros};

/// The rows of the triangle that one product fills: whole tiles, and whole vectors.
const STRIP: usize = 24;
pub(super) const BLOCK: usize = 48;

/// XᵀX, summed over blocks of rows, in strips that cover its lower triangle.
pub(super) struct Gram {
    pub width: usize,
    strips: Vec<Buffer<f64>>,
}

impl Gram {
    /// Rows are padded to [`Self::width`].
    pub(super) fn new(columns: usize) -> Self {
        let width = Isa::best().padded::<f64>(columns);
        let strip = |first: usize| zeros(STRIP * width.min(first + STRIP));
        Self { width, strips: (0..width).step_by(STRIP).map(strip).collect() }
    }

    pub(super) fn clear(&mut self) {
        self.strips.iter_mut().for_each(|strip| strip.fill(0.0));
    }

    pub(super) fn add(&mut self, rows: &[f64]) {
        let (stride, depth) = (self.width, rows.len() / self.width);
        for (first, result) in (0..).step_by(STRIP).zip(&mut self.strips).filter(|_| depth > 0) {
            let width = stride.min(first + STRIP);
            Isa::best().run(Product {
                left: Operand::by_rows(&rows[first..], stride).transposed(),
                right: rows,
                stride,
                result,
                start: Start::Result,
                finish: Finish::Keep,
                rows: width - first,
                depth,
                width,
                meanwhile: None,
            });
        }
    }

    pub(super) fn get(&self, row: usize, column: usize) -> f64 {
        let (row, column) = (row.max(column), row.min(column));
        let strip = &self.strips[row / STRIP];
        strip[row % STRIP * (strip.len() / STRIP) + column]
    }
}

/// The mean products of some columns, which should be of about unit size.
pub struct Covariance {
    sums: Gram,
    rows: usize,
}

/// A least-squares fit.
pub struct Regression {
    /// For each target, a weight for each regressor.
    pub weights: Vec<Vec<f64>>,
    /// Each target's mean squared error.
    pub errors: Vec<f64>,
}

impl Covariance {
    /// Of `rows`, each with so many `columns`.
    pub fn of(columns: usize, rows: impl Iterator<Item = impl IntoIterator<Item = f64>>) -> Self {
        let (mut sums, mut count) = (Gram::new(columns), 0);
        let (width, mut block) = (sums.width, zeros(BLOCK * sums.width));
        for row in rows {
            let line = &mut block[count % BLOCK * width..][..columns];
            line.iter_mut().zip(row).for_each(|(to, from)| *to = from);
            count += 1;
            if count % BLOCK == 0 {
                sums.add(&block);
            }
        }
        sums.add(&block[..count % BLOCK * width]);
        Self { sums, rows: count }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The mean product of two columns.
    pub fn get(&self, first: usize, second: usize) -> f64 {
        self.sums.get(first, second) / self.rows.max(1) as f64
    }

    fn part(&self, rows: &[usize], columns: &[usize]) -> Mat<f64> {
        Mat::from_fn(rows.len(), columns.len(), |row, column| self.get(rows[row], columns[column]))
    }

    /// Of the columns `targets` on the columns `regressors`. A slight ridge lets those repeat.
    pub fn regress(&self, regressors: &[usize], targets: &[usize]) -> Option<Regression> {
        let (mut square, cross) =
            (self.part(regressors, regressors), self.part(regressors, targets));
        for at in 0..regressors.len() {
            square[(at, at)] += 1e-12 * square[(at, at)] + 1e-14;
        }
        let solution = square.llt(Side::Lower).ok()?.solve(&cross);
        let weights: Vec<Vec<f64>> =
            solution.col_iter().map(|own| own.iter().copied().collect()).collect();
        let error = |(at, &target): (usize, &usize)| {
            let explained: f64 =
                weights[at].iter().zip(cross.col(at).iter()).map(|(a, b)| a * b).sum();
            (self.get(target, target) - explained).max(1e-14)
        };
        Some(Regression { errors: targets.iter().enumerate().map(error).collect(), weights })
    }

    /// The principal components of `sums`, which each weigh `columns`. Each is again a weight for
    /// each column, with a mean square of 1; the strongest comes first.
    pub fn principal(&self, columns: &[usize], sums: &[Vec<f64>]) -> Option<Vec<Vec<f64>>> {
        let map = Mat::from_fn(sums.len(), columns.len(), |row, column| sums[row][column]);
        let spread = &map * self.part(columns, columns) * map.transpose();
        let eigen = spread.self_adjoint_eigen(Side::Lower).ok()?;
        let (directions, sizes) = (eigen.U().transpose() * &map, eigen.S().column_vector());
        let real = (0..sums.len()).rev().filter(|&at| sizes[at] > 1e-13 * sizes[sums.len() - 1]);
        let unit =
            |at: usize| directions.row(at).iter().map(|own| own / sizes[at].sqrt()).collect();
        Some(real.map(unit).collect())
    }
}
