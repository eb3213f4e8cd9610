//! A block of rows going forward through a network, and its errors coming back.
//!
//! A pass keeps a run for each unit: its values over the block's rows, side by side. Vectors then lie
//! along the rows, so a layer of any width fills them, the weights serve both ways as they lie, and
//! softmax needs no sum across a vector. Runs are padded to whole vectors with rows whose deltas are
//! zero.

mod backward;
mod curvature;
mod distances;
mod evaluator;
mod forward;
mod front;
mod loss;
mod moments;
mod plan;
mod single_row;
#[cfg(test)]
mod tests;

pub(crate) use curvature::Curvature;
pub(crate) use distances::DistancePass;
pub use evaluator::Evaluator;
pub(crate) use loss::GradientScale;
pub use loss::Loss;
pub(crate) use plan::{Plan, Role, Segment};
pub(crate) use single_row::{across_row, activate_row};

use crate::kernels::{Buffer, Isa, Real, zeros};
use front::Front;

/// The buffers for one block of rows, allocated once.
#[derive(Debug, Clone)]
pub(crate) struct Pass<T> {
    rows: usize,
    /// The length of a run, padding included.
    run: usize,
    capacity: usize,
    /// Slab after slab, each row after row. An embedding has them as they come.
    inputs: Buffer<T>,
    /// One slab of the inputs at a time.
    input_runs: Buffer<T>,
    front: Option<Front<T>>,
    /// The embedding's outputs, if there is one, and then each layer's.
    stages: Vec<Stage<T>>,
    /// The last layer before its activation, from which cross-entropy is exact.
    output_nets: Buffer<T>,
    /// A lone neuron's weights, and room for a row.
    neuron: Vec<f64>,
    training: bool,
}

#[derive(Debug, Clone)]
struct Stage<T> {
    values: Buffer<T>,
    /// The values in slabs of rows, as the next layer's gradient needs them.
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
    /// Those of a softmax, times the stored ones of what came before it.
    StoredSoftmax,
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

    /// The index among the stages of a layer's own.
    fn stage_of(&self, layer: usize) -> usize {
        layer + usize::from(self.front.is_some())
    }

    fn new(plan: &Plan, capacity: usize, training: bool) -> Self {
        let (run, first) = (plan.isa.padded::<T>(capacity), &plan.layers[0]);
        let if_training = |len: usize| zeros(if training { len } else { 0 });
        let stage = |width: usize| Stage {
            values: zeros(width * run),
            by_rows: if_training(capacity * plan.isa.padded::<T>(width)),
            slopes: if_training(width * run),
            slope: Slope::One,
            deltas: if_training(width * run),
        };
        let front = plan.layout.embedding.as_ref().map(|_| Front::new(plan, run));
        let embedded = front.as_ref().map(|_| first.span.inputs);
        let sizes = embedded.into_iter().chain(plan.layers.iter().map(|layer| layer.span.units));
        Self {
            rows: 0,
            run,
            capacity,
            inputs: zeros(capacity * plan.isa.padded::<T>(plan.layout.inputs)),
            input_runs: zeros(first.slabs[0].inputs.len() * run),
            front,
            stages: sizes.map(stage).collect(),
            output_nets: if_training(plan.layout.outputs() * run),
            neuron: Vec::new(),
            training,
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
pub(crate) fn compete<T: Real>(values: &mut [T], step: usize) {
    let places = (0..values.len()).step_by(step);
    let winner = places.clone().fold(0, |best, i| if values[i] > values[best] { i } else { best });
    places.for_each(|place| values[place] = T::of(f64::from(place == winner)));
}
