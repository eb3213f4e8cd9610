//! Layer graphs, against sums by hand and finite differences.

use shallownet_core::graph::*;

use super::*;

fn layer(units: usize, activation: Activation, links: &[(Source, &[usize])]) -> GraphLayer {
    let link = |(source, delays): &(Source, &[usize])| Link {
        source: source.clone(),
        delays: delays.to_vec(),
        measure: Measure::Product,
    };
    let links = links.iter().map(link).collect();
    GraphLayer { units, activation, biased: true, multiplies: false, is_output: false, links }
}

fn output(layer: GraphLayer) -> GraphLayer {
    GraphLayer { is_output: true, ..layer }
}

const LINEAR: Activation = Activation::Linear;

fn noise(seed: u64, count: usize) -> Vec<f64> {
    let mut random = Seed(seed).random();
    (0..count).map(|_| random.within(0.8)).collect()
}

/// Two inputs, with a skip, delayed inputs, a loop, and feedback from the output.
fn tangle(hidden: Activation, last: Activation, weights: Vec<f64>) -> LayerGraph {
    let (inputs, first, second) = (Source::Inputs(0..2), Source::Layer(0), Source::Layer(1));
    let layers = [
        layer(3, hidden, &[(inputs.clone(), &[0, 2]), (first.clone(), &[1]), (second, &[1, 2])]),
        output(layer(2, last, &[(inputs, &[0, 1]), (first, &[0])])),
    ];
    LayerGraph::new(2, layers.into(), weights).unwrap()
}

const WEIGHTS: usize = 3 * (1 + 4 + 3 + 4) + 2 * (1 + 4 + 3);

/// Two sequences of six steps, for the tangle.
struct Numbers([Vec<f64>; 4]);

impl Numbers {
    fn new() -> Self {
        let targets = noise(3, 24).iter().map(|target| target.abs()).collect();
        let weights = (0..24).map(|cell| f64::from(cell % 5) / 2.0).collect();
        Self([noise(1, 24), noise(2, 2 * 2 * 7), targets, weights])
    }

    fn lesson(&self) -> SequenceSet<'_> {
        let [inputs, history, targets, weights] = &self.0;
        SequenceSet {
            sequences: Sequences { inputs, history, count: 2, steps: 6 },
            targets,
            weights,
        }
    }
}

fn differences(weights: &[f64], mut of: impl FnMut(&[f64]) -> Vec<f64>) -> Vec<Vec<f64>> {
    let mut nudged = |index: usize, by: f64| {
        let mut moved = weights.to_vec();
        moved[index] += by;
        of(&moved)
    };
    let slopes = |index| {
        let (above, below) = (nudged(index, 1e-6), nudged(index, -1e-6));
        above.iter().zip(below).map(|(above, below)| (above - below) / 2e-6).collect()
    };
    (0..weights.len()).map(slopes).collect()
}

#[test]
fn a_loop_sums_its_past() {
    // a(t) = p(t) + a(t − 1) / 2 + 1, from a(0) = 4.
    let links: [(_, &[_]); 2] = [(Source::Inputs(0..1), &[0]), (Source::Layer(0), &[1])];
    let network = LayerGraph::new(1, vec![output(layer(1, LINEAR, &links))], vec![1., 0.5, 1.]);
    let series = Sequences { inputs: &[1., 3., -5.], history: &[9., 4.], count: 1, steps: 3 };
    let response = network.unwrap().simulate(series).unwrap();
    assert_eq!(response, Response { outputs: vec![4., 6., -1.], history: vec![-5., -1.] });
}

#[test]
fn a_loop_needs_a_delay() {
    let layers = [output(layer(1, LINEAR, &[(Source::Layer(0), &[0])]))];
    let error = LayerGraph::new(0, layers.into(), vec![0.; 2]).unwrap_err();
    assert_eq!(error.to_string(), "a loop of layers needs a delay");
}

#[test]
fn gradients_match_finite_differences() {
    use Activation::*;
    let plain = [Tanh, Logistic, Relu, Silu, Saturating, SymmetricSaturating, Gaussian, Softmax];
    let others = [Triangle, Elliott, GaussianSoftmax];
    let ends = [
        (Linear, Loss::SquaredError),
        (Linear, Loss::AbsoluteError),
        (Logistic, Loss::CrossEntropy),
        (Softmax, Loss::CrossEntropy),
    ];
    let (numbers, weights) = (Numbers::new(), noise(4, WEIGHTS));
    for hidden in plain.into_iter().chain(others) {
        for (last, loss) in ends {
            let network = tangle(hidden, last, weights.clone());
            let training =
                Training { loss, decay: 0.01, ..Algorithm::Rprop(Default::default()).into() };
            let mut objective =
                Trainer::new(network, training).unwrap().loss_on(numbers.lesson()).unwrap();
            let expected = differences(&weights, |at| vec![objective.loss(at).unwrap()]).concat();
            let mut gradient = weights.clone();
            objective.loss_and_gradient(&weights, &mut gradient).unwrap();
            assert_near(&gradient, &expected, 1e-6);
        }
    }
}

#[test]
fn a_damped_step_solves_the_normal_equations_and_spares_fixed_weights() {
    let (numbers, before) = (Numbers::new(), noise(4, WEIGHTS));
    let lesson = numbers.lesson();
    let held: Vec<usize> = (0..WEIGHTS).step_by(7).collect();
    for hidden in [Activation::Tanh, Activation::GaussianSoftmax] {
        let errors = |weights: &[f64]| -> Vec<f64> {
            let network = tangle(hidden, LINEAR, weights.to_vec());
            let outputs = network.simulate(lesson.sequences).unwrap().outputs;
            (0..24).map(|i| lesson.weights[i].sqrt() * (outputs[i] - lesson.targets[i])).collect()
        };
        let method =
            Algorithm::LevenbergMarquardt(LmOptions { damping: 30.0, ..Default::default() });
        let network = tangle(hidden, LINEAR, before.clone());
        let mut trainer = Trainer::holding(network, method.into(), held.clone()).unwrap();
        trainer.run_with(lesson, None, Stopping::after(1), Context::default()).unwrap();
        let after = trainer.network().weights();
        let step: Vec<f64> = after.iter().zip(&before).map(|(a, b)| a - b).collect();

        // The step d has Jᵀ(e + Jd) + μd = 0.
        let (columns, mut moved) = (differences(&before, errors), errors(&before));
        for (column, step) in columns.iter().zip(&step) {
            moved.iter_mut().zip(column).for_each(|(error, slope)| *error += step * slope);
        }
        for (index, column) in columns.iter().enumerate() {
            let pull: f64 = column.iter().zip(&moved).map(|(slope, error)| slope * error).sum();
            assert_near(
                &[step[index]],
                &[if held.contains(&index) { 0.0 } else { -pull / 30.0 }],
                1e-7,
            );
        }
    }
}

/// With no feedback and enough rows, a graph trains in blocks, as a dense network does.
#[test]
fn a_cascade_in_blocks_has_the_slopes_of_its_own_simulation() {
    let (inputs, first, second) = (
        (Source::Inputs(0..2), &[0, 1][..]),
        (Source::Layer(0), &[0][..]),
        (Source::Layer(1), &[0][..]),
    );
    let layers = vec![
        layer(3, Activation::Tanh, std::slice::from_ref(&inputs)),
        layer(2, Activation::Relu, &[inputs.clone(), first.clone()]),
        output(layer(1, LINEAR, &[inputs, first, second])),
    ];
    let before = noise(4, 3 * 5 + 2 * 8 + 10);
    let cascade = |weights: &[f64]| LayerGraph::new(2, layers.clone(), weights.to_vec()).unwrap();
    let (inputs, history, targets) = (noise(1, 2 * 170), noise(2, 8), noise(3, 170));
    let weights: Vec<f64> = (0..170).map(|row| f64::from(row % 4)).collect();
    let sequences = Sequences { inputs: &inputs, history: &history, count: 1, steps: 170 };
    let errors = |at: &[f64]| -> Vec<f64> {
        let outputs = cascade(at).simulate(sequences).unwrap().outputs;
        (0..170).map(|row| weights[row].sqrt() * (outputs[row] - targets[row])).collect()
    };
    let method = Algorithm::LevenbergMarquardt(LmOptions { damping: 300.0, ..Default::default() });
    let mut trainer = Trainer::new(cascade(&before), method.into()).unwrap();
    let lesson = SequenceSet { sequences, targets: &targets, weights: &weights };
    trainer.run_with(lesson, None, Stopping::after(1), Context::default()).unwrap();

    let step = Vec::from_iter(trainer.network().weights().iter().zip(&before).map(|(a, b)| a - b));
    let (columns, mut moved) = (differences(&before, errors), errors(&before));
    for (column, step) in columns.iter().zip(&step) {
        moved.iter_mut().zip(column).for_each(|(error, slope)| *error += step * slope);
    }
    let pull = |column: &Vec<f64>| column.iter().zip(&moved).map(|(a, b)| a * b).sum::<f64>();
    assert_near(&step, &Vec::from_iter(columns.iter().map(|own| -pull(own) / 300.0)), 1e-7);
}

#[test]
fn online_descent_gives_each_weight_its_rate() {
    // The slope of e² is 2e, so these are Widrow–Hoff rates of 0.1, and 0.2 for the bias.
    let layers = [output(layer(1, LINEAR, &[(Source::Inputs(0..1), &[0])]))];
    let network = LayerGraph::new(1, layers.into(), vec![0.; 2]).unwrap();
    let series = Sequences { inputs: &[2., 1.], history: &[], count: 1, steps: 2 };
    let lesson = SequenceSet { sequences: series, targets: &[5., 3.], weights: &[1.; 2] };
    let (rates, momenta, batch) = (vec![0.05, 0.1], vec![0.; 2], Batch::Rows(1));
    let online =
        Algorithm::Online(OnlineOptions { rates, momenta, batch, sums: false, shuffle: false });
    let mut trainer = Trainer::new(network.clone(), online.into()).unwrap();
    assert_near(&trainer.adapt_to(lesson).unwrap().outputs, &[0., 2.], 1e-12);
    assert_near(trainer.weights(), &[1.1, 1.2], 1e-12);

    let mut whole = Trainer::new(network, Algorithm::Rprop(Default::default()).into()).unwrap();
    assert!(matches!(whole.adapt_to(lesson), Err(Error::Unsuited { .. })));
}

/// The chain of layers that `network` is.
pub fn as_graph(network: &Network) -> LayerGraph {
    let layout = network.layout();
    let link =
        |index: usize| index.checked_sub(1).map_or(Source::Inputs(0..layout.inputs), Source::Layer);
    let layers = layout.layers.iter().enumerate().map(|(index, own)| GraphLayer {
        is_output: index + 1 == layout.layers.len(),
        ..layer(own.units, own.activation, &[(link(index), &[0])])
    });
    LayerGraph::new(layout.inputs, layers.collect(), network.weights().to_vec()).unwrap()
}

/// Rows with no order.
pub fn as_set<'a>(inputs: &'a [f64], targets: &'a [f64], ones: &'a [f64]) -> SequenceSet<'a> {
    let count = inputs.len() / conformance::INPUTS;
    SequenceSet {
        sequences: Sequences { inputs, history: &[], count, steps: 1 },
        targets,
        weights: ones,
    }
}

#[test]
fn a_graph_that_is_a_chain_trains_as_the_dense_network_does() {
    let ((inputs, targets), held, mut compared) = (conformance::problem(60), vec![1, 9, 30], 0);
    for (name, network, training) in conformance::trainers(5) {
        let decay = if name.contains("Bayes") { 0.0 } else { 0.001 };
        let training = Training { decay, ..training };
        let Ok(mut graph) = Trainer::holding(as_graph(&network), training.clone(), held.clone())
        else {
            continue;
        };
        let mut dense = Trainer::holding(network, training, held.clone()).unwrap();
        dense.run(dataset(&inputs, conformance::INPUTS, &targets), Stopping::after(4)).unwrap();
        graph.run(as_set(&inputs, &targets, &[1.; 120]), Stopping::after(4)).unwrap();
        assert_near(graph.weights(), dense.weights(), 1e-4);
        compared += 1;
    }
    assert!(compared >= 24, "{compared}");
}
