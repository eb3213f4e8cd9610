//! A whole model: from a table's raw columns to predictions in the targets' own terms.

mod blueprint;
mod body;
mod bounds;
mod curve;
mod decision;
mod evaluate;
mod examples;
mod file;
mod float;
mod footprint;
mod gradient;
mod intervals;
mod lowering;
mod member;
mod net_inputs;
mod notes;
pub mod operations;
mod output;
mod predict;
mod predictions;
mod provenance;
mod scaling;
mod summary;
mod units;

pub use blueprint::Blueprint;
pub use body::Body;
pub use bounds::Bounds;
pub use curve::Curve;
pub(crate) use decision::Decision;
pub use evaluate::Evaluation;
pub use examples::Examples;
pub(crate) use file::parse_versioned;
pub use file::{FORMAT_VERSION, FileError, read_limited};
pub use float::Float;
pub(crate) use footprint::{Footprint, cells_at};
pub(crate) use gradient::Differentiable;
pub(crate) use intervals::Intervals;
pub(crate) use member::{
    Logarithm, Member, advance, initial_state, mean_outputs, write_mean_outputs,
};
pub use notes::Notes;
pub(crate) use notes::add_note;
pub(crate) use output::Output;
pub use predict::{Inputs, Predictor, Question};
pub use predictions::Predictions;
pub(crate) use provenance::table_hash;
pub use provenance::{Provenance, RecordedScore};
pub(crate) use scaling::Scaler;
pub use scaling::Scaling;
pub(crate) use summary::{Marginal, Posterior, Relation, Summary, Tie};
pub use units::UnitLayer;
pub(crate) use units::unit_names;

use serde::{Deserialize, Serialize};
use shallownet_core::{Activation, Layer, Precision, Rows, Stop};

use crate::error::check_size;
use crate::table::Notation;
use crate::{Encoder, Error, Kind, ModelKind, Table, Target};

/// A trained model. It never changes, and threads can share it.
///
/// Its outputs are the weighted mean of its members' outputs, each member being a network with its
/// own scaling, held within any bounds.
#[derive(Debug, Clone, PartialEq)]
pub struct Model {
    pub(crate) encoder: Encoder,
    pub(crate) target: Target,
    pub(crate) members: Vec<Member>,
    /// For each target, or for none.
    pub(crate) bounds: Vec<Bounds>,
    pub(crate) decision: Decision,
    pub(crate) intervals: Option<Intervals>,
    pub(crate) footprint: Option<Footprint>,
    pub(crate) summary: Option<Summary>,
    pub(crate) dynamics: Option<crate::dynamic::Dynamics>,
    pub(crate) origin: Origin,
    pub(crate) provenance: Option<Provenance>,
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

/// A network that stands between a scaling of the features and one of the outputs.
#[derive(Debug, Clone, PartialEq)]
pub struct ScaledNetwork {
    /// How features become the network's inputs.
    pub inputs: Scaling,
    /// The network.
    pub body: Body,
    /// Its output y stands for y × spread + centre.
    pub outputs: Scaling,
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
        network: impl Into<Body>,
        origin: Origin,
    ) -> Result<Self, Error> {
        let body = network.into();
        let (inputs, outputs) = (Scaling::none(body.size()[0]), Scaling::none(target.width()));
        let network = ScaledNetwork { inputs, body, outputs };
        Self::from_scaled_network(encoder, target, network, origin)
    }

    /// Wraps a network that stands between a scaling of the features and one of the outputs.
    pub fn from_scaled_network(
        encoder: Encoder,
        target: Target,
        ScaledNetwork { inputs, body, outputs }: ScaledNetwork,
        origin: Origin,
    ) -> Result<Self, Error> {
        let model = Self::bare(encoder, target, vec![Member::new(inputs, body, outputs)], origin);
        model.check().map_err(|problem| Error::Setting(problem.into()))?;
        Ok(model)
    }

    pub(crate) fn bare(
        encoder: Encoder,
        target: Target,
        members: Vec<Member>,
        origin: Origin,
    ) -> Self {
        Self {
            encoder,
            target,
            members,
            bounds: Vec::new(),
            decision: Decision::default(),
            intervals: None,
            footprint: None,
            summary: None,
            dynamics: None,
            origin,
            provenance: None,
            notation: Notation::default(),
        }
    }

    /// The columns that it takes.
    pub fn encoder(&self) -> &Encoder {
        &self.encoder
    }

    /// What it predicts.
    pub fn target(&self) -> &Target {
        &self.target
    }

    /// What each of its networks computes. There is at least one, and the model's outputs are the
    /// weighted mean of theirs, held within [`Model::bounds`].
    pub fn computations(&self) -> impl Iterator<Item = operations::Computation> {
        self.members.iter().map(Member::computation)
    }

    /// The number of networks whose outputs it averages.
    pub fn network_count(&self) -> usize {
        self.members.len()
    }

    /// The units and the activation of each layer of its first network.
    pub fn shape(&self) -> Vec<Layer> {
        self.members[0].shape()
    }

    /// The activation of the last layer of its first network.
    pub fn output_activation(&self) -> Activation {
        self.members[0].body.output_activation()
    }

    /// The arithmetic behind its outputs. Networks are blended in double precision.
    pub fn precision(&self) -> Precision {
        if let [only] = &self.members[..] { only.body.precision() } else { Precision::Double }
    }

    /// Whether a row's prediction depends on the rows before it.
    pub fn is_dynamic(&self) -> bool {
        self.encoder.delays > 0
            || self.members.iter().any(|own| !own.body.initial_state().is_empty())
    }

    /// Whether any network sees the features otherwise than as they are.
    pub fn scales_inputs(&self) -> bool {
        self.members.iter().any(|member| !member.input_scaling().is_identity())
    }

    /// Each layer's weights in raw units, if the model is one plain chain of layers.
    pub fn layers(&self) -> Option<Vec<Neurons>> {
        let [member] = &self.members[..] else { return None };
        member.computation().layers()
    }

    /// How it came to be.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// The record of its fit. A model that was built by hand, or saved in format 1, has none.
    pub fn provenance(&self) -> Option<&Provenance> {
        self.provenance.as_ref()
    }

    /// The limits of each target, or nothing if none has any.
    pub fn bounds(&self) -> &[Bounds] {
        &self.bounds
    }

    /// The output from which the later of two classes, or of a target's two values, is chosen.
    pub fn threshold(&self) -> f64 {
        self.decision.threshold.unwrap_or(0.5)
    }

    /// If a threshold was set for some recall, the class that is looked for and the probability from
    /// which it is chosen.
    pub fn positive_threshold(&self) -> Option<(&str, f64)> {
        let (class, later) = (self.decision.positive?, self.decision.threshold?);
        Some((&self.target.classes()?[class], if class == 1 { later } else { 1.0 - later }))
    }

    /// As [`Target::choose`], but at the model's own [`Model::threshold`].
    pub fn choose(&self, outputs: &[f64]) -> usize {
        self.decision.choose(outputs)
    }

    /// For each quantity, a range that holds most of its training values, if the model shows one.
    pub fn typical_targets(&self) -> Vec<(f64, f64)> {
        let member = &self.members[0];
        let Scaling { centre, spread, .. } = member.output_scaling();
        let ends = |at: usize| {
            let undo = |value| member.logarithm().map_or(value, |all| all[at].undo(value));
            (undo(centre[at] - 2.0 * spread[at]), undo(centre[at] + 2.0 * spread[at]))
        };
        let count = if member.output_scaling().is_identity() { 0 } else { centre.len() };
        (0..count).map(ends).collect()
    }

    /// How the training table's file spelt its values.
    pub fn notation(&self) -> &Notation {
        &self.notation
    }

    /// The number of weights and biases behind a prediction.
    pub fn parameters(&self) -> usize {
        self.members.iter().map(Member::parameters).sum()
    }

    /// Whether its outputs are the probabilities of classes.
    pub fn gives_probabilities(&self) -> bool {
        // A logistic unit for each of several classes gives no shares of a whole.
        let are_rivals = self.target.classes().is_some() && self.target.width() > 1;
        self.target.task() == crate::Task::Classify
            && match self.output_activation() {
                Activation::Logistic => !are_rivals,
                activation => activation == Activation::Softmax,
            }
    }

    /// Whether it may have learnt from rows. If not, its weights were given.
    pub fn was_trained(&self) -> bool {
        self.origin.trainer != blueprint::NO_TRAINER
    }

    /// Whether all its networks are chains of layers, whose training can go on.
    pub(crate) fn is_dense(&self) -> bool {
        self.members.iter().all(|member| member.dense().is_some())
    }

    /// The kind of plain network that its layers make.
    pub(crate) fn plain_kind(&self) -> ModelKind {
        match (self.origin.model.parse(), &self.shape()[..]) {
            (Ok(kind @ (ModelKind::Perceptron | ModelKind::Adaline | ModelKind::Mlp)), _) => kind,
            (_, [_]) if self.members.len() > 1 => ModelKind::Mlp,
            (_, [only]) if only.activation.is_step() => ModelKind::Perceptron,
            (_, [only]) if only.activation == Activation::Linear => ModelKind::Adaline,
            _ => ModelKind::Mlp,
        }
    }

    /// The name and kind of each input and target, for reading a file as the model knows it.
    pub fn kinds(&self) -> Vec<(String, Kind)> {
        let targets = if self.feeds_back() { Vec::new() } else { self.target.kinds() };
        [self.encoder.kinds(), targets].concat()
    }

    /// The weights in raw units, if the model is a single layer.
    pub fn neurons(&self) -> Option<Neurons> {
        (self.shape().len() == 1).then(|| self.layers()?.pop())?
    }

    /// Predicts every row of `table`, finding columns by name.
    pub fn predict(&self, table: &Table) -> Result<Predictions<'_>, Error> {
        self.predictor().predict(table)
    }

    /// The outputs for rows of unscaled features, row after row. For a model trained from arrays
    /// the features are simply the columns. NaN is a gap. A network that remembers takes them in
    /// order, from its initial state; to go on from one call to the next, use a [`Predictor`].
    pub fn outputs(&self, features: Rows) -> Result<Vec<f64>, Error> {
        let mut outputs = vec![0.0; features.len() * self.target.width()];
        self.write_outputs(features, &mut outputs).map(|()| outputs)
    }

    /// As [`Model::outputs`], into `outputs`, which has a place for each output of each row. It
    /// makes no notes, so it is the quickest way to predict one row at a time.
    pub fn write_outputs<T: Float>(&self, features: Rows, outputs: &mut [T]) -> Result<(), Error> {
        check_size("columns", self.features(), features.width())?;
        check_size("places for outputs", features.len() * self.target.width(), outputs.len())?;
        write_mean_outputs(&self.members, features, outputs)?;
        Bounds::hold_all(&self.bounds, outputs);
        Ok(())
    }

    /// [`Encoder::width`], without the counting.
    fn features(&self) -> usize {
        self.members[0].input_scaling().centre.len()
    }

    /// Whether the parts agree with one another, on which prediction relies.
    fn check(&self) -> Result<(), &'static str> {
        let (features, outputs) = (self.encoder.width(), self.target.width());
        let shares: f64 = self.members.iter().map(|member| member.share).sum();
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
        } else if !self.dynamics.as_ref().is_none_or(|own| {
            own.is_consistent(&self.encoder, &self.target.columns())
                && self.target.task() == crate::Task::Regress
        }) {
            Err("the dynamics do not match the inputs and the targets")
        } else if !self.footprint.as_ref().is_none_or(|own| own.is_consistent(features)) {
            Err("the footprint does not match the inputs")
        } else if !self.summary.as_ref().is_none_or(|own| own.is_consistent(self)) {
            Err("the summary does not match the inputs")
        } else if !self.decision.is_consistent(&self.target)
            || self.decision.threshold.is_some() && !self.gives_probabilities()
        {
            Err("the threshold or the positive class does not suit the target")
        } else if !self.bounds.is_empty()
            && (self.bounds.len() != outputs
                || self.target.task() != crate::Task::Regress
                || !self.bounds.iter().all(|bounds| bounds.are_sound()))
        {
            Err("the bounds do not suit the targets")
        } else {
            Ok(())
        }
    }
}
