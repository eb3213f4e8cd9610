//! How much of a column that tells the time a network may see.

use std::collections::HashSet;

use super::{FEWEST_ROWS, Sign, Timeline, is_sorted_by_class};
use crate::problem::{Cells, Clock, Line, Problem};
use crate::series::{Course, Steps};
use crate::statistics::{evenly, mean, median, t_statistic};
use crate::{Error, Feature};

impl Clock {
    /// Whether rising times are when rows were taken, rather than the axis of a curve or of a grid,
    /// or a duration that the table is sorted by.
    pub(super) fn is_no_setting(&self, problem: &Problem) -> bool {
        let rises: Vec<f64> = self
            .ticks
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .filter(|&rise| rise > 0.0)
            .collect();
        let usual = median(&rises);
        let regular = rises.iter().filter(|&&rise| (rise / usual - 1.0).abs() < 0.1).count();
        let (others, rows) = (Cells::without(problem, &self.name), problem.training_rows());
        let rows = evenly(&rows, 1000);
        let is_measured = |input: usize| {
            let cells: Vec<f64> = rows.iter().map(|&row| others.get(row, input)).collect();
            let levels = cells.iter().map(|cell| cell.to_bits()).collect::<HashSet<_>>().len();
            let changes = Steps::of(&cells).changes();
            // The settings of a grid each come up once at every time.
            let is_crossed = levels * (rises.len() + 1) <= 2 * problem.trained;
            changes > 0 && !is_crossed && Course::of(&cells) != Course::Sorted
        };
        rises.len() + 1 >= FEWEST_ROWS / 2
            && problem.trained >= FEWEST_ROWS
            && (self.is_bare || 5 * regular >= 4 * rises.len())
            && (0..others.inputs()).any(is_measured)
    }
}

/// Takes from a log's inputs all that tells only when a row was taken, which a network would learn
/// by heart. A trend or a season stays if it holds on later rows, and so does what the user insists on.
pub(crate) fn screen_clocks(
    problem: &mut Problem,
    timeline: Option<&Timeline>,
) -> Result<(), Error> {
    let mut input = 0;
    while input < problem.encoder.inputs.len() && problem.encoder.inputs.len() > 1 {
        let before = problem.encoder.inputs.len();
        if !problem.insisted.contains(&problem.encoder.inputs[input].name) {
            let (kept, why) = match timeline {
                Some(timeline) => (
                    features_that_hold(problem, timeline, input)?,
                    "a clock, which says nothing of later rows",
                ),
                None => (
                    dates_the_classes(problem, input).then(Vec::new),
                    "a date that only tells which class was gathered when",
                ),
            };
            if let Some(kept) = kept {
                problem.keep_features(input, kept, why);
            }
        }
        input += usize::from(problem.encoder.inputs.len() == before);
    }
    Ok(())
}

fn dates_the_classes(problem: &Problem, input: usize) -> bool {
    let name = &problem.encoder.inputs[input].name;
    let is_it = |clock: &Clock| clock.name == *name && clock.is_calendar && clock.runs_one_way();
    problem.clocks.iter().any(is_it) && is_sorted_by_class(problem)
}

/// `None` if the input is no clock.
fn features_that_hold(
    problem: &Problem,
    timeline: &Timeline,
    input: usize,
) -> Result<Option<Vec<Feature>>, Error> {
    let (own, cells) = (&problem.encoder.inputs[input], Cells::all(problem));
    let rows = evenly(&timeline.in_order(problem.training_rows()), 4001);
    let values: Vec<f64> = rows.iter().map(|&row| cells.get(row, input)).collect();
    let steps = Steps::of(&values);
    let is_clock = timeline.sign == Sign::Clock(own.name.clone())
        || !cells.is_category(input) && steps.changes() >= 5 && steps.minority() == 0;
    if !is_clock {
        return Ok(None);
    }
    let (others, first) =
        (Cells::without(problem, &own.name).places(), problem.encoder.places(input)[0]);
    let trial = Trial { problem, rows: &rows, others: evenly(&others, 60), first };
    let cycle_of = |at: &usize| match own.features[*at] {
        Feature::Cycle { period, .. } => Some(period),
        _ => None,
    };
    let mut kept: Vec<usize> =
        (0..own.features.len()).filter(|&at| own.features[at] != Feature::Gap).collect();
    let parts = kept.clone();
    // Each is judged beside all that is still kept: the seasons first, and the trend last.
    for part in parts.chunk_by(|a, b| cycle_of(a) == cycle_of(b)).rev() {
        let rest: Vec<usize> = kept.iter().copied().filter(|at| !part.contains(at)).collect();
        let holds = match cycle_of(&part[0]) {
            Some(_) => t_statistic(&trial.gains(&rest, &kept)?) >= 2.5,
            None => trial.trend_holds(&rest, &kept)?,
        };
        if !holds {
            kept = rest;
        }
    }
    Ok(Some(kept.into_iter().map(|at| own.features[at]).collect()))
}

/// Straight lines with and without some of a clock's features.
struct Trial<'a> {
    problem: &'a Problem<'a>,
    /// In order of time.
    rows: &'a [usize],
    /// The places of the other inputs' features.
    others: Vec<usize>,
    /// The place of the clock's first feature.
    first: usize,
}

impl Trial<'_> {
    const BLOCKS: usize = 12;

    fn line(&self, features: &[usize], rows: &[usize]) -> Result<Line<'_>, Error> {
        let own = features.iter().map(|at| self.first + at);
        Line::fit(self.problem, &own.chain(self.others.iter().copied()).collect::<Vec<_>>(), rows)
    }

    fn cut(&self, block: usize) -> usize {
        block * self.rows.len() / Self::BLOCKS
    }

    /// How much the logarithm of the squared error falls in each later block.
    fn gains(&self, without: &[usize], with: &[usize]) -> Result<Vec<f64>, Error> {
        let gain = |block: usize| {
            let (past, next) = self.rows[..self.cut(block + 1)].split_at(self.cut(block));
            let loss = |features: &[usize]| -> Result<f64, Error> {
                let errors = self.line(features, past)?.errors(next)?;
                let squares = |own: &Vec<f64>| own.iter().map(|error| error * error).sum::<f64>();
                Ok(mean(&errors.iter().map(|own| (squares(own) + 1e-300).ln()).collect::<Vec<_>>()))
            };
            Ok(loss(without)? - loss(with)?)
        };
        (Self::BLOCKS / 3..Self::BLOCKS).map(gain).collect()
    }

    /// A line through a random walk often helps a little, but only a trend climbs block after block.
    fn trend_holds(&self, without: &[usize], with: &[usize]) -> Result<bool, Error> {
        let gains = self.gains(without, with)?;
        let (flat, sloping) = (self.line(without, self.rows)?, self.line(with, self.rows)?);
        let climbs = |errors: &Vec<f64>| {
            let level = |block: usize| mean(&errors[self.cut(block)..self.cut(block + 1)]);
            let rises: Vec<f64> = (1..Self::BLOCKS).map(|at| level(at) - level(at - 1)).collect();
            let up = rises.iter().filter(|&&rise| rise > 0.0).count();
            t_statistic(&rises).abs() >= 3.5 || up == 0 || up == rises.len()
        };
        let is_settled = |errors: &Vec<f64>| !crate::series::follow(errors, 0.0);
        Ok(mean(&gains) > 0.03
            && (mean(&gains) > 0.7 && t_statistic(&gains) >= 4.0
                || flat.errors(self.rows)?.iter().any(climbs)
                || t_statistic(&gains) >= 1.5 && sloping.errors(self.rows)?.iter().all(is_settled)))
    }
}
