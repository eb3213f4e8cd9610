//! Surveys a table's rows, short of those that only sum up others.

use std::collections::VecDeque;

use shallownet::{Message, Threads, message};

use super::spool::Spool;
use super::survey::{Sums, Survey};
use crate::cell::Content;
use crate::cell::summary::Summary;
use crate::layout::Body;
use crate::record::{Record, Records};
use crate::wording::Listed;
use crate::{Problem, ReadOptions};

/// Room for a block of statistics at the foot of a table.
const FOOT_ROWS: usize = 8;
/// How many subtotals back the rows of a later one may start.
const MOST_STARTS: usize = 32;
/// A table of fewer cells is surveyed before a second thread could help.
const SHARED_CELLS: usize = 1 << 17;
/// The cells that one thread splits while another surveys those before them.
const BLOCK_CELLS: usize = 1 << 14;

/// Gives each column's survey and the number of rows, and has `body` leave out the totals.
pub fn survey_rows(
    body: &mut Body,
    spool: &mut Spool,
    thorough: bool,
    options: &ReadOptions,
    notes: &mut Vec<Message>,
) -> Result<(Vec<Survey>, usize), Problem> {
    let (width, threads) = (body.fields.len().max(1), Threads::new(options.threads));
    let mut seen = Seen {
        surveys: body.fields.iter().map(|_| Survey::new(thorough)).collect(),
        ..Seen::default()
    };
    let mut add = |seen: &mut Seen, row: &Record| seen.add(row, spool, options);
    body.rewind()?;
    let mut lagging = Lagging { body, ring: Default::default(), read: 0, has_ended: false };
    let (mut block, mut next) = (Vec::new(), Vec::new());
    lagging.fill(&mut block, 1)?;
    while !block.is_empty() && (seen.rows * width < SHARED_CELLS || threads.count() == 1) {
        block.iter().for_each(|row| add(&mut seen, row));
        lagging.fill(&mut block, 1)?;
    }
    if !block.is_empty() {
        threads.within(|| {
            while !block.is_empty() {
                let split = || lagging.fill(&mut next, BLOCK_CELLS.div_ceil(width));
                threads.join(|| block.iter().for_each(|row| add(&mut seen, row)), split).1?;
                std::mem::swap(&mut block, &mut next);
            }
            Ok::<_, Problem>(())
        })?;
    }
    let Lagging { ring, read, .. } = lagging;
    let last: Vec<_> =
        (read.saturating_sub(FOOT_ROWS)..read).map(|at| &ring[at % ring.len()]).collect();
    for (at, row) in last.iter().enumerate() {
        if !options.every_row && seen.is_foot(&last[at..], options) {
            last[at..].iter().for_each(|row| seen.skip(row));
            break;
        }
        add(&mut seen, row);
    }
    notes.extend(body.notes());
    notes.extend(seen.skipped.note(|list| {
        message!(
            "skipped {list}, as sums or statistics of the rows above; to keep such a row, move it to the top"
        )
    }));
    body.leave_out(seen.totals);
    Ok((seen.surveys, seen.rows))
}

/// Holds back the latest rows, since only the end of the file shows which are its foot.
struct Lagging<'a> {
    body: &'a mut Body,
    ring: [Record; FOOT_ROWS + 1],
    read: usize,
    has_ended: bool,
}

impl Lagging<'_> {
    /// Replaces `block` by the next rows. At the end there are none.
    fn fill(&mut self, block: &mut Vec<Record>, rows: usize) -> Result<(), Problem> {
        block.resize_with(rows, Record::default);
        let mut filled = 0;
        while filled < rows && !self.has_ended {
            self.has_ended = !self.body.next(&mut self.ring[self.read % self.ring.len()])?;
            self.read += usize::from(!self.has_ended);
            if self.read > FOOT_ROWS && !self.has_ended {
                std::mem::swap(&mut block[filled], &mut self.ring[self.read % self.ring.len()]);
                filled += 1;
            }
        }
        block.truncate(filled);
        Ok(())
    }
}

#[derive(Default)]
struct Seen {
    surveys: Vec<Survey>,
    rows: usize,
    spooled: usize,
    first_line: Option<usize>,
    last_line: usize,
    label_columns: Vec<usize>,
    /// Each column's sums at the latest subtotals.
    starts: VecDeque<Vec<Sums>>,
    /// The places of the skipped rows among all.
    totals: Vec<usize>,
    skipped: Listed,
}

impl Seen {
    fn add(&mut self, row: &Record, spool: &mut Spool, options: &ReadOptions) {
        if !self.label_columns.is_empty() && self.is_subtotal(row, options) {
            self.starts.push_front(self.surveys.iter().map(|survey| survey.sums).collect());
            self.starts.truncate(MOST_STARTS);
            return self.skip(row);
        }
        if self.rows - self.spooled == spool.batch_rows {
            spool.take(&mut self.surveys);
            self.spooled = self.rows;
        }
        self.first_line.get_or_insert(row.line);
        self.last_line = row.line;
        Survey::add_row(&mut self.surveys, row, self.rows, options);
        self.rows += 1;
        if self.rows.is_power_of_two() && !options.every_row {
            let columns = 0..self.surveys.len();
            self.label_columns = columns.filter(|&at| self.surveys[at].words > 0).collect();
        }
    }

    fn skip(&mut self, row: &Record) {
        self.totals.push(self.rows + self.totals.len());
        if !row.is_blank() {
            self.skipped.add(|| row.describe());
        }
    }

    /// Whether a cell has a label that no row so far has had.
    fn is_new(&self, row: &Record, column: usize) -> bool {
        !self.surveys[column].spellings.contains_key(row.cell(column))
    }

    /// Whether a row is called a total, and is one of the rows since the top or since a subtotal.
    fn is_subtotal(&self, row: &Record, options: &ReadOptions) -> bool {
        let says_so = |&at: &usize| Summary::mentions_total(row.cell(at)) && self.is_new(row, at);
        let adds_up = |start| {
            let tally = self.tally(row, start, options);
            // One number may well equal the one above it.
            tally.sums > usize::from(self.rows == 1) && tally.others <= tally.sums
        };
        self.label_columns.iter().any(says_so)
            && (adds_up(&[]) || self.starts.iter().any(|start| adds_up(start)))
    }

    /// Whether the last rows of the table all sum up those above, beyond chance.
    fn is_foot(&self, foot: &[&Record], options: &ReadOptions) -> bool {
        let mut foot = foot.iter().filter(|row| !row.is_blank()).peekable();
        let is_unbroken = self.first_line.is_some_and(|first| first + self.rows > self.last_line);
        let is_set_off =
            is_unbroken && foot.peek().is_some_and(|row| row.line > self.last_line + 1);
        // Two numbers that are what their row's label says are enough.
        let mut evidence = 0;
        for row in foot {
            let tally = self.tally(row, &[], options);
            let label = |at| Some((&self.surveys[at], Summary::of(row.cell(at))?, at));
            let label =
                (0..self.surveys.len()).filter_map(label).find(|&(.., at)| self.is_new(row, at));
            evidence += match label {
                Some((_, Summary::Total, _)) => 2,
                Some((column, ..)) if column.words == 0 && column.sums.count > 0 => 2,
                Some((column, Summary::Mean, _)) if tally.others == 0 && tally.means > 0 => {
                    let are_names = self.rows > 3 && column.spellings.len() == self.rows;
                    tally.means + tally.long_means + usize::from(are_names)
                }
                Some((_, Summary::Least, _)) if tally.least == tally.numbers => tally.least,
                Some((_, Summary::Greatest, _)) if tally.greatest == tally.numbers => {
                    tally.greatest
                }
                Some(_) => 0,
                // A few cells of a row of totals may be counts or ratios.
                None if tally.numbers == 0 || 3 * tally.others > tally.numbers => return false,
                None => 2 * usize::from(tally.is_total(self.rows, is_set_off) || tally.is_mean()),
            };
        }
        self.rows > 1 && evidence > 1
    }

    /// Compares a row with those above it, from the top or from where the sums were `start`.
    fn tally(&self, row: &Record, start: &[Sums], options: &ReadOptions) -> Tally {
        let mut tally = Tally::default();
        for (column, survey) in self.surveys.iter().enumerate() {
            let sums = survey.sums.since(start.get(column).copied().unwrap_or_default());
            match row.content(column, options) {
                Content::Number(numeral) if sums.count > 0 => {
                    // Whether `1.234` is thousands is not settled yet, so either reading may match.
                    let regrouped = if numeral.doubtful { 1000.0 } else { 1.0 } * numeral.value;
                    let matches = tally.add(numeral.value, sums.all, sums.count, survey)
                        || tally.add(
                            regrouped,
                            sums.all + 999.0 * sums.doubtful,
                            sums.count,
                            survey,
                        );
                    let (bare, marked) = (survey.bare, survey.marked);
                    tally.numbers += 1;
                    tally.others += usize::from(!matches);
                    tally.least += usize::from(numeral.value == bare.min.min(marked.min));
                    tally.greatest += usize::from(numeral.value == bare.max.max(marked.max));
                }
                Content::Empty if survey.sums.count + survey.dates + survey.words == self.rows => {
                    tally.blanks += 1
                }
                _ => {}
            }
        }
        tally
    }
}

/// How many of a row's cells stand in each relation to the column above them.
#[derive(Default)]
struct Tally {
    numbers: usize,
    sums: usize,
    /// Sums that are larger than any of their terms, which no row of a truth table is.
    great_sums: usize,
    /// Those that needed no allowance for rounding.
    exact_sums: usize,
    /// Those with too many digits to be chance.
    long_sums: usize,
    means: usize,
    /// Means of varying numbers, with as many digits.
    long_means: usize,
    /// Numbers that are neither sums nor means.
    others: usize,
    least: usize,
    greatest: usize,
    /// Empty cells in columns that have no other gap.
    blanks: usize,
}

impl Tally {
    /// Counts `value` if it is the sum or the mean of so many `terms`, and says whether it is.
    fn add(&mut self, value: f64, sum: f64, terms: usize, survey: &Survey) -> bool {
        let (terms, largest) = (terms as f64, survey.bare.largest().max(survey.marked.largest()));
        let text = value.abs().to_string();
        let places = text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let is_long = text.replace('.', "").trim_matches('0').len() >= 3;
        // A spreadsheet adds exact terms, and then shows both them and the result rounded.
        let rounding = 0.5 / 10_f64.powi(places as i32);
        let is_exact =
            |wanted: f64| (value - wanted).abs() <= 1e-12 * survey.sums.count as f64 * largest;
        let is_near = |wanted: f64, slack: f64| {
            is_exact(wanted) || (value - wanted).abs() <= slack.min(0.005 * value.abs())
        };
        if value != 0.0 && is_near(sum, rounding * (1.0 + terms.sqrt())) {
            let is_great = terms > 2.0 && value.is_finite() && value.abs() > 1.01 * largest;
            self.sums += 1;
            self.great_sums += usize::from(is_great);
            self.exact_sums += usize::from(is_great && is_exact(sum));
            self.long_sums += usize::from(is_great && is_long);
        } else if is_near(sum / terms, 1.01 * rounding) {
            self.means += 1;
            self.long_means +=
                usize::from(is_long && terms > 2.0 && survey.bare.min != survey.bare.max);
        } else {
            return false;
        }
        true
    }

    /// In a short table, a row such as 6 after 1, 2 and 3 needs more to give it away.
    fn is_total(&self, rows: usize, is_set_off: bool) -> bool {
        let signs = usize::from(self.blanks > 0)
            + usize::from(is_set_off)
            + usize::from(self.great_sums > 1 && rows >= 5)
            + 2 * usize::from(self.exact_sums > 0 && rows >= 10);
        self.great_sums > 0 && self.great_sums + self.long_sums + signs > 2
    }

    /// The centre point of a designed experiment is the mean too, but it is a full row.
    fn is_mean(&self) -> bool {
        self.long_means > 1 && self.others == 0 && self.blanks > 0
    }
}
