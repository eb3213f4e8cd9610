use serde_json::json;
use shallownet_export::{Format, Precision};

use crate::cases;
use crate::programs::check_with_script;
use crate::tables::AWKWARD;

#[test]
fn typed_into_libreoffice_they_agree_with_predict() {
    // LibreOffice's bridge belongs to the system's Python.
    let (script, mut cases) = (("/usr/bin/python3".as_ref(), "run_workbook.py"), cases::all());
    cases.retain(|case| !case.has_state());
    let results = check_with_script(script, &cases, Format::Xlsx, Precision::F64);
    let of = |name| &results[cases.iter().position(|case| case.name == name).unwrap()];

    assert_eq!(of("awkward")["names"], json!(AWKWARD));
    let notes = |row: usize| &of("adaline")["rows"][row]["notes"];
    assert_eq!(notes(0), &json!(["", "", "", "", "", ""]));
    assert_eq!([&notes(1)[0], &notes(3)[1]], ["gap", "not seen in training"]);
}
