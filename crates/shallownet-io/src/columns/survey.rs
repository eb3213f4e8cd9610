//! What one column holds, gathered in bounded memory in one pass over the file.

use foldhash::HashMap;
use shallownet::table::is_long_code;

use super::convention::{Convention, Evidence};
use crate::cell::number::{Form, Numeral};
use crate::cell::{Content, Mark, plain};
use crate::limits::MAX_LABELS;
use crate::record::Record;
use crate::{DateOrder, Decimal, ReadOptions};

/// More different numbers than this are no classes.
const MOST_LEVELS: usize = 10;
/// No smaller whole number has too many digits for an `f64`.
const LONG_NUMBER: f64 = 1e15;

#[derive(Default)]
pub struct Survey {
    pub sums: Sums,
    pub dates: usize,
    pub words: usize,
    /// Of the numbers that have no unit.
    pub bare: Extent,
    /// Of those that have one, as typed.
    pub marked: Extent,
    /// Of the sizes of the numbers that could be thousands, by their mark.
    pub doubtful: [Extent; 2],
    /// Numbers from this one up get a closer look: all at first, and long ones always.
    closer_from: f64,
    thorough: bool,
    pub closer: Closer,
    /// Of the sizes but zero, without a unit and with one. Only a thorough survey has all the first.
    pub sizes: [Extent; 2],
    /// Bit n stands for a year that was written as the two digits n.
    pub short_years: u128,
    pub decimal: Evidence<Decimal>,
    pub date_order: Evidence<DateOrder>,
    /// The units typed beside numbers, and how often.
    pub units: Vec<(&'static str, usize)>,
    /// The words and marks, as they are spelt.
    pub spellings: HashMap<String, Spelling>,
    /// Whether there were more than could be listed.
    pub overflowed: bool,
    /// The values at face value, kept until a cell is not a number, to save a second pass.
    pub values: Option<Vec<f64>>,
}

/// Of numbers at face value.
#[derive(Clone, Copy, Default)]
pub struct Sums {
    pub count: usize,
    pub all: f64,
    /// Of those that could be thousands.
    pub doubtful: f64,
}

impl Sums {
    pub fn since(self, start: Self) -> Self {
        let (count, all) = (self.count - start.count, self.all - start.all);
        Self { count, all, doubtful: self.doubtful - start.doubtful }
    }
}

/// What a closer look at numbers shows, which would slow the reading of plain measurements.
#[derive(Default)]
pub struct Closer {
    /// The different sizes, up to one more than classes have, and the length of each as typed.
    levels: Vec<(f64, usize)>,
    /// Whether a fraction is typed in two lengths, as the versions 3.1 and 3.10 are.
    pub respelt: bool,
    pub limits: usize,
    pub minus_last: usize,
    /// Whether any whole number starts with a needless zero.
    pub padded: bool,
    /// How often each run of digits occurs that is too long for a number.
    pub long_codes: HashMap<String, usize>,
}

/// The least and the greatest of some numbers.
#[derive(Clone, Copy)]
pub struct Extent {
    pub min: f64,
    pub max: f64,
}

impl Default for Extent {
    fn default() -> Self {
        Self { min: f64::INFINITY, max: f64::NEG_INFINITY }
    }
}

impl Extent {
    #[inline(always)]
    fn add(&mut self, value: f64) {
        self.min = if value < self.min { value } else { self.min };
        self.max = if value > self.max { value } else { self.max };
    }

    /// The least and the greatest, if there are any numbers.
    pub fn ends(self) -> impl Iterator<Item = f64> {
        [self.min, self.max].into_iter().filter(move |_| self.min <= self.max)
    }

    /// The greatest size, whatever the sign. It is zero if there are no numbers.
    pub fn largest(self) -> f64 {
        self.max.max(-self.min).max(0.0)
    }

    /// The least size, whatever the sign, that lies within it.
    pub fn smallest(self) -> f64 {
        self.min.max(-self.max).max(0.0)
    }
}

pub struct Spelling {
    pub count: usize,
    pub first_row: usize,
    pub mark: Option<Mark>,
}

impl Survey {
    /// `thorough` gives every number a closer look.
    pub fn new(thorough: bool) -> Self {
        let values = Some(Vec::new());
        Self { values, thorough, closer_from: f64::NEG_INFINITY, ..Self::default() }
    }

    /// Adds each cell of `record` to the survey of its column.
    #[inline(never)]
    pub fn add_row(surveys: &mut [Self], record: &Record, row: usize, options: &ReadOptions) {
        // The quick way is for text in which no number stands for a gap.
        let is_plain = record.stored.is_empty() && options.missing.is_empty();
        let spans = if is_plain { &record.spans[..record.len().min(surveys.len())] } else { &[] };
        let line = record.text.as_bytes();
        for (column, (survey, span)) in surveys.iter_mut().zip(spans).enumerate() {
            match plain::parse(line, span.clone()) {
                Some(numeral) => {
                    if numeral.value >= survey.closer_from {
                        survey.look_closer(numeral.value, false, record, column);
                    }
                    survey.add_number(numeral, row, || record.cell(column));
                }
                None => survey.add_other(record, row, column, options),
            }
        }
        for (column, survey) in surveys.iter_mut().enumerate().skip(spans.len()) {
            survey.add_other(record, row, column, options);
        }
    }

    #[inline(always)]
    fn add_number<'a>(&mut self, numeral: Numeral, row: usize, cell: impl FnOnce() -> &'a str) {
        self.sums.count += 1;
        self.sums.all += numeral.value;
        if numeral.unit.is_none() { &mut self.bare } else { &mut self.marked }.add(numeral.value);
        match numeral.decimal {
            Some(decimal) if numeral.doubtful => {
                self.sums.doubtful += numeral.value;
                self.doubtful[decimal.index()].add(numeral.value.abs());
                self.decimal.doubt(decimal, row, cell);
            }
            Some(decimal) => self.decimal.vote(decimal),
            None => {}
        }
        self.keep(numeral.value);
    }

    #[inline(never)]
    fn look_closer(&mut self, value: f64, has_unit: bool, record: &Record, column: usize) {
        let (size, has_few_levels, closer) = (value.abs(), self.has_few_levels(), &mut self.closer);
        let length = || record.cell(column).len() - usize::from(value.is_sign_negative());
        if self.thorough && !has_unit && size > 0.0 {
            self.sizes[0].add(size);
        }
        let typed = record.spans[column].len() - usize::from(value.is_sign_negative());
        if closer.levels.contains(&(size, typed)) {
            return;
        }
        let cell = record.cell(column);
        closer.padded |= cell.len() > 1
            && cell.starts_with('0')
            && cell.bytes().all(|byte| byte.is_ascii_digit());
        if size >= LONG_NUMBER && is_long_code(cell) {
            self.overflowed |= closer.long_codes.len() == MAX_LABELS;
            if !self.overflowed {
                *closer.long_codes.entry(cell.to_owned()).or_default() += 1;
            }
        } else if has_few_levels {
            match closer.levels.iter().find(|level| level.0 == size) {
                Some(level) => closer.respelt |= level.1 != length() && size.fract() != 0.0,
                None => closer.levels.push((size, length())),
            }
        } else if !self.thorough {
            self.closer_from = LONG_NUMBER;
        }
    }

    #[inline]
    fn keep(&mut self, value: f64) {
        if let Some(values) = &mut self.values {
            values.push(value);
        }
    }

    #[inline(never)]
    fn add_other(&mut self, record: &Record, row: usize, column: usize, options: &ReadOptions) {
        let cell = record.cell(column);
        if let Some(spelling) = self.spellings.get_mut(cell) {
            spelling.count += 1;
            self.words += usize::from(spelling.mark.is_none());
            return self.keep(f64::NAN);
        }
        let mark = match record.content(column, options) {
            Content::Empty => return self.keep(f64::NAN),
            Content::Number(numeral) => {
                match self.units.iter_mut().find(|(unit, _)| Some(*unit) == numeral.unit) {
                    Some((_, count)) => *count += 1,
                    None => self.units.extend(numeral.unit.map(|unit| (unit, 1))),
                }
                self.closer.limits += usize::from(numeral.form == Form::Limit);
                self.closer.minus_last += usize::from(numeral.form == Form::MinusLast);
                if numeral.value != 0.0 {
                    self.sizes[usize::from(numeral.unit.is_some())].add(numeral.value.abs());
                }
                if numeral.form != Form::Limit && numeral.value >= self.closer_from {
                    self.look_closer(numeral.value, numeral.unit.is_some(), record, column);
                }
                return self.add_number(numeral, row, || cell);
            }
            Content::Date(dated) => {
                match (dated.day_first, dated.month_first) {
                    (_, None) => self.date_order.vote(DateOrder::DayFirst),
                    (None, _) => self.date_order.vote(DateOrder::MonthFirst),
                    (one, other) if one == other => {}
                    _ => self.date_order.doubt(DateOrder::DayFirst, row, || cell),
                }
                self.short_years |= dated.short_year.map_or(0, |year| 1 << year);
                self.dates += 1;
                self.values = None;
                return;
            }
            Content::Mark(mark) => Some(mark),
            Content::Word => {
                self.words += 1;
                self.values = None;
                None
            }
        };
        self.keep(f64::NAN);
        if self.spellings.len() < MAX_LABELS {
            self.spellings.insert(cell.to_owned(), Spelling { count: 1, first_row: row, mark });
        } else {
            self.overflowed = true;
        }
    }

    /// Whether the numbers are a few small whole ones, such as could stand for classes.
    pub fn has_only_codes(&self) -> bool {
        self.has_few_levels()
            && self.closer.levels.iter().all(|&(n, _)| n.fract() == 0.0 && n < 62.0)
    }

    /// Whether the numbers are a few that recur.
    pub fn has_recurring_levels(&self) -> bool {
        self.has_few_levels()
            && self.sums.count >= 2 * self.closer.levels.len() + self.closer.limits
    }

    pub fn has_few_levels(&self) -> bool {
        self.closer.levels.len() <= MOST_LEVELS
    }

    /// The words and marks in order of first appearance.
    pub fn spellings_in_order(&self) -> Vec<(&str, &Spelling)> {
        let mut all: Vec<_> = self.spellings.iter().map(|(text, seen)| (&text[..], seen)).collect();
        all.sort_by_key(|(_, seen)| seen.first_row);
        all
    }
}
