//! The Gauss–Newton matrix JᵀJ, summed over blocks of rows. The whole Jacobian is never stored.
//!
//! A first-layer weight's derivative is δᵢxₖ, so that layer's part of JᵀJ is Σ δᵢδⱼxₖxₗ. It is the
//! same with i and j swapped, and with k and l swapped, so only about half of its triangle is summed.

use faer::Mat;

use super::{Loss, Pass, Plan};
use crate::kernels::{Buffer, Operand, Product, Real, Start, Times, transpose, zeros};
use crate::{Activation, Dataset};

/// The columns of a product that are summed at a time, so that they stay in the cache.
const CHUNK: usize = 96;

/// The sums of JᵀJ so far. Each block is summed in `U`, and the blocks in `f64`.
/// A run is one quantity's values over a block's rows.
#[derive(Debug, Clone)]
pub(crate) struct Curvature<U> {
    stride: usize,
    /// The first layer's inputs, the bias's included, and its units; zeros if it gets no shortcut.
    first: (usize, usize),
    /// A run for each weight.
    columns: Buffer<U>,
    feeds: Buffer<U>,
    deltas: Buffer<U>,
    pair_runs: Buffer<U>,
    by_rows: Buffer<U>,
    block_sums: Buffer<U>,
    /// For each pair on the first layer's wider side, a sum for each pair on its narrower side.
    pair_sums: Vec<f64>,
    /// For each weight, a sum for each weight that gets no shortcut.
    other_sums: Vec<f64>,
}

fn pairs(count: usize) -> usize {
    count * (count + 1) / 2
}

fn pair_index(a: usize, b: usize) -> usize {
    pairs(a.max(b)) + a.min(b)
}

impl<U: Real> Curvature<U> {
    pub(crate) fn new(plan: &Plan, capacity: usize) -> Self {
        // Runs that lie a large power of two apart would fight over the same cache sets.
        let stride = plan.isa.padded::<U>(capacity + 8);
        let (span, weights) = (&plan.layers[0].span, plan.layout.weight_count());
        let first = Some((span.inputs + 1, span.units))
            .filter(|&(inputs, units)| inputs.min(units) > 2)
            .unwrap_or((0, 0));
        let (narrow, wide) = (pairs(first.0.min(first.1)), pairs(first.0.max(first.1)));
        let widest = plan.isa.padded::<U>(narrow).max(CHUNK);
        Self {
            stride,
            first,
            columns: zeros(weights * stride),
            feeds: zeros((plan.widest().max(plan.layout.inputs) + 1) * stride),
            deltas: zeros(plan.widest() * stride),
            pair_runs: zeros(widest * stride),
            by_rows: zeros(capacity * widest),
            block_sums: zeros(CHUNK * widest),
            pair_sums: vec![0.0; wide * narrow],
            other_sums: vec![0.0; weights * (weights - first.0 * first.1)],
        }
    }

    pub(crate) fn clear(&mut self) {
        self.pair_sums.fill(0.0);
        self.other_sums.fill(0.0);
    }

    /// After `forward` on `rows`, adds their part.
    pub(crate) fn add<T: Real>(
        &mut self,
        pass: &mut Pass<T>,
        (plan, weights): (&Plan, &[T]),
        (loss, data): (Loss, &Dataset),
        rows: std::ops::Range<usize>,
    ) {
        for output in 0..plan.layout.outputs() {
            let weight = |row| data.weight(row) * data.targets.weight(row, output);
            pass.seed_output(plan, loss, output, rows.clone().map(weight));
            pass.backward(plan, weights);
            self.fill_columns(pass, plan);
            self.add_pairs(plan, rows.len());
            self.add_others(plan, rows.len());
        }
    }

    /// Adds the sums to the lower triangle of `matrix`.
    pub(crate) fn add_to(&self, matrix: &mut Mat<f64>) {
        let ((inputs, units), size) = (self.first, matrix.nrows());
        let (shortcut, narrow) = (inputs * units, pairs(inputs.min(units)));
        for column in 0..size {
            let entries = matrix.col_as_slice_mut(column);
            for unit in
                (column.checked_div(inputs).unwrap_or(0)..units).filter(|_| column < shortcut)
            {
                let of_units = pair_index(unit, column / inputs);
                for (input, entry) in entries[unit * inputs..][..inputs].iter_mut().enumerate() {
                    let of_inputs = pair_index(input, column % inputs);
                    let (major, minor) =
                        if inputs > units { (of_inputs, of_units) } else { (of_units, of_inputs) };
                    *entry += self.pair_sums[major * narrow + minor];
                }
            }
            let sums = &self.other_sums[column * (size - shortcut)..][..size - shortcut];
            entries[shortcut..].iter_mut().zip(sums).for_each(|(entry, sum)| *entry += sum);
        }
    }

    /// The first layer comes last, so that its runs are left in `feeds` and `deltas`.
    fn fill_columns<T: Real>(&mut self, pass: &Pass<T>, plan: &Plan) {
        let (stride, rows, run) = (self.stride, pass.rows, plan.isa.padded::<U>(pass.rows));
        for (index, layer) in plan.layers.iter().enumerate().rev() {
            let (span, feed) =
                (&layer.span, super::feed(plan, &pass.inputs, &None, &pass.layers[..index]));
            transpose((feed.values, feed.row_step), (&mut self.feeds, stride), rows, span.inputs);
            self.feeds[span.inputs * stride..][..run].fill(U::of(1.0));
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
                plan.isa.run(Times {
                    factor: &deltas[..run],
                    runs: &self.feeds,
                    products: neuron,
                    stride,
                });
            }
        }
    }

    fn add_pairs(&mut self, plan: &Plan, rows: usize) {
        let Self {
            stride,
            first: (inputs, units),
            feeds,
            deltas,
            pair_runs,
            by_rows,
            block_sums,
            pair_sums,
            ..
        } = self;
        let (stride, run) = (*stride, plan.isa.padded::<U>(rows));
        let [(narrow, narrow_runs), (wide, wide_runs)] = if inputs > units {
            [(*units, deltas), (*inputs, feeds)]
        } else {
            [(*inputs, feeds), (*units, deltas)]
        };
        let multiply_pairs = |runs: &[U],
                              count: usize,
                              wanted: std::ops::Range<usize>,
                              into: &mut [U]| {
            for major in 0..count {
                let (start, end) =
                    (wanted.start.max(pairs(major)), wanted.end.min(pairs(major + 1)));
                if start < end {
                    let products =
                        &mut into[(start - wanted.start) * stride..(end - wanted.start) * stride];
                    let (factor, runs) =
                        (&runs[major * stride..][..run], &runs[(start - pairs(major)) * stride..]);
                    plan.isa.run(Times { factor, runs, products, stride });
                }
            }
        };
        let width = pairs(narrow);
        multiply_pairs(narrow_runs, narrow, 0..width, pair_runs);
        transpose((pair_runs, stride), (by_rows, plan.isa.padded::<U>(width)), width, rows);
        for start in (0..pairs(wide)).step_by(CHUNK) {
            let chunk = start..pairs(wide).min(start + CHUNK);
            multiply_pairs(wide_runs, wide, chunk.clone(), pair_runs);
            let runs = &pair_runs[..chunk.len() * stride];
            add_products(
                plan,
                (runs, stride),
                (by_rows, rows, width),
                block_sums,
                (&mut pair_sums[start * width..], width),
            );
        }
    }

    fn add_others(&mut self, plan: &Plan, rows: usize) {
        let (stride, size, shortcut) =
            (self.stride, self.columns.len() / self.stride, self.first.0 * self.first.1);
        for start in (shortcut..size).step_by(CHUNK) {
            let width = CHUNK.min(size - start);
            transpose(
                (&self.columns[start * stride..], stride),
                (&mut self.by_rows, plan.isa.padded::<U>(width)),
                width,
                rows,
            );
            for (index, runs) in
                self.columns[..(start + width) * stride].chunks(CHUNK * stride).enumerate()
            {
                let sums =
                    &mut self.other_sums[index * CHUNK * (size - shortcut) + start - shortcut..];
                add_products(
                    plan,
                    (runs, stride),
                    (&self.by_rows, rows, width),
                    &mut self.block_sums,
                    (sums, size - shortcut),
                );
            }
        }
    }
}

/// Adds each run's product with each of `width` columns, given by rows, to that run's row of `sums`.
fn add_products<U: Real>(
    plan: &Plan,
    (runs, stride): (&[U], usize),
    (columns, depth, width): (&[U], usize, usize),
    scratch: &mut [U],
    (sums, sums_stride): (&mut [f64], usize),
) {
    let (rows, padded) = (runs.len() / stride, plan.isa.padded::<U>(width));
    let (left, start) = (Operand::by_rows(runs, stride), Start::Zero);
    plan.isa.run(Product {
        left,
        right: columns,
        result: scratch,
        start,
        rows,
        depth,
        width: padded,
        stride: padded,
    });
    for (sums, products) in sums.chunks_mut(sums_stride).zip(scratch.chunks(padded)).take(rows) {
        sums.iter_mut().zip(&products[..width]).for_each(|(sum, &product)| *sum += product.into());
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
                (Loss::SquaredError | Loss::AbsoluteError, _) => {
                    deltas[output] = T::of(weight.sqrt())
                }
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
        if loss != Loss::CrossEntropy {
            self.through_activation(plan, last);
        }
    }
}
