//! What training minimises, for every kind of network.

use faer::Mat;

use super::{GaussNewton, Objective, UnpenalisedLoss};
use crate::train::Held;
use crate::{Error, Interrupted, Precision, Threads};

/// A loss plus `decay` times the sum of some squared weights. It is flat along those that are held.
pub(crate) struct PenalisedLoss<'a> {
    pub unpenalised: Box<dyn UnpenalisedLoss<'a> + 'a>,
    pub decay: f64,
    /// The weights that decay.
    pub decaying: Vec<usize>,
    pub held: Held,
    pub threads: &'a Threads,
    /// The length of the gradient where a method last began a step, for the record.
    pub gradient_norm: Option<f64>,
}

impl PenalisedLoss<'_> {
    pub(crate) fn with_rows(self) -> Result<Self, Error> {
        if self.terms() > 0.0 { Ok(self) } else { Err(Error::NoRows) }
    }

    pub(crate) fn penalty(&self, weights: &[f64]) -> f64 {
        self.decay * self.decaying.iter().fold(0.0, |sum, &at| sum + weights[at] * weights[at])
    }
}

impl Objective for PenalisedLoss<'_> {
    fn loss(&mut self, weights: &[f64]) -> Result<f64, Interrupted> {
        let weights = &*self.held.projected(weights);
        Ok(self.unpenalised.loss(weights)? + self.penalty(weights))
    }

    fn loss_and_gradient(
        &mut self,
        weights: &[f64],
        gradient: &mut [f64],
    ) -> Result<f64, Interrupted> {
        let weights = &*self.held.projected(weights);
        self.unpenalised.gradient(weights, gradient)?;
        self.decaying.iter().for_each(|&at| gradient[at] += 2.0 * self.decay * weights[at]);
        self.held.mask(gradient);
        self.held.pinned(weights, gradient).into_iter().for_each(|at| gradient[at] = 0.0);
        self.loss(weights)
    }
}

impl GaussNewton for PenalisedLoss<'_> {
    fn normal_equations(
        &mut self,
        weights: &[f64],
        precision: Precision,
        curvature: &mut Mat<f64>,
        gradient: &mut [f64],
    ) -> Result<f64, Interrupted> {
        self.unpenalised.curvature(weights, precision, curvature)?;
        let ridge = self.decay * self.terms();
        self.decaying.iter().for_each(|&at| curvature[(at, at)] += ridge);
        let loss = self.loss_and_gradient(weights, gradient)?;
        for held in self.held.indices().chain(self.held.pinned(weights, gradient)) {
            curvature.row_mut(held).fill(0.0);
            curvature.col_mut(held).fill(0.0);
        }
        Ok(loss)
    }

    fn terms(&self) -> f64 {
        self.unpenalised.terms()
    }

    fn threads(&self) -> &Threads {
        self.threads
    }
}
