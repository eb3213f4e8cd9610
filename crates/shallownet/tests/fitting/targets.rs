//! Slips, long tails, limits and levels.

use shallownet::engine::Seed;
use shallownet::{Bounds, Column, Model, Score, Settings, Table, Task};

use crate::simulation::{World, dated, retargeted};
use crate::{adaline, drawn, quick, unseen, validated_on, values, with};

fn at(model: &Model, name: &str, cell: f64) -> (f64, Option<String>) {
    let said = model.predict(&Table::new(vec![Column::numbers(name, [cell])]).unwrap()).unwrap();
    (said.outputs(0)[0], said.note(0).map(str::to_owned))
}

#[test]
fn slips_of_every_size_are_named_and_spoil_nothing() {
    let clean = retargeted(&World::new(Seed(1)).independent(300), |_, y| y + 10.0);
    let slipped = retargeted(&clean, |row, y| match row {
        4 | 200 => 9999.0,
        50 => 10.0 * y,
        120 => y / 10.0,
        299 => -y,
        _ => y,
    });
    let best = unseen(&quick().fit(&clean).unwrap());
    // In a log, the first of them are never held out.
    for table in [slipped.clone(), dated(slipped.clone())] {
        let fit = quick().fit(&table).unwrap();
        assert_eq!(fit.suspects, [5, 51, 121, 201, 300]);
        assert!(unseen(&fit) < 1.25 * best, "{} and {best}", unseen(&fit));
        let held_out = fit.unseen.unwrap();
        assert!(held_out.with_suspects.unwrap().headline() > 500.0);
        assert_eq!(held_out.without_suspects.unwrap(), held_out.score);
    }
    // A named method is that method, on every row.
    let named = adaline().fit(&slipped).unwrap();
    assert!(named.suspects.contains(&5) && named.train.rows() == 300 && unseen(&named) > 500.0);
}

#[test]
fn a_slip_in_a_validation_table_is_named_and_chooses_nothing() {
    let mut world = World::new(Seed(1));
    let (table, other) = (world.independent(150), world.independent(60));
    let fit = |other| validated_on(other, &quick()).fit(&table).unwrap();
    let slipped = fit(retargeted(&other, |row, y| if row == 5 { 9999.0 } else { y }));
    assert!(unseen(&slipped) < 1.1 * unseen(&fit(other)) && slipped.notes[0].contains("row 6"));
}

#[test]
fn rare_claims_among_zeros_are_no_slips() {
    for seed in 0..10 {
        let claims = drawn(["x", "y"], 400, seed, |random| {
            [random.unit(), f64::from(random.unit() < 0.07) * (7.0 + random.normal()).exp()]
        });
        let suspects = quick().fit(&claims).unwrap().suspects;
        assert!(suspects.len() <= 1, "{seed}: {suspects:?}");
    }
}

#[test]
fn a_straight_calibration_gets_its_line_between_the_standards() {
    for levels in [&[1.0, 10.0, 100.0, 1000.0][..], &[0.0, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0]]
    {
        let (top, mut lines) = (levels[levels.len() - 1], 0);
        for seed in 0..10 {
            let mut standards = levels.iter().flat_map(|&level| [level; 4]);
            let table = drawn(["x", "y"], 4 * levels.len(), seed, |random| {
                let level = standards.next().unwrap();
                [level / top + 0.005 * random.normal(), level]
            });
            let fit = quick().fit(&table).unwrap();
            assert!(unseen(&fit) < 0.02 * top);
            lines += usize::from((at(&fit.model, "x", 0.7).0 / top - 0.7).abs() < 0.01);
        }
        assert!(lines >= 9, "{lines}");
    }
}

#[test]
fn a_long_tail_and_a_rare_regime_are_learnt() {
    let prices = |rows, seed| {
        drawn(["area", "rank", "y"], rows, seed, |random| {
            let (area, rank) = (random.normal(), random.within(1.0));
            [area, rank, 1e5 * (1.2 * area + rank * rank + 0.1 * random.normal()).exp()]
        })
    };
    let (fit, fresh) = (quick().fit(&prices(400, 0)).unwrap(), prices(1000, 1));
    let said = fit.model.predict(&fresh).unwrap();
    let ratios =
        said.all_outputs().iter().zip(values(&fresh, "y")).map(|(said, actual)| said / actual);
    let near = ratios.filter(|ratio| (0.7..1.4).contains(ratio)).count();
    assert!(fit.suspects.is_empty() && fit.model.origin().description.contains("log scale"));
    assert!(near > 900, "{near}");

    // Six rows surge, wherever they fall among the folds.
    let mut places = (0..300).map(|row| f64::from(row * 77 % 300) + 0.5);
    let surge = drawn(["x", "y"], 300, 0, |random| {
        let x = places.next().unwrap() / 300.0;
        [x, x + 0.05 * random.normal() + if x > 0.98 { 40.0 } else { 0.0 }]
    });
    let fit = quick().fit(&surge).unwrap();
    let (said, suspects) = (at(&fit.model, "x", 0.995).0, &fit.suspects);
    assert!(suspects.is_empty() && said > 30.0, "{said} {suspects:?}");
}

#[test]
fn an_amount_stops_at_zero_and_a_line_goes_on() {
    let rain = drawn(["x", "y"], 100, 0, |random| {
        let x = random.within(2.0);
        [x, (x + 0.8 * random.normal()).max(0.0)]
    });
    let model = quick().fit(&rain).unwrap().model;
    let said = model.predictor().with_interval(0.9).unwrap().predict(&rain).unwrap();
    assert!((0..100).all(|row| said.interval(row, 0).unwrap().0 >= 0.0));
    assert!(
        Settings { bounds: Some(Bounds::NONE), ..quick() }
            .fit(&rain)
            .unwrap()
            .model
            .bounds()
            .is_empty()
    );

    for offset in [32.0, 0.0] {
        let celsius = || (0..=60).map(f64::from);
        let columns = vec![
            Column::numbers("c", celsius()),
            Column::numbers("f", celsius().map(|c| 1.8 * c + offset)),
        ];
        let table = Table::new(columns).unwrap();
        assert!(
            (at(&quick().fit(&table).unwrap().model, "c", -40.0).0 + 72.0 - offset).abs() < 1e-9
        );

        let model =
            Settings { bounds: ":100".parse().ok(), ..adaline() }.fit(&table).unwrap().model;
        assert_eq!(
            at(&model, "c", 59.0),
            (100.0, Some("f: the prediction was held at its limit of 100".into()))
        );
        assert_eq!(at(&model, "c", 20.0).1, None);
    }
}

#[test]
fn levels_of_an_amount_are_a_quantity_and_numbered_classes_are_not() {
    let task = |levels: &[f64], blur: f64| {
        let mut row = 0;
        let table = drawn(["x", "y"], 12 * levels.len(), 0, |random| {
            row += 1;
            [levels[row % levels.len()] + blur * random.normal(), levels[row % levels.len()]]
        });
        adaline().fit(&table).unwrap().model.target().task()
    };
    assert_eq!(task(&[0.0, 10.0, 20.0, 50.0, 100.0], 40.0), Task::Regress);
    assert_eq!(task(&[0.0, 1.0, 2.0, 3.0, 4.0, 5.0], 0.02), Task::Regress);
    assert_eq!(task(&[25.0, 37.0, 50.0], 1.0), Task::Regress);
    assert_eq!(task(&[1.0, 2.0, 3.0, 5.0, 6.0, 7.0], 0.5), Task::Classify);
    assert_eq!(task(&[0.0, 1.0, 2.0], 0.02), Task::Classify);
    assert_eq!(task(&[200.0, 301.0, 404.0, 500.0], 200.0), Task::Classify);
}

#[test]
fn a_column_named_like_an_id_stays_only_if_it_predicts() {
    let mut world = World::new(Seed(0));
    let counted = with(world.independent(100), Column::numbers("id", (0..100).map(f64::from)));
    let bump = retargeted(&counted, |row, y| y + 4.0 * f64::from((30..70).contains(&row)));
    let is_kept = |table: &Table| adaline().fit(table).unwrap().ignored.is_empty();
    assert!(
        is_kept(&world.shuffled(&bump)) && !is_kept(&world.shuffled(&counted)) && !is_kept(&bump)
    );
}

#[test]
fn a_calibrations_reading_is_no_leak() {
    let table = drawn(["reading", "room", "y"], 60, 0, |random| {
        let y = 100.0 * random.unit();
        [y / 100.0 + 0.002 * random.normal(), 20.0 + random.normal(), y]
    });
    assert_eq!(quick().fit(&table).unwrap().notes, []);
}

#[test]
fn a_threshold_finds_the_share_of_a_rare_class_that_was_asked_for() {
    let faults = |rows, seed, rare: f64| {
        drawn(["x", "idle", "y"], rows, seed, |random| {
            let is_fault = random.unit() < 0.08;
            [
                random.normal() + 1.5 * f64::from(is_fault),
                random.normal(),
                if is_fault { rare } else { 1.0 - rare },
            ]
        })
    };
    for rare in [0, 1] {
        let fit =
            Settings { recall: Some(0.8), ..quick() }.fit(&faults(2500, 0, rare as f64)).unwrap();
        let model = Model::from_json(fit.model.to_json()).unwrap();
        let Score::Classification(fresh) =
            model.evaluate(&faults(20_000, 1, rare as f64)).unwrap().score
        else {
            panic!("not a classification")
        };
        // Two unit normals 1.5 apart have an AUC of Φ(1.5 / √2), and the others' recall is Φ(1.5 − 0.84).
        assert!(
            (fresh.auc.unwrap() - 0.856).abs() < 0.015 && fresh.positive == Some(rare.to_string())
        );
        assert!((fresh.per_class[rare].recall.unwrap() - 0.8).abs() < 0.06);
        assert!((fresh.per_class[1 - rare].recall.unwrap() - 0.745).abs() < 0.07);
        let held_out = fit.unseen.unwrap();
        assert!(held_out.beats_guessing && held_out.importance[0].0 == "x");
        assert_eq!(held_out.measure, shallownet::Measure::LogLoss);
    }
}
