//! The perceptron's training, and the pocket and the average that it may keep. The rules
//! themselves are in [`super::rules`].

use serde::{Deserialize, Serialize};

use super::rule_pass::{Neuron, Rule, RulePass};
use super::rules::{self, Rate};
use super::{Batch, Halt, Method, Outcome, Setup, Work, require};
use crate::error::Range;
use crate::kernels::{Real, add_multiple};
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
    /// most 16 times within a pass. Past 1,000 rows it is offered only each pass's last weights, and
    /// the mean of all so far, which noise disturbs far less. Past 10,000 it counts only if a sample
    /// of the rows gives hope.
    ScreenedPocket,
    /// The screened pocket, for rows that a plane only just parts. From the 100th pass on, the rows
    /// that were missed of late are shown again and again, for up to eight passes' worth.
    DrilledPocket,
    /// The standard rule, giving the mean of the weights that met each row (Freund and Schapire 1999).
    Averaged,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Perceptron {
    pub(super) learner: Learner,
    /// The rule's own weights. The network holds the pocket's or the average.
    working: Vec<f64>,
    #[serde(skip)]
    mean: Vec<f64>,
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
    /// The sum of the weights that met each row, but for the last rows, which all met the same.
    weight_sums: Vec<f64>,
    rows_seen: usize,
    #[serde(skip)]
    unsummed: usize,
    #[serde(skip)]
    averages: bool,
    /// For a drill, the passes for which each row still counts as missed of late.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    missed: Vec<u8>,
}

/// On no more rows than this the screened pocket holds only weights that the rule itself had, as
/// someone who follows its steps expects.
const MOST_UNAVERAGED_ROWS: usize = 1000;
const UNDRILLED_EPOCHS: usize = 100;
/// How many passes a miss is remembered for, and how many passes' worth of rows a drill may take.
const DRILL: u8 = 8;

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
        Ok(Self {
            learner,
            working: setup.network.weights().to_vec(),
            mean: Vec::new(),
            pass: RulePass::default(),
        })
    }
}

impl Method for Perceptron {
    fn epoch(&mut self, mut work: Work) -> Result<Outcome, Halt> {
        let Self { learner, working, mean, pass } = self;
        let PerceptronOptions { rule, batch, shuffle, .. } = learner.options;
        let rows = work.objective.unpenalised.dense()?.1.len();
        learner.averages = rule == PerceptronRule::Averaged
            || rule == PerceptronRule::ScreenedPocket && rows > MOST_UNAVERAGED_ROWS;
        learner.unsummed = 0;
        if rule == PerceptronRule::DrilledPocket && work.epochs_done >= UNDRILLED_EPOCHS {
            learner.missed.resize(rows, 0);
        }
        if learner.has_pocket() {
            learner.open_pocket(&mut work)?;
        } else if rule != PerceptronRule::Averaged {
            working.copy_from_slice(work.weights);
        }
        pass.run(learner, &mut work, working, batch, shuffle)?;
        learner.drill(pass, &mut work, working)?;
        let mean = learner.averages.then(|| learner.mean(working, mean));
        if !learner.has_pocket() {
            work.weights.copy_from_slice(mean.unwrap_or(working));
            return Ok(Outcome::Stepped);
        }
        for weights in mean.into_iter().chain([&working[..]]) {
            learner.offer_to_pocket(&mut work, weights)?;
        }
        Ok(Outcome::Measured(learner.pocket_loss, LossKind::Exact))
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
        use PerceptronRule::*;
        matches!(self.options.rule, Pocket | ScreenedPocket | DrilledPocket)
    }

    #[inline(always)]
    fn add_to_sums(&mut self, weights: &[f64]) {
        add_multiple(&mut self.weight_sums, self.unsummed as f64, weights);
        self.rows_seen += std::mem::take(&mut self.unsummed);
    }

    fn mean<'a>(&mut self, weights: &[f64], room: &'a mut Vec<f64>) -> &'a [f64] {
        self.add_to_sums(weights);
        room.clear();
        room.extend(self.weight_sums.iter().map(|sum| sum / self.rows_seen as f64));
        room
    }

    /// Near the end, nearly all corrections are of the same few rows. The convergence theorem holds
    /// in any order, so the others need not be looked at each time.
    fn drill(
        &mut self,
        pass: &mut RulePass,
        work: &mut Work,
        weights: &mut [f64],
    ) -> Result<(), Halt> {
        pass.order.retain(|&row| self.missed.get(row as usize).is_some_and(|&left| left > 0));
        self.missed.iter_mut().for_each(|left| *left = left.saturating_sub(1));
        self.counts_left = 0;
        let rounds = (usize::from(DRILL) * self.missed.len()).checked_div(pass.order.len());
        for _ in 0..rounds.unwrap_or(0) {
            self.streak = 0;
            pass.show(self, work, weights, self.options.batch)?;
            if self.streak == pass.order.len() {
                break;
            }
        }
        Ok(())
    }

    fn open_pocket(&mut self, work: &mut Work) -> Result<(), Interrupted> {
        let (screens, rows) =
            (self.options.rule != PerceptronRule::Pocket, &mut work.objective.unpenalised);
        if work.first_of_run {
            self.pocket_loss = rows.loss(work.weights)?;
            self.pocket_sample = if screens { rows.sampled_loss(work.weights) } else { None };
        }
        self.counts_left = if self.averages {
            0
        } else if screens {
            16
        } else {
            usize::MAX
        };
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
            Standard | Pocket | ScreenedPocket | DrilledPocket | Averaged => {
                rules::perceptron(neuron, rate)
            }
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
        true
    }

    fn skipped(&mut self, rows: usize) {
        self.streak += rows;
        self.unsummed += rows;
    }

    #[inline(always)]
    fn seen(
        &mut self,
        work: &mut Work,
        weights: &[f64],
        missed: Option<usize>,
    ) -> Result<(), Interrupted> {
        self.unsummed += 1;
        if self.averages && (missed.is_some() || self.options.batch != Batch::Rows(1)) {
            self.add_to_sums(weights);
        }
        let Some(row) = missed else {
            self.streak += 1;
            return Ok(());
        };
        if let Some(left) = self.missed.get_mut(row) {
            *left = DRILL;
        }
        if self.streak > self.pocket_streak && self.counts_left > 0 {
            self.counts_left -= 1;
            self.offer_to_pocket(work, weights)?;
        }
        self.streak = 0;
        Ok(())
    }
}
