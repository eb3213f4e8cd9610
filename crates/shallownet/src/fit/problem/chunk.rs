//! One of several tables that train the same network.

use super::{Features, Problem, Roles};
use crate::encoder::History;
use crate::{Encoder, Error, Recipe, Table};

impl Problem<'_> {
    /// `encoder` and `history` are what earlier chunks left, if there were any.
    pub(crate) fn from_chunk(
        table: &Table,
        recipe: &Recipe,
        encoder: Option<&Encoder>,
        history: &mut History,
    ) -> Result<Self, Error> {
        let roles = Roles::of(table, recipe)?;
        let mut problem = Self::answers(table, &roles, recipe, 1)?;
        if let Some(encoder) = encoder {
            problem.encoder = encoder.clone();
            problem.notes.extend(problem.encoder.widen(table)?);
        } else {
            // What is constant so far may yet vary.
            problem.choose_inputs(table, &roles, true)?;
        }
        problem.check_cells(table)?;
        // Messages count the rows of this chunk.
        history.rows = 0;
        problem.features =
            Features::Encoded(problem.encode(table, &problem.table_rows, history)?);
        problem.balance(recipe)?;
        Ok(problem)
    }
}
