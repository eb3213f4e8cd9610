//! Linear state-space models: first guesses, their fit, and a basis that suits a network.

use std::ops::Range;

use shallownet_core::dynamics::Signal::{Next, One, Output, State};
use shallownet_core::dynamics::{Covariance, Freedom};

use super::draft::{Draft, Task};
use super::linear::{MOST_COLUMNS, change, reach};
use super::view::{Tap, View};
use crate::Error;
use crate::statistics::{dot, evenly};

/// The poles of the guesses that take nothing from the rows.
const POLES: [f64; 3] = [0.6, 0.95, 0.995];

/// What a model's order leaves open.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Form {
    /// For each input.
    pub dead_times: Vec<usize>,
    /// If the model gives the outputs' changes, which further states add up, their typical sizes.
    /// Nothing then depends on an output's own level, as with a position or a stock.
    pub rates: Option<Vec<f64>>,
}

/// The best fit from several guesses, since the free-run error has many minima.
pub(super) fn fit(task: Task, form: &Form, order: usize) -> Result<Draft, Error> {
    let Task { view, stretches, work, .. } = task;
    let (task, mut best) = (Task { work: work / 5.0, ..task }, Draft::new(view));
    let found = form
        .rates
        .is_none()
        .then(|| subspace(view, stretches, form, order))
        .flatten()
        .map(|own| calmed(&own, task))
        .transpose()?;
    for mut draft in found.into_iter().chain(POLES.map(|pole| cascade(view, form, order, pole))) {
        draft.fit(task, false)?;
        if draft.error < best.error || best.links.is_empty() {
            best = draft;
        }
    }
    let mut best = whitened(&best, task, form)?.unwrap_or(best);
    best.fit(task, false).map(|()| best)
}

/// `weights` has a list for each output and then each state: of the states, the inputs and the
/// constant. `paces` are the states' typical changes in a step.
fn draft(view: &View, form: &Form, weights: Vec<Vec<f64>>, paces: Vec<f64>) -> Draft {
    let fitted = paces.len() + form.rates.as_ref().map_or(0, Vec::len);
    let mut draft = Draft { fitted, ..Draft::new(view) };
    draft.add_states(fitted);
    draft.regressors.extend((0..paces.len()).map(State));
    for (input, &dead) in form.dead_times.iter().enumerate() {
        let signals = draft.delayed(input, dead..dead + 1);
        draft.regressors.extend(signals);
    }
    draft.regressors.push(One);
    for (output, level) in (0..view.outputs).zip(paces.len()..) {
        let rate = form.rates.as_ref().map(|own| own[output]);
        draft.driven.push(rate.map_or((Output(output), 1.0), |rate| (Next(level), rate)));
        for to in [Output(output), Next(level)].into_iter().filter(|_| rate.is_some()) {
            draft.link(to, State(level), 1.0, None);
        }
    }
    draft.driven.extend((0..).map(Next).zip(paces));
    for ((to, scale), weights) in draft.driven.clone().into_iter().zip(weights) {
        for (from, weight) in draft.regressors.clone().into_iter().zip(weights) {
            draft.link(to, from, weight, Some(Freedom { scale, ..Freedom::FULL }));
        }
    }
    // Inputs push such a system as forces do, linearly. Under a controller they follow the state
    // so closely that a network which saw both could not tell their effects apart.
    let is_state = |own: &_| matches!(*own, State(at) if at < fitted);
    draft.regressors.retain(|own| form.rates.is_none() || *own == One || is_state(own));
    draft
}

/// A `fitted` model with further states up to `order`, which follow its slowest and change no output.
pub(super) fn widened(fitted: &Draft, view: &View, form: &Form, order: usize) -> Draft {
    let old = fitted.driven.len() - view.outputs;
    let extra = order - old;
    let row = |&(to, _): &(_, f64)| {
        let mut own = Vec::from_iter(
            fitted
                .links
                .iter()
                .filter(|own| own.to == to && own.freedom.is_some())
                .map(|own| own.weight),
        );
        own.splice(old..old, vec![0.0; extra]);
        own
    };
    let mut weights: Vec<Vec<f64>> = fitted.driven.iter().map(row).collect();
    let mut paces = Vec::from_iter(fitted.driven[view.outputs..].iter().map(|own| own.1));
    let gain = (3.0 * paces.iter().sum::<f64>() / old as f64).min(0.7);
    for state in old..order {
        let mut own = vec![0.0; order + view.inputs + 1];
        (own[state - 1], own[state]) = (gain, 1.0 - gain);
        weights.push(own);
        paces.push(paces[old - 1]);
    }
    let start = |(row, own): &(usize, Vec<f64>)| {
        (*row, [&own[..old], &vec![own[old - 1]; extra], &own[old..]].concat())
    };
    Draft { starts: fitted.starts.iter().map(start).collect(), ..draft(view, form, weights, paces) }
}

/// By least squares on `lines`, which each hold a state, the inputs, the outputs and the next state.
fn regressed(
    view: &View,
    form: &Form,
    order: usize,
    lines: impl Iterator<Item = impl Iterator<Item = f64>>,
) -> Option<Draft> {
    let (given, next, one) = (order + view.inputs, order + view.width(), 2 * order + view.width());
    let steps = Covariance::of(one + 1, lines.map(|own| own.chain([1.0])));
    let fit =
        steps.regress(&Vec::from_iter((0..given).chain([one])), &Vec::from_iter(given..one))?;
    let paces = (0..order).map(|at| change(&steps, at, next + at)).collect();
    Some(draft(view, form, fit.weights, paces))
}

/// Each input passes through a chain of lags, which is always stable.
fn cascade(view: &View, form: &Form, order: usize, pole: f64) -> Draft {
    let (chains, gain) = (view.inputs.clamp(1, order), 1.0 - pole);
    let mut weights = vec![vec![0.0; order + view.inputs + 1]; view.outputs + order];
    for (state, own) in weights[view.outputs..].iter_mut().enumerate() {
        own[state] = pole;
        match state.checked_sub(chains) {
            Some(before) => own[before] = gain,
            None => {
                (state..view.inputs).step_by(chains).for_each(|input| own[order + input] = gain)
            }
        }
    }
    draft(view, form, weights, vec![gain; order])
}

/// By subspace identification: the states are the principal components of what the past tells of
/// the coming outputs (Van Overschee and De Moor 1994).
fn subspace(view: &View, stretches: &[Range<usize>], form: &Form, order: usize) -> Option<Draft> {
    let span = (reach(view, stretches) / 3).min(MOST_COLUMNS / 2 / view.width()).clamp(2, 16);
    let span = span.max(order.div_ceil(view.outputs)) as isize;
    let delay = |signal: usize| form.dead_times.get(signal).map_or(0, |&own| own as isize);
    let window = |signals: Range<usize>, offsets: Range<isize>| -> Vec<Tap> {
        signals
            .flat_map(|own| offsets.clone().map(move |offset| (own, offset - delay(own))))
            .collect()
    };
    let past = window(0..view.width(), -span..0);
    let taps = [&past[..], &window(0..view.width(), 0..span)].concat();
    let (covariance, known) =
        (view.covariance(stretches, &taps), past.len() + view.inputs * span as usize);
    let regressors: Vec<usize> = (0..known).chain([taps.len()]).collect();
    let mut foretold = covariance.regress(&regressors, &Vec::from_iter(known..taps.len()))?.weights;
    foretold.iter_mut().for_each(|own| own.truncate(past.len()));
    let maps = covariance.principal(&regressors[..past.len()], &foretold)?;
    let maps = maps.get(..order).filter(|_| covariance.rows() > known)?;

    let (past, now) = (&past, window(0..view.width(), 0..1));
    let state = |row: usize| {
        maps.iter()
            .map(move |map| map.iter().zip(past).map(|(by, &tap)| by * view.tap(row, tap)).sum())
    };
    let line = |row: usize| {
        let signals = now.iter().map(move |&tap| view.tap(row, tap));
        state(row).chain(signals).chain(state(row + 1))
    };
    regressed(view, form, order, View::sample(stretches, &taps).into_iter().map(line))
}

/// With its poles drawn in as far as lowers its error, since it may be unstable.
fn calmed(guess: &Draft, task: Task) -> Result<Draft, Error> {
    let mut best = guess.clone();
    for factor in [1.0, 0.9999, 0.999, 0.99, 0.95, 0.8] {
        let mut draft = guess.clone();
        for link in &mut draft.links {
            if matches!((link.to, link.from), (Next(to), State(from)) if to.max(from) < guess.fitted)
            {
                link.weight *= factor;
            }
        }
        draft.fit(Task { work: 0.0, ..task }, false)?;
        if draft.error < best.error {
            best = draft;
        } else if best.error.is_finite() {
            break;
        }
    }
    Ok(best)
}

/// The same model in states that are uncorrelated, of unit size, and part the quick from the slow.
fn whitened(fitted: &Draft, task: Task, form: &Form) -> Result<Option<Draft>, Error> {
    let (network, view, order) =
        (fitted.clone().network()?, task.view, fitted.driven.len() - task.view.outputs);
    let (size, mut steps) = (fitted.shape.states, Vec::new());
    for (stretch, (_, start)) in task.stretches.iter().zip(&fitted.starts) {
        let (rows, memory) = (view.rows(stretch), [&start[..], &[0.0]].concat());
        let states = network.states(rows, &mut memory.clone(), false)?;
        let outputs = network.run(rows, &mut memory.clone(), false)?;
        for at in evenly(&Vec::from_iter(fitted.lead..stretch.len().saturating_sub(1)), 2000) {
            let input = |(input, &dead): (usize, &usize)| {
                view.tap(stretch.start + at, (input, -(dead as isize)))
            };
            let mut signals = Vec::from_iter(form.dead_times.iter().enumerate().map(input));
            let now = at * view.outputs..(at + 1) * view.outputs;
            signals.extend(now.map(|at| match form.rates {
                Some(_) => outputs[at + view.outputs] - outputs[at],
                None => outputs[at],
            }));
            steps.push(([at, at + 1].map(|at| states[at * size..][..order].to_vec()), signals));
        }
    }
    let mean = |at: usize| steps.iter().map(|own| own.0[0][at]).sum::<f64>() / steps.len() as f64;
    let (centre, all): (Vec<f64>, Vec<usize>) = (0..order).map(|at| (mean(at), at)).unzip();
    let less = |a: &[f64], b: &[f64]| Vec::from_iter(a.iter().zip(b).map(|(a, b)| a - b));
    let spread = Covariance::of(order, steps.iter().map(|own| less(&own.0[0], &centre)));
    let changes = Covariance::of(order, steps.iter().map(|own| less(&own.0[1], &own.0[0])));
    let own: Vec<Vec<f64>> =
        all.iter().map(|a| all.iter().map(|b| f64::from(a == b)).collect()).collect();
    let maps = spread.principal(&all, &own).and_then(|maps| changes.principal(&all, &maps));
    let unit = |map: Vec<f64>| spread.principal(&all, &[map])?.pop();
    let maps: Option<Vec<_>> = maps
        .filter(|_| fitted.error.is_finite())
        .and_then(|maps| maps.into_iter().map(unit).collect());
    let Some(maps) = maps.filter(|own| own.len() == order) else { return Ok(None) };
    let mapped =
        |state: &[f64]| Vec::from_iter(maps.iter().map(|map| dot(map, &less(state, &centre))));
    let lines = steps.iter().map(|([now, next], signals)| {
        [mapped(now), signals.clone(), mapped(next)].concat().into_iter()
    });
    let Some(mut draft) = regressed(view, form, order, lines) else { return Ok(None) };
    draft.starts = fitted
        .starts
        .iter()
        .map(|(row, own)| (*row, [&mapped(own), &own[order..]].concat()))
        .collect();
    draft.fit(Task { work: 0.0, ..task }, false)?;
    Ok((draft.error < 1.1 * fitted.error).then_some(draft))
}
