//! Tells a row of the table from the other lines that a file may hold.

use std::collections::HashSet;
use std::ops::Range;

use super::header::{self, is_units};
use super::profile::Profile;
use super::{usual_width, without_comments};
use crate::cell::Content;
use crate::record::Record;
use crate::{Problem, ReadOptions};

#[rustfmt::skip]
const TOTALS: &[&str] = &[
    "total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt", "totale", "totaal",
    "soma", "合计", "总计", "合計", "итого",
];
const AVERAGES: &[&str] = &["mean", "average", "avg", "mittelwert", "moyenne", "média", "平均"];
const STATISTICS: &[&str] = &["median", "min", "max", "std", "stdev", "sd", "count"];

pub struct Sieve {
    profile: Profile,
    pub width: usize,
    pub header: Option<Record>,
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
    pub keeps_empty_rows: bool,
}

pub enum Line {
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

impl Sieve {
    /// Also returns the header's names, one for each column.
    pub fn new(sample: &[Record], options: &ReadOptions) -> Result<(Vec<String>, Self), Problem> {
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

    pub fn judge(&self, record: &Record) -> Line {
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

    /// Whether rows that open with words such as "Total", and end the table, are no rows of it.
    pub fn are_summaries(&self, records: &[Record]) -> bool {
        let is_sure = |record: &Record| {
            let word = opening_word(record);
            TOTALS.contains(&&*word) || self.first_labels_are_ids && AVERAGES.contains(&&*word)
        };
        records.iter().any(is_sure) || records.len() > 1 && self.first_labels_are_ids
    }

    fn is_heading(&self, record: &Record) -> bool {
        let words = || self.profile.value_columns().map(|column| record.cell(column));
        words().all(|cell| Content::of(cell) == Content::Word)
            && words().collect::<HashSet<_>>().len() > 1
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

    pub fn ragged(&self, record: &Record) -> Problem {
        Problem::Ragged { line: record.line, found: record.len(), expected: self.width }
    }

    /// Fits a row of another width to the table. Returns false if cells are simply missing.
    pub fn square_up(&self, record: &mut Record) -> Result<bool, Problem> {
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

/// The first filled cell in lower case, without a colon after it.
pub fn opening_word(record: &Record) -> String {
    record.filled().next().unwrap_or_default().trim_end_matches([':', '.']).to_lowercase()
}
