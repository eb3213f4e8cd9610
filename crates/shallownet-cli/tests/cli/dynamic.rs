//! Forecasts and free runs.

use crate::folder::{Folder, assert_near};

#[test]
fn a_forecast_goes_on_by_the_calendar() {
    let folder = Folder::new();
    let ends = ["03-31", "06-30", "09-30", "12-31"];
    let line = |at: usize| {
        format!("{}-{},{}\n", 2010 + at / 4, ends[at % 4], 50 + at + 9 * usize::from(at % 4 == 1))
    };
    folder
        .write("sales.csv", "quarter,sales\n".to_owned() + &(0..40).map(line).collect::<String>());
    folder.text("train sales.csv --dynamic --report sales.html");
    assert!(folder.read("sales.html").contains("Error against horizon"));
    let said = folder.json("predict sales.model.json sales.csv --ahead 2 --keep quarter");
    for (row, date, value) in [(40, "2020-03-31", 90.0), (41, "2020-06-30", 100.0)] {
        assert_eq!(said["predictions"][row]["quarter"], date);
        assert_near(&said["predictions"][row]["prediction"], &[value], 0.1);
    }
    folder.write("next.csv", folder.read("sales.csv") + "2020-03-31,\n");
    assert_eq!(
        folder.json("predict sales.model.json next.csv")["predictions"][40]["prediction"],
        said["predictions"][40]["prediction"]
    );
    folder.write("next.csv", folder.read("sales.csv") + "2020-06-30,\n");
    folder.refuses("predict sales.model.json next.csv", &["row 41", "usual step"]);
}

#[test]
fn a_system_is_scored_one_step_ahead_and_in_a_free_run() {
    let (folder, mut y) = (Folder::new(), 0.0);
    let line = |at: usize| {
        let u = (at * at / 7 % 5) as f64;
        y = 0.8 * y + u;
        format!("{u},{y}\n")
    };
    folder.write("lag.csv", "u,y\n".to_owned() + &(0..100).map(line).collect::<String>());
    folder.text(
        "train lag.csv --model narx --feedback 1 --hidden 0 --report lag.html --held-out rows.csv",
    );
    assert!(folder.read("lag.html").contains("Step response to u"));
    assert!(folder.read("rows.csv").starts_with("row,actual,one_step,free_run"));
    let runs = folder.json("evaluate lag.model.json lag.csv --warm-up 5");
    for score in [&runs["one_step"], &runs["free_run"]] {
        assert_eq!(score["rows"], 95);
        assert_near(&score["rmse"], &[0.0], 1e-6);
    }
    folder.refuses("predict lag.model.json lag.csv --ahead 3", &["needs the future of \"u\""]);
    folder.refuses("evaluate lag.model.json lag.csv --warm-up 100", &["--warm-up"]);
}
