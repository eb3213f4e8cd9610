//! Training one named method: once on all rows for the model, and once on each fold for its score.

use shallownet_core::{Context, Run, Seed, Stop, Threads};

use super::learner::Learner;
use super::method::Method;
use super::{Trained, auto};
use crate::problem::Problem;
use crate::progress::Progress;
use crate::proofs::obstacle::{self, Obstacle};
use crate::validation::HeldOut;
use crate::validation::{Fold, Scheme, Splitter};
use crate::{Error, Member, ModelKind, Recipe};

/// The multiplications that the default perceptron may spend on rows that a plane does part.
const PATIENT_WORK: u64 = 8_000_000_000;
/// A proof copies the rows, so on more numbers than this it is made only if it decides the epochs.
const MOST_PROVED_CELLS: usize = 2_000_000;

pub(super) fn train(
    recipe: &Recipe,
    problem: &Problem,
    splitter: &Splitter,
    progress: &Progress,
) -> Result<Trained, Error> {
    let (mut method, seed) = (Method::new(recipe, problem)?, Seed(recipe.seed));
    let proves = method.trainer.model() == ModelKind::Perceptron;
    let mut obstacle = None;
    if proves
        && recipe.model.training().is_some_and(|own| own.trainer.is_none() && own.epochs.is_none())
    {
        obstacle = Some(obstacle::examine(problem, &method.design.layout, progress));
        if let Some(Obstacle::Slow { .. }) = obstacle {
            let per_epoch =
                problem.trained as u64 * (method.design.layout.weight_count() as u64 + 50);
            method.stopping.epochs =
                method.stopping.epochs.max((PATIENT_WORK / per_epoch).min(1_000_000) as usize);
        }
    }
    let folds = splitter.folds(seed.child(1));
    let all = Fold { train: problem.training_rows(), test: Vec::new() };
    let jobs: Vec<&Fold> = std::iter::once(&all).chain(&folds).collect();
    progress.plan((jobs.len() * method.stopping.epochs.max(1)) as f64);

    let run_one = |fold: &Fold| -> Result<(Member, Run), Error> {
        let mut job = progress.job(method.stopping.epochs, 1.0);
        job.shown = fold.test.is_empty().then_some(&problem.table_rows);
        let threads = if folds.is_empty() { &progress.threads } else { Threads::ONE };
        let inner = match (method.stopping.patience, splitter.scheme) {
            (None, _) => None,
            (_, Scheme::OwnRows) => {
                let other = (problem.trained..problem.table_rows.len())
                    .filter(|row| fold.test.binary_search(row).is_err());
                Some(Fold { train: fold.train.clone(), test: other.collect() })
            }
            _ => splitter.stopping_rows(&fold.train, seed.child(2)),
        };
        let rows =
            inner.as_ref().map_or((&fold.train[..], &[][..]), |inner| (&inner.train, &inner.test));
        let mut learner = Learner::new(problem, &method.design, rows.0, seed.child(0))?;
        let run =
            learner.run(problem, rows, method.stopping, Context { threads, observer: &job })?;
        Ok((learner.member(), run))
    };
    let unless_cancelled =
        |fold: &Fold| (fold.test.is_empty() || !progress.cancelled()).then(|| run_one(fold));
    let results = progress.threads.map(jobs, unless_cancelled).into_iter().flatten();
    let mut results = results.collect::<Result<Vec<_>, _>>()?;
    let (member, mut run) = results.remove(0);

    if proves && run.stop == Stop::Epochs && obstacle::errs(problem, &member)? {
        let found = match obstacle {
            Some(found) => found,
            None if problem.trained * problem.encoder.width() > MOST_PROVED_CELLS => {
                Obstacle::Unknown
            }
            None => obstacle::examine(problem, &method.design.layout, progress),
        };
        if let Obstacle::Inseparable { .. } = found {
            run.stop = Stop::Inseparable;
        }
        obstacle =
            Some(obstacle::with_bound(found, problem, &method.design.layout, &member, progress));
    } else {
        obstacle = None;
    }
    let mut held_out = None;
    if !folds.is_empty() && !progress.cancelled() {
        let baselines = auto::baselines(problem, &folds, seed, progress)?;
        let members = results.into_iter().map(|(member, _)| vec![member]).collect();
        held_out = Some(HeldOut::new(problem, folds, members, baselines)?);
    }
    let description = method.describe();
    Ok(Trained {
        members: vec![member],
        trainer: method.trainer.name(),
        description,
        run,
        held_out,
        obstacle,
    })
}
