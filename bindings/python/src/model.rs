//! A trained model: predicting, and writing it in every form.

use std::path::PathBuf;

use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2};
use pyo3::prelude::*;
use pyo3::types::PyType;
use serde_json::json;
use shallownet::{Destination, Error, Predictions, Predictor, Target};
use shallownet_export::{Format, Options};
use shallownet_report::{Report, Source};

use crate::data::{GivenColumn, Inputs, Matrix, View, json, table};
use crate::errors::{invalid, reworded, unreadable_model, unwritable};
use crate::settings::parsed;
use crate::work::{abandonable, detached, guarded};

/// The multiplications between two looks for Ctrl-C.
const BLOCK_WORK: usize = 200_000_000;
/// The most numbers in a block, which bounds the memory that prediction takes beside its answer.
const BLOCK_CELLS: usize = 1 << 17;
/// Less work than this is over before another thread could take the interpreter.
const BRIEF_WORK: usize = 100_000;

/// A row of numbers for each row of inputs, and what was unusual about the inputs.
type Answer<'py> = (Bound<'py, PyArray2<f64>>, Option<String>);
/// A list of weights for each neuron, and their biases.
type Layer = (Vec<Vec<f64>>, Vec<f64>);

#[derive(Clone, Copy)]
enum Question {
    Outputs,
    Probabilities,
    Choices,
    NetInputs,
    /// Each target's lower end, then its upper.
    Interval(f64),
}

#[pyclass(frozen, module = "shallownet._engine")]
pub struct Model(pub shallownet::Model);

#[pymethods]
impl Model {
    #[new]
    fn from_json(py: Python, text: &str) -> PyResult<Self> {
        detached(py, || shallownet::Model::from_json(text).map(Self).map_err(invalid))
    }

    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<Self> {
        abandonable(py, || shallownet::Model::load(path).map(Self).map_err(unreadable_model))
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
        let layers = &model.members()[0].network().layout().layers;
        json(json!({
            "origin": model.origin(),
            "encoder": encoder,
            "target": model.target(),
            "features": encoder.feature_names(),
            "layers": layers,
            "gap_marks": model.notation().gap_marks,
            "probabilities": model.gives_probabilities(),
        }))
    }

    /// As JSON: what `inspect --json` prints.
    fn description(&self) -> PyResult<String> {
        guarded(|| json(self.0.description()))
    }

    /// In raw units.
    fn layers(&self) -> Option<Vec<Layer>> {
        let [member] = self.0.members() else { return None };
        Some(member.layers()?.into_iter().map(|layer| (layer.weights, layer.bias)).collect())
    }

    /// `inputs` is a list of columns, or a matrix with a column for each of the model's inputs.
    #[pyo3(signature = (inputs, question, level = 0.0))]
    fn answer<'py>(
        &self,
        inputs: &Bound<'py, PyAny>,
        question: &str,
        level: f64,
    ) -> PyResult<Answer<'py>> {
        self.ask(inputs.py(), Inputs::of(inputs)?.view(), Question::named(question, level)?)
    }

    /// As `answer`, but `None` if `inputs` is not already such a matrix.
    fn answer_at_once<'py>(
        &self,
        inputs: &Bound<'py, PyAny>,
        question: &str,
    ) -> PyResult<Option<Answer<'py>>> {
        let (matrix, width) = (Matrix::of(inputs), self.0.encoder().inputs.len());
        let rows = matrix.as_ref().and_then(|matrix| matrix.rows().ok());
        rows.filter(|rows| rows.width() == width && !rows.is_empty())
            .map(|rows| self.ask(inputs.py(), View::Matrix(rows), Question::named(question, 0.0)?))
            .transpose()
    }

    /// Gives the notes.
    fn export(
        &self,
        py: Python,
        path: PathBuf,
        format: Option<String>,
        name: Option<String>,
        precision: Option<String>,
    ) -> PyResult<Vec<String>> {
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
            Ok(export.notes.iter().map(reworded).collect())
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

impl Model {
    /// Predicts block by block, and between blocks looks for Ctrl-C.
    fn ask<'py>(&self, py: Python<'py>, inputs: View, question: Question) -> PyResult<Answer<'py>> {
        let (model, rows) = (&self.0, inputs.shape().0);
        let work_per_row = model.parameters().max(1);
        let block = (BLOCK_WORK / work_per_row).min(BLOCK_CELLS / model.encoder().width()).max(1);
        let width = question.width(model.target());
        let mut sheet = Sheet { cells: Vec::with_capacity(rows * width), ..Sheet::default() };
        let mut predictor = question.predictor(model).map_err(invalid)?;
        for first in (0..rows).step_by(block) {
            let part = first..rows.min(first + block);
            let brief = part.len() * work_per_row < BRIEF_WORK;
            let work = || {
                let predictions = match inputs {
                    View::Matrix(matrix) => predictor.predict_rows(matrix.slice(part)),
                    View::Table(table) if rows <= block => predictor.predict(table),
                    View::Table(table) => predictor.predict(&table.take(&part.collect::<Vec<_>>())),
                };
                sheet.add(&predictions.map_err(invalid)?, first, question);
                Ok(())
            };
            if brief && rows <= block {
                guarded(work)?;
            } else {
                detached(py, work)?;
                py.check_signals()?;
            }
        }
        let note = sheet.note();
        let cells = Array2::from_shape_vec((rows, width), sheet.cells).map_err(invalid)?;
        Ok((cells.into_pyarray(py), note))
    }
}

impl Question {
    fn named(name: &str, level: f64) -> PyResult<Self> {
        match name {
            "outputs" => Ok(Self::Outputs),
            "probabilities" => Ok(Self::Probabilities),
            "choices" => Ok(Self::Choices),
            "net inputs" => Ok(Self::NetInputs),
            "interval" => Ok(Self::Interval(level)),
            _ => Err(invalid(format!("a model cannot be asked for {name:?}"))),
        }
    }

    fn predictor(self, model: &shallownet::Model) -> Result<Predictor<'_>, Error> {
        match self {
            Self::NetInputs => Ok(model.predictor().with_net_inputs()),
            Self::Interval(level) => model.predictor().with_interval(level),
            _ => Ok(model.predictor()),
        }
    }

    /// The numbers in the answer for one row.
    fn width(self, target: &Target) -> usize {
        match (self, target.classes()) {
            (Self::Probabilities, Some(classes)) => classes.len(),
            (Self::Choices, Some(_)) => 1,
            (Self::Interval(_), _) => 2 * target.width(),
            _ => target.width(),
        }
    }
}

/// The answer so far.
#[derive(Default)]
struct Sheet {
    cells: Vec<f64>,
    first_note: Option<String>,
    noted_rows: usize,
}

impl Sheet {
    fn add(&mut self, block: &Predictions, first_row: usize, question: Question) {
        match question {
            Question::Outputs | Question::NetInputs => self.cells.extend(block.all_outputs()),
            Question::Probabilities => self.cells.extend(block.probabilities()),
            Question::Choices => self.cells.extend(block.choices().iter().map(|&at| at as f64)),
            Question::Interval(_) => {
                for row in 0..block.rows() {
                    let ends =
                        (0..block.outputs(row).len()).filter_map(|at| block.interval(row, at));
                    self.cells.extend(ends.flat_map(<[f64; 2]>::from));
                }
            }
        }
        self.noted_rows += block.notes().len();
        if let (None, Some((row, note))) = (&self.first_note, block.notes().next()) {
            self.first_note = Some(format!("row {}, column {note}", first_row + row + 1));
        }
    }

    fn note(&mut self) -> Option<String> {
        self.first_note.take().map(|note| match self.noted_rows {
            1 => note,
            rows => format!("{note} ({rows} rows have such notes)"),
        })
    }
}
