//! Made-up rows within the inputs' ranges, since a model holds none of its own, and what `predict`
//! says of them.

use std::iter::zip;

use shallownet::engine::Seed;
use shallownet::{Column, Domain, Model, Table, Values};

use super::input::Extent;
use super::steps::{GAP, whole};
use super::{FixedPoint, Rounding};
use crate::ExportError;
use crate::program::{Labels, Program};

/// There are as many rows as this many products allow, from 1,000 to 10,000.
const WORK: usize = 20_000_000;

pub struct Probes<'a> {
    model: &'a Model,
    /// Each column's numbers, or the places of its categories. NaN is a gap.
    columns: Vec<Vec<f64>>,
    /// Row after row.
    expected: Vec<f64>,
}

impl<'a> Probes<'a> {
    /// Even rows lie around the typical values, and odd rows anywhere, the ends included.
    pub fn of(model: &'a Model, extents: &[Option<Extent>]) -> Result<Self, ExportError> {
        let (encoder, mut random) = (model.encoder(), Seed(0).random());
        let rows = encoder.delays + (WORK / model.parameters().max(1)).clamp(1_000, 10_000);
        let (mut columns, mut table) = (Vec::new(), Vec::new());
        for (input, extent) in zip(&encoder.inputs, extents) {
            let labels = match &input.values {
                Domain::Category { categories } => &categories[..],
                _ => &[],
            };
            let cell = |row: usize| match *extent {
                _ if random.below(50) == 0 => f64::NAN,
                Some(Extent { min, max, typical, spread }) => match row % 2 {
                    0 => typical + spread * random.normal(),
                    _ => min + (max - min) * (1.2 * random.unit() - 0.1),
                }
                .max(min)
                .min(max),
                None => random.below(labels.len().max(1)) as f64,
            };
            let mut cells = Vec::from_iter((0..rows).map(cell));
            if extent.is_some_and(Extent::is_whole) {
                cells.iter_mut().for_each(|cell| *cell = cell.round());
            }
            let label =
                |&at: &f64| labels.get(at as usize).filter(|_| !at.is_nan()).map_or("", |own| own);
            table.push(match input.values {
                Domain::Number { .. } => Column::numbers(&input.name, cells.clone()),
                Domain::Date { .. } => Column::new(&input.name, Values::Dates(cells.clone())),
                Domain::Category { .. } => Column::categories(&input.name, cells.iter().map(label)),
            });
            columns.push(cells);
        }
        let failed = |cause: &dyn ToString| ExportError::Unmeasured(cause.to_string());
        let table = Table::new(table).map_err(|cause| failed(&cause))?;
        let expected =
            model.predict(&table).map_err(|cause| failed(&cause))?.all_outputs().to_vec();
        Ok(Self { model, columns, expected })
    }

    /// Where the predictions of a quantity lie.
    pub fn extent(&self, output: usize) -> Extent {
        let all = self.expected[output..].iter().copied().step_by(self.model.target().width());
        let (min, max) = all.clone().fold((0.0, 0.0), |(min, max), x| (x.min(min), x.max(max)));
        let usual = all.step_by(2);
        let rows = usual.len() as f64;
        let typical = usual.clone().sum::<f64>() / rows;
        let deviation = usual.fold(0.0, |norm, x| (x - typical).hypot(norm)) / rows.sqrt();
        // Either can overstate the target's deviation.
        let trained =
            self.model.typical_targets().get(output).map(|(low, high)| (high - low) / 4.0);
        let sound = |spread: &f64| *spread > 1e-12 * typical.abs();
        let spread = trained.into_iter().chain([deviation]).filter(sound).reduce(f64::min);
        Extent { min, max, typical, spread: spread.unwrap_or(1.0) }
    }

    /// Compares the integers' results with `predict`.
    pub fn measure(&self, program: &Program, fixed: &FixedPoint, extents: &[Extent]) -> Rounding {
        let (outputs, delays) = (&program.outputs, self.model.encoder().delays);
        let scales = outputs.of_sums(&fixed.output_scales);
        let mut rounding = Rounding::default();
        if outputs.labels == Labels::None || outputs.are_probabilities {
            rounding.errors = vec![0.0; outputs.names.len()];
        }
        for (row, expected) in self.expected.chunks(outputs.sums()).enumerate().skip(delays) {
            let taps =
                (0..=delays).flat_map(|delay| self.columns.iter().map(move |own| own[row - delay]));
            let integers = zip(taps, &fixed.inputs).map(|(cell, input)| match cell.is_nan() {
                true => GAP,
                false => {
                    input.codes.get(cell as usize).copied().unwrap_or(whole(cell * input.scale))
                }
            });
            let found = fixed.sums(&Vec::from_iter(integers));
            let found = Vec::from_iter(zip(found, scales).map(|(x, scale)| f64::from(x) / scale));
            // Both classes of a pair have the error of its one sum.
            for (worst, (a, b)) in zip(&mut rounding.errors, zip(&found, expected).cycle()) {
                *worst = worst.max((a - b).abs());
            }
            let rivals = if outputs.labels == Labels::Greatest { found.len() } else { 1 };
            let mut choices = zip(found.chunks(rivals), expected.chunks(rivals));
            let differs = outputs.labels != Labels::None
                && choices.any(|(a, b)| self.model.choose(a) != self.model.choose(b));
            rounding.changed += usize::from(differs);
            rounding.rows += 1;
        }
        let shares = zip(&rounding.errors, extents).map(|(error, extent)| error / extent.spread);
        Rounding { share: shares.fold(0.0, f64::max), ..rounding }
    }
}
