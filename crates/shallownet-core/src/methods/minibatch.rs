//! The pass that mini-batch methods share, in single precision on packed weights.
//!
//! A batch is taken in blocks of rows. First the parts of a block go forward and back; then each
//! segment of weights sums its gradient over the parts in order, and after the last block it is
//! updated at once. Threads share the parts and then the segments, which changes no bit.

use super::{Batch, Halt, Outcome, Work, order_rows};
use crate::data::Picks;
use crate::kernels::{Buffer, Flush, Isa};
use crate::pass::{GradientScale, Pass, Plan, Segment, Silence};
use crate::{Context, Dataset, Interrupted, Layout, Loss, LossKind, Random, Threads};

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
    fn apply(step: Self::Step, plan: &Plan, share: Share<MOMENTS>);
}

/// One segment's share of the weights, and of what is shaped like them.
pub(super) struct Share<'a, const MOMENTS: usize> {
    pub segment: &'a Segment,
    pub weights: &'a mut [f32],
    pub gradient: &'a mut [f32],
    pub moments: [&'a mut [f32]; MOMENTS],
}

/// How rows are batched, their targets softened, and whether any units drop out.
#[derive(Clone, Copy)]
pub(super) struct Batching {
    pub batch: Batch,
    pub shuffle: bool,
    pub smoothing: f64,
    pub drops: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Workspace<const MOMENTS: usize> {
    plan: Plan,
    parts: Vec<Part>,
    part_rows: usize,
    is_shared: bool,
    weights: Buffer<f32>,
    gradient: Buffer<f32>,
    moments: [Buffer<f32>; MOMENTS],
    /// The packed place and the value of each weight that is held.
    held: Vec<(usize, f32)>,
    /// Likewise with each sign that is kept.
    signs: Vec<(usize, f32)>,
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
    fn new(layout: &Layout, work: &Work, batching: Batching) -> Self {
        let (batch, dropout) = (batching.batch, batching.drops.then_some(work.seed));
        let held: Vec<usize> = work.objective.held.indices().collect();
        let values = held.iter().map(|&index| work.weights[index] as f32);
        let plan = Plan::new::<f32>(layout, Isa::best());
        let block = batch.size(2 * plan.block_rows());
        let is_shared = block.saturating_mul(work.weights.len()) >= SHARED_WORK;
        let is_halved = is_shared || block > plan.block_rows();
        let part_rows = if is_halved { block.div_ceil(2).next_multiple_of(16) } else { block };
        let held = plan.places(&held).into_iter().zip(values).collect();
        let (signed, signs): (Vec<usize>, Vec<i8>) =
            work.objective.held.signs.iter().copied().unzip();
        let signs =
            plan.places(&signed).into_iter().zip(signs.into_iter().map(f32::from)).collect();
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
            is_shared,
            weights: plan.buffer(),
            gradient: plan.buffer(),
            moments: std::array::from_fn(|_| plan.buffer()),
            held,
            signs,
            order: Vec::new(),
            draws,
            plan,
        }
    }

    /// One pass over the rows, in the workspace that is `kept` from the last. `moments` are the
    /// method's own, in flat order.
    pub(super) fn epoch(
        kept: &mut Option<Self>,
        work: Work,
        batching: Batching,
        moments: &mut [Vec<f32>; MOMENTS],
        method: &mut impl Update<MOMENTS>,
    ) -> Result<Outcome, Halt> {
        let (layout, data) = work.objective.unpenalised.dense()?;
        let own = kept.get_or_insert_with(|| Self::new(layout, &work, batching));
        own.plan.pack(work.weights, &mut own.weights);
        for (flat, packed) in moments.iter().zip(&mut own.moments) {
            own.plan.pack(flat, packed);
        }
        let seed = work.seed.child(work.epochs_done);
        order_rows(data.len(), batching.shuffle.then_some(seed), &mut own.order);
        let Work { loss, epochs_done, mut context, .. } = work;
        let decay = work.objective.decay;
        if !own.is_shared {
            context.threads = Threads::ONE;
        }
        let course = Course { data: &data, loss, decay, batching, epochs_done, context };
        let order = std::mem::take(&mut own.order);
        let loss =
            context.threads.within(|| own.batches(&course, &order, seed.child(0).random(), method));
        own.order = order;
        own.plan.unpack(&own.weights, work.weights);
        for (flat, packed) in moments.iter_mut().zip(&own.moments) {
            own.plan.unpack(packed, flat);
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
            let scale = GradientScale {
                factor: rows / (terms * size),
                smoothing: course.batching.smoothing,
            };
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
                let parts = self.propagate(course, block_rows, scale, share);
                loss += self.parts[..parts].iter().map(|part| part.loss).sum::<f64>();
                let step = (seen == end).then(|| method.next_step(epochs, course.decay));
                self.learn::<M>(course.context.threads, parts, index > 0, step);
            }
            if course.context.observer.wants_batches() {
                let mut weights = vec![0.0; self.plan.layout.weight_count()];
                self.plan.unpack(&self.weights, &mut weights);
                course.context.observer.batch(batch_rows, &weights);
            }
        }
        Ok(loss / terms)
    }

    /// Takes `rows` forward and their errors back, and says how many parts they fill.
    fn propagate(
        &mut self,
        course: &Course,
        rows: &[u32],
        scale: GradientScale,
        share: f64,
    ) -> usize {
        let (plan, weights, draws) = (&self.plan, &self.weights[..], &self.draws);
        let jobs = self.parts.iter_mut().zip(rows.chunks(self.part_rows));
        let parts = jobs.len();
        course.context.threads.for_each(jobs, |(Part { pass, first_draw, loss }, rows)| {
            let silence = (share > 0.0).then(|| Silence { draws: &draws[*first_draw..], share });
            pass.respond_to(plan, weights, Picks { from: course.data.inputs, rows }, silence);
            let rows = rows.iter().map(|&row| row as usize);
            *loss = pass.compare(plan, (course.loss, course.data), rows, scale);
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
        let (plan, parts) = (&self.plan, &self.parts[..parts]);
        let parts =
            || parts.iter().enumerate().map(|(at, part)| (&part.pass, accumulate || at > 0));
        for (pass, adds) in parts() {
            pass.front_gradient(plan, &self.weights, &mut self.gradient, adds);
        }
        let (mut weights, mut gradient) = (&mut self.weights[..], &mut self.gradient[..]);
        let mut moments = self.moments.each_mut().map(|moment| &mut moment[..]);
        let shares = plan.segments.iter().map(|segment| Share {
            segment,
            weights: cut(&mut weights, segment),
            gradient: cut(&mut gradient, segment),
            moments: moments.each_mut().map(|rest| cut(rest, segment)),
        });
        threads.for_each(shares, |share| {
            for (pass, adds) in parts() {
                pass.segment_gradient(plan, share.segment, share.gradient, adds);
            }
            if let Some(step) = step {
                M::apply(step, plan, share);
            }
        });
        self.held.iter().for_each(|&(place, value)| self.weights[place] = value);
        for &(place, sign) in &self.signs {
            // With no branch, since many weights hover at zero.
            let weight = &mut self.weights[place];
            *weight = f32::from(sign * *weight > 0.0) * *weight + 0.0;
        }
    }
}

/// Takes a segment's numbers off the front of `rest`.
fn cut<'a>(rest: &mut &'a mut [f32], segment: &Segment) -> &'a mut [f32] {
    let own;
    (own, *rest) = std::mem::take(rest).split_at_mut(segment.places.len());
    own
}
