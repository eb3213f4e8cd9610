//! A model in integers: 16-bit weights, 32-bit values that saturate, and curves as tables.

mod input;
mod probes;
mod quantise;
mod steps;

pub use input::FixedFeature;
pub use steps::{COSINE, Curve, HALVING, Source, Step, Symmetry};

use std::iter::zip;

use shallownet::operations::Operation;
use shallownet::{Kind, Model};

use crate::ExportError;
use crate::program::{Labels, Program};
use crate::text::quoted;
use input::{Extent, FixedInput};
use probes::Probes;
use quantise::{Grid, Quantiser};
use steps::whole;

/// The share of a spread, or of the probes' labels, from which an error gets a note.
const NOTABLE: f64 = 0.01;

/// What a C header in [`crate::Precision::I16`] computes.
#[derive(Debug, Clone, PartialEq)]
pub struct FixedPoint {
    /// Each output is the raw value times its scale, rounded.
    pub output_scales: Vec<f64>,
    /// How far it is from `predict`.
    pub rounding: Rounding,
    pub(crate) inputs: Vec<FixedInput>,
    pub(crate) steps: Vec<Step>,
    is_pair: bool,
}

/// What integers change, measured on made-up rows within the inputs' ranges.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Rounding {
    /// The number of those rows.
    pub rows: usize,
    /// Each output's worst error in raw units. It is empty if the outputs are only 0 or 1.
    pub errors: Vec<f64>,
    /// The worst of those as a share of its target's spread, which for a probability is ½.
    pub share: f64,
    /// The rows that got another label.
    pub changed: usize,
}

impl FixedPoint {
    /// The input that stands for a gap.
    pub const GAP: i32 = steps::GAP;

    /// Each input is the raw value times its scale, rounded. A category's raw value is its place,
    /// or itself if all are numbers.
    pub fn input_scales(&self) -> Vec<f64> {
        self.inputs.iter().map(|input| input.scale).collect()
    }

    /// The very integers that the header gives, or nothing for the wrong number of inputs.
    pub fn predict(&self, inputs: &[i32]) -> Option<Vec<i32>> {
        let sums = (inputs.len() == self.inputs.len()).then(|| self.sums(inputs))?;
        Some(if self.is_pair {
            vec![whole(self.output_scales[0]) - sums[0], sums[0]]
        } else {
            sums
        })
    }

    fn sums(&self, inputs: &[i32]) -> Vec<i32> {
        let features =
            Vec::from_iter(zip(&self.inputs, inputs).flat_map(|(own, &x)| own.encode(x)));
        let (mut values, mut sums) = (Vec::new(), vec![0; self.output_scales.len()]);
        self.steps.iter().for_each(|step| step.run(&features, &mut values, &mut sums));
        values
    }

    pub(crate) fn of(
        model: &Model,
        program: &Program,
        notes: &mut Vec<String>,
    ) -> Result<Self, ExportError> {
        let (outputs, Operation::Scale(scaling)) =
            (&program.outputs, &program.networks[0].operations[0])
        else {
            unreachable!("a computation begins with scaling")
        };
        let extents = Vec::from_iter(program.inputs.iter().map(|input| Extent::of(input, scaling)));
        let inputs = zip(&program.inputs, &extents).map(|(input, &own)| FixedInput::of(input, own));
        let (inputs, features): (Vec<_>, Vec<_>) = inputs.collect::<Result<_, _>>()?;
        let probes = Probes::of(model, &extents)?;
        let target = |at| match outputs.labels {
            Labels::None => probes.extent(at),
            _ => Extent { min: 0.0, max: 1.0, typical: 0.5, spread: 0.5 },
        };
        let targets = Vec::from_iter((0..outputs.names.len()).map(target));
        let is_binary = outputs.labels != Labels::None && !outputs.are_probabilities;
        let scales =
            Vec::from_iter(targets.iter().map(|own| if is_binary { 1.0 } else { own.scale() }));
        let steps = steps(program, &features.concat(), &targets, outputs.of_sums(&scales))?;

        let is_pair = outputs.labels == Labels::Pair;
        let mut fixed =
            Self { output_scales: scales, rounding: Rounding::default(), inputs, steps, is_pair };
        fixed.rounding = probes.measure(program, &fixed, &targets);

        // Scaled values saturate from half as far as 32 bits reach.
        let is_far = |own: &Extent| own.typical.abs() > 16_384.0 * own.spread;
        let columns = &model.encoder().inputs;
        let far = zip(columns, &extents).filter(|(column, own)| {
            column.kind() == Kind::Number && own.as_ref().is_some_and(is_far)
        });
        notes.extend(far.filter(|_| model.encoder().delays > 0).map(|(column, _)| {
            format!("for integers, 0 is too far from the values of {}, so the first rows differ from predict", quoted(&column.name))
        }));
        let given = zip(&program.inputs, extents).zip(fixed.input_scales());
        let given = given.filter_map(|((input, own), scale)| {
            Some((&input.name, own.filter(|own| !own.is_whole())?.spread * scale))
        });
        let made = zip(&outputs.names, zip(&targets, &fixed.output_scales)).filter(|_| !is_binary);
        let made = made.map(|(name, (own, scale))| (name, own.spread * scale));
        let coarse = given.chain(made).filter(|&(_, steps)| steps * NOTABLE < 1.0);
        notes.extend(coarse.map(|(name, _)| {
            format!("32 bits have few digits left for the variation of {}; take its offset away before training", quoted(name))
        }));
        let Rounding { share, changed, rows, .. } = fixed.rounding;
        if share > NOTABLE {
            notes.push(format!(
                "rounding to integers can move an output by {:.1}% of its spread; f32 is closer",
                100.0 * share
            ));
        } else if changed as f64 > NOTABLE * rows as f64 {
            notes.push(format!("rounding to integers changed the label of {changed} of {rows} trial rows; f32 is closer"));
        }
        Ok(fixed)
    }
}

/// From `features`, each with its grid and spread, to outputs at these `scales`.
fn steps(
    program: &Program,
    features: &[(Grid, f64)],
    targets: &[Extent],
    scales: &[f64],
) -> Result<Vec<Step>, ExportError> {
    let (features, spreads): (Vec<_>, Vec<_>) = features.iter().copied().unzip();
    // The sums are finer than coarse outputs, by a power of two, so that they are rounded only once.
    let fine = |(scale, target): (&f64, &Extent)| {
        Grid::of_scale(
            scale * (1e4 / (scale * target.spread)).log2().ceil().clamp(0.0, 30.0).exp2(),
        )
    };
    let (mut sums, mut quantiser) =
        (Vec::from_iter(zip(scales, targets).map(fine)), Quantiser::new());
    for network in &program.networks {
        quantiser.take(Source::Features, &features);
        quantiser.operate(&network.operations, &spreads)?;
        let offsets = quantiser.sum(&sums);
        zip(&mut sums, offsets).for_each(|(sum, offset)| sum.zero += offset);
    }
    let finish = &program.outputs.finish[..];
    let (first, bounds) =
        finish.split_at(finish.partition_point(|own| !matches!(own, Operation::Clamp(_))));
    quantiser.take(Source::Sums, &sums);
    quantiser.operate(first, &[])?;
    quantiser.convert(scales.iter().copied().map(Grid::of_scale).collect());
    quantiser.operate(bounds, &[])?;
    let certain =
        program.outputs.are_probabilities.then(|| Step::Hold(0..scales.len(), 0, whole(scales[0])));
    Ok(quantiser.steps.into_iter().chain(certain).collect())
}
