//! Where a network's weights lie once packed for a pass.
//!
//! A layer's inputs are cut into slabs that fit the cache. A slab has a row of weights for each
//! unit, and the biases follow the last slab. The embedding's gains and its waves come first. Each of
//! these rows is padded with zeros to a whole number of vectors.

use std::ops::Range;

use crate::kernels::{Buffer, Isa, Real, copy, zeros};
use crate::networks::tie_slack;
use crate::{Layout, Span, Waveform};

/// The most rows in a block.
pub(super) const MOST_ROWS: usize = 144;
/// The most inputs in a slab.
const SLAB: usize = 128;
/// About the most weights in a segment.
const SEGMENT: usize = 8192;

#[derive(Debug, Clone)]
pub(crate) struct Plan {
    pub isa: Isa,
    pub layout: Layout,
    pub waves: Range<usize>,
    pub layers: Vec<PackedLayer>,
    /// All the packed weights, in order.
    pub segments: Vec<Segment>,
}

#[derive(Debug, Clone)]
pub(crate) struct PackedLayer {
    pub span: Span,
    pub slabs: Vec<Slab>,
    pub biases: Range<usize>,
}

#[derive(Debug, Clone)]
pub(crate) struct Slab {
    /// The stage of the pass that it reads, unless it reads the inputs.
    pub source: Option<usize>,
    /// Whether no earlier layer reads that source, and whether no later one does.
    pub is_first_reader: bool,
    pub is_last_reader: bool,
    /// Which of the source's values, and the place of the first among a neuron's weights.
    pub inputs: Range<usize>,
    pub place: usize,
    pub start: usize,
    pub stride: usize,
}

/// Weights that play one part, and are few enough to be updated while their gradient is in the cache.
#[derive(Debug, Clone)]
pub(crate) struct Segment {
    pub role: Role,
    pub places: Range<usize>,
}

#[derive(Debug, Clone)]
pub(crate) enum Role {
    Gains,
    Waves,
    Links { layer: usize, slab: usize, units: Range<usize> },
    Biases { layer: usize },
}

impl Plan {
    pub(crate) fn new<T: Real>(layout: &Layout, isa: Isa) -> Self {
        let before = |layer: usize| vec![layer.checked_sub(1)];
        Self::skipping::<T>(layout, &Vec::from_iter((0..layout.layers.len()).map(before)), isa)
    }

    /// As if each layer were fed by its `sources` in turn, which are earlier layers or else the
    /// inputs. The first reads the inputs alone, and each but the last is read by some other.
    pub(crate) fn skipping<T: Real>(
        layout: &Layout,
        sources: &[Vec<Option<usize>>],
        isa: Isa,
    ) -> Self {
        let mut segments: Vec<Segment> = Vec::new();
        let mut add = |role: Role, len: usize| {
            let start = segments.last().map_or(0, |last| last.places.end);
            let places = start..start + isa.padded::<T>(len);
            segments.push(Segment { role, places: places.clone() });
            places
        };
        let mut waves = 0..0;
        if layout.embedding.is_some() {
            add(Role::Gains, layout.inputs);
            waves = add(Role::Waves, layout.embedding_weights() - layout.inputs);
        }
        let (mut layers, mut end) = (Vec::new(), layout.embedding_weights());
        let fronts = usize::from(layout.embedding.is_some());
        let fed = layout.spans().next().map_or(0, |first| first.inputs);
        for (layer, mut span) in layout.spans().enumerate() {
            let (mut slabs, mut place) = (Vec::new(), 0);
            for source in &sources[layer] {
                let count = source.map_or(fed, |feed| layout.layers[feed].units);
                let widest = count.div_ceil(count.div_ceil(SLAB)).next_multiple_of(16);
                let is_read = |by: &[Vec<_>]| by.iter().any(|own| own.contains(source));
                for inputs in pieces(count, widest) {
                    let (stride, mut start) = (isa.padded::<T>(inputs.len()), usize::MAX);
                    // A multiple of every tile's height.
                    for units in pieces(span.units, (SEGMENT / stride).next_multiple_of(24)) {
                        let (len, slab) = (units.len() * stride, slabs.len());
                        start = start.min(add(Role::Links { layer, slab, units }, len).start);
                    }
                    slabs.push(Slab {
                        source: source.map_or(fronts.checked_sub(1), |feed| Some(feed + fronts)),
                        is_first_reader: !is_read(&sources[..layer]),
                        is_last_reader: !is_read(&sources[layer + 1..]),
                        place: place + inputs.start,
                        inputs,
                        start,
                        stride,
                    });
                }
                place += count;
            }
            (span.inputs, span.weights) = (place, end..end + span.units * (place + 1));
            end = span.weights.end;
            let biases = add(Role::Biases { layer }, span.units);
            layers.push(PackedLayer { span, slabs, biases });
        }
        Self { isa, layout: layout.clone(), waves, layers, segments }
    }

    /// Room for one packed copy of the weights, or of anything shaped like them.
    pub(crate) fn buffer<T: Real>(&self) -> Buffer<T> {
        zeros(self.output().biases.end)
    }

    pub(crate) fn output(&self) -> &PackedLayer {
        &self.layers[self.layers.len() - 1]
    }

    pub(crate) fn waveform(&self) -> Waveform {
        self.layout.embedding.as_ref().map(|own| own.form).unwrap_or_default()
    }

    pub(crate) fn is_lone_threshold(&self) -> bool {
        let Span { units, activation, .. } = self.layers[0].span;
        self.layout.is_single_layer() && units == 1 && activation.is_threshold()
    }

    /// The most rows that a pass takes at a time, so that its buffers stay in the cache. It is no
    /// power of two, lest runs fight over the same cache sets.
    pub(crate) fn block_rows(&self) -> usize {
        let width =
            self.layout.inputs + self.layers.iter().map(|layer| layer.span.units).sum::<usize>();
        if width <= 2048 { MOST_ROWS } else { 48 }
    }

    /// Calls `visit` with each stretch of flat weights that is unbroken when packed, and its place.
    fn stretches(&self, mut visit: impl FnMut(Range<usize>, usize)) {
        if self.layout.embedding.is_some() {
            visit(0..self.layout.inputs, 0);
            visit(self.layout.inputs..self.layout.embedding_weights(), self.waves.start);
        }
        for PackedLayer { span, slabs, biases, .. } in &self.layers {
            for unit in 0..span.units {
                let first = span.weights.start + unit * (span.inputs + 1);
                for Slab { inputs, place, start, stride, .. } in slabs {
                    visit(first + place..first + place + inputs.len(), start + unit * stride);
                }
                visit(first + span.inputs..first + span.inputs + 1, biases.start + unit);
            }
        }
    }

    /// The packed places of some flat weights, which are in order.
    pub(crate) fn places(&self, flat: &[usize]) -> Vec<usize> {
        let (mut places, mut wanted) = (Vec::new(), flat.iter().peekable());
        self.stretches(|stretch, place| {
            while let Some(own) = wanted.next_if(|own| stretch.contains(own)) {
                places.push(place + own - stretch.start);
            }
        });
        places
    }

    pub(crate) fn pack<F: Real, T: Real>(&self, flat: &[F], packed: &mut [T]) {
        self.stretches(|stretch, place| copy(&flat[stretch], &mut packed[place..]));
    }

    pub(crate) fn unpack<T: Real, F: Real>(&self, packed: &[T], flat: &mut [F]) {
        self.stretches(|stretch, place| {
            copy(&packed[place..][..stretch.len()], &mut flat[stretch])
        });
    }

    /// Packs a network's weights, with the slack that settles ties in its step layers.
    /// `slack` has room for the widest layer.
    pub(crate) fn pack_weights<T: Real>(&self, flat: &[f64], packed: &mut [T], slack: &mut [f64]) {
        self.pack(flat, packed);
        for layer in self.layers.iter().filter(|layer| layer.span.activation.is_step()) {
            let slack = &mut slack[..layer.span.units];
            tie_slack(
                layer.span.activation,
                self.layout.strict,
                &flat[layer.span.weights.clone()],
                slack,
            );
            for (bias, &slack) in packed[layer.biases.clone()].iter_mut().zip(&*slack) {
                *bias += T::of(slack);
            }
        }
    }

    pub(crate) fn widest(&self) -> usize {
        self.layers.iter().map(|layer| layer.span.units).max().unwrap_or(0)
    }
}

fn pieces(count: usize, most: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count).step_by(most).map(move |first| first..count.min(first + most))
}
