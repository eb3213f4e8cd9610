//! Where a network's weights lie once packed for the kernels.
//!
//! A packed layer has a row per input and a last row of biases, each padded with zeros to a whole
//! number of vectors. The embedding's gains and its waves come first, each padded too.

use std::ops::Range;

use crate::kernels::{Buffer, Isa, Real, zeros};
use crate::network::tie_slack;
use crate::{Activation, Layout, Span};

#[derive(Debug, Clone)]
pub(crate) struct Plan {
    pub isa: Isa,
    pub layout: Layout,
    pub waves: Range<usize>,
    pub layers: Vec<PackedLayer>,
    /// All the packed weights, in order.
    pub segments: Vec<Segment>,
    /// The packed index of each flat weight.
    places: Vec<u32>,
}

#[derive(Debug, Clone)]
pub(crate) struct PackedLayer {
    pub span: Span,
    pub stride: usize,
    pub links: Range<usize>,
    pub biases: Range<usize>,
}

/// Weights that play one part, and are few enough to be updated while their gradient is in the cache.
#[derive(Debug, Clone)]
pub(crate) struct Segment {
    pub role: Role,
    pub places: Range<usize>,
    /// How many rows of a packed layer it has.
    pub lines: usize,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Role {
    Gains,
    Waves,
    Links { layer: usize, first_input: usize },
    Biases { layer: usize },
}

/// Whole tiles of the product kernel, and whole cache lines of a row of inputs.
const SEGMENT_LINES: usize = 48;

impl Plan {
    pub(crate) fn new<T: Real>(layout: &Layout, isa: Isa) -> Self {
        let gain_count = if layout.embedding.is_some() { layout.inputs } else { 0 };
        let wave_weights = layout.embedding_weights() - gain_count;
        let gains = 0..isa.padded::<T>(gain_count);
        let waves = gains.end..gains.end + isa.padded::<T>(wave_weights);
        let mut places = Vec::with_capacity(layout.weight_count());
        places.extend((0..gain_count).chain(waves.clone().take(wave_weights)).map(|at| at as u32));

        let mut start = waves.end;
        let pack_layer = |span: Span| {
            let stride = isa.padded::<T>(span.units);
            for unit in 0..span.units {
                places
                    .extend((0..=span.inputs).map(|input| (start + input * stride + unit) as u32));
            }
            let links = start..start + span.inputs * stride;
            start = links.end + stride;
            PackedLayer { span, stride, biases: links.end..start, links }
        };
        let layers: Vec<_> = layout.spans().map(pack_layer).collect();

        let mut segments = Vec::new();
        let mut add = |role, places, lines| segments.push(Segment { role, places, lines });
        if layout.embedding.is_some() {
            add(Role::Gains, gains, 0);
            add(Role::Waves, waves.clone(), 0);
        }
        for (layer, PackedLayer { span, stride, links, biases }) in layers.iter().enumerate() {
            let most = (4096 / stride).next_multiple_of(SEGMENT_LINES).max(SEGMENT_LINES);
            for first_input in (0..span.inputs).step_by(most) {
                let lines = most.min(span.inputs - first_input);
                let start = links.start + first_input * stride;
                add(Role::Links { layer, first_input }, start..start + lines * stride, lines);
            }
            add(Role::Biases { layer }, biases.clone(), 1);
        }
        Self { isa, layout: layout.clone(), waves, layers, segments, places }
    }

    /// Room for one packed copy of the weights, or of anything shaped like them.
    pub(crate) fn buffer<T: Real>(&self) -> Buffer<T> {
        zeros(self.output().biases.end)
    }

    pub(crate) fn output(&self) -> &PackedLayer {
        &self.layers[self.layers.len() - 1]
    }

    pub(crate) fn is_lone_threshold(&self) -> bool {
        let Span { units, activation, .. } = self.layers[0].span;
        self.layout.is_single_layer() && units == 1 && activation == Activation::HardLimit
    }

    /// How many rows a pass takes at a time, so that its buffers stay in the cache.
    pub(crate) fn block_rows(&self) -> usize {
        let width =
            self.layout.inputs + self.layers.iter().map(|layer| layer.stride).sum::<usize>();
        (1 << 18) / width.clamp(1 << 11, 1 << 15)
    }

    pub(crate) fn place(&self, flat: usize) -> usize {
        self.places[flat] as usize
    }

    pub(crate) fn pack<F: Real, T: Real>(&self, flat: &[F], packed: &mut [T]) {
        for (&place, &value) in self.places.iter().zip(flat) {
            packed[place as usize] = T::of(value.into());
        }
    }

    pub(crate) fn unpack<T: Real, F: Real>(&self, packed: &[T], flat: &mut [F]) {
        for (&place, value) in self.places.iter().zip(flat) {
            *value = F::of(packed[place as usize].into());
        }
    }

    /// Packs a network's weights, with the slack that settles ties in its step layers.
    /// `slack` has room for the widest layer.
    pub(crate) fn pack_weights<T: Real>(&self, flat: &[f64], packed: &mut [T], slack: &mut [f64]) {
        self.pack(flat, packed);
        for layer in self.layers.iter().filter(|layer| layer.span.activation.is_step()) {
            let slack = &mut slack[..layer.span.units];
            tie_slack(layer.span.activation, &flat[layer.span.weights.clone()], slack);
            for (bias, &slack) in packed[layer.biases.clone()].iter_mut().zip(&*slack) {
                *bias += T::of(slack);
            }
        }
    }

    pub(crate) fn widest(&self) -> usize {
        self.layers.iter().map(|layer| layer.span.units).max().unwrap_or(0)
    }
}
