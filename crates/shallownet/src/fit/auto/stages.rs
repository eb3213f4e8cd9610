//! A candidate's training and held-out errors, measured alike so that they can be compared.
//!
//! The loss that a trainer reports will not do: it is of one fold, under dropout and label
//! smoothing, before calibration, and perhaps of logarithms.

use shallownet_core::Seed;

use super::race::Checkpoint;
use crate::problem::Problem;
use crate::validation::{Fold, sample, test_rows};
use crate::{Error, Score};

/// The most training rows of each fold that are scored.
const MOST_ROWS: usize = 10_000;

/// The folds' networks after some epochs. Errors are mean squared errors, or cross-entropies.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Stage {
    /// The epochs done.
    pub epoch: usize,
    /// Their error on the rows that they learnt from, or on 10,000 for each if there are more.
    pub training: f64,
    /// Their error on the rows that were held out from them.
    pub validation: f64,
}

pub(super) fn stages<'a>(
    problem: &Problem,
    folds: &[Fold],
    checkpoints: impl Iterator<Item = &'a Checkpoint>,
    seed: Seed,
) -> Result<Vec<Stage>, Error> {
    let seen: Vec<_> = folds.iter().map(|fold| sample(&fold.train, MOST_ROWS, seed)).collect();
    let error = |rows: &[usize], outputs: &[f64]| match problem.score(rows, outputs, true) {
        Score::Classification(score) => score.log_loss.unwrap_or(f64::NAN),
        Score::Regression(score) => score.errors.rmse.powi(2),
    };
    let mut stages: Vec<Stage> = Vec::new();
    for Checkpoint { members, run, .. } in checkpoints {
        let (mut on_seen, mut on_unseen) = (Vec::new(), Vec::new());
        for ((member, seen), fold) in members.chunks(1).zip(&seen).zip(folds) {
            on_seen.extend(problem.outputs(member, seen)?);
            on_unseen.extend(problem.outputs(member, &fold.test)?);
        }
        // A method that has converged does no more epochs in the stages that follow.
        stages.retain(|stage| stage.epoch < run.epochs());
        stages.push(Stage {
            epoch: run.epochs(),
            training: error(&seen.concat(), &on_seen),
            validation: error(&test_rows(folds), &on_unseen),
        });
    }
    Ok(stages)
}
