//! What a fit found, in words for someone who knows nothing of networks, and row by row.

use super::{Fit, Unseen};
use crate::score::Classification;
use crate::wording::{clipped, count, listed, percent, rounded};
use crate::{
    Bounds, Column, Error, Labels, Model, Predictions, Score, Setting, Table, Values, message,
};

impl Fit {
    /// How well the model will do on new rows, in a sentence, if any rows were held out.
    pub fn finding(&self) -> Option<String> {
        let unseen = self.unseen.as_ref()?;
        let names =
            self.model.target().columns().into_iter().map(|name| format!("“{}”", short(name)));
        let (targets, rows) = (listed(names, 3), unseen.which_rows());
        Some(match &unseen.score {
            Score::Classification(_) if !unseen.beats_guessing => format!(
                "These inputs do not predict {targets}: on {rows}, the model does no better than guessing the commonest class."
            ),
            Score::Regression(_) if !unseen.beats_guessing => format!(
                "These inputs do not predict {targets}: on {rows}, the model does no better than the mean."
            ),
            Score::Classification(score) => {
                format!("On {rows}, the model {}.", found(score, &targets))
            }
            Score::Regression(score) => {
                let explains = score.errors.r2.filter(|&r2| r2 > 0.0).map_or(String::new(), |r2| {
                    let over = if r2 > 0.999 && r2 < 1.0 { "over " } else { "" };
                    format!(", and explains {over}{} of the variation", percent(r2))
                });
                let error = rounded(score.errors.rmse, 3);
                format!(
                    "On {rows}, the model predicts {targets} with a typical error of {error}{explains}."
                )
            }
        })
    }

    /// A row for each row of the table, or of the validation table if there was one: its number from
    /// 1, its `fold`, its `actual` targets, and the prediction of a model that never saw it. Where
    /// there is none, the `note` says so.
    pub fn held_out(&self) -> Result<Table, Error> {
        if let Some(runs) = &self.runs {
            return runs.table(self.model.target());
        }
        let unseen = self.unseen.as_ref().ok_or_else(|| {
            message!("no row was held out, so {} has nothing to give", Setting::HeldOut)
        })?;
        let (mut rows, mut outputs, mut answers) =
            (unseen.table_rows.clone(), unseen.outputs.clone(), unseen.answers.clone());
        for (row, said, actual) in &unseen.set_aside {
            rows.push(*row);
            outputs.extend(said);
            answers.extend(actual);
        }
        let mut places = vec![None; unseen.table_length];
        rows.iter().enumerate().for_each(|(at, &row)| places[row] = Some(at));

        let mut actual = Predictions::of(&self.model, answers).columns();
        actual.retain(|column| column.name.starts_with("prediction"));
        actual.iter_mut().for_each(|own| own.name.replace_range(.."prediction".len(), "actual"));
        let mut said = Predictions::of(&self.model, outputs).columns();
        said.pop();
        let folds = (0..rows.len())
            .map(|at| unseen.folds.get(at).map_or(f64::NAN, |&own| (own + 1) as f64));
        let spread_out = |column: Column| {
            let values = match &column.values {
                Values::Numbers(own) | Values::Dates(own) => Values::Numbers(
                    places.iter().map(|at| at.map_or(f64::NAN, |at| own[at])).collect(),
                ),
                Values::Categories(own) | Values::Text(own) => {
                    let codes = places.iter().map(|at| own.code((*at)?));
                    Values::Categories(Labels::of_codes(own.names(), codes))
                }
            };
            Column::new(column.name, values)
        };
        let note = |row: usize| match places[row] {
            None => "not held out",
            Some(_) if self.suspects.binary_search(&(row + 1)).is_ok() => "its target is suspect",
            Some(_) => "",
        };
        let mut columns = vec![Column::numbers("row", (1..=places.len()).map(|row| row as f64))];
        columns.extend(
            [Column::numbers("fold", folds)].into_iter().chain(actual).chain(said).map(spread_out),
        );
        columns.push(Column::new("note", Values::Text((0..places.len()).map(note).collect())));
        Ok(Table::new(columns)?)
    }
}

impl Model {
    /// Such as "cost is at least 0", if any target has bounds or any input is monotone.
    pub fn limits_in_words(&self) -> Option<String> {
        let all = self.target().columns().into_iter().zip(self.bounds());
        let limited = all.filter(|(_, bounds)| **bounds != Bounds::NONE);
        let mut each: Vec<_> =
            limited.map(|(name, bounds)| format!("{} is {bounds}", short(name))).collect();
        let what = match (self.target().classes(), self.recorded::<String>(Setting::Positive)) {
            (Some(all), named) => {
                let class = named.as_ref().or(all.last()).map_or("", String::as_str);
                format!("the chance of “{}”", short(class))
            }
            _ => "the prediction".to_owned(),
        };
        for (names, verb) in self.monotone_inputs().into_iter().zip(["falls", "rises"]) {
            each.extend(
                names.iter().map(|name| format!("{what} never {verb} as {} rises", short(name))),
            );
        }
        (!each.is_empty()).then(|| listed(each.into_iter(), 8))
    }

    /// Such as "“fault” is chosen from a probability of 4.2%", if a threshold was set.
    pub fn threshold_in_words(&self) -> Option<String> {
        let (class, least) = self.positive_threshold()?;
        Some(format!(
            "“{}” is chosen from a probability of {}%",
            short(class),
            rounded(100.0 * least, 3)
        ))
    }
}

impl Unseen {
    fn which_rows(&self) -> String {
        let noun = if self.ordered { "later row" } else { "row" };
        format!("{} that it never saw", count(self.score.rows(), noun))
    }
}

/// Accuracy would hide how few rows of a rare class are found, so those come first.
fn found(score: &Classification, targets: &str) -> String {
    let present = || score.per_class.iter().filter(|class| class.rows > 0);
    let positive = present().find(|class| Some(&class.class) == score.positive.as_ref());
    let class = positive.or_else(|| present().min_by_key(|class| class.rows));
    let Some(class) = class.filter(|_| score.are_uneven()) else {
        return format!("gets {targets} right {} of the time", percent(score.accuracy));
    };
    let (name, rows) = (short(&class.class), class.rows);
    let finds = (class.recall.unwrap_or(0.0) * rows as f64).round();
    let ranks = class.auc.map_or(String::new(), |auc| {
        format!(", and ranks such a row above another {} of the time", percent(auc))
    });
    format!(
        "gets {targets} right {} of the time; it finds {finds} of the {rows} that are “{name}”{ranks}",
        percent(score.accuracy)
    )
}

fn short(name: &str) -> String {
    clipped(name, 80)
}
