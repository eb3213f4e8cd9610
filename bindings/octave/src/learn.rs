//! The commands that change weights.

use std::ops::Range;

use shallownet::Activation;
use shallownet::engine::{
    self, Algorithm, Context, Dataset, Layout, Network, Stop, Stopping, Targets, Threads, Trainer,
    max_linear_rate,
};

use crate::record::Recorder;
use crate::{Error, Value, method, mex, network};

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
    let optional = |name| -> Result<_, Error> {
        Ok(Some(samples(request.field(name)?, None)?).filter(|data| !data.inputs.is_empty()))
    };
    let (mut trainer, data) =
        (method::trainer(request)?, samples(request.field("training")?, None)?);
    let recorder = Recorder::new(request, &trainer, data, optional("test")?)?;
    // Starting threads takes longer than a small problem does.
    let is_large = data.inputs.len() * trainer.network().weights().len() > 200_000;
    let threads = Threads::new(Some(if is_large { request.count("threads")? } else { 1 }));
    let stopping = Stopping {
        patience: Some(request.count("max_fail")?),
        ..Stopping::after(request.count("epochs")?)
    };
    let context = Context { threads: &threads, observer: &recorder };
    let stop = match trainer.run_with(data, optional("validation")?, stopping, context) {
        Ok(run) => match run.stop {
            Stop::Validation => "validation",
            Stop::Gradient => "gradient",
            Stop::Damping => "damping",
            Stop::Interrupted => "interrupted",
            _ => "epochs",
        },
        // Textbook scripts set too high a rate on purpose, to plot what happens.
        Err(engine::Error::Diverged { .. }) => "diverged",
        Err(error) => return Err(error.into()),
    };
    let (history, own_stop) = recorder.finish();
    Ok(Value::record([
        ("weights", Value::row(trainer.network().weights().iter().copied())),
        ("stop", Value::Text(own_stop.unwrap_or(stop).into())),
        ("history", history),
    ]))
}

/// Learns once from each `step` samples in turn, and gives the outputs that came before, in the
/// last of the `passes`.
pub fn adapt(request: &Value) -> Result<Value, Error> {
    let (mut trainer, set) = (method::trainer(request)?, request.field("training")?);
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

/// The linear layer with the least squared error.
pub fn solve(request: &Value) -> Result<Value, Error> {
    let (inputs, targets) = (request.samples("inputs")?, request.samples("targets")?);
    let layout = Layout::new(inputs.width(), [(targets.width(), Activation::Linear)]);
    let network = Network::initial(layout, engine::Init::Zeros, engine::Seed(0))?;
    let mut trainer = Trainer::new(network, Algorithm::LeastSquares(()).into())?;
    trainer.run(Dataset::new(inputs, targets), Stopping::after(1))?;
    Ok(network::first_layer(trainer.network()))
}

pub fn max_rate(request: &Value) -> Result<Value, Error> {
    Ok(Value::row([max_linear_rate(request.samples("inputs")?, request.flag("bias")?)]))
}
