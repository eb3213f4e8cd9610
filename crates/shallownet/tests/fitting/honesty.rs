//! Scores, intervals and probabilities against what is known of made-up data.

use shallownet::{Column, Error, Score, Settings, Table, Task, TrainerName};

use crate::simulation::retargeted;
use crate::{adaline, drawn, quick, unseen, validated_on, values, with};

fn noise(rows: usize, seed: u64) -> Table {
    drawn(["a", "b", "c", "d", "y"], rows, seed, |random| [(); 5].map(|()| random.normal()))
}

#[test]
fn pure_noise_scores_no_better_than_a_guess() {
    for recipe in [quick(), Settings { trainer: Some(TrainerName::Lm), ..Settings::default() }] {
        let ratio = |seed| {
            let fit = recipe.fit(&noise(80, seed)).unwrap();
            unseen(&fit) / fit.unseen.unwrap().guess
        };
        let mean = (0..10).map(ratio).sum::<f64>() / 10.0;
        assert!(mean > 0.995, "{mean}");
    }
}

#[test]
fn copies_of_a_row_share_a_fold() {
    let copies = noise(60, 0).take(&(0..300).map(|row| row % 60).collect::<Vec<_>>());
    let fit = quick().fit(&copies).unwrap();
    assert!(unseen(&fit) > 0.9 * fit.unseen.unwrap().guess);
}

#[test]
fn a_named_specimens_rows_stay_together() {
    // Each row of a specimen has another age, which matters, so its rows are no repeats.
    let (specimens, age) = (noise(60, 0), |row: usize| (row / 60) as f64);
    let table = specimens.take(&(0..300).map(|row| row % 60).collect::<Vec<_>>());
    let table = retargeted(&table, |row, y| y + 0.2 * age(row));
    let table = with(table, Column::numbers("age", (0..300).map(age)));
    let table =
        with(table, Column::categories("specimen", (0..300).map(|row| format!("s{}", row % 60))));
    let apart = Settings { ignore: vec!["specimen".into()], ..quick() }.fit(&table).unwrap();
    let together = Settings { group: Some("specimen".into()), ..quick() }.fit(&table).unwrap();
    assert!(unseen(&apart) < 0.6 && unseen(&together) > 0.9 * together.unseen.unwrap().guess);
}

/// The slope turns half-way, which only a model that had seen the later rows could know.
#[test]
fn ordered_rows_are_scored_from_the_past_alone() {
    let mut time = 0;
    let table = drawn(["x", "y"], 200, 0, |random| {
        time += 1;
        let x = random.normal();
        [x, if time <= 100 { x } else { -x }]
    });
    let held_out = Settings { ordered: true, ..adaline() }.fit(&table).unwrap().unseen.unwrap();
    assert!(held_out.table_rows.len() == 100 && held_out.table_rows.iter().all(|&row| row >= 100));
    for (&row, output) in
        held_out.table_rows.iter().zip(&held_out.outputs).filter(|&(&row, _)| row < 120)
    {
        assert!((output - values(&table, "x")[row]).abs() < 1e-9);
    }
}

#[test]
fn a_validation_table_is_scored_and_never_trained_on() {
    let line = |rows, seed, offset: f64| {
        drawn(["x", "y"], rows, seed, |random| {
            let x = random.normal();
            [x, x + offset]
        })
    };
    for recipe in [adaline(), quick()] {
        let fit = validated_on(line(30, 1, 2.5), &recipe).fit(&line(50, 0, 0.0)).unwrap();
        assert_eq!((fit.train.rows(), fit.unseen.as_ref().unwrap().score.rows()), (50, 30));
        // A model that had trained on those rows would have closed three eighths of their offset.
        // It is large, so that choosing a network which happens to lean that way closes little.
        assert!((2.3..3.0).contains(&unseen(&fit)), "{}", unseen(&fit));
    }
}

#[test]
fn a_row_weight_is_worth_that_many_copies() {
    let table = noise(30, 0);
    let weighted = with(table.clone(), Column::numbers("w", (0..30).map(|row| f64::from(row % 3))));
    let copies = table.take(&(0..30).flat_map(|row| vec![row; row % 3]).collect::<Vec<_>>());
    let by_weight = Settings { row_weight: Some("w".into()), ..adaline() }
        .fit(&weighted)
        .unwrap()
        .model
        .neurons()
        .unwrap();
    let by_copies = adaline().fit(&copies).unwrap().model.neurons().unwrap();
    assert!(
        by_weight.weights[0].iter().zip(&by_copies.weights[0]).all(|(a, b)| (a - b).abs() < 1e-12)
    );
}

#[test]
fn balance_finds_the_rare_class() {
    let table = drawn(["x", "y"], 600, 0, |random| {
        let rare = f64::from(random.unit() < 0.05);
        [random.normal() + 1.5 * rare, rare]
    });
    for recipe in
        [quick(), adaline(), Settings { trainer: Some(TrainerName::Lbfgs), ..Settings::default() }]
    {
        let [plain, balanced] = [false, true].map(|balance| {
            match (Settings { balance, ..recipe.clone() }).fit(&table).unwrap().train {
                Score::Classification(score) => score.per_class[1].recall.unwrap(),
                Score::Regression(_) => panic!("not a classification"),
            }
        });
        assert!(plain < 0.4 && balanced > 0.6, "{plain} {balanced}");
    }
}

#[test]
fn an_input_that_gives_the_target_away_is_named() {
    let table = noise(100, 0);
    let table = with(
        table.clone(),
        Column::numbers("invoice", values(&table, "y").iter().map(|y| 1.2 * y + 3.0)),
    );
    let notes = adaline().fit(&table).unwrap().notes;
    assert!(notes.len() == 1 && notes[0].starts_with("\"invoice\" alone"), "{notes:?}");
}

#[test]
fn intervals_cover_and_widen_with_the_noise_and_beyond_the_data() {
    let fan = |rows, seed| {
        drawn(["x", "z", "y"], rows, seed, |random| {
            let (x, z) = (random.within(2.0), random.unit());
            [x, z, x.sin() + (0.05 + 0.5 * z) * random.normal()]
        })
    };
    let (model, test) = (quick().fit(&fan(1000, 0)).unwrap().model, fan(4000, 1));
    let mut predictor = model.predictor().with_interval(0.9).unwrap();
    let said = predictor.predict(&test).unwrap();
    let covers = |&row: &usize| {
        said.interval(row, 0)
            .is_some_and(|(low, high)| (low..=high).contains(&values(&test, "y")[row]))
    };
    let covered = (0..4000).filter(covers).count() as f64 / 4000.0;
    assert!((0.87..=0.94).contains(&covered), "{covered}");

    let probes = Table::new(vec![
        Column::numbers("x", [0.0, 0.0, 9.0]),
        Column::numbers("z", [0.1, 0.9, 0.1]),
    ])
    .unwrap();
    let said = predictor.predict(&probes).unwrap();
    let [quiet, loud, beyond] =
        [0, 1, 2].map(|row| said.interval(row, 0).map(|(low, high)| high - low).unwrap());
    assert!(loud > 2.0 * quiet && beyond > loud, "{quiet} {loud} {beyond}");
}

#[test]
fn too_few_rows_for_a_level_is_said() {
    let model = adaline().fit(&noise(12, 0)).unwrap().model;
    assert!(model.predictor().with_interval(0.9).is_ok());
    assert!(matches!(
        model.predictor().with_interval(0.95),
        Err(Error::IntervalRows { needed: 19, rows: 12, .. })
    ));
}

#[test]
fn probabilities_are_near_the_true_ones() {
    let chance = |a: f64, b: f64| 1.0 / (1.0 + (-2.0 * a * b).exp());
    let coins = |rows, seed| {
        drawn(["a", "b", "y"], rows, seed, |random| {
            let (a, b) = (random.normal(), random.normal());
            [a, b, f64::from(random.unit() < chance(a, b))]
        })
    };
    let (model, test) = (
        Settings { task: Some(Task::Classify), ..quick() }.fit(&coins(2000, 0)).unwrap().model,
        coins(1000, 1),
    );
    let said = model.predict(&test).unwrap();
    let miss = |row: usize| {
        (said.outputs(row)[0] - chance(values(&test, "a")[row], values(&test, "b")[row])).abs()
    };
    let mean_miss = (0..1000).map(miss).sum::<f64>() / 1000.0;
    assert!(mean_miss < 0.04, "{mean_miss}");
}
