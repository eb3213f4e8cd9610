//! Nothing of the user's is lost, and their text stays text.

use crate::folder::Folder;

#[test]
fn no_output_replaces_an_input_or_a_stranger() {
    let folder = Folder::with_example("and.csv");
    let table = folder.read("and.csv");
    folder.refuses("train and.csv --out ./and.csv", &["would replace the input"]);
    folder.refuses("train and.csv --out nowhere/m.json", &["no folder"]);
    folder.write("and.model.json", "my notes");
    folder.refuses("train and.csv", &["and.model.json", "--out"]);
    folder.text("train and.csv --out m.json");
    folder.refuses("predict m.json and.csv --out and.csv", &["would replace the input"]);
    folder.refuses("predict m.json and.csv --out m.json", &["would replace the input"]);
    assert_eq!(
        (folder.read("and.csv"), folder.read("and.model.json")),
        (table, "my notes".to_owned())
    );
}

#[test]
fn a_failed_run_leaves_the_earlier_model() {
    let folder = Folder::with_example("penguins.csv");
    folder.text("train penguins.csv --target body_mass_g --model adaline");
    let model = folder.read("penguins.model.json");
    folder.refuses("train penguins.csv --target body_mass_g --trainer lms --rate 9", &["diverged"]);
    assert_eq!(folder.read("penguins.model.json"), model);
}

#[cfg(unix)]
#[test]
fn an_interrupt_saves_the_model_so_far_beside_the_finished_one() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let folder = Folder::with_example("penguins.csv");
    folder.text("train penguins.csv --target sex --model adaline");
    let finished = folder.read("penguins.model.json");
    // A minute's work, so that a lost signal fails the test rather than hangs it.
    let long = "train penguins.csv --target sex --trainer adam --folds 0 --epochs 500000 --trace";
    let mut child =
        folder.command(long).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.nth(30).unwrap();
    let signal = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    assert!(lines.last().unwrap().ends_with("penguins.interrupted.model.json"));
    assert_eq!(child.wait().unwrap().code(), Some(130));

    assert_eq!(folder.read("penguins.model.json"), finished);
    assert_eq!(folder.json("inspect penguins.interrupted.model.json")["stop"], "interrupted");
    let score = folder.json("evaluate penguins.interrupted.model.json penguins.csv");
    assert!(score["accuracy"].as_f64().unwrap() > 0.85);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with_example("and.csv");
    folder.text("train and.csv --model adaline");
    for arguments in [
        "predict and.model.json and.csv",
        "predict and.model.json and.csv --json",
        "inspect and.csv",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = folder.command(arguments).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]), "{arguments}");
    }
}

#[test]
fn formulas_and_control_characters_stay_text() {
    let folder = Folder::new();
    folder.write("t.csv", "x\u{1b}[2J,y\u{9b}\n1,=1+1\n2,=1+1\n3,-\n4,-\n");
    for arguments in [
        "train t.csv --model perceptron",
        "inspect t.csv",
        "inspect t.model.json --json",
        "evaluate t.model.json t.csv",
    ] {
        assert!(!folder.text(arguments).contains(['\u{1b}', '\u{9b}']), "{arguments}");
    }
    let said = folder.text("predict t.model.json t.csv");
    assert!(
        said.lines().all(|line| !line.trim_start_matches('"').starts_with('='))
            && said.ends_with("\n-,\n"),
        "{said}"
    );
}
