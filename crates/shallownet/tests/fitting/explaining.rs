//! Contributions against Shapley's formula, slopes against differences, and known Sobol indices.

use std::f64::consts::PI;

use shallownet::{Activation, Column, Explaining, Model, ModelKind, Rows, Settings, Table, Values};

use super::{adaline, drawn, quick, values, with};

fn network(hidden: &[usize], epochs: usize) -> Settings {
    Settings {
        hidden: Some(hidden.into()),
        epochs: Some(epochs),
        folds: Some(0),
        ..Settings::default()
    }
}

/// Shapley's own sum over every coalition.
fn enumerated(model: &Model, row: &[f64], background: &[Vec<f64>]) -> Vec<f64> {
    let inputs = row.len();
    let worth = |set: usize| {
        let mixed = |other: &Vec<f64>| {
            Vec::from_iter((0..inputs).map(|at| [other[at], row[at]][set >> at & 1]))
        };
        let rows = Vec::from_iter(background.iter().flat_map(mixed));
        model.outputs(Rows::new(&rows, inputs).unwrap()).unwrap().iter().sum::<f64>()
            / background.len() as f64
    };
    let worths = Vec::from_iter((0..1 << inputs).map(worth));
    let factorial = |count: usize| (1..=count).product::<usize>() as f64;
    let value = |input: usize| {
        let gain = |set: usize| {
            let size = set.count_ones() as usize;
            (worths[set | 1 << input] - worths[set])
                * factorial(size)
                * factorial(inputs - size - 1)
        };
        (0..1 << inputs).filter(|set| set >> input & 1 == 0).map(gain).sum::<f64>()
            / factorial(inputs)
    };
    (0..inputs).map(value).collect()
}

/// The greatest error of the contributions, as a share of the greatest of them.
fn error_of_contributions<const N: usize>(names: [&str; N]) -> f64 {
    let table = drawn(names, 400, 1, |random| {
        let mut row = [(); N].map(|()| random.within(1.0));
        row[N - 1] =
            row[..N - 1].chunks(3).map(|own| own[0] + 2.0 * own.iter().product::<f64>()).sum();
        row
    });
    let model = network(&[16], 15).fit(&table).unwrap().model;
    let cells =
        |row: usize| Vec::from_iter(names[..N - 1].iter().map(|name| values(&table, name)[row]));
    let others = Vec::from_iter(1..=32);
    let options = Explaining { background: Some(table.take(&others)), ..Explaining::default() };
    let found = model.explain(&table.take(&[0]), &options).unwrap().rows.remove(0);
    assert!(
        (found.contributions.iter().sum::<f64>() + found.baseline - found.prediction).abs() < 1e-10
    );
    let expected = enumerated(&model, &cells(0), &Vec::from_iter(others.into_iter().map(cells)));
    let errors = expected.iter().zip(&found.contributions).map(|(a, b)| (a - b).abs());
    errors.fold(0.0, f64::max) / expected.iter().fold(0.0, |most, own| own.abs().max(most))
}

#[test]
fn contributions_match_enumeration() {
    assert!(error_of_contributions(["a", "b", "c", "d", "e", "f", "g", "h", "y"]) < 1e-10);
    assert!(error_of_contributions(["a", "y"]) < 1e-10);
    let sampled = error_of_contributions([
        "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "y",
    ]);
    assert!(sampled < 0.02, "{sampled}");
}

#[test]
fn a_line_is_explained_from_the_means_of_its_whole_columns() {
    let (colours, mut row) = (["blue", "green", "red", "red"], 0);
    let table = drawn(["mass", "y"], 200, 2, |random| {
        let mass = 1000.0 * random.unit().powi(3);
        row += 1;
        [mass, 0.02 * mass + [0.0, 4.0, 10.0, 10.0][(row - 1) % 4]]
    });
    let table = with(table, Column::categories("colour", (0..200).map(|row| colours[row % 4])));
    let model = Model::from_json(adaline().fit(&table).unwrap().model.to_json()).unwrap();
    let found = model.explain(&table.take(&[1]), &Explaining::default()).unwrap().rows.remove(0);
    let masses = values(&table, "mass");
    let expected = [4.0 - 6.0, 0.02 * (masses[1] - masses.iter().sum::<f64>() / 200.0)];
    assert!(
        found.contributions.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9),
        "{found:?}"
    );
}

#[test]
fn slopes_match_finite_differences() {
    let rows = drawn(["a", "b", "day", "y", "class"], 400, 3, |random| {
        let (a, b, day) =
            (50.0 * random.unit(), random.within(0.01), 19_000.0 + random.below(200) as f64);
        let y = ((a / 10.0).sin() + 150.0 * b + (day * 2.0 * PI / 7.0).cos() + f64::from(a > 30.0))
            .exp();
        [a, b, day, y, y.ln().clamp(0.0, 2.0).round()]
    });
    let moved = |name: &str, by: f64| {
        let column = |own: &Column| {
            let cells =
                values(&rows, &own.name).iter().map(|cell| cell + by * f64::from(own.name == name));
            let kind = if own.name == "day" { Values::Dates } else { Values::Numbers };
            Column::new(&own.name, kind(cells.collect()))
        };
        Table::new(rows.columns().iter().map(column).collect()).unwrap()
    };
    let silu = Settings { activation: Some(Activation::Silu), ..network(&[8, 8], 20) };
    let radial =
        Settings { model: Some(ModelKind::Rbf), hidden: Some(vec![20]), ..Settings::default() };
    for (settings, [target, other]) in
        [(quick(), ["y", "class"]), (radial, ["y", "class"]), (silu, ["class", "y"])]
    {
        let (targets, ignore) = (vec![target.into()], vec![other.into()]);
        let settings = Settings { targets, ignore, unordered: true, ..settings };
        let (model, few) = (settings.fit(&moved("", 0.0)).unwrap().model, Vec::from_iter(0..21));
        let target = (target == "class").then(|| "0".into());
        let options = Explaining { slopes: true, target, ..Explaining::default() };
        let found = model.explain(&moved("", 0.0).take(&few), &options).unwrap();
        for (at, (name, step)) in [("a", 0.01), ("b", 4e-6), ("day", 2e-3)].into_iter().enumerate()
        {
            let [up, down] =
                [step, -step].map(|by| model.predict(&moved(name, by).take(&few)).unwrap());
            let expected = |row: usize| (up.outputs(row)[0] - down.outputs(row)[0]) / (2.0 * step);
            let size = few.iter().map(|&row| expected(row).abs()).fold(0.0, f64::max);
            let is_near = |&&row: &&usize| {
                (found.rows[row].slopes.as_ref().unwrap()[at] - expected(row)).abs() < 2e-3 * size
            };
            // A difference may straddle a kink.
            assert!(
                few.iter().filter(is_near).count() >= 19,
                "{name} of {}",
                model.origin().description
            );
        }
    }
}

#[test]
fn ishigamis_indices_are_the_known_ones() {
    let table = drawn(["a", "b", "c", "y"], 2000, 4, |random| {
        let [a, b, c] = [(); 3].map(|()| random.within(PI));
        [a, b, c, a.sin() + 7.0 * b.sin().powi(2) + 0.1 * c.powi(4) * a.sin()]
    });
    let found = network(&[24], 60).fit(&table).unwrap().model.sensitivity(None).unwrap();
    for (own, [first, total]) in
        found.sobol.iter().zip([[0.3139, 0.5576], [0.4424, 0.4424], [0.0, 0.2437]])
    {
        assert!((own.first - first).abs() < 0.03 && (own.total - total).abs() < 0.03, "{own:?}");
    }
    let pair = found.interaction.unwrap();
    assert!(pair.inputs == ["a", "c"] && (pair.share - 0.2437).abs() < 0.03);
}

#[test]
fn the_file_holds_no_row() {
    let table = drawn(["a", "b", "y"], 20, 5, |random| [(); 3].map(|()| random.unit()));
    let file = quick().fit(&table).unwrap().model.to_json();
    let (_, summary) = file.split_once("\"summary\"").unwrap();
    let (levels, _) = summary.split_once("\"posterior\"").unwrap();
    assert!(
        ["a", "b", "y"]
            .iter()
            .flat_map(|own| values(&table, own))
            .all(|cell| !levels.contains(&cell.to_string()[..12]))
    );
}
