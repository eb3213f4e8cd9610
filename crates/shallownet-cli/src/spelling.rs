//! The library's settings, spelt as flags.

use shallownet::{Mention, Setting, Spelling};
use shallownet_export::ExportError;
use shallownet_io::ReadError;

pub const FLAGS: Spelling = Spelling(|mention| {
    let flag = match mention.setting() {
        Setting::Targets => "target".to_owned(),
        Setting::Keep => "use".to_owned(),
        Setting::Variables => "variable".to_owned(),
        setting => setting.name().replace('_', "-"),
    };
    match mention {
        Mention::Name(_) | Mention::Switch(_, true) => format!("--{flag}"),
        Mention::Switch(_, false) => format!("--no-{flag}"),
        Mention::Value(_, value) => format!("--{flag} {value}"),
    }
});

/// An error and its causes, in a line.
pub fn explained(error: &anyhow::Error) -> String {
    let sentence = |cause: &(dyn std::error::Error + 'static)| {
        let message = (cause.downcast_ref().map(shallownet::Error::message))
            .or_else(|| cause.downcast_ref().map(ReadError::message))
            .or_else(|| cause.downcast_ref().map(ExportError::message));
        message.map_or_else(|| cause.to_string(), |message| FLAGS.spell(&message))
    };
    error.chain().map(sentence).collect::<Vec<_>>().join(": ")
}
