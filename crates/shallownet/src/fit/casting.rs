//! What a fit would make of each column, found without training.

use crate::problem::Problem;
use crate::{Error, Message, ModelSpec, Recipe, Table, Target};

/// The part that each of a table's columns plays.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Casting {
    /// What is predicted.
    pub target: Target,
    /// Each column that is neither input nor target, and why.
    pub ignored: Vec<(String, Message)>,
    /// What was guessed.
    pub notes: Vec<Message>,
}

impl Recipe {
    /// How a fit would begin on `table`. It may later leave out a clock that does not hold.
    pub fn cast(&self, table: &Table) -> Result<Casting, Error> {
        self.check()?;
        if let ModelSpec::Dynamic(series, _) = &self.model {
            return crate::dynamic::cast(self, series, table);
        }
        let Problem { target, ignored, notes, .. } = Problem::from_table(table, self)?;
        Ok(Casting { target, ignored, notes })
    }
}
