//! Bad input gets one sentence with the place and the cure, and exit code 2.

use crate::folder::Folder;

#[test]
fn bad_tables() {
    let folder = Folder::with_example("penguins.csv");
    folder.refuses("train absent.csv", &["absent.csv"]);
    folder.refuses(
        "train penguins.csv --target speces",
        &["penguins.csv", "did you mean \"species\""],
    );
    folder.refuses(
        "train penguins.csv --target sex --ignore sex",
        &["\"sex\"", "--target", "--ignore"],
    );
    folder.refuses("train penguins.csv --ignore island,year", &["one column at a time"]);
    folder
        .refuses("train penguins.csv --target sex --task regress", &["\"sex\"", "--task classify"]);
    for (contents, parts) in [
        ("", &["t.csv"][..]),
        ("x,y\n1,a\n", &["t.csv", "only one row"]),
        ("x,y\n1,a\n2,a\n3,a\n", &["t.csv", "\"y\"", "only the class \"a\""]),
        ("x,y\n1,2.5\n2,2.5\n3,2.5\n", &["\"y\"", "every row"]),
        ("x,y\n1,a\n1,b\n1,a\n", &["\"x\": constant", "--use"]),
        ("x,y\n1,1.5\n1e300,2\n3,7\n", &["row 2", "\"x\"", "1e300"]),
        ("x,y\n1,1.5\n2,2\n3,inf\n", &["row 3", "\"y\"", "inf"]),
    ] {
        folder.write("t.csv", contents);
        folder.refuses("train t.csv", parts);
    }
    assert!(!folder.path("t.model.json").exists());
}

#[test]
fn flags_that_the_method_would_ignore() {
    let folder = Folder::with_example("penguins.csv");
    for (flags, parts) in [
        ("--trainer lm --rate 0.1", ["--rate", "--trainer lm"]),
        ("--trainer rprop --batch 8", ["--batch", "--trainer rprop"]),
        ("--trainer perceptron --hidden 3", ["--hidden", "--trainer perceptron"]),
        ("--trainer least-squares --epochs 3", ["--epochs", "least-squares"]),
        ("--model auto --epochs 3", ["--epochs", "--model mlp"]),
        ("--model mlp --max-weights 30", ["--max-weights", "--model auto"]),
        ("--model adaline --trainer adam", ["adam", "adaline"]),
        ("--trace", ["--trace", "--trainer"]),
        ("--folds 1", ["--folds", "from 2"]),
        ("--trainer perceptron --rate 2", ["rate is 2", "at most 1"]),
        ("--trainer perceptron --init 1,2", ["--init", "needs"]),
        ("--max-weights 3", ["--max-weights", "linear model"]),
    ] {
        folder.refuses(&format!("train penguins.csv --target sex {flags}"), &parts);
    }
}

#[test]
fn sizes_past_a_limit() {
    let folder = Folder::with_example("penguins.csv");
    folder.refuses("train penguins.csv --hidden 90000,9000", &["more than 20000000 weights"]);
    folder.refuses("train penguins.csv --hidden 18446744073709551615", &["more than"]);
    folder.refuses(
        "train penguins.csv --hidden 1000 --trainer lm",
        &["at most 4000 weights", "another trainer"],
    );
    folder.refuses("train penguins.csv --delays 18446744073709551615", &["limit is 100000"]);
}

#[test]
fn divergence_writes_no_model() {
    let folder = Folder::with_example("penguins.csv");
    for trainer in ["gd", "lms", "adam"] {
        folder.refuses(
            &format!("train penguins.csv --target body_mass_g --trainer {trainer} --rate 1000"),
            &["diverged", "smaller --rate"],
        );
    }
    assert!(!folder.path("penguins.model.json").exists());
}

#[test]
fn bad_models_and_tables_that_do_not_suit_them() {
    let folder = Folder::with_example("and.csv");
    folder.text("train and.csv --model perceptron");
    let model = folder.read("and.model.json");
    for (contents, part) in [
        (model[..model.len() / 2].to_owned(), "damaged"),
        (model.replace("\"version\":3", "\"version\":99"), "upgrade"),
        (model.replace("\"units\":1", "\"units\":99999999999"), "damaged"),
        (model.replace("\"delays\":0", "\"delays\":1"), "damaged"),
        ("{}".to_owned(), "not a model"),
    ] {
        folder.write("bad.json", contents);
        folder.refuses("predict bad.json and.csv", &["bad.json", part]);
    }
    folder.refuses("predict and.csv and.model.json", &["and.csv", "not a model"]);
    folder.text("memory store and.csv");
    folder.refuses("predict and.memory.json and.csv", &["memory recall"]);
    folder.refuses("export and.model.json --out and.c", &["--format", "c (.h)"]);
    folder.refuses("predict and.model.json and.csv --interval 0.9", &["no intervals"]);
    let header = folder.read("and.csv");
    let names: Vec<&str> = header.lines().next().unwrap().split(',').collect();
    folder.write("short.csv", format!("{},other\n1,1\n", names[0]));
    folder.refuses("predict and.model.json short.csv", &["short.csv", &format!("{:?}", names[1])]);
}
