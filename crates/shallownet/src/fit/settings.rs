//! From a recipe to one named method: which settings go together, and the defaults for the rest.

use shallownet_core::{
    Activation, AdamOptions, AdaptiveRate, Algorithm, Batch, DescentOptions, Init, LmOptions,
    LmsOptions, PerceptronOptions, PerceptronRule, SgdOptions, Stopping,
};

use super::learner::{Design, Weights};
use super::problem::Problem;
use crate::TrainerName::{self, *};
use crate::limits::MAX_FOLDS;
use crate::model::Spread;
use crate::wording::count;
use crate::{Error, ModelKind, Recipe, Scale, Start, Target, Task};

/// One named method, ready to run.
pub(crate) struct Settings {
    pub trainer: TrainerName,
    pub design: Design,
    pub stopping: Stopping,
}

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
    pub(crate) fn spread(&self, natural: Spread) -> Spread {
        match self.scale {
            Scale::Auto => natural,
            Scale::None => Spread::None,
            Scale::Standard => Spread::Standard,
            Scale::Range => Spread::Range,
        }
    }
}

impl Settings {
    pub(crate) fn new(recipe: &Recipe, problem: &Problem) -> Result<Self, Error> {
        let (model, task) = (recipe.model_kind(), problem.target.task());
        if model == ModelKind::Perceptron && task == Task::Regress {
            let problem = "a perceptron gives classes, and this target is a quantity; use --model adaline, or --task classify";
            return Err(Error::Setting(problem.into()));
        }
        let design_with = |units: usize| {
            let hidden = recipe.hidden.clone().unwrap_or(if model == ModelKind::Mlp {
                vec![units]
            } else {
                Vec::new()
            });
            let layers: Vec<_> = hidden
                .into_iter()
                .map(|units| (units, recipe.activation.unwrap_or(Activation::Tanh)))
                .collect();
            Design::new(problem, &layers, Init::Zeros, Algorithm::LeastSquares(()))
        };
        let weights = design_with(10).layout.weight_count() as f64;
        let matrix_work =
            (problem.trained * problem.target.width()) as f64 * weights * weights + weights.powi(3);
        let matrix_is_cheap = matrix_work <= 2e9 && (task == Task::Regress || problem.trained < 40);
        let trainer = recipe.trainer.unwrap_or(recipe.default_trainer(model, matrix_is_cheap));

        let mut design = design_with(if matches!(trainer, Sgd | Adam) { 64 } else { 10 });
        design.layout.check()?;
        if let (Some(last), ModelKind::Perceptron | ModelKind::Adaline) =
            (design.layout.layers.last_mut(), model)
        {
            last.activation = match (model, &problem.target) {
                (ModelKind::Adaline, _) => Activation::Linear,
                (_, Target::Class { classes, .. }) if classes.len() > 2 => Activation::Compete,
                (_, Target::OneHot { .. }) if recipe.trainer.is_none() => Activation::Compete,
                _ => Activation::HardLimit,
            };
        }
        design.start = starting_weights(recipe, problem, &design, trainer)?;
        design.has_bias = !recipe.tuning.no_bias;
        let by_hand = recipe.tuning.no_bias || is_worked_by_hand(recipe, problem, trainer);
        design.inputs = recipe.spread(if by_hand { Spread::None } else { Spread::Measures });
        design.outputs = recipe.spread(if by_hand { Spread::None } else { Spread::Standard });
        design.algorithm = algorithm(recipe, trainer, &design);
        design.decay = recipe.decay.unwrap_or(0.0) + penalty(recipe, problem, &design);
        let mut stopping = stopping(recipe, trainer, problem.trained);
        recipe.tuning.apply(&mut design.algorithm, &mut stopping);
        Ok(Self { trainer, stopping, design })
    }
}

/// What turns the design's loss for one row into its cross-entropy, or half its squared errors.
fn loss_factor(design: &Design) -> f64 {
    match design.layout.output_activation() {
        Activation::Linear => design.layout.outputs() as f64 / 2.0,
        _ => 1.0,
    }
}

/// [`crate::Tuning::penalty`] as a decay.
fn penalty(recipe: &Recipe, problem: &Problem, design: &Design) -> f64 {
    let rows = match design.algorithm {
        Algorithm::Adam(AdamOptions { batch: Batch::Rows(rows), .. })
        | Algorithm::Sgd(SgdOptions { batch: Batch::Rows(rows), .. }) => rows.max(1),
        _ => usize::MAX,
    };
    let weight = rows.min(problem.trained) as f64 * problem.mean_weight;
    recipe.tuning.penalty.map_or(0.0, |penalty| penalty / (2.0 * weight * loss_factor(design)))
}

fn starting_weights(
    recipe: &Recipe,
    problem: &Problem,
    design: &Design,
    trainer: TrainerName,
) -> Result<Weights, Error> {
    let needed = design.layout.weight_count();
    Ok(Weights::Drawn(match &recipe.init {
        Some(Start::Weights(given)) if given.len() == needed => {
            return Ok(Weights::Given(given.clone()));
        }
        Some(Start::Weights(given)) => {
            let names = problem.encoder.feature_names();
            let inputs =
                if names.len() <= 12 { names.join(", ") } else { count(names.len(), "input") };
            return Err(Error::Setting(format!(
                "--init has {}, and needs {needed}: each neuron's weights, then its bias (the first layer sees {inputs})",
                count(given.len(), "number")
            )));
        }
        Some(Start::Zeros) => Init::Zeros,
        Some(Start::Random) => Init::Uniform(1.0),
        None if trainer.model() != ModelKind::Mlp => Init::Zeros,
        None if matches!(trainer, Sgd | Adam) => Init::Glorot,
        None => Init::NguyenWidrow,
    }))
}

/// Whether someone is likely to follow the steps on paper, in which case scaling would be in the way.
fn is_worked_by_hand(recipe: &Recipe, problem: &Problem, trainer: TrainerName) -> bool {
    let tame = || {
        let survey = problem.features().survey(0..problem.trained);
        let mut ranges = survey.least.into_iter().zip(survey.greatest);
        ranges.all(|(min, max)| min >= -10.0 && max <= 10.0 && max - min >= 0.1)
    };
    matches!(recipe.init, Some(Start::Weights(_)))
        || problem.trained <= 30
            && match trainer.model() {
                ModelKind::Perceptron => recipe.trainer.is_some() || tame(),
                ModelKind::Adaline => recipe.rate.is_some(),
                _ => false,
            }
}

fn algorithm(recipe: &Recipe, trainer: TrainerName, design: &Design) -> Algorithm {
    let (rate, shuffle) = (recipe.rate, recipe.shuffle && recipe.delays == 0);
    let batch = recipe.batch.unwrap_or(Batch::Rows(1));
    let perceptron = |rule| {
        Algorithm::Perceptron(PerceptronOptions { rule, rate: rate.unwrap_or(1.0), batch, shuffle })
    };
    match trainer {
        Perceptron => perceptron(PerceptronRule::Standard),
        Normalized => perceptron(PerceptronRule::Normalized),
        Hebb => perceptron(PerceptronRule::Hebb),
        Pocket => perceptron(PerceptronRule::Pocket),
        Averaged => perceptron(PerceptronRule::Averaged),
        Lms | Nlms => {
            Algorithm::Lms(LmsOptions { rate, normalized: trainer == Nlms, batch, shuffle })
        }
        Rls => Algorithm::Rls(Default::default()),
        LeastSquares => Algorithm::LeastSquares(()),
        Gd | Momentum | Gdx | Sgd => {
            let momentum = recipe.momentum.unwrap_or(if trainer == Gd { 0.0 } else { 0.9 });
            // The loss curves about as sharply as the widest layer is wide.
            let widest = design.layout.spans().map(|span| span.inputs + 1).max().unwrap_or(1);
            let stable = (1.0 / widest as f64).min(0.1);
            let stochastic = SgdOptions { momentum, shuffle, ..Default::default() };
            match recipe.batch {
                batch if trainer == Sgd => Algorithm::Sgd(SgdOptions {
                    rate: rate.unwrap_or(stable * (1.0 - momentum)) * loss_factor(design),
                    nesterov: true,
                    batch: batch.unwrap_or(Batch::Rows(32)),
                    ..stochastic
                }),
                Some(batch @ Batch::Rows(_)) => {
                    // Stochastic descent leaves out the textbook's factor of 1 − momentum.
                    let rate = rate.unwrap_or(stable / 4.0) * (1.0 - momentum);
                    Algorithm::Sgd(SgdOptions { rate, batch, ..stochastic })
                }
                _ => Algorithm::Descent(DescentOptions {
                    rate: rate.unwrap_or(stable * (1.0 + 4.0 * momentum)),
                    momentum,
                    adaptive: (trainer == Gdx).then(AdaptiveRate::default),
                    ..Default::default()
                }),
            }
        }
        Rprop => Algorithm::Rprop(Default::default()),
        Scg => Algorithm::Scg(Default::default()),
        Lbfgs => Algorithm::Lbfgs(Default::default()),
        Adam => {
            let batch = recipe.batch.unwrap_or(Batch::Rows(32));
            Algorithm::Adam(AdamOptions {
                rate: rate.unwrap_or(0.003),
                batch,
                shuffle,
                ..Default::default()
            })
        }
        Lm => Algorithm::LevenbergMarquardt(Default::default()),
        Bayes => Algorithm::Bayes(LmOptions { damping: 0.005, ..Default::default() }),
    }
}

fn stopping(recipe: &Recipe, trainer: TrainerName, rows: usize) -> Stopping {
    let steps = match recipe.batch {
        Some(Batch::All) => 1,
        Some(Batch::Rows(batch)) => rows.div_ceil(batch.max(1)),
        None if matches!(trainer, Sgd | Adam) => rows.div_ceil(32),
        None if trainer.model() == ModelKind::Mlp => 1,
        None => rows,
    };
    let (epochs, patience) = match trainer {
        Hebb | Rls | LeastSquares => (1, None),
        // A filter meets each sample once.
        Lms | Nlms if recipe.delays > 0 && steps > 1 && recipe.rate.is_some() => (1, None),
        Lms | Nlms => ((1_000_000 / steps).clamp(10, 2000), None),
        Perceptron | Normalized | Pocket | Averaged => ((20_000_000 / rows).clamp(20, 1000), None),
        Gd | Momentum | Gdx | Sgd | Adam => ((5000 / steps).max(200), Some((500 / steps).max(20))),
        Rprop | Scg | Lbfgs => (1000, Some(50)),
        Lm => (500, Some(15)),
        Bayes => (300, None),
    };
    Stopping { goal: recipe.goal, patience, ..Stopping::after(recipe.epochs.unwrap_or(epochs)) }
}
