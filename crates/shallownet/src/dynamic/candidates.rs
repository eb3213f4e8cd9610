//! The kinds of dynamic model, and how each is fitted.

use shallownet_core::Seed;
use shallownet_core::dynamics::Uncertainty;

use super::draft::{Draft, Task};
use super::linear::{self, Lags};
use super::smoothing::{Smoothing, Trend};
use super::state_space::Form;
use super::{Plan, filter, state_space};
use crate::wording::{count, listed, number};
use crate::{Error, Member};

/// The most numbers in a table of gains, unless the seasons need more.
const MOST_GAINS: usize = 8000;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Structure {
    Arx(Lags),
    StateSpace { order: usize, form: Form },
    Smoothing(Smoothing),
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Candidate {
    pub structure: Structure,
    pub in_logarithms: bool,
    /// The tanh units beside the linear part, and the penalty on their weights.
    pub hidden: usize,
    pub penalty: f64,
}

impl Candidate {
    pub(super) fn linear(structure: Structure, in_logarithms: bool) -> Self {
        Self { structure, in_logarithms, hidden: 0, penalty: 0.0 }
    }

    /// Fits its linear part. `None` if the rows cannot bear it.
    pub(super) fn start(&self, task: Task) -> Result<Option<Draft>, Error> {
        let Task { view, stretches, .. } = task;
        let draft = match &self.structure {
            Structure::Arx(lags) => linear::arx(view, stretches, lags),
            Structure::Smoothing(own) => Some(own.draft(view).0),
            Structure::StateSpace { order, form } => {
                return state_space::fit(task, form, *order).map(Some);
            }
        };
        draft.map(|mut draft| draft.fit(task, self.corrects()).map(|()| draft)).transpose()
    }

    /// Adds its hidden units to its fitted `linear` part, and fits the whole.
    pub(super) fn grow(
        &self,
        linear: &Draft,
        task: Task,
        plan: &Plan,
        seed: Seed,
    ) -> Result<Draft, Error> {
        let mut draft = match &self.structure {
            Structure::StateSpace { order, form } => {
                state_space::widened(linear, task.view, form, *order)
            }
            _ => linear.clone(),
        };
        draft.add_hidden(self.hidden, self.penalty, &mut seed.random());
        // A loop that is closed from the start seldom finds its way.
        let opening = if self.corrects() && !plan.forecasts { 0.3 } else { 0.0 };
        if opening > 0.0 {
            draft.fit(Task { work: opening * task.work, ..task }, true)?;
        }
        self.refit(&mut draft, Task { work: (1.0 - opening) * task.work, ..task }, plan)
            .map(|()| draft)
    }

    /// Goes on from a fit to short stretches. Long ones are taken in ever fewer pieces, since an
    /// error that a short run hides may swamp a long one.
    pub(super) fn extend(&self, draft: &mut Draft, task: Task, plan: &Plan) -> Result<(), Error> {
        let is_long = !self.corrects()
            && plan.longest > super::trial::RACE_ROWS
            && task.stretches.len() <= 10;
        let stages: &[usize] = if is_long { &[8, 4, 2, 1] } else { &[1] };
        for &parts in stages {
            let cut = |own: &std::ops::Range<usize>, at: usize| own.start + own.len() * at / parts;
            let pieces = task
                .stretches
                .iter()
                .flat_map(|own| (0..parts).map(|at| cut(own, at)..cut(own, at + 1)));
            let work = task.work / stages.len() as f64;
            self.refit(draft, Task { stretches: &Vec::from_iter(pieces), work, ..task }, plan)?;
        }
        Ok(())
    }

    fn refit(&self, draft: &mut Draft, task: Task, plan: &Plan) -> Result<(), Error> {
        draft.fit(task, self.corrects() && (plan.forecasts || self.hidden == 0))
    }

    /// How far a network's free run over its training rows betters its `linear` part's, discounted
    /// as its weights near a quarter of the rows. Held-out rows alone underrate a network, since it
    /// must there run where it has learnt nothing, and the final one need not.
    pub(super) fn evidence(&self, network: &Draft, linear: &Draft, task: Task) -> f64 {
        let rows: usize = task.stretches.iter().map(|own| own.len()).sum();
        let weights = network.links.iter().filter(|own| own.freedom.is_some()).count();
        let trust = (1.0 - 4.0 * weights as f64 / (rows * task.view.outputs) as f64).max(0.0);
        let gain = (linear.error.max(1e-20) / network.error.max(1e-20)).ln().clamp(0.0, 5.0);
        if self.corrects() { 0.0 } else { 0.4 * trust * gain }
    }

    /// Whether measurements reach its state by links of its own.
    fn corrects(&self) -> bool {
        !matches!(self.structure, Structure::StateSpace { .. })
    }

    /// Makes its `draft`, which was last fitted to `task`, ready for new records.
    pub(super) fn finish(
        &self,
        draft: &Draft,
        task: Task,
        plan: &Plan,
    ) -> Result<Option<Member>, Error> {
        let ready = match &self.structure {
            _ if !draft.error.is_finite() => None,
            Structure::Arx(_) => Some((draft.clone().network()?, Vec::new())),
            Structure::StateSpace { .. } => filter::observed(draft, task, plan.warm_up)?,
            Structure::Smoothing(own) => {
                let (doubts, states) = (own.draft(task.view).1, draft.shape.states);
                let diagonal =
                    |at: usize| if at / states == at % states { doubts[at / states] } else { 0.0 };
                let first: Vec<f64> = (0..states * states).map(diagonal).collect();
                let noise = vec![draft.error.max(1e-10); draft.shape.outputs];
                let doubts =
                    Uncertainty { first: &first, drift: &vec![0.0; states], noise: &noise };
                let seasons = own.seasons.last().map_or(0, |&rows| 3 * rows as usize);
                let last = (MOST_GAINS / states / noise.len()).min(plan.longest).max(seasons);
                draft
                    .clone()
                    .network()?
                    .with_filter(&[], doubts, [last; 2])
                    .ok()
                    .map(|own| (own, Vec::new()))
            }
        };
        Ok(ready.map(|(network, state)| task.view.member(network, state)))
    }

    /// The measured rows that a new record needs before its state is known.
    pub(super) fn settling(&self, draft: &Draft) -> usize {
        match &self.structure {
            Structure::Smoothing(own) => own.seasons.last().map_or(1, |&rows| rows.ceil() as usize),
            _ => draft.lead + draft.fitted,
        }
    }

    pub(super) fn order(&self) -> Option<usize> {
        if let Structure::StateSpace { order, .. } = self.structure { Some(order) } else { None }
    }

    /// What kind it is, without its sizes.
    fn family(&self) -> &'static str {
        match (&self.structure, self.hidden) {
            (Structure::Arx(_), 0) => "linear autoregression",
            (Structure::Arx(_), _) => "NARX network",
            (Structure::StateSpace { .. }, 0) => "linear state-space model",
            (Structure::StateSpace { .. }, _) => "state-space network",
            (Structure::Smoothing(_), _) => "exponential smoothing",
        }
    }

    pub(super) fn description(&self) -> String {
        let dead = |all: Vec<usize>| {
            let any = all.iter().any(|&rows| rows > 0);
            any.then(|| format!("a dead time of {}", listed(all.iter().map(usize::to_string), 6)))
        };
        let mut parts = match &self.structure {
            Structure::Arx(Lags { feedback, inputs }) => vec![
                Some(count(*feedback, "earlier output")),
                inputs.first().map(|own| format!("{} of each input", count(own.len(), "value"))),
                dead(inputs.iter().map(|own| own.start).collect()),
            ],
            Structure::StateSpace { order, form } => {
                vec![
                    Some(count(*order, "state")),
                    dead(form.dead_times.clone()),
                    form.rates.as_ref().map(|_| "integrating".into()),
                ]
            }
            Structure::Smoothing(Smoothing { trend, seasons, .. }) => {
                let trend = match trend {
                    Trend::None => "no trend",
                    Trend::Steady => "a steady trend",
                    Trend::Damped => "a damped trend",
                };
                let seasons =
                    seasons.iter().map(|&rows| Some(format!("a season of {} rows", number(rows))));
                [Some(trend.to_owned())].into_iter().chain(seasons).collect()
            }
        };
        parts.push((self.hidden > 0).then(|| count(self.hidden, "tanh unit")));
        parts.push(self.in_logarithms.then(|| "in logarithms".into()));
        format!("{} ({})", self.family(), Vec::from_iter(parts.into_iter().flatten()).join(", "))
    }
}
