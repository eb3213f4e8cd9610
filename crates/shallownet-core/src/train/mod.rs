//! A network in training, and how a caller runs and watches it.

mod driver;
mod observer;
mod run;
mod wired;

pub use observer::{Context, Interrupted, NetworkRef, Observer, Sample};
pub use run::{Diagnostics, Epoch, LossKind, Plateau, Run, Stop, Stopping};
pub use wired::WiredTrainer;

use serde::{Deserialize, Serialize};

use crate::error::Range;
use crate::kernels::{Isa, Real};
use crate::methods::State;
use crate::network_loss::NetworkLoss;
use crate::objective::Fit;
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

    /// The method, with the options that it was started with.
    pub fn algorithm(&self) -> Algorithm {
        self.state.algorithm()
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
