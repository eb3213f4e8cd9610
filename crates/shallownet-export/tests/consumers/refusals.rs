use shallownet::Model;
use shallownet_export::{ExportError, Format, Options, Precision, export};

use crate::cases::{LARGE, case, linear};

fn named(name: &str) -> Options {
    Options { name: name.to_owned(), ..Options::default() }
}

#[test]
fn too_large_a_model_points_to_max_weights() {
    let refusals = [
        export(&LARGE.model, Format::Equation, &Options::default()),
        export(&linear(1000, 400, 1.0), Format::Xlsx, &Options::default()),
        export(&linear(1, 17_000, 1.0), Format::Xlsx, &Options::default()),
    ];
    for refusal in refusals {
        assert!(refusal.unwrap_err().to_string().contains("max_weights"));
    }
    assert!(export(&linear(4999, 1, 1.0), Format::Equation, &Options::default()).is_ok());
}

#[test]
fn a_name_must_be_an_identifier() {
    for name in ["", "2nd", "my-model", "a b", "é", "x;", &"x".repeat(41)] {
        let refusal = export(&linear(1, 1, 1.0), Format::C, &named(name));
        assert_eq!(refusal, Err(ExportError::BadName(name.to_owned())));
    }
}

#[test]
fn a_matlab_function_cannot_hide_one_that_it_needs() {
    let attempt = |name| export(&case("two_targets").model, Format::Matlab, &named(name));
    for name in ["end", "tanh", "size", "scaled", "network_1"] {
        assert_eq!(attempt(name), Err(ExportError::ReservedName(name.to_owned())));
    }
    assert!(attempt("heat").is_ok() && attempt("tan").is_ok() && attempt("model").is_ok());
}

#[test]
fn single_precision_is_refused_where_it_cannot_work() {
    let single = Options { precision: Precision::F32, ..Options::default() };
    let attempt = |weight, format| export(&linear(1, 1, weight), format, &single);
    assert_eq!(attempt(1e50, Format::C), Err(ExportError::BeyondSinglePrecision));
    assert_eq!(attempt(1.0, Format::Xlsx), Err(ExportError::NoSinglePrecision(Format::Xlsx)));
}

#[test]
fn the_same_model_gives_the_same_bytes() {
    for format in Format::ALL {
        let bytes = || case("awkward").export(format, Precision::F64).bytes;
        assert!(bytes() == bytes(), "{format}");
    }
}

#[test]
fn a_format_with_no_state_refuses_a_network_that_remembers() {
    for format in [Format::Xlsx, Format::Equation] {
        let refusal = export(&case("feedback").model, format, &Options::default());
        assert_eq!(refusal, Err(ExportError::NoState(format)));
    }
}

#[test]
fn what_integers_cannot_do_is_named() {
    let integers = Options { precision: Precision::I16, ..Options::default() };
    let refusal = |model, format| export(model, format, &integers).unwrap_err().to_string();
    for (name, part) in [
        ("radial", "radial units"),
        ("feedback", "layer graph"),
        ("rare_activations", "gaussian-softmax"),
    ] {
        assert!(refusal(&case(name).model, Format::C).contains(part), "{name}");
    }
    assert!(refusal(&case("logic").model, Format::Onnx).contains("use c"));
    let long = case("branches").model.to_json().replace("\"277.5\"", "\"9000000000\"");
    assert!(
        refusal(&Model::from_json(long).unwrap(), Format::C).contains("\"article\" do not fit")
    );
}
