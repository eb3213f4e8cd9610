//! Pieces of notes and messages.

use shallownet::Message;
pub use shallownet::wording::count;
use shallownet::wording::printable;

/// How many things a note lists before it just counts the rest.
pub const LISTED: usize = 5;

/// The user's text in quotes, cut short and safe to print.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let end = text.char_indices().nth(LONGEST).map_or(text.len(), |(end, _)| end);
    format!("\"{}{}\"", printable(&text[..end]), if end < text.len() { "…" } else { "" })
}

/// Names quoted after their noun: `columns "a", "b"`.
pub fn named<S: AsRef<str>>(noun: &str, names: impl IntoIterator<Item = S>) -> String {
    let listed: Listed = names.into_iter().map(|name| quote(name.as_ref())).collect();
    format!("{noun}{} {listed}", if listed.total == 1 { "" } else { "s" })
}

/// The first few of any number of things.
#[derive(Debug, Default)]
pub struct Listed {
    first: Vec<String>,
    pub total: usize,
}

impl Listed {
    pub fn add(&mut self, describe: impl FnOnce() -> String) {
        self.total += 1;
        if self.first.len() < LISTED {
            self.first.push(describe());
        }
    }

    /// The note that `write` makes of the list, unless the list is empty.
    pub fn note(&self, write: impl FnOnce(&Self) -> Message) -> Option<Message> {
        (self.total > 0).then(|| write(self))
    }
}

impl FromIterator<String> for Listed {
    fn from_iter<I: IntoIterator<Item = String>>(items: I) -> Self {
        let mut listed = Self::default();
        items.into_iter().for_each(|item| listed.add(|| item));
        listed
    }
}

impl std::fmt::Display for Listed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.first.join(", "))?;
        match self.total - self.first.len() {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}
