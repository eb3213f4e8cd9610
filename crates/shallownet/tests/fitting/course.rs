//! The course's three worked examples, through the library.

use shallownet::trace::Step;
use shallownet::{Blueprint, Column, Model, Settings, Start, Table, TrainerName};

use crate::values;

fn table<const N: usize>(columns: &[(&str, [f64; N])]) -> Table {
    Table::new(columns.iter().map(|&(name, cells)| Column::numbers(name, cells)).collect()).unwrap()
}

fn built(text: &str) -> Model {
    Blueprint::from_toml(text).unwrap().build().unwrap()
}

#[test]
fn one_step_of_backpropagation() {
    let row = table(&[("i1", [0.05]), ("i2", [0.1]), ("o1", [0.01]), ("o2", [0.99])]);
    let step = Settings {
        trainer: Some(TrainerName::Gd),
        rate: Some(0.5),
        epochs: Some(1),
        ..Settings::default()
    };
    let recipe =
        step.resolve_from(built(include_str!("../../../../examples/one-step.toml"))).unwrap();
    let layers = recipe.fit(&row).unwrap().model.layers().unwrap();
    assert!((layers[0].weights[0][0] - 0.149781).abs() < 5e-7);
    assert!((layers[1].weights[0][0] - 0.358916).abs() < 5e-7);
}

#[test]
fn or_with_signs() {
    let rows = table(&[("a", [0., 0., 1., 1.]), ("b", [0., 1., 0., 1.]), ("d", [-1., 1., 1., 1.])]);
    let rule = Settings {
        trainer: Some(TrainerName::Perceptron),
        init: Some(Start::Weights(vec![0.2, -0.3, 0.1])),
        shuffle: Some(false),
        trace: true,
        ..Settings::default()
    };
    let fit = rule.fit(&rows).unwrap();
    let Some(Step::Row(last)) = fit.trace.last() else { panic!("{:?}", fit.trace) };
    for (found, expected) in last.weights[0].iter().chain(&last.bias).zip([2.2, 3.7, -1.9]) {
        assert!((found - expected).abs() < 1e-12);
    }
}

#[test]
fn xor_from_given_weights() {
    let model = built(include_str!("../../../../examples/xor.toml"));
    let corners = table(&[("a", [0., 0., 1., 1.]), ("b", [0., 1., 0., 1.])]);
    let said = model.predictor().with_layers().unwrap().predict(&corners).unwrap();
    assert_eq!(said.all_outputs(), [0., 1., 1., 0.]);
    assert_eq!(values(&Table::new(said.layers().to_vec()).unwrap(), "out_h2"), [0., 0., 0., 1.]);
}
