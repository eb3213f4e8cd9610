//! Accuracy and verdicts on the public tables in the folder `$SHALLOWNET_DATA`.

use serde_json::json;
use shallownet::TrainerName;
use shallownet::engine::Seed;

use crate::folder::Folder;

/// A folder with the table as all.csv, a random three quarters as train.csv, and the rest as test.csv.
fn split(table: &str) -> Folder {
    let data = std::env::var("SHALLOWNET_DATA").expect("SHALLOWNET_DATA must name a folder");
    let text = std::fs::read_to_string(format!("{data}/{table}")).expect(table);
    let folder = Folder::new();
    let mut lines: Vec<&str> = text.lines().collect();
    Seed(0).random().shuffle(&mut lines[1..]);
    let (train, test) = lines[1..].split_at((lines.len() - 1) * 3 / 4);
    folder.write("all.csv", &text);
    folder.write("train.csv", [&lines[..1], train].concat().join("\n"));
    folder.write("test.csv", [&lines[..1], test].concat().join("\n"));
    folder
}

#[test]
#[ignore = "needs the public tables"]
fn dry_beans_by_default() {
    let folder = split("classify/dry-bean.csv");
    folder.text("train train.csv --target Class");
    let accuracy = folder.json("evaluate train.model.json test.csv")["accuracy"].as_f64().unwrap();
    println!("accuracy {accuracy}");
    assert!(accuracy >= 0.915);
}

#[test]
#[ignore = "needs the public tables"]
fn concrete_by_levenberg_marquardt() {
    let folder = split("regress/concrete.csv");
    folder.text("train train.csv --hidden 10 --trainer lm");
    let rmse = folder.json("evaluate train.model.json test.csv")["rmse"].as_f64().unwrap();
    println!("RMSE {rmse}");
    assert!(rmse <= 7.0);
}

#[test]
#[ignore = "needs the public tables"]
fn concrete_that_never_weakens_costs_little_and_its_best_mix_could_be_made() {
    let folder = split("regress/concrete.csv");
    let [free, held] = ["", "--increasing age"].map(|flags| {
        folder.json(&format!("train all.csv {flags}"))["unseen"]["rmse"].as_f64().unwrap()
    });
    assert!(held <= 1.05 * free, "{held} against {free}");
    let best = folder.json("optimize all.model.json --maximize strength --fix age=28");
    let parts = best["settings"][0]["inputs"].as_object().unwrap().values();
    let total = parts.map(|own| own.as_f64().unwrap()).sum::<f64>() - 28.0;
    assert!((2194.5..=2551.1).contains(&total), "{total}");
}

#[test]
#[ignore = "needs the public tables"]
fn every_multilayer_trainer_learns_iris_at_its_defaults() {
    let folder = split("classify/iris.csv");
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
#[ignore = "needs the public tables"]
fn the_default_perceptron_separates_sonar() {
    let folder = split("classify/sonar.csv");
    let fit = folder.json("train all.csv --model perceptron --folds 0");
    assert_eq!((&fit["stop"], &fit["train"]["accuracy"]), (&json!("converged"), &json!(1.0)));
}

#[test]
#[ignore = "needs the public tables"]
fn tables_get_their_known_verdicts() {
    for (table, flags, expected) in [
        ("sonar", "", true),
        ("breast-cancer", "", true),
        ("iris", "--positive setosa", true),
        ("iris", "--positive virginica", false),
        ("banknote", "", false),
    ] {
        let folder = split(&format!("classify/{table}.csv"));
        assert_eq!(folder.json(&format!("separable all.csv {flags}"))["separable"], expected);
    }
}

fn saved_by_matlab(name: &str) -> std::path::PathBuf {
    let data = std::env::var("SHALLOWNET_DATA").expect("SHALLOWNET_DATA must name a folder");
    format!("{data}/matlab-saved/{name}").into()
}

#[test]
#[ignore = "needs the public tables"]
fn networks_that_matlab_saved_give_the_outputs_that_it_saved() {
    for (file, [network, inputs, outputs]) in [
        ("fitnet-trainlm-2024", ["net", "x", "y"]),
        ("feedforward-trainscg-2019", ["net", "p", "a"]),
        ("feedforward-trainbr-2019", ["net", "p", "a"]),
        ("newrbe-2019", ["mushepsrbe", "ptest", "atest"]),
        ("nntool-newff-2022", ["fg", "i", "fg_outputs"]),
    ] {
        let folder = Folder::new();
        folder.copy(&saved_by_matlab(&format!("{file}.mat")), "all.mat");
        let flags = format!("--variable {network} --variable {inputs} --variable {outputs}");
        let score = folder.json(&format!("evaluate all.mat all.mat {flags} --transpose"));
        assert!(score["rmse"].as_f64().unwrap() < 1e-10, "{file}: {score}");
        folder.text(&format!("export all.mat --variable {network} --out net.onnx"));
    }
}

#[test]
#[ignore = "needs the public tables"]
fn a_narx_network_that_matlab_saved_closes_its_loop_where_measurements_end() {
    let folder = Folder::new();
    folder.copy(&saved_by_matlab("narx-2022.mat"), "net.mat");
    let text = std::fs::read_to_string(saved_by_matlab("narx-2022.first20.csv")).unwrap();
    let line = |(row, line): (usize, &str)| match line.rsplitn(3, ',').last() {
        Some(inputs) if row >= 10 => format!("{inputs},,\n"),
        _ => format!("{line}\n"),
    };
    folder.write("rows.csv", text.lines().enumerate().map(line).collect::<String>());
    let said = &folder.json("predict net.mat rows.csv")["predictions"];
    let ends = [10, 19].map(|row| ["prediction_4", "prediction_5"].map(|name| &said[row][name]));
    crate::folder::assert_near(&json!(ends.concat()), &[0.5565, 2.3578, 0.5189, 2.4504], 5e-5);
}
