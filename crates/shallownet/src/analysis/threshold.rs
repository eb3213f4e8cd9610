//! The threshold that finds enough of the class that is looked for.

use crate::problem::Problem;
use crate::score::Ranking;
use crate::validation::HeldOut;
use crate::{Error, Setting, message};

/// The threshold on the later class's probability at which the positive class has this recall.
pub(crate) fn threshold(
    problem: &Problem,
    held_out: Option<&HeldOut>,
    recall: f64,
) -> Result<f64, Error> {
    let is_later = problem.decision.positive != Some(0);
    let of_positive = |later: f64| if is_later { later } else { 1.0 - later };
    let rows = || held_out.into_iter().flat_map(|own| own.rows.iter().zip(&own.outputs));
    let belongs = |row: usize| of_positive(problem.truth.get(row, 0, 1)) == 1.0;
    let ranked = |(&row, &output)| (of_positive(output), belongs(row), problem.row_weight(row));
    let ranking = Ranking::new(rows().map(ranked)).ok_or_else(|| {
        message!("{} is chosen on held-out rows of both classes, and there are none; add rows, or drop it", Setting::Recall)
    })?;
    // A new row is one more beside the n held-out ones, as in conformal prediction.
    let count = rows().filter(|(row, _)| belongs(**row)).count() as f64;
    let wanted = (recall * (count + 1.0) / count).min(1.0);
    Ok(of_positive(ranking.threshold(wanted)).clamp(0.0, 1.0))
}
