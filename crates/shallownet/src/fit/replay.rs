//! Snapshots of a network in training, so that a report can replay it.
//!
//! Only models of one or two inputs can be drawn, so only those are recorded. Every learner records
//! itself, since the default model knows its leading network only at the end.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use shallownet_core::{Epoch, Network, NetworkRef, Observer, Sample};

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
    /// How many changes of the weights came before. Long runs keep ever fewer of the later ones.
    step: usize,
    weights: Arc<[f64]>,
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
            ..Self::bare(self.encoder.clone(), self.target.clone(), members, self.origin.clone())
        })
    }
}

/// Takes every member's snapshots away, and gives the first one's.
pub(super) fn take(members: &mut [Member]) -> Vec<Snapshot> {
    let pasts = members.iter_mut().map(|member| std::mem::take(&mut member.past));
    pasts.reduce(|first, _| first).unwrap_or_default()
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
}

impl Recorder {
    pub(super) fn new(problem: &Problem, network: &Network) -> Option<Self> {
        let most = (MOST_WEIGHTS / network.weights().len()).min(MOST_SNAPSHOTS);
        let drawable = problem.encoder.inputs.len() <= 2 && problem.encoder.delays == 0;
        (drawable && most >= 4).then(|| Self(Mutex::new(Reel { most, ..Reel::default() })))
    }

    /// Records one run on `rows`, and passes on to `observer` all that it would have seen.
    pub(super) fn beside<'a>(
        &'a self,
        observer: &'a dyn Observer,
        problem: &'a Problem,
        rows: &'a [usize],
    ) -> impl Observer {
        Recording { recorder: self, observer, rows, table_rows: &problem.table_rows }
    }

    pub(super) fn snapshots(&self) -> Vec<Snapshot> {
        self.reel().snapshots.clone()
    }

    fn reel(&self) -> MutexGuard<'_, Reel> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Reel {
    fn offer(&mut self, epoch: usize, row: Option<usize>, weights: &[f64]) {
        if self.latest == weights || !weights.iter().all(|weight| weight.is_finite()) {
            return;
        }
        weights.clone_into(&mut self.latest);
        let step = self.steps;
        self.steps += 1;
        let is_due = |step: usize, last: &Snapshot, spacing: f64| {
            step as f64 >= last.step as f64 * (1.0 + spacing)
        };
        if self.snapshots.last().is_none_or(|last| is_due(step, last, self.spacing)) {
            self.snapshots.push(Snapshot { epoch, row, step, weights: weights.into() });
        }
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
    table_rows: &'a [usize],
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
            let row = self.table_rows[self.rows[sample.row]];
            reel.offer(reel.epochs + 1, Some(row), sample.weights);
        }
    }

    fn cancelled(&self) -> bool {
        self.observer.cancelled()
    }
}
