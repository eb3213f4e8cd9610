//! Models side by side.

use std::path::PathBuf;

use pyo3::prelude::*;
use shallownet_report::{Report, Source};
use shallownet_spelling::PARAMETERS;

use crate::data::{GivenColumn, json, table};
use crate::errors::invalid;
use crate::model::{Model, write};
use crate::work::{abandonable, guarded};

const TABLE: &str = "X";

/// A model's name, the model, and any columns to score it on.
type Given<'py> = (String, Py<Model>, Option<Vec<GivenColumn<'py>>>);

#[pyclass(frozen, module = "shallownet._engine")]
pub struct Comparison(shallownet::Comparison);

#[pymethods]
impl Comparison {
    #[new]
    fn new(py: Python, given: Vec<Given>) -> PyResult<Self> {
        let read =
            |(name, model, columns): Given| Ok((name, model, columns.map(table).transpose()?));
        let given = given.into_iter().map(read).collect::<PyResult<Vec<_>>>()?;
        abandonable(py, move || {
            let mut entries = Vec::new();
            for (name, model, table) in &given {
                let evaluation = table.as_ref().map(|own| model.get().0.evaluate(own));
                entries.push((
                    name.clone(),
                    &model.get().0,
                    evaluation.transpose().map_err(invalid)?,
                ));
            }
            shallownet::Comparison::of(&entries).map(Self).map_err(invalid)
        })
    }

    /// As JSON: what `compare --json` prints.
    fn summary(&self) -> PyResult<String> {
        json(&self.0)
    }

    fn notes(&self) -> Vec<String> {
        PARAMETERS.spell_all(&self.0.notes)
    }

    fn cells(&self) -> Vec<Vec<String>> {
        self.0.cells(TABLE)
    }

    fn report(&self, path: PathBuf) -> PyResult<()> {
        write(path, self.drawn()?.html().as_bytes())
    }

    /// The report as an element for a notebook.
    fn display(&self) -> PyResult<String> {
        Ok(self.drawn()?.iframe())
    }
}

impl Comparison {
    fn drawn(&self) -> PyResult<Report> {
        let source = Source { spelling: PARAMETERS, ..Source::named(TABLE) };
        guarded(|| Ok(Report::of_comparison(&self.0, &source)))
    }
}
