//! Why a table cannot be read.

use std::io;
use std::path::Path;

use shallownet::Setting::{
    DateOrder, Decimal, Delimiter, Encoding, Header, Percent, Sheet, Transpose, Variables,
};
use shallownet::table::Raster;
use shallownet::wording::printable;
use shallownet::{Message, TableError, explained_error, message};

use crate::limits::{
    MAX_ART_BYTES, MAX_COLUMNS, MAX_LINE_BYTES, MAX_SHEET_CELLS, MAX_UNPACKED_BYTES,
};

/// A file that cannot be read as a table.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {problem}")]
#[non_exhaustive]
pub struct ReadError {
    /// The path as it was given, or "standard input".
    pub file: String,
    /// What is wrong with it.
    pub problem: Problem,
}

impl ReadError {
    pub(crate) fn new(path: &Path, problem: Problem) -> Self {
        if let Problem::InTargets(error) = problem {
            return *error;
        }
        let file = match &*path.to_string_lossy() {
            "-" => "standard input".to_owned(),
            name => printable(name).into_owned(),
        };
        Self { file, problem }
    }

    /// What is wrong and how to mend it, for an interface to spell.
    pub fn message(&self) -> Message {
        message!("{}: {}", &self.file, self.problem.message())
    }
}

explained_error! {
    /// What is wrong with a file.
    #[derive(Debug)]
    pub enum Problem {
        NotFound => "there is no such file; check the name and the folder";
        Folder => "this is a folder with no PNG file in it or in its own folders; name a table, or a folder of PNG pictures";
        InPicture { picture: String, problem: Box<Problem> } => "{picture}: {}", problem.message();
        PictureSize { height: usize, width: usize }
            => "it is {width} wide and {height} high, and the limit is {} pixels; scale it down, or leave an empty line between pictures",
            Raster::MAX_PIXELS.to_string();
        UnequalPictures { found: String, expected: String, other: String }
            => "it is {found}, but {other} is {expected}; give all pictures one size";
        UntrainedSize { found: String, expected: String }
            => "the pictures are {found}, but those that were learnt are {expected}; give them that size";
        RaggedPicture { line: usize, found: usize, expected: usize }
            => "line {line} has {found} pixels, but the rows of the first picture have {expected}; correct it, or if this is a table pass {}", Delimiter;
        StrayMark { line: usize, mark: char, ink: char, paper: char }
            => "line {line} has {mark:?} in a picture that is drawn with {ink:?} and {paper:?}; use one of those, or '?' for a pixel that is unknown";
        TooManyPixels
            => "the pictures have more than {MAX_SHEET_CELLS} pixels in all, which is the limit; use fewer or smaller ones";
        TooMuchArt
            => "this text art is longer than the limit of {} MiB; give it as a table, with a row for each picture", (MAX_ART_BYTES >> 20).to_string();
        Empty => "the file is empty; a table needs at least one row";
        NoRows
            => "there is a header but no rows; add rows, or pass {} if that line is one", Header.turned(false);
        NoValues => "every cell is a gap; a table needs at least one value";
        Binary
            => "this is not text, a workbook, Parquet or a MAT-file of version 5 to 7; if it is UTF-16 \
                text, pass {}", Encoding.is("utf-16le");
        NotATable(what: &'static str)
            => "this is {what}, not a table; give a CSV file, a workbook or Parquet";
        OtherFormat { format: &'static str, cure: &'static str }
            => "this is {format}, which cannot be read; {cure}";
        Damaged { format: &'static str, cause: String }
            => "cannot read it as {format} ({}); save it again, or as CSV", printable(cause);
        UnknownSheet { wanted: String, sheets: String }
            => "there is no sheet {wanted:?}; the sheets are {sheets}";
        TwoSheets { active: String, first: String }
            => "sheet {active} is open, but sheet {first} comes first and is fuller; pick one with {}", Sheet;
        NotCalculated { sheet: String, cell: String }
            => "the formula in cell {cell} of sheet {sheet} has no stored value; recalculate the \
                workbook in a spreadsheet program, and save it";
        Variables { reason: String, held: String }
            => "{reason}; name the inputs and then the targets, each with {}. It holds {held}", Variables;
        NoTranspose(format: &'static str)
            => "{format} always has a sample in each row; leave out {}", Transpose;
        NoVariables => "only a MAT-file has variables; leave out {}", Variables;
        Orientation { rows: usize, columns: usize }
            => "it has {rows} rows of {columns} numbers and no header; pass {} if each column is a \
                sample, or {} if each row is", Transpose, Transpose.turned(false);
        AmbiguousHeader { line: usize }
            => "line {line} could be a header or a row; pass {} or {}",
            Header.turned(true), Header.turned(false);
        UnequalRows { rows: usize, targets: usize }
            => "it has {rows} rows, but the file of targets has {targets}; give one for each row";
        OtherOrder { row: usize, column: String, cell: String, other: String }
            => "row {row}, column {column:?} is {cell:?}, but {other:?} in the file of targets; put \
                both in one order, or rename one of the columns";
        InTargets(error: Box<ReadError>) => "{}", error.message();
        NoSheets => "only a workbook has sheets; leave out {}", Sheet;
        Ragged { line: usize, found: usize, expected: usize }
            => "line {line} has {found} cells but the table has {expected} columns; correct the line, \
                quote any cell that holds the delimiter, or pass {} or {}", Delimiter, Header.turned(false);
        SecondHeader { line: usize }
            => "line {line} is a second header that differs from the first; give each table its own \
                file, or give both the same columns in the same order";
        AmbiguousNumber { row: usize, column: String, cell: String, alone: bool }
            => "row {row}, column {column:?}: {cell:?} could be a fraction or thousands, and {} does \
                not show which; pass {} or {}", witness(*alone), Decimal.is("point"), Decimal.is("comma");
        AmbiguousDate { row: usize, column: String, cell: String, alone: bool }
            => "row {row}, column {column:?}: {cell:?} could have the day or the month first, and {} \
                does not show which; pass {} or {}",
            witness(*alone), DateOrder.is("dmy"), DateOrder.is("mdy");
        AmbiguousPercent { column: String, cell: String }
            => "column {column:?}: the training table does not show the scale of {cell}; write \
                percentages as it did, or pass {} if a bare 12 is 12%, or {} if 0.12 is",
            Percent.is("whole"), Percent.is("fraction");
        TwoUnits { column: String, one: &'static str, other: &'static str }
            => "column {column:?} is in both {one} and {other}; convert it to the training table's unit";
        OtherUnit { column: String, found: &'static str, trained: String }
            => "column {column:?} is in {found}, but the training table's was in {trained}; convert it \
                to {trained}";
        TooManyColumns { line: usize }
            => "line {line} has more than {MAX_COLUMNS} columns, which is the limit; put one sample in \
                each row, or keep fewer columns";
        LineTooLong { line: usize }
            => "line {line} is longer than the limit of {} MiB; check that this is a table",
            (MAX_LINE_BYTES >> 20).to_string();
        UnpacksTooLarge
            => "it unpacks to more than the limit of {} MiB; give it as plain CSV",
            (MAX_UNPACKED_BYTES >> 20).to_string();
        TooManyCells { rows: u64, columns: u64 }
            => "its cells span {rows} rows by {columns} columns, past the limit of {MAX_SHEET_CELLS} \
                cells; delete any stray cell far from the table, or give it as CSV";
        Nested(column: String)
            => "column {column:?} holds lists or records; flatten it or leave it out of the file";
        Periods(column: String)
            => "column {column:?} holds periods of an unusual length; convert them with to_timestamp()";
        Changed => "the file changed while it was being read; try again when it is complete";
    }
    wraps {
        Io(io::Error) => "cannot read it: ";
        Column(TableError) => "";
    }
}

/// What might have settled a cell that is read `alone`, or else among the other rows.
fn witness(alone: bool) -> &'static str {
    if alone { "the training table" } else { "the rest of the file" }
}
