//! `shallownet memory`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::{Value, json};
use shallownet::engine::memory::Rule;
use shallownet::{Destination, MemorySpec, Recalled};
use shallownet_report::Report;

use super::model_path;
use super::predict::row_object;
use crate::console::Console;
use crate::reading::{ReadFlags, file_name, load_memory, read_table};
use crate::reporting::ReportFlags;
use crate::text::{self, headed};

/// The most cues that get a note each.
const MOST_NOTES: usize = 20;

#[derive(clap::Subcommand)]
#[command(after_help = "\
Examples:
  shallownet memory store letters.txt
  shallownet memory recall letters.memory.json smudged.txt --draw --report recall.html
  shallownet memory store tastes.csv --label taste")]
pub enum MemoryCommand {
    /// Store each picture, or each row of a table, as a pattern
    Store(Store),
    /// Complete each row of a table of noisy or partial cues
    Recall(Recall),
}

#[derive(clap::Args)]
pub struct Store {
    /// A table whose cells each have two values, text art, or a folder of PNG files; - is standard input
    patterns: PathBuf,
    /// How the patterns become weights
    #[arg(long, value_parser = rule(), default_value = "projection")]
    rule: Rule,
    /// Recall this column with the pattern that a cue reaches (repeatable)
    #[arg(long, value_name = "COL")]
    label: Vec<String>,
    /// The cells are pictures this many pixels wide
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Leave this column out (repeatable)
    #[arg(long, value_name = "COL")]
    ignore: Vec<String>,
    /// Where to save the memory [default: PATTERNS-STEM.memory.json]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    reporting: ReportFlags,
    #[command(flatten)]
    reading: ReadFlags,
}

#[derive(clap::Args)]
pub struct Recall {
    /// A file that memory store wrote
    memory: PathBuf,
    /// Pictures, or a table with the patterns' columns; ? or an empty cell is unknown; - is standard input
    cues: PathBuf,
    /// Write to this .csv, .tsv, .xlsx or .parquet file [default: CSV on standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print each cue as text art, beside what it became
    #[arg(long)]
    draw: bool,
    #[command(flatten)]
    reporting: ReportFlags,
    #[command(flatten)]
    reading: ReadFlags,
}

impl Store {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let destination = model_path::for_memory(self.out.as_deref(), &[&self.patterns])?;
        let outlets =
            self.reporting.check_beside(&[&self.patterns], [("the memory", &destination)])?;
        let table = read_table(&self.patterns, &self.reading.options().for_patterns(), console)?;
        let Self { rule, ignore, label: labels, width, .. } = self;
        let (spec, name) = (MemorySpec { rule, ignore, labels, width }, file_name(&self.patterns));
        let (memory, notes) = spec.store(&table).context(name.clone())?;
        memory.save_to(&destination)?;
        console.notes(notes);
        outlets.write(&name, console, |source| Ok(Report::of_memory(&memory, None, source)))?;
        let (mut json, saved) = (memory.description(), file_name(destination.path()));
        json["out"] = saved.as_str().into();
        console.result(json, || [text::memory(&memory), vec![headed("Saved", saved)]].concat())
    }
}

impl Recall {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let memory = load_memory(&self.memory)?;
        let out = self.out.as_deref().unwrap_or("-".as_ref());
        let inputs = [&*self.memory, &self.cues];
        let destination = Destination::new(out, &inputs)?;
        let outlets =
            self.reporting.check_beside(&inputs, [("the completed cues", &destination)])?;
        let cues = read_table(&self.cues, &self.reading.options().for_memory(&memory), console)?;
        let recalled = memory.recall(&cues).with_context(|| file_name(&self.cues))?;

        console.notes(recalled.notes().take(MOST_NOTES));
        let more = recalled.notes().skip(MOST_NOTES).count();
        console.notes((more > 0).then(|| format!("and so for {more} more, which --json lists")));
        let report = |source: &_| Ok(Report::of_memory(&memory, Some(&recalled), source));
        outlets.write(&file_name(&self.cues), console, report)?;
        // Standard output holds the table or the summary, and never both.
        let is_summed_up = console.json || self.draw;
        if !(is_summed_up && destination.is_stdout()) {
            shallownet_io::write(&destination, &recalled.table)?;
        }
        if !is_summed_up && destination.is_stdout() {
            return Ok(());
        }
        let json = console.json.then(|| recalls(&recalled));
        console.result(json, || {
            if self.draw { text::recalled(&memory, &recalled) } else { Vec::new() }
        })
    }
}

fn recalls(recalled: &Recalled) -> Value {
    let rows = (0..recalled.recalls.len()).map(|row| {
        let mut account = recalled.account(row);
        account["cells"] = row_object(&recalled.table, row);
        account
    });
    json!({ "rows": recalled.recalls.len(), "recalls": rows.collect::<Value>() })
}

fn rule() -> impl TypedValueParser<Value = Rule> {
    PossibleValuesParser::new(["projection", "hebb"])
        .map(|name| if name == "hebb" { Rule::Hebb } else { Rule::Projection })
}
