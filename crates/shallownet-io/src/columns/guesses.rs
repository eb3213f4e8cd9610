//! What was guessed about the columns, gathered so that each kind of guess takes one note.

use std::collections::BTreeMap;

use crate::wording::{LISTED, Listed, named, quote};

#[derive(Default)]
pub struct Guesses {
    /// Names of columns, under the words that come before and after them in a note.
    columns: BTreeMap<(String, String), Vec<String>>,
    /// Cells that were read as thousands, by the reason.
    pub thousands: BTreeMap<&'static str, Listed>,
    pub units: Listed,
    pub merged: Listed,
    /// The columns in which each mark is a gap although it could be a label.
    pub gaps: BTreeMap<String, Vec<String>>,
}

impl Guesses {
    /// Notes `before`, then the column with any others for which the words are the same, then `after`.
    pub fn say(&mut self, before: &str, column: &str, after: &str) {
        let words = (before.to_owned(), after.to_owned());
        self.columns.entry(words).or_default().push(column.to_owned());
    }

    pub fn notes(self) -> impl Iterator<Item = String> {
        let columns = (self.columns.into_iter())
            .map(|((before, after), names)| format!("{before} {}{after}", named("column", names)));
        let thousands = self.thousands.into_iter().map(|(reason, cells)| {
            format!("read {cells} as thousands, {reason}; --decimal overrides this")
        });
        let lists = [
            self.units.note(|list| format!("read numbers as typed, without their units: {list}; --categorical keeps them as labels")),
            self.merged.note(|list| format!("read {list}; --keep-case keeps them apart")),
        ];
        let gaps = self.gaps.into_iter().take(LISTED).map(|(mark, names)| {
            let (mark, columns) = (quote(&mark), named("column", names));
            format!("took {mark} for a gap in {columns}; --not-missing keeps it as a label")
        });
        columns.chain(thousands).chain(lists.into_iter().flatten()).chain(gaps)
    }
}
