//! A named method that is taken one change of the weights at a time, as at a blackboard.

use shallownet_core::{Batch, Context, Network, Rows, Run, Seed, Stop, Stopping};

use super::learner::{Learner, Weights};
use super::method::Method;
use super::trace::{self, Workbook};
use super::{Update, replay};
use crate::encoder::History;
use crate::error::check_size;
use crate::model::unit_names;
use crate::problem::Problem;
use crate::{Error, ModelKind, Scale, Setting, Settings, Table, TrainerName, message};

/// A run goes on while it diverges, so that that can be watched, until a weight is this large.
const MOST_WEIGHT: f64 = 1e12;

/// A plain network in training on all rows of a table. They come in order and unscaled, so its
/// steps are those of a fit with the same settings, `shuffle` off and no `scale`.
///
/// ```
/// use shallownet::{Column, Settings, Stepper, Table, TrainerName};
///
/// let table = Table::new(vec![Column::numbers("x", [2.0, 3.0]), Column::numbers("y", [0.0, 1.0])])?;
/// let settings = Settings { trainer: Some(TrainerName::Perceptron), ..Settings::default() };
/// let mut stepper = Stepper::new(&settings, &table)?;
/// stepper.step()?;
/// assert_eq!(stepper.network().weights(), [-2.0, -1.0]);
/// # Ok::<(), shallownet::Error>(())
/// ```
pub struct Stepper {
    problem: Problem<'static>,
    method: Method,
    learner: Learner,
    seed: Seed,
    by_rows: bool,
    place: Place,
}

/// How far training has come.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Place {
    /// The epochs that are done.
    pub epochs: usize,
    /// The rows of the next one that are done.
    pub rows: usize,
}

/// One step, worked out.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// Counted from 1.
    pub epoch: usize,
    /// Counted from 1 in the table, unless the step was from all rows.
    pub row: Option<usize>,
    /// Its numbers.
    pub working: Working,
}

/// The numbers behind a step.
#[derive(Debug, Clone, PartialEq)]
pub enum Working {
    /// Of a perceptron or an ADALINE. The weights may be unchanged.
    Rule(Update),
    /// Of a network with hidden layers.
    Backpropagation(trace::Update),
}

impl Stepper {
    /// Starts from the weights that a fit would.
    pub fn new(settings: &Settings, table: &Table) -> Result<Self, Error> {
        use TrainerName::*;
        let settings = Settings { scale: Scale::None, shuffle: Some(false), ..settings.clone() };
        let recipe = settings.resolve()?;
        let (problem, _) = Problem::from_chunk(table, &recipe, None, &mut History::default())?;
        let (method, seed) = (Method::new(&recipe, &problem, None)?, Seed(settings.seed).child(0));
        let (trainer, batch) = (method.trainer, settings.batch);
        if matches!(batch, Some(Batch::Rows(2..)))
            || batch.is_none() && trainer.takes_mini_batches()
        {
            let fault =
                message!("a step is of one row or of all; set {} to either", Setting::Batch);
            return Err(fault.into());
        } else if trainer == Lms && settings.rate.is_none() {
            let fault = message!("LMS cannot choose its rate from one row; give {}", Setting::Rate);
            return Err(fault.into());
        }
        // These judge their weights on all rows.
        let by_rows = batch.unwrap_or(trainer.usual_batch()) == Batch::Rows(1)
            && !matches!(trainer, Pocket | ScreenedPocket | Averaged);
        let learner = learner(&problem, &method, seed)?;
        Ok(Self { problem, method, learner, seed, by_rows, place: Place::default() })
    }

    /// Goes on from `place` with these weights, in the order of [`Network::weights`]. `None` is a
    /// link that is cut. Whatever else the method remembered is forgotten.
    pub fn resumed(mut self, weights: &[Option<f64>], place: Place) -> Result<Self, Error> {
        check_size("weights", self.network().weights().len(), weights.len())?;
        if !weights.iter().flatten().all(|weight| weight.abs() <= MOST_WEIGHT) {
            return Err(message!("{} must be within ±{MOST_WEIGHT:e}", Setting::Init).into());
        }
        let design = &mut self.method.design;
        design.start = Weights::Given(weights.iter().map(|own| own.unwrap_or(0.0)).collect());
        design.absent = (0..weights.len()).filter(|&at| weights[at].is_none()).collect();
        self.learner = learner(&self.problem, &self.method, self.seed)?;
        let is_within = self.by_rows && place.rows < self.problem.trained;
        self.place = Place { rows: if is_within { place.rows } else { 0 }, ..place };
        Ok(self)
    }

    /// The network as it stands. An ADALINE's outputs are its net inputs.
    pub fn network(&self) -> &Network {
        self.learner.network()
    }

    /// The method.
    pub fn trainer(&self) -> TrainerName {
        self.method.trainer
    }

    /// How far it has come.
    pub fn place(&self) -> Place {
        self.place
    }

    /// Whether a step is of one row. Otherwise it is an epoch.
    pub fn goes_by_rows(&self) -> bool {
        self.by_rows
    }

    /// The model as it stands.
    pub fn model(&self) -> crate::Model {
        let (trainer, rows) = (self.method.trainer, self.problem.trained);
        let (model, description) = (trainer.model().to_string(), self.method.describe());
        let origin =
            crate::Origin { model, trainer: trainer.to_string(), description, rows, stop: None };
        self.problem.model(vec![self.learner.member()], origin)
    }

    /// The loss on all rows, and whether it is a rule that has no error left to correct.
    pub fn loss(&mut self) -> Result<(f64, bool), Error> {
        let run = self.run(&self.problem.training_rows(), 0)?;
        Ok((run.history[0].loss, run.stop == Stop::Converged))
    }

    /// Takes one step, and works it out.
    pub fn step(&mut self) -> Result<Move, Error> {
        let Place { epochs, rows: first } = self.place;
        let rows =
            Vec::from_iter(first..if self.by_rows { first + 1 } else { self.problem.trained });
        let before = self.network().clone();
        self.learn(&rows)?;
        let row = self.by_rows.then(|| self.problem.table_rows[first] + 1);
        Ok(Move { epoch: epochs + 1, row, working: self.working(before, &rows)? })
    }

    /// Takes the steps that are left of the epoch, far faster than one by one.
    pub fn finish_epoch(&mut self) -> Result<(), Error> {
        self.learn(&Vec::from_iter(self.place.rows..self.problem.trained))
    }

    fn run(&mut self, rows: &[usize], epochs: usize) -> Result<Run, Error> {
        self.learner.run(&self.problem, (rows, &[]), Stopping::after(epochs), Context::default())
    }

    /// If the weights run away, they stay as they were.
    fn learn(&mut self, rows: &[usize]) -> Result<(), Error> {
        let before = self.learner.unrecorded();
        match self.run(rows, 1) {
            Ok(_) | Err(Error::Network(shallownet_core::Error::Diverged { .. })) => {}
            Err(error) => return Err(error),
        }
        let Place { epochs, rows: done } = self.place;
        if !self.network().weights().iter().all(|weight| weight.abs() <= MOST_WEIGHT) {
            self.learner = before;
            let epoch = epochs + 1;
            let fault =
                message!("training diverged in epoch {epoch}; use a smaller {}", Setting::Rate);
            return Err(fault.into());
        }
        self.place = match done + rows.len() {
            rows if rows < self.problem.trained => Place { epochs, rows },
            _ => Place { epochs: epochs.saturating_add(1), rows: 0 },
        };
        Ok(())
    }

    fn working(&self, before: Network, rows: &[usize]) -> Result<Working, Error> {
        let Self { problem, method: Method { design, trainer, .. }, .. } = self;
        let after = self.network().weights();
        self.learner.with_dataset(problem, rows, |data| {
            if trainer.model() != ModelKind::Mlp {
                let (rate, last) = (replay::pace(&design.algorithm).0, rows.len() - 1);
                let inputs =
                    Vec::from_iter((0..data.inputs.width()).map(|at| data.inputs.get(last, at)));
                let layer = before.layer_values(Rows::new(&inputs, inputs.len())?)?.remove(0);
                let errors = layer.outputs.iter().enumerate();
                return Ok(Working::Rule(Update {
                    rate,
                    row_weight: problem.weight(rows[last]),
                    ends_batch: !self.by_rows,
                    inputs,
                    errors: errors.map(|(at, own)| data.targets.get(last, at) - own).collect(),
                    nets: layer.nets,
                    outputs: layer.outputs,
                    before: before.weights().to_vec(),
                    after: after.to_vec(),
                }));
            }
            let features = problem.encoder.feature_names();
            let mut names = unit_names(&design.layout.layers, &features, &problem.target);
            names.insert(0, features);
            let mut workbook =
                Workbook { network: before, loss: design.loss, decay: design.decay, names };
            let numbered = rows.iter().map(|&row| problem.table_rows[row] + 1).enumerate();
            workbook.update(data, &Vec::from_iter(numbered), after).map(Working::Backpropagation)
        })
    }
}

fn learner(problem: &Problem, method: &Method, seed: Seed) -> Result<Learner, Error> {
    Ok(Learner::new(problem, &method.design, &problem.training_rows(), seed)?.unrecorded())
}
