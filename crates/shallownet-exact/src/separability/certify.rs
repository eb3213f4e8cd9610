//! Turns proposed weights into a plane that is checked, exactly, against every row.

use super::decimal::{Decimals, Fraction};
use super::problem::Problem;
use super::{Plane, length};

/// How far tidying one weight may move a net input, where the nearest rows are at ±1.
const TIDY: f64 = 1e-12;
/// How many multiples of the weights to try.
const MULTIPLES: usize = 8;

/// Gives the plane with these weights that lies midway between the classes, if it parts them.
pub fn certify(problem: &Problem, weights: &[f64]) -> Option<Plane> {
    // In a gap as thin as the last digit, one multiple may round well where another does not.
    (0..MULTIPLES).find_map(|attempt| {
        let multiple = 1.0 + attempt as f64 * 0.125;
        let tidy = |(weight, spread): (&f64, &f64)| shortest_near(weight * multiple, TIDY / spread);
        check(problem, weights.iter().zip(&problem.spread).map(tidy).collect())
    })
}

fn check(problem: &Problem, weights: Vec<f64>) -> Option<Plane> {
    if weights.iter().any(|weight| !weight.is_finite()) {
        return None;
    }
    let exact = Decimals::new(weights.iter().map(|&weight| (weight, 0)));
    let net = |&row: &usize| exact.dot(&Decimals::new(problem.points.row(row).map(|&x| (x, 0))));
    let (above, below): (Vec<usize>, Vec<usize>) =
        problem.contenders(&weights).into_iter().partition(|&row| problem.positive[row]);
    let lowest = above.iter().map(net).min_by(Fraction::compare)?;
    let highest = below.iter().map(net).max_by(Fraction::compare)?;

    let bias = shortest_near(lowest.plus(&highest).to_f64() / -2.0, TIDY);
    let threshold = bias.is_finite().then(|| Fraction::of(-bias))?;
    let clearances = [lowest.minus(&threshold), threshold.minus(&highest)];
    let clearance =
        clearances.into_iter().min_by(Fraction::compare).filter(Fraction::is_positive)?;
    let clearance = clearance.to_f64();

    let rows = problem.points.rows().into_iter();
    let radius = rows.map(|row| length(row.iter().copied().chain([1.0]))).fold(0.0, f64::max);
    let ratio = radius * length(weights.iter().copied().chain([bias])) / clearance;
    // Rounding must not take the bound below a whole number that it really reaches.
    let slack = 1.0 + 4.0 * (weights.len() + 8) as f64 * f64::EPSILON;
    Some(Plane {
        margin: clearance / length(weights.iter().copied()),
        widest: false,
        mistake_bound: (ratio * ratio * slack).floor(),
        weights,
        bias,
    })
}

/// The number with the fewest digits within `tolerance`, so that 1.9999999999999996 reads as 2.
fn shortest_near(value: f64, tolerance: f64) -> f64 {
    let rounded = (0..16).filter_map(|places| format!("{value:.places$e}").parse().ok());
    let mut candidates = [0.0].into_iter().chain(rounded);
    candidates.find(|short: &f64| (short - value).abs() <= tolerance).unwrap_or(value)
}
