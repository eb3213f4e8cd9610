//! An associative memory whose patterns are the rows of a table of two-valued cells.

mod cells;
mod file;

use ndarray::Array2;
use serde_json::{Value, json};
use shallownet_core::memory::{Hopfield, Outcome, Recall, Rule};

use crate::encoder::{Finder, Matcher};
use crate::{Column, Error, Flag, Table};

/// Stored patterns, with the names and the two values of their cells.
///
/// ```
/// use shallownet::{Column, Memory, Table};
///
/// let table = |cells: [&[&str]; 3]| {
///     let named = ["left", "middle", "right"].into_iter().zip(cells);
///     Table::new(named.map(|(name, cells)| Column::categories(name, cells)).collect())
/// };
/// let memory = Memory::store(&table([&["on"], &["off"], &["on"]])?, Default::default(), &[])?;
/// let recalled = memory.recall(&table([&["on"], &[""], &[""]])?)?;
/// assert_eq!(recalled.table, table([&["on"], &["off"], &["on"]])?);
/// # Ok::<(), shallownet::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Memory {
    cells: Vec<Flag>,
    /// Columns that are no part of a pattern, and that a cue may have too.
    ignored: Vec<String>,
    network: Hopfield,
}

/// Completed cues.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Recalled {
    /// The cues' table, with every cell as it settled.
    pub table: Table,
    /// How each row settled.
    pub recalls: Vec<Recall>,
}

impl Memory {
    /// Stores each row of `table`, less the columns in `ignore`.
    pub fn store(table: &Table, rule: Rule, ignore: &[String]) -> Result<Self, Error> {
        let ignored = ignore.iter().map(|name| Ok(table.column(name)?.name.clone()));
        let ignored = ignored.collect::<Result<Vec<_>, Error>>()?;
        let columns: Vec<&Column> =
            table.columns().iter().filter(|column| !ignored.contains(&column.name)).collect();
        let cells = cells::describe(&columns)?;
        let values = cells::read(&cells, &columns)?;
        let patterns = Array2::from_shape_fn((table.rows(), cells.len()), |(row, cell)| {
            values[cell][row] == Some(true)
        });
        Ok(Self { cells, ignored, network: Hopfield::store(patterns.view(), rule)? })
    }

    /// Each cell's column, with the labels for −1 and +1.
    pub fn cells(&self) -> &[Flag] {
        &self.cells
    }

    /// The network that holds the patterns.
    pub fn network(&self) -> &Hopfield {
        &self.network
    }

    /// The patterns that the rule does not hold, as rows counted from 1.
    pub fn unstored(&self) -> Vec<usize> {
        self.network.unstored().into_iter().map(|pattern| pattern + 1).collect()
    }

    /// What `memory store` and `inspect` print as JSON.
    pub fn description(&self) -> Value {
        json!({
            "model": "memory",
            "rule": self.network.rule(),
            "patterns": self.network.patterns().nrows(),
            "cells": self.cells.len(),
            "inputs": self.cells.iter().map(|cell| &cell.name).collect::<Vec<_>>(),
            "unstored": self.unstored(),
        })
    }

    /// Completes each row of `cues`, in which a gap is an unknown cell. Columns match by name.
    pub fn recall(&self, cues: &Table) -> Result<Recalled, Error> {
        let ignored = Matcher::new(self.ignored.iter().map(String::as_str));
        let found = cues.names().iter().filter(|name| ignored.find(name).is_none()).count();
        let (finder, expected) = (Finder::new(cues), self.cells.len());
        if found != expected {
            let lacking = self.cells.iter().find(|cell| finder.column(&cell.name).is_none());
            let names = Matcher::new(self.cells.iter().map(|cell| cell.name.as_str()));
            let is_extra = |name: &&str| names.find(name).or(ignored.find(name)).is_none();
            let cure = match (lacking, cues.names().into_iter().find(is_extra)) {
                (None, Some(extra)) => format!("remove column {extra:?}"),
                (Some(cell), None) => format!("add column {:?}, empty if unknown", cell.name),
                _ => "give them the patterns' header".to_owned(),
            };
            return Err(Error::Setting(crate::message!(
                "the cues have {found} cells, and the stored patterns have {expected}; {cure}"
            )));
        }
        let columns = finder.columns(self.cells.iter().map(|cell| cell.name.as_str()))?;
        let values = cells::read(&self.cells, &columns)?;
        let cue = |row: usize| values.iter().map(|cells| cells[row]).collect::<Vec<_>>();
        let recalls = (0..cues.rows()).map(|row| self.network.recall(&cue(row)));
        let recalls = recalls.collect::<Result<Vec<_>, _>>()?;

        let places = Matcher::new(columns.iter().map(|column| column.name.as_str()));
        let completed = cues.columns().iter().map(|column| match places.find(&column.name) {
            Some(cell) => {
                let states = recalls.iter().map(|recall| recall.state[cell]);
                cells::write(&column.name, &self.cells[cell], states)
            }
            None => column.clone(),
        });
        Ok(Recalled { table: Table::new(completed.collect())?, recalls })
    }
}

impl Recalled {
    /// A sentence for each cue that did not settle, beyond doubt, on a stored pattern.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.recalls.iter().zip(1..).filter_map(|(recall, row): (_, usize)| {
            let what = match recall.outcome {
                Outcome::Stored(_) if !recall.ambiguous => return None,
                Outcome::Stored(pattern) => {
                    format!("pattern {}, but fits another at least as well", pattern + 1)
                }
                Outcome::Inverse(pattern) => {
                    format!("no stored pattern, but on the reverse of pattern {}", pattern + 1)
                }
                Outcome::Spurious { nearest, distance } => format!(
                    "no stored pattern; the nearest is pattern {}, which differs in {distance} of {} cells",
                    nearest + 1,
                    recall.state.len()
                ),
            };
            Some(format!("row {row} settled on {what}"))
        })
    }
}
