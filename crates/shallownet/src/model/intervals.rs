//! Conformal intervals: held-out errors, scaled by how large an error each row is likely to have.

use serde::{Deserialize, Serialize};
use shallownet_core::Rows;

use super::{Member, mean_outputs};
use crate::{Encoder, Error, Feature, Target, Task};
use crate::{Setting, message};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Intervals {
    /// The number of held-out rows.
    pub rows: usize,
    /// For each target, evenly spaced quantiles of |error| / difficulty, up to the greatest.
    pub errors: Vec<Vec<f64>>,
    /// Networks from features and predictions to the root of each target's difficulty. With none,
    /// the difficulty is 1.
    pub difficulty: Vec<Member>,
}

impl Intervals {
    /// A difficulty from a network's output, which is about 1 on average.
    pub(crate) fn difficulty_from(root: f64) -> f64 {
        root.clamp(0.3, 10.0).powi(2)
    }

    /// Each row's features, then its predictions.
    pub(crate) fn clues(
        features: Rows,
        rows: impl Iterator<Item = usize>,
        outputs: &[f64],
        width: usize,
    ) -> Vec<f64> {
        let line = |(row, outputs): (usize, &[f64])| {
            (0..features.width())
                .map(|column| features.get(row, column))
                .chain(outputs.iter().copied())
                .collect::<Vec<_>>()
        };
        rows.zip(outputs.chunks(width)).flat_map(line).collect()
    }

    /// Each target's half-width, where the difficulty is 1.
    pub(super) fn quantiles(&self, level: f64) -> Result<Vec<f64>, Error> {
        if !(level > 0.0 && level < 1.0) {
            return Err(Error::Setting(message!(
                "{} is {level}, but must be between 0 and 1, such as 0.9",
                Setting::Interval
            )));
        }
        // The slack keeps 0.9 × 10 from rounding up to 10.
        let rank = (((self.rows as f64 + 1.0) * level - 1e-9).ceil() as usize).max(1);
        if rank > self.rows {
            let needed = (level / (1.0 - level) - 1e-9).ceil() as usize;
            return Err(Error::IntervalRows { level, needed, rows: self.rows });
        }
        Ok(self
            .errors
            .iter()
            .map(|errors| errors[(rank * errors.len()).div_ceil(self.rows) - 1])
            .collect())
    }

    /// The conformal scales: how much wider than [`Intervals::quantiles`] each output's interval is.
    /// `distances` are the rows' from the model's footprint, if it has one.
    pub(super) fn scales(
        &self,
        encoder: &Encoder,
        features: Rows,
        outputs: &[f64],
        distances: &[f64],
    ) -> Result<Vec<f64>, Error> {
        let width = self.errors.len();
        let mut scales = vec![1.0; outputs.len()];
        if !self.difficulty.is_empty() {
            let clues = Self::clues(features, 0..features.len(), outputs, width);
            scales = mean_outputs(&self.difficulty, Rows::new(&clues, features.width() + width)?)?;
            scales.iter_mut().for_each(|root| *root = Self::difficulty_from(*root));
        }
        // No held-out row lay outside the training range or the footprint, so nothing but caution can speak there.
        for (row, scales) in scales.chunks_mut(width).enumerate() {
            let values = encoder
                .features()
                .enumerate()
                .filter(|(_, (_, feature))| *feature == Feature::Value);
            let beyond: f64 = values
                .map(|(place, (input, _))| input.overshoot(features.get(row, place)).min(1e6))
                .sum();
            let away = distances.get(row).map_or(0.0, |own| (own - 1.0).clamp(0.0, 1e6));
            if beyond > 0.0 || away > 0.0 {
                let (least, growth) = (
                    beyond.max(3.0 * away).min(1.0),
                    (10.0 * beyond).max(2.0 * away.min(away.sqrt())),
                );
                scales.iter_mut().for_each(|scale| *scale = scale.max(least) * (1.0 + growth));
            }
        }
        Ok(scales)
    }

    pub(super) fn is_consistent(&self, features: usize, target: &Target) -> bool {
        let width = target.width();
        target.task() == Task::Regress
            && self.errors.len() == width
            && self.rows <= u32::MAX as usize
            && self.errors.iter().all(|errors| (1..=self.rows).contains(&errors.len()))
            && self.difficulty.iter().all(|member| {
                member.dense().is_some() && member.is_consistent(features + width, width)
            })
    }
}
