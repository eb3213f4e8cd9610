//! Passes over one network's operations, which suit them to an export.

use std::iter::zip;

use shallownet::operations::{Affine, Computation, Operation, Operator, fold};
use shallownet::{Scaling, engine};

use crate::Precision;

/// One network's part in the sums of them all.
pub(super) struct Part {
    /// What the operations end by multiplying with.
    pub gains: Vec<f64>,
    /// What they leave to be added.
    pub offsets: Vec<f64>,
}

/// Weighs the network by its share, and takes the offsets out of it. `origins` have been taken
/// from its features.
pub(super) fn prepare(network: &mut Computation, origins: &[f64], precision: Precision) -> Part {
    use Operation::{Elementwise, Scale};
    let [Scale(scaling), inner @ .., Elementwise(_, spreads), Elementwise(_, centres)] =
        &mut network.operations[..]
    else {
        unreachable!("a computation begins and ends with scaling")
    };
    let shares = |values: &[f64]| values.iter().map(|value| network.share * value).collect();
    let mut part = Part { gains: shares(spreads), offsets: shares(centres) };
    // The scalings at either end stay apart, since they keep the sums between them small.
    let (mut scaling, mut inner) = (scaling.clone(), fold(inner.to_vec()));
    for values in [&mut scaling.fill, &mut scaling.centre] {
        zip(values, origins).for_each(|(value, origin)| *value -= origin);
    }
    if network.precision == engine::Precision::Single {
        // Dropping the digits that single precision never had halves the size of the text.
        inner.iter_mut().flat_map(weights).for_each(|weight| *weight = shortest_f32(*weight));
    }
    if precision == Precision::F32 {
        move_offsets_out(&mut scaling, &mut inner, origins, &mut part);
        slacken_for_f32(&mut inner);
    }
    let gains = fold([Elementwise(Operator::Multiply, part.gains.clone())]);
    network.operations = [Scale(scaling)].into_iter().chain(inner).chain(gains).collect();
    part
}

/// A network that was trained without scaling has its offsets in its sums, where `f32` would lose
/// their differences. This settles them beforehand.
fn move_offsets_out(
    scaling: &mut Scaling,
    inner: &mut [Operation],
    origins: &[f64],
    part: &mut Part,
) {
    if let (Some(first @ (Operation::Affine(_) | Operation::Distance(_))), false) =
        (inner.first_mut(), scaling.soft_clip)
    {
        for at in (0..origins.len()).filter(|&at| origins[at] != 0.0) {
            let shift = std::mem::take(&mut scaling.centre[at]) / scaling.spread[at];
            if let Operation::Affine(layer) = first {
                zip(&layer.weights, &mut layer.bias)
                    .for_each(|(unit, bias)| *bias -= unit[at] * shift);
            } else if let Operation::Distance(points) = first {
                points.iter_mut().for_each(|point| point[at] += shift);
            }
        }
    }
    if let Some(Operation::Affine(last)) = inner.last_mut() {
        for (at, bias) in last.bias.iter_mut().enumerate().filter(|(_, bias)| bias.abs() > 1e3) {
            part.offsets[at] += part.gains[at] * std::mem::take(bias);
        }
    }
}

fn slacken_for_f32(operations: &mut [Operation]) {
    // Among competing units, slack that only some biases can hold would itself break ties.
    let mut before_threshold = false;
    for operation in operations.iter_mut().rev() {
        if let Operation::Affine(layer) = operation {
            let sign = layer.slack.iter().find(|&&own| before_threshold && own != 0.0);
            let share = sign.map_or(0.0, |&own| f64::from(f32::EPSILON).copysign(own));
            let slack = |row: Vec<f64>| share * row.into_iter().map(f64::abs).sum::<f64>();
            layer.slack = rows(layer).map(slack).collect();
        }
        before_threshold = matches!(operation, Operation::Activate(own) if own.is_threshold());
    }
}

/// The margins leave room for values well outside the training range.
pub(super) fn fits_f32(operation: &mut Operation) -> bool {
    let factors = match operation {
        Operation::Scale(scaling) => &scaling.spread[..],
        Operation::Elementwise(Operator::Multiply, gains) => gains,
        _ => &[],
    };
    factors.iter().all(|&size| size == 0.0 || size.abs() >= 1e-30)
        && weights(operation).into_iter().all(|weight| weight.abs() < 1e30)
}

/// Every number in an operation's table.
fn weights(operation: &mut Operation) -> Vec<&mut f64> {
    match operation {
        Operation::Scale(Scaling { fill, centre, spread, .. }) => {
            [fill, centre, spread].into_iter().flatten().collect()
        }
        Operation::Embed(embedding) => embedding.waves.iter_mut().flatten().flatten().collect(),
        Operation::Affine(layer) => {
            layer.weights.iter_mut().flatten().chain(&mut layer.bias).collect()
        }
        Operation::Elementwise(_, numbers) => numbers.iter_mut().collect(),
        Operation::Distance(points) => points.iter_mut().flatten().collect(),
        Operation::Activate(_)
        | Operation::Clamp(_)
        | Operation::Exponential
        | Operation::Normalise => Vec::new(),
        Operation::Keep | Operation::Recall(_) | Operation::Join(..) | Operation::Delay => {
            Vec::new()
        }
    }
}

/// Each feature's value in a gap, its centre and its spread.
pub fn scales(scaling: &Scaling) -> impl Iterator<Item = [f64; 3]> {
    (0..scaling.fill.len()).map(|at| [scaling.fill[at], scaling.centre[at], scaling.spread[at]])
}

/// Each unit's weights, and then its bias with the slack added.
pub fn rows(layer: &Affine) -> impl Iterator<Item = Vec<f64>> {
    let biases = zip(&layer.bias, &layer.slack).map(|(bias, slack)| bias + slack);
    zip(&layer.weights, biases).map(|(weights, bias)| [&weights[..], &[bias]].concat())
}

/// The shortest decimal that rounds to the same `f32`.
pub(super) fn shortest_f32(value: f64) -> f64 {
    format!("{:e}", value as f32)
        .parse()
        .ok()
        .filter(|short: &f64| short.is_finite())
        .unwrap_or(value)
}
