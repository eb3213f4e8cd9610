//! Reads a table, whole or in batches. Both first survey the whole file, so they always agree.

use std::collections::HashSet;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use shallownet::table::Notation;
use shallownet::{Column, Message, Roles, Setting, Table, message};

use crate::cell::units::PERCENT;
use crate::columns::{Builder, Plans, Survey, plan, stray_notes, survey_rows};
use crate::layout::{Body, beside};
use crate::record::{Record, Records};
use crate::source::{Input, Role};
use crate::wording::named;
use crate::{Problem, ReadError, ReadOptions, source};

/// About how many cells a batch holds.
const BATCH_CELLS: usize = 1 << 17;

/// A table, and what was guessed or skipped in reading it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The table.
    pub table: Table,
    /// One sentence for each guess, with the setting that overrides it.
    pub notes: Vec<Message>,
    /// The columns that came from a file of targets, or from a MAT-file's matrix of them.
    pub targets: Vec<String>,
    /// The columns that only label the rows, as a frame's stored index does.
    pub index: Vec<String>,
}

impl Reading {
    /// Has `roles` predict the file's own targets unless it names others, and leave out the index
    /// and any other targets unless it has a use for them.
    pub fn aim(&mut self, roles: &mut Roles) {
        let lists = roles.targets.iter().chain(&roles.ignore).chain(&roles.keep);
        let used = lists.chain(&roles.group).chain(&roles.row_weight);
        let used: Vec<_> = used.filter_map(|name| self.table.column(name).ok()).collect();
        let spare = |names: &[String]| -> Vec<String> {
            let is_spare = |name: &&String| used.iter().all(|column| column.name != **name);
            names.iter().filter(is_spare).cloned().collect()
        };
        let (targets, index) = (spare(&self.targets), spare(&self.index));
        if !index.is_empty() {
            let index = named("column", &index);
            self.notes
                .push(message!("left out the frame's index, {index}; {} keeps it", Setting::Keep));
        }
        if roles.targets.is_empty() { &mut roles.targets } else { &mut roles.ignore }
            .extend(targets);
        roles.ignore.extend(index);
    }
}

/// Some consecutive rows of a table.
#[derive(Debug)]
pub struct Batch {
    /// The rows, as [`read`] gives them. Strays are counted from the batch's first row.
    pub table: Table,
    /// The columns named in [`ReadOptions::keep`], as text exactly as it was typed.
    pub kept: Vec<Column>,
    /// The same columns as numbers or dates, each if it holds nothing else.
    pub kept_values: Vec<Column>,
    /// How many rows came before this batch.
    pub first_row: usize,
}

/// The batches of a table, in order. There is at least one, and none is empty.
pub struct Batches {
    path: PathBuf,
    options: ReadOptions,
    body: Body,
    columns: Vec<Builder>,
    /// As text, and as values.
    kept: Vec<[Builder; 2]>,
    notation: Notation,
    rows: usize,
    next_row: usize,
    notes: Vec<Message>,
}

/// Reads the table at `path`, or on standard input if the path is `-`.
pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Reading, ReadError> {
    let path = path.as_ref();
    let file = source::rereadable(path).map_err(|problem| ReadError::new(path, problem))?;
    read_from(file, path, options)
}

/// Reads a table from any source, such as bytes in an [`std::io::Cursor`]. Errors call it `name`.
pub fn read_from(
    source: impl Read + Seek + Send + 'static,
    name: impl AsRef<Path>,
    options: &ReadOptions,
) -> Result<Reading, ReadError> {
    let path = name.as_ref();
    let whole = Batches::open(Box::new(source), path, options, true).and_then(|mut batches| {
        let table = batches.take_rows(batches.rows)?.table;
        let names: HashSet<_> = table.names().into_iter().collect();
        let [targets, index] = [Role::Target, Role::Index].map(|role| {
            let fields = batches.body.fields.iter().filter(|field| field.role == role);
            fields
                .map(|field| field.name.clone())
                .filter(|name| names.contains(&name[..]))
                .collect()
        });
        Ok(Reading { table, notes: batches.notes(), targets, index })
    });
    whole.map_err(|problem| ReadError::new(path, problem))
}

/// Reads what [`read`] does in batches, so that memory does not grow with a text file's length.
/// A file that cannot be read is refused here, before the first batch.
pub fn read_batches(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Batches, ReadError> {
    let path = path.as_ref();
    source::rereadable(path)
        .and_then(|file| Batches::open(file, path, options, false))
        .map_err(|problem| ReadError::new(path, problem))
}

impl Batches {
    /// The number of rows in all batches together.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The notes that [`read`] gives, complete once the last batch is taken.
    pub fn notes(&self) -> Vec<Message> {
        [self.notes.clone(), stray_notes(&self.columns)].concat()
    }

    fn open(file: Input, path: &Path, options: &ReadOptions, whole: bool) -> Result<Self, Problem> {
        let source = match &options.targets {
            Some(targets) => beside::open(file, path, targets, options)?,
            None => source::open(file, path, options)?.turned(options.transpose)?,
        };
        let mut body = Body::new(source, options)?;
        let mut notes = Vec::new();
        let has_percentages = options.trained.units.values().any(|unit| unit == PERCENT);
        let thorough = has_percentages || !options.keep.is_empty();
        let blank = || Survey::new(whole, thorough);
        let (surveys, rows) = survey_rows(&mut body, blank, options, &mut notes)?;
        if rows == 0 {
            return Err(Problem::NoRows);
        }
        let Plans { columns, kept, notation } = plan(&body, surveys, options, &mut notes)?;
        let columns = columns.into_iter().map(Builder::new).collect();
        let kept = kept.into_iter().map(|plans| plans.map(Builder::new)).collect();
        body.rewind()?;
        let (path, options) = (path.to_owned(), options.clone());
        Ok(Self { path, options, body, columns, kept, notation, rows, next_row: 0, notes })
    }

    fn take_rows(&mut self, rows: usize) -> Result<Batch, Problem> {
        let first_row = self.next_row;
        self.next_row += rows;
        let builders = self.columns.iter_mut().chain(self.kept.as_flattened_mut());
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
        let (kept, kept_values) = self.kept.iter_mut().map(|[a, b]| (a.take(), b.take())).unzip();
        Ok(Batch { table, kept, kept_values, first_row })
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
