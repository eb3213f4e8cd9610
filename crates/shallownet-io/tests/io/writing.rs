//! Outputs, in which users' text stays text.

use calamine::{Data, Reader};
use shallownet::{Column, Destination, Table, Values};
use shallownet_io::{ReadOptions, TableWriter, WriteError, read, write};

use crate::support::*;

fn written(name: &str, batches: &[Table]) -> (tempfile::TempDir, std::path::PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let mut writer = TableWriter::new(&Destination::new(&path, &[]).unwrap()).unwrap();
    batches.iter().for_each(|batch| writer.write(batch).unwrap());
    assert!(!path.exists());
    writer.finish().unwrap();
    assert_eq!(shallownet_io::to_bytes(name, batches).unwrap(), std::fs::read(&path).unwrap());
    (folder, path)
}

fn one_column(column: Column) -> Table {
    Table::new(vec![column]).unwrap()
}

fn csv(column: Column) -> String {
    let (_folder, path) = written("t.csv", &[one_column(column)]);
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn csv_neutralises_formulas_and_nothing_else() {
    let formulas = ["=1+1", " @SUM(A1)", "-2+3", "+cmd|x", "=A(\"b\")"];
    let expected = "'=k\n'=1+1\n' @SUM(A1)\n'-2+3\n'+cmd|x\n\"'=A(\"\"b\"\")\"\n";
    assert_eq!(csv(Column::categories("=k", formulas)), expected);
    let harmless = ["+", "-", "-1.5", "+1", "a=b", "a;=b", ""];
    assert_eq!(csv(Column::categories("k", harmless)), "k\n+\n-\n-1.5\n+1\na=b\n\"a;=b\"\n\"\"\n");
}

#[test]
fn csv_numbers_are_as_short_as_reads_back() {
    let numbers = Column::numbers("x", [1.0, -0.1, 0.1 + 0.2, 1e300, 2.5e-9]);
    assert_eq!(csv(numbers), "x\n1\n-0.1\n0.30000000000000004\n1e300\n2.5e-9\n");
}

#[test]
fn workbook_text_is_strings() {
    let (_folder, path) =
        written("t.xlsx", &[one_column(Column::categories("k", ["=1+1", "007"]))]);
    let mut workbook = calamine::open_workbook_auto(path).unwrap();
    let cells = workbook.worksheet_range("Sheet1").unwrap();
    let cells: Vec<_> = cells.cells().map(|(.., cell)| cell.clone()).collect();
    assert_eq!(cells, ["k", "=1+1", "007"].map(|text| Data::String(text.into())));
    assert!(workbook.worksheet_formula("Sheet1").unwrap().is_empty());
}

#[test]
fn every_format_reads_back() {
    let table = Table::new(vec![
        Column::numbers("x", [1.234, f64::NAN, -3e-7]),
        Column::new("day", Values::Dates(vec![19_753.0, 19_753.75, f64::NAN])),
        Column::categories("kind", ["", "a, \"b\"", "é"]),
    ])
    .unwrap();
    for name in ["t.csv", "t.tsv", "t.XLSX", "t.parquet"] {
        let (_folder, path) = written(name, &[table.take(&[0]), table.take(&[1, 2])]);
        assert_eq!(
            show(&read(path, &ReadOptions::default()).unwrap().table),
            show(&table),
            "{name}"
        );
    }
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let destination = Destination::new(folder.path().join("t.xls"), &[]).unwrap();
    let refusal = write(&destination, &one_column(Column::numbers("x", [1.0])));
    assert!(matches!(refusal, Err(WriteError::Format(_))));
}
