//! `shallownet separable`

use std::path::PathBuf;

use anyhow::{Context, Result};
use shallownet::{Roles, Separability};
use shallownet_report::Report;

use crate::console::Console;
use crate::reading::{ReadFlags, file_name};
use crate::reporting::ReportFlags;
use crate::spelling::FLAGS;
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  shallownet separable xor.csv
  shallownet separable penguins.csv --target species --positive Gentoo")]
pub struct Separable {
    /// A table of inputs and classes; - is standard input
    table: PathBuf,
    /// The column of classes, by name or position [default: the last]
    #[arg(long, value_name = "COL")]
    target: Option<String>,
    /// The class to part from all others [default: the later of two]
    #[arg(long, value_name = "CLASS", allow_negative_numbers = true)]
    positive: Option<String>,
    /// Leave this column out (repeatable)
    #[arg(long, value_name = "COL")]
    ignore: Vec<String>,
    /// Keep this column, though it looks like an id or free text (repeatable)
    #[arg(long = "use", value_name = "COL")]
    keep: Vec<String>,
    #[command(flatten)]
    reporting: ReportFlags,
    #[command(flatten)]
    reading: ReadFlags,
}

impl Separable {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let Self { table, target, positive, ignore, keep, reporting, reading } = self;
        let outlets = reporting.check(&[&table], None)?;
        let (name, targets) = (file_name(&table), Vec::from_iter(target));
        let roles = Roles { targets, ignore, keep: keep.clone(), ..Roles::default() };
        let (table, target, ignore) = reading.read_for_proof(roles, &table, console)?;
        let question = Separability { target, positive, ignore, keep };
        let answer = question.prove(&table).with_context(|| name.clone())?;
        outlets
            .write(&name, console, |source| Ok(Report::of_separation(&answer, &table, source)))?;
        console.notes(answer.notes.iter().cloned());
        console.result(answer.summary(FLAGS), || text::separation(&answer, &name))
    }
}
