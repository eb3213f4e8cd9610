//! One C99 header, in floating point or in integers.

mod constants;
pub mod fixed;
pub mod float;
mod footprint;
mod frame;
mod networks;
mod routines;
mod spelling;
mod tables;

pub use footprint::Footprint;
