//! A network as one of shallownet's models.

use shallownet::toolbox::{Names, Network};
use shallownet::{Destination, Model};
use shallownet_export::{Format, Options, export};

use crate::{Error, Value};

/// The request's `network`, with its `inputs` and `targets` named.
fn read(request: &Value, may_classify: bool) -> Result<Model, Error> {
    let names = |field: &str| {
        let name = |own: &Value| match own {
            Value::Text(name) => Ok(name.clone()),
            _ => Err(Error::Kind("names".into(), "text")),
        };
        request.list(field)?.iter().map(name).collect::<Result<Vec<_>, _>>()
    };
    let names = Names { inputs: names("inputs")?, targets: names("targets")? };
    Network::read(request.field("network")?, "Octave")?.model(names, may_classify)
}

fn failed(error: impl std::error::Error) -> Error {
    Error::Model(shallownet::Error::Setting(error.to_string().into()))
}

pub fn save(request: &Value) -> Result<Value, Error> {
    read(request, true)?.save(request.text("file")?).map_err(failed)?;
    Ok(Value::row([]))
}

/// Writes the MATLAB export, which takes a row for each sample, behind a function that takes columns.
pub fn function(request: &Value) -> Result<Value, Error> {
    let options = Options { name: "network_by_rows".into(), ..Options::default() };
    let model = read(request, false)?;
    let steps = if model.is_dynamic() && model.encoder().delays == 0 {
        include_str!("by_steps.m").replace("FEATURES", &model.encoder().width().to_string())
    } else {
        include_str!("by_taps.m").to_owned()
    };
    let mut front = include_str!("by_columns.m").replace("STEPS\n", &steps);
    for name in ["INPUTS", "OUTPUTS", "LAYERS", "INPUT_DELAYS", "LAYER_DELAYS"] {
        let sizes: Vec<_> =
            request.field("sizes")?.numbers(name)?.iter().map(f64::to_string).collect();
        let list = if let [only] = &sizes[..] { only } else { &format!("[{}]", sizes.join(" ")) };
        front = front.replace(name, list);
    }
    let front = front.replace("NAME", request.text("name")?);
    let by_rows = export(&model, Format::Matlab, &options).map_err(failed)?.bytes;
    Destination::new(request.text("file")?, &[])
        .and_then(|own| own.write(|file| file.write_all(&[front.as_bytes(), &by_rows].concat())))
        .map_err(failed)?;
    Ok(Value::row([]))
}
