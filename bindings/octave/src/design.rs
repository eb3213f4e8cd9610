//! The commands that work out weights or a map in one go. Each gives a column for each neuron.

use shallownet::Activation;
use shallownet::engine::maps::{Metric, Topology, link_distances};
use shallownet::engine::{
    self, Algorithm, Context, Dataset, Init, Layout, Network, RadialNetwork, RadialOptions,
    RadialOutput, RadialSelection, Seed, Stopping, Trainer, max_linear_rate, memory,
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

/// The `hidden` and `output` neurons of a radial network of the given `design`. One that selects
/// its centres also gives its error `perf` before and after each.
pub fn radial(request: &Value) -> Result<Value, Error> {
    let (inputs, targets) = (request.samples("inputs")?, request.samples("targets")?);
    let (spread, mut errors) = (request.number("spread")?, Vec::new());
    let network = match request.text("design")? {
        "newgrnn" => RadialNetwork::voting(inputs, targets, spread, RadialOutput::Normalised),
        "newpnn" => RadialNetwork::voting(inputs, targets, spread, RadialOutput::Classes),
        "newrbe" => RadialNetwork::interpolating(inputs, targets, spread),
        _ => {
            let (goal, max_units) = (request.number("goal")?, request.count("most")?);
            let all = RadialOptions { max_candidates: usize::MAX, ..RadialOptions::default() };
            let options = RadialOptions { spread, goal, max_units, ..all };
            let context = Context { observer: &mex::CtrlC, ..Context::default() };
            let data = Dataset::new(inputs, targets);
            let selection = match RadialSelection::fit(data, targets.width(), options, context) {
                Err(engine::Error::Interrupted(_)) => return Ok(Value::row([])),
                selection => selection?,
            };
            errors.extend(selection.errors());
            let centres = if selection.centres().is_empty() { &[0] } else { selection.centres() };
            RadialNetwork::least_squares(inputs, targets, spread, centres)
        }
    }?;
    let (height, units) = (inputs.width() + 1, network.units().len());
    let (hidden, output) = network.weights().split_at(height * units);
    Ok(Value::record([
        ("hidden", Value::matrix(height, hidden.to_vec())),
        ("output", Value::matrix(units + 1, output.to_vec())),
        ("perf", Value::row(errors)),
    ]))
}

pub fn positions(request: &Value) -> Result<Value, Error> {
    let topology = if request.flag("hexagonal")? { Topology::Hexagonal } else { Topology::Grid };
    let sides = request.counts("sides")?;
    Ok(Value::matrix(sides.len(), topology.positions(&sides)?))
}

/// From each of the `samples` to each neuron's point.
pub fn distances(request: &Value) -> Result<Value, Error> {
    let (samples, points) = (request.samples("samples")?, request.samples("points")?);
    let distances = match request.text("name")? {
        "linkdist" => link_distances(points),
        "mandist" => Metric::Manhattan.between(samples, points),
        "boxdist" => Metric::Chebyshev.between(samples, points),
        _ => Metric::Euclidean.between(samples, points),
    };
    Ok(Value::matrix(points.len(), distances?))
}
