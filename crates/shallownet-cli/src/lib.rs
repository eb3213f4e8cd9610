//! The `shallownet` command: parse, call the library, print.

mod commands;
mod console;
mod interrupt;
mod reading;
mod reporting;
mod spelling;
mod text;

use std::ffi::OsString;
use std::io::ErrorKind::BrokenPipe;

use clap::Parser;
use shallownet::DestinationError;
use shallownet_io::WriteError;

use commands::Command;
use console::Console;

const BAD_INPUT: u8 = 2;

/// Trains small neural networks on tables, and predicts with them.
#[derive(Parser)]
#[command(
    name = "shallownet",
    bin_name = "shallownet",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  shallownet train penguins.csv --target species
  shallownet predict penguins.model.json new-birds.csv"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object instead of text
    #[arg(long, global = true, help_heading = "Output")]
    json: bool,
}

/// Runs the command with these arguments, the program's name first, and returns its exit code.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().collect();
    let cli = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli,
        Err(error) => {
            // Nothing more can be done if even this cannot be printed.
            let _ = error.print();
            return if error.use_stderr() { BAD_INPUT } else { 0 };
        }
    };
    interrupt::listen();
    let words = arguments.iter().skip(1).map(|word| word.to_string_lossy());
    let mut console = Console::new(cli.json, shallownet_spelling::command_line(words));
    match cli.command.run(&mut console) {
        Ok(()) if interrupt::requested() => interrupt::EXIT_CODE,
        Ok(()) => 0,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            console.fail(&error);
            BAD_INPUT
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == BrokenPipe)
        || error.downcast_ref().is_some_and(DestinationError::is_broken_pipe)
        || error.downcast_ref().is_some_and(WriteError::is_broken_pipe)
}
