//! One McCulloch–Pitts neuron, and the search for small whole weights.

use ndarray::Array2;

use super::{LogicError, Row, is_on, weighted_sum};
use crate::{Verdict, decide};

/// A unit over 0/1 values that gives 1 when `weights · inputs + bias` is at least zero.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Neuron {
    /// One weight per input of its layer.
    pub weights: Vec<i32>,
    /// The threshold, negated.
    pub bias: i32,
}

impl Neuron {
    pub(super) fn fires(&self, row: Row) -> bool {
        weighted_sum(&self.weights, row) + self.bias >= 0
    }

    /// The neuron that fires on all of `ones` and none of `zeros`, or `None` if that is impossible.
    pub(super) fn parting(
        inputs: usize,
        ones: &[Row],
        zeros: &[Row],
    ) -> Result<Option<Self>, LogicError> {
        if ones.is_empty() || zeros.is_empty() {
            return Ok(Some(Self { weights: vec![0; inputs], bias: -i32::from(ones.is_empty()) }));
        }
        let rows = [ones, zeros].concat();
        let points =
            Array2::from_shape_fn((rows.len(), inputs), |(i, j)| f64::from(is_on(rows[i], j)));
        let positive: Vec<bool> = (0..rows.len()).map(|i| i < ones.len()).collect();
        let real = match decide(points.view(), &positive) {
            Ok(Verdict::Separable(plane)) => plane.weights,
            Ok(Verdict::Inseparable(_)) => return Ok(None),
            _ => return Err(LogicError::Unproven),
        };

        // The classes are 2 apart, and rounding narrows that by at most half the number of inputs,
        // so the last of these multiples is sure to work.
        let largest = real.iter().fold(0.0, |most, weight| weight.abs().max(most));
        let smallest = (1..=largest.ceil() as usize * inputs).find_map(|top| {
            let whole = real.iter().map(|weight| (weight * top as f64 / largest).round() as i32);
            Self::with_weights(whole.collect(), ones, zeros)
        });
        Ok(Some(smallest.ok_or(LogicError::Unproven)?.shrunk(ones, zeros)))
    }

    /// Finds a threshold for these weights, if any parts `ones` from `zeros`.
    fn with_weights(weights: Vec<i32>, ones: &[Row], zeros: &[Row]) -> Option<Self> {
        let least = ones.iter().map(|&row| weighted_sum(&weights, row)).min()?;
        let neuron = Self { weights, bias: -least };
        (!zeros.iter().any(|&row| neuron.fires(row))).then_some(neuron)
    }

    /// Moves weights towards zero for as long as the neuron still parts `ones` from `zeros`.
    pub(super) fn shrunk(mut self, ones: &[Row], zeros: &[Row]) -> Self {
        loop {
            let mut used = (0..self.weights.len()).filter(|&input| self.weights[input] != 0);
            let smaller = used.find_map(|input| {
                let mut weights = self.weights.clone();
                weights[input] -= weights[input].signum();
                Self::with_weights(weights, ones, zeros)
            });
            match smaller {
                Some(smaller) => self = smaller,
                None => return self,
            }
        }
    }
}
