//! `shallownet evaluate`

use std::path::PathBuf;

use anyhow::{Context, Result};
use shallownet_io::ReadOptions;
use shallownet_report::Report;

use crate::console::Console;
use crate::reading::{ReadFlags, file_name, read_table};
use crate::reporting::ReportFlags;
use crate::text;

#[derive(clap::Args)]
pub struct Evaluate {
    /// A file that train wrote, or a MAT-file with a network
    model: PathBuf,
    /// A table with the model's inputs and targets; - is standard input
    table: PathBuf,
    /// Take the targets from this second file, row for row
    #[arg(long, value_name = "FILE")]
    targets: Option<PathBuf>,
    /// For a dynamic model, how many first rows of each record its free run may look at
    #[arg(long, value_name = "N")]
    warm_up: Option<usize>,
    #[command(flatten)]
    reporting: ReportFlags,
    #[command(flatten)]
    reading: ReadFlags,
}

impl Evaluate {
    pub fn run(mut self, console: &mut Console) -> Result<()> {
        let inputs = [&*self.model, &self.table].into_iter().chain(self.targets.as_deref());
        let outlets = self.reporting.check(&inputs.collect::<Vec<_>>(), None)?;
        let model = self.reading.model(&self.model)?;
        let options = ReadOptions { targets: self.targets, ..self.reading.options() };
        let table = read_table(&self.table, &options.for_scoring(&model), console)?;
        let evaluation = match self.warm_up {
            Some(_) => model.evaluate_after(&table, self.warm_up),
            None => model.evaluate(&table),
        };
        let evaluation = evaluation.with_context(|| file_name(&self.table))?;
        let score = &evaluation.score;
        let report = |source: &_| Report::of_evaluation(&model, &evaluation, &table, source);
        outlets.write(&file_name(&self.table), console, report)?;
        console.notes(evaluation.notes.iter().cloned());
        if let Some(runs) = &evaluation.runs {
            return console.result(runs.summary(), || text::runs("Scored", runs));
        }
        console.result(score, || text::score(score, &file_name(&self.table)))
    }
}
