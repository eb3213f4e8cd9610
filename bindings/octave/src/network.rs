//! Networks from their description, and the commands that only run or design them.

use shallownet::engine::{Evaluator, Init, Layout, Network, Seed, memory};
use shallownet::{Activation, Rows};

use crate::{Error, Value, mex};

fn activation(name: &str) -> Result<Activation, Error> {
    Ok(match name {
        "purelin" => Activation::Linear,
        "logsig" => Activation::Logistic,
        "tansig" => Activation::Tanh,
        "poslin" => Activation::Relu,
        "satlin" => Activation::Saturating,
        "satlins" => Activation::SymmetricSaturating,
        "radbas" => Activation::Gaussian,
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

/// The first layer, a column for each neuron.
pub fn first_layer(network: &Network) -> Value {
    let layout = network.layout();
    let size = (layout.inputs + 1) * layout.layers[0].units;
    Value::matrix(layout.inputs + 1, network.weights()[..size].to_vec())
}

pub fn simulate(request: &Value) -> Result<Value, Error> {
    let network = read(request)?;
    Ok(Value::matrix(network.layout().outputs(), network.predict(request.samples("inputs")?)?))
}

/// Feeds a network its own outputs, and gives those of every step.
pub fn iterate(request: &Value) -> Result<Value, Error> {
    let (evaluator, width) = (Evaluator::new(&read(request)?), request.samples("state")?.width());
    let (mut state, steps) = (request.numbers("state")?.to_vec(), request.count("steps")?);
    let mut states = Vec::new();
    if states.try_reserve_exact(steps.saturating_mul(state.len())).is_err() {
        return Err(Error::Kind("the number of steps".into(), "few enough to fit in memory"));
    }
    for _ in (0..steps).take_while(|_| !mex::interrupted()) {
        let start = states.len();
        states.resize(start + state.len(), 0.0);
        evaluator.predict(Rows::new(&state, width)?, &mut states[start..])?;
        state.copy_from_slice(&states[start..]);
    }
    Ok(Value::matrix(width, states))
}

/// Nguyen and Widrow's weights, for inputs and an active region of [−1, 1].
pub fn spread(request: &Value) -> Result<Value, Error> {
    let layers = [(request.count("units")?, Activation::Tanh), (1, Activation::Linear)];
    let layout = Layout::new(request.count("inputs")?, layers);
    Ok(first_layer(&Network::initial(layout, Init::NguyenWidrow, seed(request)?)?))
}

pub fn hopfield(request: &Value) -> Result<Value, Error> {
    Ok(first_layer(&memory::saturating_layer(request.samples("patterns")?)?))
}

/// The seed is a draw of Octave's `rand`, so that seeding that repeats a run.
pub fn seed(request: &Value) -> Result<Seed, Error> {
    Ok(Seed(request.number("seed")?.to_bits()))
}
