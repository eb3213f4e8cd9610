//! Which spellings are one label.

use shallownet::Kind;
use shallownet_io::ReadOptions;

use crate::support::*;

#[track_caller]
fn labels(cells: &str, options: &ReadOptions) -> String {
    let rows: String = cells.split('|').map(|cell| format!("1,{cell}\n")).collect();
    show_column(&try_text(format!("n,k\n{rows}"), options).unwrap().table.columns()[1])
}

#[test]
fn spellings_of_one_label_are_merged() {
    for (cells, merged) in [
        ("Setosa|setosa |SETOSA|setosa|setosa.", "setosa|setosa|setosa|setosa|setosa"),
        ("no|No|yes|not  fire|not\u{a0}fire", "no|no|yes|not fire|not fire"),
        ("red|ｒｅｄ|red\0", "red|red|red"),
        ("Y|y|N|n", "Y|Y|N|N"),
        ("cafe\u{301}|café", "café|café"),
    ] {
        assert_eq!(labels(cells, &ReadOptions::default()), format!("k:{merged}"));
    }
    assert_says(&notes("n,k\n1,no\n2,No\n"), &["\"No\" as \"no\"", "`keep_case"]);
}

#[test]
fn labels_that_differ_stay_apart() {
    for cells in [
        "a|A|b|B",
        "AA|Aa|aa",
        "AaBb|aabb",
        "+|-|+",
        "None|Mild|none at all",
        "Na|Cl",
        "NA|EU|AS",
        "Europe|NA|Africa",
        "mW|MW|5 mPa|5 MPa",
        "01|02|01|02",
        "1|2-|2|1-",
    ] {
        assert_eq!(labels(cells, &ReadOptions::default()), format!("k:{cells}"));
    }
    let keep_case = ReadOptions { keep_case: true, ..ReadOptions::default() };
    assert_eq!(labels("Co|CO", &keep_case), "k:Co|CO");
}

#[test]
fn a_label_never_becomes_a_gap_in_silence() {
    assert_eq!(labels("yes|NA|no|?", &ReadOptions::default()), "k:yes|_|no|_");
    assert_eq!(labels("Asia|North America|NA", &ReadOptions::default()), "k:Asia|North America|_");
    assert_says(
        &notes("n,k\n1,yes\n2,NA\n"),
        &["\"NA\" for a gap in column \"k\"", "`not_missing"],
    );
    assert_says(&notes("n,k\n1,1\n2,None\n3,2\n"), &["\"None\" for a gap in column \"k\""]);
    let kept = ReadOptions { not_missing: vec!["NA".into()], ..ReadOptions::default() };
    assert_eq!(labels("yes|NA", &kept), "k:yes|NA");
}

#[test]
fn categorical_makes_labels_of_numbers() {
    for column in ["k", "2"] {
        let options = ReadOptions { categorical: vec![column.into()], ..ReadOptions::default() };
        assert_eq!(
            labels("1|1.0|2|?|12345678901234567891", &options),
            "k:1|1.0|2|_|12345678901234567891"
        );
    }
    let unknown = ReadOptions { categorical: vec!["kinds".into()], ..ReadOptions::default() };
    assert_says(&try_text("n,kind\n1,2\n", &unknown).unwrap_err().to_string(), &["\"kind\"?"]);
}

#[test]
fn labels_that_seldom_recur_are_text_unless_the_user_says_otherwise() {
    let file: String = (0..30).map(|row| format!("{row},name{row}\n")).collect();
    let kind =
        |options| try_text(format!("n,k\n{file}"), &options).unwrap().table.columns()[1].kind();
    assert_eq!(kind(ReadOptions::default()), Kind::Text);
    assert_eq!(
        kind(ReadOptions { categorical: vec!["k".into()], ..Default::default() }),
        Kind::Category
    );
}

#[test]
fn measurements_stay_numbers_however_they_are_padded_or_signed() {
    check(&[("x\n012\n340\n007\n", "x=12 340 7"), ("x\n12.50-\n340\n7-\n", "x=-12.5 340 -7")]);
    assert_says(&notes("v\n3.1\n3.10\n3.1\n3.10\n"), &["\"v\"", "`categorical"]);
}

#[test]
fn long_codes_are_labels_wherever_they_start() {
    let lots = (0..45_u64).map(|row| match row % 15 {
        lot @ ..12 => format!("{}\n", 1000 + lot),
        lot => format!("{}\n", 8_200_000_000_000_000_001 + lot),
    });
    let table = text(format!("lot\n{}", lots.skip(12).collect::<String>())).table;
    assert_eq!(table.profile().columns[0].distinct, Some(15));
}
