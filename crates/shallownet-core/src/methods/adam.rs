//! Mini-batch Adam (Kingma and Ba 2015), in single precision.

use std::f64::consts::{PI, TAU};

use serde::{Deserialize, Serialize};

use super::minibatch::{Batching, Share, Update, Workspace};
use super::{Batch, Halt, Method, Outcome, Setup, Work, require};
use crate::error::Range;
use crate::kernels::{AdamStep, AdamUpdate, Shrink};
use crate::pass::{Plan, Role};
use crate::{Error, Precision, Waveform};

/// Options of Adam. The defaults are the paper's.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct AdamOptions {
    /// The rate, or its peak under a schedule.
    pub rate: f64,
    /// The gradient is the mean over a batch.
    pub batch: Batch,
    /// Whether each pass takes the rows in a new random order.
    pub shuffle: bool,
    /// The decay of the gradient's running mean.
    pub beta1: f64,
    /// The decay of the squared gradient's running mean.
    pub beta2: f64,
    /// Added to the root of that mean before dividing by it.
    pub epsilon: f64,
    /// How the rate changes.
    pub schedule: Schedule,
    /// Whether a layer's rate is divided by the root of its number of inputs.
    pub rate_per_layer: bool,
    /// Decoupled weight decay (Loshchilov and Hutter 2019): each step takes this times the rate
    /// off every weight, as a share. Biases are spared.
    #[serde(alias = "shrink")]
    pub weight_decay: f64,
    /// A decoupled L1 penalty: each step moves each weight of the first layer towards zero by this
    /// times its rate, and those of later layers by half as much. Biases are spared.
    #[serde(default)]
    pub sparsity: f64,
    /// The share of hidden units silenced for each row.
    pub dropout: f64,
    /// Under cross-entropy, the share of each target that is spread evenly over the classes.
    pub smoothing: f64,
}

impl Default for AdamOptions {
    fn default() -> Self {
        Self {
            rate: 1e-3,
            batch: Batch::Rows(32),
            shuffle: true,
            beta1: 0.9,
            beta2: 0.999,
            epsilon: 1e-8,
            schedule: Schedule::Constant,
            rate_per_layer: false,
            weight_decay: 0.0,
            sparsity: 0.0,
            dropout: 0.0,
            smoothing: 0.0,
        }
    }
}

/// How the rate changes over training.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Schedule {
    /// It does not.
    Constant,
    /// Cycles from zero to the peak and back, each twice as long as the last: ½ − ½cos(2π·log₂(1 + e/first))
    /// after e epochs. They end after 1, 3, 7, 15, … times `first` (Holzmüller et al. 2024).
    /// Dropout and decoupled decay fade out over the second half of `total`.
    #[serde(alias = "Waves")]
    CyclicCosine {
        /// The epochs in the first cycle.
        first: usize,
        /// The epochs planned in all.
        total: usize,
    },
}

impl Schedule {
    /// The factors of the rate and of the regularisers, after `epochs`.
    fn factors(self, epochs: f64) -> (f64, f64) {
        let Self::CyclicCosine { first, total } = self else { return (1.0, 1.0) };
        let late = (2.0 * epochs / total.max(1) as f64 - 1.0).clamp(0.0, 1.0);
        let turns = (1.0 + epochs / first.max(1) as f64).log2();
        (0.5 - 0.5 * (TAU * turns).cos(), 0.5 + 0.5 * (PI * late).cos())
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Adam {
    pub(super) stepper: Stepper,
    /// The fading sums of the gradient and of its square.
    moments: [Vec<f32>; 2],
    #[serde(skip)]
    workspace: Option<Workspace<2>>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Stepper {
    pub(super) options: AdamOptions,
    /// β₁ and β₂ to the power of the steps taken.
    powers: (f64, f64),
}

// An embedding's gains learn fast, so that they can switch inputs off, and its waves slowly.
const GAIN_RATE: f32 = 2.0;
const WAVE_RATE: f32 = 0.1;
const RAMP_RATE: f32 = 0.05;

impl Adam {
    pub(super) fn start(options: AdamOptions, setup: &Setup) -> Result<Self, Error> {
        Range::Positive.check("the rate", options.rate)?;
        Range::BelowOne.check("beta1", options.beta1)?;
        Range::BelowOne.check("beta2", options.beta2)?;
        Range::Positive.check("epsilon", options.epsilon)?;
        Range::NotNegative.check("the decoupled decay", options.weight_decay)?;
        Range::NotNegative.check("the sparsity", options.sparsity)?;
        Range::BelowOne.check("the dropout", options.dropout)?;
        Range::BelowOne.check("the label smoothing", options.smoothing)?;
        options.batch.check()?;
        setup.require_slopes()?;
        // Softmax's slopes come from its outputs, which dropout overwrites.
        let mut hidden = setup.dense("Adam")?.layers.iter().rev().skip(1);
        let can_drop = hidden.all(|layer| !layer.activation.is_softmax());
        require(options.dropout == 0.0 || can_drop, "dropout", "hidden layers other than softmax")?;
        let moments = [(); 2].map(|()| vec![0.0; setup.weights()]);
        Ok(Self { stepper: Stepper { options, powers: (1.0, 1.0) }, moments, workspace: None })
    }
}

impl Method for Adam {
    fn epoch(&mut self, work: Work) -> Result<Outcome, Halt> {
        let AdamOptions { batch, shuffle, smoothing, dropout, .. } = self.stepper.options;
        let batching = Batching { batch, shuffle, smoothing, drops: dropout > 0.0 };
        Workspace::epoch(&mut self.workspace, work, batching, &mut self.moments, &mut self.stepper)
    }

    fn precision(&self) -> Precision {
        Precision::Single
    }

    fn can_sample_loss(&self) -> bool {
        true
    }
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    of_links: AdamStep,
    rate_per_layer: bool,
    shrinkage: f32,
}

impl Update<2> for Stepper {
    type Step = Step;

    fn dropout(&self, epochs: f64) -> f64 {
        self.options.dropout * self.options.schedule.factors(epochs).1
    }

    fn next_step(&mut self, epochs: f64, decay: f64) -> Step {
        let Self { options, powers } = self;
        // The powers are kept clear of the slow denormals.
        let next = |power: f64, beta: f64| if power > 1e-30 { power * beta } else { 0.0 };
        *powers = (next(powers.0, options.beta1), next(powers.1, options.beta2));
        let (cycle, fade) = options.schedule.factors(epochs);
        // What turns each fading sum into an unbiased mean.
        let of_sum = (1.0 - options.beta1) / (1.0 - powers.0);
        let of_root = ((1.0 - options.beta2) / (1.0 - powers.1)).sqrt();
        let rate = options.rate * cycle;
        let of_links = AdamStep {
            rate: (rate * of_sum / of_root) as f32,
            beta1: options.beta1 as f32,
            beta2: options.beta2 as f32,
            epsilon: (options.epsilon / of_root) as f32,
            penalty: 2.0 * decay as f32,
            kept: (1.0 - rate * options.weight_decay * fade) as f32,
        };
        let shrinkage = (rate * options.sparsity) as f32;
        Step { of_links, rate_per_layer: options.rate_per_layer, shrinkage }
    }

    fn apply(step: Step, plan: &Plan, share: Share<2>) {
        let Share { segment, weights, gradient, moments: [sums, squares] } = share;
        let factor = match segment.role {
            Role::Gains => GAIN_RATE,
            Role::Waves => match plan.waveform() {
                Waveform::Cosine => WAVE_RATE,
                Waveform::Ramp => RAMP_RATE,
            },
            Role::Links { layer, .. } | Role::Biases { layer } if step.rate_per_layer => {
                (plan.layers[layer].span.inputs as f32).sqrt().recip()
            }
            _ => 1.0,
        };
        let shrinkage = match segment.role {
            Role::Links { layer: 0, .. } => factor * step.shrinkage,
            Role::Links { .. } => factor * step.shrinkage / 2.0,
            _ => 0.0,
        };
        let mut step = AdamStep { rate: factor * step.of_links.rate, ..step.of_links };
        if !matches!(segment.role, Role::Links { .. }) {
            (step.penalty, step.kept) = (0.0, 1.0);
        }
        plan.isa.run(AdamUpdate { step, weights, gradient, sums, squares });
        if shrinkage > 0.0 {
            plan.isa.run(Shrink(weights, shrinkage));
        }
    }
}
