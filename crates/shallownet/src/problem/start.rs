//! A problem whose columns are those of the model that training starts from.

use super::{Cast, Problem};
use crate::table::label_key;
use crate::{Error, Model, Recipe, Setting, Table, Validation, message};

impl Problem<'_> {
    pub(super) fn take_over(
        &mut self,
        start: &Model,
        table: &Table,
        roles: &Cast,
        recipe: &Recipe,
    ) -> Result<(), Error> {
        if self.target != start.target {
            let (positive, start) = (Setting::Positive, Setting::Start);
            let fault = message!(
                "the model given to {} fires for the other class; drop {}",
                start,
                positive
            );
            return Err(fault.into());
        }
        self.encoder = start.encoder.clone();
        self.notes.extend(self.encoder.widen(table)?.into_iter().map(Into::into));
        let inputs: Vec<_> = self.encoder.inputs.iter().map(|own| label_key(&own.name)).collect();
        let others =
            roles.candidates.iter().filter(|own| !inputs.contains(&label_key(&own.0.name)));
        self.ignored.extend(others.map(|own| (own.0.name.clone(), "no input of the start".into())));
        if recipe.target.bounds.is_none() {
            self.bounds.clone_from(&start.bounds);
        }
        if recipe.target.positive.is_none() {
            self.decision = start.decision;
        }
        if start.was_trained() && matches!(recipe.validation, Validation::None) {
            self.notes.push(message!(
                "the start may have learnt these rows, so none was held out; score it on others with {}",
                Setting::Validation
            ));
        }
        Ok(())
    }
}
