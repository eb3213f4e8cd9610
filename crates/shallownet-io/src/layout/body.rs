//! The table's rows, without the lines among them that are not rows.

use std::ops::RangeInclusive;

use shallownet::{Message, message};

use super::names;
use super::sieve::{Line, Sieve};
use crate::limits::MAX_SHEET_CELLS;
use crate::record::{Record, Records};
use crate::source::{Field, Source};
use crate::wording::{Listed, count};
use crate::{Problem, ReadOptions};

/// Streams the rows of a table, as many times as it is rewound.
pub struct Body {
    records: Box<dyn Records + Send>,
    pub fields: Vec<Field>,
    pub are_pictures: bool,
    pub semicolons: bool,
    pub encoding: Option<&'static str>,
    /// Absent for a format that holds nothing but rows.
    sieve: Option<Sieve>,
    full_lines: bool,
    /// With so many rows, each of them could as well be a column.
    sideways: Option<RangeInclusive<usize>>,
    /// The places of the rows to leave out, in order.
    left_out: Vec<usize>,
    notes: Vec<Message>,
    pass: Pass,
}

#[derive(Default)]
struct Pass {
    rows: usize,
    left_out: usize,
    after_break: bool,
    /// How many cells short rows have lacked.
    padding: u64,
    /// Empty rows that count only if a row follows them.
    empty_waiting: usize,
    empty_to_give: usize,
    /// The row that follows them.
    ready: Option<Record>,
    skipped: Listed,
    empty_skipped: usize,
    short: Listed,
}

impl Body {
    pub fn new(source: Source, options: &ReadOptions) -> Result<Self, Problem> {
        let Source { mut records, fields, semicolons, encoding, is_text, are_pictures } = source;
        let mut notes = Vec::new();
        let (mut fields, sieve) = match fields {
            Some(fields) => (fields, None),
            None => {
                let (names, sieve) = Sieve::new(&records.sample()?, options, &mut notes)?;
                (names.into_iter().map(Field::named).collect(), Some(sieve))
            }
        };
        names::finish(&mut fields, options, &mut notes);
        Ok(Self {
            sideways: sieve.as_ref().and_then(|sieve| sieve.sideways(options)),
            full_lines: options.full_lines && is_text,
            left_out: Vec::new(),
            pass: Pass::default(),
            records,
            fields,
            are_pictures,
            semicolons,
            encoding,
            sieve,
            notes,
        })
    }

    /// Leaves out the rows at these places from now on.
    pub fn leave_out(&mut self, places: Vec<usize>) {
        self.left_out = places;
    }

    fn next_row(&mut self, record: &mut Record) -> Result<bool, Problem> {
        let Some(sieve) = &self.sieve else { return self.records.next(record) };
        let pass = &mut self.pass;
        loop {
            if pass.empty_to_give > 0 {
                pass.empty_to_give -= 1;
                record.clear();
                return Ok(true);
            }
            if let Some(ready) = pass.ready.take() {
                *record = ready;
                break;
            }
            if !self.records.next(record)? {
                // Empty rows at the end are a spreadsheet's padding, unless they are all there is.
                pass.settle_empty(sieve.keeps_empty_rows && pass.rows == 0, sieve.width > 1);
                match pass.empty_to_give {
                    0 if self.sideways.as_ref().is_some_and(|rows| rows.contains(&pass.rows)) => {
                        let rows = pass.rows + usize::from(sieve.header.is_some());
                        return Err(Problem::Orientation { rows, columns: sieve.width });
                    }
                    0 => return Ok(false),
                    _ => continue,
                }
            }
            let line = sieve.judge(record);
            let is_break = matches!(line, Line::Blank | Line::EmptyRow | Line::Aside);
            let after_break = std::mem::replace(&mut pass.after_break, is_break);
            match line {
                Line::Heading if after_break && pass.rows > 0 || sieve.reorders_header(record) => {
                    return Err(Problem::SecondHeader { line: record.line });
                }
                Line::Row | Line::Heading if pass.empty_waiting == 0 => break,
                Line::Row | Line::Heading => {
                    pass.settle_empty(sieve.keeps_empty_rows, true);
                    pass.ready = Some(record.clone());
                }
                Line::EmptyRow => pass.empty_waiting += 1,
                Line::Aside => pass.skipped.add(|| record.describe()),
                Line::Header | Line::Blank => {}
            }
        }
        if record.len() != sieve.width {
            // Short rows under a wide header could make a small file take any amount of memory.
            pass.padding += sieve.width.saturating_sub(record.len()) as u64;
            if pass.padding > MAX_SHEET_CELLS {
                return Err(sieve.ragged(record));
            }
            if !sieve.square_up(record)? {
                pass.short.add(|| format!("line {}", record.line));
            }
            if self.full_lines && record.len() < sieve.width {
                return Err(sieve.ragged(record));
            }
        }
        Ok(true)
    }
}

impl Records for Body {
    fn rewind(&mut self) -> Result<(), Problem> {
        self.pass = Pass::default();
        self.records.rewind()
    }

    fn next(&mut self, record: &mut Record) -> Result<bool, Problem> {
        while self.next_row(record)? {
            self.pass.rows += 1;
            if self.left_out.get(self.pass.left_out) != Some(&(self.pass.rows - 1)) {
                return Ok(true);
            }
            self.pass.left_out += 1;
        }
        Ok(false)
    }

    fn notes(&self) -> Vec<Message> {
        let Pass { skipped, short, empty_skipped, .. } = &self.pass;
        let mut notes = self.records.notes();
        notes.extend(self.notes.iter().cloned());
        notes.extend(
            skipped.note(|list| message!("skipped what is not a row of the table: {list}")),
        );
        if *empty_skipped > 0 {
            notes.push(message!("skipped {}", count(*empty_skipped, "empty row")));
        }
        notes.extend(short.note(|list| {
            message!("too few cells in {list}; took the missing ones to be gaps at the end")
        }));
        notes
    }
}

impl Pass {
    /// Gives the empty rows that were waiting, or else skips them and perhaps counts them.
    fn settle_empty(&mut self, give: bool, count: bool) {
        let empty = std::mem::take(&mut self.empty_waiting);
        self.empty_to_give += if give { empty } else { 0 };
        self.empty_skipped += if count && !give { empty } else { 0 };
    }
}
