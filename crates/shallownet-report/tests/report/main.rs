//! Reports made through the library. `tests/browser` opens the command's pages in Chromium.

mod arithmetic;
mod bodies;
mod errors;
mod kinds;
mod replay;

use shallownet::engine::Seed;
use shallownet::{Column, Fit, Settings, Table, TrainerName};

/// Columns `a`, `b`, … of `inputs` normal numbers, and `y` as `target` makes it of each row.
fn table(rows: usize, inputs: usize, target: impl Fn(&[f64]) -> f64) -> Table {
    let mut random = Seed(1).random();
    let cells: Vec<f64> = (0..rows * inputs).map(|_| random.normal()).collect();
    let column =
        |(at, name): (usize, char)| Column::numbers(name, cells.chunks(inputs).map(|row| row[at]));
    let columns = (0..inputs).zip(('a'..).filter(|&name| name != 'y')).map(column);
    Table::new(columns.chain([Column::numbers("y", cells.chunks(inputs).map(target))]).collect())
        .unwrap()
}

fn gate(outputs: [f64; 4]) -> Table {
    let inputs = [("a", [0.0, 0.0, 1.0, 1.0]), ("b", [0.0, 1.0, 0.0, 1.0]), ("y", outputs)];
    Table::new(inputs.map(|(name, cells)| Column::numbers(name, cells)).into()).unwrap()
}

fn by(trainer: TrainerName) -> Settings {
    Settings { trainer: Some(trainer), shuffle: Some(false), ..Settings::default() }
}

fn small_network(trainer: TrainerName) -> Settings {
    Settings {
        hidden: Some(vec![3]),
        epochs: Some(10),
        trainer: Some(trainer),
        ..Settings::default()
    }
}

fn fit(recipe: Settings, table: &Table) -> Fit {
    recipe.fit(table).unwrap()
}
