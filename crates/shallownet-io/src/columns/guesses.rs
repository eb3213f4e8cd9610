//! What was guessed about the columns, gathered so that each kind of guess takes one note.

use std::collections::BTreeMap;

use shallownet::{Message, Setting, message};

use crate::wording::{LISTED, Listed, named, quote};

#[derive(Default)]
pub struct Guesses {
    /// Names of columns, under the words that come before and after them in a note.
    columns: BTreeMap<(String, Message), Vec<String>>,
    /// Cells that were read as thousands, by the reason.
    pub thousands: BTreeMap<&'static str, Listed>,
    pub units: Listed,
    pub merged: Listed,
    /// The columns in which each mark is a gap although it could be a label.
    pub gaps: BTreeMap<String, Vec<String>>,
}

impl Guesses {
    /// Notes `before`, then the column with any others for which the words are the same, then `after`.
    pub fn say(&mut self, before: &str, column: &str, after: impl Into<Message>) {
        let words = (before.to_owned(), after.into());
        self.columns.entry(words).or_default().push(column.to_owned());
    }

    pub fn notes(self) -> impl Iterator<Item = Message> {
        let columns = (self.columns.into_iter()).map(|((before, after), names)| {
            message!("{before} {}{}", named("column", names), after)
        });
        let thousands = self.thousands.into_iter().map(|(reason, cells)| {
            message!("read {cells} as thousands, {reason}; {} overrides this", Setting::Decimal)
        });
        let lists = [
            self.units.note(|list| {
                message!(
                    "read numbers as typed, without their units: {list}; {} keeps them as labels",
                    Setting::Categorical
                )
            }),
            self.merged
                .note(|list| message!("read {list}; {} keeps them apart", Setting::KeepCase)),
        ];
        let gaps = self.gaps.into_iter().take(LISTED).map(|(mark, names)| {
            let (mark, columns) = (quote(&mark), named("column", names));
            message!(
                "took {mark} for a gap in {columns}; {} keeps it as a label",
                Setting::NotMissing
            )
        });
        columns.chain(thousands).chain(lists.into_iter().flatten()).chain(gaps)
    }
}
