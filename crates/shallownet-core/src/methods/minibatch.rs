//! The pass that mini-batch methods share, in single precision on packed weights.
//!
//! A batch is taken in blocks of rows. First the parts of a block go forward and back; then each
//! segment of weights sums its gradient over the parts in order, and after the last block it is
//! updated at once. Threads share the parts and then the segments, which changes no bit.

use super::{Batch, Outcome, Work};
use crate::data::Picks;
use crate::kernels::{Buffer, Flush, Isa};
use crate::pass::{Pass, Plan, Pull, Segment, Silence};
use crate::{Context, Dataset, Interrupted, Loss, LossKind, Network, Random, Seed, Threads};

/// What sets one method apart. It remembers `MOMENTS` numbers for each weight.
pub(super) trait Update<const MOMENTS: usize>: Send {
    /// What one step's updates have in common.
    type Step: Copy + Sync;

    /// The share of hidden units to silence, after this many epochs.
    fn dropout(&self, _epochs: f64) -> f64 {
        0.0
    }

    fn next_step(&mut self, epochs: f64, decay: f64) -> Self::Step;

    /// Moves some weights, given one batch's mean gradient.
    fn apply(step: Self::Step, plan: &Plan, run: Run<MOMENTS>);
}

/// One segment's share of the weights, and of what is shaped like them.
pub(super) struct Run<'a, const MOMENTS: usize> {
    pub segment: &'a Segment,
    pub weights: &'a mut [f32],
    pub gradient: &'a mut [f32],
    pub moments: [&'a mut [f32]; MOMENTS],
}

/// How rows are batched and their targets softened.
#[derive(Clone, Copy)]
pub(super) struct Batching {
    pub batch: Batch,
    pub shuffle: bool,
    pub smoothing: f64,
}

#[derive(Debug, Clone)]
pub(super) struct Workspace<const MOMENTS: usize> {
    plan: Plan,
    parts: Vec<Part>,
    part_rows: usize,
    weights: Buffer<f32>,
    gradient: Buffer<f32>,
    moments: [Buffer<f32>; MOMENTS],
    /// The packed places of the weights that stay zero.
    held: Vec<usize>,
    order: Vec<u32>,
    /// Uniform draws for dropout. Each part reads them from a random offset, which is far cheaper
    /// than drawing afresh.
    draws: Vec<f32>,
}

#[derive(Debug, Clone)]
struct Part {
    pass: Pass<f32>,
    first_draw: usize,
    loss: f64,
}

/// What stays the same through an epoch.
struct Course<'a> {
    data: &'a Dataset<'a>,
    loss: Loss,
    decay: f64,
    batching: Batching,
    epochs_done: usize,
    context: Context<'a>,
}

const DRAW_OFFSETS: usize = 1 << 14;
const STEPS_BETWEEN_FLUSHES: usize = 64;
/// A block with fewer multiplications than this is over before a second thread could help.
const SHARED_WORK: usize = 4_000_000;

impl<const MOMENTS: usize> Workspace<MOMENTS> {
    pub(super) fn new(network: &Network, batch: Batch, dropout: Option<Seed>) -> Self {
        let plan = Plan::new::<f32>(&network.layout, Isa::best());
        let block = batch.size(plan.block_rows());
        let is_shared = block * network.weights.len() >= SHARED_WORK;
        let part_rows = if is_shared { block.div_ceil(2).next_multiple_of(16) } else { block };
        let units: usize = plan.layers.iter().map(|layer| layer.span.units).sum();
        let values = units * plan.isa.padded::<f32>(part_rows);
        let draws = dropout.map_or(Vec::new(), |seed| {
            let mut random = seed.random();
            (0..values + DRAW_OFFSETS).map(|_| random.unit() as f32).collect()
        });
        let part = Part { pass: Pass::for_training(&plan, part_rows), first_draw: 0, loss: 0.0 };
        Self {
            parts: vec![part; block.div_ceil(part_rows)],
            part_rows,
            weights: plan.buffer(),
            gradient: plan.buffer(),
            moments: std::array::from_fn(|_| plan.buffer()),
            held: plan.places(&network.held),
            order: Vec::new(),
            draws,
            plan,
        }
    }

    /// One pass over the rows. `moments` are the method's own, in flat order.
    pub(super) fn epoch(
        &mut self,
        work: Work,
        batching: Batching,
        moments: &mut [Vec<f32>; MOMENTS],
        method: &mut impl Update<MOMENTS>,
    ) -> Result<Outcome, Interrupted> {
        self.plan.pack(&work.network.weights, &mut self.weights);
        for (flat, packed) in moments.iter().zip(&mut self.moments) {
            self.plan.pack(flat, packed);
        }
        work.order_rows(batching.shuffle, &mut self.order);
        let Work { data, loss, decay, epochs_done, mut context, .. } = work;
        if self.parts.len() == 1 {
            context.threads = Threads::ONE;
        }
        let course = Course { data, loss, decay, batching, epochs_done, context };
        let (order, offsets) = (std::mem::take(&mut self.order), work.seed.child(epochs_done));
        let loss = context
            .threads
            .within(|| self.batches(&course, &order, offsets.child(0).random(), method));
        self.order = order;
        self.plan.unpack(&self.weights, &mut work.network.weights);
        for (flat, packed) in moments.iter_mut().zip(&self.moments) {
            self.plan.unpack(packed, flat);
        }
        Ok(Outcome::Measured(loss?, LossKind::Averaged))
    }

    fn batches<M: Update<MOMENTS>>(
        &mut self,
        course: &Course,
        order: &[u32],
        mut offsets: Random,
        method: &mut M,
    ) -> Result<f64, Interrupted> {
        let (rows, batch) = (order.len() as f64, course.batching.batch.size(order.len()));
        let terms = course.data.total_weight() * course.loss.terms_per_row(&self.plan.layout);
        let (block, mut loss, mut seen) = (self.part_rows * self.parts.len(), 0.0, 0);
        for (steps, batch_rows) in order.chunks(batch).enumerate() {
            if steps % STEPS_BETWEEN_FLUSHES == 0 {
                // Squares are left alone, since theirs is a different scale.
                self.plan.isa.run(Flush(&mut self.weights));
                self.plan.isa.run(Flush(&mut self.moments[0]));
            }
            let size = batch_rows.len() as f64;
            let epochs = course.epochs_done as f64 + (seen as f64 + size / 2.0) / rows;
            let pull = Pull { scale: rows / (terms * size), smoothing: course.batching.smoothing };
            let share = method.dropout(epochs);
            let end = seen + batch_rows.len();
            for (index, block_rows) in batch_rows.chunks(block).enumerate() {
                course.context.check()?;
                if share > 0.0 {
                    self.parts
                        .iter_mut()
                        .for_each(|part| part.first_draw = offsets.below(DRAW_OFFSETS));
                }
                seen += block_rows.len();
                // Shuffled rows are slow to reach the cache, so the next block's start on their way.
                course.data.prefetch(&order[seen..order.len().min(seen + block)]);
                let parts = self.propagate(course, block_rows, pull, share);
                loss += self.parts[..parts].iter().map(|part| part.loss).sum::<f64>();
                let step = (seen == end).then(|| method.next_step(epochs, course.decay));
                self.learn::<M>(course.context.threads, parts, index > 0, step);
            }
        }
        Ok(loss / terms)
    }

    /// Takes `rows` forward and their errors back, and says how many parts they fill.
    fn propagate(&mut self, course: &Course, rows: &[u32], pull: Pull, share: f64) -> usize {
        let (plan, weights, draws) = (&self.plan, &self.weights[..], &self.draws);
        let jobs = self.parts.iter_mut().zip(rows.chunks(self.part_rows));
        let parts = jobs.len();
        course.context.threads.for_each(jobs, |(Part { pass, first_draw, loss }, rows)| {
            let silence = (share > 0.0).then(|| Silence { draws: &draws[*first_draw..], share });
            pass.respond_to(plan, weights, Picks { from: course.data.inputs, rows }, silence);
            let rows = rows.iter().map(|&row| row as usize);
            *loss = pass.compare(plan, (course.loss, course.data), rows, pull);
            pass.backward(plan, weights);
            pass.turn_feeds(plan);
        });
        parts
    }

    /// Sums the gradient of the first `parts`, and takes the `step` if there is one.
    fn learn<M: Update<MOMENTS>>(
        &mut self,
        threads: &Threads,
        parts: usize,
        accumulate: bool,
        step: Option<M::Step>,
    ) {
        let (plan, held, parts) = (&self.plan, &self.held, &self.parts[..parts]);
        for (index, part) in parts.iter().enumerate() {
            part.pass.front_gradient(
                plan,
                &self.weights,
                &mut self.gradient,
                accumulate || index > 0,
            );
        }
        let (mut weights, mut gradient) = (&mut self.weights[..], &mut self.gradient[..]);
        let mut moments = self.moments.each_mut().map(|moment| &mut moment[..]);
        let runs = plan.segments.iter().map(|segment| Run {
            segment,
            weights: cut(&mut weights, segment),
            gradient: cut(&mut gradient, segment),
            moments: moments.each_mut().map(|rest| cut(rest, segment)),
        });
        threads.for_each(runs, |run| {
            for (index, part) in parts.iter().enumerate() {
                part.pass.segment_gradient(
                    plan,
                    run.segment,
                    run.gradient,
                    accumulate || index > 0,
                );
            }
            let places = &run.segment.places;
            for place in held.iter().filter(|place| places.contains(place)) {
                run.gradient[place - places.start] = 0.0;
            }
            if let Some(step) = step {
                M::apply(step, plan, run);
            }
        });
    }
}

/// Takes a segment's numbers off the front of `rest`.
fn cut<'a>(rest: &mut &'a mut [f32], segment: &Segment) -> &'a mut [f32] {
    let own;
    (own, *rest) = std::mem::take(rest).split_at_mut(segment.places.len());
    own
}
