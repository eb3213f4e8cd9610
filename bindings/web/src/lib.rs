//! The engine as a WebAssembly module. It answers the page's requests, and converts values and
//! words. `page/engine/protocol.ts` has the same requests and answers as types.
#![cfg(target_family = "wasm")]

mod given;
mod host;
mod letters;
mod plane;
mod sentence;
mod tables;
mod training;
mod using;

use serde::Deserialize;
use serde_json::{Value, json};
use shallownet::{Model, Search};

use given::Given;
use sentence::Failure;

/// A request may come with files, which follow it in the order of the paths that it names.
#[derive(Deserialize)]
#[serde(tag = "verb", content = "with", rename_all = "lowercase")]
enum Request {
    Choices {},
    Read(tables::Source),
    Cast { settings: Given },
    Train { settings: Given },
    Report {},
    Examine {},
    Open { variable: Option<String> },
    Respond { given: Vec<(String, String)> },
    Optimize { search: Search, save: Option<String> },
    Predict(using::Prediction),
    Export(using::Export),
    Separate { points: Vec<plane::Point> },
    Teach(plane::Turn),
    Recognise(letters::Letters),
    Recall(letters::Letters),
}

struct Answer {
    value: Value,
    files: Vec<Vec<u8>>,
}

impl From<Value> for Answer {
    fn from(value: Value) -> Self {
        Self { value, files: Vec::new() }
    }
}

/// What earlier requests left. One that fails changes none of it.
#[derive(Default)]
struct Desk {
    table: Option<tables::Opened>,
    fit: Option<training::Unreported>,
    model: Option<Model>,
    lesson: Option<plane::Lesson>,
}

impl Desk {
    fn answer(&mut self, request: &[u8], files: Vec<Vec<u8>>) -> Result<Answer, Failure> {
        let table = || self.table.as_ref().ok_or(Failure::from("there is no table; open one"));
        let model = || self.model.as_ref().ok_or(Failure::from("there is no model; train one"));
        match serde_json::from_slice(request)? {
            Request::Choices {} => Ok(given::choices().into()),
            Request::Read(source) => Ok(self.table.insert(source.open(files)?).view().into()),
            Request::Cast { settings } => Ok(training::cast(table()?, &settings)?.into()),
            Request::Train { settings } => {
                let (answer, fit) = training::train(table()?, &settings)?;
                self.fit = Some(fit);
                Ok(answer)
            }
            Request::Report {} => {
                Ok(self.fit.as_ref().ok_or("nothing was trained")?.report(table()?)?.into())
            }
            Request::Examine {} => Ok(json!(using::has_network(&files.concat())).into()),
            Request::Open { variable } => {
                let opened = shallownet_io::read_model_from(&files.concat(), variable.as_slice())?;
                Ok(using::describe(self.model.insert(opened)))
            }
            Request::Respond { given } => Ok(json!(model()?.responses(&given)?).into()),
            Request::Optimize { search, save } => using::optimize(model()?, &search, save),
            Request::Predict(prediction) => prediction.make(model()?, files),
            Request::Export(export) => export.make(model()?),
            Request::Separate { points } => Ok(plane::separate(&points)?.into()),
            Request::Teach(turn) => turn.take(&mut self.lesson),
            Request::Recognise(letters) => Ok(letters.recognise()?.into()),
            Request::Recall(letters) => Ok(letters.recall()?.into()),
        }
    }
}
