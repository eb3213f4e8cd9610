//! The pass that mini-batch methods share, in single precision on packed weights.

use super::{Batch, Outcome, Work};
use crate::kernels::{Buffer, Isa};
use crate::pass::{Pass, Plan, Silence};
use crate::{Interrupted, Network, Rows, Seed};

/// What sets one method apart.
pub(super) trait Update {
    /// The share of hidden units to silence, after this many epochs.
    fn dropout(&self, _epochs: f64) -> f64 {
        0.0
    }

    /// Moves the weights, given one batch's mean gradient.
    fn update(&mut self, plan: &Plan, packed: &mut Packed, epochs: f64, decay: f64);
}

/// How rows are batched and their targets softened.
#[derive(Clone, Copy)]
pub(super) struct Batching {
    pub batch: Batch,
    pub shuffle: bool,
    pub smoothing: f64,
}

/// The weights, and what is shaped like them.
#[derive(Debug, Clone)]
pub(super) struct Packed {
    pub weights: Buffer<f32>,
    pub gradient: Buffer<f32>,
    pub moments: Vec<Buffer<f32>>,
}

#[derive(Debug, Clone)]
pub(super) struct Workspace {
    plan: Plan,
    pass: Pass<f32>,
    block: usize,
    packed: Packed,
    order: Vec<u32>,
    /// Uniform draws for dropout. Each block reads them from a random offset, which is far cheaper
    /// than drawing afresh.
    draws: Vec<f32>,
}

const DRAW_OFFSETS: usize = 1 << 14;

impl Workspace {
    pub(super) fn new(
        network: &Network,
        batch: Batch,
        moments: usize,
        dropout: Option<Seed>,
    ) -> Self {
        let plan = Plan::new::<f32>(&network.layout, Isa::best());
        let block = batch.size(2 * plan.block_rows());
        let values = block * plan.layers.iter().map(|layer| layer.stride).sum::<usize>();
        let draws = dropout.map_or(Vec::new(), |seed| {
            let mut random = seed.random();
            (0..values + DRAW_OFFSETS).map(|_| random.unit() as f32).collect()
        });
        let packed = Packed {
            weights: plan.buffer(),
            gradient: plan.buffer(),
            moments: vec![plan.buffer(); moments],
        };
        Self {
            pass: Pass::for_training(&plan, block),
            plan,
            block,
            packed,
            order: Vec::new(),
            draws,
        }
    }

    /// One pass over the rows. `moments` are the method's own, in flat order.
    pub(super) fn epoch(
        &mut self,
        work: Work,
        batching: Batching,
        moments: &mut [Vec<f32>],
        method: &mut impl Update,
    ) -> Result<Outcome, Interrupted> {
        self.plan.pack(&work.network.weights, &mut self.packed.weights);
        moments
            .iter()
            .zip(&mut self.packed.moments)
            .for_each(|(flat, packed)| self.plan.pack(flat, packed));
        work.order_rows(batching.shuffle, &mut self.order);
        let loss = self.batches(&work, batching, method);
        self.plan.unpack(&self.packed.weights, &mut work.network.weights);
        moments
            .iter_mut()
            .zip(&self.packed.moments)
            .for_each(|(flat, packed)| self.plan.unpack(packed, flat));
        loss.map(Outcome::Averaged)
    }

    fn batches(
        &mut self,
        work: &Work,
        batching: Batching,
        method: &mut impl Update,
    ) -> Result<f64, Interrupted> {
        let Self { plan, pass, packed, order, draws, .. } = self;
        let (rows, batch) = (order.len() as f64, batching.batch.size(order.len()));
        let terms = work.data.total_weight() * work.loss.terms_per_row(&plan.layout);
        let mut offsets = work.seed.child(work.epochs_done).child(0).random();
        let mut loss = 0.0;
        for (index, batch_rows) in order.chunks(batch).enumerate() {
            let size = batch_rows.len() as f64;
            let epochs = work.epochs_done as f64 + ((index * batch) as f64 + size / 2.0) / rows;
            let (scale, share) = (rows / (terms * size), method.dropout(epochs));
            for (part, block) in batch_rows.chunks(self.block).enumerate() {
                work.context.check()?;
                let block = block.iter().map(|&row| row as usize);
                let silence = (share > 0.0)
                    .then(|| Silence { draws: &draws[offsets.below(DRAW_OFFSETS)..], share });
                fetch(work.data.inputs, block.clone());
                pass.load(work.data.inputs, block.clone());
                pass.forward(plan, &packed.weights, silence);
                loss +=
                    pass.compare(plan, work.loss, work.data, block, (scale, batching.smoothing));
                pass.backward(plan, &packed.weights);
                pass.gradient(plan, &packed.weights, &mut packed.gradient, part > 0);
            }
            work.network.held.iter().for_each(|&held| packed.gradient[plan.place(held)] = 0.0);
            method.update(plan, packed, epochs, work.decay);
        }
        Ok(loss / terms)
    }
}

/// Touches both ends of each row, so that the waits for shuffled rows to reach the cache overlap.
fn fetch(inputs: Rows, rows: impl Iterator<Item = usize>) {
    let ends = |row| inputs.get(row, 0).to_bits() ^ inputs.get(row, inputs.width() - 1).to_bits();
    std::hint::black_box(rows.map(ends).fold(0, |all, bits| all ^ bits));
}
