//! A model as a few plain steps, which every writer spells in its own language:
//!
//! 1. Each [`Input`] gives some features, which are NaN where nothing is known.
//! 2. Each network takes the features through its list of [`Operation`]s.
//! 3. The networks' results are summed, and [`Outputs`] finishes the sums.

mod input;
mod network;
mod outputs;

pub use input::{Category, Input};
pub use network::{rows, scales};
pub use outputs::{Labels, Outputs, held};

use shallownet::operations::{Computation, Operation};
use shallownet::{Activation, Encoder, Model};

use crate::{ExportError, Precision};

/// Clamping to this before a soft clip changes no result, but keeps the square finite.
pub const CLIP_BOUND: f64 = 1e15;

const FEEDBACK_NOTE: &str = "each target is an input too: pass its measurement, which only later \
    steps use, or NaN for none; for a gap in another input, pass the value before it";

pub struct Program {
    /// What the model is, in a line.
    pub description: String,
    pub precision: Precision,
    /// The columns, and then each delayed copy of them.
    pub inputs: Vec<Input>,
    pub networks: Vec<Computation>,
    pub outputs: Outputs,
    /// How to feed a delay line or the measurements, if there are any.
    pub delay_note: Option<String>,
}

impl Program {
    pub fn of(model: &Model, precision: Precision) -> Result<Self, ExportError> {
        let mut networks: Vec<_> = model.computations().collect();
        let inputs = Input::all(model, &networks[0], precision);
        let origins: Vec<f64> = inputs.iter().flat_map(Input::origins).collect();
        let prepare = |network| network::prepare(network, &origins, precision);
        let parts: Vec<_> = networks.iter_mut().map(prepare).collect();
        let mut operations = networks.iter_mut().flat_map(|network| &mut network.operations);
        if precision == Precision::F32 && !operations.all(network::fits_f32) {
            return Err(ExportError::BeyondSinglePrecision);
        }
        Ok(Self {
            description: model.origin().description.clone(),
            precision,
            outputs: Outputs::of(model, &parts),
            inputs,
            networks,
            delay_note: delay_note(model.encoder())
                .or(model.feeds_back().then(|| FEEDBACK_NOTE.into())),
        })
    }

    pub fn features(&self) -> usize {
        self.inputs.iter().map(|input| input.features.len()).sum()
    }

    /// What the networks remember before the first row, one after another.
    pub fn state(&self) -> Vec<f64> {
        self.networks.iter().flat_map(|network| &network.state).copied().collect()
    }

    /// Those of every network, and then those that finish the sums.
    pub fn operations(&self) -> impl Iterator<Item = &Operation> {
        self.networks.iter().flat_map(|network| &network.operations).chain(&self.outputs.finish)
    }

    /// Each activation that is used, once.
    pub fn activations(&self) -> Vec<Activation> {
        let activation = |operation: &Operation| match *operation {
            Operation::Activate(activation) => Some(activation),
            _ => None,
        };
        let mut all: Vec<_> = self.operations().filter_map(activation).collect();
        all.sort_by_key(|&activation| activation as u8);
        all.dedup();
        all
    }

    /// The line that opens every export.
    pub fn title(&self) -> String {
        format!("Exported by shallownet {}: {}.", env!("CARGO_PKG_VERSION"), self.description)
    }

    /// What holds for an export in any format.
    pub fn notes(&self) -> Vec<String> {
        let rounds_steps = self.precision == Precision::F32
            && self.activations().into_iter().any(Activation::is_step);
        let steps = "in f32, a row within rounding error of a boundary may fall on its other side";
        let underflows = self.precision == Precision::F32
            && self.activations().contains(&Activation::Gaussian)
            && self.operations().any(|own| {
                matches!(own, Operation::Normalise | Operation::Activate(Activation::Compete))
            });
        let far = "in f32, no radial unit responds to a row that is over ten widths from them all, so its prediction can differ";
        let notes = [(rounds_steps, steps), (underflows, far)].into_iter().filter(|note| note.0);
        self.delay_note.iter().cloned().chain(notes.map(|note| note.1.to_owned())).collect()
    }

    /// The inputs and outputs whose variation would drown in the rounding of an `f32`.
    pub fn too_fine_for_f32(&self) -> Vec<&str> {
        let inputs = self.inputs.iter().filter(|input| input.needs_f64).map(|input| &input.name);
        let outputs = self.outputs.names.iter().filter(|_| self.outputs.needs_f64);
        inputs.chain(outputs).map(String::as_str).collect()
    }
}

fn delay_note(encoder: &Encoder) -> Option<String> {
    let mut others = encoder.inputs.iter().filter(|input| input.kind() != shallownet::Kind::Number);
    let start = match others.next() {
        None => "",
        Some(first) if first.starts_as_gap => ", and a category or a date is a gap",
        Some(_) => {
            "; no category or date stands for zeros, so the first rows can differ from predict"
        }
    };
    (encoder.delays > 0).then(|| {
        format!(
            "the export keeps no earlier inputs, so each input named (t-N) takes its column's value from N \
             rows earlier; before the first row, a number is 0{start}"
        )
    })
}

/// Whether values of this size, which vary by about `spread`, need more digits than an `f32` has.
fn needs_f64(size: f64, spread: f64) -> bool {
    size > 100.0 * spread || size > 1e30
}
