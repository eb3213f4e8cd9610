//! Recursive least squares (Haykin, Adaptive Filter Theory).

use serde::{Deserialize, Serialize};

use super::least_squares::require_row_weights;
use super::{Halt, Method, Outcome, Setup, Work, require, require_matrix_fits};
use crate::error::Range;
use crate::kernels::{add_multiple, dot, vectorised};
use crate::{Error, Sample};

/// Options of recursive least squares, which takes the rows in order.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct RlsOptions {
    /// What each row's weight is multiplied by as it ages: 1 forgets nothing.
    pub forgetting: f64,
    /// The inverse correlation matrix starts as the identity over this.
    pub regularization: f64,
}

impl Default for RlsOptions {
    fn default() -> Self {
        Self { forgetting: 1.0, regularization: 1e-6 }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Rls {
    pub(super) options: RlsOptions,
    /// The inverse of the inputs' correlation matrix, which all neurons share.
    inverse: Vec<f64>,
    inputs: Vec<f64>,
    gain: Vec<f64>,
    outputs: Vec<f64>,
    errors: Vec<f64>,
}

impl Rls {
    pub(super) fn start(options: RlsOptions, setup: &Setup) -> Result<Self, Error> {
        const NAME: &str = "recursive least squares";
        Range::UpToOne.check("the forgetting factor", options.forgetting)?;
        Range::Positive.check("the regularization", options.regularization)?;
        let layout = setup.linear_layer(NAME)?;
        setup.require_no_decay(NAME)?;
        let (size, units) = (layout.inputs + 1, layout.outputs());
        require_matrix_fits(NAME, size)?;
        let is_held = |unit: usize, input: usize| setup.held.contains(unit * size + input);
        let alike =
            (0..size).all(|input| (0..units).all(|unit| is_held(unit, input) == is_held(0, input)));
        require(alike, NAME, "every neuron to hold the same links")?;

        let mut inverse = vec![0.0; size * size];
        for input in (0..size).filter(|&input| !is_held(0, input)) {
            inverse[input * size + input] = 1.0 / options.regularization;
        }
        let [inputs, gain, outputs, errors] = [size, size, units, units].map(|len| vec![1.0; len]);
        Ok(Self { options, inverse, inputs, gain, outputs, errors })
    }
}

impl Method for Rls {
    fn epoch(&mut self, work: Work) -> Result<Outcome, Halt> {
        vectorised(
            #[inline(always)]
            || self.pass(work),
        )
    }
}

impl Rls {
    #[inline(always)]
    fn pass(&mut self, work: Work) -> Result<Outcome, Halt> {
        let Self { options, inverse, inputs, gain, outputs, errors } = self;
        let (size, weights) = (inputs.len(), work.weights);
        let (_, data) = work.objective.unpenalised.dense()?;
        require_row_weights(&data)?;
        for row in 0..data.len() {
            work.context.check()?;
            data.inputs.read(row, inputs);
            for (gain, line) in gain.iter_mut().zip(inverse.chunks(size)) {
                *gain = dot(line, inputs);
            }
            let share = data.weight(row);
            let step = share / (options.forgetting + share * dot(gain, inputs));
            for (unit, neuron) in weights.chunks_mut(size).enumerate() {
                outputs[unit] = dot(neuron, inputs);
                errors[unit] = data.targets.get(row, unit) - outputs[unit];
                add_multiple(neuron, step * errors[unit], gain);
            }
            for (line, &left) in inverse.chunks_mut(size).zip(&*gain) {
                for (entry, &right) in line.iter_mut().zip(&*gain) {
                    // Multiplying the gains first keeps the matrix exactly symmetric.
                    *entry -= step * (left * right);
                }
            }
            if options.forgetting < 1.0 {
                for entry in inverse.iter_mut() {
                    *entry /= options.forgetting;
                }
            }
            if work.context.observer.wants_samples() {
                let (epoch, inputs, nets) = (work.epochs_done + 1, &inputs[..size - 1], &*outputs);
                let sample = Sample { epoch, row, inputs, nets, outputs, errors, weights };
                work.context.observer.sample(&sample);
            }
        }
        Ok(Outcome::Stepped)
    }
}
