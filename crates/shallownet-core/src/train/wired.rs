//! The full-batch methods, for a wired network.

use super::{Context, Run, Stopping, Trainer, Training};
use crate::graph::{LayerGraph, SequenceSet, WiredLoss};
use crate::objective::Fit;
use crate::{Activation, Algorithm, Dataset, Error, Layout, Loss, Network, Objective, Rows};

/// A wired network in training.
///
/// A full-batch method needs only a vector and an objective. The vector is the weights that may
/// change, carried as those of one neuron with no bias, and that neuron is what an observer sees.
#[derive(Debug, Clone)]
pub struct WiredTrainer {
    network: LayerGraph,
    free: Vec<usize>,
    loss: (Loss, f64),
    carrier: Trainer,
}

impl WiredTrainer {
    /// `learns` says of each weight whether it may change. Any decay acts on biases too.
    pub fn new(network: LayerGraph, learns: &[bool], training: Training) -> Result<Self, Error> {
        Error::check_size("weights to mark", network.weights.len(), learns.len())?;
        let unsuited = |need| Err(Error::Unsuited { trainer: "a wired network", need });
        match training.algorithm {
            Algorithm::LevenbergMarquardt(_) | Algorithm::Bayes(_)
                if training.loss != Loss::SquaredError =>
            {
                return unsuited("squared error for Levenberg–Marquardt");
            }
            Algorithm::Descent(_)
            | Algorithm::Rprop(_)
            | Algorithm::Scg(_)
            | Algorithm::FletcherReeves(_)
            | Algorithm::PolakRibiere(_)
            | Algorithm::PowellBeale(_)
            | Algorithm::OneStepSecant(_)
            | Algorithm::Bfgs(_)
            | Algorithm::Lbfgs(_)
            | Algorithm::LevenbergMarquardt(_)
            | Algorithm::Bayes(_) => {}
            _ => return unsuited("a full-batch gradient method"),
        }
        let free: Vec<usize> = (0..learns.len()).filter(|&index| learns[index]).collect();
        if free.is_empty() {
            return unsuited("a weight that may change");
        }
        let vector = free.iter().map(|&index| network.weights[index]).chain([0.0]).collect();
        let mut neuron = Network::new(Layout::new(free.len(), [(1, Activation::Linear)]), vector)?;
        neuron.hold_at_zero(0, 0, free.len())?;
        let loss = (training.loss, training.decay);
        let carrier = Trainer::new(neuron, Training { loss: Loss::SquaredError, ..training })?;
        Ok(Self { network, free, loss, carrier })
    }

    /// The network as it stands.
    pub fn network(&self) -> &LayerGraph {
        &self.network
    }

    /// What it would minimise on `lesson`, as a function of the weights that may change.
    pub fn loss_on<'a>(
        &self,
        lesson: SequenceSet<'a>,
    ) -> Result<Box<dyn Objective + Send + 'a>, Error> {
        Ok(Box::new(self.objective(lesson, Context::default())?))
    }

    /// Trains until `stopping`, the method or the observer ends it.
    pub fn run_with(
        &mut self,
        lesson: SequenceSet,
        validation: Option<SequenceSet>,
        stopping: Stopping,
        context: Context,
    ) -> Result<Run, Error> {
        let boxed = |lesson| self.objective(lesson, context).map(|o| Box::new(o) as Box<dyn Fit>);
        let objectives = (boxed(lesson)?, validation.map(boxed).transpose()?);
        // The driver reads only the targets' size, to tell whether the run has diverged.
        let targets = Rows::new(lesson.targets, 1)?;
        let run = self.carrier.drive(Dataset::new(targets, targets), objectives, stopping, context);
        for (&index, &weight) in self.free.iter().zip(&self.carrier.network.weights) {
            self.network.weights[index] = weight;
        }
        run
    }

    fn objective<'a>(
        &self,
        lesson: SequenceSet<'a>,
        on: Context<'a>,
    ) -> Result<WiredLoss<'a>, Error> {
        WiredLoss::new((&self.network, &self.free), lesson, self.loss, on)
    }
}

impl LayerGraph {
    /// The mean loss on a lesson, as a function of all the weights.
    pub fn loss_on<'a>(
        &self,
        lesson: SequenceSet<'a>,
        loss: Loss,
    ) -> Result<Box<dyn Objective + Send + 'a>, Error> {
        let all: Vec<usize> = (0..self.weights.len()).collect();
        Ok(Box::new(WiredLoss::new((self, &all), lesson, (loss, 0.0), Context::default())?))
    }
}
