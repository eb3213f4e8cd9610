//! What a model said of some rows, in the targets' own terms.

use super::{Model, Notes};
use crate::encoder::RowNotes;
use crate::{Bounds, Column, Labels, Target, Values};

/// What a model says of some rows.
#[derive(Debug, Clone)]
pub struct Predictions<'a> {
    pub(crate) model: &'a Model,
    pub(crate) outputs: Vec<f64>,
    pub(crate) half_widths: Option<Vec<f64>>,
    pub(crate) layers: Vec<Column>,
    pub(crate) notes: RowNotes,
    /// The measured first rows of a record, whose only note is that they lack a history.
    pub(crate) warm_up: Vec<usize>,
}

impl<'a> Predictions<'a> {
    pub(crate) fn of(model: &'a Model, outputs: Vec<f64>) -> Self {
        let (layers, notes, warm_up) = Default::default();
        Self { model, outputs, half_widths: None, layers, notes, warm_up }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.outputs.len() / self.model.target.width()
    }

    /// One row's outputs, as [`Target`] describes them.
    pub fn outputs(&self, row: usize) -> &[f64] {
        let width = self.model.target.width();
        &self.outputs[row * width..][..width]
    }

    /// Every row's outputs, row after row.
    pub fn all_outputs(&self) -> &[f64] {
        &self.outputs
    }

    /// Each row that has a note, counted from 0, and the note.
    pub fn notes(&self) -> impl ExactSizeIterator<Item = (usize, &str)> {
        self.notes.iter().map(|(&row, note)| (row, note.as_str()))
    }

    /// The notes that call for a warning. Every record begins with a warm-up, so its notes do not.
    pub fn warnings(&self) -> Notes {
        let mut notes = self.notes.clone();
        notes.retain(|row, _| self.warm_up.binary_search(row).is_err());
        Notes::of(notes, 0)
    }

    /// One row's class, if the target has classes.
    pub fn class(&self, row: usize) -> Option<&'a str> {
        Some(&self.model.target.classes()?[self.model.choose(self.outputs(row))])
    }

    /// The lower and upper ends for one target of one row, if intervals were asked for.
    pub fn interval(&self, row: usize, target: usize) -> Option<(f64, f64)> {
        let at = row * self.model.target.width() + target;
        let bounds = self.model.bounds.get(target).copied().unwrap_or(Bounds::NONE);
        let (middle, half) = (self.outputs[at], self.half_widths.as_ref()?[at]);
        Some((bounds.hold(middle - half), bounds.hold(middle + half)))
    }

    /// The columns `net_UNIT` and `out_UNIT` of each unit, if layers were asked for.
    pub fn layers(&self) -> &[Column] {
        &self.layers
    }

    /// What is unusual about one row.
    pub fn note(&self, row: usize) -> Option<&str> {
        self.notes.get(&row).map(String::as_str)
    }

    /// The columns `prediction`, `p_CLASS`, `lower`, `upper`, the layers and `note`, as far as they apply.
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
                let choices = rows.clone().map(|row| Some(self.model.choose(self.outputs(row))));
                let labels = Labels::of_codes(classes, choices);
                columns.push(Column::new("prediction", Values::Categories(labels)));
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
        columns.extend_from_slice(&self.layers);
        let notes = rows.clone().map(|row| self.note(row).unwrap_or_default());
        columns.push(Column::new("note", Values::Text(notes.collect())));
        columns
    }
}
