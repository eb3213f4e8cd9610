//! Notes and errors, with the settings left for the page to name as its controls.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use shallownet::{Error, Mention, Message, Setting, Spelling, TableError};
use shallownet_export::ExportError;
use shallownet_io::{ModelError, Problem, ReadError, WriteError};

/// For a report, which is written once and in English.
pub const WORDS: Spelling = Spelling(|mention| {
    let name = mention.setting().name().replace('_', " ");
    match mention {
        Mention::Name(_) | Mention::Switch(_, true) => format!("“{name}”"),
        Mention::Switch(_, false) => format!("“{name}: no”"),
        Mention::Value(_, value) => format!("“{name}: {value}”"),
    }
});

/// Pieces of text, and settings.
fn parts(message: &Message) -> impl Iterator<Item = Value> {
    let named = |mention: &Mention| match mention {
        Mention::Name(setting) => json!({"setting": setting.name()}),
        Mention::Switch(setting, on) => json!({"setting": setting.name(), "value": on}),
        Mention::Value(setting, value) => json!({"setting": setting.name(), "value": value}),
    };
    message.parts().flat_map(move |(text, own)| [json!(text)].into_iter().chain(own.map(named)))
}

pub fn sentence(message: &Message) -> Value {
    parts(message).collect()
}

pub fn sentences<'a>(messages: impl IntoIterator<Item = &'a Message>) -> Value {
    messages.into_iter().map(sentence).collect()
}

pub enum Failure {
    /// With any setting that it is about but does not name.
    Said(Message, Option<Setting>),
    /// A table is past the page's own limits, which the page words in the user's language.
    TooLarge,
}

impl Serialize for Failure {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Said(message, about) => {
                let unsaid = about.map(|own| json!({"setting": own.name(), "unsaid": true}));
                to.collect_seq(parts(message).chain(unsaid))
            }
            Self::TooLarge => to.serialize_str("too large"),
        }
    }
}

macro_rules! said {
    ($($type:ty => $words:expr,)*) => {
        $(impl From<$type> for Failure {
            fn from(error: $type) -> Self {
                Self::Said($words(&error).into(), None)
            }
        })*
    };
}

said! {
    &str => ToString::to_string,
    Message => Message::clone,
    ExportError => ExportError::message,
    ModelError => ModelError::message,
    TableError => ToString::to_string,
    WriteError => ToString::to_string,
    serde_json::Error => ToString::to_string,
    shallownet::engine::Error => ToString::to_string,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Said(error.message(), error.unnamed_setting())
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        match error.problem {
            Problem::UnpacksTooLarge => Self::TooLarge,
            _ => error.message().into(),
        }
    }
}
