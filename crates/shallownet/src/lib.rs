//! Perceptrons, ADALINE, feed-forward networks and associative memory.

pub mod table;

pub use table::{Column, Kind, Labels, Table, TableError, Values};
