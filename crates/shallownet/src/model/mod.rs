//! A whole model: from a table's raw columns to predictions in the targets' own terms.

mod evaluate;
mod examples;
mod file;
mod intervals;
mod member;
mod net_inputs;
mod predict;
mod scaling;

pub use evaluate::Evaluation;
pub use examples::Examples;
pub use file::{FORMAT_VERSION, FileError};
pub(crate) use file::{parse_versioned, read_limited};
pub(crate) use intervals::Intervals;
pub use member::Member;
pub(crate) use member::{mean_outputs, write_mean_outputs};
pub use predict::{Predictions, Predictor};
pub use scaling::Scaling;
pub(crate) use scaling::Spread;

use serde::{Deserialize, Serialize};
use shallownet_core::{Activation, Network, Rows, Stop};

use crate::error::check_size;
use crate::table::Notation;
use crate::{Encoder, Error, Kind, Table, Target};

/// A trained model. It never changes, and threads can share it.
///
/// Its outputs are the weighted mean of its members' outputs, each member being a network with its
/// own scaling.
#[derive(Debug, Clone, PartialEq)]
pub struct Model {
    pub(crate) encoder: Encoder,
    pub(crate) target: Target,
    pub(crate) members: Vec<Member>,
    pub(crate) intervals: Option<Intervals>,
    pub(crate) origin: Origin,
    pub(crate) notation: Notation,
}

/// How a model came to be.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// Its kind, such as `auto`, `perceptron`, `adaline` or `mlp`.
    pub model: String,
    /// The method that made it, or for a blend the method of its largest part.
    pub trainer: String,
    /// What it is, in a line.
    pub description: String,
    /// The number of rows that it was made from.
    pub rows: usize,
    /// Why training ended, if it was trained.
    pub stop: Option<Stop>,
}

/// A layer's weights in raw units: each net input is weights · features + bias.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Neurons {
    /// A list for each neuron, in the order of [`Encoder::feature_names`].
    pub weights: Vec<Vec<f64>>,
    /// A number for each neuron.
    pub bias: Vec<f64>,
}

impl Model {
    /// Wraps a network that takes unscaled features and gives the target's outputs directly.
    pub fn from_network(
        encoder: Encoder,
        target: Target,
        network: Network,
        origin: Origin,
    ) -> Result<Self, Error> {
        let layout = network.layout();
        let (inputs, outputs) = (Scaling::none(layout.inputs), Scaling::none(layout.outputs()));
        Self::from_scaled_network(encoder, target, (inputs, network, outputs), origin)
    }

    /// Wraps a network that stands between a scaling of the features and one of the outputs.
    pub fn from_scaled_network(
        encoder: Encoder,
        target: Target,
        (inputs, network, outputs): (Scaling, Network, Scaling),
        origin: Origin,
    ) -> Result<Self, Error> {
        let model = Self {
            encoder,
            target,
            members: vec![Member::new(inputs, network, outputs)],
            intervals: None,
            notation: Notation::default(),
            origin,
        };
        model.check().map_err(|problem| Error::Setting(problem.to_owned()))?;
        Ok(model)
    }

    /// The columns that it takes.
    pub fn encoder(&self) -> &Encoder {
        &self.encoder
    }

    /// What it predicts.
    pub fn target(&self) -> &Target {
        &self.target
    }

    /// Its networks. There is at least one.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// How it came to be.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// How the training table's file spelt its values.
    pub fn notation(&self) -> &Notation {
        &self.notation
    }

    /// The labels of each input of categories, and then the classes.
    pub fn vocabularies(&self) -> impl Iterator<Item = &[String]> {
        let categories = self.encoder.inputs.iter().filter_map(|input| match &input.values {
            crate::Domain::Category { categories } => Some(&categories[..]),
            _ => None,
        });
        categories.chain(self.target.classes())
    }

    /// The number of weights and biases behind a prediction.
    pub fn parameters(&self) -> usize {
        self.members.iter().map(|member| member.network().weights().len()).sum()
    }

    /// Whether its outputs are the probabilities of classes.
    pub fn gives_probabilities(&self) -> bool {
        let activation = self.members[0].network().layout().output_activation();
        self.target.task() == crate::Task::Classify
            && matches!(activation, Activation::Logistic | Activation::Softmax)
    }

    /// The name and kind of each input and target, for reading a file as the model knows it.
    pub fn kinds(&self) -> Vec<(String, Kind)> {
        [self.encoder.kinds(), self.target.kinds()].concat()
    }

    /// The weights in raw units, if the model is a single layer.
    pub fn neurons(&self) -> Option<Neurons> {
        let [member] = &self.members[..] else { return None };
        member.network().layout().is_single_layer().then(|| member.layers()?.pop())?
    }

    /// Predicts every row of `table`, finding columns by name.
    pub fn predict(&self, table: &Table) -> Result<Predictions<'_>, Error> {
        self.predictor().predict(table)
    }

    /// The outputs for rows of unscaled features, row after row. For a model trained from arrays
    /// the features are simply the columns. NaN is a gap.
    pub fn outputs(&self, features: Rows) -> Result<Vec<f64>, Error> {
        self.check_features(features)?;
        mean_outputs(&self.members, features)
    }

    /// As [`Model::outputs`], into `outputs`, which has a place for each output of each row. This is
    /// the quickest way to predict one row at a time.
    pub fn write_outputs(&self, features: Rows, outputs: &mut [f64]) -> Result<(), Error> {
        self.check_features(features)?;
        check_size("places for outputs", features.len() * self.target.width(), outputs.len())?;
        write_mean_outputs(&self.members, features, outputs)
    }

    fn check_features(&self, features: Rows) -> Result<(), Error> {
        check_size("columns", self.members[0].input_scaling().centre.len(), features.width())
    }

    /// Whether the parts agree with one another, on which prediction relies.
    fn check(&self) -> Result<(), &'static str> {
        let (features, outputs) = (self.encoder.width(), self.target.width());
        let shares: f64 = self.members.iter().map(Member::share).sum();
        let distinct = |names: Vec<&str>| {
            names.iter().collect::<std::collections::HashSet<_>>().len() == names.len()
        };
        let classes = self
            .target
            .classes()
            .map(|classes| classes.iter().map(String::as_str).collect::<Vec<_>>());
        if self.encoder.check_width().is_err()
            || !self.encoder.inputs.iter().all(crate::Input::is_consistent)
        {
            Err("an input's features do not suit it")
        } else if classes.is_some_and(|classes| classes.len() < 2 || !distinct(classes))
            || !distinct(self.target.columns())
        {
            Err("the classes are too few, or a name is repeated")
        } else if !self.members.iter().all(|member| member.is_consistent(features, outputs)) {
            Err("a network's size does not match the inputs and the targets")
        } else if (shares - 1.0).abs() > 1e-6 {
            Err("the networks' shares do not sum to 1")
        } else if !self
            .intervals
            .as_ref()
            .is_none_or(|intervals| intervals.is_consistent(features, &self.target))
        {
            Err("the intervals do not match the inputs and the targets")
        } else {
            Ok(())
        }
    }
}
