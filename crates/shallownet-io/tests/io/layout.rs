//! Delimiters, headers and the lines that are not rows.

use shallownet_io::{Delimiter, ReadOptions};

use crate::support::*;

const PLAIN: &str = "x=1 3 5; y=2.5 4 6; kind:a|b|a";

#[test]
fn a_clean_file_gives_no_notes() {
    let reading = text("x,y,kind\n1,2.5,a\n3,4,b\n5,6,a\n\n");
    assert_eq!((&show(&reading.table)[..], reading.notes), (PLAIN, vec![]));
}

#[test]
fn untidy_files_read_as_the_clean_one() {
    let files = [
        "x;y;kind\r\n1;2,5;a\r\n3;4;b\r\n5;6;a",
        "x\ty\tkind\t\r1\t2.5\ta\t\r3\t4\tb\t\r5\t6\ta\t\r",
        "sep=:\nx:y:kind\n1:2.5:a\n3:4:b\n5:6:a\n",
        "  x    y kind\n  1  2,5    a\n  3    4    b\n  5    6    a\n",
        "```\n| x | y | kind |\n|---|---:|---|\n| 1 | 2.5 | a |\n| 3 | 4 | b |\n| 5 | 6 | a |\n```\n",
        " x | y | kind\n---+---+---\n 1 | 2.5 | a\n 3 | 4 | b\n 5 | 6 | a\n(3 rows)\n",
        "x, \"y\" , kind \n1, \"2,5\" , a\n3, 4, \"b\"\n5, 6, a \n",
        "Trial 7, by Ann\nDate:,2024-01-01\nRuns,3\n\nx,y,kind\n1,2.5,a\n3,4,b\n5,6,a\n",
        "# made on Monday, at noon, by hand\n# it's \"new\n#x,y,kind\n1,2.5,a\n#2,2,a\n3,4,b\n5,6,a\n",
        "# x y kind\n1 2.5 a\n# a pause\n3 4 b\n5 6 a\n",
        "Results of the first oven trial\nx y kind\n1 2.5 a\n3 4 b\n5 6 a\nEnd of the first trial\n",
        "Inputs,,Output\nx,y,kind\nmm,[kg],\n1,2.5,a\n3,4,b\n5,6,a\n",
        "Inputs,,kind\nx,y,\n1,2.5,a\n3,4,b\n5,6,a\n",
        "x,y,kind\n-,-,\n1,2.5,a\n,,\nSite two,,\n\u{feff}x,y,kind\n3,4,b\n   \n5,6,a\n,,\n",
        "x,y,kind\n1,2.5,a\n3,4,b\n5,6,a\nTotal,12.5,\nSource: Smith, 2020\nend,,\n\x1a",
        ",,,,\n,x,y,kind,spare\n,1,2.5,a,\n,3,4,b,NA\n,5,6,a,\n",
    ];
    check(&files.map(|file| (file, PLAIN)));
}

#[test]
fn headers_are_told_from_rows() {
    check(&[
        ("1,2\n3,4\n", "1=1 3; 2=2 4"),
        ("1,2,3\n4,5,6\n7,8,9\n10,11,12\n", "1=1 4 7 10; 2=2 5 8 11; 3=3 6 9 12"),
        ("0,1\n.1,.9\n.2,.8\n.3,.7\n", "1=0 0.1 0.2 0.3; 2=1 0.9 0.8 0.7"),
        ("Operator,Ann\nRuns,3\n\nname,n\nA,1\nB,2\n", "name:A|B; n=1 2"),
        ("2,4\n1,2,3,4\n5,6,7,8\n", "1=1 5; 2=2 6; 3=3 7; 4=4 8"),
        ("a,b\n1,2\nA,B\n3,4\n", "a=1 3; b=2 4"),
        ("My data\n1,?,a\n3,4,b\n", "1=1 3; 2=_ 4; 3:a|b"),
        ("1,oops,2\n3,4,5\n6,7,8\n", "1=1 3 6; 2=!oops 4 7; 3=2 5 8"),
        ("name,score\nAnn,absent\nBob,3\nCy,4.5\n", "name:Ann|Bob|Cy; score=!absent 3 4.5"),
        ("sky,play\nsun,no\nrain,yes\n", "sky:sun|rain; play:no|yes"),
        ("sun,hot\nrain,hot\nsun,mild\n", "1:sun|rain|sun; 2:hot|hot|mild"),
        (",sky\n0,sun\n1,rain\n", "1=0 1; sky:sun|rain"),
        ("0,1\n.5,.1\n.2,.7\n.3,.4\n", "0=0.5 0.2 0.3; 1=0.1 0.7 0.4"),
        ("at,2020,2021\nA,1,2\nB,3,4\nC,2,2\n", "at:A|B|C; 2020=1 3 2; 2021=2 4 2"),
        ("\"x\" \"y\"\n\"1\" 5 6\n\"2\" 7 8\n", "1=1 2; x=5 7; y=6 8"),
        ("x,x,x_2,\n1,2,3,4\n", "x=1; x_3=2; x_2=3; 4=4"),
        ("#,Na,# of rooms\n1,2,3\n", "#=1; Na=2; # of rooms=3"),
        ("% fat,age\n1,2\n3,4\n", "% fat=1 3; age=2 4"),
        ("m,g\n1,2\n3,4\n", "m=1 3; g=2 4"),
        ("t (s) v (m/s)\n1 2\n3 4\n", "t (s)=1 3; v (m/s)=2 4"),
    ]);
}

#[test]
fn truth_tables_and_patterns_are_read() {
    check(&[
        ("0,0,0\n0,1,1\n1,0,1\n1,1,0\n", "1=0 0 1 1; 2=0 1 0 1; 3=0 1 1 0"),
        ("0,1\n1,0\n", "1=0 1; 2=1 0"),
        ("true,false\nfalse,true\n", "1:true|false; 2:false|true"),
        ("A,B,F\nT,T,T\nT,F,F\n", "A:T|T; B:T|F; F:T|F"),
        ("#,.,#\n.,.,#\n#,.,\n", "1:#|.|#; 2:.|.|.; 3:#|#|_"),
        ("# . #\n. # .\n", "1:#|.; 2:.|#; 3:#|."),
        ("p,q,r\n#,.,#\n#,#,.\n", "p:#|#; q:.|#; r:#|."),
        ("p,q,r\n.,.,.\n-,-,-\n", "p:.|-; q:.|-; r:.|-"),
    ]);
}

#[test]
fn one_column_stays_one_column() {
    check(&[
        ("x\n1\noops\n\"\"\n3\n", "x=1 !oops _ 3"),
        ("1.5\n2\n", "1=1.5 2"),
        ("sepal length\n1,5\n2,25\n3\n", "sepal length=1.5 2.25 3"),
        ("x\n1,5\n2,5\n", "x=1.5 2.5"),
        ("city\nNew York\nRome\nSan Jose\n", "city:New York|Rome|San Jose"),
        ("when\n1970-01-01 12:00\n1970-01-02 06:00\n", "when@0.5 1.25"),
    ]);
}

#[test]
fn cells_may_hold_other_delimiters() {
    check(&[
        ("who;n\nLee, Ann;1\nRay, Bob;2\n", "who:Lee, Ann|Ray, Bob; n=1 2"),
        ("By: Ann\nOn: Monday\nRuns: 2\nx\ty\n1\t2\n\t4\n5\t6\n", "x=1 _ 5; y=2 4 6"),
        ("n,tags\n1,a|b\n2,c|d\n", "n=1 2; tags:a|b|c|d"),
        ("1,5;2,5\n3,5;4,5\n", "1=1.5 3.5; 2=2.5 4.5"),
        ("1,5 2,5\n3,5 4,5\n", "1=1.5 3.5; 2=2.5 4.5"),
        ("1  2.\t\"a b\"\n3  4.\t\"c\"\n", "1=1 3; 2=2 4; 3:a b|c"),
        (
            "top speed  kind\n       10  not fire\n       20  fire\n",
            "top speed=10 20; kind:not fire|fire",
        ),
        ("n,say\n1,\"a,\n\"\"b\"\"\"\n2,c\n", "n=1 2; say:a, \"b\"|c"),
        ("n,disk\n1,5\" wide\n2,\"odd\n3,\"even\"\n", "n=1 2 3; disk:5\" wide|\"odd|even"),
    ]);
}

#[test]
fn a_gap_in_aligned_text_stays_in_its_column() {
    check(&[(
        "  a    b    c\n1.0  2.0  3.0\n4.0       6.0\n     8.0  9.0\n1.0  1.0  1.0\n2.0  2.0  2.0\n3.0  3.0  3.0\n",
        "a=1 4 _ 1 2 3; b=2 _ 8 1 2 3; c=3 6 9 1 2 3",
    )]);
}

#[test]
fn totals_are_skipped_but_a_class_named_average_is_not() {
    check(&[
        ("who,n\nAnn,1\nBob,2\nTotal,3\nMean,1.5\n", "who:Ann|Bob; n=1 2"),
        (
            "grade,n\ngood,1\naverage,2\npoor,3\naverage,4\n",
            "grade:good|average|poor|average; n=1 2 3 4",
        ),
        ("grade,n\ngood,1\ngood,2\naverage,3\n", "grade:good|good|average; n=1 2 3"),
        ("who,n\nAl,1\nBo,2\nCy,3\nDi,4\nMax,5\n", "who:Al|Bo|Cy|Di|Max; n=1 2 3 4 5"),
    ]);
}

#[test]
fn what_is_skipped_or_guessed_is_said() {
    let said = notes("Title\nx;y\n1;2\n;\n3;4\n5\nend;\n");
    assert_says(&said, &["semicolons", "`delimiter", "line 1 (\"Title\")", "line 7 (\"end\")"]);
    assert_says(&said, &["1 empty row", "too few cells in line 6"]);
    assert_says(&notes("1,2\n3,4\n"), &["no header", "`header = true`"]);
    assert_says(&notes("x,x,spare\n1,2,\n"), &["\"x_2\"", "\"spare\""]);
    assert_says(&notes("\x1b[2J\nx,y\n1,2\n"), &["\\u{1b}[2J"]);
}

#[test]
fn a_row_with_too_many_cells_is_refused_by_line() {
    assert_says(&refusal("a,b\n\"x\ny\",1\nLee, Ann,2\nz,3\n"), &["line 4 has 3 cells", "quote"]);
    assert_says(&refusal("a,b\n1,5,2,5\n3,5,4,5\n"), &["line 2 has 4 cells"]);
}

#[test]
fn a_second_header_with_other_columns_is_refused() {
    assert_says(&refusal("a,b\n1,2\n3,4\nb,a\n5,6\n"), &["line 4 is a second header"]);
    assert_says(&refusal("a,b\n1,2\n3,4\n\nc,d\n5,6\n"), &["line 5 is a second header"]);
}

#[test]
fn flags_override_the_layout() {
    let header = |header| ReadOptions { header: Some(header), ..ReadOptions::default() };
    check_under(&header(true), &[("7,3\n1,2\n", "7=1; 3=2"), ("a,b\na,b\nb,a\n", "a:b; b:a")]);
    check_under(&header(false), &[("a,b\nc,d\n", "1:a|c; 2:b|d")]);
    let one_column = ReadOptions { delimiter: Some(Delimiter::None), ..ReadOptions::default() };
    check_under(&one_column, &[("1,5\n2,5\n", "1=1.5 2.5")]);
}

#[test]
fn a_file_with_no_rows_is_refused() {
    assert_says(&refusal(" \n\n,,\n"), &["empty"]);
    assert_says(&refusal("x,y\n"), &["no rows"]);
    assert_says(&refusal("x,y\nNA,NA\n"), &["gap"]);
}

#[test]
fn totals_with_no_label_are_skipped() {
    let (rows, shown) =
        ("who,a,b\nAl,1.5,20\nBo,2.25,31\nCy,4,52\n", "who:Al|Bo|Cy; a=1.5 2.25 4; b=20 31 52");
    let feet = [
        ",7.75,103\n",
        ",,103\n",
        "Toplam,7.75,103\n",
        ",,\n,7.75,103\n",
        ",7.75,103\n,2.58,34.33\n",
        ",2.583,34.3\n",
    ];
    for foot in feet {
        check(&[(&format!("{rows}{foot}"), shown)]);
    }
    assert_says(&notes(format!("{rows}{}", feet[0])), &["line 5", "sums"]);
    check(&[
        ("a,b\n1,7\n4,2\n2,9\n8,3\n5,5\n20,26\n", "a=1 4 2 8 5; b=7 2 9 3 5"),
        ("a,b\n1,7\n4,2\n2,9\n\n7,18\n", "a=1 4 2; b=7 2 9"),
        ("id,a,b\n1,1,2.5\n2,4,3.5\n3,6,1.25\n4,11,7.25\n", "id=1 2 3; a=1 4 6; b=2.5 3.5 1.25"),
        // The terms were 1.114, 2.224 and 3.334 before they were shown to two places.
        ("n,a\n1,1.11\n2,2.22\n3,3.33\n,6.67\n", "n=1 2 3; a=1.11 2.22 3.33"),
        ("n;a\n0,5;1.250\n1;900\n2;2.000\n;4.150\n", "n=0.5 1 2; a=1250 900 2000"),
    ]);
}

#[test]
fn a_row_that_is_a_sum_by_chance_is_kept() {
    check(&[
        ("a,b\n0,0\n0,1\n1,0\n1,1\n", "a=0 0 1 1; b=0 1 0 1"),
        ("a,b\n0,7\n5,5\n10,9\n15,\n", "a=0 5 10 15; b=7 5 9 _"),
        ("x,y\n1,2\n2,4\n3,6\n6,12\n", "x=1 2 3 6; y=2 4 6 12"),
        ("x,y\n1,2\n\n2,4\n\n3,6\n\n6,12\n", "x=1 2 3 6; y=2 4 6 12"),
        ("x,y\n1,7\n4,2\n2,9\n8,3\n5,5\n20,4\n", "x=1 4 2 8 5 20; y=7 2 9 3 5 4"),
        (
            "t,p\n150,1.5\n200,1.5\n150,3\n200,3\n175,2.25\n",
            "t=150 200 150 200 175; p=1.5 1.5 3 3 2.25",
        ),
    ]);
}

#[test]
fn subtotals_and_statistics_are_skipped_only_if_the_numbers_bear_them_out() {
    let shown = "at:N|N|S|S; n=1 2 4 6";
    check(&[
        ("at,n\nN,1\nN,2\nN Total,3\nS,4\nS,6\nS Total,10\nGrand Total,13\n", shown),
        ("at,n\nN,1\nN,2\nS,4\nS,6\nMin,1\nMax,6\nSD,2.2\n", shown),
        ("at,n\nN,1\nN,2\nS,4\nS,6\nmin,0\nmax,9\n", "at:N|N|S|S|min|max; n=1 2 4 6 0 9"),
        ("knee,n\npart,1\ntotal,1\npart,3\ntotal,5\n", "knee:part|total|part|total; n=1 1 3 5"),
        ("gear,n\n1.5,7\nmax,9\n2.5,8\n3,1\n", "gear=1.5 !max 2.5 3; n=7 9 8 1"),
    ]);
}

#[test]
fn a_line_as_wide_as_the_table_is_a_row() {
    check(&[
        ("x,y\n#4,1\n9.5,2\n19,3\n", "x=!#4 9.5 19; y=1 2 3"),
        ("# sieves\nx,y\n#4,1\n9.5,2\n#4,3\n9.5,4\n", "x:#4|9.5|#4|9.5; y=1 2 3 4"),
        ("at,x,y\nA,ND,BDL\nA,1.5,2\nB,3,4\n", "at:A|A|B; x=!ND 1.5 3; y=!BDL 2 4"),
        (
            ",x,y\nS0,ND,ND\nS1,1.5,ND\nS2,3,4.5\nS3,1,2\n",
            "1:S0|S1|S2|S3; x=!ND 1.5 3 1; y=!ND !ND 4.5 2",
        ),
        ("A,ND,ND\nA,1.5,ND\nB,3,4.5\nB,1,2\n", "1:A|A|B|B; 2=!ND 1.5 3 1; 3=!ND !ND 4.5 2"),
    ]);
}

#[test]
fn ditto_marks_join_no_lines_and_quoted_line_breaks_are_said() {
    check(&[
        ("n,k\n1,\"\n2,a\n3,\"\n", "n=1 2 3; k:\"|a|\""),
        ("j,k,n\na,b,1\n\",\",2\n", "j:a|\"; k:b|\"; n=1 2"),
        ("k n\n\" 1\na 2\n\" 3\n", "k:\"|a|\"; n=1 2 3"),
        ("j,k,n\na,\",\",1\n", "j:a; k:,; n=1"),
        ("n,k\n1,\"\nword\n\"\n2,a\n", "n=1 2; k:word|a"),
    ]);
    assert_says(&notes("n,k\n1,\"Main St\nTown, ST\"\n2,a\n"), &["lines 2 to 3"]);
}

#[test]
fn headers_of_years_and_prose_are_told_apart() {
    check(&[
        (
            ",1990,2000,2005\nA,1,2,3\nB,9000,5,6\nC,4,7000,8000\n",
            "1:A|B|C; 1990=1 9000 4; 2000=2 5 7000; 2005=3 6 8000",
        ),
        (
            "2001,2002,2003\n1999,2000,2004\n1980,1990,2010\n2010,2011,2015\n",
            "1=2001 1999 1980 2010; 2=2002 2000 1990 2011; 3=2003 2004 2010 2015",
        ),
        ("REM run\nREM of tanks\n1 2 3\n4 5 6\n", "1=1 4; 2=2 5; 3=3 6"),
        ("Tank log\nTaken at the inlet\n1 2\n4 5\n6 7\n", "1=1 4 6; 2=2 5 7"),
        ("# t v\n# s m\n1 2\n4 5\n", "t=1 4; v=2 5"),
    ]);
    assert_says(
        &notes("# keep this\n1 2\n4 5\n"),
        &["line 1", "as the header", "`header = false`"],
    );
    assert_says(&notes("sun\nrain\nfog\n"), &["line 1", "as the header"]);
}

#[test]
fn unevenly_spaced_bands_are_a_header() {
    check(&[
        (
            "id,400,410,425\nA,.1,.2,.3\nB,.4,.5,.6\nC,.7,.8,.9\n",
            "id:A|B|C; 400=0.1 0.4 0.7; 410=0.2 0.5 0.8; 425=0.3 0.6 0.9",
        ),
        (
            "850,660,560,480\n1,2,3,4\n5,6,7,8\n4,3,2,1\n",
            "850=1 5 4; 660=2 6 3; 560=3 7 2; 480=4 8 1",
        ),
        // The counts are like the wavelengths, but words stand above numbers.
        (
            "run,400,410,425,fat\n1,300,500,450,2\n2,420,380,400,3\n3,510,440,390,5\n",
            "run=1 2 3; 400=300 420 510; 410=500 380 440; 425=450 400 390; fat=2 3 5",
        ),
        // A first row may be in order, and whole where the others are not.
        (
            "A,0,1,3\nB,.4,1.5,2.6\nC,.7,.8,3.9\nD,.2,.9,3.1\n",
            "1:A|B|C|D; 2=0 0.4 0.7 0.2; 3=1 1.5 0.8 0.9; 4=3 2.6 3.9 3.1",
        ),
    ]);
}

#[test]
fn a_table_on_its_side_needs_the_flag() {
    let flag = |transpose| ReadOptions { transpose: Some(transpose), ..ReadOptions::default() };
    let (bare, named) = ("1,2,3,4,5,9\n7,5,3,1,0,0\n", "Trial;;\nx;1,5;2\nkind;a;b\n");
    for file in [bare, "x,1,2,3,4,5\ny,7,5,3,1,0\n", "0,1,2,3,4,5\n.5,.1,.2,.9,.4,.3\n"] {
        assert_says(&refusal(file), &["2 rows of 6", "`transpose", "`transpose = false`"]);
    }
    check_under(
        &flag(true),
        &[(bare, "1=1 2 3 4 5 9; 2=7 5 3 1 0 0"), (named, "x=1.5 2; kind:a|b")],
    );
    assert_eq!(try_text(bare, &flag(false)).unwrap().table.rows(), 2);
    assert_says(
        &try_text("9,2,3\n4,5\n6,7,8\n", &flag(true)).unwrap_err().to_string(),
        &["line 2"],
    );
}

#[test]
fn full_width_commas_part_cells_but_not_prose() {
    check(&[
        ("甲，乙，类\n1，2，好\n3，4，坏\n", "甲=1 3; 乙=2 4; 类:好|坏"),
        ("a,b,y\n0，0，0\n0,1，1\n1， -1.5 ,1\n", "a=0 0 1; b=0 1 -1.5; y=0 1 1"),
        ("a,b\n1,2\n3，4\n5,6\n7,8\n", "a=1 3 5 7; b=2 4 6 8"),
        ("1，234\n5，678\n", "1=1 5; 2=234 678"),
        ("a，b\n\"好，甜\"，1\n酸，\n", "a:好，甜|酸; b=1 _"),
        ("a,评语\n1,好，甜\n2,小，酸\n3,好，甜\n", "a=1 2 3; 评语:好，甜|小，酸|好，甜"),
        ("标题\na,评语\n1,好，甜\n2,小，酸\n", "a=1 2; 评语:好，甜|小，酸"),
        ("a\t评语\n1\t好，甜\n2\t酸\n", "a=1 2; 评语:好，甜|酸"),
    ]);
    assert_says(&notes("a，b\n1，2\n"), &["full-width commas", "`delimiter`"]);
}
