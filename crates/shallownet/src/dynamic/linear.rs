//! Linear models by regression: orders, and ARX.

use std::ops::Range;

use shallownet_core::dynamics::Covariance;
use shallownet_core::dynamics::Signal::{Innovation, Next, One, Output, State};

use super::draft::{Draft, FREE};
use super::view::{Tap, View};

/// The most columns of a regression that seeks a dead time or an order.
pub(super) const MOST_COLUMNS: usize = 120;

/// Which earlier rows an ARX or NARX model sees.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Lags {
    /// How many of each output.
    pub feedback: usize,
    /// For each input, how many rows ago.
    pub inputs: Vec<Range<usize>>,
}

impl Lags {
    pub(super) fn after(dead_times: &[usize], feedback: usize, taps: usize) -> Self {
        Self { feedback, inputs: dead_times.iter().map(|&dead| dead..dead + taps).collect() }
    }

    /// The regressors, and then the outputs.
    fn taps(&self, view: &View) -> Vec<Tap> {
        let back =
            |signal: usize, lags: Range<usize>| lags.map(move |lag| (signal, -(lag as isize)));
        let outputs = view.inputs..view.width();
        let own = outputs.clone().flat_map(|signal| back(signal, 1..self.feedback + 1));
        let given = self.inputs.iter().cloned().enumerate().flat_map(|(at, lags)| back(at, lags));
        own.chain(given).chain(outputs.map(|signal| (signal, 0))).collect()
    }
}

/// One set of products, in which regressions on fewer lags are compared on the same rows.
pub(super) struct Nest<'a> {
    view: &'a View,
    taps: Vec<Tap>,
    covariance: Covariance,
}

impl<'a> Nest<'a> {
    pub(super) fn new(view: &'a View, stretches: &[Range<usize>], widest: &Lags) -> Self {
        let taps = widest.taps(view);
        Self { view, covariance: view.covariance(stretches, &taps), taps }
    }

    /// The columns of the regressors with the constant, and of the outputs.
    fn columns(&self, lags: &Lags) -> [Vec<usize>; 2] {
        let place = |tap| self.taps.iter().position(|&own| own == tap);
        let mut regressors: Vec<usize> =
            lags.taps(self.view).into_iter().filter_map(place).collect();
        let outputs = regressors.split_off(regressors.len() - self.view.outputs);
        regressors.push(self.taps.len());
        [regressors, outputs]
    }

    /// An information criterion, at this `price` for each weight.
    pub(super) fn criterion(&self, lags: &Lags, price: f64) -> f64 {
        let ([regressors, outputs], rows) = (self.columns(lags), self.covariance.rows() as f64);
        let fit = self
            .covariance
            .regress(&regressors, &outputs)
            .filter(|_| rows > 2.0 * regressors.len() as f64);
        let each = |error: &f64| rows * error.ln() + price * regressors.len() as f64;
        fit.map_or(f64::INFINITY, |fit| fit.errors.iter().map(each).sum())
    }
}

pub(super) fn least(choices: impl Iterator<Item = usize>, cost: impl Fn(usize) -> f64) -> usize {
    choices.map(|own| (own, cost(own))).min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |own| own.0)
}

/// The most lags of each signal that `stretches` can bear.
pub(super) fn reach(view: &View, stretches: &[Range<usize>]) -> usize {
    let (rows, longest) =
        stretches.iter().fold((0, 0), |all, own| (all.0 + own.len(), own.len().max(all.1)));
    (rows / (5 * view.width())).min(longest / 4).max(1)
}

/// The lags that Schwarz's criterion chooses, with up to `most` of each output.
pub(super) fn choose_lags(
    view: &View,
    stretches: &[Range<usize>],
    dead_times: &[usize],
    most: usize,
) -> Lags {
    let most = most.min(reach(view, stretches)).min(MOST_COLUMNS / view.outputs);
    let most_taps = most.min(MOST_COLUMNS / 2 / view.inputs.max(1)).min(10);
    let nest = Nest::new(view, stretches, &Lags::after(dead_times, most, most_taps));
    let price = (nest.covariance.rows() as f64).ln();
    let cost = |feedback, taps| nest.criterion(&Lags::after(dead_times, feedback, taps), price);
    let feedback = least(1..=most, |own| cost(own, most_taps.min(own + 1)));
    Lags::after(dead_times, feedback, least(1..=most_taps, |taps| cost(feedback, taps)))
}

/// The first output's errors under least squares, over one stretch of consecutive rows.
pub(super) fn one_step_errors(view: &View, rows: &Range<usize>, lags: &Lags) -> Option<Vec<f64>> {
    let stretch = std::slice::from_ref(rows);
    let nest = Nest::new(view, stretch, lags);
    let [regressors, outputs] = nest.columns(lags);
    let weights = &nest.covariance.regress(&regressors, &outputs)?.weights[0];
    let error = |row: usize| {
        let cell = |at: usize| nest.taps.get(at).map_or(1.0, |&tap| view.tap(row, tap));
        let said = regressors.iter().zip(weights).map(|(&at, weight)| weight * cell(at));
        cell(outputs[0]) - said.sum::<f64>()
    };
    Some(View::sample(stretch, &nest.taps).into_iter().map(error).collect())
}

/// By least squares. Its state is its delay lines, which take a measurement if there is one, and
/// else the output.
pub(super) fn arx(view: &View, stretches: &[Range<usize>], lags: &Lags) -> Option<Draft> {
    let nest = Nest::new(view, stretches, lags);
    let [regressors, outputs] = nest.columns(lags);
    let fit = nest
        .covariance
        .regress(&regressors, &outputs)
        .filter(|_| nest.covariance.rows() > regressors.len())?;
    let mut draft = Draft { lead: lags.feedback, ..Draft::new(view) };
    for output in 0..view.outputs {
        let first = draft.add_line(lags.feedback);
        [Output(output), Innovation(output)]
            .into_iter()
            .for_each(|own| draft.link(Next(first), own, 1.0, None));
        draft.regressors.extend((first..first + lags.feedback).map(State));
    }
    for (input, lags) in lags.inputs.iter().enumerate() {
        let signals = draft.delayed(input, lags.clone());
        draft.regressors.extend(signals);
    }
    draft.regressors.push(One);
    for (output, (weights, &now)) in fit.weights.iter().zip(&outputs).enumerate() {
        draft.driven.push((Output(output), change(&nest.covariance, output * lags.feedback, now)));
        for (from, &weight) in draft.regressors.clone().into_iter().zip(weights) {
            draft.link(Output(output), from, weight, FREE);
        }
    }
    Some(draft)
}

/// Each output's typical change in a step, if all are so slow that they may be integrals.
pub(super) fn rates(view: &View, stretches: &[Range<usize>]) -> Option<Vec<f64>> {
    let rate = |signal| change(&view.covariance(stretches, &[(signal, -1), (signal, 0)]), 0, 1);
    (view.inputs..view.width()).map(|signal| Some(rate(signal)).filter(|&own| own < 0.3)).collect()
}

/// About the rows that the quickest output takes to change by half its standard deviation.
pub(super) fn swing(view: &View, stretches: &[Range<usize>]) -> f64 {
    let most = reach(view, stretches);
    let rows = |signal: usize| {
        let after = |lag: isize| {
            (lag as f64, change(&view.covariance(stretches, &[(signal, -lag), (signal, 0)]), 0, 1))
        };
        let found = (0..=most.ilog2()).map(|power| after(1 << power)).find(|own| own.1 >= 0.5);
        found.map_or(most as f64, |(lag, change)| 0.5 * lag / change)
    };
    (view.inputs..view.width()).map(rows).fold(f64::MAX, f64::min)
}

/// The typical difference of two columns. A finely sampled state changes little in a step, and so
/// must the weights that feed it.
pub(super) fn change(covariance: &Covariance, before: usize, after: usize) -> f64 {
    let squares = covariance.get(before, before) + covariance.get(after, after)
        - 2.0 * covariance.get(before, after);
    squares.max(1e-8).sqrt().min(1.0)
}
