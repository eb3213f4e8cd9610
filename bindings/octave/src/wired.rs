//! The commands for networks that are more than a chain of layers, or whose weights learn apart.

use shallownet::engine::graph::{
    GraphLayer, LayerGraph, Link, Measure, OnlineDescent, Pace, SequenceSet, Sequences, Source,
};
use shallownet::engine::{Context, Stopping, WiredTrainer};

use crate::record::Recorder;
use crate::{Error, Value, chain, method, mex};

fn link(description: &Value) -> Result<Link, Error> {
    let source = match description.counts("inputs")?[..] {
        [start, end] => Source::Inputs(start..end),
        _ => Source::Layer(description.count("layer")?),
    };
    let measure = match description.text("weightFcn")? {
        "dotprod" => Measure::Product,
        "normprod" => Measure::NormalisedProduct,
        "dist" => Measure::Distance,
        "negdist" => Measure::NegativeDistance,
        name => return Err(Error::Lacking("weightFcn", name.into())),
    };
    Ok(Link { source, delays: description.counts("delays")?, measure })
}

fn layer(description: &Value) -> Result<GraphLayer, Error> {
    Ok(GraphLayer {
        units: description.count("units")?,
        activation: chain::activation(description.text("transfer")?)?,
        biased: description.flag("biased")?,
        multiplies: match description.text("netInputFcn")? {
            "netsum" => false,
            "netprod" => true,
            name => return Err(Error::Lacking("netInputFcn", name.into())),
        },
        is_output: description.flag("is_output")?,
        links: description.list("links")?.iter().map(link).collect::<Result<_, _>>()?,
    })
}

fn read(request: &Value) -> Result<LayerGraph, Error> {
    let wiring = request.field("wiring")?;
    let layers: Vec<_> = wiring.list("layers")?.iter().map(layer).collect::<Result<_, _>>()?;
    Ok(LayerGraph::new(wiring.count("inputs")?, layers, wiring.numbers("weights")?.to_vec())?)
}

fn series(set: &Value) -> Result<Sequences<'_>, Error> {
    Ok(Sequences {
        inputs: set.numbers("inputs")?,
        history: set.numbers("history")?,
        count: set.count("count")?,
        steps: set.count("steps")?,
    })
}

fn lesson(set: &Value) -> Result<SequenceSet<'_>, Error> {
    let (targets, weights) = (set.numbers("targets")?, set.numbers("weights")?);
    Ok(SequenceSet { sequences: series(set)?, targets, weights })
}

/// The lessons for training, and for validation and testing if the request has them.
fn lessons(request: &Value) -> Result<(SequenceSet<'_>, [Option<SequenceSet<'_>>; 2]), Error> {
    let optional = |name| request.field(name).ok().map(lesson).transpose();
    Ok((lesson(request.field("training")?)?, [optional("validation")?, optional("test")?]))
}

pub fn simulate(request: &Value) -> Result<Value, Error> {
    let network = read(request)?;
    let response = network.simulate(series(request)?)?;
    Ok(Value::record([
        ("outputs", Value::matrix(network.outputs(), response.outputs)),
        ("history", Value::matrix(network.width(), response.history)),
    ]))
}

pub fn train(request: &Value) -> Result<Value, Error> {
    let learns = request.field("method")?.numbers("learns")?;
    let learns: Vec<bool> = learns.iter().map(|&flag| flag != 0.0).collect();
    let mut trainer = WiredTrainer::new(read(request)?, &learns, method::training(request)?)?;
    let (training, [validation, test]) = lessons(request)?;
    let loss_on = |lesson| trainer.loss_on(lesson);
    let recorder =
        Recorder::new(request, Some(loss_on(training)?), test.map(loss_on).transpose()?)?;
    let context = Context { observer: &recorder, ..Context::default() };
    let stopping = Stopping::after(request.count("epochs")?);
    let run = trainer.run_with(training, validation, stopping, context);
    recorder.conclude(run, trainer.network().weights())
}

/// The method has each weight's rate and momentum, the rows between changes, and whether their
/// losses are summed.
fn descent(request: &Value) -> Result<(OnlineDescent, Pace), Error> {
    let given = request.field("method")?;
    let pairs = given.numbers("lr")?.iter().copied().zip(given.numbers("mc")?.iter().copied());
    let pace = Pace { rows: given.count("batch")?, sums: given.flag("sums")?, shuffle: None };
    Ok((OnlineDescent::new(method::loss(request)?, pairs.collect())?, pace))
}

/// Trains by `learngd` or `learngdm`.
pub fn descend(request: &Value) -> Result<Value, Error> {
    let (mut network, (mut descent, pace)) = (read(request)?, descent(request)?);
    let ((training, [validation, test]), loss) = (lessons(request)?, method::loss(request)?);
    let loss_on = |lesson| network.loss_on(lesson, loss);
    let (mut error, mut check) = (loss_on(training)?, validation.map(loss_on).transpose()?);
    let recorder = Recorder::new(request, None, test.map(loss_on).transpose()?)?;
    recorder.run(request, |index| {
        if index > 0 {
            let shuffle = method::shuffle(request, index)?;
            descent.pass(&mut network, training, Pace { shuffle, ..pace })?;
        }
        let weights = network.weights();
        let validation = check.as_mut().and_then(|check| check.loss(weights).ok());
        Ok((weights.to_vec(), error.loss(weights).ok(), validation))
    })
}

/// Adapts by `learngd` or `learngdm`, and gives the response in the last of the `passes`.
pub fn adapt(request: &Value) -> Result<Value, Error> {
    let (mut network, (mut descent, pace)) = (read(request)?, descent(request)?);
    let lesson = lesson(request.field("training")?)?;
    let mut response = descent.pass(&mut network, lesson, pace)?;
    for _ in (1..request.count("passes")?).take_while(|_| !mex::interrupted()) {
        response = descent.pass(&mut network, lesson, pace)?;
    }
    Ok(Value::record([
        ("weights", Value::row(network.weights().iter().copied())),
        ("outputs", Value::matrix(network.outputs(), response.outputs)),
        ("history", Value::matrix(network.width(), response.history)),
    ]))
}
