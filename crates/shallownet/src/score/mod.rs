//! How well outputs match the right answers.

mod ranking;

pub use ranking::Ranking;
pub(crate) use ranking::ranked_score;

use serde::Serialize;

use crate::Target;
use crate::encoder::Truth;
use crate::model::Decision;

/// How well a model did on some rows.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
#[allow(missing_docs, reason = "the variants name themselves")]
pub enum Score {
    Classification(Classification),
    Regression(Regression),
}

/// The score of a classifier.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Classification {
    /// The number of rows scored.
    pub rows: usize,
    /// The share of rows that were right, in every target if there are several.
    pub accuracy: f64,
    /// The number of rows that were wrong.
    pub errors: usize,
    /// The mean of −ln(probability given to the truth), if the model gives probabilities.
    pub log_loss: Option<f64>,
    /// The area under the ROC curve of `positive`, or the mean of each class's, if the model gives
    /// probabilities.
    pub auc: Option<f64>,
    /// The average precision, likewise.
    pub average_precision: Option<f64>,
    /// The class that those two are about, if it is one.
    pub positive: Option<String>,
    /// The model's classes, then any others in the rows. With several targets, their names.
    pub classes: Vec<String>,
    /// A row for each actual class, counting each predicted class. Empty with several targets.
    pub confusion: Vec<Vec<usize>>,
    /// In the order of `classes`. With several targets, of each one's later label.
    pub per_class: Vec<ClassScore>,
}

/// How well one class was found.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ClassScore {
    /// Its name.
    pub class: String,
    /// The number of rows that belong to it.
    pub rows: usize,
    /// The share of its predictions that were right, if there were any.
    pub precision: Option<f64>,
    /// The share of its rows that were found, if there were any.
    pub recall: Option<f64>,
    /// The area under its ROC curve, against all other classes.
    pub auc: Option<f64>,
    /// Its average precision.
    pub average_precision: Option<f64>,
}

/// The score of a regression, in the targets' own units.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Regression {
    /// The number of rows scored.
    pub rows: usize,
    /// Over all targets.
    #[serde(flatten)]
    pub errors: Errors,
    /// For each target, if there are several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub per_target: Vec<TargetScore>,
}

/// The errors in one of several targets.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct TargetScore {
    /// The column's name.
    pub target: String,
    /// Its errors.
    #[serde(flatten)]
    pub errors: Errors,
}

/// The size of a regression's errors.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Errors {
    /// The root of the mean squared error.
    pub rmse: f64,
    /// The mean absolute error.
    pub mae: f64,
    /// The share of the variance that is explained, if the rows have any.
    pub r2: Option<f64>,
}

impl Score {
    /// The accuracy or the RMSE.
    pub fn headline(&self) -> f64 {
        match self {
            Self::Classification(score) => score.accuracy,
            Self::Regression(score) => score.errors.rmse,
        }
    }

    /// The number of rows scored.
    pub fn rows(&self) -> usize {
        match self {
            Self::Classification(score) => score.rows,
            Self::Regression(score) => score.rows,
        }
    }
}

impl Classification {
    /// Whether some class is so rare that accuracy says little of it.
    pub fn are_uneven(&self) -> bool {
        let counts = self.per_class.iter().map(|class| class.rows as f64);
        !self.confusion.is_empty() && are_uneven(&counts.collect::<Vec<_>>())
    }
}

/// Whether the commonest class has three times the rows of the rarest that has any.
pub(crate) fn are_uneven(totals: &[f64]) -> bool {
    let present = || totals.iter().copied().filter(|&total| total > 0.0);
    present().fold(0.0, f64::max) >= 3.0 * present().fold(f64::INFINITY, f64::min)
}

/// Means are weighted by `row_weights`; counts are not.
pub(crate) fn score(
    (target, decision): (&Target, Decision),
    truth: &Truth,
    outputs: &[f64],
    row_weights: Option<&[f64]>,
    probabilities: bool,
) -> Score {
    let (rows, width) = (truth.len(), target.width());
    let weight = |row: usize| row_weights.map_or(1.0, |weights| weights[row]);
    let total: f64 = (0..rows).map(weight).sum();
    let mean = |term: &dyn Fn(usize) -> f64| {
        (0..rows).map(|row| weight(row) * term(row)).sum::<f64>() / total
    };
    let line = |row: usize| &outputs[row * width..][..width];
    let surprise = |probability: f64| -probability.clamp(1e-15, 1.0).ln();

    match (target, truth) {
        (Target::Numbers { columns }, _) => {
            let errors = |index: usize| {
                let (actual, error) = (
                    |row| truth.get(row, index, width),
                    |row| line(row)[index] - truth.get(row, index, width),
                );
                let (centre, squared) = (mean(&actual), mean(&|row| error(row).powi(2)));
                let varies = (1..rows).any(|row| actual(row) != actual(0));
                let r2 =
                    varies.then(|| 1.0 - squared / mean(&|row| (actual(row) - centre).powi(2)));
                Errors { rmse: squared.sqrt(), mae: mean(&|row| error(row).abs()), r2 }
            };
            let each: Vec<Errors> = (0..width).map(errors).collect();
            let errors = Errors {
                rmse: (each.iter().map(|own| own.rmse * own.rmse).sum::<f64>() / width as f64)
                    .sqrt(),
                mae: each.iter().map(|own| own.mae).sum::<f64>() / width as f64,
                r2: each.iter().map(|own| Some(own.r2? / width as f64)).sum(),
            };
            let named = columns
                .iter()
                .cloned()
                .zip(each)
                .map(|(target, errors)| TargetScore { target, errors });
            Score::Regression(Regression {
                rows,
                errors,
                per_target: named.filter(|_| width > 1).collect(),
            })
        }
        (_, Truth::Classes { codes, labels }) => {
            let known = target.classes().map_or(0, <[String]>::len);
            // A column of ids given as the target must not make a matrix of rows × rows.
            let listed = labels.len().min(known + 100);
            let mut confusion = vec![vec![0; listed]; listed];
            let chosen: Vec<usize> = (0..rows).map(|row| decision.choose(line(row))).collect();
            for (&code, &choice) in
                codes.iter().zip(&chosen).filter(|&(&code, _)| (code as usize) < listed)
            {
                confusion[code as usize][choice] += 1;
            }
            let class_score = |(class, name): (usize, &String)| {
                let predicted = confusion.iter().map(|actual| actual[class]).sum();
                ClassScore::new(
                    name,
                    confusion[class][class],
                    confusion[class].iter().sum(),
                    predicted,
                )
            };
            let right = |row: usize| chosen[row] == codes[row] as usize;
            let probability = |row: usize| match (line(row), codes[row] as usize) {
                (_, class) if class >= known => 0.0,
                (&[second], class) => [1.0 - second, second][class],
                (all, class) => all[class],
            };
            Score::Classification(Classification {
                rows,
                accuracy: mean(&|row| f64::from(right(row))),
                errors: (0..rows).filter(|&row| !right(row)).count(),
                log_loss: probabilities.then(|| mean(&|row| surprise(probability(row)))),
                auc: None,
                average_precision: None,
                positive: None,
                per_class: labels[..listed].iter().enumerate().map(class_score).collect(),
                classes: labels[..listed].to_vec(),
                confusion,
            })
        }
        (_, Truth::Values { .. }) => {
            let pair = |row: usize, flag: usize| {
                (truth.get(row, flag, width) == 1.0, line(row)[flag] >= 0.5)
            };
            let right = |row: usize| {
                (0..width).map(|flag| pair(row, flag)).all(|(actual, said)| actual == said)
            };
            let flag_score = |(flag, name): (usize, &&str)| {
                let count = |test: fn((bool, bool)) -> bool| {
                    (0..rows).filter(|&row| test(pair(row, flag))).count()
                };
                ClassScore::new(
                    name,
                    count(|both| both.0 && both.1),
                    count(|both| both.0),
                    count(|both| both.1),
                )
            };
            let row_loss = |row: usize| {
                let given = |flag: usize| {
                    if pair(row, flag).0 { line(row)[flag] } else { 1.0 - line(row)[flag] }
                };
                (0..width).map(|flag| surprise(given(flag))).sum()
            };
            Score::Classification(Classification {
                rows,
                accuracy: mean(&|row| f64::from(right(row))),
                errors: (0..rows).filter(|&row| !right(row)).count(),
                log_loss: probabilities.then(|| mean(&row_loss)),
                auc: None,
                average_precision: None,
                positive: None,
                classes: target.columns().into_iter().map(str::to_owned).collect(),
                confusion: Vec::new(),
                per_class: target.columns().iter().enumerate().map(flag_score).collect(),
            })
        }
    }
}

impl ClassScore {
    fn new(class: &str, found: usize, rows: usize, predicted: usize) -> Self {
        let share = |of: usize| (of > 0).then(|| found as f64 / of as f64);
        let (precision, recall) = (share(predicted), share(rows));
        Self {
            class: class.to_owned(),
            rows,
            precision,
            recall,
            auc: None,
            average_precision: None,
        }
    }
}
