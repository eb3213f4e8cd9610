//! Reads a table, whole or in batches. Both first survey the whole file, so they always agree.

use std::path::{Path, PathBuf};

use shallownet::table::{Notation, find_column};
use shallownet::{Column, Table};

use crate::columns::{Builder, plan, stray_notes, survey_rows};
use crate::layout::Body;
use crate::record::Record;
use crate::{Delimiter, Problem, ReadError, ReadOptions, source};

/// About how many cells a batch holds.
const BATCH_CELLS: usize = 1 << 17;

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

/// The batches of a table, in order. There is at least one, and none is empty.
pub struct Batches {
    path: PathBuf,
    options: ReadOptions,
    body: Body,
    columns: Vec<Builder>,
    kept: Vec<Builder>,
    notation: Notation,
    rows: usize,
    next_row: usize,
    notes: Vec<String>,
}

/// Reads the table at `path`, or on standard input if the path is `-`.
pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Reading, ReadError> {
    let path = path.as_ref();
    let whole = Batches::open(path, options, true).and_then(|mut batches| {
        let table = batches.take_rows(batches.rows)?.table;
        Ok(Reading { table, notes: batches.notes() })
    });
    whole.map_err(|problem| ReadError::new(path, problem))
}

/// Reads what [`read`] does in batches, so that memory does not grow with a text file's length.
/// A file that cannot be read is refused here, before the first batch.
pub fn read_batches(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Batches, ReadError> {
    let path = path.as_ref();
    Batches::open(path, options, false).map_err(|problem| ReadError::new(path, problem))
}

impl Batches {
    /// The number of rows in all batches together.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The notes that [`read`] gives, complete once the last batch is taken.
    pub fn notes(&self) -> Vec<String> {
        [self.notes.clone(), stray_notes(&self.columns)].concat()
    }

    fn open(path: &Path, options: &ReadOptions, whole: bool) -> Result<Self, Problem> {
        let source = source::open(path, options)?;
        let semicolons = source.delimiter == Some(Delimiter::Char(b';'));
        let mut body = Body::new(source, options)?;
        let mut notes = Vec::new();
        let (surveys, rows) = survey_rows(&mut body, whole, options, &mut notes)?;
        if rows == 0 {
            return Err(Problem::NoRows);
        }
        let (plans, notation) = plan(&body, surveys, semicolons, options, &mut notes)?;
        let columns: Vec<_> = plans.into_iter().map(Builder::new).collect();
        let names: Vec<_> = columns.iter().map(Builder::name).collect();
        let keep = |name: &String| find_column(&names, name).map(|found| columns[found].as_typed());
        let kept = options.keep.iter().map(keep).collect::<Result<_, _>>()?;
        body.rewind()?;
        let (path, options) = (path.to_owned(), options.clone());
        Ok(Self { path, options, body, columns, kept, notation, rows, next_row: 0, notes })
    }

    fn take_rows(&mut self, rows: usize) -> Result<Batch, Problem> {
        let first_row = self.next_row;
        self.next_row += rows;
        let builders = self.columns.iter_mut().chain(&mut self.kept);
        let mut unfinished: Vec<_> = builders.filter(|builder| !builder.is_finished()).collect();
        let mut record = Record::default();
        for row in first_row..if unfinished.is_empty() { first_row } else { self.next_row } {
            if !self.body.next(&mut record)? {
                return Err(Problem::Changed);
            }
            unfinished.iter_mut().for_each(|builder| builder.add(&record, row, &self.options));
        }
        let table = Table::new(self.columns.iter_mut().map(Builder::take).collect())?;
        let table = table.with_notation(self.notation.clone());
        Ok(Batch { table, kept: self.kept.iter_mut().map(Builder::take).collect(), first_row })
    }
}

impl Iterator for Batches {
    type Item = Result<Batch, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let rows =
            (BATCH_CELLS / self.columns.len()).clamp(16, 8192).min(self.rows - self.next_row);
        (rows > 0).then(|| {
            self.take_rows(rows).map_err(|problem| {
                self.next_row = self.rows;
                ReadError::new(&self.path, problem)
            })
        })
    }
}
