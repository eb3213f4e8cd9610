//! What each kind of network predicts, against its formula, and what it makes of a damaged file.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use shallownet_core::graph::*;

use super::*;

fn noise(seed: u64, count: usize) -> Vec<f64> {
    let mut random = Seed(seed).random();
    (0..count).map(|_| random.within(1.0)).collect()
}

fn layer(units: usize, activation: Activation, source: Source, delays: &[usize]) -> GraphLayer {
    let links = vec![Link { source, delays: delays.to_vec(), measure: Measure::Product }];
    GraphLayer { units, activation, biased: true, multiplies: false, is_output: true, links }
}

/// a(t) = p(t − 1) + a(t − 2) / 2 + 1
fn echo() -> LayerGraph {
    let mut echo = layer(1, Activation::Linear, Source::Inputs(0..1), &[1]);
    echo.links.push(Link { source: Source::Layer(0), delays: vec![2], measure: Measure::Product });
    LayerGraph::new(1, vec![echo], vec![1., 0.5, 1.]).unwrap()
}

fn both_ways(activation: Activation, weights: Vec<f64>, inputs: Rows) -> [Vec<f64>; 2] {
    let (width, units) = (inputs.width(), weights.len() / (inputs.width() + 1));
    let dense = Network::new(Layout::new(width, [(units, activation)]), weights.clone()).unwrap();
    let layers = vec![layer(units, activation, Source::Inputs(0..width), &[0])];
    let mut outputs = vec![0.; inputs.len() * units];
    LayerGraph::new(width, layers, weights)
        .unwrap()
        .predict(inputs, &mut [], &mut outputs)
        .unwrap();
    [dense.predict(inputs).unwrap(), outputs]
}

#[test]
fn a_graph_and_a_dense_network_read_weights_alike() {
    use Activation::*;
    let inputs = noise(1, 3 * 70);
    for activation in [Tanh, Gaussian, Triangle, Elliott, Reciprocal, GaussianSoftmax, Compete] {
        let [dense, graph] = both_ways(activation, noise(2, 5 * 4), Rows::new(&inputs, 3).unwrap());
        assert_near(&graph, &dense, 1e-9);
    }
}

#[test]
fn a_net_input_that_is_zero_on_paper_fires_in_every_network() {
    let inputs = Rows::new(&[1., 1.], 2).unwrap();
    assert_eq!(both_ways(Activation::HardLimit, vec![-0.1, -0.2, 0.3], inputs), [[1.], [1.]]);
}

#[test]
fn a_dense_reciprocal_learns_from_a_bias_of_zero() {
    let network =
        Network::new(Layout::new(1, [(1, Activation::Reciprocal)]), vec![1., 0.]).unwrap();
    let rows = |values| Rows::new(values, 1).unwrap();
    let mut trainer =
        Trainer::new(network, Algorithm::LevenbergMarquardt(Default::default()).into()).unwrap();
    trainer
        .run(Dataset::new(rows(&[1., 2., 3.]), rows(&[1. / 3., 0.2, 1. / 7.])), Stopping::after(50))
        .unwrap();
    assert_near(trainer.network().weights(), &[2., 1.], 1e-3);
}

#[test]
fn a_graph_goes_on_from_its_delay_lines() {
    let (inputs, mut expected) = (noise(1, 200), vec![1., 0.]);
    expected[1] = inputs[0] + 1.;
    (2..200).for_each(|t| expected.push(inputs[t - 1] + expected[t - 2] / 2. + 1.));
    let (graph, mut history, mut outputs) = (echo(), [0.; 4], vec![0.; 200]);
    for part in [0..1, 1..1, 1..150, 150..200] {
        let rows = Rows::new(&inputs[part.clone()], 1).unwrap();
        graph.predict(rows, &mut history, &mut outputs[part]).unwrap();
    }
    assert_near(&outputs, &expected, 1e-14);
    assert!(graph.predict(Rows::new(&[1.], 1).unwrap(), &mut [0.; 3], &mut [0.]).is_err());
}

#[test]
fn radial_outputs_follow_their_formulas() {
    let (weights, inputs) = (noise(1, 5 * 3 + 2 * 6), noise(2, 2 * 37));
    for kind in [RadialOutput::Linear, RadialOutput::Normalised, RadialOutput::Classes] {
        let network = RadialNetwork::new(2, 5, 2, kind, weights.clone()).unwrap();
        let mut outputs = vec![0.; 2 * 37];
        network.predict(Rows::new(&inputs, 2).unwrap(), &mut outputs).unwrap();
        for (x, found) in inputs.chunks(2).zip(outputs.chunks(2)) {
            let bell = |u: &[f64]| (-(u[2] * (u[0] - x[0]).hypot(u[1] - x[1])).powi(2)).exp();
            let a: Vec<f64> = weights[..15].chunks(3).map(bell).collect();
            let total = if kind == RadialOutput::Normalised { a.iter().sum() } else { 1. };
            let net = |w: &[f64]| a.iter().zip(w).map(|(a, w)| a * w).sum::<f64>() / total + w[5];
            let mut expected = [net(&weights[15..]), net(&weights[21..])];
            if kind == RadialOutput::Classes {
                expected = if expected[0] >= expected[1] { [1., 0.] } else { [0., 1.] };
            }
            assert_near(found, &expected, 1e-14);
            let mut alone = [0.; 2];
            network.predict(Rows::new(x, 2).unwrap(), &mut alone).unwrap();
            assert_eq!(alone, found);
        }
    }
}

#[test]
fn the_nearest_prototype_gives_its_class_and_the_first_wins_a_tie() {
    let layer = Prototypes::new(1, vec![0., 0., 4., 0., 10., 2.]).unwrap();
    let layer = layer.with_classes(vec![1, 0, 1], 3).unwrap();
    let (inputs, mut outputs) = (Rows::new(&[2., 5.9, 6.1], 1).unwrap(), [9.; 9]);
    assert_eq!(layer.winners(inputs).unwrap(), [0, 1, 2]);
    layer.predict(inputs, &mut outputs).unwrap();
    assert_eq!(outputs, [0., 1., 0., 1., 0., 0., 0., 1., 0.]);
}

/// `network` survives a file, and none survives any one of the `damages`.
fn check_file<N>(network: N, damages: &[(&str, Value)])
where
    N: serde::Serialize + DeserializeOwned + PartialEq + std::fmt::Debug,
{
    let file = serde_json::to_value(&network).unwrap();
    assert_eq!(serde_json::from_value::<N>(file.clone()).unwrap(), network);
    let shared = [("/weights", json!([1.])), ("/inputs", json!(0)), ("/inputs", json!(usize::MAX))];
    for (place, value) in damages.iter().chain(&shared) {
        let mut damaged = file.clone();
        *damaged.pointer_mut(place).unwrap() = value.clone();
        assert!(serde_json::from_value::<N>(damaged).is_err(), "{place} = {value}");
    }
}

#[test]
fn damaged_files_are_refused() {
    let huge = || json!(usize::MAX);
    check_file(
        echo(),
        &[
            ("/layers", json!([])),
            ("/layers/0/units", huge()),
            ("/layers/0/links/0/delays/0", huge()),
            ("/layers/0/links/0/source/inputs/start", huge()),
            ("/layers/0/links/1/source/layer", json!(1)),
            ("/layers/0/links/1/delays/0", json!(0)),
        ],
    );
    let radial = RadialNetwork::new(1, 1, 1, RadialOutput::Linear, vec![0., 1., 2., 3.]).unwrap();
    check_file(radial, &[("/units", huge()), ("/outputs", huge())]);
    let prototypes = Prototypes::new(1, vec![0., 0., 4., 0.]).unwrap();
    check_file(
        prototypes,
        &[("/outputs", huge()), ("/classes/0", json!(2)), ("/classes", json!([0]))],
    );
}

#[test]
fn a_closed_loop_gives_what_the_open_one_does_when_told_its_outputs() {
    // a(t) = y(t − 2) / 2 + p(t − 1) + 1, where the first input y stands for a.
    let mut open = layer(1, Activation::Linear, Source::Inputs(1..2), &[1]);
    open.links.push(Link { source: Source::Inputs(0..1), ..echo().layers()[0].links[1].clone() });
    let feedback = Feedback { inputs: 0..1, layer: 0, delay: 0 };
    let links: Vec<Link> =
        open.links.iter().map(|link| feedback.closed(link.clone()).unwrap()).collect();
    assert_eq!(links, echo().layers()[0].links);

    let (inputs, mut closed, mut told) = (noise(1, 9), [0.; 9], [0.; 9]);
    echo().predict(Rows::new(&inputs, 1).unwrap(), &mut [0.; 4], &mut closed).unwrap();
    let both: Vec<f64> = closed.iter().zip(&inputs).flat_map(|(&y, &p)| [y, p]).collect();
    let open = LayerGraph::new(2, vec![open], echo().weights().to_vec()).unwrap();
    open.predict(Rows::new(&both, 2).unwrap(), &mut [0.; 6], &mut told).unwrap();
    assert_eq!(closed, told);

    let opened = |delay| Feedback { inputs: 1..2, layer: 0, delay }.opened(links[1].clone());
    assert_eq!(
        opened(2).map(|link| (link.source, link.delays)),
        Ok((Source::Inputs(1..2), vec![0]))
    );
    assert!(opened(3).is_err());
}

#[test]
fn a_hexagon_has_six_neighbours_and_an_island_none() {
    let positions = maps::Topology::Hexagonal.positions(&[3, 3]).unwrap();
    let steps = maps::link_distances(Rows::new(&positions, 2).unwrap()).unwrap();
    assert_eq!(steps[4 * 9..5 * 9], [2., 1., 1., 1., 0., 1., 2., 1., 1.]);
    let steps = maps::link_distances(Rows::new(&[0., 1., 5.], 1).unwrap()).unwrap();
    assert_eq!(steps[..3], [0., 1., 3.]);
    assert!(maps::Topology::Grid.positions(&[usize::MAX, 2]).is_err());
}
