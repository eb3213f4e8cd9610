//! Why a model says what it does: of one row, and over all of them.

mod shapley;
mod sobol;

pub use sobol::{Interaction, Sensitivity, SobolIndex};

use serde_json::{Map, Value, json};
use shallownet_core::Threads;

use crate::encoder::History;
use crate::model::{Differentiable, Output, Summary};
use crate::statistics::{evenly, quasi_random};
use crate::wording::count;
use crate::{Column, Error, Kind, Message, Model, Setting, Table, Values, message};
use shapley::Shapley;

/// The rows that are drawn from a model's summary: one for each level.
const BACKGROUND_ROWS: usize = 32;
const MOST_BACKGROUND_ROWS: usize = 100;
/// The most coalitions times inputs.
const MOST_SAMPLED_CELLS: usize = 1 << 24;

/// The options of [`Model::explain`].
#[derive(Debug, Clone, Default)]
pub struct Explaining {
    /// The target or class. By default it is the first target, the positive class of two, or each
    /// row's likeliest of more.
    pub target: Option<String>,
    /// Whether to add the slopes.
    pub slopes: bool,
    /// The rows that a row is compared with, in place of the model's summary of its training rows.
    pub background: Option<Table>,
    /// The coalitions of inputs that are tried with each background row. By default that is all of
    /// them up to 10 inputs, and else 256, or 8 for each input if that is more.
    pub samples: Option<usize>,
    /// The number of threads; one per core if absent. It changes no result.
    pub threads: Option<usize>,
}

/// Why a model says what it does of some rows.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Explanations {
    /// The names of the model's inputs.
    pub inputs: Vec<String>,
    /// For each row.
    pub rows: Vec<Explanation>,
    /// What was guessed or approximated.
    pub notes: Vec<Message>,
    /// The inputs that have a slope, if slopes were asked for.
    sloping: Vec<usize>,
}

/// One row's prediction, shared out among its inputs.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Explanation {
    /// What is explained, such as `strength` or `p_Adelie`.
    pub of: String,
    /// Its mean over the background rows.
    pub baseline: f64,
    /// Its value for this row.
    pub prediction: f64,
    /// Each input's Shapley value. They sum to the prediction less the baseline.
    pub contributions: Vec<f64>,
    /// If asked for, the change for one unit, or day, of each input; NaN for a category or a gap.
    pub slopes: Option<Vec<f64>>,
    /// What is unusual about the row.
    pub note: Option<String>,
}

impl Model {
    /// Shares out each row's prediction among its inputs.
    pub fn explain(&self, table: &Table, options: &Explaining) -> Result<Explanations, Error> {
        self.require_static("explain")?;
        let (inputs, all, mut notes) = (&self.encoder.inputs, self.named_outputs(), Vec::new());
        let named = options.target.as_ref().map(|name| Output::find(&all, name)).transpose()?;
        let are_rivals = self.target.classes().is_some() && self.target.width() > 1;
        if named.is_none() && self.target.width() > 1 {
            let what = if are_rivals { "each row's likeliest class" } else { "the first target" };
            notes.push(message!("explained {what}; choose another with {}", Setting::Targets));
        }
        if options.slopes && self.output_activation().is_step() {
            let slopes = Setting::Slopes.turned(true);
            return Err(message!(
                "this model's outputs jump, so they have no slopes; drop {}",
                slopes
            )
            .into());
        }
        let samples = self.samples(options.samples, &mut notes)?;
        let shapley = Shapley::new(self, self.background(options, &mut notes)?, samples)?;
        let differentiable =
            options.slopes.then(|| Differentiable::new(&self.members, &self.bounds));
        let (said, columns) = (self.predict(table)?, self.encoder.cells(table)?);
        let has_slope = |&at: &usize| options.slopes && inputs[at].kind() != Kind::Category;

        let explain = |row: usize| -> Result<Explanation, Error> {
            let (cells, outputs) =
                (Vec::from_iter(columns.iter().map(|own| own[row])), said.outputs(row));
            let usual = if are_rivals { self.choose(outputs) } else { self.usual_output() };
            let (output, features) =
                (named.unwrap_or(&all[usual]), self.encoder.features_of(&cells));
            let slopes = differentiable.as_ref().map(|own| {
                let mut weights = vec![0.0; outputs.len()];
                weights[output.place] = if output.is_complement { -1.0 } else { 1.0 };
                let slopes =
                    self.encoder.slopes_by_cells(&cells, &own.at(&features).slopes(&weights));
                let slope =
                    |at| if has_slope(&at) && !cells[at].is_nan() { slopes[at] } else { f64::NAN };
                (0..cells.len()).map(slope).collect()
            });
            Ok(Explanation {
                of: output.name.clone(),
                baseline: shapley.baseline(output),
                prediction: output.of(outputs),
                contributions: shapley.of(&features, output, output.of(outputs))?,
                slopes,
                note: said.note(row).map(str::to_owned),
            })
        };
        let rows = Threads::new(options.threads).map((0..table.rows()).collect(), explain);
        if said.notes().len() > 0 {
            let noted = count(said.notes().len(), "row");
            notes.push(message!("see the note of {noted} of {}", table.rows().to_string()));
        }
        Ok(Explanations {
            inputs: inputs.iter().map(|input| input.name.clone()).collect(),
            rows: rows.into_iter().collect::<Result<_, _>>()?,
            notes,
            sloping: (0..inputs.len()).filter(has_slope).collect(),
        })
    }

    fn samples(&self, given: Option<usize>, notes: &mut Vec<Message>) -> Result<usize, Error> {
        let (inputs, limit) = (self.encoder.inputs.len(), Summary::MOST_INPUTS);
        if inputs > limit {
            return Err(message!(
                "cannot explain a model of {inputs} inputs; the limit is {limit}"
            )
            .into());
        }
        let samples = given.unwrap_or(if inputs <= 10 { 1024 } else { 256.max(8 * inputs) });
        let (least, most) = (2 * inputs + 2, (MOST_SAMPLED_CELLS / inputs).min(1 << 16));
        if samples > most || samples < least && !shapley::is_exact(inputs, samples) {
            return Err(message!(
                "{} is {samples}, but must be from {least} to {most}",
                Setting::Samples
            )
            .into());
        }
        if given.is_none() && !shapley::is_exact(inputs, samples) {
            notes.push(message!(
                "with {inputs} inputs the contributions are estimates, from {samples} coalitions; for closer ones raise {}",
                Setting::Samples
            ));
        }
        Ok(samples)
    }

    /// The features of the rows that a row is compared with.
    fn background(
        &self,
        options: &Explaining,
        notes: &mut Vec<Message>,
    ) -> Result<Vec<f64>, Error> {
        let Some(table) = &options.background else {
            let cure = || message!(", or give rows to compare with as {}", Setting::Background);
            let summary = self.summary.as_ref().ok_or_else(|| self.lacks_summary(cure()))?;
            return Ok(self.encoder.features_of(&drawn_rows(summary, BACKGROUND_ROWS, 0)));
        };
        let mut rows = Vec::from_iter(0..table.rows());
        if rows.is_empty() {
            return Err(message!("{} has no rows", Setting::Background).into());
        } else if rows.len() > MOST_BACKGROUND_ROWS {
            rows = evenly(&rows, MOST_BACKGROUND_ROWS);
            notes.push(message!(
                "took {MOST_BACKGROUND_ROWS} evenly spaced rows of {}",
                Setting::Background
            ));
        }
        self.encoder.encode(&table.take(&rows), &mut History::default(), None)
    }

    pub(crate) fn lacks_summary(&self, other_cure: Message) -> Error {
        message!(
            "this model has no summary of its training rows, since it is older, was built, was trained in pieces or has over {} inputs; train it again{}",
            Summary::MOST_INPUTS.to_string(),
            other_cure
        )
        .into()
    }
}

/// Rows of cells in which each input is spread as it was in training, independently of the others.
/// The two halves, 0 and 1, are independent too.
fn drawn_rows(summary: &Summary, rows: usize, half: usize) -> Vec<f64> {
    let row = |row| {
        let marginals = summary.marginals.iter().enumerate();
        marginals
            .map(move |(at, own)| own.at(quasi_random(row, half * summary.marginals.len() + at)))
    };
    (0..rows).flat_map(row).collect()
}

impl Explanations {
    /// The columns `of`, `baseline`, `prediction`, `by_INPUT`, any `slope_INPUT`, and `note`.
    pub fn columns(&self) -> Vec<Column> {
        let numbers = |name: String, cell: &dyn Fn(&Explanation) -> f64| {
            Column::numbers(name, self.rows.iter().map(cell))
        };
        let mut columns = vec![
            Column::categories("of", self.rows.iter().map(|own| &own.of)),
            numbers("baseline".into(), &|own| own.baseline),
            numbers("prediction".into(), &|own| own.prediction),
        ];
        for (at, name) in self.inputs.iter().enumerate() {
            columns.push(numbers(format!("by_{name}"), &|own| own.contributions[at]));
        }
        for &at in &self.sloping {
            let slope = |own: &Explanation| own.slopes.as_ref().map_or(f64::NAN, |all| all[at]);
            columns.push(numbers(format!("slope_{}", self.inputs[at]), &slope));
        }
        let notes = self.rows.iter().map(|own| own.note.as_deref().unwrap_or_default());
        columns.push(Column::new("note", Values::Text(notes.collect())));
        columns
    }

    /// As the command and Python give it.
    pub fn summary(&self) -> Value {
        let named = |places: &mut dyn Iterator<Item = usize>, values: &[f64]| {
            Map::from_iter(places.map(|at| (self.inputs[at].clone(), json!(values[at]))))
        };
        let row = |own: &Explanation| {
            let mut row = json!({
                "of": own.of,
                "baseline": own.baseline,
                "prediction": own.prediction,
                "contributions": named(&mut (0..self.inputs.len()), &own.contributions),
            });
            if let Some(slopes) = &own.slopes {
                row["slopes"] = named(&mut self.sloping.iter().copied(), slopes).into();
            }
            row["note"] = json!(own.note);
            row
        };
        json!({ "explanations": Vec::from_iter(self.rows.iter().map(row)) })
    }
}
