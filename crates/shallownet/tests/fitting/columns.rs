//! Which columns are used, and what is made of them.

use shallownet::engine::Threads;
use shallownet::{Column, Inputs, Settings, Table, Target, Task, Values};

use crate::{adaline, drawn, quick, unseen, values, with};

fn plane(rows: usize) -> Table {
    drawn(["a", "y"], rows, 0, |random| {
        let a = random.normal();
        [a, 2.0 * a + 0.01 * random.normal()]
    })
}

fn reason(table: &Table, recipe: &Settings) -> Option<String> {
    recipe.fit(table).unwrap().ignored.pop().map(|(_, reason)| reason.to_string())
}

#[test]
fn constants_go_whatever_their_rounding_and_tiny_scales_stay() {
    let judged = |cell: fn(usize) -> f64| {
        reason(&with(plane(40), Column::numbers("c", (0..40).map(cell))), &quick())
    };
    assert_eq!(judged(|row| [0.3, 0.1 + 0.2][row % 2]).unwrap(), "constant");
    assert_eq!(judged(|_| f64::NAN).unwrap(), "empty");
    assert_eq!(judged(|row| 1e9 + 1e-3 * (row % 7) as f64), None);

    let tiny = drawn(["x", "y"], 40, 0, |random| {
        [1e-170, 1.0].map({
            let x = random.normal();
            move |scale| scale * x
        })
    });
    assert!(unseen(&adaline().fit(&tiny).unwrap()) < 1e-12);
}

#[test]
fn counters_go_if_they_are_ids_and_stay_if_they_are_quantities() {
    let classes = Column::categories("class", (0..40).map(|row| if row < 20 { "a" } else { "b" }));
    let sorted = Table::new(vec![plane(40).columns()[0].clone(), classes]).unwrap();
    let judged = |table: &Table, name| {
        reason(&with(table.clone(), Column::numbers(name, (1..=40).map(f64::from))), &adaline())
    };
    for name in ["Id", "sampleID", "No.", "index", "编号", "Unnamed: 0"] {
        assert_eq!(
            [judged(&plane(40), name), judged(&sorted, name)],
            [Some("row id".into()), Some("row id".into())],
            "{name}"
        );
    }
    for name in ["x", "time (s)", "Day", "x1", "voltage", "flow (l/min)"] {
        assert_eq!([judged(&plane(40), name), judged(&sorted, name)], [None, None], "{name}");
    }
    assert_eq!([judged(&plane(40), "lfd"), judged(&sorted, "lfd")], [None, Some("row id".into())]);

    let with_holes = Column::numbers("1", (1..54).filter(|id| id % 4 != 0).map(f64::from));
    assert_eq!(reason(&with(sorted, with_holes), &adaline()).unwrap(), "row id");

    let numbered = with(plane(40), Column::numbers("id", (1..=40).map(f64::from)));
    assert_eq!(reason(&numbered, &Settings { keep: vec!["id".into()], ..adaline() }), None);
}

#[test]
fn free_text_goes() {
    let remarks = Values::from_labels((0..40).map(|row| format!("remark {row}")).collect());
    assert!(
        reason(&with(plane(40), Column::new("remarks", remarks)), &adaline())
            .unwrap()
            .contains("free text")
    );
}

#[test]
fn a_gap_that_carries_news_is_marked() {
    let table = drawn(["x", "y"], 100, 0, |random| {
        let x = random.normal();
        if random.unit() < 0.2 { [f64::NAN, 50.0 + 1e-3 * x] } else { [x, x] }
    });
    assert!(unseen(&adaline().fit(&table).unwrap()) < 1e-3);
}

#[test]
fn dates_give_their_day_of_the_week() {
    let days: Vec<f64> = (19_000..19_140).map(f64::from).collect();
    let sales = Column::numbers(
        "sales",
        days.iter().map(|day| 0.01 * day + (day * std::f64::consts::TAU / 7.0 + 1.0).sin()),
    );
    let table = Table::new(vec![Column::new("date", Values::Dates(days)), sales]).unwrap();
    assert!(unseen(&adaline().fit(&table).unwrap()) < 1e-6);
}

#[test]
fn the_task_is_guessed_from_the_target() {
    let target = |columns: &[&[f64]]| {
        let names: Vec<String> = (0..columns.len()).map(|at| format!("d{at}")).collect();
        let targets = names
            .iter()
            .zip(columns)
            .map(|(name, cells)| Column::numbers(name, cells.iter().copied()));
        let table = with(
            Table::new(targets.collect()).unwrap(),
            Column::numbers("x", [0.1, 0.5, 0.2, 0.9, 0.7, 0.3]),
        );
        Settings { targets: names, ..quick() }.fit(&table).unwrap().model.target().clone()
    };
    assert_eq!(target(&[&[10., 2., 10., 2., -1., -1.]]).classes().unwrap(), ["-1", "2", "10"]);
    assert_eq!(target(&[&[1., 2., 3., 3., 2., 4.]]).task(), Task::Regress);
    assert_eq!(target(&[&[0.5, 0.5, 0.5, 0.5, 0.5, 1.5]]).task(), Task::Classify);
    assert!(matches!(
        target(&[&[1., 0., 1., 0., 1., 0.], &[0., 1., 0., 1., 0., 1.]]),
        Target::OneHot { .. }
    ));
    assert!(matches!(
        target(&[&[1., 0., 1., 0., 1., 0.], &[1., 1., 0., 1., 0., 0.]]),
        Target::Flags { .. }
    ));
}

#[test]
fn awkward_shapes_train() {
    let lonely = Column::categories(
        "class",
        (0..30).map(|row| if row == 0 { "rare" } else { ["a", "b"][row % 2] }),
    );
    let table = Table::new(vec![plane(30).columns()[0].clone(), lonely]).unwrap();
    assert_eq!(quick().fit(&table).unwrap().model.target().classes().unwrap().len(), 3);

    let mut random = shallownet::engine::Seed(1).random();
    let mut wide = plane(12).into_columns();
    let y = values(&plane(12), "y").to_vec();
    (0..300).for_each(|at| {
        wide.insert(0, Column::numbers(format!("w{at}"), y.iter().map(|y| y + random.normal())))
    });
    let fit = quick().fit(&Table::new(wide).unwrap()).unwrap();
    assert!(unseen(&fit) < 0.3 * fit.unseen.unwrap().guess);

    for rows in 2..10 {
        assert!(quick().fit(&plane(rows)).unwrap().train.rows() == rows);
    }
}

#[test]
fn numbers_are_not_guessed_to_be_dates() {
    let days = Column::new("day", Values::Dates((19_000..19_020).map(f64::from).collect()));
    let model = adaline().fit(&with(plane(20), days)).unwrap().model;
    let on = |day: f64| model.predict(&with(plane(1), Column::numbers("day", [day])));
    // A spreadsheet's number for the first of those days.
    assert!(on(44_569.0).unwrap_err().to_string().contains("convert them to dates"));
    assert!(on(f64::NAN).unwrap().note(0).unwrap().contains("gap"));
}

#[test]
fn answers_are_written_in_either_precision_where_there_is_room() {
    let (model, table) = (adaline().fit(&plane(20)).unwrap().model, plane(50_000));
    let (inputs, threads) = (Inputs::Table(&table), Threads::new(Some(2)));
    let (mut doubles, mut singles) = (vec![0.0f64; 49_000], vec![0.0f32; 49_000]);
    model.predictor().write(inputs, 1000..50_000, &mut doubles, &threads).unwrap();
    model.predictor().write(inputs, 1000..50_000, &mut singles, Threads::ONE).unwrap();
    assert_eq!(doubles, model.predict(&table).unwrap().all_outputs()[1000..]);
    assert!(
        doubles.iter().zip(singles).all(|(own, single)| (own - f64::from(single)).abs() < 1e-5)
    );
    for rows in [0..100, 0..50_000, 2000..51_000] {
        assert!(model.predictor().write(inputs, rows, &mut doubles, Threads::ONE).is_err());
    }
}

#[test]
fn a_note_gives_just_enough_digits_to_tell_a_value_from_the_range() {
    let note = |offset: f64, cell: f64| {
        let column = Column::numbers("c", (0..20).map(|row| offset + f64::from(row % 3) / 3.0));
        let model = adaline().fit(&with(plane(20), column)).unwrap().model;
        let row = with(plane(1), Column::numbers("c", [cell]));
        model.predict(&row).unwrap().note(0).unwrap().to_owned()
    };
    assert_eq!(
        note(0.0, 10.0 / 3.0),
        "c: 3.33333 is far outside the training range, 0 to 0.666667"
    );
    assert_eq!(
        note(1e7, 1e7 + 5.0),
        "c: 10000005 is far outside the training range, 10000000 to 10000001"
    );
}
