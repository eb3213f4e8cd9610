//! What the line-search methods share: each only chooses a direction, along which a search steps
//! (Nocedal and Wright, Numerical Optimization, 3).

use serde::{Deserialize, Serialize};

use super::{Halt, Method, Outcome, Setup, Work, dot, norm, step_from};
use crate::error::Range;
use crate::{Error, Interrupted, Objective, Stop};

/// Options of a method that searches along a line.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct SearchOptions {
    /// How the length of a step is found.
    pub search: LineSearch,
    /// A step must lower the loss by this share of what the slope promises.
    pub sufficient_decrease: f64,
    /// Stop when the gradient is shorter than this.
    pub min_gradient: f64,
}

/// How the length of a step is found.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum LineSearch {
    /// Shortens the step until the loss falls enough.
    Backtracking,
    /// Closes in on the line's minimum by cubic interpolation, until the slope is a tenth of what it
    /// was. Conjugate directions need this.
    Cubic,
}

impl From<LineSearch> for SearchOptions {
    fn from(search: LineSearch) -> Self {
        Self { search, sufficient_decrease: 1e-3, min_gradient: 1e-7 }
    }
}

/// The last step, seen from its end.
pub(crate) struct Move<'a> {
    pub step: &'a [f64],
    pub gradient: &'a [f64],
    /// The gradient now, less the gradient before the step.
    pub change: &'a [f64],
}

/// A way to choose directions.
pub(crate) trait SearchDirection: Sized {
    /// Whether a direction is also the step to try first.
    const SCALED: bool;

    fn start(weights: usize) -> Result<Self, Error>;

    /// Turns the last direction into the next. False asks for a restart down the gradient.
    fn next(&mut self, last: Move, direction: &mut [f64]) -> bool;

    /// Forgets earlier steps.
    fn restart(&mut self) {}
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Searching<S> {
    pub(super) options: SearchOptions,
    #[serde(alias = "steering")]
    directions: S,
    direction: Vec<f64>,
    gradient: Vec<f64>,
    trial: Vec<f64>,
    trial_gradient: Vec<f64>,
    step: Vec<f64>,
    change: Vec<f64>,
    /// What the slope promised of the last step, from which the next one's length is guessed.
    promised: Option<f64>,
}

/// A place on the line.
#[derive(Clone, Copy)]
struct Point {
    length: f64,
    loss: f64,
    slope: f64,
}

const TRIES: usize = 60;

impl<S: SearchDirection> Searching<S> {
    pub(super) fn start(options: SearchOptions, setup: &Setup) -> Result<Self, Error> {
        Range::BelowOne.check("the sufficient decrease", options.sufficient_decrease)?;
        setup.require_slopes()?;
        let [direction, gradient, trial, trial_gradient, step, change] =
            [(); 6].map(|()| setup.zeros());
        Ok(Self {
            options,
            directions: S::start(setup.weights())?,
            direction,
            gradient,
            trial,
            trial_gradient,
            step,
            change,
            promised: None,
        })
    }

    /// Leaves a better point in `trial`, with its gradient, and says whether it found one.
    fn search(
        &mut self,
        objective: &mut dyn Objective,
        weights: &[f64],
        loss: f64,
    ) -> Result<bool, Interrupted> {
        let start = Point { length: 0.0, loss, slope: dot(&self.gradient, &self.direction) };
        if start.slope >= 0.0 || start.slope.is_nan() {
            return Ok(false);
        }
        let first = match self.promised {
            None => 1.0 / norm(&self.direction).max(1.0),
            Some(_) if S::SCALED => 1.0,
            Some(promised) => 2.0 * promised / start.slope,
        };
        let SearchOptions { search, sufficient_decrease, .. } = self.options;
        let falls = |at: Point| {
            at.loss < loss && at.loss <= loss + sufficient_decrease * at.length * start.slope
        };
        let mut probe = |length: f64| {
            step_from(weights, length, &self.direction, &mut self.trial);
            let loss = objective.loss_and_gradient(&self.trial, &mut self.trial_gradient)?;
            Ok(Point { length, loss, slope: dot(&self.trial_gradient, &self.direction) })
        };

        // The minimum lies between the best point so far and the far one.
        let (mut best, mut far, mut length) = (start, None::<Point>, first);
        for _ in 0..TRIES {
            let at = probe(length)?;
            if !falls(at) || at.loss >= best.loss {
                far = Some(at);
            } else if search == LineSearch::Backtracking || at.slope.abs() <= -0.1 * start.slope {
                return Ok(true);
            } else {
                if at.slope * (at.length - best.length) > 0.0 {
                    far = Some(best);
                }
                best = at;
            }
            length = far.map_or(3.0 * length, |far| lowest_between(best, far));
        }
        Ok(falls(probe(best.length)?))
    }
}

/// The minimum of the cubic through two points and their slopes, kept away from both.
fn lowest_between(a: Point, b: Point) -> f64 {
    let span = b.length - a.length;
    let bend = a.slope + b.slope - 3.0 * (b.loss - a.loss) / span;
    let root = (bend * bend - a.slope * b.slope).sqrt().copysign(span);
    let share = 1.0 - (b.slope + root - bend) / (b.slope - a.slope + 2.0 * root);
    a.length + span * if share.is_nan() { 0.5 } else { share.clamp(0.1, 0.9) }
}

impl<S: SearchDirection> Method for Searching<S> {
    fn epoch(&mut self, mut work: Work) -> Result<Outcome, Halt> {
        let loss = work.slope(&mut self.gradient, self.options.min_gradient)?;
        let weights = work.weights;
        let last = Move { step: &self.step, gradient: &self.gradient, change: &self.change };
        let turned = self.promised.is_some() && self.directions.next(last, &mut self.direction);
        if !(turned && self.search(work.objective, weights, loss)?) {
            self.directions.restart();
            self.promised = None;
            self.direction.iter_mut().zip(&self.gradient).for_each(|(d, slope)| *d = -slope);
            if !self.search(work.objective, weights, loss)? {
                return Err(Halt::Stuck(Stop::Damping));
            }
        }
        step_from(&self.trial, -1.0, weights, &mut self.step);
        step_from(&self.trial_gradient, -1.0, &self.gradient, &mut self.change);
        self.promised = Some(dot(&self.step, &self.gradient));
        weights.copy_from_slice(&self.trial);
        Ok(Outcome::Stepped)
    }
}
