//! Filling gaps and scaling, learnt from training rows only.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use shallownet_core::{Rows, Survey, vectorised};

/// Each number x becomes z = (x − centre) / spread, after a NaN has been replaced by `fill`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Scaling {
    /// What stands in for a gap in each column.
    pub fill: Vec<f64>,
    /// Each column's centre.
    pub centre: Vec<f64>,
    /// Each column's spread.
    pub spread: Vec<f64>,
    /// Whether z then becomes z / √(1 + (z/3)²), which tames outliers.
    pub soft_clip: bool,
}

/// Where a column's centre and spread come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scaler {
    None,
    /// The mean and the standard deviation.
    Standard,
    /// As `Standard`, but columns of zeros and ones keep their size, lest a rare category loom large.
    Measures,
    /// The least and greatest values become −1 and 1.
    Range,
    /// The median and the interquartile range, with soft clipping.
    Robust,
}

impl Scaling {
    /// Leaves `width` columns as they are, and fills gaps with zero.
    pub fn none(width: usize) -> Self {
        Self {
            fill: vec![0.0; width],
            centre: vec![0.0; width],
            spread: vec![1.0; width],
            soft_clip: false,
        }
    }

    /// Whether a row with no gaps passes unchanged.
    pub fn is_identity(&self) -> bool {
        !self.soft_clip
            && self.centre.iter().all(|&c| c == 0.0)
            && self.spread.iter().all(|&s| s == 1.0)
    }

    pub(crate) fn fit(values: Rows, rows: &[usize], kind: Scaler) -> Self {
        Self::of_survey(values, rows, &values.survey(rows.iter().copied()), kind)
    }

    /// As `fit`, given the survey of those rows.
    pub(crate) fn of_survey(values: Rows, rows: &[usize], survey: &Survey, kind: Scaler) -> Self {
        if kind == Scaler::None {
            return Self { fill: survey.means.clone(), ..Self::none(values.width()) };
        }
        let mut scaling = Self { soft_clip: kind == Scaler::Robust, ..Self::none(values.width()) };
        for (column, moments) in Moments::of(values, rows, survey).into_iter().enumerate() {
            let Moments { mean, min, max, indicator, deviation } = moments;
            let (centre, spread) = match kind {
                Scaler::None => (0.0, 1.0),
                _ if max - min <= 16.0 * f64::EPSILON * max.abs() => (mean, 1.0),
                Scaler::Measures | Scaler::Robust if indicator => (mean, 1.0),
                Scaler::Standard | Scaler::Measures => (mean, deviation),
                Scaler::Range => (min / 2.0 + max / 2.0, max / 2.0 - min / 2.0),
                Scaler::Robust => quartiles(values, rows, column, deviation),
            };
            scaling.fill[column] = if kind == Scaler::Robust { centre } else { mean };
            scaling.centre[column] = centre;
            scaling.spread[column] = if spread.is_normal() { spread } else { 1.0 };
        }
        scaling
    }

    /// Makes what it took to −1 and 1 go to 0 and 1.
    pub(crate) fn onto_unit_range(mut self) -> Self {
        for (centre, spread) in self.centre.iter_mut().zip(&mut self.spread) {
            (*centre, *spread) = (*centre - *spread, 2.0 * *spread);
        }
        self
    }

    /// Scales whole rows in place.
    #[inline(always)]
    pub(crate) fn apply(&self, rows: &mut [f64]) {
        // Short rows are taken eight at a time, to fill the vectors.
        let copies = if self.fill.len() < 32 && rows.len() >= 32 * self.fill.len() { 8 } else { 1 };
        let [fill, centre, spread] = [&self.fill, &self.centre, &self.spread]
            .map(|own| if copies > 1 { Cow::Owned(own.repeat(copies)) } else { Cow::from(own) });
        for row in rows.chunks_mut(fill.len()) {
            let width = row.len();
            let (fill, centre, spread) = (&fill[..width], &centre[..width], &spread[..width]);
            for at in 0..width {
                row[at] =
                    (if row[at].is_nan() { fill[at] } else { row[at] } - centre[at]) / spread[at];
            }
        }
        if self.soft_clip {
            for value in rows {
                // The clamp changes no result, but keeps the square finite.
                let z = value.clamp(-1e100, 1e100);
                *value = z / (1.0 + z * z / 9.0).sqrt();
            }
        }
    }

    /// Scaled copies of `rows`, row after row.
    pub(crate) fn scaled<T>(
        &self,
        values: Rows,
        rows: &[usize],
        convert: impl Fn(f64) -> T,
    ) -> Vec<T> {
        let (width, block) = (values.width(), (2048 / values.width()).max(1));
        let mut lines = vec![0.0; block.min(rows.len()) * width];
        let mut scaled = Vec::with_capacity(rows.len() * width);
        for rows in rows.chunks(block) {
            let lines = &mut lines[..rows.len() * width];
            vectorised(
                #[inline(always)]
                || {
                    for (&row, line) in rows.iter().zip(lines.chunks_exact_mut(width)) {
                        values.read(row, line);
                    }
                    self.apply(lines);
                },
            );
            scaled.extend(lines.iter().map(|&value| convert(value)));
        }
        scaled
    }

    pub(crate) fn is_consistent(&self, width: usize) -> bool {
        [&self.fill, &self.centre, &self.spread].iter().all(|values| values.len() == width)
            && self.spread.iter().all(|&spread| spread > 0.0)
    }
}

/// A column's statistics, gaps aside. All are zero if it has only gaps.
struct Moments {
    mean: f64,
    deviation: f64,
    min: f64,
    max: f64,
    /// Whether it holds only zeros and ones.
    indicator: bool,
}

impl Moments {
    fn of(values: Rows, rows: &[usize], survey: &Survey) -> Vec<Self> {
        let Survey { counts, least, greatest, means } = survey;
        // Measuring in ranges keeps the squares of tiny values from vanishing.
        let gains: Vec<f64> =
            least.iter().zip(greatest).map(|(min, max)| 1.0 / (max - min)).collect();
        let (mut line, mut squares) = (vec![0.0; values.width()], vec![0.0; values.width()]);
        vectorised(
            #[inline(always)]
            || {
                for &row in rows {
                    values.read(row, &mut line);
                    let columns = squares.iter_mut().zip(means).zip(&gains).zip(&line);
                    for (((squares, mean), gain), &value) in columns {
                        let share = (value - mean) * gain;
                        *squares += if value.is_nan() { 0.0 } else { share * share };
                    }
                }
            },
        );
        let moments = |at: usize| {
            let (min, max, length) = (least[at], greatest[at], greatest[at] - least[at]);
            let mut cells = rows.iter().map(|&row| values.get(row, at));
            Self {
                mean: means[at],
                deviation: if length > 0.0 {
                    length * (squares[at] / counts[at]).sqrt()
                } else {
                    0.0
                },
                min,
                max,
                indicator: (min, max) == (0.0, 1.0) && !cells.any(|cell| cell > 0.0 && cell < 1.0),
            }
        };
        (0..values.width()).map(moments).collect()
    }
}

/// The median and the interquartile range, from an even sample if there are many rows.
fn quartiles(values: Rows, rows: &[usize], column: usize, deviation: f64) -> (f64, f64) {
    let present = |step: usize| {
        rows.iter()
            .step_by(step)
            .map(|&row| values.get(row, column))
            .filter(|value| !value.is_nan())
            .collect::<Vec<_>>()
    };
    let mut sample = present(rows.len().div_ceil(20_000));
    if sample.is_empty() {
        sample = present(1);
    }
    let last = (sample.len() - 1) as f64;
    let mut at = |share: f64| {
        *sample.select_nth_unstable_by((last * share).round() as usize, f64::total_cmp).1
    };
    let middle_half = at(0.75) - at(0.25);
    (at(0.5), if middle_half > 0.0 { middle_half } else { 2.0 * deviation })
}
