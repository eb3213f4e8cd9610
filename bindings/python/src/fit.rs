//! Training, at one go or piece by piece.

use std::path::PathBuf;

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::PyType;
use serde_json::json;
use shallownet::{Error, Recipe, Table};
use shallownet_report::{Report, Source};
use shallownet_spelling::PARAMETERS;

use crate::data::{GivenColumn, Inputs, Matrix, ReturnedColumn, View, columns, json, table};
use crate::errors::invalid;
use crate::model::{Model, write};
use crate::settings::recipe;
use crate::work::{abandonable, detached, guarded, watched};

/// The most cells of the training rows that a fit keeps for its report.
const KEPT_CELLS: usize = 100_000;
/// A report can show misread pictures only if it has them all.
const KEPT_PIXELS: usize = 4_000_000;
const FEWEST_KEPT_ROWS: usize = 100;
/// A pass over no more numbers than this is over before Ctrl-C is missed.
const MOST_BRIEF_CELLS: usize = 1_000_000;

/// The account of a fit, with what its report needs.
#[pyclass(frozen, module = "shallownet._engine")]
pub struct Fit {
    fit: shallownet::Fit,
    rows: KeptRows,
}

/// The same of a run that diverged.
#[pyclass(frozen, module = "shallownet._engine")]
pub struct Divergence {
    run: Box<shallownet::Divergence>,
    rows: KeptRows,
}

/// An even sample of the training rows.
struct KeptRows {
    table: Table,
    all: usize,
}

pyo3::import_exception!(shallownet._runs, DivergenceError);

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
        let rows = || KeptRows::of(&recipe, inputs, &others);
        Ok(Fit { fit: fit.map_err(|error| failure(error, rows))?, rows: rows()? })
    })
}

fn failure(error: Error, rows: impl Fn() -> PyResult<KeptRows>) -> PyErr {
    match (PARAMETERS.spell(&error.message()), error) {
        (message, Error::Diverged(run)) => {
            DivergenceError::new_err((message, rows().ok().map(|rows| Divergence { run, rows })))
        }
        (_, error) => invalid(error),
    }
}

impl KeptRows {
    fn of(recipe: &Recipe, inputs: View, others: &Table) -> PyResult<Self> {
        let (all, width) = inputs.shape();
        let cells = if matches!(inputs, View::Table(table) if table.notation().raster.is_some()) {
            KEPT_PIXELS
        } else {
            KEPT_CELLS
        };
        let most = (cells / (width + others.columns().len())).max(FEWEST_KEPT_ROWS);
        // A delay line needs its rows unbroken.
        let step = if recipe.delays > 0 { 1 } else { all.div_ceil(most).max(1) };
        let rows: Vec<usize> = (0..all).step_by(step).take(most).collect();
        Ok(Self { table: inputs.beside(others, Some(&rows))?, all })
    }

    fn source(&self, command: Option<String>) -> Source {
        let (kept, all) = (self.table.rows(), self.all);
        let sampled = (kept < all).then(|| {
            format!("the columns and pictures are from {kept} of the {all} training rows")
        });
        Source {
            name: format!("{all} rows"),
            command,
            notes: Vec::from_iter(sampled),
            spelling: PARAMETERS,
        }
    }
}

impl Fit {
    fn drawn(own: Py<Self>, py: Python, code: String) -> PyResult<Report> {
        abandonable(py, move || {
            let Self { fit, rows } = own.get();
            Report::of_fit(fit, &rows.table, &rows.source(Some(code))).map_err(invalid)
        })
    }
}

#[pymethods]
impl Divergence {
    /// As JSON: its steps, if they were asked for.
    fn trace(&self) -> PyResult<String> {
        guarded(|| json(&self.run.trace))
    }

    fn report(&self, py: Python, path: PathBuf) -> PyResult<()> {
        detached(py, || {
            let report =
                Report::of_divergence(&self.run, &self.rows.table, &self.rows.source(None));
            write(path, report.map_err(invalid)?.html().as_bytes())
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

    /// Takes one pass by the last chunk's settings, if nothing but that is needed. It gives the
    /// model so far and the losses too.
    fn learn_at_once(
        &self,
        inputs: &Bound<PyAny>,
        answers: PyReadonlyArray1<f64>,
    ) -> PyResult<Option<(Self, Model, Vec<f64>)>> {
        let (matrix, answers) = (Matrix::of(inputs), answers.as_slice()?);
        let rows = matrix.as_ref().and_then(|matrix| matrix.rows().ok());
        let Some(rows) = rows.filter(|own| own.len() * own.width() <= MOST_BRIEF_CELLS) else {
            return Ok(None);
        };
        let learnt = detached(inputs.py(), || Ok(self.0.after_rows(rows, answers)))?;
        Ok(learnt.map(|(next, run, model)| {
            (Self(next), Model(model), run.history.iter().skip(1).map(|own| own.loss).collect())
        }))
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
            let rows = || KeptRows::of(&recipe, inputs, &others);
            let (next, fit) = learnt.map_err(|error| failure(error, rows))?;
            Ok((Self(next), Fit { fit, rows: rows()? }))
        })
    }
}
