//! What the default model chooses.

use shallownet::{Column, Rows, Score, Settings, Table};

use crate::{drawn, quick, unseen, values};

fn ripple(rows: usize, seed: u64) -> Table {
    drawn(["a", "idle", "b", "y"], rows, seed, |random| {
        let [a, idle, b] = [(); 3].map(|()| random.within(2.0));
        [a, idle, b, 3.0 * (1.5 * a).sin() + b * b / 2.0 + 0.05 * random.normal()]
    })
}

#[test]
fn a_straight_line_gets_a_linear_model() {
    let table = drawn(["x", "y"], 30, 0, |random| {
        let x = random.within(5.0);
        [x, 2.0 * x + 1.0]
    });
    let neurons = quick().fit(&table).unwrap().model.neurons().unwrap();
    assert!((neurons.weights[0][0] - 2.0).abs() < 1e-9 && (neurons.bias[0] - 1.0).abs() < 1e-9);
}

#[test]
fn a_curve_is_fitted_down_to_its_noise_and_inputs_are_ranked() {
    let fit = quick().fit(&ripple(300, 0)).unwrap();
    assert!(fit.model.evaluate(&ripple(500, 1)).unwrap().score.headline() < 0.07);
    let held_out = fit.unseen.unwrap();
    assert_eq!(
        held_out.importance.iter().map(|(name, _)| name).collect::<Vec<_>>(),
        ["a", "b", "idle"]
    );
    assert!(held_out.importance[2].1.abs() < 0.02 && held_out.linear.unwrap() > 1.0);
}

#[test]
fn a_budget_of_weights_is_kept() {
    for (most, error) in [(4, 1.5), (30, 0.2), (400, 0.08)] {
        let fit = Settings { max_weights: Some(most), ..quick() }.fit(&ripple(300, 0)).unwrap();
        assert!(fit.model.parameters() <= most && unseen(&fit) < error, "{most}: {}", unseen(&fit));
    }
}

#[test]
fn with_no_folds_it_still_learns() {
    let fit = Settings { folds: Some(0), ..quick() }.fit(&ripple(300, 0)).unwrap();
    assert!(
        fit.unseen.is_none() && fit.model.evaluate(&ripple(500, 1)).unwrap().score.headline() < 0.1
    );
}

#[test]
fn a_whole_truth_table_gets_the_simplest_model_that_fits_it() {
    let fit = |inputs: u32, rule: fn(u32) -> bool| {
        let bit = |at: u32| {
            Column::numbers(
                format!("b{at}"),
                (0..1 << inputs).map(|row: u32| f64::from(row >> at & 1)),
            )
        };
        let output = Column::numbers("y", (0..1 << inputs).map(|row| f64::from(rule(row))));
        let fit = quick()
            .fit(&Table::new((0..inputs).map(bit).chain([output]).collect()).unwrap())
            .unwrap();
        assert!(fit.train.headline() == 1.0 && fit.unseen.is_none());
        assert!(fit.notes.iter().any(|note| note.contains("no score on unseen rows")));
        fit.model
    };
    assert!(fit(5, |row| row.count_ones() >= 3).neurons().is_some());
    assert!(fit(4, |row| row == 15).neurons().is_some());
    assert!(fit(6, |row| row.count_ones() % 2 == 1).parameters() < 150);
}

#[test]
fn several_targets_count_alike_whatever_their_units() {
    let table = drawn(["x", "large", "small"], 100, 0, |random| {
        let x = random.within(2.0);
        [x, 1e6 * x, 1e-3 * x * x]
    });
    let fit =
        Settings { targets: vec!["large".into(), "small".into()], ..quick() }.fit(&table).unwrap();
    let Score::Regression(score) = fit.unseen.unwrap().score else { panic!("not a regression") };
    assert!(score.per_target.iter().all(|own| own.errors.r2.unwrap() > 0.999));
}

#[test]
fn arrays_give_the_model_that_their_table_does() {
    let table = ripple(100, 0);
    let columns = ["a", "idle", "b"].map(|name| values(&table, name));
    let matrix: Vec<f64> = (0..100).flat_map(|row| columns.map(|column| column[row])).collect();
    let targets = Table::new(vec![table.column("y").unwrap().clone()]).unwrap();
    let (recipe, rows) = (quick().resolve().unwrap(), Rows::new(&matrix, 3).unwrap());
    let from_arrays = recipe.fit_arrays(rows, &targets, &()).unwrap();
    assert!(from_arrays.model.computations().eq(recipe.fit(&table).unwrap().model.computations()));
}

#[test]
fn four_noisy_points_get_a_line_and_four_on_an_arch_get_a_curve() {
    let fit = |y: [f64; 4]| {
        let columns = vec![Column::numbers("x", [1.0, 2.0, 3.0, 4.0]), Column::numbers("y", y)];
        quick().fit(&Table::new(columns).unwrap()).unwrap()
    };
    let line = fit([2.3, 3.6, 6.9, 7.5]).model.neurons().unwrap();
    assert!((line.weights[0][0] - 1.89).abs() < 1e-9 && (line.bias[0] - 0.35).abs() < 1e-9);
    assert!(fit([0.1, 2.0, 2.1, 0.0]).train.headline() < 0.2);
}
