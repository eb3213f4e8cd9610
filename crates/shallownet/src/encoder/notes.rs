//! Noting the cells that a model was not trained for.

use std::collections::BTreeMap;

use super::encode::UNKNOWN;
use super::{Domain, Feature, Input};
use crate::table::{date_label, number_label};
use crate::wording::{LISTED_NAMES, listed, rounded};
use crate::{Column, Values};

/// What to tell the user about each row, counted from 0.
pub(crate) type RowNotes = BTreeMap<usize, String>;

/// Notes in the making.
#[derive(Default)]
pub(crate) struct Noting<'a>(BTreeMap<usize, Oddities<'a>>);

#[derive(Default)]
struct Oddities<'a> {
    sentences: Vec<String>,
    /// The columns whose gaps were filled, which share one sentence.
    gaps: Vec<&'a str>,
}

impl<'a> Noting<'a> {
    /// `cells` are what `input` made of `column`.
    pub(super) fn consider(&mut self, input: &'a Input, column: &Column, cells: &[f64]) {
        let ordinary = match input.values {
            Domain::Number { min, max } | Domain::Date { min, max } => min..=max,
            Domain::Category { .. } => 0.0..=f64::MAX,
        };
        for (row, &cell) in cells.iter().enumerate().filter(|own| !ordinary.contains(own.1)) {
            self.consider_cell(input, column, row, cell);
        }
    }

    fn consider_cell(&mut self, input: &'a Input, column: &Column, row: usize, cell: f64) {
        let name = &input.name;
        if !cell.is_nan() {
            if let Some(sentence) = input.oddity(column, row, cell) {
                self.0.entry(row).or_default().sentences.push(sentence);
            }
        } else if let Some(text) = column.stray(row) {
            let sentence = format!("{name}: {text:?} cannot be read, so it counts as a gap");
            self.0.entry(row).or_default().sentences.push(sentence);
        } else if !input.features.contains(&Feature::Gap) {
            self.0.entry(row).or_default().gaps.push(name);
        }
    }

    pub(crate) fn finish(self) -> RowNotes {
        let note = |Oddities { mut sentences, gaps }| {
            let names = listed(gaps.iter().map(|&name| name.to_owned()), LISTED_NAMES);
            match gaps.len() {
                0 => {}
                1 => sentences.push(format!("{names}: the gap was filled with a typical value")),
                _ => sentences.push(format!("{names}: the gaps were filled with typical values")),
            }
            sentences.join("; ")
        };
        self.0.into_iter().map(|(row, oddities)| (row, note(oddities))).collect()
    }
}

impl Input {
    /// What is odd about a cell that is no gap.
    fn oddity(&self, column: &Column, row: usize, cell: f64) -> Option<String> {
        let name = &self.name;
        match (&self.values, &column.values) {
            (Domain::Category { .. }, _) if cell != UNKNOWN => None,
            (Domain::Category { .. }, values) => {
                let label = match values {
                    Values::Categories(labels) | Values::Text(labels) => {
                        labels.get(row)?.to_owned()
                    }
                    Values::Numbers(numbers) | Values::Dates(numbers) => number_label(numbers[row]),
                };
                Some(format!("{name}: the category {label:?} was not seen in training"))
            }
            (&Domain::Number { min, max }, _) => {
                let [cell, min, max] = self.is_far(cell).then(|| legible([cell, min, max]))?;
                Some(format!("{name}: {cell} is far outside the training range, {min} to {max}"))
            }
            (&Domain::Date { min, max }, _) => (self.overshoot(cell) > 0.5).then(|| {
                let [cell, min, max] = [cell, min, max].map(date_label);
                format!("{name}: {cell} is far outside the training range, {min} to {max}")
            }),
        }
    }

    /// Whether a number lies far outside the training range.
    #[inline]
    pub(super) fn is_far(&self, value: f64) -> bool {
        let Domain::Number { min, max } = self.values else { return false };
        // The second test catches kilograms given for grams.
        (value < min || value > max)
            && (self.overshoot(value) > 0.5 || min > (max - min) / 100.0 && value < min / 20.0)
    }

    /// How far `value` lies outside the training range, in lengths of that range.
    pub(crate) fn overshoot(&self, value: f64) -> f64 {
        match self.values {
            Domain::Number { min, max } | Domain::Date { min, max }
                if value < min || value > max =>
            {
                (min - value).max(value - max) / (max - min)
            }
            _ => 0.0,
        }
    }
}

/// To six digits, or to as many more as tell them apart.
fn legible(values: [f64; 3]) -> [String; 3] {
    let to = |digits| values.map(|value| rounded(value, digits));
    let pairs = [(0, 1), (0, 2), (1, 2)];
    let are_apart = |texts: &[String; 3]| {
        pairs.iter().all(|&(a, b)| texts[a] != texts[b] || values[a] == values[b])
    };
    (6..17).map(to).find(are_apart).unwrap_or_else(|| to(17))
}
