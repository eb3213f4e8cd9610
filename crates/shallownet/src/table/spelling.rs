//! Which spellings are the same label.

/// What different spellings of one label share: case, width, padding, a full stop after a word and a
/// number's form are dropped.
pub fn label_key(label: &str) -> String {
    // Full-width forms lie at a fixed distance from ASCII.
    let narrow =
        |c| if ('！'..='～').contains(&c) { char::from((c as u32 - 0xfee0) as u8) } else { c };
    let label = &label.chars().map(narrow).collect::<String>()[..];
    match label.trim().parse::<f64>() {
        Ok(number) if number.is_finite() => number_label(number),
        _ => {
            let word =
                label.trim_end().strip_suffix('.').filter(|w| w.ends_with(char::is_alphabetic));
            word.unwrap_or(label).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
        }
    }
}

/// The label of a number that is used as a class or category: its shortest decimal.
pub fn number_label(number: f64) -> String {
    // Adding zero turns -0 into 0.
    (number + 0.0).to_string()
}
