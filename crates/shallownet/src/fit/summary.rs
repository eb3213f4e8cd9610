//! What a fit gives back.

use serde_json::{Value, json};
use shallownet_core::{Run, Stop};

use super::trace::Step;
use super::{Obstacle, Snapshot, Unseen};
use crate::wording::count;
use crate::{Convergence, Message, Model, ModelKind, Score, Setting, Spelling, message};

const MOST_LISTED_WEIGHTS: usize = 1000;

/// A model, and the account of its training.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Fit {
    /// The model.
    pub model: Model,
    /// Each column that is neither input nor target, and why.
    pub ignored: Vec<(String, Message)>,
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
    /// In its place for a dynamic model, the runs over held-out rows.
    pub runs: Option<crate::Runs>,
    /// The rows whose targets look like slips, counted from 1. The default model is trained without
    /// them; a named method is not.
    pub suspects: Vec<usize>,
    /// Why a perceptron still errs, if it does.
    pub obstacle: Option<Obstacle>,
    /// The corrections of a lone perceptron beside the theorem's bound, if the table is small and
    /// a plane parts it.
    pub convergence: Option<Convergence>,
    /// Its steps, if the recipe asked for them.
    pub trace: Vec<Step>,
    /// What was guessed, left out or found odd.
    pub notes: Vec<Message>,
}

impl Fit {
    /// How many weights the data determined, under Bayesian regularisation.
    pub fn effective_parameters(&self) -> Option<f64> {
        self.run.history.last()?.diagnostics.effective_parameters
    }

    /// Whether [`Fit::train`] is from a sample of the rows.
    pub fn is_train_sampled(&self) -> bool {
        self.train.rows() < self.fitted_rows
    }

    /// The rows behind [`Fit::train`], such as "200 training rows" or "200 sampled training rows".
    pub fn scored_rows(&self) -> String {
        count(
            self.train.rows(),
            if self.is_train_sampled() { "sampled training row" } else { "training row" },
        )
    }

    /// Whether there is anything to say of epochs. A radial network is solved, not trained, and so
    /// is the default model's line or guess.
    pub fn ran_by_epochs(&self) -> bool {
        self.run.epochs() > 1
            || self.model.origin().model != ModelKind::Auto.name() && !self.run.history.is_empty()
            || self.run.stop == Stop::Interrupted
    }

    /// Such as "after 3 epochs: no training errors remain".
    pub fn why_stopped(&self) -> Message {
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
                return message!(
                    "after {epochs}: that is the plan at this {}{kept}",
                    Setting::Effort
                );
            }
            Stop::Epochs => {
                return message!("after {epochs}: that is the limit ({}){kept}", Setting::Epochs);
            }
            Stop::Validation => "held-out rows stopped improving",
            Stop::Plateau => "the error stopped falling",
            Stop::Gradient => "the error is at a minimum",
            Stop::Damping => "no step lowers the error any more",
            Stop::Interrupted => "interrupted; this is the best model so far",
        };
        message!("after {epochs}: {reason}{kept}")
    }

    /// The model's description and the account of its training, as a JSON object.
    pub fn summary(&self, spelling: Spelling) -> Value {
        let mut all = self.model.outline();
        all["ignored"] =
            self.ignored.iter().map(|(name, why)| (name, spelling.spell(why))).collect();
        all["epochs"] = json!(self.run.epochs());
        if let Some(count) = self.effective_parameters() {
            all["effective_parameters"] = json!(count);
        }
        all["train"] = json!(self.train);
        if self.is_train_sampled() {
            all["train"]["sampled"] = json!(true);
        }
        all["unseen"] = json!(self.unseen);
        if let Some(runs) = &self.runs {
            all["unseen"] = runs.summary();
        }
        all["finding"] = json!(self.finding());
        all["suspects"] = json!(self.suspects);
        all["importance"] = self
            .unseen
            .as_ref()
            .map_or(Value::Null, |own| own.importance.iter().cloned().collect());
        match &self.obstacle {
            Some(Obstacle::Inseparable { witness, .. }) => {
                (all["separable"], all["witness"]) = (json!(false), json!(witness));
            }
            Some(Obstacle::Slow { mistake_bound }) => {
                (all["separable"], all["mistake_bound"]) = (json!(true), json!(mistake_bound));
            }
            Some(Obstacle::Unknown) => all["separable"] = Value::Null,
            None => {}
        }
        if let Some(Convergence { corrections, bound, .. }) = self.convergence {
            (all["corrections"], all["mistake_bound"]) = (json!(corrections), json!(bound));
            all["separable"] = json!(true);
        }
        all["notes"] = json!(spelling.spell_all(&self.notes));
        all
    }
}

impl Model {
    /// What the model is, without a large network's hidden weights, as a JSON object.
    pub fn description(&self) -> Value {
        let mut all = self.outline();
        all["columns"] = json!(self.encoder.inputs);
        all
    }

    fn outline(&self) -> Value {
        let mut all = json!({
            "rows": self.origin.rows,
            "inputs": self.drivers().iter().map(|input| &input.name).collect::<Vec<_>>(),
            "targets": self.target.columns(),
            "task": self.target.task(),
            "classes": self.target.classes(),
            "model": self.origin.model,
            "trainer": self.origin.trainer,
            "description": self.origin.description,
            "members": self.network_count(),
            "parameters": self.parameters(),
            "stop": self.origin.stop,
        });
        if !self.bounds.is_empty() {
            all["bounds"] = json!(self.bounds);
        }
        if let Some((class, probability)) = self.positive_threshold() {
            (all["positive"], all["threshold"]) = (json!(class), json!(probability));
        }
        if self.feeds_back() {
            (all["dynamic"], all["horizon"]) = (json!(true), json!(self.horizon()));
        }
        all["provenance"] = json!(self.provenance);
        // It is long, and comparing models gives it.
        all["provenance"].as_object_mut().map(|own| own.shift_remove("curve"));
        if let Some(neurons) = self.neurons() {
            all["features"] = json!(self.encoder.feature_names());
            (all["weights"], all["bias"]) = (json!(neurons.weights), json!(neurons.bias));
        } else if self.parameters() <= MOST_LISTED_WEIGHTS
            && let Some(layers) = self.unit_layers()
        {
            all["layers"] = json!(layers);
        }
        all
    }
}
