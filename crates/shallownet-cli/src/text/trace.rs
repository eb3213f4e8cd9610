//! The steps of training, as a table that grows line by line.

use shallownet::trace::{EpochStep, RowStep, Step, Update};

use super::{grid, number, numbers};

/// The room that a number mostly needs.
const ROOM: usize = 9;

/// A column's name, the room for its cells, and this line's cell.
type Cell = (&'static str, usize, String);

#[derive(Default)]
pub struct Trace {
    /// Whether the line before was of the table, so that its header need not be repeated.
    is_under_way: bool,
    has_worked: bool,
}

impl Trace {
    pub fn lines(&mut self, step: &Step) -> Vec<String> {
        let (mut lines, cells) = match step {
            Step::Row(step) => (Vec::new(), row(step)),
            Step::Epoch(step) => {
                (step.updates.iter().flat_map(|own| self.working(own)).collect(), epoch(step))
            }
        };
        let line = |text: for<'a> fn(&'a Cell) -> &'a str| {
            let padded = |cell: &Cell| format!("{:1$}  ", text(cell), cell.1.max(cell.0.len()));
            cells.iter().map(padded).collect::<String>()
        };
        lines.extend((!self.is_under_way).then(|| line(|cell| cell.0)));
        lines.push(line(|cell| &cell.2));
        self.is_under_way = true;
        lines
    }

    fn working(&mut self, update: &Update) -> Vec<String> {
        let mut lines = vec![String::new()];
        if !std::mem::replace(&mut self.has_worked, true) {
            lines.extend([
                "delta = -∂loss/∂net, for one row. A hidden unit's error is Σ weight × delta over the units that it feeds.".into(),
                "gradient = ∂loss/∂weight: the rows' mean of -delta × the weight's input.".into(),
                String::new(),
            ]);
        }
        let header = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect::<Vec<_>>();
        for row in &update.rows {
            lines.push(format!(
                "row {}, with the input {}",
                row.row,
                numbers(row.input.iter().copied())
            ));
            let units = row.units.iter().map(|own| {
                let cells =
                    [Some(own.net), Some(own.output), own.target, Some(own.error), Some(own.delta)];
                let cells = cells.map(|cell| cell.map_or(String::new(), number));
                [&[own.unit.clone()][..], &cells].concat()
            });
            let header = header(&["unit", "net", "output", "target", "error", "delta"]);
            lines.extend(grid(&Vec::from_iter([header].into_iter().chain(units))));
            lines.push(String::new());
        }
        let links = update.links.iter().map(|own| {
            [
                &[format!("{} → {}", own.from, own.to)][..],
                &[own.weight, own.gradient, own.new].map(number),
            ]
            .concat()
        });
        let header = header(&["link", "weight", "gradient", "new weight"]);
        lines.extend(grid(&Vec::from_iter([header].into_iter().chain(links))));
        lines.push(String::new());
        self.is_under_way = false;
        lines
    }
}

fn row(step: &RowStep) -> Vec<Cell> {
    let listed =
        |name, values: &[f64]| (name, ROOM * values.len(), numbers(values.iter().copied()));
    let mut cells = vec![
        ("epoch", 3, step.epoch.to_string()),
        ("row", 3, step.row.to_string()),
        listed("input", &step.input),
        listed("net", &step.net),
        listed("output", &step.output),
        listed("error", &step.error),
        weights(&step.weights),
        listed("bias", &step.bias),
    ];
    if step.corrections.is_some() {
        let cosines = [("cosine", step.cosine), ("at least", step.least_cosine)];
        cells.extend(cosines.map(|(name, cosine)| (name, ROOM, numbers(cosine))));
    }
    cells
}

fn epoch(step: &EpochStep) -> Vec<Cell> {
    let mut cells = vec![("epoch", 3, step.epoch.to_string()), ("loss", ROOM, number(step.loss))];
    cells.extend(step.validation.map(|loss| ("validation", ROOM, number(loss))));
    cells.extend((!step.weights.is_empty()).then(|| weights(&step.weights)));
    cells
}

fn weights(neurons: &[Vec<f64>]) -> Cell {
    let each: Vec<_> = neurons.iter().map(|own| numbers(own.iter().copied())).collect();
    ("weights", ROOM * neurons.iter().map(Vec::len).sum::<usize>(), each.join(" | "))
}
