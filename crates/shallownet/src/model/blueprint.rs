//! A network written out by hand, and the model that is built from it.

use std::collections::HashSet;
use std::io::Read;

use serde::Deserialize;
use shallownet_core::{Activation, Layout, Network};

use super::{Model, Origin};
use crate::limits::MAX_VALUE;
use crate::table::label_key;
use crate::wording::count;
use crate::{Domain, Encoder, Error, Flag, Input, Target};

pub(super) const NO_TRAINER: &str = "none";
const MOST_BYTES: u64 = 16 << 20;

/// The names, layers and weights of a network.
///
/// ```
/// use shallownet::{Blueprint, Rows};
///
/// let xor = Blueprint::from_toml(
///     r#"inputs = ["a", "b"]
///     outputs = ["y"]
///     layers = [
///         { activation = "hardlim", weights = [[1, 1], [1, 1]], bias = [-0.5, -1.5] },
///         { activation = "hardlim", weights = [[1, -1]], bias = [-0.5] },
///     ]"#,
/// )?;
/// let corners = [0., 0., 0., 1., 1., 0., 1., 1.];
/// assert_eq!(xor.build()?.outputs(Rows::new(&corners, 2)?)?, [0., 1., 1., 0.]);
/// # Ok::<(), shallownet::Error>(())
/// ```
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blueprint {
    inputs: Vec<String>,
    outputs: Vec<String>,
    /// The classes of the one column in `outputs`.
    classes: Option<Vec<String>>,
    #[serde(default)]
    strict: bool,
    layers: Vec<GivenLayer>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct GivenLayer {
    activation: String,
    weights: Vec<Vec<Weight>>,
    bias: Option<Vec<Weight>>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "a weight must be a number, or \"absent\" for no link")]
enum Weight {
    Number(f64),
    Absent(Absent),
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Absent {
    Absent,
}

impl Blueprint {
    /// Reads the text of a network's file.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        toml::from_str(text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start));
            let line = before.filter(|own| !own.is_empty()).map(|own| own.split('\n').count());
            let place = line.map_or(String::new(), |line| format!("line {line}: "));
            Error::Blueprint(format!("{place}{}", error.message()))
        })
    }

    /// Reads a network's file, of up to 16 MB.
    pub fn read(file: impl Read) -> Result<Self, Error> {
        let text = std::io::read_to_string(file.take(MOST_BYTES + 1))
            .map_err(|cause| Error::Blueprint(format!("cannot read it as UTF-8 text: {cause}")))?;
        require(text.len() as u64 <= MOST_BYTES, || format!("it is over {} MB", MOST_BYTES >> 20))?;
        Self::from_toml(&text)
    }

    /// The model. Its outputs are classes if the last layer is of limiters or a softmax, or if
    /// classes are named, and otherwise numbers.
    pub fn build(&self) -> Result<Model, Error> {
        let mut seen = HashSet::new();
        let mut names = self.inputs.iter().chain(&self.outputs);
        if let Some(name) =
            names.find(|name| name.trim().is_empty() || !seen.insert(label_key(name)))
        {
            return Err(Error::Blueprint(format!(
                "each input and output needs a name of its own, which {name:?} is not"
            )));
        }
        let mut network = self.network()?;
        let target = self.target(network.layout())?;
        if network.layout().output_activation() == Activation::Sign {
            // A model's outputs say which class it is, and its classes are −1 and 1.
            network.set_output_activation(Activation::HardLimit);
        }
        let input = |name| Input { values: Domain::ANY_NUMBER, ..Input::number(name, 0.0, 0.0) };
        let encoder = Encoder { inputs: self.inputs.iter().map(input).collect(), delays: 0 };
        let origin = Origin {
            model: String::new(),
            trainer: NO_TRAINER.to_owned(),
            description: format!("a {} network of given weights", network.layout()),
            rows: 0,
            stop: None,
        };
        let mut model = Model::from_network(encoder, target, network, origin)?;
        model.origin.model = model.plain_kind().to_string();
        Ok(model)
    }

    fn network(&self) -> Result<Network, Error> {
        let (mut layout, mut given) = (Layout::new(self.inputs.len(), []), Vec::new());
        layout.strict = self.strict;
        for (GivenLayer { activation, weights, bias }, number) in self.layers.iter().zip(1..) {
            let activation = Activation::named(&activation.to_lowercase()).ok_or_else(|| {
                Error::Blueprint(format!(
                    "layer {number}: {activation:?} is no activation; use one such as hardlim, hardlims, linear, logistic, tanh, relu or softmax"
                ))
            })?;
            let fed = layout.layers.last().map_or(layout.inputs, |before| before.units);
            let absent = vec![Weight::Absent(Absent::Absent); weights.len()];
            let bias = bias.as_ref().unwrap_or(&absent);
            require(bias.len() == weights.len(), || {
                let (units, biases) = (count(weights.len(), "unit"), count(bias.len(), "bias"));
                format!(
                    "layer {number} has weights for {units}, and {biases}; give one list and one bias for each unit"
                )
            })?;
            for ((own, bias), unit) in weights.iter().zip(bias).zip(1..) {
                require(own.len() == fed, || {
                    let (has, feed) = (
                        count(own.len(), "weight"),
                        if number == 1 { "input" } else { "unit of the layer before" },
                    );
                    format!(
                        "layer {number}, unit {unit} has {has}, and needs {fed}: one for each {feed}"
                    )
                })?;
                given.extend(own.iter().chain([bias]).map(|&weight| match weight {
                    Weight::Number(weight) => Some(weight),
                    Weight::Absent(_) => None,
                }));
            }
            layout.layers.push(shallownet_core::Layer { units: weights.len(), activation });
        }
        let are_sound = given.iter().flatten().all(|weight| weight.abs() <= MAX_VALUE);
        require(are_sound, || format!("weights must be numbers within ±{MAX_VALUE:e}"))?;
        let mut network =
            Network::new(layout, given.iter().map(|own| own.unwrap_or(0.0)).collect())?;
        network.cut((0..given.len()).filter(|&at| given[at].is_none()))?;
        Ok(network)
    }

    fn target(&self, layout: &Layout) -> Result<Target, Error> {
        use Activation::*;
        let (output, columns) = (layout.output_activation(), self.outputs.clone());
        let labels = [if output == Sign { "-1" } else { "0" }, "1"].map(str::to_owned);
        let target = match (&self.classes, &self.outputs[..]) {
            (Some(classes), [column]) => {
                let decides = output.is_threshold() || output == Logistic || classes.len() > 2;
                require(decides, || {
                    "two classes need one hardlim, hardlims or logistic output".into()
                })?;
                Target::Class { column: column.clone(), classes: classes.clone() }
            }
            (Some(_), _) => {
                let fault = "classes are those of one column; name only that in outputs";
                return Err(Error::Blueprint(fault.into()));
            }
            (None, [column]) if output.is_threshold() => {
                Target::Class { column: column.clone(), classes: labels.into() }
            }
            _ if output.is_threshold() => {
                let flag = |name| Flag { name, labels: labels.clone() };
                Target::Flags { columns: columns.into_iter().map(flag).collect() }
            }
            _ if matches!(output, Softmax | Compete) => Target::OneHot { columns },
            _ => Target::Numbers { columns },
        };
        require(target.width() == layout.outputs(), || {
            let units = count(layout.outputs(), "unit");
            format!("the last layer has {units}, and the outputs call for {}", target.width())
        })?;
        Ok(target)
    }
}

fn require(holds: bool, problem: impl FnOnce() -> String) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Blueprint(problem())) }
}
