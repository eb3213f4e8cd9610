//! A sequence of labels, each distinct one stored once.

use std::collections::HashMap;

const GAP: u32 = u32::MAX;

/// Labels and gaps. Each distinct label has a code: its index in [`Labels::names`].
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Labels {
    names: Vec<String>,
    codes: Vec<u32>,
    code_of: HashMap<String, u32>,
}

impl Labels {
    /// Appends a label, exactly as spelt. The empty string is a gap.
    pub fn push(&mut self, label: &str) {
        let code = match self.code_of.get(label) {
            Some(&code) => code,
            None if label.is_empty() => GAP,
            None => {
                let code = self.names.len() as u32;
                self.names.push(label.to_owned());
                self.code_of.insert(label.to_owned(), code);
                code
            }
        };
        self.codes.push(code);
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.codes.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.codes.is_empty()
    }

    /// The distinct labels, in order of first appearance.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The code in `row`, or `None` for a gap.
    pub fn code(&self, row: usize) -> Option<usize> {
        Some(self.codes[row]).filter(|&code| code != GAP).map(|code| code as usize)
    }

    /// The label in `row`, or `None` for a gap.
    pub fn get(&self, row: usize) -> Option<&str> {
        self.code(row).map(|code| self.names[code].as_str())
    }

    /// How many rows hold each of [`Labels::names`].
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.names.len()];
        (0..self.len()).filter_map(|row| self.code(row)).for_each(|code| counts[code] += 1);
        counts
    }

    pub(crate) fn take(&self, rows: &[usize]) -> Self {
        rows.iter().map(|&row| self.get(row).unwrap_or("")).collect()
    }
}

impl<S: AsRef<str>> FromIterator<S> for Labels {
    fn from_iter<I: IntoIterator<Item = S>>(labels: I) -> Self {
        let mut collected = Self::default();
        labels.into_iter().for_each(|label| collected.push(label.as_ref()));
        collected
    }
}
