use faer::Mat;

use super::Signal::{Hidden, Innovation, Input, Next, Output, State};
use super::covariance::BLOCK;
use super::fit::RunLoss;
use super::*;
use crate::kernels::{Isa, Recurrence};
use crate::{GaussNewton, Objective, Precision, Seed};

/// With every link that there can be, and rows with some gaps.
fn tangle() -> (StateSpace, Vec<f64>) {
    let (shape, mut random) =
        (Shape { states: 3, inputs: 2, hidden: 9, outputs: 2 }, Seed(1).random());
    let known = |unit| match unit {
        Hidden(_) => Hidden(0),
        Output(_) => Output(0),
        _ => Next(0),
    };
    let links: Vec<Vec<_>> =
        shape.units().map(|unit| (0..shape.place(known(unit))).collect()).collect();
    let weights = links.iter().flatten().map(|_| random.within(0.25)).collect();
    let cell =
        |at: usize| if at % 4 > 1 && at.is_multiple_of(7) { f64::NAN } else { random.normal() };
    (StateSpace::new(shape, links, weights).unwrap(), (0..4 * (BLOCK + 30)).map(cell).collect())
}

#[test]
fn the_gradient_and_the_curvature_match_finite_differences() {
    for corrects in [false, true] {
        let (mut network, rows) = tangle();
        let how = |at: usize| (at % 5 != 3).then_some(Freedom { scale: 0.5, ..Freedom::FULL });
        let freedoms: Vec<_> = (0..network.weights.len()).map(how).collect();
        let (first, second) = rows.split_at(40);
        let mut records = [first, second].map(|rows| Record { rows, start: vec![0.0; 3] });
        let options = FitOptions {
            freedoms: &freedoms,
            states: 2,
            lead: 3,
            corrects,
            growth: None,
            damping: 1.0,
            steps: 0,
            tolerance: 0.0,
        };
        let (before, held) = (network.clone(), records.clone());
        let (mut loss, at) = RunLoss::new(&mut network, &mut records, options).unwrap();
        let (mut curvature, mut gradient) = (Mat::zeros(at.len(), at.len()), vec![0.0; at.len()]);
        loss.normal_equations(&at, Precision::Double, &mut curvature, &mut gradient).unwrap();
        for (index, exact) in gradient.into_iter().enumerate() {
            let [up, down] = [1e-6, -1e-6].map(|step| {
                let mut moved = at.clone();
                moved[index] += step;
                loss.loss(&moved).unwrap()
            });
            assert!((exact - (up - down) / 2e-6).abs() < 1e-7, "parameter {index}");
        }
        // The first two parameters are the first two weights.
        let slopes = |weight: usize| -> Vec<f64> {
            let [up, down] = [1e-6, -1e-6].map(|step| {
                let mut moved = before.clone();
                moved.weights[weight] += 0.5 * step;
                let scored = |Record { rows, .. }: &Record| {
                    let mut memory = [0.0; 4];
                    moved.run(&rows[..12], &mut memory, true).unwrap();
                    let said = moved.run(&rows[12..], &mut memory, corrects).unwrap();
                    let measured = rows[12..].chunks(4).flat_map(|row| &row[2..]);
                    Vec::from_iter(
                        measured.zip(said).filter(|own| !own.0.is_nan()).map(|own| own.1),
                    )
                };
                Vec::from_iter(held.iter().flat_map(scored))
            });
            up.iter().zip(down).map(|(up, down)| (up - down) / 2e-6).collect()
        };
        let product: f64 = slopes(0).iter().zip(slopes(1)).map(|(a, b)| a * b).sum();
        assert!((curvature[(1, 0)] - product).abs() < 1e-6 * product.abs());
    }
}

#[test]
fn every_instruction_set_takes_the_same_steps() {
    let (network, rows) = tangle();
    let run = |isa: Isa| {
        let (mut seen, memory) = (Vec::new(), &mut [0.0; 4]);
        let (network, rows, watched) = (&network, &rows[..], 0..network.shape.signals());
        isa.run(Recurrence { network, rows, memory, corrects: true, watched, seen: &mut seen });
        seen
    };
    let all: Vec<_> = Isa::all().into_iter().map(run).collect();
    assert!(all.iter().all(|own| own.iter().zip(&all[0]).all(|(a, b)| (a - b).abs() < 1e-12)));
}

#[test]
fn the_filter_of_an_unknown_constant_is_the_running_mean() {
    let shape = Shape { states: 1, inputs: 0, hidden: 0, outputs: 1 };
    let level = StateSpace::new(shape, vec![vec![shape.place(State(0))]; 2], vec![1.0; 2]).unwrap();
    let unknown = Uncertainty { first: &[1e9], drift: &[0.0], noise: &[1.0] };
    let filter = level.with_filter(&[], unknown, [9, 9]).unwrap();
    let said = filter.run(&[4.0, 8.0, f64::NAN, 3.0, 0.0], &mut [0.0; 2], true).unwrap();
    assert!(
        said.iter().zip([0.0, 4.0, 6.0, 6.0, 5.0]).all(|(a, b)| (a - b).abs() < 1e-6),
        "{said:?}"
    );
}

/// y = w·x₀ + x₁, where x₀ is a constant and x₁ the last input.
fn delayed() -> StateSpace {
    let shape = Shape { states: 2, inputs: 1, hidden: 0, outputs: 1 };
    let links = [vec![State(0), State(1)], vec![State(0)], vec![Input(0)]];
    let links = links.map(|own| own.into_iter().map(|from| shape.place(from)).collect());
    StateSpace::new(shape, links.into(), vec![1.0; 4]).unwrap()
}

#[test]
fn a_delayed_input_is_in_doubt_only_until_it_arrives() {
    let unknown = Uncertainty { first: &[1e8, 0.0, 0.0, 1e8], drift: &[0.0; 2], noise: &[1.0] };
    let filter = delayed().with_filter(&[], unknown, [9, 9]).unwrap();
    let said = filter.run(&[1.0, 8.0, 2.0, 6.0, 3.0, 9.0, 0.0, 0.0], &mut [0.0; 3], true).unwrap();
    // The states share the first measurement. Then x₀ is the mean of 6 − 1 and 9 − 2.
    let expected = [0.0, 4.0 + 1.0, 5.0 + 2.0, 6.0 + 3.0];
    assert!(said.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5), "{said:?}");
}

#[test]
fn the_weight_of_a_delayed_input_is_fitted_on_either_side_of_the_delay() {
    let rows = [1.0, 5.0, 2.0, 8.0, -1.0, 11.0, 0.0, 2.0, 0.0, 5.0];
    for free in [1, 3] {
        let freedoms = Vec::from_iter((0..4).map(|at| (at == free).then_some(Freedom::FULL)));
        let options = FitOptions {
            freedoms: &freedoms,
            states: 1,
            lead: 1,
            corrects: false,
            growth: None,
            damping: 0.01,
            steps: 30,
            tolerance: 0.0,
        };
        let (mut network, mut records) = (delayed(), [Record { rows: &rows, start: vec![0.0; 2] }]);
        network.fit(&mut records, options, &()).unwrap();
        assert!((network.weights[free] - 3.0).abs() < 1e-6, "{:?}", network.weights);
        assert!((records[0].start[0] - 5.0).abs() < 1e-6);
    }
}

#[test]
fn a_gain_that_needs_the_hidden_units_slopes_does_not_recover() {
    // x⁺ = 0.5·x + 2·tanh(x) + gain·(y − x), so far out a step multiplies x by 0.5 − gain.
    let shape = Shape { states: 1, inputs: 0, hidden: 1, outputs: 1 };
    let links = vec![vec![0], vec![0], vec![0, shape.place(Hidden(0))]];
    let plain = StateSpace::new(shape, links, vec![1.0, 1.0, 0.5, 2.0]).unwrap();
    let recovers =
        |gain| StateSpace { gains: vec![vec![0.0], vec![gain]], ..plain.clone() }.recovers();
    assert_eq!([1.4, 1.6, 90.0].map(recovers), [true, false, false]);
}

#[test]
fn an_output_cannot_be_linked_to_its_own_measurement() {
    let shape = Shape { states: 1, inputs: 0, hidden: 0, outputs: 1 };
    assert!(
        StateSpace::new(shape, vec![vec![shape.place(Innovation(0))], vec![]], vec![1.0]).is_err()
    );
}
