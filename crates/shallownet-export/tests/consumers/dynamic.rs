//! Models that feed back their targets, on rows with and without measurements.

use shallownet::{Column, Effort, Settings, Table};

use crate::cases::Case;
use crate::tables::{draw, numbers};

pub fn cases() -> Vec<Case> {
    let (mut level, u) = (0.0, |row: usize| 4.0 * draw(row / 3, 1) - 2.0);
    let y: Vec<f64> = (0..120)
        .map(|row| {
            level = 0.7 * level + u(row).tanh();
            level + 0.3 * draw(row, 2)
        })
        .collect();
    let holed = |name, cell: &dyn Fn(usize) -> f64, every: usize| -> Column {
        numbers(name, 120, |row| if row % every == 2 || row > 105 { f64::NAN } else { cell(row) })
    };
    let z = holed("z", &|row| 3.0 - y[row.max(1) - 1] + draw(row, 3), 9);
    let system = vec![numbers("u", 120, u), holed("y", &|row| y[row], 13), z];
    let grown =
        |row: usize| (0.03 * row as f64 + 0.2 * (row % 4) as f64 + 0.1 * draw(row, 4)).exp();
    let targets = vec!["y".into(), "z".into()];
    let network = Settings { targets, hidden: Some(vec![2]), ..Settings::default() };
    let seasonal = Settings { season: Some(4), effort: Some(Effort::Quick), ..Settings::default() };
    [
        ("state_space", Settings { states: Some(2), ..network.clone() }, system.clone()),
        ("narx", Settings { feedback: Some(2), delays: 1, ..network }, system),
        ("seasonal", seasonal, vec![holed("y", &grown, 17)]),
    ]
    .map(|(name, settings, columns)| {
        let table = Table::new(columns).unwrap();
        Case { name, model: settings.fit(&table).unwrap().model, table }
    })
    .into()
}
