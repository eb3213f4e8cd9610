//! Fitting recipes to tables, and the models that result.

mod columns;
mod controls;
mod course;
mod default_model;
mod dynamic;
mod explaining;
mod honesty;
mod local;
mod model_file;
mod monotone;
mod optimizing;
mod settings;
mod simulation;
mod single_layers;
mod targets;
mod validation;

use shallownet::engine::{Random, Seed};
use shallownet::{Column, Effort, Fit, ModelKind, Recipe, Settings, Table, Validation};

/// A table of numbers, from a function that draws one row.
fn drawn<const N: usize>(
    names: [&str; N],
    rows: usize,
    seed: u64,
    mut row: impl FnMut(&mut Random) -> [f64; N],
) -> Table {
    let mut random = Seed(seed).random();
    let rows: Vec<[f64; N]> = (0..rows).map(|_| row(&mut random)).collect();
    Table::new(
        (0..N).map(|at| Column::numbers(names[at], rows.iter().map(|row| row[at]))).collect(),
    )
    .unwrap()
}

fn with(table: Table, column: Column) -> Table {
    Table::new([vec![column], table.into_columns()].concat()).unwrap()
}

fn values<'a>(table: &'a Table, name: &str) -> &'a [f64] {
    match &table.column(name).unwrap().values {
        shallownet::Values::Numbers(values) => values,
        other => panic!("{other:?} are not numbers"),
    }
}

fn quick() -> Settings {
    Settings { effort: Some(Effort::Quick), threads: Some(1), ..Settings::default() }
}

fn validated_on(table: Table, settings: &Settings) -> Recipe {
    Recipe { validation: Validation::Table(table), ..settings.resolve().unwrap() }
}

fn adaline() -> Settings {
    Settings { model: Some(ModelKind::Adaline), threads: Some(1), ..Settings::default() }
}

fn unseen(fit: &Fit) -> f64 {
    fit.unseen.as_ref().unwrap().score.headline()
}
