//! Reads the tables that people really have, and writes tables in which text stays text.

mod cell;
mod error;
pub mod limits;
mod options;
mod printable;
mod read;
mod write;

pub use error::{Problem, ReadError};
pub use options::{DateOrder, Decimal, Delimiter, Encoding, OptionError, ReadOptions};
pub use printable::printable;
pub use read::{Batch, Batches, Reading, read, read_batches};
pub use write::{TableWriter, WriteError, write};
