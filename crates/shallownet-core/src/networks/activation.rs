//! What a layer does with its net inputs, and how steps settle ties. The kernels hold the formulas.

use serde::{Deserialize, Serialize};

use crate::kernels::size;

/// A difference this small, relative to the numbers involved, is rounding error.
pub(crate) const TIE: f64 = 1e-12;

/// How a layer turns its net inputs into outputs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Activation {
    /// n
    Linear,
    /// 1 / (1 + e⁻ⁿ)
    Logistic,
    /// tanh n
    Tanh,
    /// max(0, n)
    Relu,
    /// n / (1 + e⁻ⁿ), a smooth ReLU.
    Silu,
    /// n, clipped to [0, 1].
    Saturating,
    /// n, clipped to [−1, 1].
    SymmetricSaturating,
    /// exp(−n²)
    Gaussian,
    /// max(0, 1 − |n|)
    Triangle,
    /// n / (1 + |n|)
    Elliott,
    /// 1 / n
    Reciprocal,
    /// eⁿ, as a share of the layer's total.
    Softmax,
    /// exp(−n²), as a share of the layer's total.
    GaussianSoftmax,
    /// 1 if n ≥ 0, else 0.
    HardLimit,
    /// 1 if n ≥ 0, else −1.
    Sign,
    /// 1 for the first unit with the greatest n, and 0 for the others.
    Compete,
}

impl Activation {
    /// Whether outputs jump, so that there is no gradient to follow.
    pub fn is_step(self) -> bool {
        matches!(self, Self::HardLimit | Self::Sign | Self::Compete)
    }

    /// Whether a unit's output depends on the other units' net inputs.
    pub fn spans_layer(self) -> bool {
        self.is_softmax() || self == Self::Compete
    }

    pub(crate) fn is_softmax(self) -> bool {
        matches!(self, Self::Softmax | Self::GaussianSoftmax)
    }

    /// The name that messages and model files use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Linear => "linear",
            Self::Logistic => "logistic",
            Self::Tanh => "tanh",
            Self::Relu => "relu",
            Self::Silu => "silu",
            Self::Saturating => "saturating",
            Self::SymmetricSaturating => "symmetric-saturating",
            Self::Gaussian => "gaussian",
            Self::Triangle => "triangle",
            Self::Elliott => "elliott",
            Self::Reciprocal => "reciprocal",
            Self::Softmax => "softmax",
            Self::GaussianSoftmax => "gaussian-softmax",
            Self::HardLimit => "hard-limit",
            Self::Sign => "sign",
            Self::Compete => "compete",
        }
    }
}

/// See [`crate::Network::tie_slack`]. `weights` is one layer's, and `slack` has a place for each unit.
#[inline(always)]
pub(crate) fn tie_slack(activation: Activation, weights: &[f64], slack: &mut [f64]) {
    match activation {
        Activation::HardLimit | Activation::Sign => {
            let len = weights.len() / slack.len();
            for (unit, slack) in slack.iter_mut().enumerate() {
                *slack = TIE * size(&weights[unit * len..][..len]);
            }
        }
        Activation::Compete => {
            let step = TIE * size(weights);
            slack
                .iter_mut()
                .rev()
                .zip(0..)
                .for_each(|(slack, rank)| *slack = step * f64::from(rank));
        }
        _ => {}
    }
}
