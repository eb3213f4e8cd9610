//! A table's rows as plain numbers, for drawing.

use std::borrow::Cow;

use super::Model;
use crate::encoder::Truth;
use crate::{Error, Table};

/// A table as a model sees it.
#[derive(Debug, Clone)]
pub struct Examples<'a> {
    /// For each input, the cell in every row of the table: a number, a day, or the index of a
    /// category. NaN is a gap, and −1 a category that the model does not know.
    pub cells: Vec<Cow<'a, [f64]>>,
    /// The rows that have a target, counted from 0.
    pub rows: Vec<usize>,
    /// The right outputs for each of those rows, as [`crate::Target`] describes them.
    pub answers: Vec<f64>,
}

impl Model {
    /// The inputs and answers in `table`, less any rows of a class that the model does not know.
    pub fn examples<'a>(&self, table: &'a Table) -> Result<Examples<'a>, Error> {
        let ((rows, truth), width) = (self.target.truth(table)?, self.target.width());
        let known = |&at: &usize| match (&truth, self.target.classes()) {
            (Truth::Classes { codes, .. }, Some(classes)) => (codes[at] as usize) < classes.len(),
            _ => true,
        };
        let (kept, truth) = ((0..rows.len()).filter(known), &truth);
        let answers = |at| (0..width).map(move |output| truth.get(at, output, width));
        Ok(Examples {
            cells: self.encoder.cells(table)?,
            rows: kept.clone().map(|at| rows[at]).collect(),
            answers: kept.flat_map(answers).collect(),
        })
    }
}
