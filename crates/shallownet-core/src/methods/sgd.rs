//! Stochastic gradient descent with momentum: backpropagation per sample or per mini-batch.

use serde::{Deserialize, Serialize};

use super::minibatch::{Batching, Share, Update, Workspace};
use super::{Batch, Halt, Method, Outcome, Setup, Work, require};
use crate::error::Range;
use crate::kernels::MomentumUpdate;
use crate::pass::{Plan, Role};
use crate::{Error, Precision};

/// Options of stochastic descent, whose step is momentum·(last step) − rate·gradient.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct SgdOptions {
    /// The factor of a batch's mean gradient.
    pub rate: f64,
    /// At least 0, and below 1.
    pub momentum: f64,
    /// Whether to look one step ahead, as in Sutskever et al. 2013.
    pub nesterov: bool,
    /// The gradient is the mean over a batch.
    pub batch: Batch,
    /// Whether each pass takes the rows in a new random order.
    pub shuffle: bool,
    /// How the rate falls.
    #[serde(alias = "decline")]
    pub schedule: SgdSchedule,
}

/// How the rate of stochastic descent falls from one epoch to the next.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum SgdSchedule {
    /// It does not.
    #[default]
    Constant,
    /// It is divided by this power of one more than the rows seen.
    Power(f64),
    /// It is divided by 5 on each [`crate::Plateau`], until it is no more than 10⁻⁶.
    Adaptive,
}

impl Default for SgdOptions {
    fn default() -> Self {
        Self {
            rate: 0.01,
            momentum: 0.0,
            nesterov: false,
            batch: Batch::Rows(1),
            shuffle: true,
            schedule: SgdSchedule::Constant,
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Sgd {
    pub(super) options: SgdOptions,
    /// The rate, once a plateau has lowered it.
    slowed_rate: Option<f64>,
    rows_seen: usize,
    last_step: [Vec<f32>; 1],
    #[serde(skip)]
    workspace: Option<Workspace<1>>,
}

impl Sgd {
    pub(super) fn start(options: SgdOptions, setup: &Setup) -> Result<Self, Error> {
        Range::Positive.check("the rate", options.rate)?;
        Range::BelowOne.check("the momentum", options.momentum)?;
        if let SgdSchedule::Power(power) = options.schedule {
            Range::NotNegative.check("the power of the rate's decline", power)?;
        }
        options.batch.check()?;
        setup.require_slopes()?;
        const NAME: &str = "stochastic descent";
        require(setup.dense(NAME)?.embedding.is_none(), NAME, "a network with no embedding")?;
        Ok(Self {
            options,
            slowed_rate: None,
            rows_seen: 0,
            last_step: [vec![0.0; setup.weights()]],
            workspace: None,
        })
    }
}

impl Method for Sgd {
    fn epoch(&mut self, work: Work) -> Result<Outcome, Halt> {
        let mut options @ SgdOptions { batch, shuffle, schedule, .. } = self.options;
        options.rate = self.slowed_rate.unwrap_or(options.rate);
        if let SgdSchedule::Power(power) = schedule {
            options.rate /= (self.rows_seen as f64 + 1.0).powf(power);
        }
        self.rows_seen += work.objective.unpenalised.dense()?.1.len();
        let batching = Batching { batch, shuffle, smoothing: 0.0, drops: false };
        Workspace::epoch(&mut self.workspace, work, batching, &mut self.last_step, &mut options)
    }

    fn precision(&self) -> Precision {
        Precision::Single
    }

    fn can_sample_loss(&self) -> bool {
        true
    }

    fn slow_down(&mut self) -> bool {
        let rate = self.slowed_rate.unwrap_or(self.options.rate);
        let slows = self.options.schedule == SgdSchedule::Adaptive && rate > 1e-6;
        if slows {
            self.slowed_rate = Some(rate / 5.0);
        }
        slows
    }
}

impl Update<1> for SgdOptions {
    /// The options, and the weight decay.
    type Step = (Self, f64);

    fn next_step(&mut self, _: f64, decay: f64) -> Self::Step {
        (*self, decay)
    }

    fn apply((options, decay): Self::Step, plan: &Plan, share: Share<1>) {
        let Share { segment, weights, gradient, moments: [steps] } = share;
        let decays = matches!(segment.role, Role::Links { .. });
        plan.isa.run(MomentumUpdate {
            rate: options.rate as f32,
            momentum: options.momentum as f32,
            nesterov: options.nesterov,
            penalty: if decays { 2.0 * decay as f32 } else { 0.0 },
            weights,
            gradient,
            steps,
        });
    }
}
