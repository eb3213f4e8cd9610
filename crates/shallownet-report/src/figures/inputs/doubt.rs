//! The uncertainty of a response.

use shallownet::{Model, Unseen};

use crate::draw::extent;
use crate::figures::Probe;

/// The most folds whose models are asked how uncertain a response is.
const MOST_FOLDS: usize = 10;

/// How far a response would move if the model were made from other rows, judged by the folds' models.
#[derive(Clone, Copy)]
pub struct Doubt<'a> {
    pub models: &'a [Model],
    /// The share of the rows that each did without, unless they grow one from another, as in a log.
    left_out: Option<f64>,
}

impl<'a> Doubt<'a> {
    pub fn of(probe: &Probe, unseen: Option<&'a Unseen>) -> Option<Self> {
        let Unseen { models, table_rows, ordered, .. } =
            unseen.filter(|own| own.models.len() > 1)?;
        let share =
            table_rows.len() as f64 / models.len() as f64 / probe.model.origin().rows as f64;
        Some(Self {
            models: &models[..models.len().min(MOST_FOLDS)],
            left_out: (!ordered).then_some(share),
        })
    }

    /// The band about the model's `own` value, from those of the folds' models.
    pub fn band(self, own: f64, folds: &[f64]) -> [f64; 2] {
        let Some(share) = self.left_out else { return extent(folds.iter().copied().chain([own])) };
        // The grouped jackknife. Models that share most of their rows differ far less than models of
        // fresh rows would, and the factor makes up for that.
        let mean = folds.iter().sum::<f64>() / folds.len() as f64;
        let variance =
            folds.iter().map(|fold| (fold - mean).powi(2)).sum::<f64>() / (folds.len() - 1) as f64;
        let error = (1.0 - share) * (variance / share).sqrt();
        [own - 2.0 * error, own + 2.0 * error]
    }
}

/// What the responses' bands are, as a sentence to follow another.
pub fn band_remark(probe: &Probe, unseen: Option<&Unseen>) -> String {
    match Doubt::of(probe, unseen) {
        Some(Doubt { models, left_out: Some(_) }) => format!(
            " A band or bar is two standard errors each way, by the jackknife over {} folds' models: how far \
             the response might move with other rows. Single rows scatter more widely.",
            models.len()
        ),
        Some(Doubt { models, .. }) => format!(
            " A band or bar spans the responses of this model and of {} that were made from earlier rows alone.",
            models.len()
        ),
        None => " With no folds, nothing shows how uncertain a response is.".into(),
    }
}

/// The least and the greatest that an output can be.
pub fn limits(model: &Model, output: usize) -> [f64; 2] {
    match model.bounds().get(output) {
        Some(own) => [own.lower.unwrap_or(f64::MIN), own.upper.unwrap_or(f64::MAX)],
        None if model.gives_probabilities() || model.output_activation().is_step() => [0.0, 1.0],
        None => [f64::MIN, f64::MAX],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_jackknife_of_a_mean_is_its_standard_error() {
        let values = [2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0];
        let without_each = values.map(|own| (40.0 - own) / 7.0);
        let [low, high] = Doubt { models: &[], left_out: Some(1.0 / 8.0) }.band(5.0, &without_each);
        // The squared deviations sum to 32, so the standard error is √(32 / 7 / 8).
        let error = (4.0f64 / 7.0).sqrt();
        assert!(
            (low - 5.0 + 2.0 * error).abs() < 1e-12 && (high - 5.0 - 2.0 * error).abs() < 1e-12
        );
    }
}
