//! Linear least squares, as exact as QR makes it.
//!
//! Where the columns are far from dependent, [`normal_equations`] gives that much sooner. Otherwise
//! the rows, in centred columns of unit length, are folded into the triangle R a block at a time, so
//! memory does not grow with them. A pivoted QR of that triangle then finds dependent columns, among
//! which the weight is shared so as to make it smallest.

mod normal_equations;

use faer::linalg::triangular_solve::{
    solve_lower_triangular_in_place, solve_upper_triangular_in_place,
};
use faer::{Mat, MatRef, Par};
use serde::{Deserialize, Serialize};

use super::{Halt, Method, Outcome, Setup, Work, require, require_matrix_fits};
use crate::{Dataset, Error, GaussNewton, Interrupted, Stop, Targets};

const NAME: &str = "least squares";

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct LeastSquares {
    pub(super) options: (),
}

impl LeastSquares {
    pub(super) fn start((): (), setup: &Setup) -> Result<Self, Error> {
        require_matrix_fits(NAME, setup.linear_layer(NAME)?.inputs)?;
        Ok(Self { options: () })
    }
}

impl Method for LeastSquares {
    fn epoch(&mut self, work: Work) -> Result<Outcome, Halt> {
        let (layout, data) = work.objective.unpenalised.dense()?;
        require_row_weights(&data)?;
        if work.objective.held.indices().len() + work.objective.held.signs.len() == 0
            && let Some(weights) = normal_equations::solve(&work, &data, layout.outputs())?
        {
            work.weights.copy_from_slice(&weights);
            return Ok(Outcome::Finished(Stop::Gradient));
        }
        let (width, units, held) = (layout.inputs, layout.outputs(), &work.objective.held);
        // Neurons with no weights held share one factorisation.
        let group_size = if held.indices().len() == 0 { units } else { 1 };
        for first in (0..units).step_by(group_size) {
            let is_free = |input: &usize| !held.contains(first * (width + 1) + input);
            let inputs: Vec<usize> = (0..width).filter(is_free).collect();
            let (weights, biases) =
                solve(&work, &data, &inputs, first..first + group_size, is_free(&width))?;
            for (index, bias) in biases.into_iter().enumerate() {
                let neuron = &mut work.weights[(first + index) * (width + 1)..][..=width];
                inputs
                    .iter()
                    .zip(weights.col(index).iter())
                    .for_each(|(&at, &own)| neuron[at] = own);
                neuron[width] = bias;
            }
        }
        // Where a sign is wrong, damped steps on the weights that are not pinned find the least.
        if *held.projected(work.weights) != *work.weights {
            let mut method = super::LevenbergMarquardt::new(Default::default())?;
            for _ in 0..200 {
                work.objective.held.restore(work.weights);
                if method.step(work.objective, work.weights)?.is_some() {
                    break;
                }
            }
        }
        Ok(Outcome::Finished(Stop::Gradient))
    }
}

/// One matrix serves all outputs, so no target can have a weight of its own.
pub(super) fn require_row_weights(data: &Dataset) -> Result<(), Error> {
    let shared = !matches!(data.targets, Targets::Weighted { .. });
    require(shared, NAME, "one weight for all of a row's targets")
}

/// The weights, a column for each of `units`, and their biases.
fn solve(
    work: &Work,
    data: &Dataset,
    inputs: &[usize],
    units: std::ops::Range<usize>,
    has_bias: bool,
) -> Result<(Mat<f64>, Vec<f64>), Interrupted> {
    let (width, columns) = (inputs.len(), inputs.len() + units.len());
    // What held weights give is taken off the target. The input after the last is the bias's 1.
    let size = data.inputs.width() + 1;
    let neuron = &work.weights[units.start * size..][..size];
    let held = work.objective.held.indices().filter_map(|at| at.checked_sub(units.start * size));
    let given: Vec<usize> = held.filter(|&at| at < size && neuron[at] != 0.0).collect();
    let input = |row, at: usize| if at + 1 < size { data.inputs.get(row, at) } else { 1.0 };
    let part = |row| given.iter().fold(0.0, |sum, &at| sum + neuron[at] * input(row, at));
    let cell = |row: usize, column: usize| match inputs.get(column) {
        Some(&input) => data.inputs.get(row, input),
        None => data.targets.get(row, units.start + column - width) - part(row),
    };
    let column_means = |term: &dyn Fn(usize, usize) -> f64| {
        let mut sums = vec![0.0; columns];
        for row in 0..data.len() {
            sums.iter_mut()
                .enumerate()
                .for_each(|(column, sum)| *sum += data.weight(row) * term(row, column));
        }
        let total = data.total_weight();
        sums.into_iter().map(|sum| sum / total).collect::<Vec<f64>>()
    };
    let mut centres = vec![0.0; columns];
    // The second round removes the rounding error of the first, so a constant centres to zero.
    for _ in 0..if has_bias { 2 } else { 0 } {
        let rest = column_means(&|row, column| cell(row, column) - centres[column]);
        centres.iter_mut().zip(rest).for_each(|(centre, rest)| *centre += rest);
    }
    let variances = column_means(&|row, column| (cell(row, column) - centres[column]).powi(2));
    let gain = |column: usize| match variances[column].sqrt() {
        _ if column >= width => 1.0,
        spread if spread > f64::EPSILON * centres[column].abs() => 1.0 / spread,
        _ => 0.0,
    };
    let gains: Vec<f64> = (0..columns).map(gain).collect();

    let ridge = (work.objective.decay * work.objective.terms()).sqrt();
    let mut triangle = Mat::zeros(columns, columns);
    (0..width).for_each(|j| triangle[(j, j)] = ridge * gains[j]);
    let scaled = |row, j| data.weight(row).sqrt() * (cell(row, j) - centres[j]) * gains[j];
    let block = (4 * columns).max(1024);
    for first in (0..data.len()).step_by(block) {
        work.context.check()?;
        let stacked =
            |i, j| if i < columns { triangle[(i, j)] } else { scaled(first + i - columns, j) };
        let stacked = Mat::from_fn(columns + block.min(data.len() - first), columns, stacked);
        triangle.copy_from(stacked.qr().thin_R());
    }

    let tolerance = f64::EPSILON * data.len().max(width).max(16) as f64;
    let (matrix, targets) = triangle.get(..width, ..).split_at_col(width);
    let solution = shortest_solution(matrix, targets, tolerance);
    let weights = Mat::from_fn(width, units.len(), |at, unit| solution[(at, unit)] * gains[at]);
    let bias =
        |unit: usize| centres[width + unit] - super::dot(weights.col_as_slice(unit), &centres);
    let biases = (0..units.len()).map(bias).collect();
    Ok((weights, biases))
}

/// The shortest x that brings `matrix * x` nearest to `targets`.
fn shortest_solution(matrix: MatRef<f64>, targets: MatRef<f64>, tolerance: f64) -> Mat<f64> {
    let mut solution = Mat::zeros(matrix.ncols(), targets.ncols());
    if matrix.col_iter().all(|column| column.iter().all(|&entry| entry == 0.0)) {
        return solution;
    }
    let pivoted = matrix.col_piv_qr();
    let r = pivoted.thin_R();
    let rank =
        (0..r.nrows()).take_while(|&i| r[(i, i)].abs() > tolerance * r[(0, 0)].abs()).count();
    let mut reduced = pivoted.compute_thin_Q().get(.., ..rank).transpose() * targets;
    if rank == r.ncols() {
        solve_upper_triangular_in_place(r, reduced.as_mut(), Par::Seq);
    } else {
        let wide = r.get(..rank, ..).transpose().qr();
        solve_lower_triangular_in_place(wide.thin_R().transpose(), reduced.as_mut(), Par::Seq);
        reduced = wide.compute_thin_Q() * reduced;
    }
    for (place, &column) in pivoted.P().arrays().0.iter().enumerate() {
        solution.row_mut(column).copy_from(reduced.row(place));
    }
    solution
}
