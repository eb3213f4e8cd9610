//! Blocks of rows going through a layer of points: radial units or prototypes. As in a
//! [`super::Pass`], each unit has a run of values, and no row's result depends on its neighbours.

use std::ops::Range;

use super::make_runs;
use crate::kernels::{Activate, Buffer, Distances, Finish, Isa, Operand, Product, Start, zeros};
use crate::{Activation, Rows};

/// The most rows in a block. A radial layer can be as wide as the data is long.
const BLOCK: usize = 16;

pub(crate) struct DistancePass<'a> {
    isa: Isa,
    /// Each unit's point, and then its bias.
    neurons: &'a [f64],
    inputs: Rows<'a>,
    block: Range<usize>,
    run: usize,
    by_rows: Vec<f64>,
    input_runs: Buffer<f64>,
    values: Buffer<f64>,
    sums: Vec<f64>,
}

impl<'a> DistancePass<'a> {
    pub(crate) fn new(neurons: &'a [f64], inputs: Rows<'a>) -> Self {
        let (isa, width) = (Isa::best(), inputs.width());
        let run = isa.padded::<f64>(inputs.len().clamp(1, BLOCK));
        Self {
            isa,
            neurons,
            inputs,
            block: 0..0,
            run,
            by_rows: vec![0.0; run * width],
            input_runs: zeros(width * run),
            values: zeros(neurons.len() / (width + 1) * run),
            sums: Vec::new(),
        }
    }

    /// Measures the distance from every point to the next rows, if any are left, and returns those.
    pub(crate) fn next_block(&mut self) -> Option<Range<usize>> {
        let (first, width, run) = (self.block.end, self.inputs.width(), self.run);
        self.block = first..self.inputs.len().min(first + run);
        if self.block.is_empty() {
            return None;
        }
        self.inputs.slice(self.block.clone()).convert_all(&mut self.by_rows, width);
        make_runs(self.isa, (&self.by_rows, width), &mut self.input_runs, run, width);
        let (neurons, inputs) = (self.neurons, &self.input_runs);
        self.isa.run(Distances { neurons, inputs, distances: &mut self.values, run });
        Some(self.block.clone())
    }

    fn biases(&self) -> impl Iterator<Item = f64> + use<'a> {
        self.neurons[self.inputs.width()..].iter().step_by(self.inputs.width() + 1).copied()
    }

    /// Appends, for each row of the block, the first unit with the greatest bias minus distance.
    pub(crate) fn add_winners(&self, winners: &mut Vec<usize>) {
        let (mut tops, mut units) = ([f64::NEG_INFINITY; BLOCK], [0; BLOCK]);
        self.isa.widened(
            #[inline(always)]
            || {
                let runs = self.values.chunks_exact(self.run).zip(self.biases());
                for (unit, (distances, bias)) in runs.enumerate() {
                    for ((top, winner), distance) in tops.iter_mut().zip(&mut units).zip(distances)
                    {
                        let net = bias - distance;
                        (*top, *winner) = if net > *top { (net, unit) } else { (*top, *winner) };
                    }
                }
            },
        );
        winners.extend(&units[..self.block.len()]);
    }

    /// Turns each distance into exp(−(bias·distance)²).
    pub(crate) fn respond(&mut self) {
        for (bias, distances) in self.biases().zip(self.values.chunks_exact_mut(self.run)) {
            distances.iter_mut().for_each(|distance| *distance *= bias);
        }
        let activation = Activation::Gaussian;
        self.isa.run(Activate { activation, values: &mut self.values, slopes: None });
    }

    /// Each unit's values for the block's rows.
    pub(crate) fn runs(&self) -> impl Iterator<Item = &[f64]> {
        self.values.chunks_exact(self.run).map(|run| &run[..self.block.len()])
    }

    /// After `respond`, writes the net inputs of a layer of `neurons` that follows, row after row.
    /// If it `normalises`, the responses count as shares of their sum.
    pub(crate) fn weigh(&mut self, neurons: &[f64], normalises: bool, nets: &mut [f64]) {
        let (run, units) = (self.run, self.values.len() / self.run);
        let outputs = neurons.len() / (units + 1);
        self.sums.resize(outputs * run, 0.0);
        self.isa.run(Product {
            left: Operand::by_rows(neurons, units + 1),
            right: &self.values,
            stride: run,
            result: &mut self.sums,
            start: Start::Zero,
            finish: Finish::Keep,
            rows: outputs,
            depth: units,
            width: run,
            meanwhile: None,
        });
        let mut totals = [0.0; BLOCK];
        for responses in self.values.chunks_exact(run).take_while(|_| normalises) {
            totals.iter_mut().zip(responses).for_each(|(total, response)| *total += response);
        }
        for (row, nets) in nets.chunks_mut(outputs).enumerate() {
            let divisor = if totals[row] == 0.0 { 1.0 } else { totals[row] };
            for (output, (net, neuron)) in
                nets.iter_mut().zip(neurons.chunks(units + 1)).enumerate()
            {
                *net = self.sums[output * run + row] / divisor + neuron[units];
            }
        }
    }
}
