//! Dealing rows into folds.

use std::collections::HashSet;
use std::ops::Range;

use shallownet_core::Seed;

use super::{Plan, Scheme};
use crate::Recipe;
use crate::encoder::Truth;
use crate::problem::Problem;

/// The most held-out outputs that are kept. More would only sharpen a score that is already sharp.
const MOST_OUTPUTS: usize = 2_000_000;
const MOST_TEST_ROWS: usize = 100_000;

/// Rows to train on, and rows to be scored on.
#[derive(Clone)]
pub(crate) struct Fold {
    pub train: Vec<usize>,
    pub test: Vec<usize>,
}

pub(crate) struct Splitter<'a> {
    problem: &'a Problem<'a>,
    plan: &'a Plan,
    pub scheme: Scheme,
    /// Each fold gets its share of each stratum.
    strata: Vec<usize>,
    folds: usize,
    seed: Seed,
    /// One part in this many says when to stop.
    stopping_parts: usize,
}

impl<'a> Splitter<'a> {
    pub(crate) fn new(problem: &'a Problem, plan: &'a Plan, recipe: &Recipe) -> Self {
        let share = recipe.model.training().and_then(|own| own.stopping_share);
        let deals = matches!(plan.scheme, Scheme::Shuffled | Scheme::Grouped);
        Self {
            problem,
            plan,
            scheme: plan.scheme,
            strata: if deals { strata(problem) } else { Vec::new() },
            folds: recipe.validation.folds(),
            seed: Seed(recipe.seed).child(1),
            stopping_parts: share.map_or(7, |share| share.recip().round() as usize),
        }
    }

    /// No folds means that no row is held out.
    pub(crate) fn folds(&self) -> Vec<Fold> {
        self.folds_by(self.seed)
    }

    /// Other folds for each `round`, if the scheme leaves anything to chance.
    pub(crate) fn redealt(&self, round: usize) -> Vec<Fold> {
        self.folds_by(self.seed.child(2000 + round))
    }

    fn folds_by(&self, seed: Seed) -> Vec<Fold> {
        let rows = self.problem.training_rows();
        let mut folds = match self.scheme {
            Scheme::NotAsked | Scheme::TooFewRows | Scheme::TruthTable => return Vec::new(),
            Scheme::OwnRows => {
                let own = self.problem.trained..self.problem.table_rows.len();
                let own = own.filter(|row| !self.problem.validation_suspects.contains(row));
                let half = |first| own.clone().skip(first).step_by(2).collect();
                return [0, 1].map(|first| Fold { train: rows.clone(), test: half(first) }).into();
            }
            Scheme::Ordered => {
                // New rows lie further from the middle of the table than any block does from the
                // middle of its past. Where that matters, a gap before each block makes up for it.
                let (rows, count) = (self.in_order(&rows), rows.len());
                let (tested, gap) = match self.plan.drifts {
                    true => ((count / 3).max(30).min(count / 2), count / 4),
                    false => (count / 2, 0),
                };
                let blocks = self.folds.min(tested);
                let cut = |block: usize| count - (blocks - block) * tested / blocks;
                (0..blocks)
                    .rev()
                    .filter_map(|at| self.later(&rows, cut(at)..cut(at + 1), gap))
                    .collect()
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
                let cut = rows.len() - (rows.len() / self.stopping_parts).max(1);
                self.later(&self.in_order(rows), cut..rows.len(), 0)
            }
            Scheme::Shuffled | Scheme::Grouped => self.deal(rows, self.stopping_parts, seed).pop(),
            _ => None,
        };
        fold.filter(|fold| fold.train.len() > fold.test.len())
    }

    fn in_order(&self, rows: &[usize]) -> Vec<usize> {
        self.plan.timeline.as_ref().map_or(rows.to_vec(), |own| own.in_order(rows.to_vec()))
    }

    /// Tests a block of `rows`, which are in order of time, after training on those that end `gap` before it.
    fn later(&self, rows: &[usize], block: Range<usize>, gap: usize) -> Option<Fold> {
        let (moments, units) = (&self.plan.timeline.as_ref()?.moments, &self.plan.units);
        // Rows of one moment stay together.
        let cut = |at: usize| match rows.get(at) {
            Some(&first) => rows.partition_point(|&row| moments[row] < moments[first]),
            None => rows.len(),
        };
        let (mut train, mut test) = (
            rows[..cut(block.start - gap)].to_vec(),
            rows[cut(block.start)..cut(block.end)].to_vec(),
        );
        // A group that is tested is not trained on; a repeat of an earlier experiment tests nothing.
        let (kept, pruned) = match self.problem.groups {
            Some(_) => (&test, &mut train),
            None => (&train, &mut test),
        };
        let taken: HashSet<usize> = kept.iter().map(|&row| units[row]).collect();
        pruned.retain(|&row| !taken.contains(&units[row]));
        train.sort_unstable();
        (!train.is_empty() && !test.is_empty()).then_some(Fold { train, test })
    }

    /// Deals whole units, in random order, to the fold that has least of their stratum.
    fn deal(&self, rows: &[usize], count: usize, seed: Seed) -> Vec<Fold> {
        let (unit_of, mut by_unit) = (&self.plan.units, rows.to_vec());
        by_unit.sort_by_key(|&row| (unit_of[row], self.strata[row]));
        let mut units: Vec<&[usize]> =
            by_unit.chunk_by(|&a, &b| unit_of[a] == unit_of[b]).collect();
        seed.random().shuffle(&mut units);
        units.sort_by_key(|unit| (self.strata[unit[0]], std::cmp::Reverse(unit.len())));
        let count = count.min(units.len());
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
        // No class is held out whole: a unit that would take all of one with it is never tested.
        if let Truth::Classes { codes, labels } = &self.problem.truth {
            // The fold that has all of a class, if one does.
            let mut homes = vec![None; labels.len()];
            for &row in rows {
                let home = homes[codes[row] as usize].get_or_insert(Some(fold_of[row]));
                home.take_if(|home| *home != fold_of[row]);
            }
            for unit in units {
                if unit.iter().any(|&row| homes[codes[row] as usize].flatten().is_some()) {
                    for &row in unit {
                        (fold_of[row], homes[codes[row] as usize]) = (count, None);
                    }
                }
            }
        }
        let fold = |index: usize| {
            let (test, train) = rows.iter().partition(|&&row| fold_of[row] == index);
            Fold { train, test }
        };
        (0..count).map(fold).filter(|fold| !fold.test.is_empty()).collect()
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

/// The class, counting from the rarest, or a band of the first target's rank.
fn strata(problem: &Problem) -> Vec<usize> {
    match &problem.truth {
        Truth::Classes { codes, labels } => {
            let totals = problem.class_totals(0..problem.trained);
            let rank = |class: usize| {
                (0..labels.len())
                    .filter(|&other| (totals[other], other) < (totals[class], class))
                    .count()
            };
            let ranks: Vec<usize> = (0..labels.len()).map(rank).collect();
            codes.iter().map(|&code| ranks[code as usize]).collect()
        }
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
