//! The periodic embedding of one input, across a batch of rows.
//!
//! `waves` holds, for each wave, its frequency, its phase and an amplitude per channel. A channel
//! is a run of rows, and channels lie `stride` apart.

use std::f64::consts::TAU;

use super::functions::sin_cos_turns;
use super::{FEW_REGISTERS, Kernel, Real, Vector};
use crate::{Embedding, Waveform};

const CHANNELS: usize = Embedding::CHANNELS;
const PER_WAVE: usize = Embedding::WEIGHTS_PER_WAVE;

/// Each channel becomes `gain * Σ amplitude * form(frequency * x + phase)`.
pub(crate) struct PeriodicEmbedding<'a, T> {
    pub input: &'a [T],
    pub gain: T,
    pub form: Waveform,
    pub waves: &'a [T],
    pub channels: &'a mut [T],
    pub stride: usize,
}

impl<T: Real> Kernel<T> for PeriodicEmbedding<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Real = T>>(mut self, zero: V) {
        let mut row = 0;
        while !FEW_REGISTERS && row + 3 * V::LANES <= self.input.len() {
            row += self.rows::<V, 3>(zero, row);
        }
        while row < self.input.len() {
            row += self.rows::<V, 1>(zero, row);
        }
    }
}

impl<T: Real> PeriodicEmbedding<'_, T> {
    /// Does some vectors of rows, which share the loading of each wave, and returns how many rows.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "constant ranges unroll into registers")]
    fn rows<V: Vector<Real = T>, const VECTORS: usize>(&mut self, zero: V, first: usize) -> usize {
        let (mut x, mut sums) = ([zero; VECTORS], [[zero; CHANNELS]; VECTORS]);
        for at in 0..VECTORS {
            x[at] = zero.load(&self.input[first + at * V::LANES..]);
        }
        for wave in self.waves.as_chunks::<PER_WAVE>().0 {
            for at in 0..VECTORS {
                let turns = x[at].mul_add(zero.splat(wave[0]), zero.splat(wave[1]));
                let height = match self.form {
                    Waveform::Cosine => sin_cos_turns(turns).1,
                    Waveform::Ramp => ramp(turns),
                };
                for channel in 0..CHANNELS {
                    sums[at][channel] =
                        height.mul_add(zero.splat(wave[2 + channel]), sums[at][channel]);
                }
            }
        }
        for at in 0..VECTORS {
            for channel in 0..CHANNELS {
                let to = &mut self.channels[channel * self.stride + first + at * V::LANES..];
                (sums[at][channel] * zero.splat(self.gain)).store(to);
            }
        }
        VECTORS * V::LANES
    }
}

#[inline(always)]
fn ramp<V: Vector>(t: V) -> V {
    t.constant(1.0).min(t.constant(0.0).max(t))
}

/// Adds the gradient of the waves' weights to `gradient`, and returns that of the gain.
pub(crate) struct PeriodicEmbeddingGradient<'a, T> {
    pub input: &'a [T],
    pub gain: T,
    pub form: Waveform,
    pub waves: &'a [T],
    pub deltas: &'a [T],
    pub stride: usize,
    pub gradient: &'a mut [T],
}

impl<T: Real> Kernel<T> for PeriodicEmbeddingGradient<'_, T> {
    type Output = T;

    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "constant ranges unroll into registers")]
    fn run<V: Vector<Real = T>>(self, zero: V) -> T {
        const MOST_LANES: usize = 16;
        let (rows, mut gain_gradient) = (self.input.len(), T::of(0.0));
        let deltas: [&[T]; CHANNELS] =
            std::array::from_fn(|at| &self.deltas[at * self.stride..][..rows]);
        let waves = self.waves.as_chunks::<PER_WAVE>().0.chunks(V::LANES);
        // Here vectors lie along the waves, so that no sum is taken across one.
        for (waves, gradient) in
            waves.zip(self.gradient.as_chunks_mut::<PER_WAVE>().0.chunks_mut(V::LANES))
        {
            let (mut lanes, mut own, mut sums) =
                ([[T::of(0.0); MOST_LANES]; PER_WAVE], [zero; PER_WAVE], [zero; PER_WAVE]);
            for part in 0..PER_WAVE {
                lanes[part].iter_mut().zip(waves).for_each(|(lane, wave)| *lane = wave[part]);
                own[part] = zero.load(&lanes[part]);
            }
            for row in 0..rows {
                let x = zero.splat(self.input[row]);
                let turns = x.mul_add(own[0], own[1]);
                let height = match self.form {
                    Waveform::Ramp => ramp(turns),
                    Waveform::Cosine => {
                        let ((sine, cosine), mut pull) = (sin_cos_turns(turns), zero);
                        for channel in 0..CHANNELS {
                            pull = zero.splat(deltas[channel][row]).mul_add(own[2 + channel], pull);
                        }
                        let turn = pull * sine;
                        (sums[0], sums[1]) = (turn.mul_add(x, sums[0]), sums[1] + turn);
                        cosine
                    }
                };
                for channel in 0..CHANNELS {
                    sums[2 + channel] =
                        zero.splat(deltas[channel][row]).mul_add(height, sums[2 + channel]);
                }
            }
            let mut through = zero;
            for part in 0..PER_WAVE {
                if part >= 2 {
                    through = sums[part].mul_add(own[part], through);
                }
                let factor = if part < 2 { self.gain * T::of(-TAU) } else { self.gain };
                (sums[part] * zero.splat(factor)).store(&mut lanes[part]);
                gradient.iter_mut().zip(lanes[part]).for_each(|(wave, lane)| wave[part] += lane);
            }
            gain_gradient += through.sum();
        }
        gain_gradient
    }
}
