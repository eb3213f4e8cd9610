//! Every model that a release wrote must keep opening, whole. Never regenerate these files: add new
//! ones when the format changes.

use crate::folder::{Folder, repository};

#[test]
fn stored_models_predict_what_they_did() {
    let (fixtures, folder) = (repository("crates/shallownet-cli/tests/models"), Folder::new());
    for (name, flags) in [
        ("v1-blend", "--interval 0.9"),
        ("v1-classes", ""),
        ("v1-filter", ""),
        ("v1-flags", ""),
        ("v2-amount", "--interval 0.9"),
        ("v2-threshold", ""),
        ("v3-dense", ""),
        ("v3-dynamic", "--interval 0.9"),
        ("v3-graph", ""),
        ("v3-prototypes", ""),
        ("v3-radial", ""),
        ("v3-steps", "--interval 0.9"),
    ] {
        folder.copy(&fixtures.join(format!("{name}.model.json")), "m.json");
        folder.copy(&fixtures.join("rows.csv"), "rows.csv");
        let said = folder.text(&format!("predict m.json rows.csv {flags}"));
        let expected =
            std::fs::read_to_string(fixtures.join(format!("{name}.predicted.csv"))).unwrap();
        let cells = |text: &str| text.split([',', '\n']).map(str::to_owned).collect::<Vec<_>>();
        assert_eq!(cells(&said).len(), cells(&expected).len());
        for (said, expected) in cells(&said).into_iter().zip(cells(&expected)) {
            match (said.parse::<f64>(), expected.parse::<f64>()) {
                // The last digits of single precision depend on the CPU.
                (Ok(said), Ok(expected)) => {
                    assert!((said - expected).abs() <= 1e-4 * expected.abs().max(1.0), "{name}")
                }
                _ => assert_eq!(said, expected, "{name}"),
            }
        }
    }
}
