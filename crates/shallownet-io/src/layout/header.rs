//! Finds what lies above the rows: titles, the row that names the columns, and their units.

use std::cmp::Reverse;
use std::collections::HashSet;

use shallownet::{Message, Setting, message};

use super::profile::Profile;
use super::{KnownNames, scale, usual_width};
use crate::cell::{Content, units};
use crate::record::Record;
use crate::{Problem, ReadOptions};

pub struct Head {
    /// One for each column, and empty where the header gives none.
    pub names: Vec<String>,
    pub header: Option<Record>,
    /// Its last line.
    pub end: usize,
    /// Of the rows below.
    pub profile: Profile,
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
    /// Whether none of its words is also in a row below.
    is_unique: bool,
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
    options: &ReadOptions,
    notes: &mut Vec<Message>,
) -> Result<Head, Problem> {
    let profile_of = |rows: &[&Record], names: &[String]| match Profile::new(rows, options) {
        profile if options.every_row => profile.known(names, options),
        profile => profile,
    };
    let unnamed = vec![String::new(); usual_width(rows)];
    let is_positional = options.known_widths().is_some()
        && !rows.iter().take(10).any(|row| has_known_numbers(row, options));
    let profile =
        if is_positional { profile_of(rows, &unnamed) } else { Profile::new(rows, options) };
    let search = Search { sample, rows, profile: &profile };
    let preamble = search.preamble(options.every_row);
    let index = match options.header {
        Some(false) => None,
        None if is_positional && options.every_row => search.above_positions(preamble, options)?,
        None if !options.known.is_empty()
            && KnownNames::new(options).is_empty()
            && !profile.has_values() =>
        {
            None
        }
        _ => search.header(options),
    };
    let Some(index) = index else {
        if options.header.is_none() && !is_positional {
            notes.push(message!(
                "found no header, so the columns are numbered; {} takes the first row as names",
                Setting::Header.turned(true)
            ));
        }
        let below = search.below(preamble);
        let names =
            if below.is_empty() { unnamed } else { vec![String::new(); usual_width(&below)] };
        return Ok(Head {
            profile: profile_of(&below, &names),
            names,
            header: None,
            end: preamble,
        });
    };

    let (header, names) = (&sample[index], search.names(index));
    let is_known = KnownNames::new(options).share(header) > 0.5;
    if options.header.is_none() && !is_known && (is_positional || search.is_doubtful(header)) {
        notes.push(message!(
            "took {} as the header; {} takes it as a row",
            header.describe(),
            Setting::Header.turned(false)
        ));
    }
    let below = search.below(header.line);
    let profile = profile_of(&below, &names);
    let search = Search { sample, rows, profile: &profile };
    let is_subheader = |row: &&&Record| match options.every_row {
        true => {
            profile.fit(row).words > 0
                && row.cells().zip(0..).all(|(cell, at)| {
                    cell.is_empty() || units::is_unit(cell) || cell == header.cell(at)
                })
        }
        false => is_units(row, &profile) || search.describes(row),
    };
    let underline = sample.get(index + 1).filter(|next| next.is_rule());
    let subheader = below.iter().take(3).take_while(is_subheader).last().copied();
    let end = subheader.or(underline).unwrap_or(header).line;
    Ok(Head { names, header: Some(header.clone()), end, profile })
}

/// Whether a record holds all of a model's names, of which some are numbers but not positions.
fn has_known_numbers(record: &Record, options: &ReadOptions) -> bool {
    let cells: HashSet<_> = record.cells().collect();
    let is_position = |name: &str| name.parse().is_ok_and(|n| (1..=record.len()).contains(&n));
    options.known.iter().all(|(name, _)| cells.contains(&name[..]))
        && options.known.iter().any(|(name, _)| !is_position(name))
}

/// Whether a record has no values and is mostly units.
fn is_units(record: &Record, profile: &Profile) -> bool {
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

impl<'a> Search<'a> {
    fn below(&self, line: usize) -> Vec<&'a Record> {
        self.rows.iter().copied().filter(|row| row.line > line).collect()
    }

    fn header(&self, options: &ReadOptions) -> Option<usize> {
        let first_row = self.first_full_row()?;
        // A header of numbers may leave a corner empty, and so come before the first full row.
        let is_numbered = |row: &Record| {
            has_known_numbers(row, options)
                || row.filled().count() + 1 >= self.profile.filled
                    && scale::is_scale(row, &self.below(row.line), self.profile)
        };
        (self.by_known_names(&KnownNames::new(options)))
            .or_else(|| self.by_words(first_row))
            .or_else(|| {
                (first_row.saturating_sub(1)..=first_row).find(|&at| is_numbered(&self.sample[at]))
            })
            .or(options.header.map(|_| first_row))
    }

    /// For a model that goes by position, only the first line can be a header, and only by what it
    /// holds itself.
    fn above_positions(
        &self,
        preamble: usize,
        options: &ReadOptions,
    ) -> Result<Option<usize>, Problem> {
        let Some(&first) = self.rows.iter().find(|row| row.line > preamble) else {
            return Ok(None);
        };
        let fit = self.profile.fit(first);
        let is_wordy = fit.words > 0 && fit.words == self.profile.value_columns().count();
        if is_wordy || scale::counts_columns(first) {
            Ok(self.sample.iter().position(|record| record.line == first.line))
        } else if scale::is_scale(first, &self.below(first.line), &Profile::new(self.rows, options))
        {
            Err(Problem::AmbiguousHeader { line: first.line })
        } else {
            Ok(None)
        }
    }

    /// The last line of the prose with which a table with no header may start, or of the counts of
    /// its rows and columns.
    fn preamble(&self, every_row: bool) -> usize {
        let width = self.profile.width;
        let is_lead = |row: &&&Record| {
            let fit = self.profile.fit(row);
            fit.words > fit.values || !every_row && 2 * row.len() <= width
        };
        let is_no_row = |row: &&&Record| row.len() != width || row.spaced && !row.has_value();
        self.rows.iter().take_while(is_lead).filter(is_no_row).last().map_or(0, |row| row.line)
    }

    /// Whether a header is anything but plain words above rows that are unlike it.
    fn is_doubtful(&self, header: &Record) -> bool {
        let has_company = self.profile.has_values() || self.profile.width > 2;
        header.is_comment() && header.spaced
            || header.has_value()
            || self.repeats(header) > 0
            || !has_company
    }

    /// Whether a line under the header says more of the columns. It has no values and no labels,
    /// and either a word for each column of values or nothing in the first column.
    fn describes(&self, record: &Record) -> bool {
        let words = self.profile.value_columns().map(|column| record.cell(column));
        let words: HashSet<_> = words.filter(|cell| Content::of(cell) == Content::Word).collect();
        let has_word = record.cells().any(|cell| Content::of(cell) == Content::Word);
        let is_whole = words.len() > 1
            && self.profile.fit(record).words == self.profile.value_columns().count();
        self.profile.has_values()
            && (is_whole || has_word && record.cell(0).is_empty())
            && !record.has_value()
            && self.repeats(record) == 0
    }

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
            let is_candidate = spans && !is_setting && !record.is_rule() && self.is_wordy(record);
            if is_candidate && !self.is_in_prose(index, first_row) {
                best = best.max(Some(Rank {
                    within_width: extent <= self.profile.width,
                    not_units: !is_units(record, self.profile),
                    is_unique: self.repeats(record) == 0,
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

    /// Whether a line that splits into as many words as there are columns is just one of a block of
    /// comments or prose.
    fn is_in_prose(&self, index: usize, first_row: usize) -> bool {
        let record = &self.sample[index];
        let is_prose = |other: &Record| {
            let says_more =
                other.text.contains(char::is_alphabetic) && !is_units(other, self.profile);
            let opens_alike = other.cell(0) == record.cell(0) && other.len() != record.len();
            match record.is_comment() {
                true => {
                    says_more && self.profile.fit(other).values <= self.profile.fit(other).words
                }
                false => {
                    says_more
                        && !other.is_comment()
                        && (opens_alike || other.len() > self.profile.width)
                }
            }
        };
        let above = self.sample[..index].last().filter(|above| above.cell(0) == record.cell(0));
        let mut between = self.sample.get(index + 1..first_row).unwrap_or_default().iter();
        match record.is_comment() {
            true => between.any(is_prose),
            false => record.spaced && between.chain(above).any(is_prose),
        }
    }

    fn is_wordy(&self, record: &Record) -> bool {
        let fit = self.profile.fit(record);
        let holds_labels = || 2 * self.repeats(record) > record.filled().count();
        (fit.words > fit.values || fit.words + fit.values + fit.marks == 0) && !holds_labels()
    }

    /// How many of a record's words are labels that rows have too.
    fn repeats(&self, record: &Record) -> usize {
        const TRUTH_VALUES: [&str; 7] = ["true", "false", "yes", "no", "#", ".", "?"];
        let has_values = self.profile.has_values();
        // A row that is the same throughout could be the header again.
        let is_row = |row: &&&Record| match has_values {
            true => self.profile.value_columns().any(|at| row.plain_number(at).is_some()),
            false => record.len() == 1 || !row.cells().eq(record.cells()),
        };
        let others = self.rows.iter().filter(|row| row.line != record.line);
        let others: Vec<_> = others.filter(is_row).collect();
        let is_label = |&(column, cell): &(usize, &str)| {
            !cell.is_empty()
                && (!has_values
                    && TRUTH_VALUES.iter().any(|value| value.eq_ignore_ascii_case(cell))
                    || others.iter().any(|row| row.cell(column) == cell))
        };
        record.cells().enumerate().filter(is_label).count()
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
        let below = self.below(header.line);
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
