//! An estimator's parameters as a recipe. They come as JSON, whose types Python has checked.

use std::str::FromStr;

use pyo3::prelude::*;
use serde::Deserialize;
use shallownet::engine::SgdSchedule;
use shallownet::{Activation, Batch, Bounds, Recipe, Start, Target, Task, TrainerName, Tuning};

use crate::errors::{invalid, reworded};

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    model: Option<String>,
    classify: bool,
    targets: Vec<String>,
    declared: Option<Target>,
    group: Option<String>,
    row_weight: Option<String>,
    balance: bool,
    seed: u64,
    threads: Option<usize>,
    solver: Option<String>,
    hidden_layer_sizes: Option<Vec<usize>>,
    activation: Option<Activation>,
    max_iter: Option<usize>,
    learning_rate_init: Option<f64>,
    learning_rate: Option<SgdSchedule>,
    momentum: Option<f64>,
    nesterovs_momentum: Option<bool>,
    batch_size: Option<Batch>,
    alpha: Option<f64>,
    beta_1: Option<f64>,
    beta_2: Option<f64>,
    epsilon: Option<f64>,
    tol: Option<f64>,
    n_iter_no_change: Option<usize>,
    early_stopping: Option<bool>,
    validation_fraction: Option<f64>,
    fit_intercept: Option<bool>,
    shuffle: Option<bool>,
    goal: Option<f64>,
    init: Option<String>,
    scale: Option<String>,
    folds: Option<usize>,
    ordered: Option<bool>,
    bounds: Option<Bounds>,
    positive: Option<String>,
    recall: Option<f64>,
    delays: usize,
    effort: Option<String>,
    max_weights: Option<usize>,
    ignore: Vec<String>,
    r#use: Vec<String>,
}

pub fn parsed<T: FromStr>(parameter: &str, text: Option<String>) -> PyResult<Option<T>>
where
    T::Err: std::fmt::Display,
{
    let parse = |text: String| text.parse().map_err(|why| invalid(format!("{parameter}: {why}")));
    text.map(parse).transpose()
}

pub fn recipe(settings: &str) -> PyResult<Recipe> {
    let (given, usual) =
        (serde_json::from_str::<Settings>(settings).map_err(invalid)?, Recipe::default());
    let tuning = Tuning {
        beta1: given.beta_1,
        beta2: given.beta_2,
        epsilon: given.epsilon,
        nesterov: given.nesterovs_momentum,
        decline: given.learning_rate,
        penalty: given.alpha,
        tolerance: given.tol,
        patience: given.n_iter_no_change,
        early_stopping: given.early_stopping,
        stopping_share: given.validation_fraction,
        no_bias: given.fit_intercept == Some(false),
    };
    Ok(Recipe {
        targets: given.targets,
        declared: given.declared,
        ignore: given.ignore,
        keep: given.r#use,
        task: Some(if given.classify { Task::Classify } else { Task::Regress }),
        model: parsed("model", given.model)?,
        trainer: parsed("solver", given.solver)?,
        hidden: given.hidden_layer_sizes,
        activation: given.activation,
        epochs: given.max_iter,
        rate: given.learning_rate_init,
        momentum: given.momentum,
        batch: given.batch_size,
        goal: given.goal,
        scale: parsed("scale", given.scale)?.unwrap_or(usual.scale),
        shuffle: given.shuffle.unwrap_or(usual.shuffle),
        init: parsed::<Start>("init", given.init)?,
        delays: given.delays,
        // Whoever asks for scikit-learn's way of stopping expects its one fit on all rows.
        folds: given.folds.unwrap_or(if tuning.holds_rows_out() { usual.folds } else { 0 }),
        group: given.group,
        ordered: given.ordered == Some(true),
        // Delays put the rows in order, whatever else is said.
        unordered: given.ordered == Some(false) && given.delays == 0,
        bounds: given.bounds,
        positive: given.positive,
        recall: given.recall,
        row_weight: given.row_weight,
        balance: given.balance,
        effort: parsed("effort", given.effort)?,
        max_weights: given.max_weights,
        seed: given.seed,
        threads: given.threads,
        tuning,
        ..usual
    })
}

/// The parameters that are set, and that the solver would not use.
#[pyfunction]
pub fn unused(settings: &str) -> PyResult<Vec<String>> {
    Ok(recipe(settings)?.unused().into_iter().map(reworded).collect())
}

#[pyfunction]
pub fn learns_from_chunks(solver: &str) -> bool {
    solver.parse().is_ok_and(TrainerName::learns_from_chunks)
}
