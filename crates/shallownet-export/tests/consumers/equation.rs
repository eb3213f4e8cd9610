use shallownet_export::{Format, Precision};

use crate::cases::{CASES, case};
use crate::programs::{check_with_script, python};

#[test]
fn evaluated_line_by_line_they_agree_with_predict() {
    let limit = Format::Equation.max_weights().unwrap();
    let cases: Vec<_> =
        CASES.iter().filter(|case| case.model.parameters() <= limit && !case.has_state()).collect();
    for needed in ["small_default", "small_blend"] {
        assert!(cases.iter().any(|case| case.name == needed));
    }
    check_with_script((&python(), "run_equation.py"), &cases, Format::Equation, Precision::F64);
}

#[test]
fn a_logic_network_reads_as_on_paper() {
    let text =
        String::from_utf8(case("logic").export(Format::Equation, Precision::F64).bytes).unwrap();
    let expected = "h1 = step(a + b - 2*c - 1)\nh2 = step(a + b - 2)\n\nis_1 = step(h1 - h2 - 1)\n";
    assert!(text.contains(expected), "{text}");
}
