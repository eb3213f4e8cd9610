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
        assert_says(&reading.notes[0], &[encoding.name(), "--encoding"]);
    }
    let late = format!("n,k\n{}2,médiocre\n", "1,plain\n".repeat(20_000));
    let table = text(encoding_rs::WINDOWS_1252.encode(&late).0).table;
    assert_eq!(show(&table.take(&[20_000])), "n=2; k:médiocre");
}

#[test]
fn utf16_needs_its_mark_or_the_flag() {
    let bytes = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert_eq!(show(&text(bytes("\u{feff}é,y\n1,2\n")).table), "é=1; y=2");
    assert_says(&refusal(bytes("é,y\n1,2\n")), &["--encoding utf-16le"]);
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
        assert_says(
            &sheet(None).unwrap().notes.join("\n"),
            &["sheet \"Trial\"", "--sheet", "line 1"],
        );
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
    let error = |path| read(path, &ReadOptions::default()).unwrap_err().to_string();
    assert_says(&error(fixture("absent.csv")), &["absent.csv", "no such file"]);
    assert_says(&error(fixture("")), &["folder"]);
}

#[test]
fn percent_cells_read_as_the_sheet_saved_as_text_does() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 1, ["built in", "custom", "quoted"]).unwrap();
    let look = rust_xlsxwriter::Format::new;
    let looks = [
        look().set_num_format_index(10),
        look().set_num_format("0.0 %"),
        look().set_num_format("0.0\"%\""),
    ];
    for ((column, value), look) in (1..).zip([0.123, 0.07, 12.5]).zip(&looks) {
        sheet.write_number_with_format(1, column, value, look).unwrap();
    }
    let stored = text(workbook.save_to_buffer().unwrap()).table;
    let typed = text("built in,custom,quoted\n12.30%,7.0 %,12.5%\n").table;
    assert_eq!(show(&stored), "built in=0.123; custom=0.07; quoted=0.125");
    assert_eq!((&stored, stored.notation()), (&typed, typed.notation()));
}
