//! Turns rows of cells into typed columns: a survey of the whole file, a plan for each column
//! drawn from all of the evidence, and then the columns themselves.

mod build;
mod convention;
mod guesses;
mod kind;
mod known;
mod percent;
mod plan;
mod spool;
mod survey;
mod totals;
mod values;
mod vocabulary;

pub use build::{Builder, stray_notes};
pub use kind::holds_codes;
pub use plan::{Plans, plan};
pub use spool::Spool;
pub use totals::survey_rows;
