//! A network as one of shallownet's models.

use shallownet::{
    Destination, Encoder, Feature, Input, Model, Origin, ScaledNetwork, Scaling, Target,
};
use shallownet_export::{Format, Options, export};

use crate::{Error, Value, chain};

fn scaling(description: &Value) -> Result<Scaling, Error> {
    let [fill, centre, spread] =
        ["fill", "centre", "spread"].map(|name| description.numbers(name).map(<[f64]>::to_vec));
    Ok(Scaling { fill: fill?, centre: centre?, spread: spread?, soft_clip: false })
}

fn input(column: &Value) -> Result<Input, Error> {
    let mut input =
        Input::number(column.text("name")?, column.number("min")?, column.number("max")?);
    input.features.extend(column.flag("marks_gaps")?.then_some(Feature::Gap));
    Ok(input)
}

fn read(request: &Value) -> Result<Model, Error> {
    let inputs = request.list("inputs")?.iter().map(input).collect::<Result<_, _>>()?;
    let name = |column: &Value| column.text("name").map(str::to_owned);
    let columns = request.list("targets")?.iter().map(name).collect::<Result<_, _>>()?;
    let origin = Origin {
        model: request.text("kind")?.into(),
        trainer: request.text("trainer")?.into(),
        description: request.text("description")?.into(),
        rows: request.count("rows")?,
        stop: None,
    };
    let [features, outputs] = ["features", "outputs"].map(|name| scaling(request.field(name)?));
    let front = request.field("front")?;
    let (effects, offsets) = (front.samples("effects")?, front.numbers("origin")?);
    let network = chain::read(request)?.folded(effects, offsets, &request.counts("taps")?)?;
    Ok(Model::from_scaled_network(
        Encoder { inputs, delays: request.count("delays")? },
        if request.flag("classifies")? {
            Target::OneHot { columns }
        } else {
            Target::Numbers { columns }
        },
        ScaledNetwork { inputs: features?, body: network.into(), outputs: outputs? },
        origin,
    )?)
}

pub fn save(request: &Value) -> Result<Value, Error> {
    read(request)?.save(request.text("file")?)?;
    Ok(Value::Other)
}

/// Writes the MATLAB export, which takes a row for each sample, behind a function that takes columns.
pub fn function(request: &Value) -> Result<Value, Error> {
    let options = Options { name: "network_by_rows".into(), ..Options::default() };
    let by_rows = export(&read(request)?, Format::Matlab, &options)?.bytes;
    let front = include_str!("by_columns.m")
        .replace("DELAYS", &request.count("delays")?.to_string())
        .replace("NAME", request.text("name")?);
    Destination::new(request.text("file")?, &[])?
        .write(|file| file.write_all(&[front.as_bytes(), &by_rows].concat()))?;
    Ok(Value::Other)
}
