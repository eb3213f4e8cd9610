//! The perceptron convergence theorem (Novikoff 1962), followed as the rule runs.
//!
//! Let x be a row with its bias input of 1, u the widest plane as a vector of length 1, γ the least
//! |u·x| and R the greatest ‖x‖. A correction adds ±c·x to the weights w. It raises u·w by at least
//! cγ, and ‖w‖² by at most c²R². So the cosine u·w / ‖w‖ is forced up, and it cannot pass 1.

use std::iter::zip;

use shallownet_core::{Activation, Algorithm, Batch, Network, PerceptronOptions, PerceptronRule};

use super::obstacle::{Layer, points, widest_plane};
use crate::Scaling;
use crate::problem::Problem;
use crate::progress::Progress;

/// The widest plane costs far more than training does, so it is sought only in this many numbers.
const MOST_CELLS: usize = 50_000;
/// The same for the rules that keep a pocket or a mean, which few people follow by hand.
const MOST_CELLS_OF_OTHERS: usize = 1_000;
/// Past this many corrections, each cosine kept is a hundredth further on than the last.
const ALL_KEPT: usize = 300;

/// A lone perceptron's corrections, beside what the theorem promises.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Convergence {
    /// How many were made.
    pub corrections: usize,
    /// The most that could be, from these first weights and in any order of rows. From zero weights
    /// it is ⌊(R/γ)²⌋.
    pub bound: f64,
    /// γ, the margin of the widest plane, for rows that have their bias input.
    pub margin: f64,
    /// R, the length of the longest such row.
    pub radius: f64,
    /// After each correction, or in a long run after ever fewer of them.
    pub cosines: Vec<Cosine>,
}

/// How near the weights point to the widest plane's.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Cosine {
    /// Counted from 1.
    pub correction: usize,
    /// Of the angle between the two, biases included.
    pub cosine: f64,
    /// The least that the proof allows. From zero weights it is √`correction` · γ / R.
    pub least: f64,
}

pub(crate) struct Theorem {
    /// u
    plane: Vec<f64>,
    /// c
    step: f64,
    margin: f64,
    radius: f64,
    /// u·w and ‖w‖² before training.
    start: (f64, f64),
}

impl Theorem {
    /// The theorem for a network, with the scaling of its inputs, if it applies.
    pub(crate) fn of(
        algorithm: &Algorithm,
        problem: &Problem,
        (network, scaling): (&Network, &Scaling),
        progress: &Progress,
    ) -> Option<Self> {
        use PerceptronRule::*;
        let &Algorithm::Perceptron(PerceptronOptions { rule, rate, batch: Batch::Rows(1), .. }) =
            algorithm
        else {
            return None;
        };
        let most = match rule {
            Standard => MOST_CELLS,
            Pocket | ScreenedPocket | DrilledPocket | Averaged => MOST_CELLS_OF_OTHERS,
            _ => 0,
        };
        let (layout, absent, weights) = (network.layout(), network.absent(), network.weights());
        if layout.outputs() > 1
            || problem.training_weights.is_some()
            || problem.trained * weights.len() > most
        {
            return None;
        }
        let points = points(problem, &problem.training_rows(), scaling);
        let mut plane = widest_plane(problem, scaling, Layer { layout, absent }, progress)?;
        let length = dot(&plane, &plane).sqrt();
        plane.iter_mut().for_each(|own| *own /= length);
        let (mut margin, mut radius) = (f64::INFINITY, 0.0f64);
        for row in points.rows() {
            let mut row = Vec::from_iter(row.iter().copied().chain([1.0]));
            absent.iter().for_each(|&at| row[at] = 0.0);
            (margin, radius) =
                (margin.min(dot(&plane, &row).abs()), radius.max(dot(&row, &row).sqrt()));
        }
        let error = if layout.output_activation() == Activation::Sign { 2.0 } else { 1.0 };
        let start = (dot(&plane, weights), dot(weights, weights));
        Some(Self { plane, step: rate * error, margin, radius, start })
            .filter(|own| own.bound().is_finite())
    }

    pub(crate) fn before_training(&self) -> Convergence {
        let Self { margin, radius, .. } = *self;
        Convergence { corrections: 0, bound: self.bound(), margin, radius, cosines: Vec::new() }
    }

    /// Counts a correction that led to `weights`. They have a cosine unless they are all zero.
    pub(crate) fn correct(&self, so_far: &mut Convergence, weights: &[f64]) -> Option<Cosine> {
        so_far.corrections += 1;
        let (correction, (along, squared)) = (so_far.corrections, self.start);
        let along = along + correction as f64 * self.step * self.margin;
        let longest = (squared + correction as f64 * (self.step * self.radius).powi(2)).sqrt();
        // While the weights may still point away, a bound on their length says nothing.
        let least = if along < 0.0 { -1.0 } else { along / longest };
        let cosine = dot(&self.plane, weights) / dot(weights, weights).sqrt();
        let found = Some(Cosine { correction, cosine, least }).filter(|_| cosine.is_finite());
        let last = so_far.cosines.last().map_or(0, |own| own.correction);
        so_far
            .cosines
            .extend(found.filter(|_| correction <= ALL_KEPT || correction > last + last / 100));
        found
    }

    /// The greatest k at which the least cosine is at most 1: the root of a quadratic.
    fn bound(&self) -> f64 {
        let (gain, (along, squared)) = (self.step * self.margin, self.start);
        let half = (self.radius / self.margin).powi(2) / 2.0 - along / gain;
        let root = half + (half * half + (squared - along * along).max(0.0) / (gain * gain)).sqrt();
        // A whole number must not be lost to rounding.
        (root * (1.0 + 1e-9)).floor()
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    zip(left, right).map(|(a, b)| a * b).sum()
}
