//! Limited-memory BFGS (Nocedal and Wright, Numerical Optimization, 7.2), with a line search by
//! bisection for the weak Wolfe conditions (Lewis and Overton 2013), which copes with ReLU's kinks.

use serde::{Deserialize, Serialize};

use super::{Halt, Method, Outcome, Setup, Work, dot, norm, step_from};
use crate::kernels::add_multiple;
use crate::{Error, Interrupted, Objective, Stop};

/// Options of L-BFGS.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct LbfgsOptions {
    /// How many past steps shape the next one.
    pub memory: usize,
    /// Stop when the gradient is shorter than this.
    pub min_gradient: f64,
}

impl Default for LbfgsOptions {
    fn default() -> Self {
        Self { memory: 10, min_gradient: 1e-7 }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Lbfgs {
    pub(super) options: LbfgsOptions,
    /// The newest first; only the first `remembered` are in use.
    pairs: Vec<Pair>,
    remembered: usize,
    direction: Vec<f64>,
    gradient: Vec<f64>,
    trial: Vec<f64>,
    trial_gradient: Vec<f64>,
}

/// A past step, and the change in the gradient across it.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Pair {
    step: Vec<f64>,
    change: Vec<f64>,
    curvature: f64,
    share: f64,
}

impl Lbfgs {
    pub(super) fn start(options: LbfgsOptions, setup: &Setup) -> Result<Self, Error> {
        if !(1..=100).contains(&options.memory) {
            let (name, value) = ("the memory", options.memory as f64);
            return Err(Error::Setting { name, value, range: "from 1 to 100" });
        }
        setup.require_slopes()?;
        let pair = Pair { step: setup.zeros(), change: setup.zeros(), curvature: 0.0, share: 0.0 };
        let pairs = vec![pair; options.memory];
        let [direction, gradient, trial, trial_gradient] = [(); 4].map(|()| setup.zeros());
        Ok(Self { options, pairs, remembered: 0, direction, gradient, trial, trial_gradient })
    }

    /// The two-loop recursion.
    fn choose_direction(&mut self) {
        let (direction, pairs) = (&mut self.direction, &mut self.pairs[..self.remembered]);
        direction.iter_mut().zip(&self.gradient).for_each(|(along, slope)| *along = -slope);
        for pair in pairs.iter_mut() {
            pair.share = dot(&pair.step, direction) / pair.curvature;
            add_multiple(direction, -pair.share, &pair.change);
        }
        let scale = match pairs.first() {
            Some(newest) => newest.curvature / dot(&newest.change, &newest.change),
            None => 1.0 / norm(direction).max(1.0),
        };
        direction.iter_mut().for_each(|along| *along *= scale);
        for pair in pairs.iter().rev() {
            let share = pair.share - dot(&pair.change, direction) / pair.curvature;
            add_multiple(direction, share, &pair.step);
        }
    }

    /// Leaves a better point in `trial`, and says whether it found one.
    fn search(
        &mut self,
        objective: &mut dyn Objective,
        weights: &[f64],
        loss: f64,
    ) -> Result<bool, Interrupted> {
        const TRIES: usize = 40;
        let slope = dot(&self.gradient, &self.direction);
        let (mut short, mut long, mut length) = (0.0, f64::INFINITY, 1.0);
        for tried in 0..=TRIES {
            if tried == TRIES {
                length = short;
            }
            step_from(weights, length, &self.direction, &mut self.trial);
            let trial_loss = objective.loss_and_gradient(&self.trial, &mut self.trial_gradient)?;
            if !(trial_loss < loss && trial_loss <= loss + 1e-4 * length * slope) {
                long = length;
            } else if dot(&self.trial_gradient, &self.direction) < 0.9 * slope && tried < TRIES {
                short = length;
            } else {
                return Ok(true);
            }
            length = if long.is_finite() { (short + long) / 2.0 } else { 2.0 * length };
        }
        Ok(false)
    }

    fn remember(&mut self, weights: &[f64]) {
        step_from(&self.trial, -1.0, weights, &mut self.direction);
        let curvature =
            dot(&self.direction, &self.trial_gradient) - dot(&self.direction, &self.gradient);
        if curvature > 0.0 {
            self.pairs.rotate_right(1);
            let newest = &mut self.pairs[0];
            newest.step.copy_from_slice(&self.direction);
            step_from(&self.trial_gradient, -1.0, &self.gradient, &mut newest.change);
            newest.curvature = curvature;
            self.remembered = (self.remembered + 1).min(self.pairs.len());
        }
    }
}

impl Method for Lbfgs {
    fn epoch(&mut self, mut work: Work) -> Result<Outcome, Halt> {
        let loss = work.slope(&mut self.gradient, self.options.min_gradient)?;
        let weights = work.weights;
        self.choose_direction();
        while !self.search(work.objective, weights, loss)? {
            if std::mem::take(&mut self.remembered) == 0 {
                return Err(Halt::Stuck(Stop::Damping));
            }
            self.choose_direction();
        }
        self.remember(weights);
        weights.copy_from_slice(&self.trial);
        Ok(Outcome::Stepped)
    }
}
