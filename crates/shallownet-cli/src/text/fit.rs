//! The summary of training.

use shallownet::score::ClassScore;
use shallownet::{Fit, Measure, ModelKind, Obstacle, Runs, Score, TrainerName, Unseen};

use super::inspection::{rules, target, weights};
use super::score::ranking;
use super::{count, headed, listed, percent, rounded};
use crate::spelling::FLAGS;

/// Those of a larger network are left to `inspect`.
const MOST_WEIGHTS: usize = 30;

pub fn fit(fit: &Fit, table: &str, saved: &str) -> Vec<String> {
    let (model, origin) = (&fit.model, fit.model.origin());
    let (rows, inputs) = (count(origin.rows, "row"), count(model.drivers().len(), "input"));
    let mut lines = Vec::from_iter(fit.finding().map(|finding| headed("Result", finding)));
    lines
        .push(headed("Read", format!("{rows} of {table}: {inputs}, to predict {}", target(model))));
    if !fit.ignored.is_empty() {
        lines.push(headed(
            "Left out",
            listed(
                fit.ignored.iter().map(|(name, why)| format!("{name} ({})", FLAGS.spell(why))),
                20,
            ),
        ));
    }
    let effective = fit.effective_parameters().filter(|_| model.network_count() == 1);
    let effective =
        effective.map_or(String::new(), |count| format!(", of which {count:.1} are effective"));
    lines.push(headed(
        "Trained",
        format!("{}; {}{effective}", origin.description, count(model.parameters(), "weight")),
    ));
    if fit.ran_by_epochs() {
        lines.push(headed("Stopped", FLAGS.spell(&fit.why_stopped())));
    }
    lines.extend(fit.obstacle.iter().flat_map(|own| obstacle(own, fit)));
    lines.extend(fit.convergence.iter().map(|own| {
        let (made, bound) = (count(own.corrections, "correction"), rounded(own.bound, 9));
        headed("Theorem", format!("{made}, and the convergence theorem allows at most {bound}"))
    }));
    if fit.run.epochs() > 0 || origin.model != ModelKind::Auto.name() {
        lines.extend(weights(
            model,
            if origin.model == ModelKind::Auto.name() { 0 } else { MOST_WEIGHTS },
        ));
    }
    lines.extend(rules(model));
    let scored = if fit.train.rows() < origin.rows { fit.scored_rows() } else { rows };
    let scored = if fit.runs.is_some() { "free runs".to_owned() } else { scored };
    lines.push(headed("Training", format!("{} on {scored}", headline(&fit.train, None))));
    lines.extend(fit.unseen.iter().flat_map(unseen));
    lines.extend(fit.runs.iter().flat_map(|own| runs("Unseen", own)));
    lines.extend(suspects(fit));
    lines.push(headed("Saved", saved));
    lines
}

pub fn runs(heading: &str, runs: &Runs) -> Vec<String> {
    let mut lines = vec![
        headed(heading, format!("{}: {}", count(runs.one_step.rows(), "row"), runs.method)),
        headed("Free run", headline(&runs.free_run, None)),
    ];
    if let Score::Regression(score) = &runs.free_run {
        let each = score.per_target.iter();
        lines.extend(each.map(|own| {
            headed("", format!("{}: RMSE {}", own.target, rounded(own.errors.rmse, 4)))
        }));
    }
    lines.extend(runs.baselines().map(|words| headed("", words)));
    lines.push(headed("One step", headline(&runs.one_step, None)));
    lines
}

fn suspects(fit: &Fit) -> Option<String> {
    let rows = listed(fit.suspects.iter().map(usize::to_string), 10);
    let scores = fit.unseen.as_ref().and_then(|own| {
        let [with, without] = [own.with_suspects.as_ref()?, own.without_suspects.as_ref()?];
        Some(format!(
            ": {} with them, and {} without",
            headline(with, None),
            headline(without, None)
        ))
    });
    let noun = if fit.suspects.len() == 1 { "row" } else { "rows" };
    (!fit.suspects.is_empty())
        .then(|| headed("Suspects", format!("{noun} {rows}{}", scores.unwrap_or_default())))
}

fn obstacle(obstacle: &Obstacle, fit: &Fit) -> Vec<String> {
    let trainer = &fit.model.origin().trainer;
    match obstacle {
        Obstacle::Inseparable { classes, witness } => {
            let verdict = format!(
                "no line or plane parts {classes}; these rows prove it, as their weighted sums coincide:"
            );
            let lacks_links = fit.model.unit_layers().is_some_and(|own| !own[0].absent.is_empty());
            let advice = match lacks_links {
                true => "a neuron with a bias and all its links may do better",
                false => "a network with a hidden layer can do better: drop --model and --trainer",
            };
            [headed("Proof", verdict)]
                .into_iter()
                .chain(super::proofs::witness(witness))
                .chain([headed("", advice)])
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
            let bound =
                mistake_bound.filter(|_| fit.convergence.is_none()).map_or(String::new(), bound);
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
    let mut least = unseen.spread.max(1e-3 * unseen.guess);
    if let Score::Classification(score) = &unseen.score
        && score.are_uneven()
    {
        lines.extend(ranking(score).map(|figures| headed("", figures)));
        let mut classes: Vec<_> = score.per_class.iter().filter(|own| own.rows > 0).collect();
        classes.sort_by_key(|own| own.rows);
        let recall = |own: &ClassScore| {
            format!("{} {} of {}", own.class, percent(own.recall.unwrap_or(0.0)), own.rows)
        };
        lines.push(headed("Recall", listed(classes.into_iter().map(recall), 12)));
        least = score.log_loss.map_or(least, |loss| 0.005 * loss);
    }
    let cost = |loss: f64| match unseen.measure {
        Measure::Accuracy => format!("{:.1}%", 100.0 * loss),
        _ => rounded(loss, 3),
    };
    let matter = unseen.importance.iter().filter(|(_, loss)| *loss > least).take(5);
    let matter: Vec<String> =
        matter.map(|(name, loss)| format!("{name} {}", cost(*loss))).collect();
    if !matter.is_empty() && unseen.importance.len() > 1 && unseen.beats_guessing {
        let measure = unseen.measure.worsening();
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
