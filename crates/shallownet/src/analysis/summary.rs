//! Summarising the training rows, input by input.

use shallownet_core::Seed;

use super::posterior::{self, short};
use super::{relations, ties};
use crate::model::{Marginal, Summary};
use crate::problem::{Cells, Problem};
use crate::statistics::{mean, quantile, quasi_random};
use crate::{Domain, Error, Feature, Input, Kind, Model, ModelKind};

const LEVELS: usize = 32;

/// A fit with no held-out rows can be very quick, so its summary is of fewer rows.
pub(crate) fn summary(
    problem: &Problem,
    model: &Model,
    is_validated: bool,
    seed: Seed,
) -> Result<Option<Summary>, Error> {
    let (inputs, all) = (&problem.encoder.inputs, problem.trained);
    if model.is_dynamic() || inputs.len() > Summary::MOST_INPUTS {
        return Ok(None);
    }
    let most =
        if is_validated { 4096 } else { (all / 64).max((12_000 / inputs.len()).clamp(64, 256)) };
    let (count, mut random) = (all.min(most).min(200_000 / inputs.len()), seed.child(8).random());
    // One row from each stretch, since an even stride could keep step with a factorial design.
    let start = |at: usize| (at as u64 * all as u64 / count as u64) as usize;
    let rows: Vec<usize> =
        (0..count).map(|at| start(at) + random.below(start(at + 1) - start(at))).collect();
    let cells = Cells::all(problem);
    let column = |at: usize, rows: &[usize]| -> Vec<f64> {
        rows.iter().map(|&row| cell(problem, &inputs[at], row, cells.get(row, at))).collect()
    };
    let columns = Vec::from_iter((0..inputs.len()).map(|at| column(at, &rows)));
    let is_default = model.origin.model == ModelKind::Auto.name();
    let ends = |at: usize| {
        let answers = problem.answers_for(at, &problem.training_rows());
        [0.0, 1.0].map(|share| short(quantile(&answers, share)))
    };
    let has_intervals = model.intervals.is_some();
    Ok(Some(Summary {
        targets: (0..problem.target.width()).filter(|_| has_intervals).map(ends).collect(),
        marginals: inputs.iter().zip(&columns).map(|(input, own)| marginal(input, own)).collect(),
        relations: relations::relations(inputs, &columns),
        ties: ties::ties(inputs, &columns, |at| column(at, &Vec::from_iter(0..all))),
        posterior: if is_default { posterior::posterior(problem, model, seed)? } else { None },
    }))
}

/// A cell as the encoder takes it, from what [`Cells`] `read` of it.
fn cell(problem: &Problem, input: &Input, row: usize, read: f64) -> f64 {
    let cell = match (&input.values, input.features[0]) {
        (_, Feature::Value) => return read,
        // A clock that is kept only for its cycles.
        (&(Domain::Number { min, max } | Domain::Date { min, max }), _) => {
            return min + (max - min) * quasi_random(row % 4096, 0);
        }
        (_, Feature::Is(first)) => read - 1.0 + first as f64,
        _ if problem.has_effects() => read,
        _ => {
            let index =
                input.effects.first().and_then(|all| all.iter().position(|&own| own == read));
            index.map_or(f64::NAN, |index| index as f64)
        }
    };
    if cell < 0.0 { f64::NAN } else { cell }
}

fn marginal(input: &Input, cells: &[f64]) -> Marginal {
    let mut sorted: Vec<f64> = cells.iter().copied().filter(|cell| !cell.is_nan()).collect();
    sorted.sort_unstable_by(f64::total_cmp);
    let (rows, is_category) = (sorted.len(), input.kind() == Kind::Category);
    let whole = !is_category && sorted.iter().all(|cell| *cell == *cell as i64 as f64);
    // In a short table a band would be one row's own value, so values that never recur are pooled.
    if !is_category && (6..3 * LEVELS).contains(&rows) {
        let pooled = sorted.chunk_by(|a, b| a == b).count() > rows / 2;
        for group in (0..rows / 3).filter(|_| pooled) {
            let group = &mut sorted[group * rows / (rows / 3)..(group + 1) * rows / (rows / 3)];
            group.fill(mean(group));
        }
    }
    let bands = (LEVELS * rows + cells.len() / 2) / cells.len();
    // Positions count in parts of a row, so that bands weigh alike and keep the column's mean.
    let level = |band: usize| {
        let (from, to) = (band * rows, (band + 1) * rows);
        let middle = sorted[(from + to) / 2 / bands];
        let part = |row: usize| (to.min((row + 1) * bands) - from.max(row * bands)) as f64;
        let others = (from / bands..to.div_ceil(bands)).filter(|_| !is_category);
        middle + others.map(|row| (sorted[row] - middle) * part(row)).sum::<f64>() / rows as f64
    };
    Marginal { levels: (0..LEVELS).map(|at| (at < bands).then(|| level(at))).collect(), whole }
}
