//! Tests of reading and writing, through the crate's public interface.

mod cells;
mod formats;
mod labels;
mod layout;
mod limits;
mod networks;
mod one_answer;
mod pictures;
mod predicting;
mod properties;
mod support;
mod targets;
mod writing;
