//! Finds the row that names the columns, if there is one.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::KnownNames;
use super::profile::Profile;
use crate::ReadOptions;
use crate::cell::{Content, units};
use crate::record::Record;

pub struct Header {
    /// Its index in the sample.
    pub index: usize,
    /// One for each column, and empty where the header gives none.
    pub names: Vec<String>,
}

struct Search<'a> {
    sample: &'a [Record],
    /// The sample without blank lines and comments.
    rows: &'a [&'a Record],
    profile: &'a Profile,
}

/// What makes one row of words a likelier header than another, the weightiest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    within_width: bool,
    not_units: bool,
    distinct_names: usize,
    words_above_values: usize,
    not_comment: bool,
    /// How many blank lines and comments lie above it.
    block: usize,
    index: Reverse<usize>,
}

pub fn find(
    sample: &[Record],
    rows: &[&Record],
    profile: &Profile,
    options: &ReadOptions,
) -> Option<Header> {
    let search = Search { sample, rows, profile };
    let known = KnownNames::new(options);
    let index = match options.header {
        Some(false) => return None,
        // The model was trained without a header, and nothing here could show that there is one.
        None if !options.known.is_empty() && known.is_empty() && !profile.has_values() => {
            return None;
        }
        wanted => {
            let first_row = search.first_full_row()?;
            let is_numbered = || {
                let row = &sample[first_row];
                wanted.is_some() || has_known_numbers(row, options) || search.is_scale(row)
            };
            (search.by_known_names(&known))
                .or_else(|| search.by_words(first_row))
                .or_else(|| is_numbered().then_some(first_row))?
        }
    };
    Some(Header { index, names: search.names(index) })
}

/// Whether a record holds all of a model's names, of which some are numbers but not positions.
fn has_known_numbers(record: &Record, options: &ReadOptions) -> bool {
    let cells: HashSet<_> = record.cells().collect();
    let is_position = |name: &str| name.parse().is_ok_and(|n| (1..=record.len()).contains(&n));
    options.known.iter().all(|(name, _)| cells.contains(&name[..]))
        && options.known.iter().any(|(name, _)| !is_position(name))
}

/// Whether a record has no values and is mostly units.
pub fn is_units(record: &Record, profile: &Profile) -> bool {
    let units = record.filled().filter(|cell| units::is_unit(cell)).count();
    let fit = profile.fit(record);
    let labelled = |column| !profile.holds_values(column) && !record.cell(column).is_empty();
    let only_gaps =
        fit.words == 0 && (0..record.len()).any(|c| labelled(c) && !units::is_unit(record.cell(c)));
    fit.values == 0
        && fit.words + fit.marks > 0
        && !only_gaps
        && 2 * units >= record.filled().count()
}

/// The names that a record would give as a header, without a comment mark before them.
fn names_in(record: &Record) -> Vec<String> {
    let mut names = Vec::<String>::new();
    for cell in record.cells() {
        match names.last_mut() {
            Some(name) if record.spaced && cell.starts_with(['(', '[']) => {
                *name += &format!(" {cell}")
            }
            _ => names.push(cell.to_owned()),
        }
    }
    if record.is_comment() {
        match names[0].trim_start_matches('#').trim_start() {
            "" | "%" | "//" => drop(names.remove(0)),
            // As in "# of rooms".
            name if name.starts_with("of ") => {}
            name => names[0] = name.to_owned(),
        }
    }
    names
}

impl Search<'_> {
    fn by_known_names(&self, known: &KnownNames) -> Option<usize> {
        let best = known.best_share(self.sample);
        let is_best = |record| known.share(record) == best;
        // One name alone could be a label, or a word in a title.
        let names_all =
            |record: &Record| best == 1.0 && names_in(record).len() >= self.profile.width;
        let index = self.sample.iter().position(is_best)?;
        let record = &self.sample[index];
        let fit = self.profile.fit(record);
        (best > 0.5 && fit.values <= fit.words || names_all(record)).then_some(index)
    }

    /// The first record that is as full as a typical row and has values where they belong.
    fn first_full_row(&self) -> Option<usize> {
        let is_full = |record: &Record| {
            let fit = self.profile.fit(record);
            let is_setting = record.cell(0).ends_with([':', '=']);
            record.filled().count() >= self.profile.filled
                && (fit.values > fit.words || !self.profile.has_values())
                && (!record.spaced || record.len() <= self.profile.width)
                && !is_setting
        };
        let start = self.end_of_settings().map_or(0, |blank| self.sample[blank].line);
        let first =
            self.rows.iter().find(|row| row.line > start && is_full(row)).or(self.rows.first())?;
        self.sample.iter().position(|record| record.line == first.line)
    }

    /// The blank line between a block of names with their values and a longer table.
    fn end_of_settings(&self) -> Option<usize> {
        let blank = self.sample.iter().position(Record::is_blank)?;
        let is_setting =
            |record: &Record| record.extent() <= 2 && Content::of(record.cell(0)) == Content::Word;
        let fit = self.profile.fit(self.sample.get(blank + 1)?);
        let repeats = self.sample[0].cells().eq(self.sample[blank + 1].cells());
        (2 * blank < self.sample.len()
            && fit.words > fit.values
            && !repeats
            && self.sample[..blank].iter().all(is_setting))
        .then_some(blank)
    }

    /// The likeliest row of words at or above the first full row.
    fn by_words(&self, first_row: usize) -> Option<usize> {
        let (mut best, mut block) = (None, 0);
        for (index, record) in self.sample[..=first_row].iter().enumerate() {
            block += usize::from(record.is_blank() || record.is_comment());
            let names = names_in(record);
            let extent = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
            let is_setting = record.cell(0).ends_with(':') && !record.cell(1).ends_with(':')
                || record.is_comment() && names.iter().any(|name| name.contains([':', '=']));
            let spans = self.spans_table(record, extent, index + 1 == first_row);
            if spans && !is_setting && !record.is_rule() && self.is_wordy(record) {
                best = best.max(Some(Rank {
                    within_width: extent <= self.profile.width,
                    not_units: !is_units(record, self.profile),
                    distinct_names: names
                        .iter()
                        .filter(|name| !name.is_empty())
                        .collect::<HashSet<_>>()
                        .len(),
                    words_above_values: self.profile.fit(record).words,
                    not_comment: !record.is_comment(),
                    block,
                    index: Reverse(index),
                }));
            }
        }
        best.map(|rank| rank.index.0)
    }

    /// Whether a record with `extent` names is as wide as a header would be.
    fn spans_table(&self, record: &Record, extent: usize, adjoins_rows: bool) -> bool {
        let Profile { width, filled, .. } = *self.profile;
        if record.is_comment() {
            extent == width && (width > 1 || record.cell(0).split_whitespace().count() < 3)
        } else if record.spaced {
            extent == width || extent + 1 == width && width > 2
        } else {
            // A header that is too narrow shows that the rows have split wrongly.
            let too_narrow = adjoins_rows && extent > 1 && record.len() < width;
            too_narrow || 2 * extent > filled && 2 * record.filled().count() >= filled
        }
    }

    fn is_wordy(&self, record: &Record) -> bool {
        let fit = self.profile.fit(record);
        match (fit.words, fit.values + fit.marks) {
            (0, 0) => !self.holds_labels(record),
            (words, _) => words > fit.values,
        }
    }

    /// Whether most of a record's cells are labels that other rows have too.
    fn holds_labels(&self, record: &Record) -> bool {
        const TRUTH_VALUES: [&str; 7] = ["true", "false", "yes", "no", "#", ".", "?"];
        // A row that is the same throughout could be the header again.
        let others: Vec<_> = (self.rows.iter())
            .filter(|row| row.line != record.line)
            .filter(|row| record.len() == 1 || !row.cells().eq(record.cells()))
            .collect();
        let is_label = |&(column, cell): &(usize, &str)| {
            !cell.is_empty()
                && (TRUTH_VALUES.iter().any(|value| value.eq_ignore_ascii_case(cell))
                    || others.iter().any(|row| row.cell(column) == cell))
        };
        2 * record.cells().enumerate().filter(is_label).count() > record.filled().count()
    }

    /// Whether a record is a header of numbers, such as years, wavelengths or `0,1,2`: they rise
    /// in even steps, and they are unlike the numbers below them.
    fn is_scale(&self, record: &Record) -> bool {
        let number = |row: &Record, column| match Content::of(row.cell(column)) {
            Content::Number(numeral) => Some(numeral.value),
            _ => None,
        };
        let scale: Vec<_> =
            self.profile.value_columns().filter_map(|c| Some((c, number(record, c)?))).collect();
        let steps: Vec<_> = scale.windows(2).map(|pair| pair[1].1 - pair[0].1).collect();
        let Some(&step) = steps.first().filter(|&&step| step != 0.0) else { return false };
        let below: Vec<_> = self.rows.iter().filter(|row| row.line > record.line).collect();
        let stands_out = |&&(column, name): &&(usize, f64)| {
            let values: Vec<_> = below.iter().filter_map(|row| number(row, column)).collect();
            let (low, high) =
                values.iter().fold((f64::MAX, f64::MIN), |(l, h), &v| (l.min(v), h.max(v)));
            let fractions = values.iter().filter(|value| value.fract() != 0.0).count();
            let far = name < low - 2.0 * (high - low) || name > high + 2.0 * (high - low);
            let whole = record.cell(column).bytes().all(|byte| byte.is_ascii_digit());
            values.len() > 2 && (far || whole && 4 * fractions > 3 * values.len())
        };
        let counts_from_zero = scale[0].1 == 0.0 && step == 1.0;
        let has_name = record.cells().enumerate().any(|(column, cell)| {
            Content::of(cell) == Content::Word && below.iter().all(|row| row.cell(column) != cell)
        });
        // A table of a function may well start with the row `0,1`.
        let firsts = below.iter().filter_map(|row| number(row, scale[0].0));
        let starts_series = scale.len() == 2 && [scale[0].1].into_iter().chain(firsts).is_sorted();
        steps.iter().all(|other| (other / step - 1.0).abs() < 0.1)
            && (scale.len() > 2 || has_name || counts_from_zero && !starts_series)
            && (2 * scale.iter().filter(stands_out).count() > scale.len()
                || counts_from_zero && scale.len() > 5)
    }

    fn names(&self, index: usize) -> Vec<String> {
        let header = &self.sample[index];
        let mut names = names_in(header);
        if self.has_row_names(header, names.len()) {
            names.insert(0, String::new());
        }
        // A name in a cell that is merged over two rows lies in the upper one.
        let above = self.sample[..index].last().filter(|above| {
            above.len() == names.len() && above.filled().nth(1).is_some() && !above.is_comment()
        });
        for (name, upper) in names.iter_mut().zip(above.iter().flat_map(|above| above.cells())) {
            if name.is_empty() {
                upper.clone_into(name);
            }
        }
        names
    }

    /// Whether every row starts with a name or a count that the header leaves out, as R writes.
    fn has_row_names(&self, header: &Record, names: usize) -> bool {
        let below: Vec<_> = self.rows.iter().filter(|row| row.line > header.line).collect();
        let firsts: Vec<_> = below.iter().map(|row| row.cell(0)).collect();
        let counts =
            |from| firsts.iter().zip(from..).all(|(cell, n)| cell.parse() == Ok::<usize, _>(n));
        let named = firsts.iter().all(|cell| Content::of(cell) == Content::Word)
            && firsts.iter().collect::<HashSet<_>>().len() == firsts.len();
        below.len() > 1
            && below.iter().all(|row| row.len() == names + 1)
            && below.iter().any(|row| row.extent() > names)
            && (counts(0) || counts(1) || named)
    }
}
