//! Tells a row of the table from the other lines that a file may hold.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};

use shallownet::Message;

use super::header::{self, Head};
use super::profile::Profile;
use super::without_comments;
use crate::cell::Content;
use crate::cell::summary::Summary;
use crate::record::Record;
use crate::{Problem, ReadOptions};

pub struct Sieve {
    profile: Profile,
    pub width: usize,
    pub header: Option<Record>,
    /// The first cell that the header fills.
    first_name: String,
    /// The last line of all that comes before the rows.
    head_end: usize,
    /// The labels with which the sample's full rows start.
    first_labels: HashSet<String>,
    /// Whether the file has comments, so that a row may have been made one.
    has_comments: bool,
    /// What starts like a comment, but starts several rows, as the sieve size `#4` does.
    marked_labels: HashSet<String>,
    /// Where the cells of a full row lie in aligned text.
    ruler: Vec<Range<usize>>,
    /// Whether the first row has no word, other than a name before its numbers.
    starts_with_numbers: bool,
    every_row: bool,
    /// A row of gaps is still a row where it must line up with another file's.
    pub keeps_empty_rows: bool,
}

pub enum Line {
    Row,
    Header,
    Blank,
    EmptyRow,
    Aside,
    /// A row with a different word wherever a value belongs.
    Heading,
}

impl Sieve {
    /// Also returns the header's names, one for each column.
    pub fn new(
        sample: &[Record],
        options: &ReadOptions,
        notes: &mut Vec<Message>,
    ) -> Result<(Vec<String>, Self), Problem> {
        let mut rows = without_comments(sample);
        if rows.is_empty() {
            return Err(Problem::Empty);
        }
        let Head { names, header, end, profile } = header::find(sample, &rows, options, notes)?;
        rows.retain(|row| row.line > end);
        let width = names.len();
        let full = || rows.iter().filter(|row| row.len() == width && row.filled().nth(1).is_some());
        let is_header = |row: &Record| header.as_ref().is_some_and(|own| own.line == row.line);
        let (marked, comments): (Vec<_>, Vec<_>) = (sample.iter())
            .filter(|row| row.is_comment() && !is_header(row))
            .partition(|row| row.len() == width && row.has_value());
        let mut once = HashSet::new();
        let recurring = marked.iter().map(|row| row.cell(0)).filter(|&cell| !once.insert(cell));
        // No other row may decide where a row's cells go.
        let ruler = if options.every_row {
            header.as_ref()
        } else {
            full().find(|row| !row.quoted).copied()
        };
        let sieve = Self {
            first_name: header.iter().flat_map(Record::filled).take(1).collect(),
            head_end: end,
            first_labels: full().map(|row| row.cell(0).to_owned()).collect(),
            has_comments: !comments.is_empty(),
            marked_labels: recurring.map(str::to_owned).collect(),
            ruler: ruler
                .filter(|row| row.len() == width)
                .map(|row| row.spans.clone())
                .unwrap_or_default(),
            starts_with_numbers: rows.first().is_some_and(|row| {
                row.cells().skip(1).all(|cell| Content::of(cell) != Content::Word)
            }),
            every_row: options.every_row,
            keeps_empty_rows: options.every_row || options.targets.is_some(),
            profile,
            width,
            header,
        };
        Ok((names, sieve))
    }

    /// The numbers of rows with which a table of bare numbers could as well lie on its side.
    pub fn sideways(&self, options: &ReadOptions) -> Option<RangeInclusive<usize>> {
        let (width, header) = (self.width, self.header.as_ref());
        let are_numbers = self.starts_with_numbers
            && self.profile.has_values()
            && header.is_none_or(|header| self.profile.fit(header).words == 0);
        if !are_numbers || options.transpose.is_some() {
            return None;
        }
        match options.known_widths() {
            Some((inputs, all)) => {
                (self.profile.filled > all.max(2) && header.is_none()).then_some(inputs..=all)
            }
            None if !options.known.is_empty() || width < 6 => None,
            // Under a header of wavelengths, a few dozen spectra are nothing odd.
            None => Some(1..=if header.is_some() { (width / 2 - 1).min(4) } else { width / 2 }),
        }
    }

    pub fn judge(&self, record: &Record) -> Line {
        let Some((column, first)) = record.cells().enumerate().find(|(_, cell)| !cell.is_empty())
        else {
            let is_row = record.len() > 1 || self.width == 1 && self.keeps_empty_rows;
            return match record.line > self.head_end {
                true if self.width == 1 && record.quoted => Line::Row,
                true if is_row => Line::EmptyRow,
                _ => Line::Blank,
            };
        };
        if record.line <= self.head_end {
            let is_header = self.header.as_ref().is_some_and(|header| header.line == record.line);
            return if is_header { Line::Header } else { Line::Aside };
        }
        if self.repeats_header(first, record) {
            return if self.every_row { Line::Row } else { Line::Aside };
        }
        // Most rows are full and start with a number, which is quicker to see than to read.
        let (start, end) = (first.as_bytes()[0], first.as_bytes()[first.len() - 1]);
        let is_full = record.len() == self.width && !record.spans[self.width - 1].is_empty();
        let is_numeral = (b'-'..=b'9').contains(&start) && start != b'/' && end.is_ascii_digit();
        if is_full && is_numeral || record.plain_number(column).is_some() {
            return Line::Row;
        }
        // Blanks part a comment's mark from its words, however many they are.
        let is_bare_mark = record.spaced && ["#", "%", "//"].contains(&first);
        let is_remark = record.is_comment() || record.is_rule();
        let among_values = self.profile.holds_values(column);
        if is_remark && (record.len() != self.width || is_bare_mark || first.starts_with('`'))
            || !self.every_row && self.is_aside(record, first, among_values)
        {
            Line::Aside
        } else if self.is_heading(record) {
            Line::Heading
        } else {
            Line::Row
        }
    }

    /// Whether there is strong evidence that a line is no row to learn from.
    fn is_aside(&self, record: &Record, first: &str, among_values: bool) -> bool {
        let has_values = self.profile.has_values();
        let is_comment = || {
            has_values && self.profile.fit(record).values == 0 && (among_values || self.width > 2)
                || !self.marked_labels.contains(first)
                    && (first.starts_with("# ") || self.has_comments && among_values)
        };
        let is_total = || matches!(Summary::of(first), Some(Summary::Total | Summary::Mean));
        record.is_rule() && has_values
            || record.is_comment() && is_comment()
            || among_values && self.width > 1 && is_total()
            || self.is_prose(record, first, among_values)
    }

    fn is_heading(&self, record: &Record) -> bool {
        let words = || self.profile.value_columns().map(|column| record.cell(column));
        words().all(|cell| Content::of(cell) == Content::Word)
            && words().collect::<HashSet<_>>().len() > 1
            && record.extent() <= self.width
    }

    pub fn reorders_header(&self, record: &Record) -> bool {
        let names: HashSet<_> = self.header.iter().flat_map(Record::cells).collect();
        record.cells().all(|cell| names.contains(cell))
    }

    fn repeats_header(&self, first: &str, record: &Record) -> bool {
        let Some(header) =
            self.header.as_ref().filter(|_| first.eq_ignore_ascii_case(&self.first_name))
        else {
            return false;
        };
        // A row can equal a header of numbers, and a label can equal the name of its column.
        header
            .cells()
            .enumerate()
            .all(|(column, name)| name.eq_ignore_ascii_case(record.cell(column)))
            && match self.profile.has_values() {
                true => self.profile.fit(record).words > 0,
                false => self.width > 1 && first == self.first_name,
            }
    }

    /// Whether a record is a title or a footer: it starts with a word and is not shaped like a row.
    fn is_prose(&self, record: &Record, first: &str, among_values: bool) -> bool {
        let sparse = 2 * record.filled().take(self.width).count() <= self.width;
        let long = record.len() > self.width && record.extent() > self.width;
        if !(sparse || long || record.len() < self.width) || Content::of(first) != Content::Word {
            return false;
        }
        let fit = self.profile.fit(record);
        if long {
            return fit.words > 0 && !record.has_value()
                || record.spaced && among_values && fit.words > fit.values;
        }
        if among_values {
            // A stray beside a value is a row, if the line has all its cells.
            return fit.words >= fit.values && (fit.values == 0 || record.len() < self.width);
        }
        let phrase = first.contains(' ') || first.eq_ignore_ascii_case("end");
        let alone = record.filled().nth(1).is_none() && self.profile.filled > 2;
        record.len() == 1
            || first.ends_with(':')
            || !self.first_labels.contains(first) && fit.values == 0 && alone && phrase
            || fit.values == 0 && first.contains(": ")
    }

    pub fn ragged(&self, record: &Record) -> Problem {
        Problem::Ragged { line: record.line, found: record.len(), expected: self.width }
    }

    /// Fits a row of another width to the table. Returns false if cells are simply missing.
    pub fn square_up(&self, record: &mut Record) -> Result<bool, Problem> {
        let ragged = self.ragged(record);
        // Where every line is a row, a footer is one that cannot be read.
        if self.every_row
            && self.is_prose(record, record.cell(0), self.profile.holds_values(0))
            && !record.has_value()
        {
            return Ok(true);
        }
        if record.extent() > self.width {
            return Err(ragged);
        }
        let aligned = record.spaced && !record.quoted && record.text.contains("   ");
        if !aligned || self.ruler.is_empty() && !self.every_row {
            return Ok(record.len() >= self.width.min(self.profile.width));
        }
        // In aligned text a gap is only more blanks, so each cell goes to the column it lies in.
        let mut placed = vec![0..0; self.width];
        for span in &record.spans {
            let first = self.ruler.partition_point(|column| column.end <= span.start);
            let past = self.ruler.partition_point(|column| column.start < span.end);
            if past != first + 1 || !placed[first].is_empty() {
                return Err(ragged);
            }
            placed[first] = span.clone();
        }
        record.spans = placed;
        Ok(true)
    }
}
