//! Training one named method: once on all rows for the model, and once on each fold for its score.

use shallownet_core::{Algorithm, Context, PerceptronRule, Plateau, Run, Seed, Stop, Threads};

use super::follower::{Account, Attempt};
use super::learner::{Design, Learner};
use super::method::Method;
use super::{Trained, auto};
use crate::problem::Problem;
use crate::progress::Progress;
use crate::proofs::convergence::Theorem;
use crate::proofs::obstacle::{self, Obstacle};
use crate::validation::HeldOut;
use crate::validation::{Fold, Scheme, Splitter};
use crate::{Error, Member, ModelKind, Recipe, Task};

/// The multiplications in the default perceptron's passes over rows that a plane does part. Its
/// drills may take eight times as many.
const PATIENT_WORK: u64 = 300_000_000;
/// A proof copies the rows, so on more numbers than this it is made only if it decides the epochs.
const MOST_PROVED_CELLS: usize = 2_000_000;

pub(super) fn train(
    recipe: &Recipe,
    problem: &Problem,
    splitter: &Splitter,
    progress: &Progress,
    account: &mut Account,
) -> Result<Trained, Error> {
    // Each network of a start goes on by itself, and keeps its share.
    let starts = match &recipe.start {
        Some(start) => start.members.iter().map(Some).collect(),
        None => vec![None],
    };
    let methods = starts.iter().map(|&start| Method::new(recipe, problem, start));
    let (mut methods, seed) = (methods.collect::<Result<Vec<_>, _>>()?, Seed(recipe.seed));
    let method = &mut methods[0];
    let proves =
        method.trainer.model() == ModelKind::Perceptron && method.design.layout.is_single_layer();
    let (layout, absent) = (method.design.layout.clone(), method.design.absent.clone());
    let layer = obstacle::Layer { layout: &layout, absent: &absent };
    let mut obstacle = None;
    if proves
        && recipe.model.training().is_some_and(|own| own.trainer.is_none() && own.epochs.is_none())
    {
        heed(obstacle.insert(obstacle::examine(problem, layer, progress)), problem.trained, method);
    }
    let folds = splitter.folds();
    let all = Fold { train: problem.training_rows(), test: Vec::new() };
    let jobs: Vec<&Fold> = std::iter::once(&all).chain(&folds).collect();
    let epochs = methods.iter().map(|method| method.stopping.epochs.max(1) as f64);
    progress.plan(jobs.len() as f64 * epochs.sum::<f64>());

    let run_one = |fold: &Fold, index: usize| -> Result<(Member, Run, Account), Error> {
        let (method, is_shown) = (&methods[index], fold.test.is_empty() && index == 0);
        let mut job = progress.job(method.stopping.epochs, 1.0);
        job.shown = is_shown.then_some(&problem.table_rows);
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
        let seen = (learner.network(), learner.input_scaling());
        let theorem = (is_shown && proves && rows.1.is_empty())
            .then(|| Theorem::of(&method.design.algorithm, problem, seen, progress));
        let (attempt, context) = (
            Attempt { recipe, problem, method, progress, is_shown },
            Context { threads, observer: &job },
        );
        let (run, account) =
            attempt.run(&mut learner, rows, method.stopping, context, theorem.flatten())?;
        Ok((learner.member().with_share(starts[index].map_or(1.0, |own| own.share)), run, account))
    };
    let unless_cancelled = |fold: &Fold| {
        let each = (0..methods.len()).map(|index| run_one(fold, index));
        (fold.test.is_empty() || !progress.cancelled()).then(|| each.collect::<Result<Vec<_>, _>>())
    };
    let results = progress.threads.map(jobs, unless_cancelled).into_iter().flatten();
    let mut results = results.collect::<Result<Vec<_>, _>>()?;
    let (members, mut runs, mut accounts): (Vec<_>, Vec<_>, Vec<_>) =
        results.remove(0).into_iter().collect();
    let mut run = runs.remove(0);
    *account = accounts.remove(0);

    let has_ended = run.stop == Stop::Epochs || run.stop == Stop::Plateau && obstacle.is_some();
    if proves && has_ended && obstacle::errs(problem, &members[0])? {
        let found = match obstacle {
            Some(found) => found,
            None if problem.trained * problem.encoder.width() > MOST_PROVED_CELLS => {
                Obstacle::Unknown
            }
            None => obstacle::examine(problem, layer, progress),
        };
        if let Obstacle::Inseparable { .. } = found {
            run.stop = Stop::Inseparable;
        }
        obstacle = Some(obstacle::with_bound(found, problem, layer, &members[0], progress));
    } else {
        obstacle = None;
    }
    let mut held_out = None;
    if !folds.is_empty() && !progress.cancelled() {
        let Design { algorithm, decay, absent, .. } = &methods[0].design;
        let is_the_line = *algorithm == Algorithm::LeastSquares(())
            && (*decay, absent.len(), problem.target.task()) == (0.0, 0, Task::Regress);
        let baselines = auto::baselines(problem, &folds, is_the_line, progress, seed)?;
        let members =
            results.into_iter().map(|fold| fold.into_iter().map(|own| own.0).collect()).collect();
        let own = held_out.insert(HeldOut::new(problem, folds, members, baselines)?);
        if is_the_line && own.baselines.linear.is_none() {
            own.baselines.linear = Some(problem.score(&own.rows, &own.outputs, false).headline());
        }
    }
    let description = match members.len() {
        1 => methods[0].describe(),
        count => {
            format!("a blend of {count} networks, trained on by {}", methods[0].trainer.in_words())
        }
    };
    Ok(Trained {
        members,
        trainer: methods[0].trainer.name(),
        description,
        run,
        held_out,
        obstacle,
    })
}

/// Fits the default perceptron's length to what is proved of its rows.
fn heed(obstacle: &Obstacle, rows: usize, Method { design, stopping, .. }: &mut Method) {
    match (obstacle, &mut design.algorithm) {
        (Obstacle::Slow { .. }, Algorithm::Perceptron(options)) => {
            let per_epoch = rows as u64 * (design.layout.weight_count() as u64 + 50);
            stopping.epochs =
                stopping.epochs.max((PATIENT_WORK / per_epoch).min(1_000_000) as usize);
            options.rule = PerceptronRule::DrilledPocket;
        }
        // No number of epochs will do, so it ends once the pocket has gained nothing for a while.
        (Obstacle::Inseparable { .. }, _) if stopping.plateau.is_none() => {
            stopping.plateau = Some(Plateau { tolerance: 5e-4, patience: 100_000 / rows / 2 });
        }
        _ => {}
    }
}
