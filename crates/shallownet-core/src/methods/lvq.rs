//! Learning vector quantisation (Kohonen, Self-Organizing Maps).

use serde::{Deserialize, Serialize};

use super::competition::{Competition, CompetitiveRule, Contest};
use crate::Error;
use crate::error::Range;

/// Options of LVQ1, in which the winner moves towards a row of its own class and away from any other.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct LvqOptions {
    /// The share of the way that a unit moves.
    pub rate: f64,
    /// From 0 to 1. It makes this LVQ2.1: the two nearest units move so, if just one is right and
    /// the row lies within the window about their boundary.
    pub window: Option<f64>,
    /// Whether each pass takes the rows in a new random order.
    pub shuffle: bool,
    /// The rate falls linearly to 0 over this many epochs.
    pub decline_epochs: Option<usize>,
}

pub(crate) type Lvq = Competition<LvqOptions>;

impl CompetitiveRule for LvqOptions {
    fn check(&self, _: usize) -> Result<(), Error> {
        Range::NotNegative.check("the rate", self.rate)
    }

    fn shuffles(&self) -> bool {
        self.shuffle
    }

    fn learn(&self, mut contest: Contest) -> Result<(), Error> {
        let Contest { classes, winner, steps, rows, .. } = contest;
        let class =
            contest.class.ok_or(Error::Unsuited { trainer: "LVQ", need: "rows with classes" })?;
        let done = self.decline_epochs.map_or(0.0, |all| steps as f64 / rows as f64 / all as f64);
        let rate = self.rate * (1.0 - done).max(0.0);
        let signed = |unit: usize| if classes[unit] == class { rate } else { -rate };
        let Some(window) = self.window else {
            contest.attract(winner, signed(winner));
            return Ok(());
        };
        // Units start at one point, where only a rival from another class can part them.
        let rank = |&unit: &usize| (contest.distance(unit), classes[unit] == classes[winner]);
        let others = (0..classes.len()).filter(|&unit| unit != winner);
        let rival = others.reduce(|a, b| if rank(&b) < rank(&a) { b } else { a });
        if let Some(rival) = rival.filter(|&rival| signed(rival) != signed(winner))
            && contest.distance(winner) * (1.0 + window) > contest.distance(rival) * (1.0 - window)
        {
            contest.attract(winner, signed(winner));
            contest.attract(rival, signed(rival));
        }
        Ok(())
    }
}
