//! Encoding a table's rows.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use shallownet_core::{Rows, Survey};

use super::{Domain, Encoder, Feature, Finder, Input, Matcher, Noting};
use crate::limits::MAX_VALUE;
use crate::table::number_label;
use crate::{Column, Error, Kind, Labels, Table, Values};

/// The rows that came before a table: how many, and the delay line that they left.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct History {
    pub rows: usize,
    #[serde(deserialize_with = "with_gaps")]
    delayed: Vec<f64>,
    /// How many rows of that line are still padding.
    #[serde(default)]
    padding: usize,
}

impl History {
    /// How many of the next rows would be fed padding.
    pub(crate) fn lacking(&self, delays: usize) -> usize {
        if self.delayed.is_empty() { delays } else { self.padding }
    }
}

/// JSON writes NaN as null.
fn with_gaps<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec<f64>, D::Error> {
    let values = Vec::<Option<f64>>::deserialize(from)?;
    Ok(values.into_iter().map(|value| value.unwrap_or(f64::NAN)).collect())
}

impl Encoder {
    /// Whether its features are simply its columns.
    pub(crate) fn takes_plain_numbers(&self) -> bool {
        let is_plain =
            |input: &Input| input.kind() == Kind::Number && input.features == [Feature::Value];
        self.delays == 0 && self.inputs.iter().all(is_plain)
    }

    /// Whether these rows, with a column for each input, are their own features and need no note.
    pub(crate) fn passes(&self, rows: Rows) -> bool {
        let is_ordinary = |input: &Input, cell: f64| cell.abs() <= MAX_VALUE && !input.is_far(cell);
        if !self.takes_plain_numbers() {
            return false;
        }
        let mut inputs = self.inputs.iter().enumerate();
        if rows.len() <= 16 {
            return inputs.all(|(at, input)| {
                (0..rows.len()).all(|row| is_ordinary(input, rows.get(row, at)))
            });
        }
        let Survey { counts, least, greatest, .. } = rows.survey(0..rows.len());
        inputs.all(|(at, input)| {
            counts[at] == rows.len() as f64
                && is_ordinary(input, least[at])
                && is_ordinary(input, greatest[at])
        })
    }

    /// Stretches the training ranges over `table`, and tells of categories that it cannot take in.
    pub(crate) fn widen(&mut self, table: &Table) -> Result<Vec<String>, Error> {
        let (columns, mut notes) = (self.columns(table)?, Vec::new());
        for (input, column) in self.inputs.iter_mut().zip(columns) {
            let cells = input.cells(column, 0)?;
            cells.iter().filter(|cell| !cell.is_nan()).for_each(|&cell| input.values.widen(cell));
            if input.kind() == Kind::Category
                && let Some(row) = cells.iter().position(|&cell| cell == UNKNOWN)
            {
                notes.push(format!(
                    "{}: the category {:?} was not in the first rows, which fixed the encoder, so it counts as a gap",
                    input.name,
                    labels_of(column).get(row).unwrap_or_default()
                ));
            }
        }
        Ok(notes)
    }

    /// The features of every row of `table`, row after row.
    pub(crate) fn encode<'a>(
        &'a self,
        table: &Table,
        history: &mut History,
        mut notes: Option<&mut Noting<'a>>,
    ) -> Result<Vec<f64>, Error> {
        let (width, columns) = (self.width(), self.columns(table)?);
        let mut features = vec![0.0; table.rows() * width];
        let mut place = 0;
        for (input, column) in self.inputs.iter().zip(columns) {
            let cells = input.cells(column, history.rows)?;
            let lines = features.chunks_exact_mut(width).zip(&*cells);
            match input.features[..] {
                [Feature::Value] => lines.for_each(|(line, &cell)| line[place] = cell),
                _ => lines.for_each(|(line, &cell)| {
                    for (to, &feature) in line[place..].iter_mut().zip(&input.features) {
                        *to = input.feature(feature, cell);
                    }
                }),
            }
            if let Some(notes) = &mut notes {
                notes.consider(input, column, &cells);
            }
            place += input.features.len();
        }
        if self.delays > 0 {
            history.padding = history.lacking(self.delays).saturating_sub(table.rows());
            if history.delayed.len() != width - place {
                let start = |(input, feature): (&Input, Feature)| {
                    if input.starts_as_gap { input.feature(feature, f64::NAN) } else { 0.0 }
                };
                history.delayed =
                    self.features().map(start).collect::<Vec<_>>().repeat(self.delays);
            }
            for line in features.chunks_exact_mut(width) {
                line[place..].copy_from_slice(&history.delayed);
                history.delayed.copy_from_slice(&line[..width - place]);
            }
        }
        history.rows += table.rows();
        Ok(features)
    }

    /// The features of rows of cells, if there are no delays.
    pub(crate) fn features_of(&self, cells: &[f64]) -> Vec<f64> {
        let mut features = Vec::with_capacity(cells.len() / self.inputs.len() * self.width());
        for (input, &cell) in self.inputs.iter().cycle().zip(cells) {
            features.extend(input.features.iter().map(|&own| input.feature(own, cell)));
        }
        features
    }

    /// The slopes by one row's `cells`, from those by its features. A category's is 0.
    pub(crate) fn slopes_by_cells(&self, cells: &[f64], by_features: &[f64]) -> Vec<f64> {
        let mut by_features = by_features.iter();
        let slope = |(input, cell): (&Input, &f64)| {
            let terms = input.features.iter().zip(&mut by_features);
            terms.fold(0.0, |sum, (&feature, slope)| match feature {
                Feature::Value => sum + slope,
                Feature::Cycle { period, phase } => {
                    let ahead = Feature::Cycle { period, phase: phase - 0.25 };
                    sum + slope * input.feature(ahead, *cell) * std::f64::consts::TAU / period
                }
                Feature::Logarithm { floor } if *cell > floor => sum + slope / cell,
                Feature::Logarithm { .. } | Feature::Gap | Feature::Is(_) | Feature::Effect(_) => {
                    sum
                }
            })
        };
        self.inputs.iter().zip(cells).map(slope).collect()
    }

    /// Each input's cells, as [`Input::feature`] takes them.
    pub(crate) fn cells<'a>(&self, table: &'a Table) -> Result<Vec<Cow<'a, [f64]>>, Error> {
        let pairs = self.inputs.iter().zip(self.columns(table)?);
        pairs.map(|(input, column)| input.cells(column, 0)).collect()
    }

    fn columns<'a>(&self, table: &'a Table) -> Result<Vec<&'a Column>, Error> {
        Finder::new(table).columns(self.inputs.iter().map(|input| input.name.as_str()))
    }
}

impl Domain {
    /// Stretches a range to hold `value`.
    pub(crate) fn widen(&mut self, value: f64) {
        if *self == Self::ANY_NUMBER {
            *self = Self::Number { min: value, max: value };
        } else if let Self::Number { min, max } | Self::Date { min, max } = self {
            (*min, *max) = (min.min(value), max.max(value));
        }
    }
}

/// A column's cells as labels, whatever it holds.
pub(crate) fn labels_of(column: &Column) -> Cow<'_, Labels> {
    match &column.values {
        Values::Categories(labels) | Values::Text(labels) => Cow::Borrowed(labels),
        Values::Numbers(numbers) | Values::Dates(numbers) => {
            let label =
                |&number: &f64| if number.is_nan() { String::new() } else { number_label(number) };
            Cow::Owned(numbers.iter().map(label).collect())
        }
    }
}

/// Refuses values whose squares would overflow. `first_row` rows came before these.
pub(super) fn check_magnitudes(
    column: &str,
    values: &[f64],
    first_row: usize,
) -> Result<(), Error> {
    let Some(row) = values.iter().position(|value| value.abs() > MAX_VALUE) else { return Ok(()) };
    let (cell, problem) = (
        format!("{:e}", values[row]),
        "is beyond the limit of ±1e140; correct it or empty the cell",
    );
    Err(Error::Cell {
        row: first_row + row + 1,
        column: column.to_owned(),
        cell,
        problem: problem.into(),
    })
}

/// The cell of a category that the model does not know.
pub(super) const UNKNOWN: f64 = -1.0;

impl Input {
    /// One of its features. `cell` is a number, or a category's index; NaN is a gap.
    #[inline]
    pub fn feature(&self, feature: Feature, cell: f64) -> f64 {
        match feature {
            Feature::Value => cell,
            Feature::Gap => f64::from(cell.is_nan()),
            Feature::Is(_) | Feature::Effect(_) if cell.is_nan() || cell == UNKNOWN => f64::NAN,
            Feature::Is(index) => f64::from(cell == index as f64),
            Feature::Effect(list) => self
                .effects
                .get(list)
                .and_then(|own| own.get(cell as usize))
                .map_or(f64::NAN, |own| *own),
            Feature::Logarithm { floor } => if cell < floor { floor } else { cell }.ln(),
            Feature::Cycle { period, phase } => {
                (std::f64::consts::TAU * (cell / period - phase).fract()).cos()
            }
        }
    }

    pub(crate) fn cells<'a>(
        &self,
        column: &'a Column,
        first_row: usize,
    ) -> Result<Cow<'a, [f64]>, Error> {
        match (&self.values, &column.values) {
            (Domain::Category { categories }, _) => {
                let (labels, matcher) =
                    (labels_of(column), Matcher::new(categories.iter().map(String::as_str)));
                let index =
                    |name: &String| matcher.find(name).map_or(UNKNOWN, |index| index as f64);
                let indices: Vec<f64> = labels.names().iter().map(index).collect();
                Ok((0..labels.len())
                    .map(|row| labels.code(row).map_or(f64::NAN, |code| indices[code]))
                    .collect())
            }
            (Domain::Date { .. }, Values::Dates(values))
            | (Domain::Number { .. }, Values::Numbers(values)) => {
                check_magnitudes(&column.name, values, first_row)?;
                Ok(Cow::Borrowed(values))
            }
            _ if column.missing() == column.len() => Ok(vec![f64::NAN; column.len()].into()),
            (_, Values::Numbers(_)) => Err(Error::NumbersForDates { column: column.name.clone() }),
            (values, _) => {
                let expected =
                    if matches!(values, Domain::Date { .. }) { "dates" } else { "numbers" };
                Err(Error::WrongKind { column: column.name.clone(), expected })
            }
        }
    }
}
