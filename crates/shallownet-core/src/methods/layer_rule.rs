//! The single-layer rules in their general form: for any activation, with one rate for the weights
//! and another for the biases.

use std::f64::consts::FRAC_1_SQRT_2;

use serde::{Deserialize, Serialize};

use super::rule::{Rule, RulePass};
use super::{Batch, Method, Outcome, Work, norm, require};
use crate::error::Range;
use crate::{Error, Interrupted, Network, Stop, Training};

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
    pub(super) fn start(
        options: LayerRuleOptions,
        network: &Network,
        training: &Training,
    ) -> Result<Self, Error> {
        const NAME: &str = "this learning rule";
        Range::NotNegative.check("the rate", options.rate)?;
        Range::NotNegative.check("the biases' rate", options.bias_rate)?;
        options.batch.check()?;
        require(network.layout.is_single_layer(), NAME, "a single layer")?;
        require(training.decay == 0.0, NAME, "a weight decay of 0")?;
        Ok(Self { options, pass: RulePass::default(), working: Vec::new() })
    }
}

impl Method for LayerRule {
    fn epoch(&mut self, mut work: Work) -> Result<Outcome, Interrupted> {
        let Self { options, pass, working } = self;
        if let Some(least) = options.min_gradient {
            working.resize(work.network.weights.len(), 0.0);
            work.objective.loss_and_gradient(&work.network.weights, working)?;
            if norm(working) < least {
                return Ok(Outcome::Stuck(Stop::Gradient));
            }
        }
        working.clone_from(&work.network.weights);
        let order = (options.batch, options.shuffle);
        pass.run(options, &mut work, working, order)?;
        work.network.weights.copy_from_slice(working);
        Ok(Outcome::Stepped)
    }
}

impl Rule for LayerRuleOptions {
    fn normalises(&self) -> bool {
        self.signal == Signal::NormalizedError
    }

    #[inline]
    fn gains(&self, target: f64, error: f64, squared_length: f64) -> (f64, f64) {
        let (of_weights, of_bias) = match self.signal {
            Signal::Error => (error, error),
            Signal::NormalizedError => {
                (error / (1.0 + squared_length).sqrt(), error * FRAC_1_SQRT_2)
            }
            Signal::Output => (target - error, target - error),
        };
        (self.rate * of_weights, self.bias_rate * of_bias)
    }
}
