//! A problem's rows with one number for each input, however many features it has.

use std::ops::Range;

use shallownet_core::Rows;

use super::Problem;
use crate::{Feature, Kind};

/// A number, a day, or a number that stands for a category. NaN is a gap.
pub(crate) struct Cells<'a> {
    features: Rows<'a>,
    spans: Vec<(Range<usize>, Reading<'a>)>,
    /// Whether the cells are simply the features.
    are_features: bool,
}

/// How an input's cell follows from its features.
#[derive(Clone, Copy)]
enum Reading<'a> {
    First,
    Indicators,
    /// It does not, for a category that is looked up. These are its cells.
    Apart(&'a [f64]),
}

impl<'a> Cells<'a> {
    pub(crate) fn all(problem: &'a Problem) -> Self {
        Self::of(problem, None)
    }

    pub(crate) fn without(problem: &'a Problem, input: &str) -> Self {
        Self::of(problem, Some(input))
    }

    fn of(problem: &'a Problem, left_out: Option<&str>) -> Self {
        let (mut spans, mut place) = (Vec::new(), 0);
        for input in &problem.encoder.inputs {
            let count = input.features.iter().filter(|&&own| own != Feature::Gap).count();
            if left_out != Some(&input.name) {
                let reading = match problem.coded.iter().find(|own| own.name == input.name) {
                    Some(own) => Reading::Apart(&own.cells),
                    None if input.kind() == Kind::Category && input.effects.is_empty() => {
                        Reading::Indicators
                    }
                    None => Reading::First,
                };
                spans.push((place..place + count, reading));
            }
            place += input.features.len();
        }
        let are_features = left_out.is_none() && problem.encoder.takes_plain_numbers();
        Self { features: problem.features(), spans, are_features }
    }

    /// Some of the inputs, numbered afresh.
    pub(crate) fn only(&self, inputs: &[usize]) -> Self {
        Self {
            spans: inputs.iter().map(|&input| self.spans[input].clone()).collect(),
            are_features: false,
            ..*self
        }
    }

    pub(crate) fn inputs(&self) -> usize {
        self.spans.len()
    }

    pub(crate) fn is_category(&self, input: usize) -> bool {
        !matches!(self.spans[input].1, Reading::First)
    }

    /// The places of all the inputs' features, less the marks of gaps.
    pub(crate) fn places(&self) -> Vec<usize> {
        self.spans.iter().flat_map(|(span, _)| span.clone()).collect()
    }

    #[inline(always)]
    pub(crate) fn get(&self, row: usize, input: usize) -> f64 {
        let (span, reading) = &self.spans[input];
        let first = self.features.get(row, span.start);
        match reading {
            Reading::Apart(cells) => cells[row],
            Reading::Indicators if !first.is_nan() => self.marked(row, span),
            _ => first,
        }
    }

    /// Writes a row's cells. It is quickest when rows are read in order.
    pub(crate) fn read(&self, row: usize, to: &mut [f64]) {
        match self.are_features {
            true => self.features.read(row, to),
            false => to.iter_mut().enumerate().for_each(|(input, to)| *to = self.get(row, input)),
        }
    }

    fn marked(&self, row: usize, span: &Range<usize>) -> f64 {
        let marked = span.clone().position(|place| self.features.get(row, place) == 1.0);
        marked.map_or(0.0, |at| at as f64 + 1.0)
    }
}
