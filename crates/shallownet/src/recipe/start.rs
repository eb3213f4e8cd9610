//! Going on from a model: the settings that it settles, and those that it forbids.

use super::{ModelKind, Recipe, Scale, Setting, Settings, TrainerName, Validation};
use crate::{Activation, Error, Model, message};

impl Settings {
    /// The recipe that trains on from `start`, with its layers, weights, encoding and absent links.
    ///
    /// A start that was trained may have met the rows to come, so none of them is held out.
    ///
    /// ```
    /// use shallownet::{Blueprint, Column, Settings, Table, TrainerName};
    ///
    /// let start = Blueprint::from_toml(
    ///     r#"inputs = ["a", "b"]
    ///     outputs = ["y"]
    ///     layers = [{ activation = "linear", weights = [[1, "absent"]], bias = [0] }]"#,
    /// )?;
    /// let row = [("a", 2.0), ("b", 5.0), ("y", 3.0)];
    /// let table = Table::new(row.map(|(name, cell)| Column::numbers(name, [cell])).into())?;
    /// let trainer = Some(TrainerName::Lms);
    /// let step = Settings { trainer, rate: Some(0.1), epochs: Some(1), ..Default::default() };
    /// let fit = step.resolve_from(start.build()?)?.fit(&table)?;
    /// assert_eq!(fit.model.neurons().unwrap().weights, [[1.2, 0.0]]);
    /// # Ok::<(), shallownet::Error>(())
    /// ```
    pub fn resolve_from(&self, start: Model) -> Result<Recipe, Error> {
        let mut own = self.clone();
        let named = self.model.or(self.trainer.map(TrainerName::model));
        let has_network_option =
            self.output.is_some() || self.loss.is_some() || self.momentum.is_some();
        let implied = if has_network_option { ModelKind::Mlp } else { start.plain_kind() };
        own.model = Some(named.unwrap_or(implied));
        if own.model == Some(ModelKind::Mlp) {
            // A network that learnt classes as ±1 is stored with a limiter in place of its output.
            let unlimited = (start.origin().model == ModelKind::Adaline.name()
                && start.output_activation().is_step())
            .then_some(Activation::Linear);
            own.loss = own.loss.or(start.recorded(Setting::Loss).filter(|_| own.output.is_none()));
            own.output = own.output.or(start.recorded(Setting::Output)).or(unlimited);
        }
        if own.targets.is_empty() {
            own.targets = start.target().columns().into_iter().map(str::to_owned).collect();
        }
        if own.increasing.is_empty() && own.decreasing.is_empty() {
            [own.increasing, own.decreasing] = start.monotone_inputs();
            let is_turned = !(own.increasing.is_empty() && own.decreasing.is_empty());
            own.positive = own.positive.or(start.recorded(Setting::Positive).filter(|_| is_turned));
        }
        if own.delays == 0 {
            own.delays = start.encoder().delays;
        }
        if start.was_trained() && own.folds.is_none_or(|own| own == Validation::USUAL_FOLDS) {
            own.folds = Some(0);
        }
        let recipe = Recipe { start: Some(start), ..own.resolve()? };
        recipe.check_start().map(|()| recipe)
    }
}

impl Recipe {
    pub(super) fn check_start(&self) -> Result<(), Error> {
        use Setting::*;
        let Some(start) = &self.start else { return Ok(()) };
        let flat = self.settings();
        if self.model.training().is_none() {
            let (chosen, cure) = (Model.is(self.model.kind()), message!("name a {}", Trainer));
            return Err(Error::Unused { setting: Start, chosen: chosen.into(), cure });
        } else if !start.is_dense() {
            let kinds = "perceptrons, ADALINEs and chains of layers";
            let given = &start.origin().description;
            return Err(message!("{} goes on from {kinds}, and this is {given}", Start).into());
        } else if start.was_trained() && matches!(self.validation, self::Validation::Folds(_)) {
            return Err(message!(
                "the model given to {} may have learnt these rows, so none can count as unseen; drop {}, or give others with {}",
                Start, Folds, Validation
            )
            .into());
        }
        let settled = [
            (Init, flat.init.is_some()),
            (
                Scale,
                flat.scale != self::Scale::Auto
                    && (flat.scale != self::Scale::None || start.scales_inputs()),
            ),
            (Delays, flat.delays != start.encoder().delays),
            (Task, flat.task.is_some_and(|task| task != start.target().task())),
            (Ignore, start.encoder().inputs.iter().any(|own| flat.ignore.contains(&own.name))),
        ];
        settled.into_iter().find(|own| own.1).map_or(Ok(()), |(setting, _)| {
            Err(message!("the model given to {} settles that already; drop {}", Start, setting)
                .into())
        })
    }
}
