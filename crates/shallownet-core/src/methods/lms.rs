//! The least-mean-squares rule (Widrow and Hoff 1960), plain and normalised.

use serde::{Deserialize, Serialize};

use super::rule_pass::{Neuron, Rule, RulePass};
use super::rules::{self, Rate};
use super::{Batch, Halt, Method, Outcome, Setup, Work, dot, norm};
use crate::error::Range;
use crate::kernels::{Real, add_multiple};
use crate::{Dataset, Diagnostics, Error, Rows, Seed, Stop};

/// Options of the LMS rule, which moves the weights by rate·e·x.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct LmsOptions {
    /// If absent, a stable rate is derived from the data.
    pub rate: Option<f64>,
    /// Whether each change is divided by 1 + ‖x‖².
    pub normalized: bool,
    /// Changes are summed over a batch.
    pub batch: Batch,
    /// Whether each pass takes the rows in a new random order.
    pub shuffle: bool,
}

impl Default for LmsOptions {
    fn default() -> Self {
        Self { rate: None, normalized: false, batch: Batch::Rows(1), shuffle: false }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Lms {
    pub(super) options: LmsOptions,
    /// The smallest rate that any rows so far have called for.
    derived_rate: Option<f64>,
    #[serde(skip)]
    pass: RulePass,
    #[serde(skip)]
    working: Vec<f64>,
}

struct Step {
    rate: f64,
    normalized: bool,
}

impl Lms {
    pub(super) fn start(options: LmsOptions, setup: &Setup) -> Result<Self, Error> {
        const NAME: &str = "the LMS rule";
        options.rate.map_or(Ok(()), |rate| Range::Positive.check("the rate", rate))?;
        options.batch.check()?;
        setup.linear_layer(NAME)?;
        setup.require_no_decay(NAME)?;
        Ok(Self { options, derived_rate: None, pass: RulePass::default(), working: Vec::new() })
    }

    /// No batch can overshoot at this rate, and the jitter of per-sample steps adds about 1% to the
    /// least squared error.
    fn stable_rate(&self, data: &Dataset) -> f64 {
        const MISADJUSTMENT: f64 = 0.01;
        let LmsOptions { batch, normalized, .. } = self.options;
        if batch == Batch::All && !normalized && data.row_weights.is_none() {
            return max_linear_rate(data.inputs, true);
        }
        let mut row = vec![0.0; data.inputs.width()];
        let (mut total, mut greatest) = (0.0, 0.0f64);
        for index in 0..data.len() {
            data.inputs.read(index, &mut row);
            let power = data.weight(index) * if normalized { 1.0 } else { 1.0 + dot(&row, &row) };
            (total, greatest) = (total + power, greatest.max(power));
        }
        match batch {
            Batch::All => 1.0 / total,
            Batch::Rows(_) => (2.0 * MISADJUSTMENT * data.len() as f64 / total)
                .min(1.0 / (batch.size(data.len()) as f64 * greatest)),
        }
    }
}

impl Method for Lms {
    fn epoch(&mut self, mut work: Work) -> Result<Outcome, Halt> {
        let LmsOptions { rate, normalized, batch, shuffle } = self.options;
        if rate.is_none() && work.first_of_run {
            let stable = self.stable_rate(&work.objective.unpenalised.dense()?.1);
            self.derived_rate = Some(self.derived_rate.map_or(stable, |before| before.min(stable)));
        }
        let step = &mut Step { rate: rate.or(self.derived_rate).unwrap_or(0.0), normalized };
        work.weights.clone_into(&mut self.working);
        self.pass.run(step, &mut work, &mut self.working, batch, shuffle)?;
        let moved = self.working.iter().zip(&*work.weights).map(|(new, old)| (new - old).abs());
        let settled = moved.fold(0.0, f64::max) <= 1e-14 * norm(work.weights);
        work.weights.copy_from_slice(&self.working);
        Ok(if settled { Outcome::Finished(Stop::Gradient) } else { Outcome::Stepped })
    }

    fn can_sample_loss(&self) -> bool {
        true
    }

    fn diagnostics(&self) -> Diagnostics {
        Diagnostics { rate: self.options.rate.or(self.derived_rate), ..Diagnostics::default() }
    }
}

impl Rule for Step {
    #[inline(always)]
    fn learn(&self, neuron: Neuron<impl Real>) {
        let rate = Rate { w: self.rate, b: self.rate };
        if self.normalized { rules::normalised_lms(neuron, rate) } else { rules::lms(neuron, rate) }
    }
}

/// The greatest rate at which batch LMS does not overshoot: 0.9999 over the largest eigenvalue of
/// XᵀX, where X has a column of ones if there is a `bias`. Found by power iteration.
pub fn max_linear_rate(inputs: Rows, bias: bool) -> f64 {
    let width = inputs.width() + usize::from(bias);
    let mut random = Seed(0).random();
    let mut direction: Vec<f64> = (0..width).map(|_| random.normal()).collect();
    let (mut row, mut image) = (vec![1.0; width], vec![0.0; width]);
    let mut eigenvalue = 0.0;
    // The rule is stable up to twice this rate, so a large table can do with a rough figure.
    let rounds = (100_000_000 / (inputs.len() * width).max(1)).clamp(20, 1000);
    for _ in 0..rounds {
        let length = norm(&direction);
        image.fill(0.0);
        for index in 0..inputs.len() {
            inputs.read(index, &mut row);
            let along = dot(&row, &direction) / length;
            add_multiple(&mut image, along, &row);
        }
        std::mem::swap(&mut direction, &mut image);
        let before = std::mem::replace(&mut eigenvalue, norm(&direction));
        if eigenvalue - before <= 1e-14 * eigenvalue {
            break;
        }
    }
    0.9999 / eigenvalue
}
