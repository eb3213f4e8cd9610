//! The checked points and labels, with what every stage needs to know about their columns.

use std::collections::HashMap;

use ndarray::{Array1, Array2, ArrayView1, ArrayView2};

use super::{MAX_RANK, SeparateError};

/// The space in which a stage measures distance.
#[derive(Clone, Copy)]
pub enum Units {
    /// Each column over its own spread: the best conditioned.
    Equalised,
    /// The columns as given.
    Raw,
}

pub struct Problem<'a> {
    pub points: Array2<f64>,
    pub positive: &'a [bool],
    /// Each column's median, which an outlier cannot drag away from the other rows.
    pub centre: Vec<f64>,
    /// Each column's largest distance from its centre; zero for a constant column.
    pub spread: Vec<f64>,
}

impl<'a> Problem<'a> {
    pub fn new(points: ArrayView2<f64>, positive: &'a [bool]) -> Result<Self, SeparateError> {
        let (rows, columns) = points.dim();
        if rows != positive.len() {
            return Err(SeparateError::LabelCount { rows, labels: positive.len() });
        }
        if !positive.contains(&true) || !positive.contains(&false) {
            return Err(SeparateError::OneClass);
        }
        if rows.min(columns) > MAX_RANK {
            return Err(SeparateError::TooLarge { rows, columns });
        }
        if let Some(((row, column), _)) = points.indexed_iter().find(|(_, x)| !x.is_finite()) {
            return Err(SeparateError::NotFinite { row, column });
        }
        let (centre, spread) = points.columns().into_iter().map(centre_and_spread).unzip();
        Ok(Self { points: points.as_standard_layout().into_owned(), positive, centre, spread })
    }

    /// +1 for a positive row, −1 for the others.
    pub fn sign(&self, row: usize) -> f64 {
        if self.positive[row] { 1.0 } else { -1.0 }
    }

    /// What to divide each column by to bring all within ±1 of their centres.
    pub fn divisors(&self, units: Units) -> Vec<f64> {
        let widest = self.spread.iter().copied().fold(0.0, f64::max);
        let divisor = |&spread: &f64| match units {
            Units::Equalised if spread > 0.0 => spread,
            _ => widest,
        };
        self.spread.iter().map(divisor).collect()
    }

    /// The first row of each class.
    pub fn first_rows(&self) -> [usize; 2] {
        [0, self.positive.iter().position(|&class| class != self.positive[0]).unwrap_or(0)]
    }

    /// Two equal rows of different classes: the shortest of all witnesses.
    pub fn contradiction(&self) -> Option<[usize; 2]> {
        let mut seen = HashMap::with_capacity(self.positive.len());
        self.points.rows().into_iter().enumerate().find_map(|(row, values)| {
            // Adding zero turns −0 into 0.
            let bits: Vec<u64> = values.iter().map(|value| (value + 0.0).to_bits()).collect();
            let first = *seen.entry(bits).or_insert(row);
            (self.positive[first] != self.positive[row]).then_some([first, row])
        })
    }

    /// The rows that may have the least `sign × weights · row` of their class in exact arithmetic.
    ///
    /// Each weight may be a few roundings away from the exact one.
    pub fn contenders(&self, weights: &[f64]) -> Vec<usize> {
        // A sum of n products errs by at most n roundings of the sum of their sizes (Higham,
        // Accuracy and Stability of Numerical Algorithms, 3.1). The 16 covers the factors' own
        // roundings, EPSILON is two roundings, and the floors cover underflow.
        let floor = f64::MIN_POSITIVE;
        let reach = self.centre.iter().zip(&self.spread).map(|(c, s)| (c.abs() + s).max(floor));
        let size: f64 = weights.iter().zip(reach).map(|(w, x)| w.abs().max(floor) * x).sum();
        let error = (weights.len() + 16) as f64 * f64::EPSILON * (2.0 * size) + floor;
        let rows = 0..self.positive.len();
        if !error.is_finite() {
            return rows.collect();
        }

        let weights = ArrayView1::from(weights);
        let levels: Array1<f64> =
            rows.clone().map(|row| self.sign(row) * self.points.row(row).dot(&weights)).collect();
        let mut least = [f64::INFINITY; 2];
        for (&level, &class) in levels.iter().zip(self.positive) {
            least[usize::from(class)] = least[usize::from(class)].min(level);
        }
        rows.filter(|&row| levels[row] <= least[usize::from(self.positive[row])] + error).collect()
    }
}

fn centre_and_spread(column: ArrayView1<f64>) -> (f64, f64) {
    let mut values = column.to_vec();
    let centre = *values.select_nth_unstable_by(column.len() / 2, f64::total_cmp).1;
    let spread = values.iter().map(|value| (value - centre).abs()).fold(0.0, f64::max);
    (centre, spread.min(f64::MAX))
}
