//! From a recipe to one named method: its layout, options and stopping, with their defaults.

use shallownet_core::{
    Activation, AdamOptions, AdaptiveRate, Algorithm, Batch, DescentOptions, Init, LmOptions,
    LmsOptions, PerceptronOptions, PerceptronRule, SgdOptions, Stopping,
};

use super::learner::{Design, Weights};
use crate::TrainerName::{self, *};
use crate::model::Scaler;
use crate::problem::Problem;
use crate::wording::count;
use crate::{Error, ModelKind, Recipe, Start, Target, Task};

/// One named method, ready to run.
pub(crate) struct Method {
    pub trainer: TrainerName,
    pub design: Design,
    pub stopping: Stopping,
}

impl Method {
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
        design.inputs = recipe.spread(if by_hand { Scaler::None } else { Scaler::Measures });
        design.outputs = recipe.spread(if by_hand { Scaler::None } else { Scaler::Standard });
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
