//! `memory store` and `memory recall`.

use serde_json::json;
use shallownet::engine::Seed;

use crate::folder::{Folder, numbers, repository};

fn csv(rows: &[Vec<i32>]) -> String {
    let line = |cells: Vec<String>| cells.join(",") + "\n";
    let header = line((1..=rows[0].len()).map(|cell| format!("c{cell}")).collect());
    rows.iter().fold(header, |text, row| text + &line(row.iter().map(i32::to_string).collect()))
}

#[test]
fn thirty_patterns_come_back_from_ten_flips() {
    let mut random = Seed(1).random();
    let mut shuffled = |minus: usize| {
        let mut signs: Vec<i32> = (0..100).map(|cell| if cell < minus { -1 } else { 1 }).collect();
        random.shuffle(&mut signs);
        signs
    };
    let patterns: Vec<Vec<i32>> = (0..30).map(|_| shuffled(50)).collect();
    let wanted: Vec<Vec<i32>> = patterns.iter().cycle().take(300).cloned().collect();
    let flipped = |row: &Vec<i32>| row.iter().zip(shuffled(10)).map(|(a, b)| a * b).collect();
    let folder = Folder::new();
    folder.write("p.csv", csv(&patterns));
    folder.write("cues.csv", csv(&wanted.iter().map(flipped).collect::<Vec<_>>()));

    assert_eq!(folder.json("memory store p.csv")["unstored"], json!([]));
    let (recalled, wanted) = (folder.text("memory recall p.memory.json cues.csv"), csv(&wanted));
    assert!(recalled.lines().zip(wanted.lines()).skip(1).filter(|(a, b)| a == b).count() >= 297);

    let hebb = folder.json("memory store p.csv --rule hebb");
    assert!(hebb["notes"].to_string().contains("cannot be stored"));
    let recalls = folder.json("memory recall p.memory.json cues.csv");
    assert!(recalls["notes"].to_string().contains("settled on no stored pattern"));
    for recall in recalls["recalls"].as_array().unwrap() {
        assert!(numbers(&recall["energy"]).is_sorted_by(|before, after| after <= before));
    }
}

fn lamps() -> Folder {
    let folder = Folder::new();
    folder.copy(&repository("crates/shallownet-cli/tests/fixtures/lamps.memory.json"), "m.json");
    folder
}

#[test]
fn a_stored_file_still_reads_and_cues_keep_their_header() {
    let folder = lamps();
    folder.write("cues.csv", "c,name,b,a\n,first,,ON\n1,second,on,off\n");
    let completed = folder.text("memory recall m.json cues.csv");
    assert_eq!(completed, "c,name,b,a\n-1,first,off,on\n1,second,on,off\n");
    let recalls = &folder.json("memory recall m.json cues.csv")["recalls"];
    assert_eq!((&recalls[0]["pattern"], &recalls[1]["outcome"]), (&json!(1), &json!("inverse")));
    assert_eq!(folder.json("inspect m.json")["cells"], 3);
}

#[test]
fn bad_patterns_cues_and_files_are_refused() {
    let folder = lamps();
    for (cues, parts) in [
        ("a,b\non,off\n", ["have 2 cells", "add column \"c\""]),
        ("a,b,c\non,off,1\non,off\n", ["line 3 has 2 cells", "3 columns"]),
        ("a,b,c,d\non,off,1,1\n", ["have 4 cells", "remove column \"d\""]),
        ("a,b,c\non,off,1\non,dim,1\n", ["row 2, column \"b\"", "\"dim\""]),
    ] {
        folder.write("cues.csv", cues);
        folder.refuses("memory recall m.json cues.csv", &parts);
    }
    folder.write("p.csv", "a,b\n0,1\n1,2\n0,0\n1,1\n0,0\n");
    folder.refuses("memory store p.csv", &["p.csv", "row 2, column \"b\"", "third value"]);
    folder.write("p.csv", "a,b\n0,1\n1,\n");
    folder.refuses("memory store p.csv", &["row 2, column \"b\"", "a gap"]);

    let file = folder.read("m.json");
    folder.refuses("memory recall p.csv cues.csv", &["not a memory file"]);
    folder.write("m.json", file.replace("\"100\"", "\"10\""));
    folder.refuses("inspect m.json", &["m.json", "damaged"]);
    folder.write("m.json", file.replace("\"version\":1", "\"version\":99"));
    folder.refuses("memory recall m.json cues.csv", &["newer"]);
}

#[test]
fn cells_that_the_weights_leave_open_follow_the_nearest_pattern() {
    // No weight joins the last two cells to the first two.
    let folder = Folder::new();
    folder.write("p.csv", "a,b,c,d\n1,0,1,0\n0,1,1,0\n");
    folder.write("cue.csv", "a,b,c,d\n1,0,,\n");
    folder.text("memory store p.csv");
    assert_eq!(folder.text("memory recall p.memory.json cue.csv"), "a,b,c,d\n1,0,1,0\n");
}
