//! The embedding's part of a pass. It works on one input at a time, so its buffers hold a run of
//! rows for each value rather than the other way round.

use super::Plan;
use crate::Embedding;
use crate::kernels::{
    Buffer, Finish, Operand, PaddedDot, Product, Real, Start, Waves, WavesGradient, zeros,
};

#[derive(Debug, Clone)]
pub(super) struct Front<T> {
    stride: usize,
    inputs: Buffer<T>,
    outputs: Buffer<T>,
    output_deltas: Buffer<T>,
    layer_deltas: Buffer<T>,
}

impl<T: Real> Front<T> {
    pub(super) fn new(plan: &Plan, capacity: usize, training: bool) -> Self {
        // Runs that lie a large power of two apart would fight over the same cache sets.
        let stride = plan.isa.padded::<T>(capacity + if capacity >= 64 { 16 } else { 0 });
        let first = &plan.layers[0].span;
        let if_training = |runs: usize| zeros(if training { runs * stride } else { 0 });
        Self {
            stride,
            inputs: zeros(plan.layout.inputs * stride),
            outputs: zeros(first.inputs * stride),
            output_deltas: if_training(first.inputs),
            layer_deltas: if_training(first.units),
        }
    }

    pub(super) fn outputs(&self) -> Operand<'_, T> {
        Operand::by_rows(&self.outputs, self.stride).transposed()
    }

    pub(super) fn forward(&mut self, plan: &Plan, weights: &[T], inputs: &[T], rows: usize) {
        let (stride, count, run) = (self.stride, plan.layout.inputs, plan.isa.padded::<T>(rows));
        plan.isa.transpose((inputs, count), (&mut self.inputs, stride), rows, count);
        let (plain, channels) = self.outputs.split_at_mut(count * stride);
        for ((to, from), &gain) in
            plain.chunks_mut(stride).zip(self.inputs.chunks(stride)).zip(weights)
        {
            to.iter_mut().zip(&from[..rows]).for_each(|(to, &x)| *to = gain * x);
        }
        let channels = channels.chunks_mut(Embedding::CHANNELS * stride);
        for ((input, waves), channels) in embedded(plan).zip(channels) {
            let (gain, input) = (weights[input], &self.inputs[input * stride..][..run]);
            plan.isa.run(Waves { input, gain, waves: &weights[waves], channels, stride });
        }
    }

    /// `deltas` are the first layer's, by rows.
    pub(super) fn add_gradient(
        &mut self,
        plan: &Plan,
        weights: &[T],
        deltas: &[T],
        rows: usize,
        gradient: &mut [T],
    ) {
        let (stride, layer, run) = (self.stride, &plan.layers[0], plan.isa.padded::<T>(rows));
        plan.isa.transpose(
            (deltas, layer.stride),
            (&mut self.layer_deltas, stride),
            rows,
            layer.span.units,
        );
        self.layer_deltas.chunks_mut(stride).for_each(|unit| unit[rows..run].fill(T::of(0.0)));
        plan.isa.run(Product {
            left: Operand::by_rows(&weights[layer.links.clone()], layer.stride),
            right: &self.layer_deltas,
            result: &mut self.output_deltas,
            start: Start::Zero,
            finish: Finish::Keep,
            rows: layer.span.inputs,
            depth: layer.span.units,
            width: run,
            stride,
        });
        let (plain, channels) = self.output_deltas.split_at(plan.layout.inputs * stride);
        for (input, (deltas, values)) in
            plain.chunks(stride).zip(self.inputs.chunks(stride)).enumerate()
        {
            gradient[input] += plan.isa.run(PaddedDot(&deltas[..run], &values[..run]));
        }
        for ((input, part), deltas) in
            embedded(plan).zip(channels.chunks(Embedding::CHANNELS * stride))
        {
            let through_waves = plan.isa.run(WavesGradient {
                input: &self.inputs[input * stride..][..run],
                gain: weights[input],
                waves: &weights[part.clone()],
                deltas,
                stride,
                gradient: &mut gradient[part],
            });
            gradient[input] += through_waves;
        }
    }
}

/// Each embedded input, with the packed place of its waves.
fn embedded(plan: &Plan) -> impl Iterator<Item = (usize, std::ops::Range<usize>)> {
    plan.layout.embedding.iter().flat_map(move |embedding| {
        let len = embedding.waves * Embedding::WEIGHTS_PER_WAVE;
        let place = move |index: usize| plan.waves.start + index * len;
        embedding
            .inputs
            .iter()
            .enumerate()
            .map(move |(index, &input)| (input, place(index)..place(index + 1)))
    })
}
