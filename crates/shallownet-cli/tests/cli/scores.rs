//! Small made-up tables on which a careless score is false, and the flags that go with scores.

use serde_json::{Value, json};

use crate::folder::{Folder, assert_near, repository};

/// A folder with the table as t.csv, and any fresh rows for it as new.csv.
fn case(name: &str) -> Folder {
    let (folder, fixtures) =
        (Folder::new(), repository("crates/shallownet-cli/tests/fixtures/scores"));
    folder.copy(&fixtures.join(format!("{name}.csv")), "t.csv");
    let fresh = fixtures.join(format!("{name}_new.csv"));
    if fresh.exists() {
        folder.copy(&fresh, "new.csv");
    }
    folder
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn fresh_r2(folder: &Folder) -> f64 {
    number(&folder.json("evaluate t.model.json new.csv")["r2"])
}

fn predictions(folder: &Folder, arguments: &str) -> Vec<Value> {
    folder.json(&format!("predict t.model.json {arguments}"))["predictions"]
        .as_array()
        .unwrap()
        .clone()
}

#[test]
fn mixes_measured_three_times() {
    let folder = case("trip");
    let printed = number(&folder.json("train t.csv")["unseen"]["r2"]);
    assert!((printed - 0.65).abs() < 0.08 && (fresh_r2(&folder) - 0.65).abs() < 0.08);
    let covers = |row: &&Value| {
        let actual: f64 = row["y"].as_str().unwrap().parse().unwrap();
        (number(&row["lower"])..=number(&row["upper"])).contains(&actual)
    };
    // With only 60 mixes, the cover moves by four points from one draw of the folds to the next.
    let cover = |seed| {
        folder.json(&format!("train t.csv --seed {seed}"));
        predictions(&folder, "new.csv --interval 0.9 --keep y").iter().filter(covers).count()
    };
    let covered = (0..8).map(cover).sum::<usize>() / 8;
    assert!((850..=950).contains(&covered), "{covered}");
}

#[test]
fn repeats_of_pure_noise() {
    let folder = case("replic");
    assert!(folder.text("train t.csv").starts_with("Result    These inputs do not predict “y”"));
    assert!(number(&folder.json("train t.csv")["unseen"]["r2"]) < 0.02 && fresh_r2(&folder) > -0.1);
}

#[test]
fn a_random_walk_with_dates() {
    let folder = case("walk");
    let fit = folder.json("train t.csv");
    assert!(number(&fit["unseen"]["r2"]) < 0.0 && fit["inputs"] == json!(["u"]));
    assert!(folder.text("train t.csv").contains("blocks of later rows"));
    assert_eq!(folder.json("train t.csv --unordered")["unseen"]["method"], "5 folds");
    folder.refuses("train t.csv --unordered --ordered", &["--unordered", "--ordered"]);
}

#[test]
fn a_class_whose_rows_are_all_alike() {
    let unseen = &case("idle-class").json("train t.csv --hidden 5")["unseen"];
    assert!(number(&unseen["accuracy"]) > 0.97);
    assert_near(&unseen["guess"], &[1.0 / 3.0], 1e-12);
}

#[test]
fn standards_are_fitted_by_a_line() {
    let fit = case("calib").json("train t.csv");
    assert_eq!((&fit["task"], &fit["notes"]), (&json!("regress"), &json!([])));
    assert_near(&fit["weights"], &[100.0], 0.5);
}

#[test]
fn a_filter_learns_and_scores_no_padding() {
    let folder = case("fir");
    assert_near(&folder.json("train t.csv --delays 2")["weights"], &[0.0, 0.5, 0.3], 1e-5);
    let score = folder.json("evaluate t.model.json t.csv");
    assert!(score["rows"] == 998 && number(&score["rmse"]) < 1e-4);
    let rows = predictions(&folder, "t.csv");
    let noted = |row: &Value| row["note"].as_str().unwrap().contains("lacks a history");
    assert!(rows[..2].iter().all(noted) && !rows[2..].iter().any(noted));
}

#[test]
fn one_target_of_9999() {
    let folder = case("yout");
    let fit = folder.json("train t.csv --held-out held.csv");
    assert!(fit["suspects"] == json!([18]) && fresh_r2(&folder) > 0.95);
    assert!(
        number(&fit["unseen"]["r2"]) > 0.95 && number(&fit["unseen"]["with_suspects"]["r2"]) < 0.1
    );

    let held = folder.read("held.csv");
    let rows: Vec<Vec<&str>> = held.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(
        (rows.len(), &rows[0][..]),
        (301, &["row", "fold", "actual", "prediction", "note"][..])
    );
    assert_eq!([rows[18][0], rows[18][2], rows[18][4]], ["18", "9999", "its target is suspect"]);
    let miss = |row: &Vec<&str>| row[2].parse::<f64>().unwrap() - row[3].parse::<f64>().unwrap();
    let squares: f64 =
        rows[1..].iter().filter(|row| row[4].is_empty()).map(|row| miss(row).powi(2)).sum();
    assert_near(&fit["unseen"]["rmse"], &[(squares / 299.0).sqrt()], 1e-9);
}

#[test]
fn amounts_are_never_negative() {
    for (name, header) in [("positive-target", "hours,rate"), ("mostly-zero", "risk,rate")] {
        let folder = case(name);
        folder.text("train t.csv");
        let rows = (0..200)
            .map(|at| format!("\n{},{}", f64::from(at % 40 - 10), f64::from(at / 40) / 2.0));
        folder.write("new.csv", header.to_owned() + &rows.collect::<String>());
        for row in predictions(&folder, "new.csv --interval 0.9") {
            assert!(
                number(&row["lower"]) >= 0.0 && number(&row["prediction"]) >= 0.0,
                "{name}: {row}"
            );
        }
        assert!(folder.json("train t.csv --bounds none")["bounds"].is_null());
        folder.refuses("train t.csv --bounds 5:1", &["--bounds", "0:100"]);
    }
}

#[test]
fn columns_that_decide_the_target_are_no_row_ids() {
    for (name, column) in [("reyn", "Reynolds No."), ("score", "score")] {
        assert_eq!(case(name).json("train t.csv")["inputs"], json!([column, "u"]));
    }
}

#[test]
fn a_model_of_something_else_is_moved_aside() {
    let folder = case("yout");
    let train = |target: &str| {
        let notes = folder.json(&format!("train t.csv --model adaline --target {target}"))["notes"]
            .to_string();
        (notes, folder.read("t.model.json"))
    };
    let (_, of_a) = train("a");
    assert!(!train("a").0.contains("is now"));
    let (notes, of_b) = train("b");
    assert!(notes.contains("is now t.a.model.json") && folder.read("t.a.model.json") == of_a);
    folder.write("t.csv", folder.read("t.csv") + "0.5,0.5,0.5,7\n");
    assert!(train("b").0.contains("is now t.earlier.model.json"));
    assert_eq!(folder.read("t.earlier.model.json"), of_b);
    train("a");
    assert!(train("c").0.contains("t.a-2.model.json") && folder.read("t.a.model.json") == of_a);
}

#[test]
fn the_file_says_how_it_was_made() {
    let folder = case("trip");
    let fit = folder.json("train t.csv --hidden 3 --epochs 9 --seed 7 --ignore e");
    let record = &folder.json("inspect t.model.json")["provenance"];
    let settings = json!({
        "targets": ["y"], "task": "regress", "ignore": ["e"], "model": "mlp", "hidden": [3], "epochs": 9
    });
    assert_eq!((&record["settings"], &record["seed"]), (&settings, &json!(7)));
    assert!(
        record["version"] == env!("CARGO_PKG_VERSION")
            && record["unseen"]["r2"] == fit["unseen"]["r2"]
    );
    let (hash, shown) =
        (record["table_hash"].as_str().unwrap(), folder.text("inspect t.model.json"));
    assert!(
        [hash, "seed 7", "epochs 9", "Unseen"].iter().all(|part| shown.contains(part)),
        "{shown}"
    );

    folder.write("t.csv", folder.read("t.csv").replace(',', ";").replace('\n', "\r\n"));
    assert_eq!(folder.json("train t.csv --model adaline")["provenance"]["table_hash"], hash);
}

#[test]
fn uneven_classes_are_given_their_due() {
    let (folder, mut random) = (Folder::new(), shallownet::engine::Seed(0).random());
    let row = |at: usize| {
        let (shift, class) = if at.is_multiple_of(15) { (1.1, "fault") } else { (0.0, "ok") };
        format!("\n{},{},{class}", random.normal() + shift, random.normal())
    };
    folder.write("t.csv", "x,idle,state".to_owned() + &(0..900).map(row).collect::<String>());
    let summary = folder.text("train t.csv --report t.html");
    for part in [
        "of the 60 that are “fault”",
        "AUC 0.7",
        "average precision",
        "Recall    fault",
        "log loss added",
    ] {
        assert!(summary.contains(part), "{part}: {summary}");
    }
    let page = folder.read("t.html");
    assert!(page.contains("Precision and recall") && !page.contains("no better than"));
    assert_near(&folder.json("train t.csv --balance")["unseen"]["guess"], &[14.0 / 15.0], 1e-12);

    for (flags, class) in [("", 0), ("--positive ok", 1)] {
        let unseen = &folder.json(&format!("train t.csv --recall 0.9 {flags}"))["unseen"];
        assert!((0.9..0.94).contains(&number(&unseen["per_class"][class]["recall"])), "{unseen}");
    }
    folder.refuses("train t.csv --positive fualt", &["--positive", "\"fault\", \"ok\""]);
    folder.refuses("train t.csv --recall 90", &["--recall", "such as 0.9"]);
    folder.refuses("train t.csv --recall 0.9 --target x", &["--recall", "two classes"]);
    folder
        .refuses("train t.csv --recall 0.9 --model perceptron", &["--recall", "no probabilities"]);
    folder.refuses("train t.csv --held-out t.csv", &["would replace the input"]);
    folder.refuses("train t.csv --held-out t.html --report t.html", &["both be written"]);
}

#[test]
fn a_single_neuron_fires_for_the_positive_class() {
    let folder = Folder::with_example("and.csv");
    let fit = folder.json("train and.csv --trainer perceptron --positive 0");
    assert!(fit["classes"] == json!(["1", "0"]) && number(&fit["bias"][0]) >= 0.0);
    assert_eq!(folder.json("evaluate and.model.json and.csv")["accuracy"], 1.0);
}
