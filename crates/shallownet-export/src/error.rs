//! Why a model cannot be exported.

use shallownet::Setting::{Hidden, MaxWeights, Name, Precision};
use shallownet::explained_error;

use crate::Format;

explained_error! {
    /// Why a model cannot be exported as asked.
    #[derive(Debug, Clone, PartialEq, Eq)]
    pub enum ExportError {
        UnknownFormat(text: String)
            => "{text:?} is not a format; use c, onnx, matlab, xlsx or equation";
        UnknownPrecision(text: String) => "{text:?} is not a precision; use f64, f32 or i16";
        BadName(name: String)
            => "{name:?} cannot be a name in code; give {} a letter, then up to 39 letters, digits or \
                underscores", Name;
        ReservedName(name: String)
            => "the function cannot be called {name:?}, a word that MATLAB needs; choose another name";
        NoSinglePrecision(format: Format)
            => "the {format} format always works in f64; leave out {}, or use c or onnx", Precision;
        BeyondSinglePrecision
            => "this model holds numbers too large or too small for f32; leave out {}", Precision;
        IntegersOnlyInC(format: Format)
            => "the {format} format has no integer form; leave out {}, or use c", Precision;
        NoIntegers(part: String)
            => "this model has {part}, which integer C does not cover; use {}", Precision.is("f32");
        BeyondIntegers(column: String)
            => "the values of {column:?} do not fit 32-bit integers; give it shorter codes, or leave \
                out {}", Precision;
        Unmeasured(cause: String)
            => "the error of integers cannot be measured for this model ({cause}); leave out {}", Precision;
        TooManyWeights { format: Format, weights: usize, limit: usize }
            => "this model has {weights} weights, and the {format} format takes at most {limit}; train \
                again with {} or fewer, or use c, onnx or matlab", MaxWeights.is(limit);
        TooManyUnits(units: usize)
            => "a layer has {units} units, more than a sheet has columns; train again with {} or a \
                smaller {}, or use c, onnx or matlab", MaxWeights, Hidden;
        NoState(format: Format)
            => "this model carries a state from row to row, which the {format} format cannot; use c, \
                onnx or matlab";
        Workbook(cause: String)
            => "a workbook cannot hold this model ({cause}); use c, onnx or matlab";
    }
}
