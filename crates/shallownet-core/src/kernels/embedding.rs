//! The periodic embedding of one input, across a batch of rows.
//!
//! `waves` holds, for each wave, its frequency, its phase and an amplitude per channel. A channel
//! is a run of rows, and channels lie `stride` apart.

use std::f64::consts::TAU;

use super::functions::sin_cos_turns;
use super::{Kernel, Real, Vector};
use crate::Embedding;

const CHANNELS: usize = Embedding::CHANNELS;
const PER_WAVE: usize = Embedding::WEIGHTS_PER_WAVE;

/// Each channel becomes `gain * Σ amplitude * cos(2π(frequency * x + phase))`.
pub(crate) struct PeriodicEmbedding<'a, T> {
    pub input: &'a [T],
    pub gain: T,
    pub waves: &'a [T],
    pub channels: &'a mut [T],
    pub stride: usize,
}

impl<T: Real> Kernel<T> for PeriodicEmbedding<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Real = T>>(self, zero: V) {
        for (index, input) in self.input.chunks_exact(V::LANES).enumerate() {
            let x = zero.load(input);
            let mut sums = [zero; CHANNELS];
            for wave in self.waves.as_chunks::<PER_WAVE>().0 {
                let (_, cosine) =
                    sin_cos_turns(x.mul_add(zero.splat(wave[0]), zero.splat(wave[1])));
                for channel in 0..CHANNELS {
                    sums[channel] = cosine.mul_add(zero.splat(wave[2 + channel]), sums[channel]);
                }
            }
            for (channel, sum) in sums.into_iter().enumerate() {
                let to = &mut self.channels[channel * self.stride + index * V::LANES..];
                (sum * zero.splat(self.gain)).store(to);
            }
        }
    }
}

/// Adds the gradient of the waves' weights to `gradient`, and returns that of the gain.
pub(crate) struct PeriodicEmbeddingGradient<'a, T> {
    pub input: &'a [T],
    pub gain: T,
    pub waves: &'a [T],
    pub deltas: &'a [T],
    pub stride: usize,
    pub gradient: &'a mut [T],
}

impl<T: Real> Kernel<T> for PeriodicEmbeddingGradient<'_, T> {
    type Output = T;

    #[inline(always)]
    fn run<V: Vector<Real = T>>(self, zero: V) -> T {
        let mut gain_gradient = T::of(0.0);
        let waves = self.waves.as_chunks::<PER_WAVE>().0;
        for (wave, gradient) in waves.iter().zip(self.gradient.as_chunks_mut::<PER_WAVE>().0) {
            let (mut frequency, mut phase, mut amplitudes) = (zero, zero, [zero; CHANNELS]);
            for (index, input) in self.input.chunks_exact(V::LANES).enumerate() {
                let x = zero.load(input);
                let (sine, cosine) =
                    sin_cos_turns(x.mul_add(zero.splat(wave[0]), zero.splat(wave[1])));
                let mut pull = zero;
                for channel in 0..CHANNELS {
                    let delta = zero.load(&self.deltas[channel * self.stride + index * V::LANES..]);
                    amplitudes[channel] = delta.mul_add(cosine, amplitudes[channel]);
                    pull = delta.mul_add(zero.splat(wave[2 + channel]), pull);
                }
                let turn = pull * sine;
                phase = phase + turn;
                frequency = turn.mul_add(x, frequency);
            }
            gradient[0] += frequency.sum() * self.gain * T::of(-TAU);
            gradient[1] += phase.sum() * self.gain * T::of(-TAU);
            for channel in 0..CHANNELS {
                let total = amplitudes[channel].sum();
                gradient[2 + channel] += total * self.gain;
                gain_gradient += total * wave[2 + channel];
            }
        }
        gain_gradient
    }
}
