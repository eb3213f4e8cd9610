//! Stopping, best weights, cancelling and divergence.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use shallownet_core::Activation::*;
use shallownet_core::*;

use crate::conformance::{INPUTS, problem, trainers};
use crate::{assert_near, dataset};

fn trainer(algorithm: Algorithm, decay: f64) -> Trainer {
    let network = Network::initial(
        Layout::new(INPUTS, [(12, Tanh), (2, Linear)]),
        Init::NguyenWidrow,
        Seed(0),
    );
    Trainer::new(network.unwrap(), Training { decay, ..algorithm.into() }).unwrap()
}

#[test]
fn validation_stops_training_and_restores_the_best_weights() {
    let (inputs, targets) = problem(120);
    let (train, held) = (
        dataset(&inputs[..240], INPUTS, &targets[..120]),
        dataset(&inputs[240..], INPUTS, &targets[120..]),
    );
    let mut watched = trainer(Algorithm::LevenbergMarquardt(Default::default()), 0.0);
    let mut plain = watched.clone();
    let stopping = Stopping { patience: Some(6), ..Stopping::after(500) };
    let run = watched.run_with(train, Some(held), stopping, Context::default()).unwrap();
    assert_eq!((run.stop, run.epochs()), (Stop::Validation, run.kept_epoch + 6));
    assert!(
        run.history.iter().all(|epoch| epoch.validation >= run.history[run.kept_epoch].validation)
    );
    plain.run(train, Stopping::after(run.kept_epoch)).unwrap();
    assert_eq!(watched.network(), plain.network());
}

#[test]
fn the_observer_cancels() {
    struct AfterOne(AtomicBool);
    impl Observer for AfterOne {
        fn epoch(&self, epoch: &Epoch, _: NetworkRef) {
            self.0.store(epoch.index >= 1, Relaxed);
        }
        fn cancelled(&self) -> bool {
            self.0.load(Relaxed)
        }
    }
    let (inputs, targets) = problem(100);
    for (name, network, training) in
        trainers(5).into_iter().filter(|(name, ..)| !name.contains("LeastSquares"))
    {
        let context =
            Context { threads: Threads::ONE, observer: &AfterOne(AtomicBool::new(false)) };
        let mut trainer = Trainer::new(network, training).unwrap();
        let run = trainer
            .run_with(dataset(&inputs, INPUTS, &targets), None, Stopping::after(50), context)
            .unwrap();
        assert_eq!((run.stop, run.epochs()), (Stop::Interrupted, 1), "{name}");
    }
}

#[test]
fn too_large_a_rate_is_reported_as_divergence() {
    let (inputs, targets) = problem(100);
    for algorithm in [
        Algorithm::Descent(DescentOptions { rate: 50.0, ..Default::default() }),
        Algorithm::Adam(AdamOptions { rate: 1e4, ..Default::default() }),
    ] {
        let result =
            trainer(algorithm, 0.0).run(dataset(&inputs, INPUTS, &targets), Stopping::after(200));
        assert!(matches!(result, Err(Error::Diverged { .. })));
    }
}

/// On x = ±1 and y = 2x + 1, the penalised minimum has the slope 2 / (1 + decay).
#[test]
fn weight_decay_gives_the_ridge_solution_and_spares_the_bias() {
    for algorithm in [
        Algorithm::LeastSquares(()),
        Algorithm::Lbfgs(Default::default()),
        Algorithm::LevenbergMarquardt(Default::default()),
        Algorithm::Adam(AdamOptions { rate: 0.002, ..Default::default() }),
    ] {
        let network = Network::new(Layout::new(1, [(1, Linear)]), vec![0.0; 2]).unwrap();
        let mut trainer =
            Trainer::new(network, Training { decay: 0.25, ..algorithm.into() }).unwrap();
        trainer.run(dataset(&[-1., 1.], 1, &[-1., 3.]), Stopping::after(5000)).unwrap();
        assert_near(trainer.network().weights(), &[1.6, 1.0], 1e-3);
    }
}

/// A plane through plenty of rows determines its four slopes and its bias, and nothing else.
#[test]
fn bayes_counts_the_parameters_that_the_data_determines() {
    let (inputs, _) = problem(400);
    let mut random = Seed(9).random();
    let targets: Vec<f64> = inputs
        .chunks(INPUTS)
        .map(|x| x.iter().sum::<f64>() + 1.0 + 0.1 * random.normal())
        .collect();
    let network =
        Network::initial(Layout::new(INPUTS, [(1, Linear)]), Init::Glorot, Seed(0)).unwrap();
    let mut trainer = Trainer::new(network, Algorithm::Bayes(Default::default()).into()).unwrap();
    let run = trainer.run(dataset(&inputs, INPUTS, &targets), Stopping::after(20)).unwrap();
    assert_near(
        &[run.history[run.epochs()].diagnostics.effective_parameters.unwrap()],
        &[5.0],
        0.01,
    );
}

#[test]
fn unsuitable_networks_and_settings_are_refused() {
    let error = |layers: &[(usize, Activation)], algorithm: Algorithm| {
        let network =
            Network::initial(Layout::new(100, layers.iter().copied()), Init::Zeros, Seed(0));
        network.and_then(|network| Trainer::new(network, algorithm.into())).unwrap_err().to_string()
    };
    let lm = || Algorithm::LevenbergMarquardt(Default::default());
    assert!(error(&[(1, HardLimit)], lm()).contains("hard limiters"));
    assert!(error(&[(50, Tanh), (1, Linear)], lm()).contains("at most 4000 weights"));
    assert!(error(&[(usize::MAX, Tanh), (1, Linear)], lm()).contains("more than"));
    let eager = Algorithm::Perceptron(PerceptronOptions { rate: 1.5, ..Default::default() });
    assert_eq!(
        error(&[(1, HardLimit)], eager),
        "the rate is 1.5, but must be above 0 and at most 1"
    );
}

/// A change here would change every seeded result.
#[test]
fn the_random_streams_are_pinned() {
    assert_eq!(
        (Seed(0).child(0), Seed(0).random().below(1_000_000)),
        (Seed(13937087304575520531), 709075)
    );
}

#[test]
fn a_sample_of_many_rows_never_decides_when_to_stop() {
    // The sample starts with the first rows, and misses the only one that these weights get wrong.
    let mut inputs: Vec<f64> = (0..20_000).map(|row| f64::from(row % 2) * 4.0 - 2.0).collect();
    let mut targets: Vec<f64> = inputs.iter().map(|&x| f64::from(x > 0.0)).collect();
    (inputs[100], targets[100]) = (0.5, 0.0);
    (inputs[102], targets[102]) = (2.0, 1.0);
    let run = |weights: [f64; 2], stopping| {
        let layout = Layout::new(1, [(1, Activation::HardLimit)]);
        let network = Network::new(layout, weights.to_vec()).unwrap();
        let mut trainer =
            Trainer::new(network, Algorithm::Perceptron(Default::default()).into()).unwrap();
        trainer.run(dataset(&inputs, 1, &targets), stopping).unwrap()
    };
    let mended = run([1.0, 0.0], Stopping::after(10));
    assert_eq!((mended.stop, mended.history[0].loss), (Stop::Converged, 1.0 / 20_000.0));
    assert!(mended.epochs() > 0);

    // Firing for every row is wrong for half of the sample, and for one row fewer than half of all.
    assert_eq!(run([0.0, 1.0], Stopping::after(0)).history[0].loss, 0.5);
    let to_goal = run([0.0, 1.0], Stopping { goal: Some(0.49999), ..Stopping::after(0) });
    assert_eq!(to_goal.stop, Stop::Goal);
}

#[test]
fn each_loss_says_how_it_was_taken_and_is_exact_where_a_decision_rests_on_it() {
    use LossKind::*;
    let (inputs, targets) = problem(11_000);
    let data = dataset(&inputs, INPUTS, &targets);
    let plain = Stopping::after(1);
    for (stopping, kinds) in [
        (plain, [Sampled, Averaged]),
        (Stopping { goal: Some(0.0), ..plain }, [Exact; 2]),
        (Stopping { keep_best: true, ..plain }, [Exact; 2]),
    ] {
        let mut adam = trainer(Algorithm::Adam(Default::default()), 0.0);
        let run = adam.run(data, stopping).unwrap();
        assert_eq!([0, 1].map(|epoch| run.history[epoch].loss_kind), kinds);
        let outputs = adam.network().predict(data.inputs).unwrap();
        let squares = outputs.iter().zip(&targets).map(|(a, t)| (a - t).powi(2));
        let is_exact = (squares.sum::<f64>() / 22_000.0 - run.history[1].loss).abs() < 1e-6;
        assert_eq!(is_exact, kinds[1] == Exact);
    }
}

/// From w = 0, the step that a rate of 10 takes is undone until the rate has fallen below 1.
#[test]
fn the_toolbox_counts_no_failure_for_an_undone_step_and_aims_at_the_penalised_loss() {
    let data = dataset(&[-1., 1.], 1, &[-1., 1.]);
    let run = |convention, rate, goal| {
        let network = Network::new(Layout::new(1, [(1, Linear)]), vec![0.0; 2]).unwrap();
        let options =
            DescentOptions { rate, adaptive: Some(Default::default()), ..Default::default() };
        let mut trainer =
            Trainer::new(network, Training { decay: 1.0, ..Algorithm::Descent(options).into() })
                .unwrap();
        let stopping = Stopping { goal, patience: Some(3), convention, ..Stopping::after(5) };
        let run = trainer.run_with(data, Some(data), stopping, Context::default()).unwrap();
        (run.stop, run.history[run.epochs()].failures)
    };
    assert_eq!(run(Convention::Standard, 10.0, None), (Stop::Validation, 3));
    assert_eq!(run(Convention::Toolbox, 10.0, None), (Stop::Epochs, 0));
    // (1 − w)² + w² is never below ½, although its first term falls to ¼.
    assert_eq!(run(Convention::Standard, 0.2, Some(0.4)).0, Stop::Goal);
    assert_eq!(run(Convention::Toolbox, 0.2, Some(0.4)).0, Stop::Epochs);
}

/// With the first slope held at 1 and the bias at 2, what is left of y is 3 times the second input.
#[test]
fn the_free_weights_fit_what_the_held_ones_leave() {
    let data = dataset(&[1., 1., 2., 0., 0., 2.], 2, &[6., 4., 8.]);
    for algorithm in [
        Algorithm::LeastSquares(()),
        Algorithm::Rls(Default::default()),
        Algorithm::Lms(LmsOptions { rate: Some(0.2), ..Default::default() }),
        Algorithm::Scg(Default::default()),
        Algorithm::Bayes(Default::default()),
        Algorithm::Sgd(SgdOptions { rate: 0.1, ..Default::default() }),
    ] {
        let network = Network::new(Layout::new(2, [(1, Linear)]), vec![1., 0., 2.]).unwrap();
        let mut trainer =
            Trainer::holding(network.clone(), algorithm.clone().into(), vec![2, 0]).unwrap();
        trainer.run(data, Stopping::after(50)).unwrap();
        assert_near(trainer.weights(), &[1., 3., 2.], 1e-5);
        assert!(Trainer::holding(network.clone(), algorithm.clone().into(), vec![3]).is_err());
        assert!(Trainer::holding(network, algorithm.into(), vec![0, 1, 2]).is_err());
    }
}

#[test]
fn a_trainer_saved_under_earlier_names_loads() {
    let schedule = Schedule::CyclicCosine { first: 1, total: 3 };
    let adam = Algorithm::Adam(AdamOptions { weight_decay: 0.1, schedule, ..Default::default() });
    for (algorithm, now, before) in [
        (adam.clone(), "weight_decay", "shrink"),
        (adam, "CyclicCosine", "Waves"),
        (Algorithm::Bfgs(LineSearch::Cubic.into()), "directions", "steering"),
        (
            Algorithm::Sgd(SgdOptions { schedule: SgdSchedule::Adaptive, ..Default::default() }),
            "schedule",
            "decline",
        ),
    ] {
        let saved = serde_json::to_string(&trainer(algorithm.clone(), 0.0)).unwrap();
        assert!(saved.contains(now));
        let loaded: Trainer = serde_json::from_str(&saved.replace(now, before)).unwrap();
        assert_eq!(loaded.algorithm(), algorithm);
    }
}
