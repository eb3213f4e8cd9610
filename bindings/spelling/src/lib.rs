//! Settings as the command's flags and as Python's parameters, and the lines that repeat a fit in
//! each. The libraries know neither spelling, and the page needs both.
//!
//! ```
//! use shallownet::{Column, Setting, Settings, Table, TrainerName};
//! use shallownet_spelling::Run;
//!
//! let table = Table::new(vec![Column::numbers("x", [0., 1., 2.]), Column::numbers("it's", [1., 3., 5.])])?;
//! let recipe = Settings { trainer: Some(TrainerName::Lms), ..Default::default() }.resolve()?;
//! let (model, settings) = (recipe.fit(&table)?.model, [Setting::Trainer.is("lms")]);
//! let run = Run { table: "my line.csv", targets: None, reading: &[], settings: &settings, recipe: &recipe, model: &model };
//! assert_eq!(run.command(), "shallownet train 'my line.csv' --trainer lms");
//! assert!(run.python().contains(r#"Adaline(solver="lms").fit(X, y)"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod command;
mod python;
mod script;

pub use command::{FLAGS, command_line};
pub use python::{PARAMETERS, parameter};

use shallownet::{Mention, Model, Recipe};

/// A fit, and what was given for it. Values are as the command takes them, and a list is a mention
/// for each of its items.
#[derive(Debug, Clone, Copy)]
pub struct Run<'a> {
    /// The table's file.
    pub table: &'a str,
    /// A second file, of targets.
    pub targets: Option<&'a str>,
    /// How they were read.
    pub reading: &'a [Mention],
    /// The fit's settings.
    pub settings: &'a [Mention],
    /// What those resolved to.
    pub recipe: &'a Recipe,
    /// What it made.
    pub model: &'a Model,
}
