//! What a model says of many rows, written straight into a NumPy array.

use numpy::{Element, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use shallownet::engine::{Precision, Threads};
use shallownet::{Float, Inputs, Model, Notes, Question};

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

pub fn question(name: &str, level: f64) -> PyResult<Question> {
    match name {
        "outputs" => Ok(Question::Outputs),
        "probabilities" => Ok(Question::Probabilities),
        "choices" => Ok(Question::Choices),
        "net inputs" => Ok(Question::NetInputs),
        "interval" => Ok(Question::Interval(level)),
        _ => Err(invalid(format!("a model cannot be asked for {name:?}"))),
    }
}

pub fn ask<'py>(
    py: Python<'py>,
    model: &Model,
    inputs: View,
    question: Question,
    threads: Option<usize>,
) -> PyResult<Answer<'py>> {
    // As in scikit-learn, single-precision inputs get single-precision probabilities.
    let is_single = matches!((inputs, question), (View::Matrix(matrix), Question::Probabilities)
        if [matrix.precision(), model.precision()] == [Precision::Single; 2]);
    let fill = if is_single { fill::<f32> } else { fill::<f64> };
    fill(py, model, inputs, question, threads)
}

/// Predicts stretch by stretch, and between stretches looks for Ctrl-C.
fn fill<'py, T: Element + Float>(
    py: Python<'py>,
    model: &Model,
    inputs: View,
    question: Question,
    threads: Option<usize>,
) -> PyResult<Answer<'py>> {
    let mut predictor = model.predictor().asking(question).map_err(invalid)?;
    let (rows, width, work_per_row) =
        (inputs.shape().0, predictor.width(), model.parameters() + 100);
    let inputs = match inputs {
        View::Matrix(matrix) => Inputs::Matrix(matrix),
        View::Table(table) => Inputs::Table(table),
    };
    let stretch = (STRETCH_WORK / work_per_row).max(1);
    let threads = Threads::new(if rows * work_per_row < SHARED_WORK { Some(1) } else { threads });
    #[allow(unsafe_code)]
    // SAFETY: the cells are plain numbers, none is read before it is written, and the array is
    // returned only once all are. Clearing them first would add a twentieth to the time.
    let array = unsafe { PyArray2::<T>::new(py, [rows, width], false) };
    let mut cells = array.try_readwrite()?;
    let stretches = (0..).step_by(stretch).zip(cells.as_slice_mut()?.chunks_mut(stretch * width));
    let write = |(first, cells): (usize, &mut [T])| {
        let part = first..rows.min(first + stretch);
        let work = || predictor.write(inputs, part, cells, &threads).map_err(invalid);
        if rows * work_per_row < BRIEF_WORK {
            guarded(work)
        } else {
            detached(py, work).and_then(|notes| py.check_signals().map(|()| notes))
        }
    };
    let notes = stretches.map(write).sum::<PyResult<Notes>>()?;
    drop(cells);
    Ok((array.into_any(), notes.summary()))
}
