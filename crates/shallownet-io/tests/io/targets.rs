//! Targets in a file of their own.

use shallownet::Roles;
use shallownet_io::{ReadError, ReadOptions, Reading};

use crate::support::*;

fn joined(inputs: &str, targets: &str, transpose: Option<bool>) -> Result<Reading, ReadError> {
    let second = file(targets);
    let targets = Some(second.path().to_owned());
    try_text(inputs, &ReadOptions { targets, transpose, ..ReadOptions::default() })
}

#[test]
fn two_files_join_row_for_row() {
    let bare = "1=1 3 5; 2=2 4 6; y=7 8 9";
    for (inputs, targets, transpose, expected) in [
        ("1,2\n3,4\n5,6\n", "7\n8\n9\n", None, bare),
        ("1,2\n3,4\n5,6\n", "7 8 9\n", None, bare),
        ("1,3,5\n2,4,6\n", "7,8,9\n", Some(true), bare),
        ("1,3,5\n2,4,6\n", "7\n8\n9\n", Some(true), bare),
        ("a,b\n1,2\n,\n5,6\n7,8\n", "t\n7\n8\n\n9\n", None, "a=1 _ 5 7; b=2 _ 6 8; t=7 8 _ 9"),
        ("id,a\n4,1\n5,2\n", "id;t\n4;0,5\n5;1\n", None, "id=4 5; a=1 2; t=0.5 1"),
        ("a\n1\n2\n", ",t\n0,x\n1,y\n", None, "a=1 2; t:x|y"),
        ("x\n1\n2\n", "x\n3\n4\n", None, "x=1 2; x_2=3 4"),
    ] {
        let reading = joined(inputs, targets, transpose).unwrap();
        assert_eq!(show(&reading.table), expected);
        assert_eq!(reading.targets, reading.table.names()[reading.table.columns().len() - 1..]);
    }
}

#[test]
fn files_that_do_not_line_up_are_refused() {
    let refusal = |inputs, targets| joined(inputs, targets, None).unwrap_err().to_string();
    assert_says(&refusal("a\n1\n2\n3\n", "t\n1\n2\n"), &["3 rows", "targets has 2"]);
    assert_says(&refusal("id,a\n4,1\n5,2\n", "id,t\n5,0\n4,1\n"), &["row 1", "\"id\"", "order"]);
    let absent = ReadOptions { targets: Some("absent.csv".into()), ..ReadOptions::default() };
    assert!(try_text("a\n1\n", &absent).unwrap_err().to_string().starts_with("absent.csv: "));
}

#[test]
fn a_target_that_is_not_wanted_is_no_input() {
    let aimed = |mut roles: Roles| {
        joined("a\n1\n2\n", "t,u\n1,5\n2,3\n", None).unwrap().aim(&mut roles);
        (roles.targets.join(" "), roles.ignore.join(" "))
    };
    assert_eq!(aimed(Roles::default()), ("t u".into(), "".into()));
    assert_eq!(
        aimed(Roles { targets: vec!["U".into()], ..Roles::default() }),
        ("U".into(), "t".into())
    );
}
