//! Competitive layers, against steps by hand.

use super::*;

fn points<'a>(inputs: &'a [f64], classes: Option<&'a [u32]>) -> Points<'a> {
    Points { inputs: Rows::new(inputs, 1).unwrap(), classes, row_weights: None }
}

/// Units on a line, after an epoch.
fn moved(units: &[f64], points: Points, algorithm: Algorithm) -> Vec<f64> {
    let layer = Prototypes::new(1, units.iter().flat_map(|&point| [point, 0.]).collect()).unwrap();
    let mut trainer = Trainer::new(layer, algorithm.into()).unwrap();
    trainer.run(points, Stopping::after(1)).unwrap();
    trainer.network().units().map(|(point, _)| point[0]).collect()
}

#[test]
fn the_winner_moves_and_its_conscience_lowers_its_bias() {
    let e = std::f64::consts::E;
    let rule = Algorithm::Kohonen(KohonenOptions { rate: 0.5, conscience: 0.2, shuffle: false });
    let layer = Prototypes::new(1, vec![0., 2. * e, 10., 2. * e]).unwrap();
    let mut trainer = Trainer::new(layer, rule.into()).unwrap();
    assert_eq!(trainer.adapt_to(points(&[6.], None)).unwrap(), [1]);
    assert_near(trainer.weights(), &[0., e / 0.4, 8., e / 0.6], 1e-12);

    // The next winner is 2 away from the first row, and 1 from the second when it meets it.
    let run = trainer.run(points(&[10., 10.], None), Stopping::after(1)).unwrap();
    let record: Vec<_> = run.history.iter().map(|epoch| (epoch.loss, epoch.loss_kind)).collect();
    assert_eq!(record, [(2., LossKind::Exact), (1.5, LossKind::Averaged)]);
}

#[test]
fn a_map_draws_neighbours_along() {
    let distances = vec![0., 1., 2., 1., 0., 1., 2., 1., 0.];
    let stepwise = Algorithm::Som(SomOptions {
        distances: distances.clone(),
        ordering_rate: 0.5,
        ordering_steps: 1,
        tuning_rate: 0.1,
        tuning_radius: 1.,
        shuffle: false,
    });
    // The first input draws the whole map to 1, 5 and 8, and the second only two units.
    assert_near(&moved(&[0., 6., 10.], points(&[2., 11.], None), stepwise), &[1., 5.3, 8.3], 1e-12);
    let batch = Algorithm::BatchSom(BatchSomOptions { distances, radius: 1., ordering_epochs: 5 });
    let rows = points(&[1., 7., 13.], None);
    assert_near(&moved(&[0., 6., 10.], rows, batch.clone()), &[3., 7., 11.], 1e-12);
    let weighted = Points { row_weights: Some(&[0., 2., 1.]), ..rows };
    assert_near(&moved(&[0., 6., 10.], weighted, batch), &[7., 8.2, 10.], 1e-12);
}

#[test]
fn quantisation_repels_the_wrong_class() {
    let plain = LvqOptions { rate: 0.5, window: None, shuffle: false, decline_epochs: None };
    let after = |inputs: &[f64], options| {
        moved(&[0., 10.], points(inputs, Some(&[1, 1][..inputs.len()])), Algorithm::Lvq(options))
    };
    let windowed = LvqOptions { window: Some(0.25), ..plain };
    assert_eq!(after(&[4.], plain), [-2., 10.]);
    assert_eq!(after(&[4.], windowed), [-2., 7.]);
    assert_eq!(after(&[3.], windowed), [0., 10.]);
    // The second of two rows meets half the rate.
    assert_eq!(after(&[14., 16.], LvqOptions { decline_epochs: Some(1), ..plain }), [0., 13.]);
}

#[test]
fn quantisation_counts_wrong_classes_by_weight_and_needs_them() {
    let lvq = LvqOptions { rate: 0.1, window: None, shuffle: false, decline_epochs: None };
    let layer = Prototypes::new(1, vec![0., 0., 10., 0.]).unwrap();
    let mut trainer = Trainer::new(layer, Algorithm::Lvq(lvq).into()).unwrap();
    let rows = Points { row_weights: Some(&[1., 3.]), ..points(&[1., 2.], Some(&[0, 1])) };
    assert_eq!(losses(&trainer.run(rows, Stopping::after(0)).unwrap()), [0.75]);
    let error = trainer.run(points(&[1.], None), Stopping::after(1)).unwrap_err();
    assert_eq!(error.to_string(), "LVQ needs rows with classes");
}
