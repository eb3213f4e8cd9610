//! Users' text, made safe for a terminal.

use std::borrow::Cow;

/// Escapes the characters that a terminal would obey: controls, and overrides of text direction.
///
/// ```
/// assert_eq!(shallownet_io::printable("é\u{1b}[2J\n"), r"é\u{1b}[2J\n");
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
