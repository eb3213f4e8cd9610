//! Predicting rows: from their cells to features, outputs and answers.

use std::borrow::Cow;
use std::ops::Range;

use shallownet_core::{Precision, Rows, Threads};

use super::float::{Float, update};
use super::member::{advance, initial_state};
use super::net_inputs::NetInputs;
use super::notes::{Notes, add_note};
use super::{Footprint, Model, Predictions};
use crate::encoder::{History, Noting, RowNotes};
use crate::error::check_size;
use crate::wording::{LISTED_NAMES, count, listed, number};
use crate::{Column, Error, Input, Table};

/// Predicts one table after another as parts of one sequence. It holds the state that a dynamic
/// model carries from row to row, so a clone goes on from the same place.
#[derive(Debug, Clone)]
pub struct Predictor<'a> {
    model: &'a Model,
    history: History,
    /// What the networks themselves remember.
    state: Vec<f64>,
    /// In place of those two, for a model that feeds back its targets.
    course: crate::dynamic::Course,
    question: Question,
    /// Each target's half-width at ordinary difficulty, if the question is of intervals.
    quantiles: Option<Vec<f64>>,
    net_inputs: Option<NetInputs>,
    with_layers: bool,
}

/// What [`Predictor::write`] says of each row.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Question {
    /// Its outputs, as [`crate::Target`] describes them.
    Outputs,
    /// Its [`Model::net_inputs`].
    NetInputs,
    /// The probability of every class, or of each flag's later label.
    Probabilities,
    /// The index of its class, or of each flag's label.
    Choices,
    /// For each target, the ends of an interval that holds the true value for this share of rows
    /// like the training rows.
    Interval(f64),
}

/// Rows to be predicted.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Inputs<'a> {
    /// A column for each of the model's inputs, in order. It is read in place unless a row needs
    /// encoding or a note.
    Matrix(Rows<'a>),
    /// Columns are found by name.
    Table(&'a Table),
}

impl Model {
    /// Starts a sequence of predictions.
    pub fn predictor(&self) -> Predictor<'_> {
        let (history, state, question) =
            (History::default(), initial_state(&self.members), Question::Outputs);
        Predictor {
            model: self,
            history,
            state,
            course: Default::default(),
            question,
            quantiles: None,
            net_inputs: None,
            with_layers: false,
        }
    }
}

impl<'a> Predictor<'a> {
    /// Chooses what it writes. At first that is [`Question::Outputs`].
    pub fn asking(self, question: Question) -> Result<Self, Error> {
        let intervals = self.model.intervals.as_ref().ok_or(Error::NoIntervals);
        let quantiles = match question {
            Question::Interval(level) => Some(intervals?.quantiles(level)?),
            _ => None,
        };
        let net_inputs = (question == Question::NetInputs).then(|| NetInputs::new(self.model));
        Ok(Self { question, quantiles, net_inputs, ..self })
    }

    /// Adds intervals that hold the true value for this share of rows like the training rows.
    pub fn with_interval(self, level: f64) -> Result<Self, Error> {
        self.asking(Question::Interval(level))
    }

    /// Adds each unit's net input and output to [`Predictions`]. The model must be one chain of layers.
    pub fn with_layers(self) -> Result<Self, Error> {
        self.model.lone_chain().map(|_| Self { with_layers: true, ..self })
    }

    /// The numbers in the answer for one row.
    pub fn width(&self) -> usize {
        match (self.question, self.model.target.classes()) {
            (Question::Probabilities, Some(classes)) => classes.len(),
            (Question::Choices, Some(_)) => 1,
            (Question::Interval(_), _) => 2 * self.model.target.width(),
            _ => self.model.target.width(),
        }
    }

    /// Predicts every row of `table`, finding columns by name.
    pub fn predict(&mut self, table: &Table) -> Result<Predictions<'a>, Error> {
        let model = self.model;
        if let Some(dynamics) = &model.dynamics {
            let mut said = self.course.predict(model, dynamics, table)?;
            said.half_widths =
                self.quantiles.as_ref().zip(said.half_widths).map(|(quantiles, mut scales)| {
                    update(&mut scales, quantiles.iter().cycle(), |scale, own| scale * own);
                    scales
                });
            return Ok(said);
        }
        let (features, notes) = self.encode(table)?;
        self.predictions(Rows::new(&features, self.model.encoder.width())?, notes)
    }

    /// As [`Predictor::predict`] on one table after another, which `threads` share unless the model
    /// is dynamic.
    pub fn predict_all(
        &mut self,
        tables: &[&Table],
        threads: &Threads,
    ) -> Vec<Result<Predictions<'a>, Error>> {
        if self.model.is_dynamic() {
            return tables.iter().map(|table| self.predict(table)).collect();
        }
        let jobs = tables.iter().map(|&table| {
            let own = self.clone();
            self.history.rows += table.rows();
            (own, table)
        });
        threads.map(jobs.collect(), |(mut own, table)| own.predict(table))
    }

    /// Answers its question for `rows` of `inputs`, with [`Predictor::width`] numbers for each.
    /// They go in blocks that fit the cache, which `threads` share unless the model is dynamic.
    pub fn write<T: Float>(
        &mut self,
        inputs: Inputs,
        rows: Range<usize>,
        answers: &mut [T],
        threads: &Threads,
    ) -> Result<Notes, Error> {
        let (model, width) = (self.model, self.width());
        let given = match inputs {
            Inputs::Matrix(matrix) => matrix.len(),
            Inputs::Table(table) => table.rows(),
        };
        check_size("rows", rows.end.max(given), given)?;
        check_size("places for answers", rows.len().saturating_mul(width), answers.len())?;
        let cells = model.features() + model.target.width();
        let block = ((1 << 15) / cells).max(1).next_multiple_of(96);
        let parts = rows.clone().step_by(block).map(|first| first..rows.end.min(first + block));
        let parts = parts.zip(answers.chunks_mut(block * width));
        if rows.len() <= block || model.is_dynamic() {
            return parts.map(|(part, answers)| self.write_block(inputs, part, answers)).sum();
        }
        let notes = threads.map(parts.collect(), |(part, answers)| {
            let mut own = self.clone();
            own.history.rows += part.start - rows.start;
            own.write_block(inputs, part, answers)
        });
        self.history.rows += rows.len();
        notes.into_iter().sum()
    }

    fn write_block<T: Float>(
        &mut self,
        inputs: Inputs,
        rows: Range<usize>,
        answers: &mut [T],
    ) -> Result<Notes, Error> {
        let (encoder, first_row) = (&self.model.encoder, self.history.rows);
        let table = match inputs {
            Inputs::Table(table) if rows.len() == table.rows() => Cow::Borrowed(table),
            Inputs::Table(table) => Cow::Owned(table.take(&Vec::from_iter(rows))),
            Inputs::Matrix(matrix) => {
                let matrix = matrix.slice(rows);
                check_size("columns", encoder.inputs.len(), matrix.width())?;
                if encoder.passes(matrix) {
                    self.history.rows += matrix.len();
                    return Ok(Notes::of(
                        self.answer(matrix, RowNotes::new(), answers)?,
                        first_row,
                    ));
                }
                let column = |(at, input): (usize, &Input)| {
                    Column::numbers(&input.name, (0..matrix.len()).map(|row| matrix.get(row, at)))
                };
                Cow::Owned(Table::new(encoder.inputs.iter().enumerate().map(column).collect())?)
            }
        };
        if self.model.feeds_back() {
            self.history.rows += table.rows();
            let (said, width) = (self.predict(&table)?, self.model.target.width());
            let ends = |at: usize| said.interval(at / width, at % width).map(<[f64; 2]>::from);
            let all = (0..said.outputs.len())
                .flat_map(|at| ends(at).map_or(vec![said.outputs[at]], Vec::from));
            answers.iter_mut().zip(all).for_each(|(to, own)| *to = T::of(own));
            return Ok(Notes::of(said.notes, first_row));
        }
        let (features, notes) = self.encode(&table)?;
        let notes = self.answer(Rows::new(&features, encoder.width())?, notes, answers)?;
        Ok(Notes::of(notes, first_row))
    }

    /// The rows' features, and what is unusual about their cells.
    fn encode(&mut self, table: &Table) -> Result<(Vec<f64>, RowNotes), Error> {
        let (encoder, mut notes) = (&self.model.encoder, Noting::default());
        // A model with no record was fitted to the padding, or built for it, so it is at home there.
        let delays = if self.model.provenance.is_some() { encoder.delays } else { 0 };
        let lacking = if delays > 0 { self.history.lacking(delays).min(table.rows()) } else { 0 };
        let features = encoder.encode(table, &mut self.history, Some(&mut notes))?;
        let mut notes = notes.finish();
        for row in 0..lacking {
            let names = listed(encoder.inputs.iter().map(|own| own.name.clone()), LISTED_NAMES);
            let needed = count(delays, "earlier row");
            let note =
                format!("the row lacks a history of {needed}, so its prediction rests on padding");
            add_note(&mut notes, row, &names, &note);
        }
        Ok((features, notes))
    }

    fn answer<T: Float>(
        &mut self,
        features: Rows,
        mut notes: RowNotes,
        answers: &mut [T],
    ) -> Result<RowNotes, Error> {
        let (model, width) = (self.model, self.model.target.width());
        if self.width() == width && self.question != Question::Choices {
            self.write_outputs(features, &mut notes, answers)?;
            if self.question == Question::Probabilities {
                normalise(model, answers);
            }
            return Ok(notes);
        }
        let said = self.predictions(features, notes)?;
        if self.question == Question::Choices {
            let rivals = said.outputs.chunks(width / self.width());
            answers
                .iter_mut()
                .zip(rivals)
                .for_each(|(to, own)| *to = T::of(model.choose(own) as f64));
        } else {
            // Each output gives the ends of its interval, or the probabilities of its two classes.
            for (at, pair) in answers.as_chunks_mut().0.iter_mut().enumerate() {
                let second = said.outputs[at].clamp(0.0, 1.0);
                let ends =
                    said.half_widths.as_ref().and_then(|_| said.interval(at / width, at % width));
                *pair = ends.map_or([1.0 - second, second], Into::into).map(T::of);
            }
        }
        Ok(said.notes)
    }

    fn predictions(
        &mut self,
        features: Rows,
        mut notes: RowNotes,
    ) -> Result<Predictions<'a>, Error> {
        let model = self.model;
        let mut outputs = vec![0.0; features.len() * model.target.width()];
        let distances = self.write_outputs(features, &mut notes, &mut outputs)?;
        let mut half_widths = None;
        if let Some((quantiles, intervals)) = self.quantiles.as_ref().zip(model.intervals.as_ref())
        {
            let scales = intervals.scales(&model.encoder, features, &outputs, &distances)?;
            update(half_widths.insert(scales), quantiles.iter().cycle(), |scale, own| scale * own);
        }
        let layers = if self.with_layers { model.unit_columns(features)? } else { Vec::new() };
        Ok(Predictions { model, outputs, half_widths, layers, notes, warm_up: Vec::new() })
    }

    /// Every prediction passes through here. It gives the rows' distances from the footprint.
    fn write_outputs<T: Float>(
        &mut self,
        features: Rows,
        notes: &mut RowNotes,
        outputs: &mut [T],
    ) -> Result<Vec<f64>, Error> {
        let (model, mut distances) = (self.model, Vec::new());
        if let Some(footprint) = &model.footprint {
            distances = footprint.distances(features)?;
            for row in (0..features.len()).filter(|&row| distances[row] > Footprint::UNLIKE) {
                // A cell that is odd by itself has been named already.
                if !notes.contains_key(&row) {
                    let names = footprint.culprits(&model.encoder, features, row)?;
                    let names = listed(names.into_iter().map(str::to_owned), LISTED_NAMES);
                    let note = "taken with its other inputs, the row is unlike the training rows";
                    add_note(notes, row, &names, note);
                }
            }
        }
        if let Some(net_inputs) = &self.net_inputs {
            return net_inputs.write(model, features, &mut self.state, outputs).map(|()| distances);
        }
        advance(&model.members, features, &mut self.state, outputs)?;
        let width = model.bounds.len();
        for (at, (output, bounds)) in
            outputs.iter_mut().zip(model.bounds.iter().cycle()).enumerate()
        {
            let held = bounds.hold((*output).into());
            if held != (*output).into() && !held.is_nan() {
                let note = format!("the prediction was held at its limit of {}", number(held));
                add_note(notes, at / width, model.target.columns()[at % width], &note);
                *output = T::of(held);
            }
        }
        Ok(distances)
    }
}

/// Makes each row's classes sum to 1, since a network in single precision or a blend's rounding
/// leaves them a little off.
fn normalise<T: Float>(model: &Model, shares: &mut [T]) {
    if size_of::<T>() == size_of::<f32>() && model.precision() == Precision::Single {
        return;
    }
    for row in shares.chunks_exact_mut(model.target.width()) {
        let total: f64 = row.iter().map(|&share| share.into()).sum();
        let gain = if model.target.classes().is_some() { 1.0 / total } else { 1.0 };
        update(row, 0.., |share, _| (share * gain).min(1.0));
    }
}
