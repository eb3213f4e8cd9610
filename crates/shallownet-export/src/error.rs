//! Why a model cannot be exported.

use crate::Format;

/// Why a model cannot be exported as asked.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum ExportError {
    #[error("{0:?} is not a format; use c, onnx, matlab, xlsx or equation")]
    UnknownFormat(String),
    #[error("{0:?} is not a precision; use f64 or f32")]
    UnknownPrecision(String),
    #[error(
        "{0:?} cannot be a name in code; give --name a letter, then up to 39 letters, digits or underscores"
    )]
    BadName(String),
    #[error("the function cannot be called {0:?}, a word that MATLAB needs; choose another name")]
    ReservedName(String),
    #[error("the {0} format always works in f64; leave out --precision, or use c or onnx")]
    NoSinglePrecision(Format),
    #[error("this model holds numbers too large or too small for f32; leave out --precision")]
    BeyondSinglePrecision,
    #[error(
        "this model has {weights} weights, and the {format} format takes at most {limit}; train again with --max-weights {limit} or fewer, or use c, onnx or matlab"
    )]
    TooManyWeights { format: Format, weights: usize, limit: usize },
    #[error(
        "a layer has {0} units, more than a sheet has columns; train again with --max-weights or a smaller --hidden, or use c, onnx or matlab"
    )]
    TooManyUnits(usize),
    #[error("a workbook cannot hold this model ({0}); use c, onnx or matlab")]
    Workbook(String),
}
