//! Which inputs the predictions must rise or fall with.

use super::Problem;
use crate::{Error, Feature, Kind, ModelKind, Recipe, Setting, Table, message};

impl Problem<'_> {
    /// Checks and notes the recipe's monotone inputs. A date in a new encoder loses its cycles.
    pub(super) fn direct(
        &mut self,
        table: &Table,
        recipe: &Recipe,
        is_new: bool,
    ) -> Result<(), Error> {
        let rising = recipe.roles.increasing.iter().map(|name| (name, Setting::Increasing, 1));
        let falling = recipe.roles.decreasing.iter().map(|name| (name, Setting::Decreasing, -1));
        // The one output is the later class's.
        let turn = if recipe.target.positive.is_some() && self.decision.positive == Some(0) {
            -1
        } else {
            1
        };
        for (name, setting, direction) in rising.chain(falling) {
            let (name, kind) = (&table.column(name)?.name, recipe.model.kind());
            let unused = |chosen, cure| Err(Error::Unused { setting, chosen, cure });
            if !matches!(kind, ModelKind::Auto | ModelKind::Mlp | ModelKind::Adaline) {
                return unused(
                    Setting::Model.is(kind).into(),
                    message!("drop it, or choose another {}", Setting::Model),
                );
            } else if self.target.classes().is_some_and(|classes| classes.len() > 2) {
                let cure = message!(
                    "if they are levels of an amount, use {}",
                    Setting::Task.is("regress")
                );
                return unused("more than two classes".into(), cure);
            }
            let Some(input) = self.encoder.inputs.iter_mut().find(|own| own.name == *name) else {
                let cure = match self.ignored.iter().find(|own| own.0 == *name) {
                    Some((_, why)) => message!(
                        "it was left out ({}); keep it with {}",
                        why.clone(),
                        Setting::Keep
                    ),
                    None => "name an input".into(),
                };
                return unused(format!("{name:?}, which is no input").into(), cure);
            };
            let is_cycle = |own: &Feature| matches!(own, Feature::Cycle { .. });
            input.features.retain(|own| !(is_new && is_cycle(own)));
            if input.kind() == Kind::Category {
                return unused(
                    format!("{name:?}, whose categories have no order").into(),
                    "give it as numbers".into(),
                );
            } else if input.features.iter().any(is_cycle) {
                return unused(
                    format!("{name:?}, whose cycles the model has learnt").into(),
                    "train afresh".into(),
                );
            } else if self.monotone.contains(&(name.clone(), -direction * turn)) {
                let (first, second) = (Setting::Increasing, Setting::Decreasing);
                return Err(Error::TwoRoles { column: name.clone(), first, second });
            }
            self.insisted.push(name.clone());
            self.monotone.push((name.clone(), direction * turn));
        }
        Ok(())
    }

    /// For each feature, 1 if the outputs must rise with it, −1 if they must fall, and else 0.
    pub(crate) fn directions(&self) -> Vec<i8> {
        let direction = |(input, feature): (&crate::Input, Feature)| {
            let found = self.monotone.iter().find(|own| own.0 == input.name);
            found.filter(|_| feature == Feature::Value).map_or(0, |own| own.1)
        };
        Vec::from_iter(self.encoder.features().map(direction)).repeat(self.encoder.delays + 1)
    }
}
