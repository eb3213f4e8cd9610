//! Snapshots of a network in training, so that a report can replay it.
//!
//! Only models of one or two inputs can be drawn, so only those are recorded. Every learner records
//! itself, since the default model knows its leading network only at the end.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use shallownet_core::{Algorithm, Batch, Epoch, Network, NetworkRef, Observer, Sample};

use crate::model::Summary;
use crate::problem::Problem;
use crate::{Error, Member, Model};

const MOST_SNAPSHOTS: usize = 200;
/// The most weights that one learner's snapshots may hold in all.
const MOST_WEIGHTS: usize = 500_000;
/// After this many rows a rule is followed epoch by epoch, which costs it no time.
const MOST_SAMPLES: usize = 20_000;

/// A network's weights at one moment of its training. [`Model::at`] makes a model of them.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Snapshot {
    /// The epoch under way if there is a `row`, and otherwise the number of epochs done.
    pub epoch: usize,
    /// The row that a single-layer rule had just seen, counted from 0 in the table.
    pub row: Option<usize>,
    /// What the rule saw and did at that row.
    pub update: Option<Update>,
    /// How many changes of the weights came before. Long runs keep ever fewer of the later ones.
    step: usize,
    weights: Arc<[f64]>,
}

/// One change of a single layer's weights, in the rule's own numbers, which may be scaled.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Update {
    /// The learning rate, if the rule has one.
    pub rate: Option<f64>,
    /// What the row counts for, which is 1 unless rows are weighted.
    pub row_weight: f64,
    /// Whether the change is the sum over a batch, of which this row was only the last.
    pub ends_batch: bool,
    /// The row's inputs.
    pub inputs: Vec<f64>,
    /// Each neuron's net input, before the change.
    pub nets: Vec<f64>,
    /// Each neuron's output, before the change.
    pub outputs: Vec<f64>,
    /// Each neuron's target minus its output.
    pub errors: Vec<f64>,
    /// The weights before, neuron by neuron, each with its bias last.
    pub before: Vec<f64>,
    /// The weights afterwards.
    pub after: Vec<f64>,
}

impl Snapshot {
    /// The moment just before its update, which a long replay may have no snapshot of.
    pub fn before_update(&self) -> Option<Self> {
        let weights = self.update.as_ref()?.before[..].into();
        Some(Self { epoch: self.epoch, row: None, update: None, step: self.step, weights })
    }
}

impl Model {
    /// The model's first network alone, as it was at a snapshot of its [`crate::Fit::replay`].
    pub fn at(&self, snapshot: &Snapshot) -> Result<Self, Error> {
        let members = vec![self.members[0].with_weights(&snapshot.weights)?];
        Ok(Self {
            bounds: self.bounds.clone(),
            decision: self.decision,
            provenance: self.provenance.clone(),
            notation: self.notation.clone(),
            summary: self.summary.clone().map(|own| Summary { posterior: None, ..own }),
            ..Self::bare(self.encoder.clone(), self.target.clone(), members, self.origin.clone())
        })
    }
}

/// Takes every member's snapshots away, and gives the first one's.
pub(super) fn take(members: &mut [Member]) -> Vec<Snapshot> {
    let pasts = members.iter_mut().map(|member| std::mem::take(&mut member.past));
    pasts.reduce(|first, _| first).unwrap_or_default()
}

/// A single-layer rule's rate, if it is known, and its batch.
pub(super) fn pace(algorithm: &Algorithm) -> (Option<f64>, Batch) {
    match algorithm {
        Algorithm::Perceptron(own) => (Some(own.rate), own.batch),
        Algorithm::Lms(own) => (own.rate, own.batch),
        _ => (None, Batch::Rows(1)),
    }
}

#[derive(Debug)]
pub(super) struct Recorder(Mutex<Reel>);

#[derive(Debug, Default)]
struct Reel {
    snapshots: Vec<Snapshot>,
    most: usize,
    /// A snapshot is kept once its step is this share beyond the last one's.
    spacing: f64,
    steps: usize,
    latest: Vec<f64>,
    /// Over all of the learner's runs, each of which counts its own from 0.
    epochs: usize,
    samples: usize,
    /// Whether the epoch under way was followed row by row.
    sampled: bool,
    rate: Option<f64>,
    batched: bool,
}

impl Recorder {
    pub(super) fn new(problem: &Problem, network: &Network, algorithm: &Algorithm) -> Option<Self> {
        let most = (MOST_WEIGHTS / network.weights().len()).min(MOST_SNAPSHOTS);
        let drawable = problem.encoder.inputs.len() <= 2 && problem.encoder.delays == 0;
        let (rate, batch) = pace(algorithm);
        let reel = Reel { most, rate, batched: batch != Batch::Rows(1), ..Reel::default() };
        (drawable && most >= 4).then(|| Self(Mutex::new(reel)))
    }

    /// Records one run on `rows`, and passes on to `observer` all that it would have seen.
    pub(super) fn beside<'a>(
        &'a self,
        observer: &'a dyn Observer,
        problem: &'a Problem,
        rows: &'a [usize],
    ) -> impl Observer {
        Recording { recorder: self, observer, rows, problem }
    }

    pub(super) fn snapshots(&self) -> Vec<Snapshot> {
        self.reel().snapshots.clone()
    }

    fn reel(&self) -> MutexGuard<'_, Reel> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Reel {
    /// `cause` is the row that changed the weights: its place in the table, its weight, and what
    /// the rule made of it.
    fn offer(&mut self, epoch: usize, cause: Option<(usize, f64, &Sample)>, weights: &[f64]) {
        if self.latest == weights || !weights.iter().all(|weight| weight.is_finite()) {
            return;
        }
        let step = self.steps;
        self.steps += 1;
        let is_due = |step: usize, last: &Snapshot, spacing: f64| {
            step as f64 >= last.step as f64 * (1.0 + spacing)
        };
        if self.snapshots.last().is_none_or(|last| is_due(step, last, self.spacing)) {
            let update = cause.map(|(_, row_weight, sample)| Update {
                rate: self.rate,
                row_weight,
                ends_batch: self.batched,
                inputs: sample.inputs.to_vec(),
                nets: sample.nets.to_vec(),
                outputs: sample.outputs.to_vec(),
                errors: sample.errors.to_vec(),
                before: self.latest.clone(),
                after: weights.to_vec(),
            });
            let row = cause.map(|own| own.0);
            self.snapshots.push(Snapshot { epoch, row, update, step, weights: weights.into() });
        }
        weights.clone_into(&mut self.latest);
        while self.snapshots.len() > self.most {
            self.spacing = (1.3 * self.spacing).max(0.01);
            self.snapshots.dedup_by(|next, last| !is_due(next.step, last, self.spacing));
        }
    }
}

struct Recording<'a> {
    recorder: &'a Recorder,
    observer: &'a dyn Observer,
    rows: &'a [usize],
    problem: &'a Problem<'a>,
}

impl Recording<'_> {
    fn follows_rows(&self, reel: &Reel) -> bool {
        reel.samples + self.rows.len() <= MOST_SAMPLES
    }
}

impl Observer for Recording<'_> {
    fn epoch(&self, epoch: &Epoch, network: NetworkRef) {
        self.observer.epoch(epoch, network);
        let reel = &mut *self.recorder.reel();
        reel.epochs += usize::from(epoch.index > 0);
        if std::mem::take(&mut reel.sampled) {
            reel.samples += self.rows.len();
            // LMS tells of a rate that it chose itself only once its first epoch is over.
            if reel.rate.is_none() && epoch.diagnostics.rate.is_some() {
                reel.rate = epoch.diagnostics.rate;
                let updates = reel.snapshots.iter_mut().filter_map(|own| own.update.as_mut());
                updates.for_each(|update| update.rate = reel.rate);
            }
        } else {
            reel.offer(reel.epochs, None, network.weights());
        }
    }

    fn wants_samples(&self) -> bool {
        self.observer.wants_samples() || self.follows_rows(&self.recorder.reel())
    }

    fn sample(&self, sample: &Sample) {
        if self.observer.wants_samples() {
            self.observer.sample(sample);
        }
        let reel = &mut *self.recorder.reel();
        if self.follows_rows(reel) {
            reel.sampled = true;
            let (problem, row) = (self.problem, self.rows[sample.row]);
            let cause = (problem.table_rows[row], problem.weight(row), sample);
            reel.offer(reel.epochs + 1, Some(cause), sample.weights);
        }
    }

    fn cancelled(&self) -> bool {
        self.observer.cancelled()
    }
}
