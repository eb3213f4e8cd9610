//! Perceptrons, ADALINE, feed-forward networks and associative memory.

mod destination;
pub mod table;

pub use destination::{Destination, DestinationError, Draft};
pub use table::{Column, Kind, Labels, Table, TableError, Values};
