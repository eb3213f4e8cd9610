//! The account of the rows that were held out.

use serde::Serialize;
use shallownet_core::{Seed, Threads};

use super::importance;
use crate::problem::Problem;
use crate::score::{Classification, are_uneven};
use crate::validation::HeldOut;
use crate::validation::{Plan, Scheme};
use crate::{Error, Model, Score, Stage};

/// How the recipe does on rows that took no part in scaling, fitting or choosing.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Unseen {
    /// The score. The default model's leaves out the [`crate::Fit::suspects`], as its training did.
    #[serde(flatten)]
    pub score: Score,
    /// The standard error of its accuracy or RMSE.
    pub spread: f64,
    /// Which rows were held out, in words.
    pub method: String,
    /// Whether those are later rows of a log.
    pub ordered: bool,
    /// The accuracy or RMSE of always giving the commonest class or the mean.
    pub guess: f64,
    /// The accuracy or RMSE of a linear model.
    pub linear: Option<f64>,
    /// Whether the model does better than that guess, by more than chance.
    pub beats_guessing: bool,
    /// If there are suspects, the score with them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub with_suspects: Option<Score>,
    /// If there are suspects, the score without them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub without_suspects: Option<Score>,
    /// How much worse `measure` gets when each input is shuffled; greatest first.
    #[serde(skip)]
    pub importance: Vec<(String, f64)>,
    /// What `importance` is in.
    #[serde(rename = "importance_measure")]
    pub measure: Measure,
    /// The held-out rows, counted from 0 in the table, or in the validation table if there is one.
    #[serde(skip)]
    pub table_rows: Vec<usize>,
    /// The outputs for each of them, as [`crate::Target`] describes them.
    #[serde(skip)]
    pub outputs: Vec<f64>,
    /// What those outputs should have been.
    #[serde(skip)]
    pub answers: Vec<f64>,
    /// The fold of each of them, counted from 0.
    #[serde(skip)]
    pub folds: Vec<usize>,
    /// Whether their table is a validation table.
    #[serde(skip)]
    pub(crate) is_apart: bool,
    /// Each fold's model, unless the rows were held out in a table of their own.
    #[serde(skip)]
    pub models: Vec<Model>,
    /// For the default model, the errors at each stage of the race for the part behind [`crate::Fit::run`].
    #[serde(skip)]
    pub stages: Vec<Stage>,
    /// The number of rows in their table.
    #[serde(skip)]
    pub(crate) table_length: usize,
    /// The rows that training left out as suspects, each with the model's outputs and its answers.
    #[serde(skip)]
    pub(crate) set_aside: Vec<(usize, Vec<f64>, Vec<f64>)>,
}

impl Unseen {
    /// Whether `table_rows` count the rows of `trained`: it is the whole training table, and no
    /// validation table was given.
    pub fn are_rows_of(&self, trained: &crate::Table) -> bool {
        !self.is_apart && self.table_length == trained.rows()
    }
}

/// A way to say how well a model does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the variants name themselves")]
pub enum Measure {
    Rmse,
    Accuracy,
    /// For uneven classes, where accuracy hardly notices the rare ones.
    LogLoss,
}

impl Measure {
    /// Such as "RMSE added".
    pub fn worsening(self) -> &'static str {
        match self {
            Self::Rmse => "RMSE added",
            Self::Accuracy => "accuracy lost",
            Self::LogLoss => "log loss added",
        }
    }
}

impl Unseen {
    /// `wild` are the suspects, whether or not training left them out.
    pub(crate) fn new(
        (problem, plan, model): (&Problem, &Plan, &Model),
        held_out: HeldOut,
        wild: &[usize],
        (seed, threads): (Seed, &Threads),
    ) -> Result<Self, Error> {
        let (width, probabilities) = (problem.target.width(), model.gives_probabilities());
        let score = problem.ranked_score(&held_out.rows, &held_out.outputs, probabilities);
        let measure = match score {
            Score::Regression(_) => Measure::Rmse,
            _ if probabilities && are_uneven(&problem.class_totals(0..problem.trained)) => {
                Measure::LogLoss
            }
            _ => Measure::Accuracy,
        };
        let clusters = plan.clusters(&held_out.rows);
        let (spread, guess) = (held_out.spread(problem, &clusters), held_out.baselines.guess);
        let ordered = plan.scheme == Scheme::Ordered;
        let beats_guessing = match &score {
            Score::Classification(score) => score.accuracy > guess + spread || ranks_well(score),
            Score::Regression(score) => {
                let independent = clusters.iter().max().map_or(1, |last| last + 1);
                let by_chance = if ordered { 0.05 } else { (2.5 / independent as f64).min(0.3) };
                // In a log, R² is against a mean that nobody could have known.
                let r2 = score.errors.r2.filter(|_| !ordered).unwrap_or(1.0);
                (1.0 - (score.errors.rmse / guess).powi(2)).min(r2) > by_chance.max(0.005)
            }
        };

        // Suspects of the training table have no place among the rows of another.
        let aside = if plan.scheme == Scheme::OwnRows { &[][..] } else { &problem.suspects };
        let said = problem.outputs(&model.members, aside)?;
        let scored = |keeps: &dyn Fn(usize) -> bool| {
            let all = (held_out.rows.iter().chain(aside))
                .zip(held_out.outputs.chunks(width).chain(said.chunks(width)));
            let (rows, outputs): (Vec<usize>, Vec<&[f64]>) =
                all.filter(|own| keeps(*own.0)).unzip();
            (!wild.is_empty()).then(|| problem.score(&rows, &outputs.concat(), false))
        };
        let set_aside = |(&row, said): (&usize, &[f64])| {
            (problem.table_rows[row], said.to_vec(), problem.answers(row).collect())
        };
        // A log's latest block is its first fold, but its last in time.
        let number = |at: usize| if ordered { held_out.folds.len() - 1 - at } else { at };
        let folds = held_out.folds.iter().enumerate();
        Ok(Self {
            score,
            spread,
            method: plan.method(held_out.folds.len()),
            ordered,
            guess,
            // Its accuracy is at the usual threshold, so it compares with no other.
            linear: held_out.baselines.linear.filter(|_| problem.decision.threshold.is_none()),
            beats_guessing,
            with_suspects: scored(&|_| true),
            without_suspects: scored(&|row| wild.binary_search(&row).is_err()),
            importance: importance::importance(problem, &held_out, measure, seed, threads)?,
            measure,
            table_rows: held_out.rows.iter().map(|&row| problem.table_rows[row]).collect(),
            answers: held_out.rows.iter().flat_map(|&row| problem.answers(row)).collect(),
            folds: folds
                .flat_map(|(at, fold)| std::iter::repeat_n(number(at), fold.test.len()))
                .collect(),
            is_apart: plan.scheme == Scheme::OwnRows,
            table_length: problem.table_length,
            set_aside: aside.iter().zip(said.chunks(width)).map(set_aside).collect(),
            outputs: held_out.outputs,
            models: (held_out.members.into_iter().filter(|_| plan.scheme != Scheme::OwnRows))
                .map(|mut members| {
                    members.iter_mut().for_each(|member| member.past.clear());
                    problem.model(members, model.origin.clone())
                })
                .collect(),
            stages: held_out.stages,
        })
    }
}

/// Whether the AUC is fair, or some class's is above a half by more than chance among so many.
fn ranks_well(score: &Classification) -> bool {
    let errors = if score.per_class.len() <= 2 { 2.0 } else { 3.0 };
    score.auc.is_some_and(|auc| auc >= 0.7)
        || score.per_class.iter().any(|class| {
            let (own, others) = (class.rows as f64, (score.rows - class.rows) as f64);
            let chance = ((own + others + 1.0) / (12.0 * own * others)).sqrt();
            class.auc.is_some_and(|auc| auc > 0.5 + errors * chance)
        })
}
