//! The pass that the rules for prototypes share: show a row, find its winner, move some points.

use serde::{Deserialize, Serialize};

use super::{Halt, Method, Outcome, Setup, Work, order_rows, rules};
use crate::kernels::{Distances, Isa, zeros};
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
    /// The points again, with a run for each input, as the search for the winner needs them.
    runs: &'a mut [f64],
    /// From each point to the row, before any has moved.
    distances: &'a [f64],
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
        self.distances[unit]
    }

    /// Moves a unit towards the row, or away from it at a negative `rate`.
    pub(super) fn attract(&mut self, unit: usize, rate: f64) {
        let point = &mut self.weights[unit * (self.x.len() + 1)..];
        rules::kohonen(point, self.x, self.row_weight * rate);
        let copies = self.runs[unit..].iter_mut().step_by(self.distances.len());
        copies.zip(point).for_each(|(copy, own)| *copy = *own);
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
        let (isa, units) = (Isa::best(), classes.len());
        let run = isa.padded::<f64>(units);
        let (runs, distances) = (&mut zeros(width * run)[..], &mut zeros(run)[..]);
        isa.transpose((&*weights, width + 1), (runs, run), units, width);
        // The row takes the place of a neuron, so that the units lie along the vectors.
        let (neuron, mut total) = (&mut vec![0.0; width + 1], 0.0);
        for row in self.order.iter().map(|&row| row as usize) {
            work.context.check()?;
            points.inputs.read(row, neuron);
            isa.run(Distances { neurons: neuron, inputs: runs, distances, run });
            let nets = weights.chunks_exact(width + 1).zip(&*distances);
            let nets = nets.map(|(unit, distance)| unit[width] - distance).enumerate();
            let top = nets.reduce(|top, next| if next.1 > top.1 { next } else { top });
            let (winner, row_weight) = (top.unwrap_or_default().0, points.weight(row));
            loss.winners[row] = winner;
            total += row_weight * distances[winner];
            let (x, class) = (&neuron[..width], points.classes.map(|all| all[row] as usize));
            if row_weight > 0.0 {
                self.options.learn(Contest {
                    weights,
                    classes,
                    runs,
                    distances,
                    x,
                    class,
                    row_weight,
                    winner,
                    steps: self.steps,
                    rows,
                })?;
            }
            if held.indices().len() > 0 {
                held.restore(weights);
                isa.transpose((&*weights, width + 1), (runs, run), units, width);
            }
            self.steps += 1;
        }
        Ok(match points.classes {
            Some(_) => Outcome::Stepped,
            None => {
                Outcome::Measured(total / work.objective.unpenalised.terms(), LossKind::Averaged)
            }
        })
    }
}
