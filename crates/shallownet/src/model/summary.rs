//! What a model keeps of its training rows in order to explain and optimise. It is none of the rows.

use serde::{Deserialize, Serialize};

use super::{Member, Model};
use crate::Domain;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Summary {
    /// For each input.
    pub marginals: Vec<Marginal>,
    pub relations: Vec<Relation>,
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
            && self.posterior.as_ref().is_none_or(|Posterior { network, amplitudes }| {
                amplitudes.len() == outputs
                    && network.dense().is_some()
                    && network.is_consistent(model.encoder.width(), outputs + Posterior::DRAWS)
            })
    }
}
