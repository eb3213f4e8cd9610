use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use shallownet::{Column, Kind, Table, Values};
use shallownet_io::{ReadError, ReadOptions, Reading, read, read_batches, read_from};

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

pub fn file(contents: impl AsRef<[u8]>) -> tempfile::NamedTempFile {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(contents.as_ref()).unwrap();
    file
}

/// Reads a file whole, in batches and from memory, and checks that they agree.
pub fn read_both_ways(path: &Path, options: &ReadOptions) -> Result<Reading, ReadError> {
    let (whole, batches) = (read(path, options), read_batches(path, options));
    assert_eq!(whole.is_ok(), batches.is_ok());
    let (whole, mut batches) = (whole?, batches?);
    let in_memory = read_from(Cursor::new(std::fs::read(path).unwrap()), path, options).unwrap();
    assert_eq!((show(&in_memory.table), &in_memory.notes), (show(&whole.table), &whole.notes));
    let mut rows = 0;
    for batch in &mut batches {
        let batch = batch.unwrap();
        assert_eq!(batch.first_row, rows);
        rows += batch.table.rows();
        let same_rows = whole.table.take(&(batch.first_row..rows).collect::<Vec<_>>());
        assert_eq!(show(&batch.table), show(&same_rows));
    }
    assert_eq!((rows, batches.notes()), (whole.table.rows(), whole.notes.clone()));
    Ok(whole)
}

pub fn try_text(contents: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Reading, ReadError> {
    read_both_ways(file(contents).path(), options)
}

#[track_caller]
pub fn text(contents: impl AsRef<[u8]>) -> Reading {
    try_text(contents, &ReadOptions::default()).unwrap()
}

#[track_caller]
pub fn refusal(contents: impl AsRef<[u8]>) -> String {
    try_text(contents, &ReadOptions::default()).unwrap_err().to_string()
}

pub fn knowing(columns: &[(&str, Kind)]) -> ReadOptions {
    let known = columns.iter().map(|&(name, kind)| (name.to_owned(), kind)).collect();
    ReadOptions { known, every_row: true, ..ReadOptions::default() }
}

/// A table in one line, such as `x=1 _ !oops; day@0 1; kind:a|b|c`, with `_` for a gap, `!` for a
/// stray, and `~` after the name for text.
pub fn show(table: &Table) -> String {
    table.columns().iter().map(show_column).collect::<Vec<_>>().join("; ")
}

pub fn show_column(column: &Column) -> String {
    let cell = |row| match (&column.values, column.stray(row)) {
        (_, Some(stray)) => format!("!{stray}"),
        _ if column.is_gap(row) => "_".to_owned(),
        (Values::Numbers(values) | Values::Dates(values), _) => values[row].to_string(),
        (Values::Categories(labels) | Values::Text(labels), _) => labels.get(row).unwrap().into(),
    };
    let (sign, separator) = match column.kind() {
        Kind::Number => ('=', " "),
        Kind::Date => ('@', " "),
        Kind::Category => (':', "|"),
        Kind::Text => ('~', "|"),
    };
    format!(
        "{}{sign}{}",
        column.name,
        (0..column.len()).map(cell).collect::<Vec<_>>().join(separator)
    )
}

/// Checks that each file reads as shown, and reports all that do not.
#[track_caller]
pub fn check_under(options: &ReadOptions, cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|&(contents, expected)| {
        let found = try_text(contents, options).map_or_else(|e| e.to_string(), |r| show(&r.table));
        (found != expected).then(|| format!("{contents:?}\n  gave {found}\n  not  {expected}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[track_caller]
pub fn check(cases: &[(&str, &str)]) {
    check_under(&ReadOptions::default(), cases);
}

#[track_caller]
pub fn assert_says(said: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| said.contains(part)), "{said:?} lacks one of {parts:?}");
}

pub fn notes(contents: impl AsRef<[u8]>) -> String {
    joined(&text(contents).notes)
}

pub fn joined(notes: &[shallownet::Message]) -> String {
    shallownet::Spelling::default().spell_all(notes).join("\n")
}

pub fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, contents) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn gzipped(contents: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(contents).unwrap();
    encoder.finish().unwrap()
}
