//! `shallownet compare`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use shallownet::Comparison;
use shallownet_report::Report;

use crate::console::Console;
use crate::reading::{ReadFlags, file_name};
use crate::reporting::ReportFlags;
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  shallownet train fruit.csv --trainer gd --rate 0.1 --out slow.model.json
  shallownet train fruit.csv --trainer gd --rate 1 --out quick.model.json
  shallownet compare slow.model.json quick.model.json --report rates.html")]
pub struct Compare {
    /// Files that train or build wrote
    #[arg(value_name = "MODEL", required = true)]
    models: Vec<PathBuf>,
    /// Score them all on this table, which has their inputs and targets
    #[arg(long, value_name = "TABLE")]
    on: Option<PathBuf>,
    #[command(flatten)]
    reporting: ReportFlags,
    #[command(flatten)]
    reading: ReadFlags,
}

impl Compare {
    pub fn run(mut self, console: &mut Console) -> Result<()> {
        let inputs: Vec<&Path> = self.models.iter().chain(&self.on).map(|own| &**own).collect();
        let outlets = self.reporting.check(&inputs, None)?;
        if self.on.as_ref().is_some_and(|table| table == "-") && self.models.len() > 1 {
            bail!(
                "each model reads the table in its own way, so --on needs a file, not standard input"
            );
        }
        let models =
            self.models.iter().map(|path| self.reading.model(path)).collect::<Result<Vec<_>>>()?;
        let mut entries = Vec::new();
        for (path, model) in self.models.iter().zip(&models) {
            let mut evaluation = None;
            if let Some(table) = &self.on {
                let reading =
                    shallownet_io::read(table, &self.reading.options().for_scoring(model))?;
                console.notes(reading.notes.into_iter().filter(|_| entries.is_empty()));
                evaluation = Some(model.evaluate(&reading.table).with_context(|| file_name(path))?);
            }
            entries.push((file_name(path), model, evaluation));
        }
        let (comparison, table) = (Comparison::of(&entries)?, self.on.as_deref().map(file_name));
        let report = |source: &_| Ok(Report::of_comparison(&comparison, source));
        outlets.write(table.as_deref().unwrap_or_default(), console, report)?;
        console.notes(comparison.notes.iter().cloned());
        console.result(&comparison, || text::comparison(&comparison, table.as_deref()))
    }
}
