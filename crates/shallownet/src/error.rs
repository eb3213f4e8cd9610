//! What can go wrong in fitting or using a model.

use crate::TableError;
use crate::wording::quoted;

/// Why a model cannot be fitted or used. Rows are counted from 1.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum Error {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(transparent)]
    Network(#[from] shallownet_core::Error),
    #[error(transparent)]
    Separate(#[from] shallownet_exact::SeparateError),
    #[error(transparent)]
    Logic(#[from] shallownet_exact::logic::LogicError),
    #[error(transparent)]
    Memory(#[from] shallownet_core::memory::MemoryError),
    #[error("{flag} does not apply to {chosen}; {cure}")]
    Unused { flag: &'static str, chosen: String, cure: &'static str },
    #[error("in the validation table, {0}")]
    Validation(Box<Error>),
    #[error("{0}")]
    Setting(String),
    #[error("column {column:?} is given as both {first} and {second}; choose one")]
    TwoRoles { column: String, first: &'static str, second: &'static str },
    #[error("{} a target, and training needs at least two; add rows or choose another --target", if *.0 == 0 { "no row has" } else { "only one row has" })]
    TooFewRows(usize),
    #[error("no column is left to learn from{0}")]
    NoInputs(String),
    #[error(
        "column {column:?} holds only the class {class:?}; add rows of another class or choose another --target"
    )]
    OneClass { column: String, class: String },
    #[error(
        "column {column:?} is {value} in every row, so there is nothing to learn; choose another --target"
    )]
    ConstantTarget { column: String, value: f64 },
    #[error(
        "column {column:?} has {count} different values, and at most {limit} {what} are allowed; {cure}"
    )]
    TooManyLabels {
        column: String,
        count: usize,
        limit: usize,
        what: &'static str,
        cure: &'static str,
    },
    #[error("column {column:?} cannot be a target, because {reason}")]
    BadTarget { column: String, reason: &'static str },
    #[error("row {row}, column {column:?}: {cell} {problem}")]
    Cell { row: usize, column: String, cell: String, problem: &'static str },
    #[error(
        "the model takes {expected} in column {column:?}, which holds something else; check the column"
    )]
    WrongKind { column: String, expected: &'static str },
    #[error(
        "the model takes dates in column {column:?}, which holds numbers; convert them to dates, since a number does not say which day it counts from"
    )]
    NumbersForDates { column: String },
    #[error("the model needs {} {}, which the table lacks; {hint}", if .columns.len() == 1 { "a column" } else { "the columns" }, quoted(.columns))]
    MissingColumns { columns: Vec<String>, hint: String },
    #[error(
        "the table would become {size} {what}, and the limit is {limit}; leave out columns with --ignore"
    )]
    TooLarge { what: &'static str, size: usize, limit: usize },
    #[error(
        "this model has no intervals; they need a numeric target, and rows held out in training (--folds)"
    )]
    NoIntervals,
    #[error(
        "an interval of {level} needs at least {needed} held-out rows, and training had {rows}; ask for a lower level"
    )]
    IntervalRows { level: f64, needed: usize, rows: usize },
}

pub(crate) fn check_size(what: &'static str, expected: usize, found: usize) -> Result<(), Error> {
    if found == expected {
        return Ok(());
    }
    Err(shallownet_core::Error::Size { what, expected, found }.into())
}
