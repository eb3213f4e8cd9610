//! The command, run as a user runs it.

mod bad_input;
mod by_hand;
mod conventions;
mod dynamic;
mod export;
mod folder;
mod memory;
mod notation;
mod outputs;
mod predict;
mod proofs;
mod public_data;
mod reading;
mod reports;
mod scores;
mod stored_models;
mod train;
mod tutorial;
mod uses;
