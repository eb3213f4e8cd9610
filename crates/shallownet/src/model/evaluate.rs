//! Scoring a model on a table that has the answers.

use super::Model;
use crate::score::score;
use crate::{Error, Score, Table};

/// How a model did on the rows of a table that have a target.
#[derive(Debug, Clone)]
pub struct Evaluation {
    /// The score.
    pub score: Score,
    /// The outputs for each row scored, as [`crate::Target`] describes them.
    pub outputs: Vec<f64>,
    /// What those outputs should have been.
    pub answers: Vec<f64>,
    /// What was unusual about the inputs.
    pub notes: Vec<String>,
}

impl Model {
    /// Scores the rows of `table` that have a target.
    pub fn evaluate(&self, table: &Table) -> Result<Evaluation, Error> {
        let (rows, truth) = self.target.truth(table)?;
        if rows.is_empty() {
            let column = self.target.columns()[0].to_owned();
            return Err(Error::BadTarget {
                column,
                reason: "it is empty in every row; use predict for such a table",
            });
        }
        let (predictions, width) = (self.predict(table)?, self.target.width());
        let outputs: Vec<f64> =
            rows.iter().flat_map(|&row| predictions.outputs(row)).copied().collect();
        let mut noted = rows.iter().filter_map(|&row| Some((row + 1, predictions.note(row)?)));
        let note = noted.next().map(|(row, note)| match noted.count() {
            0 => format!("row {row}, {note}"),
            more => format!("row {row}, {note}; predict notes {more} more like it"),
        });
        Ok(Evaluation {
            score: score(&self.target, &truth, &outputs, None, self.gives_probabilities()),
            answers: (0..outputs.len())
                .map(|at| truth.get(at / width, at % width, width))
                .collect(),
            outputs,
            notes: note.into_iter().collect(),
        })
    }
}
