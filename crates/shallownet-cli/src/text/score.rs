//! What `evaluate` and `compare` print.

use shallownet::score::{Classification, Errors};
use shallownet::{Comparison, Score};

use super::{count, grid, headed, percent, rounded, worded_grid};

/// A wider confusion matrix would not fit a terminal.
const MOST_CLASSES: usize = 15;

pub fn score(score: &Score, table: &str) -> Vec<String> {
    let mut lines = vec![headed("Scored", format!("{} of {table}", count(score.rows(), "row")))];
    match score {
        Score::Classification(score) => lines.extend(classification(score)),
        Score::Regression(score) => {
            let cells = |errors: &Errors| {
                [Some(errors.rmse), Some(errors.mae), errors.r2]
                    .map(|figure| figure.map_or("-".to_owned(), |figure| rounded(figure, 5)))
            };
            lines.extend(
                ["RMSE", "MAE", "R²"]
                    .into_iter()
                    .zip(cells(&score.errors))
                    .map(|(name, figure)| headed(name, figure)),
            );
            if !score.per_target.is_empty() {
                let mut rows =
                    vec![Vec::new(), ["target", "RMSE", "MAE", "R²"].map(str::to_owned).to_vec()];
                rows.extend(score.per_target.iter().map(|own| {
                    [own.target.clone()].into_iter().chain(cells(&own.errors)).collect()
                }));
                lines.extend(grid(&rows));
            }
        }
    }
    lines
}

pub fn comparison(comparison: &Comparison, table: Option<&str>) -> Vec<String> {
    worded_grid(&comparison.cells(table.unwrap_or_default()), 2)
}

/// Such as "AUC 0.772 and average precision 0.204, for the class 1".
pub(super) fn ranking(score: &Classification) -> Option<String> {
    let (auc, precision) = (score.auc?, score.average_precision?);
    let of = score
        .positive
        .as_ref()
        .map_or("the mean over classes".to_owned(), |own| format!("for the class {own}"));
    Some(format!("AUC {auc:.3} and average precision {precision:.3}, {of}"))
}

fn classification(score: &Classification) -> Vec<String> {
    let mut lines =
        vec![headed("Accuracy", format!("{} ({} wrong)", percent(score.accuracy), score.errors))];
    lines.extend(score.log_loss.map(|loss| headed("Log loss", rounded(loss, 4))));
    lines.extend(ranking(score).map(|figures| headed("Ranking", figures)));
    let confused = !score.confusion.is_empty() && score.classes.len() <= MOST_CLASSES;
    let mut header = ["class", "rows", "precision", "recall"].map(str::to_owned).to_vec();
    header.extend(score.classes.iter().filter(|_| confused).map(|class| format!("as {class}")));
    let mut rows = vec![Vec::new(), header];
    for (index, own) in score.per_class.iter().enumerate() {
        let mut row = vec![own.class.clone(), own.rows.to_string()];
        row.extend([own.precision, own.recall].map(|share| share.map_or("-".to_owned(), percent)));
        row.extend(
            score
                .confusion
                .get(index)
                .filter(|_| confused)
                .into_iter()
                .flatten()
                .map(usize::to_string),
        );
        rows.push(row);
    }
    lines.extend(grid(&rows));
    lines
}
