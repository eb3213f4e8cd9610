//! Encoding a table's rows, and noting the cells that a model was not trained for.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use shallownet_core::{Rows, Survey};

use super::{Domain, Encoder, Feature, Input};
use crate::limits::MAX_VALUE;
use crate::table::{date_label, hint, label_key, number_label};
use crate::{Column, Error, Kind, Labels, Table, Values};

/// What to tell the user about each row, counted from 0.
pub(crate) type RowNotes = BTreeMap<usize, String>;

/// The rows that came before a table: how many, and the delay line that they left.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct History {
    pub rows: usize,
    #[serde(deserialize_with = "with_gaps")]
    delayed: Vec<f64>,
}

/// JSON writes NaN as null.
fn with_gaps<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec<f64>, D::Error> {
    let values = Vec::<Option<f64>>::deserialize(from)?;
    Ok(values.into_iter().map(|value| value.unwrap_or(f64::NAN)).collect())
}

impl Encoder {
    /// Whether these rows, with a column for each input, are their own features and need no note.
    pub(crate) fn passes(&self, rows: Rows) -> bool {
        let is_plain =
            |input: &Input| input.kind() == Kind::Number && input.features == [Feature::Value];
        let is_ordinary = |input: &Input, cell: f64| cell.abs() <= MAX_VALUE && !input.is_far(cell);
        if self.delays > 0 || !self.inputs.iter().all(is_plain) {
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
        let (finder, mut notes) = (Finder::new(table), Vec::new());
        for input in &mut self.inputs {
            let column = finder.column(&input.name)?;
            let cells = input.cells(column, 0)?;
            if let Domain::Number { min, max } | Domain::Date { min, max } = &mut input.values {
                cells.iter().for_each(|&cell| (*min, *max) = (min.min(cell), max.max(cell)));
            } else if let Some(row) = cells.iter().position(|&cell| cell == UNKNOWN) {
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
    pub(crate) fn encode(
        &self,
        table: &Table,
        history: &mut History,
        mut notes: Option<&mut RowNotes>,
    ) -> Result<Vec<f64>, Error> {
        let (width, finder) = (self.width(), Finder::new(table));
        let columns = self.inputs.iter().map(|input| finder.column(&input.name));
        let columns = columns.collect::<Result<Vec<_>, _>>()?;
        let mut features = vec![0.0; table.rows() * width];
        let mut place = 0;
        for (input, column) in self.inputs.iter().zip(columns) {
            let cells = input.cells(column, history.rows)?;
            for (row, line) in features.chunks_exact_mut(width).enumerate() {
                for (to, &feature) in line[place..].iter_mut().zip(&input.features) {
                    *to = feature.of(cells[row]);
                }
                if let Some(notes) = &mut notes
                    && let Some(note) = input.note(column, row, cells[row])
                {
                    let all = notes.entry(row).or_default();
                    all.extend([if all.is_empty() { "" } else { "; " }, &note]);
                }
            }
            place += input.features.len();
        }
        if self.delays > 0 {
            if history.delayed.len() != width - place {
                let start = |(input, feature): (&Input, Feature)| {
                    if input.starts_as_gap { feature.of(f64::NAN) } else { 0.0 }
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

    /// Each input's cells, as [`Feature::of`] takes them.
    pub(crate) fn cells<'a>(&self, table: &'a Table) -> Result<Vec<Cow<'a, [f64]>>, Error> {
        let finder = Finder::new(table);
        self.inputs.iter().map(|input| input.cells(finder.column(&input.name)?, 0)).collect()
    }
}

/// Finds a model's columns in a table: by name, or else by a name that differs only in case or
/// spacing, if just one does.
pub(crate) struct Finder<'a>(&'a Table, Matcher<'a>);

impl<'a> Finder<'a> {
    pub(crate) fn new(table: &'a Table) -> Self {
        Self(table, Matcher::new(table.names()))
    }

    pub(crate) fn column(&self, name: &str) -> Result<&'a Column, Error> {
        let missing =
            || Error::MissingColumn { column: name.to_owned(), hint: hint(&self.0.names(), name) };
        Ok(&self.0.columns()[self.1.find(name).ok_or_else(missing)?])
    }
}

/// Matches labels to known ones: exactly, or else by spelling if only one is alike.
pub(crate) struct Matcher<'a> {
    exact: HashMap<&'a str, usize>,
    alike: std::cell::OnceCell<HashMap<String, Option<usize>>>,
}

impl<'a> Matcher<'a> {
    pub(crate) fn new(known: impl IntoIterator<Item = &'a str>) -> Self {
        Self { exact: known.into_iter().zip(0..).collect(), alike: Default::default() }
    }

    pub(crate) fn find(&self, label: &str) -> Option<usize> {
        let alike = || {
            let mut alike = HashMap::new();
            for (known, &index) in &self.exact {
                alike
                    .entry(label_key(known))
                    .and_modify(|only| *only = None)
                    .or_insert(Some(index));
            }
            alike
        };
        self.exact
            .get(label)
            .copied()
            .or_else(|| *self.alike.get_or_init(alike).get(&label_key(label))?)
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
    Err(Error::Cell { row: first_row + row + 1, column: column.to_owned(), cell, problem })
}

/// The cell of a category that the model does not know.
const UNKNOWN: f64 = -1.0;

impl Feature {
    /// The feature's value. `cell` is a number, or a category's index; NaN is a gap.
    #[inline]
    pub fn of(self, cell: f64) -> f64 {
        match self {
            Self::Value => cell,
            Self::Gap => f64::from(cell.is_nan()),
            Self::Is(_) if cell.is_nan() || cell == UNKNOWN => f64::NAN,
            Self::Is(index) => f64::from(cell == index as f64),
            Self::Cycle { period, phase } => {
                (std::f64::consts::TAU * (cell / period - phase).fract()).cos()
            }
        }
    }
}

impl Input {
    fn cells<'a>(&self, column: &'a Column, first_row: usize) -> Result<Cow<'a, [f64]>, Error> {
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
            (Domain::Date { .. }, Values::Dates(values)) | (_, Values::Numbers(values)) => {
                check_magnitudes(&column.name, values, first_row)?;
                Ok(Cow::Borrowed(values))
            }
            _ if column.missing() == column.len() => Ok(vec![f64::NAN; column.len()].into()),
            (values, _) => {
                let expected =
                    if matches!(values, Domain::Date { .. }) { "dates" } else { "numbers" };
                Err(Error::WrongKind { column: column.name.clone(), expected })
            }
        }
    }

    fn note(&self, column: &Column, row: usize, cell: f64) -> Option<String> {
        let name = &self.name;
        if cell.is_nan() {
            return match column.stray(row) {
                Some(text) => {
                    Some(format!("{name}: {text:?} cannot be read, so it counts as a gap"))
                }
                None if self.features.contains(&Feature::Gap) => None,
                None => Some(format!("{name}: the gap was filled with a typical value")),
            };
        }
        match (&self.values, &column.values) {
            (Domain::Category { .. }, _) if cell != UNKNOWN => None,
            (Domain::Category { .. }, values) => {
                let label = match values {
                    Values::Categories(labels) | Values::Text(labels) => {
                        labels.get(row)?.to_owned()
                    }
                    Values::Numbers(numbers) | Values::Dates(numbers) => number_label(numbers[row]),
                };
                Some(format!("{name}: the category {label:?} was not seen in training"))
            }
            (&Domain::Number { min, max }, _) => {
                let [cell, min, max] = self.is_far(cell).then(|| [cell, min, max].map(compact))?;
                Some(format!("{name}: {cell} is far outside the training range, {min} to {max}"))
            }
            (&Domain::Date { min, max }, _) => (self.overshoot(cell) > 0.5).then(|| {
                let [cell, min, max] = [cell, min, max].map(date_label);
                format!("{name}: {cell} is far outside the training range, {min} to {max}")
            }),
        }
    }

    /// Whether a number lies far outside the training range.
    #[inline]
    fn is_far(&self, value: f64) -> bool {
        let Domain::Number { min, max } = self.values else { return false };
        // The second test catches kilograms given for grams.
        (value < min || value > max)
            && (self.overshoot(value) > 0.5 || min > (max - min) / 100.0 && value < min / 20.0)
    }

    /// How far `value` lies outside the training range, in lengths of that range.
    pub(crate) fn overshoot(&self, value: f64) -> f64 {
        match self.values {
            Domain::Number { min, max } | Domain::Date { min, max }
                if value < min || value > max =>
            {
                (min - value).max(value - max) / (max - min)
            }
            _ => 0.0,
        }
    }
}

fn compact(value: f64) -> String {
    if value == 0.0 || (1e-5..1e15).contains(&value.abs()) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}
