//! The subcommands, one to a file.

mod build;
mod compare;
mod evaluate;
mod explain;
mod export;
mod inspect;
mod logic;
mod memory;
mod model_path;
mod optimize;
mod predict;
mod separable;
mod train;
mod train_flags;
mod watch;

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;

use crate::console::Console;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Train a model on a table, score it on unseen rows, and save it
    Train(Box<train::Train>),
    /// Predict each row of a table
    Predict(predict::Predict),
    /// Score a model on a table that has the answers
    Evaluate(evaluate::Evaluate),
    /// Find the inputs that give the best prediction, or the experiments to try next
    Optimize(optimize::Optimize),
    /// Share each prediction out among its inputs, or a model's variation among them
    Explain(explain::Explain),
    /// Put models side by side: their scores, and their error curves on one plot
    Compare(compare::Compare),
    /// Show how a table reads, or what a model is
    Inspect(inspect::Inspect),
    /// Write a model as C, ONNX, MATLAB, a workbook or an equation
    Export(export::Export),
    /// Make a model from weights that you give
    Build(build::Build),
    /// Prove whether a plane parts one class from the rest
    Separable(separable::Separable),
    /// Build threshold units that compute a Boolean expression or a truth table
    Logic(logic::BuildLogic),
    /// Store patterns in a Hopfield network, and complete them from cues
    #[command(subcommand)]
    Memory(memory::MemoryCommand),
    /// Print a script that makes a shell complete this command
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub fn run(self, console: &mut Console) -> Result<()> {
        match self {
            Self::Train(command) => command.run(console),
            Self::Predict(command) => command.run(console),
            Self::Evaluate(command) => command.run(console),
            Self::Optimize(command) => command.run(console),
            Self::Explain(command) => command.run(console),
            Self::Compare(command) => command.run(console),
            Self::Build(command) => command.run(console),
            Self::Inspect(command) => command.run(console),
            Self::Export(command) => command.run(console),
            Self::Separable(command) => command.run(console),
            Self::Logic(command) => command.run(console),
            Self::Memory(memory::MemoryCommand::Store(command)) => command.run(console),
            Self::Memory(memory::MemoryCommand::Recall(command)) => command.run(console),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(
                    shell,
                    &mut crate::Cli::command(),
                    "shallownet",
                    &mut script,
                );
                Ok(std::io::stdout().write_all(&script)?)
            }
        }
    }
}
