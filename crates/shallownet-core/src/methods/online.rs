//! Gradient descent that changes a layer graph's weights as the rows go by.

use serde::{Deserialize, Serialize};

use super::{Batch, Halt, Method, Outcome, Setup, Work, order_rows, require, rules};
use crate::error::Range;
use crate::{Error, NetworkRef};

/// Options of online descent, whose step is momentum·(last step) − rate·(1 − momentum)·gradient.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OnlineOptions {
    /// One for each weight.
    pub rates: Vec<f64>,
    /// One for each weight.
    pub momenta: Vec<f64>,
    /// The gradient does not reach back to the rows of the batch before.
    pub batch: Batch,
    /// Whether it is that of a batch's summed loss, not of the mean.
    pub sums: bool,
    /// Whether each pass takes the rows in a new random order.
    pub shuffle: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Online {
    pub(super) options: OnlineOptions,
    steps: Vec<f64>,
    #[serde(skip)]
    order: Vec<u32>,
}

impl Online {
    pub(super) fn start(options: OnlineOptions, setup: &Setup) -> Result<Self, Error> {
        const NAME: &str = "online descent";
        Error::check_size("rates", setup.weights(), options.rates.len())?;
        Error::check_size("momenta", setup.weights(), options.momenta.len())?;
        options.rates.iter().try_for_each(|&own| Range::NotNegative.check("the rate", own))?;
        options.momenta.iter().try_for_each(|&own| Range::BelowOne.check("the momentum", own))?;
        options.batch.check()?;
        require(matches!(setup.network, NetworkRef::Graph(_)), NAME, "a layer graph")?;
        setup.require_no_decay(NAME)?;
        Ok(Self { options, steps: setup.zeros(), order: Vec::new() })
    }
}

impl Method for Online {
    fn epoch(&mut self, work: Work) -> Result<Outcome, Halt> {
        let OnlineOptions { ref rates, ref momenta, batch, sums, shuffle } = self.options;
        let (loss, held) = (work.objective.unpenalised.graph()?, &work.objective.held);
        let seed = shuffle.then(|| work.seed.child(work.epochs_done + 1));
        order_rows(loss.rewind(), seed, &mut self.order);
        for rows in self.order.chunks(batch.size(self.order.len().max(1))) {
            work.context.check()?;
            let Some(gradient) = loss.batch_gradient(work.weights, rows, sums) else { continue };
            for (i, (weight, step)) in work.weights.iter_mut().zip(&mut self.steps).enumerate() {
                *step = rules::gradient_descent(*step, gradient[i], rates[i], momenta[i]);
                *weight += *step;
            }
            held.restore(work.weights);
        }
        Ok(Outcome::Stepped)
    }
}
