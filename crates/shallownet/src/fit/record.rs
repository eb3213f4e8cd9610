//! Writing down how a model was made.

use serde_json::{Value, json};
use shallownet_core::Batch;

use crate::Unseen;
use crate::model::table_hash;
use crate::problem::Problem;
use crate::{Provenance, Recipe, RecordedScore, Score, Start, Tuning};

pub(super) fn provenance(
    recipe: &Recipe,
    problem: &Problem,
    table_hash: Option<String>,
    unseen: Option<&Unseen>,
) -> Provenance {
    let (given, usual) = (settings(recipe), settings(&Recipe::default()));
    // These are as they were resolved, so that every way of asking for them leaves the same record.
    let ignored = problem.ignored.iter().filter(|(_, why)| why.ends_with("--ignore"));
    let resolved = [
        ("targets", json!(problem.target.columns())),
        ("task", json!(problem.target.task())),
        ("ignore", json!(ignored.map(|(name, _)| name).collect::<Vec<_>>())),
        ("keep", json!(problem.reprieved)),
        ("model", json!(recipe.model_kind().name())),
    ];
    let changed = given.into_iter().zip(usual).filter(|(own, usual)| own != usual).map(|own| own.0);
    let all = resolved.into_iter().filter(|(_, value)| *value != json!([])).chain(changed);
    Provenance {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        seed: recipe.seed,
        settings: all.map(|(name, value)| (name.to_owned(), value)).collect(),
        table_hash,
        unseen: unseen.map(recorded),
    }
}

/// All else that changes a model.
fn settings(recipe: &Recipe) -> Vec<(&'static str, Value)> {
    let batch = recipe.batch.map(|batch| match batch {
        Batch::All => json!("all"),
        Batch::Rows(rows) => json!(rows),
    });
    let init = recipe.init.as_ref().map(|start| match start {
        Start::Zeros => json!("zeros"),
        Start::Random => json!("random"),
        Start::Weights(weights) => json!(weights),
    });
    let mut tuning = json!(recipe.tuning);
    if let Value::Object(all) = &mut tuning {
        let usual = json!(Tuning::default());
        all.retain(|name, value| usual[name] != *value);
    }
    vec![
        ("trainer", json!(recipe.trainer.map(|own| own.name()))),
        ("hidden", json!(recipe.hidden)),
        ("activation", json!(recipe.activation)),
        ("epochs", json!(recipe.epochs)),
        ("rate", json!(recipe.rate)),
        ("momentum", json!(recipe.momentum)),
        ("batch", json!(batch)),
        ("goal", json!(recipe.goal)),
        ("decay", json!(recipe.decay)),
        ("tuning", tuning),
        ("scale", json!(recipe.scale.name())),
        ("shuffle", json!(recipe.shuffle)),
        ("init", json!(init)),
        ("delays", json!(recipe.delays)),
        ("folds", json!(recipe.folds)),
        ("group", json!(recipe.group)),
        ("ordered", json!(recipe.ordered)),
        ("unordered", json!(recipe.unordered)),
        ("validation", json!(recipe.validation.as_ref().map(|own| table_hash(None, own)))),
        ("row_weight", json!(recipe.row_weight)),
        ("balance", json!(recipe.balance)),
        ("positive", json!(recipe.positive)),
        ("recall", json!(recipe.recall)),
        ("bounds", json!(recipe.bounds)),
        ("effort", json!(recipe.effort.map(|own| own.name()))),
        ("max_weights", json!(recipe.max_weights)),
    ]
}

fn recorded(unseen: &Unseen) -> RecordedScore {
    let (accuracy, auc, rmse, r2) = match &unseen.score {
        Score::Classification(score) => (Some(score.accuracy), score.auc, None, None),
        Score::Regression(score) => (None, None, Some(score.errors.rmse), score.errors.r2),
    };
    // JSON has no way to write what is not finite.
    let [rmse, r2] = [rmse, r2].map(|figure| figure.filter(|own| own.is_finite()));
    RecordedScore {
        rows: unseen.score.rows(),
        method: unseen.method.clone(),
        accuracy,
        auc,
        rmse,
        r2,
    }
}
