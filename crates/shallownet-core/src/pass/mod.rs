//! A block of rows going forward through a network, and its errors coming back.

mod curvature;
mod evaluator;
mod front;
mod loss;
mod moments;
mod plan;
#[cfg(test)]
mod tests;

pub(crate) use curvature::Curvature;
pub use evaluator::Evaluator;
pub use loss::Loss;
pub(crate) use plan::{Plan, Role, Segment};

use crate::data::Numbers;
use crate::kernels::{
    Activate, Buffer, Dropout, Finish, Multiply, Operand, Product, Real, Softmax, Start, copy, dot,
    prefetch_beyond, zeros,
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
    /// A lone neuron's weights, side by side.
    neuron: Vec<f64>,
    training: bool,
}

#[derive(Debug, Clone)]
struct LayerBuffers<T> {
    values: Buffer<T>,
    slopes: Buffer<T>,
    /// The loss's derivative by each net input.
    deltas: Buffer<T>,
    slope: Slope,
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
            let (slopes, deltas) = (if_training(len), if_training(len));
            LayerBuffers { values: zeros(len), slopes, deltas, slope: Slope::One }
        };
        let turned = plan.layers.windows(2).map(|pair| pair[0].stride * pair[1].span.units).max();
        Self {
            rows: 0,
            inputs: zeros(capacity * plan.layout.inputs),
            front: plan.layout.embedding.as_ref().map(|_| Front::new(plan, capacity, training)),
            layers: plan.layers.iter().map(buffers).collect(),
            output_nets: if_training(capacity * plan.output().stride),
            turned: if_training(turned.unwrap_or(0)),
            neuron: Vec::new(),
            training,
        }
    }

    /// Takes all of `inputs` forward. They must fit the capacity.
    pub(crate) fn respond(&mut self, plan: &Plan, weights: &[T], inputs: Rows) {
        self.rows = inputs.len();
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
                    || inputs.convert_all(&mut self.inputs),
                );
                self.forward(plan, weights, None);
            }
        }
    }

    /// One hard limiter would leave most of a tile idle, and has no slope to keep its inputs for.
    fn threshold<X: Real>(&mut self, plan: &Plan, weights: &[T], inputs: &[X]) {
        let (layer, LayerBuffers { values, slope, .. }) = (plan.output(), &mut self.layers[0]);
        let links = weights[layer.links.clone()].iter().step_by(layer.stride);
        self.neuron.clear();
        self.neuron.extend(links.map(|&link| link.into()));
        let bias: f64 = weights[layer.biases.start].into();
        *slope = Slope::Stored;
        plan.isa.widened(
            #[inline(always)]
            || {
                for (row, at) in inputs.chunks_exact(self.neuron.len()).zip(0..) {
                    prefetch_beyond(row);
                    values[at * layer.stride] =
                        T::of(f64::from(dot(&self.neuron, row) + bias >= 0.0));
                }
            },
        );
    }

    /// Takes in the given rows, which must fit the capacity.
    pub(crate) fn pick(&mut self, plan: &Plan, inputs: Rows, rows: &[u32]) {
        self.rows = rows.len();
        plan.isa.widened(
            #[inline(always)]
            || {
                for (at, to) in (0..rows.len()).zip(self.inputs.chunks_exact_mut(inputs.width())) {
                    if let Some(&next) = rows.get(at + 2).filter(|_| inputs.width() > 64) {
                        inputs.prefetch(next as usize, 1024);
                    }
                    inputs.convert(rows[at] as usize, to);
                }
            },
        );
    }

    /// After `forward`, writes the outputs row after row.
    pub(crate) fn write_outputs(&self, plan: &Plan, to: &mut [f64]) {
        let (values, layer) = (&self.layers[self.layers.len() - 1].values, plan.output());
        let (units, stride) = (layer.span.units, layer.stride);
        plan.isa.widened(
            #[inline(always)]
            || {
                for (to, from) in to.chunks_exact_mut(units).zip(values.chunks_exact(stride)) {
                    copy(&from[..units], to);
                }
            },
        );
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
            let hidden = index + 1 < plan.layers.len();
            let LayerBuffers { values, slopes, slope, .. } = &mut rest[0];
            let values = &mut values[..rows * stride];
            *slope = match activation {
                Activation::Softmax => Slope::Softmax,
                _ if hidden && silence.is_some() => Slope::Stored,
                Activation::Linear => Slope::One,
                Activation::Relu if hidden => Slope::Rectified,
                _ => Slope::Stored,
            };
            isa.run(Product {
                left: feed(plan, &self.inputs, &self.front, before),
                right: &weights[layer.links.clone()],
                result: values,
                start: Start::Row(&weights[layer.biases.clone()]),
                finish: if *slope == Slope::Rectified { Finish::Rectify } else { Finish::Keep },
                rows,
                depth: layer.span.inputs,
                width: stride,
                stride,
            });
            if self.training && !hidden && *slope != Slope::One {
                self.output_nets[..values.len()].copy_from_slice(values);
            }
            match activation {
                _ if matches!(slope, Slope::One | Slope::Rectified) => {}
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
            plan.isa.transpose(
                (&weights[layer.links.clone()], layer.stride),
                (turned, stride),
                inputs,
                units,
            );
            if stride > inputs {
                turned.chunks_exact_mut(stride).for_each(|row| row[inputs..].fill(T::of(0.0)));
            }
            let (before, rest) = self.layers.split_at_mut(index);
            let LayerBuffers { values, slopes, deltas, slope } = &mut before[index - 1];
            plan.isa.run(Product {
                left: Operand::by_rows(&rest[0].deltas, layer.stride),
                right: turned,
                result: deltas,
                start: Start::Zero,
                finish: match slope {
                    Slope::One | Slope::Softmax => Finish::Keep,
                    Slope::Rectified => Finish::Gate(values),
                    Slope::Stored => Finish::Times(slopes),
                },
                rows: self.rows,
                depth: units,
                width: stride,
                stride,
            });
            if *slope == Slope::Softmax {
                self.through_activation(plan, index - 1);
            }
        }
    }

    /// Turns derivatives by a layer's outputs into derivatives by its net inputs.
    fn through_activation(&mut self, plan: &Plan, index: usize) {
        let (layer, buffers) = (&plan.layers[index], &mut self.layers[index]);
        let deltas = &mut buffers.deltas[..self.rows * layer.stride];
        match buffers.slope {
            Slope::One => return,
            Slope::Softmax => {}
            _ => return plan.isa.run(Multiply { values: deltas, factors: &buffers.slopes }),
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
        self.front_gradient(plan, weights, into, accumulate);
        for segment in &plan.segments {
            self.segment_gradient(plan, segment, &mut into[segment.places.clone()], accumulate);
        }
    }

    /// As `gradient`, for the embedding alone.
    pub(crate) fn front_gradient(
        &mut self,
        plan: &Plan,
        weights: &[T],
        into: &mut [T],
        accumulate: bool,
    ) {
        if let Some(front) = &mut self.front {
            if !accumulate {
                into[..plan.waves.end].fill(T::of(0.0));
            }
            front.add_gradient(plan, weights, &self.layers[0].deltas, self.rows, into);
        }
    }

    /// As `gradient`, for one segment of a layer. `into` is that segment's place.
    pub(crate) fn segment_gradient(
        &self,
        plan: &Plan,
        segment: &Segment,
        into: &mut [T],
        accumulate: bool,
    ) {
        let (layer, left) = match segment.role {
            Role::Gains | Role::Waves => return,
            Role::Links { layer, first_input } => {
                let inputs = feed(plan, &self.inputs, &self.front, &self.layers[..layer]);
                (layer, inputs.transposed().without_first_rows(first_input))
            }
            Role::Biases { layer } => {
                (layer, Operand { values: &[T::of(1.0)], row_step: 0, column_step: 0 })
            }
        };
        let stride = plan.layers[layer].stride;
        plan.isa.run(Product {
            left,
            right: &self.layers[layer].deltas,
            result: into,
            start: if accumulate { Start::Result } else { Start::Zero },
            finish: Finish::Keep,
            rows: segment.lines,
            depth: self.rows,
            width: stride,
            stride,
        });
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
