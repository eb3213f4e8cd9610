//! The report on a network of threshold units.

use shallownet::wording::{count, listed};
use shallownet::{Column, Domain, Error, Input, Logic, Model, Table};

use super::pictures;
use crate::figures::{Probe, network};
use crate::page::{Block, Section, Tile};
use crate::{Report, Source};

/// With more hidden units than this, the truth table lists those that fire.
const MOST_COLUMNS: usize = 12;
const WITH_UNITS: &str = "Every combination, the hidden units' outputs, and the network's";

impl Report {
    /// The report on `logic`. The source's name is the expression, or that of the truth table.
    pub fn of_logic(logic: &Logic, source: &Source) -> Result<Self, Error> {
        let (model, layers) = (&logic.model, logic.circuit.layers());
        let verdict = match layers[..] {
            [hidden, _] => format!(
                "No single neuron computes this function; {} and an output do.",
                count(hidden.len(), "hidden unit")
            ),
            _ => "One neuron computes this function.".to_owned(),
        };
        let table = truth_table(model)?;
        let mut drawn = pictures(&Probe::new(model, &table)?, &[])?;
        drawn.extend(network::blocks(model));
        let grid = grid(logic, &table);
        let mut sections =
            vec![Section::new("The network", drawn), Section::new("The truth table", [grid])];
        sections.extend(source.sections(None, &[]));
        let units: usize = layers.iter().map(|layer| layer.len()).sum();
        Ok(Self {
            title: format!("A network for “{}”", source.name),
            verdict,
            tiles: vec![
                Tile::new(units, if units == 1 { "neuron" } else { "neurons" }),
                Tile::new(model.parameters(), "whole weights and biases"),
                Tile::new(model.origin().rows, "rows checked"),
            ],
            facts: vec![("Rule", "inputs count as 0 or 1, and a unit gives 1 when its weighted sum plus its bias is 0 or more".into())],
            sections,
        })
    }
}

/// `table` with the hidden units' outputs before the network's own.
fn grid(logic: &Logic, table: &Table) -> Block {
    let inputs = table.columns().len() - 1;
    let hidden = |row: usize| {
        let bits: Vec<bool> = (0..inputs).map(|place| bit(row, place, inputs) == 1).collect();
        logic.circuit.hidden_outputs(&bits)
    };
    let name = |unit: usize| format!("h{}", unit + 1);
    let units = hidden(0).len();
    let with = |mut cells: Vec<String>, more: Vec<String>| {
        cells.splice(inputs..inputs, more);
        cells
    };
    let row = |row: usize| {
        let fires = hidden(row).into_iter();
        let more = match units {
            ..=MOST_COLUMNS => fires.map(|own| u8::from(own).to_string()).collect(),
            _ => {
                let firing: Vec<_> =
                    fires.enumerate().filter(|own| own.1).map(|own| name(own.0)).collect();
                let list = listed(firing.into_iter(), MOST_COLUMNS);
                vec![if list.is_empty() { "none".into() } else { list }]
            }
        };
        with(table.columns().iter().map(|own| label(own, row)).collect(), more)
    };
    let (title, more) = match units {
        0 => ("Every combination, and the network's output", Vec::new()),
        1..=MOST_COLUMNS => (WITH_UNITS, (0..units).map(name).collect()),
        _ => (WITH_UNITS, vec!["hidden units that fire".to_owned()]),
    };
    let header = with(table.names().into_iter().map(str::to_owned).collect(), more);
    Block::grid(title, header, usize::MAX, (0..table.rows()).map(row))
}

/// One input's value in a row of the truth table.
fn bit(row: usize, place: usize, inputs: usize) -> usize {
    (row >> (inputs - 1 - place)) & 1
}

/// Every combination of the inputs, with the first changing slowest, and the model's output.
fn truth_table(model: &Model) -> Result<Table, Error> {
    let inputs = &model.encoder().inputs;
    let column = |(place, input): (usize, &Input)| {
        let bits = (0..1 << inputs.len()).map(|row| bit(row, place, inputs.len()));
        match &input.values {
            Domain::Category { categories } => {
                let on = usize::from(input.feature(input.features[0], 1.0) == 1.0);
                Column::categories(&input.name, bits.map(|bit| &categories[[1 - on, on][bit]]))
            }
            _ => Column::numbers(&input.name, bits.map(|bit| bit as f64)),
        }
    };
    let mut columns: Vec<Column> = inputs.iter().enumerate().map(column).collect();
    let predictions = model.predict(&Table::new(columns.clone())?)?;
    let outputs = (0..predictions.rows()).filter_map(|row| predictions.class(row));
    columns.push(Column::categories(model.target().columns()[0], outputs));
    Ok(Table::new(columns)?)
}

fn label(column: &Column, row: usize) -> String {
    use shallownet::Values::*;
    match &column.values {
        Numbers(values) | Dates(values) => values[row].to_string(),
        Categories(labels) | Text(labels) => labels.get(row).unwrap_or_default().to_owned(),
    }
}
