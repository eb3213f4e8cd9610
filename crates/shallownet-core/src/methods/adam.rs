//! Mini-batch Adam (Kingma and Ba 2015), in single precision.

use std::f64::consts::{PI, TAU};

use serde::{Deserialize, Serialize};

use super::minibatch::{Batching, Packed, Update, Workspace};
use super::{Batch, Method, Outcome, Work, require_slopes};
use crate::error::Range;
use crate::kernels::{AdamStep, AdamUpdate};
use crate::pass::Plan;
use crate::{Error, Interrupted, Network, Training};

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
    pub shrink: f64,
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
            shrink: 0.0,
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
    /// Waves from zero to the peak and back, each twice as long as the last: ½ − ½cos(2π·log₂(1 + e/first))
    /// after e epochs. They end after 1, 3, 7, 15, … times `first` (Holzmüller et al. 2024).
    /// Dropout and decoupled decay fade out over the second half of `total`.
    Waves {
        /// The epochs in the first wave.
        first: usize,
        /// The epochs planned in all.
        total: usize,
    },
}

impl Schedule {
    /// The factors of the rate and of the regularisers, after `epochs`.
    fn factors(self, epochs: f64) -> (f64, f64) {
        let Self::Waves { first, total } = self else { return (1.0, 1.0) };
        let late = (2.0 * epochs / total.max(1) as f64 - 1.0).clamp(0.0, 1.0);
        let turns = (1.0 + epochs / first.max(1) as f64).log2();
        (0.5 - 0.5 * (TAU * turns).cos(), 0.5 + 0.5 * (PI * late).cos())
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Adam {
    stepper: Stepper,
    /// The running means of the gradient and of its square.
    moments: [Vec<f32>; 2],
    #[serde(skip)]
    workspace: Option<Workspace>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Stepper {
    options: AdamOptions,
    /// β₁ and β₂ to the power of the steps taken.
    powers: (f64, f64),
}

// An embedding's gains learn fast, so that they can switch inputs off, and its waves slowly.
const GAIN_RATE: f64 = 2.0;
const WAVE_RATE: f64 = 0.1;

impl Adam {
    pub(super) fn start(
        options: AdamOptions,
        network: &Network,
        _: &Training,
    ) -> Result<Self, Error> {
        Range::Positive.check("the rate", options.rate)?;
        Range::BelowOne.check("beta1", options.beta1)?;
        Range::BelowOne.check("beta2", options.beta2)?;
        Range::Positive.check("epsilon", options.epsilon)?;
        Range::NotNegative.check("the decoupled decay", options.shrink)?;
        Range::BelowOne.check("the dropout", options.dropout)?;
        Range::BelowOne.check("the label smoothing", options.smoothing)?;
        options.batch.check()?;
        require_slopes(network)?;
        let moments = [(); 2].map(|()| vec![0.0; network.weights.len()]);
        Ok(Self { stepper: Stepper { options, powers: (1.0, 1.0) }, moments, workspace: None })
    }
}

impl Method for Adam {
    fn epoch(&mut self, work: Work) -> Result<Outcome, Interrupted> {
        let AdamOptions { batch, shuffle, smoothing, dropout, .. } = self.stepper.options;
        let fresh = || Workspace::new(work.network, batch, 2, (dropout > 0.0).then_some(work.seed));
        let workspace = self.workspace.get_or_insert_with(fresh);
        workspace.epoch(
            work,
            Batching { batch, shuffle, smoothing },
            &mut self.moments,
            &mut self.stepper,
        )
    }
}

impl Update for Stepper {
    fn dropout(&self, epochs: f64) -> f64 {
        self.options.dropout * self.options.schedule.factors(epochs).1
    }

    fn update(&mut self, plan: &Plan, packed: &mut Packed, epochs: f64, decay: f64) {
        let Self { options, powers } = self;
        // The powers are kept clear of the slow denormals.
        let next = |power: f64, beta: f64| if power > 1e-30 { power * beta } else { 0.0 };
        *powers = (next(powers.0, options.beta1), next(powers.1, options.beta2));
        let (wave, fade) = options.schedule.factors(epochs);
        let (rate, correction) = (options.rate * wave, (1.0 - powers.1).sqrt());
        let (means, squares) = packed.moments.split_at_mut(1);
        let mut update = |part: &std::ops::Range<usize>, factor: f64, decays: bool| {
            let step = AdamStep {
                rate: (factor * rate * correction / (1.0 - powers.0)) as f32,
                beta1: options.beta1 as f32,
                beta2: options.beta2 as f32,
                epsilon: (options.epsilon * correction) as f32,
                penalty: if decays { 2.0 * decay as f32 } else { 0.0 },
                kept: if decays { (1.0 - rate * options.shrink * fade) as f32 } else { 1.0 },
            };
            plan.isa.run(AdamUpdate {
                step,
                weights: &mut packed.weights[part.clone()],
                gradient: &packed.gradient[part.clone()],
                means: &mut means[0][part.clone()],
                squares: &mut squares[0][part.clone()],
            });
        };
        if plan.layout.embedding.is_some() {
            update(&plan.gains, GAIN_RATE, false);
            update(&plan.waves, WAVE_RATE, false);
        }
        for layer in &plan.layers {
            let factor = if options.rate_per_layer {
                (layer.span.inputs as f64).sqrt().recip()
            } else {
                1.0
            };
            update(&layer.links, factor, true);
            update(&layer.biases, factor, false);
        }
    }
}
