//! What was unusual about predicted rows.

use std::iter::Sum;

use crate::encoder::RowNotes;

/// The first note on some rows, and how many rows have one. Those on several parts can be summed.
#[derive(Debug, Clone, Default)]
pub struct Notes {
    first: Option<String>,
    rows: usize,
}

impl Notes {
    /// `first_row` rows came before these.
    pub(crate) fn of(notes: RowNotes, first_row: usize) -> Self {
        let describe = |(row, note)| format!("row {}, column {note}", first_row + row + 1);
        Self { first: notes.first_key_value().map(describe), rows: notes.len() }
    }

    /// A sentence, unless no row has a note.
    pub fn summary(self) -> Option<String> {
        self.first.map(|note| match self.rows {
            1 => note,
            rows => format!("{note} ({rows} rows have such notes)"),
        })
    }
}

impl Sum for Notes {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let join = |a: Self, b: Self| Self { first: a.first.or(b.first), rows: a.rows + b.rows };
        parts.fold(Self::default(), join)
    }
}

pub(crate) fn add_note(notes: &mut RowNotes, row: usize, columns: &str, sentence: &str) {
    let note = notes.entry(row).or_default();
    note.extend([if note.is_empty() { "" } else { "; " }, columns, ": ", sentence]);
}
