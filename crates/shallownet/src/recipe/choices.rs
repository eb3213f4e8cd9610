//! The values of settings that are chosen by name.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// An enum whose variants have the names that users type.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $text)] $variant,)*
        }

        impl $name {
            /// The name of every variant.
            pub const NAMES: &[&str] = &[$($text),*];

            /// The name that users type.
            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                match text {
                    $($text => Ok(Self::$variant),)*
                    _ => Err(format!("{text:?} is not one of {}", Self::NAMES.join(", "))),
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str(self.name())
            }
        }
    };
}

named! {
    /// The kinds of model.
    ModelKind {
        /// Whatever predicts held-out rows best.
        Auto = "auto",
        /// One layer of hard limiters.
        Perceptron = "perceptron",
        /// One linear layer.
        Adaline = "adaline",
        /// One plain network with hidden layers.
        Mlp = "mlp",
        /// Gaussian units under a linear layer.
        Rbf = "rbf",
        /// Prototypes of each class, of which the nearest wins.
        Lvq = "lvq",
        /// A network of earlier inputs and outputs.
        Narx = "narx",
        /// A network with a state of its own.
        StateSpace = "state-space",
    }
}

impl ModelKind {
    pub(crate) fn gives_probabilities(self) -> bool {
        match self {
            Self::Auto | Self::Mlp => true,
            Self::Perceptron | Self::Adaline | Self::Rbf | Self::Lvq => false,
            Self::Narx | Self::StateSpace => false,
        }
    }

    pub(crate) fn needs_classes(self) -> bool {
        matches!(self, Self::Perceptron | Self::Lvq)
    }

    pub(crate) fn is_single_layer(self) -> bool {
        matches!(self, Self::Perceptron | Self::Adaline)
    }
}

named! {
    /// How inputs and numeric targets are scaled.
    #[derive(Default)]
    Scale {
        /// As suits the model.
        #[default]
        Auto = "auto",
        /// Not at all.
        None = "none",
        /// To a mean of 0 and a standard deviation of 1.
        Standard = "standard",
        /// To the range −1 to 1.
        Range = "range",
    }
}

named! {
    /// How much work the automatic model may do.
    Effort {
        /// About a quarter of `Normal`.
        Quick = "quick",
        /// The default.
        Normal = "normal",
        /// About four times `Normal`.
        Best = "best",
    }
}

named! {
    /// What a plain network's training makes small.
    LossName {
        /// The mean over rows and outputs of (target − output)².
        Squared = "squared",
        /// The mean over rows of −ln(probability given to the target).
        CrossEntropy = "cross-entropy",
    }
}

/// Starting weights.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Start {
    /// All zero.
    Zeros,
    /// Uniform between −1 and 1.
    Random,
    /// These, neuron by neuron and layer by layer, each neuron's bias, if it has one, after its weights.
    #[serde(untagged)]
    Weights(Vec<f64>),
}

impl FromStr for Start {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |part: &str| {
            part.trim().replace('−', "-").parse::<f64>().ok().filter(|n| n.is_finite())
        };
        match text {
            "zeros" => Ok(Self::Zeros),
            "random" => Ok(Self::Random),
            _ => (text.split([',', '，']).map(number).collect::<Option<_>>().map(Self::Weights))
                .ok_or_else(|| {
                    "expected zeros, random, or the weights and then the bias, such as 0.5,-1,0"
                        .to_owned()
                }),
        }
    }
}
