//! Numbers, names and users' text, as the writers of text need them.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const LINE_WIDTH: usize = 100;
const LONGEST_WORD: usize = 40;

/// The shortest decimal that reads back as `value`.
pub fn number(value: f64) -> String {
    let text = format!("{:?}", value + 0.0);
    text.strip_suffix(".0").map(str::to_owned).unwrap_or(text)
}

/// Whether a character could end a line, hide itself or reorder what follows it.
pub fn is_unprintable(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// `text` on one line, with every character visible.
pub fn one_line(text: &str) -> String {
    let mut line = String::new();
    for letter in text.chars() {
        match letter {
            '\n' | '\r' | '\t' => line.extend(letter.escape_default()),
            _ if is_unprintable(letter) => line += &format!("\\u{:04x}", u32::from(letter)),
            _ => line.push(letter),
        }
    }
    line
}

/// `text` as a JSON string.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", one_line(&text.replace('\\', "\\\\").replace('"', "\\\"")))
}

/// The words of `text` in ASCII, joined by underscores. Signs that tell labels apart, as in
/// `A+` and `A-`, become words too. It may be empty, or start with a digit.
pub fn ascii_words(text: &str) -> String {
    let letters: Vec<char> = text.nfkd().filter(|&letter| !is_combining_mark(letter)).collect();
    let mut spelt = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        match letter {
            _ if letter.is_ascii_alphanumeric() => spelt.push(letter),
            _ if letter.is_alphanumeric() => spelt += &format!(" u{:04x} ", u32::from(letter)),
            '-' if at == 0 || at + 1 == letters.len() => spelt += " minus ",
            '+' => spelt += " plus ",
            '<' => spelt += " lt ",
            '>' => spelt += " gt ",
            _ => spelt.push(' '),
        }
    }
    let mut words = spelt.split_whitespace().collect::<Vec<_>>().join("_");
    words.truncate(LONGEST_WORD);
    words.trim_end_matches('_').to_owned()
}

/// Hands out each name once.
#[derive(Default)]
pub struct Names(HashMap<String, usize>);

impl Names {
    pub fn reserving<S: Into<String>>(names: impl IntoIterator<Item = S>) -> Self {
        Self(names.into_iter().map(|name| (name.into(), 1)).collect())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// `wanted`, or else that with the first free number after it.
    pub fn claim(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.0.contains_key(&name) {
            let uses = self.0.entry(wanted.to_owned()).or_default();
            *uses += 1;
            name = format!("{wanted}_{uses}");
        }
        self.0.insert(name.clone(), 1);
        name
    }
}

/// Joins `items` with `glue`. Where a line is full, `fold` replaces the space that ends the glue.
pub fn wrapped(items: impl IntoIterator<Item = String>, glue: &str, fold: &str) -> String {
    let (mut text, mut width) = (String::new(), fold.len());
    for (at, item) in items.into_iter().enumerate() {
        if at > 0 && width + item.len() + 2 * glue.len() > LINE_WIDTH {
            text.extend([glue.trim_end(), fold]);
            width = fold.len();
        } else if at > 0 {
            text += glue;
            width += glue.len();
        }
        text += &item;
        width += item.len();
    }
    text
}

/// Source code, built line by line.
#[derive(Default)]
pub struct Source(pub String);

impl Source {
    pub fn line(&mut self, line: impl AsRef<str>) {
        self.0.extend([line.as_ref(), "\n"]);
    }

    /// Adds a blank line, then `text`.
    pub fn paragraph(&mut self, text: impl AsRef<str>) {
        self.0.extend(["\n", text.as_ref(), "\n"]);
    }

    /// Adds prose as lines that each begin with `margin`.
    pub fn prose(&mut self, margin: &str, text: &str) {
        let words = text.split(' ').map(str::to_owned);
        self.line(format!("{margin}{}", wrapped(words, " ", &format!("\n{margin}"))));
    }
}
