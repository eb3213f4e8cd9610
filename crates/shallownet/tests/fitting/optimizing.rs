//! The best settings, against optima that are known on paper.

use shallownet::engine::Random;
use shallownet::{Column, Goal, Model, Optimum, Search, Settings, Table};

use super::{adaline, drawn, quick, values, with};

fn most(of: &str, require: &[&str]) -> Search {
    let require = require.iter().map(|&own| own.into()).collect();
    Search { require, ..Search::new(Goal::Maximize(of.into())) }
}

fn best<const N: usize>(found: &Optimum, names: [&str; N]) -> [f64; N] {
    names.map(|name| values(&found.table, name)[0])
}

#[track_caller]
fn assert_near<const N: usize>(found: [f64; N], expected: [f64; N], tolerance: f64) {
    let is_near = found.iter().zip(expected).all(|(own, other)| (own - other).abs() <= tolerance);
    assert!(is_near, "{found:?} is not {expected:?}");
}

fn refusal(model: &Model, search: &Search) -> String {
    model.optimize(search).unwrap_err().to_string()
}

/// 3a + 2b, for each from 0 to 10.
fn plane(cell: fn(&mut Random) -> f64) -> Model {
    let table = drawn(["a", "flow rate", "y"], 300, 1, |random| {
        let [a, b] = [cell(random), cell(random)];
        [a, b, 3.0 * a + 2.0 * b]
    });
    adaline().fit(&table).unwrap().model
}

#[test]
fn a_linear_programme_ends_at_its_vertex_and_says_what_holds_it() {
    let model = plane(|random| 10.0 * random.unit());
    let found =
        model.optimize(&most("y", &["2*a + flow rate <= 12", "a/`flow rate` >= 50%"])).unwrap();
    assert_near(best(&found, ["a", "flow rate", "prediction"]), [3.0, 6.0, 21.0], 1e-6);
    assert_eq!(found.settings[0].limits.len(), 2);
    assert!(found.notes.iter().any(|note| note.contains("2*a + flow rate <= 12")));

    // Lagrange's condition on a circle puts the point along (3, 2).
    let found = model.optimize(&most("y", &["(a - 5)^2 + (flow rate - 5)^2 = 13"])).unwrap();
    assert_near(best(&found, ["a", "flow rate"]), [8.0, 7.0], 1e-3);

    let fix = vec![("A".into(), "2.5".into())];
    let aimed = Search { fix, ..Search::new(Goal::Aim("y".into(), 20.0)) };
    assert_near(best(&model.optimize(&aimed).unwrap(), ["a", "flow rate"]), [2.5, 6.25], 1e-3);
}

#[test]
fn whole_numbers_match_enumeration() {
    let model = plane(|random| random.below(11) as f64);
    for (a, b, limit) in [(7, 5, 43), (9, 4, 50), (5, 4, 38), (11, 7, 61)] {
        let all = (0..=10).flat_map(|x| (0..=10).map(move |y| (x, y)));
        let expected = all.filter(|(x, y)| a * x + b * y < limit).map(|(x, y)| 3 * x + 2 * y).max();
        let search = most("y", &[&format!("{a}*a + {b}*flow rate < {limit}")]);
        let [x, y, found] =
            best(&model.optimize(&search).unwrap(), ["a", "flow rate", "prediction"]);
        assert_near([x.fract(), y.fract(), found], [0.0, 0.0, expected.unwrap().into()], 1e-9);
    }
    let half = most("y", &["a = 2.5"]);
    assert!(refusal(&model, &half).contains("a = 2.5"));
    assert!(model.optimize(&Search { continuous: vec!["a".into()], ..half }).is_ok());
}

#[test]
fn a_mixture_keeps_its_sum_and_a_ratio_its_parts() {
    let table = drawn(["heat", "a", "b", "c", "heat per a", "y"], 200, 2, |random| {
        let (parts, heat) = ([(); 3].map(|()| 0.05 + random.unit()), 1.0 + random.unit());
        let [a, b, c] = parts.map(|part| 100.0 * part / parts.iter().sum::<f64>());
        [heat, a, b, c, heat / a, a * b / 100.0 + c / 10.0 + heat + random.within(0.1)]
    });
    let model = quick().fit(&table).unwrap().model;
    for explore in [false, true] {
        let found = model.optimize(&Search { explore, count: Some(3), ..most("y", &[]) }).unwrap();
        for row in 0..3 {
            let [heat, a, b, c, ratio] =
                ["heat", "a", "b", "c", "heat per a"].map(|name| values(&found.table, name)[row]);
            assert_near([a + b + c, ratio * a], [100.0, heat], 1e-6);
        }
    }
    let found = model.optimize(&most("y", &[])).unwrap();
    assert!(found.settings[0].estimate.lower < Some(found.settings[0].value));
    assert_eq!(model.predict(&found.table).unwrap().note(0), None);

    let impossible = most("y", &["a >= 60", "heat >= 1.2", "b >= 60"]);
    let error = refusal(&model, &impossible);
    assert!(
        error.contains(r#""a >= 60" and "b >= 60""#) && error.contains("a + b + c = 100"),
        "{error}"
    );
    assert!(model.optimize(&Search { extrapolate: true, ..impossible }).is_ok());
}

#[test]
fn it_stays_among_the_rows_where_their_ranges_do_not() {
    // An L, whose empty corner would be best.
    let table = drawn(["a", "b", "y"], 600, 3, |random| {
        let (long, short) = (random.unit(), 0.15 * random.unit());
        let [a, b] = if random.unit() < 0.5 { [long, short] } else { [short, long] };
        [a, b, a + b + random.within(0.01)]
    });
    let model = quick().fit(&table).unwrap().model;
    let found = model.optimize(&Search { count: Some(2), ..most("y", &[]) }).unwrap();
    assert!(found.settings[0].value < 1.5 && found.settings[0].value >= found.settings[1].value);
    assert_eq!(model.predict(&found.table).unwrap().notes().len(), 0);
    let free = model.optimize(&Search { extrapolate: true, ..most("y", &[]) }).unwrap();
    assert_near(best(&free, ["a", "b"]), [1.0, 1.0], 0.02);
}

#[test]
fn it_chooses_categories_and_meets_other_targets() {
    let tools = ["steel", "carbide", "diamond"];
    let mut row = 0;
    let table = drawn(["speed", "finish", "cost"], 240, 4, |random| {
        let (speed, tool) = (random.unit(), f64::from(row % 3));
        row += 1;
        [speed, tool + 2.0 * speed, 4.0 * tool + 3.0 * speed]
    });
    let table = with(table, Column::categories("tool", (0..240).map(|row| tools[row % 3])));
    let model = Settings { targets: vec!["finish".into(), "cost".into()], ..adaline() };
    let model = model.fit(&table).unwrap().model;
    for (required, tool, speed) in
        [("cost <= 6.4", "carbide", 0.8), ("cost <= 10.7", "diamond", 0.9)]
    {
        let found = model.optimize(&most("finish", &[required])).unwrap();
        assert_eq!(found.settings[0].inputs["tool"], tool);
        assert_near(best(&found, ["speed"]), [speed], 1e-3);
    }
    let found = model.optimize(&most("finish", &["tool != diamond"])).unwrap();
    assert_eq!(found.settings[0].inputs["tool"], "carbide");
}

#[test]
fn either_class_can_be_made_likely() {
    let table = drawn(["dose", "dead"], 200, 5, |random| {
        let dose = random.unit();
        [dose, f64::from(dose + random.within(0.4) > 0.5)]
    });
    let model = quick().fit(&table).unwrap().model;
    let dose = |goal| best(&model.optimize(&Search::new(goal)).unwrap(), ["dose"]);
    assert_near(dose(Goal::Aim("dead=1".into(), 0.5)), [0.5], 0.06);
    assert!(
        dose(Goal::Maximize("p_0".into()))[0] < 0.15 && dose(Goal::Maximize("1".into()))[0] > 0.85
    );
    assert!(refusal(&model, &most("dead", &[])).contains("name one of them"));
}

#[test]
fn exploring_finds_a_peak_that_the_first_rows_missed() {
    let height = |a: f64, b: f64| (-8.0 * ((a - 0.8).powi(2) + (b - 0.25).powi(2))).exp();
    let first = drawn(["a", "b"], 10, 6, |random| [0.5 * random.unit(), random.unit()]);
    let [mut a, mut b] = ["a", "b"].map(|name| values(&first, name).to_vec());
    let range = Vec::from(["a", "b"].map(|name| (name.into(), ["0".into(), "1".into()])));
    let heights =
        |a: &[f64], b: &[f64]| Vec::from_iter(a.iter().zip(b).map(|(&a, &b)| height(a, b)));
    for _ in 0..4 {
        let columns = [("a", a.clone()), ("b", b.clone()), ("y", heights(&a, &b))];
        let table = Table::new(columns.map(|(name, cells)| Column::numbers(name, cells)).into());
        let search = Search { explore: true, range: range.clone(), ..most("y", &[]) };
        let batch = quick().fit(&table.unwrap()).unwrap().model.optimize(&search).unwrap().table;
        let [x, y] = ["a", "b"].map(|name| values(&batch, name));
        assert!((0..5).all(|i| (0..i).all(|j| (x[i] - x[j]).hypot(y[i] - y[j]) > 0.099)));
        a.extend(x);
        b.extend(y);
    }
    assert!(heights(&a, &b).iter().any(|&own| own > 0.97));
}

#[test]
fn what_cannot_be_done_is_refused_by_name() {
    let model = plane(|random| 10.0 * random.unit());
    let deep = "(".repeat(100_000);
    for (required, expected) in [
        (&["y >= 80"][..], r#"meets "y >= 80" within"#),
        (&["a >= 6", "y >= 1", "a <= 5"], r#"meets "a >= 6" and "a <= 5" together"#),
        (&["flow rat <= 1"], r#"did you mean "flow rate"?"#),
        (&["a + <= 1"], "expected a number or a column"),
        (&["a + 1"], "expected <=, >= or ="),
        (&["ln(-1 - a) <= 1"], "no setting meets"),
        (&[&deep], "nested too deeply"),
    ] {
        let error = refusal(&model, &most("y", required));
        assert!(error.contains(expected), "{error}");
    }
    assert!(refusal(&model, &Search { explore: true, ..most("y", &[]) }).contains("unsure"));

    let mut older: serde_json::Value = serde_json::from_str(&model.to_json()).unwrap();
    older.as_object_mut().unwrap().remove("summary");
    let older = Model::from_json(older.to_string()).unwrap();
    assert!(refusal(&older, &most("y", &[])).contains("train it again"));
    assert!(older.optimize(&Search { extrapolate: true, ..most("y", &[]) }).is_ok());
}

/// Six alloys of two families. Each is used within its own band of heat, and both add to y.
fn alloys(rows: usize, seed: u64, are_tied: bool) -> Model {
    let table = drawn(["a", "f", "heat", "y"], rows, seed, |random| {
        let alloy = random.below(6);
        let [family, band] =
            [(); 2].map(|()| if are_tied { alloy } else { random.below(6) } as f64);
        let (family, heat) = ((family / 3.0).floor(), 10.0 * (band + random.unit()));
        [alloy as f64, family, heat, heat + 5.0 * family + alloy as f64 + 0.1 * random.normal()]
    });
    let named = |name: &str, of: &str| {
        let names = values(&table, of).iter().map(|code| format!("{of}{code}"));
        Column::new(name, shallownet::Values::Categories(names.collect()))
    };
    let numbers = table.columns()[2..].iter().cloned();
    let columns = [named("alloy", "a"), named("family", "f")].into_iter().chain(numbers);
    adaline().fit(&Table::new(columns.collect()).unwrap()).unwrap().model
}

#[test]
fn a_category_keeps_the_company_that_it_had() {
    let search = |name: &str, label: &str| Search {
        fix: vec![(name.into(), label.into())],
        ..most("y", &[])
    };
    let model = Model::from_json(alloys(300, 0, true).to_json()).unwrap();
    for (name, label, alloy, top) in [("alloy", "a1", "a1", 20.0), ("family", "f0", "a2", 30.0)] {
        let found = model.optimize(&search(name, label)).unwrap();
        let inputs = &found.settings[0].inputs;
        assert_eq!([&inputs["alloy"], &inputs["family"]], [alloy, "f0"]);
        assert_near(best(&found, ["heat"]), [top + 1.5], 2.5);
    }
    let far = model.optimize(&Search { extrapolate: true, ..search("alloy", "a1") }).unwrap();
    assert!(best(&far, ["heat"])[0] > 59.0);

    for (seed, rows) in (0..10).zip([40, 60, 100, 300].into_iter().cycle()) {
        let found = alloys(rows, seed, false).optimize(&search("alloy", "a1")).unwrap();
        assert!(!found.settings[0].limits.iter().any(|own| own.contains("went with")), "{seed}");
    }
}
