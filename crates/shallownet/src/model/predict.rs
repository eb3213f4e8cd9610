//! Predicting the rows of a table.

use shallownet_core::Rows;

use super::Model;
use crate::encoder::{History, RowNotes};
use crate::{Column, Error, Table, Target, Values};

/// Predicts one table after another as parts of one sequence, so that delay lines carry over.
#[derive(Debug, Clone)]
pub struct Predictor<'a> {
    model: &'a Model,
    history: History,
    /// Each target's half-width at ordinary difficulty.
    interval: Option<Vec<f64>>,
}

/// What a model says of some rows.
#[derive(Debug, Clone)]
pub struct Predictions<'a> {
    model: &'a Model,
    outputs: Vec<f64>,
    half_widths: Option<Vec<f64>>,
    notes: RowNotes,
}

impl Model {
    /// Starts a sequence of predictions.
    pub fn predictor(&self) -> Predictor<'_> {
        Predictor { model: self, history: History::default(), interval: None }
    }
}

impl<'a> Predictor<'a> {
    /// Adds intervals that hold the true value for this share of rows like the training rows.
    pub fn with_interval(self, level: f64) -> Result<Self, Error> {
        let intervals = self.model.intervals.as_ref().ok_or(Error::NoIntervals)?;
        Ok(Self { interval: Some(intervals.quantiles(level)?), ..self })
    }

    /// Predicts every row of `table`, finding columns by name.
    pub fn predict(&mut self, table: &Table) -> Result<Predictions<'a>, Error> {
        let (model, mut notes) = (self.model, RowNotes::new());
        let features = model.encoder.encode(table, &mut self.history, Some(&mut notes))?;
        let features = Rows::new(&features, model.encoder.width())?;
        let outputs = model.outputs(features)?;
        let mut half_widths = None;
        if let Some((quantiles, intervals)) = self.interval.as_ref().zip(model.intervals.as_ref()) {
            let stretches = intervals.stretches(&model.encoder, features, &outputs)?;
            half_widths =
                Some(stretches.iter().zip(quantiles.iter().cycle()).map(|(a, b)| a * b).collect());
        }
        Ok(Predictions { model, outputs, half_widths, notes })
    }
}

impl<'a> Predictions<'a> {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.outputs.len() / self.model.target.width()
    }

    /// One row's outputs, as [`Target`] describes them.
    pub fn outputs(&self, row: usize) -> &[f64] {
        let width = self.model.target.width();
        &self.outputs[row * width..][..width]
    }

    /// One row's class, if the target has classes.
    pub fn class(&self, row: usize) -> Option<&'a str> {
        Some(&self.model.target.classes()?[Target::choose(self.outputs(row))])
    }

    /// The lower and upper ends for one target of one row, if intervals were asked for.
    pub fn interval(&self, row: usize, target: usize) -> Option<(f64, f64)> {
        let at = row * self.model.target.width() + target;
        self.half_widths
            .as_ref()
            .map(|half| (self.outputs[at] - half[at], self.outputs[at] + half[at]))
    }

    /// What is unusual about one row's inputs.
    pub fn note(&self, row: usize) -> Option<&str> {
        self.notes.get(&row).map(String::as_str)
    }

    /// The columns `prediction`, `p_CLASS`, `lower`, `upper` and `note`, as far as they apply.
    /// With several targets, each name ends in `_TARGET`.
    pub fn columns(&self) -> Vec<Column> {
        let (target, rows) = (&self.model.target, 0..self.rows());
        let numbers = |name: String, cell: &dyn Fn(usize) -> f64| {
            Column::numbers(name, rows.clone().map(cell))
        };
        let probability = |name: &str, cell: &dyn Fn(usize) -> f64| {
            // Digits beyond single precision would only be noise.
            let rounded = |row| (cell(row).clamp(0.0, 1.0) * 1e9).round() / 1e9;
            self.model.gives_probabilities().then(|| numbers(format!("p_{name}"), &rounded))
        };
        let mut columns = Vec::new();
        match target {
            Target::Numbers { columns: names } => {
                let named = |stem: &str, name: &str| {
                    if names.len() == 1 { stem.to_owned() } else { format!("{stem}_{name}") }
                };
                for (index, name) in names.iter().enumerate() {
                    columns
                        .push(numbers(named("prediction", name), &|row| self.outputs(row)[index]));
                    if self.half_widths.is_some() {
                        let ends = |row| self.interval(row, index).unwrap_or_default();
                        columns.push(numbers(named("lower", name), &|row| ends(row).0));
                        columns.push(numbers(named("upper", name), &|row| ends(row).1));
                    }
                }
            }
            Target::Class { classes, .. } | Target::OneHot { columns: classes } => {
                columns.push(Column::categories(
                    "prediction",
                    rows.clone().filter_map(|row| self.class(row)),
                ));
                for (index, class) in classes.iter().enumerate() {
                    columns.extend(probability(class, &|row| match self.outputs(row) {
                        &[second] => [1.0 - second, second][index],
                        all => all[index],
                    }));
                }
            }
            Target::Flags { columns: flags } => {
                for (index, flag) in flags.iter().enumerate() {
                    let label =
                        |row| &flag.labels[Target::choose(&self.outputs(row)[index..=index])];
                    columns.push(Column::categories(
                        format!("prediction_{}", flag.name),
                        rows.clone().map(label),
                    ));
                    columns.extend(probability(&flag.name, &|row| self.outputs(row)[index]));
                }
            }
        }
        let notes = rows.clone().map(|row| self.note(row).unwrap_or_default());
        columns.push(Column::new("note", Values::Text(notes.collect())));
        columns
    }
}
