//! `shallownet optimize`

use std::path::PathBuf;

use anyhow::{Context, Result};
use shallownet::{Destination, Goal, Search};

use crate::console::Console;
use crate::reading::{ModelFlags, file_name};
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  shallownet optimize concrete.model.json --maximize strength --fix age=28
  shallownet optimize concrete.model.json --minimize 'cement + 0.4*slag' --require 'strength >= 50'
  shallownet optimize runs.model.json --maximize yield --explore --out next-runs.csv")]
pub struct Optimize {
    #[command(flatten)]
    model: ModelFlags,
    #[command(flatten)]
    goal: GoalFlags,
    /// Hold an input at this value (repeatable)
    #[arg(long, value_name = "COL=V", value_parser = pair)]
    fix: Vec<(String, String)>,
    /// Keep an input within these ends; either may be empty (repeatable) [default: as in training]
    #[arg(long, value_name = "COL=LO:HI", value_parser = range)]
    range: Vec<(String, [String; 2])>,
    /// A condition on inputs or targets, such as 'a + 2*b <= 10' (repeatable)
    #[arg(long, value_name = "CONDITION", allow_hyphen_values = true)]
    require: Vec<String>,
    /// Allow fractions of an input that held only whole numbers (repeatable)
    #[arg(long, value_name = "COL")]
    continuous: Vec<String>,
    /// The number of distinct settings [default: 1, or 5 with --explore]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// Propose experiments, weighing promise against uncertainty
    #[arg(long)]
    explore: bool,
    /// Allow settings unlike the training rows, such as a mixture with another total
    #[arg(long)]
    extrapolate: bool,
    /// How often the bounds hold the true value [default: 0.9]
    #[arg(long, value_name = "LEVEL", allow_negative_numbers = true)]
    interval: Option<f64>,
    /// Also write the settings to this .csv, .tsv, .xlsx or .parquet file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct GoalFlags {
    /// Make this greatest: a target, a class, or a formula of targets and inputs
    #[arg(long, alias = "maximise", value_name = "COL")]
    maximize: Option<String>,
    /// Make it least
    #[arg(long, alias = "minimise", value_name = "COL")]
    minimize: Option<String>,
    /// Bring it to this value
    #[arg(long, value_name = "COL=V", value_parser = aim)]
    aim: Option<Goal>,
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected a column, = and a value")?;
    Ok((name.into(), value.into()))
}

fn range(text: &str) -> Result<(String, [String; 2]), &'static str> {
    let parts = text.rsplit_once('=').and_then(|(name, ends)| Some((name, ends.split_once(':')?)));
    let (name, (low, high)) = parts.ok_or("expected a column and its ends, such as age=7:28")?;
    Ok((name.into(), [low.into(), high.into()]))
}

fn aim(text: &str) -> Result<Goal, &'static str> {
    let goal =
        |(name, value): (&str, &str)| Some(Goal::Aim(name.into(), value.trim().parse().ok()?));
    text.rsplit_once('=')
        .and_then(goal)
        .ok_or("expected a target and a number, such as strength=40")
}

impl Optimize {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let Self {
            goal,
            fix,
            range,
            require,
            continuous,
            count,
            explore,
            extrapolate,
            interval,
            ..
        } = self;
        let goal =
            goal.aim.or(goal.maximize.map(Goal::Maximize)).or(goal.minimize.map(Goal::Minimize));
        let goal = goal.context("give --maximize, --minimize or --aim")?;
        let search =
            Search { goal, fix, range, require, continuous, count, explore, extrapolate, interval };
        let out = self
            .out
            .as_ref()
            .map(|path| Destination::new(path, &[&self.model.path]))
            .transpose()?;
        let model = self.model.load()?;
        let optimum = model.optimize(&search).with_context(|| file_name(&self.model.path))?;
        console.notes(optimum.notes.iter().cloned());
        if let Some((out, path)) =
            out.zip(self.out).filter(|own| !(console.json && own.0.is_stdout()))
        {
            shallownet_io::write(&out, &optimum.table)?;
            if out.is_stdout() {
                return Ok(());
            }
            console.wrote("Out", file_name(&path));
        }
        console.result(&optimum, || text::optimum(&optimum))
    }
}
