//! Fitting a recipe to a table.

mod amounts;
mod auto;
mod casting;
mod findings;
mod follower;
mod incremental;
mod knots;
mod layers;
mod learner;
mod local;
mod method;
mod monotone;
mod plain;
mod record;
mod replay;
mod review;
mod stepper;
mod summary;
pub mod trace;

pub use auto::Stage;
pub use casting::Casting;
pub use follower::Divergence;
pub use incremental::Incremental;
pub(crate) use record::dynamic_provenance;
pub use replay::{Snapshot, Update};
pub use stepper::{Move, Place, Stepper, Working};
pub use summary::Fit;

use shallownet_core::{Rows, Run, Seed, Stop, Threads};

use crate::analysis::{footprint, importance, intervals, suspects, threshold};
use crate::model::table_hash;
use crate::problem::Problem;
use crate::progress::Progress;
use crate::validation::{HeldOut, Plan, Scheme};
use crate::wording::listed;
use crate::{
    Error, Member, Message, Model, ModelKind, Origin, Recipe, Score, Settings, Table, Task, message,
};
use crate::{Obstacle, Unseen, Watcher};

/// Past this many features in all, the training score is from a sample of the rows.
const MOST_SCORED_CELLS: usize = 2_000_000;

/// What a named method and the automatic model both give.
struct Trained {
    members: Vec<Member>,
    trainer: &'static str,
    description: String,
    run: Run,
    held_out: Option<HeldOut>,
    obstacle: Option<Obstacle>,
}

impl Settings {
    /// Trains a model on `table`, by the recipe that they resolve to.
    pub fn fit(&self, table: &Table) -> Result<Fit, Error> {
        self.resolve()?.fit(table)
    }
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
        if let crate::ModelSpec::Dynamic(series, method) = &self.model {
            return crate::dynamic::fit(self, (series, method), table, watcher);
        }
        let mut fit =
            self.solve(Problem::from_table(table, self)?, table_hash(None, table), watcher)?;
        fit.model.notation = self.start.as_ref().map_or(table.notation(), Model::notation).clone();
        fit.notes.extend(crate::dynamic::hint(self, table, &fit));
        Ok(fit)
    }

    /// Trains straight from a matrix, whose columns are named `1`, `2`, … and are all kept.
    /// `others` holds the targets, and any columns for `group` and `row_weight`.
    ///
    /// ```
    /// use shallownet::{Column, ModelKind, Rows, Settings, Table};
    ///
    /// let x = ndarray::array![[1.0], [2.0], [3.0]];
    /// let y = Table::new(vec![Column::numbers("y", [2.0, 4.1, 5.9])])?;
    /// let recipe = Settings { model: Some(ModelKind::Adaline), ..Settings::default() }.resolve()?;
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
        let problem = Problem::from_arrays(inputs, others, self)?;
        self.solve(problem, table_hash(Some(inputs), others), watcher)
    }

    fn solve(
        &self,
        mut problem: Problem,
        hash: String,
        watcher: &dyn Watcher,
    ) -> Result<Fit, Error> {
        let (progress, seed) =
            (Progress::new(Threads::new(self.threads), watcher), Seed(self.seed));
        let (threads, is_quantity) = (&progress.threads, problem.target.task() == Task::Regress);
        let is_default = self.model.kind() == ModelKind::Auto;
        if is_quantity && is_default {
            suspects::set_aside_outliers(&mut problem);
        }
        let mut plan = Plan::new(&mut problem, self)?;
        let mut account = follower::Account::default();
        let (Trained { mut members, trainer, description, mut run, held_out, obstacle }, wild) =
            review::train(self, &mut problem, &mut plan, &progress, &mut account)?;
        let replay = replay::take(&mut members);
        let interrupted = progress.cancelled();
        if interrupted {
            run.stop = Stop::Interrupted;
        } else if let Some(recall) = self.target.recall {
            problem.decision.threshold =
                Some(threshold::threshold(&problem, held_out.as_ref(), recall)?);
        }
        let held_out = held_out.filter(|_| !interrupted);
        let (model, trainer) = (self.model.kind().to_string(), trainer.to_string());
        let rows = problem.warm_up + problem.trained;
        let mut model = problem
            .model(members, Origin { model, trainer, description, rows, stop: Some(run.stop) });
        if let Some(held_out) = &held_out {
            let learn =
                || intervals::intervals((&problem, &plan), held_out, seed.child(3), threads);
            model.intervals = is_quantity.then(learn).transpose()?;
            model.footprint = footprint::footprint(&problem, &held_out.folds, is_default)?;
        }
        let is_validated = held_out.is_some();
        model.summary = crate::analysis::summary::summary(&problem, &model, is_validated, seed)?;
        let unseen = held_out
            .map(|rows| {
                Unseen::new((&problem, &plan, &model), rows, &wild, (seed.child(4), threads))
            })
            .transpose()?;
        model.provenance =
            Some(record::provenance(self, &problem, Some(hash), unseen.as_ref(), &run.history));

        let suspects: Vec<usize> = wild.iter().map(|&row| problem.table_rows[row] + 1).collect();
        let mut notes = [&problem.notes[..], &account.notes].concat();
        notes.extend(plan.note(problem.trained).filter(|_| self.validation.folds() > 0));
        if plan.scheme == Scheme::Grouped && unseen.is_none() && !interrupted {
            notes.push(
                "every group holds a whole class, so no score on unseen rows can be had".into(),
            );
        }
        notes.extend(suspects_note(
            &suspects,
            match problem.suspects.is_empty() {
                true => "which a named method learns like any other; check the table",
                false => "which training left out; check the table",
            },
        ));
        let unscored: Vec<_> =
            problem.validation_suspects.iter().map(|&row| problem.table_rows[row] + 1).collect();
        notes.extend(suspects_note(
            &unscored,
            "which the score leaves out; check the validation table",
        ));
        if unseen.is_some() {
            notes.extend(importance::leak_notes(&problem, seed.child(5))?);
        }
        problem.settle_effects();
        Ok(Fit {
            train: training_score(&problem, &model, interrupted, threads)?,
            fitted_rows: problem.trained - problem.suspects.len(),
            model,
            ignored: problem.ignored,
            run,
            replay,
            unseen,
            runs: None,
            suspects,
            obstacle,
            convergence: account.convergence,
            trace: account.trace,
            notes,
        })
    }
}

fn suspects_note(rows: &[usize], outcome: &str) -> Option<Message> {
    let listed = listed(rows.iter().map(usize::to_string), 10);
    let what = match rows.len() {
        0 => return None,
        1 => format!("the target of row {listed} looks like a slip"),
        _ => format!("the targets of rows {listed} look like slips"),
    };
    Some(message!("{what}, {outcome}"))
}

impl Problem<'_> {
    /// A model of these members, with nothing yet that held-out rows would give.
    pub(crate) fn model(&self, members: Vec<Member>, origin: Origin) -> Model {
        Model {
            bounds: self.bounds.clone(),
            decision: self.decision,
            ..Model::bare(self.encoder.clone(), self.target.clone(), members, origin)
        }
    }
}

fn training_score(
    problem: &Problem,
    model: &Model,
    hurry: bool,
    threads: &Threads,
) -> Result<Score, Error> {
    let work: u64 = if hurry { 50_000_000 } else { 100_000_000_000 };
    let most = ((work / (model.parameters() as u64 + 1000)) as usize)
        .min(50_000_000 / model.target.width());
    let most = most.min(MOST_SCORED_CELLS / problem.encoder.width()).max(100);
    // A sample is of unbroken stretches, evenly spaced, since those are read in place.
    let (all, stretch) = (problem.trained, (most / 64).clamp(1, 512));
    let step = if all <= most {
        stretch
    } else {
        (stretch as u64 * all as u64).div_ceil(most as u64) as usize
    };
    let stretches = (0..all).step_by(step).map(|first| first..all.min(first + stretch));
    let rows: Vec<usize> = stretches.flatten().filter(|&row| !problem.is_suspect(row)).collect();
    let mut outputs = vec![0.0; rows.len() * model.target.width()];
    let blocks = rows.chunks(stretch).zip(outputs.chunks_mut(stretch * model.target.width()));
    let predict = |(rows, to)| problem.write_outputs(&model.members, rows, to);
    threads.map(blocks.collect(), predict).into_iter().collect::<Result<(), _>>()?;
    // Ranking takes a sort for each class, which a quick fit of many rows would feel.
    let score = if outputs.len() <= 100_000 { Problem::ranked_score } else { Problem::score };
    Ok(score(problem, &rows, &outputs, model.gives_probabilities()))
}
