//! A network while it is put together and fitted.

use std::ops::Range;

use shallownet_core::dynamics::Signal::{self, Hidden, Input, Next, State};
use shallownet_core::dynamics::{FitOptions, Freedom, Record, Shape, StateSpace};
use shallownet_core::{Observer, Random};

use super::view::View;
use crate::Error;

pub(super) const FREE: Option<Freedom> = Some(Freedom::FULL);
/// The fewest rows from which a record's first state is guessed.
const HEAD: usize = 60;
const MOST_STEPS: usize = 500;

#[derive(Clone)]
pub(super) struct Link {
    pub to: Signal,
    pub from: Signal,
    pub weight: f64,
    pub freedom: Option<Freedom>,
}

#[derive(Clone)]
pub(super) struct Draft {
    pub shape: Shape,
    pub links: Vec<Link>,
    /// How many of the first states are fitted to each record. The others are delay lines.
    pub fitted: usize,
    /// The rows that fill the delay lines.
    pub lead: usize,
    /// What a hidden layer would see.
    pub regressors: Vec<Signal>,
    /// The units that it would feed, each with the natural size of its weights.
    pub driven: Vec<(Signal, f64)>,
    /// The first row of each stretch of the last fit, and its state.
    pub starts: Vec<(usize, Vec<f64>)>,
    /// The mean squared error of that fit.
    pub error: f64,
}

/// How a draft is fitted.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub view: &'a View,
    pub stretches: &'a [Range<usize>],
    /// The work allowed, in about the time of one scalar multiplication and addition.
    pub work: f64,
    pub observer: &'a dyn Observer,
}

impl Draft {
    pub(super) fn new(view: &View) -> Self {
        let shape = Shape { states: 0, inputs: view.inputs, hidden: 0, outputs: view.outputs };
        let (links, regressors, driven, starts) = Default::default();
        Self { shape, links, fitted: 0, lead: 0, regressors, driven, starts, error: f64::INFINITY }
    }

    pub(super) fn link(&mut self, to: Signal, from: Signal, weight: f64, freedom: Option<Freedom>) {
        self.links.push(Link { to, from, weight, freedom });
    }

    /// Adds states, and gives the index of the first.
    pub(super) fn add_states(&mut self, count: usize) -> usize {
        self.shape.states += count;
        self.shape.states - count
    }

    /// Adds states that each pass their value to the next, and gives the index of the first.
    pub(super) fn add_line(&mut self, length: usize) -> usize {
        let first = self.add_states(length);
        (first + 1..first + length).for_each(|at| self.link(Next(at), State(at - 1), 1.0, None));
        first
    }

    /// An input as it was each of so many rows ago.
    pub(super) fn delayed(&mut self, input: usize, lags: Range<usize>) -> Vec<Signal> {
        let first = self.add_line(lags.end - 1);
        if lags.end > 1 {
            self.link(Next(first), Input(input), 1.0, None);
        }
        self.lead = self.lead.max(lags.end - 1);
        lags.map(|lag| if lag == 0 { Input(input) } else { State(first + lag - 1) }).collect()
    }

    /// Adds tanh units that as yet change nothing.
    pub(super) fn add_hidden(&mut self, units: usize, penalty: f64, random: &mut Random) {
        let (regressors, driven) = (self.regressors.clone(), self.driven.clone());
        let size = 0.8 / ((regressors.len() - 1) as f64).sqrt();
        for unit in (0..units).map(Hidden) {
            for &from in &regressors {
                let weight = random.normal() * if from == Signal::One { 0.7 } else { size };
                self.link(unit, from, weight, Some(Freedom { penalty, ..Freedom::FULL }));
            }
            // In units of its scale alone, a slow state could hardly bend.
            for &(to, scale) in &driven {
                self.link(
                    to,
                    unit,
                    0.0,
                    Some(Freedom { scale, penalty: penalty * scale.powf(1.5), ..Freedom::FULL }),
                );
            }
        }
        self.shape.hidden = units;
    }

    pub(super) fn network(&mut self) -> Result<StateSpace, Error> {
        self.links.sort_by_key(|link| link.to);
        let mut rest = self.links.iter().peekable();
        let sources = |unit| {
            std::iter::from_fn(|| rest.next_if(|own| own.to == unit))
                .map(|own| self.shape.place(own.from))
                .collect()
        };
        let links = self.shape.units().map(sources).collect();
        Ok(StateSpace::new(self.shape, links, self.links.iter().map(|own| own.weight).collect())?)
    }

    /// The steps that `task` pays for.
    fn steps(&self, task: Task) -> usize {
        let rows = task.stretches.iter().map(Range::len).sum::<usize>() as f64;
        let weights = self.links.iter().filter(|own| own.freedom.is_some()).count();
        let (width, links) = ((weights + self.fitted) as f64, self.links.len() as f64);
        let all = (weights + self.fitted * task.stretches.len()) as f64;
        let row = 150.0
            + 4.0 * links
            + 0.06 * links * width
            + 0.04 * self.shape.outputs as f64 * width * width;
        ((task.work / (rows * row + 0.03 * all.powi(3) + 8.0 * all * all)) as usize).min(MOST_STEPS)
    }

    /// Lowers its error of one step if it `corrects` itself, and else of a free run.
    pub(super) fn fit(&mut self, task: Task, corrects: bool) -> Result<(), Error> {
        let (mut network, steps) = (self.network()?, self.steps(task));
        let freedoms: Vec<_> = self.links.iter().map(|own| own.freedom).collect();
        let held = vec![None; freedoms.len()];
        let (states, lead, tolerance) = (self.fitted, self.lead, 2e-4);
        // New hidden units are damped until their outputs count, or the penalty would erase them.
        // A free run is wary of long steps too, but a linear one-step error is nearly quadratic.
        let damping = match (self.shape.hidden, corrects) {
            (1.., _) => 100.0,
            (0, false) => 10.0,
            (0, true) => 0.1,
        };
        // A linear part leaves room for the network that grows from it.
        let growth = Some(if self.shape.hidden > 0 { 10.0 } else { 3.0 }).filter(|_| !corrects);
        let longest = task.stretches.iter().map(Range::len).max().unwrap_or(0);
        let growth = growth.map(|own: f64| own.powf(longest as f64 / task.view.longest as f64));
        let options = FitOptions {
            freedoms: &freedoms,
            states,
            lead,
            corrects,
            growth,
            damping,
            steps,
            tolerance,
        };
        let mut records = Vec::new();
        for stretch in task.stretches {
            let known =
                self.starts.iter().find(|own| own.0 == stretch.start).map(|own| own.1.clone());
            let is_guessed = known.is_none() && states > 0;
            let head = stretch.start..stretch.end.min(stretch.start + lead + HEAD.max(4 * states));
            let start = known.unwrap_or_else(|| vec![0.0; self.shape.states]);
            let mut record = [Record { rows: task.view.rows(&head), start }];
            if is_guessed {
                let options = FitOptions {
                    freedoms: &held,
                    growth: None,
                    damping: 0.1,
                    steps: 20,
                    ..options
                };
                // A head with no measurements leaves the guess at rest.
                network.fit(&mut record, options, task.observer).ok();
            }
            records.extend(record.map(|own| Record { rows: task.view.rows(stretch), ..own }));
        }
        let steps =
            if task.work > 0.0 { steps.max(if self.shape.hidden > 0 { 8 } else { 15 }) } else { 0 };
        self.error = network.fit(&mut records, FitOptions { steps, ..options }, task.observer)?;
        self.links.iter_mut().zip(network.weights()).for_each(|(link, &own)| link.weight = own);
        self.starts =
            task.stretches.iter().zip(records).map(|(rows, own)| (rows.start, own.start)).collect();
        Ok(())
    }
}
