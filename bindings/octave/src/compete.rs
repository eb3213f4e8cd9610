//! The commands for competitive layers, maps and LVQ.

use shallownet::engine::Prototypes;
use shallownet::engine::prototypes::{Competition, Rule};

use crate::record::Recorder;
use crate::{Error, Value, method, mex};

/// The class of each unit and of each input. Only LVQ has them.
type Classes = (Vec<usize>, Vec<usize>);

fn classes(request: &Value) -> Result<Classes, Error> {
    Ok((request.counts("unit_classes")?, request.counts("input_classes")?))
}

fn read<'a>(request: &'a Value, (units, inputs): &'a Classes) -> Result<Competition<'a>, Error> {
    let method = request.field("method")?;
    let get = |name| method.number(name);
    let rule = match method.text("learnFcn")? {
        "learnk" => Rule::Kohonen { rate: get("lr")?, conscience: get("bias_lr")? },
        "learnsom" => Rule::Map {
            distances: method.numbers("distances")?,
            ordering_rate: get("order_lr")?,
            ordering_steps: method.count("order_steps")?,
            tuning_rate: get("tune_lr")?,
            tuning_radius: get("tune_nd")?,
        },
        "learnsomb" => Rule::BatchMap {
            distances: method.numbers("distances")?,
            radius: get("init_neighborhood")?,
            ordering_epochs: method.count("steps")?,
        },
        "learnlv1" => Rule::Quantise { inputs, rate: get("lr")?, window: None },
        "learnlv2" => Rule::Quantise { inputs, rate: get("lr")?, window: Some(get("window")?) },
        name => return Err(Error::Lacking("learnFcn", name.into())),
    };
    let samples = request.samples("inputs")?;
    let mut layer = Prototypes::new(samples.width(), request.numbers("neurons")?.to_vec())?;
    if let Some(last) = units.iter().max() {
        layer = layer.with_classes(units.clone(), last + 1)?;
    }
    Ok(Competition::new(layer, samples, rule)?)
}

/// The loss is the share of inputs that are given a wrong class.
pub fn train(request: &Value) -> Result<Value, Error> {
    let classes = classes(request)?;
    let (mut layer, (units, inputs)) = (read(request, &classes)?, &classes);
    Recorder::new(request, None, None)?.run(request, |index| {
        if index > 0 {
            layer.epoch(method::shuffle(request, index)?);
        }
        let loss = (!inputs.is_empty()).then(|| {
            let pairs = layer.winners().into_iter().zip(inputs);
            let wrong = pairs.filter(|&(winner, class)| units.get(winner) != Some(class));
            wrong.count() as f64 / inputs.len() as f64
        });
        Ok((layer.layer().weights().to_vec(), loss, None))
    })
}

/// Gives the `winners`, counted from 1, in the last of the `passes`.
pub fn adapt(request: &Value) -> Result<Value, Error> {
    let classes = classes(request)?;
    let mut layer = read(request, &classes)?;
    let mut winners = layer.epoch(None);
    for _ in (1..request.count("passes")?).take_while(|_| !mex::interrupted()) {
        winners = layer.epoch(None);
    }
    Ok(Value::record([
        ("weights", Value::row(layer.layer().weights().iter().copied())),
        ("winners", Value::row(winners.into_iter().map(|winner| (winner + 1) as f64))),
    ]))
}
