//! Training, at one go or piece by piece.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyType;
use serde_json::json;
use shallownet::{Recipe, Table};
use shallownet_report::{Report, Source};

use crate::data::{GivenColumn, Inputs, ReturnedColumn, View, columns, json, table};
use crate::errors::invalid;
use crate::model::{Model, write};
use crate::settings::recipe;
use crate::spelling::PARAMETERS;
use crate::work::{abandonable, detached, guarded, watched};

/// The most cells of the training rows that a fit keeps for its report.
const KEPT_CELLS: usize = 100_000;
const FEWEST_KEPT_ROWS: usize = 100;

/// The account of a fit, with what its report needs.
#[pyclass(frozen, module = "shallownet._engine")]
pub struct Fit {
    fit: shallownet::Fit,
    kept_rows: Table,
    all_rows: usize,
}

/// `others` are the targets, the groups and the row weights.
#[pyfunction]
pub fn train(
    settings: &str,
    inputs: &Bound<PyAny>,
    others: Vec<GivenColumn>,
    on_progress: Option<Py<PyAny>>,
) -> PyResult<Fit> {
    let (py, recipe, others) = (inputs.py(), recipe(settings)?, table(others)?);
    let inputs = Inputs::of(inputs)?;
    watched(py, on_progress, move |watcher| {
        let inputs = inputs.view();
        let fit = match inputs {
            View::Matrix(rows) => recipe.fit_arrays(rows, &others, watcher),
            View::Table(_) => recipe.fit_watched(&inputs.beside(&others, None)?, watcher),
        };
        Fit::new(fit.map_err(invalid)?, &recipe, inputs, &others)
    })
}

impl Fit {
    fn new(fit: shallownet::Fit, recipe: &Recipe, inputs: View, others: &Table) -> PyResult<Self> {
        let (all_rows, width) = inputs.shape();
        let most = (KEPT_CELLS / (width + others.columns().len())).max(FEWEST_KEPT_ROWS);
        // A delay line needs its rows unbroken.
        let step = if recipe.delays > 0 { 1 } else { all_rows.div_ceil(most).max(1) };
        let rows: Vec<usize> = (0..all_rows).step_by(step).take(most).collect();
        Ok(Self { fit, kept_rows: inputs.beside(others, Some(&rows))?, all_rows })
    }

    fn drawn(own: Py<Self>, py: Python, code: String) -> PyResult<Report> {
        abandonable(py, move || {
            let Self { fit, kept_rows, all_rows } = own.get();
            let kept = kept_rows.rows();
            let sampled = (kept < *all_rows).then(|| {
                format!("the columns and pictures are from {kept} of the {all_rows} training rows")
            });
            let source = Source {
                name: format!("{all_rows} rows"),
                command: Some(code),
                notes: sampled.into_iter().collect(),
                spelling: PARAMETERS,
            };
            Report::of_fit(fit, kept_rows, &source).map_err(invalid)
        })
    }
}

#[pymethods]
impl Fit {
    fn model(&self) -> Model {
        Model(self.fit.model.clone())
    }

    /// As JSON: what `train --json` prints, and the losses after each epoch.
    fn account(&self) -> PyResult<String> {
        let epochs = || self.fit.run.history.iter().skip(1);
        guarded(|| {
            json(json!({
                "summary": self.fit.summary(PARAMETERS),
                "losses": epochs().map(|epoch| epoch.loss).collect::<Vec<_>>(),
                "validation": epochs().filter_map(|epoch| epoch.validation).collect::<Vec<_>>(),
            }))
        })
    }

    /// As JSON: its steps, if they were asked for.
    fn trace(&self) -> PyResult<String> {
        guarded(|| json(&self.fit.trace))
    }

    /// Each row's prediction from a model that never saw it.
    fn held_out<'py>(&self, py: Python<'py>) -> PyResult<Vec<ReturnedColumn<'py>>> {
        Ok(columns(py, guarded(|| self.fit.held_out().map_err(invalid))?))
    }

    /// `code` is the estimator as one would type it.
    fn report(own: Py<Self>, py: Python, path: PathBuf, code: String) -> PyResult<()> {
        let report = Self::drawn(own, py, code)?;
        detached(py, || write(path, report.html().as_bytes()))
    }

    /// The report as an element for a notebook.
    fn display(own: Py<Self>, py: Python, code: String) -> PyResult<String> {
        let report = Self::drawn(own, py, code)?;
        guarded(|| Ok(report.iframe()))
    }
}

/// A network in training. Learning gives a new one, so a failure or Ctrl-C loses nothing.
#[pyclass(frozen, module = "shallownet._engine")]
pub struct Incremental(shallownet::Incremental);

#[pymethods]
impl Incremental {
    #[new]
    #[pyo3(signature = (text = None))]
    fn from_json(text: Option<&str>) -> PyResult<Self> {
        let state = text.map(serde_json::from_str).transpose().map_err(invalid)?;
        Ok(Self(state.unwrap_or_default()))
    }

    #[staticmethod]
    fn from_model(model: &Model) -> PyResult<Self> {
        guarded(|| shallownet::Incremental::from_model(&model.0).map(Self).map_err(invalid))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (String,))> {
        Ok((py.get_type::<Self>(), (json(&self.0)?,)))
    }

    /// Takes one pass over a chunk, or else trains on for the settings' epochs.
    fn learn(
        own: Py<Self>,
        settings: &str,
        inputs: &Bound<PyAny>,
        others: Vec<GivenColumn>,
        on_progress: Option<Py<PyAny>>,
        is_chunk: bool,
    ) -> PyResult<(Self, Fit)> {
        let (py, mut recipe, others) = (inputs.py(), recipe(settings)?, table(others)?);
        let inputs = Inputs::of(inputs)?;
        if let View::Matrix(rows) = inputs.view() {
            recipe.roles.keep = (1..=rows.width()).map(|place| place.to_string()).collect();
        }
        watched(py, on_progress, move |watcher| {
            let inputs = inputs.view();
            let table = inputs.beside(&others, None)?;
            let learnt = match is_chunk {
                true => own.get().0.after_chunk(&recipe, &table, watcher),
                false => own.get().0.after_training(&recipe, &table, watcher),
            };
            let (next, fit) = learnt.map_err(invalid)?;
            Ok((Self(next), Fit::new(fit, &recipe, inputs, &others)?))
        })
    }
}
