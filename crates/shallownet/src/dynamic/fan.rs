//! Intervals that widen with the horizon.

use serde::{Deserialize, Serialize};

use super::runs::{Judged, root_mean_square};
use crate::model::Intervals;
use crate::statistics::quantile;

/// How many quantiles of the errors are kept.
const QUANTILES: usize = 200;

/// How large errors are at each horizon.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fan {
    /// Rising horizons, each with every target's typical error up to there.
    scales: Vec<(usize, Vec<f64>)>,
    /// Beyond those, errors grow as this power of the horizon.
    growth: f64,
    /// Whether they are shares of the prediction.
    is_relative: bool,
}

impl Fan {
    /// For a model with no intervals.
    pub(super) fn flat(outputs: usize) -> Self {
        Self { scales: vec![(1, vec![1.0; outputs])], ..Self::default() }
    }

    /// From held-out runs, and from the final model's on its training rows. The first are few, and
    /// may be lucky; the second are many, but flatter it. So the greater error counts. The intervals
    /// hold the quantiles of error / scale.
    pub(super) fn of(
        both: [&Judged; 2],
        is_relative: bool,
        least_growth: f64,
    ) -> (Self, Intervals) {
        let (both, outputs) =
            (both.map(|own| own.errors_by_horizon(is_relative)), both[0].series.outputs());
        let mut bins: Vec<_> = both.iter().flatten().collect();
        bins.sort_by_key(|own| own.0);
        let (mut scales, mut so_far) = (Vec::<(usize, Vec<f64>)>::new(), vec![1e-300; outputs]);
        let mut ratios = vec![Vec::new(); outputs];
        for (end, errors) in bins {
            for ((errors, scale), ratios) in errors.iter().zip(&mut so_far).zip(&mut ratios) {
                let own = root_mean_square(errors).max(1e-300);
                ratios.extend(errors.iter().map(|error| error.abs() / own));
                *scale = own.max(*scale);
            }
            scales.pop_if(|own| own.0 == *end);
            scales.push((*end, so_far.clone()));
        }
        let growth = scales.last().map_or(0.0, |(last, late)| {
            let (first, early) = &scales[scales.partition_point(|own| 4 * own.0 < *last)];
            let each = late
                .iter()
                .zip(early)
                .map(|(late, early)| (late / early).ln() / (*last as f64 / *first as f64).ln());
            each.fold(least_growth, f64::max).min(1.5)
        });
        let rows = ratios.iter().map(Vec::len).min().unwrap_or(0);
        let kept = rows.min(QUANTILES);
        let quantiles = |own: &mut Vec<f64>| {
            own.sort_by(f64::total_cmp);
            let sample = crate::statistics::evenly(own, 20 * QUANTILES);
            (1..=kept).map(|at| quantile(&sample, at as f64 / kept as f64)).collect()
        };
        let errors = ratios.iter_mut().map(quantiles).collect();
        (Self { scales, growth, is_relative }, Intervals { rows, errors, difficulty: Vec::new() })
    }

    /// The typical error of a `prediction` of one target, so many rows after its last measurement.
    pub(crate) fn scale(&self, target: usize, horizon: usize, prediction: f64) -> f64 {
        let at = self.scales.partition_point(|own| own.0 < horizon).min(self.scales.len() - 1);
        let (end, scales) = &self.scales[at];
        let beyond = (horizon as f64 / *end as f64).max(1.0).powf(self.growth);
        scales[target] * beyond * if self.is_relative { prediction.abs() } else { 1.0 }
    }

    pub(super) fn is_consistent(&self, outputs: usize) -> bool {
        !self.scales.is_empty() && self.scales.iter().all(|own| own.0 > 0 && own.1.len() == outputs)
    }
}
