//! Which of a recipe's settings go together, and what they imply.

use shallownet_core::Batch;

use crate::TrainerName::{self, *};
use crate::limits::{MAX_FEATURES, MAX_FOLDS};
use crate::model::Scaler;
use crate::{Error, ModelKind, Recipe, Scale, Start};

impl Recipe {
    /// The kind of model that the settings ask for or imply.
    pub fn model_kind(&self) -> ModelKind {
        let implied = if self.hidden.is_some() || self.activation.is_some() {
            ModelKind::Mlp
        } else if self.delays > 0 && self.effort.is_none() && self.max_weights.is_none() {
            ModelKind::Adaline
        } else if self.method_flags().any(|flag| flag != "--effort" && flag != "--max-weights") {
            ModelKind::Mlp
        } else {
            ModelKind::Auto
        };
        self.model.or(self.trainer.map(TrainerName::model)).unwrap_or(implied)
    }

    /// Whether the settings make sense only for classes.
    pub(crate) fn wants_classes(&self) -> bool {
        self.model_kind() == ModelKind::Perceptron || self.balance || self.positive.is_some()
    }

    /// Whether training goes by steps that a [`crate::Watcher`] can follow.
    pub fn takes_steps(&self) -> bool {
        let model = self.model_kind();
        model != ModelKind::Auto
            && self.trainer.unwrap_or(self.default_trainer(model, false)) != LeastSquares
    }

    /// Refuses settings that contradict one another, or that the chosen method would ignore.
    /// Fitting does this too; call it to find out before reading a large table.
    pub fn check(&self) -> Result<(), Error> {
        let model = self.model_kind();
        let invalid = |problem: String| Err(Error::Setting(problem));
        if let Some(trainer) = self.trainer.filter(|trainer| trainer.model() != model) {
            return invalid(format!(
                "--trainer {trainer} trains --model {}, not {model}; drop one of the two",
                trainer.model()
            ));
        }
        if let Some(&flag) = self.unused().first() {
            let chosen = self
                .trainer
                .map_or(format!("--model {model}"), |trainer| format!("--trainer {trainer}"));
            let cure = match (model, flag) {
                (ModelKind::Auto, _) => "drop it, or use --model mlp",
                (_, "--effort" | "--max-weights") => "drop it, or let --model auto choose",
                _ => "drop it, or choose another --trainer",
            };
            return Err(Error::Unused { flag, chosen, cure });
        }
        if self.folds == 1 || self.folds > MAX_FOLDS {
            return invalid(format!(
                "--folds is {}, but must be 0, or from 2 to {MAX_FOLDS}",
                self.folds
            ));
        }
        if self.goal.is_some_and(|goal| !(0.0..f64::INFINITY).contains(&goal)) {
            return invalid("--goal must be a number of 0 or more".into());
        }
        if self.delays >= MAX_FEATURES {
            return invalid(format!(
                "--delays is {}, and the limit is {MAX_FEATURES} numbers a row; lower it",
                self.delays
            ));
        }
        if self.unordered && (self.ordered || self.delays > 0) {
            return invalid(
                "--unordered says that rows are independent, and --ordered or --delays that they are not; drop one".into(),
            );
        }
        if self.bounds.is_some_and(|bounds| !bounds.are_sound()) {
            return invalid("--bounds must be numbers, with the lower below the upper".into());
        }
        match self.recall {
            Some(recall) if !(recall > 0.0 && recall <= 1.0) => {
                return invalid(format!(
                    "--recall is {recall}, but must be above 0 and at most 1, such as 0.9"
                ));
            }
            Some(_) if self.folds == 0 => {
                return invalid("--recall is chosen on held-out rows, and --folds 0 forbids them; drop one of the two".into());
            }
            Some(_) if matches!(model, ModelKind::Perceptron | ModelKind::Adaline) => {
                let (chosen, cure) = (
                    format!("--model {model}"),
                    "it gives no probabilities, so drop one of the two",
                );
                return Err(Error::Unused { flag: "--recall", chosen, cure });
            }
            _ => {}
        }
        if self.validation.is_some() && (self.folds == 0 || self.group.is_some()) {
            return invalid(
                "--validation chooses the held-out rows itself; drop --folds 0 and --group".into(),
            );
        }
        if self.init == Some(Start::Zeros) && model == ModelKind::Mlp {
            return invalid("--init zeros makes all hidden units alike, so they cannot learn; use --init random".into());
        }
        if self.tuning.early_stopping == Some(true) && self.folds == 0 {
            return invalid("tuning.early_stopping holds rows out, and --folds 0 forbids it; drop one of the two".into());
        }
        if self.tuning.no_bias && !matches!(self.scale, Scale::Auto | Scale::None) {
            return invalid("tuning.no_bias cannot go with --scale, whose centring is a bias; drop one of the two".into());
        }
        self.tuning.check()
    }

    /// The settings given that the chosen method would ignore, by the names that messages use.
    pub fn unused(&self) -> Vec<&'static str> {
        let model = self.model_kind();
        let unused = |flag: &&str| match self.trainer {
            Some(trainer) => !self.is_used(flag, trainer),
            None if model == ModelKind::Auto => !["--effort", "--max-weights"].contains(flag),
            None => !self.is_used(flag, self.default_trainer(model, false)),
        };
        self.method_flags().filter(unused).collect()
    }

    /// The flags given that only some methods use.
    fn method_flags(&self) -> impl Iterator<Item = &'static str> + use<> {
        let given = [
            ("--hidden", self.hidden.is_some()),
            ("--activation", self.activation.is_some()),
            ("--epochs", self.epochs.is_some()),
            ("--rate", self.rate.is_some()),
            ("--momentum", self.momentum.is_some()),
            ("--batch", self.batch.is_some()),
            ("--goal", self.goal.is_some()),
            ("--decay", self.decay.is_some()),
            ("--init", self.init.is_some()),
            ("--effort", self.effort.is_some()),
            ("--max-weights", self.max_weights.is_some()),
        ];
        given
            .into_iter()
            .chain(self.tuning.given())
            .filter_map(|(flag, given)| given.then_some(flag))
    }

    fn is_used(&self, flag: &str, trainer: TrainerName) -> bool {
        let by_rule = trainer.model() == ModelKind::Perceptron || matches!(trainer, Lms | Nlms);
        match flag {
            "--hidden" | "--activation" => trainer.model() == ModelKind::Mlp,
            "--epochs" | "--goal" | "--init" => trainer != LeastSquares,
            "--rate" => by_rule || matches!(trainer, Gd | Momentum | Gdx | Sgd | Adam),
            "--momentum" => matches!(trainer, Momentum | Gdx | Sgd),
            "--batch" if self.batch == Some(Batch::All) => trainer != Rls,
            "--batch" => by_rule || matches!(trainer, Gd | Momentum | Sgd | Adam),
            "--decay" | "tuning.penalty" => {
                trainer == LeastSquares || trainer.model() == ModelKind::Mlp && trainer != Bayes
            }
            _ => self.tuning.is_used(flag, trainer),
        }
    }

    /// Whether `trainer` uses every setting given.
    pub(super) fn suits(&self, trainer: TrainerName) -> bool {
        self.method_flags().all(|flag| self.is_used(flag, trainer))
    }

    /// The best trainer that does.
    pub(super) fn default_trainer(&self, model: ModelKind, matrix_is_cheap: bool) -> TrainerName {
        match model {
            ModelKind::Perceptron => Pocket,
            ModelKind::Adaline if self.suits(LeastSquares) => LeastSquares,
            ModelKind::Adaline => Lms,
            _ if matrix_is_cheap && self.suits(Lm) => Lm,
            _ if self.momentum.is_some() => Momentum,
            _ => Adam,
        }
    }

    /// How to scale for a method whose own choice is `natural`.
    pub(crate) fn spread(&self, natural: Scaler) -> Scaler {
        match self.scale {
            Scale::Auto => natural,
            Scale::None => Scaler::None,
            Scale::Standard => Scaler::Standard,
            Scale::Range => Scaler::Range,
        }
    }
}
