//! Reads the tables that people really have, and writes tables in which text stays text.
//!
//! ```
//! use shallownet_io::{ReadOptions, read_from};
//!
//! let text = std::io::Cursor::new("Oven trial\n\nheat;crust\n180,5;pale\n220;dark\n");
//! let reading = read_from(text, "oven.csv", &ReadOptions::default())?;
//! assert_eq!(reading.table.columns()[0], shallownet::Column::numbers("heat", [180.5, 220.0]));
//! assert!(reading.notes.iter().any(|note| note.contains("decimal commas")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cell;
mod columns;
mod error;
mod files;
mod layout;
pub mod limits;
mod model;
mod options;
mod read;
mod record;
mod source;
mod wording;
mod write;

pub use columns::holds_codes;
pub use error::{Problem, ReadError};
pub use files::Files;
pub use model::{ModelError, read_model, read_model_from};
pub use options::{Delimiter, Encoding, Percent, ReadOptions};
pub use read::{Batch, Batches, Reading, read, read_batches, read_from};
pub use shallownet::table::{DateOrder, Decimal};
pub use write::{TableWriter, WriteError, to_bytes, write};

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
