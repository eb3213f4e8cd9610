//! Figures from Hagan et al., Neural Network Design, and from the courses that follow it.

use shallownet_core::Activation::*;
use shallownet_core::*;

use crate::{assert_near, dataset, losses};

fn trainer(activation: Activation, weights: &[f64], algorithm: Algorithm) -> Trainer {
    let network = Network::new(Layout::new(weights.len() - 1, [(1, activation)]), weights.to_vec());
    Trainer::new(network.unwrap(), algorithm.into()).unwrap()
}

fn perceptron(rule: PerceptronRule, batch: Batch) -> Algorithm {
    Algorithm::Perceptron(PerceptronOptions { rule, batch, ..Default::default() })
}

fn lms(rate: f64, batch: Batch) -> Algorithm {
    Algorithm::Lms(LmsOptions { rate: Some(rate), batch, ..Default::default() })
}

const GUIDE_INPUTS: [f64; 8] = [2., 2., 1., -2., -2., 2., -1., 1.];
const GUIDE_TARGETS: [f64; 4] = [0., 1., 0., 1.];

#[test]
fn perceptron_on_four_points() {
    let data = dataset(&GUIDE_INPUTS, 2, &GUIDE_TARGETS);
    let start = trainer(HardLimit, &[0.; 3], perceptron(PerceptronRule::Standard, Batch::Rows(1)));
    let (mut once, mut whole) = (start.clone(), start);
    once.run(data, Stopping::after(1)).unwrap();
    assert_eq!(once.network().weights(), [-3., -1., 0.]);
    let run = whole.run(data, Stopping::after(100)).unwrap();
    assert_eq!(whole.network().weights(), [-2., -3., 1.]);
    assert_eq!((run.stop, losses(&run)), (Stop::Converged, vec![0.5, 0.5, 0.]));
}

#[test]
fn example_one_per_sample_and_in_batch() {
    let data = dataset(&[-0.5, -0.5, -0.5, 0.5, 0.3, -0.5, 0., 1.], 2, &[1., 1., 0., 0.]);
    for (batch, errors, weights) in [
        (Batch::Rows(1), &[0.25, 0.5, 0.][..], [-2.1161, -0.1922, -0.168]),
        (Batch::All, &[0.25, 0.5, 0.5, 0.25, 0.], [-2.6161, -0.6922, -0.168]),
    ] {
        let algorithm = perceptron(PerceptronRule::Standard, batch);
        let mut trainer = trainer(HardLimit, &[-0.8161, 0.3078, -0.168], algorithm);
        assert_eq!(losses(&trainer.run(data, Stopping::after(100)).unwrap()), errors);
        assert_near(trainer.network().weights(), &weights, 1e-12);
        assert_eq!(trainer.network().predict(Rows::new(&[-0.5, 0.], 2).unwrap()).unwrap(), [1.]);
    }
}

#[test]
fn an_outlier_slows_the_standard_rule_but_not_the_normalised_one() {
    let inputs = [-0.5, -0.5, -0.5, 0.5, 0.3, -0.5, -0.1, 1., -80., 100.];
    let data = dataset(&inputs, 2, &[1., 1., 0., 0., 1.]);
    for (rule, batch, epochs, weights) in [
        (PerceptronRule::Standard, Batch::Rows(1), 64, [-89., 22.5, -33.]),
        (PerceptronRule::Standard, Batch::All, 65, [-89.5, 23., -32.]),
        (PerceptronRule::Normalized, Batch::Rows(1), 4, [-1.5593, -0.1979, 0.]),
        (PerceptronRule::Normalized, Batch::All, 3, [-1.5593, -0.1979, 0.]),
    ] {
        let mut trainer = trainer(HardLimit, &[0.; 3], perceptron(rule, batch));
        assert_eq!(trainer.run(data, Stopping::after(1000)).unwrap().epochs(), epochs);
        assert_near(trainer.network().weights(), &weights, 5e-5);
    }
}

/// Tenths are not exact in binary, yet every tie must fall as it does in whole numbers.
#[test]
fn decimal_rates_take_the_steps_of_exact_arithmetic() {
    let corners = [0., 0., 0., 1., 1., 0., 1., 1.];
    let mut random = Seed(1).random();
    for targets in [[0., 0., 0., 1.], [0., 1., 1., 1.], [1., 1., 1., 0.], [0., 1., 1., 0.]] {
        for _ in 0..50 {
            let whole = [(); 3].map(|()| random.below(19) as f64 - 9.0);
            let [(exact_run, exact), (run, tenths)] = [1.0, 0.1].map(|rate| {
                let algorithm =
                    Algorithm::Perceptron(PerceptronOptions { rate, ..Default::default() });
                let mut trainer = trainer(HardLimit, &whole.map(|w| w / (1.0 / rate)), algorithm);
                let run = trainer.run(dataset(&corners, 2, &targets), Stopping::after(40)).unwrap();
                (
                    losses(&run),
                    trainer.network().weights().iter().map(|w| w / rate).collect::<Vec<_>>(),
                )
            });
            assert_eq!(run, exact_run);
            assert_near(&tenths, &exact, 1e-12);
        }
    }
}

/// Fausett, Fundamentals of Neural Networks: the Hebb net for AND on bipolar inputs.
#[test]
fn hebb_learns_bipolar_and_in_one_pass() {
    let data = dataset(&[1., 1., 1., -1., -1., 1., -1., -1.], 2, &[1., 0., 0., 0.]);
    let mut trainer =
        trainer(HardLimit, &[0.; 3], perceptron(PerceptronRule::Hebb, Batch::Rows(1)));
    trainer.run(data, Stopping::after(1)).unwrap();
    assert_eq!(trainer.network().weights(), [2., 2., -2.]);
}

#[test]
fn the_pocket_holds_the_best_line_for_xor() {
    let data = dataset(&[0., 0., 0., 1., 1., 0., 1., 1.], 2, &[0., 1., 1., 0.]);
    let options =
        PerceptronOptions { rule: PerceptronRule::Pocket, shuffle: true, ..Default::default() };
    let run = trainer(HardLimit, &[0.; 3], Algorithm::Perceptron(options))
        .run(data, Stopping::after(200));
    let errors = losses(&run.unwrap());
    assert!(errors.is_sorted_by(|before, after| after <= before));
    assert_eq!(errors[200], 0.25);
}

/// Gallant's algorithm with the ratchet, in whole numbers, on too many rows for a shortcut to hide.
#[test]
fn the_pocket_is_exact_on_many_noisy_rows() {
    let mut random = Seed(3).random();
    let rows: Vec<([i64; 4], i64)> = (0..12_000)
        .map(|_| {
            let [a, b, c, noise] = [(); 4].map(|()| random.below(21) as i64 - 10);
            ([a, b, c, 1], i64::from(2 * a - b + c + noise > 0))
        })
        .collect();
    let error = |w: [i64; 4], &(x, t): &([i64; 4], i64)| {
        t - i64::from((0..4).map(|i| w[i] * x[i]).sum::<i64>() >= 0)
    };
    let errors = |w| rows.iter().filter(|row| error(w, row) != 0).count();
    let (mut w, mut run, mut pocket, mut record) = ([0; 4], 0, (errors([0; 4]), [0; 4], 0), vec![]);
    for _ in 0..3 {
        record.push(pocket.0 as f64 / 12_000.0);
        for row in rows.iter().map(Some).chain([None]) {
            let e = row.map(|row| error(w, row));
            if (e.is_none() || e != Some(0) && run > pocket.2) && errors(w) < pocket.0 {
                pocket = (errors(w), w, run);
            }
            if let Some(((x, _), e)) = row.zip(e) {
                (w, run) =
                    (std::array::from_fn(|i| w[i] + e * x[i]), if e == 0 { run + 1 } else { 0 });
            }
        }
    }
    record.push(pocket.0 as f64 / 12_000.0);

    let inputs: Vec<f64> =
        rows.iter().flat_map(|(x, _)| x[..3].iter().map(|&x| x as f64)).collect();
    let targets: Vec<f64> = rows.iter().map(|row| row.1 as f64).collect();
    let [exact, screened] = [PerceptronRule::Pocket, PerceptronRule::ScreenedPocket].map(|rule| {
        let mut trainer = trainer(HardLimit, &[0.; 4], perceptron(rule, Batch::Rows(1)));
        let run = trainer.run(dataset(&inputs, 3, &targets), Stopping::after(3)).unwrap();
        (losses(&run), trainer.weights().to_vec())
    });
    assert_eq!(exact, (record, pocket.1.map(|w| w as f64).to_vec()));
    assert_ne!(screened.0, exact.0);
}

#[test]
fn the_averaged_rule_gives_the_mean_of_the_weights_that_met_each_row() {
    let mut trainer =
        trainer(HardLimit, &[0.; 3], perceptron(PerceptronRule::Averaged, Batch::Rows(1)));
    trainer.run(dataset(&GUIDE_INPUTS, 2, &GUIDE_TARGETS), Stopping::after(1)).unwrap();
    // Zero meets the first row, and (−2, −2, −1) the other three.
    assert_eq!(trainer.network().weights(), [-1.5, -1.5, -0.75]);
}

#[test]
fn batch_lms_reaches_its_goal() {
    let data = dataset(&GUIDE_INPUTS, 2, &GUIDE_TARGETS);
    let mut trainer = trainer(Linear, &[0.; 3], lms(0.01, Batch::All));
    let run = trainer.run(data, Stopping { goal: Some(0.1), ..Stopping::after(100) }).unwrap();
    assert_eq!((run.stop, run.epochs()), (Stop::Goal, 64));
    assert_near(&[run.history[64].loss], &[0.0999066], 5e-8);
    assert_near(trainer.network().weights(), &[-0.0615, -0.2194, 0.5899], 5e-5);
    assert_near(
        &trainer.network().predict(data.inputs).unwrap(),
        &[0.0282, 0.9672, 0.2741, 0.4320],
        5e-5,
    );
}

#[test]
fn lms_one_sample_at_a_time_and_summed() {
    let (inputs, targets) = ([1., 2., 2., 1., 2., 3., 3., 1.], [4., 5., 7., 7.]);
    let mut filter = trainer(Linear, &[0.; 3], lms(0.1, Batch::Rows(1)));
    let outputs: Vec<f64> =
        inputs.chunks(2).zip(targets).map(|(x, t)| filter.adapt(x, &[t]).unwrap()[0]).collect();
    assert_near(&outputs, &[0., 2., 6., 5.8], 1e-12);
    assert_near(filter.network().weights(), &[1.56, 1.52, 0.92], 1e-12);

    let mut summed = trainer(Linear, &[0.; 3], lms(0.01, Batch::All));
    summed.run(dataset(&inputs, 2, &targets), Stopping::after(1)).unwrap();
    assert_near(summed.network().weights(), &[0.49, 0.41, 0.23], 1e-12);
}

#[test]
fn a_delay_line_with_no_bias() {
    let taps = [2., 1., 3., 2., 4., 3.];
    let without_bias = |algorithm: Algorithm| {
        let mut network = Network::new(Layout::new(2, [(1, Linear)]), vec![0.; 3]).unwrap();
        network.hold_at_zero(0, 0, 2).unwrap();
        Trainer::new(network, algorithm.into()).unwrap()
    };
    let mut filter = without_bias(lms(0.1, Batch::Rows(1)));
    let outputs: Vec<f64> =
        taps.chunks(2).zip([3., 5., 7.]).map(|(x, t)| filter.adapt(x, &[t]).unwrap()[0]).collect();
    assert_near(&outputs, &[0., 2.4, 7.98], 1e-12);

    let mut summed = without_bias(lms(0.02, Batch::All));
    summed.run(dataset(&taps, 2, &[3., 5., 6.]), Stopping::after(1)).unwrap();
    assert_near(summed.network().weights(), &[0.9, 0.62, 0.], 1e-12);
}

#[test]
fn batch_lms_derives_the_greatest_stable_rate() {
    let data = dataset(&[1., 4., 2., 5., 3., 6.], 2, &[0.5, 1., -1.]);
    assert_near(&[max_linear_rate(data.inputs, true)], &[0.0107179], 5e-8);
    let algorithm = Algorithm::Lms(LmsOptions { batch: Batch::All, ..Default::default() });
    let mut trainer = trainer(Linear, &[0.; 3], algorithm);
    for (epochs, output) in [(499, 0.8969), (1, 0.8971)] {
        trainer.run(data, Stopping::after(epochs)).unwrap();
        assert_near(&trainer.network().predict(data.inputs.slice(0..1)).unwrap(), &[output], 5e-5);
    }
}

#[test]
fn least_squares_directly_and_recursively() {
    let taps = [1., 3., 1., 2., 1., 3., 1., 2., 1., 3., 1., 2., 3., 3., 1., 2., 3., 3.];
    for algorithm in [Algorithm::LeastSquares(()), Algorithm::Rls(RlsOptions::default())] {
        let mut line = trainer(Linear, &[0.; 2], algorithm.clone());
        line.run(dataset(&[1., 2., 3.], 1, &[2., 4.1, 5.9]), Stopping::after(1)).unwrap();
        assert_near(line.network().weights(), &[1.95, 0.1], 1e-5);

        let data = dataset(&taps, 3, &[5., 6.1, 4., 6., 6.9, 8.]);
        let mut filter = trainer(Linear, &[0.; 4], algorithm);
        filter.run(data, Stopping::after(1)).unwrap();
        let expected = [4.9824, 6.0851, 4.0189, 6.0054, 6.8959, 8.0122];
        assert_near(&filter.network().predict(data.inputs).unwrap(), &expected, 6e-5);
    }
}

#[test]
fn least_squares_shares_a_weight_among_copies_of_a_column() {
    let inputs = [1., 1., 0.1, 2., 2., 0.1, 3., 3., 0.1];
    let mut trainer = trainer(Linear, &[0.; 4], Algorithm::LeastSquares(()));
    trainer.run(dataset(&inputs, 3, &[2., 4.1, 5.9]), Stopping::after(1)).unwrap();
    assert_near(trainer.network().weights(), &[0.975, 0.975, 0., 0.1], 1e-12);
}

#[test]
fn one_step_of_backpropagation() {
    let layout = Layout::new(1, [(2, Logistic), (1, Linear)]);
    let network =
        Network::new(layout, vec![-0.27, -0.48, -0.41, -0.13, 0.09, -0.17, 0.48]).unwrap();
    let target = [1.0 + std::f64::consts::FRAC_1_SQRT_2];
    let data = dataset(&[1.], 1, &target);
    assert_near(&network.predict(data.inputs).unwrap(), &[0.446], 5e-4);
    let descent = Algorithm::Descent(DescentOptions { rate: 0.1, ..Default::default() });
    let mut trainer = Trainer::new(network, descent.into()).unwrap();
    trainer.run(data, Stopping::after(1)).unwrap();
    assert_near(
        trainer.network().weights(),
        &[-0.265, -0.475, -0.420, -0.140, 0.171, -0.0772, 0.732],
        5e-4,
    );
}
