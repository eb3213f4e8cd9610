//! Predicting one row, for which runs would be all padding. Here vectors lie along a layer's units.
//! Every sum is in the same order as in a [`super::Pass`], so the outputs have the same bits.

use super::front::Front;
use super::{Plan, compete};
use crate::kernels::{
    Activate, Buffer, Finish, Isa, Operand, Product, Real, RowSoftmax, Start, copy, zeros,
};
use crate::{Activation, Rows};

/// For each layer, a padded row of weights for each input.
#[derive(Debug)]
pub(super) struct ByInput<T>(Vec<Buffer<T>>);

/// Room for one row's values.
#[derive(Debug)]
pub(super) struct RowBuffers<T> {
    inputs: Buffer<T>,
    front: Option<Front<T>>,
    feed: Buffer<T>,
    values: Buffer<T>,
}

impl<T: Real> RowBuffers<T> {
    pub(super) fn new(plan: &Plan) -> Self {
        let run = plan.isa.padded::<T>(1);
        let front = plan.layout.embedding.as_ref().map(|_| Front::new(plan, run));
        let embedded = front.as_ref().map_or(0, |_| plan.layers[0].span.inputs * run);
        let len = plan.isa.padded::<T>(plan.widest()).max(embedded);
        Self { inputs: zeros(plan.layout.inputs), front, feed: zeros(len), values: zeros(len) }
    }
}

impl<T: Real> ByInput<T> {
    pub(super) fn new(plan: &Plan, weights: &[T]) -> Self {
        let turn = |layer: &super::plan::PackedLayer| {
            let (units, width) = (layer.span.units, layer.biases.len());
            let mut turned = zeros(layer.span.inputs * width);
            for slab in &layer.slabs {
                let to = (&mut turned[slab.inputs.start * width..], width);
                plan.isa.transpose(
                    (&weights[slab.start..], slab.stride),
                    to,
                    units,
                    slab.inputs.len(),
                );
            }
            turned
        };
        Self(plan.layers.iter().map(turn).collect())
    }

    /// `weights` are the packed ones from which it was made.
    pub(super) fn predict<U: Real>(
        &self,
        (plan, weights): (&Plan, &[T]),
        buffers: &mut RowBuffers<T>,
        (inputs, row): (Rows, usize),
        outputs: &mut [U],
    ) {
        let (mut feed, mut values) = (&mut buffers.feed[..], &mut buffers.values[..]);
        inputs.convert(row, &mut buffers.inputs);
        if let Some(front) = &mut buffers.front {
            front.forward(plan, weights, (&buffers.inputs, 1), feed);
        }
        for (index, (layer, right)) in plan.layers.iter().zip(&self.0).enumerate() {
            let (activation, width) = (layer.span.activation, layer.biases.len());
            let result = &mut values[..width];
            result.copy_from_slice(&weights[layer.biases.clone()]);
            plan.isa.run(Product {
                left: match (index, &buffers.front) {
                    (0, None) => Operand::by_rows(&buffers.inputs, 0),
                    (0, Some(_)) => Operand::by_rows(feed, plan.isa.padded::<T>(1)).transposed(),
                    _ => Operand::by_rows(feed, 0),
                },
                right,
                stride: width,
                result,
                start: Start::Result,
                finish: if activation == Activation::Relu { Finish::Rectify } else { Finish::Keep },
                rows: 1,
                depth: layer.span.inputs,
                width,
                meanwhile: None,
            });
            if !matches!(activation, Activation::Relu | Activation::Linear) {
                activate_row(plan.isa, activation, result, layer.span.units);
            }
            (feed, values) = (values, feed);
        }
        copy(&feed[..outputs.len()], outputs);
    }
}

/// Turns one row's net inputs into outputs. They are padded to a whole number of vectors.
pub(crate) fn activate_row<T: Real>(
    isa: Isa,
    activation: Activation,
    values: &mut [T],
    units: usize,
) {
    isa.run(Activate { activation, values, slopes: None });
    across_row(isa, activation, values, units);
}

/// After [`Activate`], compares one row's units, if the activation spans the layer.
#[inline]
pub(crate) fn across_row<T: Real>(
    isa: Isa,
    activation: Activation,
    values: &mut [T],
    units: usize,
) {
    if activation.is_softmax() {
        isa.run(RowSoftmax { values, units });
    } else if activation == Activation::Compete {
        compete(&mut values[..units], 1);
    }
}
