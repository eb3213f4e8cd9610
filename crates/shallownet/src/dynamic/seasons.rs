//! Whether a series has a season, and how long that is.

use std::f64::consts::TAU;
use std::ops::Range;

use super::LONGEST_SEASON;
use super::dead_time::dead_times;
use super::linear::{Lags, choose_lags, one_step_errors};
use super::smoothing::MOST_SEASON_STATES;
use super::view::View;
use crate::statistics::{dot, variance};

const MOST_ROWS: usize = 5000;

/// The period in which the first target's changes repeat, by Akaike's criterion, if there clearly is one.
/// A shorter one comes first if it accounts for most of that, as a day does in a week.
pub(super) fn find(view: &View, rows: Range<usize>) -> Vec<f64> {
    let change = |row| view.tap(row, (view.inputs, 0)) - view.tap(row, (view.inputs, -1));
    let changes: Vec<f64> = (rows.start + 1..rows.end).take(MOST_ROWS).map(change).collect();
    let rows = changes.len() as f64;
    let gain = |period: usize| {
        (period, -rows * unexplained(&changes, period).max(1e-6).ln() - 2.0 * period as f64)
    };
    let all = (2..=(changes.len() / 3).min(LONGEST_SEASON)).map(gain);
    let mut clear = Vec::from_iter(all.filter(|own| own.1 > 8.0 + 0.03 * rows));
    clear.sort_by(|a, b| b.1.total_cmp(&a.1));
    let Some(&(period, best)) = clear.first() else { return Vec::new() };
    let within =
        |own: &&(usize, f64)| 4 * own.0 < period && period % own.0 == 0 && own.1 > best / 2.0;
    let shorter = clear.iter().find(within).filter(|_| period > MOST_SEASON_STATES);
    shorter.map(|own| own.0).into_iter().chain([period]).map(|rows| rows as f64).collect()
}

/// Whether any of the `periods` shows in what the inputs and the last two rows leave unexplained.
pub(super) fn any_shows(view: &View, rows: Range<usize>, periods: &[f64]) -> bool {
    let rows = rows.start..rows.end.min(rows.start + MOST_ROWS);
    let stretch = std::slice::from_ref(&rows);
    let lags = Lags { feedback: 2, ..choose_lags(view, stretch, &dead_times(view, stretch), 4) };
    let Some(errors) = one_step_errors(view, &rows, &lags) else { return true };
    periods.iter().any(|&period| repeat(&errors, period))
}

fn repeat(errors: &[f64], period: f64) -> bool {
    let (count, phases) = (errors.len() as f64, period.round());
    // By chance, a wave's power is exponential with a mean of 1.
    let power = |wave: f64| {
        let turned = |phase: f64| {
            let term = |(row, own): (usize, &f64)| {
                own * (TAU * (wave * row as f64 / period + phase)).cos()
            };
            errors.iter().enumerate().map(term).sum::<f64>().powi(2)
        };
        (turned(0.0) + turned(0.25)) / (count * variance(errors))
    };
    let between = count * (1.0 - unexplained(errors, phases as usize));
    power(1.0).max(power(2.0)) > 7.0 || between > phases + 4.0 * (2.0 * phases).sqrt()
}

/// The share of the variance that is left by a mean for each phase.
fn unexplained(values: &[f64], period: usize) -> f64 {
    let squares = |phase: usize| {
        let own = Vec::from_iter(values.iter().copied().skip(phase).step_by(period));
        own.len() as f64 * variance(&own)
    };
    // Values that are equal but for rounding have nothing to explain.
    let all = values.len() as f64 * variance(values);
    let floor = 1e-12 * dot(values, values) + 1e-300;
    ((0..period).map(squares).sum::<f64>() + floor) / (all + floor)
}
