//! `--report` and `--plots`: checked before the work starts, and written after it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use shallownet::Destination;
use shallownet_report::{Figure, Rasteriser, Report, Source};

use crate::console::Console;
use crate::reading::file_name;
use crate::spelling::FLAGS;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct ReportFlags {
    /// Write one page of figures that opens offline
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Write each figure into this folder, as SVG and as PNG
    #[arg(long, value_name = "DIR")]
    plots: Option<PathBuf>,
}

/// The places that a report goes to, each known to be writable.
pub struct Outlets {
    page: Option<Destination>,
    plots: Option<Plots>,
}

struct Plots {
    folder: PathBuf,
    /// The folders that were made for it, the innermost first.
    made: Vec<PathBuf>,
    rasteriser: Rasteriser,
}

impl ReportFlags {
    /// Checks that no output would replace one of `inputs`, the `model`, or another output.
    pub fn check(&self, inputs: &[&Path], model: Option<&Destination>) -> Result<Outlets> {
        self.check_beside(inputs, model.map(|own| ("the model", own)))
    }

    /// As `check`, beside any of the command's own outputs, each with what it is.
    pub fn check_beside<'a>(
        &self,
        inputs: &[&Path],
        others: impl IntoIterator<Item = (&'static str, &'a Destination)>,
    ) -> Result<Outlets> {
        let plots = self.plots.as_deref().map(Plots::new).transpose()?;
        // The folder of plots may have taken one of their names.
        let again =
            |(what, own): (_, &Destination)| Ok((what, Destination::new(own.path(), inputs)?));
        let mut outputs = others.into_iter().map(again).collect::<Result<Vec<_>>>()?;
        let page = self.report.as_ref().map(|path| Destination::new(path, inputs)).transpose()?;
        if page.as_ref().is_some_and(Destination::is_stdout) {
            bail!(
                "the summary goes to standard output, so the page cannot; give --report the name of a file"
            );
        }
        outputs.extend(page.clone().map(|own| ("the report", own)));
        for path in
            plots.iter().flat_map(|own| Figure::possible_names().flat_map(|name| own.paths(&name)))
        {
            outputs.push(("a plot", Destination::new(path, inputs)?));
        }
        for (at, (later, destination)) in outputs.iter().enumerate() {
            if let Some((earlier, _)) =
                outputs[..at].iter().find(|own| own.1.collides_with(destination))
            {
                bail!(
                    "{earlier} and {later} would both be written to {:?}; give one of them another name",
                    destination.path()
                );
            }
        }
        Ok(Outlets { page, plots })
    }
}

impl Outlets {
    pub fn are_wanted(&self) -> bool {
        self.page.is_some() || self.plots.is_some()
    }

    /// Writes the report that `make` gives, if one was asked for. Its source is called `name`, and
    /// has the notes that `console` has had so far.
    pub fn write(
        self,
        name: &str,
        console: &mut Console,
        make: impl FnOnce(&Source) -> Result<Report, shallownet::Error>,
    ) -> Result<()> {
        if !self.are_wanted() {
            return Ok(());
        }
        let (command, notes) = (Some(console.command.clone()), console.all_notes().to_vec());
        let report = make(&Source { name: name.to_owned(), command, notes, spelling: FLAGS })?;
        if let Some(page) = &self.page {
            page.write(|out| out.write_all(report.html().as_bytes()))?;
            console.wrote("Report", file_name(page.path()));
        }
        if let Some(plots) = &self.plots {
            for figure in report.figures() {
                let contents = [figure.svg().as_bytes(), &plots.rasteriser.png(figure)?];
                for (path, bytes) in plots.paths(figure.name()).into_iter().zip(contents) {
                    Destination::new(path, &[])?.write(|out| out.write_all(bytes))?;
                }
            }
            console.wrote("Plots", plots.folder.display().to_string());
            console.notes(plots.leftovers(&report));
        }
        Ok(())
    }
}

impl Plots {
    fn new(folder: &Path) -> Result<Self> {
        let made = folder.ancestors().take_while(|own| !own.exists()).map(Path::to_owned).collect();
        let plots = Self { folder: folder.to_owned(), made, rasteriser: Rasteriser::new()? };
        fs::create_dir_all(folder).with_context(|| {
            format!("cannot make the folder {folder:?}; give --plots another name")
        })?;
        Ok(plots)
    }

    fn paths(&self, figure: &str) -> [PathBuf; 2] {
        ["svg", "png"].map(|ending| self.folder.join(format!("{figure}.{ending}")))
    }

    /// A note of figures from an earlier run, which could be taken for this one's.
    fn leftovers(&self, report: &Report) -> Option<String> {
        let is_stale = |name: &String| {
            report.figures().all(|own| own.name() != name)
                && self.paths(name).iter().any(|path| path.exists())
        };
        let stale: Vec<String> = Figure::possible_names().filter(is_stale).collect();
        (!stale.is_empty()).then(|| {
            format!("these plots in {:?} are not from this run: {}", self.folder, stale.join(", "))
        })
    }
}

impl Drop for Plots {
    fn drop(&mut self) {
        // Only an empty folder can be removed, so this undoes just a run that wrote nothing.
        self.made.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}
