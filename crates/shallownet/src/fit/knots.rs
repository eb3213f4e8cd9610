//! Where the ramps of a piecewise-linear embedding begin and end (Gorishniy et al. 2022).

use shallownet_core::{Embedding, Network, Waveform};

use crate::problem::Problem;
use crate::statistics::evenly;
use crate::{Error, Scaling};

const MOST_ROWS: usize = 4000;
/// In scaled units. A steeper ramp would magnify the rounding of its input.
const NARROWEST: f64 = 0.004;
/// The first channel starts as a value's rank, over this range, which evens out a long tail.
const RANKS: f64 = 4.0;

/// `network`, with any ramps laid between the quantiles of the scaled `rows`.
pub(super) fn placed(
    network: Network,
    problem: &Problem,
    rows: &[usize],
    scaling: &Scaling,
) -> Result<Network, Error> {
    let layout = network.layout();
    let Some(Embedding { inputs, waves, form: Waveform::Ramp }) = &layout.embedding else {
        return Ok(network);
    };
    let values = scaling.scaled(problem.features(), &evenly(rows, MOST_ROWS), |value| value);
    let mut weights = network.weights().to_vec();
    let ramps = weights[layout.inputs..].as_chunks_mut::<{ Embedding::WEIGHTS_PER_WAVE }>().0;
    for (&input, ramps) in inputs.iter().zip(ramps.chunks_mut(*waves)) {
        let knots = knots(values[input..].iter().step_by(layout.inputs).copied().collect(), *waves);
        let (used, spare) = ramps.split_at_mut(knots.len() - 1);
        let count = used.len() as f64;
        for (ramp, ends) in used.iter_mut().zip(knots.windows(2)) {
            // Each runs away from the median, so that a typical value gives zeros.
            let (from, to) =
                if ends[0] + ends[1] < 0.0 { (ends[1], ends[0]) } else { (ends[0], ends[1]) };
            (ramp[0], ramp[1]) = (1.0 / (to - from), from / (from - to));
            ramp[2..].iter_mut().for_each(|drawn| *drawn *= 0.5 * (*waves as f64 / count).sqrt());
            ramp[2] += RANKS.copysign(to - from) / count;
        }
        spare.fill(Default::default());
    }
    Ok(Network::new(layout.clone(), weights)?)
}

/// Quantiles that bound up to `most` ramps. Where many coincide, finer ones are taken.
fn knots(mut values: Vec<f64>, most: usize) -> Vec<f64> {
    values.sort_unstable_by(f64::total_cmp);
    let quantiles = |quarters: usize| {
        let parts = quarters * most / 4;
        let mut own = Vec::from_iter((0..=parts).map(|at| values[at * (values.len() - 1) / parts]));
        own.dedup_by(|later, earlier| *later - *earlier < NARROWEST);
        own
    };
    let finer = [5, 6, 8, 12, 20, 40, 120].into_iter().map(quantiles);
    finer.take_while(|own| own.len() <= most + 1).last().unwrap_or_else(|| quantiles(4))
}
