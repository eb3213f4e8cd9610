//! Learning intervals from held-out errors (normalised conformal prediction, Papadopoulos et al. 2008).

use shallownet_core::{
    Activation, AdamOptions, Algorithm, Batch, Dataset, Init, Layout, Network, Rows, Schedule,
    Seed, Stopping, Threads, Trainer, Training,
};

use crate::model::{Intervals, Scaler, mean_outputs};
use crate::problem::Problem;
use crate::statistics::{dot, mean, variance};
use crate::validation::HeldOut;
use crate::validation::{Plan, Scheme, sample};
use crate::{Error, Member, Scaling};

/// Fewer rows cannot show where errors are large.
const FEWEST_ROWS: usize = 60;
const MOST_ROWS: usize = 10_000;
const MOST_QUANTILES: usize = 1_000;
const PARTS: usize = 3;
/// With this, the intervals of a random walk hold for a further quarter of its length.
const DRIFT: f64 = 1.7;

pub(crate) fn intervals(
    (problem, plan): (&Problem, &Plan),
    held_out: &HeldOut,
    seed: Seed,
    threads: &Threads,
) -> Result<Intervals, Error> {
    let width = problem.target.width();
    let most = MOST_ROWS.min(5_000_000 / problem.features().width()).max(1000);
    let chosen = sample(&(0..held_out.rows.len()).collect::<Vec<_>>(), most, seed);
    let outputs: Vec<f64> =
        chosen.iter().flat_map(|at| &held_out.outputs[at * width..][..width]).copied().collect();
    let rows = chosen.iter().map(|&at| held_out.rows[at]);
    let truths = rows.clone().flat_map(|row| problem.answers(row));
    let signed: Vec<f64> = truths.zip(&outputs).map(|(truth, output)| truth - output).collect();
    let mut errors: Vec<f64> = signed.iter().map(|error| error.abs()).collect();
    let clusters = plan.clusters(&rows.clone().collect::<Vec<_>>());

    let mut difficulty = Vec::new();
    if chosen.len() >= FEWEST_ROWS && clusters.contains(&(2 * PARTS)) {
        let clues = Intervals::clues(problem.features(), rows, &outputs, width);
        let (members, roots) = learn_difficulty(
            (Rows::new(&clues, clues.len() / chosen.len())?, &clusters),
            &errors,
            seed,
            threads,
        )?;
        errors
            .iter_mut()
            .zip(roots)
            .for_each(|(error, root)| *error /= Intervals::difficulty_from(root));
        difficulty = members;
    }
    let quantiles = |output: usize| {
        let mut own: Vec<f64> = errors.iter().skip(output).step_by(width).copied().collect();
        own.sort_unstable_by(f64::total_cmp);
        let kept = own.len().min(MOST_QUANTILES);
        let room = match plan.scheme {
            Scheme::Ordered => room_for_drift(signed.iter().skip(output).step_by(width), &clusters),
            _ => 1.0,
        };
        (1..=kept).map(|step| room * own[(step * own.len()).div_ceil(kept) - 1]).collect()
    };
    Ok(Intervals { rows: chosen.len(), errors: (0..width).map(quantiles).collect(), difficulty })
}

/// How much wider a log's intervals must be. The part of its error that whole stretches share was
/// seen only a few times, and goes on growing after the last row.
fn room_for_drift<'a>(errors: impl Iterator<Item = &'a f64>, stretches: &[usize]) -> f64 {
    let errors: Vec<f64> = errors.copied().collect();
    let (mut shared, mut first) = (0.0, 0);
    for stretch in stretches.chunk_by(|a, b| a == b) {
        let own = &errors[first..first + stretch.len()];
        first += own.len();
        // Even independent errors leave a stretch's mean a little off zero.
        shared += own.len() as f64 * mean(own).powi(2) - variance(own);
    }
    let share = shared / errors.iter().map(|error| error * error).sum::<f64>();
    (1.0 + DRIFT * share.max(0.0)).sqrt()
}

/// Small networks that predict the root of an error, and what they say of rows that they did not see.
/// They are dropped if those rows show no skill.
fn learn_difficulty(
    (clues, clusters): (Rows, &[usize]),
    errors: &[f64],
    seed: Seed,
    threads: &Threads,
) -> Result<(Vec<Member>, Vec<f64>), Error> {
    let (count, width) = (clues.len(), errors.len() / clues.len());
    // The root makes errors near enough to normal for squared error to suit them.
    let mut roots: Vec<f64> = errors.iter().map(|error| error.sqrt()).collect();
    for output in 0..width {
        let mean = roots.iter().skip(output).step_by(width).sum::<f64>() / count as f64;
        roots
            .iter_mut()
            .skip(output)
            .step_by(width)
            .for_each(|root| *root = if mean > 0.0 { *root / mean - 1.0 } else { 0.0 });
    }
    let train_without = |part: usize| -> Result<(Member, Vec<f64>), Error> {
        let rows: Vec<usize> = (0..count).filter(|&row| clusters[row] % PARTS != part).collect();
        let scaling = Scaling::fit(clues, &rows, Scaler::Robust);
        let targets: Vec<f64> =
            rows.iter().flat_map(|row| &roots[row * width..][..width]).copied().collect();
        let inputs = scaling.scaled(clues, &rows, |value| value as f32);
        let epochs = if count < 3000 { 40 } else { 20 };
        let schedule = Schedule::CyclicCosine { first: epochs, total: 2 * epochs };
        let adam = AdamOptions {
            rate: 0.05,
            rate_per_layer: true,
            batch: Batch::Rows(32),
            schedule,
            ..Default::default()
        };
        let layout =
            Layout::new(clues.width(), [(16, Activation::Silu), (width, Activation::Linear)]);
        let network = Network::initial(
            layout,
            Init::Embedded { lowest: 1.0, highest: 1.0 },
            seed.child(part),
        )?;
        let decay = 1.0 / rows.len() as f64;
        let mut trainer =
            Trainer::new(network, Training { decay, seed, ..Algorithm::Adam(adam).into() })?;
        trainer.run(
            Dataset::new(Rows::single(&inputs, clues.width())?, Rows::new(&targets, width)?),
            Stopping::after(epochs),
        )?;
        let member = Member::new(scaling, trainer.into_network(), Scaling::none(width));
        let said = mean_outputs(std::slice::from_ref(&member), clues)?;
        Ok((member, said))
    };
    let parts = threads
        .map((0..PARTS).collect(), train_without)
        .into_iter()
        .collect::<Result<Vec<_>, _>>()?;
    let unseen: Vec<f64> =
        (0..roots.len()).map(|at| parts[clusters[at / width] % PARTS].1[at]).collect();

    let correlation = dot(&unseen, &roots) / (dot(&unseen, &unseen) * dot(&roots, &roots)).sqrt();
    // Repeats are no further evidence. A log's stretches are, since its rows differ in their clues.
    let independent = clusters.iter().max().map_or(0, |last| last + 1).max(count / 5);
    if correlation.is_nan() || correlation * (independent as f64).sqrt() < 2.0 {
        return Ok((Vec::new(), vec![1.0; roots.len()]));
    }
    let trust = (dot(&unseen, &roots) / dot(&unseen, &unseen)).min(1.0);
    let outputs =
        Scaling { centre: vec![1.0; width], spread: vec![trust; width], ..Scaling::none(width) };
    let trusted = |(member, _): &(Member, _)| {
        member.clone().with_output_scaling(outputs.clone()).with_share(1.0 / PARTS as f64)
    };
    Ok((
        parts.iter().map(trusted).collect(),
        unseen.iter().map(|said| 1.0 + trust * said).collect(),
    ))
}
