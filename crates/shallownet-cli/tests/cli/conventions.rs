//! The lectures' conventions for a single layer. The expected weights were worked on paper.

use serde_json::json;

use crate::folder::{Folder, assert_near};

const RULE: &str = "--trainer perceptron --no-shuffle";

fn table(text: &str) -> Folder {
    let folder = Folder::new();
    folder.write("t.csv", text);
    folder
}

#[test]
fn targets_of_plus_and_minus_one_make_errors_of_two() {
    let folder = Folder::with_example("or-signs.csv");
    let fit = folder.json(&format!("train or-signs.csv {RULE} --init 0.2,-0.3,0.1 --trace"));
    assert_near(&json!([fit["weights"], fit["bias"]]), &[2.2, 3.7, -1.9], 1e-12);
    assert_near(&json!([fit["trace"][0]["output"], fit["trace"][0]["error"]]), &[1.0, -2.0], 0.0);
    assert_eq!(folder.json("evaluate or-signs.model.json or-signs.csv")["accuracy"], 1.0);
    // One row of the four is wrong at the start, and the loss is that share.
    let goal = format!("train or-signs.csv {RULE} --init 0,0,1 --goal 0.25");
    assert_eq!(folder.json(&goal)["epochs"], 0);
}

#[test]
fn a_constant_input_can_carry_the_threshold() {
    let folder = table("one,a,b,d\n1,0,0,-1\n1,0,1,1\n1,1,0,1\n1,1,1,1\n");
    let fit = folder.json(&format!("train t.csv {RULE} --no-bias --init 0.1,0.2,-0.3"));
    assert_near(&json!([fit["weights"], fit["bias"]]), &[-1.9, 2.2, 3.7, 0.0], 1e-12);
    folder.refuses(
        "train t.csv --trainer perceptron --no-bias --init 1,2,3,4",
        &["needs 3", "no bias"],
    );
}

#[test]
fn with_no_bias_the_proof_is_about_planes_through_the_origin() {
    let folder = Folder::with_example("and.csv");
    let fit = folder.json(&format!("train and.csv {RULE} --no-bias"));
    assert_eq!((&fit["stop"], &fit["witness"][0]["row"]), (&json!("inseparable"), &json!(1)));
    // The origin is on every such plane, which suits OR if a tie does not fire.
    let folder = Folder::with_example("or.csv");
    let train = format!("train or.csv {RULE} --no-bias --strict");
    assert_eq!(folder.json(&train)["stop"], "converged");
    assert_eq!(folder.json(&format!("{train} --epochs 0"))["stop"], "epochs");
}

#[test]
fn a_strict_neuron_does_not_fire_at_zero() {
    let folder = Folder::with_example("and.csv");
    let fit = folder.json(&format!("train and.csv {RULE} --strict --trace"));
    assert_near(&fit["trace"][0]["output"], &[0.0], 0.0);
    // Two rows end on the line, so the saved model must be strict too.
    assert_near(&json!([fit["weights"], fit["bias"]]), &[2.0, 1.0, -2.0], 0.0);
    assert_eq!(folder.json("evaluate and.model.json and.csv")["accuracy"], 1.0);
    folder.refuses("train and.csv --hidden 2 --strict", &["--strict"]);
}

/// Hagan et al., Neural Network Design, chapter 4.
#[test]
fn the_apple_and_the_orange_keep_all_three_inputs() {
    let folder = Folder::with_example("apple-orange.csv");
    let fit = folder
        .json(&format!("train apple-orange.csv {RULE} --positive apple --init 0.5,-1,-0.5,0.5"));
    assert_near(&json!([fit["weights"], fit["bias"]]), &[-0.5, 2.0, 0.5, -0.5], 0.0);
    for model in ["perceptron", "adaline", "mlp"] {
        let fit = folder.json(&format!("train apple-orange.csv --model {model}"));
        assert_eq!(
            (&fit["ignored"], &fit["train"]["accuracy"]),
            (&json!({}), &json!(1.0)),
            "{model}"
        );
    }
}

#[test]
fn one_row_is_enough_for_a_named_method() {
    let folder = table("a,b,t\n1,2,1\n");
    let fit = folder.json(&format!("train t.csv {RULE} --init 1,-0.8,0"));
    assert_near(&json!([fit["weights"], fit["bias"]]), &[2.0, 1.2, 1.0], 1e-12);
    let fit = folder.json("train t.csv --trainer lms --rate 0.1 --epochs 1 --report r.html");
    assert_near(&json!([fit["weights"], fit["bias"]]), &[0.1, 0.2, 0.1], 1e-12);
    for trainer in ["hebb", "pocket", "least-squares", "rls", "gd", "lm", "bayes", "adam", "lbfgs"]
    {
        folder.text(&format!("train t.csv --trainer {trainer} --report r.html"));
    }
    folder.refuses("train t.csv", &["only one row"]);
}

#[test]
fn adaline_fits_the_numbers_that_it_is_given() {
    let folder = table("x,t\n1,0.5\n2,1\n");
    let fit = folder.json("train t.csv --trainer lms --rate 0.1 --epochs 1 --no-shuffle");
    // e = 0.5, and then 1 − (0.05 × 2 + 0.05) = 0.85.
    assert_near(&json!([fit["weights"], fit["bias"]]), &[0.22, 0.135], 1e-12);
    assert_eq!(folder.json("train t.csv --model adaline")["task"], "regress");
}

#[test]
fn the_cosine_stays_between_the_proofs_bound_and_one() {
    let folder = Folder::with_example("and.csv");
    let fit = folder.json(&format!("train and.csv {RULE} --trace"));
    // The widest plane is 2a + 2b − 3, so γ² = 1/17, and R² = 3.
    assert_eq!((&fit["corrections"], &fit["mistake_bound"]), (&json!(11), &json!(51.0)));
    let first = &fit["trace"][0];
    assert_near(
        &json!([first["cosine"], first["least_cosine"]]),
        &[3.0 / 17f64.sqrt(), 51f64.powf(-0.5)],
        1e-6,
    );

    let folder = Folder::with_example("outlier.csv");
    for flags in
        ["", "--init random --rate 0.1", "--init -30,40,5", "--init 3,-4 --no-bias --epochs 9"]
    {
        let fit = folder.json(&format!("train outlier.csv --trainer perceptron --trace {flags}"));
        let steps = fit["trace"].as_array().unwrap();
        for step in steps.iter().filter(|own| own["cosine"].is_number()) {
            assert!(step["least_cosine"].as_f64() <= step["cosine"].as_f64(), "{flags}: {step}");
        }
        let made = steps.iter().filter(|own| own["error"][0] != 0.0).count() as f64;
        assert!(
            fit["corrections"] == made as u64 && Some(made) <= fit["mistake_bound"].as_f64(),
            "{flags}"
        );
    }
}
