//! Monotone inputs hold everywhere, whatever the rows say and however a network is trained.

use shallownet::engine::Seed;
use shallownet::{
    Activation, Column, Incremental, Model, ModelKind, Rows, Settings, Table, TrainerName,
};

use super::{adaline, drawn, quick, unseen, with};

/// Its ripples run against both directions.
fn rippled(rows: usize) -> Table {
    drawn(["up", "down", "free", "y", "class"], rows, 1, |random| {
        let [up, down, free] = [(); 3].map(|()| random.within(2.0));
        let y = up + (4.0 * up).sin() - down * (1.0 + free) + 2.0 * (2.0 * free).cos();
        [up, down, free, (y / 3.0).exp(), f64::from(y + random.normal() > 0.0)]
    })
}

fn directed(settings: Settings, [target, other]: [&str; 2]) -> Settings {
    let [targets, ignore, increasing, decreasing] =
        [target, other, "up", "down"].map(|own| vec![own.into()]);
    Settings { targets, ignore, increasing, decreasing, ..settings }
}

/// The steps, near and far, that move the output the wrong way by more than rounding.
fn breaches(model: &Model, direction: f64) -> usize {
    let mut random = Seed(2).random();
    let is_breach = |trial: &usize| {
        let (reach, input) = (10f64.powi([0, 0, 1, 3, 6][trial % 5]), trial % 2);
        let low = [(); 3].map(|()| random.within(2.0 * reach));
        let mut high = low;
        high[input] += [1.0, -1.0][input] * reach * random.unit().powi(3);
        let said = model.outputs(Rows::new(&[low, high].concat(), 3).unwrap()).unwrap();
        direction * (said[1] - said[0]) < -1e-6 * (1.0 + said[0].abs())
    };
    (0..4000).filter(is_breach).count()
}

#[test]
fn the_default_model_never_breaks_a_direction() {
    let table = rippled(400);
    let free =
        Settings { increasing: vec![], decreasing: vec![], ..directed(quick(), ["y", "class"]) };
    assert!(breaches(&free.fit(&table).unwrap().model, 1.0) > 100);
    for (settings, roles) in [
        (quick(), ["y", "class"]),
        (quick(), ["class", "y"]),
        (Settings { max_weights: Some(150), folds: Some(2), ..quick() }, ["y", "class"]),
        (Settings { folds: Some(0), ..quick() }, ["class", "y"]),
    ] {
        let model = directed(settings, roles).fit(&table).unwrap().model;
        assert_eq!(breaches(&model, 1.0), 0, "{}", model.origin().description);
    }
    let first = Settings { positive: Some("0".into()), ..directed(quick(), ["class", "y"]) };
    assert_eq!(breaches(&first.fit(&table).unwrap().model, -1.0), 0);
    assert_eq!(
        breaches(&directed(quick(), ["y", "class"]).fit(&rippled(6)).unwrap().model, 1.0),
        0
    );
}

#[test]
fn every_trainer_keeps_the_directions_and_still_learns() {
    let table = rippled(200);
    let trainers = TrainerName::NAMES.iter().map(|name| name.parse::<TrainerName>().unwrap());
    for (at, trainer) in trainers.filter(|own| own.model() == ModelKind::Mlp).enumerate() {
        let activation = Some([Activation::Tanh, Activation::Relu][at % 2]);
        let (trainer, hidden, epochs) = (Some(trainer), Some(vec![9, 6]), Some(400));
        let settings =
            Settings { trainer, hidden, activation, epochs, folds: Some(0), ..Settings::default() };
        let fit = directed(settings, ["y", "class"]).fit(&table).unwrap();
        assert_eq!(breaches(&fit.model, 1.0), 0, "{trainer:?}");
        assert!(
            fit.run.history.last().unwrap().loss < 0.7 * fit.run.history[0].loss,
            "{trainer:?}"
        );

        let further = Settings { epochs: Some(20), ..Settings::default() }.resolve_from(fit.model);
        assert_eq!(breaches(&further.unwrap().fit(&table).unwrap().model, 1.0), 0);
    }
    for settings in [adaline(), Settings { hidden: Some(vec![6]), ..Settings::default() }] {
        let turned = Settings {
            increasing: vec!["down".into()],
            decreasing: vec!["up".into()],
            ..directed(settings, ["y", "class"])
        };
        let (_, fit) =
            Incremental::default().after_chunk(&turned.resolve().unwrap(), &table, &()).unwrap();
        assert_eq!(breaches(&fit.model, -1.0), 0);
    }
}

#[test]
fn a_line_is_the_least_squares_one_with_the_wrong_slope_at_zero() {
    // Unconstrained, y = 2a − b. With b at zero, the slope is 2 − cov(a, b) / var(a) = 1.2.
    let [a, b] = [[1.0, 2.0, 3.0, 4.0], [1.0, 3.0, 2.0, 4.0]];
    let y = (0..4).map(|row| 2.0 * a[row] - b[row]);
    let table =
        Table::new(vec![Column::numbers("a", a), Column::numbers("b", b), Column::numbers("y", y)]);
    let settings = Settings { increasing: vec!["a".into(), "b".into()], ..adaline() };
    let weights = settings.fit(&table.unwrap()).unwrap().model.neurons().unwrap().weights.remove(0);
    assert!((weights[0] - 1.2).abs() < 1e-6 && weights[1] == 0.0, "{weights:?}");
}

#[test]
fn a_true_direction_costs_little() {
    let table = drawn(["up", "down", "free", "y", "class"], 300, 3, |random| {
        let [up, down, free] = [(); 3].map(|()| random.unit());
        [
            up,
            down,
            free,
            up.sqrt() * (2.0 + (6.0 * free).sin()) - down * down + random.within(0.2),
            0.0,
        ]
    });
    // The noise alone has a deviation of 0.115.
    assert!(unseen(&directed(quick(), ["y", "class"]).fit(&table).unwrap()) < 0.14);
}

#[test]
fn what_cannot_be_monotone_is_refused() {
    let table = with(rippled(60), Column::categories("kind", ["a", "b", "c"].repeat(20)));
    let usual = directed(quick(), ["y", "class"]);
    let named = directed(Settings::default(), ["y", "class"]);
    for (settings, expected) in [
        (Settings { increasing: vec!["kind".into()], ..usual.clone() }, "no order"),
        (Settings { increasing: vec!["y".into()], ..usual.clone() }, "no input"),
        (Settings { increasing: vec!["down".into()], ..usual.clone() }, "choose one"),
        (Settings { targets: vec!["kind".into()], ..usual }, "more than two classes"),
        (
            Settings { activation: Some(Activation::Silu), ..named.clone() },
            "silu cannot be monotone",
        ),
        (Settings { model: Some(ModelKind::Rbf), ..named.clone() }, "rbf"),
        (Settings { trainer: Some(TrainerName::Rls), ..named }, "either sign"),
    ] {
        let error = settings.fit(&table).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
