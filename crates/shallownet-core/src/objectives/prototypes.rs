//! How well prototypes stand for some points.

use faer::Mat;

use super::UnpenalisedLoss;
use crate::data::check_row_weights;
use crate::kernels::distance;
use crate::pass::DistancePass;
use crate::{Context, Error, Interrupted, Precision, Prototypes, Rows};

/// Rows for prototypes to learn. With classes, the loss is the share of rows whose winner has
/// another class. Without them, it is the mean distance from a row to its winner.
#[derive(Debug, Clone, Copy)]
pub struct Points<'a> {
    /// One row per example.
    pub inputs: Rows<'a>,
    /// Each row's class, counted from 0.
    pub classes: Option<&'a [u32]>,
    /// How much each row counts; 1 if absent.
    pub row_weights: Option<&'a [f64]>,
}

impl Points<'_> {
    pub(crate) fn weight(&self, row: usize) -> f64 {
        self.row_weights.map_or(1.0, |weights| weights[row])
    }
}

pub(crate) struct PrototypeLoss<'a> {
    pub points: Points<'a>,
    /// Each unit's class.
    pub classes: Vec<usize>,
    /// The unit that last won each row.
    pub winners: Vec<usize>,
    context: Context<'a>,
}

impl<'a> PrototypeLoss<'a> {
    pub(crate) fn new(
        layer: &Prototypes,
        points: Points<'a>,
        context: Context<'a>,
    ) -> Result<Self, Error> {
        let rows = points.inputs.len();
        Error::check_size("inputs", layer.inputs(), points.inputs.width())?;
        Error::check_size("classes of rows", rows, points.classes.map_or(rows, <[u32]>::len))?;
        check_row_weights(points.row_weights, rows)?;
        if !points.inputs.all_finite() {
            return Err(Error::NotFinite("inputs"));
        }
        Ok(Self { points, classes: layer.classes().to_vec(), winners: vec![0; rows], context })
    }
}

impl<'a> UnpenalisedLoss<'a> for PrototypeLoss<'a> {
    fn loss(&mut self, weights: &[f64]) -> Result<f64, Interrupted> {
        let Points { inputs, classes, .. } = self.points;
        let (mut pass, mut input) = (DistancePass::new(weights, inputs), vec![0.0; inputs.width()]);
        self.winners.clear();
        while pass.next_block().is_some() {
            self.context.check()?;
            pass.add_winners(&mut self.winners);
        }
        let mut sum = 0.0;
        for (row, &winner) in self.winners.iter().enumerate() {
            sum += self.points.weight(row)
                * match classes {
                    Some(classes) => f64::from(classes[row] as usize != self.classes[winner]),
                    None => {
                        inputs.read(row, &mut input);
                        distance(&weights[winner * (input.len() + 1)..], &input)
                    }
                };
        }
        Ok(sum / self.terms())
    }

    /// There is none, since winners change in jumps.
    fn gradient(&mut self, _: &[f64], gradient: &mut [f64]) -> Result<(), Interrupted> {
        gradient.fill(f64::NAN);
        Ok(())
    }

    fn curvature(&mut self, _: &[f64], _: Precision, to: &mut Mat<f64>) -> Result<(), Interrupted> {
        to.fill(f64::NAN);
        Ok(())
    }

    fn terms(&self) -> f64 {
        (0..self.points.inputs.len()).map(|row| self.points.weight(row)).sum()
    }

    fn idle_loss(&self) -> f64 {
        f64::INFINITY
    }

    fn prototypes(&mut self) -> Result<&mut Self, Error> {
        Ok(self)
    }
}
