//! The table's rows, without the lines among them that are not rows.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;

use super::header::{self, is_units};
use super::profile::Profile;
use super::{names, usual_width, without_comments};
use crate::cell::Content;
use crate::limits::MAX_SHEET_CELLS;
use crate::record::{Record, Records};
use crate::source::Source;
use crate::wording::{Listed, count, quote};
use crate::{Problem, ReadOptions};

#[rustfmt::skip]
const TOTALS: &[&str] = &[
    "total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt", "totale", "totaal",
    "soma", "合计", "总计", "合計", "итого",
];
const AVERAGES: &[&str] = &["mean", "average", "avg", "mittelwert", "moyenne", "média", "平均"];
const STATISTICS: &[&str] = &["median", "min", "max", "std", "stdev", "sd", "count"];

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

/// Tells rows from other lines.
struct Sieve {
    profile: Profile,
    width: usize,
    header: Option<Record>,
    /// The first cell that the header fills.
    first_name: String,
    /// The lines before the first row that hold units, descriptions or counts.
    subheaders: Vec<usize>,
    /// The labels with which the sample's full rows start.
    first_labels: HashSet<String>,
    first_labels_are_ids: bool,
    /// Where the cells of a full row lie in aligned text.
    ruler: Vec<Range<usize>>,
    /// For a model, a row of gaps is still a row, so that outputs line up with inputs.
    keeps_empty_rows: bool,
}

enum Line {
    Row,
    Header,
    Blank,
    EmptyRow,
    Aside,
    /// A row that starts with a word such as "Total".
    Summary,
    /// A row with a different word wherever a value belongs.
    Heading,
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

/// The first filled cell in lower case, without a colon after it.
fn opening_word(record: &Record) -> String {
    record.filled().next().unwrap_or_default().trim_end_matches([':', '.']).to_lowercase()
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
        let is_sure = |record: &Record| {
            let word = opening_word(record);
            TOTALS.contains(&&*word) || sieve.first_labels_are_ids && AVERAGES.contains(&&*word)
        };
        if self.rows > 1
            && (held.iter().any(is_sure) || held.len() > 1 && sieve.first_labels_are_ids)
        {
            held.iter().for_each(|record| self.skip(record));
        } else {
            self.ready.extend(held);
        }
    }
}

impl Sieve {
    /// Also returns the header's names, one for each column.
    fn new(sample: &[Record], options: &ReadOptions) -> Result<(Vec<String>, Self), Problem> {
        let mut rows = without_comments(sample);
        if rows.is_empty() {
            return Err(Problem::Empty);
        }
        let mut profile = Profile::new(&rows, options);
        let (names, header) = match header::find(sample, &rows, &profile, options) {
            Some(found) => {
                let header = sample[found.index].clone();
                rows.retain(|row| row.line > header.line);
                profile = Profile::new(&rows, options);
                (found.names, Some(header))
            }
            None => (vec![String::new(); usual_width(&rows)], None),
        };
        let keeps_empty_rows = !options.known.is_empty();
        let is_subheader = |row: &&&Record| {
            let words = profile.fit(row).words;
            let describes = words > 1 && words == profile.value_columns().count();
            if keeps_empty_rows {
                words > 0 && is_units(row, &profile)
            } else {
                describes || is_units(row, &profile)
            }
        };
        let width = names.len();
        // Such as the counts of rows and columns with which some programs start a file.
        let is_preamble = |row: &&&Record| 2 * row.len() <= width && !keeps_empty_rows;
        let is_extra =
            |row: &&&Record| if header.is_some() { is_subheader(row) } else { is_preamble(row) };
        let subheaders = rows.iter().take(3).take_while(is_extra).map(|row| row.line).collect();
        let full = || rows.iter().filter(|row| row.len() == width && row.filled().nth(1).is_some());
        let first_labels: HashSet<_> = full().map(|row| row.cell(0).to_owned()).collect();
        let sieve = Self {
            first_name: header.iter().flat_map(Record::filled).take(1).collect(),
            first_labels_are_ids: first_labels.len() > 3 && first_labels.len() == full().count(),
            first_labels,
            ruler: full().find(|row| !row.quoted).map(|row| row.spans.clone()).unwrap_or_default(),
            keeps_empty_rows,
            profile,
            width,
            header,
            subheaders,
        };
        Ok((names, sieve))
    }

    fn judge(&self, record: &Record) -> Line {
        let header_line = self.header.as_ref().map_or(0, |header| header.line);
        let Some((column, first)) = record.cells().enumerate().find(|(_, cell)| !cell.is_empty())
        else {
            let is_row = record.len() > 1 || self.width == 1 && self.keeps_empty_rows;
            return match record.line > header_line {
                true if self.width == 1 && record.quoted => Line::Row,
                true if is_row => Line::EmptyRow,
                _ => Line::Blank,
            };
        };
        if record.line == header_line {
            return Line::Header;
        }
        if record.line < header_line || self.subheaders.contains(&record.line) {
            return Line::Aside;
        }
        if self.repeats_header(first, record) {
            return Line::Aside;
        }
        if record.plain_number(column).is_some() {
            return Line::Row;
        }
        let among_values = self.profile.holds_values(column);
        let is_drawn = record.is_rule()
            && (self.profile.has_values()
                || record.line == header_line + 1
                || first.starts_with('`'));
        let is_comment = record.is_comment()
            && (among_values || record.len() != self.width || first.starts_with("# "));
        if is_drawn || is_comment {
            return Line::Aside;
        }
        let word = first.trim_end_matches([':', '.']);
        let is_word = |listed: &&str| listed.eq_ignore_ascii_case(word);
        if self.width > 1
            && [TOTALS, AVERAGES, STATISTICS].iter().any(|list| list.iter().any(is_word))
        {
            return if among_values { Line::Aside } else { Line::Summary };
        }
        if self.is_prose(record, first, among_values) {
            Line::Aside
        } else if self.is_heading(record) {
            Line::Heading
        } else {
            Line::Row
        }
    }

    fn is_heading(&self, record: &Record) -> bool {
        let words = || self.profile.value_columns().map(|column| record.cell(column));
        words().all(|cell| Content::of(cell) == Content::Word)
            && words().collect::<HashSet<_>>().len() > 1
    }

    fn reorders_header(&self, record: &Record) -> bool {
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
            let no_values = !record.cells().any(|cell| Content::of(cell).is_value());
            return fit.words > 0 && no_values
                || record.spaced && among_values && fit.words > fit.values;
        }
        let phrase = first.contains(' ') || first.eq_ignore_ascii_case("end");
        if among_values {
            let could_be_row = self.keeps_empty_rows && record.len() == self.width && !phrase;
            return fit.words >= fit.values && !could_be_row;
        }
        let alone = record.filled().nth(1).is_none() && self.profile.filled > 2;
        record.len() == 1
            || first.ends_with(':')
            || !self.first_labels.contains(first) && fit.values == 0 && alone && phrase
            || fit.values == 0 && first.contains(": ")
    }

    fn ragged(&self, record: &Record) -> Problem {
        Problem::Ragged { line: record.line, found: record.len(), expected: self.width }
    }

    /// Fits a row of another width to the table. Returns false if cells are simply missing.
    fn square_up(&self, record: &mut Record) -> Result<bool, Problem> {
        let ragged = self.ragged(record);
        if record.extent() > self.width {
            return Err(ragged);
        }
        let aligned = record.spaced && !record.quoted && record.text.contains("   ");
        if !aligned || self.ruler.is_empty() {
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
