//! A series as a network sees it: standardised, and perhaps in logarithms.

use std::ops::Range;

use shallownet_core::Rows;
use shallownet_core::dynamics::{Covariance, StateSpace};

use super::series::Series;
use crate::model::Scaler;
use crate::{Body, Error, Feature, Logarithm, Member, Scaling};

/// The most rows behind a regression.
const MOST_ROWS: usize = 6000;
/// A logarithm's ceiling lies this far above its greatest value, so that no blow-up hides under it.
const HEADROOM: f64 = 10.0;

/// A signal's place in a row, and how many rows later it is taken.
pub(super) type Tap = (usize, isize);

pub(super) struct View {
    pub inputs: usize,
    pub outputs: usize,
    /// The rows of the longest record.
    pub longest: usize,
    /// Each row's inputs and measurements.
    rows: Vec<f64>,
    /// The same with the gaps bridged by lines, for first guesses.
    bridged: Vec<f64>,
    scaling: Scaling,
    /// The places of each target's measurement and of its mark of a gap.
    readings: Vec<[usize; 2]>,
    logarithm: Option<Vec<Logarithm>>,
}

impl View {
    /// `None` if logarithms are asked for, and a target is not positive.
    pub(super) fn of(series: &Series, in_logarithms: bool) -> Result<Option<Self>, Error> {
        let (inputs, outputs, width) = (series.inputs(), series.outputs(), series.width());
        let values = series.places(if in_logarithms {
            Feature::Logarithm { floor: 0.0 }
        } else {
            Feature::Value
        });
        if values.len() < outputs {
            return Ok(None);
        }
        let readings: Vec<[usize; 2]> =
            values.into_iter().zip(series.places(Feature::Gap)).map(Into::into).collect();
        let (features, all) =
            (Rows::new(&series.features, width)?, Vec::from_iter(0..series.rows()));
        let mut scaling = Scaling::fit(features, &all, Scaler::Standard);
        readings
            .iter()
            .for_each(|&[_, gap]| (scaling.centre[gap], scaling.spread[gap]) = (0.0, 1.0));
        let rows = Body::signals(
            &readings,
            inputs,
            Rows::new(&scaling.scaled(features, &all, |own| own), width)?,
        );
        let ceiling = |&[value, _]: &[usize; 2]| {
            let greatest = all.iter().map(|&row| features.get(row, value)).fold(f64::MIN, f64::max);
            Logarithm { offset: 0.0, ceiling: greatest + HEADROOM }
        };
        let logarithm = in_logarithms.then(|| readings.iter().map(ceiling).collect());
        let mut view = Self {
            longest: series.longest().len(),
            inputs,
            outputs,
            bridged: rows.clone(),
            rows,
            scaling,
            readings,
            logarithm,
        };
        series.records.iter().for_each(|record| view.bridge(record));
        Ok(Some(view))
    }

    /// The means of each `stride` of some `rows`.
    pub(super) fn averaged(&self, rows: &Range<usize>, stride: usize) -> Self {
        let width = self.width();
        let mean = |block: &[f64], at: usize| {
            block[at..].iter().step_by(width).sum::<f64>() / stride as f64
        };
        let blocks =
            self.bridged[rows.start * width..rows.end * width].chunks_exact(stride * width);
        let means = Vec::from_iter(blocks.flat_map(|own| (0..width).map(move |at| mean(own, at))));
        Self {
            longest: rows.len() / stride,
            rows: means.clone(),
            bridged: means,
            scaling: self.scaling.clone(),
            readings: self.readings.clone(),
            logarithm: self.logarithm.clone(),
            ..*self
        }
    }

    fn bridge(&mut self, record: &Range<usize>) {
        let width = self.width();
        for signal in self.inputs..width {
            let cell = |row: usize| self.rows[row * width + signal];
            let known: Vec<usize> = record.clone().filter(|&row| !cell(row).is_nan()).collect();
            for row in record.clone().filter(|&row| cell(row).is_nan()) {
                let (before, after) = known.split_at(known.partition_point(|&own| own < row));
                self.bridged[row * width + signal] = match (before.last(), after.first()) {
                    (Some(&a), Some(&b)) => {
                        cell(a) + (cell(b) - cell(a)) * (row - a) as f64 / (b - a) as f64
                    }
                    (a, b) => a.or(b).map_or(0.0, |&own| cell(own)),
                };
            }
        }
    }

    pub(super) fn width(&self) -> usize {
        self.inputs + self.outputs
    }

    pub(super) fn rows(&self, rows: &Range<usize>) -> &[f64] {
        &self.rows[rows.start * self.width()..rows.end * self.width()]
    }

    pub(super) fn tap(&self, row: usize, (signal, offset): Tap) -> f64 {
        self.bridged[row.wrapping_add_signed(offset) * self.width() + signal]
    }

    /// An even sample of the rows from which all `taps` stay within their stretch.
    pub(super) fn sample(stretches: &[Range<usize>], taps: &[Tap]) -> Vec<usize> {
        let reach = |sign: isize| taps.iter().map(|own| sign * own.1).fold(0, isize::max) as usize;
        let (back, ahead) = (reach(-1), reach(1));
        let rows = stretches.iter().flat_map(|own| own.start + back..own.end.saturating_sub(ahead));
        crate::statistics::evenly(&rows.collect::<Vec<_>>(), MOST_ROWS)
    }

    /// Of the `taps`, and then of the constant 1.
    pub(super) fn covariance(&self, stretches: &[Range<usize>], taps: &[Tap]) -> Covariance {
        let line = |row| taps.iter().map(move |&tap| self.tap(row, tap)).chain([1.0]);
        Covariance::of(taps.len() + 1, Self::sample(stretches, taps).into_iter().map(line))
    }

    /// A network of these signals, as one of raw features.
    pub(super) fn member(&self, network: StateSpace, mut initial_state: Vec<f64>) -> Member {
        let of_targets = |all: &[f64]| self.readings.iter().map(|own| all[own[0]]).collect();
        let (centre, spread) = (of_targets(&self.scaling.centre), of_targets(&self.scaling.spread));
        initial_state.resize(network.memory(), 0.0);
        let (features, readings) = (self.scaling.fill.len(), self.readings.clone());
        let body = Body::StateSpace { network, features, readings, initial_state };
        let mut member = Member::new(
            self.scaling.clone(),
            body,
            Scaling { centre, spread, ..Scaling::none(self.outputs) },
        );
        member.logarithm.clone_from(&self.logarithm);
        member
    }
}
