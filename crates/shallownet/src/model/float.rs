//! The two precisions that predictions can be written in.

use shallownet_core::{Error, Evaluator, Rows};

/// `f32` or `f64`.
pub trait Float: Sealed {}

impl<T: Sealed> Float for T {}

pub trait Sealed: Copy + Send + Into<f64> {
    fn of(value: f64) -> Self;

    fn evaluate(network: &Evaluator, inputs: Rows, outputs: &mut [Self]) -> Result<(), Error>;
}

impl Sealed for f32 {
    fn of(value: f64) -> Self {
        value as f32
    }

    fn evaluate(network: &Evaluator, inputs: Rows, outputs: &mut [Self]) -> Result<(), Error> {
        network.predict_single(inputs, outputs)
    }
}

impl Sealed for f64 {
    fn of(value: f64) -> Self {
        value
    }

    fn evaluate(network: &Evaluator, inputs: Rows, outputs: &mut [Self]) -> Result<(), Error> {
        network.predict(inputs, outputs)
    }
}

/// Replaces each of `values` by what `change` makes of it and the next of `others`.
pub(super) fn update<T: Float, O>(
    values: &mut [T],
    others: impl IntoIterator<Item = O>,
    change: impl Fn(f64, O) -> f64,
) {
    for (value, other) in values.iter_mut().zip(others) {
        *value = T::of(change((*value).into(), other));
    }
}
