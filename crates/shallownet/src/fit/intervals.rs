//! Learning intervals from held-out errors (normalised conformal prediction, Papadopoulos et al. 2008).

use shallownet_core::{
    Activation, AdamOptions, Algorithm, Batch, Dataset, Init, Layout, Network, Rows, Schedule,
    Seed, Stopping, Threads, Trainer, Training,
};

use super::folds::sample;
use super::held_out::HeldOut;
use super::problem::Problem;
use crate::model::{Intervals, Spread, mean_outputs};
use crate::{Error, Member, Scaling};

/// Fewer rows cannot show where errors are large.
const FEWEST_ROWS: usize = 60;
const MOST_ROWS: usize = 10_000;
const MOST_QUANTILES: usize = 1_000;
const PARTS: usize = 3;

pub(super) fn intervals(
    problem: &Problem,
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
    let truths = rows
        .clone()
        .flat_map(|row| (0..width).map(move |output| problem.truth.get(row, output, width)));
    let mut errors: Vec<f64> =
        truths.zip(&outputs).map(|(truth, output)| (truth - output).abs()).collect();

    let mut difficulty = Vec::new();
    if chosen.len() >= FEWEST_ROWS {
        let clues = Intervals::clues(problem.features(), rows, &outputs, width);
        let (members, roots) = learn_difficulty(
            Rows::new(&clues, clues.len() / chosen.len())?,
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
        (1..=kept).map(|step| own[(step * own.len()).div_ceil(kept) - 1]).collect()
    };
    Ok(Intervals { rows: chosen.len(), errors: (0..width).map(quantiles).collect(), difficulty })
}

/// Small networks that predict the root of an error, and what they say of rows that they did not see.
/// They are dropped if those rows show no skill.
fn learn_difficulty(
    clues: Rows,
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
        let rows: Vec<usize> = (0..count).filter(|row| row % PARTS != part).collect();
        let scaling = Scaling::fit(clues, &rows, Spread::Robust);
        let targets: Vec<f64> =
            rows.iter().flat_map(|row| &roots[row * width..][..width]).copied().collect();
        let inputs = scaling.scaled(clues, &rows, |value| value as f32);
        let epochs = if count < 3000 { 40 } else { 20 };
        let schedule = Schedule::Waves { first: epochs, total: 2 * epochs };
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
    let unseen: Vec<f64> = (0..roots.len()).map(|at| parts[at / width % PARTS].1[at]).collect();

    let dot = |left: &[f64], right: &[f64]| left.iter().zip(right).map(|(a, b)| a * b).sum::<f64>();
    let correlation = dot(&unseen, &roots) / (dot(&unseen, &unseen) * dot(&roots, &roots)).sqrt();
    if correlation.is_nan() || correlation * (count as f64).sqrt() < 2.0 {
        return Ok((Vec::new(), vec![1.0; roots.len()]));
    }
    let trust = (dot(&unseen, &roots) / dot(&unseen, &unseen)).min(1.0);
    let outputs =
        Scaling { centre: vec![1.0; width], spread: vec![trust; width], ..Scaling::none(width) };
    let trusted = |(member, _): &(Member, _)| {
        Member::new(member.input_scaling().clone(), member.network().clone(), outputs.clone())
            .with_share(1.0 / PARTS as f64)
    };
    Ok((
        parts.iter().map(trusted).collect(),
        unseen.iter().map(|said| 1.0 + trust * said).collect(),
    ))
}
