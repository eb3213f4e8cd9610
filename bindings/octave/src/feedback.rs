//! The command that closes or opens a loop.

use shallownet::engine::graph::{Feedback, Link, Measure, Source};

use crate::{Error, Value};

/// Gives the new `source` and `delays` of one weight matrix. Each of Octave's inputs counts as one
/// number here, and a source is an input counted from 1, or minus a layer counted likewise.
pub fn reroute(request: &Value) -> Result<Value, Error> {
    let index = |number: f64| (number.abs() as usize).saturating_sub(1);
    let input = |number: f64| index(number)..index(number) + 1;
    let feedback = Feedback {
        inputs: input(request.number("input")?),
        layer: index(request.number("layer")?),
        delay: request.number("delay")? as isize,
    };
    let source = match request.number("source")? {
        number if number > 0.0 => Source::Inputs(input(number)),
        number => Source::Layer(index(number)),
    };
    let link = Link { source, delays: request.counts("delays")?, measure: Measure::Product };
    let link = if request.flag("closes")? { feedback.closed(link) } else { feedback.opened(link) }?;
    let source = match link.source {
        Source::Inputs(inputs) => inputs.end as f64,
        Source::Layer(layer) => -1.0 - layer as f64,
    };
    let delays = Value::row(link.delays.into_iter().map(|delay| delay as f64));
    Ok(Value::record([("source", Value::row([source])), ("delays", delays)]))
}
