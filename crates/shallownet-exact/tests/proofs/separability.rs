use ndarray::{Array1, Array2, Axis, array, aview1, concatenate};
use shallownet_exact::{
    MAX_RANK, Plane, SeparateError, Verdict, Witness, decide, find_plane, separate,
};

use crate::Dice;

const XOR: [bool; 4] = [false, true, true, false];

fn corners() -> Array2<f64> {
    array![[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]
}

#[track_caller]
fn plane(points: &Array2<f64>, positive: &[bool]) -> Plane {
    match separate(points.view(), positive).unwrap() {
        Verdict::Separable(plane) => plane,
        other => panic!("expected a plane, got {other:?}"),
    }
}

/// The witness, once its two means have been seen to coincide.
#[track_caller]
fn witness(points: &Array2<f64>, positive: &[bool]) -> Witness {
    let verdict = separate(points.view(), positive).unwrap();
    let Verdict::Inseparable(witness) = verdict else { panic!("no witness: {verdict:?}") };
    assert!(witness.rows.len() <= points.ncols() + 2);
    let mut totals = [0.0; 2];
    let mut gap = Array1::<f64>::zeros(points.ncols());
    let mut size = gap.clone();
    for part in &witness.rows {
        assert!(part.share > 0.0);
        totals[usize::from(positive[part.row])] += part.share;
        let sign = if positive[part.row] { 1.0 } else { -1.0 };
        gap.scaled_add(sign * part.share, &points.row(part.row));
        size.scaled_add(part.share, &points.row(part.row).abs());
    }
    assert!(totals.iter().all(|total| (total - 1.0).abs() < 1e-13));
    assert!(gap.iter().zip(&size).all(|(gap, size)| gap.abs() <= 1e-13 * size));
    witness
}

/// Random points, labelled by a random plane through the first of them.
fn cloud(dice: &mut Dice, rows: usize, columns: usize) -> (Array2<f64>, Vec<bool>) {
    let points = Array2::from_shape_simple_fn((rows, columns), || dice.signed());
    let nets = points.dot(&Array1::from_shape_simple_fn(columns, || dice.signed()));
    let threshold = (nets[0] + nets[1]) / 2.0;
    (points, nets.iter().map(|&net| net > threshold).collect())
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found / expected - 1.0).abs() < 1e-6, "{found} is not {expected}");
}

#[test]
fn and_has_the_plane_worked_by_hand() {
    let and = plane(&corners(), &[false, false, false, true]);
    assert_eq!((and.weights, and.bias, and.widest), (vec![2.0, 2.0], -3.0, true));
    assert_close(and.margin, 2f64.sqrt() / 4.0);
    // R² = 3 and ‖(2, 2, −3)‖² = 17.
    assert_eq!(and.mistake_bound, 51.0);
}

#[test]
fn floating_point_alone_finds_that_plane_and_refutes_nothing() {
    let find = |positive: [bool; 4]| find_plane(corners().view(), &positive).unwrap();
    let Verdict::Separable(and) = find([false, false, false, true]) else { panic!("no plane") };
    assert_eq!((and.weights, and.bias, and.mistake_bound), (vec![2.0, 2.0], -3.0, 51.0));
    assert_eq!(find([false, true, true, false]), Verdict::Undecided);
}

#[test]
fn xor_needs_all_four_rows_at_any_scale_and_offset() {
    for (scale, offset) in [(1.0, 0.0), (1e-300, 0.0), (1e300, 0.0), (0.25, 1e14), (5e-324, 0.0)] {
        let Ok(Verdict::Inseparable(witness)) = separate((corners() * scale + offset).view(), &XOR)
        else {
            panic!("no witness at scale {scale}");
        };
        let shares: Vec<_> = witness.rows.iter().map(|part| (part.row, part.share)).collect();
        assert_eq!(shares, [(0, 0.5), (1, 0.5), (2, 0.5), (3, 0.5)]);
    }
}

#[test]
fn points_typed_on_one_line_are_on_one_line() {
    // In binary, none of these middle points is between its neighbours.
    let between = [false, true, false];
    for line in [
        array![[0.1, 0.7], [0.2, 0.8], [0.3, 0.9]],
        array![[1000000000.1, 0.3], [1000000000.2, 0.6], [1000000000.4, 1.2]],
    ] {
        assert_eq!(witness(&line, &between).rows.len(), 3);
    }
}

#[test]
fn a_hairline_gap_is_still_a_gap() {
    for (off_line, distance) in [(0.500001, 1e-6), (0.500000000001, 1e-12)] {
        let found = plane(&array![[0.0, 0.0], [0.5, off_line], [1.0, 1.0]], &[false, true, false]);
        assert!((found.margin / (distance / 8f64.sqrt()) - 1.0).abs() < 1e-3);
    }
    plane(&array![[0.0, 0.0], [0.5, 0.5000000000000001], [1.0, 1.0]], &[false, true, false]);
    plane(&array![[-5.0], [0.1], [0.10000000000000002], [7.0]], &[false, false, true, true]);
}

#[test]
fn an_outlier_does_not_hide_the_other_rows() {
    let points = array![[1.0, 1.0], [2.0, 1.0], [1.0, 2.0], [1e30, 1e30]];
    let found = plane(&points, &[false, true, true, true]);
    assert_close(found.margin, 2f64.sqrt() / 4.0);
    witness(&points, &XOR);
}

#[test]
fn equal_rows_of_different_classes_are_the_whole_witness() {
    let points = concatenate![Axis(0), corners(), array![[-0.0, 1.0]]];
    let rows = witness(&points, &[false, true, true, false, false]).rows;
    assert_eq!(rows.iter().map(|part| part.row).collect::<Vec<_>>(), [1, 4]);
    assert_eq!(witness(&Array2::zeros((2, 0)), &[true, false]).rows.len(), 2);
}

#[test]
fn the_margin_is_half_the_distance_between_the_hulls() {
    let distance_to_segment = |p: [f64; 2], a: [f64; 2], b: [f64; 2]| {
        let (along, to) = ([b[0] - a[0], b[1] - a[1]], [p[0] - a[0], p[1] - a[1]]);
        let step = (to[0] * along[0] + to[1] * along[1]) / (along[0].powi(2) + along[1].powi(2));
        let step = if a == b { 0.0 } else { step.clamp(0.0, 1.0) };
        (to[0] - step * along[0]).hypot(to[1] - step * along[1])
    };
    let mut dice = Dice::new(1);
    for case in 0..200 {
        let (points, positive) = cloud(&mut dice, 2 + case % 15, 2);
        let points = points * array![1.0, 10f64.powi(case as i32 % 7 - 3)];
        let at = |row: usize| [points[(row, 0)], points[(row, 1)]];
        let mut nearest = f64::INFINITY;
        for (p, a, b) in ndarray::indices([positive.len(); 3]) {
            if positive[p] != positive[a] && positive[a] == positive[b] {
                nearest = nearest.min(distance_to_segment(at(p), at(a), at(b)));
            }
        }
        let found = plane(&points, &positive);
        assert!(found.widest);
        assert_close(found.margin, nearest / 2.0);
    }
}

#[test]
fn the_perceptron_rule_never_exceeds_the_bound() {
    let mut dice = Dice::new(2);
    let mut tightest = 0.0f64;
    for case in 0..400 {
        let (points, positive) = cloud(&mut dice, 2 + case % 12, 1 + case % 5);
        let points = (points + dice.below(3) as f64) * [0.2, 1.0, 5.0][dice.below(3)];
        let (mut weights, mut bias) = (Array1::<f64>::zeros(points.ncols()), 0.0);
        let Ok(Verdict::Separable(any)) = decide(points.view(), &positive) else { panic!() };
        let bound = plane(&points, &positive).mistake_bound.min(any.mistake_bound);
        let mut mistakes = 0.0;
        loop {
            let before = mistakes;
            for (row, &target) in points.rows().into_iter().zip(&positive) {
                let error = f64::from(target) - f64::from(row.dot(&weights) + bias >= 0.0);
                weights.scaled_add(error, &row);
                bias += error;
                mistakes += error.abs();
            }
            assert!(mistakes <= bound, "case {case}");
            if mistakes == before {
                break;
            }
        }
        tightest = tightest.max(mistakes / bound);
    }
    assert!(tightest > 0.5, "a bound that is never approached tests nothing");
}

#[test]
fn awkward_columns_change_no_verdict() {
    let mut dice = Dice::new(3);
    for case in 0..60 {
        let (points, mut positive) = cloud(&mut dice, 150, 4);
        let powers = Array1::from_shape_simple_fn(4, || 10f64.powi(dice.below(41) as i32 - 20));
        let category: Vec<usize> = (0..150).map(|_| dice.below(3)).collect();
        let one_hot = Array2::from_shape_fn((150, 3), |(row, k)| f64::from(category[row] == k));
        let scaled = (&points + 100.0) * powers;
        let constant = Array2::from_elem((150, 1), 0.7);
        let table = concatenate![Axis(1), scaled, one_hot, constant, scaled];
        if case % 2 == 0 {
            let twice = concatenate![Axis(0), table, table];
            let found = plane(&twice, &positive.repeat(2));
            let nets = table.dot(&aview1(&found.weights)) + found.bias;
            assert!(nets.iter().zip(&positive).all(|(&net, &class)| (net > 0.0) == class));
            assert!(found.widest, "case {case}");
        } else {
            positive.fill_with(|| dice.toss());
            witness(&table, &positive);
        }
    }
}

#[test]
fn columns_computed_from_others_in_floating_point_get_a_witness() {
    let mut dice = Dice::new(6);
    let (points, _) = cloud(&mut dice, 1000, 100);
    let totals = points.sum_axis(Axis(1)).insert_axis(Axis(1));
    let table = concatenate![Axis(1), points, totals, &totals * 0.1];
    let positive: Vec<bool> = (0..1000).map(|_| dice.toss()).collect();
    assert!(matches!(decide(table.view(), &positive), Ok(Verdict::Inseparable(_))));
    witness(&table, &positive);
}

#[test]
fn points_on_a_small_grid_always_get_a_verdict() {
    let mut dice = Dice::new(4);
    let mut separable = 0;
    for case in 0..1500 {
        let (rows, columns) = (3 + case % 11, 2 + case % 5);
        let steps = Array2::from_shape_simple_fn((rows, columns), || dice.below(4) as f64);
        let positive: Vec<bool> = (0..rows).map(|row| row == 0 || row > 1 && dice.toss()).collect();
        // The same grid in tenths, so far from zero that binary rounding bends its lines.
        let far = (&steps + 1e12) / 10.0;
        if let Ok(Verdict::Separable(near)) = separate(steps.view(), &positive) {
            let nets = steps.dot(&aview1(&near.weights)) + near.bias;
            assert!(nets.iter().zip(&positive).all(|(&net, &class)| (net > 0.0) == class));
            plane(&far, &positive);
            separable += 1;
        } else {
            witness(&steps, &positive);
            witness(&far, &positive);
        }
    }
    assert!((300..1200).contains(&separable));
}

#[test]
fn wide_and_long_tables_get_either_verdict() {
    let mut dice = Dice::new(5);
    let (wide, _) = cloud(&mut dice, 30, 2 * MAX_RANK);
    assert!(plane(&wide, &[true, false].repeat(15)).widest);

    for (rows, columns) in [(100_000, 20), (1000, 100)] {
        let (points, mut positive) = cloud(&mut dice, rows, columns);
        assert!(plane(&points, &positive).widest);
        positive[..100].iter_mut().for_each(|class| *class ^= true);
        witness(&points, &positive);
    }
}

#[test]
fn unusable_input_is_refused() {
    let refusal = |points: Array2<f64>, positive: &[bool]| decide(points.view(), positive).err();
    assert_eq!(refusal(corners(), &[true; 4]), Some(SeparateError::OneClass));
    assert_eq!(refusal(corners(), &[true]), Some(SeparateError::LabelCount { rows: 4, labels: 1 }));
    let gap = refusal(array![[0.0], [f64::NAN]], &[true, false]).unwrap();
    assert!(gap.to_string().starts_with("row 2, column 1 is not a finite number"));
    let huge = refusal(Array2::zeros((1002, 1001)), &[true, false].repeat(501));
    assert_eq!(huge, Some(SeparateError::TooLarge { rows: 1002, columns: 1001 }));
}
