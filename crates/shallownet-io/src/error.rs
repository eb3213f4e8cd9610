//! Why a table cannot be read.

use std::io;
use std::path::Path;

use shallownet::TableError;
use shallownet::wording::printable;

use crate::limits::{MAX_COLUMNS, MAX_LINE_BYTES, MAX_SHEET_CELLS, MAX_UNPACKED_BYTES};

/// A file that cannot be read as a table.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {problem}")]
pub struct ReadError {
    /// The path as it was given, or "standard input".
    pub file: String,
    /// What is wrong with it.
    pub problem: Problem,
}

impl ReadError {
    pub(crate) fn new(path: &Path, problem: Problem) -> Self {
        let file = match &*path.to_string_lossy() {
            "-" => "standard input".to_owned(),
            name => printable(name).into_owned(),
        };
        Self { file, problem }
    }
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum Problem {
    #[error("there is no such file; check the name and the folder")]
    NotFound,
    #[error("this is a folder; name a file in it")]
    Folder,
    #[error("cannot read it: {0}")]
    Io(#[from] io::Error),
    #[error("the file is empty; a table needs at least one row")]
    Empty,
    #[error("there is a header but no rows; add rows, or pass --no-header if that line is one")]
    NoRows,
    #[error("every cell is a gap; a table needs at least one value")]
    NoValues,
    #[error(
        "this is not text, a workbook or Parquet; if it is UTF-16 text, pass --encoding utf-16le"
    )]
    Binary,
    #[error("this is {0}, not a table; give a CSV file, a workbook or Parquet")]
    NotATable(&'static str),
    #[error("cannot read it as {format} ({}); save it again, or as CSV", printable(.cause))]
    Damaged { format: &'static str, cause: String },
    #[error("there is no sheet {wanted:?}; the sheets are {sheets}")]
    UnknownSheet { wanted: String, sheets: String },
    #[error("only a workbook has sheets; leave out --sheet")]
    NoSheets,
    #[error(
        "line {line} has {found} cells but the table has {expected} columns; correct the line, \
         quote any cell that holds the delimiter, or pass --delimiter or --no-header"
    )]
    Ragged { line: usize, found: usize, expected: usize },
    #[error(
        "line {line} is a second header that differs from the first; give each table its own \
         file, or give both the same columns in the same order"
    )]
    SecondHeader { line: usize },
    #[error(
        "row {row}, column {column:?}: {cell:?} could be a fraction or thousands, and the rest \
         of the file does not show which; pass --decimal point or --decimal comma"
    )]
    AmbiguousNumber { row: usize, column: String, cell: String },
    #[error(
        "row {row}, column {column:?}: {cell:?} could have the day or the month first, and the \
         rest of the file does not show which; pass --date-order dmy or --date-order mdy"
    )]
    AmbiguousDate { row: usize, column: String, cell: String },
    #[error(
        "column {column:?} is in {found}, but the training table's was in {trained}; convert it to \
         {trained}"
    )]
    OtherUnit { column: String, found: &'static str, trained: String },
    #[error(
        "line {line} has more than {MAX_COLUMNS} columns, which is the limit; put one sample in \
         each row, or keep fewer columns"
    )]
    TooManyColumns { line: usize },
    #[error(
        "line {line} is longer than the limit of {} MiB; check that this is a table",
        MAX_LINE_BYTES >> 20
    )]
    LineTooLong { line: usize },
    #[error("it unpacks to more than the limit of {} MiB; give it as plain CSV", MAX_UNPACKED_BYTES >> 20)]
    UnpacksTooLarge,
    #[error(
        "its cells span {rows} rows by {columns} columns, past the limit of {MAX_SHEET_CELLS} \
         cells; delete any stray cell far from the table, or give it as CSV"
    )]
    TooManyCells { rows: u64, columns: u64 },
    #[error("column {0:?} holds lists or records; flatten it or leave it out of the file")]
    Nested(String),
    #[error("the file changed while it was being read; try again when it is complete")]
    Changed,
    #[error(transparent)]
    Column(#[from] TableError),
}
