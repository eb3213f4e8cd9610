//! Targets that are amounts: never negative, and often skewed.

use crate::problem::Line;
use crate::problem::{Cells, Problem};
use crate::statistics::{evenly, mean, median, quantile, variance};
use crate::{Bounds, Error, Logarithm, Task};

/// For each target, a lower limit of zero if it presses against that; nothing if none does.
///
/// Having no negative example is not enough. A straight line, with its scatter, must call for some.
pub(super) fn natural_bounds(problem: &Problem) -> Result<Vec<Bounds>, Error> {
    let (all, width) = (problem.training_rows(), problem.target.width());
    let is_amount = |output| all.iter().all(|&row| problem.truth.get(row, output, width) >= 0.0);
    if problem.target.task() != Task::Regress || !(0..width).any(is_amount) {
        return Ok(Vec::new());
    }
    let rows = evenly(&all, 4000);
    let line = Line::fit(problem, &Cells::all(problem).places(), &rows)?;
    let errors = line.errors(&rows)?;
    let presses = |output: usize| {
        let values = problem.answers_for(output, &rows);
        let centre = mean(&values);
        let centred = || values.iter().map(|value| value - centre).collect();
        let errors: Vec<f64> = errors.get(output).cloned().unwrap_or_else(centred);
        let freedom = rows.len().saturating_sub(line.weights()).max(1);
        let scatter = (variance(&errors) * rows.len() as f64 / freedom as f64).sqrt();
        // The logistic curve is the normal's tail, near enough.
        let below_zero =
            |(value, error): (&f64, &f64)| 1.0 / (1.0 + (1.7 * (value - error) / scatter).exp());
        let called_for: f64 = values.iter().zip(&errors).map(below_zero).sum();
        let unexplained = scatter * scatter / variance(&values);
        let piles_up = centre > 1.15 * median(&values)
            || values.iter().filter(|&&value| value == 0.0).count() > 1;
        unexplained > 0.002 && called_for >= if piles_up && unexplained > 0.02 { 0.5 } else { 3.0 }
    };
    let bounds = |output: usize| match is_amount(output) && presses(output) {
        true => Bounds { lower: Some(0.0), upper: None },
        false => Bounds::NONE,
    };
    Ok(Bounds::listed((0..width).map(bounds)))
}

/// If the targets are amounts and one is skewed, how each could be learnt as a logarithm.
pub(super) fn logarithms(problem: &Problem) -> Option<Vec<Logarithm>> {
    if problem.target.task() != Task::Regress {
        return None;
    }
    // A validation table's rows count too, since they will be scored on that scale.
    let (mut rows, mut any_skewed) = (problem.training_rows(), false);
    rows.extend(problem.trained..problem.table_rows.len());
    let logarithm = |output: usize| {
        let values = problem.answers_for(output, &rows);
        let (least, centre, deviation) =
            (quantile(&values, 0.0), mean(&values), variance(&values).sqrt());
        let cubes: Vec<f64> = values.iter().map(|y| ((y - centre) / deviation).powi(3)).collect();
        any_skewed |= mean(&cubes) > 1.0 && deviation > 0.3 * centre;
        let positive: Vec<f64> = values.into_iter().filter(|&value| value > 0.0).collect();
        let offset = if least > 0.0 { 0.0 } else { quantile(&positive, 0.1) };
        let ceiling = (4.0 * quantile(&positive, 1.0) + offset).ln();
        (least >= 0.0 && least + offset > 0.0 && ceiling.abs() < 600.0)
            .then_some(Logarithm { offset, ceiling })
    };
    let all: Option<Vec<_>> = (0..problem.target.width()).map(logarithm).collect();
    all.filter(|_| any_skewed)
}
