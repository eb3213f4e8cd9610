//! The one driver under which every method trains.

mod observer;
mod run;
mod wired;

pub use observer::{Context, Interrupted, Observer, Sample};
pub use run::{Epoch, Gauges, Plateau, Run, Stop, Stopping};
pub use wired::WiredTrainer;

use serde::{Deserialize, Serialize};

use crate::error::Range;
use crate::kernels::{Isa, Real};
use crate::methods::{Outcome, State, Work};
use crate::objective::{Fit, NetworkLoss};
use crate::{
    Activation, Algorithm, Dataset, Error, Loss, Network, Objective, Precision, Seed, Targets,
};

/// A network in training, with all that its method remembers.
///
/// Runs continue one another: N runs of one epoch give the same bits as one run of N, and a
/// trainer can be saved between them, or given new rows.
///
/// ```
/// use shallownet_core::*;
///
/// let (inputs, and) = ([0., 0., 0., 1., 1., 0., 1., 1.], [0., 0., 0., 1.]);
/// let data = Dataset::new(Rows::new(&inputs, 2)?, Rows::new(&and, 1)?);
/// let network = Network::new(Layout::new(2, [(1, Activation::HardLimit)]), vec![0.; 3])?;
/// let mut trainer = Trainer::new(network, Algorithm::Perceptron(Default::default()).into())?;
/// assert_eq!(trainer.run(data, Stopping::after(100))?.stop, Stop::Converged);
/// assert_eq!(trainer.network().predict(data.inputs)?, and);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Trainer {
    network: Network,
    state: State,
    loss: Loss,
    decay: f64,
    decays_biases: bool,
    seed: Seed,
    epochs_done: usize,
}

/// How to train.
#[derive(Debug, Clone, PartialEq)]
pub struct Training {
    /// The method and its options.
    pub algorithm: Algorithm,
    /// What to make small.
    pub loss: Loss,
    /// This times the sum of the squared weights, biases aside, is added to the loss.
    pub decay: f64,
    /// For the order of rows, and for dropout.
    pub seed: Seed,
}

impl From<Algorithm> for Training {
    /// Squared error, with no decay.
    fn from(algorithm: Algorithm) -> Self {
        Self { algorithm, loss: Loss::SquaredError, decay: 0.0, seed: Seed(0) }
    }
}

impl Trainer {
    /// Checks that the method, its options and the network suit one another.
    pub fn new(mut network: Network, training: Training) -> Result<Self, Error> {
        let Training { algorithm, loss, decay, seed } = &training;
        Range::NotNegative.check("the weight decay", *decay)?;
        let gives_shares = matches!(
            network.layout.output_activation(),
            Activation::Logistic | Activation::Softmax
        );
        if *loss == Loss::CrossEntropy && !gives_shares {
            return Err(Error::Unsuited {
                trainer: "cross-entropy",
                need: "logistic or softmax outputs",
            });
        }
        let damped = matches!(algorithm, Algorithm::LevenbergMarquardt(_) | Algorithm::Bayes(_));
        if damped && *loss == Loss::AbsoluteError {
            return Err(Error::Unsuited {
                trainer: "Levenberg–Marquardt",
                need: "squared error or cross-entropy",
            });
        }
        let state = State::start(&network, &training)?;
        let batched = matches!(algorithm, Algorithm::Adam(_) | Algorithm::Sgd(_));
        network.set_precision(if batched { Precision::Single } else { Precision::Double });
        Ok(Self {
            network,
            state,
            loss: *loss,
            decay: *decay,
            decays_biases: false,
            seed: *seed,
            epochs_done: 0,
        })
    }

    /// Makes the weight decay of a full-batch method act on the biases too.
    pub fn decaying_biases(self) -> Self {
        Self { decays_biases: true, ..self }
    }

    /// What it would minimise on `data`, penalty included, as a function of the weights.
    pub fn loss_on<'a>(&self, data: Dataset<'a>) -> Result<Box<dyn Objective + Send + 'a>, Error> {
        data.check(&self.network.layout)?;
        Ok(Box::new(self.loss_in::<f64>(data, Context::default())))
    }

    /// The network as it stands.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// Ends training.
    pub fn into_network(self) -> Network {
        self.network
    }

    /// Trains on one thread, unwatched, with no validation rows.
    pub fn run(&mut self, data: Dataset, stopping: Stopping) -> Result<Run, Error> {
        self.run_with(data, None, stopping, Context::default())
    }

    /// Learns from one row, as an adaptive filter does, and returns the outputs from before.
    pub fn adapt(&mut self, inputs: &[f64], targets: &[f64]) -> Result<Vec<f64>, Error> {
        let row = |values| crate::Rows::new(values, <[f64]>::len(values));
        let data = Dataset::new(row(inputs)?, row(targets)?);
        let outputs = self.network.predict(data.inputs)?;
        self.run(data, Stopping::after(1))?;
        Ok(outputs)
    }

    /// Trains until `stopping`, the method or the observer ends it.
    pub fn run_with(
        &mut self,
        data: Dataset,
        validation: Option<Dataset>,
        stopping: Stopping,
        context: Context,
    ) -> Result<Run, Error> {
        let data = Dataset { inputs: data.inputs.measured(), ..data };
        std::iter::once(&data)
            .chain(&validation)
            .try_for_each(|rows| rows.check(&self.network.layout))?;
        if matches!(data.targets, Targets::Weighted { .. }) && self.state.shares_one_matrix() {
            return Err(Error::Unsuited {
                trainer: "least squares",
                need: "one weight for all of a row's targets",
            });
        }
        let validation = validation.map(|rows| self.objective(rows, context));
        self.drive(data, (self.objective(data, context), validation), stopping, context)
    }

    fn drive<'a>(
        &'a mut self,
        data: Dataset<'a>,
        (training, validation): (Box<dyn Fit + 'a>, Option<Box<dyn Fit + 'a>>),
        stopping: Stopping,
        context: Context<'a>,
    ) -> Result<Run, Error> {
        let mut driver = Driver {
            training,
            validation,
            trainer: self,
            data,
            stopping,
            context,
            history: Vec::new(),
            best: None,
            stall: (f64::INFINITY, 0),
        };
        let stop = driver.run().unwrap_or(Stop::Interrupted);
        driver.finish(stop)
    }

    fn objective<'a>(&self, data: Dataset<'a>, context: Context<'a>) -> Box<dyn Fit + 'a> {
        match self.network.precision {
            Precision::Single => Box::new(self.loss_in::<f32>(data, context)),
            Precision::Double => Box::new(self.loss_in::<f64>(data, context)),
        }
    }

    fn loss_in<'a, T: Real>(&self, data: Dataset<'a>, context: Context<'a>) -> NetworkLoss<'a, T> {
        NetworkLoss::new(&self.network, (self.loss, self.decay), data, context, Isa::best())
            .decaying_biases(self.decays_biases)
    }
}

struct Driver<'a> {
    trainer: &'a mut Trainer,
    data: Dataset<'a>,
    training: Box<dyn Fit + 'a>,
    validation: Option<Box<dyn Fit + 'a>>,
    stopping: Stopping,
    context: Context<'a>,
    history: Vec<Epoch>,
    best: Option<Best>,
    /// The least loss so far, and the idle epochs in a row.
    stall: (f64, usize),
}

struct Best {
    epoch: usize,
    loss: f64,
    weights: Vec<f64>,
}

impl Driver<'_> {
    fn run(&mut self) -> Result<Stop, Interrupted> {
        let mut epoch = self.record(None)?;
        loop {
            if let Some(stop) = self.reason_to_stop(&epoch).or_else(|| self.stalled(&epoch)) {
                return Ok(stop);
            }
            epoch = match self.step()? {
                Outcome::Stepped => self.record(None)?,
                Outcome::Measured(loss) => self.record(Some(loss))?,
                Outcome::Finished(stop) => return self.record(None).map(|_| stop),
                Outcome::Stuck(stop) => return Ok(stop),
            };
        }
    }

    fn step(&mut self) -> Result<Outcome, Interrupted> {
        self.context.check()?;
        let Trainer { network, state, loss, decay, seed, epochs_done, .. } = self.trainer;
        let outcome = state.method().epoch(Work {
            network,
            data: &self.data,
            objective: &mut *self.training,
            loss: *loss,
            decay: *decay,
            seed: *seed,
            epochs_done: *epochs_done,
            first_of_run: self.history.len() == 1,
            context: self.context,
        })?;
        *epochs_done += 1;
        Ok(outcome)
    }

    fn record(&mut self, average: Option<f64>) -> Result<Epoch, Interrupted> {
        let (index, weights) = (self.history.len(), &self.trainer.network.weights);
        let loss = match average {
            _ if !weights.iter().all(|weight| weight.is_finite()) => f64::INFINITY,
            // An average over a changing network is no proof that the goal is met.
            Some(loss) if self.stopping.goal.is_none_or(|goal| loss > goal) => loss,
            // A sample will do for the record, but not where a decision rests on it.
            None if self.trainer.state.only_records_loss()
                && self.stopping.goal.is_none()
                && !self.stopping.keep_best
                && (index == 0 || self.stopping.plateau.is_none())
                && let Some(loss) = self.training.glance(weights).filter(|&loss| loss > 0.0) =>
            {
                loss
            }
            _ => self.training.misfit(weights)?,
        };
        let validation = self.validation.as_mut().map(|rows| rows.misfit(weights)).transpose()?;
        if let Some(loss) = validation.or(self.stopping.keep_best.then_some(loss)) {
            match &mut self.best {
                Some(best) if loss < best.loss => {
                    (best.epoch, best.loss) = (index, loss);
                    best.weights.copy_from_slice(weights);
                }
                Some(_) => {}
                None => self.best = Some(Best { epoch: index, loss, weights: weights.clone() }),
            }
        }
        let epoch = Epoch { index, loss, validation, gauges: self.trainer.state.method().gauges() };
        self.history.push(epoch);
        self.context.observer.epoch(&epoch, &self.trainer.network);
        Ok(epoch)
    }

    fn reason_to_stop(&self, epoch: &Epoch) -> Option<Stop> {
        let idle = self
            .best
            .as_ref()
            .filter(|_| epoch.validation.is_some())
            .map(|best| epoch.index - best.epoch);
        if self.trainer.state.corrects_errors() && epoch.loss == 0.0 {
            Some(Stop::Converged)
        } else if self.stopping.goal.is_some_and(|goal| epoch.loss <= goal) {
            Some(Stop::Goal)
        } else if idle
            .zip(self.stopping.patience)
            .is_some_and(|(idle, patience)| idle >= patience.max(1))
        {
            Some(Stop::Validation)
        } else if epoch.index >= self.stopping.epochs || !epoch.loss.is_finite() {
            Some(Stop::Epochs)
        } else {
            None
        }
    }

    /// A method that can slow down does so on a plateau, and goes on.
    fn stalled(&mut self, epoch: &Epoch) -> Option<Stop> {
        let plateau = self.stopping.plateau.filter(|_| epoch.index > 0)?;
        let (loss, (least, idle)) = (epoch.validation.unwrap_or(epoch.loss), &mut self.stall);
        *idle = if loss > *least - plateau.tolerance { *idle + 1 } else { 0 };
        *least = least.min(loss);
        if *idle <= plateau.patience {
            return None;
        }
        *idle = 0;
        let stop = if epoch.validation.is_some() { Stop::Validation } else { Stop::Plateau };
        (!self.trainer.state.method().slow_down()).then_some(stop)
    }

    fn finish(self, stop: Stop) -> Result<Run, Error> {
        let last = self.history.len().saturating_sub(1);
        let diverged = self.diverged();
        // The goal was met by the last weights, so the claim holds only of those.
        let best = self.best.filter(|_| !matches!(stop, Stop::Goal | Stop::Converged));
        let kept_epoch = best.as_ref().map_or(last, |best| best.epoch);
        if let Some(best) = best {
            self.trainer.network.weights = best.weights;
        }
        if diverged {
            return Err(Error::Diverged { epoch: last });
        }
        Ok(Run { stop, history: self.history, kept_epoch })
    }

    /// Whether the run ended far worse than both its start and a network that outputs nothing.
    fn diverged(&self) -> bool {
        let Network { layout, weights, .. } = &self.trainer.network;
        let (Some(first), Some(last)) = (self.history.first(), self.history.last()) else {
            return false;
        };
        let idle_loss = || match self.trainer.loss {
            Loss::CrossEntropy => (layout.outputs() as f64).max(2.0).ln().max(1.0),
            Loss::SquaredError | Loss::AbsoluteError => {
                let power = if self.trainer.loss == Loss::SquaredError { 2 } else { 1 };
                let cells = (0..self.data.len())
                    .flat_map(|row| (0..layout.outputs()).map(move |unit| (row, unit)));
                let targets = self.data.targets;
                let size = |(row, unit)| {
                    targets.weight(row, unit) * targets.get(row, unit).abs().powi(power)
                };
                cells.map(size).sum::<f64>() / (self.data.len() * layout.outputs()) as f64
            }
        };
        let soared = !layout.output_activation().is_step()
            && last.loss > 10.0 * first.loss
            && last.loss > 10.0 * idle_loss();
        soared || !last.loss.is_finite() || !weights.iter().all(|weight| weight.is_finite())
    }
}
