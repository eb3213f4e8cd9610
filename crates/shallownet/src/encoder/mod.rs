//! From a table's columns to the unscaled numbers that a network is fed.

mod encode;
mod matching;
mod notes;
mod screen;
mod target;
mod task;
mod truth;

pub(crate) use encode::{History, labels_of};
pub(crate) use matching::{Finder, Matcher};
pub(crate) use notes::{Noting, RowNotes};
pub(crate) use screen::{Screening, Verdict, is_any, name_words, names_a_quantity, screen};
pub use target::{Flag, Target, Task};
pub(crate) use target::{has_minus_one, sorted_labels};
pub(crate) use task::{MOST_NUMBERED_CLASSES, guess_task};
pub(crate) use truth::{Truth, complete_rows};

use serde::{Deserialize, Serialize};

use crate::limits::{MAX_CATEGORIES, MAX_FEATURES, MAX_VALUE};
use crate::{Column, Error, Kind, Values};

/// The columns that a model takes, and the features that it makes of them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Encoder {
    /// The columns, in order.
    pub inputs: Vec<Input>,
    /// How many earlier rows are fed in after each row's own features.
    pub delays: usize,
}

/// One column that a model takes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// The column's name.
    pub name: String,
    /// What it held in training.
    #[serde(flatten)]
    pub values: Domain,
    /// What is made of it, in order.
    pub features: Vec<Feature>,
    /// Whether a delay line holds a gap for it before the first row, rather than zeros.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub starts_as_gap: bool,
    /// For each [`Feature::Effect`], a number for each category.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Vec<f64>>,
}

/// What a column held in training.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[allow(missing_docs, reason = "the fields name themselves")]
pub enum Domain {
    Number {
        min: f64,
        max: f64,
    },
    /// In days since 1970.
    Date {
        min: f64,
        max: f64,
    },
    /// In sorted order.
    Category {
        categories: Vec<String>,
    },
}

/// One number made from a cell. All but `Gap` are NaN for a gap or an unknown category, and
/// scaling then fills them in.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Feature {
    /// The number itself.
    Value,
    /// 1 for a gap, else 0.
    Gap,
    /// 1 for the category with this index, else 0.
    Is(usize),
    /// The category's number in this list of [`Input::effects`].
    Effect(usize),
    /// The natural logarithm of the number, or of `floor` if that is greater.
    Logarithm {
        /// Above 0.
        floor: f64,
    },
    /// cos(2π(value / period − phase)), which gives a date's place in its day, week or year.
    Cycle {
        /// In days.
        period: f64,
        /// In turns.
        phase: f64,
    },
}

impl Domain {
    /// That of an input which no rows were seen of.
    pub const ANY_NUMBER: Self = Self::Number { min: -MAX_VALUE, max: MAX_VALUE };
}

impl Encoder {
    /// The features of one row before delays, each with its column.
    pub fn features(&self) -> impl Iterator<Item = (&Input, Feature)> + Clone {
        self.inputs
            .iter()
            .flat_map(|input| input.features.iter().map(move |&feature| (input, feature)))
    }

    /// The number of features, delayed ones included.
    pub fn width(&self) -> usize {
        let own: usize = self.inputs.iter().map(|input| input.features.len()).sum();
        own.saturating_mul(self.delays.saturating_add(1))
    }

    /// A name for each feature, such as `mass`, `island=Dream` or `signal(t-2)`.
    pub fn feature_names(&self) -> Vec<String> {
        let name =
            |(Input { name, values, .. }, feature): (&Input, Feature)| match (feature, values) {
                (Feature::Is(index), Domain::Category { categories }) => {
                    format!("{name}={}", categories[index])
                }
                (Feature::Effect(list), _) => format!("effect {} of {name}", list + 1),
                (Feature::Logarithm { .. }, _) => format!("ln({name})"),
                (Feature::Gap, _) => format!("{name} is missing"),
                (Feature::Cycle { period, phase }, _) => {
                    format!("{}(2π·{name}/{period})", if phase == 0.0 { "cos" } else { "sin" })
                }
                _ => name.clone(),
            };
        let delayed = |delay: usize, name: String| {
            if delay == 0 { name } else { format!("{name}(t-{delay})") }
        };
        (0..=self.delays)
            .flat_map(|delay| self.features().map(move |each| delayed(delay, name(each))))
            .collect()
    }

    /// The name and kind of each column, which tell a reader how to read a file for this model.
    pub fn kinds(&self) -> Vec<(String, Kind)> {
        self.inputs.iter().map(|input| (input.name.clone(), input.kind())).collect()
    }

    /// The places of one input's features, delayed ones included.
    pub(crate) fn places(&self, input: usize) -> Vec<usize> {
        let first: usize = self.inputs[..input].iter().map(|input| input.features.len()).sum();
        let (own, stride) =
            (first..first + self.inputs[input].features.len(), self.width() / (self.delays + 1));
        (0..=self.delays)
            .flat_map(|delay| own.clone().map(move |place| delay * stride + place))
            .collect()
    }

    pub(crate) fn check_width(&self) -> Result<(), Error> {
        match self.width() {
            size if size > MAX_FEATURES => {
                Err(Error::TooLarge { what: "numbers a row", size, limit: MAX_FEATURES })
            }
            _ => Ok(()),
        }
    }
}

impl Input {
    /// A column of numbers that is fed in as it is.
    pub fn number(name: impl Into<String>, min: f64, max: f64) -> Self {
        Self {
            name: name.into(),
            values: Domain::Number { min, max },
            features: vec![Feature::Value],
            starts_as_gap: false,
            effects: Vec::new(),
        }
    }

    /// What the column holds.
    pub fn kind(&self) -> Kind {
        match self.values {
            Domain::Number { .. } => Kind::Number,
            Domain::Date { .. } => Kind::Date,
            Domain::Category { .. } => Kind::Category,
        }
    }

    /// Describes the given rows of a column.
    pub(crate) fn of(column: &Column, rows: &[usize], delays: usize) -> Result<Self, Error> {
        let (values, mut features) = match &column.values {
            Values::Numbers(numbers) => {
                let (min, max) = range(numbers, rows);
                (Domain::Number { min, max }, vec![Feature::Value])
            }
            Values::Dates(days) => {
                let (min, max) = range(days, rows);
                (Domain::Date { min, max }, date_features(days, rows.len(), max - min))
            }
            Values::Categories(labels) | Values::Text(labels) => {
                let categories = sorted_labels(labels, rows);
                let count = categories.len();
                if count > MAX_CATEGORIES {
                    return Err(Error::TooManyCategories { column: column.name.clone(), count });
                }
                // Of two categories, the second says it all.
                (
                    Domain::Category { categories },
                    (usize::from(count == 2)..count).map(Feature::Is).collect(),
                )
            }
        };
        if gaps_are_worth_marking(column, rows) {
            features.push(Feature::Gap);
        }
        // A signal starts from rest, but zero is no category, and as a date it is 1970.
        let starts_as_gap = delays > 0 && column.kind() != Kind::Number;
        Ok(Self { name: column.name.clone(), values, features, starts_as_gap, effects: Vec::new() })
    }

    pub(crate) fn is_consistent(&self) -> bool {
        let suits = |feature: &Feature| match (*feature, &self.values) {
            (Feature::Gap, _) => true,
            (Feature::Is(index), Domain::Category { categories }) => index < categories.len(),
            (Feature::Effect(list), Domain::Category { categories }) => {
                self.effects.get(list).is_some_and(|own| own.len() == categories.len())
            }
            (Feature::Is(_) | Feature::Effect(_), _) | (_, Domain::Category { .. }) => false,
            (Feature::Cycle { period, .. }, _) => period >= 1e-9,
            (Feature::Logarithm { floor }, _) => floor > 0.0,
            (Feature::Value, _) => true,
        };
        !self.features.is_empty() && self.features.iter().all(suits)
    }
}

/// The least and greatest of the given rows, or zeros if all are gaps.
fn range(values: &[f64], rows: &[usize]) -> (f64, f64) {
    let present = rows.iter().map(|&row| values[row]).filter(|value| !value.is_nan());
    present
        .map(|value| (value, value))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .unwrap_or((0.0, 0.0))
}

/// Nothing can be learnt from a handful of gaps, and a mark for them would only fit noise.
fn gaps_are_worth_marking(column: &Column, rows: &[usize]) -> bool {
    let gaps = rows.iter().filter(|&&row| column.is_gap(row)).count();
    gaps >= (rows.len() / 100).clamp(4, 50)
}

/// The date itself, and each cycle that the rows cover and can show.
fn date_features(days: &[f64], rows: usize, span: f64) -> Vec<Feature> {
    let varies = |period: f64| {
        let mut places = days.iter().filter(|day| !day.is_nan()).map(|day| day.rem_euclid(period));
        places.next().is_some_and(|first| places.any(|place| (place - first).abs() > period / 50.0))
    };
    let periods = [1.0, 7.0, 365.25]
        .into_iter()
        .filter(|&period| rows >= 30 && span >= 1.5 * period && varies(period));
    let cycles =
        periods.flat_map(|period| [0.0, 0.25].map(|phase| Feature::Cycle { period, phase }));
    std::iter::once(Feature::Value).chain(cycles).collect()
}
