//! The floating-point search for the widest plane.
//!
//! It minimises ‖w‖² subject to sign × (w · x + b) ≥ 1 by a dual active-set method, after Goldfarb
//! and Idnani (1983): bring in the row that falls furthest short, and drop the rows whose
//! multipliers reach zero. A row that depends on the active ones with no multiplier to drop
//! shows that the classes' hulls meet.

use ndarray::{Array1, Array2};

use super::budget::Budget;
use super::problem::{Problem, Units};
use super::qr::Qr;

/// A row counts as placed when it falls short of 1 by less than this.
const SHORTFALL: f64 = 1e-9;
/// A quantity this small, beside those it was computed from, is taken for rounding error.
const NOISE: f64 = 1e-14;
/// Below this share of the data's spread, rounding error can be a millionth of a margin.
const RELIABLE_MARGIN: f64 = 1e-9;

/// Where the search ended. Nothing here is proven.
pub struct Proposal {
    /// The last plane's weights in raw units, unless the hulls seemed to meet.
    pub weights: Option<Vec<f64>>,
    /// Whether 1/‖weights‖ can be trusted as an upper bound on the margin.
    pub reliable: bool,
    /// The rows that hold that plane in place, or whose hulls seemed to meet.
    pub support: Vec<usize>,
}

enum Stop {
    /// The hulls seem to meet, on the active rows and this one.
    Blocked(usize),
    /// Rounding error or the budget allows no more progress.
    Stalled,
}

/// Each of `extra` is one more column, already scaled, that only guides the choice of support.
pub fn search(
    problem: &Problem,
    units: Units,
    extra: &[Vec<f64>],
    budget: &mut Budget,
) -> Proposal {
    let divisors = problem.divisors(units);
    let columns = divisors.len() + extra.len();
    let signed = Array2::from_shape_fn((problem.positive.len(), columns + 1), |(row, column)| {
        let value = match problem.points.get((row, column)) {
            Some(x) => (x - problem.centre[column]) / divisors[column],
            None => extra.get(column - divisors.len()).map_or(1.0, |values| values[row]),
        };
        problem.sign(row) * value
    });
    let mut set = ActiveSet {
        signed,
        active: Vec::new(),
        multipliers: Vec::new(),
        qr: Qr::default(),
        plane: Array1::zeros(columns + 1),
        objective: 0.0,
        budget,
    };
    if let Err(Stop::Blocked(row)) = set.run(problem.first_rows()) {
        set.active.push(row);
        return Proposal { weights: None, reliable: false, support: set.active };
    }
    Proposal {
        weights: Some(set.plane.iter().zip(&divisors).map(|(w, divisor)| w / divisor).collect()),
        reliable: set.objective.sqrt().recip() > RELIABLE_MARGIN,
        support: set.active,
    }
}

struct ActiveSet<'a> {
    /// Each scaled row with a 1 appended, times its sign.
    signed: Array2<f64>,
    active: Vec<usize>,
    multipliers: Vec<f64>,
    /// The factors of the matrix whose columns are the active rows.
    qr: Qr,
    /// The weights, then the bias.
    plane: Array1<f64>,
    /// ‖w‖², which every step raises.
    objective: f64,
    budget: &'a mut Budget,
}

impl ActiveSet<'_> {
    /// Works on a pool of rows that have fallen short before, since most rows never matter.
    fn run(&mut self, first_rows: [usize; 2]) -> Result<(), Stop> {
        let (rows, width) = self.signed.dim();
        let mut pool = first_rows.to_vec();
        first_rows.into_iter().try_for_each(|row| self.bring_in(row))?;
        loop {
            let mut newcomers = self.worst(0..rows, 64 + 2 * width)?;
            if newcomers.is_empty() {
                return Ok(());
            }
            pool.append(&mut newcomers);
            while let Some(&row) = self.worst(pool.iter().copied(), 1)?.first() {
                let before = self.objective;
                self.bring_in(row)?;
                if !(self.objective > before && self.objective.is_finite()) {
                    return Err(Stop::Stalled);
                }
            }
        }
    }

    /// Up to `count` of the rows that fall furthest short.
    fn worst(
        &mut self,
        rows: impl ExactSizeIterator<Item = usize>,
        count: usize,
    ) -> Result<Vec<usize>, Stop> {
        self.budget
            .spend(rows.len() as u64 * (self.plane.len() as u64 + 8))
            .ok_or(Stop::Stalled)?;
        let mut short: Vec<(f64, usize)> = rows
            .map(|row| (self.signed.row(row).dot(&self.plane), row))
            .filter(|&(level, _)| level < 1.0 - SHORTFALL)
            .collect();
        if short.len() > count {
            short.select_nth_unstable_by(count, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        }
        Ok(short.into_iter().take(count).map(|(_, row)| row).collect())
    }

    fn bring_in(&mut self, row: usize) -> Result<(), Stop> {
        if self.active.contains(&row) {
            return Err(Stop::Stalled);
        }
        let mut multiplier = 0.0;
        let split = loop {
            self.pay_for_step()?;
            let split = self.qr.split(self.signed.row(row));
            let mut mix = self.qr.solve(split.along.clone());
            let noise = NOISE * (1.0 + mix.iter().map(|part| part.abs()).sum::<f64>());
            if split.distance > noise && self.active.len() < self.plane.len() {
                break split;
            }
            // The row is a mix of the active ones, so it can only take the place of one of them.
            mix.iter_mut().filter(|part| part.abs() < noise).for_each(|part| *part = 0.0);
            multiplier += self.retreat(&mix, f64::INFINITY).ok_or(Stop::Blocked(row))?;
        };
        self.qr.push(split);
        self.active.push(row);
        self.multipliers.push(multiplier);
        self.settle()
    }

    /// Moves to the shortest plane that puts every active row at exactly 1.
    fn settle(&mut self) -> Result<(), Stop> {
        let bias_column = self.plane.len() - 1;
        loop {
            self.pay_for_step()?;
            let signs = self.active.iter().map(|&row| self.signed[(row, bias_column)]).collect();
            let signs = self.qr.solve_transposed(signs);
            let mut plane = self.qr.solve_transposed(vec![1.0; self.active.len()]);
            // The bias is free, so it takes over whatever it can from the weights.
            let bias = plane.dot(&signs) / signs.dot(&signs);
            plane.scaled_add(-bias, &signs);

            let target = self.qr.solve(plane.to_vec());
            let fall: Vec<f64> = self.multipliers.iter().zip(&target).map(|(m, t)| m - t).collect();
            if self.active.len() <= 2 || self.retreat(&fall, 1.0).is_none() {
                self.multipliers = target;
                self.objective = plane.dot(&plane);
                self.plane.fill(0.0);
                self.plane[bias_column] = bias;
                self.qr.add_combination(&plane, &mut self.plane);
                return Ok(());
            }
        }
    }

    /// Lowers the multipliers along `fall` until one is zero, drops that row and gives the step.
    /// Does nothing if that takes a step of `limit` or more.
    fn retreat(&mut self, fall: &[f64], limit: f64) -> Option<f64> {
        let (index, step) = (0..fall.len())
            .filter(|&i| fall[i] > 0.0)
            .map(|i| (i, self.multipliers[i].max(0.0) / fall[i]))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .filter(|&(_, step)| step < limit)?;
        self.multipliers.iter_mut().zip(fall).for_each(|(m, fall)| *m -= step * fall);
        self.multipliers.remove(index);
        self.active.remove(index);
        self.qr.remove(index);
        Some(step)
    }

    fn pay_for_step(&mut self) -> Result<(), Stop> {
        let cells = self.active.len() as u64 * self.plane.len() as u64;
        self.budget.spend(4 * cells + 1000).ok_or(Stop::Stalled)
    }
}
