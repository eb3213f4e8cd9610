//! Radial networks whose centres are given. A unit gives 0.5 at the distance `spread`.

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::householder::{
    apply_block_householder_sequence_transpose_on_the_left_in_place_scratch as reflect_scratch,
    apply_block_householder_sequence_transpose_on_the_left_in_place_with_conj as reflect,
};
use faer::linalg::qr::col_pivoting::factor::{
    qr_in_place, qr_in_place_scratch, recommended_block_size,
};
use faer::linalg::triangular_solve::solve_upper_triangular_in_place;
use faer::{Conj, Mat, MatMut, Par};

use super::{RadialNetwork, RadialOutput};
use crate::error::Range;
use crate::networks::{MAX_WEIGHTS, check_limit};
use crate::pass::DistancePass;
use crate::{
    Activation, Algorithm, Dataset, Error, Layout, MAX_MATRIX_WEIGHTS, Network, Rows, Stopping,
    Trainer,
};

impl RadialNetwork {
    /// A unit at each row, which votes for that row's targets. With normalised outputs this is a
    /// generalised regression network (Specht 1991), and with classes a probabilistic one (1990).
    pub fn voting(
        inputs: Rows,
        targets: Rows,
        spread: f64,
        output: RadialOutput,
    ) -> Result<Self, Error> {
        Error::check_size("rows of targets", inputs.len(), targets.len())?;
        let mut weights = units_at(inputs, 0..inputs.len(), spread)?;
        for output in 0..targets.width() {
            weights.extend((0..targets.len()).map(|row| targets.get(row, output)).chain([0.0]));
        }
        Self::new(inputs.width(), inputs.len(), targets.width(), output, weights)
    }

    /// A unit at each of the rows `centres`, and the linear outputs with the least squared error.
    pub fn least_squares(
        inputs: Rows,
        targets: Rows,
        spread: f64,
        centres: &[usize],
    ) -> Result<Self, Error> {
        if let Some(&index) = centres.iter().find(|&&row| row >= inputs.len()) {
            return Err(Error::Index { what: "row", index });
        }
        let (units, outputs) = (centres.len(), targets.width());
        let layout = Layout::new(units, [(outputs, Activation::Linear)]);
        let layer = Network::new(layout.clone(), vec![0.0; layout.weight_count()])?;
        let mut trainer = Trainer::new(layer, Algorithm::LeastSquares(()).into())?;

        let mut weights = units_at(inputs, centres.iter().copied(), spread)?;
        let responses = responses(&weights, inputs, units)?;
        trainer.run(Dataset::new(Rows::new(&responses, units)?, targets), Stopping::after(1))?;
        weights.extend(trainer.network().weights());
        Self::new(inputs.width(), units, outputs, RadialOutput::Linear, weights)
    }

    /// A unit at each row, and linear outputs that give the targets there, or come nearest.
    ///
    /// There is one more weight than rows. This takes the basic solution of a QR factorisation with
    /// pivoting, in which the units that add nothing to those before them have weights of 0.
    pub fn interpolating(inputs: Rows, targets: Rows, spread: f64) -> Result<Self, Error> {
        let (units, outputs) = (inputs.len(), targets.width());
        Error::check_size("rows of targets", units, targets.len())?;
        check_limit("rows", units, MAX_MATRIX_WEIGHTS)?;
        if !targets.all_finite() {
            return Err(Error::NotFinite("targets"));
        }
        let mut weights = units_at(inputs, 0..units, spread)?;
        let all = responses(&weights, inputs, units)?;
        let response = |row, unit| if unit < units { all[row * units + unit] } else { 1.0 };
        let responses = Mat::from_fn(units, units + 1, response);
        let mut answers = Mat::from_fn(units, outputs, |row, output| targets.get(row, output));
        let used = solve_basic(responses, answers.as_mut());
        for answers in answers.col_iter() {
            let mut neuron = vec![0.0; units + 1];
            used.iter().zip(answers.iter()).for_each(|(&unit, &weight)| neuron[unit] = weight);
            weights.extend(neuron);
        }
        Self::new(inputs.width(), units, outputs, RadialOutput::Linear, weights)
    }
}

/// What so many `units`, whose centres and sharpnesses are `weights`, give for each row.
fn responses(weights: &[f64], inputs: Rows, units: usize) -> Result<Vec<f64>, Error> {
    check_limit("responses", units.saturating_mul(inputs.len()), 10 * MAX_WEIGHTS)?;
    let mut responses = vec![0.0; units * inputs.len()];
    let mut pass = DistancePass::new(weights, inputs);
    while let Some(rows) = pass.next_block() {
        pass.respond();
        for (unit, run) in pass.runs().enumerate() {
            rows.clone().zip(run).for_each(|(row, &a)| responses[row * units + unit] = a);
        }
    }
    Ok(responses)
}

/// Gives the columns of `matrix` that count, and leaves their coefficients at the top of `answers`.
fn solve_basic(mut matrix: Mat<f64>, mut answers: MatMut<f64>) -> Vec<usize> {
    let ((rows, columns), par) = (matrix.shape(), Par::Seq);
    let block = recommended_block_size::<f64>(rows, columns);
    let mut scratch = MemBuffer::new(
        qr_in_place_scratch::<usize, f64>(rows, columns, block, par, Default::default())
            .or(reflect_scratch::<f64>(rows, block, answers.ncols())),
    );
    let stack = MemStack::new(&mut scratch);
    let mut factors = Mat::zeros(block, rows);
    let (mut order, mut places) = (vec![0usize; columns], vec![0usize; columns]);
    qr_in_place(
        matrix.as_mut(),
        factors.as_mut(),
        &mut order,
        &mut places,
        par,
        stack,
        Default::default(),
    );
    reflect(matrix.subcols(0, rows), factors.as_ref(), Conj::No, answers.as_mut(), par, stack);
    let negligible = columns as f64 * f64::EPSILON * matrix[(0, 0)].abs();
    let rank = (0..rows).take_while(|&at| matrix[(at, at)].abs() > negligible).count();
    solve_upper_triangular_in_place(
        matrix.submatrix(0, 0, rank, rank),
        answers.subrows_mut(0, rank),
        par,
    );
    order.truncate(rank);
    order
}

/// The centre and sharpness of a unit at each of the `rows`.
pub(super) fn units_at(
    inputs: Rows,
    rows: impl Iterator<Item = usize>,
    spread: f64,
) -> Result<Vec<f64>, Error> {
    Range::Positive.check("the spread", spread)?;
    if !inputs.all_finite() {
        return Err(Error::NotFinite("inputs"));
    }
    let sharpness = std::f64::consts::LN_2.sqrt() / spread;
    let unit = |row| (0..inputs.width()).map(move |i| inputs.get(row, i)).chain([sharpness]);
    Ok(rows.flat_map(unit).collect())
}
