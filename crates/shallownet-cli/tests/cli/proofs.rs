//! `separable` and `logic`.

use serde_json::json;

use crate::folder::{Folder, assert_near, numbers};

#[test]
fn the_gates_get_their_proofs() {
    let and = Folder::with_example("and.csv").json("separable and.csv");
    assert_eq!((&and["separable"], &and["mistake_bound"]), (&json!(true), &json!(51.0)));
    assert_near(
        &json!([and["weights"], and["bias"], and["margin"]]),
        &[2., 2., -3., 0.35355],
        1e-5,
    );

    let xor = Folder::with_example("xor.csv").json("separable xor.csv");
    assert_eq!(xor["separable"], false);
    for (part, row) in xor["witness"].as_array().unwrap().iter().zip(1..) {
        assert_eq!((&part["row"], &part["share"]), (&json!(row), &json!(0.5)));
    }
}

#[test]
fn rows_keep_their_numbers_when_gaps_and_columns_are_left_out() {
    let folder = Folder::new();
    folder.write("t.csv", "id,x,k,y\n1,,7,a\n2,0.1,7,a\n3,0.15,7,\n4,0.2,7,b\n5,0.3,7,c\n");
    let middle = folder.json("separable t.csv --positive B");
    let rows = middle["witness"].as_array().unwrap().iter().map(|part| part["row"].clone());
    assert_eq!(rows.collect::<Vec<_>>(), [2, 4, 5]);
    assert!(middle["notes"].to_string().contains("1 row with gaps"));

    let end = folder.json("separable t.csv --target y --positive a");
    assert_eq!((&end["inputs"], &end["rows"]), (&json!(["x", "k"]), &json!(3)));
    assert_near(&json!([end["weights"], end["bias"], end["margin"]]), &[-20., 0., 3., 0.05], 1e-9);

    folder.refuses("separable t.csv", &["t.csv", "3 classes", "--positive", "\"c\""]);
    folder.refuses("separable t.csv --positive d", &["no class \"d\""]);
}

#[test]
fn categories_become_inputs_of_their_own() {
    let folder = Folder::new();
    folder.write("t.csv", "colour,ripe\nred,yes\ngreen,no\nyellow,yes\nred,yes\n");
    let answer = folder.json("separable t.csv");
    assert_eq!(answer["inputs"], json!(["colour=green", "colour=red", "colour=yellow"]));
    assert!(numbers(&answer["weights"])[0] < 0.0);
}

#[test]
fn xor_is_built_with_two_hidden_units_and_predicts_like_any_model() {
    let folder = Folder::with_example("xor.csv");
    for source in ["a^b", "xor.csv"] {
        let built = folder.json(&format!("logic {source} --out xor.json"));
        assert_eq!(
            (&built["inputs"], &built["single_neuron"]),
            (&json!(["a", "b"]), &json!(false))
        );
        let hidden = json!({ "weights": [[1, 1], [1, 1]], "bias": [-1, -2] });
        assert_eq!(built["layers"], json!([hidden, { "weights": [[1, -1]], "bias": [-1] }]));
        let predicted = folder.text("predict xor.json xor.csv");
        assert_eq!(predicted, "prediction,note\n0,\n1,\n1,\n0,\n");
    }
}

#[test]
fn a_truth_table_keeps_its_spelling_and_may_leave_rows_open() {
    let folder = Folder::new();
    folder.write("t.csv", "p,q,r,alarm\nlow,-1,no,Off\nlow,1,no,On\nhigh,-1,no,On\nhigh,1,no,x\n");
    let built = folder.json("logic t.csv --out t.json");
    assert_eq!(built["layers"], json!([{ "weights": [[1, 1, 0]], "bias": [-1] }]));
    assert_eq!(folder.text("predict t.json t.csv"), "prediction,note\nOff,\nOn,\nOn,\nOn,\n");
}

#[test]
fn bad_logic_is_refused_at_its_place() {
    let folder = Folder::new();
    folder.refuses("logic a&|b", &["character 3", "a&▶|b"]);
    folder.refuses("logic a|b|c|d|e|f|g|h|i|j|k|l|m", &["\"m\"", "at most 12"]);
    folder.refuses("logic absent.csv", &["absent.csv"]);
    folder.write("t.csv", "a,b,y\n0,1,1\n1,1,0\n0,1,0\n");
    folder.refuses("logic t.csv", &["t.csv", "rows 1 and 3"]);
    folder.refuses("logic t.csv --out t.csv", &["replace the input"]);
    folder.write("t.csv", "a,b,y\n0,1,1\n1,2,0\n");
    folder.refuses("logic t.csv", &["row 2, column \"b\""]);
    folder.write("t.csv", format!("a,b,c,d,e,f,g,h,i,j,k,l,m,y\n{}1\n", "0,".repeat(13)));
    folder.refuses("logic t.csv", &["13 inputs", "12"]);
}

#[test]
fn hebbs_rule_is_not_told_to_run_longer() {
    let printed = Folder::with_example("and.csv").text("train and.csv --trainer hebb --scale none");
    assert!(
        printed.contains("Hebb's rule corrects no errors") && !printed.contains("needs longer")
    );
}

#[test]
fn an_expression_needs_no_quotes() {
    let built = Folder::new().json("logic a and b");
    assert_near(&built["layers"][0]["weights"], &[1.0, 1.0], 0.0);
    assert_near(&built["layers"][0]["bias"], &[-2.0], 0.0);
}

#[test]
fn a_quantity_is_not_taken_for_many_classes() {
    let folder = Folder::new();
    // The second has more values than a target may have classes.
    for rows in [40, 1200] {
        let lines = (0..rows).map(|row| format!("{},{row}.5\n", row % 7));
        folder.write("t.csv", "x,y\n".to_owned() + &lines.collect::<String>());
        folder.refuses("separable t.csv", &[&format!("is a quantity with {rows} values")]);
    }
}
