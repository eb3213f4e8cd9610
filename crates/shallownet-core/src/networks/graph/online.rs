//! Gradient descent that changes the weights as the rows go by, each weight at a rate of its own.

use super::loss::Study;
use super::{LayerGraph, Response, SequenceSet};
use crate::error::Range;
use crate::{Error, Loss, Seed};

/// When the weights change.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pace {
    /// After this many rows. The gradient does not reach back to those of the change before.
    pub rows: usize,
    /// Whether a change follows those rows' summed loss, not their mean.
    pub sums: bool,
    /// Take the rows in this seed's order.
    pub shuffle: Option<Seed>,
}

/// A weight's change is momentum·(its last change) − rate·(1 − momentum)·gradient.
#[derive(Debug, Clone)]
pub struct OnlineDescent {
    loss: Loss,
    /// Each weight's rate and momentum.
    settings: Vec<(f64, f64)>,
    changes: Vec<f64>,
}

impl OnlineDescent {
    /// Takes a rate and a momentum for each weight.
    pub fn new(loss: Loss, settings: Vec<(f64, f64)>) -> Result<Self, Error> {
        for &(rate, momentum) in &settings {
            Range::NotNegative.check("the rate", rate)?;
            Range::BelowOne.check("the momentum", momentum)?;
        }
        Ok(Self { loss, changes: vec![0.0; settings.len()], settings })
    }

    /// Goes through a lesson once. Each row's outputs are those from before it was learnt.
    pub fn pass(
        &mut self,
        network: &mut LayerGraph,
        lesson: SequenceSet,
        pace: Pace,
    ) -> Result<Response, Error> {
        Error::check_size("rates", network.weights.len(), self.settings.len())?;
        let mut study = Study::new(network, lesson, self.loss)?;
        let mut order: Vec<usize> = (0..lesson.targets.len() / network.outputs()).collect();
        if let Some(seed) = pace.shuffle {
            seed.random().shuffle(&mut order);
        }
        let mut gradient = vec![0.0; self.settings.len()];
        for batch in order.chunks(pace.rows.max(1)) {
            let terms = study.terms(network, batch);
            for &row in batch {
                study.compare(network, row, if pace.sums { 1.0 } else { terms.recip() });
            }
            if terms == 0.0 {
                continue;
            }
            gradient.fill(0.0);
            batch.iter().rev().for_each(|&row| study.tape.backward(network, row, &mut gradient));
            for (i, &(rate, momentum)) in self.settings.iter().enumerate() {
                self.changes[i] =
                    momentum * self.changes[i] - rate * (1.0 - momentum) * gradient[i];
                network.weights[i] += self.changes[i];
            }
        }
        Ok(study.tape.response(network))
    }
}
