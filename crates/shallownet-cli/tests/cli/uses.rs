//! `optimize`, `explain` and monotone inputs, on a plane whose answers are plain.

use serde_json::json;

use crate::folder::{Folder, assert_near, repository};

/// gain = 2 × heat − wait, and 5 more with the formula-like tool.
fn trained(flags: &str) -> Folder {
    let row = |at: usize| {
        let (heat, wait, tool) = ((at % 8) as f64 + 0.5, (at / 8 % 4) as f64, at / 32);
        format!(
            "{heat},{wait},{},{}\n",
            ["plain", "=1+1"][tool],
            2.0 * heat - wait + 5.0 * tool as f64
        )
    };
    let folder = Folder::new();
    folder
        .write("t.csv", "heat,wait,tool,gain\n".to_owned() + &String::from_iter((0..64).map(row)));
    folder.text(&format!("train t.csv --model adaline --unordered {flags}"));
    folder
}

#[test]
fn optimize_gives_settings_that_predict_reads() {
    let folder = trained("");
    let search = "optimize t.model.json --maximize gain --require heat-wait<=4.2 --range wait=:2";
    let found = folder.json(&format!("{search} --count 2 --out best.xlsx"));
    let best = &found["settings"][0];
    assert_eq!((&best["inputs"]["tool"], &best["inputs"]["wait"]), (&json!("=1+1"), &json!(2)));
    assert_near(&json!([best["prediction"], best["lower"], best["upper"]]), &[15.4; 3], 1e-6);
    assert!(found["settings"][1]["prediction"].as_f64() < best["prediction"].as_f64());
    assert!(found["notes"].to_string().contains("wait is at the top of the range given"));
    assert_near(
        &folder.json("predict t.model.json best.xlsx")["predictions"][0]["prediction"],
        &[15.4],
        1e-6,
    );
    assert!(folder.text(&format!("{search} --out -")).contains(",'=1+1,"));
    assert!(folder.text(search).contains("90% interval"));

    folder.refuses(&format!("{search} --require gain>=99"), &["\"gain>=99\"", "misses by"]);
    folder.refuses(&format!("{search} --fix tool=drill"), &["\"drill\"", "\"plain\""]);
    folder.refuses(&format!("{search} --fix wait=1"), &["--fix", "--range"]);
    folder.refuses(&format!("{search} --out t.model.json"), &["t.model.json"]);
    folder.refuses("optimize t.model.json", &["--maximize"]);
}

#[test]
fn explain_gives_contributions_slopes_and_indices() {
    let folder = trained("");
    folder.write("new.csv", "tool,wait,heat\nplain,0,6\n");
    let row = &folder.json("explain t.model.json new.csv --slopes")["explanations"][0];
    let parts = ["heat", "wait", "tool"].map(|name| &row["contributions"][name]);
    assert_near(
        &json!([row["baseline"], row["prediction"], parts]),
        &[9.0, 12.0, 4.0, 1.5, -2.5],
        1e-9,
    );
    assert_near(&json!([row["slopes"]["heat"], row["slopes"]["wait"]]), &[2.0, -1.0], 1e-9);
    assert!(
        folder.text("explain t.model.json new.csv").starts_with("of,baseline,prediction,by_heat,")
    );
    let [one, three] =
        [1, 3].map(|own| folder.text(&format!("explain t.model.json t.csv --threads {own}")));
    assert_eq!(one, three);
    // The variances are 4 × 5.25, 1.25 and 6.25.
    assert_near(&folder.json("explain t.model.json")["sobol"][0]["total"], &[21.0 / 28.5], 0.005);
}

#[test]
fn older_models_are_explained_against_given_rows_or_refused() {
    let (stored, folder) = (repository("crates/shallownet-cli/tests/models"), Folder::new());
    folder.copy(&stored.join("rows.csv"), "rows.csv");
    for name in ["v1-blend", "v1-classes", "v2-amount", "v3-radial"] {
        folder.copy(&stored.join(format!("{name}.model.json")), "m.json");
        folder.refuses("explain m.json rows.csv", &["train it again", "--background"]);
        for row in folder.json("explain m.json rows.csv --background rows.csv")["explanations"]
            .as_array()
            .unwrap()
        {
            let parts =
                row["contributions"].as_object().unwrap().values().chain([&row["baseline"]]);
            assert_near(&row["prediction"], &[parts.map(|own| own.as_f64().unwrap()).sum()], 1e-6);
        }
    }
    folder.copy(&stored.join("v1-filter.model.json"), "m.json");
    folder.refuses("explain m.json rows.csv", &["dynamic model"]);
    folder.refuses("optimize m.json --maximize y", &["dynamic model"]);
}

#[test]
fn a_direction_is_kept_and_told() {
    let folder = trained("--increasing 1 --increasing WAIT");
    assert!(folder.text("inspect t.model.json").contains("never falls as wait rises"));
    assert_near(&folder.json("inspect t.model.json")["weights"], &[2.0, 0.0, -5.0], 1e-6);
}
