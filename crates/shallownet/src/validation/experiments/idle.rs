//! Repeats that differ in inputs of no consequence, such as the number of a replicate, the operator,
//! or the room's temperature.

use shallownet_core::Seed;

use super::{FEWEST_HEAPS, exactly_alike, firsts, near, numbered, share_repeated};
use crate::problem::{Cells, Problem};
use crate::statistics::{evenly, explained_by_bands, mean, median, variance};

const MOST_INPUTS: usize = 64;
const MOST_ANCHORS: usize = 4;
const SAMPLE: usize = 4096;

/// Each row's experiment, if most rows have repeats once some inputs are passed over.
/// `graded` are the inputs that are not discrete.
pub(super) fn repeats(
    problem: &Problem,
    cells: &Cells,
    graded: &[usize],
    seed: Seed,
) -> Option<Vec<usize>> {
    if cells.inputs() > MOST_INPUTS {
        return None;
    }
    // What makes an experiment may be the graded inputs, those that are held from one row to the
    // next, or those that are equal wherever one of them is.
    let rows = problem.trained;
    let neighbours: Vec<[usize; 2]> = (1..rows).map(|row| [row - 1, row]).collect();
    let mut cores = vec![(graded.to_vec(), true), (held(cells, &neighbours, rows), true)];
    for anchor in evenly(graded, MOST_ANCHORS) {
        let alike = exactly_alike(&cells.only(&[anchor]), rows);
        if share_repeated(&alike) >= 0.8 {
            let pairs = alike.into_iter().zip(0..).filter(|(first, row)| first != row);
            cores.push((
                held(cells, &pairs.map(<[usize; 2]>::from).collect::<Vec<_>>(), rows),
                false,
            ));
        }
    }
    cores.dedup_by(|later, earlier| later.0 == earlier.0);
    cores.retain(|(core, _)| {
        core.len() < cells.inputs() && core.iter().any(|own| graded.contains(own))
    });
    cores.into_iter().find_map(|(core, may_be_near)| {
        let own = cells.only(&core);
        let mut units = exactly_alike(&own, rows);
        if may_be_near && share_repeated(&units) < 0.8 {
            near::join(&own, &mut units, seed);
        }
        // One input repeats whenever it is rounded, so it shows an experiment only in short runs.
        let runs = units.chunk_by(|a, b| a == b).count();
        if core.len() == 1 && (3 * runs > 2 * rows || 10 * runs < rows) {
            return None;
        }
        let others = (0..cells.inputs()).filter(|input| !core.contains(input));
        parted_by_what_matters(problem, cells, units, others)
    })
}

/// The inputs that differ far less within at least a third of `pairs` than between any two rows.
fn held(cells: &Cells, pairs: &[[usize; 2]], rows: usize) -> Vec<usize> {
    let (pairs, mut random) = (evenly(pairs, 1001), Seed(0).random());
    let is_held = |&input: &usize| {
        let step = |a, b| (cells.get(a, input) - cells.get(b, input)).abs().max(0.0);
        let strangers: Vec<f64> = pairs.iter().map(|&[a, _]| step(a, random.below(rows))).collect();
        let tiny = median(&strangers) / 8.0;
        let share = |steps: &[f64]| {
            steps.iter().filter(|&&own| own <= tiny).count() as f64 / steps.len() as f64
        };
        let own: Vec<f64> = pairs.iter().map(|&[a, b]| step(a, b)).collect();
        share(&own) - share(&strangers) >= (1.0 - share(&strangers)) / 3.0
    };
    (0..cells.inputs()).filter(is_held).collect()
}

/// `units`, parted by each of the `others` that bears on the target, if most rows still have
/// repeats with alike targets.
fn parted_by_what_matters(
    problem: &Problem,
    cells: &Cells,
    mut units: Vec<usize>,
    others: impl Iterator<Item = usize>,
) -> Option<Vec<usize>> {
    let mut within = Within::of(problem, &units)?;
    for input in others {
        let cell = |row: usize| cells.get(row, input).max(f64::MIN);
        if within.depend_on(cell) {
            let keys = units.iter().enumerate().map(|(row, &unit)| (unit, cell(row).to_bits()));
            units = numbered(&keys.collect::<Vec<_>>());
            within = Within::of(problem, &units)?;
        }
    }
    within.are_small.then_some(units)
}

/// How the targets of some repeated rows differ from their own experiment's mean.
struct Within {
    rows: Vec<usize>,
    /// For each of a few outputs, those differences, and the targets themselves.
    series: Vec<Vec<f64>>,
    /// Whether repeats are much more alike than other rows.
    are_small: bool,
}

impl Within {
    /// `None` unless there are many experiments, and most rows have repeats.
    fn of(problem: &Problem, units: &[usize]) -> Option<Self> {
        if share_repeated(units) < 0.8 || firsts(units).len() < FEWEST_HEAPS {
            return None;
        }
        let mut order = Vec::from_iter(0..units.len());
        order.sort_by_key(|&row| units[row]);
        let all = order.chunk_by(|&a, &b| units[a] == units[b]).filter(|own| own.len() > 1);
        let all: Vec<&[usize]> = all.collect();
        let repeats = evenly(&all, (all.len() * SAMPLE / units.len()).max(FEWEST_HEAPS));
        let (rows, width) = (repeats.concat(), problem.target.width());
        let (mut series, mut are_small) = (Vec::new(), true);
        for output in evenly(&Vec::from_iter(0..width), 8) {
            let centred = |rows: &&[usize]| {
                let own = problem.answers_for(output, rows);
                let centre = mean(&own);
                own.into_iter().map(move |answer| answer - centre)
            };
            let answers = problem.answers_for(output, &rows);
            let own: Vec<f64> = repeats.iter().flat_map(centred).collect();
            let scatter = variance(&own) * rows.len() as f64 / (rows.len() - repeats.len()) as f64;
            are_small &= scatter <= 0.6 * variance(&answers);
            series.extend([own, answers]);
        }
        Some(Self { rows, series, are_small })
    }

    fn depend_on(&self, cell: impl Fn(usize) -> f64) -> bool {
        let keys: Vec<f64> = self.rows.iter().map(|&row| cell(row)).collect();
        self.series.iter().any(|own| {
            let (explained, chance) = explained_by_bands(&keys, own, 6);
            explained > 0.1 + 5.0 * chance
        })
    }
}
