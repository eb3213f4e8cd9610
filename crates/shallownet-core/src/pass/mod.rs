//! A block of rows going forward through a network, and its errors coming back.

mod curvature;
mod evaluator;
mod front;
mod loss;
mod plan;
#[cfg(test)]
mod tests;

pub(crate) use curvature::Curvature;
pub use evaluator::Evaluator;
pub use loss::Loss;
pub(crate) use plan::Plan;

use crate::kernels::{
    Activate, Buffer, Dropout, Multiply, Operand, Product, Real, Softmax, Start, transpose, zeros,
};
use crate::{Activation, Rows};
use front::Front;

/// The buffers for one block of rows, allocated once.
#[derive(Debug, Clone)]
pub(crate) struct Pass<T> {
    rows: usize,
    inputs: Buffer<T>,
    front: Option<Front<T>>,
    layers: Vec<LayerBuffers<T>>,
    /// The last layer before its activation, from which cross-entropy is exact.
    output_nets: Buffer<T>,
    /// One layer's weights at a time, turned for the way back.
    turned: Buffer<T>,
    training: bool,
}

#[derive(Debug, Clone)]
struct LayerBuffers<T> {
    values: Buffer<T>,
    slopes: Buffer<T>,
    /// The loss's derivative by each net input.
    deltas: Buffer<T>,
}

/// The units to silence in one step of training.
#[derive(Clone, Copy)]
pub(crate) struct Silence<'a, T> {
    /// Uniform on [0, 1), one for each hidden value.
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
        let if_training = |len: usize| zeros(if training { len } else { 0 });
        let buffers = |layer: &plan::PackedLayer| {
            let len = capacity * layer.stride;
            LayerBuffers { values: zeros(len), slopes: if_training(len), deltas: if_training(len) }
        };
        let turned = plan.layers.windows(2).map(|pair| pair[0].stride * pair[1].span.units).max();
        Self {
            rows: 0,
            inputs: zeros(capacity * plan.layout.inputs),
            front: plan.layout.embedding.as_ref().map(|_| Front::new(plan, capacity, training)),
            layers: plan.layers.iter().map(buffers).collect(),
            output_nets: if_training(capacity * plan.output().stride),
            turned: if_training(turned.unwrap_or(0)),
            training,
        }
    }

    /// Takes in the given rows, which must fit the capacity.
    pub(crate) fn load(&mut self, inputs: Rows, rows: impl ExactSizeIterator<Item = usize>) {
        self.rows = rows.len();
        for (row, to) in rows.zip(self.inputs.chunks_exact_mut(inputs.width())) {
            inputs.convert(row, to);
        }
    }

    /// The outputs of each row.
    pub(crate) fn outputs(&self, plan: &Plan) -> impl Iterator<Item = &[T]> {
        let (values, layer) = (&self.layers[self.layers.len() - 1].values, plan.output());
        values.chunks_exact(layer.stride).take(self.rows).map(|row| &row[..layer.span.units])
    }

    pub(crate) fn forward(&mut self, plan: &Plan, weights: &[T], mut silence: Option<Silence<T>>) {
        let (isa, rows) = (plan.isa, self.rows);
        if let Some(front) = &mut self.front {
            front.forward(plan, weights, &self.inputs, rows);
        }
        for (index, layer) in plan.layers.iter().enumerate() {
            let (before, rest) = self.layers.split_at_mut(index);
            let (stride, units, activation) =
                (layer.stride, layer.span.units, layer.span.activation);
            let values = &mut rest[0].values[..rows * stride];
            let slopes = &mut rest[0].slopes;
            isa.run(Product {
                left: feed(plan, &self.inputs, &self.front, before),
                right: &weights[layer.links.clone()],
                result: values,
                start: Start::Row(&weights[layer.biases.clone()]),
                rows,
                depth: layer.span.inputs,
                width: stride,
                stride,
            });
            let hidden = index + 1 < plan.layers.len();
            if self.training && !hidden {
                self.output_nets[..values.len()].copy_from_slice(values);
            }
            match activation {
                Activation::Softmax => isa.run(Softmax { values, units, stride }),
                Activation::Compete => {
                    values.chunks_mut(stride).for_each(|row| compete(&mut row[..units]))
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

    /// Carries the last layer's deltas back to the first.
    pub(crate) fn backward(&mut self, plan: &Plan, weights: &[T]) {
        for index in (1..plan.layers.len()).rev() {
            let (layer, stride) = (&plan.layers[index], plan.layers[index - 1].stride);
            let (inputs, units) = (layer.span.inputs, layer.span.units);
            let turned = &mut self.turned[..units * stride];
            transpose(
                (&weights[layer.links.clone()], layer.stride),
                (turned, stride),
                inputs,
                units,
            );
            if stride > inputs {
                turned.chunks_exact_mut(stride).for_each(|row| row[inputs..].fill(T::of(0.0)));
            }
            let (before, rest) = self.layers.split_at_mut(index);
            plan.isa.run(Product {
                left: Operand::by_rows(&rest[0].deltas, layer.stride),
                right: turned,
                result: &mut before[index - 1].deltas,
                start: Start::Zero,
                rows: self.rows,
                depth: units,
                width: stride,
                stride,
            });
            self.through_activation(plan, index - 1);
        }
    }

    /// Turns derivatives by a layer's outputs into derivatives by its net inputs.
    fn through_activation(&mut self, plan: &Plan, index: usize) {
        let (layer, buffers) = (&plan.layers[index], &mut self.layers[index]);
        let deltas = &mut buffers.deltas[..self.rows * layer.stride];
        if layer.span.activation != Activation::Softmax {
            return plan.isa.run(Multiply { values: deltas, factors: &buffers.slopes });
        }
        for (deltas, shares) in
            deltas.chunks_mut(layer.stride).zip(buffers.values.chunks(layer.stride))
        {
            let mean = deltas.iter().zip(shares).fold(T::of(0.0), |sum, (&d, &p)| sum + d * p);
            deltas
                .iter_mut()
                .zip(shares)
                .for_each(|(delta, &share)| *delta = share * (*delta - mean));
        }
    }

    /// After `backward`, writes this block's packed gradient, or adds it if `accumulate` is set.
    pub(crate) fn gradient(
        &mut self,
        plan: &Plan,
        weights: &[T],
        into: &mut [T],
        accumulate: bool,
    ) {
        let start = if accumulate { Start::Result } else { Start::Zero };
        let ones = Operand { values: &[T::of(1.0)], row_step: 0, column_step: 0 };
        for (index, layer) in plan.layers.iter().enumerate() {
            let inputs = feed(plan, &self.inputs, &self.front, &self.layers[..index]).transposed();
            for (left, rows, part) in
                [(inputs, layer.span.inputs, &layer.links), (ones, 1, &layer.biases)]
            {
                let (right, result) = (&self.layers[index].deltas[..], &mut into[part.clone()]);
                let (depth, width, stride) = (self.rows, layer.stride, layer.stride);
                plan.isa.run(Product { left, right, result, start, rows, depth, width, stride });
            }
        }
        if let Some(front) = &mut self.front {
            if !accumulate {
                into[..plan.waves.end].fill(T::of(0.0));
            }
            front.add_gradient(plan, weights, &self.layers[0].deltas, self.rows, into);
        }
    }
}

/// The values that feed the layer after `before`.
fn feed<'a, T: Real>(
    plan: &Plan,
    inputs: &'a [T],
    front: &'a Option<Front<T>>,
    before: &'a [LayerBuffers<T>],
) -> Operand<'a, T> {
    match (before.last(), front) {
        (Some(last), _) => Operand::by_rows(&last.values, plan.layers[before.len() - 1].stride),
        (None, Some(front)) => front.outputs(),
        (None, None) => Operand::by_rows(inputs, plan.layout.inputs),
    }
}

/// Leaves 1 in place of the first greatest value, and 0 elsewhere.
pub(crate) fn compete<T: Real>(values: &mut [T]) {
    let winner =
        (1..values.len()).fold(0, |best, i| if values[i] > values[best] { i } else { best });
    values.fill(T::of(0.0));
    values[winner] = T::of(1.0);
}
