//! One of several tables that train the same network.

use shallownet_core::Rows;

use super::{Cast, Features, Problem};
use crate::encoder::{History, Truth, complete_rows};
use crate::limits::MAX_VALUE;
use crate::{Encoder, Error, Recipe, Table, Target};

impl<'a> Problem<'a> {
    /// The same of rows that are their own features, with a quantity or a class's index for each.
    /// `None` if there is anything to fill in, leave out or refuse.
    pub(crate) fn from_rows(
        inputs: Rows<'a>,
        answers: &[f64],
        encoder: &Encoder,
        target: &Target,
    ) -> Option<Self> {
        let all_are = |is_sound: &dyn Fn(f64) -> bool| answers.iter().all(|&own| is_sound(own));
        let truth = match target {
            Target::Numbers { columns } if all_are(&|own| own.abs() <= MAX_VALUE) => {
                Truth::Values { values: answers.to_vec(), width: columns.len() }
            }
            Target::Class { classes, .. }
                if all_are(&|own| own == (own as usize).min(classes.len() - 1) as f64) =>
            {
                let codes = answers.iter().map(|&own| own as u32).collect();
                Truth::Classes { codes, labels: classes.clone() }
            }
            _ => return None,
        };
        let (inputs, survey) = inputs.surveyed();
        let fits = answers.len() == inputs.len() * target.columns().len()
            && inputs.width() == encoder.inputs.len();
        if !fits
            || inputs.is_empty()
            || !encoder.takes_plain_numbers()
            || !inputs.all_within(MAX_VALUE)
        {
            return None;
        }
        let mut problem =
            Self::bare(encoder.clone(), target.clone(), truth, (0..inputs.len()).collect());
        for (at, input) in problem.encoder.inputs.iter_mut().enumerate() {
            [survey.least[at], survey.greatest[at]]
                .into_iter()
                .for_each(|end| input.values.widen(end));
        }
        Some(Self { features: Features::InPlace(inputs, survey), ..problem })
    }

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
            problem.choose_inputs(table, &roles, true, false)?;
        }
        problem.direct(table, recipe, encoder.is_none())?;
        problem.check_cells(table)?;
        // Messages count the rows of this chunk.
        history.rows = 0;
        problem.features =
            Features::Encoded(problem.encode(table, &problem.table_rows, history)?);
        problem.balance(recipe)?;
        Ok((problem, is_warm_up))
    }
}
