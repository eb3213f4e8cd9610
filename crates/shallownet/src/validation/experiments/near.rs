//! Repeats whose inputs were measured afresh, and so are only nearly the same.
//!
//! Any table has some near rows. Repeats show as more of them than chance allows: next to one
//! another in the file, or anywhere among the inputs.

use shallownet_core::{Random, Seed};

use super::{FEWEST_HEAPS, firsts, sizes};
use crate::problem::Cells;
use crate::statistics::{evenly, mean, median, quantile, two_heaps, variance};
use crate::validation::FEWEST_EXPERIMENTS;

const MOST_INPUTS: usize = 64;
/// All pairs are compared only within neighbourhoods of this many rows.
const NEIGHBOURHOOD: usize = 512;

/// Merges those `units` that are nearly the same.
pub(super) fn join(cells: &Cells, units: &mut [usize], seed: Seed) {
    let mut known: Option<Points> = None;
    for search in [Points::runs, Points::heaps] {
        let rows = firsts(units);
        if rows.len() < 2 * FEWEST_EXPERIMENTS {
            return;
        }
        known.take_if(|points| points.len() != rows.len());
        let points = known.get_or_insert_with(|| Points::new(cells, &rows));
        let Some(leaders) = search(points, &mut seed.random()) else { continue };
        // A few heaps are kinds of row, such as a machine's modes or the standards of a calibration,
        // unless each is small and has several inputs of its own.
        let heaps = firsts(&leaders).len();
        let are_mixes =
            heaps >= FEWEST_EXPERIMENTS && rows.len() <= 10 * heaps && points.width >= 3;
        if heaps >= FEWEST_HEAPS || are_mixes {
            let mut renamed = vec![0; units.len()];
            rows.iter().zip(leaders).for_each(|(&row, leader)| renamed[row] = rows[leader]);
            units.iter_mut().for_each(|unit| *unit = renamed[*unit]);
        }
    }
}

/// Rows in standard deviations. Different categories, and a gap and a value, lie far apart.
struct Points {
    values: Vec<f32>,
    width: usize,
}

impl Points {
    fn new(cells: &Cells, rows: &[usize]) -> Self {
        let (inputs, sample) =
            (evenly(&Vec::from_iter(0..cells.inputs()), MOST_INPUTS), evenly(rows, 1000));
        let scale = |&input: &usize| {
            let all = sample.iter().map(|&row| cells.get(row, input));
            let present: Vec<f64> = all.filter(|cell| !cell.is_nan()).collect();
            let deviation = variance(&present).sqrt();
            // A long tail must not make all the ordinary rows look near.
            let middle = (quantile(&present, 0.75) - quantile(&present, 0.25)) / 1.35;
            let spread = if middle > 0.0 { middle.min(deviation) } else { deviation };
            let is_measured = spread.is_normal() && !cells.is_category(input);
            (input, mean(&present), if is_measured { 1.0 / spread } else { 10.0 })
        };
        let scales: Vec<_> = inputs.iter().map(scale).collect();
        let mut values = Vec::with_capacity(rows.len() * inputs.len());
        let mut line = vec![0.0; cells.inputs()];
        for &row in rows {
            cells.read(row, &mut line);
            values.extend(scales.iter().map(|&(input, centre, gain)| {
                let z = (line[input] - centre) * gain;
                if z.is_nan() { -1e7 } else { z.clamp(-1e6, 1e6) as f32 }
            }));
        }
        Self { values, width: inputs.len() }
    }

    fn len(&self) -> usize {
        self.values.len() / self.width
    }

    fn point(&self, at: usize) -> &[f32] {
        &self.values[at * self.width..][..self.width]
    }

    fn differences(&self, a: usize, b: usize) -> impl Iterator<Item = f32> {
        self.point(a).iter().zip(self.point(b)).map(|(a, b)| (a - b).clamp(-2.0, 2.0))
    }

    fn distance(&self, a: usize, b: usize) -> f64 {
        f64::from(self.differences(a, b).map(|step| step * step).sum::<f32>().sqrt())
    }

    /// Whether `b` could be `a` measured again, with `slack` times the usual allowance.
    fn are_near(&self, a: usize, b: usize, slack: f64) -> bool {
        // A step in one input alone is a setting that was changed, unless it is very small.
        let allowed = match self.differences(a, b).filter(|&step| step != 0.0).count() {
            0 | 1 => 0.1,
            changed => 0.45 * (changed as f64).sqrt(),
        };
        self.distance(a, b) <= slack * allowed
            && self.differences(a, b).all(|step| step.abs() < 2.0)
    }

    /// Links each row to the next, if the steps between them are of two sizes: tiny, and jumps.
    fn runs(&self, _: &mut Random) -> Option<Vec<usize>> {
        let steps: Vec<f64> =
            (1..self.len()).map(|at| self.distance(at - 1, at).max(1e-6).ln()).collect();
        let mut sorted = evenly(&steps, 10_001);
        sorted.sort_unstable_by(f64::total_cmp);
        // Below a fiftieth of a jump, it matters no more how small a step is.
        let floor = quantile(&sorted, 0.95) - 4.0;
        sorted.iter_mut().for_each(|step| *step = step.max(floor));
        let (cut, clearness) = two_heaps(&sorted, FEWEST_EXPERIMENTS - 1)?;
        let apart = mean(&sorted[cut..]) - mean(&sorted[..cut]);
        let tiny = cut as f64 / sorted.len() as f64;
        // Independent steps also part into small and large, but less clearly, and with fewer small.
        let are_runs = clearness >= 0.8 && tiny >= 0.25 || clearness >= 0.66 && tiny >= 0.55;
        if !are_runs || apart < 3f64.ln() {
            return None;
        }
        let mut links = Links::new(self.len());
        for at in (1..self.len()).filter(|&at| steps[at - 1] < sorted[cut]) {
            if self.are_near(at - 1, at, 1.0) {
                links.join(at - 1, at);
            }
        }
        self.tight(links, 2, f64::INFINITY)
    }

    /// Links the rows that are closer than chance would put them, wherever they are in the file.
    fn heaps(&self, random: &mut Random) -> Option<Vec<usize>> {
        let everyone = || Vec::from_iter(0..self.len());
        let mut sample = Vec::new();
        self.neighbourhoods(everyone(), 2, random, &mut |rows| sample.push(rows.to_vec()));
        let (radius, mut links) = (self.radius(&sample)?, Links::new(self.len()));
        // A cut may part two repeats, but three different cuts seldom all do.
        for _ in 0..if self.len() > NEIGHBOURHOOD { 3 } else { 1 } {
            self.neighbourhoods(everyone(), usize::MAX, random, &mut |rows| {
                for (at, &a) in rows.iter().enumerate() {
                    let is_repeat =
                        |&&b: &&usize| self.distance(a, b) <= radius && self.are_near(a, b, 1.0);
                    rows[..at].iter().filter(is_repeat).for_each(|&b| links.join(a, b));
                }
            });
        }
        // Experiments that touch one another make short chains.
        self.tight(links, 50, 4.0 * radius)
    }

    /// Halves `rows` along random directions, and visits up to `most` of the parts that are left.
    fn neighbourhoods(
        &self,
        rows: Vec<usize>,
        most: usize,
        random: &mut Random,
        visit: &mut dyn FnMut(&[usize]),
    ) {
        if rows.len() <= NEIGHBOURHOOD {
            return visit(&rows);
        }
        let [a, b] = [(); 2].map(|()| rows[random.below(rows.len())]);
        let direction: Vec<f32> = self.differences(a, b).collect();
        let height = |row| self.point(row).iter().zip(&direction).map(|(x, w)| x * w).sum();
        let mut heights: Vec<(f32, usize)> =
            rows.into_iter().map(|row| (height(row), row)).collect();
        let half = heights.len().div_ceil(2);
        heights.select_nth_unstable_by(half, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for part in heights.chunks(half).take(most) {
            let rows = part.iter().map(|&(_, row)| row).collect();
            self.neighbourhoods(rows, most.div_ceil(2), random, visit);
        }
    }

    /// The distance within which most neighbours are repeats, if there is one.
    ///
    /// Among independent rows, the number within r of a row grows as a power of r. That law is
    /// measured on farther neighbours, and says how many near ones to expect.
    fn radius(&self, neighbourhoods: &[Vec<usize>]) -> Option<f64> {
        let farthest = (neighbourhoods.iter().map(Vec::len).min()? * 2 / 3).min(192);
        // Each row's distance to its neighbours, the nearest first, and whether each could be a repeat.
        let mut lists: Vec<Vec<(f64, bool)>> = Vec::new();
        for rows in neighbourhoods {
            for a in evenly(rows, 192) {
                let others = rows.iter().filter(|&&b| b != a);
                let mut list: Vec<_> = others.map(|&b| (self.distance(a, b) + 1e-9, b)).collect();
                list.select_nth_unstable_by(farthest, |a, b| a.0.total_cmp(&b.0));
                list.truncate(farthest);
                list.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
                let reach = list[farthest - 1].0 / 2.0;
                let judged = |(far, b)| (far, far < reach && self.are_near(a, b, 1.0));
                lists.push(list.into_iter().map(judged).collect());
            }
        }
        let best_with = |rank: usize| {
            let growth = |list: &Vec<(f64, bool)>| (list[rank - 1].0 / list[rank / 2 - 1].0).ln();
            let growth = mean(&lists.iter().map(growth).collect::<Vec<_>>());
            let dimension = (2f64.ln() / growth).clamp(1.0, self.width as f64);
            let density: f64 =
                lists.iter().map(|list| rank as f64 / list[rank - 1].0.powf(dimension)).sum();
            let pairs = lists.iter().flat_map(|list| &list[..rank]).filter(|pair| pair.1);
            let mut near: Vec<f64> = pairs.map(|pair| pair.0).collect();
            near.sort_unstable_by(f64::total_cmp);
            let excess = |times: f64| {
                let counted = near.iter().zip(1..).map(|(&radius, found)| {
                    (f64::from(found) - times * density * radius.powf(dimension), radius)
                });
                counted.max_by(|a, b| a.0.total_cmp(&b.0))
            };
            let (generous, sure) = (excess(1.25)?, excess(20.0)?);
            // In a table of repeats most rows have some, and there is a gap beyond them. It then
            // costs less to join a stranger than to miss a repeat.
            let gap = |list: &Vec<(f64, bool)>| {
                let inside = list.partition_point(|pair| pair.0 <= generous.1);
                Some(list.get(inside)?.0 / list[inside.checked_sub(1)?].0)
            };
            let gaps: Vec<f64> = lists.iter().filter_map(gap).collect();
            let (rows, least) = (lists.len() as f64, 12.0 + 0.05 * lists.len() as f64);
            let (share, clear) = (gaps.len() as f64 / rows, excess(2.0)?.0);
            let is_of_repeats = share >= 0.8 && median(&gaps) >= 1.6 && clear >= least
                || share >= 0.97 && clear >= least.max(0.3 * rows);
            if is_of_repeats { Some(generous) } else { Some(sure).filter(|own| own.0 >= least) }
        };
        // The law can be measured only beyond a row's own repeats, however many those are.
        let found = [16, 64, 192].into_iter().filter_map(|rank| best_with(rank.min(farthest)));
        found.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, radius)| radius)
    }

    /// Each point's first repeat. Chains that lead far away are a curve, a path or a fine grid, and are
    /// undone. For one of more than `long` points, `reach` is far enough.
    fn tight(&self, mut links: Links, long: usize, reach: f64) -> Option<Vec<usize>> {
        let leaders: Vec<usize> = (0..self.len()).map(|at| links.leader(at)).collect();
        let (mut is_loose, sizes) = (vec![false; self.len()], sizes(&leaders));
        for (at, &leader) in leaders.iter().enumerate() {
            is_loose[leader] |= !self.are_near(leader, at, 2.0)
                || sizes[leader] > long && self.distance(leader, at) > reach;
        }
        // Where long chains are common, the short ones are only pieces of the same.
        let chained = leaders.iter().filter(|&&own| is_loose[own] && sizes[own] > long).count();
        let leader = |at: usize| if is_loose[leaders[at]] { at } else { leaders[at] };
        (3 * chained < self.len()).then(|| (0..self.len()).map(leader).collect())
    }
}

/// Disjoint sets, each led by its least member.
struct Links(Vec<usize>);

impl Links {
    fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    fn leader(&mut self, mut at: usize) -> usize {
        while self.0[at] != at {
            self.0[at] = self.0[self.0[at]];
            at = self.0[at];
        }
        at
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a.max(b)] = a.min(b);
    }
}
