//! Which inputs matter, and which give the answer away.

use shallownet_core::{Rows, Seed, Threads};

use super::Measure;
use crate::encoder::Truth;
use crate::model::mean_outputs;
use crate::problem::{Cells, Line, Problem};
use crate::score::score;
use crate::statistics::{evenly, variance};
use crate::validation::HeldOut;
use crate::validation::sample;
use crate::{Bounds, Error, Score, Task};
use crate::{Message, Setting, message};

/// The multiplications that importance may take.
const WORK: usize = 4_000_000_000;

/// For each input, how much worse `measure` gets on held-out rows when that column is shuffled.
/// The greatest come first.
pub(crate) fn importance(
    problem: &Problem,
    held_out: &HeldOut,
    measure: Measure,
    seed: Seed,
    threads: &Threads,
) -> Result<Vec<(String, f64)>, Error> {
    let (inputs, width) = (&problem.encoder.inputs, problem.features().width());
    let weights: usize =
        held_out.members.iter().flatten().map(|member| member.parameters() + 10 * width).sum();
    let per_fold = (WORK / weights / inputs.len()).min(4000 / held_out.folds.len());
    if per_fold < 4 {
        return Ok(Vec::new());
    }
    // A small fold is shuffled several times over, to steady the figure.
    let rows_of =
        |test: &[usize]| sample(test, per_fold, seed).repeat((per_fold / test.len()).clamp(1, 5));
    let samples: Vec<Vec<usize>> = held_out.folds.iter().map(|fold| rows_of(&fold.test)).collect();
    let rows = samples.concat();
    let gathered: Vec<Vec<f64>> = samples.iter().map(|own| problem.gather(own)).collect();
    let score_shuffling = |places: Vec<usize>| -> Result<f64, Error> {
        let (mut outputs, mut random) = (Vec::new(), seed.random());
        for (own, members) in gathered.iter().zip(&held_out.members) {
            let mut features = own.clone();
            for line in features.chunks_mut(width) {
                let donor = held_out.rows[random.below(held_out.rows.len())];
                places.iter().for_each(|&place| line[place] = problem.features().get(donor, place));
            }
            outputs.extend(mean_outputs(members, Rows::new(&features, width)?)?);
        }
        Bounds::hold_all(&problem.bounds, &mut outputs);
        Ok(match measure {
            Measure::Rmse => problem.score(&rows, &outputs, false).headline(),
            Measure::Accuracy => -problem.score(&rows, &outputs, false).headline(),
            Measure::LogLoss => problem.trained_log_loss(&rows, &outputs),
        })
    };
    let intact = score_shuffling(Vec::new())?;
    let scores = threads
        .map((0..inputs.len()).collect(), |input| score_shuffling(problem.encoder.places(input)));
    let named = inputs
        .iter()
        .zip(scores)
        .map(|(input, score)| Ok((input.name.clone(), score? - intact + 0.0)));
    let mut named = named.collect::<Result<Vec<_>, Error>>()?;
    named.sort_by(|a, b| b.1.total_cmp(&a.1));
    Ok(named)
}

impl Problem<'_> {
    /// With the weights of training, since balanced probabilities are right only for balanced classes.
    fn trained_log_loss(&self, rows: &[usize], outputs: &[f64]) -> f64 {
        let weights: Vec<f64> = rows.iter().map(|&row| self.weight(row)).collect();
        let truth = self.truth.take(rows.iter().copied());
        match score((&self.target, self.decision), &truth, outputs, Some(&weights), true) {
            Score::Classification(score) => score.log_loss.unwrap_or(0.0),
            Score::Regression(_) => 0.0,
        }
    }
}

/// A note for each input that alone all but gives the target, as a leak would. Where little else was
/// recorded, and that says nothing of the target, it is the reading of a calibration.
pub(crate) fn leak_notes(problem: &Problem, seed: Seed) -> Result<Vec<Message>, Error> {
    let (inputs, found) = (&problem.encoder.inputs, target_leaks(problem, seed));
    if !found.is_empty() && inputs.len() - found.len() < 3 {
        let others = (0..inputs.len()).filter(|input| !found.contains(input));
        let places: Vec<usize> = others.flat_map(|input| problem.encoder.places(input)).collect();
        let rows = evenly(&problem.training_rows(), 4000);
        let loss = |places: &[usize]| -> Result<f64, Error> {
            let errors = Line::fit(problem, places, &rows)?.errors(&rows)?;
            Ok(errors.iter().map(|own| variance(own)).sum())
        };
        let by_chance = (3 * places.len() + 6) as f64 / rows.len() as f64;
        if loss(&places)? >= (0.9 - by_chance) * loss(&[])? {
            return Ok(Vec::new());
        }
    }
    let note = |&at: &usize| {
        let name = &inputs[at].name;
        message!(
            "{name:?} alone all but gives the target away; if it is not known before the target is, leave it out with {}",
            Setting::Ignore
        )
    };
    // The date of a log's row is always known in advance.
    let dates = || problem.clocks.iter().filter(|clock| clock.is_calendar);
    let leaks = found.iter().filter(|&&at| dates().all(|clock| clock.name != inputs[at].name));
    Ok(leaks.take(5).map(note).collect())
}

/// The inputs from which alone a row's neighbour all but gives its target.
fn target_leaks(problem: &Problem, seed: Seed) -> Vec<usize> {
    let (features, inputs) = (problem.features(), &problem.encoder.inputs);
    let mut rows =
        sample(&problem.training_rows(), (2_000_000 / features.width()).clamp(100, 4000), seed);
    if inputs.len() < 2 || rows.len() < 20 {
        return Vec::new();
    }
    seed.random().shuffle(&mut rows);
    let unlikeness = |order: &[usize]| -> f64 {
        let apart = |pair: &[usize]| match &problem.truth {
            Truth::Classes { codes, .. } => f64::from(codes[pair[0]] != codes[pair[1]]),
            Truth::Values { values, width } => (0..*width)
                .map(|at| (values[pair[0] * width + at] - values[pair[1] * width + at]).powi(2))
                .sum(),
        };
        order.windows(2).map(apart).sum()
    };
    // Even the target itself differs from one neighbour to the next.
    let (mut perfect, width) = (rows.clone(), problem.target.width());
    perfect.sort_by(|&a, &b| match &problem.truth {
        Truth::Classes { codes, .. } => codes[a].cmp(&codes[b]),
        Truth::Values { values, .. } => values[a * width].total_cmp(&values[b * width]),
    });
    let (least, chance) = (unlikeness(&perfect), unlikeness(&rows));
    let slack = if problem.target.task() == Task::Classify { 0.03 } else { 0.005 };
    let cells = Cells::all(problem);
    let gives_away = |&index: &usize| {
        let mut keyed = Vec::from_iter(rows.iter().map(|&row| (cells.get(row, index), row)));
        keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
        let order = Vec::from_iter(keyed.into_iter().map(|(_, row)| row));
        unlikeness(&order) - least <= slack * (chance - least) && chance > 5.0 * least
    };
    (0..inputs.len()).filter(gives_away).collect()
}
