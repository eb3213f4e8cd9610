//! The nearest points of the two classes' convex hulls, in exact arithmetic.
//!
//! This is Wolfe's method (1976), started from the rows on which the floating-point search ended.
//! When the search was right, the first linear solve confirms it.

use dashu_int::IBig;

use super::budget::Budget;
use super::decimal::{Decimals, Fraction, bits, dot, most_bits, ten_to};
use super::lifting::{Solution, solve};
use super::problem::{Problem, Units};
use super::search::search;
use super::{Share, Witness};

/// A slab thinner than this share of the columns' spread is worth magnifying.
const THIN: f64 = 1e-9;
/// How precisely the direction across such a slab is kept.
const DIRECTION_BITS: usize = 192;

pub enum Nearest {
    /// The hulls share a point.
    Meet(Witness),
    /// They do not, and these are the widest plane's weights in raw units, rounded.
    Apart(Vec<f64>),
}

/// Gives `None` when the budget runs out.
pub fn refine(problem: &Problem, units: Units, start: &[usize], budget: Budget) -> Option<Nearest> {
    // Powers of ten keep the decimals short.
    let shifts = problem.divisors(units).iter().map(|d| -d.log10().round() as i32).collect();
    let mut corral = Corral { problem, shifts, members: Vec::new(), budget };
    corral.start(start)?;
    let mut magnifying = matches!(units, Units::Equalised);
    let mut magnified = Vec::new();
    loop {
        let gap = corral.gap()?;
        if gap.digits.iter().all(IBig::is_zero) {
            return corral.witness().map(Nearest::Meet);
        }
        // A column computed from others in floating point depends on them only up to its last
        // digit. Shown that remainder as a column, the search saves hundreds of exact steps.
        if magnifying && let Some(column) = corral.magnify(&gap) {
            magnified.push(column);
            let proposal = search(problem, units, &magnified, &mut corral.budget);
            magnifying = proposal.weights.is_none() && magnified.len() < problem.points.ncols();
            corral.start(&proposal.support)?;
            continue;
        }
        magnifying = false;
        match corral.intruder(&gap)? {
            Some(row) => corral.add(row).and_then(|()| corral.settle())?,
            None => return Some(Nearest::Apart(corral.weights(&gap))),
        }
    }
}

/// The rows whose weighted means are the nearest pair of points so far.
struct Corral<'a> {
    problem: &'a Problem<'a>,
    /// The power of ten by which each column is multiplied.
    shifts: Vec<i32>,
    members: Vec<Member>,
    budget: Budget,
}

struct Member {
    row: usize,
    positive: bool,
    /// The scaled row times its sign.
    point: Decimals,
    /// Products with the members up to itself, each with a coordinate for its class appended.
    gram: Vec<IBig>,
    /// Its share is `mass × point.unit` over the total of that for its class.
    mass: IBig,
}

impl Corral<'_> {
    fn point(&self, row: usize) -> Decimals {
        let sign = self.problem.sign(row);
        let values = self.problem.points.row(row);
        Decimals::new(values.iter().zip(&self.shifts).map(|(x, &shift)| (sign * x, shift)))
    }

    fn add(&mut self, row: usize) -> Option<()> {
        let (point, positive) = (self.point(row), self.problem.positive[row]);
        let count = (self.members.len() + 1) * point.digits.len();
        self.budget.spend_on_products(count, [most_bits(&point.digits); 2])?;
        let others = self.members.iter().map(|member| (&member.point, member.positive));
        let product = |(other, class): (&Decimals, bool)| {
            let Fraction(digits, units) = point.dot(other);
            if class == positive { digits + units } else { digits }
        };
        let gram = others.chain([(&point, positive)]).map(product).collect();
        self.members.push(Member { row, positive, point, gram, mass: IBig::ZERO });
        Some(())
    }

    fn remove(&mut self, index: usize) {
        self.members.remove(index);
        self.members[index..].iter_mut().for_each(|member| drop(member.gram.remove(index)));
    }

    /// The masses, of either sign, that bring the two means nearest.
    fn best_masses(&mut self) -> Option<Solution> {
        let members = &self.members;
        let border = |member: &Member, class: bool| {
            if member.positive == class { member.point.unit.clone() } else { IBig::ZERO }
        };
        let mut matrix: Vec<Vec<IBig>> = Vec::new();
        for (i, member) in members.iter().enumerate() {
            let gram = (0..members.len()).map(|j| members[i.max(j)].gram[i.min(j)].clone());
            matrix.push(gram.chain([false, true].map(|class| border(member, class))).collect());
        }
        for class in [false, true] {
            let units = members.iter().map(|member| border(member, class));
            matrix.push(units.chain([IBig::ZERO; 2]).collect());
        }
        let mut right = vec![IBig::ZERO; members.len()];
        right.extend([IBig::ONE; 2]);
        solve(&matrix, &right, &mut self.budget)
    }

    /// Starts afresh from `rows`, less those that depend on others or would need a negative share.
    fn start(&mut self, rows: &[usize]) -> Option<()> {
        let problem = self.problem;
        let classes: Vec<bool> = rows.iter().map(|&row| problem.positive[row]).collect();
        let absent = |&row: &usize| !classes.contains(&problem.positive[row]);
        self.members.clear();
        for row in rows.iter().copied().chain(problem.first_rows().into_iter().filter(absent)) {
            self.add(row)?;
        }
        loop {
            let count = self.members.len();
            let unwanted = match self.best_masses()? {
                Solution::Singular(index) => (index < count).then_some(index)?,
                Solution::Scaled(masses) => {
                    let share = |&i: &usize| &masses[i] * &self.members[i].point.unit;
                    match (0..count).filter(|&i| masses[i] < IBig::ZERO).min_by_key(share) {
                        Some(index) => index,
                        None => {
                            self.adopt(masses);
                            return Some(());
                        }
                    }
                }
            };
            self.remove(unwanted);
        }
    }

    /// Moves towards the best masses, dropping each member whose mass reaches zero on the way.
    fn settle(&mut self) -> Option<()> {
        loop {
            let Solution::Scaled(best) = self.best_masses()? else { return None };
            let pairs = || self.members.iter().map(|member| &member.mass).zip(&best);
            let first_to_vanish = pairs()
                .filter(|(_, best)| **best < IBig::ZERO)
                .map(|(mass, best)| Fraction(mass.clone(), -best))
                .min_by(Fraction::compare);
            let Some(Fraction(forward, back)) = first_to_vanish else {
                self.adopt(best);
                return Some(());
            };
            let between = pairs().map(|(mass, best)| mass * &back + best * &forward).collect();
            self.budget.spend_on_products(4 * best.len(), [bits(&forward), bits(&back)])?;
            self.adopt(between);
        }
    }

    fn adopt(&mut self, masses: Vec<IBig>) {
        self.members.iter_mut().zip(masses).for_each(|(member, mass)| member.mass = mass);
        while let Some(index) = self.members.iter().position(|member| member.mass.is_zero()) {
            self.remove(index);
        }
    }

    fn total(&self, class: bool) -> IBig {
        let members = self.members.iter().filter(|member| member.positive == class);
        members.map(|member| &member.mass * &member.point.unit).sum()
    }

    /// The positive mean minus the other.
    fn gap(&mut self) -> Option<Decimals> {
        let mut digits = vec![IBig::ZERO; self.shifts.len()];
        for Member { point, mass, .. } in &self.members {
            self.budget.spend_on_products(digits.len(), [bits(mass), most_bits(&point.digits)])?;
            digits.iter_mut().zip(&point.digits).for_each(|(sum, digit)| *sum += mass * digit);
        }
        Some(Decimals { digits, unit: self.total(true) })
    }

    /// Completes the proof, given that the gap is zero.
    fn witness(&self) -> Option<Witness> {
        let total = self.total(true);
        let convex = self.members.iter().all(|member| member.mass > IBig::ZERO);
        if !convex || total.is_zero() || total != self.total(false) {
            return None;
        }
        let share = |member: &Member| Share {
            row: member.row,
            share: Fraction(&member.mass * &member.point.unit, total.clone()).to_f64(),
        };
        let mut rows: Vec<Share> = self.members.iter().map(share).collect();
        rows.sort_by_key(|share| share.row);
        Some(Witness { rows })
    }

    /// Each row's place along the gap, scaled to ±1, if all rows lie in a thin slab across it.
    fn magnify(&mut self, gap: &Decimals) -> Option<Vec<f64>> {
        let excess = most_bits(&gap.digits).saturating_sub(DIRECTION_BITS);
        let digits: Vec<IBig> = gap.digits.iter().map(|digit| digit >> excess).collect();
        let direction = Decimals { unit: IBig::ONE << most_bits(&digits), digits };
        self.budget.spend_on_products(4 * self.problem.points.len(), [DIRECTION_BITS, 0])?;

        let place = |row: usize| {
            let Fraction(level, unit) = direction.dot(&self.point(row));
            Fraction(if self.problem.positive[row] { level } else { -level }, unit)
        };
        let origin = place(0);
        let offsets =
            (0..self.problem.positive.len()).map(|row| place(row).minus(&origin).to_f64());
        let offsets: Vec<f64> =
            offsets.map(|x| (x.abs() < THIN).then_some(x)).collect::<Option<_>>()?;
        let width = offsets.iter().fold(f64::MIN_POSITIVE, |most, offset| most.max(offset.abs()));
        Some(offsets.iter().map(|offset| offset / width).collect())
    }

    /// The row that reaches furthest into the gap, if any does.
    fn intruder(&mut self, gap: &Decimals) -> Option<Option<usize>> {
        let level =
            |point: &Decimals| Fraction(dot(&gap.digits, &point.digits), point.unit.clone());
        let edge = |class| self.members.iter().find(|member| member.positive == class);
        let edges = [level(&edge(false)?.point), level(&edge(true)?.point)];

        let gap_bits = most_bits(&gap.digits);
        let direction = self.in_raw_units(gap, Fraction(IBig::ONE, IBig::ONE << gap_bits));
        self.budget.spend(self.problem.points.len() as u64)?;
        let mut deepest = (None, Fraction::of(0.0));
        for row in self.problem.contenders(&direction) {
            let point = self.point(row);
            let sizes = [gap_bits, most_bits(&point.digits)];
            self.budget.spend_on_products(4 * point.digits.len(), sizes)?;
            let depth = edges[usize::from(self.problem.positive[row])].minus(&level(&point));
            if depth.compare(&deepest.1).is_gt() {
                deepest = (Some(row), depth);
            }
        }
        Some(deepest.0)
    }

    /// 2 × gap / ‖gap‖², which puts the nearest rows at ±1.
    fn weights(&self, gap: &Decimals) -> Vec<f64> {
        self.in_raw_units(gap, Fraction(&gap.unit * 2, dot(&gap.digits, &gap.digits)))
    }

    /// The gap's digits times `factor`, as weights on the unscaled columns.
    fn in_raw_units(&self, gap: &Decimals, factor: Fraction) -> Vec<f64> {
        let weight = |(digit, &shift): (&IBig, &i32)| {
            Fraction(digit * &factor.0 * ten_to(shift), &factor.1 * ten_to(-shift)).to_f64()
        };
        gap.digits.iter().zip(&self.shifts).map(weight).collect()
    }
}
