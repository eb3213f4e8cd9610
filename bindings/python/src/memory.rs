//! An associative memory.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyType;
use shallownet::{FileError, MemorySpec, Setting, Spelling};
use shallownet_report::{Report, Source};
use shallownet_spelling::PARAMETERS;

use crate::data::{GivenColumn, ReturnedColumn, columns, json, table};
use crate::errors::{invalid, unreadable_model, unwritable};
use crate::model::write;
use crate::work::{abandonable, detached};

/// A memory has no parameter that leaves columns out.
const WITHOUT_IGNORE: Spelling = Spelling(|mention| match mention.setting() {
    Setting::Ignore => "X.drop(columns=[…])".into(),
    _ => PARAMETERS.0(mention),
});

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

    /// Gives the notes too.
    #[staticmethod]
    fn store(
        py: Python,
        patterns: Vec<GivenColumn>,
        rule: &str,
        labels: Vec<String>,
        width: Option<usize>,
    ) -> PyResult<(Self, Vec<String>)> {
        let (patterns, rule) =
            (table(patterns)?, serde_json::from_value(rule.into()).map_err(invalid)?);
        abandonable(py, move || {
            let spec = MemorySpec { rule, labels, width, ..MemorySpec::default() };
            let (memory, notes) = spec
                .store(&patterns)
                .map_err(|why| invalid(WITHOUT_IGNORE.spell(&why.message())))?;
            Ok((Self(memory), WITHOUT_IGNORE.spell_all(&notes)))
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_json(),))
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        detached(py, || self.0.save(path).map_err(unwritable))
    }

    /// As JSON: what `inspect --json` prints, each cell's two labels, and the pictures' size.
    fn description(own: Py<Self>, py: Python) -> PyResult<String> {
        abandonable(py, move || {
            json((own.get().0.description(), own.get().0.cells(), own.get().0.raster()))
        })
    }

    fn recall<'py>(
        own: Py<Self>,
        py: Python<'py>,
        cues: Vec<GivenColumn>,
    ) -> PyResult<Recalled<'py>> {
        let cues = table(cues)?;
        let recalled = abandonable(py, move || own.get().0.recall(&cues).map_err(invalid))?;
        let patterns = recalled.recalls.iter().map(|recall| recall.pattern());
        let (patterns, notes) = (patterns.collect(), recalled.notes().collect());
        Ok((columns(py, recalled.table), patterns, notes))
    }

    /// Writes the page on the memory, and on how any cues settle.
    fn report(
        own: Py<Self>,
        py: Python,
        path: PathBuf,
        cues: Option<Vec<GivenColumn>>,
    ) -> PyResult<()> {
        let cues = cues.map(table).transpose()?;
        let page = abandonable(py, move || {
            let (memory, source) = (&own.get().0, Source::named("the rows given"));
            let recalled = cues.map(|cues| memory.recall(&cues)).transpose().map_err(invalid)?;
            Ok(Report::of_memory(memory, recalled.as_ref(), &source).html())
        })?;
        write(path, page.as_bytes())
    }
}
