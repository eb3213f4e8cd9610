//! Linear least squares by QR, on centred columns of unit length.
//!
//! Rows are folded into the triangle R a block at a time, so memory does not grow with them. A
//! pivoted QR of that triangle then finds dependent columns, among which the weight is shared so
//! as to make it smallest.

use faer::linalg::triangular_solve::{
    solve_lower_triangular_in_place, solve_upper_triangular_in_place,
};
use faer::{Mat, MatRef, Par};
use serde::{Deserialize, Serialize};

use super::{Method, Outcome, Work, require_linear_layer, require_matrix_fits};
use crate::{Error, Interrupted, Network, Stop, Training};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct LeastSquares {
    pub(super) options: (),
}

impl LeastSquares {
    pub(super) fn start((): (), network: &Network, _: &Training) -> Result<Self, Error> {
        require_linear_layer(network, "least squares")?;
        require_matrix_fits("least squares", network.layout.inputs)?;
        Ok(Self { options: () })
    }
}

impl Method for LeastSquares {
    fn epoch(&mut self, work: Work) -> Result<Outcome, Interrupted> {
        let (width, units) = (work.network.layout.inputs, work.network.layout.outputs());
        // Neurons with the same links cut share one factorisation.
        let group_size = if work.network.held.is_empty() { units } else { 1 };
        for first in (0..units).step_by(group_size) {
            let is_free = |input: &usize| {
                work.network.held.binary_search(&(first * (width + 1) + input)).is_err()
            };
            let inputs: Vec<usize> = (0..width).filter(is_free).collect();
            let (weights, biases) =
                solve(&work, &inputs, first..first + group_size, is_free(&width))?;
            for (index, bias) in biases.into_iter().enumerate() {
                let neuron = &mut work.network.weights[(first + index) * (width + 1)..][..=width];
                inputs
                    .iter()
                    .enumerate()
                    .for_each(|(at, &input)| neuron[input] = weights[(at, index)]);
                neuron[width] = bias;
            }
        }
        Ok(Outcome::Finished(Stop::Gradient))
    }
}

/// The weights, a column for each of `units`, and their biases.
fn solve(
    work: &Work,
    inputs: &[usize],
    units: std::ops::Range<usize>,
    has_bias: bool,
) -> Result<(Mat<f64>, Vec<f64>), Interrupted> {
    let (data, width, columns) = (work.data, inputs.len(), inputs.len() + units.len());
    let cell = |row: usize, column: usize| match inputs.get(column) {
        Some(&input) => data.inputs.get(row, input),
        None => data.targets.get(row, units.start + column - width),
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

    let ridge = (work.decay * work.objective.terms()).sqrt();
    let mut triangle =
        Mat::from_fn(
            columns,
            columns,
            |i, j| if i == j && j < width { ridge * gains[j] } else { 0.0 },
        );
    let block = (4 * columns).max(1024);
    for first in (0..data.len()).step_by(block) {
        work.context.check()?;
        let stacked =
            Mat::from_fn(columns + block.min(data.len() - first), columns, |i, j| {
                match i.checked_sub(columns) {
                    None => triangle[(i, j)],
                    Some(i) => {
                        data.weight(first + i).sqrt() * (cell(first + i, j) - centres[j]) * gains[j]
                    }
                }
            });
        triangle.copy_from(stacked.qr().thin_R());
    }

    let tolerance = f64::EPSILON * data.len().max(width).max(16) as f64;
    let mut weights = shortest_solution(
        triangle.get(..width, ..width),
        triangle.get(..width, width..),
        tolerance,
    );
    for unit in 0..units.len() {
        weights
            .col_as_slice_mut(unit)
            .iter_mut()
            .zip(&gains)
            .for_each(|(weight, gain)| *weight *= gain);
    }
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
