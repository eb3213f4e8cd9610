//! Any bytes, be they JSON or a MAT-file, are either refused or load as
//! a model that can be saved and can predict.

#![no_main]

use shallownet::{Column, Kind, Model, Table, Values};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(model) = shallownet_io::read_model_from(bytes, &[]) else { return };
    Model::from_json(model.to_json()).expect("a model that loads can be saved and loaded again");
    let _ = (model.parameters(), model.neurons());
    let columns = model.kinds().into_iter().map(|(name, kind)| match kind {
        Kind::Number => Column::numbers(name, [1.0, f64::NAN, -40.0]),
        Kind::Date => Column::new(name, Values::Dates(vec![1.0, f64::NAN, 20_000.0])),
        Kind::Category | Kind::Text => Column::categories(name, ["a", "", "b"]),
    });
    let Ok(table) = Table::new(columns.collect()) else { return };
    let _ = (model.predict(&table).map(|found| found.columns()), model.evaluate(&table));
    if let Ok(mut predictor) = model.predictor().with_interval(0.9) {
        let _ = predictor.predict(&table).map(|found| found.columns());
    }
});
