//! How the table was read, and how to repeat the run.

use std::collections::{BTreeSet, HashMap};

use shallownet::table::ColumnProfile;
use shallownet::wording::count;
use shallownet::{Message, Model, Spelling, Table};

use crate::Source;
use crate::page::{Block, Section};

/// Each column's part, by its name.
pub type Roles<'a> = HashMap<&'a str, String>;

pub fn left_out(
    ignored: &[(String, Message)],
    spelling: Spelling,
) -> impl Iterator<Item = (&str, String)> {
    ignored
        .iter()
        .map(move |(name, why)| (name.as_str(), format!("left out: {}", spelling.spell(why))))
}

pub fn roles(model: &Model) -> Roles<'_> {
    let inputs =
        model.encoder().inputs.iter().map(|input| (input.name.as_str(), "input".to_owned()));
    inputs
        .chain(model.target().columns().into_iter().map(|name| (name, "target".to_owned())))
        .collect()
}

/// Every column of `table`, with its role if it has one.
pub fn columns(table: &Table, roles: &Roles) -> Block {
    let profile = table.profile();
    let row = |column: &ColumnProfile| {
        let role = roles.get(column.name.as_str()).cloned().unwrap_or_default();
        vec![
            column.name.clone(),
            role,
            column.kind.name().into(),
            column.summary(),
            column.missing.to_string(),
        ]
    };
    let title =
        format!("{} and {}", count(profile.rows, "row"), count(profile.columns.len(), "column"));
    let places = table.raster().map(|raster| raster.places(table.names())).unwrap_or_default();
    let places: BTreeSet<usize> = places.into_iter().flatten().collect();
    let (pixels, others): (Vec<_>, Vec<_>) =
        (0..profile.columns.len()).partition(|at| places.contains(at));
    let pixels = Vec::from_iter(pixels.into_iter().map(|at| &profile.columns[at]));
    // A line for each pixel would bury the other columns.
    let picture =
        table.raster().zip(pixels.first().zip(pixels.last())).map(|(raster, (first, last))| {
            let is_input = |own: &&&ColumnProfile| {
                roles.get(own.name.as_str()).is_some_and(|role| role == "input")
            };
            vec![
                format!("{} to {}", first.name, last.name),
                count(pixels.iter().filter(is_input).count(), "input"),
                "pixels".into(),
                raster.to_string(),
                pixels.iter().map(|own| own.missing).sum::<usize>().to_string(),
            ]
        });
    let rows = Vec::from_iter(
        picture.into_iter().chain(others.into_iter().map(|at| row(&profile.columns[at]))),
    );
    Block::grid(title, ["column", "role", "kind", "values", "gaps"], 4, rows.into_iter())
}

impl Source {
    /// The sections that end every report. `notes` join those from reading.
    pub(super) fn sections(&self, columns: Option<Block>, notes: &[Message]) -> [Section; 2] {
        let notes = [self.notes.clone(), self.spelling.spell_all(notes)].concat();
        let notes = (!notes.is_empty()).then_some(Block::List(notes));
        [
            Section::new("How the table was read", columns.into_iter().chain(notes)),
            Section::new("To repeat this", self.command.clone().map(Block::Code)),
        ]
    }
}
