//! What the best effort is spent on. Larger networks pay where rows are many or nearly free of noise.
//! Elsewhere the chance of the folds limits a blend, so the mean of several races does better.

use super::candidates::{Family, Sizes};
use super::{Auto, Part};
use crate::validation::{HeldOut, Splitter};
use crate::{Effort, Error, Score};

const RACES: usize = 4;
const MANY_ROWS: usize = 16_000;
/// A table is nearly free of noise if a blend leaves less than this share of a guess's error.
const PRECISE: f64 = 0.02;

impl Auto<'_> {
    /// The held-out rows are those of the first race, whose score is then a little pessimistic.
    pub(super) fn at_best(
        &self,
        large: &Sizes,
        splitter: &Splitter,
    ) -> Result<(Vec<Part>, Option<HeldOut>), Error> {
        let (usual, scheme) = (Sizes::new(self.problem, Effort::Normal), splitter.scheme);
        if self.problem.trained >= MANY_ROWS {
            return self.validated(large, splitter.folds(), scheme);
        }
        let (mut parts, held_out) = self.validated(&usual, splitter.folds(), scheme)?;
        if held_out.as_ref().is_some_and(|own| self.is_precise(own)) {
            let larger = self.validated(large, splitter.folds(), scheme)?;
            return Ok(if self.progress.cancelled() { (parts, held_out) } else { larger });
        }
        let mut races = 1;
        while races < RACES && !self.progress.cancelled() {
            let own = Self { seed: self.seed.child(2000 + races), ..*self };
            let (more, _) = own.validated(&usual, splitter.redealt(races), scheme)?;
            if !self.progress.cancelled() {
                more.into_iter().for_each(|part| join(&mut parts, part));
                races += 1;
            }
        }
        parts.iter_mut().for_each(|part| part.share /= races as f64);
        parts.sort_by(|a, b| b.share.total_cmp(&a.share));
        Ok((parts, held_out))
    }

    fn is_precise(&self, held_out: &HeldOut) -> bool {
        let guess = held_out.baselines.guess;
        match self.problem.score(&held_out.rows, &held_out.outputs, false) {
            Score::Regression(score) => score.errors.rmse.powi(2) < PRECISE * guess * guess,
            classes => 1.0 - classes.headline() < PRECISE * (1.0 - guess),
        }
    }
}

/// Adds a part to one of its kind, if there is one. A line comes out the same in every race.
fn join(parts: &mut Vec<Part>, part: Part) {
    match parts.iter_mut().find(|own| own.candidate.describe(1) == part.candidate.describe(1)) {
        Some(own) => {
            own.share += part.share;
            own.members.extend(
                part.members.into_iter().filter(|_| part.candidate.family > Family::Linear),
            );
        }
        None => parts.push(part),
    }
}
