//! The values of MATLAB and Octave, as a MAT-file or a running Octave gives them.

use shallownet_core::Rows;

use super::Error;

/// A variable, or a part of one.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    /// A real or logical matrix.
    Matrix {
        /// The number of rows.
        height: usize,
        /// Column after column.
        numbers: Vec<f64>,
    },
    /// One row of characters.
    Text(String),
    /// A cell array, an array of structs, or several rows of characters.
    List {
        /// The number of rows.
        height: usize,
        /// Column after column.
        items: Vec<Value>,
    },
    /// A struct's or a network's fields.
    Record(Vec<(String, Value)>),
    /// What cannot be read, such as `table`.
    Other(String),
}

/// Each accessor takes the name of a field of a record, and fails unless that is of its kind.
#[allow(missing_docs, reason = "they name what they make or give")]
impl Value {
    pub fn matrix(height: usize, numbers: Vec<f64>) -> Self {
        Self::Matrix { height, numbers }
    }

    pub fn row(numbers: impl IntoIterator<Item = f64>) -> Self {
        Self::matrix(1, numbers.into_iter().collect())
    }

    pub fn record<const N: usize>(fields: [(&str, Self); N]) -> Self {
        Self::Record(fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
    }

    pub fn field(&self, name: &str) -> Result<&Self, Error> {
        let fields = if let Self::Record(fields) = self { &fields[..] } else { &[] };
        let found = fields.iter().find(|(own, _)| own == name);
        found.map(|(_, value)| value).ok_or_else(|| Error::Kind(name.into(), "given"))
    }

    pub fn numbers(&self, name: &str) -> Result<&[f64], Error> {
        match self.field(name)? {
            Self::Matrix { numbers, .. } => Ok(numbers),
            _ => Err(Error::Kind(name.into(), "real numbers")),
        }
    }

    /// A matrix's columns, as the engine's rows.
    pub fn samples(&self, name: &str) -> Result<Rows<'_>, Error> {
        match self.field(name)? {
            Self::Matrix { height, numbers } => Ok(Rows::new(numbers, *height)?),
            _ => Err(Error::Kind(name.into(), "a real matrix")),
        }
    }

    pub fn number(&self, name: &str) -> Result<f64, Error> {
        match self.numbers(name) {
            Ok(&[number]) => Ok(number),
            _ => Err(Error::Kind(name.into(), "one number")),
        }
    }

    /// `Inf` is the greatest count.
    pub fn count(&self, name: &str) -> Result<usize, Error> {
        match self.number(name)? {
            number if number >= 0.0 => Ok(number as usize),
            _ => Err(Error::Kind(name.into(), "0 or more")),
        }
    }

    pub fn counts(&self, name: &str) -> Result<Vec<usize>, Error> {
        Ok(self.numbers(name)?.iter().map(|&number| number as usize).collect())
    }

    pub fn flag(&self, name: &str) -> Result<bool, Error> {
        Ok(self.number(name)? != 0.0)
    }

    pub fn text(&self, name: &str) -> Result<&str, Error> {
        match self.field(name)? {
            Self::Text(text) => Ok(text),
            _ => Err(Error::Kind(name.into(), "text")),
        }
    }

    pub fn list(&self, name: &str) -> Result<&[Self], Error> {
        match self.field(name)? {
            Self::List { items, .. } => Ok(items),
            _ => Err(Error::Kind(name.into(), "a cell array")),
        }
    }

    /// One cell of a cell array, counted column after column.
    pub fn item(&self, name: &str, place: usize) -> Result<&Self, Error> {
        self.list(name)?.get(place).ok_or_else(|| Error::Kind(name.into(), "a larger cell array"))
    }
}
