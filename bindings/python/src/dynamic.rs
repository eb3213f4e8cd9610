//! Models that feed back their targets. Their rows always come as one whole table.

use pyo3::prelude::*;
use shallownet::Table;

use crate::data::{GivenColumn, ReturnedColumn, columns, json, table};
use crate::errors::invalid;
use crate::model::Model;
use crate::work::detached;

/// The columns of `predict`, with `ahead` more rows for each record, and any warning.
#[pyfunction]
pub fn run<'py>(
    py: Python<'py>,
    model: &Model,
    given: Vec<GivenColumn>,
    ahead: Option<usize>,
    level: Option<f64>,
) -> PyResult<(Vec<ReturnedColumn<'py>>, Option<String>)> {
    let given = table(given)?;
    let predict = || -> Result<_, shallownet::Error> {
        let rows = ahead.map(|rows| model.0.ahead(&given, rows)).transpose()?;
        let mut predictor = model.0.predictor();
        if let Some(level) = level {
            predictor = predictor.with_interval(level)?;
        }
        let said = predictor.predict(rows.as_ref().unwrap_or(&given))?;
        Ok((Table::new(said.columns())?, said.warnings().summary()))
    };
    let (said, warning) = detached(py, || predict().map_err(invalid))?;
    Ok((columns(py, said), warning))
}

/// As JSON: what `evaluate --json` prints.
#[pyfunction]
pub fn runs(
    py: Python,
    model: &Model,
    given: Vec<GivenColumn>,
    warm_up: Option<usize>,
) -> PyResult<String> {
    let given = table(given)?;
    detached(py, || {
        json(
            model.0.evaluate_after(&given, warm_up).map_err(invalid)?.runs.map(|own| own.summary()),
        )
    })
}
