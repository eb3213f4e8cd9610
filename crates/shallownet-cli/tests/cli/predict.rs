//! `predict`

use serde_json::json;

use crate::folder::{Folder, assert_near};

fn with_a_line() -> Folder {
    let folder = Folder::new();
    let row =
        |at: i32| format!("{at},{},{}\n", ["oak", "ash"][at as usize % 2], 2 * at + 10 * (at % 2));
    folder.write("line.csv", "x,wood,y\n".to_owned() + &(0..30).map(row).collect::<String>());
    folder.text("train line.csv --model adaline");
    folder
}

#[test]
fn columns_match_by_name_and_extra_ones_are_kept_as_typed() {
    let folder = with_a_line();
    folder.write("new.csv", "tag,wood,x\n007,ash,1.5\n008,Oak,4\n");
    let said = folder.json("predict line.model.json new.csv --keep tag");
    for (row, (tag, expected)) in [("007", 13.0), ("008", 8.0)].into_iter().enumerate() {
        assert_eq!(
            (&said["predictions"][row]["tag"], &said["predictions"][row]["note"]),
            (&json!(tag), &json!(""))
        );
        assert_near(&said["predictions"][row]["prediction"], &[expected], 1e-9);
    }
    assert!(
        folder
            .text("predict line.model.json new.csv --interval 0.9")
            .starts_with("prediction,lower,upper,note\n")
    );
}

#[test]
fn odd_rows_get_a_prediction_and_a_note() {
    let folder = with_a_line();
    folder.write("new.csv", "x,wood\n3,teak\n3000,oak\n,oak\nthree,oak\n");
    let said = folder.json("predict line.model.json new.csv");
    let expected =
        [(11.0, "wood", "teak"), (6000.0, "x", "3000"), (29.0, "x", "gap"), (29.0, "x", "three")];
    for (row, (prediction, column, value)) in
        said["predictions"].as_array().unwrap().iter().zip(expected)
    {
        assert_near(&row["prediction"], &[prediction], 1e-6);
        let note = row["note"].as_str().unwrap();
        assert!(note.starts_with(column) && note.contains(value), "{note}");
    }
}

#[test]
fn classes_come_with_their_probabilities() {
    let folder = Folder::with_example("penguins.csv");
    folder.text("train penguins.csv --target sex --trainer lbfgs --hidden 2");
    let said = folder.json("predict penguins.model.json penguins.csv");
    assert_eq!(said["predictions"].as_array().unwrap().len(), 344);
    for row in said["predictions"].as_array().unwrap() {
        let [female, male] = ["p_female", "p_male"].map(|name| row[name].as_f64().unwrap());
        assert!((female + male - 1.0).abs() < 1e-8);
        assert_eq!(row["prediction"], if male >= 0.5 { "male" } else { "female" });
    }
}

/// The rows outnumber any batch that the reader makes.
#[test]
fn a_delay_line_runs_unbroken_through_a_long_table() {
    let folder = Folder::new();
    let signal = |time: i64| if time < 0 { 0 } else { time * time % 17 - 8 };
    let row = |time: i64| {
        format!("{},{}.5\n", signal(time), 100 + 3 * signal(time) - 2 * signal(time - 2))
    };
    folder
        .write("echo.csv", "signal,echo\n".to_owned() + &(0..300_000).map(row).collect::<String>());
    let fit = folder.json("train echo.csv --delays 2 --folds 0");
    assert_near(&fit["weights"], &[3.0, 0.0, -2.0], 1e-9);
    let said = folder.text("predict echo.model.json echo.csv --keep echo");
    assert_eq!(said.lines().count(), 300_001);
    for line in said.lines().skip(1) {
        let cells: Vec<f64> = line.split(',').take(2).map(|cell| cell.parse().unwrap()).collect();
        assert!((cells[0] - cells[1]).abs() < 1e-6, "{line}");
    }
}

#[test]
fn one_row_is_read_as_the_training_table_was() {
    let folder = Folder::new();
    let row = |at: usize| {
        format!("{},{},{}.5\n", ["EU", "NA", "AS"][at % 3], at % 7, 100 * (at % 3) + at % 7)
    };
    folder.write(
        "t.csv",
        "region,x,y\nEU,-999,\n".to_owned() + &(0..42).map(row).collect::<String>(),
    );
    folder.text("train t.csv --model adaline --missing -999");
    folder.write("new.csv", "region,x\nNA,-999\n");
    assert_near(
        &folder.json("predict t.model.json new.csv")["predictions"][0]["prediction"],
        &[103.5],
        1e-9,
    );
}

#[test]
fn all_of_a_rows_gaps_share_one_sentence() {
    let folder = with_a_line();
    folder.write("new.csv", "tag,x,wood\na,,\nb,,oak\n");
    let said = &folder.json("predict line.model.json new.csv")["predictions"];
    assert_eq!(said[0]["note"], "x, wood: the gaps were filled with typical values");
    assert_eq!(said[1]["note"], "x: the gap was filled with a typical value");
}

#[test]
fn every_missing_column_is_named() {
    let folder = with_a_line();
    folder.write("new.csv", "tag,woods\n7,oak\n");
    let expected = ["the columns \"x\", \"wood\"", "did you mean \"woods\""];
    folder.refuses("predict line.model.json new.csv", &expected);
}
