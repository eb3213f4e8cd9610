//! Which rows are one experiment, measured more than once.
//!
//! A model that has seen one of them has all but seen the others, so they must share a fold.

mod idle;
mod near;

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};
use shallownet_core::{Seed, vectorised};

use crate::problem::{Cells, Problem};

/// A column of no more values than this holds settings, not measurements.
const MOST_LEVELS: usize = 12;
/// Fewer heaps of rows than this may be the levels of one setting.
const FEWEST_HEAPS: usize = MOST_LEVELS + 1;

pub(crate) struct Experiments {
    /// For each row, the first row of its experiment.
    pub units: Vec<usize>,
    /// The number of different rows of inputs.
    pub distinct: usize,
    /// Whether inputs repeat no more often than if each column were drawn by itself.
    pub repeat_by_chance: bool,
}

impl Experiments {
    /// Rows may differ in `cells`' other inputs, such as a clock, and still be one experiment.
    pub(crate) fn of(problem: &Problem, cells: &Cells, seed: Seed) -> Self {
        let rows = problem.trained;
        let hashes = fingerprints(cells, rows);
        let mut units = numbered(&hashes);
        let (distinct, repeated) = (firsts(&units).len(), share_repeated(&units));
        let repeat_by_chance =
            repeated > 0.0 && chance_of_a_repeat(cells, &hashes, seed) >= 0.75 * repeated;
        let levels: Vec<_> = (0..cells.inputs()).map(|input| levels(cells, input, rows)).collect();
        let graded: Vec<usize> = (0..cells.inputs()).filter(|&at| levels[at].is_none()).collect();
        if !graded.is_empty() {
            near::join(cells, &mut units, seed);
            if share_repeated(&units) < 0.8 {
                units = idle::repeats(problem, cells, &graded, seed).unwrap_or(units);
            }
        } else if repeat_by_chance || are_nested(cells, &levels, distinct, rows) {
            // So few rows are possible that new ones will repeat these.
            units = (0..rows).collect();
        }
        Self { units, distinct, repeat_by_chance }
    }
}

/// Whether discrete inputs allow few rows because one implies another, as a machine does its line.
/// A number that sets nearly every row of inputs apart is a mix that was chosen, and will be again.
fn are_nested(cells: &Cells, levels: &[Option<usize>], distinct: usize, rows: usize) -> bool {
    let sets_apart = |input: &usize| levels[*input].is_some_and(|levels| 2 * levels > distinct);
    let (labels, numbers): (Vec<_>, Vec<_>) =
        (0..cells.inputs()).partition(|&at| cells.is_category(at));
    !numbers.iter().any(sets_apart)
        && (rows >= 8 * distinct || numbers.is_empty() && labels.iter().any(sets_apart))
}

/// For each row, the first with the same cells.
fn exactly_alike(cells: &Cells, rows: usize) -> Vec<usize> {
    numbered(&fingerprints(cells, rows))
}

/// The first row of each unit.
pub(crate) fn firsts(units: &[usize]) -> Vec<usize> {
    (0..units.len()).filter(|&row| units[row] == row).collect()
}

/// For each row, the number of rows whose unit is named after it.
pub(crate) fn sizes(units: &[usize]) -> Vec<usize> {
    let mut sizes = vec![0; units.len()];
    units.iter().for_each(|&unit| sizes[unit] += 1);
    sizes
}

/// Names each value after the place where it first appears.
pub(crate) fn numbered<T: std::hash::Hash + Eq>(values: &[T]) -> Vec<usize> {
    let mut numbers = HashMap::with_capacity(values.len());
    values.iter().enumerate().map(|(row, value)| *numbers.entry(value).or_insert(row)).collect()
}

fn share_repeated(units: &[usize]) -> f64 {
    sizes(units).into_iter().filter(|&size| size > 1).sum::<usize>() as f64 / units.len() as f64
}

fn fingerprints(cells: &Cells, rows: usize) -> Vec<u64> {
    let mut line = vec![0.0; cells.inputs()];
    let of_row = |row| {
        cells.read(row, &mut line);
        vectorised(
            #[inline(always)]
            || fingerprint(&line),
        )
    };
    (0..rows).map(of_row).collect()
}

#[inline(always)]
fn fingerprint(cells: &[f64]) -> u64 {
    let mut sum = 0u64;
    for (input, &cell) in cells.iter().enumerate() {
        sum = sum.wrapping_add(mixed(cell, input));
    }
    sum
}

/// SplitMix64's finaliser, on a cell and its column.
#[inline(always)]
fn mixed(cell: f64, input: usize) -> u64 {
    let bits = if cell.is_nan() { u64::MAX } else { (cell + 0.0).to_bits() };
    let z = bits.wrapping_add((input as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// How often a row whose cells are drawn from their columns, each by itself, is in the table.
fn chance_of_a_repeat(cells: &Cells, hashes: &[u64], seed: Seed) -> f64 {
    let (known, mut random) = (hashes.iter().collect::<HashSet<_>>(), seed.random());
    let draws = (200_000 / cells.inputs().max(1)).clamp(10, 1000);
    let mut drawn =
        || Vec::from_iter((0..cells.inputs()).map(|at| cells.get(random.below(hashes.len()), at)));
    let hits = (0..draws).filter(|_| known.contains(&fingerprint(&drawn()))).count();
    hits as f64 / draws as f64
}

/// The number of an input's values, if new rows will hold the same ones: it has labels, a few levels,
/// or whole numbers that leave hardly a hole.
fn levels(cells: &Cells, input: usize, rows: usize) -> Option<usize> {
    let (mut seen, mut all_whole) = (HashSet::new(), true);
    let (mut least, mut greatest) = (f64::INFINITY, f64::NEG_INFINITY);
    for cell in (0..rows).map(|row| cells.get(row, input)).filter(|cell| !cell.is_nan()) {
        seen.insert((cell + 0.0).to_bits());
        (least, greatest) = (least.min(cell), greatest.max(cell));
        all_whole &= cell.fract() == 0.0;
        if !all_whole && seen.len() > MOST_LEVELS {
            return None;
        }
    }
    let is_discrete = seen.len() <= MOST_LEVELS
        || cells.is_category(input)
        || seen.len() as f64 >= 0.8 * (greatest - least) && 10 * seen.len() <= rows;
    is_discrete.then_some(seen.len())
}
