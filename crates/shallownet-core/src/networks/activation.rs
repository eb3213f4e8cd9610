//! What a layer does with its net inputs, and how steps settle ties. The kernels hold the formulas.

use serde::{Deserialize, Serialize};

use crate::kernels::{Activate, Isa, size};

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

    /// Whether each unit either fires or does not, by its own net input.
    pub fn is_threshold(self) -> bool {
        matches!(self, Self::HardLimit | Self::Sign)
    }

    /// What such a unit gives when it does not fire.
    pub(crate) fn at_rest(self) -> f64 {
        if self == Self::Sign { -1.0 } else { 0.0 }
    }

    /// Whether a unit's output never falls as its net input rises, whatever the other units do.
    pub fn is_monotone(self) -> bool {
        use Activation::{Gaussian, Reciprocal, Silu, Triangle};
        !self.spans_layer() && !matches!(self, Silu | Gaussian | Triangle | Reciprocal)
    }

    /// Whether a unit's output depends on the other units' net inputs.
    pub fn spans_layer(self) -> bool {
        self.is_softmax() || self == Self::Compete
    }

    /// The least and the greatest output of a sigmoid or a limiter.
    pub fn range(self) -> Option<(f64, f64)> {
        match self {
            Self::Logistic | Self::Softmax | Self::HardLimit => Some((0.0, 1.0)),
            Self::Tanh | Self::Sign => Some((-1.0, 1.0)),
            _ => None,
        }
    }

    /// Whether the outputs are shares of a total.
    pub fn is_softmax(self) -> bool {
        matches!(self, Self::Softmax | Self::GaussianSoftmax)
    }

    /// One row's outputs, and each unit's slope. Those of a softmax are of its exponents.
    pub fn outputs_and_slopes(self, nets: &[f64]) -> (Vec<f64>, Vec<f64>) {
        let (isa, mut values) = (Isa::best(), nets.to_vec());
        values.resize(isa.padded::<f64>(nets.len()), 0.0);
        let mut slopes = vec![0.0; values.len()];
        isa.run(Activate { activation: self, values: &mut values, slopes: Some(&mut slopes) });
        crate::pass::across_row(isa, self, &mut values, nets.len());
        values.truncate(nets.len());
        slopes.truncate(nets.len());
        (values, slopes)
    }

    /// The name that messages and model files use.
    pub fn name(self) -> &'static str {
        NAMES[self as usize].1[0]
    }

    /// The activation of this name, be it ours, the toolbox's or a book's.
    pub fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|(_, names)| names.contains(&name)).map(|own| own.0)
    }
}

/// In the order of the variants, each with our own name first.
const NAMES: [(Activation, &[&str]); 16] = [
    (Activation::Linear, &["linear", "purelin", "identity"]),
    (Activation::Logistic, &["logistic", "logsig", "sigmoid"]),
    (Activation::Tanh, &["tanh", "tansig"]),
    (Activation::Relu, &["relu", "poslin"]),
    (Activation::Silu, &["silu"]),
    (Activation::Saturating, &["saturating", "satlin"]),
    (Activation::SymmetricSaturating, &["symmetric-saturating", "satlins"]),
    (Activation::Gaussian, &["gaussian", "radbas"]),
    (Activation::Triangle, &["triangle", "tribas"]),
    (Activation::Elliott, &["elliott", "elliotsig"]),
    (Activation::Reciprocal, &["reciprocal", "netinv"]),
    (Activation::Softmax, &["softmax"]),
    (Activation::GaussianSoftmax, &["gaussian-softmax", "radbasn"]),
    (Activation::HardLimit, &["hard-limit", "hardlim", "step"]),
    (Activation::Sign, &["sign", "hardlims", "sgn"]),
    (Activation::Compete, &["compete", "compet"]),
];

#[test]
fn every_activation_has_the_name_of_its_files() {
    for (activation, _) in NAMES {
        assert_eq!(serde_json::json!(activation), activation.name());
    }
}

/// See [`crate::Network::tie_slack`]. `weights` is one layer's, and `slack` has a place for each unit.
#[inline(always)]
pub(crate) fn tie_slack(activation: Activation, strict: bool, weights: &[f64], slack: &mut [f64]) {
    match activation {
        Activation::HardLimit | Activation::Sign => {
            let len = weights.len() / slack.len();
            for (unit, slack) in slack.iter_mut().enumerate() {
                *slack = TIE * size(&weights[unit * len..][..len]);
                if strict {
                    // With no weights yet, every net input is a tie.
                    *slack = -if *slack > 0.0 { *slack } else { TIE };
                }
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
