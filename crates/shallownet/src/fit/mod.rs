//! Fitting a recipe to a table.

mod auto;
mod compatibility;
mod folds;
mod held_out;
mod importance;
mod incremental;
mod intervals;
mod learner;
mod plain;
mod problem;
mod progress;
mod proof;
mod replay;
mod separation;
mod settings;
mod summary;

pub use incremental::Incremental;
pub use progress::Watcher;
pub use proof::{Obstacle, WitnessRow};
pub use replay::Snapshot;
pub use separation::{Proof, Separability, Separation};
pub use summary::{Fit, Unseen};

use shallownet_core::{Rows, Run, Seed, Stop, Threads};

use crate::wording::count;
use crate::{Error, Member, Model, ModelKind, Origin, Recipe, Score, Table, Task, TrainerName};
use folds::{Scheme, Splitter};
use held_out::HeldOut;
use problem::Problem;
use progress::Progress;

/// What a named method and the automatic model both give.
struct Trained {
    members: Vec<Member>,
    trainer: TrainerName,
    description: String,
    run: Run,
    held_out: Option<HeldOut>,
    obstacle: Option<Obstacle>,
}

impl Recipe {
    /// Trains a model on `table`.
    pub fn fit(&self, table: &Table) -> Result<Fit, Error> {
        self.fit_watched(table, &())
    }

    /// As [`Recipe::fit`]. If `watcher` cancels, the fit holds the best model so far, and its run
    /// ends in [`Stop::Interrupted`].
    pub fn fit_watched(&self, table: &Table, watcher: &dyn Watcher) -> Result<Fit, Error> {
        self.check()?;
        let mut fit = self.solve(Problem::from_table(table, self)?, watcher)?;
        fit.model.notation = table.notation().clone();
        Ok(fit)
    }

    /// Trains straight from a matrix, whose columns are named `1`, `2`, … and are all kept.
    /// `others` holds the targets, and any columns for `group` and `row_weight`.
    ///
    /// ```
    /// use shallownet::{Column, ModelKind, Recipe, Rows, Table};
    ///
    /// let x = ndarray::array![[1.0], [2.0], [3.0]];
    /// let y = Table::new(vec![Column::numbers("y", [2.0, 4.1, 5.9])])?;
    /// let recipe = Recipe { model: Some(ModelKind::Adaline), ..Recipe::default() };
    /// let model = recipe.fit_arrays(Rows::of_array(x.view()).unwrap(), &y, &())?.model;
    /// assert!((model.outputs(Rows::new(&[4.0], 1)?)?[0] - 7.9).abs() < 1e-12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fit_arrays(
        &self,
        inputs: Rows,
        others: &Table,
        watcher: &dyn Watcher,
    ) -> Result<Fit, Error> {
        self.check()?;
        self.solve(Problem::from_arrays(inputs, others, self)?, watcher)
    }

    fn solve(&self, problem: Problem, watcher: &dyn Watcher) -> Result<Fit, Error> {
        let (progress, seed) =
            (Progress::new(Threads::new(self.threads), watcher), Seed(self.seed));
        let splitter = Splitter::new(&problem, self)?;
        let Trained { mut members, trainer, description, mut run, held_out, obstacle } =
            match self.model_kind() {
                ModelKind::Auto => auto::train(self, &problem, &splitter, &progress)?,
                _ => plain::train(self, &problem, &splitter, &progress)?,
            };
        let replay = replay::take(&mut members);
        let interrupted = progress.cancelled();
        if interrupted {
            run.stop = Stop::Interrupted;
        }
        let held_out = held_out.filter(|_| !interrupted);
        let intervals = held_out.as_ref().filter(|_| problem.target.task() == Task::Regress);
        let (model, trainer) = (self.model_kind().to_string(), trainer.to_string());
        let model = Model {
            encoder: problem.encoder.clone(),
            target: problem.target.clone(),
            members,
            notation: Default::default(),
            intervals: intervals
                .map(|rows| intervals::intervals(&problem, rows, seed.child(3), &progress.threads))
                .transpose()?,
            origin: Origin {
                model,
                trainer,
                description,
                rows: problem.trained,
                stop: Some(run.stop),
            },
        };

        let mut notes = problem.notes.clone();
        notes.extend(splitter.scheme.excuse(problem.trained).filter(|_| self.folds > 0));
        let unseen = held_out
            .map(|rows| unseen(&problem, &model, rows, splitter.scheme, seed, &progress))
            .transpose()?;
        if unseen.is_some() {
            let giveaways = importance::giveaways(&problem, seed.child(5));
            let cure = "if it is not known before the target is, leave it out with --ignore";
            notes.extend(
                giveaways
                    .iter()
                    .take(5)
                    .map(|name| format!("{name:?} alone all but gives the target away; {cure}")),
            );
        }
        let train = training_score(&problem, &model, interrupted, self, &progress.threads)?;
        Ok(Fit {
            model,
            ignored: problem.ignored.clone(),
            run,
            replay,
            train,
            unseen,
            obstacle,
            notes,
        })
    }
}

fn training_score(
    problem: &Problem,
    model: &Model,
    hurry: bool,
    recipe: &Recipe,
    threads: &Threads,
) -> Result<Score, Error> {
    let work: usize = if hurry { 50_000_000 } else { 100_000_000_000 };
    let most = (work / (model.parameters() + 1000)).min(50_000_000 / model.target.width());
    let most = recipe.scored_rows.map_or(most, |wanted| wanted.min(most)).max(100);
    // A sample is of unbroken stretches, evenly spaced, since those are read in place.
    let (all, stretch) = (problem.trained, (most / 64).clamp(1, 512));
    let step = if all <= most { stretch } else { (stretch * all).div_ceil(most) };
    let stretches = (0..all).step_by(step).map(|first| first..all.min(first + stretch));
    let rows: Vec<usize> = stretches.flatten().collect();
    let mut outputs = vec![0.0; rows.len() * model.target.width()];
    let blocks = rows.chunks(stretch).zip(outputs.chunks_mut(stretch * model.target.width()));
    let predict = |(rows, to)| problem.write_outputs(&model.members, rows, to);
    threads.map(blocks.collect(), predict).into_iter().collect::<Result<(), _>>()?;
    Ok(problem.score(&rows, &outputs, model.gives_probabilities()))
}

fn unseen(
    problem: &Problem,
    model: &Model,
    held_out: HeldOut,
    scheme: Scheme,
    seed: Seed,
    progress: &Progress,
) -> Result<Unseen, Error> {
    let (folds, width) = (held_out.folds.len(), problem.target.width());
    let answers =
        |&row: &usize| (0..width).map(move |output| problem.truth.get(row, output, width));
    Ok(Unseen {
        score: problem.score(&held_out.rows, &held_out.outputs, model.gives_probabilities()),
        spread: held_out.spread(problem),
        method: match scheme {
            Scheme::OwnRows => "the validation table".to_owned(),
            Scheme::Ordered => format!("{} of later rows", count(folds, "block")),
            Scheme::Grouped => format!("{folds} folds of whole groups"),
            _ => format!("{folds} folds"),
        },
        guess: held_out.baselines.guess.headline(),
        linear: held_out.baselines.linear.as_ref().map(Score::headline),
        importance: importance::importance(problem, &held_out, seed.child(4), &progress.threads)?,
        table_rows: held_out.rows.iter().map(|&row| problem.table_rows[row]).collect(),
        answers: held_out.rows.iter().flat_map(answers).collect(),
        outputs: held_out.outputs,
    })
}

impl Scheme {
    /// Why there is no score on unseen rows, where the user did not ask for that.
    fn excuse(self, rows: usize) -> Option<String> {
        let reason = match self {
            Self::TooFewRows => format!("{rows} rows like these are too few to hold any out"),
            Self::TruthTable => "the rows are a whole truth table".to_owned(),
            _ => return None,
        };
        Some(format!("{reason}, so no score on unseen rows can be had"))
    }
}
