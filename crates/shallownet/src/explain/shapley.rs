//! Shapley values as a weighted regression over coalitions of inputs (Lundberg and Lee 2017), each
//! paired with its complement (Covert and Lee 2021). With every coalition it is exact.
//!
//! A sample is drawn afresh for each background row and each network, so that their errors cancel.

use shallownet_core::{Mat, Random, Ridge, Rows, Seed};

use crate::model::{Output, mean_outputs};
use crate::{Error, Model};

/// Samples are used again once they hold this many coalitions times inputs, to save memory.
const MOST_CELLS: usize = 1 << 21;
/// The pairs that are predicted at a time.
const BLOCK: usize = 240;

pub(super) struct Shapley<'a> {
    model: &'a Model,
    /// The features of the rows that stand in for absent inputs.
    background: Vec<f64>,
    /// The model's outputs for those rows.
    starts: Vec<f64>,
    /// The input that each feature is of.
    owners: Vec<usize>,
    designs: Vec<Design>,
}

/// Some coalitions, and the regression on them.
struct Design {
    coalitions: Vec<Coalition>,
    ridge: Ridge,
}

struct Coalition {
    members: Vec<bool>,
    /// The share of the inputs that are members.
    share: f64,
    /// The root of its weight in the regression.
    root: f64,
}

impl Coalition {
    fn new(members: Vec<bool>, weight: f64) -> Self {
        let share = members.iter().filter(|&&own| own).count() as f64 / members.len() as f64;
        Self { members, share, root: weight.sqrt() }
    }
}

pub(super) fn is_exact(inputs: usize, samples: usize) -> bool {
    inputs < 30 && 1 << inputs <= samples
}

impl<'a> Shapley<'a> {
    /// Each background row is mixed with a row in about `samples` ways.
    pub(super) fn new(
        model: &'a Model,
        background: Vec<f64>,
        samples: usize,
    ) -> Result<Self, Error> {
        let (inputs, width) = (model.encoder.inputs.len(), model.encoder.width());
        let owners = model.encoder.inputs.iter().enumerate();
        let owners = owners.flat_map(|(at, own)| vec![at; own.features.len()]).collect();
        let rows = Rows::new(&background, width)?;
        let games = if is_exact(inputs, samples) { 1 } else { rows.len() * model.members.len() };
        let design = |at: usize| {
            Design::new(
                inputs,
                match is_exact(inputs, samples) {
                    true => all_pairs(inputs),
                    false => sampled_pairs(inputs, samples / 2, Seed(0).child(at).random()),
                },
            )
        };
        let designs = (0..games.min(2 * MOST_CELLS / (inputs * samples)).max(1)).map(design);
        let designs = designs.collect::<Result<_, _>>()?;
        Ok(Self { model, starts: model.outputs(rows)?, background, owners, designs })
    }

    /// The mean prediction for the background.
    pub(super) fn baseline(&self, output: &Output) -> f64 {
        let starts = self.starts.chunks(self.model.target.width());
        starts.clone().map(|own| output.of(own)).sum::<f64>() / starts.len() as f64
    }

    /// Each input's contribution to the `prediction` for a row of `features`.
    pub(super) fn of(
        &self,
        features: &[f64],
        output: &Output,
        prediction: f64,
    ) -> Result<Vec<f64>, Error> {
        let (model, inputs) = (self.model, self.model.encoder.inputs.len());
        let blank = |own: &Design| Mat::zeros(own.coalitions.len() + 1, 1);
        let mut targets: Vec<Mat<f64>> = self.designs.iter().map(blank).collect();
        // The networks' values add up, unless a limit of the output comes into play.
        let mut are_apart = self.designs.len() > 1;
        for (at, member) in model.members.iter().enumerate() {
            let is_held = |own: &[f64]| {
                let own = own[output.place] / member.share;
                model.bounds.get(output.place).is_some_and(|bounds| bounds.hold(own) != own)
            };
            let mut meets_limit = false;
            let mut predict = |rows: Rows| {
                let said = mean_outputs(std::slice::from_ref(member), rows)?;
                meets_limit |= said.chunks(model.target.width()).any(is_held);
                Ok(said)
            };
            if are_apart {
                self.play(at, features, output, &mut predict, &mut targets)?;
            }
            are_apart &= !meets_limit;
        }
        if !are_apart {
            targets = self.designs.iter().map(blank).collect();
            self.play(0, features, output, &mut |rows| model.outputs(rows), &mut targets)?;
        }
        let mut contributions = vec![(prediction - self.baseline(output)) / inputs as f64; inputs];
        for (design, targets) in self.designs.iter().zip(&targets) {
            let found = design.ridge.solve(targets);
            contributions.iter_mut().enumerate().for_each(|(at, to)| *to += found[(at, 0)]);
        }
        Ok(contributions)
    }

    /// Adds what `predict` says of each coalition, with each background row, to the regressions'
    /// `targets`. Each `turn` takes other designs.
    fn play(
        &self,
        turn: usize,
        features: &[f64],
        output: &Output,
        predict: &mut dyn FnMut(Rows) -> Result<Vec<f64>, Error>,
        targets: &mut [Mat<f64>],
    ) -> Result<(), Error> {
        let (width, outputs) = (features.len(), self.model.target.width());
        let ends = predict(Rows::new(&[features, &self.background].concat(), width)?)?;
        let (count, mut mixed) = (self.background.len() / width, Vec::new());
        for (row, other) in self.background.chunks(width).enumerate() {
            let gain = output.of(&ends) - output.of(&ends[(row + 1) * outputs..]);
            let design = (turn * count + row) % self.designs.len();
            for (block, coalitions) in self.designs[design].coalitions.chunks(BLOCK).enumerate() {
                mixed.resize(2 * coalitions.len() * width, 0.0);
                for (own, pair) in coalitions.iter().zip(mixed.chunks_mut(2 * width)) {
                    for at in 0..width {
                        let side = usize::from(own.members[self.owners[at]]) * width;
                        (pair[width - side + at], pair[side + at]) = (features[at], other[at]);
                    }
                }
                let said = predict(Rows::new(&mixed, width)?)?;
                for (at, (own, pair)) in coalitions.iter().zip(said.chunks(2 * outputs)).enumerate()
                {
                    let half = (output.of(pair) - output.of(&pair[outputs..])) / 2.0;
                    targets[design][(block * BLOCK + at, 0)] +=
                        own.root * (half - (own.share - 0.5) * gain) / count as f64;
                }
            }
        }
        Ok(())
    }
}

impl Design {
    /// It finds each input's departure from an equal share. A last row holds their sum at zero.
    fn new(inputs: usize, coalitions: Vec<Coalition>) -> Result<Self, Error> {
        let entry = |row: usize, at: usize| match coalitions.get(row) {
            Some(own) => own.root * (f64::from(own.members[at]) - own.share),
            None => 1.0 / inputs as f64,
        };
        let ridge = Ridge::new(Mat::from_fn(coalitions.len() + 1, inputs, entry), 0.0);
        let undetermined = || Error::Setting("the coalitions determine no contributions".into());
        Ok(Self { ridge: ridge.ok_or_else(undetermined)?, coalitions })
    }
}

/// The weight of all coalitions of one size together.
fn kernel(inputs: usize, size: usize) -> f64 {
    1.0 / (size * (inputs - size)) as f64
}

/// Every coalition that lacks the last input.
fn all_pairs(inputs: usize) -> Vec<Coalition> {
    let coalition = |bits: usize| {
        let size = bits.count_ones() as usize;
        let ways: f64 = (0..size).map(|at| (inputs - at) as f64 / (at + 1) as f64).product();
        let members = (0..inputs).map(|at| bits >> at & 1 == 1).collect();
        Coalition::new(members, 2.0 * kernel(inputs, size) / ways)
    };
    (1..1 << (inputs - 1)).map(coalition).collect()
}

/// Each input alone, and then larger coalitions whose sizes are spread as the kernel asks.
fn sampled_pairs(inputs: usize, pairs: usize, mut random: Random) -> Vec<Coalition> {
    let alone = |input: usize| {
        let members = (0..inputs).map(|at| at == input).collect();
        Coalition::new(members, 2.0 * kernel(inputs, 1) / inputs as f64)
    };
    let sums = (2..inputs - 1).scan(0.0, |sum, size| {
        *sum += kernel(inputs, size);
        Some(*sum)
    });
    let (sums, drawn) = (Vec::from_iter(sums), pairs - inputs);
    let weight = sums.last().unwrap_or(&0.0) / drawn as f64;
    let larger = |at: usize| {
        let place = (at as f64 + random.unit()) * weight;
        let size = 2 + sums.partition_point(|&sum| sum < place);
        let mut members: Vec<bool> = (0..inputs).map(|at| at < size).collect();
        random.shuffle(&mut members);
        Coalition::new(members, weight)
    };
    (0..inputs).map(alone).chain((0..drawn).map(larger)).collect()
}
