//! Trains on a table's last column with the settings given as JSON, predicts its rows, and prints
//! the seconds that each took.

use std::error::Error;
use std::time::Instant;

use shallownet::Settings;
use shallownet_io::{ReadOptions, read};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [path, settings] = &arguments[..] else { return Err("usage: fit TABLE SETTINGS".into()) };
    let table = read(path, &ReadOptions::default())?.table;
    let settings: Settings = serde_json::from_str(settings)?;

    let start = Instant::now();
    let model = settings.fit(&table)?.model;
    let (fitting, start) = (start.elapsed().as_secs_f64(), Instant::now());
    model.predictor().predict(&table)?;
    println!(r#"{{"fit": {fitting}, "predict": {}}}"#, start.elapsed().as_secs_f64());
    Ok(())
}
