//! `shallownet train`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use shallownet::{Destination, Error, Recipe, Settings, Stop, Table, Validation};
use shallownet_io::{ReadOptions, TableWriter};
use shallownet_report::Report;

use super::model_path;
use super::train_flags::RecipeFlags;
use super::watch::Watch;
use crate::console::Console;
use crate::reading::{ReadFlags, file_name, read_table};
use crate::reporting::ReportFlags;
use crate::spelling::FLAGS;
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  shallownet train penguins.csv --target species --report penguins.html
  shallownet train beams.xlsx --target strength --ignore operator --max-weights 100
  shallownet train beams.xlsx --target strength --hidden 10 --trainer lm
  shallownet train tank.csv --target level --dynamic --report tank.html
  shallownet train and.csv --trainer perceptron --no-shuffle --trace
  shallownet train xor.csv --start given.model.json --trainer gd --rate 0.5 --epochs 1 --trace")]
pub struct Train {
    /// A CSV or other text table, a workbook, Parquet, a MAT-file, text art or a folder of PNG files; - is standard input
    table: PathBuf,
    /// Take the targets from this second file, row for row
    #[arg(long, value_name = "FILE", help_heading = "Common")]
    targets: Option<PathBuf>,
    /// The inputs are pictures this many pixels wide, for the report to draw
    #[arg(long, value_name = "N", help_heading = "Output")]
    width: Option<usize>,
    #[command(flatten)]
    recipe: RecipeFlags,
    /// Where to save the model [default: TABLE-STEM.model.json]
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    out: Option<PathBuf>,
    /// Write each row's prediction from the model that never saw it, as .csv, .tsv, .xlsx or .parquet
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    held_out: Option<PathBuf>,
    /// Print each step of training
    #[arg(long, help_heading = "Output")]
    trace: bool,
    #[command(flatten)]
    reporting: ReportFlags,
    #[command(flatten)]
    reading: ReadFlags,
}

impl Train {
    pub fn run(mut self, console: &mut Console) -> Result<()> {
        let settings = Settings { trace: self.trace, ..self.recipe.settings() };
        let mut recipe = match &self.recipe.start {
            Some(path) => settings.resolve_from(self.reading.model(path)?)?,
            None => settings.resolve()?,
        };
        let others = self.targets.iter().chain(&self.recipe.validation).chain(&self.recipe.start);
        let inputs: Vec<&Path> =
            std::iter::once(&self.table).chain(others).map(|own| &**own).collect();
        let mut destination = model_path::destination(self.out.as_deref(), &inputs)?;
        let held_out = self.held_out_destination(&recipe, &inputs)?;
        let outputs = [("the model", &destination)].into_iter();
        let outputs = outputs.chain(held_out.iter().map(|own| ("the held-out rows", own)));
        let outlets = self.reporting.check_beside(&inputs, outputs)?;

        let table = self.read(&mut recipe, console)?;
        let watch = Watch::new(self.trace && !console.json);
        let fit = recipe.fit_watched(&table, &watch);
        watch.finish();
        if let (Err(error @ Error::Diverged(run)), true) = (&fit, outlets.are_wanted()) {
            let (name, report) =
                (file_name(&self.table), |source: &_| Report::of_divergence(run, &table, source));
            outlets.write(&name, console, report)?;
            bail!(
                "{name}: {}. The run is drawn, but no model is saved",
                FLAGS.spell(&error.message())
            );
        }
        let fit = fit.with_context(|| file_name(&self.table))?;
        if fit.run.stop == Stop::Interrupted {
            destination = model_path::for_interrupted(&destination, &fit.model, &inputs)?;
        } else if self.out.is_none() {
            console.notes(model_path::make_way(&destination, &fit.model)?);
        }
        fit.model.save_to(&destination)?;
        match held_out.map(|to| (to, fit.held_out())) {
            Some((to, Ok(rows))) => {
                shallownet_io::write(&to, &rows)?;
                console.wrote("Held out", file_name(to.path()));
            }
            Some((_, Err(why))) => console.notes([why.message()]),
            None => {}
        }
        if fit.run.stop != Stop::Interrupted {
            let report = |source: &_| Report::of_fit(&fit, &table, source);
            outlets.write(&file_name(&self.table), console, report)?;
        } else if outlets.are_wanted() {
            console.notes(["training was interrupted, so no report or plot was written"]);
        }

        console.notes(fit.notes.iter().cloned());
        let mut json = fit.summary(FLAGS);
        json["out"] = file_name(destination.path()).into();
        if self.trace && console.json {
            json["trace"] = serde_json::to_value(&fit.trace)?;
        }
        console.result(json, || {
            text::fit(&fit, &file_name(&self.table), &file_name(destination.path()))
        })
    }

    fn held_out_destination(
        &self,
        recipe: &Recipe,
        inputs: &[&Path],
    ) -> Result<Option<Destination>> {
        let Some(path) = &self.held_out else { return Ok(None) };
        let destination = Destination::new(path, inputs)?;
        if recipe.validation.folds() == 0 && self.recipe.validation.is_none() {
            bail!(
                "--held-out needs held-out rows, and --folds 0 forbids them; drop one of the two"
            );
        } else if destination.is_stdout() {
            bail!(
                "the summary goes to standard output, so the held-out rows cannot; give --held-out the name of a file"
            );
        }
        // A format that cannot be written is refused before the work. Opening a pipe would end it.
        if path.metadata().map_or(true, |file| file.is_file()) {
            TableWriter::new(&destination)?;
        }
        Ok(Some(destination))
    }

    /// The training table. Any validation table goes into `recipe`.
    fn read(&self, recipe: &mut Recipe, console: &mut Console) -> Result<Table> {
        let targets = self.targets.clone();
        let mut table = match &recipe.start {
            Some(start) => {
                let options = ReadOptions { targets, ..self.reading.options() };
                read_table(&self.table, &options.for_scoring(start), console)?
            }
            None => self.reading.read_for(&mut recipe.roles, &self.table, targets, console)?,
        };
        if let Some(width) = self.width {
            table =
                table.with_width(width, &recipe.roles).with_context(|| file_name(&self.table))?;
        }
        if let Some(path) = &self.recipe.validation {
            recipe.validation =
                Validation::Table(self.reading.read_like(&table, &recipe.roles, path, console)?);
        }
        Ok(table)
    }
}
