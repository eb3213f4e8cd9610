//! The single-layer rules in their general form: for any activation, with one rate for the weights
//! and another for the biases.

use serde::{Deserialize, Serialize};

use super::rule_pass::{Neuron, Rule, RulePass};
use super::rules::{self, Rate};
use super::{Batch, Halt, Method, Outcome, Setup, Work, require};
use crate::Error;
use crate::error::Range;
use crate::kernels::Real;

/// Options of a rule that moves each neuron's weights by rate·signal·x.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct LayerRuleOptions {
    /// What drives the change.
    pub signal: Signal,
    /// The weights' rate; 0 leaves them as they are.
    pub rate: f64,
    /// The biases' rate; 0 leaves them as they are.
    pub bias_rate: f64,
    /// Changes are summed over a batch.
    pub batch: Batch,
    /// Whether each pass takes the rows in a new random order.
    pub shuffle: bool,
    /// Stop when the loss's gradient is shorter than this.
    pub min_gradient: Option<f64>,
}

/// What a neuron's change is proportional to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Signal {
    /// The target minus the output, as in the perceptron and Widrow–Hoff rules.
    Error,
    /// The error, over √(1 + ‖x‖²) for the weights and over √2 for the bias.
    NormalizedError,
    /// The output, as in Hebb's unsupervised rule.
    Output,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct LayerRule {
    pub(super) options: LayerRuleOptions,
    #[serde(skip)]
    pass: RulePass,
    #[serde(skip)]
    working: Vec<f64>,
}

impl LayerRule {
    pub(super) fn start(options: LayerRuleOptions, setup: &Setup) -> Result<Self, Error> {
        const NAME: &str = "this learning rule";
        Range::NotNegative.check("the rate", options.rate)?;
        Range::NotNegative.check("the biases' rate", options.bias_rate)?;
        options.batch.check()?;
        require(setup.dense(NAME)?.is_single_layer(), NAME, "a single layer")?;
        setup.require_no_decay(NAME)?;
        Ok(Self { options, pass: RulePass::default(), working: Vec::new() })
    }
}

impl Method for LayerRule {
    fn epoch(&mut self, mut work: Work) -> Result<Outcome, Halt> {
        let Self { options, pass, working } = self;
        if let Some(least) = options.min_gradient {
            working.resize(work.weights.len(), 0.0);
            work.slope(working, least.next_down())?;
        }
        work.weights.clone_into(working);
        let LayerRuleOptions { batch, shuffle, .. } = *options;
        pass.run(options, &mut work, working, batch, shuffle)?;
        work.weights.copy_from_slice(working);
        Ok(Outcome::Stepped)
    }
}

impl Rule for LayerRuleOptions {
    #[inline(always)]
    fn learn(&self, neuron: Neuron<impl Real>) {
        let rate = Rate { w: self.rate, b: self.bias_rate };
        match self.signal {
            Signal::Error => rules::perceptron(neuron, rate),
            Signal::NormalizedError => rules::normalised_perceptron(neuron, rate),
            Signal::Output => rules::hebb(neuron, rate),
        }
    }

    fn needs_errors(&self) -> bool {
        self.signal != Signal::Output
    }
}
