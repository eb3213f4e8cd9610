//! Self-organising maps (Kohonen, Self-Organizing Maps), row by row and in batches.

use serde::{Deserialize, Serialize};

use super::competition::{Competition, CompetitiveRule, Contest, units};
use super::{Halt, Method, Outcome, Setup, Work, rules};
use crate::kernels::add_multiple;
use crate::objectives::UnpenalisedLoss;
use crate::{Error, LossKind};

/// Options of a map whose winner moves, and its neighbours half as far. Over the ordering steps the
/// rate falls to the tuning rate and the neighbourhood from the whole map to 1; then the rate falls
/// as 1/step.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SomOptions {
    /// Between each pair of units, on the map.
    pub distances: Vec<f64>,
    /// The first rate.
    pub ordering_rate: f64,
    /// A step is one row.
    pub ordering_steps: usize,
    /// The rate after those steps.
    pub tuning_rate: f64,
    /// The neighbourhood after those steps.
    pub tuning_radius: f64,
    /// Whether each pass takes the rows in a new random order.
    pub shuffle: bool,
}

pub(crate) type Som = Competition<SomOptions>;

impl CompetitiveRule for SomOptions {
    fn check(&self, units: usize) -> Result<(), Error> {
        check_distances(&self.distances, units)
    }

    fn shuffles(&self) -> bool {
        self.shuffle
    }

    fn learn(&self, mut contest: Contest) -> Result<(), Error> {
        let done = contest.steps as f64 / self.ordering_steps.max(1) as f64;
        let (rate, radius) = if done < 1.0 {
            let widest = self.distances.iter().copied().fold(1.0, f64::max);
            let between = |from: f64, to: f64| from + done * (to - from);
            (between(self.ordering_rate, self.tuning_rate), between(widest, 1.0))
        } else {
            (self.tuning_rate / done, self.tuning_radius)
        };
        for (unit, share) in neighbours(&self.distances, contest.winner, radius) {
            contest.attract(unit, share * rate);
        }
        Ok(())
    }
}

/// Options of a map whose units each move to the mean of the rows won by it and, at half weight, by
/// its neighbours. The neighbourhood shrinks to 1 over the ordering epochs, and then is empty.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BatchSomOptions {
    /// Between each pair of units, on the map.
    pub distances: Vec<f64>,
    /// The first neighbourhood.
    pub radius: f64,
    /// How long it shrinks for.
    pub ordering_epochs: usize,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct BatchSom {
    pub(super) options: BatchSomOptions,
}

impl BatchSom {
    pub(super) fn start(options: BatchSomOptions, setup: &Setup) -> Result<Self, Error> {
        check_distances(&options.distances, units(setup)?).map(|()| Self { options })
    }
}

impl Method for BatchSom {
    fn epoch(&mut self, work: Work) -> Result<Outcome, Halt> {
        let BatchSomOptions { ref distances, radius, ordering_epochs } = self.options;
        let left = 1.0 - work.epochs_done as f64 / ordering_epochs as f64;
        let radius = if left > 0.0 { 1.0 + (radius - 1.0) * left } else { 0.0 };
        let rows = work.objective.unpenalised.prototypes()?;
        let (loss, points) = (rows.loss(work.weights)?, rows.points);
        // The rows that a unit won act as one, at their mean. Each sum ends in their weight.
        let (width, units) = (points.inputs.width(), rows.classes.len());
        let (mut sums, mut x) = (vec![0.0; work.weights.len()], vec![1.0; width + 1]);
        for (row, &winner) in rows.winners.iter().enumerate() {
            points.inputs.read(row, &mut x);
            add_multiple(&mut sums[winner * x.len()..], points.weight(row), &x);
        }
        let mut masses = vec![0.0; units];
        for (winner, sum) in sums.chunks(width + 1).enumerate().filter(|own| own.1[width] > 0.0) {
            x.iter_mut().zip(sum).for_each(|(mean, own)| *mean = own / sum[width]);
            for (unit, share) in neighbours(distances, winner, radius) {
                // A running mean, whose first step forgets where the unit was.
                masses[unit] += share * sum[width];
                let rate = share * sum[width] / masses[unit];
                rules::kohonen(&mut work.weights[unit * (width + 1)..], &x[..width], rate);
            }
        }
        Ok(Outcome::Measured(loss, LossKind::Averaged))
    }
}

fn check_distances(distances: &[f64], units: usize) -> Result<(), Error> {
    Error::check_size("distances between units", units.saturating_mul(units), distances.len())
}

/// The winner with a share of 1, and the units within `radius` of it with a half.
fn neighbours(distances: &[f64], winner: usize, radius: f64) -> impl Iterator<Item = (usize, f64)> {
    let units = distances.len().isqrt();
    // A hexagonal map's distances of 1 carry rounding errors.
    let near = distances[winner * units..][..units].iter().map(move |&d| d <= radius + 1e-5);
    near.enumerate().filter_map(move |(unit, near)| {
        if unit == winner { Some((unit, 1.0)) } else { near.then_some((unit, 0.5)) }
    })
}
