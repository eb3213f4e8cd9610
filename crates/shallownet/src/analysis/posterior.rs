//! Where the default model may be wrong for want of rows: draws from a Gaussian process over its
//! errors, in random features (Rahimi and Recht 2007) so that no row is kept.

use shallownet_core::{Activation, Layout, Mat, Network, Ridge, Rows, Seed};

use crate::model::{Posterior, Scaler};
use crate::problem::Problem;
use crate::statistics::{dot, evenly, mean};
use crate::wording::rounded;
use crate::{Error, Member, Model, Scaling};

const UNITS: usize = 128;
const MOST_FEATURES: usize = 100;
const MOST_OUTPUTS: usize = 16;
/// How many of a unit's half-widths it takes to cross half of the inputs' ranges.
const FREQUENCIES: [f64; 4] = [1.0, 1.6, 2.5, 4.0];
/// The noise's variance, where the signal's is about 40.
const PENALTIES: [f64; 4] = [0.01, 0.1, 1.0, 8.0];

pub(super) fn posterior(
    problem: &Problem,
    model: &Model,
    seed: Seed,
) -> Result<Option<Posterior>, Error> {
    let (width, outputs) = (problem.features().width(), problem.target.width());
    if width > MOST_FEATURES || outputs > MOST_OUTPUTS {
        return Ok(None);
    }
    let (rows, seed) = (evenly(&problem.training_rows(), 1000), seed.child(9));
    let scaling = Scaling::fit(problem.features(), &rows, Scaler::Range);
    let scaled = scaling.scaled(problem.features(), &rows, |value| value);
    let answers: Vec<Vec<f64>> = (0..outputs).map(|at| problem.answers_for(at, &rows)).collect();
    let centres: Vec<f64> = answers.iter().map(|own| mean(own)).collect();
    let centred = Mat::from_fn(rows.len(), outputs, |row, at| answers[at][row] - centres[at]);

    // The targets choose the kernel, since a network may leave no error at its own rows.
    let mut best: Option<(f64, Network, Ridge, f64)> = None;
    for frequency in FREQUENCIES {
        let units = gaussian_units(width, frequency, seed)?;
        let responses = units.predict(Rows::new(&scaled, width)?)?;
        let design = Mat::from_fn(rows.len(), UNITS, |row, unit| responses[row * UNITS + unit]);
        let Some(first) = Ridge::new(design, 1.0) else { continue };
        for penalty in PENALTIES {
            let Some(ridge) = first.with_penalty(penalty) else { continue };
            let evidence: f64 = ridge.evidence(&centred).iter().map(|own| own.1).sum();
            if evidence.is_finite() && best.as_ref().is_none_or(|best| evidence > best.0) {
                best = Some((evidence, units.clone(), ridge, penalty));
            }
        }
    }
    let Some((_, units, ridge, penalty)) = best else { return Ok(None) };
    let amplitudes: Vec<f64> = ridge.evidence(&centred).iter().map(|own| own.0).collect();

    let said = problem.outputs(&model.members, &rows)?;
    let errors = |row: usize, at: usize| answers[at][row] - said[row * outputs + at];
    let corrections = ridge.solve(&Mat::from_fn(rows.len(), outputs, errors));
    // Matheron's rule: a draw from the prior, less what noisy rows would have told of it.
    let mut random = seed.child(1).random();
    let prior = Mat::from_fn(UNITS, Posterior::DRAWS, |_, _| random.normal());
    let exact = ridge.predict(&prior);
    let noisy = |row: usize, draw: usize| exact[(row, draw)] + penalty.sqrt() * random.normal();
    let told = ridge.solve(&Mat::from_fn(rows.len(), Posterior::DRAWS, noisy));

    let mut weights = units.weights().to_vec();
    for output in 0..outputs + Posterior::DRAWS {
        weights.extend((0..UNITS).map(|unit| match output.checked_sub(outputs) {
            None => short(corrections[(unit, output)]),
            Some(draw) => short(prior[(unit, draw)] - told[(unit, draw)]),
        }));
        weights.push(0.0);
    }
    let layers = [(UNITS, Activation::Gaussian), (outputs + Posterior::DRAWS, Activation::Linear)];
    let network = Network::new(Layout::new(width, layers), weights)?;
    let network = Member::new(scaling, network, Scaling::none(layers[1].0));
    Ok(Some(Posterior { network, amplitudes }))
}

/// Ridges through random points. Together they make a rational quadratic kernel.
fn gaussian_units(width: usize, frequency: f64, seed: Seed) -> Result<Network, Error> {
    let (mut random, deviation) = (seed.random(), frequency / (width as f64).sqrt());
    let unit = |_| {
        let mut weights: Vec<f64> = (0..width).map(|_| deviation * random.normal()).collect();
        let point: Vec<f64> = (0..width).map(|_| random.within(1.5)).collect();
        weights.push(random.within(1.0) - dot(&weights, &point));
        weights
    };
    let weights = (0..UNITS).flat_map(unit).map(short).collect();
    Ok(Network::new(Layout::new(width, [(UNITS, Activation::Gaussian)]), weights)?)
}

/// More digits would only swell the file.
pub(super) fn short(value: f64) -> f64 {
    rounded(value, 4).parse().unwrap_or(value)
}
