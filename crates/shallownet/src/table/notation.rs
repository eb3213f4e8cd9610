//! How a table's file spelt its values, which a later file may be too short to show.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Raster;

/// What a reader settled about a file. It passes from the table to the model that is trained on
/// it, so that new rows are read as the training rows were.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notation {
    /// What stood for a gap besides the usual marks, such as `-999`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gap_marks: Vec<String>,
    /// The decimal mark, unless it was a point that went without saying.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decimal: Option<Decimal>,
    /// By column, for dates that end with the year.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub date_orders: BTreeMap<String, DateOrder>,
    /// By column, the unit that stood beside its numbers, such as `kg` or `%`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub units: BTreeMap<String, String>,
    /// The encoding of text that was not Unicode, which a few rows cannot show.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<String>,
    /// The picture that each row is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub raster: Option<Raster>,
    /// What durations are counted in.
    #[serde(default = "Durations::unstated")]
    pub durations: Durations,
}

/// The unit of a duration that was given as such, and not as a number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Durations {
    /// As times of day are.
    #[default]
    Hours,
    /// In a stored model that does not state its unit.
    Seconds,
}

impl Durations {
    fn unstated() -> Self {
        Self::Seconds
    }
}

impl Notation {
    /// Whether a column's numbers are fractions that were typed as percentages.
    pub fn is_percentage(&self, column: &str) -> bool {
        self.units.get(column).is_some_and(|unit| unit == "%")
    }
}

/// The mark between a number's whole part and its fraction. The other one groups thousands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Decimal {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

impl FromStr for Decimal {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "." | "point" | "dot" | "period" => Ok(Self::Point),
            "," | "comma" => Ok(Self::Comma),
            _ => Err("expected point or comma"),
        }
    }
}

/// Which comes first in a date that ends with the year.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum DateOrder {
    /// `31/01/2024`
    #[serde(rename = "dmy")]
    DayFirst,
    /// `01/31/2024`
    #[serde(rename = "mdy")]
    MonthFirst,
}

impl FromStr for DateOrder {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "dmy" | "day-first" => Ok(Self::DayFirst),
            "mdy" | "month-first" => Ok(Self::MonthFirst),
            _ => Err("expected dmy or mdy"),
        }
    }
}
