//! Encodings, archives, workbooks and Parquet.

use shallownet_io::{Problem, ReadOptions, read};

use crate::support::*;

#[test]
fn encodings_are_guessed_and_said() {
    let french = "température,qualité\n1,élevée\n2,médiocre\n";
    let chinese = "密度,色泽,好瓜\n1,青绿,是\n2,乌黑,否\n3,浅白,否\n";
    for (contents, encoding) in [(french, encoding_rs::WINDOWS_1252), (chinese, encoding_rs::GBK)] {
        let reading = text(encoding.encode(contents).0);
        assert_eq!(reading.table, text(contents).table);
        assert_says(&reading.notes[0], &[encoding.name(), "`encoding"]);
    }
    let late = format!("n,k\n{}2,médiocre\n", "1,plain\n".repeat(20_000));
    let table = text(encoding_rs::WINDOWS_1252.encode(&late).0).table;
    assert_eq!(show(&table.take(&[20_000])), "n=2; k:médiocre");
}

#[test]
fn utf16_needs_its_mark_or_the_flag() {
    let bytes = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert_eq!(show(&text(bytes("\u{feff}é,y\n1,2\n")).table), "é=1; y=2");
    assert_says(&refusal(bytes("é,y\n1,2\n")), &["`encoding = utf-16le`"]);
    let told = ReadOptions { encoding: "utf-16le".parse().ok(), ..ReadOptions::default() };
    assert_eq!(show(&try_text(bytes("é,y\n1,2\n"), &told).unwrap().table), "é=1; y=2");
}

#[test]
fn packed_files_are_unpacked() {
    let csv = b"x,y\n1,2\n";
    for packed in [gzipped(csv), zipped(&[("t.csv", csv)])] {
        assert_eq!(show(&text(&packed).table), "x=1; y=2");
        assert_says(&refusal(&packed[..packed.len() - 9]), &["cannot read it as"]);
    }
    assert_says(&refusal(zipped(&[("a.csv", csv), ("b.csv", csv)])), &["several files"]);
}

#[test]
fn workbooks_of_each_kind_read_alike() {
    for name in ["oven.xlsx", "oven.xls", "oven.ods"] {
        let sheet = |sheet: Option<&str>| {
            let options = ReadOptions { sheet: sheet.map(Into::into), ..ReadOptions::default() };
            read_both_ways(&fixture(name), &options)
        };
        for wanted in [None, Some("trial"), Some("2")] {
            let expected = "day@19724 19786 19849; heat=1.234 _ 220; crust:pale|dark|pale";
            assert_eq!(show(&sheet(wanted).unwrap().table), expected, "{name}");
        }
        assert_says(&joined(&sheet(None).unwrap().notes), &["sheet \"Trial\"", "`sheet", "line 1"]);
        assert_says(&sheet(Some("x")).unwrap_err().to_string(), &["\"Cover\", \"Trial\""]);
    }
}

#[test]
fn parquet_types_are_read() {
    let table = read_both_ways(&fixture("types.parquet"), &ReadOptions::default()).unwrap().table;
    let expected = "day@19724 _; at@19724.5 -0.25; heat=1.234 _; count=-3 4; price=-0.05 1.25; \
                    crust:pale|dark; ok:true|false";
    assert_eq!(show(&table), expected);
    let nested = read(fixture("nested.parquet"), &ReadOptions::default()).unwrap_err();
    assert!(matches!(nested.problem, Problem::Nested(name) if name == "list"));
}

#[test]
fn what_is_no_table_is_named() {
    assert_says(&refusal("{\n  \"format\": 1\n}"), &["JSON"]);
    assert_says(&refusal("<!DOCTYPE html>\n<p>1,2"), &["web page"]);
    for (contents, name) in [
        (&b"\x93NUMPY\x01\0v\0{'descr': '<f8'}\n"[..], "NumPy"),
        (b"# Created by Octave\n# name: P\n# type: matrix\n 1 2\n# name: T\n# type: matrix\n 3 4\n", "save -v7"),
        (b"+1 3:1 11:0.5 # a note\n-1\n-1 qid:2 5:1\n", "libsvm"),
        (b"4 2 1\n0 0\n0\n0 1\n1\n1 0\n1\n1 1\n0\n", "FANN"),
        (b"C#mass,cD#kind\n1,a\n", "Orange"),
        (b"mass,kind\ncontinuous,bolt nut\n,class\n1,nut\n", "Orange"),
    ] {
        assert_says(&refusal(contents), &[name]);
    }
    let doubles = (1..500).flat_map(|n| f64::from(n).sqrt().to_le_bytes());
    let recording: Vec<_> = "Logger 7\n".repeat(500).bytes().chain(doubles).collect();
    assert_says(&refusal(recording), &["not text"]);
    check(&[
        ("1 7:30 8:45\n2 9:00 10:15\n", "1=1 2; 2=7.5 9; 3=8.75 10.25"),
        ("2 1 2\n4 5 6\n7 8 9\n", "1=2 4 7; 2=1 5 8; 3=2 6 9"),
        ("p,q\nc,d\nc,w\n", "p:c|c; q:d|w"),
    ]);
    let error = |path| read(path, &ReadOptions::default()).unwrap_err().to_string();
    assert_says(&error(fixture("absent.csv")), &["absent.csv", "no such file"]);
    assert_says(&error(fixture("")), &["folder"]);
}

#[test]
fn percent_cells_read_as_the_sheet_saved_as_text_does() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 1, ["built in", "custom", "quoted", "padded"]).unwrap();
    let look = rust_xlsxwriter::Format::new;
    let looks = [
        look().set_num_format_index(10),
        look().set_num_format("0.0 %"),
        look().set_num_format("0.0\"%\""),
        look().set_num_format("0.0_%"),
    ];
    for ((column, value), look) in (1..).zip([0.123, 0.07, 12.5, 3.5]).zip(&looks) {
        sheet.write_number_with_format(1, column, value, look).unwrap();
    }
    let stored = text(workbook.save_to_buffer().unwrap()).table;
    let typed = text("built in,custom,quoted,padded\n12.30%,7.0 %,12.5%,3.5\n").table;
    assert_eq!(show(&stored), "built in=0.123; custom=0.07; quoted=0.125; padded=3.5");
    assert_eq!((&stored, stored.notation()), (&typed, typed.notation()));
}

#[test]
fn a_models_encoding_reads_a_row_too_short_to_show_it() {
    let polish = |text| encoding_rs::WINDOWS_1250.encode(text).0;
    let told = ReadOptions { encoding: "windows-1250".parse().ok(), ..ReadOptions::default() };
    let training = try_text(polish("miasto\nŁódź\nGdańsk\n"), &told).unwrap().table;
    let later = ReadOptions::default().like(&training);
    for file in [&polish("miasto\nŁódź\n")[..], "miasto\nŁódź\n".as_bytes()] {
        assert_eq!(show(&try_text(file, &later).unwrap().table), "miasto:Łódź");
    }
}

#[test]
fn arff_is_read_by_its_declarations() {
    let head = "% made up\n@RELATION r\n@Attribute 'top speed' REAL\n@attribute doors{2,4,NA}\n\
                @attribute say {'a, b','it\\'s'}\n\n@DATA\n";
    let file = |rows| format!("{head}{rows}");
    check(&[
        (
            &file("1.5,4,'a, b' % so\n% a pause\n?, NA, \"it's\"\n2\t?\t?\n"),
            "top speed=1.5 _ 2; doors:4|NA|_; say:a, b|it's|_",
        ),
        (
            &file("{0 3, 2 'it\\'s'}\n{}\n{1 4}\n"),
            "top speed=3 0 0; doors:2|2|4; say:it's|a, b|a, b",
        ),
    ]);
    assert_says(&refusal(file("1,2\n")), &["line 8 has 2 cells"]);
    assert_says(&refusal(file("{7 1}\n")), &["ARFF", "line 8"]);
    assert_says(&refusal("@relation r\n@attribute x real\n"), &["ARFF", "@data"]);
}

#[test]
fn the_open_sheet_is_read_unless_the_first_is_a_rival() {
    let workbook = |rows: [u32; 2]| {
        let mut workbook = rust_xlsxwriter::Workbook::new();
        for (rows, name) in rows.into_iter().zip(["old", "new"]) {
            let sheet = workbook.add_worksheet().set_name(name).unwrap().set_active(name == "new");
            sheet.write_row(0, 0, [name, "y"]).unwrap();
            sheet.write_row_matrix(1, 0, (0..rows).map(|row| [row * row, 7])).unwrap();
        }
        workbook.save_to_buffer().unwrap()
    };
    assert_eq!(text(workbook([30, 25])).table.names(), ["new", "y"]);
    assert_eq!(text(workbook([30, 1])).table.names(), ["old", "y"]);
    assert_says(&refusal(workbook([90, 25])), &["\"new\"", "\"old\"", "`sheet"]);
}

#[test]
fn zeros_that_stand_in_for_formulas_are_refused() {
    let workbook = |result: &str| {
        let mut workbook = rust_xlsxwriter::Workbook::new();
        let sheet = workbook.add_worksheet();
        sheet.write_row(0, 0, ["x", "y"]).unwrap().write(1, 0, 2).unwrap();
        sheet.write(1, 1, rust_xlsxwriter::Formula::new("=A2*3").set_result(result)).unwrap();
        workbook.save_to_buffer().unwrap()
    };
    assert_says(&refusal(workbook("")), &["B2", "recalculate"]);
    assert_eq!(show(&text(workbook("6")).table), "x=2; y=6");
}

#[test]
fn arrows_durations_and_categories_are_read() {
    let table = read_both_ways(&fixture("clocks.parquet"), &ReadOptions::default()).unwrap().table;
    assert_eq!(show(&table), "at=7.5 _; wait=1.5 -0.25; lap=1.5 0; zip:01|1");
}

#[test]
fn a_mat_files_matrices_lie_either_way() {
    let read = |names: &[&str]| {
        let variables = names.iter().map(|&name| name.to_owned()).collect();
        read_both_ways(&fixture("kinds.mat"), &ReadOptions { variables, ..ReadOptions::default() })
    };
    let shown = |names| show(&read(names).unwrap().table);
    assert_eq!(shown(&["X", "hot"]), "1=1.5 3 5; 2=2 _ 6; hot1=1 0 0; hot2=0 1 0");
    assert_eq!(shown(&["s.n", "kind"]), "1=-1 2 3; kind:é|bb|é");
    assert_eq!(read(&["X", "s.n", "hot"]).unwrap().targets, ["hot1", "hot2"]);
    let refusal = |names| read(names).unwrap_err().to_string();
    assert_says(&refusal(&[]), &["`variables`", "X (3×2)", "cube (more than two dimensions"]);
    assert_says(&refusal(&["X", "Y"]), &["no matrix \"Y\""]);
    assert_says(&refusal(&["X", "s.name"]), &["numbers of samples"]);
}

#[test]
fn a_mat_file_of_version_7_3_is_refused_by_name() {
    let header = format!("{:124}\0\x02IM", "MATLAB 7.3 MAT-file, HDF5 schema 1.00 .");
    assert_says(&refusal(header), &["version 7.3", "save -v7"]);
}
