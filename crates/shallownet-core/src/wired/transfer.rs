//! The transfer functions of wired layers, and their slopes.

use crate::Activation;

/// How a wired layer turns its net inputs n into outputs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Transfer {
    /// As in a [`crate::Network`].
    Plain(Activation),
    /// max(0, 1 − |n|)
    Triangle,
    /// n / (1 + |n|)
    Elliot,
    /// 1 / n
    Inverse,
    /// exp(−n²), as a share of the layer's total.
    GaussianShare,
}

impl Transfer {
    /// Whether it is a softmax of what `one` gives.
    pub(super) fn shares(self) -> bool {
        matches!(self, Self::Plain(Activation::Softmax) | Self::GaussianShare)
    }

    pub(super) fn apply(self, nets: &[f64], outputs: &mut [f64]) {
        let competes = self == Self::Plain(Activation::Compete);
        for (output, &net) in outputs.iter_mut().zip(nets) {
            *output = if net.is_nan() { net } else { self.one(net) };
        }
        if !competes && !self.shares() {
            return;
        }
        let top = (0..nets.len()).fold(0, |top, i| if outputs[i] > outputs[top] { i } else { top });
        let greatest = outputs[top];
        if outputs.iter().any(|output| output.is_nan()) {
            outputs.fill(f64::NAN);
        } else if competes {
            outputs.fill(0.0);
            outputs[top] = 1.0;
        } else {
            outputs.iter_mut().for_each(|output| *output = (*output - greatest).exp());
            let total: f64 = outputs.iter().sum();
            outputs.iter_mut().for_each(|output| *output /= total);
        }
    }

    fn one(self, n: f64) -> f64 {
        match self {
            Self::Plain(Activation::Linear | Activation::Softmax | Activation::Compete) => n,
            Self::Plain(Activation::Logistic) => logistic(n),
            Self::Plain(Activation::Tanh) => n.tanh(),
            Self::Plain(Activation::Relu) => n.max(0.0),
            Self::Plain(Activation::Silu) => n * logistic(n),
            Self::Plain(Activation::Saturating) => n.clamp(0.0, 1.0),
            Self::Plain(Activation::SymmetricSaturating) => n.clamp(-1.0, 1.0),
            Self::Plain(Activation::Gaussian) => (-n * n).exp(),
            Self::Plain(Activation::HardLimit) => f64::from(n >= 0.0),
            Self::Plain(Activation::Sign) => 2.0 * f64::from(n >= 0.0) - 1.0,
            Self::Triangle => (1.0 - n.abs()).max(0.0),
            Self::Elliot => n / (1.0 + n.abs()),
            Self::Inverse => n.recip(),
            Self::GaussianShare => -n * n,
        }
    }

    /// The slope of `one` at `n`, where the output is `a`.
    pub(super) fn slope(self, n: f64, a: f64) -> f64 {
        match self {
            Self::Plain(Activation::Linear | Activation::Softmax) => 1.0,
            Self::Plain(Activation::Logistic) => a * (1.0 - a),
            Self::Plain(Activation::Tanh) => 1.0 - a * a,
            Self::Plain(Activation::Silu) => a + logistic(n) * (1.0 - a),
            Self::Plain(
                Activation::Relu | Activation::Saturating | Activation::SymmetricSaturating,
            ) => f64::from(a == n),
            Self::Plain(Activation::Gaussian) => -2.0 * n * a,
            Self::Plain(Activation::HardLimit | Activation::Sign | Activation::Compete) => 0.0,
            Self::Triangle => -n.signum() * f64::from(a > 0.0),
            Self::Elliot => (1.0 - a.abs()).powi(2),
            Self::Inverse => -a * a,
            Self::GaussianShare => -2.0 * n,
        }
    }
}

fn logistic(n: f64) -> f64 {
    1.0 / (1.0 + (-n).exp())
}
