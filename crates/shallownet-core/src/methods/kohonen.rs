//! A competitive layer's learning, with a conscience (Hagan et al., Neural Network Design, 16).

use std::f64::consts::E;

use serde::{Deserialize, Serialize};

use super::competition::{Competition, CompetitiveRule, Contest};
use crate::Error;
use crate::error::Range;

/// Options of Kohonen's rule, by which the winner moves towards the row.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct KohonenOptions {
    /// The share of the way that it moves.
    pub rate: f64,
    /// The rate at which each bias follows e / (its unit's share of the wins); 0 leaves them.
    pub conscience: f64,
    /// Whether each pass takes the rows in a new random order.
    pub shuffle: bool,
}

pub(crate) type Kohonen = Competition<KohonenOptions>;

impl CompetitiveRule for KohonenOptions {
    fn check(&self, _: usize) -> Result<(), Error> {
        Range::NotNegative.check("the rate", self.rate)?;
        Range::BelowOne.check("the conscience's rate", self.conscience)
    }

    fn shuffles(&self) -> bool {
        self.shuffle
    }

    fn learn(&self, mut contest: Contest) -> Result<(), Error> {
        contest.attract(contest.winner, self.rate);
        let Contest { weights, classes, x, winner, .. } = contest;
        let biases = weights[x.len()..].iter_mut().step_by(x.len() + 1);
        for (unit, bias) in biases.enumerate().take_while(|_| self.conscience > 0.0) {
            let share = if *bias > 0.0 { E / *bias } else { 1.0 / classes.len() as f64 };
            *bias = E / (share + self.conscience * (f64::from(unit == winner) - share));
        }
        Ok(())
    }
}
