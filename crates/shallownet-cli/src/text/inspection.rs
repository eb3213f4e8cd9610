//! What a table holds, and what a model is.

use shallownet::table::{ColumnProfile, Profile, date_label};
use shallownet::{Domain, Model, Provenance, Stop, Target, UnitLayer};

use super::{count, grid, headed, headed_grid, listed, number, percent, rounded};

const MOST_INSPECTED_WEIGHTS: usize = 300;

pub fn profile(profile: &Profile, table: &str) -> Vec<String> {
    let size = format!(
        "{} and {} of {table}",
        count(profile.rows, "row"),
        count(profile.columns.len(), "column")
    );
    let cells = |column: &ColumnProfile| {
        vec![column.name.clone(), column.kind.name().to_owned(), column.missing.to_string()]
    };
    let rows: Vec<_> = [["column", "kind", "missing"].map(str::to_owned).to_vec()]
        .into_iter()
        .chain(profile.columns.iter().map(cells))
        .collect();
    let values =
        ["values".to_owned()].into_iter().chain(profile.columns.iter().map(ColumnProfile::summary));
    let lines =
        grid(&rows).into_iter().zip(values).map(|(line, values)| format!("{line}  {values}"));
    [headed("Read", size), String::new()].into_iter().chain(lines).collect()
}

pub fn model(model: &Model, file: &str) -> Vec<String> {
    let origin = model.origin();
    let unfinished = if origin.stop == Some(Stop::Interrupted) { ", and interrupted" } else { "" };
    let mut lines = vec![
        headed(
            "Model",
            format!("{file}: {}; {}", origin.description, count(model.parameters(), "weight")),
        ),
        headed("Predicts", target(model)),
    ];
    lines.extend(
        (origin.rows > 0)
            .then(|| headed("Made", format!("from {}{unfinished}", count(origin.rows, "row")))),
    );
    lines.extend(model.provenance().into_iter().flat_map(provenance));
    lines.extend(rules(model));
    lines.extend(
        model
            .target()
            .classes()
            .map(|classes| headed("Classes", listed(classes.iter().cloned(), 30))),
    );
    for (index, input) in model.encoder().inputs.iter().enumerate() {
        let values = match &input.values {
            &Domain::ANY_NUMBER => "any number".to_owned(),
            Domain::Number { min, max } if model.notation().is_percentage(&input.name) => {
                format!("{}% to {}%", number(100.0 * min), number(100.0 * max))
            }
            Domain::Number { min, max } => format!("{} to {}", number(*min), number(*max)),
            Domain::Date { min, max } => format!("{} to {}", date_label(*min), date_label(*max)),
            Domain::Category { categories } => listed(categories.iter().cloned(), 8),
        };
        let heading = match index {
            _ if index == model.drivers().len() => "Fed back",
            0 => "Inputs",
            _ => "",
        };
        lines.push(headed(heading, format!("{}: {values}", input.name)));
    }
    lines.extend((model.encoder().delays > 0).then(|| headed("Delays", model.encoder().delays)));
    lines.extend(weights(model, MOST_INSPECTED_WEIGHTS));
    lines
}

pub fn built(model: &Model, saved: &str) -> Vec<String> {
    let what = format!("{}, to predict {}", model.origin().description, target(model));
    let lines = weights(model, MOST_INSPECTED_WEIGHTS).into_iter().chain(rules(model));
    [headed("Built", what)].into_iter().chain(lines).chain([headed("Saved", saved)]).collect()
}

fn provenance(record: &Provenance) -> Vec<String> {
    let table = record
        .table_hash
        .as_ref()
        .map_or(String::new(), |hash| format!(", on the table with hash {hash}"));
    let settings = record.settings.iter().map(|(name, value)| format!("{name} {value}"));
    let mut lines = vec![
        headed("", format!("by shallownet {}, with seed {}{table}", record.version, record.seed)),
        headed("Settings", settings.collect::<Vec<_>>().join(", ")),
    ];
    lines.extend(record.unseen.iter().map(|score| {
        let figures = [
            score.accuracy.map(|own| format!("{} right", percent(own))),
            score.auc.map(|own| format!("AUC {own:.3}")),
            score.rmse.map(|own| format!("RMSE {}", rounded(own, 4))),
            score.r2.map(|own| format!("R² {own:.4}")),
        ];
        let figures = figures.into_iter().flatten().collect::<Vec<_>>().join(", ");
        headed(
            "Unseen",
            format!("{figures} on {} ({})", count(score.rows, "held-out row"), score.method),
        )
    }));
    lines
}

/// What the model does to its networks' outputs.
pub(super) fn rules(model: &Model) -> impl Iterator<Item = String> {
    let strict = model.is_strict().then(|| "a net input of 0 does not fire".to_owned());
    let rules = [
        ("Limits", model.limits_in_words()),
        ("Threshold", model.threshold_in_words()),
        ("Strict", strict),
    ];
    rules.into_iter().filter_map(|(heading, rule)| Some(headed(heading, rule?)))
}

/// Such as "species (3 classes)".
pub(super) fn target(model: &Model) -> String {
    let names = listed(model.target().columns().into_iter().map(str::to_owned), 8);
    match model.target() {
        Target::Numbers { columns } if columns.len() == 1 => format!("{names} (a quantity)"),
        Target::Numbers { .. } => format!("{names} (quantities)"),
        Target::Flags { .. } => format!("{names} (two values each)"),
        Target::Class { classes, .. } | Target::OneHot { columns: classes } => {
            format!("{names} ({})", count(classes.len(), "class"))
        }
    }
}

/// The weights of a single layer that fits on a screen, or of a network that has at most `most`.
pub(super) fn weights(model: &Model, most: usize) -> Vec<String> {
    let fits = match &model.shape()[..] {
        [only] => only.units <= 8 && model.encoder().width() <= 20,
        _ => model.parameters() <= most,
    };
    let layers = fits.then(|| model.unit_layers()).flatten().unwrap_or_default();
    if let [only] = &layers[..] {
        return headed_grid("Weights", &by_input("for", only, &model.target().output_names()));
    }
    let layer = |(layer, number): (&UnitLayer, usize)| {
        let rows = by_input(layer.activation.name(), layer, &layer.units);
        // A wide layer runs down the screen.
        let turned = (0..rows[0].len()).map(|at| rows.iter().map(|row| row[at].clone()).collect());
        let is_wide = layer.units.len() >= layer.inputs.len().min(9) || layer.inputs.len() <= 4;
        headed_grid(&format!("Layer {number}"), &if is_wide { turned.collect() } else { rows })
    };
    layers.iter().zip(1..).flat_map(layer).collect()
}

/// A row for each input and the bias, and a column for each unit.
fn by_input(corner: &str, layer: &UnitLayer, units: &[String]) -> Vec<Vec<String>> {
    let cell = |unit: usize, input: usize| match layer.neurons.weights[unit].get(input) {
        _ if layer.absent.contains(&(unit, input)) => "absent".to_owned(),
        weight => number(*weight.unwrap_or(&layer.neurons.bias[unit])),
    };
    let names = layer.inputs.iter().map(String::as_str).chain(["bias"]).enumerate();
    let rows = names.map(|(input, name)| {
        [name.to_owned()]
            .into_iter()
            .chain((0..units.len()).map(|unit| cell(unit, input)))
            .collect()
    });
    [[&[corner.to_owned()], units].concat()].into_iter().chain(rows).collect()
}
