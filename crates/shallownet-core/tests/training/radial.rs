//! Choosing radial centres, against the conditions that a least-squares fit must meet.

use super::*;

fn rows(values: &[f64], width: usize) -> Rows<'_> {
    Rows::new(values, width).unwrap()
}

/// Two inputs, two targets and a weight for each row.
fn surface(seed: u64, count: usize) -> [Vec<f64>; 3] {
    let mut random = Seed(seed).random();
    let inputs: Vec<f64> = (0..2 * count).map(|_| random.within(2.)).collect();
    let targets = inputs.chunks(2).flat_map(|x| [x[0].sin() * x[1], x[0] + 7.]).collect();
    [inputs, targets, (0..count).map(|row| (row % 4) as f64).collect()]
}

fn dataset([inputs, targets, weights]: &[Vec<f64>; 3]) -> Dataset<'_> {
    Dataset { row_weights: Some(weights), ..Dataset::new(rows(inputs, 2), rows(targets, 2)) }
}

/// The weighted mean squared error, and the errors times their weights and their share of the mean.
fn errors(network: &RadialNetwork, [inputs, targets, weights]: &[Vec<f64>; 3]) -> (f64, Vec<f64>) {
    let mut errors = targets.clone();
    network.predict(rows(inputs, 2), &mut errors).unwrap();
    let (cells, mut mean) = (2. * weights.iter().sum::<f64>(), 0.);
    for (cell, error) in errors.iter_mut().enumerate() {
        mean += weights[cell / 2] * (*error - targets[cell]).powi(2) / cells;
        *error = weights[cell / 2] * (*error - targets[cell]) / cells;
    }
    (mean, errors)
}

#[test]
fn the_centre_of_a_bump_is_found_first() {
    let inputs: Vec<f64> = (0..9).map(f64::from).collect();
    let targets: Vec<f64> =
        inputs.iter().map(|x| 2. - 3. * 0.5f64.powf((x - 6.).powi(2) / 4.)).collect();
    let options = RadialOptions { spread: 2., goal: 1e-28, ..Default::default() };
    let data = Dataset::new(rows(&inputs, 1), rows(&targets, 1));
    let selection = RadialSelection::fit(data, 1, options, Context::default()).unwrap();
    assert_eq!(selection.centres(), [6]);
    assert_near(&selection.network(1).unwrap().weights()[2..], &[-3., 2.], 1e-13);
}

#[test]
fn every_size_has_the_least_error_and_reports_it() {
    // The larger table is rotated into a triangle several times.
    for (count, ridge) in [(30, 0.), (30, 1e-3), (2500, 0.), (2500, 1e-3)] {
        let (training, validation) = (surface(1, count), surface(2, 300));
        let options =
            RadialOptions { ridge, max_units: 12, max_candidates: 40, ..Default::default() };
        let selection =
            RadialSelection::fit(dataset(&training), 2, options, Context::default()).unwrap();
        assert!(selection.centres().iter().all(|row| row % 4 != 0));
        let unseen = selection.errors_on(dataset(&validation)).unwrap();
        assert_eq!(unseen.len(), 13);
        for (units, &unseen) in unseen.iter().enumerate() {
            let network = selection.network(units).unwrap();
            let (error, pulls) = errors(&network, &training);
            assert_near(
                &[selection.errors()[units], unseen],
                &[error, errors(&network, &validation).0],
                1e-10,
            );
            // The slope of the penalised error by each bias and weight is zero.
            for (output, (weights, _)) in network.output_neurons().enumerate() {
                let pulls = pulls[output..].iter().step_by(2);
                assert_near(&[pulls.clone().sum()], &[0.], 1e-10);
                for ((centre, _), weight) in network.units().zip(weights).take(units) {
                    let bell = |x: &[f64]| {
                        0.5f64.powf((x[0] - centre[0]).powi(2) + (x[1] - centre[1]).powi(2))
                    };
                    let slope: f64 =
                        training[0].chunks(2).zip(pulls.clone()).map(|(x, e)| bell(x) * e).sum();
                    assert_near(&[slope + ridge * weight], &[0.], 1e-10);
                }
            }
        }
        assert!(selection.network(13).is_err());
    }
}

#[test]
fn rows_that_are_all_alike_give_the_shares_of_their_classes() {
    let targets = Targets::Classes(&[0, 1, 1, 1]);
    let data = Dataset { inputs: rows(&[5.; 4], 1), targets, row_weights: None };
    let selection =
        RadialSelection::fit(data, 3, RadialOptions::default(), Context::default()).unwrap();
    let mut shares = [9.; 3];
    selection
        .network(selection.centres().len())
        .unwrap()
        .predict(rows(&[5.], 1), &mut shares)
        .unwrap();
    assert_near(&shares, &[0.25, 0.75, 0.], 1e-15);
}

#[test]
fn choosing_can_be_cancelled() {
    struct Cancels;
    impl Observer for Cancels {
        fn cancelled(&self) -> bool {
            true
        }
    }
    let context = Context { observer: &Cancels, ..Context::default() };
    let result =
        RadialSelection::fit(dataset(&surface(1, 30)), 2, RadialOptions::default(), context);
    assert_eq!(result.unwrap_err(), Error::Interrupted(Interrupted));
}
