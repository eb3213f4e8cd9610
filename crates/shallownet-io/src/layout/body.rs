//! The table's rows, without the lines among them that are not rows.

use std::collections::{HashSet, VecDeque};

use super::names;
use super::sieve::{Line, Sieve, opening_word};
use crate::cell::Content;
use crate::limits::MAX_SHEET_CELLS;
use crate::record::{Record, Records};
use crate::source::Source;
use crate::wording::{Listed, count, quote};
use crate::{Problem, ReadOptions};

/// Streams the rows of a table, as many times as it is rewound.
pub struct Body {
    records: Box<dyn Records + Send>,
    pub names: Vec<String>,
    /// Which columns the header gives a name.
    pub named: Vec<bool>,
    /// Absent for a format that holds nothing but rows.
    sieve: Option<Sieve>,
    full_lines: bool,
    notes: Vec<String>,
    pass: Pass,
}

#[derive(Default)]
struct Pass {
    rows: usize,
    after_break: bool,
    /// How many cells short rows have lacked.
    padding: u64,
    /// Empty rows that count only if a row follows them.
    empty_waiting: usize,
    empty_to_give: usize,
    /// Rows that look like totals, and are such if no row follows them.
    held: Vec<Record>,
    ready: VecDeque<Record>,
    /// Words such as "average" that have turned out to be labels.
    labels: HashSet<String>,
    skipped: Listed,
    empty_skipped: usize,
    short: Listed,
}

impl Body {
    pub fn new(source: Source, options: &ReadOptions) -> Result<Self, Problem> {
        let (mut records, mut notes) = (source.records, Vec::new());
        let (header, sieve) = match source.names {
            Some(names) => (names, None),
            None => {
                let (header, sieve) = Sieve::new(&records.sample()?, options)?;
                let expected = options.header.is_some()
                    || !options.known.is_empty() && names::KnownNames::new(options).is_empty();
                if sieve.header.is_none() && !expected {
                    let note = "found no header, so the columns are named by position from 1";
                    notes.push(format!("{note}; --header takes the first row as names"));
                } else if !expected && sieve.header.as_ref().is_some_and(is_numbered) {
                    let note = "took the first row as the header although it holds numbers";
                    notes.push(format!("{note}; --no-header takes it as data"));
                }
                (header, Some(sieve))
            }
        };
        let named = header.iter().map(|name| !name.is_empty()).collect();
        let names = names::finish(&header, options, &mut notes);
        let full_lines = options.full_lines && source.delimiter.is_some();
        Ok(Self { records, names, named, sieve, full_lines, notes, pass: Pass::default() })
    }

    pub fn rewind(&mut self) -> Result<(), Problem> {
        self.pass = Pass::default();
        self.records.rewind()
    }

    /// Fills `record` with the next row, or returns false at the end.
    pub fn next(&mut self, record: &mut Record) -> Result<bool, Problem> {
        let Some(sieve) = &self.sieve else { return self.records.next(record) };
        let pass = &mut self.pass;
        loop {
            if pass.empty_to_give > 0 {
                pass.empty_to_give -= 1;
                record.clear();
                return Ok(true);
            }
            if let Some(ready) = pass.ready.pop_front() {
                *record = ready;
                break;
            }
            if !self.records.next(record)? {
                pass.finish(sieve);
                if pass.ready.is_empty() && pass.empty_to_give == 0 {
                    return Ok(false);
                }
                continue;
            }
            let line = sieve.judge(record);
            let is_break = matches!(line, Line::Blank | Line::EmptyRow | Line::Aside);
            let after_break = std::mem::replace(&mut pass.after_break, is_break);
            match line {
                Line::Heading if after_break && pass.rows > 0 || sieve.reorders_header(record) => {
                    return Err(Problem::SecondHeader { line: record.line });
                }
                Line::Summary if pass.hold(record) => {}
                Line::Row | Line::Summary | Line::Heading => {
                    if pass.empty_waiting == 0 && pass.held.is_empty() {
                        break;
                    }
                    pass.release(sieve);
                    pass.ready.push_back(record.clone());
                }
                Line::EmptyRow => pass.empty_waiting += 1,
                Line::Aside => pass.skip(record),
                Line::Header => pass.empty_waiting = 0,
                Line::Blank => {}
            }
        }
        pass.rows += 1;
        if record.len() != sieve.width {
            // Short rows under a wide header could make a small file take any amount of memory.
            pass.padding += sieve.width.saturating_sub(record.len()) as u64;
            if pass.padding > MAX_SHEET_CELLS {
                return Err(sieve.ragged(record));
            }
            if !sieve.square_up(record)? {
                pass.short.add(|| format!("line {}", record.line));
            }
        }
        if self.full_lines && record.len() < sieve.width {
            let (line, found) = (record.line, record.len());
            return Err(Problem::Ragged { line, found, expected: sieve.width });
        }
        Ok(true)
    }

    /// What was guessed and skipped, once all rows have been read.
    pub fn notes(&self) -> Vec<String> {
        let Pass { skipped, short, empty_skipped, .. } = &self.pass;
        let mut notes = self.records.notes();
        notes.extend(self.notes.iter().cloned());
        notes
            .extend(skipped.note(|list| format!("skipped what is not a row of the table: {list}")));
        if *empty_skipped > 0 {
            notes.push(format!("skipped {}", count(*empty_skipped, "empty row")));
        }
        notes.extend(short.note(|list| {
            format!("too few cells in {list}; took the missing ones to be gaps at the end")
        }));
        notes
    }
}

fn is_numbered(header: &Record) -> bool {
    2 * header.filled().filter(|cell| Content::of(cell).is_value()).count()
        > header.filled().count()
}

impl Pass {
    fn skip(&mut self, record: &Record) {
        self.empty_skipped += std::mem::take(&mut self.empty_waiting);
        let text = || quote(&record.filled().take(40).collect::<Vec<_>>().join(" "));
        self.skipped.add(|| format!("line {} ({})", record.line, text()));
    }

    /// Holds back a row that may be a total, unless its word has been seen before.
    fn hold(&mut self, record: &Record) -> bool {
        let is_new = self.labels.insert(opening_word(record));
        if is_new {
            self.held.push(record.clone());
        }
        is_new
    }

    /// Lets through what was waiting for a row to follow it.
    fn release(&mut self, sieve: &Sieve) {
        let empty = std::mem::take(&mut self.empty_waiting);
        *if sieve.keeps_empty_rows { &mut self.empty_to_give } else { &mut self.empty_skipped } +=
            empty;
        self.ready.extend(self.held.drain(..));
    }

    fn finish(&mut self, sieve: &Sieve) {
        if self.rows == 0 {
            return self.release(sieve);
        }
        let empty = std::mem::take(&mut self.empty_waiting);
        self.empty_skipped += if sieve.width > 1 { empty } else { 0 };
        let held = std::mem::take(&mut self.held);
        if self.rows > 1 && sieve.are_summaries(&held) {
            held.iter().for_each(|record| self.skip(record));
        } else {
            self.ready.extend(held);
        }
    }
}
