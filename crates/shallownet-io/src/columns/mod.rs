//! Turns rows of cells into typed columns: a survey of the whole file, a plan for each column
//! drawn from all of the evidence, and then the columns themselves.

mod build;
mod convention;
mod foot;
mod guesses;
mod kind;
mod percent;
mod plan;
mod survey;
mod vocabulary;

pub use build::{Builder, stray_notes};
pub use foot::survey_rows;
pub use plan::plan;
