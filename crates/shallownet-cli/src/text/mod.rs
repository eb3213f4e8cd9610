//! Results as lines for people to read.

mod fit;
mod inspection;
mod score;

pub use fit::fit;
pub use inspection::{model, profile};
pub use score::score;

/// A line with a heading in the margin.
pub fn headed(heading: &str, text: impl std::fmt::Display) -> String {
    format!("{heading:<10}{text}")
}

/// Such as "1 row" or "3 rows".
pub fn count(number: usize, noun: &str) -> String {
    let plural = if noun.ends_with('s') { "es" } else { "s" };
    format!("{number} {noun}{}", if number == 1 { "" } else { plural })
}

/// To six significant digits, with no trailing zeros.
pub fn number(value: f64) -> String {
    rounded(value, 6)
}

pub fn numbers(values: impl IntoIterator<Item = f64>) -> String {
    values.into_iter().map(number).collect::<Vec<_>>().join(" ")
}

pub fn rounded(value: f64, digits: usize) -> String {
    let short = format!("{value:.*e}", digits - 1).parse().unwrap_or(value) + 0.0;
    if short == 0.0 || (1e-4..1e9).contains(&short.abs()) {
        short.to_string()
    } else {
        format!("{short:e}")
    }
}

/// Never rounds to 100% what is less.
pub fn percent(share: f64) -> String {
    if share == 1.0 { "100%".to_owned() } else { format!("{:.1}%", (100.0 * share).min(99.9)) }
}

/// The first few items, and how many more there are.
pub fn listed(items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let more = items.len().saturating_sub(most);
    let shown = items.take(most).chain((more > 0).then(|| format!("and {more} more")));
    shown.collect::<Vec<_>>().join(", ")
}

/// Rows of cells in columns, the first flush left and the others flush right.
pub fn grid(rows: &[Vec<String>]) -> Vec<String> {
    // Control characters are escaped first, since that changes a cell's width.
    let shown = |cell: &str| shallownet_io::printable(cell).to_string();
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
