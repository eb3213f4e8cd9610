//! Which rows are taken for repeats, and which tables for logs.

use shallownet::engine::Seed;
use shallownet::{Column, Fit, Settings, Table, Values};

use crate::simulation::{World, dated, retargeted, sorted, walk};
use crate::{adaline, drawn, quick, unseen, values, with};

fn world() -> World {
    World::new(Seed(2))
}

fn is_log(fit: &Fit) -> bool {
    fit.unseen.as_ref().unwrap().ordered
}

fn inputs(fit: &Fit) -> Vec<&str> {
    fit.model.encoder().inputs.iter().map(|input| input.name.as_str()).collect()
}

/// The share of the experiments whose rows are not all in one fold.
fn parted(table: &Table, experiment: impl Fn(usize) -> usize) -> f64 {
    let unseen = adaline().fit(table).unwrap().unseen.unwrap();
    let mut pairs: Vec<_> =
        unseen.table_rows.iter().map(|&row| experiment(row)).zip(unseen.folds).collect();
    pairs.sort_unstable();
    let all: Vec<_> = pairs.chunk_by(|a, b| a.0 == b.0).collect();
    all.iter().filter(|own| own.iter().any(|pair| pair.1 != own[0].1)).count() as f64
        / all.len() as f64
}

#[test]
fn repeats_share_a_fold_wherever_they_are_in_the_file() {
    for (rows, repeats, jitter) in
        [(180, 3, 0.0), (180, 3, 0.02), (600, 20, 0.02), (6000, 2, 0.002)]
    {
        let (heaps, count) = (world().repeats(rows, repeats, jitter), rows / repeats);
        assert!(parted(&heaps, |row| row / repeats) < 0.02, "{rows} rows in heaps");
        let rounds = Vec::from_iter((0..rows).map(|row| row % count * repeats + row / count));
        assert!(parted(&heaps.take(&rounds), |row| row % count) < 0.02, "{rows} rows in rounds");
    }
}

#[test]
fn a_column_that_only_numbers_the_repeats_does_not_part_them() {
    let number = Column::numbers("run", (0..180).map(|row| f64::from(row % 3)));
    let table = with(world().repeats(180, 3, 0.0), number);
    assert_eq!(parted(&table, |row| row / 3), 0.0);
    // If it does bear on the target, it is a setting.
    assert!(parted(&retargeted(&table, |row, y| y + (row % 3) as f64), |row| row / 3) > 0.5);
}

#[test]
fn nor_do_several_such_columns_beside_measured_inputs() {
    let mut world = world();
    for jitter in [0.0, 0.01] {
        let operator = Column::categories("operator", (0..240).map(|row| ["Ana", "Bo"][row % 2]));
        let trial = Column::numbers("trial", (0..240).map(|row| f64::from(row / 2 % 2)));
        let table = with(with(world.repeats(240, 4, jitter), operator), trial);
        let rounds = Vec::from_iter((0..240).map(|row| row % 60 * 4 + row / 60));
        assert!(parted(&table.take(&rounds), |row| row % 60) < 0.02, "{jitter}");

        let mut room = |name| Column::numbers(name, (0..240).map(|_| world.random.normal()));
        let table = with(with(table, room("warmth")), room("damp"));
        assert!(parted(&table, |row| row / 4) < 0.02, "{jitter}");
    }
}

#[test]
fn rows_that_share_one_rounded_input_are_no_repeats() {
    let table = drawn(["length", "width", "height", "y"], 300, 0, |random| {
        let size = random.normal();
        let [width, height, y] = [0.5, 0.5, 0.2].map(|noise| size + noise * random.normal());
        [(10.0 * size).round() / 10.0, width, height, y]
    });
    for table in [sorted(&table, "length"), table] {
        assert_eq!(adaline().fit(&table).unwrap().unseen.unwrap().method, "5 folds");
    }
}

#[test]
fn a_fine_sweep_at_each_of_a_few_settings_has_no_repeats() {
    // Wear moves every reading a little, and the speed moves them all a lot.
    for seed in 0..5 {
        let mut rows = 0..;
        let table = drawn(["a", "b", "c", "y"], 9 * 26 * 26, seed, |_| {
            let row = rows.next().unwrap();
            let [speed, one, other] = [row % 9, row / 9 % 26, row / 9 / 26].map(f64::from);
            let (one, other) = (0.002 * speed.powi(2) * one, 0.002 * speed.powi(2) * other);
            [speed + one / 2.0, speed + other / 2.0, speed + (one - other) / 4.0, one]
        });
        let mut random = Seed(seed).random();
        let kept = Vec::from_iter((0..table.rows()).filter(|_| random.unit() < 0.9));
        assert_eq!(adaline().fit(&table.take(&kept)).unwrap().unseen.unwrap().method, "5 folds");
    }
}

#[test]
fn few_discrete_inputs_will_come_again() {
    let effect = |cell: usize| Seed(cell as u64).random().normal();
    let level = |name, of: fn(usize) -> usize| {
        Column::categories(name, (0..240).map(move |row| format!("level {}", of(row))))
    };
    let target =
        Column::numbers("y", (0..240).map(|row| effect(row % 12) + 0.1 * effect(100 + row)));
    // Crossed, and nested as machines are in lines.
    for second in [level("b", |row| row % 4), level("b", |row| row % 12)] {
        let table = Table::new(vec![level("a", |row| row % 3), second, target.clone()]).unwrap();
        assert!(unseen(&quick().fit(&table).unwrap()) < 0.13);
    }
}

#[test]
fn no_class_is_held_out_whole() {
    let class = |row: usize| {
        if row == 7 {
            "lone"
        } else if row >= 90 {
            "late"
        } else {
            ["a", "b"][row % 2]
        }
    };
    let mut columns = world().independent(100).into_columns();
    columns.push(Column::categories("class", (0..100).map(class)));
    columns.push(Column::numbers("batch", (0..100).map(|row| f64::from(row / 10))));
    let (table, usual) =
        (Table::new(columns).unwrap(), Settings { targets: vec!["class".into()], ..adaline() });
    for recipe in [
        usual.clone(),
        Settings { ordered: true, ..usual.clone() },
        Settings { group: Some("batch".into()), ..usual },
    ] {
        let unseen = recipe.fit(&table).unwrap().unseen.unwrap();
        for fold in 0..5 {
            let tested = |name: &str| {
                let rows = unseen.table_rows.iter().zip(&unseen.folds);
                rows.filter(|&(&row, &own)| own == fold && class(row) == name).count()
            };
            assert!(tested("lone") == 0 && tested("late") < 10);
        }
    }
}

#[test]
fn a_clock_shows_a_log_and_is_no_input() {
    let (log, mut world) = (world().log(300, 0.0, walk), world());
    let counter = |name, step: f64| {
        with(log.clone(), Column::numbers(name, (0..300).map(|row| step * f64::from(row))))
    };
    let backwards = dated(log.clone()).take(&Vec::from_iter((0..300).rev()));
    let tables = [
        ("date", dated(log.clone())),
        ("date", backwards),
        ("date", world.shuffled(&dated(log.clone()))),
        ("time (s)", counter("time (s)", 0.5)),
        ("reading", counter("reading", 1.0)),
    ];
    for (clock, table) in tables {
        let fit = quick().fit(&table).unwrap();
        assert!(is_log(&fit) && !inputs(&fit).contains(&clock), "{clock}");
        assert!(fit.notes.iter().any(|note| note.contains("later rows")));
        let times = table.column(clock).unwrap();
        let (Values::Numbers(times) | Values::Dates(times)) = &times.values else { panic!() };
        let is_later =
            |&row: &usize| times.iter().filter(|&&time| time < times[row]).count() >= 150;
        assert!(fit.unseen.unwrap().table_rows.iter().all(is_later));
    }
    let kept = Settings { keep: vec!["date".into()], ..quick() }.fit(&dated(log.clone())).unwrap();
    let shuffled = Settings { unordered: true, ..quick() }.fit(&dated(log)).unwrap();
    assert!(is_log(&kept) && inputs(&kept).contains(&"date"));
    assert!(!is_log(&shuffled) && inputs(&shuffled).contains(&"date"));
}

#[test]
fn a_trend_or_a_season_that_holds_stays() {
    let features = |drift: fn(usize) -> f64| {
        let fit = quick().fit(&dated(world().log(400, 0.0, |_, row, _| drift(row)))).unwrap();
        let mut names = fit.model.encoder().feature_names();
        names.retain(|name| name.contains("date"));
        names
    };
    assert_eq!(features(|row| row as f64 / 100.0), ["date"]);
    assert_eq!(features(|row| f64::from(row % 7 < 2)), ["cos(2π·date/7)", "sin(2π·date/7)"]);
}

#[test]
fn a_log_needs_no_clock() {
    for memory in [0.0, 0.95] {
        assert!(is_log(&quick().fit(&world().log(300, memory, walk)).unwrap()));
    }
    let part = |name, of: fn(usize) -> usize| {
        Column::numbers(name, (0..300).map(move |row| of(row) as f64))
    };
    let spread = with(world().log(300, 0.0, walk), part("day", |row| 1 + row % 30));
    assert!(is_log(&quick().fit(&with(spread, part("month", |row| 1 + row / 30))).unwrap()));

    let turns = Vec::from_iter((0..300).map(|row| row % 3 * 100 + row / 3));
    let machines = world().log(300, 0.0, |level, _, random| 0.97 * level + 0.3 * random.normal());
    assert!(is_log(&quick().fit(&machines.take(&turns)).unwrap()));

    let states = world().log(400, 0.95, walk);
    let classes = retargeted(&states, |_, y| f64::from(y > values(&states, "y")[200]));
    assert!(is_log(&quick().fit(&classes).unwrap()));
}

#[test]
fn a_sorted_table_is_no_log() {
    let (rows, mut step) = (world().independent(300), 0.0);
    let curve = drawn(["time", "y"], 200, 0, |random| {
        step += 0.05;
        [step, f64::sin(step) + 0.05 * random.normal()]
    });
    let mut cell = 0;
    let grid = drawn(["time", "heat", "y"], 400, 0, |_| {
        let (time, heat) = (f64::from(cell / 20), f64::from(cell % 20));
        cell += 1;
        [time, heat, (time / 4.0).sin() * (heat / 5.0).cos()]
    });
    let by_class = retargeted(&sorted(&rows, "y"), |row, _| (row / 100) as f64);
    for table in [sorted(&rows, "x0"), sorted(&rows, "y"), curve, grid, by_class.clone()] {
        let fit = quick().fit(&table).unwrap();
        assert!(!is_log(&fit) && fit.ignored.is_empty(), "{:?}", table.names());
    }
    // Where classes were gathered one after another, the date would give them away.
    let fit = quick().fit(&dated(by_class)).unwrap();
    assert!(!is_log(&fit) && !inputs(&fit).contains(&"date"));
}

#[test]
fn a_row_that_breaks_a_mixtures_sum_or_lies_in_a_hole_is_noted_and_doubted() {
    let mixture = |rows, seed| {
        drawn(["a", "b", "c", "y"], rows, seed, |random| {
            let parts = [(); 3].map(|()| -(1.0 - random.unit()).ln());
            let [a, b, c] = parts.map(|part| 100.0 * part / parts.iter().sum::<f64>());
            [a, b, c, a * b / 100.0 + random.normal()]
        })
    };
    let ring = |rows, seed| {
        drawn(["a", "b", "c", "y"], rows, seed, |random| {
            let angle = random.within(std::f64::consts::PI);
            let [a, b] = [angle.cos(), angle.sin()].map(|own| 10.0 * own + 0.3 * random.normal());
            [a, b, a + b + random.normal(), a + 0.1 * b * b + random.normal()]
        })
    };
    let cases: [(&dyn Fn(usize, u64) -> Table, _); 2] =
        [(&mixture, [50.0, 50.0, 40.0]), (&ring, [0.0; 3])];
    for (draw, stranger) in cases {
        let model = quick().fit(&draw(400, 0)).unwrap().model;
        let mut predictor = model.predictor().with_interval(0.9).unwrap();
        let usual = predictor.predict(&draw(1000, 1)).unwrap();
        let row =
            ["a", "b", "c"].into_iter().zip(stranger).map(|(name, x)| Column::numbers(name, [x]));
        let odd = predictor.predict(&Table::new(row.collect()).unwrap()).unwrap();
        let width = |ends: Option<(f64, f64)>| ends.map_or(0.0, |(low, high)| high - low);
        let mean_width = (0..1000).map(|row| width(usual.interval(row, 0))).sum::<f64>() / 1000.0;
        assert!(usual.notes().filter(|(_, note)| note.contains("unlike")).count() <= 10);
        assert!(odd.note(0).unwrap().contains("unlike the training rows"));
        assert!(width(odd.interval(0, 0)) > 1.5 * mean_width);
    }
}
