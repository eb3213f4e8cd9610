//! Training the default model again, if its errors show what the table alone did not.

use shallownet_core::Seed;

use super::follower::Account;
use super::local::Local;
use super::{Trained, amounts, auto, plain};
use crate::analysis::suspects::Evidence;
use crate::problem::Problem;
use crate::progress::Progress;
use crate::validation::HeldOut;
use crate::validation::{Plan, Scheme, Splitter};
use crate::{Error, Member, ModelKind, ModelSpec, Recipe, Task};

const MOST_ROUNDS: usize = 4;
/// Past this many rows, those that no fold tested are judged only at a glance.
const MOST_JUDGED_ROWS: usize = 200_000;

/// The model, and the rows whose targets are wild. Only the default model does without those.
pub(super) fn train(
    recipe: &Recipe,
    problem: &mut Problem,
    plan: &mut Plan,
    progress: &Progress,
    account: &mut Account,
) -> Result<(Trained, Vec<usize>), Error> {
    let (is_default, is_quantity) =
        (recipe.model.kind() == ModelKind::Auto, problem.target.task() == Task::Regress);
    // Rows that were set aside and proved ordinary.
    let mut cleared = Vec::new();
    for round in 1.. {
        if is_default && recipe.target.bounds.is_none() {
            problem.bounds = amounts::natural_bounds(problem)?;
        }
        if problem.has_effects() {
            let (folds, seed) = (Splitter::new(problem, plan, recipe).folds(), Seed(recipe.seed));
            problem.cross_fit(folds, &plan.units, seed.child(7))?;
        }
        let splitter = Splitter::new(problem, plan, recipe);
        let local = Local { recipe, problem, splitter: &splitter, progress };
        let trained = match &recipe.model {
            ModelSpec::Auto(spec) => auto::train(recipe, spec, problem, &splitter, progress)?,
            ModelSpec::Rbf(spec) => local.radial(spec)?,
            ModelSpec::Lvq(spec) => local.lvq(spec)?,
            ModelSpec::Dynamic(..) => {
                return Err(Error::Setting(
                    "a dynamic model is fitted to a table, not a matrix".into(),
                ));
            }
            ModelSpec::Perceptron(..) | ModelSpec::Adaline(..) | ModelSpec::Mlp(..) => {
                plain::train(recipe, problem, &splitter, progress, account)?
            }
        };
        let held_out = trained.held_out.as_ref();
        if !is_quantity
            || progress.cancelled()
            || round == MOST_ROUNDS
            || !is_default && held_out.is_none()
        {
            return Ok((trained, problem.suspects.clone()));
        }

        let (rows, outputs) = opinions(problem, &trained.members, held_out)?;
        let is_log = plan.scheme == Scheme::Ordered;
        let evidence =
            Evidence { problem, rows: &rows, outputs: &outputs, units: &plan.units, is_log };
        if !is_default {
            return Ok((trained, evidence.certain()));
        }
        let mut fresh = evidence.doubtful();
        fresh.retain(|row| !problem.is_suspect(*row) && !cleared.contains(row));
        // While other slips still spoil the model, it cannot clear a row.
        if fresh.is_empty() && !problem.suspects.is_empty() {
            let sure = evidence.certain();
            cleared.extend(problem.suspects.iter().filter(|row| sure.binary_search(row).is_err()));
        }
        let mut wild = [&problem.suspects[..], &fresh].concat();
        wild.retain(|row| !cleared.contains(row));
        wild.sort_unstable();

        let width = problem.target.width();
        let errors = |output: usize| {
            let mut errors = vec![f64::NAN; problem.trained];
            for (&row, said) in
                held_out.iter().flat_map(|own| own.rows.iter().zip(own.outputs.chunks(width)))
            {
                if let Some(error) = errors.get_mut(row) {
                    *error = problem.truth.get(row, output, width) - said[output];
                }
            }
            errors
        };
        let errors: Vec<Vec<f64>> = (0..width.min(8)).map(errors).collect();
        if wild == problem.suspects && !plan.heed_drift(problem, recipe, &errors)? {
            return Ok((trained, wild));
        }
        problem.suspects = wild;
    }
    unreachable!("the last round returns")
}

/// Training rows in order, and what is said of each: by a model that never saw it, if there is one.
fn opinions(
    problem: &Problem,
    members: &[Member],
    held_out: Option<&HeldOut>,
) -> Result<(Vec<usize>, Vec<f64>), Error> {
    let width = problem.target.width();
    let tested =
        held_out.into_iter().flat_map(|own| own.rows.iter().zip(own.outputs.chunks(width)));
    let mut said: Vec<Option<&[f64]>> = vec![None; problem.trained];
    tested.filter(|own| *own.0 < problem.trained).for_each(|(&row, own)| said[row] = Some(own));
    let step = problem.trained.div_ceil(MOST_JUDGED_ROWS);
    let is_judged = |&row: &usize| row % step == 0 || problem.is_suspect(row);
    let others: Vec<usize> =
        (0..problem.trained).filter(|row| said[*row].is_none() && is_judged(row)).collect();
    let outputs = problem.outputs(members, &others)?;
    others.iter().zip(outputs.chunks(width)).for_each(|(&row, own)| said[row] = Some(own));
    let rows = (0..problem.trained).filter(|&row| said[row].is_some()).collect();
    Ok((rows, said.into_iter().flatten().flatten().copied().collect()))
}
