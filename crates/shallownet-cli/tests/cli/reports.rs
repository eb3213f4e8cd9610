//! `--report` and `--plots`.

use crate::folder::Folder;

const AND: &str = "train and.csv --trainer perceptron";

#[test]
fn the_page_and_the_plots_are_written_and_change_nothing_else() {
    let folder = Folder::with_example("and.csv");
    folder.text(&format!("{AND} --out plain.json"));
    let arguments = format!("{AND} --report new/and.html --plots new/plots");
    let result = folder.json(&arguments);
    assert!(result["report"] == "new/and.html" && result["plots"] == "new/plots");
    assert_eq!(folder.read("and.model.json"), folder.read("plain.json"));

    let page = folder.read("new/and.html");
    assert!(
        page.contains(&format!("shallownet {arguments}")) && page.contains("whole truth table")
    );
    assert!(page.contains(&folder.read("new/plots/error.svg")));
    assert!(std::fs::read(folder.path("new/plots/decision.png")).unwrap().starts_with(b"\x89PNG"));
    folder.json(&arguments);
    assert_eq!(folder.read("new/and.html"), page);

    let notes = &folder.json("separable and.csv --plots new/plots")["notes"];
    assert!(
        notes
            .to_string()
            .contains("not from this run: convergence, decision, confusion, network, error"),
        "{notes}"
    );
}

#[test]
fn an_output_that_would_cost_a_file_is_refused_before_any_work() {
    let folder = Folder::with_example("and.csv");
    let table = folder.read("and.csv");
    folder.write("roc.svg", &table);
    for (arguments, cause) in [
        ("train and.csv --report ./and.csv", "would replace the input"),
        ("train roc.svg --plots .", "would replace the input"),
        ("separable and.csv --report and.csv", "would replace the input"),
        ("logic and.csv --report and.csv", "would replace the input"),
        ("evaluate roc.svg and.csv --report roc.svg", "would replace the input"),
        ("train and.csv --report ./and.model.json", "the model and the report"),
        ("logic a&b --out x --report x", "the model and the report"),
        ("train and.csv --plots new --report new/../new/error.svg", "the report and a plot"),
        ("train and.csv --plots new --out new/roc.png", "no folder"),
        ("train and.csv --plots new --report new", "is a folder"),
        ("train and.csv --plots new --out new", "is a folder"),
        ("train and.csv --plots and.csv", "cannot make the folder"),
        ("train and.csv --report missing/and.html", "no folder"),
        ("train and.csv --report -", "standard output"),
        ("train and.csv --plots new/plots --target z", "no column"),
    ] {
        folder.refuses(arguments, &[cause]);
        assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2, "{arguments}");
    }
    assert!(folder.read("and.csv") == table && folder.read("roc.svg") == table);
}

#[test]
fn the_page_does_not_promise_that_more_epochs_would_help_hebbs_rule() {
    let folder = Folder::new();
    folder.write("t.csv", "x,y\n1,a\n2,a\n3,a\n4,b\n");
    folder.text("train t.csv --trainer hebb --scale none --folds 0 --report t.html");
    assert!(folder.read("t.html").contains("rule corrects no errors"));
}
