//! Surveys a table's rows, short of any at its foot that only sum up those above.

use super::survey::Survey;
use crate::cell::Content;
use crate::layout::Body;
use crate::record::Record;
use crate::wording::Listed;
use crate::{Problem, ReadOptions};

/// Room for a row of sums and one of means, each after an empty row.
const FOOT_ROWS: usize = 4;

/// Gives each column's survey and the number of rows. `keep_values` is for [`Survey::new`].
pub fn survey_rows(
    body: &mut Body,
    keep_values: bool,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<(Vec<Survey>, usize), Problem> {
    let mut surveys: Vec<_> = body.names.iter().map(|_| Survey::new(keep_values)).collect();
    // The survey lags behind the reading, since only the end of the file shows which rows are last.
    let mut ring: [Record; FOOT_ROWS + 1] = Default::default();
    let (mut read, mut rows, mut lines) = (0, 0, Lines::default());
    body.rewind()?;
    while body.next(&mut ring[read % ring.len()])? {
        read += 1;
        if read > FOOT_ROWS {
            lines.add(&ring[rows % ring.len()]);
            Survey::add_row(&mut surveys, &ring[rows % ring.len()], rows, options);
            rows += 1;
        }
    }
    notes.extend(body.notes());
    while rows < read {
        let foot = || (rows..read).map(|row| &ring[row % ring.len()]).filter(|row| !row.is_blank());
        let tallies: Vec<_> = foot().map(|row| Tally::of(row, &surveys, rows, options)).collect();
        let is_set_off = foot().next().is_some_and(|first| lines.end_before(first, rows));
        // A row of mean inputs may well be one that a model is asked about.
        let is_sure = |tally: &Tally| {
            tally.is_total(rows, is_set_off) || options.known.is_empty() && tally.is_mean()
        };
        if tallies.iter().all(Tally::agrees) && tallies.iter().any(is_sure) {
            let skipped: Listed = foot().map(|row| format!("line {}", row.line)).collect();
            notes.push(format!(
                "skipped {skipped}, where the numbers are the sums or means of those above; move a true row higher up to keep it"
            ));
            break;
        }
        lines.add(&ring[rows % ring.len()]);
        Survey::add_row(&mut surveys, &ring[rows % ring.len()], rows, options);
        rows += 1;
    }
    Ok((surveys, rows))
}

/// The first and the last line of the rows so far.
#[derive(Default)]
struct Lines {
    first: Option<usize>,
    last: usize,
}

impl Lines {
    fn add(&mut self, row: &Record) {
        self.first.get_or_insert(row.line);
        self.last = row.line;
    }

    /// Whether so many `rows` ran unbroken, and a break then parts them from `next`.
    fn end_before(&self, next: &Record, rows: usize) -> bool {
        self.first.is_some_and(|first| first + rows == self.last + 1) && next.line > self.last + 1
    }
}

/// How many of a row's cells stand in each relation to the column above them.
#[derive(Default)]
struct Tally {
    /// Sums that are larger than any of their terms, which no row of a truth table is.
    sums: usize,
    /// Those that needed no allowance for rounding.
    exact_sums: usize,
    /// Those with too many digits to be chance.
    long_sums: usize,
    /// Means of varying numbers, with as many digits.
    long_means: usize,
    /// Sums and means of any sort.
    matches: usize,
    other_numbers: usize,
    /// Empty cells in columns that have no other gap.
    blanks: usize,
}

impl Tally {
    fn of(record: &Record, surveys: &[Survey], rows: usize, options: &ReadOptions) -> Self {
        let mut tally = Self::default();
        for (column, survey) in surveys.iter().enumerate() {
            match record.content(column, options) {
                Content::Number(numeral) if survey.numbers > 2 => {
                    // Whether `1.234` is thousands is not settled yet, so either reading may match.
                    let regrouped = if numeral.doubtful { 1000.0 } else { 1.0 } * numeral.value;
                    let readings = [
                        (numeral.value, survey.sum),
                        (regrouped, survey.sum + 999.0 * survey.doubtful_sum),
                    ];
                    if !readings.into_iter().any(|(value, sum)| tally.add(value, sum, survey)) {
                        tally.other_numbers += 1;
                    }
                }
                Content::Empty if survey.numbers + survey.dates + survey.words == rows => {
                    tally.blanks += 1
                }
                _ => {}
            }
        }
        tally
    }

    /// Counts `value` if it is the column's sum or mean, and says whether it is.
    fn add(&mut self, value: f64, sum: f64, survey: &Survey) -> bool {
        let (terms, largest) =
            (survey.numbers as f64, survey.bare.largest().max(survey.marked.largest()));
        let text = value.abs().to_string();
        let places = text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let is_long = text.replace('.', "").trim_matches('0').len() >= 3;
        // A spreadsheet adds exact terms, and then shows both them and the result rounded.
        let rounding = 0.5 / 10_f64.powi(places as i32);
        let is_exact = |wanted: f64| (value - wanted).abs() <= 1e-12 * terms * largest;
        let is_near = |wanted: f64, slack: f64| {
            is_exact(wanted) || (value - wanted).abs() <= slack.min(0.005 * value.abs())
        };
        if is_near(sum, rounding * (1.0 + terms.sqrt())) {
            let counts = value.is_finite() && value.abs() > 1.01 * largest;
            self.sums += usize::from(counts);
            self.exact_sums += usize::from(counts && is_exact(sum));
            self.long_sums += usize::from(counts && is_long);
        } else if is_near(sum / terms, 1.01 * rounding) {
            self.long_means += usize::from(is_long && survey.bare.min != survey.bare.max);
        } else {
            return false;
        }
        self.matches += 1;
        true
    }

    /// A few cells of a row of totals may be counts or ratios.
    fn agrees(&self) -> bool {
        self.matches > 0 && 2 * self.other_numbers <= self.matches
    }

    /// In a short table, a row such as 6 after 1, 2 and 3 needs more to give it away.
    fn is_total(&self, rows: usize, is_set_off: bool) -> bool {
        self.sums > 0
            && (self.blanks > 0
                || is_set_off
                || self.sums > 1 && (self.long_sums > 0 || rows >= 5)
                || self.exact_sums > 0 && rows >= 10)
    }

    /// The centre point of a designed experiment is the mean too, but it is a full row.
    fn is_mean(&self) -> bool {
        self.long_means > 1 && self.other_numbers == 0 && self.blanks > 0
    }
}
