//! The trainers, seen from outside.

mod allocation;
mod conformance;
mod driver;
mod line_search;
mod networks;
mod nist;
mod prototypes;
mod radial;
mod wired;
mod worked_examples;

use shallownet_core::*;

/// Rows of `width` inputs, with the targets shared evenly among them.
fn dataset<'a>(inputs: &'a [f64], width: usize, targets: &'a [f64]) -> Dataset<'a> {
    let outputs = targets.len() / (inputs.len() / width);
    Dataset::new(Rows::new(inputs, width).unwrap(), Rows::new(targets, outputs).unwrap())
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    let near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(near, "{found:?} is not {expected:?}");
}

fn losses(run: &Run) -> Vec<f64> {
    run.history.iter().map(|epoch| epoch.loss).collect()
}
