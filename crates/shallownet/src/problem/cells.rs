//! A problem's rows with one number for each input, however many features it has.

use std::ops::Range;

use shallownet_core::Rows;

use super::Problem;
use crate::{Feature, Kind};

/// A number, a day, or a number that stands for a category. NaN is a gap.
pub(crate) struct Cells<'a> {
    features: Rows<'a>,
    /// For each input, the places of its features and whether it is a category.
    spans: Vec<(Range<usize>, bool)>,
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
                spans.push((place..place + count, input.kind() == Kind::Category));
            }
            place += input.features.len();
        }
        Self { features: problem.features(), spans }
    }

    /// Some of the inputs, numbered afresh.
    pub(crate) fn only(&self, inputs: &[usize]) -> Self {
        Self { spans: inputs.iter().map(|&input| self.spans[input].clone()).collect(), ..*self }
    }

    pub(crate) fn inputs(&self) -> usize {
        self.spans.len()
    }

    pub(crate) fn is_category(&self, input: usize) -> bool {
        self.spans[input].1
    }

    /// The places of all the inputs' features, less the marks of gaps.
    pub(crate) fn places(&self) -> Vec<usize> {
        self.spans.iter().flat_map(|(span, _)| span.clone()).collect()
    }

    #[inline]
    pub(crate) fn get(&self, row: usize, input: usize) -> f64 {
        let (span, is_category) = &self.spans[input];
        let first = self.features.get(row, span.start);
        if !is_category || first.is_nan() {
            return first;
        }
        let marked = span.clone().position(|place| self.features.get(row, place) == 1.0);
        marked.map_or(0.0, |at| at as f64 + 1.0)
    }
}
