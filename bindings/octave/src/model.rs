//! A network as one of shallownet's models.

use shallownet::engine::RadialOutput;
use shallownet::{
    Body, Destination, Encoder, Feature, Input, Model, Origin, ScaledNetwork, Scaling, Target,
};
use shallownet_export::{Format, Options, export};

use crate::{Error, Value, body};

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

fn read(request: &Value, body: Body) -> Result<Model, Error> {
    let inputs = request.list("inputs")?.iter().map(input).collect::<Result<_, _>>()?;
    let name = |column: &Value| column.text("name").map(str::to_owned);
    let columns = request.list("targets")?.iter().map(name).collect::<Result<_, _>>()?;
    let (kind, chooses) = match &body {
        Body::Radial(network) => ("rbf", network.output() == RadialOutput::Classes),
        Body::Prototypes(_) => ("lvq", true),
        Body::Graph { .. } => ("graph", request.flag("softmax")?),
        _ => (request.text("kind")?, request.flag("softmax")?),
    };
    let origin = Origin {
        model: kind.into(),
        trainer: request.text("trainer")?.into(),
        description: request.text("description")?.into(),
        rows: request.count("rows")?,
        stop: None,
    };
    let [features, outputs] = ["features", "outputs"].map(|name| scaling(request.field(name)?));
    Ok(Model::from_scaled_network(
        Encoder { inputs, delays: request.count("delays")? },
        if chooses && request.flag("may_classify")? {
            Target::OneHot { columns }
        } else {
            Target::Numbers { columns }
        },
        ScaledNetwork { inputs: features?, body, outputs: outputs? },
        origin,
    )?)
}

pub fn save(request: &Value) -> Result<Value, Error> {
    read(request, body::read(request)?)?.save(request.text("file")?)?;
    Ok(Value::Other)
}

/// Writes the MATLAB export, which takes a row for each sample, behind a function that takes columns.
pub fn function(request: &Value) -> Result<Value, Error> {
    let options = Options { name: "network_by_rows".into(), ..Options::default() };
    let body = body::read(request)?;
    let steps = match &body {
        Body::Graph { graph, .. } if graph.depth() > 0 => {
            include_str!("by_steps.m").replace("FEATURES", &graph.inputs().to_string())
        }
        _ => include_str!("by_taps.m").to_owned(),
    };
    let mut front = include_str!("by_columns.m").replace("STEPS\n", &steps);
    for name in ["INPUTS", "OUTPUTS", "LAYERS", "INPUT_DELAYS", "LAYER_DELAYS"] {
        let sizes: Vec<_> =
            request.field("sizes")?.numbers(name)?.iter().map(f64::to_string).collect();
        let list = if let [only] = &sizes[..] { only } else { &format!("[{}]", sizes.join(" ")) };
        front = front.replace(name, list);
    }
    let front = front.replace("NAME", request.text("name")?);
    let by_rows = export(&read(request, body)?, Format::Matlab, &options)?.bytes;
    Destination::new(request.text("file")?, &[])?
        .write(|file| file.write_all(&[front.as_bytes(), &by_rows].concat()))?;
    Ok(Value::Other)
}
