//! Numbers, lists and users' text, as people should read them.

use std::borrow::Cow;

/// Such as "1 row" or "3 rows".
pub fn count(number: usize, noun: &str) -> String {
    let plural = if noun.ends_with('s') { "es" } else { "s" };
    format!("{number} {noun}{}", if number == 1 { "" } else { plural })
}

/// To six significant digits, with no trailing zeros.
pub fn number(value: f64) -> String {
    rounded(value, 6)
}

/// To this many significant digits, with no trailing zeros.
pub fn rounded(value: f64, digits: usize) -> String {
    let short = format!("{value:.*e}", digits.saturating_sub(1)).parse().unwrap_or(value) + 0.0;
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

/// The first `most` characters, with an ellipsis if there were more.
pub fn clipped(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// The most names that a message lists.
pub const LISTED_NAMES: usize = 12;

/// The first few names in quotes, and how many more there are.
pub(crate) fn quoted(names: &[impl AsRef<str>]) -> String {
    listed(names.iter().map(|name| format!("{:?}", name.as_ref())), LISTED_NAMES)
}

/// Escapes the characters that a terminal would obey: controls, and overrides of text direction.
///
/// ```
/// assert_eq!(shallownet::wording::printable("é\u{1b}[2J\n"), r"é\u{1b}[2J\n");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    let obeyed =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(obeyed) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if obeyed(c) { escaped.extend(c.escape_default()) } else { escaped.push(c) }
    }
    Cow::Owned(escaped)
}
