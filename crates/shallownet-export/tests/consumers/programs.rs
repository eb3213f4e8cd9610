//! Running other programs in a temporary folder.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use shallownet_export::{Format, Precision};

use crate::cases::Case;
use crate::check::answers;

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// Saves an export under the case's name, and gives the file's name.
    pub fn save(&self, case: &Case, format: Format, precision: Precision) -> String {
        let file = format!("{}.{}", case.name, format.extension());
        self.write(&file, case.export(format, precision).bytes);
        file
    }

    /// What a program prints. It must succeed.
    pub fn run(&self, program: impl AsRef<OsStr>, arguments: &[&str]) -> String {
        let program = program.as_ref();
        let output = Command::new(program).args(arguments).current_dir(self.0.path()).output();
        let output =
            output.unwrap_or_else(|error| panic!("{program:?}: {error}; scripts/test installs it"));
        assert!(
            output.status.success(),
            "{program:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }
}

/// The Python into which `scripts/test` installs packages, or else the one on the path.
pub fn python() -> PathBuf {
    let own = Path::new(CRATE).join("../../.venv/bin/python");
    if own.exists() { own } else { "python3".into() }
}

/// Has a script in this folder run the export of each case, checks its answers, and gives them.
pub fn check_with_script(
    (python, script): (&Path, &str),
    cases: &[&Case],
    format: Format,
    precision: Precision,
) -> Vec<Value> {
    let folder = Folder::new();
    let job =
        |case: &&Case| json!({"file": folder.save(case, format, precision), "rows": case.rows()});
    folder.write("jobs.json", cases.iter().map(job).collect::<Value>().to_string());
    let printed = folder.run(python, &[&format!("{CRATE}/tests/consumers/{script}"), "jobs.json"]);
    let results: Vec<Value> = serde_json::from_str(&printed).unwrap();
    assert_eq!(results.len(), cases.len());
    for (case, result) in cases.iter().zip(&results) {
        case.check(&format.to_string(), precision, &answers(&result["rows"]));
    }
    results
}
