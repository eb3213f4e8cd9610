//! Least squares by Cholesky's factor of XᵀX, and one step of iterative refinement (Björck, Numerical
//! Methods for Least Squares Problems, 2.9). It takes half QR's products, all in one large one.

use faer::linalg::matmul::matmul;
use faer::linalg::matmul::triangular::{self, BlockStructure};
use faer::linalg::solvers::Solve;
use faer::{Accum, Mat, MatRef, Par, Side};

use crate::kernels::{add_multiple, dot, vectorised};
use crate::methods::Work;
use crate::{Dataset, GaussNewton, Interrupted};

/// On no more rows than this, QR takes no time either.
const FEW_ROWS: usize = 200;
const BLOCK: usize = 256;
/// The share of each column's squared length that the columns before it must leave unexplained.
const LEAST_PIVOT: f64 = 1e-6;
/// Refinement squares the relative error, so after a correction this small none is left.
const GREATEST_CORRECTION: f64 = 1e-8;

/// Every neuron's weights and bias, unless the columns are too near dependence for this way.
pub(super) fn solve(
    work: &Work,
    data: &Dataset,
    units: usize,
) -> Result<Option<Vec<f64>>, Interrupted> {
    let (size, ridge) = (data.inputs.width() + 1, work.objective.decay * work.objective.terms());
    if data.len() <= FEW_ROWS {
        return Ok(None);
    }
    // A line is a row's inputs and a 1, and then its targets. An offset would cost them digits.
    let (mut line, mut centres) = (vec![0.0; size + units], vec![0.0; size + units]);
    for row in (0..32).map(|part| part * data.len() / 32) {
        read(data, row, &[], &mut line);
        add_multiple(&mut centres, 1.0 / 32.0, &line);
    }
    centres[size - 1] = 0.0;

    let mut sums = Mat::zeros(size + units, size + units);
    each_block(work, data, &centres, |block| {
        let (lower, all) = (BlockStructure::TriangularLower, BlockStructure::Rectangular);
        let turned = block.transpose();
        triangular::matmul(&mut sums, lower, Accum::Add, block, all, turned, all, 1.0, Par::Seq);
    })?;
    (0..size - 1).for_each(|at| sums[(at, at)] += ridge);
    let Ok(factor) = sums.get(..size, ..size).llt(Side::Lower) else { return Ok(None) };
    let lengths: Vec<f64> = (0..size).map(|at| sums[(at, at)].sqrt()).collect();
    let is_apart = |at: usize| (factor.L()[(at, at)] / lengths[at]).powi(2) > LEAST_PIVOT;
    // The squares of tiny numbers lose digits.
    if !(0..size).all(|at| is_apart(at) && lengths[at] > 1e-100) {
        return Ok(None);
    }
    let mut weights = factor.solve(sums.get(size.., ..size).transpose());

    let mut slopes = Mat::from_fn(size, units, |at, unit| {
        -ridge * f64::from(at + 1 < size) * weights[(at, unit)]
    });
    each_block(work, data, &centres, |block| {
        let (inputs, targets) = block.split_at_row(size);
        let errors = targets.transpose() - inputs.transpose() * &weights;
        matmul(&mut slopes, Accum::Add, inputs, errors, 1.0, Par::Seq);
    })?;
    let correction = factor.solve(slopes);
    let reach = |own: &[f64]| own.iter().zip(&lengths).map(|(w, x)| w.abs() * x).sum::<f64>();
    let is_exact = |unit| {
        reach(correction.col_as_slice(unit))
            <= GREATEST_CORRECTION * reach(weights.col_as_slice(unit))
    };
    if !(0..units).all(is_exact) {
        return Ok(None);
    }
    weights += correction;
    for unit in 0..units {
        let own = weights.col_as_slice_mut(unit);
        own[size - 1] += centres[size + unit] - dot(&centres, own);
    }
    Ok(Some((0..units).flat_map(|unit| weights.col_as_slice(unit)).copied().collect()))
}

/// Visits blocks with a column for each line, which is times the root of its row's weight.
fn each_block(
    work: &Work,
    data: &Dataset,
    centres: &[f64],
    mut visit: impl FnMut(MatRef<f64>),
) -> Result<(), Interrupted> {
    let mut lines = vec![0.0; BLOCK * centres.len()];
    for first in (0..data.len()).step_by(BLOCK) {
        work.context.check()?;
        let rows = first..data.len().min(first + BLOCK);
        vectorised(
            #[inline(always)]
            || {
                for (row, line) in rows.clone().zip(lines.chunks_mut(centres.len())) {
                    read(data, row, centres, line);
                    if let Some(root) = data.row_weights.map(|all| all[row].sqrt()) {
                        line.iter_mut().for_each(|value| *value *= root);
                    }
                }
            },
        );
        let block = &lines[..rows.len() * centres.len()];
        visit(MatRef::from_column_major_slice(block, centres.len(), rows.len()));
    }
    Ok(())
}

#[inline(always)]
fn read(data: &Dataset, row: usize, centres: &[f64], line: &mut [f64]) {
    let width = data.inputs.width();
    data.inputs.read(row, line);
    line[width] = 1.0;
    for (unit, target) in line[width + 1..].iter_mut().enumerate() {
        *target = data.targets.get(row, unit);
    }
    add_multiple(line, -1.0, centres);
}
