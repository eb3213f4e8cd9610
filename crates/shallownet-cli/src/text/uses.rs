//! The best settings, and Sobol indices.

use shallownet::{Optimum, Proposal, Sensitivity};

use super::{grid, number, percent, rounded};

/// The settings that stand side by side.
const ABREAST: usize = 6;

/// A column for each setting.
pub fn optimum(optimum: &Optimum) -> Vec<String> {
    let mut lines = Vec::new();
    for (block, settings) in optimum.settings.chunks(ABREAST).enumerate() {
        let row = |name: &str, cell: &dyn Fn(&Proposal) -> String| {
            Vec::from_iter([name.to_owned()].into_iter().chain(settings.iter().map(cell)))
        };
        let ranks = (1..=settings.len()).map(|at| (block * ABREAST + at).to_string());
        let mut rows = vec![["Setting".to_owned()].into_iter().chain(ranks).collect()];
        for name in settings[0].inputs.keys() {
            rows.push(row(name, &|own| match &own.inputs[name] {
                serde_json::Value::String(label) => label.clone(),
                other if other.is_i64() => other.to_string(),
                other => other.as_f64().map(number).unwrap_or_default(),
            }));
        }
        rows.push(Vec::new());
        if optimum.settings.iter().any(|own| own.value != own.estimate.prediction) {
            rows.push(row("Goal", &|own| number(own.value)));
        }
        for (at, (name, _)) in settings[0].targets.iter().enumerate() {
            rows.push(row(name, &|own| number(own.targets[at].1.prediction)));
            rows.extend(optimum.interval.map(|level| {
                row(&format!("  {}% interval", number(100.0 * level)), &|own| {
                    let ends = own.targets[at].1.lower.into_iter().chain(own.targets[at].1.upper);
                    Vec::from_iter(ends.map(|end| rounded(end, 4))).join(" to ")
                })
            }));
        }
        lines.extend((block > 0).then(String::new).into_iter().chain(grid(&rows)));
    }
    lines
}

pub fn sensitivity(found: &Sensitivity) -> Vec<String> {
    let mut indices = Vec::from_iter(&found.sobol);
    indices.sort_by(|a, b| b.total.total_cmp(&a.total));
    let mut rows = vec![vec![format!("Variance of {}", found.of), "Alone".into(), "In all".into()]];
    rows.extend(
        indices.iter().map(|own| vec![own.input.clone(), percent(own.first), percent(own.total)]),
    );
    let pair = found.interaction.iter().map(|own| {
        let ([first, second], share) = (&own.inputs, percent(own.share));
        format!("The strongest interaction is of {first} and {second}, with {share}.")
    });
    grid(&rows).into_iter().chain(pair).collect()
}
