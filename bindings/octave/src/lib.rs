//! The MEX file behind the Octave package: `result = __shallownet__(command, request)`, where the
//! request is a struct. The `.m` files build requests; nobody else needs to.
//!
//! Octave stores a matrix column after column, and a sample is a column, so its memory is already
//! the engine's rows.

mod chain;
mod compete;
mod design;
mod feedback;
mod graph;
mod method;
mod mex;
mod model;
mod record;

use shallownet::toolbox::{Error, Value};

fn answer(arguments: &[Value]) -> Result<Value, Error> {
    let [Value::Text(command), request] = arguments else {
        return Err(Error::Kind("the arguments".into(), "a command and a struct"));
    };
    match command.as_str() {
        "simulate_chain" => chain::simulate(request),
        "train_chain" => chain::train(request),
        "adapt_chain" => chain::adapt(request),
        "check" => graph::read(request).map(|_| Value::row([])),
        "simulate_graph" => graph::simulate(request),
        "train_graph" | "train_descent" => graph::train(request),
        "adapt_descent" => graph::adapt(request),
        "train_competition" => compete::train(request),
        "adapt_competition" => compete::adapt(request),
        "spread" => design::spread(request),
        "hopfield" => design::hopfield(request),
        "solve" => design::solve(request),
        "max_rate" => design::max_rate(request),
        "radial" => design::radial(request),
        "positions" => design::positions(request),
        "distances" => design::distances(request),
        "reroute" => feedback::reroute(request),
        "save" => model::save(request),
        "function" => model::function(request),
        _ => Err(Error::Lacking("command", command.clone())),
    }
}
