//! Results as lines for people to read.

mod fit;
mod inspection;
mod memory;
mod proofs;
mod score;
mod trace;
mod uses;

pub use fit::{fit, runs};
pub use inspection::{built, model, profile};
pub use memory::{memory, recalled};
pub use proofs::{logic, separation};
pub use score::{comparison, score};
pub use shallownet::wording::{count, listed, number, percent, rounded};
pub use trace::Trace;
pub use uses::{optimum, sensitivity};

/// A line with a heading in the margin.
pub fn headed(heading: &str, text: impl std::fmt::Display) -> String {
    format!("{heading:<10}{text}")
}

pub fn numbers(values: impl IntoIterator<Item = f64>) -> String {
    values.into_iter().map(number).collect::<Vec<_>>().join(" ")
}

/// Rows of cells in columns, the first flush left and the others flush right.
pub fn grid(rows: &[Vec<String>]) -> Vec<String> {
    worded_grid(rows, 1)
}

/// As [`grid`], with so many columns flush left.
pub fn worded_grid(rows: &[Vec<String>], worded: usize) -> Vec<String> {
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
        let (gap, cell) = (if at == 0 { "" } else { "  " }, shown(cell));
        if at < worded { format!("{gap}{cell}{padding}") } else { format!("{gap}{padding}{cell}") }
    };
    rows.iter().map(|row| row.iter().enumerate().map(padded).collect()).collect()
}

/// As [`grid`], with a heading in the margin.
pub fn headed_grid(heading: &str, rows: &[Vec<String>]) -> Vec<String> {
    let headings = [heading].into_iter().chain(std::iter::repeat(""));
    headings.zip(grid(rows)).map(|(heading, line)| headed(heading, line)).collect()
}
