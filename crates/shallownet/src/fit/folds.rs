//! Which rows are held out from which.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hasher};

use shallownet_core::Seed;

use super::problem::Problem;
use crate::encoder::Truth;
use crate::{Error, ModelKind, Recipe, Task};

/// With fewer distinct rows than this, a held-out score would be mostly luck.
const FEWEST_ROWS: usize = 8;
/// The most held-out outputs that are kept. More would only sharpen a score that is already sharp.
const MOST_OUTPUTS: usize = 2_000_000;
const MOST_TEST_ROWS: usize = 100_000;

/// Rows to train on, and rows to be scored on.
pub(crate) struct Fold {
    pub train: Vec<usize>,
    pub test: Vec<usize>,
}

/// How rows are held out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scheme {
    Shuffled,
    Grouped,
    Ordered,
    /// The user's own rows, in two halves, so that what is chosen on one is scored on the other.
    OwnRows,
    NotAsked,
    TooFewRows,
    TruthTable,
}

pub(crate) struct Splitter<'a> {
    problem: &'a Problem<'a>,
    pub scheme: Scheme,
    /// Rows of one unit stay together.
    units: Vec<usize>,
    /// Each fold gets its share of each stratum.
    strata: Vec<usize>,
    folds: usize,
    /// One part in this many says when to stop.
    stopping_parts: usize,
}

impl<'a> Splitter<'a> {
    pub(crate) fn new(problem: &'a Problem, recipe: &Recipe) -> Result<Self, Error> {
        let mut splitter = Self {
            problem,
            scheme: Scheme::NotAsked,
            units: Vec::new(),
            strata: Vec::new(),
            folds: recipe.folds,
            stopping_parts: recipe.tuning.stopping_parts(),
        };
        if problem.table_rows.len() > problem.trained {
            return Ok(Self { scheme: Scheme::OwnRows, ..splitter });
        }
        let small = problem.trained <= 1 << 16;
        // With no folds, only the automatic model asks what kind of table this is.
        if recipe.folds == 0 && !(small && recipe.model_kind() == ModelKind::Auto) {
            return Ok(splitter);
        }
        let (inputs, rows) = fingerprints(problem);
        let distinct = |hashes: &[u64]| hashes.iter().collect::<HashSet<_>>().len();
        let (distinct_inputs, distinct_rows) = (distinct(&inputs), distinct(&rows));
        let classes = problem.target.classes().map_or(0, <[String]>::len);
        splitter.strata = strata(problem);
        splitter.units = match &problem.groups {
            Some(groups) => groups.clone(),
            // Where rows repeat because few are possible, new rows will repeat them too.
            None if 2 * distinct_rows <= problem.trained
                && (5 * distinct_inputs <= 4 * distinct_rows
                    || distinct_rows < 2 * FEWEST_ROWS
                    || all_discrete(problem, 12)) =>
            {
                problem.training_rows()
            }
            None => numbered(&rows),
        };
        let units = splitter.units.iter().collect::<HashSet<_>>().len();
        let is_function = distinct_inputs == distinct_rows;
        splitter.scheme = if problem.groups.is_some() && recipe.folds > 0 {
            if units < 2 {
                return Err(Error::Setting(
                    "--group finds only one group, so none can be held out; choose another column"
                        .into(),
                ));
            }
            if recipe.ordered || recipe.delays > 0 { Scheme::Ordered } else { Scheme::Grouped }
        } else if is_function
            && problem.target.task() == Task::Classify
            && is_whole_truth_table(problem, distinct_inputs)
        {
            Scheme::TruthTable
        } else if units < FEWEST_ROWS || 2 * units < 3 * classes {
            Scheme::TooFewRows
        } else if recipe.folds == 0 {
            Scheme::NotAsked
        } else if recipe.ordered || recipe.delays > 0 {
            Scheme::Ordered
        } else {
            Scheme::Shuffled
        };
        splitter.folds = recipe.folds.min(units);
        Ok(splitter)
    }

    /// No folds means that no row is held out.
    pub(crate) fn folds(&self, seed: Seed) -> Vec<Fold> {
        let rows = self.problem.training_rows();
        let mut folds = match self.scheme {
            Scheme::NotAsked | Scheme::TooFewRows | Scheme::TruthTable => return Vec::new(),
            Scheme::OwnRows => {
                let half = |first| {
                    (rows.len() + first..self.problem.table_rows.len()).step_by(2).collect()
                };
                return [0, 1].map(|first| Fold { train: rows.clone(), test: half(first) }).into();
            }
            Scheme::Ordered => {
                // The later half is cut into blocks, and each is predicted from all that came before.
                let blocks = self.folds.min(rows.len() / 2);
                let cut = |block: usize| rows.len() - (blocks - block) * (rows.len() / 2) / blocks;
                let fold = |block: usize| self.later(&rows[..cut(block + 1)], cut(block));
                (0..blocks).rev().map(fold).filter(|fold| !fold.train.is_empty()).collect()
            }
            Scheme::Shuffled | Scheme::Grouped => self.deal(&rows, self.folds, seed),
        };
        let most = MOST_TEST_ROWS.min(MOST_OUTPUTS / self.problem.target.width());
        if rows.len() > most {
            // Two folds of so many rows tell as much as all of them would.
            folds.truncate(2);
            for fold in &mut folds {
                fold.test = sample(&fold.test, most / 2, seed);
            }
        }
        folds
    }

    /// Parts `rows` into those to fit and those that say when to stop, if there are enough.
    pub(crate) fn stopping_rows(&self, rows: &[usize], seed: Seed) -> Option<Fold> {
        let fold = match self.scheme {
            _ if rows.len() < 40 => None,
            Scheme::Ordered => {
                Some(self.later(rows, rows.len() - (rows.len() / self.stopping_parts).max(1)))
            }
            Scheme::Shuffled | Scheme::Grouped => self.deal(rows, self.stopping_parts, seed).pop(),
            _ => None,
        };
        fold.filter(|fold| fold.train.len() > fold.test.len())
    }

    /// Holds out the rows from `cut` on, and with them any earlier rows of their groups.
    fn later(&self, rows: &[usize], cut: usize) -> Fold {
        let group = |row: &usize| self.problem.groups.as_ref().map(|groups| groups[*row]);
        let held: HashSet<usize> = rows[cut..].iter().filter_map(group).collect();
        let train =
            rows[..cut].iter().filter(|row| group(row).is_none_or(|group| !held.contains(&group)));
        Fold { train: train.copied().collect(), test: rows[cut..].to_vec() }
    }

    /// Deals whole units, in random order, to the fold that has least of their stratum.
    fn deal(&self, rows: &[usize], count: usize, seed: Seed) -> Vec<Fold> {
        let mut by_unit = rows.to_vec();
        by_unit.sort_by_key(|&row| self.units[row]);
        let mut units: Vec<&[usize]> =
            by_unit.chunk_by(|&a, &b| self.units[a] == self.units[b]).collect();
        seed.random().shuffle(&mut units);
        units.sort_by_key(|unit| (self.strata[unit[0]], std::cmp::Reverse(unit.len())));
        let (mut sizes, mut fold_of) = (vec![0; count], vec![0; self.problem.trained]);
        for stratum in units.chunk_by(|a, b| self.strata[a[0]] == self.strata[b[0]]) {
            let mut shares = vec![0; count];
            for unit in stratum {
                let fold = (0..count).min_by_key(|&fold| (shares[fold], sizes[fold])).unwrap_or(0);
                shares[fold] += unit.len();
                sizes[fold] += unit.len();
                unit.iter().for_each(|&row| fold_of[row] = fold);
            }
        }
        let fold = |index: usize| {
            let (test, train) = rows.iter().partition(|&&row| fold_of[row] == index);
            Fold { train, test }
        };
        (0..count).filter(|&index| sizes[index] > 0).map(fold).collect()
    }
}

/// At most `most` of `rows`, drawn at random and left in order.
pub(crate) fn sample(rows: &[usize], most: usize, seed: Seed) -> Vec<usize> {
    let mut rows = rows.to_vec();
    if rows.len() > most {
        seed.random().shuffle(&mut rows);
        rows.truncate(most);
        rows.sort_unstable();
    }
    rows
}

/// A hash of each row's inputs, and one of its inputs and targets.
fn fingerprints(problem: &Problem) -> (Vec<u64>, Vec<u64>) {
    let (features, width) = (problem.features(), problem.target.width());
    let bits = |value: f64| if value.is_nan() { u64::MAX } else { (value + 0.0).to_bits() };
    let fingerprint = |row: usize| {
        let mut hasher = DefaultHasher::new();
        (0..features.width()).for_each(|column| hasher.write_u64(bits(features.get(row, column))));
        let inputs = hasher.finish();
        match &problem.truth {
            Truth::Classes { codes, .. } => hasher.write_u32(codes[row]),
            truth => {
                (0..width).for_each(|output| hasher.write_u64(bits(truth.get(row, output, width))))
            }
        }
        (inputs, hasher.finish())
    };
    (0..problem.trained).map(fingerprint).unzip()
}

/// Numbers distinct values in order of first appearance.
fn numbered(hashes: &[u64]) -> Vec<usize> {
    let mut numbers = HashMap::new();
    hashes.iter().enumerate().map(|(row, hash)| *numbers.entry(hash).or_insert(row)).collect()
}

/// The class, or a band of the first target's rank.
fn strata(problem: &Problem) -> Vec<usize> {
    match &problem.truth {
        Truth::Classes { codes, .. } => codes.iter().map(|&code| code as usize).collect(),
        // A group's rows span many bands, so its first row would say nothing about it.
        Truth::Values { .. } if problem.groups.is_some() => vec![0; problem.trained],
        Truth::Values { values, width } => {
            let (mut order, mut strata) = (problem.training_rows(), vec![0; problem.trained]);
            order.sort_by(|&a, &b| values[a * width].total_cmp(&values[b * width]));
            let bands = (order.len() / 10).clamp(1, 20);
            order
                .iter()
                .enumerate()
                .for_each(|(rank, &row)| strata[row] = rank * bands / order.len());
            strata
        }
    }
}

fn all_discrete(problem: &Problem, most_values: usize) -> bool {
    let features = problem.features();
    (0..features.width()).all(|column| {
        let mut seen = HashSet::new();
        (0..problem.trained).all(|row| {
            seen.insert((features.get(row, column) + 0.0).to_bits());
            seen.len() <= most_values
        })
    })
}

fn is_whole_truth_table(problem: &Problem, distinct_inputs: usize) -> bool {
    let inputs = problem.features().width();
    inputs <= 12 && distinct_inputs == 1 << inputs && all_discrete(problem, 2)
}
