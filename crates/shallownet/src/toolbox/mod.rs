//! Networks of MATLAB's shallow network toolbox, as models.
//!
//! A network is the record of its documented fields, such as `layers`, `IW` and `inputs`, whether
//! MATLAB saved it or the Octave package holds it.

mod body;
mod feedback;
mod processing;
mod value;
mod wiring;

pub use value::Value;

use shallownet_core::RadialOutput;
use shallownet_core::graph::Measure;

use crate::dynamic::Dynamics;
use crate::wording::printable;
use crate::{Activation, Body, Encoder, Model, Origin, ScaledNetwork, Target};
use feedback::Loop;
use processing::Port;
use wiring::Wiring;

/// Why a value cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum Error {
    #[error("{0} must be {1}")]
    Kind(String, &'static str),
    #[error("shallownet lacks the {0} '{name}'", name = printable(&format!("{:.80}", .1)))]
    Lacking(&'static str, String),
    #[error("shallownet lacks models of {0}")]
    Unsuited(&'static str),
    #[error("the network has no size yet; configure or train it first")]
    Unsized,
    #[error("expected {expected} different names, but found {found}")]
    Names { expected: usize, found: usize },
    #[error(transparent)]
    Engine(#[from] shallownet_core::Error),
    #[error(transparent)]
    Model(#[from] crate::Error),
}

/// The activation that a `transferFcn` names.
pub fn activation(name: &str) -> Result<Activation, Error> {
    Activation::named(name).ok_or_else(|| Error::Lacking("transferFcn", name.into()))
}

/// The measure that a `weightFcn` names.
pub fn measure(name: &str) -> Result<Measure, Error> {
    match name {
        "dotprod" => Ok(Measure::Product),
        "normprod" => Ok(Measure::NormalisedProduct),
        "dist" => Ok(Measure::Distance),
        "negdist" => Ok(Measure::NegativeDistance),
        _ => Err(Error::Lacking("weightFcn", name.into())),
    }
}

/// Whether a `netInputFcn` multiplies.
pub fn multiplies(name: &str) -> Result<bool, Error> {
    match name {
        "netsum" | "netprod" => Ok(name == "netprod"),
        _ => Err(Error::Lacking("netInputFcn", name.into())),
    }
}

/// A network's own fields, if `value` is one. The Octave package saves them one level down.
pub fn network_in(value: &Value) -> Option<&Value> {
    let fields = value.field("plan").and(value.field("p")).unwrap_or(value);
    let has = |name| fields.field(name).is_ok();
    ["IW", "LW", "b", "layers", "layerConnect"].into_iter().all(has).then_some(fields)
}

/// What a model's columns are called.
///
/// If the network feeds back its outputs, and the last inputs are named as the targets, the model
/// [feeds back](Model::feeds_back) too: it takes their measurements, and predicts those that it lacks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Names {
    /// One for each row of each input.
    pub inputs: Vec<String>,
    /// One for each row of each output.
    pub targets: Vec<String>,
}

/// A network that has been read and checked.
#[derive(Debug, Clone)]
pub struct Network {
    inputs: Vec<Port>,
    outputs: Vec<Port>,
    wiring: Wiring,
    feedback: Option<Loop>,
    origin: Origin,
}

impl Network {
    /// Reads the `fields` of a network of any release. `source` says where it is from.
    pub fn read(fields: &Value, source: &str) -> Result<Self, Error> {
        let inputs =
            fields.list("inputs")?.iter().map(Port::input).collect::<Result<Vec<_>, _>>()?;
        let wiring = Wiring::read(fields, &inputs)?;
        let ends = || wiring.layers.iter().enumerate().filter(|own| own.1.is_output);
        let outputs =
            ends().map(|(at, layer)| Port::output(fields.item("outputs", at)?, layer.units));
        let outputs = outputs.collect::<Result<Vec<_>, _>>()?;
        let feedback = match ends().collect::<Vec<_>>()[..] {
            [] => return Err(Error::Unsuited("a network with no output")),
            [(at, _)] => {
                Loop::find(fields.item("outputs", at)?, at, &wiring, (&inputs, &outputs[0]))
            }
            _ => None,
        };
        let text = |name| printable(fields.text(name).unwrap_or_default()).into_owned();
        let name = Some(text("name")).filter(|own| !own.is_empty());
        let origin = Origin {
            model: String::new(),
            trainer: text("trainFcn"),
            description: format!("{}, from {source}", name.as_deref().unwrap_or("A network")),
            rows: fields.field("internal").and_then(|own| own.count("rows")).unwrap_or(0),
            stop: None,
        };
        Ok(Self { inputs, outputs, wiring, feedback, origin })
    }

    /// The numbers of rows in its inputs and in its outputs.
    pub fn size(&self) -> [usize; 2] {
        [&self.inputs, &self.outputs].map(|ports| ports.iter().map(Port::size).sum())
    }

    /// The names of a table with no header, whose columns go by position.
    pub fn positions(&self) -> Names {
        let [inputs, outputs] = self.size();
        let count = inputs + self.feedback.as_ref().map_or(0, |own| own.added_inputs());
        let inputs: Vec<_> = (1..=count).map(|position| position.to_string()).collect();
        let targets = match (&self.feedback, outputs) {
            (Some(_), _) => inputs[count - outputs..].to_vec(),
            (None, 1) => vec!["y".to_owned()],
            (None, _) => (1..=outputs).map(|number| format!("y{number}")).collect(),
        };
        Names { inputs, targets }
    }

    /// Its model. If it `may_classify`, a network that picks one of its outputs gives that one's name.
    pub fn model(self, names: Names, may_classify: bool) -> Result<Model, Error> {
        let Self { mut inputs, outputs, mut wiring, feedback, origin } = self;
        let mut history = None;
        if let Some(feedback) = feedback.filter(|_| names.inputs.ends_with(&names.targets)) {
            history = Some(feedback.close_on_gaps(&mut wiring, &mut inputs)?);
        }
        for (names, ports) in [(&names.inputs, &inputs), (&names.targets, &outputs)] {
            let expected = ports.iter().map(Port::size).sum();
            let found = std::collections::HashSet::<&String>::from_iter(names).len();
            if expected == 0 {
                return Err(Error::Unsuited("a network with no input"));
            } else if found != expected || names.len() != expected {
                return Err(Error::Names { expected, found });
            }
        }
        let columns = inputs.iter().flat_map(Port::columns).zip(names.inputs);
        let columns = columns.map(|(input, name)| crate::Input { name, ..input }).collect();
        let (network, delays) = body::assemble(wiring, &inputs, &outputs)?;
        let (kind, chooses) = kind(&network);
        let target = if may_classify && chooses && names.targets.len() > 1 {
            Target::OneHot { columns: names.targets }
        } else {
            Target::Numbers { columns: names.targets }
        };
        let dynamics = history.map(|rows| Dynamics::untried(rows, target.width()));
        let (encoder, origin) =
            (Encoder { inputs: columns, delays }, Origin { model: kind.into(), ..origin });
        Ok(Model { dynamics, ..Model::from_scaled_network(encoder, target, network, origin)? })
    }
}

/// The kind of model that a network makes, and whether its outputs, as they are, pick a class.
fn kind(ScaledNetwork { body, outputs, .. }: &ScaledNetwork) -> (&'static str, bool) {
    let shares = body.output_activation() == Activation::Softmax;
    let (kind, chooses) = match body {
        Body::Radial(network) => ("rbf", network.output() == RadialOutput::Classes),
        Body::Prototypes(_) => ("lvq", true),
        Body::Dense(network) if network.layout().layers.len() > 1 => ("mlp", shares),
        Body::Dense(_) if body.output_activation().is_step() => ("perceptron", false),
        Body::Dense(_) => ("adaline", shares),
        _ => ("graph", shares),
    };
    (kind, chooses && outputs.is_identity())
}
