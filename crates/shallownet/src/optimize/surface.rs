//! All that a formula can name at one setting: its cells, the model's outputs, the distance from the
//! footprint, and the posterior's outputs, in that order.

use std::slice::from_ref;

use shallownet_core::Rows;

use super::formula::{Formula, Operator};
use crate::model::{Differentiable, Footprint, Posterior, mean_outputs};
use crate::statistics::dot;
use crate::{Error, Model};

pub(super) struct Surface<'a> {
    pub model: &'a Model,
    outputs: Differentiable<'a>,
    footprint: Option<(&'a Footprint, Differentiable<'a>)>,
    posterior: Option<(&'a Posterior, Differentiable<'a>)>,
}

impl<'a> Surface<'a> {
    pub(super) fn new(
        model: &'a Model,
        footprint: Option<&'a Footprint>,
        posterior: Option<&'a Posterior>,
    ) -> Self {
        Self {
            model,
            outputs: Differentiable::new(&model.members, &model.bounds),
            footprint: footprint
                .map(|own| (own, Differentiable::new(from_ref(&own.whitening), &[]))),
            posterior: posterior.map(|own| (own, Differentiable::new(from_ref(&own.network), &[]))),
        }
    }

    pub(super) fn inputs(&self) -> usize {
        self.model.encoder.inputs.len()
    }

    /// The place of the distance, in radii.
    pub(super) fn distance(&self) -> usize {
        self.inputs() + self.model.target.width()
    }

    /// `formula` with each output as it may truly be: at its likeliest for draw 0, and for later
    /// draws as each deviation has it, added and then taken away.
    pub(super) fn drawn(&self, formula: &Formula, draw: usize) -> Formula {
        let Some((posterior, _)) = self.posterior else { return formula.clone() };
        let (first, outputs) = (self.distance() + 1, posterior.amplitudes.len());
        formula.substituted(|at| {
            let Some(output) = at.checked_sub(self.inputs()) else { return Formula::variable(at) };
            let likeliest =
                Formula::variable(at).then(Operator::Add, Formula::variable(first + output));
            let Some(draw) = draw.checked_sub(1) else { return likeliest };
            let (turn, which) = (draw / Posterior::DRAWS, draw % Posterior::DRAWS);
            let amplitude = posterior.amplitudes[output] * [1.0, -1.0][turn % 2];
            let deviation = Formula::variable(first + outputs + which);
            likeliest.then(Operator::Add, deviation.then(Operator::Multiply, amplitude))
        })
    }

    /// The values at many settings, by the quick way that gives no slopes.
    pub(super) fn values(&self, settings: &[Vec<f64>]) -> Result<Vec<Vec<f64>>, Error> {
        let features = self.model.encoder.features_of(&settings.concat());
        let rows = Rows::new(&features, self.model.encoder.width())?;
        let parts = [
            self.model.outputs(rows)?,
            self.footprint
                .as_ref()
                .map_or(Ok(vec![0.0; rows.len()]), |own| own.0.distances(rows))?,
            self.posterior
                .as_ref()
                .map_or(Ok(Vec::new()), |own| mean_outputs(from_ref(&own.0.network), rows))?,
        ];
        let row = |(row, cells): (usize, &Vec<f64>)| {
            let own = parts
                .iter()
                .flat_map(|all| &all[row * all.len() / rows.len()..][..all.len() / rows.len()]);
            cells.iter().chain(own).copied().collect()
        };
        Ok(settings.iter().enumerate().map(row).collect())
    }

    /// The values at one setting, and what turns slopes by them into slopes by its cells.
    pub(super) fn at(&self, cells: &[f64]) -> (Vec<f64>, impl Fn(&[f64]) -> Vec<f64>) {
        let features = self.model.encoder.features_of(cells);
        let outputs = self.outputs.at(&features);
        let posterior = self.posterior.as_ref().map(|own| own.1.at(&features));
        let (mut distance, mut outwards) = (0.0, vec![0.0; features.len()]);
        if let Some((Footprint { places, radius, .. }, whitening)) = &self.footprint {
            let pass = whitening.at(&Vec::from_iter(places.iter().map(|&at| features[at])));
            let lengths = pass.outputs.chunks(places.len()).map(|own| dot(own, own).sqrt());
            let (nearest, length) =
                lengths.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
            let weight = |(at, own): (usize, &f64)| {
                f64::from(at / places.len() == nearest) * own / length.max(1e-9) / radius
            };
            let slopes = pass.slopes(&Vec::from_iter(pass.outputs.iter().enumerate().map(weight)));
            places.iter().zip(slopes).for_each(|(&at, slope)| outwards[at] = slope);
            distance = length / radius;
        }
        let drawn = posterior.as_ref().map_or(&[][..], |own| &own.outputs);
        let values = [cells, &outputs.outputs, &[distance], drawn].concat();
        let chain = move |by: &[f64]| {
            let (inputs, far) = (self.inputs(), self.distance());
            let mut by_features = Vec::from_iter(outwards.iter().map(|own| own * by[far]));
            for (pass, weights) in
                [(Some(&outputs), &by[inputs..far]), (posterior.as_ref(), &by[far + 1..])]
            {
                if let Some(pass) = pass.filter(|_| weights.iter().any(|&own| own != 0.0)) {
                    by_features
                        .iter_mut()
                        .zip(pass.slopes(weights))
                        .for_each(|(to, own)| *to += own);
                }
            }
            let slopes = self.model.encoder.slopes_by_cells(cells, &by_features);
            slopes.iter().zip(by).map(|(through, direct)| through + direct).collect()
        };
        (values, chain)
    }
}
