//! From a recipe to one named method: its layout, options and stopping, with their defaults.

use shallownet_core::{Activation, Batch, Init, Loss, Stopping};

use super::layers;
use super::learner::{Design, Weights};
use crate::model::Scaler;
use crate::problem::Problem;
use crate::recipe::Setup;
use crate::wording::{count, number};
use crate::{
    Error, Member, ModelKind, Recipe, Setting, Start, Task, TrainerName, TrainerSpec, message,
};

/// One named method, ready to run.
pub(crate) struct Method {
    pub trainer: TrainerName,
    pub design: Design,
    pub stopping: Stopping,
}

impl Method {
    pub(crate) fn new(
        recipe: &Recipe,
        problem: &Problem,
        start: Option<&Member>,
    ) -> Result<Self, Error> {
        let (Some(spec), Some(mut trainer)) = (recipe.model.training(), recipe.model.trainer())
        else {
            return Err(
                message!("{} is no plain network", Setting::Model.is(recipe.model.kind())).into()
            );
        };
        let (model, task) = (trainer.model(), problem.target.task());
        let given = recipe.settings();
        let design_with = |usual_units| layers::design(&given, problem, start, usual_units);
        if model == ModelKind::Mlp && spec.trainer.is_none() && spec.suits(TrainerName::Lm) {
            let weights = design_with(10)?.layout.weight_count() as f64;
            let terms = problem.trained as f64 * problem.target.width() as f64;
            let is_cheap = terms * weights * weights + weights.powi(3) <= 2e9;
            if is_cheap && (task == Task::Regress || problem.trained < 40) {
                trainer = TrainerName::Lm;
            }
        }

        let mut design = design_with(if trainer.takes_mini_batches() { 64 } else { 10 })?;
        if start.is_none() {
            design.start = starting_weights(spec, problem, &design, trainer)?;
            let by_hand = given.no_bias || is_worked_by_hand(recipe, spec, problem);
            design.inputs = recipe.scaler(if by_hand { Scaler::None } else { Scaler::Measures });
            design.outputs = recipe.scaler(if by_hand { Scaler::None } else { Scaler::Standard });
        }
        if task == Task::Regress {
            design.outputs = within_reach(problem, &design)?;
        }
        let (layout, rows) = (&design.layout, problem.trained);
        let is_squared = design.loss == Loss::SquaredError && !layout.output_activation().is_step();
        let loss_factor = if is_squared { layout.outputs() as f64 / 2.0 } else { 1.0 };
        let is_filter = recipe.delays > 0;
        let setup = Setup { trainer, spec, layout, is_squared, loss_factor, rows, is_filter };
        let (algorithm, stopping) = (setup.algorithm(), setup.stopping());
        let batch =
            if let Batch::Rows(batch) = setup.batch() { batch.clamp(1, rows) } else { rows };
        let weight = batch as f64 * problem.mean_weight;
        let penalty = spec.penalty.map_or(0.0, |own| own / (2.0 * weight * loss_factor));
        let design = Design { algorithm, decay: spec.decay.unwrap_or(0.0) + penalty, ..design };
        Ok(Self { trainer, design, stopping })
    }

    /// Such as "a 8-10-1 tanh network, by Adam".
    pub(crate) fn describe(&self) -> String {
        let layout = &self.design.layout;
        let network = match self.trainer.model() {
            ModelKind::Perceptron => {
                format!("a perceptron of {}", count(layout.outputs(), "neuron"))
            }
            ModelKind::Adaline => format!("an ADALINE of {}", count(layout.outputs(), "neuron")),
            _ => format!("a {layout} {} network", layout.layers[0].activation.name()),
        };
        format!("{network}, by {}", self.trainer.in_words())
    }
}

/// How to scale quantities so that the last layer can give them.
fn within_reach(problem: &Problem, design: &Design) -> Result<Scaler, Error> {
    let output = design.layout.output_activation();
    let Some((least, most)) = output.range() else { return Ok(design.outputs) };
    let scaling = match &design.start {
        // A start that scales its targets has its reach from the rows that it met.
        Weights::Resumed(member) if !member.output_scaling().is_identity() => {
            return Ok(Scaler::Range);
        }
        Weights::Drawn(_) if output != Activation::Softmax => design.outputs,
        _ => Scaler::None,
    };
    let mut answers = (0..problem.trained).flat_map(|row| problem.answers(row));
    match answers.find(|answer| !(least..=most).contains(answer)) {
        None => Ok(Scaler::None),
        Some(_) if scaling != Scaler::None => Ok(Scaler::Range),
        Some(answer) => Err(message!(
            "a {} output lies from {least} to {most}, and can never give the target {}; use {}",
            output.name(),
            number(answer),
            Setting::Output.is("linear")
        )
        .into()),
    }
}

fn starting_weights(
    spec: &TrainerSpec,
    problem: &Problem,
    design: &Design,
    trainer: TrainerName,
) -> Result<Weights, Error> {
    let needed = design.layout.weight_count() - design.absent.len();
    Ok(Weights::Drawn(match &spec.init {
        Some(Start::Weights(given)) if given.len() == needed => {
            let mut all = given.clone();
            design.absent.iter().for_each(|&bias| all.insert(bias, 0.0));
            return Ok(Weights::Given(all));
        }
        Some(Start::Weights(given)) => {
            let names = problem.encoder.feature_names();
            let inputs =
                if names.len() <= 12 { names.join(", ") } else { count(names.len(), "input") };
            let bias = if design.absent.is_empty() { "then its bias" } else { "with no bias" };
            return Err(Error::Setting(message!(
                "{} has {}, and needs {needed}: each neuron's weights, {bias} (the first layer sees {inputs})",
                Setting::Init,
                count(given.len(), "number")
            )));
        }
        Some(Start::Zeros) => Init::Zeros,
        Some(Start::Random) => Init::Uniform(1.0),
        None if trainer.model().is_single_layer() => Init::Zeros,
        None if trainer.takes_mini_batches() => Init::Glorot,
        None => Init::NguyenWidrow,
    }))
}

/// Whether someone is likely to follow the steps on paper, in which case scaling would be in the way.
fn is_worked_by_hand(recipe: &Recipe, spec: &TrainerSpec, problem: &Problem) -> bool {
    let tame = || {
        let survey = problem.features().survey(0..problem.trained);
        let mut ranges = survey.least.into_iter().zip(survey.greatest);
        ranges.all(|(min, max)| min >= -10.0 && max <= 10.0 && (max - min >= 0.1 || max == min))
    };
    matches!(spec.init, Some(Start::Weights(_)))
        || recipe.is_exercise(problem.trained)
            && match recipe.model.kind() {
                ModelKind::Perceptron => spec.trainer.is_some() || tame(),
                ModelKind::Adaline => spec.rate.is_some(),
                _ => false,
            }
}
