//! The settings of dynamic models: which of them are asked for, and what they cannot go with.

use super::{
    ModelKind, NarxSpec, Recipe, SeriesSpec, Setting, Settings, StateSpaceSpec, Validation,
};
use crate::dynamic::LONGEST_SEASON;
use crate::{Effort, Error, Task, message};

/// How a dynamic model is made.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum DynamicMethod {
    /// Whatever runs best over held-out rows.
    Auto(Option<Effort>),
    /// One network of earlier inputs and outputs. [`Recipe::delays`] gives the inputs' lags, unless it is 0.
    Narx(NarxSpec),
    /// One network with a state of its own.
    StateSpace(StateSpaceSpec),
}

impl DynamicMethod {
    /// Moves its settings out of `flat`.
    pub(super) fn take(kind: ModelKind, flat: &mut Settings) -> Self {
        match kind {
            ModelKind::Narx => Self::Narx(NarxSpec::take(flat)),
            ModelKind::StateSpace => Self::StateSpace(StateSpaceSpec::take(flat)),
            _ => Self::Auto(flat.effort.take()),
        }
    }

    pub(super) fn put(&self, flat: &mut Settings) {
        flat.dynamic = true;
        match self {
            Self::Auto(effort) => flat.effort = *effort,
            Self::Narx(own) => own.put(flat),
            Self::StateSpace(own) => own.put(flat),
        }
    }

    pub(super) fn kind(&self) -> ModelKind {
        match self {
            Self::Auto(_) => ModelKind::Auto,
            Self::Narx(_) => ModelKind::Narx,
            Self::StateSpace(_) => ModelKind::StateSpace,
        }
    }
}

impl Settings {
    /// The kind of dynamic model that they imply, if any.
    pub(super) fn dynamic_kind(&self) -> Option<ModelKind> {
        let is_asked = self.dynamic || SeriesSpec::take(&mut self.clone()) != SeriesSpec::default();
        if self.feedback.is_some() || is_asked && self.delays > 0 {
            Some(ModelKind::Narx)
        } else if self.states.is_some() {
            Some(ModelKind::StateSpace)
        } else {
            is_asked.then_some(ModelKind::Auto)
        }
    }
}

impl Recipe {
    /// `flat` is its own settings.
    pub(super) fn check_dynamic(&self, flat: &Settings) -> Result<(), Error> {
        use Setting::*;
        let is_foreign = |setting: &Setting| match setting {
            Folds => flat.folds != Some(super::Validation::USUAL_FOLDS),
            Delays => self.model.kind() != ModelKind::Narx,
            Task => flat.task != Some(self::Task::Regress),
            own => [Group, RowWeight, Declared, Balance, Positive, Recall, Scale, Unordered, Trace]
                .contains(own),
        };
        let others = [
            (Validation, matches!(self.validation, self::Validation::Table(_))),
            (Start, self.start.is_some()),
        ];
        let others =
            others.into_iter().filter_map(|(setting, is_given)| is_given.then_some(setting));
        if let Some(setting) = flat.given().into_iter().filter(is_foreign).chain(others).next() {
            let cure = if setting == Group {
                message!("mark records with {}", Record)
            } else {
                "drop it".into()
            };
            return Err(Error::Unused { setting, chosen: Dynamic.turned(true).into(), cure });
        } else if flat.hidden.as_ref().is_some_and(|own| own.len() != 1) {
            return Err(message!(
                "a dynamic network has one hidden layer; give {} one number",
                Hidden
            )
            .into());
        }
        let ranges = [
            (Horizon, flat.horizon, 1..=100_000),
            (Season, flat.season.filter(|&rows| rows > 0), 2..=LONGEST_SEASON),
            (Feedback, flat.feedback, 1..=100),
            (Delays, Some(flat.delays), 0..=100),
            (States, flat.states, 1..=30),
            (Hidden, flat.hidden.as_ref().map(|own| own[0]), 0..=50),
        ];
        for (setting, value, range) in ranges {
            if let Some(value) = value.filter(|value| !range.contains(value)) {
                let (least, most) = range.into_inner();
                return Err(
                    message!("{} is {value}, but must be from {least} to {most}", setting).into()
                );
            }
        }
        Ok(())
    }
}
