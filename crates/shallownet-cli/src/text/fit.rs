//! The summary of training.

use shallownet::{Fit, Obstacle, Score, TrainerName, Unseen};

use super::inspection::{neurons, target};
use super::{count, headed, listed, percent, rounded};

pub fn fit(fit: &Fit, table: &str, saved: &str) -> Vec<String> {
    let (model, origin) = (&fit.model, fit.model.origin());
    let (rows, inputs) = (count(origin.rows, "row"), count(model.encoder().inputs.len(), "input"));
    let mut lines =
        vec![headed("Read", format!("{rows} of {table}: {inputs}, to predict {}", target(model)))];
    if !fit.ignored.is_empty() {
        lines.push(headed(
            "Left out",
            listed(fit.ignored.iter().map(|(name, why)| format!("{name} ({why})")), 20),
        ));
    }
    let effective = fit.effective_parameters().filter(|_| model.members().len() == 1);
    let effective =
        effective.map_or(String::new(), |count| format!(", of which {count:.1} are effective"));
    lines.push(headed(
        "Trained",
        format!("{}; {}{effective}", origin.description, count(model.parameters(), "weight")),
    ));
    lines.push(headed("Stopped", fit.why_stopped()));
    lines.extend(fit.obstacle.iter().flat_map(|own| obstacle(own, &origin.trainer)));
    lines.extend(neurons(model));
    let scored = if fit.train.rows() < origin.rows { fit.scored_rows() } else { rows };
    lines.push(headed("Training", format!("{} on {scored}", headline(&fit.train, None))));
    lines.extend(fit.unseen.iter().flat_map(unseen));
    lines.push(headed("Saved", saved));
    lines
}

fn obstacle(obstacle: &Obstacle, trainer: &str) -> Vec<String> {
    match obstacle {
        Obstacle::Inseparable { classes, witness } => {
            let verdict = format!(
                "no line or plane parts {classes}; these rows prove it, as their weighted means coincide:"
            );
            let advice = headed(
                "",
                "a network with a hidden layer can do better: drop --model and --trainer",
            );
            [headed("Proof", verdict)]
                .into_iter()
                .chain(super::proofs::witness(witness))
                .chain([advice])
                .collect()
        }
        Obstacle::Slow { .. } if trainer == TrainerName::Hebb.name() => vec![headed(
            "Proof",
            "the classes are separable, but Hebb's rule corrects no errors; use --trainer perceptron",
        )],
        Obstacle::Slow { mistake_bound } => {
            let bound = |bound: f64| {
                format!(
                    "; from zero weights, the standard rule needs at most {} corrections",
                    rounded(bound, 9)
                )
            };
            let bound = mistake_bound.map_or(String::new(), bound);
            vec![headed(
                "Proof",
                format!("the classes are separable, and the rule needs longer (--epochs){bound}"),
            )]
        }
        Obstacle::Unknown => {
            vec![headed("Proof", "none either way: the table is too large, or too near the edge")]
        }
    }
}

fn unseen(unseen: &Unseen) -> Vec<String> {
    let classes = matches!(unseen.score, Score::Classification(_));
    let figure = |value: f64| if classes { percent(value) } else { rounded(value, 4) };
    let linear = unseen
        .linear
        .map_or(String::new(), |linear| format!("a linear model gets {}, and ", figure(linear)));
    let guess = if classes { "the commonest class" } else { "the mean" };
    let rows = count(unseen.score.rows(), "held-out row");
    let mut lines = vec![
        headed(
            "Unseen",
            format!(
                "{} on {rows} ({})",
                headline(&unseen.score, Some(unseen.spread)),
                unseen.method
            ),
        ),
        headed("", format!("{linear}guessing {guess} gets {}", figure(unseen.guess))),
    ];
    let cost = |loss: f64| if classes { format!("{:.1}%", 100.0 * loss) } else { rounded(loss, 3) };
    let matter = unseen
        .importance
        .iter()
        .filter(|(_, loss)| *loss > unseen.spread.max(1e-3 * unseen.guess))
        .take(5);
    let matter: Vec<String> =
        matter.map(|(name, loss)| format!("{name} {}", cost(*loss))).collect();
    if !matter.is_empty() && unseen.importance.len() > 1 {
        let measure = if classes { "accuracy lost" } else { "RMSE added" };
        lines.push(headed("Matters", format!("{} ({measure} if shuffled)", matter.join(", "))));
    }
    lines
}

fn headline(score: &Score, spread: Option<f64>) -> String {
    match score {
        Score::Classification(score) => {
            format!(
                "{}{} right",
                percent(score.accuracy),
                spread.map_or(String::new(), |spread| format!(" ± {:.1}", 100.0 * spread))
            )
        }
        Score::Regression(score) => {
            let spread =
                spread.map_or(String::new(), |spread| format!(" ± {}", rounded(spread, 2)));
            let r2 = score.errors.r2.map_or(String::new(), |r2| format!(", R² {r2:.4}"));
            format!("RMSE {}{spread}{r2}", rounded(score.errors.rmse, 4))
        }
    }
}
