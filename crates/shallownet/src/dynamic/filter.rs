//! Teaching a network that was fitted to free runs to heed measurements.
//!
//! A measurement may show that the state is off, or only that a disturbance lingers. The candidates
//! differ in how they share it out, and the one that runs best from short warm-ups is kept.

use shallownet_core::dynamics::Signal::{Innovation, Next, Output, State};
use shallownet_core::dynamics::{Covariance, StateSpace, Uncertainty};

use super::draft::{Draft, Task};
use crate::Error;

/// The choices for [`Tuning`]. A network that is far from linear is safer with little doubt.
const DOUBTS: [f64; 3] = [2.0, 1e-2, 1e-5];
const DRIFTS: [f64; 4] = [0.0, 1e-5, 1e-3, 0.1];
/// The order of a disturbance.
const LAGS: usize = 3;
const MOST_ROWS: usize = 6000;
/// A filter is tried on so many pieces of the rows, of this length after their warm-up.
const PIECES: usize = 10;
const PIECE: usize = 200;
/// What it costs a filter if measurements can blow it up.
const LAST_RESORT: f64 = 1000.0;

#[derive(Clone, Copy)]
struct Tuning {
    /// The order of each output's disturbance.
    lags: usize,
    /// The variance of a lasting offset of each output, as a share of its free-run error's.
    offset: f64,
    /// The first state's covariance, as a share of that over the rows.
    doubt: f64,
    /// Each state's drift in a step, as a share of the variance of its change.
    drift: f64,
}

/// The network with its filter, and its typical state, from which a new record starts.
pub(super) fn observed(
    draft: &Draft,
    task: Task,
    warm_up: usize,
) -> Result<Option<(StateSpace, Vec<f64>)>, Error> {
    let (plain, shape) = (draft.clone().network()?, draft.shape);
    let (mut states, mut errors, mut slopes) = (Vec::new(), Vec::new(), vec![0.0; shape.hidden]);
    let total: usize = task.stretches.iter().map(|own| own.len().min(MOST_ROWS)).sum();
    for (stretch, (_, start)) in task.stretches.iter().zip(&draft.starts) {
        let rows = task.view.rows(&(stretch.start..stretch.end.min(stretch.start + MOST_ROWS)));
        let (memory, share) =
            ([&start[..], &[0.0]].concat(), (rows.len() / shape.row()) as f64 / total as f64);
        states.extend(plain.states(rows, &mut memory.clone(), false)?);
        let own = plain.mean_slopes(rows, &mut memory.clone())?;
        slopes.iter_mut().zip(own).for_each(|(sum, own)| *sum += share * own);
        let pairs = measurements(&plain, rows).zip(plain.run(rows, &mut memory.clone(), false)?);
        errors
            .extend(pairs.map(|(measured, said)| measured - said).skip(draft.lead * shape.outputs));
        errors.extend(vec![f64::NAN; shape.outputs]);
    }
    let count = shape.states;
    let moments =
        Covariance::of(count + 1, states.chunks(count).map(|own| own.iter().copied().chain([1.0])));
    let typical: Vec<f64> = (0..count).map(|at| moments.get(at, count)).collect();
    let spread =
        |row: usize, column: usize| moments.get(row, column) - typical[row] * typical[column];

    let tried = |Tuning { lags, offset, doubt, drift }| {
        let mut draft = draft.clone();
        let (noise, sizes): (Vec<f64>, Vec<f64>) =
            (0..shape.outputs).map(|at| add_disturbance(&mut draft, at, lags, &errors)).unzip();
        let offsets = draft.shape.states;
        for output in (0..shape.outputs).filter(|_| offset > 0.0) {
            let own = draft.add_states(1);
            [Output(output), Next(own)]
                .into_iter()
                .for_each(|to| draft.link(to, State(own), 1.0, None));
        }
        let (network, all) = (draft.network().ok()?, draft.shape.states);
        let prior = |at: usize| match [(at / all).min(at % all), (at / all).max(at % all)] {
            [a, b] if b >= offsets => f64::from(a == b) * offset * sizes[b - offsets],
            [a, b] if b < count => doubt * (spread(a, b) + 1e-6 * f64::from(a == b)),
            [a, b] if a >= count && (a - count) / lags == (b - count) / lags => {
                sizes[(a - count) / lags]
            }
            _ => 0.0,
        };
        let first: Vec<f64> = (0..all * all).map(prior).collect();
        let pace = |at| draft.driven.iter().find(|own| own.0 == Next(at)).map_or(0.0, |own| own.1);
        let wander = sizes.iter().map(|size| offset * size / total as f64);
        let drift: Vec<f64> =
            (0..offsets).map(|at| drift * pace(at).powi(2)).chain(wander).take(all).collect();
        let doubts = Uncertainty { first: &first, drift: &drift, noise: &noise };
        let filter = network.with_filter(&slopes, doubts, [warm_up, 4 * warm_up]).ok()?;
        let cost = cost(&filter, &typical, task, warm_up).ok().filter(|own| own.is_finite())?;
        Some((cost + if filter.recovers() { 0.0 } else { LAST_RESORT }, filter))
    };
    let best = |tunings: Vec<Tuning>| {
        let all = tunings.into_iter().filter_map(|own| Some((own, tried(own)?)));
        all.min_by(|a, b| a.1.0.total_cmp(&b.1.0)).map(|own| (own.0, own.1.1))
    };
    let shares = |own: Tuning| {
        DRIFTS.into_iter().flat_map(move |drift| DOUBTS.map(|doubt| Tuning { drift, doubt, ..own }))
    };
    let kinds = [0, LAGS].map(|lags| Tuning { lags, offset: 0.0, doubt: 0.0, drift: 0.0 });
    let Some((found, _)) = best(kinds.into_iter().flat_map(shares).collect()) else {
        return Ok(None);
    };
    let offsets = [0.0, 0.5].map(|offset| Tuning { offset, ..found });
    Ok(best(offsets.into()).map(|own| (own.1, typical.clone())))
}

fn measurements<'a>(network: &StateSpace, rows: &'a [f64]) -> impl Iterator<Item = f64> + use<'a> {
    let shape = network.shape();
    rows.chunks(shape.row()).flat_map(move |row| &row[shape.inputs..]).copied()
}

/// Adds an autoregression of one output's `errors`. Gives the variance that it leaves, and theirs.
fn add_disturbance(draft: &mut Draft, output: usize, lags: usize, errors: &[f64]) -> (f64, f64) {
    let own: Vec<f64> = errors.iter().skip(output).step_by(draft.shape.outputs).copied().collect();
    let whole = own.windows(lags + 1).filter(|window| window.iter().all(|own| !own.is_nan()));
    let moments = Covariance::of(lags + 1, whole.map(|window| window.iter().rev().copied()));
    let size = moments.get(0, 0).max(1e-10);
    if lags == 0 {
        return (size, size);
    }
    let first = draft.add_line(lags);
    draft.link(Next(first), Innovation(output), 1.0, None);
    let Some(fit) = moments.regress(&Vec::from_iter(1..=lags), &[0]) else { return (size, size) };
    // Its roots are drawn in, so that it dies away in a free run.
    for (lag, weight) in fit.weights[0].iter().enumerate() {
        let weight = weight * 0.995f64.powi(lag as i32 + 1);
        [Output(output), Next(first)]
            .into_iter()
            .for_each(|to| draft.link(to, State(first + lag), weight, None));
    }
    (fit.errors[0].max(1e-10), size)
}

/// Mostly the error of free runs from warm-ups all along the rows, and partly that of one step.
fn cost(filter: &StateSpace, typical: &[f64], task: Task, warm_up: usize) -> Result<f64, Error> {
    let firsts = task.stretches.iter().flat_map(|own| {
        (own.start..own.end.saturating_sub(warm_up + 1))
            .step_by(warm_up)
            .map(|first| (first, own.end))
    });
    let mut squares = [1e-20; 2];
    for (first, end) in crate::statistics::evenly(&firsts.collect::<Vec<_>>(), PIECES) {
        let (origin, mut memory) = (first + warm_up, typical.to_vec());
        memory.resize(filter.memory(), 0.0);
        filter.run(task.view.rows(&(first..origin)), &mut memory, true)?;
        let rows = task.view.rows(&(origin..end.min(origin + PIECE)));
        for (sum, corrects) in squares.iter_mut().zip([false, true]) {
            let pairs =
                measurements(filter, rows).zip(filter.run(rows, &mut memory.clone(), corrects)?);
            *sum += pairs.filter(|own| !own.0.is_nan()).map(|(a, b)| (a - b).powi(2)).sum::<f64>();
        }
    }
    Ok(squares[0].ln() + 0.3 * squares[1].ln())
}
