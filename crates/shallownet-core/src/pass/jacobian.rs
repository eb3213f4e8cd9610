//! The Gauss–Newton matrix JᵀJ, summed over blocks of rows. The whole Jacobian is never stored.

use faer::linalg::matmul::triangular::{BlockStructure, matmul};
use faer::{Accum, Mat, MatRef, Par};

use super::{Loss, Pass, Plan};
use crate::kernels::{Buffer, Multiply, Real, transpose, zeros};
use crate::{Activation, Dataset};

/// One output's derivatives by every weight, for a block of rows: a run of rows per weight.
#[derive(Debug, Clone)]
pub(crate) struct Jacobian {
    stride: usize,
    columns: Buffer<f64>,
    feeds: Buffer<f64>,
    deltas: Buffer<f64>,
}

impl Jacobian {
    pub(crate) fn new(plan: &Plan, capacity: usize) -> Self {
        // Runs that lie a large power of two apart would fight over the same cache sets.
        let stride = plan.isa.padded::<f64>(capacity + 8);
        Self {
            stride,
            columns: zeros(plan.layout.weight_count() * stride),
            feeds: zeros(plan.widest().max(plan.layout.inputs) * stride),
            deltas: zeros(plan.widest() * stride),
        }
    }

    /// After `forward` on `rows`, adds their part to the lower triangle of `curvature`.
    pub(crate) fn add_curvature<T: Real>(
        &mut self,
        pass: &mut Pass<T>,
        (plan, weights): (&Plan, &[T]),
        (loss, data): (Loss, &Dataset),
        rows: std::ops::Range<usize>,
        curvature: &mut Mat<f64>,
    ) {
        for output in 0..plan.layout.outputs() {
            pass.seed_output(plan, loss, output, rows.clone().map(|row| data.weight(row)));
            pass.backward(plan, weights);
            self.fill(pass, plan);
            let count = curvature.nrows();
            let block = MatRef::from_column_major_slice_with_stride(
                &self.columns,
                rows.len(),
                count,
                self.stride,
            );
            let (lower, whole) = (BlockStructure::TriangularLower, BlockStructure::Rectangular);
            matmul(
                curvature.as_mut(),
                lower,
                Accum::Add,
                block.transpose(),
                whole,
                block,
                whole,
                1.0,
                Par::Seq,
            );
        }
    }

    fn fill<T: Real>(&mut self, pass: &Pass<T>, plan: &Plan) {
        let (stride, rows, run) = (self.stride, pass.rows, plan.isa.padded::<f64>(pass.rows));
        for (index, layer) in plan.layers.iter().enumerate() {
            let (span, feed) =
                (&layer.span, super::feed(plan, &pass.inputs, &None, &pass.layers[..index]));
            transpose((feed.values, feed.row_step), (&mut self.feeds, stride), rows, span.inputs);
            transpose(
                (&pass.layers[index].deltas, layer.stride),
                (&mut self.deltas, stride),
                rows,
                span.units,
            );
            let part = &mut self.columns[span.weights.start * stride..span.weights.end * stride];
            for (neuron, deltas) in
                part.chunks_mut((span.inputs + 1) * stride).zip(self.deltas.chunks(stride))
            {
                for (input, column) in neuron.chunks_mut(stride).enumerate() {
                    let values = &mut column[..run];
                    values.copy_from_slice(&deltas[..run]);
                    if input < span.inputs {
                        plan.isa.run(Multiply { values, factors: &self.feeds[input * stride..] });
                    }
                }
            }
        }
    }
}

impl<T: Real> Pass<T> {
    /// Sets the last layer's deltas to one row of a square root of the loss's curvature there.
    /// For squared error that makes backpropagation give the derivatives of `output`; for
    /// cross-entropy it gives the generalised Gauss–Newton matrix (Schraudolph 2002).
    fn seed_output(
        &mut self,
        plan: &Plan,
        loss: Loss,
        output: usize,
        row_weights: impl Iterator<Item = f64>,
    ) {
        let (layer, last) = (plan.output(), self.layers.len() - 1);
        let buffers = &mut self.layers[last];
        let lines = buffers
            .deltas
            .chunks_exact_mut(layer.stride)
            .zip(buffers.values.chunks_exact(layer.stride));
        for ((deltas, outputs), weight) in lines.zip(row_weights) {
            let share: f64 = outputs[output].into();
            deltas.fill(T::of(0.0));
            match (loss, layer.span.activation) {
                (Loss::SquaredError, _) => deltas[output] = T::of(weight.sqrt()),
                (Loss::CrossEntropy, Activation::Softmax) => {
                    let root = (weight * share).sqrt();
                    deltas
                        .iter_mut()
                        .zip(outputs)
                        .for_each(|(delta, &p)| *delta = T::of(-root) * p);
                    deltas[output] += T::of(root);
                }
                (Loss::CrossEntropy, _) => {
                    deltas[output] = T::of((weight * share * (1.0 - share)).sqrt())
                }
            }
        }
        if loss == Loss::SquaredError {
            self.through_activation(plan, last);
        }
    }
}
