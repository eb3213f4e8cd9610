//! A block of rows going forward through a network, and its errors coming back.
//!
//! A pass keeps a run for each unit: its values over the block's rows, side by side. Vectors then lie
//! along the rows, so a layer of any width fills them, the weights serve both ways as they lie, and
//! softmax needs no sum across a vector. Runs are padded to whole vectors with rows whose deltas are
//! zero.

mod backward;
mod curvature;
mod evaluator;
mod front;
mod loss;
mod moments;
mod plan;
mod single_row;
#[cfg(test)]
mod tests;

pub(crate) use curvature::Curvature;
pub use evaluator::Evaluator;
pub use loss::Loss;
pub(crate) use loss::Pull;
pub(crate) use plan::{Plan, Role, Segment};
pub(crate) use single_row::activate_row;

use std::ops::Range;

use crate::data::{Numbers, Picks};
use crate::kernels::{
    Activate, Buffer, Dropout, Finish, Isa, Operand, Product, Real, Softmax, Start, copy, dot,
    prefetch_beyond, zeros,
};
use crate::{Activation, Rows};
use front::Front;

/// The buffers for one block of rows, allocated once.
#[derive(Debug, Clone)]
pub(crate) struct Pass<T> {
    rows: usize,
    /// The length of a run, padding included.
    run: usize,
    /// Row after row, `input_stride` apart.
    inputs: Buffer<T>,
    input_stride: usize,
    /// One slab of the inputs at a time.
    input_runs: Buffer<T>,
    front: Option<Front<T>>,
    /// The embedding's outputs, if there is one, and then each layer's.
    stages: Vec<Stage<T>>,
    /// The last layer before its activation, from which cross-entropy is exact.
    output_nets: Buffer<T>,
    /// A lone neuron's weights.
    neuron: Vec<f64>,
    training: bool,
}

#[derive(Debug, Clone)]
struct Stage<T> {
    values: Buffer<T>,
    /// The values row after row, as the next layer's gradient needs them.
    by_rows: Buffer<T>,
    slopes: Buffer<T>,
    slope: Slope,
    /// The loss's derivative by each net input.
    deltas: Buffer<T>,
}

/// Where a layer's slopes are, after the last pass forward.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Slope {
    One,
    /// 1 where the value is positive. The product itself applied ReLU.
    Rectified,
    Stored,
    Softmax,
}

/// The units to silence in one step of training.
#[derive(Clone, Copy)]
pub(crate) struct Silence<'a, T> {
    /// Uniform on [0, 1), one for each hidden value, padding included.
    pub draws: &'a [T],
    pub share: f64,
}

impl<T: Real> Pass<T> {
    pub(crate) fn for_prediction(plan: &Plan, capacity: usize) -> Self {
        Self::new(plan, capacity, false)
    }

    pub(crate) fn for_training(plan: &Plan, capacity: usize) -> Self {
        Self::new(plan, capacity, true)
    }

    fn new(plan: &Plan, capacity: usize, training: bool) -> Self {
        let (run, first) = (plan.isa.padded::<T>(capacity), &plan.layers[0]);
        let if_training = |len: usize| zeros(if training { len } else { 0 });
        let stage = |(width, stride): (usize, usize)| Stage {
            values: zeros(width * run),
            by_rows: if_training(capacity * stride),
            slopes: if_training(width * run),
            slope: Slope::One,
            deltas: if_training(width * run),
        };
        let front = plan.layout.embedding.as_ref().map(|_| Front::new(plan, run));
        let feeds = plan.layers.iter().map(|layer| (layer.span.inputs, layer.feed_stride));
        let sizes = feeds.skip(usize::from(front.is_none())).chain([(plan.layout.outputs(), 0)]);
        let input_stride = if front.is_some() { plan.layout.inputs } else { first.feed_stride };
        Self {
            rows: 0,
            run,
            inputs: zeros(capacity * input_stride),
            input_stride,
            input_runs: zeros(first.slabs[0].inputs.len() * run),
            front,
            stages: sizes.map(stage).collect(),
            output_nets: if_training(plan.layout.outputs() * run),
            neuron: Vec::new(),
            training,
        }
    }

    /// Takes all of `inputs` forward. They must fit the capacity.
    pub(crate) fn respond(&mut self, plan: &Plan, weights: &[T], inputs: Rows) {
        (self.rows, self.run) = (inputs.len(), plan.isa.padded::<T>(inputs.len()));
        match inputs.values {
            Numbers::Single(values) if plan.is_lone_threshold() => {
                self.threshold(plan, weights, values)
            }
            Numbers::Double(values) if plan.is_lone_threshold() => {
                self.threshold(plan, weights, values)
            }
            _ => {
                plan.isa.widened(
                    #[inline(always)]
                    || inputs.convert_all(&mut self.inputs, self.input_stride),
                );
                self.forward(plan, weights, None, None);
            }
        }
    }

    /// A lone hard limiter does too little with a row to pay for making runs of it, and has no slope
    /// to keep its inputs for.
    fn threshold<X: Real>(&mut self, plan: &Plan, weights: &[T], inputs: &[X]) {
        let (width, Stage { values, slope, .. }) = (plan.layout.inputs, &mut self.stages[0]);
        self.neuron.resize(width + 1, 0.0);
        plan.unpack(weights, &mut self.neuron);
        *slope = Slope::Stored;
        plan.isa.widened(
            #[inline(always)]
            || {
                for (row, value) in inputs.chunks_exact(width).zip(&mut values[..]) {
                    prefetch_beyond(row);
                    *value = T::of(f64::from(dot(&self.neuron, row) + self.neuron[width] >= 0.0));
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
        // Wide rows are taken a slab at a time, each fetched while the one before is multiplied.
        let by_slabs = self.front.is_none() && plan.layers[0].slabs.len() > 1;
        if !by_slabs {
            self.take(plan, picks, 0..plan.layout.inputs);
        }
        self.forward(plan, weights, by_slabs.then_some(picks), silence);
    }

    fn take(&mut self, plan: &Plan, picks: Picks, columns: Range<usize>) {
        let to = &mut self.inputs[columns.start..];
        plan.isa.widened(
            #[inline(always)]
            || picks.copy(columns, to, self.input_stride),
        );
    }

    /// After `forward`, writes the outputs row after row.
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
        let (isa, run, skipped) = (plan.isa, self.run, self.stages.len() - plan.layers.len());
        if let Some(front) = &mut self.front {
            front.forward(plan, weights, (&self.inputs, self.rows), &mut self.stages[0].values);
        }
        for (index, layer) in plan.layers.iter().enumerate() {
            let (units, activation) = (layer.span.units, layer.span.activation);
            let hidden = index + 1 < plan.layers.len();
            self.stages[skipped + index].slope = match activation {
                Activation::Softmax => Slope::Softmax,
                _ if hidden && silence.is_some() => Slope::Stored,
                Activation::Linear => Slope::One,
                Activation::Relu if hidden => Slope::Rectified,
                _ => Slope::Stored,
            };
            self.sum_inputs(plan, weights, index, picks.take());
            let Stage { values, slopes, slope, .. } = &mut self.stages[skipped + index];
            let values = &mut values[..units * run];
            if self.training && !hidden && *slope != Slope::One {
                self.output_nets[..values.len()].copy_from_slice(values);
            }
            match activation {
                _ if matches!(slope, Slope::One | Slope::Rectified) => {}
                Activation::Softmax => isa.run(Softmax { values, run }),
                Activation::Compete => {
                    (0..self.rows).for_each(|row| compete(&mut values[row..], run))
                }
                _ => isa.run(Activate {
                    activation,
                    values,
                    slopes: self.training.then_some(slopes),
                }),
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
        let own = self.stages.len() - plan.layers.len() + index;
        for (at, plan::Slab { inputs, start, stride }) in layer.slabs.iter().enumerate() {
            if let Some(picks) = picks {
                self.take(plan, picks, inputs.clone());
            }
            let mut fetch = picks.zip(layer.slabs.get(at + 1)).map(|(picks, next)| {
                let mut indices = 0..rows;
                move || {
                    indices.next().map_or((), |index| picks.prefetch(index, next.inputs.clone()))
                }
            });
            let (before, rest) = self.stages.split_at_mut(own);
            let right = match before.last() {
                Some(feed) => &feed.values[inputs.start * run..],
                None => {
                    let by_rows = (&self.inputs[inputs.start..], self.input_stride);
                    make_runs(plan.isa, by_rows, &mut self.input_runs, rows, inputs.len());
                    &self.input_runs
                }
            };
            let rectifies = rest[0].slope == Slope::Rectified && inputs.end == layer.span.inputs;
            plan.isa.run(Product {
                left: Operand::by_rows(&weights[*start..], *stride),
                right,
                stride: run,
                result: &mut rest[0].values,
                start: match inputs.start {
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

/// Makes a run of each column of a matrix, padded with zeros.
fn make_runs<T: Real>(isa: Isa, from: (&[T], usize), to: &mut [T], rows: usize, columns: usize) {
    let run = isa.padded::<T>(rows);
    if rows < run {
        to[..columns * run].fill(T::of(0.0));
    }
    isa.transpose(from, (to, run), rows, columns);
}

/// Among every `step`th value, leaves 1 in place of the first greatest, and 0 elsewhere.
fn compete<T: Real>(values: &mut [T], step: usize) {
    let places = (0..values.len()).step_by(step);
    let winner = places.clone().fold(0, |best, i| if values[i] > values[best] { i } else { best });
    places.for_each(|place| values[place] = T::of(f64::from(place == winner)));
}
