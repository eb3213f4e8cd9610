//! Radial networks, prototypes and layer graphs, built by hand.

use shallownet::Activation::{self, *};
use shallownet::engine::graph::{GraphLayer, LayerGraph, Link, Measure, Source};
use shallownet::engine::{Prototypes, RadialNetwork, RadialOutput};
use shallownet::{Body, Encoder, Input, Model, ScaledNetwork, Scaling, Table, Target};

use crate::cases::{Case, by_hand_origin, quantities};
use crate::tables::{draw, numbers};

pub fn cases() -> Vec<Case> {
    let radial = |outputs: usize, output| {
        RadialNetwork::new(3, 6, outputs, output, weights(6 * 4 + outputs * 7)).unwrap()
    };
    let prototypes = |count: usize| {
        let units = Prototypes::new(3, weights(7 * 4)).unwrap();
        units.with_classes((0..7).map(|unit| unit % count).collect(), count).unwrap()
    };
    let pair = || Target::Class { column: "y".into(), classes: vec!["no".into(), "yes".into()] };
    let three = || Target::OneHot { columns: vec!["p".into(), "q".into(), "r".into()] };
    vec![
        case("radial", quantities(2), radial(2, RadialOutput::Linear)),
        case("radial_scores", three(), radial(3, RadialOutput::Linear)),
        case("normalised", quantities(1), radial(1, RadialOutput::Normalised)),
        case("radial_classes", three(), radial(3, RadialOutput::Classes)),
        case("radial_pair", pair(), radial(2, RadialOutput::Classes)),
        case("prototypes", three(), prototypes(3)),
        case("prototypes_pair", pair(), prototypes(2)),
        case("skipping", quantities(5), skipping()),
        case("feedback", quantities(2), feedback(Linear)),
        case(
            "feedback_classes",
            Target::OneHot { columns: vec!["p".into(), "q".into()] },
            feedback(Softmax),
        ),
    ]
}

fn weights(count: usize) -> Vec<f64> {
    (0..count).map(|at| 2.0 * draw(at, 3) - 1.0).collect()
}

fn link(source: Source, delays: &[usize], measure: Measure) -> Link {
    Link { source, delays: delays.to_vec(), measure }
}

fn layer(units: usize, activation: Activation, links: Vec<Link>) -> GraphLayer {
    GraphLayer { units, activation, biased: true, multiplies: false, is_output: false, links }
}

/// Every measure, both ways of joining links, a layer with none, and layers out of order.
fn skipping() -> LayerGraph {
    use Measure::*;
    let (inputs, of) = (
        |range, measure| link(Source::Inputs(range), &[0], measure),
        |at, measure| link(Source::Layer(at), &[0], measure),
    );
    let layers = vec![
        GraphLayer {
            is_output: true,
            ..layer(3, Linear, vec![of(1, Product), inputs(1..3, Product), of(3, Product)])
        },
        GraphLayer {
            multiplies: true,
            ..layer(2, Gaussian, vec![inputs(0..3, Distance), inputs(0..1, Product)])
        },
        GraphLayer {
            is_output: true,
            biased: false,
            ..layer(
                2,
                Tanh,
                vec![of(1, NormalisedProduct), of(0, NegativeDistance), inputs(0..0, Distance)],
            )
        },
        layer(1, Logistic, Vec::new()),
    ];
    LayerGraph::new(3, layers, weights(3 * 6 + 2 * 5 + 2 * 5 + 1)).unwrap()
}

/// Delayed inputs, and feedback from the hidden layer and from the outputs. It is not at rest.
fn feedback(last: Activation) -> Body {
    let from = |source, delays: &[usize]| link(source, delays, Measure::Product);
    let hidden = vec![
        from(Source::Inputs(0..3), &[0, 2]),
        from(Source::Layer(0), &[1]),
        from(Source::Layer(1), &[3, 1]),
    ];
    let output =
        GraphLayer { is_output: true, ..layer(2, last, vec![from(Source::Layer(0), &[0])]) };
    let graph = LayerGraph::new(3, vec![layer(2, Tanh, hidden), output], weights(2 * 13 + 2 * 3));
    Body::Graph { graph: graph.unwrap(), initial_state: weights(3 * 7) }
}

fn case(name: &'static str, target: Target, body: impl Into<Body>) -> Case {
    let (centre, spread) = (vec![0.0, 5000.0, -2.0], vec![1.0, 100.0, 0.5]);
    let column = |at: usize| {
        let cell = |row| {
            if row == 4 + at {
                f64::NAN
            } else {
                centre[at] + spread[at] * (4.0 * draw(row, at) - 2.0)
            }
        };
        numbers(["a", "b", "c"][at], 30, cell)
    };
    let table = Table::new((0..3).map(column).collect()).unwrap();
    let input = |at: usize| {
        Input::number(["a", "b", "c"][at], centre[at] - spread[at], centre[at] + spread[at])
    };
    let encoder = Encoder { inputs: (0..3).map(input).collect(), delays: 0 };
    let mut outputs = Scaling::none(target.width());
    if target.classes().is_none() {
        (outputs.centre[0], outputs.spread[0]) = (20.0, 3.0);
    }
    let inputs = Scaling { fill: centre.clone(), centre, spread, soft_clip: false };
    let network = ScaledNetwork { inputs, body: body.into(), outputs };
    Case {
        name,
        model: Model::from_scaled_network(encoder, target, network, by_hand_origin()).unwrap(),
        table,
    }
}
