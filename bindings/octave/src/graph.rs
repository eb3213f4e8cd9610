//! The commands for networks that are more than a chain of layers, or whose weights learn apart.

use shallownet::engine::graph::{GraphLayer, LayerGraph, Link, SequenceSet, Sequences, Source};
use shallownet::toolbox::{activation, measure, multiplies};

use crate::{Error, Value, method, record};

fn link(description: &Value) -> Result<Link, Error> {
    let source = match description.counts("inputs")?[..] {
        [start, end] => Source::Inputs(start..end),
        _ => Source::Layer(description.count("layer")?),
    };
    let measure = measure(description.text("weightFcn")?)?;
    Ok(Link { source, delays: description.counts("delays")?, measure })
}

fn layer(description: &Value) -> Result<GraphLayer, Error> {
    Ok(GraphLayer {
        units: description.count("units")?,
        activation: activation(description.text("transfer")?)?,
        biased: description.flag("biased")?,
        multiplies: multiplies(description.text("netInputFcn")?)?,
        is_output: description.flag("is_output")?,
        links: description.list("links")?.iter().map(link).collect::<Result<_, _>>()?,
    })
}

pub fn read(request: &Value) -> Result<LayerGraph, Error> {
    let wiring = request.field("wiring")?;
    let layers: Vec<_> = wiring.list("layers")?.iter().map(layer).collect::<Result<_, _>>()?;
    Ok(LayerGraph::new(wiring.count("inputs")?, layers, wiring.numbers("weights")?.to_vec())?)
}

fn sequences(set: &Value) -> Result<Sequences<'_>, Error> {
    Ok(Sequences {
        inputs: set.numbers("inputs")?,
        history: set.numbers("history")?,
        count: set.count("count")?,
        steps: set.count("steps")?,
    })
}

fn sequence_set(set: &Value) -> Result<SequenceSet<'_>, Error> {
    let (targets, weights) = (set.numbers("targets")?, set.numbers("weights")?);
    Ok(SequenceSet { sequences: sequences(set)?, targets, weights })
}

pub fn simulate(request: &Value) -> Result<Value, Error> {
    let network = read(request)?;
    let response = network.simulate(sequences(request)?)?;
    Ok(Value::record([
        ("outputs", Value::matrix(network.outputs(), response.outputs)),
        ("history", Value::matrix(network.width(), response.history)),
    ]))
}

pub fn train(request: &Value) -> Result<Value, Error> {
    record::train(request, method::trainer(request, read(request)?)?, sequence_set, 1)
}

/// Adapts by `learngd` or `learngdm`.
pub fn adapt(request: &Value) -> Result<Value, Error> {
    let mut trainer = method::trainer(request, read(request)?)?;
    let set = sequence_set(request.field("training")?)?;
    let response = method::last_pass(request, || trainer.adapt_to(set))?;
    Ok(Value::record([
        ("weights", Value::row(trainer.weights().iter().copied())),
        ("outputs", Value::matrix(trainer.network().outputs(), response.outputs)),
        ("history", Value::matrix(trainer.network().width(), response.history)),
    ]))
}
