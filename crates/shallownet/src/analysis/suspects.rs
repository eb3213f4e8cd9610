//! Targets so wild that they must be slips of the hand or of an instrument.
//!
//! A long tail is no slip, so a miss counts only if it is beyond what the tail of the other misses
//! would give, and if nothing in its row's inputs accounts for it.

use crate::problem::{Cells, Problem};
use crate::statistics::{evenly, median, quantile, variance};

/// How many misses that large the tail may be expected to give, in the whole table. A row is set
/// aside on the weaker evidence, and stays there on the stronger, from a model that it did not spoil.
const TO_SET_ASIDE: f64 = 0.5;
const TO_BE_SURE: f64 = 0.1;
const FEWEST_ROWS: usize = 10;

/// What is known of some rows, by which their targets are judged.
pub(crate) struct Evidence<'a> {
    pub problem: &'a Problem<'a>,
    /// In order.
    pub rows: &'a [usize],
    /// What a model says of each of them.
    pub outputs: &'a [f64],
    /// Each row's experiment, or nothing.
    pub units: &'a [usize],
    pub is_log: bool,
}

/// Sets aside the rows whose targets are wild even beside the median, which takes no model to see.
pub(crate) fn set_aside_outliers(problem: &mut Problem) {
    problem.suspects = at_a_glance(problem, problem.training_rows());
    let (trained, all) = (problem.trained, problem.table_rows.len());
    if all - trained >= FEWEST_ROWS {
        let mut wild = at_a_glance(problem, (0..all).collect());
        wild.retain(|&row| row >= trained);
        // More would say that the validation table is unlike the other, which the score must show.
        if 10 * wild.len() <= all - trained {
            problem.validation_suspects = wild;
        }
    }
}

fn at_a_glance(problem: &Problem, rows: Vec<usize>) -> Vec<usize> {
    let width = problem.target.width();
    let middle = |output: usize| median(&problem.answers_for(output, &rows));
    let outputs = (0..width).map(middle).collect::<Vec<_>>().repeat(rows.len());
    Evidence { problem, rows: &rows, outputs: &outputs, units: &[], is_log: false }.doubtful()
}

impl Evidence<'_> {
    pub(crate) fn doubtful(&self) -> Vec<usize> {
        self.wild(TO_SET_ASIDE)
    }

    pub(crate) fn certain(&self) -> Vec<usize> {
        self.wild(TO_BE_SURE)
    }

    fn wild(&self, expected: f64) -> Vec<usize> {
        let outputs = 0..self.problem.target.width();
        let mut rows: Vec<usize> = outputs.flat_map(|at| self.wild_in(at, expected)).collect();
        rows.sort_unstable();
        rows.dedup();
        rows
    }

    fn wild_in(&self, output: usize, expected: f64) -> Vec<usize> {
        let (width, count) = (self.problem.target.width(), self.rows.len());
        let values = self.problem.answers_for(output, self.rows);
        let said: Vec<f64> = self.outputs.iter().skip(output).step_by(width).copied().collect();
        // Where most targets are one value, such as no claim, the others are judged among themselves.
        let middle = median(&values);
        let is_common = 2 * values.iter().filter(|&&value| value == middle).count() > count;
        let miss = |(value, said): (&f64, &f64)| {
            if is_common && *value == middle { 0.0 } else { (value - said).abs() }
        };
        let misses: Vec<f64> = values.iter().zip(&said).map(miss).collect();
        // Nine typical misses are six standard deviations, but ordinary among rare amounts.
        let least = if is_common { 50.0 } else { 9.0 };
        let mut wild = beyond_the_tail(&relative(&misses, &said), least, expected);
        if wild.is_empty() {
            return wild;
        }
        wild.sort_unstable();
        let tame: Vec<usize> = (0..count).filter(|at| wild.binary_search(at).is_err()).collect();
        let usual: Vec<f64> = tame.iter().map(|&at| values[at]).collect();
        let (deviation, range) =
            (variance(&usual).sqrt(), quantile(&usual, 1.0) - quantile(&usual, 0.0));
        let company = Company::new(self, &values, evenly(&tame, 2000));
        let is_regime = self.are_set_apart(&wild, &values);
        let is_slip = |&at: &usize| {
            misses[at] > 100.0 * range
                || misses[at] > deviation / 4.0
                    && !is_regime
                    && !self.is_confirmed(at, &wild, &values)
                    && !company.accounts_for(at, misses[at])
        };
        let slips: Vec<usize> = wild.iter().copied().filter(is_slip).collect();
        // Misses that add little to the error spoil nothing, and are better kept.
        let squares = |places: &[usize]| places.iter().map(|&at| misses[at].powi(2)).sum::<f64>();
        let matter = range > 0.0 && squares(&slips) > 0.2 * squares(&tame);
        slips.into_iter().filter(|_| matter).map(|at| self.rows[at]).collect()
    }

    /// Whether the experiment was repeated, with another value that is as wild.
    fn is_confirmed(&self, at: usize, wild: &[usize], values: &[f64]) -> bool {
        let unit = |at: usize| self.units.get(self.rows[at]);
        let agrees = |&other: &usize| {
            unit(other) == unit(at)
                && values[other] != values[at]
                && (values[other] / values[at] - 1.0).abs() < 0.5
        };
        unit(at).is_some() && wild.len() <= 1000 && wild.iter().any(agrees)
    }

    /// Whether the wild rows crowd into one corner of an input, or of time, as slips would not.
    /// One value again and again is a code for a fault, wherever it stands.
    fn are_set_apart(&self, wild: &[usize], values: &[f64]) -> bool {
        let (cells, count) = (Cells::all(self.problem), wild.len() as f64);
        let sample = evenly(self.rows, 2000);
        let is_crowded = |key: &dyn Fn(usize) -> f64| {
            let own: Vec<f64> = wild.iter().map(|&at| key(self.rows[at]).max(f64::MIN)).collect();
            let (least, greatest) = (quantile(&own, 0.0), quantile(&own, 1.0));
            let share = |low: f64, high: f64| {
                let inside =
                    sample.iter().filter(|&&row| (low..=high).contains(&key(row).max(f64::MIN)));
                inside.count().max(1) as f64 / sample.len() as f64
            };
            // The chance that random rows lie as close together, or as close to one end.
            let to_an_end = share(f64::MIN, greatest).min(share(least, f64::MAX));
            let chance =
                (count * share(least, greatest).powf(count - 1.0)).min(2.0 * to_an_end.powf(count));
            chance * (cells.inputs() as f64) < 0.003
        };
        wild.iter().any(|&at| values[at] != values[wild[0]])
            && ((0..cells.inputs()).any(|input| is_crowded(&|row| cells.get(row, input)))
                || self.is_log && is_crowded(&|row| row as f64))
    }
}

/// Each miss over the usual miss at predictions of its size, where that is more than the usual.
fn relative(misses: &[f64], said: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..misses.len()).filter(|&at| misses[at] > 0.0).collect();
    let usual = |places: &[usize]| median(&places.iter().map(|&at| misses[at]).collect::<Vec<_>>());
    let (overall, mut ratios) = (usual(&order), vec![0.0; misses.len()]);
    order.sort_by(|&a, &b| said[b].total_cmp(&said[a]));
    let bands = if said.iter().all(|&own| own == said[0]) { 1 } else { order.len() / 20 };
    for band in order.chunks(order.len().div_ceil(bands.clamp(1, 20)).max(1)) {
        let scale = usual(band).max(overall);
        band.iter().for_each(|&at| ratios[at] = misses[at] / scale);
    }
    ratios
}

/// The few greatest `ratios`, from `least` up, if a power law through the next ones (Hill 1975) would
/// give fewer than `expected` as great.
fn beyond_the_tail(ratios: &[f64], least: f64, expected: f64) -> Vec<usize> {
    let mut order: Vec<usize> = (0..ratios.len()).filter(|&at| ratios[at] > 0.0).collect();
    let count = order.len();
    let large = ratios.iter().filter(|&&ratio| ratio >= least).count().min((count / 12).max(2));
    if count < FEWEST_ROWS || large == 0 {
        return Vec::new();
    }
    order.sort_by(|&a, &b| ratios[b].total_cmp(&ratios[a]));
    let (logs, tail) = (
        order.iter().map(|&at| ratios[at].ln()).collect::<Vec<_>>(),
        (count / 10).clamp(10, 200).min(count * 2 / 3),
    );
    let stands_out = |&wild: &usize| {
        let anchor = logs[wild + tail];
        let heights: f64 = logs[wild..wild + tail].iter().map(|log| log - anchor).sum();
        // Rounded or discrete targets tie, which must not pass for a tail that ends.
        let heights = heights.max(0.1 * tail as f64);
        tail as f64 * (1.0 + (logs[wild - 1] - anchor) / heights).powi(-(tail as i32)) <= expected
    };
    order.truncate((1..=large).rev().find(stands_out).unwrap_or(0));
    order
}

/// The rows that are not in doubt, among which a doubtful one's neighbours are found.
struct Company<'a> {
    cells: Cells<'a>,
    rows: &'a [usize],
    values: &'a [f64],
    members: Vec<usize>,
    /// Each input, with its standard deviation and its ends.
    scales: Vec<(usize, f64, [f64; 2])>,
    /// The targets' median, and where their outer three hundredths begin.
    landmarks: [f64; 3],
}

impl<'a> Company<'a> {
    fn new(evidence: &Evidence<'a>, values: &'a [f64], members: Vec<usize>) -> Self {
        let (cells, rows) = (Cells::all(evidence.problem), evidence.rows);
        let scale = |input: usize| {
            let all = members.iter().map(|&at| cells.get(rows[at], input));
            let own: Vec<f64> = all.filter(|cell| !cell.is_nan()).collect();
            let deviation = if cells.is_category(input) { 0.5 } else { variance(&own).sqrt() };
            (input, deviation, [0.0, 1.0].map(|share| quantile(&own, share)))
        };
        let inputs = evenly(&Vec::from_iter(0..cells.inputs()), 64);
        let usual: Vec<f64> = members.iter().map(|&at| values[at]).collect();
        let landmarks = [0.5, 0.03, 0.97].map(|share| quantile(&usual, share));
        Self {
            scales: inputs.into_iter().map(scale).collect(),
            cells,
            rows,
            values,
            members,
            landmarks,
        }
    }

    /// Whether the model, rather than the target, may be what is wrong.
    fn accounts_for(&self, at: usize, miss: f64) -> bool {
        let cell = |at: usize, input: usize| self.cells.get(self.rows[at], input);
        let distance = |other: usize| -> f64 {
            let steps = self.scales.iter().map(|&(input, deviation, _)| {
                ((cell(at, input) - cell(other, input)) / deviation).powi(2).min(4.0)
            });
            steps.sum()
        };
        let mut others: Vec<_> =
            self.members.iter().map(|&other| (distance(other), self.values[other])).collect();
        others.select_nth_unstable_by(3, |a, b| a.0.total_cmp(&b.0));
        let nearest: Vec<f64> = others[..3].iter().map(|other| other.1).collect();

        let (value, [middle, low, high]) = (self.values[at], self.landmarks);
        let is_like_them = (value - median(&nearest)).abs() < miss / 2.0
            || nearest.iter().any(|other| (value - other).abs() < miss / 5.0);
        // Near a pole, each row is many times the next.
        let shares = nearest.iter().filter(|&&other| other < low || other > high);
        let shares: Vec<f64> = shares.map(|other| (other - middle) / (value - middle)).collect();
        let (lowest, highest) = (quantile(&shares, 0.0), quantile(&shares, 1.0));
        let is_steep = shares.len() == 3 && lowest > 0.0 && highest > 1.5 * lowest;
        let tops_a_slope = (if is_steep { 0.02 } else { 0.3 }..1.0).contains(&highest);
        let is_alone = self.scales.iter().any(|&(input, _, [least, greatest])| {
            (least - cell(at, input)).max(cell(at, input) - greatest) > 0.25 * (greatest - least)
        });
        is_like_them || tops_a_slope || is_alone
    }
}
