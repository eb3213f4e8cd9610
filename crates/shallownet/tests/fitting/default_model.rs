//! What the default model chooses.

use shallownet::{Column, Effort, Fit, Rows, Score, Settings, Table};

use crate::{drawn, quick, unseen, values, with};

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

/// A step in each of two long-tailed inputs, with noise of 0.1.
fn stairs(rows: usize, seed: u64) -> Table {
    drawn(["a", "b", "c", "y"], rows, seed, |random| {
        let [a, b, c] = [(); 3].map(|()| (2.0 * random.normal()).exp());
        [a, b, c, f64::from(a > 0.1) - f64::from(b > 0.05 && a < 3.0) + 0.1 * random.normal()]
    })
}

#[test]
fn thresholds_in_a_long_tail_are_found() {
    let model = quick().fit(&stairs(1200, 0)).unwrap().model;
    let error = model.evaluate(&stairs(2000, 1)).unwrap().score.headline();
    assert!(error < 0.15, "{error}");
}

#[test]
fn a_distilled_network_keeps_its_budget_and_its_score_foretells() {
    let fit = Settings { max_weights: Some(600), ..quick() }.fit(&stairs(1200, 0)).unwrap();
    let fresh = fit.model.evaluate(&stairs(4000, 1)).unwrap().score.headline();
    let description = &fit.model.origin().description;
    assert!(description.contains("distilled") && fit.model.parameters() <= 600, "{description}");
    assert!((0.75..1.15).contains(&(fresh / unseen(&fit))), "{fresh} {}", unseen(&fit));
}

/// Each of 600 sites adds `size` times a normal amount of its own. The noise is 1.
fn sites(rows: usize, size: f64, seed: u64) -> Table {
    let table = drawn(["code", "x", "y"], rows, seed, |random| {
        let (code, x) = (random.below(600), random.within(2.0));
        let effect = size * shallownet::engine::Seed(code as u64).random().normal();
        [code as f64, x, x + effect + random.normal()]
    });
    let names = values(&table, "code").iter().map(|code| format!("site {code}"));
    let site = Column::categories("site", names);
    with(Table::new(table.into_columns().split_off(1)).unwrap(), site)
}

#[test]
fn many_categories_are_looked_up_and_a_rows_own_target_flatters_no_score() {
    // With five rows of each, an effect's posterior variance is 1 / (1/4 + 5), and more on average.
    for (size, least, most) in [(2.0, 1.05, 1.25), (0.0, 0.95, 1.05)] {
        let fit = quick().fit(&sites(3000, size, 0)).unwrap();
        let fresh = fit.model.evaluate(&sites(4000, size, 1)).unwrap().score.headline();
        assert!(fit.model.encoder().width() < 5);
        assert!((least..most).contains(&fresh), "{size}: {fresh}");
        assert!((0.9..1.06).contains(&(fresh / unseen(&fit))), "{size}: {fresh} {}", unseen(&fit));
    }
}

#[test]
fn far_more_columns_than_rows_get_a_line() {
    let mut random = shallownet::engine::Seed(0).random();
    let y: Vec<f64> = (0..12).map(|_| random.normal()).collect();
    let column = |at| {
        Column::numbers(format!("x{at}"), y.iter().map(|y| y + random.normal()).collect::<Vec<_>>())
    };
    let mut columns: Vec<Column> = (0..3000).map(column).collect();
    columns.push(Column::numbers("y", y));
    let fit = quick().fit(&Table::new(columns).unwrap()).unwrap();
    assert!(fit.model.neurons().is_some() && unseen(&fit) < 0.2, "{}", unseen(&fit));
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

#[test]
fn the_best_effort_averages_races_on_a_noisy_table() {
    let table = stairs(120, 0);
    let by = |effort, threads| Settings { effort: Some(effort), threads: Some(threads), ..quick() };
    let [normal, best] = [Effort::Normal, Effort::Best].map(|own| by(own, 1).fit(&table).unwrap());
    assert!(best.model.parameters() > normal.model.parameters());
    // The score is the first race's, so no later race has chosen anything by it.
    assert_eq!(unseen(&best), unseen(&normal));
    // Shares that did not sum to one would scale every prediction.
    let fresh = stairs(2000, 1);
    let error = |fit: &Fit| fit.model.evaluate(&fresh).unwrap().score.headline();
    assert!(error(&best) < 1.03 * error(&normal), "{} {}", error(&best), error(&normal));
    assert_eq!(error(&by(Effort::Best, 2).fit(&table).unwrap()), error(&best));
}
