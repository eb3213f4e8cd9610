//! Radial networks and LVQ.

use shallownet::engine::Seed;
use shallownet::{Column, Model, ModelKind, Rows, Scale, Settings, Table, Task};

fn by(model: ModelKind) -> Settings {
    Settings { model: Some(model), unordered: true, ..Settings::default() }
}

/// Random points of the square from −1 to 1, with a target that may draw on a third random number.
fn square(rows: usize, seed: u64, target: impl Fn([f64; 3]) -> f64) -> Table {
    let mut random = Seed(seed).random();
    let points: Vec<[f64; 3]> = (0..rows).map(|_| [(); 3].map(|()| random.within(1.0))).collect();
    let column = |name, value: &dyn Fn([f64; 3]) -> f64| {
        Column::numbers(name, points.iter().map(|&own| value(own)))
    };
    Table::new(vec![column("a", &|own| own[0]), column("b", &|own| own[1]), column("y", &target)])
        .unwrap()
}

#[test]
fn one_unit_finds_the_bump_that_made_the_rows() {
    let bump = |x: f64| 1.0 + 3.0 * 0.5f64.powf(((x - 7.0) / 2.0).powi(2));
    let x = || (0..21).map(f64::from);
    let table = Table::new(vec![Column::numbers("x", x()), Column::numbers("y", x().map(bump))]);
    let settings = Settings {
        hidden: Some(vec![1]),
        spread: Some(2.0),
        decay: Some(0.0),
        scale: Scale::None,
        ..by(ModelKind::Rbf)
    };
    let model = settings.fit(&table.unwrap()).unwrap().model;
    let said = model.outputs(Rows::new(&[8.3], 1).unwrap()).unwrap()[0];
    assert!((said - bump(8.3)).abs() < 1e-12, "{said}");
}

#[test]
fn they_learn_a_disc_and_their_scores_hold_on_fresh_rows() {
    let disc = |[a, b, _]: [f64; 3]| f64::from(a * a + b * b < 0.6);
    for kind in [ModelKind::Rbf, ModelKind::Lvq] {
        let fit = by(kind).fit(&square(400, 0, disc)).unwrap();
        let model = Model::from_json(fit.model.to_json()).unwrap();
        let fresh = model.evaluate(&square(4000, 1, disc)).unwrap().score.headline();
        let printed = fit.unseen.unwrap().score.headline();
        assert!(fresh > 0.92 && (fresh - printed).abs() < 0.04, "{kind}: {fresh}, {printed}");
        assert_eq!(
            model,
            Settings { threads: Some(1), ..by(kind) }.fit(&square(400, 0, disc)).unwrap().model
        );
    }
}

#[test]
fn choosing_a_shape_finds_nothing_in_noise() {
    for kind in [ModelKind::Rbf, ModelKind::Lvq] {
        let score = |seed| {
            let coins = square(100, seed, |[.., noise]| f64::from(noise > 0.0));
            by(kind).fit(&coins).unwrap().unseen.unwrap().score.headline()
        };
        let mean = (0..12).map(score).sum::<f64>() / 12.0;
        assert!((mean - 0.5).abs() < 0.045, "{kind}: {mean}");
    }
}

#[test]
fn a_radial_network_smooths_noise_with_or_without_folds() {
    let wave = |[a, b, _]: [f64; 3]| (3.0 * a).sin() * b;
    for folds in [0, 5] {
        let noisy = square(300, 0, |own| wave(own) + 0.2 * own[2]);
        let model =
            Settings { folds: Some(folds), ..by(ModelKind::Rbf) }.fit(&noisy).unwrap().model;
        let error = model.evaluate(&square(2000, 1, wave)).unwrap().score.headline();
        // The noise's own deviation is 0.2 / √3.
        assert!(error < 0.06, "{folds} folds: {error}");
    }
}

#[test]
fn what_they_cannot_do_is_refused_by_name() {
    let table = square(30, 0, |[a, ..]| f64::from(a > 0.0));
    let refusals = [
        (
            Settings { hidden: Some(vec![3, 3]), ..by(ModelKind::Rbf) },
            "`hidden` must be one number",
        ),
        (Settings { rate: Some(0.1), ..by(ModelKind::Rbf) }, "`rate` does not apply"),
        (Settings { spread: Some(0.0), ..by(ModelKind::Rbf) }, "`spread` is 0"),
        (Settings { hidden: Some(vec![1]), ..by(ModelKind::Lvq) }, "from the 2 classes"),
        (Settings { task: Some(Task::Regress), ..by(ModelKind::Lvq) }, "one column of classes"),
    ];
    for (settings, words) in refusals {
        let said = settings.fit(&table).unwrap_err().to_string();
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn a_truth_table_is_fitted_exactly() {
    let columns = [("a", [0., 0., 1., 1.]), ("b", [0., 1., 0., 1.]), ("xor", [0., 1., 1., 0.])];
    let table = Table::new(columns.map(|(name, own)| Column::numbers(name, own)).into()).unwrap();
    for (kind, folds) in [(ModelKind::Rbf, 0), (ModelKind::Rbf, 5), (ModelKind::Lvq, 0)] {
        let fit = Settings { folds: Some(folds), ..by(kind) }.fit(&table).unwrap();
        assert_eq!(fit.train.headline(), 1.0, "{kind}");
    }
}
