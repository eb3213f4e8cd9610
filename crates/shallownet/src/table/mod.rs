//! A table in memory: named columns of numbers, dates or labels, with gaps.

mod column;
mod labels;
mod notation;
mod profile;
mod raster;
mod spelling;

pub use column::{Column, Kind, Stray, Values, seldom_recur};
pub use labels::Labels;
pub use notation::{DateOrder, Decimal, Durations, Notation};
pub use profile::{ColumnProfile, Profile, date_label};
pub use raster::{Raster, ink_of};
pub(crate) use spelling::name_key;
pub use spelling::{has_symbol, is_long_code, label_key, label_number, number_label};

use std::collections::HashSet;

use ndarray::ArrayView3;

use crate::wording::quoted;
use crate::{Error, Roles};

/// Named columns of equal length. Tables with the same columns are equal, however they were spelt.
#[derive(Debug, Clone)]
pub struct Table {
    columns: Vec<Column>,
    notation: Notation,
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.columns == other.columns
    }
}

/// Why a table cannot be built, or a column cannot be found in it.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
#[non_exhaustive]
pub enum TableError {
    #[error("column {column:?} has {found} rows but the first column has {expected}")]
    UnequalLengths { column: String, found: usize, expected: usize },
    #[error("two columns are named {0:?}; rename one of them")]
    DuplicateName(String),
    #[error("there is no column {name:?}; {hint}")]
    UnknownColumn { name: String, hint: String },
}

impl Table {
    /// Joins columns that have distinct names and the same length.
    pub fn new(columns: Vec<Column>) -> Result<Self, TableError> {
        let expected = columns.first().map_or(0, Column::len);
        let mut names = HashSet::new();
        for column in &columns {
            if column.len() != expected {
                let (column, found) = (column.name.clone(), column.len());
                return Err(TableError::UnequalLengths { column, found, expected });
            }
            if !names.insert(column.name.as_str()) {
                return Err(TableError::DuplicateName(column.name.clone()));
            }
        }
        let raster = Raster::among(columns.iter().map(|column| column.name.as_str()));
        Ok(Self { columns, notation: Notation { raster, ..Notation::default() } })
    }

    /// `given` and then `answers`. `input_` goes before a given name that an answer has too.
    pub fn answered(mut given: Vec<Column>, answers: Vec<Column>) -> Result<Self, TableError> {
        let is_taken = |name: &str| answers.iter().any(|own| own.name == name);
        for column in given.iter_mut().filter(|own| is_taken(&own.name)) {
            column.name.insert_str(0, "input_");
        }
        given.extend(answers);
        Self::new(given)
    }

    /// A row for each of some pictures, given as (count, height, width). NaN is an unknown pixel.
    pub fn of_pictures<T: Copy + Into<f64>>(pictures: ArrayView3<T>) -> Result<Self, Error> {
        let (_, height, width) = pictures.dim();
        let raster = Raster::new(height, width).ok_or_else(|| Raster::too_large(height * width))?;
        let column = |(at, name): (usize, String)| {
            let pixel = |picture: ndarray::ArrayView2<T>| picture[[at / width, at % width]].into();
            Column::numbers(name, pictures.outer_iter().map(pixel))
        };
        Ok(Self::new(raster.names().into_iter().enumerate().map(column).collect())?)
    }

    /// The table with one more column at its end, such as the pictures' labels.
    pub fn with_column(mut self, column: Column) -> Result<Self, TableError> {
        self.columns.push(column);
        Ok(Self::new(self.columns)?.with_notation(self.notation))
    }

    /// Takes the columns that `roles` leaves as inputs to be pictures `width` pixels wide.
    pub fn with_width(mut self, width: usize, roles: &Roles) -> Result<Self, Error> {
        let last = roles.targets.is_empty().then(|| Ok(self.columns.len().saturating_sub(1)));
        let named = roles.targets.iter().chain(&roles.ignore);
        let named = named.chain(&roles.group).chain(&roles.row_weight);
        let others = named.map(|name| self.position(name)).chain(last);
        let others = others.collect::<Result<HashSet<_>, _>>()?;
        let pixels = self.columns.iter().enumerate().filter(|(at, _)| !others.contains(at));
        let pixels = pixels.map(|(_, column)| column.name.clone()).collect();
        self.notation.raster = Some(Raster::cut(pixels, width)?);
        Ok(self)
    }

    /// The picture that each row is, if the rows are pictures.
    pub fn raster(&self) -> Option<&Raster> {
        self.notation.raster.as_ref()
    }

    /// Records how the table's file spelt its values.
    pub fn with_notation(self, notation: Notation) -> Self {
        let raster = notation.raster.or(self.notation.raster);
        Self { notation: Notation { raster, ..notation }, ..self }
    }

    /// How the table's file spelt its values.
    pub fn notation(&self) -> &Notation {
        &self.notation
    }

    /// The number of rows, without the header.
    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, Column::len)
    }

    /// The columns, in order.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// Gives up the columns.
    pub fn into_columns(self) -> Vec<Column> {
        self.columns
    }

    /// The columns' names, in order.
    pub fn names(&self) -> Vec<&str> {
        self.columns.iter().map(|column| column.name.as_str()).collect()
    }

    /// The index of the column that a user means by a name, or else by a position from 1.
    pub fn position(&self, name: &str) -> Result<usize, TableError> {
        find_column(&self.names(), name)
    }

    /// The column that a user means by a name, or else by a position from 1.
    pub fn column(&self, name: &str) -> Result<&Column, TableError> {
        Ok(&self.columns[self.position(name)?])
    }

    /// A table of the given rows, counted from 0.
    ///
    /// # Panics
    /// If a row is past the end.
    pub fn take(&self, rows: &[usize]) -> Self {
        let columns = self.columns.iter().map(|column| column.take(rows)).collect();
        Self { columns, notation: self.notation.clone() }
    }
}

/// Finds `wanted` among `names`: by name, as a position from 1, or as the only name that differs
/// from it in nothing but case and spacing.
pub fn find_column(names: &[&str], wanted: &str) -> Result<usize, TableError> {
    let position = wanted.parse::<usize>().ok().and_then(|own| own.checked_sub(1));
    let position = position.filter(|&at| at < names.len() && !names.contains(&wanted));
    position.map_or_else(|| find_name(names, wanted), Ok)
}

/// As [`find_column`], where positions mean nothing.
pub(crate) fn find_name(names: &[&str], wanted: &str) -> Result<usize, TableError> {
    let by_spelling = || {
        let mut alike = (0..names.len()).filter(|&at| name_key(names[at]) == name_key(wanted));
        alike.next().filter(|_| alike.next().is_none())
    };
    let by_name = names.iter().position(|&name| name == wanted);
    by_name.or_else(by_spelling).ok_or_else(|| TableError::UnknownColumn {
        name: wanted.to_owned(),
        hint: hint(names, wanted),
    })
}

/// Suggests the nearest of `names`, or lists them if none is near.
fn hint(names: &[&str], wanted: &str) -> String {
    if wanted.contains(',') && wanted.split(',').all(|part| names.contains(&part.trim())) {
        return "name one column at a time, repeating the flag".to_owned();
    }
    suggestion(names, wanted).unwrap_or_else(|| format!("the columns are {}", quoted(names)))
}

/// Asks whether the nearest of `names` was meant, if any is near.
pub(crate) fn suggestion(names: &[&str], wanted: &str) -> Option<String> {
    // Comparing takes quadratic time, and a name can be a whole mangled line.
    let head = |name: &str| name.chars().take(200).collect::<String>().to_lowercase();
    let likeness = |name: &str| strsim::jaro_winkler(&head(name), &head(wanted));
    let (likeness, name) =
        names.iter().map(|name| (likeness(name), name)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    (likeness >= 0.75).then(|| format!("did you mean {name:?}?"))
}
