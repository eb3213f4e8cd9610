//! The pass that the single-layer rules share: show a row, compare, change the weights.

use std::cell::OnceCell;
use std::ops::{AddAssign, Mul, Range};

use super::{Batch, Halt, Work, order_rows};
use crate::data::Numbers;
use crate::kernels::{Isa, LEAD, Real, Screen, add_scaled, dot};
use crate::networks::tie_slack;
use crate::pass::activate_row;
use crate::{Activation, Dataset, Interrupted, Rows, Sample, Targets};

/// What sets one method's pass apart.
pub(super) trait Rule {
    /// Calls one of [`super::rules`]. It must be `#[inline(always)]`, to run on vectors.
    fn learn(&self, neuron: Neuron<impl Real>);

    /// Whether a row that is right changes no weight.
    fn needs_errors(&self) -> bool {
        true
    }

    /// Called for each row, before the weights change. `missed` is the row, if any output is wrong.
    fn seen(&mut self, _: &mut Work, _: &[f64], _missed: Option<usize>) -> Result<(), Interrupted> {
        Ok(())
    }

    /// Whether `skipped` may stand in for `seen` where rows are right.
    fn can_skip(&self) -> bool {
        false
    }

    fn skipped(&mut self, _rows: usize) {}
}

/// A neuron that meets a row, in the letters of [`super::rules`].
pub(super) struct Neuron<'n, 'a, X> {
    pub w: &'n mut Weights<'a>,
    pub b: &'n mut Weights<'a>,
    pub x: Inputs<'n, X>,
    pub t: f64,
    pub a: f64,
}

/// Weights, or their change in a batch, that take what is added times the row's `share`.
pub(super) struct Weights<'a> {
    values: &'a mut [f64],
    share: f64,
}

/// A row's inputs, times a factor.
#[derive(Clone, Copy)]
pub(super) struct Inputs<'a, X> {
    values: &'a [X],
    factor: f64,
    squared_length: &'a OnceCell<f64>,
}

impl<X: Real> Inputs<'_, X> {
    #[inline(always)]
    pub(super) fn squared_length(self) -> f64 {
        *self.squared_length.get_or_init(|| self.values.iter().map(|&x| x.into() * x.into()).sum())
    }
}

impl<'a, X> Mul<Inputs<'a, X>> for f64 {
    type Output = Inputs<'a, X>;

    #[inline(always)]
    fn mul(self, inputs: Inputs<'a, X>) -> Self::Output {
        Inputs { factor: self * inputs.factor, ..inputs }
    }
}

impl<X: Real> AddAssign<Inputs<'_, X>> for Weights<'_> {
    #[inline(always)]
    fn add_assign(&mut self, Inputs { values, factor, .. }: Inputs<X>) {
        if factor != 0.0 {
            add_scaled(self.values, values, self.share * factor);
        }
    }
}

impl AddAssign<f64> for Weights<'_> {
    #[inline(always)]
    fn add_assign(&mut self, change: f64) {
        add_scaled(self.values, &[change], self.share);
    }
}

const ROWS_BETWEEN_CHECKS: usize = 1024;

/// What stays the same through a pass.
struct Epoch<'a> {
    data: Dataset<'a>,
    activation: Activation,
    strict: bool,
    batch: usize,
}

/// The buffers of a pass.
#[derive(Debug, Clone, Default)]
pub(super) struct RulePass {
    pub order: Vec<u32>,
    /// The changes summed so far in this batch.
    pending: Vec<f64>,
    slack: Vec<f64>,
    inputs: Vec<f64>,
    nets: Vec<f64>,
    outputs: Vec<f64>,
    errors: Vec<f64>,
    screened_links: Vec<f64>,
}

impl RulePass {
    /// Shows `rule` every row once. `weights` are the rule's working copy.
    pub(super) fn run(
        &mut self,
        rule: &mut impl Rule,
        work: &mut Work,
        weights: &mut [f64],
        batch: Batch,
        shuffle: bool,
    ) -> Result<(), Halt> {
        let rows = work.objective.unpenalised.dense()?.1.len();
        order_rows(rows, shuffle.then(|| work.seed.child(work.epochs_done)), &mut self.order);
        self.show(rule, work, weights, batch)
    }

    /// Shows it the rows in `order`.
    pub(super) fn show(
        &mut self,
        rule: &mut impl Rule,
        work: &mut Work,
        weights: &mut [f64],
        batch: Batch,
    ) -> Result<(), Halt> {
        let (layout, data) = work.objective.unpenalised.dense()?;
        for buffer in [&mut self.slack, &mut self.nets, &mut self.outputs, &mut self.errors] {
            buffer.resize(layout.outputs(), 0.0);
        }
        self.inputs.resize(layout.inputs, 0.0);
        self.screened_links.resize(layout.inputs + 16, 0.0);
        self.pending.clear();
        self.pending.resize(weights.len(), 0.0);
        let epoch = Epoch {
            data,
            activation: layout.output_activation(),
            strict: layout.strict,
            batch: batch.size(data.len()),
        };
        Ok(Isa::best().widened(
            #[inline(always)]
            || match data.inputs.values {
                Numbers::Single(values) => self.over(Some(values), rule, work, weights, epoch),
                Numbers::Double(values) => self.over(Some(values), rule, work, weights, epoch),
                Numbers::Scaled(..) => self.over::<f64>(None, rule, work, weights, epoch),
            },
        )?)
    }

    /// `values` are the rows, if they can be used as they lie.
    #[inline(always)]
    fn over<X: Real>(
        &mut self,
        values: Option<&[X]>,
        rule: &mut impl Rule,
        work: &mut Work,
        weights: &mut [f64],
        Epoch { ref data, activation, strict, batch }: Epoch,
    ) -> Result<(), Interrupted> {
        let (width, rows) = (self.inputs.len(), self.order.len());
        let observer = work.context.observer;
        let mut line = vec![X::of(0.0); if values.is_some() { 0 } else { width }];
        let tracing = observer.wants_samples();
        let passes_right_rows = batch == 1 && !tracing && rule.needs_errors();
        let screens = passes_right_rows && rule.can_skip() && activation.is_threshold();
        tie_slack(activation, strict, weights, &mut self.slack);
        let (mut next, mut next_check) = (0, 0);
        while next < rows {
            if next >= next_check {
                work.context.check()?;
                next_check = rows.min(next + ROWS_BETWEEN_CHECKS);
            }
            if let (Some(values), true) = (values, screens)
                && let Some(right) =
                    self.screen(values, data, next..next_check, weights, activation)
            {
                rule.skipped(right);
                next += right;
                if next == next_check {
                    continue;
                }
            }
            if let Some(&later) = self.order.get(next + LEAD) {
                data.inputs.prefetch(later as usize, 0..width, 1024);
            }
            let position = next;
            next += 1;
            let row = self.order[position] as usize;
            let inputs = match values {
                Some(values) => &values[row * width..][..width],
                None => {
                    data.inputs.convert(row, &mut line);
                    &line
                }
            };
            self.respond(activation, weights, inputs);
            let mut errs = false;
            for (unit, error) in self.errors.iter_mut().enumerate() {
                *error = data.targets.get(row, unit) - self.outputs[unit];
                errs |= *error != 0.0 && data.targets.weight(row, unit) > 0.0;
            }
            rule.seen(work, weights, errs.then_some(row))?;
            if !errs && passes_right_rows {
                continue;
            }

            let into = if batch == 1 { &mut *weights } else { &mut self.pending[..] };
            learn(rule, into, inputs, &self.outputs, data, row);
            if batch == 1 || (position + 1) % batch == 0 || position + 1 == rows {
                if batch > 1 {
                    add_scaled(weights, &self.pending, 1.0);
                    self.pending.fill(0.0);
                }
                work.objective.held.restore(weights);
                tie_slack(activation, strict, weights, &mut self.slack);
            }
            if tracing {
                data.inputs.read(row, &mut self.inputs);
                let Self { inputs, nets, outputs, errors, .. } = &*self;
                let epoch = work.epochs_done + 1;
                observer.sample(&Sample { epoch, row, inputs, nets, outputs, errors, weights });
            }
        }
        Ok(())
    }

    /// How many of the next rows are surely right, if the layer is one neuron wide enough to screen.
    #[inline(always)]
    fn screen<X: Real>(
        &mut self,
        inputs: &[X],
        data: &Dataset,
        positions: Range<usize>,
        neuron: &[f64],
        activation: Activation,
    ) -> Option<usize> {
        let (Targets::Values(Rows { values: Numbers::Double(targets), .. }), &[slack], 16..) =
            (data.targets, &self.slack[..], self.inputs.len())
        else {
            return None;
        };
        Some(Isa::best().run(Screen {
            inputs,
            magnitude: data.inputs.magnitude?,
            targets,
            at_rest: activation.at_rest(),
            order: &self.order[positions.start..],
            most: positions.len(),
            neuron,
            slack: slack.abs(),
            links: bytemuck::cast_slice_mut(&mut self.screened_links),
        }))
    }

    #[inline(always)]
    fn respond<X: Real>(&mut self, activation: Activation, weights: &[f64], row: &[X]) {
        for (unit, &slack) in self.slack.iter().enumerate() {
            let neuron = &weights[unit * (row.len() + 1)..];
            let net = dot(neuron, row) + neuron[row.len()];
            let fires = net + slack >= 0.0;
            self.nets[unit] = if net.abs() <= slack.abs() { 0.0 } else { net };
            self.outputs[unit] = match activation {
                Activation::HardLimit => f64::from(fires),
                Activation::Sign => 2.0 * f64::from(fires) - 1.0,
                _ => net + slack,
            };
        }
        match activation {
            Activation::HardLimit | Activation::Sign | Activation::Linear => {}
            _ => self.activate(activation),
        }
    }

    fn activate(&mut self, activation: Activation) {
        let (isa, units) = (Isa::best(), self.nets.len());
        self.outputs.resize(isa.padded::<f64>(units), 0.0);
        activate_row(isa, activation, &mut self.outputs, units);
        self.outputs.truncate(units);
    }
}

/// Lets each neuron in `weights` learn from one row.
#[inline(always)]
fn learn<X: Real>(
    rule: &impl Rule,
    weights: &mut [f64],
    values: &[X],
    outputs: &[f64],
    data: &Dataset,
    row: usize,
) {
    let x = Inputs { values, factor: 1.0, squared_length: &OnceCell::new() };
    for (unit, &a) in outputs.iter().enumerate() {
        let (links, bias) = weights[unit * (values.len() + 1)..].split_at_mut(values.len());
        let share = data.weight(row) * data.targets.weight(row, unit);
        let [w, b] = &mut [links, &mut bias[..1]].map(|values| Weights { values, share });
        rule.learn(Neuron { w, b, x, t: data.targets.get(row, unit), a });
    }
}
