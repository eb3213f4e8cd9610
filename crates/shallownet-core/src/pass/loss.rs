//! The losses, and the deltas with which they start backpropagation.

use serde::{Deserialize, Serialize};

use super::{Pass, Plan};
use crate::kernels::Real;
use crate::{Activation, Dataset, Error, Layout, Targets};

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
    /// Checks that it suits a network, which `gives_shares` if its outputs are probabilities.
    pub(crate) fn check(self, gives_shares: bool) -> Result<(), Error> {
        let unsuited =
            Error::Unsuited { trainer: "cross-entropy", need: "logistic or softmax outputs" };
        if self == Self::CrossEntropy && !gives_shares { Err(unsuited) } else { Ok(()) }
    }

    /// What a row's summed loss is divided by, besides the number of rows.
    pub(crate) fn terms_per_row(self, layout: &Layout) -> f64 {
        match self {
            Self::SquaredError | Self::AbsoluteError => layout.outputs() as f64,
            Self::CrossEntropy => 1.0,
        }
    }
}

/// How the loss's derivative is taken.
#[derive(Clone, Copy)]
pub(crate) struct GradientScale {
    /// What it is multiplied by.
    pub factor: f64,
    /// Under cross-entropy, the share of each target that is spread evenly over the classes.
    pub smoothing: f64,
}

/// The last layer's runs.
struct Outputs<'a, T> {
    values: &'a [T],
    nets: &'a [T],
    deltas: &'a mut [T],
    run: usize,
}

impl<T: Real> Pass<T> {
    /// After a pass forward on `rows`, returns their weighted and summed loss, and leaves its derivative
    /// in the last layer's deltas.
    pub(crate) fn compare(
        &mut self,
        plan: &Plan,
        (loss, data): (Loss, &Dataset),
        rows: impl Iterator<Item = usize> + Clone,
        scale: GradientScale,
    ) -> f64 {
        let (span, run, last) = (&plan.output().span, self.run, self.stages.len() - 1);
        let (stage, len) = (&mut self.stages[last], span.units * run);
        let mut outputs = Outputs {
            values: &stage.values[..len],
            nets: &self.output_nets,
            deltas: &mut stage.deltas[..len],
            run,
        };
        let total = match (loss, span.activation, data.targets) {
            (Loss::CrossEntropy, Activation::Softmax, Targets::Classes(classes)) => {
                plan.isa.widened(
                    #[inline(always)]
                    || outputs.against_classes(data, classes, rows, scale),
                )
            }
            (Loss::CrossEntropy, Activation::Softmax, _) => {
                outputs.against_shares(data, rows, scale)
            }
            (Loss::CrossEntropy, ..) => {
                outputs.each_alone(data, rows, scale, |output, net, target| {
                    let aim = (1.0 - scale.smoothing) * target + scale.smoothing / 2.0;
                    (net.max(0.0) - target * net + (-net.abs()).exp().ln_1p(), output - aim)
                })
            }
            (Loss::SquaredError, ..) => {
                outputs.each_alone(data, rows, scale, |output, _, target| {
                    ((output - target).powi(2), 2.0 * (output - target))
                })
            }
            (Loss::AbsoluteError, ..) => {
                outputs.each_alone(data, rows, scale, |output, _, target| {
                    ((output - target).abs(), f64::from(output != target).copysign(output - target))
                })
            }
        };
        if self.rows < run {
            outputs.deltas.chunks_exact_mut(run).for_each(|own| own[self.rows..].fill(T::of(0.0)));
        }
        if loss != Loss::CrossEntropy {
            stage.through_activation(plan, span.units, run);
        }
        total
    }
}

impl<T: Real> Outputs<'_, T> {
    /// For a loss in which each output has its own term. From the output, its net input and its
    /// target, `term` gives that and its derivative.
    fn each_alone(
        &mut self,
        data: &Dataset,
        rows: impl Iterator<Item = usize> + Clone,
        scale: GradientScale,
        term: impl Fn(f64, f64, f64) -> (f64, f64),
    ) -> f64 {
        let mut total = 0.0;
        let runs = self.values.chunks_exact(self.run).zip(self.nets.chunks_exact(self.run));
        for (unit, (deltas, (values, nets))) in
            self.deltas.chunks_exact_mut(self.run).zip(runs).enumerate()
        {
            for (row, (delta, (&value, &net))) in
                rows.clone().zip(deltas.iter_mut().zip(values.iter().zip(nets)))
            {
                let weight = data.weight(row) * data.targets.weight(row, unit);
                let (loss, slope) = term(value.into(), net.into(), data.targets.get(row, unit));
                *delta = T::of(weight * scale.factor * slope);
                total += weight * loss;
            }
        }
        total
    }

    /// The cross-entropy of softmax outputs, where each row has one class.
    #[inline(always)]
    fn against_classes(
        &mut self,
        data: &Dataset,
        classes: &[u32],
        rows: impl Iterator<Item = usize>,
        scale: GradientScale,
    ) -> f64 {
        let (run, floor) = (self.run, scale.smoothing / (self.values.len() / self.run) as f64);
        for (delta, &share) in self.deltas.iter_mut().zip(self.values) {
            *delta = T::of(scale.factor) * (share - T::of(floor));
        }
        // One logarithm of a product of probabilities is much cheaper than one for each.
        let (mut total, mut likelihood) = (0.0, 1.0);
        for (at, row) in rows.enumerate() {
            let (own, weight) = (classes[row] as usize * run + at, data.weight(row));
            let share = self.values[own].into();
            self.deltas[own] = T::of(scale.factor * (share - floor - (1.0 - scale.smoothing)));
            if weight == 1.0 && share > 0.0 && likelihood > 1e-150 {
                likelihood *= share;
            } else {
                total += weight * self.surprise(own);
                self.deltas[at..]
                    .iter_mut()
                    .step_by(run)
                    .for_each(|delta| *delta = *delta * T::of(weight));
            }
        }
        total - f64::ln(likelihood)
    }

    /// The same, where each output has a target. A target's factor changes its share of the mass.
    fn against_shares(
        &mut self,
        data: &Dataset,
        rows: impl Iterator<Item = usize>,
        scale: GradientScale,
    ) -> f64 {
        let (units, mut total) = (self.values.len() / self.run, 0.0);
        for (at, row) in rows.enumerate() {
            let target = |unit| data.targets.weight(row, unit) * data.targets.get(row, unit);
            let (weight, mass) = (data.weight(row), (0..units).map(target).sum::<f64>());
            for (own, target) in (0..units).map(|unit| (unit * self.run + at, target(unit))) {
                let aim = (1.0 - scale.smoothing) * target + scale.smoothing / units as f64 * mass;
                self.deltas[own] =
                    T::of(weight * scale.factor * (mass * self.values[own].into() - aim));
                if target != 0.0 {
                    total += weight * target * self.surprise(own);
                }
            }
        }
        total
    }

    /// −ln of a softmax output, taken from the net inputs if the output has been flushed to zero.
    fn surprise(&self, own: usize) -> f64 {
        let Self { values, nets, run, .. } = *self;
        if values[own].into() > 0.0 {
            return -values[own].into().ln();
        }
        let rivals = (own % run..values.len()).step_by(run);
        let top = rivals.fold(own, |best, i| if nets[i] > nets[best] { i } else { best });
        nets[top].into() - nets[own].into() - values[top].into().ln()
    }
}
