//! From flat settings to a recipe and back, and which settings go together.

use super::{
    AutoSpec, DynamicMethod, HiddenSpec, LayerSpec, LvqSpec, ModelKind, ModelSpec, RbfSpec, Recipe,
    Roles, RowOrder, Scale, SeriesSpec, Setting, Settings, Start, TargetSpec, TrainerName,
    TrainerSpec, Validation,
};
use crate::limits::{MAX_FEATURES, MAX_FOLDS};
use crate::{Error, Message, message};

impl Settings {
    /// The recipe that they ask for. Settings that contradict one another are refused, and so are
    /// those that the chosen method would ignore.
    pub fn resolve(&self) -> Result<Recipe, Error> {
        self.check_method()?;
        let (recipe, _) = self.parted();
        if self.unordered && self.ordered {
            return Err(unordered_and_not());
        }
        recipe.check().map(|()| recipe)
    }

    /// The settings given that the chosen method would ignore.
    pub fn unused(&self) -> Vec<Setting> {
        let (recipe, rest) = self.parted();
        let mut unused = rest.given();
        if let (Some(spec), Some(trainer)) = (recipe.model.training(), recipe.model.trainer()) {
            unused.extend(spec.unread_by(trainer));
        }
        unused
    }

    /// The kind of model that they ask for or imply.
    pub(super) fn model_kind(&self) -> ModelKind {
        let mut rest = Self { no_bias: false, ..self.clone() };
        let (auto, hidden) = (AutoSpec::take(&mut rest), HiddenSpec::take(&mut rest));
        let training = TrainerSpec { shuffle: None, ..TrainerSpec::take(&mut rest) };
        let implied = if self.spread.is_some() {
            ModelKind::Rbf
        } else if hidden != HiddenSpec::default() {
            ModelKind::Mlp
        } else if self.strict {
            ModelKind::Perceptron
        } else if self.delays > 0 && auto == AutoSpec::default() {
            ModelKind::Adaline
        } else if training != TrainerSpec::default() || self.no_bias {
            ModelKind::Mlp
        } else {
            ModelKind::Auto
        };
        let named = self.model.or(self.trainer.map(TrainerName::model));
        named.or(self.dynamic_kind()).unwrap_or(implied)
    }

    /// The recipe, unchecked, and the settings for which its model has no place.
    fn parted(&self) -> (Recipe, Self) {
        use std::mem::take;
        let rest = &mut self.clone();
        let model = match self.model_kind() {
            ModelKind::Auto if self.dynamic_kind().is_none() => {
                ModelSpec::Auto(AutoSpec::take(rest))
            }
            kind @ (ModelKind::Auto | ModelKind::Narx | ModelKind::StateSpace) => {
                rest.dynamic = false;
                ModelSpec::Dynamic(SeriesSpec::take(rest), DynamicMethod::take(kind, rest))
            }
            ModelKind::Perceptron => {
                ModelSpec::Perceptron(LayerSpec::take(rest), TrainerSpec::take(rest))
            }
            ModelKind::Adaline => {
                ModelSpec::Adaline(LayerSpec::take(rest), TrainerSpec::take(rest))
            }
            ModelKind::Mlp => ModelSpec::Mlp(HiddenSpec::take(rest), TrainerSpec::take(rest)),
            ModelKind::Rbf => ModelSpec::Rbf(RbfSpec::take(rest)),
            ModelKind::Lvq => ModelSpec::Lvq(LvqSpec::take(rest)),
        };
        (rest.model, rest.shuffle) = (None, None);
        let recipe = Recipe {
            roles: Roles::take(rest),
            target: TargetSpec::take(rest),
            validation: match take(&mut rest.folds) {
                Some(0) => Validation::None,
                Some(folds) => Validation::Folds(folds),
                // Whoever asks for scikit-learn's way of stopping expects its one fit on all rows.
                None if model.training().is_some_and(|own| !own.holds_rows_out()) => {
                    Validation::None
                }
                None => Validation::default(),
            },
            order: match (take(&mut rest.ordered), take(&mut rest.unordered)) {
                (true, _) => RowOrder::InTime,
                (_, true) => RowOrder::Independent,
                _ => RowOrder::Guessed,
            },
            delays: take(&mut rest.delays),
            scale: take(&mut rest.scale),
            model,
            start: None,
            trace: take(&mut rest.trace),
            seed: take(&mut rest.seed),
            threads: take(&mut rest.threads),
        };
        (recipe, take(rest))
    }

    fn check_method(&self) -> Result<(), Error> {
        let model = self.model_kind();
        if let Some(trainer) = self.trainer.filter(|trainer| trainer.model() != model) {
            let (trains, named) =
                (Setting::Model.is(trainer.model()), Setting::Trainer.is(trainer));
            return Err(
                message!("{} trains {}, not {model}; drop one of the two", named, trains).into()
            );
        }
        let Some(&setting) = self.unused().first() else { return Ok(()) };
        let chosen = self.trainer.map_or(Setting::Model.is(model), |own| Setting::Trainer.is(own));
        let is_dynamic = matches!(self.parted().0.model, ModelSpec::Dynamic(..));
        let chosen = if is_dynamic && model == ModelKind::Auto {
            Setting::Dynamic.turned(true)
        } else {
            chosen
        };
        let cure = match (model, setting) {
            (
                _,
                Setting::Dynamic
                | Setting::Time
                | Setting::Record
                | Setting::Horizon
                | Setting::Season,
            )
            | (_, Setting::Feedback) => message!("use {}", Setting::Model.is(ModelKind::Narx)),
            (_, Setting::States) => message!("use {}", Setting::Model.is(ModelKind::StateSpace)),
            _ if is_dynamic => message!("choose another {}", Setting::Model),
            (ModelKind::Auto, _) => message!("use {}", Setting::Model.is(ModelKind::Mlp)),
            (_, Setting::Effort | Setting::MaxWeights) => {
                message!("let {} choose", Setting::Model.is(ModelKind::Auto))
            }
            (ModelKind::Rbf | ModelKind::Lvq, _)
            | (_, Setting::Spread | Setting::Strict | Setting::Output | Setting::Loss) => {
                message!("choose another {}", Setting::Model)
            }
            _ => message!("choose another {}", Setting::Trainer),
        };
        Err(Error::Unused {
            setting,
            chosen: chosen.into(),
            cure: message!("drop it, or {}", cure),
        })
    }
}

impl Recipe {
    /// The flat settings that resolve to it, save for a validation table and a model to start from.
    pub fn settings(&self) -> Settings {
        let mut flat = Settings {
            model: Some(self.model.kind()),
            scale: self.scale,
            delays: self.delays,
            folds: Some(self.validation.folds()),
            ordered: self.order == RowOrder::InTime,
            unordered: self.order == RowOrder::Independent,
            trace: self.trace,
            seed: self.seed,
            threads: self.threads,
            ..Settings::default()
        };
        self.roles.put(&mut flat);
        self.target.put(&mut flat);
        self.model.training().inspect(|own| own.put(&mut flat));
        match &self.model {
            ModelSpec::Auto(own) => own.put(&mut flat),
            ModelSpec::Perceptron(own, _) | ModelSpec::Adaline(own, _) => own.put(&mut flat),
            ModelSpec::Mlp(own, _) => own.put(&mut flat),
            ModelSpec::Rbf(own) => own.put(&mut flat),
            ModelSpec::Lvq(own) => own.put(&mut flat),
            ModelSpec::Dynamic(series, method) => {
                series.put(&mut flat);
                method.put(&mut flat);
            }
        }
        flat
    }

    /// Refuses values that are out of range, or that contradict one another. Fitting does this too;
    /// call it to find out before reading a large table.
    pub fn check(&self) -> Result<(), Error> {
        use Setting::*;
        let (flat, model) = (self.settings(), self.model.kind());
        flat.check_method()?;
        if flat.dynamic {
            self.check_dynamic(&flat)?;
        }
        let ranges = [
            (Goal, flat.goal, 0.0..=f64::MAX, "a number of 0 or more"),
            (Spread, flat.spread, 1e-100..=1e100, "a distance above 0"),
            (Penalty, flat.penalty, 0.0..=f64::MAX, "0 or more"),
            (Tolerance, flat.tolerance, 0.0..=f64::MAX, "0 or more"),
            (StoppingShare, flat.stopping_share, 0.01..=0.4, "from 0.01 to 0.4"),
            (Recall, flat.recall, f64::MIN_POSITIVE..=1.0, "above 0 and at most 1, such as 0.9"),
        ];
        for (setting, value, range, words) in ranges {
            if let Some(value) = value.filter(|value| !range.contains(value)) {
                return Err(message!("{} is {value}, but must be {words}", setting).into());
            }
        }
        let (folds, delays) = (self.validation.folds(), self.delays);
        let forbidden = |what: Message| {
            message!("{}, and {} forbids that; drop one of the two", what, Folds.is(0))
        };
        let fault = if folds == 1 || folds > MAX_FOLDS {
            message!("{} is {folds}, but must be 0, or from 2 to {MAX_FOLDS}", Folds)
        } else if delays >= MAX_FEATURES {
            message!(
                "{} is {delays}, and the limit is {MAX_FEATURES} numbers a row; lower it",
                Delays
            )
        } else if flat.unordered && delays > 0 {
            return Err(unordered_and_not());
        } else if flat.bounds.is_some_and(|bounds| !bounds.are_sound()) {
            message!("{} must be numbers, with the lower below the upper", Bounds)
        } else if flat.recall.is_some() && folds == 0 {
            forbidden(message!("{} is chosen on held-out rows", Recall))
        } else if flat.recall.is_some() && !model.gives_probabilities() {
            let cure = "it gives no probabilities, so drop one of the two".into();
            return Err(Error::Unused { setting: Recall, chosen: Model.is(model).into(), cure });
        } else if self.validation.table().is_some() && flat.group.is_some() {
            message!("{} chooses the held-out rows itself; drop {}", Validation, Group)
        } else if flat.init == Some(self::Start::Zeros) && model == ModelKind::Mlp {
            let (zeros, random) = (Init.is("zeros"), Init.is("random"));
            message!("{} makes all hidden units alike, so they cannot learn; use {}", zeros, random)
        } else if flat.early_stopping == Some(true) && folds == 0 {
            forbidden(message!("{} holds rows out", EarlyStopping))
        } else if flat.no_bias && !matches!(self.scale, self::Scale::Auto | self::Scale::None) {
            let scale = Setting::Scale;
            message!(
                "{} cannot go with {}, whose centring is a bias; drop one of the two",
                NoBias,
                scale
            )
        } else if self.trace && !self.takes_steps() {
            message!(
                "{} needs a method that goes step by step; choose one with {}, such as perceptron, lms or gd",
                Trace,
                Trainer
            )
        } else {
            return self.check_start();
        };
        Err(fault.into())
    }
}

fn unordered_and_not() -> Error {
    use Setting::{Delays, Ordered, Unordered};
    let others = message!("{} or {}", Ordered, Delays);
    message!(
        "{} says that rows are independent, and {} that they are not; drop one",
        Unordered,
        others
    )
    .into()
}

impl TrainerSpec {
    /// Whether rows may be held out to say when to stop.
    pub(crate) fn holds_rows_out(&self) -> bool {
        self.early_stopping.unwrap_or(self.tolerance.is_none() && self.patience.is_none())
    }

    fn unread_by(&self, trainer: TrainerName) -> impl Iterator<Item = Setting> {
        let mut flat = Settings::default();
        self.put(&mut flat);
        flat.given().into_iter().filter(move |&setting| !trainer.reads(setting, self))
    }

    /// Whether `trainer` reads every option given.
    pub(crate) fn suits(&self, trainer: TrainerName) -> bool {
        self.unread_by(trainer).next().is_none()
    }
}

impl ModelSpec {
    /// The trainer that is named, or else the best that reads the options on a table of any size.
    pub(crate) fn trainer(&self) -> Option<TrainerName> {
        use TrainerName::{Adam, LeastSquares, Lms, Momentum, ScreenedPocket};
        self.training()?.trainer.or(match self {
            Self::Auto(_) | Self::Rbf(_) | Self::Lvq(_) | Self::Dynamic(..) => None,
            Self::Perceptron(..) => Some(ScreenedPocket),
            Self::Adaline(_, own) => Some(if own.suits(LeastSquares) { LeastSquares } else { Lms }),
            Self::Mlp(_, own) => Some(if own.momentum.is_some() { Momentum } else { Adam }),
        })
    }
}
