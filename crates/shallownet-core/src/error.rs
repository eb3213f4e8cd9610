//! What can go wrong in building or training a network.

/// Why a network cannot be built or trained.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum Error {
    #[error("a network needs at least one input, one layer, and one unit in each layer")]
    EmptyLayout,
    #[error("the network would have more than {limit} {what}; use fewer or narrower layers")]
    TooLarge { what: &'static str, limit: usize },
    #[error("expected {expected} {what}, but found {found}")]
    Size { what: &'static str, expected: usize, found: usize },
    #[error("there is no {what} {index}")]
    Index { what: &'static str, index: usize },
    #[error("{0} must be finite numbers")]
    NotFinite(&'static str),
    #[error("there are no rows to train on, or none has a positive weight")]
    NoRows,
    #[error("{name} is {value}, but must be {range}")]
    Setting { name: &'static str, value: f64, range: &'static str },
    #[error("{trainer} needs {need}")]
    Unsuited { trainer: &'static str, need: &'static str },
    #[error(
        "{trainer} holds a matrix of weights × weights, so it takes at most {limit} weights, and \
         this network has {weights}; use fewer hidden units or another trainer"
    )]
    MatrixTooLarge { trainer: &'static str, weights: usize, limit: usize },
    #[error("training diverged by epoch {epoch}; use a smaller rate, or scale the data")]
    Diverged { epoch: usize },
    #[error(transparent)]
    Interrupted(#[from] crate::Interrupted),
}

impl Error {
    pub(crate) fn check_size(
        what: &'static str,
        expected: usize,
        found: usize,
    ) -> Result<(), Self> {
        if found == expected { Ok(()) } else { Err(Self::Size { what, expected, found }) }
    }
}

/// The values that a setting may take.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Range {
    Positive,
    NotNegative,
    /// Above 0, and at most 1.
    UpToOne,
    /// At least 0, and below 1.
    BelowOne,
    AboveOne,
}

impl Range {
    pub(crate) fn check(self, name: &'static str, value: f64) -> Result<(), Error> {
        let (allowed, range) = match self {
            Self::Positive => (value > 0.0, "above 0"),
            Self::NotNegative => (value >= 0.0, "0 or more"),
            Self::UpToOne => (value > 0.0 && value <= 1.0, "above 0 and at most 1"),
            Self::BelowOne => ((0.0..1.0).contains(&value), "at least 0 and below 1"),
            Self::AboveOne => (value > 1.0, "above 1"),
        };
        if allowed && value.is_finite() {
            Ok(())
        } else {
            Err(Error::Setting { name, value, range })
        }
    }
}
