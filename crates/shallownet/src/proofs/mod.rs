//! Exact answers about planes and threshold logic, for tables and for plain numbers.

pub(crate) mod circuit;
pub(crate) mod convergence;
pub(crate) mod obstacle;
pub(crate) mod separation;

pub use shallownet_exact::*;
