//! A trained model: asking it, and writing it in every form.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyType;
use serde_json::json;
use shallownet::{Blueprint, Destination, Table};
use shallownet_export::{Format, Options};
use shallownet_report::{Report, Source};

use crate::answers::{self, Answer, ask};
use crate::data::{GivenColumn, Inputs, Matrix, ReturnedColumn, View, columns, json, table};
use crate::errors::{invalid, unreadable_model, unwritable};
use crate::settings::parsed;
use crate::work::{abandonable, detached, guarded};

/// A list of weights for each neuron, and their biases.
type Layer = (Vec<Vec<f64>>, Vec<f64>);

#[pyclass(frozen, module = "shallownet._engine")]
pub struct Model(pub shallownet::Model);

#[pymethods]
impl Model {
    #[new]
    fn from_json(py: Python, text: &str) -> PyResult<Self> {
        detached(py, || shallownet::Model::from_json(text).map(Self).map_err(invalid))
    }

    #[staticmethod]
    fn load(py: Python, path: PathBuf, variable: Option<String>) -> PyResult<Self> {
        abandonable(py, move || {
            let bytes = shallownet::read_limited(&path).map_err(unreadable_model)?;
            shallownet_io::read_model_from(&bytes, variable.as_slice()).map(Self).map_err(invalid)
        })
    }

    /// From a network's file.
    #[staticmethod]
    fn build_from(py: Python, path: PathBuf) -> PyResult<Self> {
        let file = std::fs::File::open(path)?;
        abandonable(py, || {
            Blueprint::read(file).and_then(|own| own.build()).map(Self).map_err(invalid)
        })
    }

    /// From the same keys, as JSON.
    #[staticmethod]
    fn build(text: &str) -> PyResult<Self> {
        let given: serde_json::Value = serde_json::from_str(text).map_err(invalid)?;
        let blueprint: Blueprint = serde_json::from_value(given).map_err(invalid)?;
        guarded(|| blueprint.build().map(Self).map_err(invalid))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_json(),))
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        detached(py, || self.0.save(path).map_err(unwritable))
    }

    /// As JSON: its origin, columns and target, and the names of its features.
    fn outline(&self) -> PyResult<String> {
        let (model, encoder) = (&self.0, self.0.encoder());
        json(json!({
            "origin": model.origin(),
            "encoder": encoder,
            "target": model.target(),
            "features": encoder.feature_names(),
            "layers": model.shape(),
            "gap_marks": model.notation().gap_marks,
            "durations": model.notation().durations,
            "raster": model.notation().raster,
            "settings": model.provenance().map(|own| &own.settings),
            "feeds_back": model.feeds_back(),
            "strict": model.is_strict(),
            "probabilities": model.gives_probabilities(),
        }))
    }

    /// As JSON: what `inspect --json` prints.
    fn description(&self) -> PyResult<String> {
        guarded(|| json(self.0.description()))
    }

    /// In raw units.
    fn layers(&self) -> Option<Vec<Layer>> {
        Some(self.0.layers()?.into_iter().map(|layer| (layer.weights, layer.bias)).collect())
    }

    /// `inputs` is a list of columns, or a matrix with a column for each of the model's inputs.
    fn answer<'py>(
        &self,
        inputs: &Bound<'py, PyAny>,
        question: &str,
        level: f64,
        threads: Option<usize>,
    ) -> PyResult<Answer<'py>> {
        let question = answers::question(question, level)?;
        ask(inputs.py(), &self.0, Inputs::of(inputs)?.view(), question, threads)
    }

    /// As `answer`, but `None` if `inputs` is not already such a matrix.
    fn answer_at_once<'py>(
        &self,
        inputs: &Bound<'py, PyAny>,
        question: &str,
        threads: Option<usize>,
    ) -> PyResult<Option<Answer<'py>>> {
        let question = answers::question(question, 0.0)?;
        let (matrix, width) = (Matrix::of(inputs), self.0.encoder().inputs.len());
        let rows = matrix.as_ref().and_then(|matrix| matrix.rows().ok());
        rows.filter(|rows| rows.width() == width && !rows.is_empty())
            .map(|rows| ask(inputs.py(), &self.0, View::Matrix(rows), question, threads))
            .transpose()
    }

    /// Each unit's net input and output.
    fn unit_values<'py>(
        &self,
        py: Python<'py>,
        given: Vec<GivenColumn>,
    ) -> PyResult<Vec<ReturnedColumn<'py>>> {
        let table = table(given)?;
        let found = detached(py, || {
            let predictions =
                self.0.predictor().with_layers().and_then(|mut own| own.predict(&table));
            Table::new(predictions.map_err(invalid)?.layers().to_vec()).map_err(invalid)
        })?;
        Ok(columns(py, found))
    }

    /// Gives the summary as JSON, and the notes.
    fn export(
        &self,
        py: Python,
        path: PathBuf,
        format: Option<String>,
        name: Option<String>,
        precision: Option<String>,
    ) -> PyResult<(String, Vec<String>)> {
        let Some(format) = parsed("format", format)?.or_else(|| Format::of_path(&path)) else {
            let names = Format::NAMES.join(", ");
            return Err(invalid(format!("say what to write with format=, one of {names}")));
        };
        let options = Options {
            name: name.unwrap_or_else(|| Options::for_file(format, &path).name),
            precision: parsed("precision", precision)?.unwrap_or_default(),
        };
        detached(py, || {
            let export = shallownet_export::export(&self.0, format, &options).map_err(invalid)?;
            write(path, &export.bytes)?;
            Ok((export.summary().to_string(), export.notes))
        })
    }

    /// Writes the page on how the model does on a table that has the answers.
    fn report(own: Py<Self>, py: Python, path: PathBuf, columns: Vec<GivenColumn>) -> PyResult<()> {
        let table = table(columns)?;
        let page = abandonable(py, move || {
            let (model, source) = (&own.get().0, Source::named("the rows given"));
            let evaluation = model.evaluate(&table).map_err(invalid)?;
            Ok(Report::of_evaluation(model, &evaluation, &table, &source).map_err(invalid)?.html())
        })?;
        write(path, page.as_bytes())
    }
}

pub fn write(path: PathBuf, bytes: &[u8]) -> PyResult<()> {
    let destination = Destination::new(path, &[]).map_err(unwritable)?;
    destination.write(|file| file.write_all(bytes)).map_err(unwritable)
}
