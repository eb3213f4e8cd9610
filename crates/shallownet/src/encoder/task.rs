//! Whether targets are classes or quantities.

use std::collections::HashMap;

use super::Task;
use crate::statistics::{correlation, evenly};
use crate::{Column, Kind, ModelKind, Recipe, Values};

/// More different numbers than this are taken for a quantity.
pub(crate) const MOST_NUMBERED_CLASSES: usize = 10;

/// Words and two values are classes. So are a few whole numbers that each recur, unless they are
/// levels of an amount; if the settings call for classes, they never are. The books' ADALINE and
/// networks fit the numbers that they are given, so for those fewer targets are classes.
pub(crate) fn guess_task(
    targets: &[&Column],
    inputs: &[&Column],
    rows: &[usize],
    recipe: &Recipe,
) -> Task {
    let (kind, wants_classes) = (recipe.model.kind(), recipe.wants_classes());
    let (is_adaline, is_exercise) = (kind == ModelKind::Adaline, recipe.is_exercise(rows.len()));
    let are_classes = |column: &&Column| {
        let Values::Numbers(values) = &column.values else { return false };
        let mut counts: HashMap<u64, usize> = HashMap::new();
        for &row in rows {
            *counts.entry((values[row] + 0.0).to_bits()).or_default() += 1;
            if counts.len() > MOST_NUMBERED_CLASSES {
                return false;
            }
        }
        let mut levels: Vec<f64> = counts.keys().map(|&bits| f64::from_bits(bits)).collect();
        levels.sort_unstable_by(f64::total_cmp);
        let are_whole = levels.iter().all(|level| level.fract() == 0.0);
        let are_numbered = targets.len() == 1 && are_whole;
        let recur = counts.values().all(|&count| count > 1);
        match levels[..] {
            [0.0 | -1.0, 1.0] => true,
            _ if wants_classes => levels.len() <= 2 || are_numbered && (recur || is_exercise),
            _ if is_adaline && is_exercise => false,
            [_] if is_exercise => false,
            [_, _] => are_whole || !(is_adaline || is_exercise),
            _ => are_numbered && recur && !are_amounts(&levels, best_line(values, inputs, rows)),
        }
    };
    let has_words =
        targets.iter().any(|column| matches!(column.kind(), Kind::Category | Kind::Text));
    if has_words || targets.iter().all(are_classes) { Task::Classify } else { Task::Regress }
}

/// Classes are numbered one after another, or have codes of one length. Amounts, such as standards
/// at 0, 10, 20, 50 and 100, lie far apart, or along a line that explains the share `explained`.
fn are_amounts(levels: &[f64], explained: f64) -> bool {
    let &[first, _, .., last] = levels else { return false };
    let are_numbered = last - first < 2.0 * levels.len() as f64;
    let are_round = levels.iter().all(|level| level % 5.0 == 0.0);
    let are_codes = first >= 100.0 && first.log10().floor() == last.log10().floor() && !are_round;
    match levels.len() {
        count if are_numbered => count >= 4 && explained >= 0.99,
        3 => explained >= 0.9,
        _ => !are_codes || explained >= 0.9,
    }
}

/// The most of the target's variance that a straight line in one input explains.
fn best_line(target: &[f64], inputs: &[&Column], rows: &[usize]) -> f64 {
    let rows = evenly(rows, 1000);
    let explained = |column: &&Column| {
        let Values::Numbers(values) = &column.values else { return 0.0 };
        let pairs = rows.iter().map(|&row| (values[row], target[row]));
        let (own, theirs): (Vec<f64>, Vec<f64>) = pairs.filter(|pair| !pair.0.is_nan()).unzip();
        // A counter of rows that are sorted by class lies along a line too.
        let counts = own.windows(2).all(|run| run[1] - run[0] >= 1.0 && run[0].fract() == 0.0);
        if counts { 0.0 } else { correlation(&own, &theirs).powi(2) }
    };
    inputs.iter().map(explained).fold(0.0, f64::max)
}
