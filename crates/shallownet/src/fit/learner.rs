//! One network in training on some of a problem's rows, with the scaling learnt from them.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use shallownet_core::{
    Activation, Algorithm, Context, Dataset, Epoch, Init, Layout, Loss, Network, Precision, Rows,
    Run, Scaled, Seed, Stopping, Targets, Trainer, Training,
};

use super::follower::Follower;
use super::replay::Recorder;
use crate::encoder::Truth;
use crate::model::Scaler;
use crate::problem::Problem;
use crate::{Error, Logarithm, Member, Scaling, Task};

/// Everything about one way to train, save the rows and the seed.
#[derive(Debug, Clone)]
pub(crate) struct Design {
    pub layout: Layout,
    pub start: Weights,
    pub algorithm: Algorithm,
    pub loss: Loss,
    pub decay: f64,
    /// The flat indices, in order, of the links that the network lacks.
    pub absent: Vec<usize>,
    pub inputs: Scaler,
    /// For numeric targets.
    pub outputs: Scaler,
    /// If those are learnt as logarithms.
    pub logarithm: Option<Vec<Logarithm>>,
}

#[derive(Debug, Clone)]
pub(crate) enum Weights {
    Drawn(Init),
    /// In raw units.
    Given(Vec<f64>),
    /// A single layer that gives the mean of its rows' targets, whatever its inputs.
    Prior,
    /// Those of a dense member, whose scaling stays too.
    Resumed(Box<Member>),
}

impl Design {
    /// A network on standardised numbers, with the output layer that the target calls for.
    pub(crate) fn new(
        problem: &Problem,
        hidden: &[(usize, Activation)],
        init: Init,
        algorithm: Algorithm,
    ) -> Self {
        let width = problem.target.width();
        let output = match (problem.target.task(), problem.target.classes()) {
            (Task::Regress, _) => Activation::Linear,
            (_, Some(_)) if width > 1 => Activation::Softmax,
            _ => Activation::Logistic,
        };
        let layout = Layout::new(
            problem.features().width(),
            hidden.iter().copied().chain([(width, output)]),
        );
        Self {
            layout,
            start: Weights::Drawn(init),
            algorithm,
            decay: 0.0,
            loss: if output == Activation::Linear {
                Loss::SquaredError
            } else {
                Loss::CrossEntropy
            },
            absent: Vec::new(),
            inputs: Scaler::Measures,
            outputs: Scaler::Standard,
            logarithm: None,
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Learner {
    trainer: Trainer,
    inputs: Scaling,
    outputs: Scaling,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    logarithm: Option<Vec<Logarithm>>,
    /// What turns the last layer's net inputs into a choice, if its outputs are no probabilities.
    decision: Option<Activation>,
    /// As [`Problem::monotone`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub monotone: Vec<(String, i8)>,
    #[serde(skip)]
    recorder: Option<Recorder>,
}

impl Learner {
    pub(crate) fn new(
        problem: &Problem,
        design: &Design,
        rows: &[usize],
        seed: Seed,
    ) -> Result<Self, Error> {
        design.layout.check()?;
        if let Weights::Resumed(member) = &design.start {
            let weights = member.dense().map_or(&[][..], Network::weights);
            let network = Network::new(design.layout.clone(), weights.to_vec())?;
            let parts = (member.input_scaling().clone(), network, member.output_scaling().clone());
            return Self::continuing(problem, design, parts, seed);
        }
        let (inputs, width) = (problem.scaling(rows, design.inputs), problem.target.width());
        let outputs = match (&problem.truth, problem.target.task()) {
            (Truth::Values { values, .. }, Task::Regress) => {
                let logarithm = design.logarithm.as_deref();
                let learnt =
                    |(at, &value): (usize, &f64)| Logarithm::of(logarithm, at % width, value);
                let values = match logarithm {
                    Some(_) => Cow::Owned(values.iter().enumerate().map(learnt).collect()),
                    None => Cow::Borrowed(&values[..]),
                };
                let scaling = Scaling::fit(Rows::new(&values, width)?, rows, design.outputs);
                match (design.outputs, design.layout.output_activation()) {
                    (Scaler::Range, Activation::Logistic) => scaling.onto_unit_range(),
                    _ => scaling,
                }
            }
            _ => Scaling::none(width),
        };
        let network = match &design.start {
            Weights::Drawn(init) => super::knots::placed(
                Network::initial(design.layout.clone(), *init, seed.child(0))?,
                problem,
                rows,
                &inputs,
            )?,
            Weights::Prior | Weights::Resumed(_) => Network::new(
                design.layout.clone(),
                prior_weights(problem, &design.layout, rows, &outputs),
            )?,
            Weights::Given(raw) => Network::new(
                design.layout.clone(),
                scaled_weights(&design.layout, raw, &inputs, &outputs),
            )?,
        };
        Self::continuing(problem, design, (inputs, network, outputs), seed)
    }

    fn continuing(
        problem: &Problem,
        design: &Design,
        (inputs, mut network, outputs): (Scaling, Network, Scaling),
        seed: Seed,
    ) -> Result<Self, Error> {
        let (activation, width) = (design.layout.output_activation(), problem.target.width());
        let signs = super::monotone::signs(&mut network, problem, &design.start)?;
        network.cut(design.absent.iter().copied())?;
        let training = Training {
            algorithm: design.algorithm.clone(),
            loss: design.loss,
            decay: design.decay,
            seed: seed.child(1),
        };
        let one_of_many = problem.target.classes().is_some() && width > 1;
        let decision = (problem.target.task() == Task::Classify
            && (is_bipolar(activation) || activation.is_step()))
        .then_some(if one_of_many { Activation::Compete } else { Activation::HardLimit });
        let recorder = Recorder::new(problem, &network, &design.algorithm);
        // No gradient reaches the weights before a hidden limiter.
        let unreached = if activation.is_step() { 0 } else { design.layout.weights_before_steps() };
        let trainer =
            Trainer::holding(network, training, (0..unreached).collect())?.with_signs(signs)?;
        let (logarithm, monotone) = (design.logarithm.clone(), problem.monotone.clone());
        Ok(Self { trainer, inputs, outputs, logarithm, decision, monotone, recorder })
    }

    /// Trains on `rows`, stopping early by `stop_rows` if there are any. The goal and the history
    /// are in the targets' own units; with several targets the history is only roughly so.
    pub(crate) fn run(
        &mut self,
        problem: &Problem,
        rows: (&[usize], &[usize]),
        stopping: Stopping,
        context: Context,
    ) -> Result<Run, Error> {
        self.run_followed(problem, rows, stopping, context, None)
    }

    /// As [`Learner::run`], with a follower who sees the very numbers that the network does.
    pub(super) fn run_followed(
        &mut self,
        problem: &Problem,
        (rows, stop_rows): (&[usize], &[usize]),
        mut stopping: Stopping,
        context: Context,
        follower: Option<&Follower>,
    ) -> Result<Run, Error> {
        let (greatest, mean) = self.loss_units();
        stopping.goal = stopping.goal.map(|goal| goal / greatest);
        let scaling = self.inputs.clone();
        let (training, validation) =
            (self.prepare(problem, &scaling, rows)?, self.prepare(problem, &scaling, stop_rows)?);
        let validation =
            (!stop_rows.is_empty()).then(|| validation.dataset(problem)).transpose()?;
        let recording =
            self.recorder.as_ref().map(|own| own.beside(context.observer, problem, rows));
        let observer = recording.as_ref().map_or(context.observer, |recording| recording);
        let data = training.dataset(problem)?;
        let following = follower.map(|own| own.beside(observer, data, (problem, rows)));
        let observer = following.as_ref().map_or(observer, |following| following);
        let mut run =
            self.trainer.run_with(data, validation, stopping, Context { observer, ..context })?;
        in_units(&mut run.history, mean);
        Ok(run)
    }

    /// Shows `look` some rows as the network sees them.
    pub(super) fn with_dataset<T>(
        &self,
        problem: &Problem,
        rows: &[usize],
        look: impl FnOnce(Dataset) -> Result<T, Error>,
    ) -> Result<T, Error> {
        look(self.prepare(problem, &self.inputs, rows)?.dataset(problem)?)
    }

    /// What turns the trainer's loss into the targets' own units: at most, and on average.
    pub(super) fn loss_units(&self) -> (f64, f64) {
        let spreads = &self.outputs.spread;
        let squares = || spreads.iter().map(|spread| spread * spread);
        match self.trainer.loss() {
            // A wrong sign is an error of 2, and counts once.
            _ if self.network().layout().output_activation() == Activation::Sign => (0.25, 0.25),
            Loss::SquaredError => {
                (squares().fold(0.0, f64::max), squares().sum::<f64>() / spreads.len() as f64)
            }
            _ => (1.0, 1.0),
        }
    }

    /// The network as it is trained, on scaled numbers.
    pub(super) fn network(&self) -> &Network {
        self.trainer.network()
    }

    pub(super) fn input_scaling(&self) -> &Scaling {
        &self.inputs
    }

    /// Whether training on from where it is would be training by `design`.
    pub(super) fn goes_on_as(&self, design: &Design) -> bool {
        let (own, other) = (self.network().layout(), &design.layout);
        // Formats 1 and 2 learnt ±1 as 0 and 1, and a run that began so goes on so.
        let [own_output, output] = [own, other].map(Layout::output_activation);
        (self.trainer.algorithm(), self.trainer.loss()) == (design.algorithm.clone(), design.loss)
            && own.strict == other.strict
            && (own_output == output || own_output.is_step() && output.is_step())
    }

    /// A copy that takes no snapshots.
    pub(crate) fn unrecorded(&self) -> Self {
        let (inputs, outputs) = (self.inputs.clone(), self.outputs.clone());
        let (trainer, logarithm) = (self.trainer.clone(), self.logarithm.clone());
        let monotone = self.monotone.clone();
        Self { trainer, inputs, outputs, logarithm, monotone, recorder: None, ..*self }
    }

    /// The network as it stands, ready to predict.
    pub(crate) fn member(&self) -> Member {
        let mut network = self.trainer.network().clone();
        if let Some(decision) = self.decision {
            network.set_output_activation(decision);
        }
        let mut member = Member::new(self.inputs.clone(), network, self.outputs.clone());
        member.logarithm.clone_from(&self.logarithm);
        member.past = self.recorder.as_ref().map_or_else(Vec::new, Recorder::snapshots);
        member
    }

    fn prepare<'a>(
        &self,
        problem: &'a Problem,
        scaling: &'a Scaling,
        rows: &'a [usize],
    ) -> Result<Prepared<'a>, Error> {
        let (features, network) = (problem.features(), self.trainer.network());
        let inputs =
            if rows.len() == features.len() && scaling.is_identity() && features.all_finite() {
                Inputs::InPlace
            } else if network.layout().is_single_layer()
                && problem.is_large_and_borrowed()
                && !scaling.soft_clip
            {
                Inputs::Scaled(Scaled::new(features, &scaling.centre, &scaling.spread)?, rows)
            } else if network.precision() == Precision::Single {
                Inputs::Single(scaling.scaled(features, rows, |value| value as f32))
            } else {
                Inputs::Double(scaling.scaled(features, rows, |value| value))
            };
        let width = problem.target.width();
        let bipolar = self.decision.is_some() && is_bipolar(network.layout().output_activation());
        let targets = match problem.truth.take(rows.iter().copied()) {
            Truth::Classes { codes, .. } if width > 1 && !bipolar => Answers::Classes(codes),
            truth => {
                let value = |at: usize| match truth.get(at / width, at % width, width) {
                    class if bipolar => 2.0 * class - 1.0,
                    value => {
                        let value = Logarithm::of(self.logarithm.as_deref(), at % width, value);
                        (value - self.outputs.centre[at % width]) / self.outputs.spread[at % width]
                    }
                };
                Answers::Values((0..rows.len() * width).map(value).collect())
            }
        };
        let weights = problem
            .training_weights
            .as_ref()
            .map(|weights| rows.iter().map(|&row| weights[row]).collect());
        Ok(Prepared { inputs, targets, weights })
    }
}

/// Whether such outputs learn classes as ±1.
fn is_bipolar(output: Activation) -> bool {
    matches!(output, Activation::Linear | Activation::Tanh | Activation::Sign)
}

pub(super) fn in_units(history: &mut [Epoch], unit: f64) {
    for epoch in history {
        epoch.loss *= unit;
        epoch.validation = epoch.validation.map(|loss| loss * unit);
    }
}

/// Scaled copies of some rows. They last for one run, so that idle learners hold no data.
struct Prepared<'a> {
    inputs: Inputs<'a>,
    targets: Answers,
    weights: Option<Vec<f64>>,
}

enum Inputs<'a> {
    InPlace,
    Scaled(Scaled<'a>, &'a [usize]),
    Single(Vec<f32>),
    Double(Vec<f64>),
}

enum Answers {
    Values(Vec<f64>),
    Classes(Vec<u32>),
}

impl Prepared<'_> {
    fn dataset<'a>(&'a self, problem: &'a Problem) -> Result<Dataset<'a>, Error> {
        let features = problem.features();
        let inputs = match &self.inputs {
            Inputs::InPlace => features,
            Inputs::Scaled(scaled, rows) => scaled.rows(rows)?,
            Inputs::Single(values) => Rows::single(values, features.width())?,
            Inputs::Double(values) => Rows::new(values, features.width())?,
        };
        let targets = match &self.targets {
            Answers::Values(values) => Targets::Values(Rows::new(values, problem.target.width())?),
            Answers::Classes(codes) => Targets::Classes(codes),
        };
        Ok(Dataset { inputs, targets, row_weights: self.weights.as_deref() })
    }
}

fn prior_weights(
    problem: &Problem,
    layout: &Layout,
    rows: &[usize],
    outputs: &Scaling,
) -> Vec<f64> {
    let (width, total) =
        (layout.outputs(), rows.iter().map(|&row| problem.weight(row)).sum::<f64>());
    let bias = |output: usize| {
        let sum: f64 = rows
            .iter()
            .map(|&row| problem.weight(row) * problem.truth.get(row, output, width))
            .sum();
        // Half a row more on each side keeps a class that these rows lack possible.
        match layout.output_activation() {
            Activation::Softmax => (sum + 0.5).ln(),
            Activation::Logistic => ((sum + 0.5) / (total - sum + 0.5)).ln(),
            _ => (sum / total - outputs.centre[output]) / outputs.spread[output],
        }
    };
    (0..width)
        .flat_map(|output| std::iter::repeat_n(0.0, layout.inputs).chain([bias(output)]))
        .collect()
}

/// The weights that do on scaled numbers what `raw` do on raw ones.
fn scaled_weights(layout: &Layout, raw: &[f64], inputs: &Scaling, outputs: &Scaling) -> Vec<f64> {
    let (mut weights, spans) = (raw.to_vec(), layout.spans().collect::<Vec<_>>());
    let (first, last) = (&spans[0], &spans[spans.len() - 1]);
    for neuron in weights[first.weights.clone()].chunks_mut(first.inputs + 1) {
        for input in 0..first.inputs {
            neuron[first.inputs] += neuron[input] * inputs.centre[input];
            neuron[input] *= inputs.spread[input];
        }
    }
    for (unit, neuron) in weights[last.weights.clone()].chunks_mut(last.inputs + 1).enumerate() {
        neuron[last.inputs] -= outputs.centre[unit];
        neuron.iter_mut().for_each(|weight| *weight /= outputs.spread[unit]);
    }
    weights
}
