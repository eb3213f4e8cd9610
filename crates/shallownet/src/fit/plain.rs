//! Training one named method: once on all rows for the model, and once on each fold for its score.

use shallownet_core::{Context, Run, Seed, Stop, Threads};

use super::learner::{Learner, shape};
use super::method::Method;
use super::{Trained, auto};
use crate::problem::Problem;
use crate::progress::Progress;
use crate::proofs::obstacle::{self, Obstacle};
use crate::validation::HeldOut;
use crate::validation::{Fold, Scheme, Splitter};
use crate::wording::count;
use crate::{Error, Member, ModelKind, Recipe, TrainerName};

/// The multiplications that the default perceptron may spend on rows that a plane does part.
const PATIENT_WORK: usize = 8_000_000_000;

pub(super) fn train(
    recipe: &Recipe,
    problem: &Problem,
    splitter: &Splitter,
    progress: &Progress,
) -> Result<Trained, Error> {
    let (mut settings, seed) = (Method::new(recipe, problem)?, Seed(recipe.seed));
    let proves = recipe.prove && settings.trainer.model() == ModelKind::Perceptron;
    let mut obstacle = None;
    if proves && recipe.trainer.is_none() && recipe.epochs.is_none() {
        obstacle = Some(obstacle::examine(problem, &settings.design.layout, progress));
        if let Some(Obstacle::Slow { .. }) = obstacle {
            let per_epoch = problem.trained * (settings.design.layout.weight_count() + 50);
            settings.stopping.epochs =
                settings.stopping.epochs.max((PATIENT_WORK / per_epoch).min(1_000_000));
        }
    }
    let folds = splitter.folds(seed.child(1));
    let all = Fold { train: problem.training_rows(), test: Vec::new() };
    let jobs: Vec<&Fold> = std::iter::once(&all).chain(&folds).collect();
    progress.plan((jobs.len() * settings.stopping.epochs.max(1)) as f64);

    let run_one = |fold: &Fold| -> Result<(Member, Run), Error> {
        let mut job = progress.job(settings.stopping.epochs, 1.0);
        job.shown = fold.test.is_empty().then_some(&problem.table_rows);
        let threads = if folds.is_empty() { &progress.threads } else { Threads::ONE };
        let inner = match (settings.stopping.patience, splitter.scheme) {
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
        let mut learner = Learner::new(problem, &settings.design, rows.0, seed.child(0))?;
        let run =
            learner.run(problem, rows, settings.stopping, Context { threads, observer: &job })?;
        Ok((learner.member(), run))
    };
    let unless_cancelled =
        |fold: &Fold| (fold.test.is_empty() || !progress.cancelled()).then(|| run_one(fold));
    let results = progress.threads.map(jobs, unless_cancelled).into_iter().flatten();
    let mut results = results.collect::<Result<Vec<_>, _>>()?;
    let (member, mut run) = results.remove(0);

    if proves && run.stop == Stop::Epochs && obstacle::errs(problem, &member)? {
        let found = obstacle
            .unwrap_or_else(|| obstacle::examine(problem, &settings.design.layout, progress));
        if let Obstacle::Inseparable { .. } = found {
            run.stop = Stop::Inseparable;
        }
        obstacle =
            Some(obstacle::with_bound(found, problem, &settings.design.layout, &member, progress));
    } else {
        obstacle = None;
    }
    let mut held_out = None;
    if !folds.is_empty() && !progress.cancelled() {
        let baselines = auto::baselines(problem, &folds, seed, progress)?;
        let members = results.into_iter().map(|(member, _)| vec![member]).collect();
        held_out = Some(HeldOut::new(problem, folds, members, baselines)?);
    }
    let description = describe(&settings);
    Ok(Trained {
        members: vec![member],
        trainer: settings.trainer,
        description,
        run,
        held_out,
        obstacle,
    })
}

pub(super) fn describe(settings: &Method) -> String {
    let layout = &settings.design.layout;
    let network = match settings.trainer.model() {
        ModelKind::Perceptron => format!("a perceptron of {}", count(layout.outputs(), "neuron")),
        ModelKind::Adaline => format!("an ADALINE of {}", count(layout.outputs(), "neuron")),
        _ => format!("a {} {} network", shape(layout), layout.layers[0].activation.name()),
    };
    let method = match settings.trainer {
        TrainerName::Perceptron => "the perceptron rule",
        TrainerName::Normalized => "the normalised perceptron rule",
        TrainerName::Hebb => "Hebb's rule",
        TrainerName::Pocket => "the perceptron rule with a pocket",
        TrainerName::Averaged => "the averaged perceptron rule",
        TrainerName::Lms => "the LMS rule",
        TrainerName::Nlms => "normalised LMS",
        TrainerName::Rls => "recursive least squares",
        TrainerName::LeastSquares => "least squares",
        TrainerName::Gd => "gradient descent",
        TrainerName::Momentum => "gradient descent with momentum",
        TrainerName::Gdx => "gradient descent with momentum and an adaptive rate",
        TrainerName::Rprop => "Rprop",
        TrainerName::Scg => "scaled conjugate gradients",
        TrainerName::Lbfgs => "L-BFGS",
        TrainerName::Sgd => "stochastic gradient descent",
        TrainerName::Adam => "Adam",
        TrainerName::Lm => "Levenberg–Marquardt",
        TrainerName::Bayes => "Levenberg–Marquardt with Bayesian regularisation",
    };
    format!("{network}, by {method}")
}
