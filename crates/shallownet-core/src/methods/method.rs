//! What a method must do, and what it is given.

use crate::objectives::PenalisedLoss;
use crate::train::Held;
use crate::{
    Activation, Context, Diagnostics, Error, Interrupted, Layout, Loss, LossKind, NetworkRef,
    Objective, Precision, Seed, Stop,
};

/// The most weights for a method that holds a matrix of weights × weights.
pub const MAX_MATRIX_WEIGHTS: usize = 4_000;

/// A way to step the weights. The driver does the rest.
pub(crate) trait Method {
    /// One pass over the rows, or one step of a full-batch method.
    fn epoch(&mut self, work: Work) -> Result<Outcome, Halt>;

    fn diagnostics(&self) -> Diagnostics {
        Diagnostics::default()
    }

    /// Called on a plateau. Returns whether it is worth going on, at a lower rate.
    fn slow_down(&mut self) -> bool {
        false
    }

    /// The arithmetic that it learns in, and that the network then predicts in.
    fn precision(&self) -> Precision {
        Precision::Double
    }

    /// Whether it has no use for the loss over all rows, which would cost a pass of its own.
    fn can_sample_loss(&self) -> bool {
        false
    }

    /// Whether a loss of zero ends training as converged.
    fn corrects_errors(&self) -> bool {
        false
    }
}

/// What a method works with for one epoch.
pub(crate) struct Work<'w, 'a> {
    pub weights: &'w mut [f64],
    pub objective: &'w mut PenalisedLoss<'a>,
    pub loss: Loss,
    pub seed: Seed,
    pub epochs_done: usize,
    /// The rows may differ from those of the epoch before.
    pub first_of_run: bool,
    pub context: Context<'a>,
}

impl Work<'_, '_> {
    /// Returns the loss and writes its gradient, or halts if that is no longer than `least`.
    pub(super) fn slope(&mut self, gradient: &mut [f64], least: f64) -> Result<f64, Halt> {
        let loss = self.objective.loss_and_gradient(self.weights, gradient)?;
        self.check_slope(gradient, least).map(|()| loss)
    }

    pub(super) fn check_slope(&mut self, gradient: &[f64], least: f64) -> Result<(), Halt> {
        let length = *self.objective.gradient_norm.insert(super::norm(gradient));
        if length <= least { Err(Halt::Stuck(Stop::Gradient)) } else { Ok(()) }
    }
}

/// How an epoch went.
pub(crate) enum Outcome {
    Stepped,
    /// Stepped, and knows the loss.
    Measured(f64, LossKind),
    /// Stepped, and there is no more to do.
    Finished(Stop),
}

/// Why a method took no step.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Halt {
    #[error("stuck")]
    Stuck(Stop),
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
    #[error(transparent)]
    Failed(#[from] Error),
}

/// What a method is asked to train, against which it checks its needs as it starts.
pub(crate) struct Setup<'a> {
    pub network: NetworkRef<'a>,
    pub held: Held,
    pub loss: Loss,
    pub decay: f64,
}

impl<'a> Setup<'a> {
    pub(super) fn weights(&self) -> usize {
        self.network.weights().len()
    }

    pub(crate) fn free_weights(&self) -> usize {
        self.weights() - self.held.indices().len()
    }

    pub(super) fn zeros(&self) -> Vec<f64> {
        vec![0.0; self.weights()]
    }

    pub(super) fn dense(&self, trainer: &'static str) -> Result<&'a Layout, Error> {
        let NetworkRef::Dense(network) = self.network else {
            return Err(Error::Unsuited { trainer, need: "a plain chain of layers" });
        };
        Ok(&network.layout)
    }

    pub(super) fn linear_layer(&self, trainer: &'static str) -> Result<&'a Layout, Error> {
        let layout = self.dense(trainer)?;
        let linear = layout.is_single_layer() && layout.output_activation() == Activation::Linear;
        require(linear, trainer, "a single layer of linear units").map(|()| layout)
    }

    pub(super) fn require_slopes(&self) -> Result<(), Error> {
        let smooth = match self.network {
            // No gradient reaches the weights before a step, so those must be held.
            NetworkRef::Dense(own) => {
                let unreached = own.layout.weights_before_steps();
                unreached < self.weights() && (0..unreached).all(|at| self.held.contains(at))
            }
            // The gradient may find a way round a hard limiter.
            NetworkRef::Graph(_) => true,
            NetworkRef::Prototypes(_) => false,
        };
        require(smooth, "backpropagation", "units with a slope, which hard limiters lack")
    }

    pub(super) fn require_no_decay(&self, trainer: &'static str) -> Result<(), Error> {
        require(self.decay == 0.0, trainer, "a weight decay of 0")
    }
}

pub(super) fn require(holds: bool, trainer: &'static str, need: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Unsuited { trainer, need }) }
}

pub(super) fn require_matrix_fits(trainer: &'static str, weights: usize) -> Result<(), Error> {
    let too_large = Error::MatrixTooLarge { trainer, weights, limit: MAX_MATRIX_WEIGHTS };
    if weights > MAX_MATRIX_WEIGHTS { Err(too_large) } else { Ok(()) }
}

/// Fills `order` with the numbers of so many `rows`, shuffled if there is a seed.
pub(super) fn order_rows(rows: usize, seed: Option<Seed>, order: &mut Vec<u32>) {
    order.clear();
    order.extend(0..rows as u32);
    if let Some(seed) = seed {
        seed.random().shuffle(order);
    }
}
