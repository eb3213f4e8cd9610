//! Reads a table and prints its size and the reader's notes.
//!
//! With `--batches` it streams the table instead, as `shallownet predict` does.

use shallownet_io::{ReadError, ReadOptions, read, read_batches};

fn main() -> Result<(), String> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [path] => describe(path).map_err(|error| error.to_string()),
        [path, "--batches"] => stream(path).map_err(|error| error.to_string()),
        _ => Err("usage: read TABLE [--batches]".to_owned()),
    }
}

fn describe(path: &str) -> Result<(), ReadError> {
    let reading = read(path, &ReadOptions::default())?;
    println!("{} rows, {} columns", reading.table.rows(), reading.table.columns().len());
    reading.notes.iter().for_each(|note| println!("note: {note}"));
    Ok(())
}

fn stream(path: &str) -> Result<(), ReadError> {
    let batches = read_batches(path, &ReadOptions::default())?;
    let rows = batches.map(|batch| Ok(batch?.table.rows())).sum::<Result<usize, _>>()?;
    println!("{rows} rows");
    Ok(())
}
