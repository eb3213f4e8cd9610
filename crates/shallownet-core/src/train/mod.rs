//! A network in training, and how a caller runs and watches it.

mod adapt;
mod driver;
mod held;
mod observer;
mod run;
mod trainable;

pub(crate) use held::Held;
pub use observer::{Context, Interrupted, Observer, Sample};
pub use run::{Convention, Diagnostics, Epoch, LossKind, Plateau, Run, Stop, Stopping};
pub use trainable::{NetworkRef, Trainable};

use serde::{Deserialize, Serialize};

use crate::error::Range;
use crate::methods::{Halt, Outcome, Setup, State, Work};
use crate::objectives::PenalisedLoss;
use crate::{Algorithm, Error, Loss, Network, Objective, Seed};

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
pub struct Trainer<N = Network> {
    network: N,
    state: State,
    loss: Loss,
    decay: f64,
    decays_biases: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    held: Vec<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    signs: Vec<(usize, i8)>,
    seed: Seed,
    epochs_done: usize,
}

/// How to train.
#[derive(Debug, Clone, PartialEq)]
pub struct Training {
    /// The method and its options.
    pub algorithm: Algorithm,
    /// What to make small. Prototypes have [their own](crate::Points).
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

impl<N: Trainable> Trainer<N> {
    /// Checks that the method, its options and the network suit one another.
    pub fn new(network: N, training: Training) -> Result<Self, Error> {
        Self::holding(network, training, Vec::new())
    }

    /// As [`Trainer::new`], but the weights at the flat indices in `held` keep their values.
    pub fn holding(mut network: N, training: Training, held: Vec<usize>) -> Result<Self, Error> {
        let Training { algorithm, loss, decay, seed } = training;
        Range::NotNegative.check("the weight decay", decay)?;
        let view = network.view();
        if let Some(&index) = held.iter().find(|&&index| index >= view.weights().len()) {
            return Err(Error::Index { what: "weight", index });
        }
        let setup = Setup { network: view, held: all_held(view, &held), loss, decay };
        if !held.is_empty() && setup.free_weights() == 0 {
            return Err(Error::Unsuited { trainer: "training", need: "a weight that may change" });
        }
        let mut state = State::start(algorithm, &setup)?;
        network.prepare(loss, state.method().precision())?;
        let signs = Vec::new();
        Ok(Self {
            network,
            state,
            loss,
            decay,
            decays_biases: false,
            held,
            signs,
            seed,
            epochs_done: 0,
        })
    }

    /// Keeps the weight at each of these flat indices to its sign, 1 or −1, or for 0 at zero. One
    /// that would cross zero stops there, and one that is across it already starts there.
    pub fn with_signs(mut self, mut signs: Vec<(usize, i8)>) -> Result<Self, Error> {
        if let Some(&(index, _)) = signs.iter().find(|own| own.0 >= self.weights().len()) {
            return Err(Error::Index { what: "weight", index });
        } else if !signs.is_empty() && matches!(self.state, State::Rls(_)) {
            let need = "weights that may take either sign";
            return Err(Error::Unsuited { trainer: "recursive least squares", need });
        }
        signs.sort_unstable();
        signs.dedup_by_key(|own| own.0);
        Held::new([], &[]).with_signs(&signs, usize::MAX).restore(self.network.weights_mut());
        Ok(Self { signs, ..self })
    }

    /// Makes the weight decay of a full-batch method act on the biases too.
    pub fn decaying_biases(self) -> Self {
        Self { decays_biases: true, ..self }
    }

    /// What it would minimise on `data`, penalty included, as a function of the weights.
    pub fn loss_on<'a>(&self, data: N::Data<'a>) -> Result<Box<dyn Objective + Send + 'a>, Error> {
        Ok(Box::new(self.objective(data, Context::default())?.with_rows()?))
    }

    /// The network as it stands.
    pub fn network(&self) -> &N {
        &self.network
    }

    /// The network's weights as they stand.
    pub fn weights(&self) -> &[f64] {
        self.network.view().weights()
    }

    /// The method, with the options that it was started with.
    pub fn algorithm(&self) -> Algorithm {
        self.state.algorithm()
    }

    /// What it makes small.
    pub fn loss(&self) -> Loss {
        self.loss
    }

    /// Ends training.
    pub fn into_network(self) -> N {
        self.network
    }

    /// Trains on one thread, unwatched, with no validation rows.
    pub fn run(&mut self, data: N::Data<'_>, stopping: Stopping) -> Result<Run, Error> {
        self.run_with(data, None, stopping, Context::default())
    }

    fn objective<'a, 'd: 'a>(
        &self,
        data: N::Data<'d>,
        context: Context<'a>,
    ) -> Result<PenalisedLoss<'a>, Error> {
        let (view, decay, threads) = (self.network.view(), self.decay, context.threads);
        let held = all_held(view, &self.held).with_signs(&self.signs, view.weights().len());
        let mut decaying = if decay > 0.0 { view.decaying(self.decays_biases) } else { Vec::new() };
        decaying.retain(|&index| !held.contains(index));
        let unpenalised = self.network.loss_on(self.loss, data, context)?;
        Ok(PenalisedLoss { unpenalised, decay, decaying, held, threads, gradient_norm: None })
    }

    /// One epoch of the method.
    fn step<'a>(
        &mut self,
        objective: &mut PenalisedLoss<'a>,
        first_of_run: bool,
        context: Context<'a>,
    ) -> Result<Outcome, Halt> {
        context.check()?;
        let Self { loss, seed, epochs_done, .. } = *self;
        let weights = self.network.weights_mut();
        let work = Work { weights, objective, loss, seed, epochs_done, first_of_run, context };
        let outcome = self.state.method().epoch(work);
        objective.held.restore(weights);
        self.epochs_done += usize::from(matches!(outcome, Ok(_) | Err(Halt::Stuck(_))));
        outcome
    }
}

/// The links that the network lacks, and the weights that the caller holds.
fn all_held(network: NetworkRef, held: &[usize]) -> Held {
    Held::new(network.absent().iter().chain(held), network.weights())
}
