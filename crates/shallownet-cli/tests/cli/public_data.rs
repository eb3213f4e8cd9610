//! Accuracy on public tables, where they are present.

use serde_json::json;
use shallownet::TrainerName;
use shallownet::engine::Seed;

use crate::folder::{Folder, shared};

/// A folder with the table as all.csv, a random three quarters as train.csv, and the rest as test.csv.
fn split(table: &str) -> Option<Folder> {
    let (text, folder) = (std::fs::read_to_string(shared(table)?).unwrap(), Folder::new());
    let mut lines: Vec<&str> = text.lines().collect();
    Seed(0).random().shuffle(&mut lines[1..]);
    let (train, test) = lines[1..].split_at((lines.len() - 1) * 3 / 4);
    folder.write("all.csv", &text);
    folder.write("train.csv", [&lines[..1], train].concat().join("\n"));
    folder.write("test.csv", [&lines[..1], test].concat().join("\n"));
    Some(folder)
}

#[test]
fn dry_beans_by_default() {
    let Some(folder) = split("classify/dry-bean.csv") else { return };
    folder.text("train train.csv --target Class");
    let accuracy = folder.json("evaluate train.model.json test.csv")["accuracy"].as_f64().unwrap();
    println!("accuracy {accuracy}");
    assert!(accuracy >= 0.915);
}

#[test]
fn concrete_by_levenberg_marquardt() {
    let Some(folder) = split("regress/concrete.csv") else { return };
    folder.text("train train.csv --hidden 10 --trainer lm");
    let rmse = folder.json("evaluate train.model.json test.csv")["rmse"].as_f64().unwrap();
    println!("RMSE {rmse}");
    assert!(rmse <= 7.0);
}

#[test]
fn every_multilayer_trainer_learns_iris_at_its_defaults() {
    let Some(folder) = split("classify/iris.csv") else { return };
    for name in TrainerName::NAMES.iter().skip_while(|&&name| name != "gd") {
        let fit = folder.json(&format!("train all.csv --trainer {name}"));
        println!(
            "{name}: {} on training rows, {} unseen",
            fit["train"]["accuracy"], fit["unseen"]["accuracy"]
        );
        assert!(fit["train"]["accuracy"].as_f64().unwrap() >= 0.95, "{name}");
        assert_eq!(fit["effective_parameters"].is_number(), *name == "bayes");
    }
}

#[test]
fn the_default_perceptron_separates_sonar() {
    let Some(folder) = split("classify/sonar.csv") else { return };
    let fit = folder.json("train all.csv --model perceptron --folds 0");
    assert_eq!((&fit["stop"], &fit["train"]["accuracy"]), (&json!("converged"), &json!(1.0)));
}
