//! What one column holds, gathered in bounded memory in one pass over the file.

use std::collections::HashMap;

use super::convention::Evidence;
use crate::cell::number::Numeral;
use crate::cell::{Content, Mark, plain};
use crate::limits::MAX_LABELS;
use crate::record::Record;
use crate::{DateOrder, Decimal, ReadOptions};

#[derive(Default)]
pub struct Survey {
    pub numbers: usize,
    pub dates: usize,
    pub words: usize,
    /// Bit n stands for the whole number n - 1, and the top bit for any other number.
    small_numbers: u64,
    /// Of the numbers that have no unit.
    pub bare: Extent,
    /// Of those that have one, as typed.
    pub marked: Extent,
    /// Of all numbers at face value, and of those among them that could be thousands.
    pub sum: f64,
    pub doubtful_sum: f64,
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
    pub fn new(keep_values: bool) -> Self {
        Self { values: keep_values.then(Vec::new), ..Self::default() }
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
                Some(numeral) => survey.add_number(numeral, row, || record.cell(column)),
                None => survey.add_other(record, row, column, options),
            }
        }
        for (column, survey) in surveys.iter_mut().enumerate().skip(spans.len()) {
            survey.add_other(record, row, column, options);
        }
    }

    #[inline(always)]
    fn add_number<'a>(&mut self, numeral: Numeral, row: usize, cell: impl FnOnce() -> &'a str) {
        self.numbers += 1;
        if self.small_numbers >> 63 == 0 {
            let bit = (numeral.value + 1.0) as u32;
            let is_small = bit < 63 && f64::from(bit) == numeral.value + 1.0;
            self.small_numbers |= 1 << if is_small { bit } else { 63 };
        }
        self.sum += numeral.value;
        if numeral.unit.is_none() { &mut self.bare } else { &mut self.marked }.add(numeral.value);
        match numeral.decimal {
            Some(decimal) if numeral.doubtful => {
                self.doubtful_sum += numeral.value;
                self.decimal.doubt(decimal, row, cell);
            }
            Some(decimal) => self.decimal.vote(decimal),
            None => {}
        }
        self.keep(numeral.value);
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
                return self.add_number(numeral, row, || cell);
            }
            Content::Date(dated) => {
                match (dated.day_first, dated.month_first) {
                    (_, None) => self.date_order.vote(DateOrder::DayFirst),
                    (None, _) => self.date_order.vote(DateOrder::MonthFirst),
                    (one, other) if one == other => {}
                    _ => self.date_order.doubt(DateOrder::DayFirst, row, || cell),
                }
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
        self.small_numbers >> 63 == 0 && self.small_numbers.count_ones() <= 10
    }

    /// The words and marks in order of first appearance.
    pub fn spellings_in_order(&self) -> Vec<(&str, &Spelling)> {
        let mut all: Vec<_> = self.spellings.iter().map(|(text, seen)| (&text[..], seen)).collect();
        all.sort_by_key(|(_, seen)| seen.first_row);
        all
    }
}
