//! A model unit by unit: their names, their weights, and their values for some rows.

use std::iter::zip;

use serde::Serialize;
use shallownet_core::{Activation, Layer, Rows};

use super::{Member, Model, Neurons};
use crate::{Column, Error, Setting, Target, message};

/// One layer of a model that is a chain of them, in raw units.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct UnitLayer {
    /// What its units do with their net inputs.
    pub activation: Activation,
    /// What feeds it: the features, or the units of the layer before.
    pub inputs: Vec<String>,
    /// The names of its own units.
    pub units: Vec<String>,
    /// Their weights and biases.
    #[serde(flatten)]
    pub neurons: Neurons,
    /// The links that it lacks, each as the index of a unit and of an input. The input after the
    /// last is the bias.
    pub absent: Vec<(usize, usize)>,
}

/// For each layer, its units' names. Hidden ones are `h1`, `h2`, … on through the layers.
pub(crate) fn unit_names(layers: &[Layer], inputs: &[String], target: &Target) -> Vec<Vec<String>> {
    let outputs = match target.classes() {
        Some(classes) if target.width() > 1 => classes.to_vec(),
        _ => target.columns().into_iter().map(str::to_owned).collect(),
    };
    let is_taken = |stem: &str| {
        let mut numbers = inputs.iter().chain(&outputs).filter_map(|own| own.strip_prefix(stem));
        numbers.any(|number| number.parse::<usize>().is_ok())
    };
    let mut stem = "h".to_owned();
    while is_taken(&stem) {
        stem.push('_');
    }
    let mut names = (1..).map(|number: usize| format!("{stem}{number}"));
    let hidden = layers.iter().rev().skip(1).rev();
    hidden.map(|own| names.by_ref().take(own.units).collect()).chain([outputs.clone()]).collect()
}

impl Model {
    /// Each layer with its names and weights, if the model is one plain chain of layers.
    pub fn unit_layers(&self) -> Option<Vec<UnitLayer>> {
        let network = self.lone_chain().ok()?.dense()?;
        let (mut inputs, shape) = (self.encoder.feature_names(), self.shape_as_typed());
        let names = unit_names(&shape, &inputs, &self.target);
        let parts = zip(zip(network.layout().spans(), shape), zip(names, self.layers()?));
        let layers = parts.map(|((span, Layer { activation, .. }), (units, neurons))| {
            let own = network.absent().iter().filter(|at| span.weights.contains(at));
            let places = own.map(|at| at - span.weights.start);
            let absent =
                places.map(|at| (at / (span.inputs + 1), at % (span.inputs + 1))).collect();
            let inputs = std::mem::replace(&mut inputs, units.clone());
            UnitLayer { activation, inputs, units, neurons, absent }
        });
        Some(layers.collect())
    }

    /// Whether its hard limiters need a net input above 0 to fire.
    pub fn is_strict(&self) -> bool {
        self.members[0].dense().is_some_and(|network| network.layout().strict)
    }

    /// The columns `net_UNIT` and `out_UNIT` for each unit, from the first hidden one on.
    pub(super) fn unit_columns(&self, features: Rows) -> Result<Vec<Column>, Error> {
        let (member, shape) = (self.lone_chain()?, self.shape_as_typed());
        let Some(mut network) = member.dense().cloned() else { return Ok(Vec::new()) };
        network.set_output_activation(shape[shape.len() - 1].activation);
        let rows = Vec::from_iter(0..features.len());
        let scaled = member.input_scaling().scaled(features, &rows, |value| value);
        let mut layers = network.layer_values(Rows::new(&scaled, features.width())?)?;
        if let (Some(last), Activation::Linear) = (layers.last_mut(), self.output_activation()) {
            // As the weights are shown in the target's own units, so is their sum.
            let scaling = member.output_scaling();
            for values in [&mut last.nets, &mut last.outputs] {
                let scales = zip(&scaling.spread, &scaling.centre).cycle();
                zip(values, scales)
                    .for_each(|(own, (spread, centre))| *own = *own * spread + centre);
            }
        }
        let names = unit_names(&shape, &self.encoder.feature_names(), &self.target);
        let mut columns = Vec::new();
        for (layer, names) in zip(layers, names) {
            for (unit, name) in names.iter().enumerate() {
                columns.extend([("net", &layer.nets), ("out", &layer.outputs)].map(
                    |(what, all)| {
                        let own = all.iter().skip(unit).step_by(names.len());
                        Column::numbers(format!("{what}_{name}"), own.copied())
                    },
                ));
            }
        }
        Ok(columns)
    }

    pub(super) fn lone_chain(&self) -> Result<&Member, Error> {
        match &self.members[..] {
            [only] if only.dense().is_some() => Ok(only),
            _ => Err(message!(
                "{} needs one chain of layers, and this model is {}; train one with {} or {}",
                Setting::Layers,
                &self.origin.description,
                Setting::Hidden,
                Setting::Trainer
            )
            .into()),
        }
    }

    /// Its shape, in which a limiter that chooses between −1 and 1 gives those.
    fn shape_as_typed(&self) -> Vec<Layer> {
        let mut shape = self.shape();
        if let Some(last) = shape.last_mut()
            && last.activation == Activation::HardLimit
            && self.target.is_bipolar()
        {
            last.activation = Activation::Sign;
        }
        shape
    }
}
