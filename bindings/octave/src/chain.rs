//! The commands for a chain of layers, which the engine's fast kernels run.

use std::ops::Range;

use shallownet::Activation;
use shallownet::engine::{
    self, Context, Dataset, Layout, Network, Stopping, Targets, Threads, Trainer,
};

use crate::record::Recorder;
use crate::{Error, Value, method, mex};

pub fn activation(name: &str) -> Result<Activation, Error> {
    Ok(match name {
        "purelin" => Activation::Linear,
        "logsig" => Activation::Logistic,
        "tansig" => Activation::Tanh,
        "poslin" => Activation::Relu,
        "satlin" => Activation::Saturating,
        "satlins" => Activation::SymmetricSaturating,
        "radbas" => Activation::Gaussian,
        "tribas" => Activation::Triangle,
        "elliotsig" => Activation::Elliott,
        "netinv" => Activation::Reciprocal,
        "radbasn" => Activation::GaussianSoftmax,
        "softmax" => Activation::Softmax,
        "hardlim" => Activation::HardLimit,
        "hardlims" => Activation::Sign,
        "compet" => Activation::Compete,
        _ => return Err(Error::Lacking("layer transfer function", name.into())),
    })
}

/// Each of `layers` has `neurons` (a column each, its bias last), `transfer` and `biased`.
pub fn read(request: &Value) -> Result<Network, Error> {
    let layers = request.list("layers")?;
    let (mut inputs, mut shape, mut weights) = (None, Vec::new(), Vec::new());
    for layer in layers {
        let neurons = layer.samples("neurons")?;
        inputs.get_or_insert(neurons.width() - 1);
        shape.push((neurons.len(), activation(layer.text("transfer")?)?));
        weights.extend(layer.numbers("neurons")?);
    }
    let layout = Layout::new(inputs.unwrap_or(0), shape);
    let mut network = Network::new(layout.clone(), weights)?;
    for (index, (layer, span)) in layers.iter().zip(layout.spans()).enumerate() {
        if !layer.flag("biased")? {
            (0..span.units).try_for_each(|unit| network.hold_at_zero(index, unit, span.inputs))?;
        }
    }
    Ok(network)
}

pub fn simulate(request: &Value) -> Result<Value, Error> {
    let network = read(request)?;
    Ok(Value::matrix(network.layout().outputs(), network.predict(request.samples("inputs")?)?))
}

fn trainer(request: &Value) -> Result<Trainer, Error> {
    Ok(Trainer::new(read(request)?, method::training(request)?)?.decaying_biases())
}

/// A set has `inputs`, `targets` and, unless they are all 1, the targets' `weights`.
fn samples(set: &Value, range: Option<Range<usize>>) -> Result<Dataset<'_>, Error> {
    let part = |name| -> Result<_, Error> {
        let rows = set.samples(name)?;
        Ok(range.clone().map_or(rows, |range| rows.slice(range)))
    };
    let data = Dataset::new(part("inputs")?, part("targets")?);
    if set.numbers("weights")?.is_empty() {
        return Ok(data);
    }
    let targets = Targets::Weighted { values: part("targets")?, weights: part("weights")? };
    Ok(Dataset { targets, ..data })
}

pub fn train(request: &Value) -> Result<Value, Error> {
    let optional = |name| request.field(name).ok().map(|set| samples(set, None)).transpose();
    let (mut trainer, data) = (trainer(request)?, samples(request.field("training")?, None)?);
    let loss_on = |data| trainer.loss_on(data);
    let test = optional("test")?.map(loss_on).transpose()?;
    let recorder = Recorder::new(request, Some(loss_on(data)?), test)?;
    // Starting threads takes longer than a small problem does.
    let is_large = data.inputs.len() * trainer.network().weights().len() > 200_000;
    let threads = Threads::new(Some(if is_large { request.count("threads")? } else { 1 }));
    let context = Context { threads: &threads, observer: &recorder };
    let stopping = Stopping::after(request.count("epochs")?);
    let run = trainer.run_with(data, optional("validation")?, stopping, context);
    recorder.conclude(run, trainer.network().weights())
}

/// Learns once from each `step` samples in turn, and gives the outputs that came before, in the
/// last of the `passes`.
pub fn adapt(request: &Value) -> Result<Value, Error> {
    let (mut trainer, set) = (trainer(request)?, request.field("training")?);
    let (size, step) = (set.samples("inputs")?.len(), request.count("step")?.max(1));
    let (width, mut outputs) = (trainer.network().layout().outputs(), Vec::new());
    for _ in (0..request.count("passes")?.max(1)).take_while(|_| !mex::interrupted()) {
        outputs.clear();
        for first in (0..size).step_by(step).take_while(|_| !mex::interrupted()) {
            let data = samples(set, Some(first..size.min(first + step)))?;
            outputs.extend(trainer.network().predict(data.inputs)?);
            match trainer.run(data, Stopping::after(1)) {
                Ok(_) | Err(engine::Error::Diverged { .. } | engine::Error::NoRows) => {}
                Err(error) => return Err(error.into()),
            }
        }
    }
    Ok(Value::record([
        ("weights", Value::row(trainer.network().weights().iter().copied())),
        ("outputs", Value::matrix(width, outputs)),
    ]))
}
