//! The library's settings, spelt as flags.

use shallownet_export::ExportError;
use shallownet_io::{ModelError, ReadError};
pub use shallownet_spelling::FLAGS;

/// An error and its causes, in a line.
pub fn explained(error: &anyhow::Error) -> String {
    let sentence = |cause: &(dyn std::error::Error + 'static)| {
        let message = (cause.downcast_ref().map(shallownet::Error::message))
            .or_else(|| cause.downcast_ref().map(ReadError::message))
            .or_else(|| cause.downcast_ref().map(ModelError::message))
            .or_else(|| cause.downcast_ref().map(ExportError::message));
        message.map_or_else(|| cause.to_string(), |message| FLAGS.spell(&message))
    };
    error.chain().map(sentence).collect::<Vec<_>>().join(": ")
}

#[test]
fn every_setting_that_a_message_can_name_is_a_flag() {
    use clap::CommandFactory;
    use shallownet::Setting::{self, *};
    let command = crate::Cli::command();
    let commands = command.get_subcommands().flat_map(|own| own.get_subcommands().chain([own]));
    let arguments = commands.flat_map(clap::Command::get_arguments);
    let flags: Vec<_> =
        arguments.filter_map(|own| Some(format!("--{}", own.get_long()?))).collect();
    let spelt = |own: Setting| FLAGS.0(&own.turned(own != Shuffle));
    let lacking = Setting::ALL.iter().filter(|&&own| !flags.contains(&spelt(own)));
    // The command cannot set these, so no message of its own names them.
    let others = [
        Declared,
        Beta1,
        Beta2,
        Epsilon,
        Nesterov,
        Schedule,
        Penalty,
        Tolerance,
        Patience,
        EarlyStopping,
        StoppingShare,
    ];
    assert_eq!(Vec::from_iter(lacking.copied()), others);
}
