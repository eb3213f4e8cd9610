//! What a fit gives back.

use serde::ser::{Serialize, SerializeMap, Serializer};
use shallownet_core::{Run, Stop};

use super::{Obstacle, Snapshot, Unseen};
use crate::wording::count;
use crate::{Model, ModelKind, Score};

/// A model, and the account of its training. It serialises to what `train --json` prints.
#[derive(Debug, Clone)]
pub struct Fit {
    /// The model.
    pub model: Model,
    /// Each column that is neither input nor target, and why.
    pub ignored: Vec<(String, String)>,
    /// The training of the model's network, or for a blend of one network of its largest part.
    pub run: Run,
    /// Up to 200 moments in the training of the model's first network, if it has one or two inputs.
    pub replay: Vec<Snapshot>,
    /// The model's score on its own training rows, or on a sample of them if there are very many.
    pub train: Score,
    /// The number of rows that it learnt from: not those left out as suspects, or that lack a history.
    pub fitted_rows: usize,
    /// The score on held-out rows, if there were any.
    pub unseen: Option<Unseen>,
    /// The rows whose targets look like slips, counted from 1. The default model is trained without
    /// them; a named method is not.
    pub suspects: Vec<usize>,
    /// Why a perceptron still errs, if it does.
    pub obstacle: Option<Obstacle>,
    /// What was guessed, left out or found odd.
    pub notes: Vec<String>,
}

impl Fit {
    /// How many weights the data determined, under Bayesian regularisation.
    pub fn effective_parameters(&self) -> Option<f64> {
        self.run.history.last()?.diagnostics.effective_parameters
    }

    /// The rows behind [`Fit::train`], such as "200 training rows" or "200 sampled training rows".
    pub fn scored_rows(&self) -> String {
        let is_sample = self.train.rows() < self.fitted_rows;
        count(self.train.rows(), if is_sample { "sampled training row" } else { "training row" })
    }

    /// Such as "after 3 epochs: no training errors remain".
    pub fn why_stopped(&self) -> String {
        let (run, epochs) = (&self.run, count(self.run.epochs(), "epoch"));
        let kept = if run.kept_epoch < run.epochs() {
            format!("; kept the weights of epoch {}", run.kept_epoch)
        } else {
            String::new()
        };
        let reason = match run.stop {
            Stop::Converged => "no training errors remain",
            Stop::Inseparable => "errors remain, and always will",
            Stop::Goal => "the goal is met",
            Stop::Epochs if self.model.origin().model == ModelKind::Auto.name() => {
                "that is the plan at this --effort"
            }
            Stop::Epochs => "that is the limit (--epochs)",
            Stop::Validation => "held-out rows stopped improving",
            Stop::Plateau => "the error stopped falling",
            Stop::Gradient => "the error is at a minimum",
            Stop::Damping => "no step lowers the error any more",
            Stop::Interrupted => "interrupted; this is the best model so far",
        };
        format!("after {epochs}: {reason}{kept}")
    }
}

/// Pairs that serialise as an object, in their order.
struct Named<'a, T>(&'a [(String, T)]);

impl<T: Serialize> Serialize for Named<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl Serialize for Fit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.model.describe_into(&mut map)?;
        map.serialize_entry("ignored", &Named(&self.ignored))?;
        map.serialize_entry("epochs", &self.run.epochs())?;
        if let Some(count) = self.effective_parameters() {
            map.serialize_entry("effective_parameters", &count)?;
        }
        map.serialize_entry("train", &self.train)?;
        map.serialize_entry("unseen", &self.unseen)?;
        map.serialize_entry("finding", &self.finding())?;
        map.serialize_entry("suspects", &self.suspects)?;
        map.serialize_entry(
            "importance",
            &self.unseen.as_ref().map(|unseen| Named(&unseen.importance)),
        )?;
        match &self.obstacle {
            Some(Obstacle::Inseparable { witness, .. }) => {
                map.serialize_entry("separable", &false)?;
                map.serialize_entry("witness", witness)?;
            }
            Some(Obstacle::Slow { mistake_bound }) => {
                map.serialize_entry("separable", &true)?;
                map.serialize_entry("mistake_bound", mistake_bound)?;
            }
            Some(Obstacle::Unknown) => map.serialize_entry("separable", &())?,
            None => {}
        }
        map.serialize_entry("notes", &self.notes)?;
        map.end()
    }
}

impl Model {
    /// What the model is, without a network's hidden weights: what `inspect --json` prints.
    pub fn description(&self) -> impl Serialize {
        struct Description<'a>(&'a Model);
        impl Serialize for Description<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let mut map = serializer.serialize_map(None)?;
                self.0.describe_into(&mut map)?;
                map.serialize_entry("columns", &self.0.encoder.inputs)?;
                map.end()
            }
        }
        Description(self)
    }

    fn describe_into<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let inputs: Vec<&str> =
            self.encoder.inputs.iter().map(|input| input.name.as_str()).collect();
        map.serialize_entry("rows", &self.origin.rows)?;
        map.serialize_entry("inputs", &inputs)?;
        map.serialize_entry("targets", &self.target.columns())?;
        map.serialize_entry("task", &self.target.task())?;
        map.serialize_entry("classes", &self.target.classes())?;
        map.serialize_entry("model", &self.origin.model)?;
        map.serialize_entry("trainer", &self.origin.trainer)?;
        map.serialize_entry("description", &self.origin.description)?;
        map.serialize_entry("members", &self.members.len())?;
        map.serialize_entry("parameters", &self.parameters())?;
        map.serialize_entry("stop", &self.origin.stop)?;
        if !self.bounds.is_empty() {
            map.serialize_entry("bounds", &self.bounds)?;
        }
        if let Some((class, probability)) = self.positive_threshold() {
            map.serialize_entry("positive", class)?;
            map.serialize_entry("threshold", &probability)?;
        }
        map.serialize_entry("provenance", &self.provenance)?;
        if let Some(neurons) = self.neurons() {
            map.serialize_entry("features", &self.encoder.feature_names())?;
            map.serialize_entry("weights", &neurons.weights)?;
            map.serialize_entry("bias", &neurons.bias)?;
        }
        Ok(())
    }
}
