use serde_json::{Value, json};
use shallownet_export::{Format, Precision};

use crate::cases::{self, Case};
use crate::programs::{check_with_script, python};
use crate::tables::AWKWARD;

/// Checks every case, and gives a way to look up what the runtime says of one's inputs and outputs.
fn run(precision: Precision) -> impl Fn(&str, &str) -> Value {
    let cases = cases::all();
    let results = check_with_script((&python(), "run_onnx.py"), &cases, Format::Onnx, precision);
    move |name, part| {
        results[cases.iter().position(|case: &&Case| case.name == name).unwrap()][part].clone()
    }
}

#[test]
fn doubles_pass_the_checker_and_agree_with_predict() {
    let found = run(Precision::F64);
    assert_eq!(found("awkward", "names"), json!(AWKWARD));
    assert_eq!(found("delay_line", "names"), json!(["signal", "signal(t-1)", "signal(t-2)"]));
    assert_eq!(
        found("adaline", "types"),
        json!(["double", "string", "double", "string", "string", "double"])
    );
    assert_eq!(found("adaline", "outputs"), json!(["prediction"]));
    assert_eq!(found("default_classes", "outputs"), json!(["prediction", "probabilities"]));
    assert_eq!(found("perceptron", "outputs"), json!(["prediction", "indicators"]));
}

#[test]
fn floats_do_too_since_dates_and_large_offsets_stay_doubles() {
    let found = run(Precision::F32);
    assert_eq!(
        found("adaline", "types"),
        json!(["float", "string", "double", "string", "string", "double"])
    );
    let notes = cases::case("two_targets").export(Format::Onnx, Precision::F32).notes;
    assert!(notes[0].ends_with(r#""cast on", "counter", the prediction"#), "{notes:?}");
}
