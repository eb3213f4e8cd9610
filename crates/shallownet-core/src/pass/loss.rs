//! The losses, and the deltas with which they start backpropagation.

use serde::{Deserialize, Serialize};

use super::{Pass, Plan};
use crate::kernels::{Kernel, Real, Vector};
use crate::{Activation, Dataset, Layout, Targets};

/// What training makes small.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Loss {
    /// The mean over rows and outputs of (target − output)².
    SquaredError,
    /// The mean over rows and outputs of |target − output|.
    AbsoluteError,
    /// The mean over rows of −ln(probability given to the target), for softmax or logistic outputs.
    CrossEntropy,
}

impl Loss {
    /// What a row's summed loss is divided by, besides the number of rows.
    pub(crate) fn terms_per_row(self, layout: &Layout) -> f64 {
        match self {
            Self::SquaredError | Self::AbsoluteError => layout.outputs() as f64,
            Self::CrossEntropy => 1.0,
        }
    }
}

impl<T: Real> Pass<T> {
    /// After `forward` on `rows`, returns their weighted and summed loss, and leaves `scale` times
    /// its derivative in the last layer's deltas. For the derivative of cross-entropy, a share
    /// `smoothing` of each target is spread evenly over the classes.
    pub(crate) fn compare(
        &mut self,
        plan: &Plan,
        loss: Loss,
        data: &Dataset,
        rows: impl Iterator<Item = usize>,
        (scale, smoothing): (f64, f64),
    ) -> f64 {
        let (layer, last) = (plan.output(), self.layers.len() - 1);
        let (units, buffers) = (layer.span.units, &mut self.layers[last]);
        let softmax = layer.span.activation == Activation::Softmax;
        let floor = smoothing / if softmax { units as f64 } else { 2.0 };
        let lines = buffers
            .values
            .chunks_exact(layer.stride)
            .zip(self.output_nets.chunks_exact(layer.stride));
        if let (Loss::CrossEntropy, Targets::Classes(classes), true) = (loss, data.targets, softmax)
        {
            let answers = rows.map(|row| (classes[row] as usize, data.weight(row)));
            let rows = buffers.deltas.chunks_exact_mut(layer.stride).zip(lines).zip(answers);
            return plan.isa.run(OneClass { rows, units, scale, smoothing });
        }
        let mut total = 0.0;
        if let (Loss::SquaredError, Targets::Values(targets), 1) = (loss, data.targets, units) {
            let lines = buffers.deltas.chunks_exact_mut(layer.stride).zip(lines);
            for (row, (deltas, (outputs, _))) in rows.zip(lines) {
                let (weight, error) = (data.weight(row), outputs[0].into() - targets.get(row, 0));
                deltas[0] = T::of(2.0 * (weight * scale) * error);
                total += weight * (error * error);
            }
            self.through_activation(plan, last);
            return total;
        }
        for ((row, deltas), (outputs, nets)) in
            rows.zip(buffers.deltas.chunks_exact_mut(layer.stride)).zip(lines)
        {
            let (weight, outputs, nets) = (data.weight(row), &outputs[..units], &nets[..units]);
            let pull = weight * scale;
            let mut sum = 0.0;
            match (loss, data.targets) {
                (Loss::AbsoluteError, targets) => {
                    for (unit, (delta, &output)) in deltas.iter_mut().zip(outputs).enumerate() {
                        let error = output.into() - targets.get(row, unit);
                        let share = if error == 0.0 { 0.0 } else { targets.weight(row, unit) };
                        *delta = T::of((pull * share).copysign(error));
                        sum += share * error.abs();
                    }
                }
                (Loss::SquaredError, Targets::Weighted { values, weights }) => {
                    for (unit, (delta, &output)) in deltas.iter_mut().zip(outputs).enumerate() {
                        let error = output.into() - values.get(row, unit);
                        let share = weights.get(row, unit);
                        *delta = T::of(2.0 * pull * share * error);
                        sum += share * error * error;
                    }
                }
                (Loss::SquaredError, targets) => {
                    for (unit, (delta, &output)) in deltas.iter_mut().zip(outputs).enumerate() {
                        let error = output.into() - targets.get(row, unit);
                        *delta = T::of(2.0 * pull * error);
                        sum += error * error;
                    }
                }
                (Loss::CrossEntropy, targets) => {
                    let mass = if softmax {
                        (0..units)
                            .map(|unit| targets.weight(row, unit) * targets.get(row, unit))
                            .sum()
                    } else {
                        1.0
                    };
                    for (unit, (delta, &output)) in deltas.iter_mut().zip(outputs).enumerate() {
                        let (target, net) = (targets.get(row, unit), nets[unit].into());
                        // Under softmax a target's factor changes its share of the mass.
                        let factor = targets.weight(row, unit);
                        let (target, factor) =
                            if softmax { (factor * target, 1.0) } else { (target, factor) };
                        let aim = (1.0 - smoothing) * target + floor * mass;
                        *delta = T::of(pull * factor * (mass * output.into() - aim));
                        if !softmax {
                            sum +=
                                factor * (net.max(0.0) - target * net + (-net.abs()).exp().ln_1p());
                        } else if target != 0.0 {
                            sum += target * surprise(nets, outputs, unit);
                        }
                    }
                }
            }
            total += weight * sum;
        }
        if loss != Loss::CrossEntropy {
            self.through_activation(plan, last);
        }
        total
    }
}

/// The cross-entropy of softmax outputs, where each row has one class. A row is its deltas, its
/// outputs and net inputs, and its class and weight.
struct OneClass<I> {
    rows: I,
    units: usize,
    scale: f64,
    smoothing: f64,
}

impl<'a, T: Real, I> Kernel<T> for OneClass<I>
where
    I: Iterator<Item = ((&'a mut [T], (&'a [T], &'a [T])), (usize, f64))>,
{
    type Output = f64;

    #[inline(always)]
    fn run<V: Vector<Real = T>>(self, zero: V) -> f64 {
        let Self { rows, units, scale, smoothing } = self;
        let floor = smoothing / units as f64;
        // One logarithm of a product of probabilities is much cheaper than one for each.
        let (mut total, mut likelihood) = (0.0, 1.0);
        for ((deltas, (outputs, nets)), (class, weight)) in rows {
            let (pull, share) = (weight * scale, outputs[class].into());
            for (to, from) in deltas.chunks_exact_mut(V::LANES).zip(outputs.chunks_exact(V::LANES))
            {
                (zero.constant(pull) * (zero.load(from) - zero.constant(floor))).store(to);
            }
            deltas[class] = T::of(pull * (share - floor - (1.0 - smoothing)));
            if smoothing > 0.0 {
                deltas[units..].fill(T::of(0.0));
            }
            if weight == 1.0 && share > 0.0 && likelihood > 1e-150 {
                likelihood *= share;
            } else {
                total += weight * surprise(&nets[..units], outputs, class);
            }
        }
        total - f64::ln(likelihood)
    }
}

/// −ln of a softmax output, taken from the net inputs if the output has been flushed to zero.
fn surprise<T: Real>(nets: &[T], shares: &[T], unit: usize) -> f64 {
    if shares[unit].into() > 0.0 {
        return -shares[unit].into().ln();
    }
    let top = (0..nets.len()).fold(0, |best, i| if nets[i] > nets[best] { i } else { best });
    nets[top].into() - nets[unit].into() - shares[top].into().ln()
}
