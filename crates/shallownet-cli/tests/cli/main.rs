//! The command, run as a user runs it.

mod bad_input;
mod export;
mod folder;
mod outputs;
mod predict;
mod public_data;
mod reading;
mod train;
