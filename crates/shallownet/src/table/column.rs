//! One column of a table.

use serde::{Deserialize, Serialize};

use super::Labels;

/// A named sequence of values.
#[derive(Debug, Clone, PartialEq)]
pub struct Column {
    /// The name in the header, or the position from 1 if there is no header.
    pub name: String,
    /// The cells.
    pub values: Values,
    /// Cells that could not be read as the column's kind, in row order. Each is a gap in `values`.
    pub strays: Vec<Stray>,
}

/// A cell that does not fit its column, such as a word among numbers.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stray {
    /// Counted from 0.
    pub row: usize,
    /// What the cell holds.
    pub text: String,
}

/// The cells of a column.
#[derive(Debug, Clone, PartialEq)]
pub enum Values {
    /// NaN is a gap.
    Numbers(Vec<f64>),
    /// Days since 1970-01-01, with the time of day as a fraction. NaN is a gap.
    Dates(Vec<f64>),
    /// Labels that recur.
    Categories(Labels),
    /// Free text or codes that seldom recur, from which a network learns nothing.
    Text(Labels),
}

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "each is described in `Values`")]
pub enum Kind {
    Number,
    Date,
    Category,
    Text,
}

impl Column {
    /// A column with no stray cells.
    pub fn new(name: impl Into<String>, values: Values) -> Self {
        Self { name: name.into(), values, strays: Vec::new() }
    }

    /// A column of numbers, in which NaN is a gap.
    pub fn numbers(name: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        Self::new(name, Values::Numbers(values.into_iter().collect()))
    }

    /// A column of categories, in which the empty string is a gap.
    pub fn categories<S: AsRef<str>>(
        name: impl Into<String>,
        labels: impl IntoIterator<Item = S>,
    ) -> Self {
        Self::new(name, Values::Categories(labels.into_iter().collect()))
    }

    /// What the column holds.
    pub fn kind(&self) -> Kind {
        match self.values {
            Values::Numbers(_) => Kind::Number,
            Values::Dates(_) => Kind::Date,
            Values::Categories(_) => Kind::Category,
            Values::Text(_) => Kind::Text,
        }
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        match &self.values {
            Values::Numbers(values) | Values::Dates(values) => values.len(),
            Values::Categories(labels) | Values::Text(labels) => labels.len(),
        }
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the cell in `row`, counted from 0, is a gap.
    pub fn is_gap(&self, row: usize) -> bool {
        match &self.values {
            Values::Numbers(values) | Values::Dates(values) => values[row].is_nan(),
            Values::Categories(labels) | Values::Text(labels) => labels.code(row).is_none(),
        }
    }

    /// The number of gaps.
    pub fn missing(&self) -> usize {
        (0..self.len()).filter(|&row| self.is_gap(row)).count()
    }

    /// The text of the stray cell in `row`, if there is one.
    pub fn stray(&self, row: usize) -> Option<&str> {
        let found = self.strays.binary_search_by_key(&row, |stray| stray.row).ok()?;
        Some(&self.strays[found].text)
    }

    pub(crate) fn take(&self, rows: &[usize]) -> Self {
        let pick = |values: &[f64]| rows.iter().map(|&row| values[row]).collect();
        let values = match &self.values {
            Values::Numbers(values) => Values::Numbers(pick(values)),
            Values::Dates(values) => Values::Dates(pick(values)),
            Values::Categories(labels) => Values::Categories(labels.take(rows)),
            Values::Text(labels) => Values::Text(labels.take(rows)),
        };
        let moved = |(row, &old)| Some(Stray { row, text: self.stray(old)?.to_owned() });
        let strays = rows.iter().enumerate().filter_map(moved).collect();
        Self { name: self.name.clone(), values, strays }
    }
}

impl Values {
    /// Labels as categories, or as text if so few of them recur that they cannot be learnt from.
    pub fn from_labels(labels: Labels) -> Self {
        let counts = labels.counts();
        let filled: usize = counts.iter().sum();
        let lone = counts.iter().filter(|&&count| count == 1).count();
        if seldom_recur(lone, filled) { Self::Text(labels) } else { Self::Categories(labels) }
    }
}

/// Whether `filled` cells, of which `lone` hold a label that no other does, are free text.
pub fn seldom_recur(lone: usize, filled: usize) -> bool {
    // In a small table, even true categories may each occur once.
    lone > 12 && 2 * lone > filled
}
