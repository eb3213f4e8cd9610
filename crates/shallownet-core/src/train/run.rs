//! When training should stop, and the record that it leaves.

use serde::{Deserialize, Serialize};

/// When to stop, and which weights to keep. The tests are made before each epoch.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stopping {
    /// The most epochs to run. An epoch is one pass, or one step of a full-batch method.
    pub epochs: usize,
    /// Stop once the training loss is no more than this.
    pub goal: Option<f64>,
    /// Stop after this many epochs have failed to better the least validation loss.
    pub patience: Option<usize>,
    /// With no validation rows, end on the weights with the least training loss rather than on the
    /// last. With validation rows, the best weights on those are always kept.
    pub keep_best: bool,
    /// Stop once the loss stalls: that on the validation rows, or else the training loss.
    pub plateau: Option<Plateau>,
    /// How the goal and the patience are read.
    pub convention: Convention,
}

/// The details of stopping, and of some methods, on which tools differ.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Convention {
    /// The goal is for the loss without its penalty, and the weights that meet it are kept.
    #[default]
    Standard,
    /// As in MATLAB's toolbox, the goal and the validation loss include the penalty, and the weights
    /// that validate best are always kept. A validation loss that only repeats the least or the last,
    /// as after a step that was undone, is no failure; and a run that fails often enough has not
    /// diverged. Each method's options say what it changes there.
    Toolbox,
}

/// When a loss has stalled.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Plateau {
    /// An epoch is idle unless it betters the least loss so far by this much.
    pub tolerance: f64,
    /// The most idle epochs in a row that are allowed.
    pub patience: usize,
}

impl Stopping {
    /// Run this many epochs, unless the method converges.
    pub fn after(epochs: usize) -> Self {
        let convention = Convention::Standard;
        Self { epochs, goal: None, patience: None, keep_best: false, plateau: None, convention }
    }
}

/// Why training ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stop {
    /// No training errors remain.
    Converged,
    /// Errors remain, and it is proved that one layer cannot remove them.
    Inseparable,
    /// The training loss reached the goal.
    Goal,
    /// All the epochs were run.
    Epochs,
    /// The validation loss stopped improving.
    Validation,
    /// The training loss stalled.
    Plateau,
    /// The gradient vanished: this is a minimum.
    Gradient,
    /// No step, however damped, lowered the loss.
    Damping,
    /// The observer cancelled.
    Interrupted,
}

/// Readings that only some methods have.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnostics {
    /// The length of the gradient from which the last step was taken.
    pub gradient: Option<f64>,
    /// The learning rate, where the method derives or adapts it.
    pub rate: Option<f64>,
    /// Levenberg–Marquardt's μ.
    pub damping: Option<f64>,
    /// How many weights the data determines, under Bayesian regularisation.
    pub effective_parameters: Option<f64>,
}

/// How a training loss was taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LossKind {
    /// On every row, at the epoch's last weights.
    Exact,
    /// The mean over the epoch's batches, each at the weights that met it.
    Averaged,
    /// On an even sample of more than 10,000 rows, at the epoch's last weights.
    Sampled,
}

/// The state of training after some epochs.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Epoch {
    /// How many epochs of this run are done.
    pub index: usize,
    /// The loss on the training rows, without any penalty.
    pub loss: f64,
    /// How that was taken.
    pub loss_kind: LossKind,
    /// What the weight decay adds to it.
    pub penalty: f64,
    /// The loss on all the validation rows.
    pub validation: Option<f64>,
    /// The epochs that have failed since the validation loss was least.
    pub failures: usize,
    /// The method's own readings.
    pub diagnostics: Diagnostics,
}

/// What happened in training.
#[derive(Debug, Clone, PartialEq)]
pub struct Run {
    /// Why it ended.
    pub stop: Stop,
    /// The start, then each epoch. It is empty if the run was cancelled at once.
    pub history: Vec<Epoch>,
    /// The epoch whose weights were kept.
    pub kept_epoch: usize,
}

impl Run {
    /// The number of epochs run.
    pub fn epochs(&self) -> usize {
        self.history.len().saturating_sub(1)
    }
}
