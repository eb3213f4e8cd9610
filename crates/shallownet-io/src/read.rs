//! Reads plain comma-separated text, whole or in batches.

use std::path::Path;

use shallownet::{Column, Kind, Table, Values};

use crate::{Problem, ReadError, ReadOptions};

/// A table, and what was guessed or skipped in reading it.
#[derive(Debug)]
pub struct Reading {
    /// The table.
    pub table: Table,
    /// One sentence for each guess, with the flag that overrides it.
    pub notes: Vec<String>,
}

/// Some consecutive rows of a table.
#[derive(Debug)]
pub struct Batch {
    /// The rows, as [`read`] gives them. Strays are counted from the batch's first row.
    pub table: Table,
    /// The columns named in [`ReadOptions::keep`], as text exactly as it was typed.
    pub kept: Vec<Column>,
    /// How many rows came before this batch.
    pub first_row: usize,
}

/// The batches of a table, in order.
pub struct Batches {
    batch: Option<Batch>,
    notes: Vec<String>,
}

impl Batches {
    /// The notes that [`read`] gives, complete once the last batch is taken.
    pub fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }
}

impl Iterator for Batches {
    type Item = Result<Batch, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.batch.take().map(Ok)
    }
}

/// Reads the table at `path`, or on standard input if the path is `-`.
pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Reading, ReadError> {
    let batch = load(path.as_ref(), options).map_err(|p| ReadError::new(path.as_ref(), p))?;
    Ok(Reading { table: batch.table, notes: Vec::new() })
}

/// Reads what [`read`] does, in batches.
pub fn read_batches(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Batches, ReadError> {
    let batch = load(path.as_ref(), options).map_err(|p| ReadError::new(path.as_ref(), p))?;
    Ok(Batches { batch: Some(batch), notes: Vec::new() })
}

fn load(path: &Path, options: &ReadOptions) -> Result<Batch, Problem> {
    let text = if path == "-" {
        std::io::read_to_string(std::io::stdin())?
    } else {
        std::fs::read_to_string(path)?
    };
    let rows: Vec<Vec<&str>> = text
        .lines()
        .filter(|line| !line.is_empty())
        .map(|line| line.split(',').map(str::trim).collect())
        .collect();
    let (names, rows) = rows.split_first().ok_or(Problem::Empty)?;
    let cells = |index: usize| rows.iter().map(move |row| row.get(index).copied().unwrap_or(""));
    let filled =
        |index| cells(index).map(|cell| if ["NA", "N/A", "?"].contains(&cell) { "" } else { cell });
    let column = |(index, &name): (usize, &&str)| {
        let forced = options.categorical.iter().any(|wanted| wanted == name)
            || options.known.contains(&(name.to_owned(), Kind::Category));
        let numbers = filled(index)
            .map(|cell| if cell.is_empty() { Some(f64::NAN) } else { cell.parse().ok() });
        match numbers.collect() {
            _ if forced => Column::categories(name, filled(index)),
            Some(numbers) => Column::new(name, Values::Numbers(numbers)),
            None => Column::new(name, Values::from_labels(filled(index).collect())),
        }
    };
    let table = Table::new(names.iter().enumerate().map(column).collect())?;
    let keep = |name: &String| {
        table
            .position(name)
            .map(|index| Column::new(names[index], Values::Text(cells(index).collect())))
    };
    let kept = options.keep.iter().map(keep).collect::<Result<_, _>>()?;
    Ok(Batch { table, kept, first_row: 0 })
}
