//! One line of a file, or one row of a sheet, split into cells.

use std::ops::Range;

use shallownet::Message;

use crate::cell::number::{self, Numeral};
use crate::cell::units::CLOCK;
use crate::cell::{Content, plain, trim};
use crate::wording::quote;
use crate::{Problem, ReadOptions};

#[derive(Debug, Clone, Default)]
pub struct Record {
    /// Counted from 1.
    pub line: usize,
    pub text: String,
    /// Where each cell lies in `text`.
    pub spans: Vec<Range<usize>>,
    /// The cells that the file stores as numbers, whose marks are in no doubt. Empty for text.
    pub stored: Vec<Option<Numeral>>,
    /// Whether blanks separate the cells.
    pub spaced: bool,
    /// Whether any cell was in quotes.
    pub quoted: bool,
}

/// Records that can be read more than once.
pub trait Records {
    fn rewind(&mut self) -> Result<(), Problem>;

    /// Fills `record` with the next one, or returns false at the end.
    fn next(&mut self, record: &mut Record) -> Result<bool, Problem>;

    /// What there is to say about the file once it has been read to its end.
    fn notes(&self) -> Vec<Message> {
        Vec::new()
    }

    /// The first records, from which the layout is judged.
    fn sample(&mut self) -> Result<Vec<Record>, Problem> {
        const FEWEST: usize = 20;
        const MOST: usize = 1000;
        const ENOUGH_BYTES: usize = 1 << 17;
        self.rewind()?;
        let (mut sample, mut record) = (Vec::new(), Record::default());
        let (mut filled, mut bytes) = (0, 0);
        while (filled < FEWEST || filled < MOST && bytes < ENOUGH_BYTES)
            && self.next(&mut record)?
        {
            // One blank record is enough to mark a break, however long the break is.
            if !record.is_blank() {
                (filled, bytes) = (filled + 1, bytes + record.text.len() + record.len());
            } else if sample.last().is_none_or(Record::is_blank) {
                continue;
            }
            sample.push(record.clone());
        }
        Ok(sample)
    }
}

impl Record {
    pub fn clear(&mut self) {
        self.text.clear();
        self.spans.clear();
        self.stored.clear();
        self.quoted = false;
    }

    pub fn push(&mut self, cell: &str) {
        self.spans.push(self.text.len()..self.text.len() + cell.len());
        self.text.push_str(cell);
    }

    pub fn push_number(&mut self, value: f64) {
        self.push_stored(Numeral::exact(value));
    }

    pub fn push_stored(&mut self, numeral: Numeral) {
        let start = self.text.len();
        if !numeral.value.is_nan() {
            if numeral.unit == Some(CLOCK) {
                number::format_clock(numeral.value, &mut self.text);
            } else {
                number::format(numeral.value, &mut self.text);
                self.text.extend(numeral.unit);
            }
            self.stored.resize(self.len(), None);
            self.stored.push(Some(numeral));
        }
        self.spans.push(start..self.text.len());
    }

    /// Appends one cell of another record.
    pub fn push_from(&mut self, other: &Self, column: usize) {
        match other.stored.get(column) {
            Some(&Some(numeral)) => self.push_stored(numeral),
            _ => self.push(other.cell(column)),
        }
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// A cell without its padding. Those past the end are empty.
    pub fn cell(&self, column: usize) -> &str {
        self.spans.get(column).map_or("", |span| trim(&self.text[span.clone()]))
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        (0..self.len()).map(|column| self.cell(column))
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells().filter(|cell| !cell.is_empty())
    }

    /// The number of cells up to the last that is filled.
    pub fn extent(&self) -> usize {
        self.cells().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    pub fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }

    /// Whether any cell is a number or a date.
    pub fn has_value(&self) -> bool {
        self.cells().any(|cell| Content::of(cell).is_value())
    }

    /// Its number and its opening, for a note.
    pub fn describe(&self) -> String {
        let text = self.filled().take(40).collect::<Vec<_>>().join(" ");
        format!("line {} ({})", self.line, quote(&text))
    }

    /// The number in a cell that holds nothing else.
    pub fn plain_number(&self, column: usize) -> Option<Numeral> {
        match self.stored.get(column) {
            Some(&Some(numeral)) => Some(numeral),
            _ => plain::parse(self.text.as_bytes(), self.spans.get(column)?.clone()),
        }
    }

    pub fn content(&self, column: usize, options: &ReadOptions) -> Content {
        let judged = || Content::under(options, self.cell(column));
        match self.plain_number(column) {
            Some(numeral) if options.missing.is_empty() || judged().is_value() => {
                Content::Number(numeral)
            }
            _ => judged(),
        }
    }

    /// Whether this starts as a comment does. A row of `#` and `.` pixels does not.
    pub fn is_comment(&self) -> bool {
        let first = self.cell(0);
        let Some(rest) = ["#", "%", "//"].iter().find_map(|mark| first.strip_prefix(mark)) else {
            return false;
        };
        let opening = if rest.is_empty() && self.spaced { self.cell(1) } else { rest };
        opening.contains(char::is_alphanumeric) && Content::of(first) == Content::Word
    }

    /// Whether this is drawn rather than written: a ruled line, or the fence around pasted code.
    pub fn is_rule(&self) -> bool {
        let ruled = |cell: &str| cell.len() >= 3 && cell.chars().all(|c| "-=:+_|".contains(c));
        self.cell(0).starts_with("```") || !self.is_blank() && self.filled().all(ruled)
    }
}
