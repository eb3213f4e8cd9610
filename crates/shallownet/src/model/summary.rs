//! What a model keeps of its training rows in order to explain and optimise. It is none of the rows.

use serde::{Deserialize, Serialize};

use super::{Member, Model};
use crate::{Domain, Input};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Summary {
    /// For each input.
    pub marginals: Vec<Marginal>,
    pub relations: Vec<Relation>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ties: Vec<Tie>,
    /// The rough least and greatest value of each quantity, or of none.
    pub targets: Vec<[f64; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub posterior: Option<Posterior>,
}

/// How one input's cells were spread.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Marginal {
    /// Equally likely cells, in order: the means of bands of numbers, or categories. `None` is a gap.
    pub levels: Vec<Option<f64>>,
    /// Whether all were whole numbers.
    pub whole: bool,
}

/// A weighted sum of inputs, or of their logarithms, that the rows held within a narrow range.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Relation {
    /// Each input's index and weight.
    pub terms: Vec<(usize, f64)>,
    pub logarithmic: bool,
    pub range: [f64; 2],
}

/// An input whose cells went only with some categories of another.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tie {
    /// The indices of the category that confines, and of the input that is confined.
    pub by: usize,
    pub of: usize,
    /// For each category, the [bins](Self::bin) that went with it, in order.
    pub allowed: Vec<Vec<usize>>,
}

/// How far the truth may lie from the predictions, where rows are few.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Posterior {
    /// From features to a correction for each output, and then [`Posterior::DRAWS`] deviations.
    pub network: Member,
    /// For each output, what the deviations are multiplied by.
    pub amplitudes: Vec<f64>,
}

impl Posterior {
    pub(crate) const DRAWS: usize = 8;
}

impl Tie {
    /// So coarse, a rare category's bands do not give its rows away.
    pub(crate) const BANDS: usize = 16;

    /// A category's index, or which of the equal bands of its range a number is in.
    pub(crate) fn bin(input: &Input, cell: f64) -> Option<usize> {
        let (bin, bins) = match input.values {
            Domain::Number { min, max } | Domain::Date { min, max } => {
                (Self::BANDS as f64 * (cell - min) / (max - min), Self::BANDS)
            }
            Domain::Category { ref categories } => (cell, categories.len()),
        };
        (!bin.is_nan()).then(|| (bin as usize).min(bins - 1))
    }

    fn is_consistent(&self, inputs: &[Input]) -> bool {
        let leader = inputs.get(self.by).map(|own| &own.values);
        self.of < inputs.len()
            && self.allowed.len() <= 100
            && matches!(leader, Some(Domain::Category { categories }) if categories.len() == self.allowed.len())
    }
}

impl Marginal {
    /// The cell that this share of the rows lie below.
    pub(crate) fn at(&self, share: f64) -> f64 {
        self.levels[(share * self.levels.len() as f64) as usize].unwrap_or(f64::NAN)
    }
}

impl Summary {
    /// Past this many inputs, a model keeps none.
    pub(crate) const MOST_INPUTS: usize = 1000;

    pub(super) fn is_consistent(&self, model: &Model) -> bool {
        let (inputs, outputs) = (&model.encoder.inputs, model.target.width());
        let is_number = |at: usize| {
            inputs.get(at).is_some_and(|own| matches!(own.values, Domain::Number { .. }))
        };
        self.marginals.len() == inputs.len()
            && self.marginals.iter().all(|own| !own.levels.is_empty())
            && self
                .relations
                .iter()
                .all(|own| !own.terms.is_empty() && own.terms.iter().all(|term| is_number(term.0)))
            && self.ties.len() <= inputs.len()
            && self.ties.iter().all(|own| own.is_consistent(inputs))
            && self.posterior.as_ref().is_none_or(|Posterior { network, amplitudes }| {
                amplitudes.len() == outputs
                    && network.dense().is_some()
                    && network.is_consistent(model.encoder.width(), outputs + Posterior::DRAWS)
            })
    }
}
