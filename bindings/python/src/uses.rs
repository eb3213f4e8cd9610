//! Optimising and explaining a model. Each function gives its result, and the notes.

use pyo3::prelude::*;
use shallownet::{Explaining, Search, Table};
use shallownet_spelling::PARAMETERS;

use crate::data::{GivenColumn, ReturnedColumn, columns, json, table};
use crate::errors::invalid;
use crate::model::Model;
use crate::work::abandonable;

type Noted<T> = PyResult<(T, Vec<String>)>;

/// From JSON to JSON.
#[pyfunction]
pub fn optimize(py: Python, model: Py<Model>, search: &str) -> Noted<String> {
    let search: Search = serde_json::from_str(search).map_err(invalid)?;
    let found = abandonable(py, move || model.get().0.optimize(&search).map_err(invalid))?;
    Ok((json(&found)?, PARAMETERS.spell_all(&found.notes)))
}

#[pyfunction]
pub fn explain<'py>(
    py: Python<'py>,
    model: Py<Model>,
    rows: Vec<GivenColumn>,
    background: Option<Vec<GivenColumn>>,
    options: (Option<String>, bool, Option<usize>, Option<usize>),
) -> Noted<Vec<ReturnedColumn<'py>>> {
    let (rows, background) = (table(rows)?, background.map(table).transpose()?);
    let (target, slopes, samples, threads) = options;
    let options = Explaining { target, slopes, background, samples, threads };
    let found = abandonable(py, move || model.get().0.explain(&rows, &options).map_err(invalid))?;
    let returned = columns(py, Table::new(found.columns()).map_err(invalid)?);
    Ok((returned, PARAMETERS.spell_all(&found.notes)))
}

/// As JSON.
#[pyfunction]
pub fn sensitivity(py: Python, model: Py<Model>, target: Option<String>) -> Noted<String> {
    let work = move || model.get().0.sensitivity(target.as_deref()).map_err(invalid);
    let found = abandonable(py, work)?;
    Ok((json(&found)?, PARAMETERS.spell_all(&found.notes)))
}
