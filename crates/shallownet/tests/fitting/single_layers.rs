//! Perceptrons and ADALINE on tables.

use shallownet::{
    Column, ModelKind, Obstacle, Scale, Settings, Start, Stop, Table, Task, TrainerName,
};

use crate::{adaline, drawn};

fn perceptron() -> Settings {
    Settings { model: Some(ModelKind::Perceptron), folds: Some(0), ..Settings::default() }
}

fn along_a_line(classes: &[&str]) -> Table {
    let x = Column::numbers("x", (0..classes.len()).map(|row| row as f64 / 2.0));
    Table::new(vec![x, Column::categories("class", classes)]).unwrap()
}

#[test]
fn the_default_perceptron_soon_leaves_a_noisy_table_near_its_best_plane() {
    let noisy = |rows, seed| {
        drawn(["a", "b", "c", "y"], rows, seed, |random| {
            let [a, b, c] = [(); 3].map(|()| random.normal());
            [a, b, c, f64::from(a + 0.5 * random.normal() > 0.0)]
        })
    };
    let fit = perceptron().fit(&noisy(20_000, 0)).unwrap();
    assert!(fit.run.stop == Stop::Inseparable && fit.run.epochs() < 30, "{}", fit.run.epochs());
    // The plane a = 0 is wrong for atan(0.5) / π of the rows.
    let right = fit.model.evaluate(&noisy(50_000, 1)).unwrap().score.headline();
    assert!(right > 1.0 - 0.5f64.atan() / std::f64::consts::PI - 0.006, "{right}");
}

#[test]
fn the_default_perceptron_copes_with_wild_units_and_reports_raw_weights() {
    let table = drawn(["grams", "metres", "y"], 300, 0, |random| {
        let (a, b) = (random.within(1.0), random.within(1.0));
        [5e4 + 1e3 * a, 1e-4 * b, f64::from(a + b > 0.2)]
    });
    let fit = perceptron().fit(&table).unwrap();
    assert_eq!((fit.run.stop, fit.train.headline()), (Stop::Converged, 1.0));
    let (neurons, [grams, metres, y]) = (
        fit.model.neurons().unwrap(),
        ["grams", "metres", "y"].map(|name| crate::values(&table, name)),
    );
    let net = |row: usize| {
        neurons.weights[0][0] * grams[row] + neurons.weights[0][1] * metres[row] + neurons.bias[0]
    };
    assert!((0..300).all(|row| f64::from(net(row) >= 0.0) == y[row]));
}

#[test]
fn competing_neurons_learn_a_class_that_lies_between_two_others() {
    let fit = perceptron()
        .fit(&along_a_line(&["low", "low", "middle", "middle", "high", "high"]))
        .unwrap();
    assert_eq!((fit.run.stop, fit.train.headline()), (Stop::Converged, 1.0));
}

#[test]
fn two_tangled_classes_among_many_are_named() {
    let fit = perceptron().fit(&along_a_line(&["a", "a", "b", "c", "b"])).unwrap();
    let Some(Obstacle::Inseparable { classes, witness }) = fit.obstacle else { panic!("no proof") };
    assert_eq!((fit.run.stop, classes.as_str()), (Stop::Inseparable, "\"b\" from \"c\""));
    assert_eq!(
        witness.iter().map(|own| (own.row, own.share)).collect::<Vec<_>>(),
        [(3, 0.5), (4, 1.0), (5, 0.5)]
    );
}

#[test]
fn every_linear_trainer_finds_the_plane_at_its_defaults() {
    let table = drawn(["a", "b", "y"], 200, 0, |random| {
        let (a, b) = (1000.0 + 50.0 * random.normal(), 0.01 * random.normal());
        [a, b, 0.1 * a - 300.0 * b + 7.0]
    });
    for trainer in
        [TrainerName::Lms, TrainerName::Nlms, TrainerName::Rls, TrainerName::LeastSquares]
    {
        let neurons = Settings { trainer: Some(trainer), ..adaline() }
            .fit(&table)
            .unwrap()
            .model
            .neurons()
            .unwrap();
        let found = [neurons.weights[0][0], neurons.weights[0][1], neurons.bias[0]];
        assert!(
            found.iter().zip([0.1, -300.0, 7.0]).all(|(a, b)| (a / b - 1.0).abs() < 1e-5),
            "{trainer}: {found:?}"
        );
    }
}

#[test]
fn starting_weights_and_goals_are_in_raw_units_under_any_scaling() {
    let table = drawn(["x", "y"], 50, 0, |random| {
        let x = 100.0 + 10.0 * random.normal();
        [x, 30.0 * x]
    });
    let lms = Settings {
        trainer: Some(TrainerName::Lms),
        task: Some(Task::Regress),
        scale: Scale::Standard,
        ..adaline()
    };
    let start =
        Settings { init: Some(Start::Weights(vec![2.0, -5.0])), epochs: Some(0), ..lms.clone() };
    let neurons = start.fit(&table).unwrap().model.neurons().unwrap();
    assert!((neurons.weights[0][0] - 2.0).abs() < 1e-9 && (neurons.bias[0] + 5.0).abs() < 1e-9);

    let fit = Settings { goal: Some(4.0), ..lms }.fit(&table).unwrap();
    assert!(fit.run.stop == Stop::Goal && (0.5..=2.0).contains(&fit.train.headline()));
}
