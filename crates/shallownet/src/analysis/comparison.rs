//! Models of the same thing, side by side.

use serde::Serialize;
use serde_json::{Map, Value};
use shallownet_core::Stop;

use crate::table::label_key;
use crate::wording::{percent, quoted, rounded};
use crate::{
    Curve, Error, Evaluation, Message, Model, RecordedScore, Score, Setting, Task, message,
};

/// Models of the same targets. It serialises as the command's JSON.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// What they predict.
    pub targets: Vec<String>,
    /// Whether those are classes or quantities.
    pub task: Task,
    /// False if they are known to have been trained on different tables.
    pub share_table: bool,
    /// In the order given.
    pub models: Vec<Entry>,
    /// What could make the comparison unfair.
    #[serde(skip)]
    pub notes: Vec<Message>,
}

/// One model of a [`Comparison`].
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// What it was called.
    pub name: String,
    /// What it is, in a line.
    pub description: String,
    /// Those of its settings that not all the models share.
    pub settings: Map<String, Value>,
    /// The number of its weights and biases.
    pub parameters: usize,
    /// How long it was trained.
    pub epochs: Option<usize>,
    /// Why that ended.
    pub stop: Option<Stop>,
    /// What its training made small.
    pub loss: &'static str,
    /// How that fell.
    pub curve: Option<Curve>,
    /// Its score on held-out rows of its own table.
    pub unseen: Option<RecordedScore>,
    /// Its score on the table that all were given.
    pub score: Option<Score>,
}

impl Comparison {
    /// Each model comes with its name and, if they are to be scored on one table, how it did there.
    pub fn of(models: &[(String, &Model, Option<Evaluation>)]) -> Result<Self, Error> {
        let Some((first_name, first, _)) = models.first() else {
            return Err(message!("there is no model to compare").into());
        };
        let subject = |model: &Model| {
            let names = model.target().columns().into_iter().map(label_key);
            (names.collect::<Vec<_>>(), model.target().task())
        };
        if let Some((name, other, _)) = models.iter().find(|own| subject(own.1) != subject(first)) {
            let [ours, theirs] = [first, other].map(|model| {
                let kind =
                    if model.target().task() == Task::Regress { "a quantity" } else { "classes" };
                format!("{} as {kind}", quoted(&model.target().columns()))
            });
            let fault = message!(
                "{first_name} predicts {ours}, and {name} {theirs}; compare models of the same thing"
            );
            return Err(fault.into());
        }

        let settings: Vec<_> = models.iter().map(|own| settings(own.1)).collect();
        let entry = |((name, model, evaluation), own): (
            &(String, &Model, Option<Evaluation>),
            &Map<_, _>,
        )| {
            let differs = |(name, value): &(String, Value)| {
                settings.iter().any(|other| other.get(name) != Some(value))
            };
            let curve = model.provenance().and_then(|record| record.curve.clone());
            Entry {
                name: name.clone(),
                description: model.origin().description.clone(),
                settings: own.clone().into_iter().filter(differs).collect(),
                parameters: model.parameters(),
                epochs: curve.as_ref().and_then(|own| Some(own.training.last()?.0)),
                stop: model.origin().stop,
                loss: model.loss_in_words(),
                curve,
                unseen: model.provenance().and_then(|record| record.unseen.clone()),
                score: evaluation.as_ref().map(|own| own.score.clone()),
            }
        };
        let entries: Vec<Entry> = models.iter().zip(&settings).map(entry).collect();

        let mut notes: Vec<Message> = Vec::new();
        for note in models.iter().flat_map(|own| &own.2).flat_map(|own| &own.notes) {
            notes.extend((!notes.contains(note)).then(|| note.clone()));
        }
        let tables = models.iter().filter_map(|own| own.1.provenance()?.table_hash.as_ref());
        let share_table = tables.clone().min() == tables.max();
        if !share_table {
            notes.push("they were trained on different tables, so their own errors and scores are not on the same rows".into());
        }
        let targets = first.target().columns().into_iter().map(str::to_owned).collect();
        Ok(Self { targets, task: first.target().task(), share_table, models: entries, notes })
    }
}

impl Comparison {
    /// A header and a row for each model, with the columns that any of them can fill. The first
    /// two hold words. `table` is what to call the table that they were scored on.
    pub fn cells(&self, table: &str) -> Vec<Vec<String>> {
        let figure = |accuracy: Option<f64>, rmse: Option<f64>| {
            accuracy.map(percent).or(rmse.map(|own| rounded(own, 4)))
        };
        let measure = if self.task == Task::Classify { "right" } else { "RMSE" };
        let row = |own: &Entry| {
            let last = own.curve.as_ref().and_then(|curve| curve.training.last());
            let scored = own.score.as_ref().and_then(|score| match score {
                Score::Classification(score) => figure(Some(score.accuracy), None),
                Score::Regression(score) => figure(None, Some(score.errors.rmse)),
            });
            let differences = own.differences();
            [
                Some(own.name.clone()),
                Some(if differences.is_empty() { own.description.clone() } else { differences }),
                Some(own.parameters.to_string()),
                own.epochs.map(|epochs| epochs.to_string()),
                last.filter(|_| self.models.iter().all(|other| other.loss == own.loss))
                    .map(|own| rounded(own.1, 4)),
                own.unseen.as_ref().and_then(|score| figure(score.accuracy, score.rmse)),
                scored,
            ]
        };
        let (unseen, scored) = (format!("{measure}, unseen"), format!("{measure} on {table}"));
        let header = ["model", "made with", "weights", "epochs", "last loss", &unseen, &scored];
        let rows: Vec<_> = self.models.iter().map(row).collect();
        let filled = || (0..header.len()).filter(|&at| rows.iter().any(|row| row[at].is_some()));
        let cells = rows
            .iter()
            .map(|row| filled().map(|at| row[at].clone().unwrap_or("-".into())).collect());
        std::iter::once(filled().map(|at| header[at].to_owned()).collect()).chain(cells).collect()
    }
}

/// What it was trained with, any seed included.
fn settings(model: &Model) -> Map<String, Value> {
    let Some(record) = model.provenance() else { return Map::new() };
    let mut all = record.settings.clone();
    if record.seed != 0 {
        all.insert(Setting::Seed.name().into(), record.seed.into());
    }
    all
}

impl Entry {
    /// Its [`Entry::settings`] in a few words, such as "trainer gd, rate 0.5".
    pub fn differences(&self) -> String {
        let words = |(name, value): (&String, &Value)| match value {
            Value::Bool(true) => name.replace('_', " "),
            Value::Bool(false) => format!("no {}", name.replace('_', " ")),
            value => format!("{name} {}", value.to_string().replace(['"', '[', ']'], "")),
        };
        // A trainer implies its kind of model.
        let is_told = |name: &str| name == "model" && self.settings.contains_key("trainer");
        self.settings.iter().filter(|own| !is_told(own.0)).map(words).collect::<Vec<_>>().join(", ")
    }
}
