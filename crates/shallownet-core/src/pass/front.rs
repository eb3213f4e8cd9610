//! The embedding's part of a pass.

use super::{Plan, make_runs};
use crate::Embedding;
use crate::kernels::{
    Buffer, PaddedDot, PeriodicEmbedding, PeriodicEmbeddingGradient, Real, zeros,
};

#[derive(Debug, Clone)]
pub(super) struct Front<T> {
    /// A run for each input.
    inputs: Buffer<T>,
}

impl<T: Real> Front<T> {
    pub(super) fn new(plan: &Plan, run: usize) -> Self {
        Self { inputs: zeros(plan.layout.inputs * run) }
    }

    /// Turns rows of inputs into a run for each of the embedding's outputs.
    pub(super) fn forward(
        &mut self,
        plan: &Plan,
        weights: &[T],
        (inputs, rows): (&[T], usize),
        outputs: &mut [T],
    ) {
        let (count, run) = (plan.layout.inputs, plan.isa.padded::<T>(rows));
        make_runs(plan.isa, (inputs, count), &mut self.inputs, rows, count);
        let (plain, channels) = outputs.split_at_mut(count * run);
        for ((to, from), &gain) in plain.chunks_mut(run).zip(self.inputs.chunks(run)).zip(weights) {
            to.iter_mut().zip(from).for_each(|(to, &x)| *to = gain * x);
        }
        let channels = channels.chunks_mut(Embedding::CHANNELS * run);
        for ((input, waves), channels) in embedded(plan).zip(channels) {
            let (gain, input) = (weights[input], &self.inputs[input * run..][..run]);
            plan.isa.run(PeriodicEmbedding {
                input,
                gain,
                form: plan.waveform(),
                waves: &weights[waves],
                channels,
                stride: run,
            });
        }
    }

    /// `deltas` are the derivatives by its outputs.
    pub(super) fn add_gradient(
        &self,
        plan: &Plan,
        weights: &[T],
        (deltas, run): (&[T], usize),
        gradient: &mut [T],
    ) {
        let (plain, channels) = deltas.split_at(plan.layout.inputs * run);
        for (input, (deltas, values)) in plain.chunks(run).zip(self.inputs.chunks(run)).enumerate()
        {
            gradient[input] += plan.isa.run(PaddedDot(deltas, values));
        }
        for ((input, part), deltas) in
            embedded(plan).zip(channels.chunks(Embedding::CHANNELS * run))
        {
            let through_waves = plan.isa.run(PeriodicEmbeddingGradient {
                input: &self.inputs[input * run..][..run],
                gain: weights[input],
                form: plan.waveform(),
                waves: &weights[part.clone()],
                deltas,
                stride: run,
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
