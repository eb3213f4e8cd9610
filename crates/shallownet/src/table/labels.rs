//! A sequence of labels, each distinct one stored once.

use foldhash::HashMap;

const GAP: u32 = u32::MAX;

/// Labels and gaps. Each distinct label has a code: its index in [`Labels::names`].
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Labels {
    names: Vec<String>,
    codes: Vec<u32>,
    code_of: HashMap<String, u32>,
}

impl Labels {
    /// The label of `names` at each index. No index, or one past the end, is a gap.
    pub fn of_codes(names: &[String], indices: impl Iterator<Item = Option<usize>>) -> Self {
        // Each name is looked up only once.
        let (mut labels, mut known) = (Self::default(), vec![None; names.len()]);
        for index in indices {
            match index.and_then(|index| known.get_mut(index).zip(names.get(index))) {
                Some((Some(code), _)) => labels.codes.push(*code),
                Some((code, name)) => {
                    labels.push(name);
                    *code = labels.codes.last().copied();
                }
                None => labels.codes.push(GAP),
            }
        }
        labels
    }

    /// Appends a label, exactly as spelt. The empty string is a gap.
    pub fn push(&mut self, label: &str) {
        if label.is_empty() {
            return self.codes.push(GAP);
        }
        let code = match self.code_of.get(label) {
            Some(&code) => code,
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
        Self::of_codes(&self.names, rows.iter().map(|&row| self.code(row)))
    }
}

impl<S: AsRef<str>> FromIterator<S> for Labels {
    fn from_iter<I: IntoIterator<Item = S>>(labels: I) -> Self {
        let mut collected = Self::default();
        labels.into_iter().for_each(|label| collected.push(label.as_ref()));
        collected
    }
}
