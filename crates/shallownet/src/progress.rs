//! Telling the caller how far a fit has come.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use shallownet_core::{Context, Epoch, NetworkRef, Observer, Sample, Threads};

use crate::trace::Step;

/// Watches a fit. As an [`Observer`] it can cancel the whole fit, and it sees the epochs and
/// samples of a named method's final network, in the scaled numbers that the network sees.
pub trait Watcher: Observer {
    /// The share of the planned work that is done. Work that ends early makes it jump.
    fn progress(&self, _share: f64) {}

    /// Called with each step as it is taken, if the recipe asks for a trace.
    fn step(&self, _step: &Step) {}
}

impl Watcher for () {}

/// The threads and the watcher of one fit, and its account of work.
pub(crate) struct Progress<'a> {
    pub threads: Threads,
    watcher: &'a dyn Watcher,
    /// The work done and the work planned, in any one unit.
    account: Mutex<(f64, f64)>,
}

impl<'a> Progress<'a> {
    pub(crate) fn new(threads: Threads, watcher: &'a dyn Watcher) -> Self {
        Self { threads, watcher, account: Mutex::default() }
    }

    pub(crate) fn cancelled(&self) -> bool {
        self.watcher.cancelled()
    }

    pub(crate) fn step(&self, step: &Step) {
        self.watcher.step(step);
    }

    pub(crate) fn plan(&self, work: f64) {
        if let Ok(mut account) = self.account.lock() {
            account.1 += work;
        }
    }

    pub(crate) fn advance(&self, work: f64) {
        if let Ok(mut account) = self.account.lock() {
            account.0 += work;
            self.watcher.progress(if account.0 < account.1 { account.0 / account.1 } else { 1.0 });
        }
    }

    /// Watches one run of up to `epochs` epochs. It books them all, even if the run ends early.
    pub(crate) fn job(&self, epochs: usize, work_per_epoch: f64) -> Job<'_> {
        Job { progress: self, epochs_left: AtomicUsize::new(epochs), work_per_epoch, shown: None }
    }
}

pub(crate) struct Job<'a> {
    progress: &'a Progress<'a>,
    epochs_left: AtomicUsize,
    work_per_epoch: f64,
    /// If the watcher is to see this run's epochs and samples, each row's place in its table.
    pub shown: Option<&'a [usize]>,
}

impl Job<'_> {
    /// For a run that has one thread to itself.
    pub(crate) fn context(&self) -> Context<'_> {
        Context { threads: Threads::ONE, observer: self }
    }
}

impl Observer for Job<'_> {
    fn epoch(&self, epoch: &Epoch, network: NetworkRef) {
        if epoch.index > 0 {
            self.epochs_left.fetch_sub(1, Relaxed);
            self.progress.advance(self.work_per_epoch);
        }
        if self.shown.is_some() {
            self.progress.watcher.epoch(epoch, network);
        }
    }

    fn wants_samples(&self) -> bool {
        self.shown.is_some() && self.progress.watcher.wants_samples()
    }

    fn sample(&self, sample: &Sample) {
        let row = self.shown.map_or(sample.row, |places| places[sample.row]);
        self.progress.watcher.sample(&Sample { row, ..*sample });
    }

    fn cancelled(&self) -> bool {
        self.progress.cancelled()
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        self.progress.advance(*self.epochs_left.get_mut() as f64 * self.work_per_epoch);
    }
}
