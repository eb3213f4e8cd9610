//! The pass that the rules for prototypes share: show a row, find its winner, move some points.

use serde::{Deserialize, Serialize};

use super::{Halt, Method, Outcome, Setup, Work, order_rows, rules};
use crate::kernels::distance;
use crate::{Error, LossKind, NetworkRef};

/// What sets one rule apart. Its options implement this.
pub(crate) trait CompetitiveRule {
    /// Checks the options, for a layer of so many `units`.
    fn check(&self, units: usize) -> Result<(), Error>;

    fn shuffles(&self) -> bool;

    fn learn(&self, contest: Contest) -> Result<(), Error>;
}

/// A row, and the layer that has competed for it.
pub(crate) struct Contest<'a> {
    /// Each unit's point, and then its bias.
    pub weights: &'a mut [f64],
    /// Each unit's class.
    pub classes: &'a [usize],
    pub x: &'a [f64],
    pub class: Option<usize>,
    pub row_weight: f64,
    pub winner: usize,
    /// The rows that came before this one in all epochs, and the rows in an epoch.
    pub steps: u64,
    pub rows: usize,
}

impl Contest<'_> {
    pub(super) fn distance(&self, unit: usize) -> f64 {
        distance(&self.weights[unit * (self.x.len() + 1)..], self.x)
    }

    /// Moves a unit towards the row, or away from it at a negative `rate`.
    pub(super) fn attract(&mut self, unit: usize, rate: f64) {
        let point = &mut self.weights[unit * (self.x.len() + 1)..];
        rules::kohonen(point, self.x, self.row_weight * rate);
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Competition<R> {
    pub(super) options: R,
    steps: u64,
    #[serde(skip)]
    order: Vec<u32>,
}

impl<R: CompetitiveRule> Competition<R> {
    pub(super) fn start(options: R, setup: &Setup) -> Result<Self, Error> {
        options.check(units(setup)?)?;
        Ok(Self { options, steps: 0, order: Vec::new() })
    }
}

/// The number of prototypes.
pub(super) fn units(setup: &Setup) -> Result<usize, Error> {
    const NAME: &str = "competitive learning";
    let NetworkRef::Prototypes(layer) = setup.network else {
        return Err(Error::Unsuited { trainer: NAME, need: "prototypes" });
    };
    setup.require_no_decay(NAME).map(|()| layer.classes().len())
}

impl<R: CompetitiveRule> Method for Competition<R> {
    fn epoch(&mut self, work: Work) -> Result<Outcome, Halt> {
        let (loss, held) = (work.objective.unpenalised.prototypes()?, &work.objective.held);
        let (points, classes, weights) = (loss.points, &loss.classes[..], work.weights);
        let (rows, width) = (points.inputs.len(), points.inputs.width());
        let seed = self.options.shuffles().then(|| work.seed.child(work.epochs_done + 1));
        order_rows(rows, seed, &mut self.order);
        let (x, mut distances) = (&mut vec![0.0; width], 0.0);
        for row in self.order.iter().map(|&row| row as usize) {
            work.context.check()?;
            points.inputs.read(row, x);
            let nets = weights.chunks_exact(width + 1).map(|unit| unit[width] - distance(unit, x));
            let top = nets.enumerate().reduce(|top, next| if next.1 > top.1 { next } else { top });
            let ((winner, net), row_weight) = (top.unwrap_or_default(), points.weight(row));
            loss.winners[row] = winner;
            distances += row_weight * (weights[winner * (width + 1) + width] - net);
            let (class, steps) = (points.classes.map(|all| all[row] as usize), self.steps);
            let contest = Contest { weights, classes, x, class, row_weight, winner, steps, rows };
            if row_weight > 0.0 {
                self.options.learn(contest)?;
                held.restore(weights);
            }
            self.steps += 1;
        }
        Ok(match points.classes {
            Some(_) => Outcome::Stepped,
            None => Outcome::Measured(
                distances / work.objective.unpenalised.terms(),
                LossKind::Averaged,
            ),
        })
    }
}
