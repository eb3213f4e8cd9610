//! An associative memory.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyType;
use shallownet::FileError;
use shallownet::engine::memory::Outcome;

use crate::data::{GivenColumn, ReturnedColumn, columns, json, table};
use crate::errors::{invalid, unreadable_model, unwritable};
use crate::work::{abandonable, detached};

/// The completed cues, the stored pattern that each settled on, and the notes.
type Recalled<'py> = (Vec<ReturnedColumn<'py>>, Vec<Option<usize>>, Vec<String>);

#[pyclass(frozen, module = "shallownet._engine")]
pub struct Memory(shallownet::Memory);

#[pymethods]
impl Memory {
    #[new]
    fn from_json(py: Python, text: String) -> PyResult<Self> {
        abandonable(py, || shallownet::Memory::from_json(text).map(Self).map_err(invalid))
    }

    /// `None` if the file is something else.
    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<Option<Self>> {
        abandonable(py, || match shallownet::Memory::load(path) {
            Err(FileError::NotAMemory) => Ok(None),
            loaded => loaded.map(|memory| Some(Self(memory))).map_err(unreadable_model),
        })
    }

    #[staticmethod]
    fn store(py: Python, patterns: Vec<GivenColumn>, rule: &str) -> PyResult<Self> {
        let (patterns, rule) =
            (table(patterns)?, serde_json::from_value(rule.into()).map_err(invalid)?);
        abandonable(py, move || {
            shallownet::Memory::store(&patterns, rule, &[]).map(Self).map_err(invalid)
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_json(),))
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        detached(py, || self.0.save(path).map_err(unwritable))
    }

    /// As JSON: what `inspect --json` prints, and each cell's two labels.
    fn description(own: Py<Self>, py: Python) -> PyResult<String> {
        abandonable(py, move || json((own.get().0.description(), own.get().0.cells())))
    }

    fn recall<'py>(
        own: Py<Self>,
        py: Python<'py>,
        cues: Vec<GivenColumn>,
    ) -> PyResult<Recalled<'py>> {
        let cues = table(cues)?;
        let recalled = abandonable(py, move || own.get().0.recall(&cues).map_err(invalid))?;
        let patterns = recalled.recalls.iter().map(|recall| match recall.outcome {
            Outcome::Stored(pattern) => Some(pattern),
            _ => None,
        });
        let (patterns, notes) = (patterns.collect(), recalled.notes().collect());
        Ok((columns(py, recalled.table), patterns, notes))
    }
}
