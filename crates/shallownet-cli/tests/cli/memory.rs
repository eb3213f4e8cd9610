//! `memory store` and `memory recall`, and pictures in the other commands.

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
    assert_eq!(completed, "c,cue_name,b,a\n-1,first,off,on\n1,second,on,off\n");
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

const E: &str = "1,1,1,1,1,1,0,0,0,0,1,0,0,0,0,1,1,1,1,0,1,0,0,0,0,1,0,0,0,0,1,1,1,1,1";

fn with_examples(names: &[&str]) -> Folder {
    let folder = Folder::new();
    names.iter().for_each(|name| folder.copy(&repository("examples").join(name), name));
    folder
}

#[test]
fn a_picture_of_e_never_comes_back_marked_a() {
    let folder = Folder::with_example("letters.csv");
    let header = folder.read("letters.csv").lines().next().unwrap().replace(",letter", "");
    folder.write("cue.csv", format!("{header},letter\n{E},A\n"));
    let labelled = format!("{header},cue_letter,letter\n{E},A,E\n");
    let unlabelled = format!("{header},cue_letter\n{E},A\n");
    for (flags, expected) in
        [("", &labelled), ("--label letter", &labelled), ("--ignore letter", &unlabelled)]
    {
        folder.text(&format!("memory store letters.csv {flags}"));
        assert_eq!(&folder.text("memory recall letters.memory.json cue.csv"), expected);
    }
    folder.refuses("memory store letters.csv --label letter --ignore 36", &["--label", "--ignore"]);
}

#[test]
fn a_glimpse_of_a_lemon_brings_back_sourness() {
    let folder = with_examples(&["tastes.csv", "glimpses.csv"]);
    folder.refuses("memory store tastes.csv", &["\"taste\"", "--label"]);
    let stored = folder.json("memory store tastes.csv --label taste");
    assert_eq!(stored["labels"], json!(["taste", "fruit"]));
    let recalls = &folder.json("memory recall tastes.memory.json glimpses.csv")["recalls"];
    let said = [0, 1, 2].map(|row| json!([recalls[row]["cells"]["fruit"], recalls[row]["label"]]));
    assert_eq!(json!(said), json!([["lemon", "sour"], ["banana", "sweet"], ["olive", "bitter"]]));
}

#[test]
fn a_label_is_given_only_where_it_is_earned() {
    let folder = Folder::new();
    folder.write("p.csv", "a,b,c,d,n\n1,1,0,0,7\n1,0,1,0,8\n1,1,0,0,9\n");
    let stored = folder.json("memory store p.csv --label n --rule hebb");
    assert!(stored["notes"].to_string().contains("pattern 1 (7) and pattern 3 (9) have the same"));
    folder.write("cues.csv", "a,b,c,d\n1,1,0,0\n0,0,1,1\n");
    let recalls = &folder.json("memory recall p.memory.json cues.csv")["recalls"];
    assert_eq!((&recalls[0]["label"], &recalls[0]["ambiguous"]), (&json!("7"), &json!(true)));
    assert_eq!((&recalls[1]["label"], &recalls[1]["outcome"]), (&json!(null), &json!("inverse")));

    folder.write("m.json", folder.read("p.memory.json").replace(",\"9\"", ""));
    folder.refuses("inspect m.json", &["damaged", "label"]);
    // A slip in a cell gives it three values too, but does not make it a label.
    folder.write("p.csv", "a,b,c\non,on,off\noff,on,on\nonn,off,on\n");
    folder.refuses("memory store p.csv", &["column \"a\"", "third value"]);
}

#[test]
fn art_cues_a_flat_table_of_signs_that_has_a_width() {
    let folder = Folder::new();
    folder.write(
        "p.csv",
        "a,b,c,d,e,f,g,h,i,name\n1,1,1,-1,1,-1,-1,1,-1,T\n1,-1,-1,1,-1,-1,1,1,1,L\n",
    );
    folder.refuses("memory store p.csv --label name --width 4", &["--width 4", "9 columns"]);
    folder.text("memory store p.csv --label name --width 3");
    folder.write("cue.txt", "#..\n#.?\n#.#\n");
    let drawn = folder.text("memory recall p.memory.json cue.txt --draw");
    let lines: Vec<&str> = drawn.lines().map(str::trim).collect();
    assert_eq!(
        lines,
        ["Cue 1     settled on pattern 2 (L)", "#..      #..", "#.?  ->  #..", "#.#      ###"]
    );
    folder.write("cue.txt", "#...\n#...\n####\n");
    folder.refuses(
        "memory recall p.memory.json cue.txt",
        &["4 wide and 3 high", "3 wide and 3 high"],
    );
}

#[test]
fn greys_are_rounded_and_a_slip_is_not() {
    let folder = Folder::new();
    folder.write("p.csv", "r1c1,r1c2,r2c1,r2c2\n16,12,3,0\n9,7,15,1\n");
    assert!(folder.json("memory store p.csv")["notes"].to_string().contains("above 8"));
    assert!(folder.read("p.memory.json").contains(r#"["1100","1010"]"#));
    folder.write("cue.csv", "r1c1,r1c2,r2c1,r2c2\n14,2,11,8\n");
    assert!(folder.text("memory recall p.memory.json cue.csv").ends_with("\n16,0,16,0\n"));
    folder.write("p.csv", "r1c1,r1c2,r2c1,r2c2\n1,1,0,0\n0,11,1,0\n1,0,0,1\n");
    folder.refuses("memory store p.csv", &["\"r1c2\"", "third value"]);
}

#[test]
fn a_report_shows_each_cue_and_leaves_the_table_alone() {
    let folder = with_examples(&["letters.txt", "smudged.txt"]);
    folder.write("letters.txt", folder.read("letters.txt").replace("E\n", "<b>\n"));
    folder.text("memory store letters.txt --plots stored");
    assert!(folder.read("stored/patterns.svg").contains(">&lt;b&gt;</text>"));
    assert!(folder.path("stored/weights.png").exists());
    let recall = "memory recall letters.memory.json smudged.txt";
    assert_eq!(folder.text(&format!("{recall} --report r.html")), folder.text(recall));
    let page = folder.read("r.html");
    assert!(page.contains("Cue 1 settles on pattern 3 (&lt;b&gt;)"));
    assert!(page.contains("Cue 2 settles on pattern 8 (T)") && page.contains("after 15"));
    folder.refuses(&format!("{recall} --report r.csv --out r.csv"), &["would both be written"]);
}

#[test]
fn a_model_of_art_is_the_model_of_the_same_table() {
    let folder = with_examples(&["letters.txt", "letters.csv", "smudged.txt"]);
    folder.text("train letters.txt --model adaline --folds 0 --out art.json --plots p");
    folder.text("train letters.csv --model adaline --folds 0 --out flat.json");
    let said = folder.text("predict art.json smudged.txt");
    assert_eq!(said, folder.text("predict flat.json smudged.txt"));
    assert!(said.lines().nth(1).unwrap().starts_with('E'));
    assert_eq!(folder.json("evaluate flat.json letters.txt")["errors"], 0);
    assert!(folder.path("p/weights.svg").exists() && !folder.path("p/misread.svg").exists());

    folder.write("swapped.txt", folder.read("letters.txt").replace("E\n", "A\n"));
    folder.text("evaluate art.json swapped.txt --report r.html");
    let page = folder.read("r.html");
    assert!(
        page.contains(">as E</text>")
            && page.contains("misread 1 of 10")
            && page.contains("row 3.")
    );

    folder.write("tall.txt", "#...#\n".repeat(8));
    folder.refuses("predict art.json tall.txt", &["8 high", "7 high"]);
    assert_eq!(folder.json("evaluate art.json letters.csv")["errors"], 0);
    let pixels = Vec::from_iter((0..64).map(|at| format!("r{}c{}", at / 8, at % 8)));
    folder.write("wide.csv", format!("{}\n{}\n", pixels.join(","), ["1"; 64].join(",")));
    folder.refuses("predict art.json wide.csv", &["8 wide and 8 high", "5 wide"]);
    folder.refuses("train smudged.txt", &["no labels", "the line above"]);
}

#[test]
fn a_width_makes_pictures_of_a_flat_table() {
    let folder = Folder::new();
    folder.write("t.csv", "y,a,b,c,d\ntop,1,1,0,0\nleft,1,0,1,0\nfoot,0,0,1,1\n");
    folder.refuses("train t.csv --target y --width 3", &["--width 3", "4 columns"]);
    folder.text("train t.csv --target y --width 2 --model perceptron --report r.html");
    assert!(folder.read("r.html").contains("2 wide and 2 high"));
    folder.write("new.txt", "#.\n#.\n");
    assert!(
        folder.text("predict t.model.json new.txt").lines().nth(1).unwrap().starts_with("left")
    );
}
