//! Finding the least of a formula under constraints: evolution, then SLSQP (Kraft 1988) from the best
//! of many points, then other categories one at a time, then branch and bound for whole numbers.

use std::cell::RefCell;
use std::cmp::Ordering;

use shallownet_core::Seed;
use slsqp::{Func, StopTols};

use super::formula::Formula;
use super::space::{Axis, squared_distance};
use super::surface::Surface;
use crate::Error;

/// Starts lie at least this far apart, in ranges.
const START_SPACING: f64 = 0.2;
/// How many of a formula's deviations a breach of one deviation is worth, in choosing starts.
const BREACH_COST: f64 = 5.0;
const POPULATION: usize = 96;
const MOST_STEPS: usize = 100;
/// A gain smaller than this, in deviations, is none.
const NO_GAIN: f64 = 1e-6;

/// A formula that must not pass zero. It is measured in its own deviations.
#[derive(Debug, Clone)]
pub(super) struct Constraint {
    pub excess: Formula,
    /// How far it may pass all the same.
    pub slack: f64,
}

impl Constraint {
    /// What has no value, such as a root of a negative number, is far from being met.
    fn settled(&self, excess: f64) -> f64 {
        match excess {
            _ if excess.is_nan() => 1e9,
            _ if (0.0..=self.slack).contains(&excess) => 0.0,
            _ => excess.clamp(-1e9, 1e9),
        }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Point {
    /// As [`Surface`] has them.
    pub values: Vec<f64>,
    pub cost: f64,
    /// The constraints' excesses in all, which is 0 if all are met.
    pub breach: f64,
}

impl Point {
    fn order(&self, other: &Self) -> Ordering {
        self.breach.total_cmp(&other.breach).then(self.cost.total_cmp(&other.cost))
    }

    fn merit(&self) -> f64 {
        self.cost + BREACH_COST * self.breach
    }
}

pub(super) struct Solver<'a> {
    pub surface: &'a Surface<'a>,
    pub axes: &'a [Axis],
    pub cost: Formula,
    pub constraints: Vec<Constraint>,
}

/// What SLSQP has last asked about, since it asks for the cost and each constraint apart.
#[derive(Default)]
struct Visit {
    shares: Vec<f64>,
    /// The value and slopes of the cost, and then of each constraint.
    terms: Vec<(f64, Vec<f64>)>,
    best: Option<Point>,
}

impl Solver<'_> {
    /// The best point that is found from so many `starts` in `pool`, which gains what they lead to.
    /// It breaches the constraints if no point was found that meets them.
    pub(super) fn solve(&self, pool: &mut Vec<Vec<f64>>, starts: usize) -> Result<Point, Error> {
        let mut points: Vec<Point> = pool.iter().map(|own| self.point(own.clone())).collect();
        points.sort_by(|a, b| a.merit().total_cmp(&b.merit()));
        points.insert(0, self.evolved(&points)?);
        let (mut optima, mut taken): (Vec<Point>, Vec<Formula>) = (Vec::new(), Vec::new());
        for point in &points {
            let is_apart = |from: &Formula| from.value(&point.values) >= START_SPACING.powi(2);
            if taken.len() < starts
                && taken.iter().all(is_apart)
                && (taken.is_empty() || self.axes.iter().any(Axis::is_free))
            {
                taken.push(squared_distance(self.axes, &point.values));
                optima.push(self.descend(&point.values, self.axes));
            }
        }
        optima.sort_by(Point::order);
        optima.insert(0, self.with_other_categories(optima[0].clone())?);
        optima.dedup_by(|a, b| squared_distance(self.axes, &a.values).value(&b.values) < 1e-6);

        let whole = points.into_iter().filter(|own| self.fractional(own, self.axes).is_none());
        let mut best = whole
            .min_by(Point::order)
            .unwrap_or_else(|| Point { breach: f64::MAX, ..optima[0].clone() });
        for optimum in optima.iter().take(4) {
            let mut nodes = 30 + 3 * self.axes.iter().filter(|own| own.is_whole).count();
            self.branch(optimum.clone(), self.axes, &mut best, &mut nodes);
        }
        pool.extend(optima.into_iter().map(|own| own.values));
        Ok(best)
    }

    fn point(&self, values: Vec<f64>) -> Point {
        let excess = |own: &Constraint| own.settled(own.excess.value(&values)).max(0.0);
        let (cost, breach) =
            (self.cost.value(&values), self.constraints.iter().map(excess).sum::<f64>());
        // A goal with no value is no answer.
        let (cost, breach) =
            if cost.is_finite() { (cost, breach + 0.0) } else { (1e9, breach + 1e9) };
        Point { values, cost, breach }
    }

    /// Differential evolution towards the best (Zhang and Sanderson 2009), which crosses the ripples
    /// that stop a gradient. Its steps are differences, so they keep a mixture's sum.
    fn evolved(&self, sorted: &[Point]) -> Result<Point, Error> {
        let (mut all, mut random) =
            (sorted[..sorted.len().min(POPULATION)].to_vec(), Seed(0).random());
        let free = self.axes.iter().filter(|own| own.is_free()).count();
        for _ in 0..(15 * free).min(200) {
            let child = |parent: &Point| {
                let [leader, to, from] = [all.len().div_ceil(4), all.len(), all.len()]
                    .map(|among| &all[random.below(among)].values);
                let (own, stride) = (&parent.values, 0.4 + 0.5 * random.unit());
                let cell = |(at, axis): (usize, &Axis)| match axis.choices.is_empty() {
                    true => {
                        axis.hold(own[at] + stride * (leader[at] - own[at] + to[at] - from[at]))
                    }
                    false => [own, own, leader, to][random.below(4)][at],
                };
                Vec::from_iter(self.axes.iter().enumerate().map(cell))
            };
            let children = self.surface.values(&Vec::from_iter(all.iter().map(child)))?;
            for (parent, child) in
                all.iter_mut().zip(children.into_iter().map(|own| self.point(own)))
            {
                if child.merit() < parent.merit() {
                    *parent = child;
                }
            }
            all.sort_by(|a, b| a.merit().total_cmp(&b.merit()));
            if all[all.len() / 2].merit() - all[0].merit() < 1e-4 {
                break;
            }
        }
        Ok(all.swap_remove(0))
    }

    /// The best point that SLSQP meets on its way from `start`. Whole numbers may take fractions.
    fn descend(&self, start: &[f64], axes: &[Axis]) -> Point {
        let free: Vec<usize> = (0..axes.len()).filter(|&at| axes[at].width() > 0.0).collect();
        let start: Vec<f64> = axes.iter().zip(start).map(|(axis, &own)| axis.hold(own)).collect();
        // Shares are of the whole ranges, so that a narrow branch is no steeper.
        let share = |at: usize, cell: f64| (cell - self.axes[at].ends[0]) / self.axes[at].width();
        let visit = RefCell::new(Visit::default());
        let term = |index: usize| {
            let (visit, free, start) = (&visit, &free, &start);
            move |shares: &[f64], slopes: Option<&mut [f64]>, _: &mut ()| {
                let mut visit = visit.borrow_mut();
                if visit.best.is_none() || visit.shares != shares {
                    let mut cells = start.clone();
                    for (&at, &share) in free.iter().zip(shares).filter(|own| own.1.is_finite()) {
                        cells[at] = snapped(&axes[at], self.axes[at].at(share));
                    }
                    self.visit(&cells, free, &mut visit);
                    visit.shares = shares.to_vec();
                }
                slopes.into_iter().for_each(|to| to.copy_from_slice(&visit.terms[index].1));
                visit.terms[index].0
            }
        };
        let first: Vec<f64> = free.iter().map(|&at| share(at, start[at])).collect();
        term(0)(&first, None, &mut ());
        if !free.is_empty() {
            let bounds = Vec::from_iter(
                free.iter().map(|&at| axes[at].ends.map(|end| share(at, end)).into()),
            );
            let terms = Vec::from_iter((0..=self.constraints.len()).map(term));
            let terms = Vec::from_iter(terms.iter().map(|own| own as &dyn Func<()>));
            let stop =
                StopTols { ftol_abs: 1e-9, xtol_abs: vec![1e-8; free.len()], ..Default::default() };
            // However it ends, the best point on its way stands.
            let _ =
                slsqp::minimize(terms[0], &first, &bounds, &terms[1..], (), MOST_STEPS, Some(stop));
        }
        visit.take().best.expect("the start was visited")
    }

    fn visit(&self, cells: &[f64], free: &[usize], visit: &mut Visit) {
        let (values, chain) = self.surface.at(cells);
        let term = |formula: &Formula| {
            let (value, slopes) = formula.value_and_slopes(&values);
            let slopes = chain(&slopes);
            let scaled = free.iter().map(|&at| slopes[at] * self.axes[at].width());
            (value, scaled.map(|own| if own.is_finite() { own } else { 0.0 }).collect::<Vec<_>>())
        };
        let point = self.point(values.clone());
        visit.terms = vec![(point.cost, term(&self.cost).1)];
        for own in &self.constraints {
            let (excess, slopes) = term(&own.excess);
            visit.terms.push((own.settled(excess), slopes));
        }
        if visit.best.as_ref().is_none_or(|best| point.order(best).is_lt()) {
            visit.best = Some(point);
        }
    }

    fn with_other_categories(&self, mut best: Point) -> Result<Point, Error> {
        for _ in 0..3 {
            let before = best.merit();
            for (at, axis) in self.axes.iter().enumerate().filter(|own| own.1.choices.len() > 1) {
                let with = |&choice: &f64| {
                    let mut cells = best.values[..self.axes.len()].to_vec();
                    cells[at] = choice;
                    cells
                };
                let others = axis.choices.iter().filter(|&&own| own != best.values[at]).map(with);
                let values = self.surface.values(&Vec::from_iter(others))?;
                let mut points = Vec::from_iter(values.into_iter().map(|own| self.point(own)));
                points.sort_by(|a, b| a.merit().total_cmp(&b.merit()));
                let found = points.iter().take(3).map(|own| self.descend(&own.values, self.axes));
                best = found.fold(best, |best, own| std::cmp::min_by(best, own, Point::order));
            }
            if (best.merit() - before).abs() < NO_GAIN {
                break;
            }
        }
        Ok(best)
    }

    /// The coarsest of the whole numbers that are not whole at `point`.
    fn fractional(&self, point: &Point, axes: &[Axis]) -> Option<usize> {
        let open =
            (0..axes.len()).filter(|&at| axes[at].is_whole && point.values[at].fract() != 0.0);
        open.min_by(|&a, &b| self.axes[a].width().total_cmp(&self.axes[b].width()))
    }

    /// Depth first, the nearer side first. `point` is the best within `axes` if fractions may be had.
    fn branch(&self, point: Point, axes: &[Axis], best: &mut Point, nodes: &mut usize) {
        let Some(at) = self.fractional(&point, axes) else {
            *best = std::cmp::min_by(best.clone(), point, Point::order);
            return;
        };
        let (cell, [low, high]) = (point.values[at], axes[at].ends);
        let mut sides = [[low, cell.floor()], [cell.ceil(), high]];
        sides.rotate_left(usize::from(cell.round() > cell));
        for ends in sides {
            let is_hopeless =
                point.breach > 0.0 || best.breach == 0.0 && point.cost > best.cost - NO_GAIN;
            if is_hopeless || *nodes == 0 {
                return;
            }
            *nodes -= 1;
            let mut narrower = axes.to_vec();
            narrower[at].ends = ends;
            self.branch(self.descend(&point.values, &narrower), &narrower, best, nodes);
        }
    }
}

/// Takes away the rounding that would leave a cell just short of an end, or of a whole number.
fn snapped(axis: &Axis, cell: f64) -> f64 {
    let whole = Some(cell.round()).filter(|own| axis.is_whole && (own - cell).abs() < 1e-6);
    let end = axis.ends.into_iter().find(|end| (end - cell).abs() < 1e-11 * axis.width());
    axis.hold(end.or(whole).unwrap_or(cell)) + 0.0
}
