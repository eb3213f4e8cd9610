//! A short account of what a table holds.

use serde::Serialize;

use super::{Column, Kind, Table, Values};
use crate::wording::{count, number};

/// What a table holds.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Profile {
    /// The number of rows.
    pub rows: usize,
    /// Each column, in order.
    pub columns: Vec<ColumnProfile>,
}

/// What a column holds. Dates are in days since 1970.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ColumnProfile {
    /// Its name.
    pub name: String,
    /// Its kind.
    pub kind: Kind,
    /// The number of gaps.
    pub missing: usize,
    /// Of numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean: Option<f64>,
    /// Of numbers or dates.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    /// Of numbers or dates.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
    /// The number of different labels.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distinct: Option<usize>,
    /// Up to twenty labels, the commonest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub commonest: Vec<String>,
}

impl Table {
    /// A short account of each column.
    pub fn profile(&self) -> Profile {
        Profile {
            rows: self.rows(),
            columns: self.columns().iter().map(ColumnProfile::of).collect(),
        }
    }
}

impl ColumnProfile {
    /// Its range and mean, or its commonest labels, in a line.
    pub fn summary(&self) -> String {
        match (self.min.zip(self.max), self.mean) {
            (Some((min, max)), _) if self.kind == Kind::Date => {
                format!("{} to {}", date_label(min), date_label(max))
            }
            (Some((min, max)), mean) => format!(
                "{} to {}, mean {}",
                number(min),
                number(max),
                mean.map_or("-".to_owned(), number)
            ),
            _ => {
                let shown: Vec<String> = self
                    .commonest
                    .iter()
                    .take(5)
                    .map(|label| label.chars().take(24).collect())
                    .collect();
                let distinct = self.distinct.unwrap_or(0);
                format!(
                    "{}: {}{}",
                    count(distinct, "label"),
                    shown.join(", "),
                    if distinct > shown.len() { ", …" } else { "" }
                )
            }
        }
    }

    fn of(column: &Column) -> Self {
        let (name, kind, missing) = (column.name.clone(), column.kind(), column.missing());
        let blank = Self {
            name,
            kind,
            missing,
            mean: None,
            min: None,
            max: None,
            distinct: None,
            commonest: Vec::new(),
        };
        match &column.values {
            Values::Numbers(values) | Values::Dates(values) => {
                let present = || values.iter().copied().filter(|value| !value.is_nan());
                let total =
                    present().reduce(|sum, value| sum + value).filter(|_| kind == Kind::Number);
                let mean = total.map(|total| total / (values.len() - missing) as f64);
                Self {
                    mean,
                    min: present().reduce(f64::min),
                    max: present().reduce(f64::max),
                    ..blank
                }
            }
            Values::Categories(labels) | Values::Text(labels) => {
                let mut counted: Vec<_> = labels
                    .counts()
                    .into_iter()
                    .map(std::cmp::Reverse)
                    .zip(labels.names())
                    .collect();
                counted.sort_unstable();
                let commonest = counted.iter().take(20).map(|&(_, name)| name.clone()).collect();
                Self { distinct: Some(counted.len()), commonest, ..blank }
            }
        }
    }
}

impl Kind {
    /// The name that users see.
    pub fn name(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Date => "date",
            Self::Category => "category",
            Self::Text => "text",
        }
    }
}

/// Days since 1970 as `2024-01-31`, with the time of day if there is one.
pub fn date_label(days: f64) -> String {
    let format = if days.fract() == 0.0 { "%Y-%m-%d" } else { "%Y-%m-%d %H:%M:%S" };
    let moment = jiff::Timestamp::from_second((days * 86_400.0).round() as i64);
    moment.map_or_else(|_| format!("day {days:e}"), |moment| moment.strftime(format).to_string())
}
