//! What every trainer must do.

use shallownet_core::Activation::*;
use shallownet_core::*;

use crate::wired::{as_graph, as_set};
use crate::{dataset, losses};

pub const INPUTS: usize = 4;

/// Every method, each with a network that suits it.
pub fn trainers(hidden: usize) -> Vec<(String, Network, Training)> {
    let mut single = Vec::new();
    for batch in [Batch::Rows(1), Batch::Rows(7)] {
        use PerceptronRule::*;
        let options = PerceptronOptions { batch, shuffle: true, ..Default::default() };
        let rules = [Standard, Normalized, Hebb, Pocket, ScreenedPocket, DrilledPocket, Averaged];
        single.extend(
            rules.map(|rule| {
                (HardLimit, Algorithm::Perceptron(PerceptronOptions { rule, ..options }))
            }),
        );
    }
    for (batch, normalized) in
        [(Batch::Rows(1), false), (Batch::Rows(1), true), (Batch::All, false)]
    {
        single.push((
            Linear,
            Algorithm::Lms(LmsOptions { batch, normalized, shuffle: true, rate: None }),
        ));
    }
    single.extend([
        (
            Logistic,
            Algorithm::LayerRule(LayerRuleOptions {
                signal: Signal::Error,
                rate: 0.1,
                bias_rate: 0.05,
                batch: Batch::Rows(1),
                shuffle: true,
                min_gradient: Some(1e-9),
            }),
        ),
        (Linear, Algorithm::Rls(Default::default())),
        (Linear, Algorithm::LeastSquares(())),
    ]);
    let regularised = AdamOptions {
        rate: 0.05,
        dropout: 0.1,
        weight_decay: 0.01,
        smoothing: 0.05,
        schedule: Schedule::CyclicCosine { first: 2, total: 30 },
        ..Default::default()
    };
    let multilayer = [
        Algorithm::Descent(DescentOptions::default()),
        Algorithm::Descent(DescentOptions { momentum: 0.9, rate: 0.3, ..Default::default() }),
        Algorithm::Descent(DescentOptions {
            momentum: 0.9,
            adaptive: Some(Default::default()),
            ..Default::default()
        }),
        Algorithm::Sgd(SgdOptions { momentum: 0.5, batch: Batch::Rows(4), ..Default::default() }),
        Algorithm::Rprop(Default::default()),
        Algorithm::Scg(Default::default()),
        Algorithm::FletcherReeves(LineSearch::Cubic.into()),
        Algorithm::PolakRibiere(LineSearch::Cubic.into()),
        Algorithm::PowellBeale(LineSearch::Cubic.into()),
        Algorithm::OneStepSecant(LineSearch::Backtracking.into()),
        Algorithm::Bfgs(LineSearch::Backtracking.into()),
        Algorithm::Lbfgs(Default::default()),
        Algorithm::Adam(AdamOptions { rate: 0.01, ..Default::default() }),
        Algorithm::Adam(regularised),
        Algorithm::LevenbergMarquardt(Default::default()),
        Algorithm::Bayes(Default::default()),
    ];

    let mut all = Vec::new();
    let mut add = |layers: &[(usize, Activation)], algorithm, loss| {
        let layout = Layout::new(INPUTS, layers.iter().copied());
        let network = Network::initial(layout, Init::NguyenWidrow, Seed(1)).unwrap();
        let training = Training { algorithm, loss, decay: 0.0, seed: Seed(2) };
        all.push((format!("{training:?}"), network, training));
    };
    single
        .into_iter()
        .for_each(|(output, algorithm)| add(&[(2, output)], algorithm, Loss::SquaredError));
    for algorithm in multilayer {
        add(&[(hidden, Tanh), (2, Linear)], algorithm.clone(), Loss::SquaredError);
        add(&[(hidden, Tanh), (2, Softmax)], algorithm, Loss::CrossEntropy);
    }
    all
}

/// The methods that suit no dense network.
fn other_trainers() -> [Algorithm; 5] {
    let (shuffle, distances, batch) = (true, vec![0., 1., 1., 0.], Batch::Rows(3));
    [
        Algorithm::Online(OnlineOptions {
            rates: vec![0.05; 10],
            momenta: vec![0.5; 10],
            batch,
            sums: false,
            shuffle,
        }),
        Algorithm::Kohonen(KohonenOptions { rate: 0.02, conscience: 0.0, shuffle }),
        Algorithm::Som(SomOptions {
            distances: distances.clone(),
            ordering_rate: 0.5,
            ordering_steps: 300,
            tuning_rate: 0.02,
            tuning_radius: 0.,
            shuffle,
        }),
        Algorithm::BatchSom(BatchSomOptions { distances, radius: 1., ordering_epochs: 2 }),
        Algorithm::Lvq(LvqOptions { rate: 0.05, window: None, shuffle, decline_epochs: Some(8) }),
    ]
}

/// Two noisy classes, as one-hot targets.
pub fn problem(rows: usize) -> (Vec<f64>, Vec<f64>) {
    let mut random = Seed(5).random();
    let inputs: Vec<f64> = (0..rows * INPUTS).map(|_| random.normal()).collect();
    let class = |x: &[f64]| f64::from(x[1] - x[2] + 0.5 * x[3] + 0.3 * random.normal() > 0.0);
    let targets = inputs.chunks(INPUTS).map(class).flat_map(|t| [t, 1.0 - t]).collect();
    (inputs, targets)
}

#[test]
fn each_learns() {
    let (inputs, targets) = problem(200);
    for (name, network, training) in trainers(5) {
        let mut trainer = Trainer::new(network, training).unwrap();
        let data = dataset(&inputs, INPUTS, &targets);
        trainer.run(data, Stopping { keep_best: true, ..Stopping::after(150) }).unwrap();
        let outputs = trainer.network().predict(data.inputs).unwrap();
        let right = outputs
            .chunks(2)
            .zip(targets.chunks(2))
            .filter(|(a, t)| (a[0] > a[1]) == (t[0] > t[1]));
        assert!(right.count() >= 170, "{name}");
    }
}

#[test]
fn single_steps_equal_one_run_even_if_saved_between() {
    let (inputs, targets) = problem(200);
    let data = dataset(&inputs, INPUTS, &targets);
    for (name, network, training) in trainers(5) {
        let mut whole = Trainer::new(network, training).unwrap();
        let mut stepped = whole.clone();
        let run = whole.run(data, Stopping::after(12)).unwrap();
        for epoch in 1..=run.epochs() {
            assert_eq!(
                losses(&stepped.run(data, Stopping::after(1)).unwrap())[1],
                run.history[epoch].loss,
                "{name}"
            );
            stepped = serde_json::from_str(&serde_json::to_string(&stepped).unwrap()).unwrap();
        }
        assert_eq!(stepped.network(), whole.network(), "{name}");
    }
}

#[test]
fn the_number_of_threads_changes_no_bit() {
    let (inputs, targets) = problem(4500);
    let data = dataset(&inputs, INPUTS, &targets);
    for (name, network, training) in trainers(30) {
        let [one, two, five] = [1, 2, 5].map(|count| {
            let mut trainer = Trainer::new(network.clone(), training.clone()).unwrap();
            let context = Context { threads: &Threads::new(Some(count)), observer: &() };
            let run = trainer.run_with(data, None, Stopping::after(2), context).unwrap();
            (run, trainer.into_network())
        });
        assert!(one == two && one == five, "{name}");
    }
}

#[test]
fn threads_share_a_large_batch_and_change_no_bit() {
    let ((inputs, targets), width) = (problem(700 * 35), INPUTS * 35);
    let data = dataset(&inputs, width, &targets[..2 * 700]);
    let layout = Layout::new(width, [(200, Relu), (70, Tanh), (2, Softmax)]);
    let network = Network::initial(layout, Init::Glorot, Seed(1)).unwrap();
    let train = |algorithm: Algorithm, threads| {
        let training = Training { loss: Loss::CrossEntropy, ..algorithm.into() };
        let mut trainer = Trainer::new(network.clone(), training).unwrap();
        let context = Context { threads: &Threads::new(Some(threads)), observer: &() };
        (trainer.run_with(data, None, Stopping::after(2), context).unwrap(), trainer.into_network())
    };
    let adam = AdamOptions { batch: Batch::Rows(300), dropout: 0.1, ..Default::default() };
    let [one, two, five] = [1, 2, 5].map(|threads| train(Algorithm::Adam(adam), threads));
    assert!(one == two && one == five);

    // Cut into blocks, parts and segments, a batch of all rows is still plain gradient descent.
    let cut = SgdOptions { batch: Batch::All, rate: 0.1, ..Default::default() };
    let whole = DescentOptions { rate: 0.1, ..Default::default() };
    let [cut, whole] = [Algorithm::Sgd(cut), Algorithm::Descent(whole)].map(|own| train(own, 2).1);
    crate::assert_near(cut.weights(), whole.weights(), 1e-6);
    assert_ne!(whole, network);
}

#[test]
fn a_perceptron_takes_the_same_steps_whether_or_not_each_is_watched() {
    struct Watching;
    impl Observer for Watching {
        fn wants_samples(&self) -> bool {
            true
        }
    }
    let (inputs, targets) = problem(3000 * 5);
    // Whole numbers put many rows exactly on the plane.
    let doubles: Vec<f64> = inputs.iter().map(|x| (2.0 * x).round()).collect();
    let singles: Vec<f32> = inputs.iter().map(|&x| x as f32).collect();
    let targets: Vec<f64> = targets.iter().step_by(10).copied().collect();
    let network = Network::new(Layout::new(20, [(1, HardLimit)]), vec![0.0; 21]).unwrap();
    for inputs in [Rows::new(&doubles, 20).unwrap(), Rows::single(&singles, 20).unwrap()] {
        for rule in [PerceptronRule::Standard, PerceptronRule::Pocket] {
            let [quick, watched] = [&() as &dyn Observer, &Watching].map(|observer| {
                let options = PerceptronOptions { rule, shuffle: true, ..Default::default() };
                let mut trainer =
                    Trainer::new(network.clone(), Algorithm::Perceptron(options).into()).unwrap();
                let data = Dataset::new(inputs, Rows::new(&targets, 1).unwrap());
                let context = Context { observer, ..Context::default() };
                (
                    trainer.run_with(data, None, Stopping::after(4), context).unwrap(),
                    trainer.into_network(),
                )
            });
            assert_eq!(quick, watched);
            assert!(quick.0.history[4].loss < 0.3);
        }
    }
}

#[test]
fn held_links_stay_zero() {
    let (inputs, targets) = problem(100);
    for (name, mut network, training) in trainers(5) {
        let units = network.layout().layers[0].units;
        (0..units).for_each(|unit| network.hold_at_zero(0, unit, 1).unwrap());
        let mut trainer = Trainer::new(network.clone(), training).unwrap();
        trainer.run(dataset(&inputs, INPUTS, &targets), Stopping::after(5)).unwrap();
        let (trained, first) = (trainer.network(), network.layout().spans().next().unwrap());
        assert!(
            trained.neurons(&first).all(|(weights, _)| weights[1] == 0.0 && weights[2] != 0.0),
            "{name}"
        );
    }
}

#[test]
fn held_weights_keep_their_values_and_the_rest_learn() {
    let (inputs, targets) = problem(100);
    for (name, network, training) in trainers(5) {
        let decay = if name.contains("Adam") || name.contains("Sgd") { 0.01 } else { 0.0 };
        let shifted = network.weights().iter().map(|weight| weight + 0.125).collect();
        let network = Network::new(network.layout().clone(), shifted).unwrap();
        let held = vec![1, INPUTS, INPUTS + 2, 2 * INPUTS + 1];
        let mut trainer =
            Trainer::holding(network, Training { decay, ..training }, held.clone()).unwrap();
        let before = trainer.weights().to_vec();
        trainer.run(dataset(&inputs, INPUTS, &targets), Stopping::after(5)).unwrap();
        assert!(held.iter().all(|&at| trainer.weights()[at] == before[at]), "{name}");
        assert_ne!(trainer.weights()[2], before[2], "{name}");
    }
}

/// Says whether the method takes this kind of network.
fn learns_resumes_and_holds<N>(network: N, data: N::Data<'_>, algorithm: Algorithm) -> bool
where
    N: Trainable + Clone + serde::Serialize + serde::de::DeserializeOwned,
{
    let Ok(mut whole) = Trainer::holding(network, algorithm.clone().into(), vec![0]) else {
        return false;
    };
    let (mut stepped, held) = (whole.clone(), whole.weights()[0]);
    let run = whole.run(data, Stopping::after(8)).unwrap();
    assert!(run.history[8].loss < 0.8 * run.history[0].loss, "{algorithm:?}");
    for _ in 0..8 {
        stepped.run(data, Stopping::after(1)).unwrap();
        stepped = serde_json::from_str(&serde_json::to_string(&stepped).unwrap()).unwrap();
    }
    assert_eq!((stepped.weights(), stepped.algorithm()), (whole.weights(), algorithm));
    assert_eq!(whole.weights()[0], held);
    true
}

#[test]
fn graphs_and_prototypes_keep_the_same_rules() {
    let (inputs, targets) = problem(200);
    let classes: Vec<u32> = targets.chunks(2).map(|row| row[1] as u32).collect();
    let weights = vec![0.1, -1., 2., 1., 0., 0.1, 1., -1., 2., 0.];
    let dense = Network::new(Layout::new(INPUTS, [(2, Linear)]), weights.clone()).unwrap();
    let (graph, layer) = (as_graph(&dense), Prototypes::new(INPUTS, weights).unwrap());
    for algorithm in other_trainers() {
        assert!(Trainer::new(dense.clone(), algorithm.clone().into()).is_err());
        let classes = matches!(algorithm, Algorithm::Lvq(_)).then_some(&classes[..]);
        let points =
            Points { inputs: Rows::new(&inputs, INPUTS).unwrap(), classes, row_weights: None };
        assert_ne!(
            learns_resumes_and_holds(
                graph.clone(),
                as_set(&inputs, &targets, &[1.; 400]),
                algorithm.clone()
            ),
            learns_resumes_and_holds(layer.clone(), points, algorithm),
        );
    }
    for (name, _, training) in trainers(5) {
        assert!(Trainer::new(layer.clone(), training).is_err(), "{name}");
    }
}

#[test]
fn a_row_of_no_weight_has_no_effect() {
    let (inputs, targets) = problem(100);
    let mut flipped = targets.clone();
    flipped[..20].iter_mut().for_each(|target| *target = 1.0 - *target);
    let row_weights: Vec<f64> = (0..100).map(|row| f64::from(row >= 10)).collect();
    // The pocket counts streaks of right answers, whatever their weight.
    for (name, network, training) in
        trainers(5).into_iter().filter(|(name, ..)| !name.contains("Pocket"))
    {
        let [plain, flipped] = [&targets, &flipped].map(|targets| {
            let data =
                Dataset { row_weights: Some(&row_weights), ..dataset(&inputs, INPUTS, targets) };
            let mut trainer = Trainer::new(network.clone(), training.clone()).unwrap();
            trainer.run(data, Stopping::after(5)).unwrap();
            trainer.into_network()
        });
        crate::assert_near(plain.weights(), flipped.weights(), 1e-12);
        assert_ne!(plain, network, "{name}");
    }
}

#[test]
fn a_target_of_no_weight_has_no_effect() {
    let (inputs, targets) = problem(100);
    let weights: Vec<f64> = (0..200).map(|cell| (cell % 3) as f64).collect();
    let spoil =
        |(&target, &weight): (&f64, &f64)| if weight == 0.0 { 1.0 - target } else { target };
    let spoilt: Vec<f64> = targets.iter().zip(&weights).map(spoil).collect();
    for (name, network, training) in
        trainers(5).into_iter().filter(|(name, ..)| !name.contains("Pocket"))
    {
        let [plain, spoilt] = [&targets, &spoilt].map(|values| {
            let [values, weights] = [values, &weights].map(|cells| Rows::new(cells, 2).unwrap());
            let targets = Targets::Weighted { values, weights };
            let data = Dataset { targets, ..dataset(&inputs, INPUTS, &spoilt) };
            let mut trainer = Trainer::new(network.clone(), training.clone()).unwrap();
            trainer.run(data, Stopping::after(5)).map(|_| trainer.into_network())
        });
        assert_eq!(plain, spoilt, "{name}");
        let refuses = matches!(training.algorithm, Algorithm::Rls(_) | Algorithm::LeastSquares(()));
        assert_eq!(plain.is_err(), refuses, "{name}");
    }
}

#[test]
fn bad_data_is_refused() {
    let (inputs, targets) = problem(10);
    let mut spoilt = inputs.clone();
    spoilt[7] = f64::NAN;
    for (_, network, training) in trainers(5) {
        let mut trainer = Trainer::new(network, training).unwrap();
        let mut error = |data| trainer.run(data, Stopping::after(1)).unwrap_err();
        assert_eq!(error(dataset(&spoilt, INPUTS, &targets)), Error::NotFinite("inputs"));
        assert!(matches!(error(dataset(&inputs[..20], 2, &targets)), Error::Size { .. }));
        assert_eq!(
            error(Dataset::new(Rows::new(&[], INPUTS).unwrap(), Rows::new(&[], 2).unwrap())),
            Error::NoRows
        );
    }
}
