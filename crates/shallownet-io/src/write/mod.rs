//! Writes a table, batch by batch, as CSV, a workbook or Parquet.

mod csv;
mod parquet;
mod xlsx;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use shallownet::{Column, Destination, DestinationError, Draft, Table, Threads, Values};

use self::{csv::Csv, parquet::Parquet, xlsx::Xlsx};

/// Why a table cannot be written.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
#[non_exhaustive]
pub enum WriteError {
    #[error(transparent)]
    Destination(#[from] DestinationError),
    #[error("cannot write {0:?} in that format; end the name in .csv, .tsv, .xlsx or .parquet")]
    Format(PathBuf),
    #[error("every batch must have the same columns as the first")]
    ColumnsChanged,
}

impl WriteError {
    /// Whether the reader at the other end of a pipe has left, which is no fault.
    pub fn is_broken_pipe(&self) -> bool {
        matches!(self, Self::Destination(error) if error.is_broken_pipe())
    }
}

trait Format<W> {
    fn header(&mut self, table: &Table) -> io::Result<()>;
    fn rows(&mut self, table: &Table) -> io::Result<()>;
    fn finish(self: Box<Self>) -> io::Result<W>;

    fn all_rows(&mut self, tables: &[Table], _: &Threads) -> io::Result<()> {
        tables.iter().try_for_each(|table| self.rows(table))
    }

    fn has_types(&self) -> bool {
        true
    }
}

/// The format that `path` ends in. Nothing is opened for one that cannot be written.
fn format_of<W: Write + Send + 'static>(
    path: &Path,
    terminal: bool,
    open: impl FnOnce() -> Result<W, WriteError>,
) -> Result<Box<dyn Format<W>>, WriteError> {
    Ok(match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("xlsx") => Box::new(Xlsx::new(open()?)),
        Some("parquet") => Box::new(Parquet::new(open()?)),
        Some("tsv") => Box::new(Csv::new(open()?, '\t', terminal)),
        Some("xls" | "xlsb" | "xlsm" | "ods" | "gz" | "zip" | "json") => {
            return Err(WriteError::Format(path.to_owned()));
        }
        _ => Box::new(Csv::new(open()?, ',', terminal)),
    })
}

/// Writes batches of rows under one header. A file appears only at [`TableWriter::finish`].
pub struct TableWriter {
    destination: Destination,
    format: Box<dyn Format<Draft>>,
    /// The first batch's columns, without rows.
    columns: Option<Table>,
}

impl TableWriter {
    /// Writes .xlsx, .parquet or .tsv if the destination's name ends so, and else CSV.
    pub fn new(destination: &Destination) -> Result<Self, WriteError> {
        let terminal = destination.is_stdout() && io::stdout().is_terminal();
        let format = format_of(destination.path(), terminal, || Ok(destination.draft()?))?;
        Ok(Self { destination: destination.clone(), format, columns: None })
    }

    /// Whether the format tells numbers and dates from text.
    pub fn has_types(&self) -> bool {
        self.format.has_types()
    }

    /// Appends the rows of `table`.
    pub fn write(&mut self, table: &Table) -> Result<(), WriteError> {
        self.write_all(std::slice::from_ref(table), Threads::ONE)
    }

    /// Appends the rows of each of `tables`.
    pub fn write_all(&mut self, tables: &[Table], threads: &Threads) -> Result<(), WriteError> {
        let failed = |cause| self.destination.failed(cause);
        let kinds = |table: &Table| table.columns().iter().map(Column::kind).collect::<Vec<_>>();
        for table in tables {
            match &self.columns {
                Some(first) if first.names() == table.names() && kinds(first) == kinds(table) => {}
                Some(_) => return Err(WriteError::ColumnsChanged),
                None => {
                    self.format.header(table).map_err(failed)?;
                    self.columns = Some(table.take(&[]));
                }
            }
        }
        Ok(self.format.all_rows(tables, threads).map_err(failed)?)
    }

    /// Completes the output and puts it in place.
    pub fn finish(self) -> Result<(), WriteError> {
        Ok(self
            .format
            .finish()
            .and_then(Draft::commit)
            .map_err(|cause| self.destination.failed(cause))?)
    }
}

/// Writes a whole table, as [`TableWriter`] does.
pub fn write(destination: &Destination, table: &Table) -> Result<(), WriteError> {
    let mut writer = TableWriter::new(destination)?;
    writer.write(table)?;
    writer.finish()
}

/// What a [`TableWriter`] would put in a file of this name, for `batches` with the same columns.
pub fn to_bytes(name: impl AsRef<Path>, batches: &[Table]) -> Result<Vec<u8>, WriteError> {
    let (path, failed) =
        (name.as_ref(), |cause| DestinationError::Io { path: name.as_ref().to_owned(), cause });
    let mut format = format_of(path, false, || Ok(Vec::new()))?;
    batches.first().map_or(Ok(()), |first| format.header(first)).map_err(failed)?;
    format.all_rows(batches, Threads::ONE).map_err(failed)?;
    Ok(format.finish().map_err(failed)?)
}

enum Cell<'a> {
    Gap,
    Number(f64),
    /// Days since 1970.
    Date(f64),
    Text(&'a str),
}

fn cell(column: &Column, row: usize) -> Cell<'_> {
    match &column.values {
        _ if column.is_gap(row) => Cell::Gap,
        Values::Numbers(numbers) => Cell::Number(numbers[row]),
        Values::Dates(days) => Cell::Date(days[row]),
        Values::Categories(labels) | Values::Text(labels) => {
            labels.get(row).map_or(Cell::Gap, Cell::Text)
        }
    }
}
