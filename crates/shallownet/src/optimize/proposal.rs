//! The settings that were found, with what the model says of them and what holds them back.

use serde::Serialize;
use serde_json::{Map, Value};

use super::Goal;
use super::plan::Plan;
use super::space::label;
use crate::model::Output;
use crate::wording::{LISTED_NAMES, count, listed, number};
use crate::{
    Column, Domain, Error, Input, Labels, Message, Predictions, Table, Task, Values, message,
};

pub(super) const USUAL_LEVEL: f64 = 0.9;
/// A goal that is missed by less than this share of its deviation is met.
const MET: f64 = 1e-3;

/// What [`crate::Model::optimize`] found.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Optimum {
    /// The best first.
    pub settings: Vec<Proposal>,
    /// The level of the intervals, if there are any.
    pub interval: Option<f64>,
    /// A row for each setting: its inputs, and then the columns of [`Predictions::columns`].
    #[serde(skip)]
    pub table: Table,
    /// What was guessed, and what to bear in mind.
    #[serde(skip)]
    pub notes: Vec<Message>,
}

/// One setting of the inputs.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Proposal {
    /// Each input's number, category or date.
    pub inputs: Map<String, Value>,
    /// The goal's value.
    pub value: f64,
    /// Of the goal's target or class, or else of the first target or the positive class.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// Of every target or class.
    #[serde(serialize_with = "as_map")]
    pub targets: Vec<(String, Estimate)>,
    /// The limits that it sits on, in words.
    pub limits: Vec<String>,
}

/// A prediction, and its interval if there is one.
#[derive(Debug, Clone, Copy, Serialize)]
#[allow(missing_docs, reason = "the fields name themselves")]
pub struct Estimate {
    pub prediction: f64,
    pub lower: Option<f64>,
    pub upper: Option<f64>,
}

impl Estimate {
    pub(super) fn of(output: &Output, said: &Predictions, row: usize) -> Self {
        let (lower, upper) = said.interval(row, output.place).unzip();
        Self { prediction: output.of(said.outputs(row)), lower, upper }
    }
}

/// A table of `rows`, each of which starts with a cell for each input.
pub(super) fn table_of(inputs: &[Input], rows: &[Vec<f64>]) -> Result<Table, Error> {
    let column = |(at, input): (usize, &Input)| {
        let cells = rows.iter().map(|own| own[at]);
        let values = match &input.values {
            Domain::Number { .. } => Values::Numbers(cells.collect()),
            Domain::Date { .. } => Values::Dates(cells.collect()),
            Domain::Category { categories } => Values::Categories(Labels::of_codes(
                categories,
                cells.map(|own| Some(own as usize)),
            )),
        };
        Column::new(&input.name, values)
    };
    Ok(Table::new(inputs.iter().enumerate().map(column).collect())?)
}

fn as_map<S: serde::Serializer>(pairs: &[(String, Estimate)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(pairs.iter().map(|(name, own)| (name, own)))
}

impl Plan<'_> {
    /// `found` holds the values at each setting, of so many that were `wanted`.
    pub(super) fn optimum(
        &self,
        mut found: Vec<Vec<f64>>,
        wanted: usize,
        mut notes: Vec<Message>,
    ) -> Result<Optimum, Error> {
        let (model, cost) = (self.surface.model, self.cost(self.goal.clone()));
        let inputs = &model.encoder.inputs;
        found.sort_by(|a, b| cost.value(a).total_cmp(&cost.value(b)));
        let table = table_of(inputs, &found)?;
        let level = self.search.interval.unwrap_or(USUAL_LEVEL);
        let (mut predictor, interval) = match model.predictor().with_interval(level) {
            Ok(predictor) => (predictor, Some(level)),
            Err(error) if self.search.interval.is_some() => return Err(error),
            Err(error) => {
                notes.extend((model.target.task() == Task::Regress).then(|| error.message()));
                (model.predictor(), None)
            }
        };
        let said = predictor.predict(&table)?;
        let settings = Vec::from_iter(
            found.iter().enumerate().map(|(row, own)| self.proposal(own, &said, row)),
        );
        notes.extend(self.remarks(&settings, wanted));

        Ok(Optimum {
            settings,
            interval,
            table: Table::answered(table.into_columns(), said.columns())?,
            notes,
        })
    }

    fn proposal(&self, values: &[f64], said: &Predictions, row: usize) -> Proposal {
        let (model, cells) = (self.surface.model, &values[..self.axes.len()]);
        let estimate = |output: &Output| Estimate::of(output, said, row);
        let input = |(at, input): (usize, &Input)| {
            let value = match input.values {
                Domain::Number { .. } if self.axes[at].is_whole => Value::from(cells[at] as i64),
                Domain::Number { .. } => cells[at].into(),
                _ => label(input, cells[at]).into(),
            };
            (input.name.clone(), value)
        };
        let outputs = model.named_outputs();
        Proposal {
            inputs: model.encoder.inputs.iter().enumerate().map(input).collect(),
            value: self.goal.value(&[cells, said.outputs(row)].concat()),
            estimate: estimate(self.output.as_ref().unwrap_or(&outputs[model.usual_output()])),
            targets: outputs.iter().map(|own| (own.name.clone(), estimate(own))).collect(),
            limits: self.limits(values),
        }
    }

    fn limits(&self, values: &[f64]) -> Vec<String> {
        let mut limits = Vec::new();
        for ((input, axis), &cell) in
            self.surface.model.encoder.inputs.iter().zip(&self.axes).zip(values)
        {
            let (Domain::Number { min, max } | Domain::Date { min, max }) = input.values else {
                continue;
            };
            let is_at = |&end: &usize| {
                axis.width() > 0.0 && (cell - axis.ends[end]).abs() <= 1e-6 * axis.width()
            };
            if !(min..=max).contains(&cell) {
                let [min, max] = [min, max].map(|end| label(input, end));
                limits.push(format!(
                    "{} is outside its training range of {min} to {max}",
                    input.name
                ));
            }
            limits.extend((0..2).find(is_at).map(|end| {
                let range =
                    if axis.is_given[end] { "the range given" } else { "its training range" };
                format!("{} is at the {} of {range}", input.name, ["bottom", "top"][end])
            }));
        }
        let binding = self
            .conditions
            .iter()
            .filter(|own| !own.is_equality() && own.excess(values) > -MET * own.scale);
        limits.extend(binding.map(|own| format!("it is at the edge of {}", own.name)));
        limits
    }

    fn remarks(&self, settings: &[Proposal], wanted: usize) -> Vec<Message> {
        let (model, best, mut notes) = (self.surface.model, &settings[0], Vec::new());
        let exact = self.conditions.iter().filter(|own| own.is_evidence && own.is_equality());
        if let Some(names) =
            Some(Vec::from_iter(exact.map(|own| own.name.clone()))).filter(|own| !own.is_empty())
        {
            let free = crate::Setting::Extrapolate.turned(true);
            notes.push(message!(
                "kept to {}; leave that with {}",
                listed(names.into_iter(), 3),
                free
            ));
        }
        let explores = self.search.explore;
        if let Goal::Aim(_, aim) = self.search.goal
            && !explores
            && (best.value - aim).abs() > MET * self.scale
        {
            notes.push(message!(
                "no setting reaches {}; the nearest gives {}",
                number(aim),
                number(best.value)
            ));
        }
        if !explores && !best.limits.is_empty() {
            let limits = listed(best.limits.iter().cloned(), LISTED_NAMES);
            notes.push(message!("the best setting sits on a limit: {limits}"));
        }
        let seen = model.summary.iter().flat_map(|own| &own.targets).filter(|_| !explores);
        for ((name, said), &[least, most]) in best.targets.iter().zip(seen) {
            if (said.prediction - said.prediction.min(most).max(least)).abs()
                > 0.05 * (most - least)
            {
                let (least, most) = (number(least), number(most));
                notes.push(message!(
                    "the training rows had {name} only from {least} to {most}, so the prediction may be further out than its interval says; confirm it by experiment"
                ));
            }
        }
        let unseen = model.provenance.as_ref().and_then(|own| own.unseen.as_ref()?.r2);
        if !explores && unseen.is_some_and(|r2| r2 < 0.1) {
            notes.push("the model explains little of rows that it never saw, so these settings mean little".into());
        }
        if settings.len() < wanted {
            notes
                .push(message!("found only {} far enough apart", count(settings.len(), "setting")));
        }
        notes
    }
}
