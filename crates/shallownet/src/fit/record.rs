//! Writing down how a model was made.

use serde_json::json;
use shallownet_core::{Batch, Epoch};

use crate::model::table_hash;
use crate::problem::Problem;
use crate::{
    Curve, Model, ModelKind, Provenance, Recipe, RecordedScore, Runs, Score, Setting, Settings,
    Table, Unseen, Validation,
};

pub(super) fn provenance(
    recipe: &Recipe,
    problem: &Problem,
    hash: Option<String>,
    unseen: Option<&Unseen>,
    history: &[Epoch],
) -> Provenance {
    // Roles are as they were resolved, so that every way of asking for them leaves the same record.
    let mut flat = recipe.settings();
    let asked = problem.ignored.iter().filter(|own| own.1.settings().eq([Setting::Ignore]));
    flat.targets = problem.target.columns().into_iter().map(str::to_owned).collect();
    flat.ignore = asked.map(|(name, _)| name.clone()).collect();
    flat.keep.clone_from(&problem.reprieved);
    for (given, own) in
        flat.increasing.iter_mut().chain(&mut flat.decreasing).zip(&problem.monotone)
    {
        given.clone_from(&own.0);
    }
    flat.task = Some(problem.target.task());
    let unseen = unseen.map(|own| recorded(&own.score, &own.method));
    of_settings(recipe, flat, hash, unseen, history)
}

pub(crate) fn dynamic_provenance(
    recipe: &Recipe,
    model: &Model,
    table: &Table,
    runs: &Runs,
) -> Provenance {
    let targets = model.target.columns().into_iter().map(str::to_owned).collect();
    let flat = Settings { targets, task: None, ..recipe.settings() };
    // Forecasts overlap, so their score counts a row several times.
    let rows = runs.one_step.rows();
    let unseen = Some(RecordedScore { rows, ..recorded(&runs.free_run, &runs.method) });
    of_settings(recipe, flat, Some(table_hash(None, table)), unseen, &[])
}

fn of_settings(
    recipe: &Recipe,
    mut flat: Settings,
    hash: Option<String>,
    unseen: Option<RecordedScore>,
    history: &[Epoch],
) -> Provenance {
    flat.folds.take_if(|folds| *folds == Validation::USUAL_FOLDS);
    flat.shuffle.take_if(|shuffle| *shuffle);
    [Setting::Declared, Setting::Seed, Setting::Threads, Setting::Trace]
        .into_iter()
        .for_each(|own| flat.clear(own));

    let mut values = json!(flat);
    values["batch"] =
        if let Some(Batch::Rows(rows)) = flat.batch { json!(rows) } else { json!("all") };
    let given = flat.given().into_iter().map(|own| (own.name(), values[own.name()].take()));
    let validation =
        recipe.validation.table().map(|own| ("validation", json!(table_hash(None, own))));
    let start = recipe.start.as_ref().map(|own| ("start", json!(own.origin().description)));
    let mut curve = Curve::of(history);
    if let (Some(curve), ModelKind::Auto) = (&mut curve, recipe.model.kind()) {
        // That is over all folds, and the training error is one network's.
        curve.validation.clear();
    }
    Provenance {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        seed: recipe.seed,
        settings: given
            .chain(validation)
            .chain(start)
            .map(|(name, value)| (name.to_owned(), value))
            .collect(),
        table_hash: hash,
        unseen,
        curve,
    }
}

fn recorded(score: &Score, method: &str) -> RecordedScore {
    let (accuracy, auc, rmse, r2) = match score {
        Score::Classification(score) => (Some(score.accuracy), score.auc, None, None),
        Score::Regression(score) => (None, None, Some(score.errors.rmse), score.errors.r2),
    };
    // JSON has no way to write what is not finite.
    let [rmse, r2] = [rmse, r2].map(|figure| figure.filter(|own| own.is_finite()));
    RecordedScore { rows: score.rows(), method: method.to_owned(), accuracy, auc, rmse, r2 }
}
