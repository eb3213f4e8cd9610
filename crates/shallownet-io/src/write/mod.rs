//! Writes a table, batch by batch, as CSV, a workbook or Parquet.

mod csv;
mod parquet;
mod xlsx;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use shallownet::{Column, Destination, DestinationError, Table, Threads, Values};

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

trait Format {
    fn header(&mut self, table: &Table) -> io::Result<()>;
    fn rows(&mut self, table: &Table) -> io::Result<()>;
    fn finish(self: Box<Self>) -> io::Result<()>;

    fn all_rows(&mut self, tables: &[Table], _: &Threads) -> io::Result<()> {
        tables.iter().try_for_each(|table| self.rows(table))
    }

    fn has_types(&self) -> bool {
        true
    }
}

/// Writes batches of rows under one header. A file appears only at [`TableWriter::finish`].
pub struct TableWriter {
    destination: Destination,
    format: Box<dyn Format>,
    /// The first batch's columns, without rows.
    columns: Option<Table>,
}

impl TableWriter {
    /// Writes .xlsx, .parquet or .tsv if the destination's name ends so, and else CSV.
    pub fn new(destination: &Destination) -> Result<Self, WriteError> {
        let extension = destination.path().extension().unwrap_or_default().to_ascii_lowercase();
        let terminal = destination.is_stdout() && io::stdout().is_terminal();
        let format: Box<dyn Format> = match extension.to_str() {
            Some("xlsx") => Box::new(Xlsx::new(destination.draft()?)),
            Some("parquet") => Box::new(Parquet::new(destination.draft()?)),
            Some("tsv") => Box::new(Csv::new(destination.draft()?, '\t', terminal)),
            Some("xls" | "xlsb" | "xlsm" | "ods" | "gz" | "zip" | "json") => {
                return Err(WriteError::Format(destination.path().to_owned()));
            }
            _ => Box::new(Csv::new(destination.draft()?, ',', terminal)),
        };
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
        Ok(self.format.finish().map_err(|cause| self.destination.failed(cause))?)
    }
}

/// Writes a whole table, as [`TableWriter`] does.
pub fn write(destination: &Destination, table: &Table) -> Result<(), WriteError> {
    let mut writer = TableWriter::new(destination)?;
    writer.write(table)?;
    writer.finish()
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
