//! Competitive layers and radial centres, against steps by hand.

use shallownet_core::prototypes::{Competition, Rule};
use shallownet_core::radial::Centres;

use super::*;

/// Points on a line, after an epoch.
fn moved(points: &[f64], inputs: &[f64], rule: Rule) -> Vec<f64> {
    let layer = Prototypes::new(1, points.iter().flat_map(|&point| [point, 0.]).collect()).unwrap();
    let mut layer = Competition::new(layer, Rows::new(inputs, 1).unwrap(), rule).unwrap();
    layer.epoch(None);
    layer.layer().units().map(|(point, _)| point[0]).collect()
}

#[test]
fn the_winner_moves_and_its_conscience_lowers_its_bias() {
    let e = std::f64::consts::E;
    let (rule, inputs) = (Rule::Kohonen { rate: 0.5, conscience: 0.2 }, Rows::new(&[6.], 1));
    let layer = Prototypes::new(1, vec![0., 2. * e, 10., 2. * e]).unwrap();
    let mut layer = Competition::new(layer, inputs.unwrap(), rule).unwrap();
    assert_eq!(layer.epoch(None), [1]);
    assert_near(layer.layer().weights(), &[0., e / 0.4, 8., e / 0.6], 1e-12);
}

#[test]
fn a_map_draws_neighbours_along() {
    let distances = &[0., 1., 2., 1., 0., 1., 2., 1., 0.];
    let stepwise = Rule::Map {
        distances,
        ordering_rate: 0.5,
        ordering_steps: 1,
        tuning_rate: 0.1,
        tuning_radius: 1.,
    };
    // The first input draws the whole map to 1, 5 and 8, and the second only two units.
    assert_near(&moved(&[0., 6., 10.], &[2., 11.], stepwise), &[1., 5.3, 8.3], 1e-12);
    let batch = Rule::BatchMap { distances, radius: 1., ordering_epochs: 5 };
    assert_near(&moved(&[0., 6., 10.], &[1., 7., 13.], batch), &[3., 7., 11.], 1e-12);
}

#[test]
fn quantisation_repels_the_wrong_class() {
    let rule = |window| Rule::Quantise { inputs: &[1], rate: 0.5, window };
    assert_eq!(moved(&[0., 10.], &[4.], rule(None)), [-2., 10.]);
    assert_eq!(moved(&[0., 10.], &[4.], rule(Some(0.25))), [-2., 7.]);
    assert_eq!(moved(&[0., 10.], &[3.], rule(Some(0.25))), [0., 10.]);
}

#[test]
fn the_centre_of_a_bump_is_found_first() {
    let inputs: Vec<f64> = (0..9).map(f64::from).collect();
    let targets: Vec<f64> =
        inputs.iter().map(|x| 2. - 3. * (-(x - 6.).powi(2) / 4.).exp()).collect();
    let rows = |values| Rows::new(values, 1).unwrap();
    let (row, error) = Centres::new(rows(&inputs), rows(&targets), 0.5).unwrap().next().unwrap();
    assert!(row == 6 && error < 1e-28, "{row} {error}");
}
