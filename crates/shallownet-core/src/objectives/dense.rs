//! A feed-forward network's loss over a whole data set, and its derivatives.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use faer::Mat;

use super::{OTHER_KIND, UnpenalisedLoss, idle_loss};
use crate::kernels::{Buffer, Real};
use crate::pass::{Curvature, GradientScale, Pass, Plan};
use crate::{Context, Dataset, Error, Interrupted, Layout, Loss, Precision, Rows, Targets};

/// With no more rows than this, a loss is never taken from a sample.
const MOST_ROWS_IN_FULL: usize = 10_000;

/// Rows are cut into shards that depend on the data alone and are summed in order, so the result
/// has the same bits on any number of threads.
pub(crate) struct DenseLoss<'a, T> {
    plan: Plan,
    rows: Examples<'a>,
    loss: Loss,
    context: Context<'a>,
    /// What the summed loss is divided by.
    divisor: f64,
    packed: Buffer<T>,
    slack: Vec<f64>,
    shards: Vec<Shard<T>>,
    /// The last evaluation, which a method and the driver both ask for.
    last: Evaluation,
}

pub(crate) enum Examples<'a> {
    Borrowed(Dataset<'a>),
    /// So many rows of inputs, of targets, and of the targets' weights unless all are 1.
    Gathered(usize, [Vec<f64>; 3]),
}

impl Examples<'_> {
    fn data(&self) -> Dataset<'_> {
        let (count, all) = match self {
            Self::Borrowed(data) => return *data,
            Self::Gathered(count, all) => (count, all),
        };
        let [inputs, values, weights] = all.each_ref().map(|own| Rows::new(own, own.len() / count));
        let [inputs, values] = [inputs, values].map(|own| own.expect("there are whole rows"));
        let targets = weights
            .map_or(Targets::Values(values), |weights| Targets::Weighted { values, weights });
        Dataset { inputs, targets, row_weights: None }
    }
}

#[derive(Default)]
struct Evaluation {
    weights: Vec<f64>,
    loss: f64,
    gradient: Vec<f64>,
    reached: Option<Depth>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Depth {
    Loss,
    Gradient,
    RoughCurvature,
    Curvature,
}

struct Shard<T> {
    rows: Range<usize>,
    pass: Pass<T>,
    loss: f64,
    gradient: Buffer<T>,
    curvature: Option<Curvature<f64>>,
    rough_curvature: Option<Curvature<f32>>,
}

impl<'a, T: Real> DenseLoss<'a, T> {
    pub(crate) fn new(
        plan: Plan,
        loss: Loss,
        examples: Examples<'a>,
        context: Context<'a>,
    ) -> Self {
        let (data, weights) = (examples.data(), plan.output().span.weights.end);
        let (rows, block) = (data.len(), plan.block_rows());
        // Each shard must be worth a thread, and each may hold a matrix of weights × weights.
        let worth = (rows / (4 * block)).min(rows * weights / 100_000);
        let count = 1 << worth.clamp(1, if weights > 1000 { 2 } else { 8 }).ilog2();
        let shard = |index: usize| Shard {
            rows: index * rows / count..(index + 1) * rows / count,
            pass: Pass::for_training(&plan, block.min(rows)),
            loss: 0.0,
            gradient: plan.buffer(),
            curvature: None,
            rough_curvature: None,
        };
        let divisor = data.total_weight() * loss.terms_per_row(&plan.layout);
        Self {
            rows: examples,
            loss,
            context,
            divisor,
            packed: plan.buffer(),
            slack: vec![0.0; plan.widest()],
            shards: (0..count).map(shard).collect(),
            last: Evaluation { gradient: vec![0.0; weights], ..Evaluation::default() },
            plan,
        }
    }

    /// Gives up, with a loss of infinity, once the loss is sure to be above `bound`.
    fn evaluate(&mut self, weights: &[f64], depth: Depth, bound: f64) -> Result<(), Interrupted> {
        if self.last.reached >= Some(depth) && self.last.weights == weights {
            return Ok(());
        }
        self.last.reached = None;
        self.plan.pack_weights(weights, &mut self.packed, &mut self.slack);
        let mut shards = std::mem::take(&mut self.shards);
        // Threads spend it in any order, and the margin is far more than that can change.
        let allowance = Mutex::new(bound * self.divisor * (1.0 + 1e-6));
        let is_within = |loss: f64| {
            bound.is_infinite() || {
                let mut left = allowance.lock().unwrap_or_else(PoisonError::into_inner);
                *left -= loss;
                *left >= 0.0
            }
        };
        let threads = self.context.threads;
        threads.for_each(shards.iter_mut(), |shard| self.sweep(shard, depth, &is_within));
        self.shards = shards;
        self.context.check()?;
        if !is_within(0.0) {
            self.last.loss = f64::INFINITY;
            return Ok(());
        }

        self.last.loss = self.shards.iter().map(|shard| shard.loss).sum::<f64>() / self.divisor;
        if depth >= Depth::Gradient {
            let (first, others) = self.shards.split_at_mut(1);
            for other in others {
                first[0]
                    .gradient
                    .iter_mut()
                    .zip(&*other.gradient)
                    .for_each(|(sum, &own)| *sum += own);
            }
            self.plan.unpack(&first[0].gradient, &mut self.last.gradient);
        }
        match depth {
            Depth::Curvature => merge(self.shards.iter_mut().map(|shard| &mut shard.curvature)),
            Depth::RoughCurvature => {
                merge(self.shards.iter_mut().map(|shard| &mut shard.rough_curvature))
            }
            Depth::Loss | Depth::Gradient => {}
        }
        weights.clone_into(&mut self.last.weights);
        self.last.reached = Some(depth);
        Ok(())
    }

    /// Backpropagation, a block of rows at a time. It goes on while each block's loss `is_within`.
    fn sweep(&self, shard: &mut Shard<T>, depth: Depth, is_within: &impl Fn(f64) -> bool) {
        let (plan, weights, block) = (&self.plan, &self.packed[..], self.plan.block_rows());
        let Shard { rows, pass, loss, gradient, curvature, rough_curvature } = shard;
        let (capacity, scale) = (block.min(rows.len()), self.gradient_scale());
        let mut exact = (depth == Depth::Curvature).then(|| cleared(curvature, plan, capacity));
        let mut rough =
            (depth == Depth::RoughCurvature).then(|| cleared(rough_curvature, plan, capacity));
        let data = self.rows.data();
        *loss = 0.0;
        for first in rows.clone().step_by(block).take_while(|_| self.context.check().is_ok()) {
            let block = first..rows.end.min(first + block);
            pass.respond(plan, weights, data.inputs.slice(block.clone()));
            let own = pass.compare(plan, (self.loss, &data), block.clone(), scale);
            *loss += own;
            if !is_within(own) {
                return;
            }
            if depth >= Depth::Gradient {
                pass.backward(plan, weights);
                pass.gradient(plan, weights, gradient, first > rows.start);
            }
            if let Some(sums) = &mut exact {
                sums.add(pass, (plan, weights), (self.loss, &data), block);
            } else if let Some(sums) = &mut rough {
                sums.add(pass, (plan, weights), (self.loss, &data), block);
            }
        }
    }

    fn gradient_scale(&self) -> GradientScale {
        GradientScale { factor: 1.0 / self.divisor, smoothing: 0.0 }
    }
}

fn cleared<'a, U: Real>(
    sums: &'a mut Option<Curvature<U>>,
    plan: &Plan,
    capacity: usize,
) -> &'a mut Curvature<U> {
    let sums = sums.get_or_insert_with(|| Curvature::new(plan, capacity));
    sums.clear();
    sums
}

/// Leaves the total in the first.
fn merge<'a, U: Real>(shards: impl Iterator<Item = &'a mut Option<Curvature<U>>>) {
    shards.flatten().reduce(|total, sums| {
        total.merge(sums);
        total
    });
}

impl<'a, T: Real> UnpenalisedLoss<'a> for DenseLoss<'a, T> {
    fn loss(&mut self, weights: &[f64]) -> Result<f64, Interrupted> {
        self.loss_up_to(weights, f64::INFINITY)
    }

    fn loss_up_to(&mut self, weights: &[f64], bound: f64) -> Result<f64, Interrupted> {
        self.evaluate(weights, Depth::Loss, bound)?;
        Ok(self.last.loss)
    }

    fn sampled_loss(&mut self, weights: &[f64]) -> Option<f64> {
        let scale = self.gradient_scale();
        let (plan, data, pass) = (&self.plan, self.rows.data(), &mut self.shards[0].pass);
        let rows = data.len();
        if rows <= MOST_ROWS_IN_FULL {
            return None;
        }
        plan.pack_weights(weights, &mut self.packed, &mut self.slack);
        // Unbroken blocks are quick to read, and no short cycle in the rows can slant them.
        const BLOCK: usize = 32;
        let (mut loss, mut weight) = (0.0, 0.0);
        for first in (0..rows).step_by(BLOCK * (rows / 8192).max(16)) {
            let block = first..rows.min(first + BLOCK);
            pass.respond(plan, &self.packed, data.inputs.slice(block.clone()));
            loss += pass.compare(plan, (self.loss, &data), block.clone(), scale);
            weight += data.weight_of(block);
        }
        (weight > 0.0).then(|| loss / (weight * self.loss.terms_per_row(&plan.layout)))
    }

    fn gradient(&mut self, weights: &[f64], gradient: &mut [f64]) -> Result<(), Interrupted> {
        self.evaluate(weights, Depth::Gradient, f64::INFINITY)?;
        gradient.copy_from_slice(&self.last.gradient);
        Ok(())
    }

    fn curvature(
        &mut self,
        weights: &[f64],
        precision: Precision,
        curvature: &mut Mat<f64>,
    ) -> Result<(), Interrupted> {
        let rough = precision == Precision::Single;
        let depth = if rough { Depth::RoughCurvature } else { Depth::Curvature };
        self.evaluate(weights, depth, f64::INFINITY)?;
        match (self.last.reached, &self.shards[0].curvature, &self.shards[0].rough_curvature) {
            (Some(Depth::Curvature), Some(sums), _) => sums.write(curvature),
            (_, _, Some(sums)) => sums.write(curvature),
            _ => {}
        }
        Ok(())
    }

    fn terms(&self) -> f64 {
        // Twice the summed cross-entropy, the deviance, is what stands in for a sum of squares.
        if self.loss == Loss::CrossEntropy { 2.0 * self.divisor } else { self.divisor }
    }

    fn idle_loss(&self) -> f64 {
        let (layout, data @ Dataset { targets, .. }) = (&self.plan.layout, self.rows.data());
        if layout.output_activation().is_step() {
            return f64::INFINITY;
        }
        let outputs = layout.outputs();
        let cells = (0..data.len() * outputs).map(|cell| (cell / outputs, cell % outputs));
        let cell = |(row, unit)| (targets.get(row, unit), targets.weight(row, unit));
        idle_loss(self.loss, outputs, cells.map(cell))
    }

    fn dense(&self) -> Result<(&Layout, Dataset<'a>), Error> {
        let Examples::Borrowed(data) = self.rows else { return Err(OTHER_KIND) };
        Ok((&self.plan.layout, data))
    }
}
