//! What is learnt from held-out rows, besides which model to keep.

mod comparison;
pub(crate) mod footprint;
pub(crate) mod importance;
pub(crate) mod intervals;
mod posterior;
mod relations;
pub(crate) mod summary;
pub(crate) mod suspects;
pub(crate) mod threshold;
mod ties;
mod unseen;

pub use comparison::{Comparison, Entry};
pub use unseen::{Measure, Unseen};
