//! What goes with each pattern, such as its name.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::encoder::labels_of;
use crate::table::number_label;
use crate::{Column, Kind};

/// A column that is no part of the patterns, and is recalled with them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Label {
    pub name: String,
    /// One for each pattern. A gap is empty.
    pub values: Vec<String>,
}

impl Label {
    pub fn of(column: &Column) -> Self {
        let labels = labels_of(column);
        let value = |row: usize| match (&column.values, column.stray(row)) {
            (_, Some(stray)) => stray.to_owned(),
            (crate::Values::Dates(days), _) if !column.is_gap(row) => {
                crate::table::date_label(days[row])
            }
            _ => labels.get(row).unwrap_or_default().to_owned(),
        };
        Self { name: column.name.clone(), values: (0..column.len()).map(value).collect() }
    }

    /// The value of each of these patterns, and a gap for none. Numbers stay numbers.
    pub fn column(&self, patterns: impl Iterator<Item = Option<usize>>) -> Column {
        let number = |text: &str| text.parse().ok().filter(|&own| number_label(own) == text);
        let values = patterns.map(|pattern| pattern.map_or("", |at| self.values[at].as_str()));
        if self.values.iter().all(|value| number(value).is_some()) {
            Column::numbers(&self.name, values.map(|value| number(value).unwrap_or(f64::NAN)))
        } else {
            Column::categories(&self.name, values)
        }
    }
}

/// Whether a column has a word of its own for each of several patterns. A cell with a slip in it
/// would share its other values with `columns`.
pub(super) fn names_the_patterns(column: &Column, columns: &[&Column]) -> bool {
    if column.kind() == Kind::Number || column.len() < 3 {
        return false;
    }
    let labels = labels_of(column);
    let own: HashSet<&String> = labels.names().iter().collect();
    let shares = |other: &&Column| {
        other.name != column.name && labels_of(other).names().iter().any(|name| own.contains(name))
    };
    own.len() == column.len() && !columns.iter().any(shares)
}
