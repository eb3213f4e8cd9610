//! How a caller watches training, and stops it.

use super::{Epoch, NetworkRef};
use crate::Threads;

/// Watches training. Its methods may be called from any thread.
pub trait Observer: Sync {
    /// Called before the first epoch and after each one.
    fn epoch(&self, _epoch: &Epoch, _network: NetworkRef) {}

    /// Whether to call [`Observer::sample`], which slows training.
    fn wants_samples(&self) -> bool {
        false
    }

    /// Called after a single-layer rule has seen one row.
    fn sample(&self, _sample: &Sample) {}

    /// Whether to call [`Observer::batch`] after the next batch.
    fn wants_batches(&self) -> bool {
        false
    }

    /// Called after a mini-batch method has learnt from these rows, with its new weights.
    fn batch(&self, _rows: &[u32], _weights: &[f64]) {}

    /// Asked many times a second. Once it is true, it must stay true until training returns.
    fn cancelled(&self) -> bool {
        false
    }
}

impl Observer for () {}

/// One line of the table that a student fills in by hand.
#[derive(Debug, Clone, Copy)]
pub struct Sample<'a> {
    /// Counted from 1.
    pub epoch: usize,
    /// Counted from 0.
    pub row: usize,
    /// The row's inputs.
    pub inputs: &'a [f64],
    /// Each neuron's net input, before any change.
    pub nets: &'a [f64],
    /// Each neuron's output, before any change.
    pub outputs: &'a [f64],
    /// Each neuron's target minus its output.
    pub errors: &'a [f64],
    /// The weights afterwards, neuron by neuron, each with its bias last.
    pub weights: &'a [f64],
}

/// What training may use besides its data.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The threads to share rows among.
    pub threads: &'a Threads,
    /// Who is watching.
    pub observer: &'a dyn Observer,
}

impl Default for Context<'_> {
    fn default() -> Self {
        Self { threads: Threads::ONE, observer: &() }
    }
}

impl Context<'_> {
    pub(crate) fn check(&self) -> Result<(), Interrupted> {
        if self.observer.cancelled() { Err(Interrupted) } else { Ok(()) }
    }
}

/// The observer cancelled the work.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;
