//! Results as lines for people to read.

mod fit;
mod inspection;
mod memory;
mod proofs;
mod score;

pub use fit::fit;
pub use inspection::{model, profile};
pub use memory::{memory, unstored};
pub use proofs::{logic, separation};
pub use score::score;
pub use shallownet::wording::{count, listed, number, percent, rounded};

/// A line with a heading in the margin.
pub fn headed(heading: &str, text: impl std::fmt::Display) -> String {
    format!("{heading:<10}{text}")
}

pub fn numbers(values: impl IntoIterator<Item = f64>) -> String {
    values.into_iter().map(number).collect::<Vec<_>>().join(" ")
}

/// Rows of cells in columns, the first flush left and the others flush right.
pub fn grid(rows: &[Vec<String>]) -> Vec<String> {
    // Control characters are escaped first, since that changes a cell's width.
    let shown = |cell: &str| shallownet::wording::printable(cell).to_string();
    let span = |cell: &str| unicode_width::UnicodeWidthStr::width(&*shown(cell));
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widths: Vec<usize> = (0..columns)
        .map(|at| {
            rows.iter().filter_map(|row| row.get(at)).map(|cell| span(cell)).max().unwrap_or(0)
        })
        .collect();
    let padded = |(at, cell): (usize, &String)| {
        let padding = " ".repeat(widths[at] - span(cell));
        if at == 0 { shown(cell) + &padding } else { format!("  {padding}{}", shown(cell)) }
    };
    rows.iter().map(|row| row.iter().enumerate().map(padded).collect()).collect()
}

/// As [`grid`], set in from the margin.
pub fn indented_grid(rows: &[Vec<String>]) -> Vec<String> {
    grid(rows).into_iter().map(|line| headed("", line)).collect()
}
