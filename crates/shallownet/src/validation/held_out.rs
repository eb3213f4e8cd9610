//! What models said of rows that they never saw, and the scores that follow from it.

use shallownet_core::Rows;

use crate::model::write_mean_outputs;
use crate::problem::Problem;
use crate::score::{ranked_score, score};
use crate::validation::Fold;
use crate::{Bounds, Error, Member, Score, Stage, Target, Task};

pub(crate) struct HeldOut {
    pub folds: Vec<Fold>,
    /// For each fold, a model that saw none of its test rows.
    pub members: Vec<Vec<Member>>,
    /// The folds' test rows, one fold after another.
    pub rows: Vec<usize>,
    pub outputs: Vec<f64>,
    pub baselines: Baselines,
    pub stages: Vec<Stage>,
}

/// The accuracy or the RMSE of two simple models on the same rows.
pub(crate) struct Baselines {
    pub guess: f64,
    pub linear: Option<f64>,
}

impl HeldOut {
    pub(crate) fn new(
        problem: &Problem,
        folds: Vec<Fold>,
        members: Vec<Vec<Member>>,
        baselines: Baselines,
    ) -> Result<Self, Error> {
        let mut outputs = Vec::new();
        for (fold, members) in folds.iter().zip(&members) {
            outputs.extend(problem.outputs(members, &fold.test)?);
        }
        Ok(Self { rows: test_rows(&folds), folds, members, outputs, baselines, stages: Vec::new() })
    }

    /// The standard error of the accuracy or the RMSE, when only `clusters` are independent.
    pub(crate) fn spread(&self, problem: &Problem, clusters: &[usize]) -> f64 {
        let width = problem.target.width();
        let errors: Vec<f64> = self
            .rows
            .iter()
            .zip(self.outputs.chunks(width))
            .map(|(&row, outputs)| problem.error(row, outputs))
            .collect();
        let count = errors.len() as f64;
        let mean = errors.iter().sum::<f64>() / count;
        if mean == 0.0 {
            return 0.0;
        }
        let mut sums = vec![0.0; clusters.iter().max().map_or(1, |last| last + 1)];
        errors
            .iter()
            .zip(clusters)
            .for_each(|(error, &cluster)| sums[cluster] += error / mean - 1.0);
        let (squares, independent) =
            (sums.iter().map(|sum| sum * sum).sum::<f64>(), sums.len() as f64);
        let relative = (squares * independent / (independent - 1.0).max(1.0)).sqrt() / count;
        if problem.target.task() == Task::Regress {
            relative * mean.sqrt() / 2.0
        } else {
            relative * mean
        }
    }
}

pub(crate) fn test_rows(folds: &[Fold]) -> Vec<usize> {
    folds.iter().flat_map(|fold| &fold.test).copied().collect()
}

impl Problem<'_> {
    pub(crate) fn outputs(&self, members: &[Member], rows: &[usize]) -> Result<Vec<f64>, Error> {
        let mut outputs = vec![0.0; rows.len() * self.target.width()];
        self.write_outputs(members, rows, &mut outputs)?;
        Ok(outputs)
    }

    pub(crate) fn write_outputs(
        &self,
        members: &[Member],
        rows: &[usize],
        outputs: &mut [f64],
    ) -> Result<(), Error> {
        const BLOCK: usize = 2048;
        let features = self.features();
        for (block, to) in rows.chunks(BLOCK).zip(outputs.chunks_mut(BLOCK * self.target.width())) {
            let unbroken = block[0]..block[0] + block.len();
            if unbroken.clone().eq(block.iter().copied()) {
                write_mean_outputs(members, features.slice(unbroken), to)?;
            } else {
                write_mean_outputs(members, Rows::new(&self.gather(block), features.width())?, to)?;
            }
        }
        Bounds::hold_all(&self.bounds, outputs);
        Ok(())
    }

    pub(crate) fn score(&self, rows: &[usize], outputs: &[f64], probabilities: bool) -> Score {
        let (truth, weights) = (self.truth.take(rows.iter().copied()), self.weights_of(rows));
        score((&self.target, self.decision), &truth, outputs, weights.as_deref(), probabilities)
    }

    /// As `score`, with the AUC and the average precision.
    pub(crate) fn ranked_score(
        &self,
        rows: &[usize],
        outputs: &[f64],
        probabilities: bool,
    ) -> Score {
        let (truth, weights) = (self.truth.take(rows.iter().copied()), self.weights_of(rows));
        let target = (&self.target, self.decision);
        ranked_score(target, &truth, outputs, weights.as_deref(), probabilities)
    }

    fn weights_of(&self, rows: &[usize]) -> Option<Vec<f64>> {
        self.row_weights.as_ref().map(|weights| rows.iter().map(|&row| weights[row]).collect())
    }

    /// A row's mean squared error, or 1 if its class is wrong.
    fn error(&self, row: usize, outputs: &[f64]) -> f64 {
        let (width, truth) = (outputs.len(), |output| self.truth.get(row, output, outputs.len()));
        match self.target {
            Target::Numbers { .. } => {
                (0..width).map(|at| (outputs[at] - truth(at)).powi(2)).sum::<f64>() / width as f64
            }
            _ if width > 1 && self.target.classes().is_some() => {
                1.0 - truth(Target::choose(outputs))
            }
            Target::Class { .. } => f64::from(self.decision.choose(outputs) as f64 != truth(0)),
            _ => f64::from((0..width).any(|at| (outputs[at] >= 0.5) != (truth(at) == 1.0))),
        }
    }
}
