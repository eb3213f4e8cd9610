//! Reading for a model that already knows its columns.

use shallownet::Kind;
use shallownet_io::{ReadOptions, read_batches};

use crate::support::*;

#[test]
fn known_columns_fix_the_kinds_and_the_header() {
    check_under(
        &knowing(&[("top_speed", Kind::Number), ("grade", Kind::Category)]),
        &[
            ("top_speed,grade\n1,2.0\n", "top_speed=1; grade:2.0"),
            ("grade,top_speed\naverage,fast\n", "grade:average; top_speed=!fast"),
            ("top_speed,grade\n,a\n", "top_speed=_; grade:a"),
            ("Top Speed;GRADE\n1,5;a\n", "top_speed=1.5; grade:a"),
            (
                "top_speed,grade,day\n1,Co,1/2/2024\n2,CO,\n",
                "top_speed=1 2; grade:Co|CO; day~1/2/2024|_",
            ),
        ],
    );
    check_under(&knowing(&[("2020", Kind::Number)]), &[("2020,2021\n1,2\n", "2020=1; 2021=2")]);
    let by_position = knowing(&[("1", Kind::Category), ("2", Kind::Category)]);
    check_under(&by_position, &[("sun,hot\n", "1:sun; 2:hot"), ("1,\n", "1:1; 2:_")]);
}

#[test]
fn a_row_of_gaps_keeps_its_place() {
    let both = knowing(&[("x", Kind::Number), ("y", Kind::Number)]);
    check_under(&both, &[("x,y\n1,2\n,\n3,4\n,\n", "x=1 _ 3; y=2 _ 4")]);
    let joined = "x,y\n1,2\n,\nSite two,\n# a pause\nx,y\n3,4\n";
    check_under(&both, &[(joined, "x=1 _ !Site two !x 3; y=2 _ _ !y 4")]);
    check_under(&both, &[("x,y\n,\n", "x=_; y=_"), ("x,y\n-,-\n1,2\n", "x=_ 1; y=_ 2")]);
    check_under(&both, &[("x,y\nabc,\n1,2\n", "x=!abc 1; y=_ 2")]);
    check_under(&both, &[("x,y\nabc,def\n1,2\n", "x=!abc 1; y=!def 2")]);
    check_under(&knowing(&[("x", Kind::Number)]), &[("x\n1\n\n3\n\n", "x=1 _ 3")]);
}

#[test]
fn kept_columns_are_as_typed() {
    let options =
        ReadOptions { keep: vec!["id".into(), "2".into()], ..knowing(&[("id", Kind::Number)]) };
    let file = file("id,note\n007,NA\n1.50,x\n");
    let batch = read_batches(file.path(), &options).unwrap().next().unwrap().unwrap();
    assert_eq!(show_column(&batch.table.columns()[0]), "id=7 1.5");
    assert_eq!(
        batch.kept.iter().map(show_column).collect::<Vec<_>>(),
        ["id~007|1.50", "note~NA|x"]
    );
}

#[test]
fn batches_are_bounded() {
    let file = file(format!("x,y\n{}", "1,2\n".repeat(30_000)));
    let batches = read_batches(file.path(), &ReadOptions::default()).unwrap();
    let sizes: Vec<_> = batches.map(|batch| batch.unwrap().table.rows()).collect();
    assert!(sizes.iter().sum::<usize>() == 30_000 && sizes.iter().all(|&size| size < 10_000));
}

#[test]
fn totals_and_footers_are_rows_unless_the_table_is_scored() {
    let both = knowing(&[("a", Kind::Number), ("b", Kind::Number)]);
    let scoring = ReadOptions { every_row: false, ..both.clone() };
    let rows = "who,a,b\nAl,1.5,20\nBo,2.25,31\nCy,4,52\n";
    for foot in [",7.75,103", ",2.583,34.3", "Total,7.75,103", "Source: Lee, Ray, Day, and Fay"] {
        let count = |options| try_text(format!("{rows}{foot}"), options).unwrap().table.rows();
        assert_eq!((count(&both), count(&scoring)), (4, 3), "{foot}");
    }
}

#[test]
fn a_gap_in_aligned_text_goes_by_the_header() {
    let all = knowing(&[("a", Kind::Number), ("b", Kind::Number), ("c", Kind::Number)]);
    check_under(&all, &[("  a    b    c\n4.0       6.0\n", "a=4; b=_; c=6")]);
}

#[test]
fn a_first_row_that_the_others_make_look_like_a_header_is_refused() {
    let by_position = knowing(&[("1", Kind::Number), ("2", Kind::Number), ("3", Kind::Number)]);
    let file = "0,1,2\n.5,.1,.3\n.2,.7,.3\n.3,.4,.1\n";
    assert_says(
        &try_text(file, &by_position).unwrap_err().to_string(),
        &["line 1", "`header = true`"],
    );
    check_under(&by_position, &[("0,1,2\n", "1=0; 2=1; 3=2"), ("p,q,r\n0,1,2\n", "1=0; 2=1; 3=2")]);
    // With a column too many, nothing shows which are the inputs.
    check_under(&by_position, &[("id,p,q,r\n7,0,1,2\n", "id=7; p=0; q=1; r=2")]);
}

#[test]
fn kept_columns_are_values_only_if_nothing_is_lost() {
    let names = ["n", "day", "zip", "mass", "lot", "odd"];
    let options =
        ReadOptions { keep: names.map(String::from).into(), ..knowing(&[("n", Kind::Category)]) };
    let file = file(
        "n;day;zip;mass;lot;odd\n1,5;1970-01-03;007;2 kg;9100000000000000001;1\nNA;;12;3 kg;2;x\n",
    );
    let batch = read_batches(file.path(), &options).unwrap().next().unwrap().unwrap();
    assert_eq!(
        batch.kept_values.iter().map(show_column).collect::<Vec<_>>(),
        [
            "n=1.5 _",
            "day@2 _",
            "zip~007|12",
            "mass~2 kg|3 kg",
            "lot~9100000000000000001|2",
            "odd~1|x"
        ]
    );
}

#[test]
fn a_long_file_reads_alike_whole_in_batches_and_on_any_threads() {
    // One column turns to words late, and another is in thousands, so each takes a second pass.
    let rows = 5 * 8192;
    let line = |row: usize| {
        let late =
            if row > 20_000 && row.is_multiple_of(999) { "lost".into() } else { row.to_string() };
        format!("{}.5,{late},\"{},{:03}\",{}\n", row * 7 % 1000, 1 + row % 9, row % 1000, row % 13)
    };
    let file = file(format!("a,b,c,d\n{}", (0..rows).map(line).collect::<String>()));
    let expected = |column: usize, row: usize| match column {
        0 => (row * 7 % 1000) as f64 + 0.5,
        1 if row > 20_000 && row.is_multiple_of(999) => -1.0,
        1 => row as f64,
        2 => (1000 * (1 + row % 9) + row % 1000) as f64,
        _ => (row % 13) as f64,
    };
    for threads in [1, 3] {
        let options = ReadOptions { threads: Some(threads), ..ReadOptions::default() };
        let batches = read_batches(file.path(), &options).unwrap().map(Result::unwrap);
        let whole = shallownet_io::read(file.path(), &options).unwrap().table;
        let mut seen = 0;
        for (first, table) in batches.map(|own| (own.first_row, own.table)).chain([(0, whole)]) {
            for (at, column) in table.columns().iter().enumerate() {
                let shallownet::Values::Numbers(values) = &column.values else { panic!("{at}") };
                assert!((first..).zip(values).all(|(row, own)| own.max(-1.0) == expected(at, row)));
            }
            seen += table.rows();
        }
        assert_eq!(seen, 2 * rows);
    }
}
