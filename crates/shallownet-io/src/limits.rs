//! The sizes past which a file is refused.

/// The most columns in a table.
pub const MAX_COLUMNS: usize = 100_000;

/// The longest line of a text file.
pub const MAX_LINE_BYTES: usize = 16 << 20;

/// The most that a workbook, or a gzip or Parquet file, may unpack to. It is less where addresses
/// have 32 bits.
pub const MAX_UNPACKED_BYTES: u64 = if usize::BITS > 32 { 1 << 30 } else { 1 << 27 };

/// The longest file of text art.
pub const MAX_ART_BYTES: usize = 64 << 20;

/// The most cells in the rectangle around a sheet's values, in a table that is transposed, or in
/// all pictures together.
pub const MAX_SHEET_CELLS: u64 = 30_000_000;

/// The most distinct labels in a column that is guessed to hold categories rather than text.
pub const MAX_LABELS: usize = 20_000;
