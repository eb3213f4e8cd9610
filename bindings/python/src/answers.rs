//! What a model says of many rows, written straight into a NumPy array.

use std::borrow::Cow;
use std::ops::Range;

use numpy::{Element, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use shallownet::engine::{Precision, Threads};
use shallownet::{Error, Model, Predictions, Predictor, Target};

use crate::data::View;
use crate::errors::invalid;
use crate::work::{detached, guarded};

/// The multiplications between two looks for Ctrl-C.
const STRETCH_WORK: usize = 1_000_000_000;
/// Less work than this is over before threads have started.
const SHARED_WORK: usize = 20_000_000;
/// Less work than this is over before another thread could take the interpreter.
const BRIEF_WORK: usize = 100_000;

/// A row of numbers for each row of inputs, and what was unusual about the inputs.
pub type Answer<'py> = (Bound<'py, PyAny>, Option<String>);

#[derive(Clone, Copy)]
pub enum Question {
    Outputs,
    Probabilities,
    Choices,
    NetInputs,
    /// Each target's lower end, then its upper.
    Interval(f64),
}

pub fn ask<'py, 'm>(
    py: Python<'py>,
    model: &'m Model,
    inputs: View,
    question: Question,
    threads: Option<usize>,
) -> PyResult<Answer<'py>> {
    let predict = |predictor: &mut Predictor<'m>, part: Range<usize>| match inputs {
        View::Matrix(matrix) => predictor.predict_rows(matrix.slice(part)),
        View::Table(table) if part.len() == table.rows() => predictor.predict(table),
        View::Table(table) => predictor.predict(&table.take(&Vec::from_iter(part))),
    };
    let asked = (model, inputs.shape().0, question);
    match (inputs, question, model.members()) {
        // As in scikit-learn, single-precision inputs get single-precision probabilities.
        (View::Matrix(matrix), Question::Probabilities, [only])
            if [matrix.precision(), only.network().precision()] == [Precision::Single; 2] =>
        {
            fill(py, asked, threads, |predictor, part, to: &mut [f32]| {
                if predictor.write_singles(matrix.slice(part.clone()), to)? {
                    return Ok(Notes::default());
                }
                let block = predict(predictor, part.clone())?;
                // Normalising the outputs afresh would make a row's bits depend on its block.
                let shares = match block.all_outputs() {
                    outputs if outputs.len() == to.len() => Cow::Borrowed(outputs),
                    _ => Cow::Owned(block.probabilities()),
                };
                to.iter_mut().zip(&*shares).for_each(|(to, &own)| *to = own as f32);
                Ok(Notes::of(&block, part.start))
            })
        }
        _ => fill(py, asked, threads, |predictor, part, to| {
            let block = predict(predictor, part.clone())?;
            question.answer(&block, to);
            Ok(Notes::of(&block, part.start))
        }),
    }
}

/// Predicts stretch by stretch, and between stretches looks for Ctrl-C.
fn fill<'py, 'm, T: Element + Copy>(
    py: Python<'py>,
    (model, rows, question): (&'m Model, usize, Question),
    threads: Option<usize>,
    write: impl Fn(&mut Predictor<'m>, Range<usize>, &mut [T]) -> Result<Notes, Error> + Sync,
) -> PyResult<Answer<'py>> {
    let width = question.width(model.target());
    let work_per_row = model.parameters() + 100;
    let stretch = (STRETCH_WORK / work_per_row).max(1);
    let threads = Threads::new(if rows * work_per_row < SHARED_WORK { Some(1) } else { threads });
    let mut predictor = question.predictor(model).map_err(invalid)?;
    #[allow(unsafe_code)]
    // SAFETY: the cells are plain numbers, none is read, and the array is returned only once all
    // are written. Clearing them first would add a twentieth to the time.
    let array = unsafe { PyArray2::<T>::new(py, [rows, width], false) };
    let (mut cells, mut notes) = (array.try_readwrite()?, Notes::default());
    for (index, cells) in cells.as_slice_mut()?.chunks_mut(stretch * width).enumerate() {
        let block = |predictor: &mut Predictor<'m>, part: Range<usize>, to: &mut [T]| {
            write(predictor, index * stretch + part.start..index * stretch + part.end, to)
        };
        let work =
            || predictor.in_blocks((cells.len() / width, cells), &threads, block).map_err(invalid);
        let found = if rows * work_per_row < BRIEF_WORK {
            guarded(work)?
        } else {
            detached(py, work).and_then(|found| py.check_signals().map(|()| found))?
        };
        notes = found.into_iter().fold(notes, Notes::then);
    }
    drop(cells);
    Ok((array.into_any(), notes.summary()))
}

impl Question {
    pub fn named(name: &str, level: f64) -> PyResult<Self> {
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

    fn answer(self, block: &Predictions, to: &mut [f64]) {
        match self {
            Self::Outputs | Self::NetInputs => to.copy_from_slice(block.all_outputs()),
            Self::Probabilities => to.copy_from_slice(&block.probabilities()),
            Self::Choices => {
                to.iter_mut().zip(block.choices()).for_each(|(to, at)| *to = at as f64)
            }
            Self::Interval(_) => {
                let targets = block.outputs(0).len();
                for (at, ends) in to.as_chunks_mut().0.iter_mut().enumerate() {
                    *ends = block.interval(at / targets, at % targets).unwrap_or_default().into();
                }
            }
        }
    }
}

/// The first note on some rows, and how many rows have one.
#[derive(Default)]
struct Notes {
    first: Option<String>,
    rows: usize,
}

impl Notes {
    fn of(block: &Predictions, first_row: usize) -> Self {
        let describe = |(row, note)| format!("row {}, column {note}", first_row + row + 1);
        Self { first: block.notes().next().map(describe), rows: block.notes().len() }
    }

    fn then(self, later: Self) -> Self {
        Self { first: self.first.or(later.first), rows: self.rows + later.rows }
    }

    fn summary(self) -> Option<String> {
        self.first.map(|note| match self.rows {
            1 => note,
            rows => format!("{note} ({rows} rows have such notes)"),
        })
    }
}
