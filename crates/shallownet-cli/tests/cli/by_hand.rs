//! Networks of given weights, backpropagation step by step, and comparing runs.

use serde_json::{Value, json};

use crate::folder::{Folder, assert_near, numbers, repository};

const SPARSE: &str = r#"inputs = ["a", "b"]
outputs = ["y"]
layers = [
    { activation = "tanh", weights = [[1, 0.5], [-1, "absent"]], bias = [-0.5, "absent"] },
    { activation = "logistic", weights = [[-1, 1]], bias = [0.2] },
]"#;

fn with(names: &[&str]) -> Folder {
    let folder = Folder::new();
    names.iter().for_each(|name| folder.copy(&repository("examples").join(name), name));
    folder
}

fn fields(items: &Value, name: &str) -> Value {
    items.as_array().unwrap().iter().map(|item| item[name].clone()).collect()
}

/// The figures are those of Matt Mazur's "A Step by Step Backpropagation Example".
#[test]
fn one_step_of_the_well_known_example() {
    let folder = with(&["one-step.toml", "one-step.csv"]);
    folder.text("build one-step.toml --out given.json");
    let typed = "--target o1 --target o2 --hidden 2 --activation logistic --output logistic --loss squared \
                 --init 0.15,0.2,0.35,0.25,0.3,0.35,0.4,0.45,0.6,0.5,0.55,0.6";
    for start in ["--start given.json", typed, "--start given.json --batch 1"] {
        let fit = folder.json(&format!(
            "train one-step.csv {start} --trainer gd --rate 0.5 --epochs 1 --trace"
        ));
        let weights = [
            0.149780716,
            0.19956143,
            0.24975114,
            0.29950229,
            0.35891648,
            0.408666186,
            0.511301270,
            0.561370121,
        ];
        assert_near(&fields(&fit["layers"], "weights"), &weights, 1e-7);
        assert_near(&fit["trace"][0]["loss"], &[0.298371109], 1e-7);
        let update = &fit["trace"][1]["updates"][0];
        let units = &update["rows"][0]["units"];
        assert_eq!(fields(units, "unit"), json!(["h1", "h2", "o1", "o2"]));
        assert_near(
            &fields(units, "output"),
            &[0.593269992, 0.596884378, 0.75136507, 0.772928465],
            1e-7,
        );
        let (h1, o1, links) = (&units[0], &units[2], &update["links"]);
        let found = json!([
            h1["net"],
            h1["error"],
            o1["error"],
            o1["delta"],
            links[0]["gradient"],
            links[6]["gradient"]
        ]);
        assert_near(
            &found,
            &[0.3775, -0.036350306, -0.74136507, -0.138498562, 0.000438568, 0.082167041],
            1e-7,
        );
    }
}

#[test]
fn the_traced_gradient_is_the_one_that_descent_follows() {
    let folder = with(&["xor.csv"]);
    for flags in
        ["", "--batch 1", "--batch 3 --decay 0.01", "--loss squared --output tanh", "--no-bias"]
    {
        let train =
            format!("train xor.csv --hidden 3,2 --trainer gd --rate 0.3 --epochs 3 {flags}");
        let (fit, model) =
            (folder.json(&format!("{train} --trace")), folder.read("xor.model.json"));
        let steps = &fit["trace"].as_array().unwrap()[1..];
        let updates: Vec<_> =
            steps.iter().flat_map(|own| own["updates"].as_array().unwrap()).collect();
        assert!(updates.len() >= 3);
        for link in updates.iter().flat_map(|own| own["links"].as_array().unwrap()) {
            let [weight, gradient] =
                ["weight", "gradient"].map(|name| link[name].as_f64().unwrap());
            assert_near(&link["new"], &[weight - 0.3 * gradient], 1e-6);
        }
        folder.text(&train);
        assert_eq!(folder.read("xor.model.json"), model, "{flags}");
    }
}

#[test]
fn xor_from_given_weights_shows_its_hidden_values() {
    let folder = with(&["xor.toml", "xor.csv"]);
    folder.text("build xor.toml");
    let rows = &folder.json("predict xor.model.json xor.csv --layers")["predictions"];
    assert_eq!(fields(rows, "prediction"), json!(["0", "1", "1", "0"]));
    assert_eq!(fields(rows, "note"), json!(["", "", "", ""]));
    let hidden = json!(["net_h1", "out_h1", "out_h2"].map(|name| fields(rows, name)));
    assert_near(&hidden, &[-0.5, 0.5, 0.5, 1.5, 0., 1., 1., 1., 0., 0., 0., 1.], 0.0);
    assert!(folder.text("inspect xor.model.json").contains("h2          1  1  -1.5"));
    folder.refuses("train xor.csv --start xor.model.json --trainer gd --out m", &["hard limiters"]);
    folder.refuses(
        "train xor.csv --start xor.model.json --trainer perceptron --out m",
        &["single layer"],
    );
    folder.refuses("train xor.csv --start xor.model.json --output logistic", &["xor.model.json"]);
}

#[test]
fn absent_links_stay_absent_under_every_trainer() {
    let folder = with(&["xor.csv", "or.csv"]);
    folder.write("sparse.toml", SPARSE);
    folder.text("build sparse.toml");
    for trainer in ["gd", "momentum", "gdx", "rprop", "scg", "lbfgs", "sgd", "adam", "lm", "bayes"]
    {
        folder.text(&format!(
            "train xor.csv --start sparse.model.json --trainer {trainer} --epochs 5 --out once"
        ));
        let fit =
            folder.json(&format!("train xor.csv --start once --trainer {trainer} --epochs 5"));
        let hidden = &fit["layers"][0];
        assert_eq!(hidden["absent"], json!([[1, 1], [1, 2]]), "{trainer}");
        assert_near(&json!([hidden["weights"][1][1], hidden["bias"][1]]), &[0.0, 0.0], 0.0);
        assert_ne!(hidden["weights"][1][0], -1.0, "{trainer}");
    }
    let rules =
        ["perceptron", "normalized", "hebb", "pocket", "averaged"].map(|own| ("hardlim", own));
    let linear = ["lms", "nlms", "rls", "least-squares", "gd", "lm"].map(|own| ("linear", own));
    for (activation, trainer) in rules.into_iter().chain(linear) {
        let layer = format!(
            r#"{{ activation = "{activation}", weights = [[-3, "absent"]], bias = [-1] }}"#
        );
        folder
            .write("one.toml", format!("inputs = ['a', 'b']\noutputs = ['y']\nlayers = [{layer}]"));
        folder.text("build one.toml --out one");
        let fit = folder.json(&format!("train or.csv --start one --trainer {trainer}"));
        let weights = numbers(&fit["weights"]);
        assert!(weights[0] != -3.0 && weights[1] == 0.0, "{trainer}: {weights:?}");
        // OR is separable, but not by `a` alone.
        assert!(activation == "linear" || fit["separable"] == false, "{trainer}");
    }
}

#[test]
fn only_the_weights_after_a_hard_limiter_learn() {
    let folder = with(&["xor.toml", "xor.csv"]);
    folder.text("build xor.toml --out given");
    let fit =
        folder.json("train xor.csv --start given --output logistic --trainer gd --decay 0.001");
    assert_near(&fit["layers"][0]["weights"], &[1.0; 4], 0.0);
    assert!(
        fit["train"]["log_loss"].as_f64().unwrap() < 0.2
            && fit["notes"].to_string().contains("no slope")
    );
}

#[test]
fn two_runs_of_descent_are_one_long_one() {
    let folder = with(&["penguins.csv"]);
    let method = "--trainer gd --rate 0.2 --folds 0";
    for flags in [
        "--target sex --loss squared",
        "--target species --output tanh",
        "--target body_mass_g --output logistic",
    ] {
        let first = format!("train penguins.csv --hidden 3 {flags} {method}");
        folder.text(&format!("{first} --epochs 20 --out whole"));
        folder.text(&format!("{first} --epochs 10 --out half"));
        folder.text(&format!("train penguins.csv --start half {method} --epochs 10 --out rest"));
        let [whole, rest] = ["whole", "rest"]
            .map(|model| folder.text(&format!("predict {model} penguins.csv --layers")));
        assert_eq!(whole, rest, "{flags}");
    }
}

#[test]
fn the_default_model_can_be_trained_on_and_claims_no_unseen_score() {
    let folder = with(&["fruit.csv"]);
    let first = folder.json("train fruit.csv --effort quick --out first");
    let same = folder.json("train fruit.csv --start first --trainer scg --epochs 0");
    assert_near(&same["train"]["log_loss"], &numbers(&first["train"]["log_loss"]), 1e-5);
    let more = folder.json("train fruit.csv --start first --trainer scg --epochs 10");
    assert!(more["train"]["log_loss"].as_f64() < first["train"]["log_loss"].as_f64());
    assert_eq!((&more["unseen"], &more["members"]), (&json!(null), &first["members"]));
    for flag in [
        "--hidden 7",
        "--init random",
        "--scale range",
        "--folds 3",
        "--task regress",
        "--delays 1",
    ] {
        folder.refuses(
            &format!("train fruit.csv --start first {flag}"),
            &[flag.split(' ').next().unwrap()],
        );
    }
}

#[test]
fn an_output_that_cannot_reach_its_targets_is_scaled_or_refused() {
    let folder = with(&["penguins.csv"]);
    let train = "train penguins.csv --target body_mass_g --hidden 3 --trainer lm";
    for output in ["logistic", "tanh"] {
        let fit = folder.json(&format!("{train} --output {output}"));
        assert!(fit["unseen"]["r2"].as_f64().unwrap() > 0.8, "{output}");
    }
    folder.refuses(
        &format!("{train} --output logistic --scale none"),
        &["from 0 to 1", "--output linear"],
    );
    folder.refuses(&format!("{train} --loss cross-entropy"), &["--output"]);
    folder.refuses(&format!("{train} --output softmax"), &["rival"]);
    // Three logistic units give no shares of a whole.
    folder
        .text("train penguins.csv --target species --trainer scg --output logistic --loss squared");
    assert!(
        folder.text("predict penguins.model.json penguins.csv").starts_with("prediction,note\n")
    );
}

#[test]
fn a_faulty_network_is_refused_with_its_place() {
    let folder = Folder::new();
    for (wrong, instead, parts) in [
        ("[[1, 0.5]", "[[1]", &["layer 1, unit 1 has 1 weight", "needs 2"][..]),
        ("[0.2]", "[0.2, 1]", &["layer 2", "2 biases"]),
        ("[-1, 1]]", "[-1, \"none\"]]", &["line 5", "absent"]),
        ("[-1, 1]]", "[-1，1]]", &["line 5"]),
        ("[0.2]", "[nan]", &["must be numbers"]),
        ("tanh", "wobble", &["wobble", "hardlim"]),
        ("bias = [0.2]", "biases = [0.2]", &["biases", "line 5"]),
        ("[\"y\"]", "[\"y\", \"z\"]", &["1 unit", "2"]),
        ("[\"y\"]", "[\"A\"]", &["name of its own"]),
    ] {
        folder.write("n.toml", SPARSE.replace(wrong, instead));
        folder.refuses("build n.toml", parts);
    }
    folder.write("n.toml", format!("\u{feff}{}", SPARSE.replace('\n', "\r\n")));
    assert_eq!(folder.json("build n.toml")["parameters"], 7);
}

#[test]
fn models_are_compared_by_what_sets_them_apart() {
    let folder = with(&["fruit.csv", "xor.csv"]);
    let fits = [("0.01", "slow"), ("0.5", "quick")].map(|(rate, name)| {
        folder
            .json(&format!("train fruit.csv --trainer gd --epochs 300 --rate {rate} --out {name}"))
    });
    let models = &folder.json("compare slow quick --on fruit.csv")["models"];
    assert_eq!(fields(models, "settings"), json!([{ "rate": 0.01 }, { "rate": 0.5 }]));
    for (at, fit) in fits.iter().enumerate() {
        assert_eq!(models[at]["score"]["accuracy"], fit["train"]["accuracy"]);
        assert_eq!(models[at]["unseen"]["accuracy"], fit["unseen"]["accuracy"]);
        assert_eq!(models[at]["epochs"], 300);
    }
    folder.text("compare slow quick --report r.html --plots plots");
    assert!(folder.read("r.html").contains("quick does best on unseen rows"));
    assert!(
        ["rate 0.01", "rate 0.5"].iter().all(|key| folder.read("plots/error.svg").contains(key))
    );
    folder.refuses("compare slow quick --report slow", &["slow"]);
    folder.text("train xor.csv --out other");
    folder.refuses("compare slow other", &["grade", "same thing"]);
}

#[test]
fn a_run_that_diverges_is_drawn_but_not_saved() {
    let folder = with(&["noise.csv", "fruit.csv"]);
    for (table, flags) in [
        ("noise", "--trainer lms --batch all"),
        ("noise", "--trainer lms"),
        ("fruit", "--target size --trainer gd"),
    ] {
        folder.write("r.html", "");
        folder.refuses(
            &format!("train {table}.csv {flags} --rate 9 --report r.html"),
            &["diverged", "--rate"],
        );
        assert!(
            ["Training diverged", "Error by epoch"]
                .iter()
                .all(|part| folder.read("r.html").contains(part))
        );
        assert!(!folder.path(&format!("{table}.model.json")).exists());
    }
}
