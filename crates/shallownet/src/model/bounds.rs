//! Limits that a quantity cannot pass.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::float::{Float, update};
use crate::wording::number;

/// The least and the greatest value that a prediction, or an end of its interval, may take.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the fields name themselves")]
pub struct Bounds {
    pub lower: Option<f64>,
    pub upper: Option<f64>,
}

impl Bounds {
    /// No limit at either end.
    pub const NONE: Self = Self { lower: None, upper: None };

    /// `value`, or the limit that it passes.
    #[inline]
    pub fn hold(self, value: f64) -> f64 {
        let raised = self.lower.filter(|&lower| value < lower).unwrap_or(value);
        self.upper.filter(|&upper| raised > upper).unwrap_or(raised)
    }

    pub(crate) fn are_sound(self) -> bool {
        self.lower.into_iter().chain(self.upper).all(f64::is_finite)
            && self.lower.zip(self.upper).is_none_or(|(lower, upper)| lower < upper)
    }

    /// As a model keeps them: one for each target, or an empty list if none has a limit.
    pub(crate) fn listed(each: impl Iterator<Item = Self>) -> Vec<Self> {
        let all = Vec::from_iter(each);
        if all.iter().all(|&own| own == Self::NONE) { Vec::new() } else { all }
    }

    /// Holds rows of `outputs` within `all`, which has the bounds of each output, or is empty.
    pub(crate) fn hold_all<T: Float>(all: &[Self], outputs: &mut [T]) {
        update(outputs, all.iter().cycle(), |own, bounds| bounds.hold(own));
    }
}

impl FromStr for Bounds {
    type Err = String;

    /// `LO:HI`, where either may be empty, or `none`.
    fn from_str(text: &str) -> Result<Self, String> {
        let end = |part: &str| match part.trim().replace('−', "-") {
            part if part.is_empty() => Some(None),
            part => part.parse().ok().map(Some),
        };
        let ends = if text == "none" { Some(("", "")) } else { text.split_once(':') };
        ends.and_then(|(lower, upper)| Some(Self { lower: end(lower)?, upper: end(upper)? }))
            .filter(|bounds| bounds.are_sound())
            .ok_or_else(|| {
                "expected the lower limit and a greater upper one, such as 0:100 or 0:, or none"
                    .into()
            })
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self.lower.map(number), self.upper.map(number)) {
            (Some(lower), Some(upper)) => write!(formatter, "from {lower} to {upper}"),
            (Some(lower), None) => write!(formatter, "at least {lower}"),
            (None, Some(upper)) => write!(formatter, "at most {upper}"),
            (None, None) => formatter.write_str("unlimited"),
        }
    }
}
