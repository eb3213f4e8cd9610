//! The Gauss–Newton matrix JᵀJ, summed over blocks of rows. The whole Jacobian is never stored.
//!
//! A first-layer weight's derivative is δᵢxₖ, so that layer's part of JᵀJ is Σ δᵢδⱼxₖxₗ. It is the
//! same with i and j swapped, and with k and l swapped, so only about half of its triangle is summed.

use faer::Mat;

use super::moments::{Moments, Pair, Runs};
use super::{Loss, Pass, Plan, Stage};
use crate::kernels::Real;
use crate::{Activation, Dataset};

/// The sums of JᵀJ so far. Each block is summed in `U`, and the blocks in `f64`.
#[derive(Debug, Clone)]
pub(crate) struct Curvature<U> {
    /// For each layer, its inputs, the bias's constant 1, and its units' deltas.
    runs: Runs<U>,
    /// The first layer's inputs, the bias's included, and its units; zeros if it gets no shortcut.
    first: (usize, usize),
    /// Each pair on the first layer's wider side, with each pair on its narrower side.
    of_pairs: Moments,
    /// Each weight, with each weight that gets no shortcut.
    of_others: Moments,
}

fn pair_index(a: usize, b: usize) -> usize {
    a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
}

/// Every pair of these runs, in the order of `pair_index`.
fn pairs(first: usize, count: usize) -> Vec<Pair> {
    let runs = first as u32..(first + count) as u32;
    runs.flat_map(|major| (first as u32..=major).map(move |minor| [major, minor])).collect()
}

impl<U: Real> Curvature<U> {
    pub(crate) fn new(plan: &Plan, capacity: usize) -> Self {
        let (mut weights, mut count) = (Vec::new(), 0);
        for span in plan.layers.iter().map(|layer| &layer.span) {
            let feeds = count..count + span.inputs as u32 + 1;
            count = feeds.end + span.units as u32;
            for delta in feeds.end..count {
                weights.extend(feeds.clone().map(|feed| [delta, feed]));
            }
        }
        let span = &plan.layers[0].span;
        let (inputs, units) = Some((span.inputs + 1, span.units))
            .filter(|&(inputs, units)| inputs.min(units) > 2)
            .unwrap_or((0, 0));
        let (of_inputs, of_units) = (pairs(0, inputs), pairs(inputs, units));
        let (wide, narrow) =
            if inputs > units { (of_inputs, of_units) } else { (of_units, of_inputs) };
        let others = weights[inputs * units..].to_vec();
        Self {
            runs: Runs::new(plan.isa, count as usize, capacity),
            first: (inputs, units),
            of_pairs: Moments::new::<U>(plan.isa, wide, narrow, None),
            of_others: Moments::new::<U>(plan.isa, weights, others, Some(inputs * units)),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.of_pairs.clear();
        self.of_others.clear();
    }

    /// After a pass forward on `rows`, adds their part.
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
            let mut run = 0;
            for (index, layer) in plan.layers.iter().enumerate() {
                let (inputs, units) = (layer.span.inputs, layer.span.units);
                for slab in layer.slabs.iter().filter(|_| output == 0) {
                    let (to, first, count) =
                        (run + slab.place, slab.inputs.start, slab.inputs.len());
                    if let Some(feed) = slab.source {
                        let runs = (&pass.stages[feed].values[first * pass.run..], pass.run);
                        self.runs.copy(to, runs, count);
                    } else {
                        let by_rows = (&pass.inputs[first * pass.capacity..], slab.stride);
                        self.runs.take(to, by_rows, pass.rows, count);
                    }
                }
                self.runs.fill(run + inputs, 1.0);
                self.runs.copy(run + inputs + 1, (&pass.stages[index].deltas, pass.run), units);
                run += inputs + 1 + units;
            }
            self.of_pairs.add(&mut self.runs, pass.rows);
            self.of_others.add(&mut self.runs, pass.rows);
        }
    }

    /// Adds the sums of other rows.
    pub(crate) fn merge(&mut self, other: &Self) {
        self.of_pairs.merge(&other.of_pairs);
        self.of_others.merge(&other.of_others);
    }

    /// Writes the sums to the lower triangle of `matrix`.
    pub(crate) fn write(&self, matrix: &mut Mat<f64>) {
        let ((inputs, units), size) = (self.first, matrix.nrows());
        let shortcut = inputs * units;
        for column in 0..size {
            let entries = matrix.col_as_slice_mut(column);
            for unit in
                (column.checked_div(inputs).unwrap_or(0)..units).filter(|_| column < shortcut)
            {
                let (of_units, own) = (pair_index(unit, column / inputs), column % inputs);
                for (input, entry) in entries[unit * inputs..][..inputs].iter_mut().enumerate() {
                    *entry = match pair_index(input, own) {
                        of_inputs if inputs > units => self.of_pairs.get(of_inputs, of_units),
                        of_inputs => self.of_pairs.get(of_units, of_inputs),
                    };
                }
            }
            for (row, entry) in entries.iter_mut().enumerate().skip(column.max(shortcut)) {
                *entry = self.of_others.get(column, row - shortcut);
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
        let (span, run, last) = (&plan.output().span, self.run, self.stages.len() - 1);
        let Stage { values, deltas, .. } = &mut self.stages[last];
        deltas.fill(T::of(0.0));
        for (row, weight) in row_weights.enumerate() {
            let own = output * run + row;
            let share: f64 = values[own].into();
            match (loss, span.activation) {
                (Loss::SquaredError | Loss::AbsoluteError, _) => {
                    deltas[own] = T::of(weight.sqrt());
                }
                (Loss::CrossEntropy, Activation::Softmax) => {
                    let root = (weight * share).sqrt();
                    (row..span.units * run)
                        .step_by(run)
                        .for_each(|at| deltas[at] = T::of(-root) * values[at]);
                    deltas[own] += T::of(root);
                }
                (Loss::CrossEntropy, _) => {
                    deltas[own] = T::of((weight * share * (1.0 - share)).sqrt())
                }
            }
        }
        if loss != Loss::CrossEntropy {
            self.stages[last].through_activation(plan, span.units, run);
        }
    }
}
