//! Using a dynamic model: predicting, scoring, and its response to a step.

use std::collections::BTreeSet;

use shallownet_core::Rows;

use super::cursor::{Cursor, Sheet};
use super::runs::Judged;
use super::series::Series;
use super::trial::{Said, Trial};
use super::{Dynamics, ranges};
use crate::model::{add_note, advance, initial_state};
use crate::wording::{count, number};
use crate::{Bounds, Error, Evaluation, Feature, Model, Predictions, Setting, Table, message};

/// A run has blown up once it lies so many training ranges outside that range, and is noted from one.
const BLOWN_UP: f64 = 1000.0;

type StepResponse<'a> = (&'a str, f64, Vec<f64>);

/// What prediction carries from one table to the next.
#[derive(Debug, Clone, Default)]
pub(crate) struct Course {
    cursor: Cursor,
    state: Vec<f64>,
    /// The rows of this record so far.
    rows: usize,
    /// For each target, its measurements in this record, and the rows since the last.
    measured: Vec<[usize; 2]>,
}

impl Course {
    /// What is said of the rows, with the typical error of each output as its half width.
    pub(crate) fn predict<'a>(
        &mut self,
        model: &'a Model,
        dynamics: &Dynamics,
        table: &Table,
    ) -> Result<Predictions<'a>, Error> {
        let (width, names, first_row) =
            (model.encoder.width(), model.target.columns(), self.cursor.rows());
        let Sheet { features, answers, records, mut notes } =
            self.cursor.read((dynamics, &model.encoder, names.len()), table)?;
        let (mut outputs, mut scales) =
            (vec![0.0; answers.len()], Vec::with_capacity(answers.len()));
        let ranges = ranges(&model.encoder, names.len());
        let mut unusual = BTreeSet::from_iter(notes.keys().copied());
        for (rows, is_new) in records {
            if is_new {
                (self.state, self.rows, self.measured) =
                    (initial_state(&model.members), 0, vec![[0, 0]; names.len()]);
            }
            let places = rows.start * names.len()..rows.end * names.len();
            let features = Rows::new(&features[rows.start * width..rows.end * width], width)?;
            advance(&model.members, features, &mut self.state, &mut outputs[places.clone()])?;
            for at in places {
                let (row, target) = (at / names.len(), at % names.len());
                let ([low, high], [seen, since]) = (ranges[target], &mut self.measured[target]);
                let excess = check(outputs[at], [low, high], first_row + row, names[target])?;
                outputs[at] =
                    model.bounds.get(target).map_or(outputs[at], |own| own.hold(outputs[at]));
                let mut scale = dynamics.fan.scale(target, *since + 1, outputs[at]);
                // Inputs bring a system's state into line by themselves, but not a forecast's.
                if *seen < dynamics.settling
                    && (self.rows < dynamics.settling || dynamics.forecasts)
                {
                    let needed = count(dynamics.settling, "earlier measurement");
                    add_note(
                        &mut notes,
                        row,
                        names[target],
                        &format!("the row lacks a history of {needed}"),
                    );
                    scale = scale.max((high - low) / 2.0);
                    unusual.extend(answers[at].is_nan().then_some(row));
                } else if excess > 1.0 {
                    add_note(
                        &mut notes,
                        row,
                        names[target],
                        "the run is far outside the training range",
                    );
                    unusual.insert(row);
                }
                scales.push(scale);
                (*seen, *since) =
                    if answers[at].is_nan() { (*seen, *since + 1) } else { (*seen + 1, 0) };
                self.rows += usize::from(target + 1 == names.len());
            }
        }
        let warm_up = notes.keys().copied().filter(|row| !unusual.contains(row)).collect();
        Ok(Predictions {
            half_widths: Some(scales),
            notes,
            warm_up,
            ..Predictions::of(model, outputs)
        })
    }
}

/// How many of its widths an output lies outside the training range. One that has blown up is refused.
fn check(output: f64, [low, high]: [f64; 2], row: usize, name: &str) -> Result<f64, Error> {
    let excess = (low - output).max(output - high) / (high - low);
    if excess <= BLOWN_UP {
        return Ok(excess);
    }
    let (row, low, high) = (row + 1, number(low), number(high));
    Err(message!(
        "the run of {name:?} blows up by row {row}, far beyond the {low} to {high} of training; check \
         that the inputs and measurements are like those of training, or run fewer rows"
    )
    .into())
}

impl Model {
    /// Whether it takes its targets' earlier measurements, as a fit with `dynamic` makes it do.
    pub fn feeds_back(&self) -> bool {
        self.dynamics.is_some()
    }

    /// The columns that it takes, without any targets that it [feeds back](Self::feeds_back).
    pub fn drivers(&self) -> &[crate::Input] {
        let fed = if self.feeds_back() { self.target.width() } else { 0 };
        &self.encoder.inputs[..self.encoder.inputs.len() - fed]
    }

    /// The rows that a model which [feeds back](Self::feeds_back) was trained to forecast, unless
    /// it was trained to simulate.
    pub fn horizon(&self) -> Option<usize> {
        self.dynamics.as_ref().filter(|own| own.forecasts).map(|own| own.horizon)
    }

    fn dynamics_for(&self, setting: Setting) -> Result<&Dynamics, Error> {
        let refusal = || {
            message!(
                "{} needs a model that was trained with {}",
                setting,
                Setting::Dynamic.turned(true)
            )
        };
        Ok(self.dynamics.as_ref().ok_or_else(refusal)?)
    }

    /// `table` with so many empty rows after each record, whose predictions are a forecast. Their
    /// times go on from the last.
    pub fn ahead(&self, table: &Table, rows: usize) -> Result<Table, Error> {
        let dynamics = self.dynamics_for(Setting::Ahead)?;
        if let [crate::Input { name, .. }, ..] = self.drivers() {
            return Err(message!(
                "the model needs the future of {name:?}, so {} cannot make up rows; add rows that have the inputs and no target",
                Setting::Ahead
            )
            .into());
        }
        dynamics.extended(table, rows)
    }

    /// Scores a model that [feeds back](Self::feeds_back) on all but the first `warm_up` rows of each
    /// record. By default a simulation takes as many as in training, and a forecast all but its horizon.
    pub fn evaluate_after(
        &self,
        table: &Table,
        warm_up: Option<usize>,
    ) -> Result<Evaluation, Error> {
        let dynamics = self.dynamics_for(Setting::WarmUp)?;
        let (series, note) = Series::for_scoring(self, dynamics, table)?;
        let probes = 16 / series.records.len().max(1);
        let trial = |rows: &std::ops::Range<usize>| {
            let usual = self.horizon().map_or(dynamics.warm_up, |own| {
                rows.len().saturating_sub(own).max(dynamics.settling)
            });
            Trial::simulation(rows.clone(), warm_up.unwrap_or(usual), 0, probes)
        };
        let trials: Vec<Trial> = series.records.iter().filter_map(trial).collect();
        let (said, names) = (Said::of(&self.members, &series, &trials)?, self.target.columns());
        let (ranges, rows) =
            (ranges(&self.encoder, names.len()), super::trial::free_rows(&trials).map(|own| own.0));
        let all = rows
            .zip(said.free.chunks(names.len()))
            .chain(trials.iter().flat_map(Trial::scored).zip(said.one_step.chunks(names.len())));
        for (row, outputs) in all {
            (0..names.len())
                .try_for_each(|at| check(outputs[at], ranges[at], row, names[at]).map(drop))?;
        }
        let method = match warm_up.ok_or(self.horizon()) {
            Err(Some(horizon)) => {
                format!("a forecast of up to the last {} of each record", count(horizon, "row"))
            }
            given => format!(
                "a free run after {} of warm-up",
                count(given.unwrap_or(dynamics.warm_up), "row")
            ),
        };
        let runs = Judged::new(&series, &trials, said, &self.bounds)
            .runs(method, dynamics.season)
            .ok_or_else(|| {
                message!(
                    "no row after the warm-up has every target; add rows, or lower {}",
                    Setting::WarmUp
                )
            })?;
        let short = series.records.len() - trials.len();
        let short = (short > 0)
            .then(|| format!("left out {} no longer than the warm-up", count(short, "record")));
        let pairs = runs.answers.chunks(names.len()).zip(runs.free_outputs.chunks(names.len()));
        let pairs = pairs.filter(|own| own.0.iter().all(|cell| !cell.is_nan()));
        let (answers, outputs) =
            pairs.flat_map(|(a, b)| a.iter().copied().zip(b.iter().copied())).unzip();
        let notes = short.into_iter().chain(note).map(Into::into).collect();
        Ok(Evaluation { score: runs.free_run.clone(), outputs, answers, notes, runs: Some(runs) })
    }

    /// For each input of numbers, its name, a rise of one standard deviation from its mean, and how
    /// that changes the outputs of the next `rows`. Empty unless the model [feeds back](Self::feeds_back).
    pub fn step_responses(&self, rows: usize) -> Result<Vec<StepResponse<'_>>, Error> {
        let (scaling, outputs) = (self.members[0].input_scaling(), self.target.width());
        let features = || self.encoder.features().enumerate();
        let rest: Vec<f64> = features()
            .map(|(at, own)| if own.1 == Feature::Gap { 1.0 } else { scaling.centre[at] })
            .collect();
        let run = |row: &[f64], state: &mut [f64]| {
            let mut said = vec![0.0; rows * outputs];
            advance(&self.members, Rows::new(&row.repeat(rows), row.len())?, state, &mut said)?;
            Bounds::hold_all(&self.bounds, &mut said);
            Ok::<_, Error>(said)
        };
        let mut settled = initial_state(&self.members);
        run(&rest, &mut settled)?;
        let (level, mut responses) = (run(&rest, &mut settled.clone())?, Vec::new());
        let is_driver =
            |input: &crate::Input| input.features == [Feature::Value] && self.feeds_back();
        for (at, (input, _)) in features().filter(|own| is_driver(own.1.0)) {
            let mut raised = rest.clone();
            raised[at] += scaling.spread[at];
            let change = run(&raised, &mut settled.clone())?
                .into_iter()
                .zip(&level)
                .map(|(own, level)| own - level);
            responses.push((input.name.as_str(), scaling.spread[at], change.collect()));
        }
        Ok(responses)
    }
}
