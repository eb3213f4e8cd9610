//! The way back: from the last layer's deltas to every layer's, and from those to the gradient.

use super::plan::Slab;
use super::{Pass, Plan, Role, Segment, Slope, Stage};
use crate::kernels::{Finish, Multiply, Operand, Product, Real, RunSums, Start};

impl<T: Real> Pass<T> {
    /// Carries the last layer's deltas back to the first stage.
    pub(crate) fn backward(&mut self, plan: &Plan, weights: &[T]) {
        let run = self.run;
        for (own, layer) in (1..self.stages.len()).rev().zip(plan.layers.iter().rev()) {
            let (before, rest) = self.stages.split_at_mut(own);
            for slab in &layer.slabs {
                let Some(feed) = slab.source.map(|source| &mut before[source]) else { continue };
                let first = slab.inputs.start * run;
                plan.isa.run(Product {
                    left: Operand::by_rows(&weights[slab.start..], slab.stride).transposed(),
                    right: &rest[0].deltas,
                    stride: run,
                    result: &mut feed.deltas[first..],
                    start: if slab.is_last_reader { Start::Zero } else { Start::Result },
                    finish: match feed.slope {
                        _ if !slab.is_first_reader => Finish::Keep,
                        Slope::One | Slope::Softmax | Slope::StoredSoftmax => Finish::Keep,
                        Slope::Rectified => Finish::Gate(&feed.values[first..]),
                        Slope::Stored => Finish::Times(&feed.slopes[first..]),
                    },
                    rows: slab.inputs.len(),
                    depth: layer.span.units,
                    width: run,
                    meanwhile: None,
                });
            }
            // Every layer that reads the one before has now had its say.
            if matches!(before[own - 1].slope, Slope::Softmax | Slope::StoredSoftmax) {
                let units = plan.layers[own - 1 - usize::from(self.front.is_some())].span.units;
                before[own - 1].through_activation(plan, units, run);
            }
        }
    }

    /// After a pass forward, lays out each layer's inputs as the gradient needs them.
    pub(crate) fn turn_feeds(&mut self, plan: &Plan) {
        for slab in plan.layers.iter().flat_map(|layer| &layer.slabs) {
            if let Slab { source: Some(feed), is_first_reader: true, inputs, stride, .. } = slab {
                let feed = &mut self.stages[*feed];
                let runs = (&feed.values[inputs.start * self.run..], self.run);
                let by_rows = (&mut feed.by_rows[inputs.start * self.capacity..], *stride);
                plan.isa.transpose(runs, by_rows, inputs.len(), self.rows);
            }
        }
    }

    /// After `backward`, writes this block's packed gradient, or adds it if `accumulate` is set.
    pub(crate) fn gradient(
        &mut self,
        plan: &Plan,
        weights: &[T],
        into: &mut [T],
        accumulate: bool,
    ) {
        self.turn_feeds(plan);
        self.front_gradient(plan, weights, into, accumulate);
        for segment in &plan.segments {
            self.segment_gradient(plan, segment, &mut into[segment.places.clone()], accumulate);
        }
    }

    /// As `gradient`, for the embedding alone.
    pub(crate) fn front_gradient(
        &self,
        plan: &Plan,
        weights: &[T],
        into: &mut [T],
        accumulate: bool,
    ) {
        if let Some(front) = &self.front {
            if !accumulate {
                into[..plan.waves.end].fill(T::of(0.0));
            }
            front.add_gradient(plan, weights, (&self.stages[0].deltas, self.run), into);
        }
    }

    /// As `gradient`, for one segment of a layer, after `turn_feeds`. `into` is that segment's place.
    pub(crate) fn segment_gradient(
        &self,
        plan: &Plan,
        segment: &Segment,
        into: &mut [T],
        accumulate: bool,
    ) {
        let run = self.run;
        match segment.role {
            Role::Gains | Role::Waves => {}
            Role::Biases { layer } => {
                let sums = &mut into[..plan.layers[layer].span.units];
                plan.isa.run(RunSums {
                    runs: &self.stages[self.stage_of(layer)].deltas,
                    run,
                    sums,
                    accumulate,
                });
            }
            Role::Links { layer, slab, ref units } => {
                let (own, slab) = (self.stage_of(layer), &plan.layers[layer].slabs[slab]);
                let feed = slab.source.map_or(&self.inputs, |feed| &self.stages[feed].by_rows);
                plan.isa.run(Product {
                    left: Operand::by_rows(&self.stages[own].deltas[units.start * run..], run),
                    right: &feed[slab.inputs.start * self.capacity..],
                    stride: slab.stride,
                    result: into,
                    start: if accumulate { Start::Result } else { Start::Zero },
                    finish: Finish::Keep,
                    rows: units.len(),
                    depth: self.rows,
                    width: slab.stride,
                    meanwhile: None,
                });
            }
        }
    }
}

impl<T: Real> Stage<T> {
    /// Turns derivatives by the stage's outputs into derivatives by its net inputs.
    pub(super) fn through_activation(&mut self, plan: &Plan, units: usize, run: usize) {
        let (deltas, shares) = (&mut self.deltas[..units * run], &self.values);
        if matches!(self.slope, Slope::Softmax | Slope::StoredSoftmax) {
            for places in (0..run).map(|row| (row..units * run).step_by(run)) {
                let mean = places.clone().fold(T::of(0.0), |sum, at| sum + deltas[at] * shares[at]);
                places.for_each(|at| deltas[at] = shares[at] * (deltas[at] - mean));
            }
        }
        if !matches!(self.slope, Slope::One | Slope::Softmax) {
            plan.isa.run(Multiply { values: deltas, factors: &self.slopes });
        }
    }
}
