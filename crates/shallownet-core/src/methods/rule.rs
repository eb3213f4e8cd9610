//! The pass that the single-layer rules share: show a row, compare, change the weights.

use std::ops::Range;

use super::{Batch, Work};
use crate::data::Numbers;
use crate::kernels::{Isa, LEAD, Real, Skim, add_scaled, dot, prefetch};
use crate::networks::tie_slack;
use crate::pass::activate_row;
use crate::{Activation, Dataset, Interrupted, Rows, Sample, Targets};

/// What sets one rule apart: how far each neuron moves along the row.
pub(super) trait Rule {
    /// Whether `gains` needs the row's squared length.
    fn normalises(&self) -> bool;

    /// The factors of the inputs and of the bias's constant 1 in a neuron's change.
    fn gains(&self, target: f64, error: f64, squared_length: f64) -> (f64, f64);

    /// Called for each row, before the weights change. `errs` is whether any output is wrong.
    fn seen(&mut self, _work: &mut Work, _weights: &[f64], _errs: bool) -> Result<(), Interrupted> {
        Ok(())
    }

    /// Whether `skipped` may stand in for `seen` where rows are right.
    fn can_skip(&self) -> bool {
        false
    }

    fn skipped(&mut self, _rows: usize) {}
}

const ROWS_BETWEEN_CHECKS: usize = 1024;

/// The buffers of a pass.
#[derive(Debug, Clone, Default)]
pub(super) struct RulePass {
    order: Vec<u32>,
    /// The changes summed so far in this batch.
    pending: Vec<f64>,
    slack: Vec<f64>,
    inputs: Vec<f64>,
    nets: Vec<f64>,
    outputs: Vec<f64>,
    errors: Vec<f64>,
    skimmed_links: Vec<f64>,
}

impl RulePass {
    /// Shows `rule` every row once. `weights` are the rule's working copy.
    pub(super) fn run(
        &mut self,
        rule: &mut impl Rule,
        work: &mut Work,
        weights: &mut [f64],
        (batch, shuffle): (Batch, bool),
    ) -> Result<(), Interrupted> {
        let layout = &work.network.layout;
        for buffer in [&mut self.slack, &mut self.nets, &mut self.outputs, &mut self.errors] {
            buffer.resize(layout.outputs(), 0.0);
        }
        self.inputs.resize(layout.inputs, 0.0);
        self.skimmed_links.resize(layout.inputs + 16, 0.0);
        self.pending.clear();
        self.pending.resize(weights.len(), 0.0);
        work.order_rows(shuffle, &mut self.order);
        let batch = batch.size(work.data.len());
        Isa::best().widened(
            #[inline(always)]
            || match work.data.inputs.values {
                Numbers::Single(values) => self.over(Some(values), rule, work, weights, batch),
                Numbers::Double(values) => self.over(Some(values), rule, work, weights, batch),
                Numbers::Scaled(..) => self.over::<f64>(None, rule, work, weights, batch),
            },
        )
    }

    /// `values` are the rows, if they can be used as they lie.
    #[inline(always)]
    fn over<X: Real>(
        &mut self,
        values: Option<&[X]>,
        rule: &mut impl Rule,
        work: &mut Work,
        weights: &mut [f64],
        batch: usize,
    ) -> Result<(), Interrupted> {
        let (width, rows) = (self.inputs.len(), self.order.len());
        let (activation, observer) =
            (work.network.layout.output_activation(), work.context.observer);
        let mut line = vec![X::of(0.0); if values.is_some() { 0 } else { width }];
        let tracing = observer.wants_samples();
        let passes_right_rows = batch == 1 && !tracing && rule.gains(1.0, 0.0, 0.0) == (0.0, 0.0);
        let skims = passes_right_rows && rule.can_skip() && activation == Activation::HardLimit;
        tie_slack(activation, weights, &mut self.slack);
        let (mut next, mut next_check) = (0, 0);
        while next < rows {
            if next >= next_check {
                work.context.check()?;
                next_check = rows.min(next + ROWS_BETWEEN_CHECKS);
            }
            if let Some(values) = values {
                let right = skims.then(|| self.skim(values, work.data, next..next_check, weights));
                if let Some(right) = right.flatten() {
                    rule.skipped(right);
                    next += right;
                    if next == next_check {
                        continue;
                    }
                } else if let Some(&later) = self.order.get(next + LEAD) {
                    prefetch(&values[later as usize * width..][..width], 1024);
                }
            }
            let position = next;
            next += 1;
            let row = self.order[position] as usize;
            let inputs = match values {
                Some(values) => &values[row * width..][..width],
                None => {
                    work.data.inputs.convert(row, &mut line);
                    &line
                }
            };
            self.respond(activation, weights, inputs);
            for (unit, error) in self.errors.iter_mut().enumerate() {
                *error = work.data.targets.get(row, unit) - self.outputs[unit];
            }
            let errs = self.errors.iter().any(|&error| error != 0.0);
            rule.seen(work, weights, errs)?;
            if !errs && passes_right_rows {
                continue;
            }

            let into = if batch == 1 { &mut *weights } else { &mut self.pending[..] };
            let mut changed = correct(rule, (work.data, row), (inputs, &self.errors), into);
            if batch > 1 {
                changed = (position + 1) % batch == 0 || position + 1 == rows;
                if changed {
                    add_scaled(weights, &self.pending, 1.0);
                    self.pending.fill(0.0);
                }
            }
            if changed {
                work.network.held.iter().for_each(|&held| weights[held] = 0.0);
                tie_slack(activation, weights, &mut self.slack);
            }
            if tracing {
                work.data.inputs.read(row, &mut self.inputs);
                let Self { inputs, nets, outputs, errors, .. } = &*self;
                observer.sample(&Sample {
                    epoch: work.epochs_done + 1,
                    row,
                    inputs,
                    nets,
                    outputs,
                    errors,
                    weights,
                });
            }
        }
        Ok(())
    }

    /// How many of the next rows are surely right, if the layer is one neuron wide enough to skim.
    #[inline(always)]
    fn skim<X: Real>(
        &mut self,
        inputs: &[X],
        data: &Dataset,
        positions: Range<usize>,
        neuron: &[f64],
    ) -> Option<usize> {
        let (Targets::Values(Rows { values: Numbers::Double(targets), .. }), &[slack], 16..) =
            (data.targets, &self.slack[..], self.inputs.len())
        else {
            return None;
        };
        Some(Isa::best().run(Skim {
            inputs,
            magnitude: data.inputs.magnitude?,
            targets,
            order: &self.order[positions.start..],
            most: positions.len(),
            neuron,
            slack,
            links: bytemuck::cast_slice_mut(&mut self.skimmed_links),
        }))
    }

    #[inline(always)]
    fn respond<X: Real>(&mut self, activation: Activation, weights: &[f64], row: &[X]) {
        for (unit, &slack) in self.slack.iter().enumerate() {
            let neuron = &weights[unit * (row.len() + 1)..];
            let net = dot(neuron, row) + neuron[row.len()];
            let fires = net + slack >= 0.0;
            self.nets[unit] = if net.abs() <= slack { 0.0 } else { net };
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

/// Adds to `weights` the change that one row calls for, and says whether there was any.
#[inline(always)]
fn correct<X: Real>(
    rule: &impl Rule,
    (data, row): (&Dataset, usize),
    (inputs, errors): (&[X], &[f64]),
    weights: &mut [f64],
) -> bool {
    let squares = inputs.iter().map(|&x| x.into() * x.into());
    let squared_length = if rule.normalises() { squares.sum() } else { 0.0 };
    let mut changed = false;
    for (unit, &error) in errors.iter().enumerate() {
        let gains = rule.gains(data.targets.get(row, unit), error, squared_length);
        if gains != (0.0, 0.0) {
            let (links, bias) = weights[unit * (inputs.len() + 1)..].split_at_mut(inputs.len());
            let share = data.weight(row) * data.targets.weight(row, unit);
            add_scaled(links, inputs, share * gains.0);
            add_scaled(bias, &[1.0], share * gains.1);
            changed = true;
        }
    }
    changed
}
