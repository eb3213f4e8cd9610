//! The commands that work out weights in one go. Each gives a column for each neuron.

use shallownet::Activation;
use shallownet::engine::radial::Centres;
use shallownet::engine::{
    Algorithm, Dataset, Init, Layout, Network, Seed, Stopping, Trainer, max_linear_rate, memory,
};

use crate::{Error, Value, method, mex};

fn first_layer(network: &Network) -> Value {
    let layout = network.layout();
    let size = (layout.inputs + 1) * layout.layers[0].units;
    Value::matrix(layout.inputs + 1, network.weights()[..size].to_vec())
}

/// Nguyen and Widrow's weights, for inputs and an active region of [−1, 1].
pub fn spread(request: &Value) -> Result<Value, Error> {
    let layers = [(request.count("units")?, Activation::Tanh), (1, Activation::Linear)];
    let layout = Layout::new(request.count("inputs")?, layers);
    Ok(first_layer(&Network::initial(layout, Init::NguyenWidrow, method::seed(request)?)?))
}

pub fn hopfield(request: &Value) -> Result<Value, Error> {
    Ok(first_layer(&memory::saturating_layer(request.samples("patterns")?)?))
}

/// The linear layer with the least squared error.
pub fn solve(request: &Value) -> Result<Value, Error> {
    let (inputs, targets) = (request.samples("inputs")?, request.samples("targets")?);
    let layout = Layout::new(inputs.width(), [(targets.width(), Activation::Linear)]);
    let network = Network::initial(layout, Init::Zeros, Seed(0))?;
    let mut trainer = Trainer::new(network, Algorithm::LeastSquares(()).into())?;
    trainer.run(Dataset::new(inputs, targets), Stopping::after(1))?;
    Ok(first_layer(trainer.network()))
}

pub fn max_rate(request: &Value) -> Result<Value, Error> {
    Ok(Value::row([max_linear_rate(request.samples("inputs")?, request.flag("bias")?)]))
}

/// The samples, counted from 1, to centre radial neurons on, and the error before and after each.
pub fn centres(request: &Value) -> Result<Value, Error> {
    let (inputs, targets) = (request.samples("inputs")?, request.samples("targets")?);
    let centres = Centres::new(inputs, targets, request.number("sharpness")?)?;
    let (goal, mut chosen, mut errors) = (request.number("goal")?, vec![], vec![centres.error()]);
    for (row, error) in centres.take(request.count("most")?) {
        chosen.push((row + 1) as f64);
        errors.push(error);
        if error <= goal || mex::interrupted() {
            break;
        }
    }
    Ok(Value::record([("samples", Value::row(chosen)), ("perf", Value::row(errors))]))
}
