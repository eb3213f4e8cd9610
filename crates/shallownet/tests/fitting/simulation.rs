//! Whether the printed error foretells the error on fresh rows, over many made-up tables.
//!
//! The full run prints the table of docs/accuracy.md.

use shallownet::engine::{Random, Seed};
use shallownet::{Column, Settings, Table, Values};

use crate::{quick, unseen, values, with};

const KINDS: [&str; 12] = [
    "independent",
    "replicated",
    "nearly replicated",
    "random walk, with dates",
    "random walk, no clock",
    "slow inputs and errors, no clock",
    "trend, with dates",
    "trend, no clock",
    "sorted by an input",
    "sorted by the target",
    "with slips",
    "skewed",
];
const FRESH: usize = 1000;

/// A smooth function of two to six inputs, with a variance of about 1, and noise to go with it.
pub struct World {
    pub random: Random,
    waves: Vec<(Vec<f64>, f64)>,
    noise: f64,
}

impl World {
    pub fn new(seed: Seed) -> Self {
        let mut random = seed.random();
        let inputs = 2 + random.below(5);
        let mut wave = || {
            let weights = (0..inputs).map(|_| random.normal() / (inputs as f64).sqrt()).collect();
            (weights, random.within(3.0))
        };
        let waves = (0..4).map(|_| wave()).collect();
        Self { noise: 0.15 + 0.25 * random.unit(), waves, random }
    }

    /// Independent rows of inputs, or with `memory` near 1 a slowly wandering signal.
    pub fn inputs(&mut self, rows: usize, memory: f64) -> Vec<Vec<f64>> {
        let mut row: Vec<f64> = self.waves[0].0.iter().map(|_| self.random.normal()).collect();
        let mut next = |_| {
            let fresh = (1.0 - memory * memory).sqrt();
            row.iter_mut().for_each(|x| *x = memory * *x + fresh * self.random.within(1.7));
            row.clone()
        };
        (0..rows).map(&mut next).collect()
    }

    pub fn measure(&mut self, inputs: &[Vec<f64>]) -> Vec<f64> {
        let mut one = |row: &Vec<f64>| {
            let height = |(weights, phase): &(Vec<f64>, f64)| {
                (phase + weights.iter().zip(row).map(|(w, x)| w * x).sum::<f64>()).sin()
            };
            0.8 * self.waves.iter().map(height).sum::<f64>() + self.noise * self.random.normal()
        };
        inputs.iter().map(&mut one).collect()
    }

    /// `rows` rows in heaps of `repeats`, which share their noise, and whose inputs differ by `jitter`.
    pub fn repeats(&mut self, rows: usize, repeats: usize, jitter: f64) -> Table {
        let mixes = self.inputs(rows / repeats, 0.0);
        let (targets, mut inputs, mut measured) = (self.measure(&mixes), Vec::new(), Vec::new());
        for at in (0..mixes.len() * repeats).map(|row| row / repeats) {
            inputs.push(mixes[at].iter().map(|x| x + jitter * self.random.normal()).collect());
            measured.push(targets[at] + 0.03 * self.random.normal());
        }
        table(&inputs, measured)
    }

    pub fn independent(&mut self, rows: usize) -> Table {
        let inputs = self.inputs(rows, 0.0);
        table(&inputs, self.measure(&inputs))
    }

    /// A log whose target also has `drift`, which is given its last value and the row.
    pub fn log(
        &mut self,
        rows: usize,
        memory: f64,
        drift: impl Fn(f64, usize, &mut Random) -> f64,
    ) -> Table {
        let (inputs, mut level) = (self.inputs(rows, memory), 0.0);
        let mut targets = self.measure(&inputs);
        for (row, target) in targets.iter_mut().enumerate() {
            level = drift(level, row, &mut self.random);
            *target += level;
        }
        table(&inputs, targets)
    }

    pub fn shuffled(&mut self, table: &Table) -> Table {
        let mut rows = Vec::from_iter(0..table.rows());
        self.random.shuffle(&mut rows);
        table.take(&rows)
    }
}

fn table(inputs: &[Vec<f64>], targets: Vec<f64>) -> Table {
    let column = |at: usize| Column::numbers(format!("x{at}"), inputs.iter().map(|row| row[at]));
    Table::new((0..inputs[0].len()).map(column).chain([Column::numbers("y", targets)]).collect())
        .unwrap()
}

pub fn walk(level: f64, _: usize, random: &mut Random) -> f64 {
    level + 0.12 * random.normal()
}

pub fn dated(table: Table) -> Table {
    let days = (0..table.rows()).map(|row| 19_000.0 + row as f64).collect();
    with(table, Column::new("date", Values::Dates(days)))
}

pub fn sorted(table: &Table, by: &str) -> Table {
    let (mut rows, keys) = (Vec::from_iter(0..table.rows()), values(table, by));
    rows.sort_by(|&a, &b| keys[a].total_cmp(&keys[b]));
    table.take(&rows)
}

/// The table with `change` made to each row's target.
pub fn retargeted(table: &Table, mut change: impl FnMut(usize, f64) -> f64) -> Table {
    let targets = values(table, "y").iter().enumerate().map(|(row, &y)| change(row, y));
    let (target, mut columns) = (Column::numbers("y", targets), table.clone().into_columns());
    columns.pop();
    columns.push(target);
    Table::new(columns).unwrap()
}

/// Rows to train on, and fresh ones. A log goes on for another quarter of its length.
fn draw(kind: &str, seed: Seed) -> [Table; 2] {
    let mut world = World::new(seed);
    let (rows, repeats) = (160 + world.random.below(340), 2 + world.random.below(4));
    let (longer, slope) = (rows + rows / 4, (1.0 + 3.0 * world.random.unit()) / rows as f64);
    let trend = |_, row: usize, _: &mut Random| slope * row as f64;
    let cut = |log: Table| [0..rows, rows..longer].map(|part| log.take(&Vec::from_iter(part)));
    let (own, fresh) = (world.independent(rows), world.independent(FRESH));
    match kind {
        "independent" => [own, fresh],
        "replicated" => [world.repeats(rows, repeats, 0.0), fresh],
        "nearly replicated" => {
            let jitter = 0.005 + 0.04 * world.random.unit();
            let heaps = world.repeats(rows, repeats, jitter);
            [if repeats % 2 == 0 { world.shuffled(&heaps) } else { heaps }, fresh]
        }
        "random walk, with dates" => cut(dated(world.log(longer, 0.0, walk))),
        "random walk, no clock" => cut(world.log(longer, 0.0, walk)),
        "slow inputs and errors, no clock" => {
            cut(world.log(longer, 0.95, |level, _, random| 0.95 * level + 0.2 * random.normal()))
        }
        "trend, with dates" => cut(dated(world.log(longer, 0.0, trend))),
        "trend, no clock" => cut(world.log(longer, 0.0, trend)),
        "sorted by an input" => [sorted(&own, "x0"), fresh],
        "sorted by the target" => [sorted(&own, "y"), fresh],
        "with slips" => {
            let slip = |row: usize, y: f64| match row % 70 {
                17 => [10.0 * (y + 10.0), 9999.0, -(y + 10.0)][world.random.below(3)],
                _ => y + 10.0,
            };
            [retargeted(&own, slip), retargeted(&fresh, |_, y| y + 10.0)]
        }
        "skewed" => [own, fresh].map(|table| retargeted(&table, |_, y| 100.0 * y.exp())),
        _ => unreachable!("{kind} is no kind"),
    }
}

/// The median of fresh error over printed error, and how much 90% intervals cover on average.
fn foresight(kind: usize, tables: usize, recipe: &Settings) -> (f64, f64) {
    let (mut ratios, mut covered) = (Vec::new(), 0.0);
    for index in 0..tables {
        let [own, fresh] = draw(KINDS[kind], Seed(kind as u64).child(index));
        let (fit, truth) = (recipe.fit(&own).unwrap(), values(&fresh, "y"));
        ratios.push(fit.model.evaluate(&fresh).unwrap().score.headline() / unseen(&fit));
        let said = fit.model.predictor().with_interval(0.9).unwrap().predict(&fresh).unwrap();
        let covers = |&row: &usize| {
            said.interval(row, 0).is_some_and(|(low, high)| (low..=high).contains(&truth[row]))
        };
        covered += (0..truth.len()).filter(covers).count() as f64 / truth.len() as f64;
    }
    ratios.sort_by(f64::total_cmp);
    ((ratios[(tables - 1) / 2] + ratios[tables / 2]) / 2.0, covered / tables as f64)
}

fn check(tables: usize, recipe: &Settings) {
    println!("| Kind of table | Fresh error over printed | 90% intervals cover |\n|---|---|---|");
    let mut missed: Vec<&&str> = Vec::new();
    for (index, kind) in KINDS.iter().enumerate() {
        let (ratio, covered) = foresight(index, tables, recipe);
        println!("| {kind} | {ratio:.2} | {:.1}% |", 100.0 * covered);
        missed.extend((!(0.8..=1.2).contains(&ratio) || covered < 0.85).then_some(kind));
    }
    assert!(missed.is_empty(), "{missed:?}");
}

#[test]
fn the_printed_error_foretells_the_fresh_one_at_quick_effort() {
    check(20, &Settings { threads: None, ..quick() });
}

#[test]
#[ignore = "takes a few minutes"]
fn the_printed_error_foretells_the_fresh_one_by_default() {
    check(100, &Settings::default());
}
