//! Following one run of a named method: its trace, its corrections, and its course if it diverges.

use std::sync::{Mutex, MutexGuard, PoisonError};

use shallownet_core::{Context, Dataset, Epoch, NetworkRef, Observer, Run, Sample, Stopping};

use super::learner::{Learner, in_units};
use super::method::Method;
use super::trace::{EpochStep, RowStep, Step, Update, Workbook};
use super::{Snapshot, record, replay};
use crate::model::unit_names;
use crate::problem::Problem;
use crate::progress::Progress;
use crate::proofs::convergence::Theorem;
use crate::{Convergence, Error, Message, Model, ModelKind, Origin, Recipe, message};

/// The most steps and numbers that a fit keeps of its trace. A watcher sees all.
const MOST_STEPS: usize = 100_000;
const MOST_NUMBERS: usize = 10_000_000;
/// A larger network's weights would not fit on a line.
const MOST_LISTED_WEIGHTS: usize = 30;
/// Changes are worked out for a network of up to this many weights, and for this many rows in all.
const MOST_WORKED_WEIGHTS: usize = 100;
const MOST_WORKED_ROWS: usize = 100;
/// A run is replayed up to this multiple of its first loss, past which its start would be a dot.
const REPLAYED_RISE: f64 = 30.0;

/// A run whose error grew without bound.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Divergence {
    /// The start, then each epoch.
    pub history: Vec<Epoch>,
    /// Its first moments, if the model has one or two inputs.
    pub replay: Vec<Snapshot>,
    /// The model at the last of those, or else at the start. It is of no use but to be drawn.
    pub model: Model,
    /// Its steps, if they were asked for.
    pub trace: Vec<Step>,
}

impl Divergence {
    /// The epoch at which it was given up.
    pub fn epoch(&self) -> usize {
        self.history.len().saturating_sub(1)
    }
}

/// What following a run leaves.
#[derive(Debug, Default)]
pub(super) struct Account {
    pub trace: Vec<Step>,
    pub convergence: Option<Convergence>,
    pub notes: Vec<Message>,
}

pub(super) struct Follower<'a> {
    progress: &'a Progress<'a>,
    traces: bool,
    /// A single layer's rule is traced row by row, and other methods by epochs.
    by_rows: bool,
    theorem: Option<Theorem>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    history: Vec<Epoch>,
    trace: Vec<Step>,
    numbers: usize,
    is_cut: bool,
    convergence: Option<Convergence>,
    /// While changes are worked out.
    workbook: Option<Workbook>,
    worked_rows: usize,
    updates: Vec<Update>,
}

/// One named method on some rows.
pub(super) struct Attempt<'a> {
    pub recipe: &'a Recipe,
    pub problem: &'a Problem<'a>,
    pub method: &'a Method,
    pub progress: &'a Progress<'a>,
    /// Whether this is the run that the user is shown.
    pub is_shown: bool,
}

impl Attempt<'_> {
    /// As [`Learner::run`], but with its account, or with its course in the error if it diverges.
    pub(super) fn run(
        &self,
        learner: &mut Learner,
        rows: (&[usize], &[usize]),
        stopping: Stopping,
        context: Context,
        theorem: Option<Theorem>,
    ) -> Result<(Run, Account), Error> {
        let (first_weights, follower) = (learner.member(), self.follower(learner, theorem));
        let run = learner.run_followed(self.problem, rows, stopping, context, Some(&follower));
        let State { mut history, trace, is_cut, convergence, .. } =
            std::mem::take(&mut *follower.state());
        if let Err(Error::Network(shallownet_core::Error::Diverged { .. })) = run {
            in_units(&mut history, learner.loss_units().1);
            let model = self.problem.model(vec![first_weights], self.origin(None));
            let provenance = Some(record::provenance(self.recipe, self.problem, None, None, &[]));
            let (model, replay) =
                (Model { provenance, ..model }, replay::take(&mut [learner.member()]));
            return Err(Error::Diverged(divergence(model, history, replay, trace)?.into()));
        }
        let mut notes = Vec::new();
        if follower.traces && !learner.input_scaling().is_identity() {
            let cure = crate::Setting::Scale.is("none");
            notes.push(message!(
                "the trace shows scaled numbers; use {} to follow it by hand",
                cure
            ));
        }
        let layout = learner.network().layout();
        if self.is_shown
            && !layout.output_activation().is_step()
            && layout.weights_before_steps() > 0
        {
            notes.push(
                "a hard limiter has no slope, so only the weights after it were trained".into(),
            );
        }
        notes.extend(
            is_cut.then(|| {
                message!("the trace holds only the first {} steps", trace.len().to_string())
            }),
        );
        Ok((run?, Account { trace, convergence, notes }))
    }

    pub(super) fn origin(&self, stop: Option<shallownet_core::Stop>) -> Origin {
        Origin {
            model: self.recipe.model.kind().to_string(),
            trainer: self.method.trainer.to_string(),
            description: self.method.describe(),
            rows: self.problem.warm_up + self.problem.trained,
            stop,
        }
    }

    fn follower(&self, learner: &Learner, theorem: Option<Theorem>) -> Follower<'_> {
        let (network, design) = (learner.network(), &self.method.design);
        let (traces, by_rows) =
            (self.is_shown && self.recipe.trace, self.method.trainer.model() != ModelKind::Mlp);
        let is_small =
            network.weights().len() <= MOST_WORKED_WEIGHTS && design.layout.embedding.is_none();
        let workbook = (traces && !by_rows && is_small).then(|| {
            let features = self.problem.encoder.feature_names();
            let mut names = unit_names(&design.layout.layers, &features, &self.problem.target);
            names.insert(0, features);
            Workbook { network: network.clone(), loss: design.loss, decay: design.decay, names }
        });
        let convergence = theorem.as_ref().map(Theorem::before_training);
        let state = Mutex::new(State { workbook, convergence, ..State::default() });
        Follower { progress: self.progress, traces, by_rows, theorem, state }
    }
}

fn divergence(
    mut model: Model,
    history: Vec<Epoch>,
    mut replay: Vec<Snapshot>,
    trace: Vec<Step>,
) -> Result<Divergence, Error> {
    let ceiling = history.first().map_or(0.0, |first| REPLAYED_RISE * first.loss);
    let tame = history.iter().take_while(|epoch| epoch.loss <= ceiling).count();
    replay.truncate(replay.iter().take_while(|own| own.epoch < tame).count().max(4));
    if let Some(last) = replay.last() {
        model = model.at(last)?;
    }
    Ok(Divergence { history, replay, model, trace })
}

impl Follower<'_> {
    /// Follows a run on `data`, which are those `rows` of the problem, and passes on to `observer`
    /// all that it would have seen.
    pub(super) fn beside<'a>(
        &'a self,
        observer: &'a dyn Observer,
        data: Dataset<'a>,
        (problem, rows): (&'a Problem, &'a [usize]),
    ) -> Following<'a> {
        Following { follower: self, observer, data, rows, table_rows: &problem.table_rows }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn tell(&self, state: &mut State, step: Step) {
        self.progress.step(&step);
        state.is_cut |= state.trace.len() == MOST_STEPS || state.numbers > MOST_NUMBERS;
        if !state.is_cut {
            state.numbers += step.size();
            state.trace.push(step);
        }
    }
}

pub(super) struct Following<'a> {
    follower: &'a Follower<'a>,
    observer: &'a dyn Observer,
    data: Dataset<'a>,
    rows: &'a [usize],
    table_rows: &'a [usize],
}

impl Following<'_> {
    /// Counted from 1.
    fn in_table(&self, at: usize) -> usize {
        self.table_rows[self.rows[at]] + 1
    }

    /// Works out the change that `rows` brought about, or else ends the working for good.
    fn work(&self, state: &mut State, rows: impl ExactSizeIterator<Item = usize>, after: &[f64]) {
        state.worked_rows += rows.len();
        let mut workbook = state.workbook.take().filter(|_| state.worked_rows <= MOST_WORKED_ROWS);
        let rows = || Vec::from_iter(rows.map(|at| (at, self.in_table(at))));
        if let Some(Ok(update)) = workbook.as_mut().map(|own| own.update(self.data, &rows(), after))
        {
            state.updates.push(update);
            state.workbook = workbook;
        }
    }
}

impl Observer for Following<'_> {
    fn epoch(&self, epoch: &Epoch, network: NetworkRef) {
        self.observer.epoch(epoch, network);
        let (follower, state) = (self.follower, &mut *self.follower.state());
        state.history.push(*epoch);
        let (NetworkRef::Dense(network), true) = (network, follower.traces && !follower.by_rows)
        else {
            return;
        };
        // With no batches on the way, the epoch was one change from all rows.
        if epoch.index > 0 && state.updates.is_empty() {
            self.work(state, 0..self.rows.len(), network.weights());
        }
        let spans =
            network.layout().spans().filter(|_| network.weights().len() <= MOST_LISTED_WEIGHTS);
        let neurons =
            spans.flat_map(|span| network.weights()[span.weights].chunks(span.inputs + 1));
        let step = EpochStep {
            epoch: epoch.index,
            loss: epoch.loss,
            validation: epoch.validation,
            weights: neurons.map(<[f64]>::to_vec).collect(),
            updates: std::mem::take(&mut state.updates),
        };
        follower.tell(state, Step::Epoch(step));
    }

    fn wants_samples(&self) -> bool {
        self.follower.traces || self.follower.theorem.is_some() || self.observer.wants_samples()
    }

    fn sample(&self, sample: &Sample) {
        if self.observer.wants_samples() {
            self.observer.sample(sample);
        }
        let (follower, state) = (self.follower, &mut *self.follower.state());
        let cosine = (follower.theorem.as_ref().zip(state.convergence.as_mut()))
            .filter(|_| sample.errors.iter().any(|&error| error != 0.0))
            .and_then(|(theorem, so_far)| theorem.correct(so_far, sample.weights));
        if follower.traces {
            let step = RowStep {
                corrections: state.convergence.as_ref().map(|own| own.corrections),
                cosine: cosine.map(|own| own.cosine),
                least_cosine: cosine.map(|own| own.least),
                ..RowStep::of(sample, self.in_table(sample.row))
            };
            follower.tell(state, Step::Row(step));
        }
    }

    fn wants_batches(&self) -> bool {
        self.follower.traces && self.follower.state().workbook.is_some()
    }

    fn batch(&self, rows: &[u32], weights: &[f64]) {
        self.work(&mut self.follower.state(), rows.iter().map(|&at| at as usize), weights);
    }

    fn cancelled(&self) -> bool {
        self.observer.cancelled()
    }
}
