//! The perceptron's training, and the pocket and the average that it may keep. The rules
//! themselves are in [`super::rules`].

use serde::{Deserialize, Serialize};

use super::rule_pass::{Neuron, Rule, RulePass};
use super::rules::{self, Rate};
use super::{Batch, Halt, Method, Outcome, Setup, Work, require};
use crate::error::Range;
use crate::kernels::Real;
use crate::{Error, Interrupted, LossKind};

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
#[non_exhaustive]
pub enum PerceptronRule {
    /// The weights move by rate·e·x, and the bias by rate·e.
    Standard,
    /// x is divided by √(1 + ‖x‖²) and the bias's 1 by √2, so that no outlier dominates.
    Normalized,
    /// The weights move by rate·t·x for every row, with the target t taken as ±1.
    Hebb,
    /// The standard rule, giving the best weights that it has met (Gallant 1990, with the ratchet).
    /// It counts the errors on all rows after each pass, and whenever a run of right rows that has
    /// ended was longer than the pocket's own.
    Pocket,
    /// A quicker pocket, which may miss the best weights but never takes worse ones. It counts at
    /// most 16 times within a pass and, past 10,000 rows, only if a sample of them gives hope.
    ScreenedPocket,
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

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Learner {
    pub(super) options: PerceptronOptions,
    /// How many rows in a row the working weights have got right.
    streak: usize,
    /// The streak of the weights in the pocket.
    pocket_streak: usize,
    #[serde(skip)]
    pocket_loss: f64,
    /// The same on a sample of the rows, if the pocket screens by one.
    #[serde(skip)]
    pocket_sample: Option<f64>,
    /// The full counts of errors that the pocket may still make in this pass; 0 with no pocket.
    #[serde(skip)]
    counts_left: usize,
    weight_sums: Vec<f64>,
    rows_seen: usize,
}

impl Perceptron {
    pub(super) fn start(options: PerceptronOptions, setup: &Setup) -> Result<Self, Error> {
        const NAME: &str = "the perceptron rule";
        Range::UpToOne.check("the rate", options.rate)?;
        options.batch.check()?;
        let layout = setup.dense(NAME)?;
        let steps = layout.is_single_layer() && layout.output_activation().is_step();
        require(steps, NAME, "a single layer of hard limiters")?;
        setup.require_no_decay(NAME)?;
        let learner = Learner { options, weight_sums: setup.zeros(), ..Learner::default() };
        Ok(Self { learner, working: setup.network.weights().to_vec(), pass: RulePass::default() })
    }
}

impl Method for Perceptron {
    fn epoch(&mut self, mut work: Work) -> Result<Outcome, Halt> {
        let Self { learner, working, pass } = self;
        let PerceptronOptions { rule, batch, shuffle, .. } = learner.options;
        if learner.has_pocket() {
            learner.open_pocket(&mut work)?;
        } else if rule != PerceptronRule::Averaged {
            working.copy_from_slice(work.weights);
        }
        pass.run(learner, &mut work, working, batch, shuffle)?;
        if learner.has_pocket() {
            learner.offer_to_pocket(&mut work, working)?;
            return Ok(Outcome::Measured(learner.pocket_loss, LossKind::Exact));
        } else if rule == PerceptronRule::Averaged {
            let means = learner.weight_sums.iter().map(|sum| sum / learner.rows_seen as f64);
            work.weights.iter_mut().zip(means).for_each(|(weight, mean)| *weight = mean);
        } else {
            work.weights.copy_from_slice(working);
        }
        Ok(Outcome::Stepped)
    }

    fn can_sample_loss(&self) -> bool {
        !self.learner.has_pocket()
    }

    fn corrects_errors(&self) -> bool {
        self.learner.needs_errors()
    }
}

impl Learner {
    fn has_pocket(&self) -> bool {
        matches!(self.options.rule, PerceptronRule::Pocket | PerceptronRule::ScreenedPocket)
    }

    fn open_pocket(&mut self, work: &mut Work) -> Result<(), Interrupted> {
        let (screens, rows) =
            (self.options.rule == PerceptronRule::ScreenedPocket, &mut work.objective.unpenalised);
        if work.first_of_run {
            self.pocket_loss = rows.loss(work.weights)?;
            self.pocket_sample = if screens { rows.sampled_loss(work.weights) } else { None };
        }
        self.counts_left = if screens { 16 } else { usize::MAX };
        Ok(())
    }

    fn offer_to_pocket(&mut self, work: &mut Work, weights: &[f64]) -> Result<(), Interrupted> {
        let rows = &mut work.objective.unpenalised;
        let sample = self.pocket_sample.and_then(|_| rows.sampled_loss(weights));
        if sample > self.pocket_sample {
            return Ok(());
        }
        let loss = rows.loss_up_to(weights, self.pocket_loss)?;
        if loss < self.pocket_loss {
            (self.pocket_loss, self.pocket_sample, self.pocket_streak) =
                (loss, sample, self.streak);
            work.weights.copy_from_slice(weights);
        }
        Ok(())
    }
}

impl Rule for Learner {
    #[inline(always)]
    fn learn(&self, neuron: Neuron<impl Real>) {
        use PerceptronRule::*;
        let rate = Rate { w: self.options.rate, b: self.options.rate };
        match self.options.rule {
            Standard | Pocket | ScreenedPocket | Averaged => rules::perceptron(neuron, rate),
            Normalized => rules::normalised_perceptron(neuron, rate),
            Hebb => {
                rules::hebb(Neuron { a: if neuron.t > 0.0 { 1.0 } else { -1.0 }, ..neuron }, rate)
            }
        }
    }

    fn needs_errors(&self) -> bool {
        self.options.rule != PerceptronRule::Hebb
    }

    fn can_skip(&self) -> bool {
        self.options.rule != PerceptronRule::Averaged
    }

    fn skipped(&mut self, rows: usize) {
        self.streak += rows;
    }

    #[inline(always)]
    fn seen(&mut self, work: &mut Work, weights: &[f64], errs: bool) -> Result<(), Interrupted> {
        if self.options.rule == PerceptronRule::Averaged {
            self.weight_sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight);
            self.rows_seen += 1;
        } else if errs && self.streak > self.pocket_streak && self.counts_left > 0 {
            self.counts_left -= 1;
            self.offer_to_pocket(work, weights)?;
        }
        self.streak = if errs { 0 } else { self.streak + 1 };
        Ok(())
    }
}
