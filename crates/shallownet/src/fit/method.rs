//! From a recipe to one named method: its layout, options and stopping, with their defaults.

use shallownet_core::{Activation, Algorithm, Batch, Init, Stopping};

use super::learner::{Design, Weights, shape};
use crate::model::Scaler;
use crate::problem::Problem;
use crate::recipe::Setup;
use crate::wording::count;
use crate::{
    Error, ModelKind, ModelSpec, Recipe, Setting, Start, Target, Task, TrainerName, TrainerSpec,
    message,
};

/// One named method, ready to run.
pub(crate) struct Method {
    pub trainer: TrainerName,
    pub design: Design,
    pub stopping: Stopping,
}

impl Method {
    pub(crate) fn new(recipe: &Recipe, problem: &Problem) -> Result<Self, Error> {
        let (Some(spec), Some(mut trainer)) = (recipe.model.training(), recipe.model.trainer())
        else {
            return Err(
                message!("{} is no plain network", Setting::Model.is(recipe.model.kind())).into()
            );
        };
        let (model, task) = (trainer.model(), problem.target.task());
        if model == ModelKind::Perceptron && task == Task::Regress {
            let (adaline, classify) =
                (Setting::Model.is(ModelKind::Adaline), Setting::Task.is("classify"));
            return Err(Error::Setting(message!(
                "a perceptron gives classes, and this target is a quantity; use {}, or {}",
                adaline,
                classify
            )));
        }
        let design_with = |usual_units: usize| {
            let mut hidden = Vec::new();
            if let ModelSpec::Mlp(own, _) = &recipe.model {
                let units = own.hidden.clone().unwrap_or(vec![usual_units]).into_iter();
                hidden
                    .extend(units.map(|units| (units, own.activation.unwrap_or(Activation::Tanh))));
            }
            Design::new(problem, &hidden, Init::Zeros, Algorithm::LeastSquares(()))
        };
        if model == ModelKind::Mlp && spec.trainer.is_none() && spec.suits(TrainerName::Lm) {
            let weights = design_with(10).layout.weight_count() as f64;
            let terms = problem.trained as f64 * problem.target.width() as f64;
            let is_cheap = terms * weights * weights + weights.powi(3) <= 2e9;
            if is_cheap && (task == Task::Regress || problem.trained < 40) {
                trainer = TrainerName::Lm;
            }
        }

        let mut design = design_with(if trainer.takes_mini_batches() { 64 } else { 10 });
        design.layout.check()?;
        if let ModelSpec::Perceptron(layer, _) | ModelSpec::Adaline(layer, _) = &recipe.model {
            design.has_bias = !layer.no_bias;
            design.layout.layers[0].activation = match &problem.target {
                _ if model == ModelKind::Adaline => Activation::Linear,
                Target::Class { classes, .. } if classes.len() > 2 => Activation::Compete,
                Target::OneHot { .. } if spec.trainer.is_none() => Activation::Compete,
                _ => Activation::HardLimit,
            };
        }
        design.start = starting_weights(spec, problem, &design, trainer)?;
        let by_hand = !design.has_bias || is_worked_by_hand(spec, problem, model);
        design.inputs = recipe.scaler(if by_hand { Scaler::None } else { Scaler::Measures });
        design.outputs = recipe.scaler(if by_hand { Scaler::None } else { Scaler::Standard });
        let (layout, rows) = (&design.layout, problem.trained);
        let loss_factor = match layout.output_activation() {
            Activation::Linear => layout.outputs() as f64 / 2.0,
            _ => 1.0,
        };
        let setup =
            Setup { trainer, spec, layout, loss_factor, rows, is_filter: recipe.delays > 0 };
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
            _ => format!("a {} {} network", shape(layout), layout.layers[0].activation.name()),
        };
        format!("{network}, by {}", self.trainer.in_words())
    }
}

fn starting_weights(
    spec: &TrainerSpec,
    problem: &Problem,
    design: &Design,
    trainer: TrainerName,
) -> Result<Weights, Error> {
    let needed = design.layout.weight_count();
    Ok(Weights::Drawn(match &spec.init {
        Some(Start::Weights(given)) if given.len() == needed => {
            return Ok(Weights::Given(given.clone()));
        }
        Some(Start::Weights(given)) => {
            let names = problem.encoder.feature_names();
            let inputs =
                if names.len() <= 12 { names.join(", ") } else { count(names.len(), "input") };
            return Err(Error::Setting(message!(
                "{} has {}, and needs {needed}: each neuron's weights, then its bias (the first layer sees {inputs})",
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
fn is_worked_by_hand(spec: &TrainerSpec, problem: &Problem, model: ModelKind) -> bool {
    let tame = || {
        let survey = problem.features().survey(0..problem.trained);
        let mut ranges = survey.least.into_iter().zip(survey.greatest);
        ranges.all(|(min, max)| min >= -10.0 && max <= 10.0 && max - min >= 0.1)
    };
    matches!(spec.init, Some(Start::Weights(_)))
        || problem.trained <= 30
            && match model {
                ModelKind::Perceptron => spec.trainer.is_some() || tame(),
                ModelKind::Adaline => spec.rate.is_some(),
                _ => false,
            }
}
