//! The functions that equations call.

use shallownet::engine::Waveform;
use shallownet::operations::Operation;
use shallownet::{Activation, Feature};

use crate::program::{Labels, Program};
use crate::text::Source;

/// Defines the functions that were used.
pub fn define_functions(text: &mut Source, program: &Program) {
    let has = |wanted: fn(&Feature) -> bool| {
        program.inputs.iter().flat_map(|input| &input.features).any(|(_, feature)| wanted(feature))
    };
    let slacks = program.operations().flat_map(|operation| match operation {
        Operation::Affine(layer) => &layer.slack[..],
        _ => &[],
    });
    let (least, slack) =
        slacks.fold((0.0, 0.0), |(least, most), &own| (own.min(least), own.abs().max(most)));
    // Slack below zero is what makes a threshold strict.
    let fires = if least < 0.0 { "n > 0" } else { "n >= 0" };
    let tie = format!("In floating point, count a difference of up to {slack:.0e} as a tie.");
    let lines = [
        (true, "fill(x, typical) = typical if x is missing, else x"),
        (has(|feature| *feature == Feature::Gap), "missing(x) = 1 if x is missing, else 0"),
        (
            has(|feature| matches!(feature, Feature::Is(_))),
            "indicators(x, ...) = 1 for the category that x is and 0 for the others; all are missing if x is none",
        ),
        (
            has(|feature| matches!(feature, Feature::Effect(_))),
            "look_up(x, ...) = the number beside the category that x is; it is missing if x is none",
        ),
        (
            program.operations().any(|own| matches!(own, Operation::Scale(own) if own.soft_clip)),
            "softclip(z) = z / sqrt(1 + z*z/9)",
        ),
        (
            program
                .operations()
                .any(|own| matches!(own, Operation::Embed(own) if own.form == Waveform::Ramp)),
            "ramp(t) = min(1, max(0, t))",
        ),
        (
            program.outputs.labels == Labels::Greatest,
            "choose(...) = the first class with the greatest output",
        ),
    ];
    text.paragraph("# Functions:");
    for (_, line) in lines.into_iter().filter(|(used, _)| *used) {
        text.line(format!("#   {line}"));
    }
    for (name, meaning) in program.activations().into_iter().map(function) {
        if !meaning.is_empty() {
            text.line(format!("#   {name}{}", meaning.replace("n >= 0", fires)));
        }
    }
    if slack > 0.0 {
        text.line(format!("# {tie}"));
    }
}

/// An activation's name, and the rest of its definition if it needs one.
pub fn function(activation: Activation) -> (&'static str, &'static str) {
    match activation {
        Activation::Linear => ("", ""),
        Activation::Tanh => ("tanh", ""),
        Activation::Logistic => ("logistic", "(n) = 1 / (1 + exp(-n))"),
        Activation::Relu => ("relu", "(n) = max(0, n)"),
        Activation::Silu => ("silu", "(n) = n / (1 + exp(-n))"),
        Activation::Saturating => ("saturate", "(n) = min(1, max(0, n))"),
        Activation::SymmetricSaturating => ("symmetric_saturate", "(n) = min(1, max(-1, n))"),
        Activation::Gaussian => ("gaussian", "(n) = exp(-n*n)"),
        Activation::Triangle => ("triangle", "(n) = max(0, 1 - abs(n))"),
        Activation::Elliott => ("elliott", "(n) = n / (1 + abs(n))"),
        Activation::Reciprocal => ("reciprocal", "(n) = 1 / n"),
        Activation::GaussianSoftmax => {
            ("gaussian_softmax", "(...) = exp(-n*n) for each n, divided by the total of them all")
        }
        Activation::HardLimit => ("step", "(n) = 1 if n >= 0 else 0"),
        Activation::Sign => ("sign", "(n) = 1 if n >= 0 else -1"),
        Activation::Softmax => {
            ("softmax", "(...) = exp(n) for each n, divided by the total of them all")
        }
        Activation::Compete => {
            ("compete", "(...) = 1 for the first greatest n and 0 for the others")
        }
    }
}
