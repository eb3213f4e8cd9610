//! Rosenblatt's error-correction rule and its kin.

use std::f64::consts::FRAC_1_SQRT_2;

use serde::{Deserialize, Serialize};

use super::rule::{Rule, RulePass};
use super::{Batch, Method, Outcome, Work, require};
use crate::error::Range;
use crate::{Error, Interrupted, LossKind, Network, Training};

/// Options of the perceptron rules.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct PerceptronOptions {
    /// Which rule.
    pub rule: PerceptronRule,
    /// Above 0, and at most 1.
    pub rate: f64,
    /// Changes are summed over a batch.
    pub batch: Batch,
    /// Whether each pass takes the rows in a new random order.
    pub shuffle: bool,
}

impl Default for PerceptronOptions {
    fn default() -> Self {
        Self { rule: PerceptronRule::Standard, rate: 1.0, batch: Batch::Rows(1), shuffle: false }
    }
}

/// How a layer of hard limiters learns. The error e is the target minus the output.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum PerceptronRule {
    /// The weights move by rate·e·x, and the bias by rate·e.
    Standard,
    /// x is divided by √(1 + ‖x‖²) and the bias's 1 by √2, so that no outlier dominates.
    Normalized,
    /// The weights move by rate·t·x for every row, with the target t taken as ±1.
    Hebb,
    /// The standard rule, giving the best weights that it has met (Gallant 1990, with the ratchet).
    Pocket,
    /// The standard rule, giving the mean of the weights that met each row (Freund and Schapire 1999).
    Averaged,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Perceptron {
    pub(super) learner: Learner,
    /// The rule's own weights. The network holds the pocket's or the average.
    working: Vec<f64>,
    #[serde(skip)]
    pass: RulePass,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Learner {
    pub(super) options: PerceptronOptions,
    /// How many rows in a row the working weights have got right.
    streak: usize,
    /// The streak of the weights in the pocket.
    pocket_streak: usize,
    #[serde(skip)]
    pocket_loss: f64,
    /// The same on a sample of the rows, if they are many.
    #[serde(skip)]
    pocket_glance: Option<f64>,
    /// The full counts of errors that the pocket may still make in this pass.
    #[serde(skip)]
    counts_left: usize,
    weight_sums: Vec<f64>,
    rows_seen: usize,
}

impl Perceptron {
    pub(super) fn start(
        options: PerceptronOptions,
        network: &Network,
        training: &Training,
    ) -> Result<Self, Error> {
        const NAME: &str = "the perceptron rule";
        Range::UpToOne.check("the rate", options.rate)?;
        options.batch.check()?;
        let steps =
            network.layout.is_single_layer() && network.layout.output_activation().is_step();
        require(steps, NAME, "a single layer of hard limiters")?;
        require(training.decay == 0.0, NAME, "a weight decay of 0")?;
        let weight_sums = vec![0.0; network.weights.len()];
        let learner = Learner {
            options,
            streak: 0,
            pocket_streak: 0,
            pocket_loss: 0.0,
            pocket_glance: None,
            counts_left: 0,
            weight_sums,
            rows_seen: 0,
        };
        Ok(Self { learner, working: network.weights.clone(), pass: RulePass::default() })
    }

    pub(super) fn corrects_errors(&self) -> bool {
        self.learner.options.rule != PerceptronRule::Hebb
    }
}

impl Method for Perceptron {
    fn epoch(&mut self, mut work: Work) -> Result<Outcome, Interrupted> {
        let Self { learner, working, pass } = self;
        let PerceptronOptions { rule, batch, shuffle, .. } = learner.options;
        match rule {
            PerceptronRule::Pocket => {
                if work.first_of_run {
                    learner.pocket_loss = work.objective.misfit(&work.network.weights)?;
                    learner.pocket_glance = work.objective.glance(&work.network.weights);
                }
                // Without a cap, noisy data would cost a count for nearly every row.
                learner.counts_left = 16;
            }
            PerceptronRule::Averaged => {}
            _ => working.copy_from_slice(&work.network.weights),
        }
        pass.run(learner, &mut work, working, (batch, shuffle))?;
        match rule {
            PerceptronRule::Pocket => {
                learner.offer_to_pocket(&mut work, working)?;
                return Ok(Outcome::Measured(learner.pocket_loss, LossKind::Exact));
            }
            PerceptronRule::Averaged => {
                let means = learner.weight_sums.iter().map(|sum| sum / learner.rows_seen as f64);
                work.network
                    .weights
                    .iter_mut()
                    .zip(means)
                    .for_each(|(weight, mean)| *weight = mean);
            }
            _ => work.network.weights.copy_from_slice(working),
        }
        Ok(Outcome::Stepped)
    }
}

impl Learner {
    fn offer_to_pocket(&mut self, work: &mut Work, weights: &[f64]) -> Result<(), Interrupted> {
        // Weights that do worse on a sample are not worth a full count.
        let glance = work.objective.glance(weights);
        if glance > self.pocket_glance {
            return Ok(());
        }
        let loss = work.objective.misfit(weights)?;
        if loss < self.pocket_loss {
            (self.pocket_loss, self.pocket_glance, self.pocket_streak) =
                (loss, glance, self.streak);
            work.network.weights.copy_from_slice(weights);
        }
        Ok(())
    }
}

impl Rule for Learner {
    fn normalises(&self) -> bool {
        self.options.rule == PerceptronRule::Normalized
    }

    #[inline(always)]
    fn gains(&self, target: f64, error: f64, squared_length: f64) -> (f64, f64) {
        let rate = self.options.rate;
        match self.options.rule {
            PerceptronRule::Normalized => {
                (rate * error / (1.0 + squared_length).sqrt(), rate * error * FRAC_1_SQRT_2)
            }
            PerceptronRule::Hebb if target > 0.0 => (rate, rate),
            PerceptronRule::Hebb => (-rate, -rate),
            _ => (rate * error, rate * error),
        }
    }

    fn can_skip(&self) -> bool {
        self.options.rule != PerceptronRule::Averaged
    }

    fn skipped(&mut self, rows: usize) {
        self.streak += rows;
    }

    #[inline(always)]
    fn seen(&mut self, work: &mut Work, weights: &[f64], errs: bool) -> Result<(), Interrupted> {
        match self.options.rule {
            PerceptronRule::Pocket if errs => {
                if self.streak > self.pocket_streak && self.counts_left > 0 {
                    self.counts_left -= 1;
                    self.offer_to_pocket(work, weights)?;
                }
                self.streak = 0;
            }
            PerceptronRule::Pocket => self.streak += 1,
            PerceptronRule::Averaged => {
                self.weight_sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight);
                self.rows_seen += 1;
            }
            _ => {}
        }
        Ok(())
    }
}
