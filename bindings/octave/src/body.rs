//! Which of a model's kinds of network one of Octave's is.

use shallownet::engine::graph::{GraphLayer, LayerGraph, Link, Measure, Source};
use shallownet::engine::{Prototypes, RadialNetwork, RadialOutput};
use shallownet::{Activation, Body};

use crate::{Error, Value, chain, graph};

/// A request's `front` and `back` are the linear processing of inputs and outputs that the model's
/// scaling cannot do. A chain takes it into its weights, and a graph has it as further layers.
pub fn read(request: &Value) -> Result<Body, Error> {
    let front = request.field("front").ok();
    if let (Some(front), Ok(taps)) = (front, request.counts("taps")) {
        let (effects, origin) = (front.samples("effects")?, front.numbers("origin")?);
        return Ok(chain::read(request)?.folded(effects, origin, &taps)?.into());
    }
    let graph = graph::read(request)?;
    let (mut layers, mut weights) = (graph.layers().to_vec(), graph.weights().to_vec());
    // The signals before the first row: inputs of zero, processed, and layers that gave nothing.
    let processed = request.numbers("rest")?;
    let (mut inputs, mut rest) = (processed.to_vec(), vec![0.0; graph.width() - graph.inputs()]);
    if let Some(front) = front {
        let (effects, origin) = (front.samples("effects")?, front.numbers("origin")?);
        let (count, mut ports) = (layers.len(), Vec::new());
        for link in layers.iter_mut().flat_map(|layer| &mut layer.links) {
            if let Source::Inputs(port) = link.source.clone() {
                let place = ports.iter().position(|known| *known == port).unwrap_or(ports.len());
                ports.extend((place == ports.len()).then_some(port));
                link.source = Source::Layer(count + place);
            }
        }
        for port in ports {
            layers.push(linear(port.len(), [Source::Inputs(0..effects.len())]));
            for unit in port {
                weights.extend((0..effects.len()).map(|input| effects.get(input, unit)));
                weights.push(origin[unit]);
                rest.push(processed[unit]);
            }
        }
        inputs = vec![0.0; effects.len()];
    }
    if let Ok(back) = request.samples("back") {
        let ends = (0..layers.len()).filter(|&at| std::mem::take(&mut layers[at].is_output));
        let last = GraphLayer { is_output: true, ..linear(back.len(), ends.map(Source::Layer)) };
        layers.push(last);
        weights.extend(request.numbers("back")?);
        rest.resize(rest.len() + back.len(), 0.0);
    }
    let graph = LayerGraph::new(inputs.len(), layers, weights)?;
    let initial_state = [inputs, rest].concat().repeat(graph.depth());
    let simpler = radial(&graph).map(Body::from).or_else(|| prototypes(&graph).map(Body::from));
    Ok(simpler.unwrap_or(Body::Graph { graph, initial_state }))
}

fn linear(units: usize, sources: impl IntoIterator<Item = Source>) -> GraphLayer {
    let link = |source| Link { source, delays: vec![0], measure: Measure::Product };
    let (activation, links) = (Activation::Linear, sources.into_iter().map(link).collect());
    GraphLayer { units, activation, biased: true, multiplies: false, is_output: false, links }
}

/// Each layer's measure and activation, and whether it multiplies, if the graph is a chain with no delays.
fn stages(graph: &LayerGraph) -> Option<Vec<(Measure, Activation, bool)>> {
    let stage = |(at, layer): (usize, &GraphLayer)| {
        let before = at.checked_sub(1).map_or(Source::Inputs(0..graph.inputs()), Source::Layer);
        let [link] = &layer.links[..] else { return None };
        let is_last = at + 1 == graph.layers().len();
        (link.source == before && link.delays == [0] && layer.is_output == is_last).then_some((
            link.measure,
            layer.activation,
            layer.multiplies,
        ))
    };
    graph.layers().iter().enumerate().map(stage).collect()
}

/// A layer's weights, with `bias` for each that has none.
fn biased(graph: &LayerGraph, layer: usize, bias: f64) -> impl Iterator<Item = f64> {
    graph
        .neurons(layer)
        .flat_map(move |(own, given)| own.iter().copied().chain([given.unwrap_or(bias)]))
}

fn radial(graph: &LayerGraph) -> Option<RadialNetwork> {
    let [(Measure::Distance, Activation::Gaussian, true), last] = stages(graph)?[..] else {
        return None;
    };
    let output = match last {
        (Measure::Product, Activation::Linear, false) => RadialOutput::Linear,
        (Measure::NormalisedProduct, Activation::Linear, false) => RadialOutput::Normalised,
        (Measure::Product, Activation::Compete, false) => RadialOutput::Classes,
        _ => return None,
    };
    let weights = biased(graph, 0, 1.0).chain(biased(graph, 1, 0.0)).collect();
    RadialNetwork::new(graph.inputs(), graph.layers()[0].units, graph.outputs(), output, weights)
        .ok()
}

fn prototypes(graph: &LayerGraph) -> Option<Prototypes> {
    const NEAREST: (Measure, Activation, bool) =
        (Measure::NegativeDistance, Activation::Compete, false);
    let layer = || Prototypes::new(graph.inputs(), biased(graph, 0, 0.0).collect()).ok();
    match stages(graph)?[..] {
        [NEAREST] => layer(),
        // LVQ's second layer has, for each unit, a 1 for its class and zeros for the others.
        [NEAREST, (Measure::Product, Activation::Linear, false)] if !graph.layers()[1].biased => {
            let class = |unit: usize| {
                let mut votes = graph.neurons(1).map(|(own, _)| own[unit]).enumerate();
                let (class, vote) = votes.find(|&(_, vote)| vote != 0.0)?;
                (vote == 1.0 && votes.all(|(_, vote)| vote == 0.0)).then_some(class)
            };
            let classes = (0..graph.layers()[0].units).map(class).collect::<Option<_>>()?;
            layer()?.with_classes(classes, graph.outputs()).ok()
        }
        _ => None,
    }
}
