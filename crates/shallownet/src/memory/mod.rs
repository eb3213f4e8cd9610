//! An associative memory whose patterns are the rows of a table of two-valued cells.

mod cells;
mod file;
mod labels;
mod recall;

pub use recall::Recalled;

use std::collections::HashMap;

use ndarray::Array2;
use serde_json::{Value, json};
use shallownet_core::memory::{Hopfield, Rule};

use self::labels::{Label, names_the_patterns};
use crate::table::Raster;
use crate::wording::{clipped, count, listed, number, quoted};
use crate::{Column, Error, Flag, Message, Setting, Table, message};

/// Stored patterns, with the names and the two values of their cells, and what goes with each.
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
    labels: Vec<Label>,
    /// If there is one, the cells are its pixels, in its order.
    raster: Option<Raster>,
    network: Hopfield,
}

/// How a table becomes a [`Memory`]. Columns are given by name, or else by position from 1.
///
/// ```
/// use shallownet::{Column, MemorySpec, Table};
///
/// let looks = |yellow: &[f64], oval: &[f64]| {
///     vec![Column::numbers("yellow", yellow.to_vec()), Column::numbers("oval", oval.to_vec())]
/// };
/// let mut fruit = looks(&[1.0, 0.0], &[1.0, 0.0]);
/// fruit.push(Column::categories("taste", ["sour", "sweet"]));
/// let spec = MemorySpec { labels: vec!["taste".into()], ..MemorySpec::default() };
/// let (memory, _notes) = spec.store(&Table::new(fruit)?)?;
/// let recalled = memory.recall(&Table::new(looks(&[1.0], &[f64::NAN]))?)?;
/// assert_eq!(recalled.labels[0].as_deref(), Some("sour"));
/// # Ok::<(), shallownet::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct MemorySpec {
    /// How the patterns become weights.
    pub rule: Rule,
    /// Columns to leave out.
    pub ignore: Vec<String>,
    /// Columns to recall with the patterns. So are those beside a picture's pixels, and those that
    /// have a different word for each pattern.
    pub labels: Vec<String>,
    /// The cells are pictures this many pixels wide.
    pub width: Option<usize>,
}

impl MemorySpec {
    /// Stores each row of `table`. The notes say what was guessed, and what is not held.
    pub fn store(&self, table: &Table) -> Result<(Memory, Vec<Message>), Error> {
        let find = |names: &[String]| -> Result<Vec<&Column>, Error> {
            let mut found: Vec<&Column> = Vec::new();
            for name in names {
                let column = table.column(name)?;
                found.extend(found.iter().all(|own| own.name != column.name).then_some(column));
            }
            Ok(found)
        };
        let (ignored, named) = (find(&self.ignore)?, find(&self.labels)?);
        let is_in = |list: &[&Column], own: &Column| list.iter().any(|it| it.name == own.name);
        if let Some(both) = named.iter().find(|own| is_in(&ignored, own)) {
            let (first, second) = (Setting::Label, Setting::Ignore);
            return Err(Error::TwoRoles { column: both.name.clone(), first, second });
        }
        let is_free = |own: &&Column| !is_in(&ignored, own) && !is_in(&named, own);
        let free: Vec<&Column> = table.columns().iter().filter(is_free).collect();
        let (columns, guessed, raster) = self.part(table, &free)?;

        let mut notes = Vec::new();
        if !guessed.is_empty() && raster.is_none() {
            let names = quoted(&guessed.iter().map(|own| &own.name).collect::<Vec<_>>());
            notes.push(message!(
                "took {names} as the patterns' label; {} leaves a column out",
                Setting::Ignore
            ));
        }
        let greys = raster.as_ref().and_then(|_| cells::greys(&columns));
        let cells = match greys {
            Some([paper, ink]) => {
                let half = number(paper.midpoint(ink));
                notes.push(message!("a cell has two values, so greys above {half} became ink"));
                columns.iter().map(|own| cells::between(&own.name, [paper, ink])).collect()
            }
            None => cells::describe(&columns)?,
        };
        let values = cells::read(&cells, &columns, greys.is_some())?;
        let patterns = Array2::from_shape_fn((table.rows(), cells.len()), |(row, cell)| {
            values[cell][row] == Some(true)
        });
        let memory = Memory {
            cells,
            ignored: ignored.iter().map(|own| own.name.clone()).collect(),
            labels: named.into_iter().chain(guessed).map(Label::of).collect(),
            raster,
            network: Hopfield::store(patterns.view(), self.rule)?,
        };
        notes.extend(memory.notes());
        Ok((memory, notes))
    }

    /// Parts the columns that have no role yet into cells and labels.
    fn part<'a>(&self, table: &Table, free: &[&'a Column]) -> Result<Parts<'a>, Error> {
        let whole = table.raster().and_then(|raster| {
            let places = raster.places(free.iter().map(|own| own.name.as_str()));
            Some((raster, places.into_iter().collect::<Option<Vec<usize>>>()?))
        });
        let (cells, labels, raster): Parts = match whole {
            Some((raster, places)) => {
                let mut labels: Vec<_> = free.iter().copied().map(Some).collect();
                let cells = places.iter().filter_map(|&place| labels[place].take()).collect();
                // The last column is the chief label, as it is the target in training.
                (cells, labels.into_iter().flatten().rev().collect(), Some(raster.clone()))
            }
            None => {
                let (labels, cells) = free.iter().partition(|own| names_the_patterns(own, free));
                (cells, labels, None)
            }
        };
        let names = || cells.iter().map(|own| own.name.clone()).collect();
        let cut = self.width.map(|width| Raster::cut(names(), width)).transpose()?;
        Ok((cells, labels, cut.or(raster)))
    }
}

/// Cells, labels, and the picture that the cells make.
type Parts<'a> = (Vec<&'a Column>, Vec<&'a Column>, Option<Raster>);

impl Memory {
    /// Stores each row of `table`, less the columns in `ignore`. [`MemorySpec`] has more options.
    pub fn store(table: &Table, rule: Rule, ignore: &[String]) -> Result<Self, Error> {
        Ok(MemorySpec { rule, ignore: ignore.to_vec(), ..MemorySpec::default() }.store(table)?.0)
    }

    /// Each cell's column, with the labels for −1 and +1.
    pub fn cells(&self) -> &[Flag] {
        &self.cells
    }

    /// The picture whose pixels the cells are, row by row.
    pub fn raster(&self) -> Option<&Raster> {
        self.raster.as_ref()
    }

    /// The columns that are recalled with the patterns.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.labels.iter().map(|label| label.name.as_str())
    }

    /// The first label of a pattern, which is counted from 0.
    fn label(&self, pattern: usize) -> Option<&str> {
        self.labels.first()?.values.get(pattern).map(String::as_str).filter(|own| !own.is_empty())
    }

    /// All that goes with a pattern, which is counted from 0.
    pub fn labels_of(&self, pattern: usize) -> impl Iterator<Item = &str> {
        let values = self.labels.iter().filter_map(move |label| label.values.get(pattern));
        values.map(String::as_str).filter(|own| !own.is_empty())
    }

    /// Such as `pattern 3`, or with its labels `pattern 3 (lemon, sour)`. It is counted from 0.
    pub fn name(&self, pattern: usize) -> String {
        let values: Vec<_> = self.labels_of(pattern).map(|own| clipped(own, 40)).collect();
        match values.is_empty() {
            true => format!("pattern {}", pattern + 1),
            false => format!("pattern {} ({})", pattern + 1, listed(values.into_iter(), 4)),
        }
    }

    /// The network that holds the patterns.
    pub fn network(&self) -> &Hopfield {
        &self.network
    }

    /// The patterns that the rule does not hold, as rows counted from 1.
    pub fn unstored(&self) -> Vec<usize> {
        self.network.unstored().into_iter().map(|pattern| pattern + 1).collect()
    }

    /// Such as "10 patterns of 35 cells, by the projection rule".
    pub fn in_words(&self) -> String {
        let (patterns, cells) = self.network.patterns().dim();
        let rule = match self.network.rule() {
            Rule::Projection => "the projection rule",
            Rule::Hebb => "Hebb's rule",
        };
        format!("{} of {}, by {rule}", count(patterns, "pattern"), count(cells, "cell"))
    }

    /// Which patterns cannot be recalled, and why.
    pub fn notes(&self) -> Vec<Message> {
        let rows = self.unstored();
        let cure = match self.network.rule() {
            Rule::Projection => message!("store fewer patterns than there are cells"),
            Rule::Hebb => {
                message!("use {}, or store fewer patterns", Setting::Rule.is("projection"))
            }
        };
        let names = listed(rows.iter().map(|row| format!("row {row}")), 10);
        let unstored = (!rows.is_empty()).then(|| {
            message!(
                "{} cannot be stored, as the rule does not hold {} ({names}); {}",
                count(rows.len(), "pattern"),
                if rows.len() == 1 { "it" } else { "them" },
                cure
            )
        });
        let pairs = self.disputed().into_iter();
        let pairs = listed(pairs.map(|pair| pair.map(|own| self.name(own)).join(" and ")), 3);
        let disputed = (!pairs.is_empty())
            .then(|| message!("{pairs} have the same cells, so recall gives the earlier label"));
        unstored.into_iter().chain(disputed).collect()
    }

    /// Each pattern that repeats an earlier one under other labels, after the earliest.
    fn disputed(&self) -> Vec<[usize; 2]> {
        let (patterns, mut first) = (self.network.patterns(), HashMap::new());
        let pairs = patterns
            .outer_iter()
            .zip(0..)
            .map(|(cells, at)| [*first.entry(cells).or_insert(at), at]);
        pairs
            .filter(|&[a, b]| self.labels.iter().any(|own| own.values[a] != own.values[b]))
            .collect()
    }

    /// What `memory store` and `inspect` print as JSON.
    pub fn description(&self) -> Value {
        json!({
            "model": "memory",
            "rule": self.network.rule(),
            "patterns": self.network.patterns().nrows(),
            "cells": self.cells.len(),
            "inputs": self.cells.iter().map(|cell| &cell.name).collect::<Vec<_>>(),
            "labels": self.labels().collect::<Vec<_>>(),
            "height": self.raster().map(Raster::height),
            "width": self.raster().map(Raster::width),
            "unstored": self.unstored(),
        })
    }
}
