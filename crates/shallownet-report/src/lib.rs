//! Figures, and a page that holds them and opens offline.
//!
//! ```
//! use shallownet::{Column, ModelKind, Settings, Table};
//! use shallownet_report::{Report, Source};
//!
//! let table = Table::new(vec![
//!     Column::numbers("a", [0.0, 0.0, 1.0, 1.0]),
//!     Column::numbers("b", [0.0, 1.0, 0.0, 1.0]),
//!     Column::numbers("y", [0.0, 0.0, 0.0, 1.0]),
//! ])?;
//! let fit = Settings { model: Some(ModelKind::Perceptron), ..Settings::default() }.fit(&table)?;
//! let report = Report::of_fit(&fit, &table, &Source::named("AND"))?;
//! assert!(report.html().contains("all 4 training rows right"));
//! assert!(report.figures().any(|figure| figure.name() == "decision"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod draw;
mod figure;
mod figures;
mod page;
#[cfg(feature = "png")]
mod png;
mod reports;

pub use figure::Figure;
pub use figures::worked;
#[cfg(feature = "png")]
pub use png::{PngError, Rasteriser};

use page::{Block, Section, Tile};

/// A verdict, and the figures and tables behind it. Its size does not grow with the table's.
#[derive(Debug, Clone)]
pub struct Report {
    title: String,
    verdict: String,
    tiles: Vec<Tile>,
    facts: Vec<(&'static str, String)>,
    sections: Vec<Section>,
}

/// Where a report's table came from.
#[derive(Debug, Clone, Default)]
pub struct Source {
    /// What to call the table, such as its file's name.
    pub name: String,
    /// The command or code that repeats the run.
    pub command: Option<String>,
    /// What was guessed in reading the table.
    pub notes: Vec<String>,
    /// How to name settings.
    pub spelling: shallownet::Spelling,
}

impl Source {
    /// A table with a name and no more.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

impl Report {
    /// The result, in a sentence.
    pub fn verdict(&self) -> &str {
        &self.verdict
    }

    /// The figures, in the page's order. No two have the same name.
    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        let blocks = self.sections.iter().flat_map(|section| &section.blocks);
        blocks.filter_map(|block| if let Block::Figure(own) = block { Some(own) } else { None })
    }
}
