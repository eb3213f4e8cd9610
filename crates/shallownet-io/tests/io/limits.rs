//! Files past a limit are refused before they take the memory that they claim.

use shallownet_io::limits::{MAX_COLUMNS, MAX_LINE_BYTES};

use crate::support::*;

#[test]
fn too_many_columns_and_endless_lines_are_refused() {
    assert_says(&refusal("1,".repeat(MAX_COLUMNS + 1)), &["more than 100000 columns"]);
    assert_says(&refusal("x".repeat(MAX_LINE_BYTES + 1)), &["line 1 is longer"]);
}

#[test]
fn short_rows_are_not_padded_without_end() {
    let names: Vec<_> = (0..20_000).map(|column| format!("x{column}")).collect();
    let file = format!("{}\n{}", names.join(","), "1,2\n".repeat(100_000));
    assert_says(&refusal(file), &["has 2 cells but the table has 20000 columns"]);
}

#[test]
fn an_archive_that_declares_too_much_is_refused() {
    let mut zip = zipped(&[("t.csv", b"x\n1\n")]);
    // The unpacked size lies 24 bytes into an entry of the central directory.
    let entry = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[entry + 24..entry + 28].copy_from_slice(&3_000_000_000_u32.to_le_bytes());
    assert_says(&refusal(zip), &["1024 MiB"]);
}

#[test]
fn a_sparse_sheet_is_refused() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write(0, 0, 1).unwrap().write(1_048_575, 16_383, 2).unwrap();
    assert_says(&refusal(workbook.save_to_buffer().unwrap()), &["1048576 rows by 16384 columns"]);

    let repeated = br#"<table:table><table:table-row table:number-rows-repeated="9000">
        <table:table-cell table:number-columns-repeated="9000" office:value="1"/>
        </table:table-row></table:table>"#;
    assert_says(&refusal(zipped(&[("content.xml", repeated)])), &["9000 rows by 9000 columns"]);
}
