//! A network packed for prediction.

use std::sync::{Mutex, OnceLock};

use super::single_row::{ByInput, RowBuffers};
use super::{Pass, Plan};
use crate::kernels::{Buffer, Isa, Real};
use crate::networks::check_prediction;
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
    /// Made when a single row is first predicted.
    by_input: OnceLock<ByInput<T>>,
    /// Allocating these would take longer than predicting a row.
    spare: Mutex<Option<RowBuffers<T>>>,
}

/// Up to this many rows are predicted one at a time.
const FEW_ROWS: usize = 4;
/// That takes a padded copy of the weights, which for more inputs would outgrow the cache.
const MOST_TURNED_INPUTS: usize = 4096;
/// The rows of a block. With no way back to keep values for, they can all stay in the nearest cache.
const BLOCK: usize = 48;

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
        self.write(inputs, outputs)
    }

    /// The same in single precision.
    pub fn predict_single(&self, inputs: Rows, outputs: &mut [f32]) -> Result<(), Error> {
        self.write(inputs, outputs)
    }

    fn write<U: Real>(&self, inputs: Rows, outputs: &mut [U]) -> Result<(), Error> {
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
        Self { plan, weights, by_input: OnceLock::new(), spare: Mutex::new(None) }
    }

    fn predict<U: Real>(&self, inputs: Rows, outputs: &mut [U]) -> Result<(), Error> {
        let layout = &self.plan.layout;
        check_prediction(layout.inputs, layout.outputs(), inputs, outputs.len())?;
        let (plan, weights, width) = (&self.plan, &self.weights[..], layout.outputs());
        let rows = inputs.len();
        if rows <= FEW_ROWS && layout.inputs <= MOST_TURNED_INPUTS && !plan.is_lone_threshold() {
            let by_input = self.by_input.get_or_init(|| ByInput::new(plan, weights));
            let (mut shared, mut own) = (self.spare.try_lock(), None);
            let buffers = shared
                .as_deref_mut()
                .unwrap_or(&mut own)
                .get_or_insert_with(|| RowBuffers::new(plan));
            for row in 0..rows {
                by_input.predict(
                    (plan, weights),
                    buffers,
                    (inputs, row),
                    &mut outputs[row * width..][..width],
                );
            }
            return Ok(());
        }
        let mut pass = Pass::for_prediction(plan, BLOCK.min(rows));
        for (first, block) in (0..rows).step_by(BLOCK).zip(outputs.chunks_mut(BLOCK * width)) {
            pass.respond(plan, weights, inputs.slice(first..rows.min(first + BLOCK)));
            pass.write_outputs(plan, block);
        }
        Ok(())
    }
}
