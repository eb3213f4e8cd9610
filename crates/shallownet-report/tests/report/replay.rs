use shallownet::engine::{
    Activation, Algorithm, Dataset, Init, Layout, LmsOptions, Network, Seed, Stopping, Targets,
    Trainer,
};
use shallownet::{Effort, Rows, Scale, Settings, TrainerName::*};

use super::{by, fit, gate, table};

#[test]
fn the_perceptron_is_recorded_at_each_correction() {
    let fit = fit(by(Perceptron), &gate([0.0, 0.0, 0.0, 1.0]));
    let steps = fit.replay.iter().map(|snapshot| {
        let neuron = fit.model.at(snapshot).unwrap().neurons().unwrap();
        (snapshot.epoch, snapshot.row, [neuron.weights[0][0], neuron.weights[0][1], neuron.bias[0]])
    });
    // Worked on paper, with hardlim(0) = 1.
    let expected = [
        (0, None, [0.0, 0.0, 0.0]),
        (1, Some(0), [0.0, 0.0, -1.0]),
        (1, Some(3), [1.0, 1.0, 0.0]),
        (2, Some(0), [1.0, 1.0, -1.0]),
        (2, Some(1), [1.0, 0.0, -2.0]),
        (2, Some(3), [2.0, 1.0, -1.0]),
    ];
    assert_eq!(steps.take(6).collect::<Vec<_>>(), expected);
    assert_eq!(fit.model.at(fit.replay.last().unwrap()).unwrap(), fit.model);
}

#[test]
fn a_long_run_is_thinned_and_ends_as_if_unwatched() {
    let (inputs, targets) = ([0.5, -1.0, 2.0, 1.5], [1.0, -2.0, 3.0, 2.5]);
    let columns =
        [("a", inputs), ("y", targets)].map(|(name, own)| shallownet::Column::numbers(name, own));
    let recipe = Settings { epochs: Some(8000), rate: Some(1e-4), scale: Scale::None, ..by(Lms) };
    let fit = fit(recipe, &shallownet::Table::new(columns.into()).unwrap());
    assert!((100..=200).contains(&fit.replay.len()), "{}", fit.replay.len());
    assert!(fit.replay[1].row == Some(0) && fit.replay.last().unwrap().epoch > 4000);

    let start = Network::initial(Layout::new(1, [(1, Activation::Linear)]), Init::Zeros, Seed(0));
    let rule =
        Algorithm::Lms(LmsOptions { rate: Some(1e-4), shuffle: false, ..LmsOptions::default() });
    let mut trainer = Trainer::new(start.unwrap(), rule.into()).unwrap();
    let [inputs, targets] = [&inputs, &targets].map(|own| Rows::new(own, 1).unwrap());
    let rows = Dataset { inputs, targets: Targets::Values(targets), row_weights: None };
    trainer.run(rows, Stopping::after(fit.run.epochs())).unwrap();
    let neuron = fit.model.neurons().unwrap();
    assert_eq!(trainer.network().weights(), [neuron.weights[0][0], neuron.bias[0]]);
}

#[test]
fn a_snapshot_of_adaline_chooses_classes() {
    let rows = table(30, 2, |row| f64::from(row[0] > row[1]));
    let fit = fit(Settings { epochs: Some(2), ..by(Lms) }, &rows);
    let outputs = fit.model.at(&fit.replay[5]).unwrap().evaluate(&rows).unwrap().outputs;
    assert!(outputs.iter().all(|output| [0.0, 1.0].contains(output)));
}

#[test]
fn the_default_model_is_recorded_too() {
    let quick = Settings { effort: Some(Effort::Quick), ..Settings::default() };
    for rows in [gate([0.0, 1.0, 1.0, 0.0]), table(80, 2, |row| f64::from(row[0] * row[1] > 0.0))] {
        let fit = fit(quick.clone(), &rows);
        let right = |at: usize| {
            fit.model.at(&fit.replay[at]).unwrap().evaluate(&rows).unwrap().score.headline()
        };
        assert!(right(fit.replay.len() - 1) > right(0).max(0.8));
        assert_eq!(shallownet::Model::from_json(fit.model.to_json()).unwrap(), fit.model);
    }
}

#[test]
fn what_cannot_be_drawn_is_not_recorded() {
    assert!(fit(by(Lms), &table(30, 3, |row| row[0])).replay.is_empty());
}
