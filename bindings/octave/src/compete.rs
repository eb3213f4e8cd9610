//! The commands for competitive layers, maps and LVQ. Only LVQ has classes of units and of inputs.

use shallownet::engine::{Points, Prototypes, Trainer};

use crate::{Error, Value, method, record};

fn trainer(request: &Value) -> Result<Trainer<Prototypes>, Error> {
    let (neurons, classes) = (request.samples("neurons")?, request.counts("unit_classes")?);
    let mut layer = Prototypes::new(neurons.width() - 1, request.numbers("neurons")?.to_vec())?;
    if let Some(&last) = classes.iter().max() {
        layer = layer.with_classes(classes, last + 1)?;
    }
    method::trainer(request, layer)
}

fn classes(request: &Value) -> Result<Vec<u32>, Error> {
    Ok(request.numbers("input_classes")?.iter().map(|&class| class as u32).collect())
}

fn points<'a>(set: &'a Value, classes: &'a [u32]) -> Result<Points<'a>, Error> {
    let classes = Some(classes).filter(|all| !all.is_empty());
    Ok(Points { inputs: set.samples("inputs")?, classes, row_weights: None })
}

pub fn train(request: &Value) -> Result<Value, Error> {
    let classes = classes(request)?;
    record::train(request, trainer(request)?, |set| points(set, &classes), 1)
}

/// Gives the `winners`, counted from 1.
pub fn adapt(request: &Value) -> Result<Value, Error> {
    let (mut trainer, classes) = (trainer(request)?, classes(request)?);
    let points = points(request.field("training")?, &classes)?;
    let winners = method::last_pass(request, || trainer.adapt_to(points))?;
    Ok(Value::record([
        ("weights", Value::row(trainer.weights().iter().copied())),
        ("winners", Value::row(winners.into_iter().map(|winner| (winner + 1) as f64))),
    ]))
}
