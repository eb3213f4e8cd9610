//! From operations on real numbers to steps on integers.

use std::f64::consts::LN_2;
use std::iter::zip;

use shallownet::engine::Waveform;
use shallownet::operations::{Affine, Operation, Operator, PeriodicEmbedding};
use shallownet::{Activation, Scaling};

use super::steps::{Curve, DROPPED_BITS, ONE, Source, Step, Symmetry, whole};
use crate::ExportError;

const GREATEST_WEIGHT: f64 = i16::MAX as f64;
/// Rounding at most doubles this total of a unit's weights, and then their sum still fits 32 bits.
const GREATEST_TOTAL: f64 = 8e6;
/// A unit with larger net inputs is a step or a ramp, as far as 16-bit weights can tell. So they are
/// scaled down to this, lest they saturate before the bias is added.
const GREATEST_NET: f64 = 2048.0;
/// Net inputs that differ by this share of their weights' total are a tie that rounding has split.
const TIE: f64 = 1.0 / 8192.0;

/// What an integer n stands for: `step` × n + `zero`. Linear operations change only this, and so
/// cost nothing on the chip.
#[derive(Clone, Copy, PartialEq)]
pub struct Grid {
    pub step: f64,
    pub zero: f64,
}

impl Grid {
    pub fn of_scale(scale: f64) -> Self {
        Self { step: 1.0 / scale, zero: 0.0 }
    }

    /// That on which [`ONE`] stands for `size`.
    fn of_size(size: f64) -> Self {
        Self { step: if size > 0.0 { size } else { 1.0 } / f64::from(ONE), zero: 0.0 }
    }

    fn value(self, place: f64) -> f64 {
        self.step * place + self.zero
    }

    fn place(self, value: f64) -> f64 {
        (value - self.zero) / self.step
    }
}

/// A multiplier of 15 bits and a shift, as `times` takes them.
pub fn factor(gain: f64) -> [i32; 2] {
    let by = ((gain.abs() * 32768.0 / GREATEST_WEIGHT).log2().ceil() as i32).clamp(-32, 32);
    [weight(gain * 2f64.powi(15 - by)), by]
}

fn weight(number: f64) -> i32 {
    whole(number.clamp(-GREATEST_WEIGHT, GREATEST_WEIGHT))
}

fn greatest(numbers: impl IntoIterator<Item = f64>) -> f64 {
    numbers.into_iter().map(f64::abs).fold(0.0, f64::max)
}

/// The grid that an activation needs its argument on, unless any without an offset will do.
fn argument(activation: Activation) -> Option<Grid> {
    match activation {
        _ if activation.is_step() || activation == Activation::Relu => None,
        Activation::Logistic => Some(Grid::of_size(2.0)),
        Activation::Softmax => Some(Grid::of_size(LN_2)),
        _ => Some(Grid::of_size(1.0)),
    }
}

/// The steps so far, and what their values stand for.
pub struct Quantiser {
    pub steps: Vec<Step>,
    source: Source,
    grids: Vec<Grid>,
    /// The tie between the last layer's competing units.
    margin: i32,
}

impl Quantiser {
    pub fn new() -> Self {
        Self { steps: Vec::new(), source: Source::Features, grids: Vec::new(), margin: 0 }
    }

    /// Goes on with the values in `source`.
    pub fn take(&mut self, source: Source, grids: &[Grid]) {
        (self.source, self.grids, self.margin) = (source, grids.to_vec(), 0);
    }

    /// Adds the values to sums that have these steps, and gives what is left to add.
    pub fn sum(&mut self, sums: &[Grid]) -> Vec<f64> {
        let grids = zip(sums, &self.grids).map(|(sum, own)| Grid { zero: own.zero, ..*sum });
        self.convert(grids.collect());
        self.steps.push(Step::Sum);
        self.grids.iter().map(|grid| grid.zero).collect()
    }

    pub fn convert(&mut self, grids: Vec<Grid>) {
        if self.source != Source::Values || grids != self.grids {
            // An origin on the new grid leaves no offset to round.
            let origin = |(from, to): (&Grid, &Grid)| to.value(to.place(from.zero).round());
            let origins = Vec::from_iter(zip(&self.grids, &grids).map(origin));
            self.rescale(grids, &origins);
        }
    }

    /// The result is most exact near the `origins`, which also fill gaps.
    fn rescale(&mut self, grids: Vec<Grid>, origins: &[f64]) {
        let row = |((from, to), &origin): ((&Grid, &Grid), &f64)| {
            let [multiplier, by] = factor(from.step / to.step);
            let nearest = whole(from.place(origin));
            let offset = to.place(from.value(f64::from(nearest)));
            [nearest, multiplier, by, whole(offset), whole(to.place(origin))]
        };
        let rows = zip(&self.grids, &grids).zip(origins).map(row).collect();
        self.steps.push(Step::Rescale(self.source, rows));
        (self.source, self.grids) = (Source::Values, grids);
    }

    /// `spreads` says how much each feature varies.
    pub fn operate(
        &mut self,
        operations: &[Operation],
        spreads: &[f64],
    ) -> Result<(), ExportError> {
        for (at, operation) in operations.iter().enumerate() {
            match operation {
                Operation::Scale(scaling) => self.scale(scaling, spreads),
                Operation::Embed(embedding) => self.embed(embedding),
                Operation::Affine(layer) => match operations.get(at + 1) {
                    Some(&Operation::Activate(next)) => self.layer(layer, Some(next)),
                    _ => self.layer(layer, None),
                },
                Operation::Activate(activation) => self.activate(*activation)?,
                Operation::Elementwise(Operator::Add, offsets) => {
                    zip(&mut self.grids, offsets).for_each(|(grid, offset)| grid.zero += offset);
                }
                Operation::Elementwise(Operator::Multiply, gains) => {
                    for (grid, gain) in zip(&mut self.grids, gains) {
                        *grid = Grid { step: grid.step * gain, zero: grid.zero * gain };
                    }
                }
                Operation::Clamp(all) => {
                    for (at, (bounds, grid)) in zip(all, &self.grids).enumerate() {
                        let end = |end: Option<f64>, or| end.map_or(or, |x| whole(grid.place(x)));
                        let ends = (end(bounds.lower, -i32::MAX), end(bounds.upper, i32::MAX));
                        self.steps.push(Step::Hold(at..at + 1, ends.0, ends.1));
                    }
                }
                Operation::Exponential => {
                    self.convert(vec![Grid::of_size(LN_2); self.grids.len()]);
                    self.apply(Step::Powers, Grid::of_scale(2f64.powi(30)));
                }
                Operation::Distance(_) | Operation::Normalise => {
                    return Err(ExportError::NoIntegers("radial units or prototypes".into()));
                }
                Operation::Keep | Operation::Recall(_) | Operation::Join(..) | Operation::Delay => {
                    return Err(ExportError::NoIntegers("a layer graph".into()));
                }
            }
        }
        Ok(())
    }

    fn apply(&mut self, step: Step, result: Grid) {
        self.steps.push(step);
        self.grids.fill(result);
    }

    fn scale(&mut self, scaling: &Scaling, spreads: &[f64]) {
        let Scaling { fill, centre, spread, soft_clip } = scaling;
        // A network that was trained without scaling still needs its values brought to one size.
        let sizes = if scaling.is_identity() { spreads } else { spread };
        let zeros = if *soft_clip { centre } else { fill };
        let grids = zip(zeros, sizes).map(|(&zero, &size)| Grid { zero, ..Grid::of_size(size) });
        self.rescale(grids.collect(), fill);
        for (grid, (centre, spread)) in zip(&mut self.grids, zip(centre, spread)) {
            *grid = Grid { step: grid.step / spread, zero: (grid.zero - centre) / spread };
        }
        if *soft_clip {
            let curve = Curve::of("soft_clip", |z| z / z.hypot(3.0));
            self.apply(Step::LookUp(Symmetry::Odd, curve), Grid::of_size(3.0));
        }
    }

    fn embed(&mut self, embedding: &PeriodicEmbedding) {
        let (mut shapes, mut amplitudes, turn) = (Vec::new(), Vec::new(), 2f64.powi(32));
        for (&place, waves) in zip(&embedding.places, &embedding.waves) {
            let Grid { step, zero } = self.grids[place];
            let size = |at: usize| GREATEST_WEIGHT.recip() * greatest(waves.iter().map(|w| w[at]));
            let steps = [2, 3, 4].map(size);
            for wave in waves {
                let wrapped = |turns: f64| (turns.rem_euclid(1.0) * turn).round() as i64 as i32;
                let (slope, phase) = (wave[0] * step, wave[0] * zero + wave[1]);
                shapes.push(match embedding.form {
                    // Half of the angle's last place is added here, so that the chip need not round.
                    Waveform::Cosine => [slope, phase + 0.5 / f64::from(ONE)]
                        .map(|turns| wrapped(turns).max(-i32::MAX))
                        .to_vec(),
                    Waveform::Ramp => {
                        [&[whole(-phase / slope)][..], &factor(32768.0 * slope)].concat()
                    }
                });
                amplitudes.push([0, 1, 2].map(|at| weight(wave[2 + at] / steps[at])));
            }
            self.grids.extend(steps.map(|step| Grid { step, zero: 0.0 }));
        }
        let places = embedding.places.iter().map(|&place| place as i32).collect();
        self.steps.push(Step::Waves { form: embedding.form, places, shapes, amplitudes });
    }

    /// Its results come on the grid that the `next` activation needs.
    fn layer(&mut self, layer: &Affine, next: Option<Activation>) {
        let on_integers = |(weights, bias): (&Vec<f64>, &f64)| -> (Vec<f64>, f64) {
            let terms = || zip(weights, &self.grids);
            let offset: f64 = terms().map(|(weight, grid)| weight * grid.zero).sum();
            (terms().map(|(weight, grid)| weight * grid.step).collect(), bias + offset)
        };
        let units = Vec::from_iter(zip(&layer.weights, &layer.bias).map(on_integers));
        let norm = |weights: &[f64]| f64::from(ONE) * weights.iter().fold(0.0, |n, w| w.hypot(n));
        let size = |(weights, bias): &(Vec<f64>, f64)| norm(weights).hypot(*bias);
        let common = Grid::of_size(greatest(units.iter().map(size)));
        let grid = |unit: &(Vec<f64>, f64)| match next {
            None => Grid { zero: unit.1, ..Grid::of_size(norm(&unit.0)) },
            Some(Activation::Compete) => common,
            Some(Activation::Softmax) => Grid::of_size(LN_2),
            Some(next) => match argument(next) {
                Some(grid) => {
                    Grid { step: grid.step * (size(unit) / GREATEST_NET).max(1.0), ..grid }
                }
                None => Grid::of_size(size(unit)),
            },
        };
        self.grids = units.iter().map(grid).collect();

        let (mut rows, mut biases) = (Vec::new(), Vec::new());
        for (((weights, bias), grid), &slack) in zip(&units, &self.grids).zip(&layer.slack) {
            let weights = || weights.iter().map(|weight| weight / grid.step);
            let total: f64 = weights().map(f64::abs).sum();
            let least = (greatest(weights()) / GREATEST_WEIGHT).max(total / GREATEST_TOTAL);
            let by = (least.log2().ceil() as i32).clamp(-64, 32);
            let rounded = weights().map(|own| weight(own * 2f64.powi(-by)));
            rows.push([by + DROPPED_BITS].into_iter().chain(rounded).collect());
            let tie = (TIE * f64::from(ONE) * total).max(1.0);
            let is_tipped = slack != 0.0 && next.is_some_and(Activation::is_threshold);
            biases
                .push(whole(grid.place(*bias) + if is_tipped { tie.copysign(slack) } else { 0.0 }));
            if next == Some(Activation::Compete) {
                self.margin = self.margin.max(whole(tie));
            }
        }
        self.steps.push(Step::Layer { rows, biases });
    }

    fn activate(&mut self, activation: Activation) -> Result<(), ExportError> {
        use Activation::*;
        let (count, plain) = (self.grids.len(), Grid::of_size(1.0));
        if !matches!(self.steps.last(), Some(Step::Layer { .. })) {
            self.convert(vec![argument(activation).unwrap_or(plain); count]);
        }
        let curve = |symmetry, function: fn(f64) -> f64| {
            Step::LookUp(symmetry, Curve::of(activation.name(), function))
        };
        match activation {
            Linear => {}
            Relu => self.steps.push(Step::Hold(0..count, 0, i32::MAX)),
            Saturating => self.apply(Step::Hold(0..count, 0, ONE), plain),
            SymmetricSaturating => self.apply(Step::Hold(0..count, -ONE, ONE), plain),
            Tanh => self.apply(curve(Symmetry::Odd, f64::tanh), plain),
            Logistic => self
                .apply(curve(Symmetry::Odd, f64::tanh), Grid { zero: 0.5, ..Grid::of_size(0.5) }),
            Elliott => self.apply(curve(Symmetry::Odd, |x| x / (1.0 + x)), plain),
            Gaussian => self.apply(curve(Symmetry::Even, |x| (-x * x).exp()), plain),
            Triangle => self.apply(curve(Symmetry::Even, |x| (1.0 - x).max(0.0)), plain),
            Silu => self.steps.push(curve(Symmetry::Ramp, |x| x / (1.0 + x.exp()))),
            Softmax => self.apply(Step::Softmax, Grid::of_size(2.0)),
            HardLimit => self.apply(Step::Threshold, plain),
            Sign => self.apply(Step::Threshold, Grid { zero: -1.0, ..Grid::of_size(2.0) }),
            Compete => self.apply(Step::Compete(self.margin), plain),
            Reciprocal | GaussianSoftmax => {
                return Err(ExportError::NoIntegers(format!(
                    "the {} activation",
                    activation.name()
                )));
            }
        }
        Ok(())
    }
}
