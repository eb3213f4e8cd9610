//! Sizes past which work is refused, before anything is allocated for it.

pub use shallownet_core::{MAX_MATRIX_WEIGHTS, MAX_WEIGHTS};

/// The most classes in a target.
pub const MAX_CLASSES: usize = 1_000;
/// The most categories in one input.
pub const MAX_CATEGORIES: usize = 5_000;
/// The most numbers that one row may become, once categories and delays are spelt out.
pub const MAX_FEATURES: usize = 100_000;
/// The most such numbers over all training rows: 8 GB, or 400 MB where addresses have 32 bits.
pub const MAX_CELLS: usize = if usize::BITS > 32 { 1_000_000_000 } else { 50_000_000 };
/// The most numbers of a matrix that a single layer copies, for speed, rather than reads in place.
pub const MAX_COPIED_CELLS: usize = 2_000_000;
/// The most folds.
pub const MAX_FOLDS: usize = 1_000;
/// The size of the largest model file.
pub const MAX_MODEL_BYTES: u64 = 1 << 30;

/// The largest magnitude of a value, which keeps sums of squares finite.
pub const MAX_VALUE: f64 = 1e140;
