//! Cholesky's factorisation in blocks that threads can share. The blocks depend on the size alone, so
//! the number of threads changes no bit.

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::cholesky::llt::factor;
use faer::linalg::matmul::matmul;
use faer::linalg::matmul::triangular::{self, BlockStructure};
use faer::linalg::triangular_solve::solve_lower_triangular_in_place;
use faer::reborrow::{Reborrow, ReborrowMut};
use faer::{Accum, MatMut, MatRef, Par};

use crate::Threads;

/// The columns that are factored at a time, and those in one job's share of the rest.
const PANEL: usize = 96;
/// A matrix of no more columns than this is factored whole.
const WHOLE: usize = 2 * PANEL;

pub(super) fn scratch() -> MemBuffer {
    MemBuffer::new(factor::cholesky_in_place_scratch::<f64>(WHOLE, Par::Seq, Default::default()))
}

/// Replaces the lower triangle by L, where the matrix is LLᵀ. Says whether it was positive definite.
pub(super) fn factor(mut rest: MatMut<f64>, scratch: &mut MemBuffer, threads: &Threads) -> bool {
    let mut whole = |matrix: MatMut<f64>| {
        let (plain, stack) = (Default::default(), MemStack::new(scratch));
        factor::cholesky_in_place(matrix, plain, Par::Seq, stack, Default::default()).is_ok()
    };
    let threads = if rest.ncols() > WHOLE { threads } else { Threads::ONE };
    threads.within(|| {
        while rest.ncols() > WHOLE {
            let (mut corner, _, mut below, mut next) = rest.split_at_mut(PANEL, PANEL);
            if !whole(corner.rb_mut()) {
                return false;
            }
            threads.for_each(strips(below.rb_mut().transpose_mut()), |(_, rows)| {
                solve_lower_triangular_in_place(corner.rb(), rows, Par::Seq);
            });
            threads.for_each(strips(next.rb_mut()), |(first, strip)| {
                subtract_products(
                    strip.subrows_mut(first, below.nrows() - first),
                    below.rb().get(first.., ..),
                );
            });
            rest = next;
        }
        whole(rest)
    })
}

/// The matrix's columns, a panel at a time, each with the index of its first.
fn strips(matrix: MatMut<'_, f64>) -> impl ExactSizeIterator<Item = (usize, MatMut<'_, f64>)> {
    let (columns, mut rest) = (matrix.ncols(), Some(matrix));
    (0..columns).step_by(PANEL).map(move |first| {
        let all = rest.take().expect("each strip leaves the rest");
        let (strip, others) = all.split_at_col_mut(PANEL.min(columns - first));
        rest = Some(others);
        (first, strip)
    })
}

/// Takes the first columns of `panel * panelᵀ` from `strip`, on and below the diagonal.
fn subtract_products(strip: MatMut<f64>, panel: MatRef<f64>) {
    let width = strip.ncols();
    let ((square, tall), (top, others)) =
        (strip.split_at_row_mut(width), panel.split_at_row(width));
    let (lower, full) = (BlockStructure::TriangularLower, BlockStructure::Rectangular);
    triangular::matmul(square, lower, Accum::Add, top, full, top.transpose(), full, -1.0, Par::Seq);
    matmul(tall, Accum::Add, others, top.transpose(), -1.0, Par::Seq);
}

#[cfg(test)]
mod tests {
    use faer::Mat;

    use super::*;
    use crate::Seed;

    #[test]
    fn it_finds_the_triangle_that_a_matrix_was_made_from_on_any_threads() {
        for size in [1, WHOLE, WHOLE + 1, 4 * PANEL + 7] {
            let mut random = Seed(1).random();
            let triangle = Mat::from_fn(size, size, |i, j| match i.cmp(&j) {
                std::cmp::Ordering::Less => 0.0,
                std::cmp::Ordering::Equal => 1.0 + random.unit(),
                std::cmp::Ordering::Greater => random.within(0.1),
            });
            let mut matrix = &triangle * triangle.transpose();
            let [one, three] = [1, 3].map(|count| {
                let mut found = matrix.clone();
                assert!(factor(found.as_mut(), &mut scratch(), &Threads::new(Some(count))));
                Mat::from_fn(size, size, |i, j| if i >= j { found[(i, j)] } else { 0.0 })
            });
            assert!(one == three && (&one - &triangle).norm_max() < 1e-12);

            matrix[(size / 3, size / 3)] = -1.0;
            assert!(!factor(matrix.as_mut(), &mut scratch(), Threads::ONE));
        }
    }
}
