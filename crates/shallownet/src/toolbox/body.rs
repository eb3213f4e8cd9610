//! Which of a model's kinds of network a wiring and its processing make.

use shallownet_core::graph::{GraphLayer, LayerGraph, Measure, Source};
use shallownet_core::{Activation, Layout, Network, Prototypes, RadialNetwork, RadialOutput};

use super::Error;
use super::processing::{Line, Port};
use super::wiring::{Wiring, spans};
use crate::limits::MAX_FEATURES;
use crate::{Body, ScaledNetwork, Scaling};

/// The network, and how many earlier rows its encoder must feed it.
///
/// A model only shifts and scales its columns. A chain takes any other processing of its inputs into
/// its weights, and a graph has it as further layers.
pub(super) fn assemble(
    mut wiring: Wiring,
    inputs: &[Port],
    outputs: &[Port],
) -> Result<(ScaledNetwork, usize), Error> {
    let back = match outputs.iter().map(Port::as_scaling).collect::<Option<Vec<_>>>() {
        Some(each) => joined(each.iter()),
        None => add_back(&mut wiring, outputs)?,
    };
    let front = joined(inputs.iter().map(|port| &port.scaling));
    if let [only] = inputs
        && let Some((network, delays)) = chain(&wiring, only)?
    {
        let inputs = joined(std::iter::repeat_n(&front, delays + 1));
        return Ok((ScaledNetwork { inputs, body: network.into(), outputs: back }, delays));
    }
    add_front(&mut wiring, inputs)?;
    let graph = LayerGraph::new(front.centre.len(), wiring.layers, wiring.weights)?;
    // The signals before the first row: inputs of zero, processed, and layers that gave nothing.
    let mut signals = vec![0.0; graph.inputs()];
    front.apply(&mut signals);
    for (at, &is_processing) in wiring.is_processing.iter().enumerate() {
        // Such a layer's first link is from the inputs, and any other brings zeros.
        let first = graph.layers()[at].links.first().filter(|_| is_processing);
        let feed = first.map(|link| &signals[graph.signals(&link.source)]);
        let unit = |(weights, bias): (&[f64], Option<f64>)| {
            let products = weights.iter().zip(feed?).map(|(weight, signal)| weight * signal);
            Some(products.sum::<f64>() + bias?)
        };
        let own: Vec<f64> = graph.neurons(at).map(|own| unit(own).unwrap_or(0.0)).collect();
        signals.extend(own);
    }
    let initial_state = signals.repeat(graph.depth());
    let simpler = radial(&graph).map(Body::from).or_else(|| prototypes(&graph).map(Body::from));
    let body = simpler.unwrap_or(Body::Graph { graph, initial_state });
    Ok((ScaledNetwork { inputs: front, body, outputs: back }, 0))
}

fn joined<'a>(parts: impl Iterator<Item = &'a Scaling>) -> Scaling {
    parts.fold(Scaling::none(0), |mut all, part| {
        all.fill.extend(&part.fill);
        all.centre.extend(&part.centre);
        all.spread.extend(&part.spread);
        all
    })
}

/// Makes each link from an input read that port's features, or a layer that processes them.
fn add_front(wiring: &mut Wiring, inputs: &[Port]) -> Result<(), Error> {
    let (own_layers, mut first, mut moves) = (wiring.layers.len(), 0, Vec::new());
    for (port, span) in inputs.iter().zip(spans(inputs)) {
        let width = port.scaling.centre.len();
        let mut source = Source::Inputs(first..first + width);
        if port.as_scaling().is_none() {
            let layer = wiring.add(&port.lines, vec![source], width)?;
            (source, wiring.is_processing[layer]) = (Source::Layer(layer), true);
        }
        moves.push((Source::Inputs(span), source));
        first += width;
    }
    for link in wiring.layers[..own_layers].iter_mut().flat_map(|layer| &mut layer.links) {
        if let Some((_, to)) = moves.iter().find(|own| own.0 == link.source) {
            link.source = to.clone();
        }
    }
    Ok(())
}

/// Makes a last layer of the outputs' processing, which leaves no scaling to do.
fn add_back(wiring: &mut Wiring, outputs: &[Port]) -> Result<Scaling, Error> {
    let (mut lines, mut width) = (Vec::new(), 0);
    for port in outputs {
        let moved = |line: &Line| Line {
            terms: line.terms.iter().map(|&(place, factor)| (width + place, factor)).collect(),
            constant: line.constant,
        };
        lines.extend(port.lines.iter().map(moved));
        width += port.scaling.centre.len();
    }
    let ends =
        (0..wiring.layers.len()).filter(|&at| std::mem::take(&mut wiring.layers[at].is_output));
    let ends = ends.map(Source::Layer).collect();
    let last = wiring.add(&lines, ends, width)?;
    wiring.layers[last].is_output = true;
    Ok(Scaling::none(lines.len()))
}

/// A plain chain of layers as one network, which sees the features at each delay up to the one given.
fn chain(wiring: &Wiring, input: &Port) -> Result<Option<(Network, usize)>, Error> {
    let count = wiring.layers.len();
    let is_plain = wiring.layers.iter().enumerate().all(|(at, layer)| {
        let [link] = &layer.links[..] else { return false };
        let follows = match link.source {
            Source::Inputs(_) => at == 0 && !link.delays.is_empty(),
            Source::Layer(before) => before + 1 == at && link.delays == [0],
        };
        follows
            && link.measure == Measure::Product
            && !layer.multiplies
            && layer.is_output == (at + 1 == count)
    });
    if !is_plain {
        return Ok(None);
    }
    let (taps, width) = (&wiring.layers[0].links[0].delays, input.scaling.centre.len());
    let delays = taps.iter().copied().max().unwrap_or(0);
    if delays >= MAX_FEATURES / width {
        return Ok(None);
    }
    let layout = Layout::new(
        width * (delays + 1),
        wiring.layers.iter().map(|own| (own.units, own.activation)),
    );
    layout.check()?;
    let (mut rest, mut weights, mut absent) = (&wiring.weights[..], Vec::new(), Vec::new());
    let mut fan_in = taps.len() * input.lines.len();
    for (at, layer) in wiring.layers.iter().enumerate() {
        for _ in 0..layer.units {
            let (own, bias);
            (own, rest) = rest.split_at(fan_in);
            (bias, rest) = rest.split_at(usize::from(layer.biased));
            let mut bias = bias.first().copied().unwrap_or(0.0);
            if at > 0 {
                weights.extend(own);
            } else {
                let mut folded = vec![0.0; layout.inputs];
                for (own, delay) in own.chunks(input.lines.len()).zip(taps) {
                    for (weight, line) in own.iter().zip(&input.lines) {
                        line.terms.iter().for_each(|(place, factor)| {
                            folded[delay * width + place] += weight * factor
                        });
                        bias += weight * line.constant;
                    }
                }
                weights.extend(folded);
            }
            absent.extend((!layer.biased && bias == 0.0).then_some(weights.len()));
            weights.push(bias);
        }
        fan_in = layer.units;
    }
    let mut network = Network::new(layout, weights)?;
    network.cut(absent)?;
    Ok(Some((network, delays)))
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
