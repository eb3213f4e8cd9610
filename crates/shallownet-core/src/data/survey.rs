//! What each column of a matrix holds, found in one pass.

use super::{Numbers, Rows};
use crate::kernels::{Isa, Real, prefetch_beyond};

/// Each column's statistics, NaN aside. All are zero for a column that has nothing else.
#[derive(Debug, Clone, PartialEq)]
pub struct Survey {
    /// The number of values.
    pub counts: Vec<f64>,
    /// The least.
    pub least: Vec<f64>,
    /// The greatest.
    pub greatest: Vec<f64>,
    /// The mean, which is exact for a constant.
    pub means: Vec<f64>,
}

impl<'a> Rows<'a> {
    /// Surveys the given rows, counted from 0.
    pub fn survey(&self, rows: impl Iterator<Item = usize> + Clone) -> Survey {
        let width = self.width();
        // Sums are of the distance from a column's first value, so a large offset costs no digits.
        let first = |column| rows.clone().map(|row| self.get(row, column)).find(|x| !x.is_nan());
        let origins: Vec<f64> = (0..width).map(|column| first(column).unwrap_or(0.0)).collect();
        // Without gaps there is half as much to do, and a gap leaves its mark on the sum.
        let mut survey = Survey::of::<false>(self, rows.clone(), &origins);
        if survey.means.iter().any(|sum| sum.is_nan()) {
            survey = Survey::of::<true>(self, rows, &origins);
        }
        for ((mean, count), origin) in survey.means.iter_mut().zip(&survey.counts).zip(origins) {
            *mean = origin + *mean / count.max(1.0);
        }
        survey
    }

    /// Surveys all rows. They come back knowing their magnitude, so that no later check reads them.
    pub fn surveyed(self) -> (Self, Survey) {
        let survey = self.survey(0..self.len());
        let is_whole = survey.counts.iter().all(|&count| count == self.len() as f64);
        let size =
            survey.least.iter().chain(&survey.greatest).fold(0.0, |size, x| x.abs().max(size));
        (Self { magnitude: is_whole.then_some(size), ..self }, survey)
    }
}

impl Survey {
    /// In place of the means it has sums.
    fn of<const GAPS: bool>(
        all: &Rows,
        rows: impl Iterator<Item = usize> + Clone,
        origins: &[f64],
    ) -> Self {
        let mut survey = Self {
            counts: vec![if GAPS { 0.0 } else { rows.clone().count() as f64 }; origins.len()],
            least: origins.to_vec(),
            greatest: origins.to_vec(),
            means: vec![0.0; origins.len()],
        };
        Isa::best().widened(
            #[inline(always)]
            || match all.values {
                Numbers::Single(values) => survey.sweep::<_, GAPS>(values, rows, origins),
                Numbers::Double(values) => survey.sweep::<_, GAPS>(values, rows, origins),
                Numbers::Scaled(..) => {
                    let mut line = vec![0.0; origins.len()];
                    for row in rows {
                        all.read(row, &mut line);
                        survey.add::<_, GAPS, 1>([&line], origins);
                    }
                }
            },
        );
        survey
    }

    #[inline(always)]
    fn sweep<X: Real, const GAPS: bool>(
        &mut self,
        values: &[X],
        mut rows: impl Iterator<Item = usize>,
        origins: &[f64],
    ) {
        let line = |row: usize| &values[row * origins.len()..][..origins.len()];
        // Four rows at a time spare most of the loads and stores of the statistics.
        loop {
            match [rows.next(), rows.next(), rows.next(), rows.next()] {
                [Some(a), Some(b), Some(c), Some(d)] => {
                    let lines = [line(a), line(b), line(c), line(d)];
                    lines.into_iter().for_each(prefetch_beyond);
                    self.add::<_, GAPS, 4>(lines, origins);
                }
                last => {
                    return last
                        .into_iter()
                        .flatten()
                        .for_each(|row| self.add::<_, GAPS, 1>([line(row)], origins));
                }
            }
        }
    }

    /// It has no branches, so that it becomes vectors.
    #[inline(always)]
    fn add<X: Real, const GAPS: bool, const ROWS: usize>(
        &mut self,
        lines: [&[X]; ROWS],
        origins: &[f64],
    ) {
        let width = origins.len();
        let (counts, sums) = (&mut self.counts[..width], &mut self.means[..width]);
        let (leasts, greatests) = (&mut self.least[..width], &mut self.greatest[..width]);
        for column in 0..width {
            let (mut count, mut sum, origin) = (counts[column], sums[column], origins[column]);
            let (mut least, mut greatest) = (leasts[column], greatests[column]);
            for line in lines {
                let value: f64 = line[..width][column].into();
                if GAPS {
                    count += if value.is_nan() { 0.0 } else { 1.0 };
                }
                sum += if GAPS && value.is_nan() { 0.0 } else { value - origin };
                least = if value < least { value } else { least };
                greatest = if value > greatest { value } else { greatest };
            }
            (counts[column], sums[column], leasts[column], greatests[column]) =
                (count, sum, least, greatest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_are_left_out_and_an_offset_costs_no_digits() {
        let nan = f64::NAN;
        let rows =
            [[nan, 0.1, nan, 1e15 + 1.0], [2.0, 0.1, nan, 1e15 + 2.0], [-4.0, 0.1, nan, 1e15]];
        let values = rows.as_flattened().repeat(333);
        let (rows, survey) = Rows::new(&values, 4).unwrap().surveyed();
        assert_eq!(survey.counts, [666.0, 999.0, 0.0, 999.0]);
        assert_eq!(survey.least, [-4.0, 0.1, 0.0, 1e15]);
        assert_eq!(survey.greatest, [2.0, 0.1, 0.0, 1e15 + 2.0]);
        assert_eq!(survey.means, [-1.0, 0.1, 0.0, 1e15 + 1.0]);
        assert!(!rows.all_finite());
        assert_eq!(rows.survey([1, 4].into_iter()).means[0], 2.0);
    }

    #[test]
    fn surveyed_rows_answer_as_others_do() {
        for wild in [3.0, -8.0, f32::INFINITY, f32::NAN] {
            let values = [1.0, -2.0, wild, 0.0];
            let plain = Rows::single(&values, 2).unwrap();
            for rows in [plain, plain.surveyed().0] {
                assert_eq!(rows.all_finite(), wild.is_finite());
                assert_eq!(rows.all_within(5.0), wild == 3.0);
                assert!(rows.slice(0..1).all_within(2.0));
            }
        }
    }
}
