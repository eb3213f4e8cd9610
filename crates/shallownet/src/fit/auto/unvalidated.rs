//! What `auto` does when no row is held out.

use shallownet_core::{Activation, Algorithm, Init, LmOptions, Run, Stop};

use super::candidates::{Candidate, Family, Sizes};
use super::{Auto, Part};
use crate::fit::learner::Design;
use crate::model::Scaler;
use crate::{Error, Member, Score, Task};

/// The share of the variance that a curve must explain to count as fitting.
const FITS: f64 = 0.97;
/// A network with a weight for every row fits noise too, so it displaces no curve that explains this.
const ROUGHLY_FITS: f64 = 0.85;

impl Auto<'_> {
    /// Goes by the table's size alone.
    pub(super) fn by_size(&self, sizes: &Sizes) -> Result<Vec<Part>, Error> {
        let regress = self.problem.target.task() == Task::Regress;
        let wanted = if regress && self.problem.trained <= 1000 {
            Family::Tanh
        } else {
            Family::LowFrequency
        };
        let allowed =
            self.candidates(sizes)?.into_iter().filter(|candidate| self.allows(candidate));
        let Some(mut candidate) = allowed.max_by_key(|candidate| {
            (candidate.family == wanted, candidate.weights(), candidate.family)
        }) else {
            return Ok(Vec::new());
        };
        if candidate.family == Family::LowFrequency && self.problem.trained < 2000 {
            // With nothing to say when to stop, a small table is safer with fewer cycles.
            candidate.budgets.truncate(2);
        }
        let members = self.copies_allowed(&candidate, 3);
        self.progress.plan(members as f64 * candidate.work());
        let (members, runs): (Vec<Member>, Vec<Run>) =
            self.refit(&[(&candidate, candidate.epochs(), members)])?.into_iter().flatten().unzip();
        let run = runs.into_iter().next().ok_or(shallownet_core::Error::Diverged { epoch: 0 })?;
        Ok(vec![Part { candidate, share: 1.0, members, run }])
    }

    /// The simplest model that fits the rows, or failing that the one that comes nearest.
    pub(super) fn simplest_that_fits(&self, sizes: &Sizes) -> Result<Vec<Part>, Error> {
        let (problem, rows) = (self.problem, self.problem.training_rows());
        let regress = problem.target.task() == Task::Regress;
        let widths: &[usize] =
            if regress { &[1, 2, 3] } else { &[2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128] };
        let simplest_first = std::iter::once(sizes.linear(if regress { 0.0 } else { 0.001 }))
            .chain(widths.iter().map(|&units| self.exact(units)));
        let mut best: Option<(f64, Part)> = None;
        let mut work_left = 1.5e12;
        self.progress.plan(work_left);
        for mut candidate in simplest_first.filter(|candidate| self.allows(candidate)) {
            candidate.design.inputs = self.recipe.scaler(candidate.design.inputs);
            candidate.design.outputs = self.recipe.scaler(candidate.design.outputs);
            let work = candidate.work();
            let tries = if candidate.family == Family::Linear {
                1
            } else {
                ((2e10 / work) as usize).clamp(2, 8)
            };
            work_left -= work * tries as f64;
            let saturated = regress && candidate.weights() >= rows.len() * problem.target.width();
            let is_enough = |loss: f64| {
                saturated && loss <= FITS - ROUGHLY_FITS
                    || work_left < 0.0
                    || self.progress.cancelled()
            };
            if best.as_ref().is_some_and(|(loss, _)| is_enough(*loss)) {
                break;
            }
            for (member, mut run) in
                self.refit(&[(&candidate, candidate.epochs(), tries)])?.into_iter().flatten()
            {
                let loss = match problem.score(
                    &rows,
                    &problem.outputs(std::slice::from_ref(&member), &rows)?,
                    false,
                ) {
                    Score::Classification(score) => score.errors as f64,
                    Score::Regression(score) => (FITS - score.errors.r2.unwrap_or(1.0)).max(0.0),
                };
                if loss == 0.0 && !regress {
                    run.stop = Stop::Converged;
                }
                if best.as_ref().is_none_or(|(least, _)| loss < 0.8 * least) {
                    best = Some((
                        loss,
                        Part {
                            candidate: candidate.clone(),
                            share: 1.0,
                            members: vec![member],
                            run,
                        },
                    ));
                }
            }
            if best.as_ref().is_some_and(|(loss, _)| *loss == 0.0) {
                break;
            }
        }
        Ok(best.into_iter().map(|(_, part)| part).collect())
    }

    /// A tanh layer with just enough decay to keep its curve smooth between the rows.
    fn exact(&self, units: usize) -> Candidate {
        let lm = Algorithm::LevenbergMarquardt(LmOptions {
            damping: 1.0,
            min_gradient: 1e-6,
            ..Default::default()
        });
        let mut design =
            Design::new(self.problem, &[(units, Activation::Tanh)], Init::NguyenWidrow, lm);
        (design.decay, design.inputs) = (0.002 / self.problem.trained as f64, Scaler::Range);
        let (weights, rows) = (design.layout.weight_count() as f64, self.problem.trained as f64);
        let mut work_per_epoch =
            3.0 * weights * weights * (rows * self.problem.target.width() as f64 + weights);
        let mut epochs = 150;
        if weights > 400.0 {
            (design.algorithm, work_per_epoch, epochs) =
                (Algorithm::Lbfgs(Default::default()), 20.0 * weights * rows, 3000);
        }
        Candidate {
            family: Family::Tanh,
            design,
            budgets: vec![epochs],
            most_rows: usize::MAX,
            work_per_epoch,
            needs_precision: false,
        }
    }
}
