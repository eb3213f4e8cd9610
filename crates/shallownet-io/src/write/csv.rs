//! CSV output in which text stays text.

use std::io::{self, Write};

use shallownet::wording::printable;
use shallownet::{Table, Threads};

use super::{Cell, Format, cell};
use crate::cell::{date, number};

pub struct Csv<W> {
    out: W,
    blank: Lines,
}

impl<W: Write + Send> Csv<W> {
    pub fn new(out: W, delimiter: char, terminal: bool) -> Self {
        Self { out, blank: Lines { delimiter, terminal, text: String::new() } }
    }
}

#[derive(Clone)]
struct Lines {
    delimiter: char,
    terminal: bool,
    text: String,
}

impl Lines {
    fn push<'a>(&mut self, cells: impl Iterator<Item = Cell<'a>>) {
        let start = self.text.len();
        for (index, cell) in cells.enumerate() {
            if index > 0 {
                self.text.push(self.delimiter);
            }
            match cell {
                Cell::Gap => {}
                Cell::Number(value) => number::format(value, &mut self.text),
                Cell::Date(days) => self.text.push_str(&date::format(days)),
                Cell::Text(text) if self.terminal => self.push_text(&printable(text)),
                Cell::Text(text) => self.push_text(text),
            }
        }
        // Most readers skip an empty line, which would lose the row.
        self.text.push_str(if self.text.len() == start { "\"\"\n" } else { "\n" });
    }

    fn push_text(&mut self, text: &str) {
        let quoted = text.contains([',', ';', '\t', '"', '\r', '\n']);
        self.text.extend(quoted.then_some('"'));
        self.text.extend(is_formula(text).then_some('\''));
        for c in text.chars() {
            self.text.extend((c == '"').then_some('"'));
            self.text.push(c);
        }
        self.text.extend(quoted.then_some('"'));
    }
}

/// Whether a spreadsheet would run this text. Signs alone and signed numbers are harmless.
fn is_formula(text: &str) -> bool {
    let trimmed = text.trim();
    match trimmed.chars().next() {
        Some('=' | '@' | '＝' | '＠') => true,
        Some('+' | '-' | '＋' | '－') => {
            !trimmed.chars().all(|c| c == '+' || c == '-') && number::parse(trimmed).is_none()
        }
        _ => text.starts_with(['\t', '\r']),
    }
}

impl<W: Write + Send> Format<W> for Csv<W> {
    fn header(&mut self, table: &Table) -> io::Result<()> {
        let mut line = self.blank.clone();
        line.push(table.names().into_iter().map(Cell::Text));
        self.out.write_all(line.text.as_bytes())
    }

    fn rows(&mut self, table: &Table) -> io::Result<()> {
        self.all_rows(std::slice::from_ref(table), Threads::ONE)
    }

    fn all_rows(&mut self, tables: &[Table], threads: &Threads) -> io::Result<()> {
        const PART_CELLS: usize = 1 << 14;
        let parts = tables.iter().flat_map(|table| {
            let rows = PART_CELLS.div_ceil(table.columns().len().max(1));
            (0..table.rows())
                .step_by(rows)
                .map(move |first| (table, first..table.rows().min(first + rows)))
        });
        for parts in Vec::from_iter(parts).chunks(64) {
            let blank = &self.blank;
            let texts = threads.map(parts.to_vec(), |(table, rows)| {
                let mut lines = blank.clone();
                rows.for_each(|row| lines.push(table.columns().iter().map(|own| cell(own, row))));
                lines.text
            });
            texts.iter().try_for_each(|text| self.out.write_all(text.as_bytes()))?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> io::Result<W> {
        Ok(self.out)
    }

    fn has_types(&self) -> bool {
        false
    }
}
