//! The flags that override the reader's guesses, and loading tables and models.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use shallownet::{FileError, Memory, Model, Roles, Table, read_limited};
use shallownet_io::{
    DateOrder, Decimal, Delimiter, Encoding, ModelError, Percent, ReadOptions, read_model,
    read_model_from,
};

use crate::console::Console;

#[derive(clap::Args)]
#[command(next_help_heading = "Reading (guessed from the file unless given)")]
pub struct ReadFlags {
    /// What separates cells: comma, full-width, semicolon, tab, bar, space, aligned, none, or a character
    #[arg(long)]
    delimiter: Option<Delimiter>,
    /// The decimal mark: point or comma
    #[arg(long, value_name = "MARK")]
    decimal: Option<Decimal>,
    /// A text file's encoding, such as utf-8, utf-16le, windows-1252 or gbk
    #[arg(long)]
    encoding: Option<Encoding>,
    /// The first row names the columns
    #[arg(long, conflicts_with = "no_header")]
    header: bool,
    /// The first row is data, and columns are named 1, 2, …
    #[arg(long)]
    no_header: bool,
    /// A workbook's sheet, by name or position
    #[arg(long)]
    sheet: Option<String>,
    /// In a MAT-file: one of several networks, or the inputs and then the targets (repeatable)
    #[arg(long, value_name = "NAME")]
    variable: Vec<String>,
    /// Each column is a sample
    #[arg(long, conflicts_with = "no_transpose")]
    transpose: bool,
    /// Each row is a sample, however wide the table
    #[arg(long)]
    no_transpose: bool,
    /// How a percentage with no sign is written: whole (12) or fraction (0.12)
    #[arg(long, value_name = "SCALE")]
    percent: Option<Percent>,
    /// How to read 01/02/2024: dmy or mdy
    #[arg(long, value_name = "ORDER")]
    date_order: Option<DateOrder>,
    /// Read this column as categories (repeatable)
    #[arg(long, value_name = "COL")]
    categorical: Vec<String>,
    /// A further mark for a gap, such as -999 (repeatable)
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    missing: Vec<String>,
    /// A label that only looks like a gap, such as NA (repeatable)
    #[arg(long, value_name = "LABEL", allow_hyphen_values = true)]
    not_missing: Vec<String>,
    /// Keep apart labels that differ only in case
    #[arg(long)]
    keep_case: bool,
}

impl ReadFlags {
    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            delimiter: self.delimiter,
            decimal: self.decimal,
            encoding: self.encoding,
            header: (self.header || self.no_header).then_some(self.header),
            sheet: self.sheet.clone(),
            variables: self.variable.clone(),
            transpose: (self.transpose || self.no_transpose).then_some(self.transpose),
            percent: self.percent,
            date_order: self.date_order,
            categorical: self.categorical.clone(),
            missing: self.missing.clone(),
            not_missing: self.not_missing.clone(),
            keep_case: self.keep_case,
            ..ReadOptions::default()
        }
    }

    /// Loads a model. If a variable names a MAT-file's network, tables no longer look for it.
    pub fn model(&mut self, path: &Path) -> Result<Model> {
        explained(read_model(path, &mut self.variable), path)
    }

    /// The network in a MAT-file, unless it has none or the variables name something else.
    pub fn network(&self, path: &Path) -> Result<Option<Model>> {
        let mut others = self.variable.clone();
        match read_model(path, &mut others) {
            Err(ModelError::NoNetwork | ModelError::Mat(_)) => Ok(None),
            _ if !others.is_empty() => Ok(None),
            loaded => explained(loaded, path).map(Some),
        }
    }

    pub fn read(&self, path: &Path, console: &mut Console) -> Result<Table> {
        read_table(path, &self.options(), console)
    }

    /// Reads a training table, and tells `roles` which columns its files declare to be targets.
    pub fn read_for(
        &self,
        roles: &mut Roles,
        path: &Path,
        targets: Option<PathBuf>,
        console: &mut Console,
    ) -> Result<Table> {
        let mut reading = shallownet_io::read(path, &ReadOptions { targets, ..self.options() })?;
        reading.aim(roles);
        console.notes(reading.notes);
        Ok(reading.table)
    }

    /// As [`ReadFlags::read_for`], for a proof about one column. Gives it and those to leave out.
    pub fn read_for_proof(
        &self,
        mut roles: Roles,
        path: &Path,
        console: &mut Console,
    ) -> Result<(Table, Option<String>, Vec<String>)> {
        let table = self.read_for(&mut roles, path, None, console)?;
        if roles.targets.len() > 1 {
            bail!("{}: there are several targets; choose one with --target", file_name(path));
        }
        Ok((table, roles.targets.pop(), roles.ignore))
    }

    /// Reads more rows of a training table.
    pub fn read_like(
        &self,
        table: &Table,
        roles: &Roles,
        path: &Path,
        console: &mut Console,
    ) -> Result<Table> {
        let targets = roles.targets.iter().filter_map(|name| table.column(name).ok());
        let known_targets = targets.map(|column| column.name.clone()).collect();
        read_table(path, &ReadOptions { known_targets, ..self.options().like(table) }, console)
    }
}

pub fn read_table(path: &Path, options: &ReadOptions, console: &mut Console) -> Result<Table> {
    let reading = shallownet_io::read(path, options)?;
    console.notes(reading.notes);
    Ok(reading.table)
}

/// For a command that reads no table.
#[derive(clap::Args)]
pub struct ModelFlags {
    /// A file that train wrote, or a MAT-file with a network
    #[arg(value_name = "MODEL")]
    pub path: PathBuf,
    /// One of several networks in a MAT-file
    #[arg(long, value_name = "NAME")]
    variable: Option<String>,
}

impl ModelFlags {
    pub fn load(&self) -> Result<Model> {
        let bytes = read_limited(&self.path)?;
        explained(read_model_from(&bytes, self.variable.as_slice()), &self.path)
    }
}

fn explained(loaded: Result<Model, ModelError>, path: &Path) -> Result<Model> {
    match loaded {
        Err(ModelError::File(FileError::NotAModel)) if Memory::load(path).is_ok() => bail!(
            "{}: this is a memory, not a model; use it with `shallownet memory recall`",
            file_name(path)
        ),
        Err(ModelError::File(error)) => named(Err(error), path),
        loaded => loaded.with_context(|| file_name(path)),
    }
}

pub fn load_memory(path: &Path) -> Result<Memory> {
    named(Memory::load(path), path)
}

/// Names the file in an error that does not do so itself.
fn named<T>(loaded: Result<T, FileError>, path: &Path) -> Result<T> {
    match loaded {
        Err(error @ FileError::Io { .. }) => Err(error.into()),
        loaded => loaded.with_context(|| file_name(path)),
    }
}

/// How messages name a file.
pub fn file_name(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}
