//! Reading a table, and the proofs about one.

use std::path::PathBuf;

use pyo3::prelude::*;
use shallownet::{Logic, Separability};
use shallownet_io::ReadOptions;
use shallownet_spelling::PARAMETERS;

use crate::data::{GivenColumn, ReturnedColumn, columns, json, table};
use crate::errors::{invalid, unreadable_table};
use crate::model::Model;
use crate::settings::parsed;
use crate::work::abandonable;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Reading {
    delimiter: Option<String>,
    decimal: Option<String>,
    encoding: Option<String>,
    header: Option<bool>,
    sheet: Option<String>,
    variables: Vec<String>,
    transpose: Option<bool>,
    targets: Option<PathBuf>,
    percent: Option<String>,
    date_order: Option<String>,
    categorical: Vec<String>,
    missing: Vec<String>,
    not_missing: Vec<String>,
    keep_case: bool,
}

/// Gives the columns and the notes.
#[pyfunction]
pub fn read_table(
    py: Python<'_>,
    path: PathBuf,
    given: Reading,
) -> PyResult<(Vec<ReturnedColumn<'_>>, Vec<String>)> {
    let options = ReadOptions {
        delimiter: parsed("delimiter", given.delimiter)?,
        decimal: parsed("decimal", given.decimal)?,
        encoding: parsed("encoding", given.encoding)?,
        header: given.header,
        sheet: given.sheet,
        variables: given.variables,
        transpose: given.transpose,
        targets: given.targets,
        percent: parsed("percent", given.percent)?,
        date_order: parsed("date_order", given.date_order)?,
        categorical: given.categorical,
        missing: given.missing,
        not_missing: given.not_missing,
        keep_case: given.keep_case,
        ..ReadOptions::default()
    };
    let reading =
        abandonable(py, move || shallownet_io::read(&path, &options).map_err(unreadable_table))?;
    Ok((columns(py, reading.table), PARAMETERS.spell_all(&reading.notes)))
}

/// The classes are the last column. Gives the command's JSON.
#[pyfunction]
pub fn separable(
    py: Python,
    columns: Vec<GivenColumn>,
    positive: Option<String>,
    keep: Vec<String>,
) -> PyResult<String> {
    let (table, question) =
        (table(columns)?, Separability { positive, keep, ..Separability::default() });
    abandonable(py, move || json(question.prove(&table).map_err(invalid)?.summary(PARAMETERS)))
}

/// `function` is an expression, or a truth table that ends in its output. Gives the command's JSON.
#[pyfunction]
pub fn logic(function: &Bound<PyAny>) -> PyResult<(String, Model)> {
    let source = match function.extract::<String>() {
        Ok(expression) => Ok(expression),
        Err(_) => Err(table(function.extract()?)?),
    };
    abandonable(function.py(), move || {
        let logic = match source {
            Ok(expression) => Logic::from_expression(&expression),
            Err(table) => Logic::from_table(&table, None, &[]),
        };
        let logic = logic.map_err(invalid)?;
        Ok((json(&logic)?, Model(logic.model)))
    })
}
