//! `shallownet logic`

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use shallownet::proofs::logic::LogicError;
use shallownet::{Error, Logic, Roles};
use shallownet_report::Report;

use super::model_path;
use crate::console::Console;
use crate::reading::{ReadFlags, file_name};
use crate::reporting::ReportFlags;
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "\
Operators, from the tightest to the loosest:
  not ! ~ '     and & * .  nand     xor ^  xnor     or | +  nor

Examples:
  shallownet logic 'a and (b or not c)'
  shallownet logic alarm.csv --out alarm.model.json")]
pub struct BuildLogic {
    /// A Boolean expression, or a truth table whose missing rows do not matter
    #[arg(value_name = "EXPRESSION|TABLE", required = true)]
    words: Vec<OsString>,
    /// Save the network as a model, for predict and export
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The table's output column, by name or position [default: the last]
    #[arg(long, value_name = "COL")]
    target: Option<String>,
    /// Leave this column of the table out (repeatable)
    #[arg(long, value_name = "COL")]
    ignore: Vec<String>,
    #[command(flatten)]
    reporting: ReportFlags,
    #[command(flatten)]
    reading: ReadFlags,
}

impl BuildLogic {
    pub fn run(self, console: &mut Console) -> Result<()> {
        // An expression may be typed without quotes.
        let function = PathBuf::from(self.words.join(" ".as_ref()));
        let table = Some(&*function).filter(|path| names_a_table(path));
        let destination =
            self.out.as_deref().map(|out| model_path::destination(Some(out), table.as_slice()));
        let destination = destination.transpose()?;
        let outlets = self.reporting.check(table.as_slice(), destination.as_ref())?;
        let logic = match table {
            Some(path) => {
                let targets = Vec::from_iter(self.target);
                let roles = Roles { targets, ignore: self.ignore, ..Roles::default() };
                let (table, target, ignore) = self.reading.read_for_proof(roles, path, console)?;
                Logic::from_table(&table, target.as_deref(), &ignore)
                    .with_context(|| file_name(path))?
            }
            None if self.target.is_some() || !self.ignore.is_empty() => {
                bail!("--target and --ignore choose a table's columns; drop them for an expression")
            }
            None => parse(&function.to_string_lossy())?,
        };
        destination.iter().try_for_each(|destination| logic.model.save_to(destination))?;
        outlets.write(&file_name(&function), console, |source| Report::of_logic(&logic, source))?;
        let saved = destination.map(|destination| file_name(destination.path()));
        let mut json = serde_json::to_value(&logic)?;
        json["out"] = saved.clone().into();
        console.result(json, || text::logic(&logic, saved.as_deref()))
    }
}

/// A mistyped `gates.csv` must not be read as "gates and csv".
fn names_a_table(path: &Path) -> bool {
    const ENDINGS: &str = "csv tsv txt dat data gz xls xlsx xlsm xlsb ods parquet mat arff";
    let ending = path.extension().unwrap_or_default();
    path == "-"
        || path.exists() && !path.is_dir()
        || ENDINGS.split(' ').any(|known| ending.eq_ignore_ascii_case(known))
}

/// An error quotes the expression around the fault, with a mark at the place.
fn parse(expression: &str) -> Result<Logic> {
    const CONTEXT: usize = 30;
    match Logic::from_expression(expression) {
        Err(Error::Logic(error @ LogicError::Expression { at, .. })) => {
            let before: String =
                expression.chars().take(at).skip(at.saturating_sub(CONTEXT)).collect();
            let after: String = expression.chars().skip(at).take(CONTEXT).collect();
            bail!("{error}: {before}▶{after}")
        }
        other => Ok(other?),
    }
}
