//! A network packed for prediction.

use std::sync::Mutex;

use super::{Pass, Plan};
use crate::kernels::{Buffer, Isa, Real};
use crate::{Error, Network, Precision, Rows};

/// A network made ready to predict many times, from any number of threads.
#[derive(Debug)]
pub struct Evaluator(Either);

#[derive(Debug)]
enum Either {
    Single(Packed<f32>),
    Double(Packed<f64>),
}

#[derive(Debug)]
struct Packed<T> {
    plan: Plan,
    weights: Buffer<T>,
    /// Buffers for calls of a few rows, where allocating would take longer than predicting.
    spare: Mutex<Pass<T>>,
}

const FEW_ROWS: usize = 8;

impl Evaluator {
    /// Packs `network` for this CPU.
    pub fn new(network: &Network) -> Self {
        Self::on(network, Isa::best())
    }

    pub(crate) fn on(network: &Network, isa: Isa) -> Self {
        Self(match network.precision {
            Precision::Single => Either::Single(Packed::new(network, isa)),
            Precision::Double => Either::Double(Packed::new(network, isa)),
        })
    }

    /// Writes the outputs for `inputs`, row after row.
    pub fn predict(&self, inputs: Rows, outputs: &mut [f64]) -> Result<(), Error> {
        match &self.0 {
            Either::Single(packed) => packed.predict(inputs, outputs),
            Either::Double(packed) => packed.predict(inputs, outputs),
        }
    }
}

impl<T: Real> Packed<T> {
    fn new(network: &Network, isa: Isa) -> Self {
        let plan = Plan::new::<T>(&network.layout, isa);
        let mut weights = plan.buffer();
        plan.pack_weights(&network.weights, &mut weights, &mut vec![0.0; plan.widest()]);
        Self { spare: Mutex::new(Pass::for_prediction(&plan, FEW_ROWS)), plan, weights }
    }

    fn predict(&self, inputs: Rows, outputs: &mut [f64]) -> Result<(), Error> {
        let layout = &self.plan.layout;
        Error::check_size("inputs", layout.inputs, inputs.width())?;
        Error::check_size("places for outputs", inputs.len() * layout.outputs(), outputs.len())?;
        if inputs.len() <= FEW_ROWS
            && let Ok(mut pass) = self.spare.try_lock()
        {
            self.in_blocks(&mut pass, FEW_ROWS, inputs, outputs);
        } else {
            let capacity = self.plan.block_rows().min(inputs.len().max(1));
            self.in_blocks(
                &mut Pass::for_prediction(&self.plan, capacity),
                capacity,
                inputs,
                outputs,
            );
        }
        Ok(())
    }

    fn in_blocks(&self, pass: &mut Pass<T>, capacity: usize, inputs: Rows, outputs: &mut [f64]) {
        let width = self.plan.layout.outputs();
        for (index, block) in outputs.chunks_mut(capacity * width).enumerate() {
            let first = index * capacity;
            pass.respond(
                &self.plan,
                &self.weights,
                inputs.slice(first..first + block.len() / width),
            );
            pass.write_outputs(&self.plan, block);
        }
    }
}
