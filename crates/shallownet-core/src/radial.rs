//! Chooses a radial basis network's centres by orthogonal least squares (Chen, Cowan and Grant 1991).

use crate::{Error, Rows};

/// The most rows, since each is a candidate with an output at every other.
pub const MAX_ROWS: usize = 10_000;

/// Picks centres among the inputs, for units exp(−(sharpness·distance)²) before a linear layer.
/// Each item is the row that lowers the error most, and the mean squared error with it. It ends
/// when no row is left that the others cannot stand in for.
#[derive(Debug, Clone)]
pub struct Centres {
    /// The parts of each row's unit, and of each target, that nothing chosen so far explains.
    candidates: Vec<(usize, Vec<f64>)>,
    residuals: Vec<Vec<f64>>,
}

impl Centres {
    /// Starts with the biases alone.
    pub fn new(inputs: Rows, targets: Rows, sharpness: f64) -> Result<Self, Error> {
        let rows = inputs.len();
        Error::check_size("rows of targets", rows, targets.len())?;
        crate::error::Range::Positive.check("the sharpness", sharpness)?;
        if rows == 0 {
            return Err(Error::NoRows);
        } else if rows > MAX_ROWS {
            return Err(Error::TooLarge { what: "candidate centres", limit: MAX_ROWS });
        } else if !inputs.all_finite() || !targets.all_finite() {
            return Err(Error::NotFinite("inputs and targets"));
        }
        let unit = |centre: usize, row: usize| {
            let gap = |i| sharpness * (inputs.get(row, i) - inputs.get(centre, i));
            (-(0..inputs.width()).map(|i| gap(i).powi(2)).sum::<f64>()).exp()
        };
        let centred = |value: &dyn Fn(usize) -> f64| {
            let mut column: Vec<f64> = (0..rows).map(value).collect();
            let mean = column.iter().sum::<f64>() / rows as f64;
            column.iter_mut().for_each(|value| *value -= mean);
            column
        };
        Ok(Self {
            candidates: (0..rows).map(|at| (at, centred(&|row| unit(at, row)))).collect(),
            residuals: (0..targets.width()).map(|i| centred(&|row| targets.get(row, i))).collect(),
        })
    }

    /// The mean squared error with the centres so far.
    pub fn error(&self) -> f64 {
        let cells: usize = self.residuals.iter().map(Vec::len).sum();
        self.residuals.iter().map(|column| dot(column, column)).sum::<f64>() / cells as f64
    }
}

impl Iterator for Centres {
    type Item = (usize, f64);

    fn next(&mut self) -> Option<Self::Item> {
        // What is left of a unit below this is mostly rounding error.
        self.candidates.retain(|(_, column)| dot(column, column) > 1e-24 * column.len() as f64);
        let gain = |column: &[f64]| {
            let explained = self.residuals.iter().map(|residual| dot(column, residual).powi(2));
            explained.sum::<f64>() / dot(column, column)
        };
        let gains = self.candidates.iter().map(|(_, column)| gain(column)).enumerate();
        let (best, _) = gains.reduce(|top, next| if next.1 > top.1 { next } else { top })?;
        let (row, chosen) = self.candidates.remove(best);
        let length = dot(&chosen, &chosen);
        for column in self.candidates.iter_mut().map(|(_, c)| c).chain(&mut self.residuals) {
            let along = dot(column, &chosen) / length;
            column.iter_mut().zip(&chosen).for_each(|(value, part)| *value -= along * part);
        }
        Some((row, self.error()))
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    faer::ColRef::from_slice(left).transpose() * faer::ColRef::from_slice(right)
}
