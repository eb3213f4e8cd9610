//! One of several tables that train the same network.

use super::{Cast, Features, Problem};
use crate::encoder::{History, complete_rows};
use crate::{Encoder, Error, Recipe, Table};

impl Problem<'_> {
    /// `encoder` and `history` are what earlier chunks left, if there were any. It also says
    /// whether every row lacks a history.
    pub(crate) fn from_chunk(
        table: &Table,
        recipe: &Recipe,
        encoder: Option<&Encoder>,
        history: &mut History,
    ) -> Result<(Self, bool), Error> {
        let roles = Cast::of(table, &recipe.roles)?;
        // A chunk that is all warm-up still fixes the encoder, though nothing is learnt from it.
        let lacking = history.lacking(recipe.delays);
        let is_warm_up = complete_rows(&roles.targets).iter().all(|&row| row < lacking);
        let mut problem =
            Self::targets(table, &roles, recipe, (1, if is_warm_up { 0 } else { lacking }))?;
        if let Some(encoder) = encoder {
            problem.encoder = encoder.clone();
            problem.notes.extend(problem.encoder.widen(table)?.into_iter().map(Into::into));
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
        Ok((problem, is_warm_up))
    }
}
