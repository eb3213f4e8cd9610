//! Scoring a model on a table that has the answers.

use super::Model;
use crate::score::ranked_score;
use crate::wording::count;
use crate::{Error, Score, Table};

/// How a model did on the rows of a table that have a target.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Evaluation {
    /// The score.
    pub score: Score,
    /// The outputs for each row scored, as [`crate::Target`] describes them.
    pub outputs: Vec<f64>,
    /// What those outputs should have been.
    pub answers: Vec<f64>,
    /// Which rows were left out, and what was unusual about the inputs.
    pub notes: Vec<crate::Message>,
    /// For a model that feeds back its targets, its runs. The score is then that of the free run.
    pub runs: Option<crate::Runs>,
}

impl Model {
    /// Scores the rows of `table` that have a target, and with delays a history.
    pub fn evaluate(&self, table: &Table) -> Result<Evaluation, Error> {
        if self.feeds_back() {
            return self.evaluate_after(table, None);
        }
        let (mut rows, mut truth) = self.target.truth(table)?;
        if rows.is_empty() {
            let column = self.target.columns()[0].to_owned();
            return Err(Error::BadTarget {
                column,
                reason: "it is empty in every row; use predict for such a table".into(),
            });
        }
        let (complete, lacking) =
            (rows.len(), rows.partition_point(|&row| row < self.encoder.delays));
        if lacking == complete {
            return Err(Error::Setting(crate::message!(
                "the model needs {} before each that it scores; add rows",
                count(self.encoder.delays, "row")
            )));
        } else if lacking > 0 {
            truth = truth.take(lacking..complete);
            rows.drain(..lacking);
        }
        let (predictions, width) = (self.predict(table)?, self.target.width());
        let outputs: Vec<f64> =
            rows.iter().flat_map(|&row| predictions.outputs(row)).copied().collect();
        let mut noted = rows.iter().filter_map(|&row| Some((row + 1, predictions.note(row)?)));
        let note = noted.next().map(|(row, note)| match noted.count() {
            0 => format!("row {row}, {note}"),
            more => format!("row {row}, {note}; predict notes {more} more like it"),
        });
        let left_out = [(table.rows() - complete, "no target"), (lacking, "no history")];
        let left_out = left_out.into_iter().filter(|&(rows, _)| rows > 0);
        let left_out =
            left_out.map(|(rows, why)| format!("left out {} with {why}", count(rows, "row")));
        let target = (&self.target, self.decision);
        Ok(Evaluation {
            score: ranked_score(target, &truth, &outputs, None, self.gives_probabilities()),
            answers: (0..outputs.len())
                .map(|at| truth.get(at / width, at % width, width))
                .collect(),
            outputs,
            runs: None,
            notes: left_out.chain(note).map(Into::into).collect(),
        })
    }
}
