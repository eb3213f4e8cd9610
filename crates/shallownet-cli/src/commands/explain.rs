//! `shallownet explain`

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Context, Result};
use shallownet::{Destination, Explaining, Table};

use crate::console::Console;
use crate::reading::{ReadFlags, file_name, read_table};
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  shallownet explain concrete.model.json mixes.csv --slopes
  shallownet explain concrete.model.json")]
pub struct Explain {
    /// A file that train wrote, or a MAT-file with a network
    model: PathBuf,
    /// A table with the model's input columns; - is standard input [default: give Sobol indices]
    table: Option<PathBuf>,
    /// The target or class to explain [default: the first target, or the predicted class of many]
    #[arg(long, value_name = "COL")]
    target: Option<String>,
    /// Add each prediction's change for one unit of each input
    #[arg(long, requires = "table")]
    slopes: bool,
    /// Compare with these rows [default: a summary of the training rows]
    #[arg(long, value_name = "TABLE", requires = "table")]
    background: Option<PathBuf>,
    /// The coalitions of inputs to try with each background row [default: all, up to 10 inputs]
    #[arg(long, value_name = "N", requires = "table")]
    samples: Option<usize>,
    /// Write to this .csv, .tsv, .xlsx or .parquet file [default: CSV on standard output]
    #[arg(long, value_name = "FILE", requires = "table")]
    out: Option<PathBuf>,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    #[command(flatten)]
    reading: ReadFlags,
}

impl Explain {
    pub fn run(mut self, console: &mut Console) -> Result<()> {
        let (model, named) = (self.reading.model(&self.model)?, || file_name(&self.model));
        let Some(path) = &self.table else {
            let found = model.sensitivity(self.target.as_deref()).with_context(named)?;
            console.notes(found.notes.iter().cloned());
            return console.result(&found, || text::sensitivity(&found));
        };
        let inputs = [&*self.model, path].into_iter().chain(self.background.as_deref());
        let out = self.out.as_deref().unwrap_or("-".as_ref());
        let out = Destination::new(out, &Vec::from_iter(inputs))?;
        let reading = self.reading.options().for_model(&model);
        let table = read_table(path, &reading, console)?;
        let background =
            self.background.map(|own| read_table(&own, &reading, console)).transpose()?;
        let Self { target, slopes, samples, .. } = self;
        let options = Explaining {
            target,
            slopes,
            background,
            samples,
            threads: self.threads.map(usize::from),
        };
        let found = model.explain(&table, &options)?;
        console.notes(found.notes.iter().cloned());
        if !(console.json && out.is_stdout()) {
            shallownet_io::write(&out, &Table::new(found.columns())?)?;
        }
        if console.json { console.result(found.summary(), Vec::new) } else { Ok(()) }
    }
}
