//! The commands for a chain of layers, which the engine's fast kernels run.

use shallownet::engine::{Context, Dataset, Layout, Network, Targets};
use shallownet::toolbox::activation;

use crate::{Error, Value, method, mex, record};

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

/// A set has `inputs`, `targets` and, unless they are all 1, the targets' `weights`.
fn samples(set: &Value) -> Result<Dataset<'_>, Error> {
    let values = set.samples("targets")?;
    let data = Dataset::new(set.samples("inputs")?, values);
    if set.numbers("weights")?.is_empty() {
        return Ok(data);
    }
    Ok(Dataset { targets: Targets::Weighted { values, weights: set.samples("weights")? }, ..data })
}

pub fn train(request: &Value) -> Result<Value, Error> {
    let trainer = method::trainer(request, read(request)?)?;
    // Starting threads takes longer than a small problem does.
    let work = request.field("training")?.samples("inputs")?.len() * trainer.weights().len();
    let threads = if work > 200_000 { request.count("threads")? } else { 1 };
    record::train(request, trainer, samples, threads)
}

/// Learns once from each `step` samples in turn, and gives the outputs that came before.
pub fn adapt(request: &Value) -> Result<Value, Error> {
    let mut trainer = method::trainer(request, read(request)?)?;
    let (data, step) = (samples(request.field("training")?)?, request.count("step")?);
    let context = Context { observer: &mex::CtrlC, ..Context::default() };
    let outputs = method::last_pass(request, || trainer.adapt_to(data, step, context))?;
    Ok(Value::record([
        ("weights", Value::row(trainer.weights().iter().copied())),
        ("outputs", Value::matrix(trainer.network().layout().outputs(), outputs)),
    ]))
}
