//! The line-search methods, and the parts of the loss that only some callers ask for.

use shallownet_core::Activation::*;
use shallownet_core::*;

use crate::conformance::{INPUTS, problem};
use crate::{assert_near, dataset};

/// Conjugate directions reach a quadratic's minimum in about one step for each weight, where
/// steepest descent would take thousands.
#[test]
fn each_solves_an_ill_conditioned_quadratic_in_few_steps() {
    let (mut inputs, _) = problem(50);
    inputs.iter_mut().enumerate().for_each(|(i, x)| *x *= 3f64.powi((i % INPUTS) as i32));
    let truth = [1.0, -2.0, 0.5, 3.0, -1.0];
    let line = |x: &[f64]| x.iter().zip(truth).map(|(x, w)| x * w).sum::<f64>() + truth[INPUTS];
    let targets: Vec<f64> = inputs.chunks(INPUTS).map(line).collect();
    let cubic = SearchOptions::from(LineSearch::Cubic);
    for algorithm in [
        Algorithm::FletcherReeves(cubic),
        Algorithm::PolakRibiere(cubic),
        Algorithm::PowellBeale(cubic),
        Algorithm::OneStepSecant(cubic),
        Algorithm::Bfgs(cubic),
        Algorithm::Bfgs(LineSearch::Backtracking.into()),
    ] {
        let network = Network::new(Layout::new(INPUTS, [(1, Linear)]), vec![0.0; 5]).unwrap();
        let mut trainer = Trainer::new(network, algorithm.clone().into()).unwrap();
        let run = trainer.run(dataset(&inputs, INPUTS, &targets), Stopping::after(60)).unwrap();
        assert!(
            run.history.last().unwrap().loss < 1e-10,
            "{algorithm:?}: {:?}",
            run.history.last()
        );
        assert_near(trainer.network().weights(), &truth, 1e-4);
    }
}

#[test]
fn weighted_targets_and_decaying_biases_match_finite_differences() {
    let (inputs, targets) = problem(20);
    let weights: Vec<f64> = (0..40).map(|cell| (cell % 3) as f64).collect();
    let [values, weights] = [&targets, &weights].map(|cells| Rows::new(cells, 2).unwrap());
    let data = Dataset {
        targets: Targets::Weighted { values, weights },
        ..dataset(&inputs, INPUTS, &targets)
    };
    for output in [Logistic, Softmax] {
        for loss in [Loss::SquaredError, Loss::AbsoluteError, Loss::CrossEntropy] {
            let layout = Layout::new(INPUTS, [(3, Tanh), (2, output)]);
            let network = Network::initial(layout, Init::Uniform(0.6), Seed(1)).unwrap();
            let mut at = network.weights().to_vec();
            let training =
                Training { loss, decay: 0.1, ..Algorithm::Scg(Default::default()).into() };
            let trainer = Trainer::new(network, training).unwrap().decaying_biases();
            let (mut objective, mut gradient) = (trainer.loss_on(data).unwrap(), at.clone());
            objective.loss_and_gradient(&at, &mut gradient).unwrap();
            for (index, slope) in gradient.into_iter().enumerate() {
                let [up, down, _] = [1e-6, -2e-6, 1e-6].map(|step| {
                    at[index] += step;
                    objective.loss(&at).unwrap()
                });
                assert!(((up - down) / 2e-6 - slope).abs() < 1e-7, "{output:?} {loss:?} {index}");
            }
        }
    }
}
