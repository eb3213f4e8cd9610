//! Predicts one row at a time, as a controller would, and prints the time of a call and the mean of
//! the first output. The rows are a file of raw `f32` numbers.

use std::error::Error;
use std::time::Instant;

use shallownet::{Model, Rows};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [model, rows] = &arguments[..] else { return Err("usage: one_row MODEL ROWS".into()) };
    let (model, bytes) = (Model::load(model)?, std::fs::read(rows)?);
    let numbers: Vec<f32> = bytes.as_chunks().0.iter().copied().map(f32::from_ne_bytes).collect();
    let (width, mut outputs) = (model.encoder().width(), vec![0.0; model.target().width()]);

    let (start, mut total) = (Instant::now(), 0.0);
    for row in numbers.chunks_exact(width) {
        model.write_outputs(Rows::single(row, width)?, &mut outputs)?;
        total += outputs[0];
    }
    let (seconds, calls) = (start.elapsed().as_secs_f64(), (numbers.len() / width) as f64);
    println!(r#"{{"seconds": {}, "mean": {}}}"#, seconds / calls, total / calls);
    Ok(())
}
