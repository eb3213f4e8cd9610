//! The account of a dynamic model's runs over rows that have the answers.

use serde::Serialize;

use super::series::Series;
use super::trial::{Branch, Said, Trial, free_rows};
use crate::encoder::Truth;
use crate::model::Decision;
use crate::score::ranked_score;
use crate::statistics::{correlation, mean};
use crate::wording::rounded;
use crate::{Bounds, Column, Error, Message, Score, Table, Target, message};

/// The lags of residual correlations, and the inputs that have them.
const LAGS: usize = 25;
const MOST_INPUTS: usize = 3;
/// A quarter is odd if its RMSE is over this many times that of the others.
const ODD: f64 = 3.0;

/// How a dynamic model did.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Runs {
    /// With every earlier measurement.
    pub one_step: Score,
    /// With none after the start of each run.
    pub free_run: Score,
    /// Which rows were run, in words.
    pub method: String,
    /// The RMSE of repeating the last measurement before each free run.
    pub last_value: Option<f64>,
    /// That of repeating the last season, if the model knows of one.
    pub last_season: Option<f64>,
    /// That of a linear autoregression's free runs, if one was fitted beside the model.
    pub linear: Option<f64>,
    /// Rows since the last measurement, and each target's RMSE there and since the entry before.
    pub by_horizon: Vec<(usize, Vec<f64>)>,
    /// The rows after any warm-up, counted from 0.
    #[serde(skip)]
    pub rows: Vec<usize>,
    /// Their measurements, row after row, with NaN for none.
    #[serde(skip)]
    pub answers: Vec<f64>,
    /// Their outputs one step ahead.
    #[serde(skip)]
    pub one_step_outputs: Vec<f64>,
    /// Their outputs in free runs that follow one another, with NaN between those.
    #[serde(skip)]
    pub free_outputs: Vec<f64>,
    /// The first row of each of those runs.
    #[serde(skip)]
    pub origins: Vec<usize>,
    /// The correlation of the first target's one-step errors with themselves, and then with the
    /// first few features, each named, from 1 row earlier on.
    #[serde(skip)]
    pub correlations: Vec<(String, Vec<f64>)>,
}

/// Rows that were run, with what was said of them.
pub(super) struct Judged<'a> {
    pub series: &'a Series,
    pub trials: &'a [Trial],
    pub said: Said,
}

impl<'a> Judged<'a> {
    pub(super) fn new(
        series: &'a Series,
        trials: &'a [Trial],
        mut said: Said,
        bounds: &[Bounds],
    ) -> Self {
        [&mut said.one_step, &mut said.free]
            .into_iter()
            .for_each(|own| Bounds::hold_all(bounds, own));
        Self { series, trials, said }
    }

    fn free(&self) -> impl Iterator<Item = (usize, &Branch, &[f64])> {
        let outputs = self.said.free.chunks(self.series.outputs());
        free_rows(self.trials).zip(outputs).map(|((row, branch), said)| (row, branch, said))
    }

    /// Of the rows that have every target.
    fn score<'s>(&self, rows: impl Iterator<Item = (usize, &'s [f64])>) -> Option<Score> {
        let (width, mut values, mut outputs) = (self.series.outputs(), Vec::new(), Vec::new());
        for (row, said) in rows {
            let answers = &self.series.answers[row * width..][..width];
            if answers.iter().chain(said).all(|own| !own.is_nan()) {
                values.extend(answers);
                outputs.extend(said);
            }
        }
        let (target, truth) =
            ((&self.series.target, Decision::default()), Truth::Values { values, width });
        (!outputs.is_empty()).then(|| ranked_score(target, &truth, &outputs, None, false))
    }

    pub(super) fn free_run(&self) -> Option<Score> {
        self.score(self.free().filter(|own| own.1.group.is_some()).map(|own| (own.0, own.2)))
    }

    /// A note, if one group of runs has so much of the error that the score says little of the rest.
    pub(super) fn odd_quarter(&self) -> Option<Message> {
        let error = |is_wanted: &dyn Fn(usize) -> bool| {
            let rows = self.free().filter(|own| own.1.group.is_some_and(is_wanted));
            Some(self.score(rows.map(|own| (own.0, own.2)))?.headline())
        };
        let mut runs = Vec::from_iter(self.trials.iter().filter_map(|own| own.branches.first()));
        runs.dedup_by_key(|own| own.group);
        let each = runs
            .into_iter()
            .filter_map(|own| Some((own, error(&|group| own.group == Some(group))?)));
        let (run, worst) = each.max_by(|a, b| a.1.total_cmp(&b.1))?;
        let rest = error(&|group| run.group != Some(group))?;
        let (first, last) = (run.rows.start + 1, run.rows.end);
        let is_odd = worst > ODD * rest && worst > 0.05 * self.repeating(1)?;
        is_odd.then(|| {
            let [worst, rest] = [worst, rest].map(|own| rounded(own, 4));
            message!(
                "the unseen RMSE is {worst} in the quarter with rows {first} to {last}, and {rest} in \
                 the others; the saved model has learnt from those rows too, so score it on a new record"
            )
        })
    }

    /// The RMSE of repeating the last `period` measurements before each free run.
    fn repeating(&self, period: usize) -> Option<f64> {
        let (width, mut free) = (self.series.outputs(), Vec::new());
        for trial in self.trials {
            for (row, branch) in free_rows(std::slice::from_ref(trial)) {
                let latest = row.checked_sub(((row - branch.rows.start) / period + 1) * period);
                let rows = || {
                    latest
                        .into_iter()
                        .flat_map(|latest| (trial.rows.start..=latest).rev().step_by(period))
                };
                let known =
                    |at| rows().map(|row| self.series.answer(row, at)).find(|own| !own.is_nan());
                free.extend((0..width).map(|at| known(at).unwrap_or(f64::NAN)));
            }
        }
        Some(Judged { said: Said { free, ..Said::default() }, ..*self }.free_run()?.headline())
    }

    /// Horizons that grow by a quarter, each with every target's errors since the one before. They
    /// are shares of the outputs if they `are_relative`.
    pub(super) fn errors_by_horizon(&self, are_relative: bool) -> Vec<(usize, Vec<Vec<f64>>)> {
        let probes = self.trials.iter().flat_map(|own| &own.branches);
        let longest = probes.map(|own| own.rows.len()).max().unwrap_or(0);
        let ends = std::iter::successors(Some(1), |&end| {
            (end < longest).then(|| longest.min(end + 1 + end / 4))
        });
        let mut bins: Vec<_> =
            ends.map(|end| (end, vec![Vec::new(); self.series.outputs()])).collect();
        for (row, branch, said) in self.free() {
            let at = bins.partition_point(|own| own.0 <= row - branch.rows.start);
            for (output, (errors, said)) in bins[at].1.iter_mut().zip(said).enumerate() {
                let error = (said - self.series.answer(row, output))
                    / if are_relative { said.abs() } else { 1.0 };
                errors.extend(error.is_finite().then_some(error));
            }
        }
        bins.retain(|own| own.1.iter().all(|errors| !errors.is_empty()));
        bins
    }

    /// Whether the errors are clearly likelier as shares of the outputs, as in records of unlike sizes.
    pub(super) fn errors_grow_with_level(&self) -> bool {
        let gain = |output: usize| {
            let pairs = self.free().map(|own| (own.2[output], self.series.answer(own.0, output)));
            let (levels, errors): (Vec<f64>, Vec<f64>) =
                pairs.filter(|own| !own.1.is_nan()).map(|(said, is)| (said, said - is)).unzip();
            let shares = Vec::from_iter(errors.iter().zip(&levels).map(|(own, level)| own / level));
            let level = mean(&Vec::from_iter(levels.iter().map(|own| own.ln()))).exp();
            root_mean_square(&errors) / (level * root_mean_square(&shares))
        };
        (0..self.series.outputs()).all(|output| gain(output) > 1.1)
    }

    /// `None` if no row has every target.
    pub(super) fn runs(&self, method: String, season: Option<f64>) -> Option<Runs> {
        let (series, width) = (self.series, self.series.outputs());
        let rows: Vec<usize> = self.trials.iter().flat_map(Trial::scored).collect();
        let answers: Vec<f64> =
            rows.iter().flat_map(|&row| (0..width).map(move |at| series.answer(row, at))).collect();
        let (mut free_outputs, mut origins, mut next) =
            (vec![f64::NAN; series.answers.len()], Vec::new(), 0);
        let mut free = self.free().filter(|own| own.1.group.is_some()).collect::<Vec<_>>();
        free.sort_by_key(|own| own.1.rows.start);
        for (row, branch, said) in free {
            if branch.rows.start >= next {
                origins.push(row);
                next = branch.rows.end;
            }
            if origins.last() == Some(&branch.rows.start) {
                free_outputs[row * width..][..width].copy_from_slice(said);
            }
        }
        let by_horizon = self.errors_by_horizon(false).into_iter();
        Some(Runs {
            one_step: self.score(rows.iter().copied().zip(self.said.one_step.chunks(width)))?,
            free_run: self.free_run()?,
            method,
            last_value: self.repeating(1),
            last_season: season.and_then(|rows| self.repeating(rows.round() as usize)),
            linear: None,
            by_horizon: by_horizon
                .map(|(end, all)| (end, all.iter().map(|own| root_mean_square(own)).collect()))
                .collect(),
            correlations: self.correlations(&rows),
            free_outputs: rows
                .iter()
                .flat_map(|row| &free_outputs[row * width..][..width])
                .copied()
                .collect(),
            one_step_outputs: self.said.one_step.clone(),
            rows,
            answers,
            origins,
        })
    }

    fn correlations(&self, rows: &[usize]) -> Vec<(String, Vec<f64>)> {
        let series = self.series;
        let said = self.said.one_step.iter().step_by(series.outputs());
        let errors: Vec<f64> =
            rows.iter().zip(said).map(|(&row, said)| series.answer(row, 0) - said).collect();
        let with = |earlier: &[f64]| {
            let at_lag = |lag: usize| {
                let later = (lag..rows.len()).filter(|&at| rows[at] == rows[at - lag] + lag);
                let pairs = later
                    .map(|at| (errors[at], earlier[at - lag]))
                    .filter(|own| !(own.0 + own.1).is_nan());
                let (now, then): (Vec<f64>, Vec<f64>) = pairs.unzip();
                if now.len() < 3 { 0.0 } else { correlation(&now, &then) }
            };
            (1..=LAGS.min(rows.len() / 3)).map(at_lag).collect()
        };
        let inputs = series
            .encoder
            .feature_names()
            .into_iter()
            .take(series.inputs().min(MOST_INPUTS))
            .enumerate();
        let width = series.width();
        let inputs = inputs.map(|(at, name)| {
            (name, with(&Vec::from_iter(rows.iter().map(|row| series.features[row * width + at]))))
        });
        [("earlier errors".to_owned(), with(&errors))].into_iter().chain(inputs).collect()
    }
}

pub(super) fn root_mean_square(values: &[f64]) -> f64 {
    (crate::statistics::dot(values, values) / values.len() as f64).sqrt()
}

impl Runs {
    /// As a JSON object, with the figures of the free run at the top too, where any score has them.
    pub fn summary(&self) -> serde_json::Value {
        let (mut all, own) = (serde_json::json!(self.free_run), serde_json::json!(self));
        own.as_object().into_iter().flatten().for_each(|(key, value)| all[key] = value.clone());
        all
    }

    /// Such as "a linear model gets 0.6, and the last value gets 2.1".
    pub fn baselines(&self) -> Option<String> {
        let all = [
            ("a linear model", self.linear),
            ("the last season", self.last_season),
            ("the last value", self.last_value),
        ];
        let known = all
            .into_iter()
            .filter_map(|(name, own)| Some(format!("{name} gets {}", rounded(own?, 4))));
        Some(known.collect::<Vec<_>>().join(", ")).filter(|own| !own.is_empty())
    }

    /// Each row's number, and each target's measurement and predictions.
    pub(crate) fn table(&self, target: &Target) -> Result<Table, Error> {
        let (names, mut order) = (target.columns(), Vec::from_iter(0..self.rows.len()));
        order.sort_by_key(|&at| self.rows[at]);
        let mut columns =
            vec![Column::numbers("row", order.iter().map(|&at| (self.rows[at] + 1) as f64))];
        for (output, name) in names.iter().enumerate() {
            for (stem, all) in [
                ("actual", &self.answers),
                ("one_step", &self.one_step_outputs),
                ("free_run", &self.free_outputs),
            ] {
                let name =
                    if names.len() == 1 { stem.to_owned() } else { format!("{stem}_{name}") };
                columns.push(Column::numbers(
                    name,
                    order.iter().map(|at| all[at * names.len() + output]),
                ));
            }
        }
        Ok(Table::new(columns)?)
    }
}
