//! Reads a table, whole or in batches. Both first survey the whole file, so they always agree.

use std::collections::HashSet;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use shallownet::table::{Notation, Raster};
use shallownet::{Column, Message, Roles, Setting, Table, message};

use crate::cell::units::PERCENT;
use crate::columns::{Builder, Plans, Spool, plan, stray_notes, survey_rows};
use crate::layout::{Body, beside};
use crate::record::{Record, Records};
use crate::source::{Place, Role};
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
        let notes = self.aimed(roles);
        self.notes.extend(notes);
    }

    /// As [`Reading::aim`], but it gives its notes back, so one reading can serve many fits.
    pub fn aimed(&self, roles: &mut Roles) -> Vec<Message> {
        let mut notes = Vec::new();
        let lists = roles.targets.iter().chain(&roles.ignore).chain(&roles.keep);
        let used = lists.chain(&roles.group).chain(&roles.row_weight);
        let used: Vec<_> = used.filter_map(|name| self.table.column(name).ok()).collect();
        let spare = |names: &[String]| -> Vec<String> {
            let is_spare = |name: &&String| used.iter().all(|column| column.name != **name);
            names.iter().filter(is_spare).cloned().collect()
        };
        let (targets, index) = (spare(&self.targets), spare(&self.index));
        // Beside pictures it holds their files' names, which nobody expects to be an input.
        if !index.is_empty() && self.table.raster().is_none() {
            let index = named("column", &index);
            notes.push(message!("left out the frame's index, {index}; {} keeps it", Setting::Keep));
        }
        if roles.targets.is_empty() { &mut roles.targets } else { &mut roles.ignore }
            .extend(targets);
        roles.ignore.extend(index);
        if let Some(raster) = self.table.raster().filter(|_| roles.targets.is_empty()) {
            // The last column is the usual target, but nobody means to predict a picture's corner.
            let (pixels, names) = (raster.names(), self.table.names());
            if names.last().is_some_and(|last| pixels.iter().any(|own| own == last)) {
                let pixels: HashSet<&str> = pixels.iter().map(String::as_str).collect();
                let is_free = |name: &&str| {
                    !pixels.contains(name) && used.iter().all(|own| own.name != *name)
                };
                let target = names.into_iter().rfind(is_free);
                notes.extend(target.is_none().then(|| message!(
                    "the pictures have no labels; in text art, write each one's on the line above it"
                )));
                roles.targets.push(target.unwrap_or(source::LABEL).to_owned());
            }
        }
        notes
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
    spool: Spool,
    columns: Vec<Builder>,
    /// As text, and as values.
    kept: Vec<[Builder; 2]>,
    notation: Notation,
    rows: usize,
    next_row: usize,
    notes: Vec<Message>,
}

/// Reads the table or the pictures at `path`, which may be a folder of PNG files, or on standard input if the path is `-`.
pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Reading, ReadError> {
    let path = path.as_ref();
    let place = options.files.find(path).map_err(|problem| ReadError::new(path, problem))?;
    read_whole(place, path, options)
}

/// Reads a table from any source, such as bytes in an [`std::io::Cursor`]. Errors call it `name`.
pub fn read_from(
    source: impl Read + Seek + Send + 'static,
    name: impl AsRef<Path>,
    options: &ReadOptions,
) -> Result<Reading, ReadError> {
    read_whole(Place::File(Box::new(source)), name.as_ref(), options)
}

fn read_whole(place: Place, path: &Path, options: &ReadOptions) -> Result<Reading, ReadError> {
    let whole = Batches::open(place, path, options, true).and_then(|mut batches| {
        let table = batches.take_batch()?.table;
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
    options
        .files
        .find(path)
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

    fn open(file: Place, path: &Path, options: &ReadOptions, whole: bool) -> Result<Self, Problem> {
        let source = match &options.targets {
            Some(targets) => beside::open(file, path, targets, options)?,
            None => source::open(file, path, options)?.turned(options.transpose)?,
        };
        let mut body = Body::new(source, options)?;
        // Larger pictures hold all the columns that a model asks for, and would be cropped unseen.
        let given = Raster::among(body.fields.iter().map(|field| field.name.as_str()));
        if let Some((learnt, given)) = options.trained.raster.as_ref().zip(given)
            && given.pixels() > learnt.pixels()
        {
            let (found, expected) = (given.to_string(), learnt.to_string());
            return Err(Problem::UntrainedSize { found, expected });
        }
        let mut notes = Vec::new();
        let has_percentages = options.trained.units.values().any(|unit| unit == PERCENT);
        let thorough = has_percentages || !options.keep.is_empty();
        let sifting = body.are_pictures.then(|| ReadOptions { every_row: true, ..options.clone() });
        let width = body.fields.len();
        let batch_rows =
            if whole { usize::MAX } else { (BATCH_CELLS / width.max(1)).clamp(16, 8192) };
        let (mut spool, sifting) =
            (Spool::new(batch_rows, width), sifting.as_ref().unwrap_or(options));
        let (surveys, rows) = survey_rows(&mut body, &mut spool, thorough, sifting, &mut notes)?;
        if rows == 0 {
            return Err(Problem::NoRows);
        }
        let Plans { columns, kept, notation } = plan(&body, surveys, options, &mut notes)?;
        let columns = columns.into_iter().map(Builder::new).collect();
        let kept = kept.into_iter().map(|plans| plans.map(Builder::new)).collect();
        body.rewind()?;
        let (path, options) = (path.to_owned(), options.clone());
        Ok(Self { path, options, body, spool, columns, kept, notation, rows, next_row: 0, notes })
    }

    fn take_batch(&mut self) -> Result<Batch, Problem> {
        let first_row = self.next_row;
        self.next_row += self.spool.batch_rows.min(self.rows - first_row);
        let builders = self.columns.iter_mut().chain(self.kept.as_flattened_mut());
        let mut unfinished: Vec<_> = builders.filter(|builder| !builder.is_finished()).collect();
        let mut record = Record::default();
        for row in first_row..if unfinished.is_empty() { first_row } else { self.next_row } {
            if !self.body.next(&mut record)? {
                return Err(Problem::Changed);
            }
            unfinished.iter_mut().for_each(|builder| builder.add(&record, row, &self.options));
        }
        let mut spooled = self.spool.read(first_row / self.spool.batch_rows)?;
        let mut take = |builder: &mut Builder| builder.take(&mut spooled);
        let table = Table::new(self.columns.iter_mut().map(&mut take).collect())?;
        let table = table.with_notation(self.notation.clone());
        let (kept, kept_values) = self.kept.iter_mut().map(|[a, b]| (take(a), take(b))).unzip();
        Ok(Batch { table, kept, kept_values, first_row })
    }
}

impl Iterator for Batches {
    type Item = Result<Batch, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        (self.next_row < self.rows).then(|| {
            self.take_batch().map_err(|problem| {
                self.next_row = self.rows;
                ReadError::new(&self.path, problem)
            })
        })
    }
}
