//! Opening a model, and what can be asked of it.

use serde::{Deserialize, Serialize};
use serde_json::json;
use shallownet::{Column, Model, Predictions, Search, Setting, Table, Values};
use shallownet_export::{ExportError, Format, Options, Precision};
use shallownet_io::{Batch, ModelError, ReadOptions, read_batches, read_model_from, to_bytes};
use shallownet_report::Report;

use crate::given::{number, whole};
use crate::sentence::{WORDS, sentences};
use crate::tables::{Source, preview};
use crate::{Answer, Failure};

const SHOWN_ROWS: usize = 100;
const MOST_DRAWN: usize = 2000;
/// By the page's name for each.
const EXPORTS: [(&str, Format, Precision); 8] = [
    ("xlsx", Format::Xlsx, Precision::F64),
    ("matlab", Format::Matlab, Precision::F64),
    ("c", Format::C, Precision::F64),
    ("cSingle", Format::C, Precision::F32),
    ("cInteger", Format::C, Precision::I16),
    ("onnx", Format::Onnx, Precision::F64),
    ("onnxSingle", Format::Onnx, Precision::F32),
    ("equation", Format::Equation, Precision::F64),
];

/// Whether a MAT-file is one of networks, sound or not, rather than of a table.
pub fn has_network(bytes: &[u8]) -> bool {
    use ModelError::*;
    !matches!(read_model_from(bytes, &[]), Err(NoNetwork | Mat(_) | File(_)))
}

/// Its file is the model in our own format.
pub fn describe(model: &Model) -> Answer {
    let suits = |own: &&(_, Format, _)| !model.feeds_back() || own.1.holds_state_in(own.2);
    let value = json!({
        "description": model.origin().description,
        "parameters": model.parameters(),
        "inputs": model.drivers(),
        "targets": model.target().columns(),
        "goals": model.goals(),
        "task": model.target().task(),
        "dynamic": model.is_dynamic(),
        "exports": Vec::from_iter(EXPORTS.iter().filter(suits).map(|own| own.0)),
        "forecasts": model.feeds_back() && model.drivers().is_empty(),
        "probabilities": model.gives_probabilities(),
        "intervals": model.predictor().with_interval(0.9).is_ok(),
        "unseen": model.provenance().and_then(|own| own.unseen.as_ref()),
    });
    Answer { value, files: vec![model.to_json().into()] }
}

/// With the table in the format of `save`, if that is given.
pub fn optimize(model: &Model, search: &Search, save: Option<String>) -> Result<Answer, Failure> {
    let optimum = model.optimize(search)?;
    let value = json!({
        "settings": optimum.settings,
        "notes": sentences(&optimum.notes),
    });
    let files = Vec::from_iter(save.map(|name| to_bytes(name, &[optimum.table])).transpose()?);
    Ok(Answer { value, files })
}

#[derive(Deserialize)]
pub struct Prediction {
    source: Source,
    interval: Option<String>,
    ahead: Option<String>,
    /// The name of a file to write the answers as.
    save: Option<String>,
}

/// The table beside its predictions.
#[derive(Default)]
struct Answered {
    batches: Vec<Table>,
    /// How many columns the model made, and how many rows have a note.
    answers: usize,
    noted: usize,
    forecast: Option<Forecast>,
}

/// The first target's last measurements, and the first rows after them.
#[derive(Serialize)]
struct Forecast {
    #[serde(skip)]
    first: usize,
    measured: Vec<f64>,
    predicted: Vec<f64>,
    /// Empty without intervals.
    ends: Vec<(f64, f64)>,
}

impl Forecast {
    /// Of the last record of a table that had `given` rows, before `ahead` were added to each record.
    fn of(
        model: &Model,
        table: &Table,
        said: &Predictions,
        [given, ahead]: [usize; 2],
    ) -> Option<Self> {
        let Values::Numbers(cells) = &table.column(model.target().columns()[0]).ok()?.values else {
            return None;
        };
        let records = (table.rows() - given).checked_div(ahead)?;
        let first = table.rows().checked_sub(ahead)?;
        let rows = first..first + ahead.min(MOST_DRAWN);
        let shown = given.checked_div(records)?.min((4 * rows.len()).max(24));
        Some(Self {
            first,
            measured: cells[rows.start - shown..rows.start].to_vec(),
            predicted: rows.clone().map(|row| said.outputs(row)[0]).collect(),
            ends: rows.filter_map(|row| said.interval(row, 0)).collect(),
        })
    }
}

impl Answered {
    fn add(&mut self, kept: Vec<Column>, said: &Predictions) -> Result<(), Failure> {
        let answers = said.columns();
        (self.answers, self.noted) = (answers.len(), self.noted + said.notes().len());
        self.batches.push(Table::answered(kept, answers)?);
        Ok(())
    }
}

impl Prediction {
    /// Its file is the answers if they are to be saved, or else a report if the table has the targets.
    pub fn make(&self, model: &Model, files: Vec<Vec<u8>>) -> Result<Answer, Failure> {
        let (options, _) = self.source.options(files)?;
        let known = options.clone().for_model(model);
        let reading = self.source.read(&known)?;
        let Answered { batches, answers, noted, forecast } =
            self.answered(model, &reading.table, known)?;
        let first = forecast.as_ref().map_or(0, |own| own.first);
        let value = json!({
            "rows": batches.iter().map(Table::rows).sum::<usize>(),
            "noted": noted,
            "answers": answers,
            "forecast": forecast,
            "notes": sentences(&reading.notes),
            "preview": preview(&batches[0], first..first + SHOWN_ROWS, answers),
        });
        let file = match &self.save {
            Some(name) => Some(to_bytes(name, &batches)?),
            None => self.report(model, options).ok(),
        };
        Ok(Answer { value, files: Vec::from_iter(file) })
    }

    fn answered(
        &self,
        model: &Model,
        table: &Table,
        options: ReadOptions,
    ) -> Result<Answered, Failure> {
        let (mut predictor, mut all) = (model.predictor(), Answered::default());
        if let Some(level) = &self.interval {
            predictor = predictor.with_interval(number(Setting::Interval, level)?)?;
        }
        if let Some(rows) = &self.ahead {
            let (given, ahead) = (table.rows(), whole(Setting::Ahead, rows)?);
            let table = model.ahead(table, ahead)?;
            let said = predictor.predict(&table)?;
            all.forecast = Forecast::of(model, &table, &said, [given, ahead]);
            return all.add(table.columns().to_vec(), &said).map(|()| all);
        }
        // A second reading gives every column as it was typed.
        let keep = table.names().into_iter().map(str::to_owned).collect();
        let is_text = self.save.as_ref().is_some_and(|name| name.ends_with(".csv"));
        for batch in read_batches(&self.source.name, &ReadOptions { keep, ..options })? {
            let Batch { table, kept, kept_values, .. } = batch?;
            all.add(if is_text { kept } else { kept_values }, &predictor.predict(&table)?)?;
        }
        Ok(all)
    }

    fn report(&self, model: &Model, options: ReadOptions) -> Result<Vec<u8>, Failure> {
        let reading = self.source.read(&options.for_scoring(model))?;
        let (name, notes) = (self.source.name.clone(), WORDS.spell_all(&reading.notes));
        let source = shallownet_report::Source { name, command: None, notes, spelling: WORDS };
        let evaluation = model.evaluate(&reading.table)?;
        Ok(Report::of_evaluation(model, &evaluation, &reading.table, &source)?.html().into())
    }
}

#[derive(Deserialize)]
pub struct Export {
    kind: String,
    name: String,
}

impl Export {
    pub fn make(self, model: &Model) -> Result<Answer, Failure> {
        let found = EXPORTS.into_iter().find(|own| own.0 == self.kind);
        let (_, format, precision) = found.ok_or(ExportError::UnknownFormat(self.kind))?;
        let options = Options { name: self.name, precision };
        let exported = shallownet_export::export(model, format, &options)?;
        let value = json!({
            "extension": format.extension(),
            "notes": exported.notes,
            "rounding": exported.summary()["rounding"],
        });
        Ok(Answer { value, files: vec![exported.bytes] })
    }
}
