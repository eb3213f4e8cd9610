//! Numbers, dates, gaps and strays.

use shallownet_io::{DateOrder, Decimal, ReadOptions};

use crate::support::*;

/// Checks each cell as the only row of a table.
fn check_cells(sign: char, cases: &[(&str, &str)]) {
    let cases: Vec<_> = (cases.iter())
        .map(|(cell, value)| (format!("n\tx\n1\t{cell}\n"), format!("n=1; x{sign}{value}")))
        .collect();
    check(&cases.iter().map(|(file, shown)| (&file[..], &shown[..])).collect::<Vec<_>>());
}

#[test]
#[rustfmt::skip]
fn numbers_are_read_as_people_write_them() {
    check_cells('=', &[
        ("3504.", "3504"), ("1E-3", "0.001"), ("1,5e2", "150"), ("1.5D+02", "150"), ("+.5", "0.5"),
        ("1,234.5", "1234.5"), ("1.234,5", "1234.5"), ("1\u{a0}234,5", "1234.5"),
        ("1'234.5", "1234.5"), ("1,234,567", "1234567"), ("12,34,567", "1234567"),
        ("0,125", "0.125"), ("1.234", "1.234"), ("−2", "-2"), ("(2.5)", "-2.5"), ("2-", "-2"),
        ("１２．５", "12.5"), ("12.3%", "0.123"), ("-$1,200.50", "-1200.5"), ("($3)", "-3"),
        ("3,50 €", "3.5"), ("12 kg", "12"), ("7:30", "7.5"), ("-inf", "-inf"),
        ("1:30 PM", "13.5"), ("12:15 a.m.", "0.25"), ("-0:30", "-0.5"), ("7:30 h", "7.5"),
        ("2 days 01:30:00", "49.5"), ("-1 days +23:00:00", "-1"), ("1 day, 0:00:00", "24"),
        ("100000000000000000000", "100000000000000000000"),
        ("0.30000000000000004", "0.30000000000000004"),
    ]);
    let labels = ["1-2", "4G", "1.2.3", "12,34,5", "--1", "<5", "3+", "13:00 PM", "7:60", "9100000000000000001"];
    check_cells(':', &labels.map(|label| (label, label)));
}

#[test]
#[rustfmt::skip]
fn dates_are_days_since_1970() {
    // `date -ud 2024-01-31 +%s` gives 19753 times 86400.
    let days = [
        "2024-01-31", "2024/1/31", "31/01/2024", "1/31/24", "31.01.2024", "31-Jan-24",
        "31 January 2024", "Wed, Jan 31st, 2024", "2024年1月31日", "2024-01-31T00:00:00Z",
        "2024-01-31 05:30:00+05:30", "2024-01-30T19:00:00.000-0500", "1/31/2024 12:00 AM",
    ];
    check_cells('@', &days.map(|day| (day, "19753")));
    check_cells('@', &["2024年4月", "2024 Apr", "2024Q2", "2024-q2", "Q2 2024"].map(|cell| (cell, "19814")));
    check_cells('@', &[("1/31/2024 6:00 PM", "19753.75"), ("2024-01", "19723"), ("01.02.2024", "19754")]);
    check_cells(':', &["2023-02-29", "24-01-15", "1.2.10"].map(|label| (label, label)));
}

#[test]
fn the_rest_of_the_file_settles_a_doubt() {
    let beer = "t,litres\n\"27,3\",25.461\n\"24,82\",28.900\n";
    check(&[
        (beer, "t=27.3 24.82; litres=25461 28900"),
        ("a,b\n0.5,\"1,234\"\n1.5,900\n", "a=0.5 1.5; b=1234 900"),
        ("a;b\n1;1,234\n2;2,5\n", "a=1 2; b=1.234 2.5"),
        ("a,b\n1,1.5\n2,\"2,5\"\n", "a=1 2; b=1.5 2.5"),
        ("d,n\n01/02/1970,1\n13/02/1970,2\n", "d@31 43; n=1 2"),
        ("d,e\n01/02/1970,01/13/1970\n", "d@1; e@12"),
    ]);
    assert_says(&notes(beer), &["\"25.461\" in column \"litres\" as thousands", "`decimal"]);
    assert_says(&notes("d,e\n01/02/1970,01/13/1970\n"), &["month first", "`date_order"]);
}

#[test]
fn evidence_counts_however_late_it_comes() {
    let file = format!("d,x\n{}13/02/1970,oops\n", "01/02/1970,1\n".repeat(20_000));
    let table = text(file).table;
    assert_eq!(show(&table.take(&[0, 20_000])), "d@31 43; x=1 !oops");
}

#[test]
fn with_no_evidence_the_flag_is_named() {
    let number = "a,b\n1,7\n2,\"1,234\"\n";
    assert_says(&refusal(number), &["row 2, column \"b\"", "\"1,234\"", "`decimal"]);
    assert_says(&refusal("a;b\n1;1.234\n"), &["`decimal"]);
    let mistyped = format!("a,b\n1,\"2,5\"\n{}", "1,1.234\n".repeat(50));
    assert_says(&refusal(mistyped), &["`decimal"]);
    let date = "d,n\n01/02/1970,1\n";
    assert_says(&refusal(date), &["row 1, column \"d\"", "`date_order"]);
    assert_says(&refusal("d,n\n01/02/1970,1\n13/01/1970,2\n01/13/1970,3\n"), &["`date_order"]);

    let under = |decimal, date_order| ReadOptions {
        decimal: Some(decimal),
        date_order: Some(date_order),
        ..ReadOptions::default()
    };
    let (american, european) =
        (under(Decimal::Point, DateOrder::MonthFirst), under(Decimal::Comma, DateOrder::DayFirst));
    check_under(&american, &[(number, "a=1 2; b=7 1234"), (date, "d@1; n=1")]);
    check_under(&european, &[(number, "a=1 2; b=7 1.234"), (date, "d@31; n=1")]);
}

#[test]
fn marks_are_gaps_and_words_are_strays() {
    check(&[
        (
            "n,x\n1,?\n2,NA\n3,N/A\n4,NaN\n5,#DIV/0!\n6, \n7,-\n8,2.5\n",
            "n=1 2 3 4 5 6 7 8; x=_ _ _ _ _ _ _ 2.5",
        ),
        ("n,x\n1,0\n2,1\n3,oops\n4,1\n", "n=1 2 3 4; x=0 1 !oops 1"),
        ("n,x\n1,5 kg\n2,500 g\n3,7 kg\n4,8\n", "n=1 2 3 4; x=5 !500 g 7 8"),
        ("n,x\n1,1970-01-02\n2,soon\n3,1970-01-03\n", "n=1 2 3; x@1 !soon 2"),
        ("n,x\n1,2\n2,5more\n3,4\n4,5more\n5,2.0\n", "n=1 2 3 4 5; x:2|5more|4|5more|2.0"),
    ]);
    assert_says(&notes("n,x\n1,0.5\n2,oops\n3,1\n"), &["column \"x\"", "\"oops\" in row 2"]);
    let sentinel = ReadOptions { missing: vec!["-999".into()], ..ReadOptions::default() };
    check_under(&sentinel, &[("n,x\n1,-999.0\n2,3\n", "n=1 2; x=_ 3")]);
}

#[test]
fn percentages_and_bare_numbers_share_one_scale() {
    check(&[
        ("n,x\n1,5%\n2,0.07\n3,9%\n", "n=1 2 3; x=0.05 0.07 0.09"),
        ("n,x\n1,5%\n2,7\n3,9 %\n", "n=1 2 3; x=0.05 0.07 0.09"),
        ("n,x\n1,5%\n2,0.5\n3,9%\n", "n=1 2 3; x=0.05 0.005 0.09"),
        ("n,x\n1,30\n2,40%\n3,55\n", "n=1 2 3; x=30 40 55"),
        ("n,x\n1,0.3\n2,40%\n3,0.55\n", "n=1 2 3; x=0.3 0.4 0.55"),
    ]);
    assert_says(&notes("n,x\n1,5%\n"), &["column \"x\"", "12% is 0.12"]);
}

#[test]
fn spellings_of_a_unit_are_one_unit() {
    check(&[("n,x\n1,5 °C\n2,6 ℃\n3,7 °F\n4,8 °C\n", "n=1 2 3 4; x=5 6 !7 °F 8")]);
}

/// Excel shows 45322 as 2024-01-31, which is day 19753.
#[test]
fn numbers_are_dates_where_the_column_shows_it() {
    check(&[
        ("Sale date,n\n45322,1\n45323.5,2\n", "Sale date@19753 19754.5; n=1 2"),
        ("date,n\n20240131,1\n20240201,2\n", "date@19753 19754; n=1 2"),
        ("at,n\n2024-01-31,1\n45323,2\n45324,3\n", "at@19753 19754 19755; n=1 2 3"),
        ("at,n\n2024-01-31,1\n2024,2\n2024-02-01,3\n", "at@19753 !2024 19754; n=1 2 3"),
        ("paid to date,price\n45322,45323\n", "paid to date=45322; price=45323"),
        ("date,n\n19753,1\n", "date=19753; n=1"),
        ("day,n\n1,1\n2,2\n", "day=1 2; n=1 2"),
    ]);
}

#[test]
fn a_limit_among_measurements_is_its_value() {
    check(&[
        ("n,x\n1,<0.5\n2,≥ 9\n3,2.25\n4,<=0.5\n", "n=1 2 3 4; x=0.5 9 2.25 0.5"),
        ("n;x\n1;<0,5 mg\n2;2,5 mg\n", "n=1 2; x=0.5 2.5"),
        ("n,x\n1,<5\n2,12\n3,30\n", "n=1 2 3; x=5 12 30"),
        ("n,x\n1,<30\n2,30-40\n3,>40\n", "n=1 2 3; x:<30|30-40|>40"),
        ("x\n1\n2\n>2\n2\n1\n", "x:1|2|>2|2|1"),
    ]);
    let gap = ReadOptions { missing: vec!["<0.5".into()], ..ReadOptions::default() };
    check_under(&gap, &[("n,x\n1,<0.5\n2,0.5\n", "n=1 2; x=_ 0.5")]);
}

/// `date -ud 1925-12-25 +%s` gives -16078 times 86400.
#[test]
fn two_digit_years_stay_in_one_run() {
    check(&[
        ("d\n12/25/45\n12/25/69\n12/25/05\n", "d@-8773 -7 13142"),
        ("d\n12/25/28\n12/25/35\n", "d@21543 24099"),
    ]);
    let born: String = (25..50).step_by(3).map(|year| format!("12/25/{year}\n")).collect();
    assert_eq!(show(&text(format!("d\n{born}")).table.take(&[0])), "d@-16078");
    assert_says(&notes(format!("d\n{born}")), &["1925 to 2024"]);
}
