//! The way forward: from a block's rows to every layer's values.

use std::ops::Range;

use super::plan::{MOST_ROWS, Slab};
use super::{Pass, Plan, Silence, Slope, Stage, compete, make_runs};
use crate::data::{Numbers, Picks};
use crate::kernels::{
    Activate, Dropout, Finish, Operand, Product, Real, Softmax, Start, copy, dot, prefetch_beyond,
};
use crate::{Activation, Rows};

impl<T: Real> Pass<T> {
    /// Takes all of `inputs` forward. They must fit the capacity.
    pub(crate) fn respond(&mut self, plan: &Plan, weights: &[T], inputs: Rows) {
        (self.rows, self.run) = (inputs.len(), plan.isa.padded::<T>(inputs.len()));
        match self.sole_stride(plan) {
            _ if plan.is_lone_threshold() => self.threshold(plan, weights, inputs),
            Some(stride) => {
                plan.isa.widened(
                    #[inline(always)]
                    || inputs.convert_all(&mut self.inputs, stride),
                );
                self.forward(plan, weights, None, None);
            }
            None => {
                let in_order: [u32; MOST_ROWS] = std::array::from_fn(|row| row as u32);
                let picks = Picks { from: inputs, rows: &in_order[..inputs.len()] };
                self.forward(plan, weights, Some(picks), None);
            }
        }
    }

    /// A lone hard limiter does too little with a row to pay for making runs of it, and has no slope
    /// to keep its inputs for.
    fn threshold(&mut self, plan: &Plan, weights: &[T], inputs: Rows) {
        let (width, Stage { values, slope, .. }) = (plan.layout.inputs, &mut self.stages[0]);
        self.neuron.resize(2 * width + 1, 0.0);
        let (neuron, line) = self.neuron.split_at_mut(width + 1);
        plan.unpack(weights, neuron);
        *slope = Slope::Stored;
        let outputs = [plan.layout.output_activation().at_rest(), 1.0].map(T::of);
        plan.isa.widened(
            #[inline(always)]
            || {
                for (row, value) in values[..inputs.len()].iter_mut().enumerate() {
                    let sum = match inputs.values {
                        Numbers::Single(all) => scan(neuron, &all[row * width..][..width]),
                        Numbers::Double(all) => scan(neuron, &all[row * width..][..width]),
                        Numbers::Scaled(..) => {
                            inputs.read(row, line);
                            dot(neuron, line)
                        }
                    };
                    *value = outputs[usize::from(sum + neuron[width] >= 0.0)];
                }
            },
        );
    }

    /// Takes the given rows of `inputs` forward. They must fit the capacity.
    pub(crate) fn respond_to(
        &mut self,
        plan: &Plan,
        weights: &[T],
        picks: Picks,
        silence: Option<Silence<T>>,
    ) {
        (self.rows, self.run) = (picks.rows.len(), plan.isa.padded::<T>(picks.rows.len()));
        let stride = self.sole_stride(plan);
        if let Some(stride) = stride {
            self.take(plan, picks, 0..plan.layout.inputs, stride);
        }
        self.forward(plan, weights, stride.is_none().then_some(picks), silence);
    }

    /// How far apart the rows of inputs lie, if they are taken in whole. Wide ones are taken a slab
    /// at a time, each fetched while the one before is multiplied.
    fn sole_stride(&self, plan: &Plan) -> Option<usize> {
        match &plan.layers[0].slabs[..] {
            _ if self.front.is_some() => Some(plan.layout.inputs),
            [only] => Some(only.stride),
            _ => None,
        }
    }

    fn take(&mut self, plan: &Plan, picks: Picks, columns: Range<usize>, stride: usize) {
        let to = &mut self.inputs[columns.start * self.capacity..];
        plan.isa.widened(
            #[inline(always)]
            || picks.copy(columns, to, stride),
        );
    }

    /// After a pass forward, writes the outputs row after row.
    pub(crate) fn write_outputs<U: Real>(&self, plan: &Plan, to: &mut [U]) {
        let (values, units) = (&self.stages[self.stages.len() - 1].values, plan.layout.outputs());
        if units == 1 {
            copy(&values[..self.rows], to);
        } else {
            plan.isa.transpose((values, self.run), (to, units), units, self.rows);
        }
    }

    /// `picks` are the rows, unless they have been taken in.
    fn forward(
        &mut self,
        plan: &Plan,
        weights: &[T],
        mut picks: Option<Picks>,
        mut silence: Option<Silence<T>>,
    ) {
        let (isa, run) = (plan.isa, self.run);
        if let Some(front) = &mut self.front {
            front.forward(plan, weights, (&self.inputs, self.rows), &mut self.stages[0].values);
        }
        for (index, layer) in plan.layers.iter().enumerate() {
            let (units, activation) = (layer.span.units, layer.span.activation);
            let (own, hidden) = (self.stage_of(index), index + 1 < plan.layers.len());
            self.stages[own].slope = match activation {
                Activation::Softmax => Slope::Softmax,
                Activation::GaussianSoftmax => Slope::StoredSoftmax,
                _ if hidden && silence.is_some() => Slope::Stored,
                Activation::Linear => Slope::One,
                Activation::Relu if hidden => Slope::Rectified,
                _ => Slope::Stored,
            };
            self.sum_inputs(plan, weights, index, picks.take());
            let Stage { values, slopes, slope, .. } = &mut self.stages[own];
            let values = &mut values[..units * run];
            if self.training && !hidden && *slope != Slope::One {
                self.output_nets[..values.len()].copy_from_slice(values);
            }
            if activation == Activation::Reciprocal {
                // An infinite slope in the padding would turn its deltas of zero into NaN.
                values.chunks_exact_mut(run).for_each(|own| own[self.rows..].fill(T::of(1.0)));
            }
            if matches!(slope, Slope::Stored | Slope::StoredSoftmax) {
                isa.run(Activate { activation, values, slopes: self.training.then_some(slopes) });
            }
            if activation.is_softmax() {
                isa.run(Softmax { values, run });
            } else if activation == Activation::Compete {
                (0..self.rows).for_each(|row| compete(&mut values[row..], run));
            }
            if let Some(Silence { draws, share }) = silence.as_mut().filter(|_| hidden) {
                isa.run(Dropout { values, slopes, draws, share: *share });
                *draws = &draws[values.len()..];
            }
        }
    }

    /// Sets a layer's values to its net inputs, rectified if its slope says so.
    fn sum_inputs(&mut self, plan: &Plan, weights: &[T], index: usize, picks: Option<Picks>) {
        let (layer, rows, run) = (&plan.layers[index], self.rows, self.run);
        let own = self.stage_of(index);
        for (at, Slab { source, inputs, start, stride, .. }) in layer.slabs.iter().enumerate() {
            if let Some(picks) = picks {
                self.take(plan, picks, inputs.clone(), *stride);
            }
            let mut fetch = picks.zip(layer.slabs.get(at + 1)).map(|(picks, next)| {
                let mut indices = 0..rows;
                move || {
                    indices.next().map_or((), |index| picks.prefetch(index, next.inputs.clone()))
                }
            });
            let (before, rest) = self.stages.split_at_mut(own);
            let right = match *source {
                Some(feed) => &before[feed].values[inputs.start * run..],
                None => {
                    let by_rows = (&self.inputs[inputs.start * self.capacity..], *stride);
                    make_runs(plan.isa, by_rows, &mut self.input_runs, rows, inputs.len());
                    &self.input_runs
                }
            };
            let rectifies = rest[0].slope == Slope::Rectified && at + 1 == layer.slabs.len();
            plan.isa.run(Product {
                left: Operand::by_rows(&weights[*start..], *stride),
                right,
                stride: run,
                result: &mut rest[0].values,
                start: match at {
                    0 => Start::Column(&weights[layer.biases.clone()]),
                    _ => Start::Result,
                },
                finish: if rectifies { Finish::Rectify } else { Finish::Keep },
                rows: layer.span.units,
                depth: inputs.len(),
                width: run,
                meanwhile: fetch.as_mut().map(|fetch| fetch as _),
            });
        }
    }
}

/// The dot product with one of many rows that are read in order.
#[inline(always)]
fn scan<X: Real>(weights: &[f64], row: &[X]) -> f64 {
    prefetch_beyond(row);
    dot(weights, row)
}
