//! The one loop under which every method trains: stopping, validation, best weights and history.

use super::{Context, Epoch, Interrupted, LossKind, NetworkRef, Run, Stop, Stopping, Trainer};
use crate::methods::{Outcome, Work};
use crate::objective::Fit;
use crate::{Dataset, Error, Loss, Network};

impl Trainer {
    pub(super) fn drive<'a>(
        &'a mut self,
        data: Dataset<'a>,
        (training, validation): (Box<dyn Fit + 'a>, Option<Box<dyn Fit + 'a>>),
        stopping: Stopping,
        context: Context<'a>,
    ) -> Result<Run, Error> {
        let mut driver = Driver {
            training,
            validation,
            trainer: self,
            data,
            stopping,
            context,
            history: Vec::new(),
            best: None,
            stall: (f64::INFINITY, 0),
        };
        let stop = driver.run().unwrap_or(Stop::Interrupted);
        driver.finish(stop)
    }
}

struct Driver<'a> {
    trainer: &'a mut Trainer,
    data: Dataset<'a>,
    training: Box<dyn Fit + 'a>,
    validation: Option<Box<dyn Fit + 'a>>,
    stopping: Stopping,
    context: Context<'a>,
    history: Vec<Epoch>,
    best: Option<Best>,
    /// The least loss so far, and the idle epochs in a row.
    stall: (f64, usize),
}

struct Best {
    epoch: usize,
    loss: f64,
    weights: Vec<f64>,
}

impl Driver<'_> {
    fn run(&mut self) -> Result<Stop, Interrupted> {
        let mut epoch = self.record(None)?;
        loop {
            if let Some(stop) = self.reason_to_stop(&epoch).or_else(|| self.stalled(&epoch)) {
                return Ok(stop);
            }
            epoch = match self.step()? {
                Outcome::Stepped => self.record(None)?,
                Outcome::Measured(loss, kind) => self.record(Some((loss, kind)))?,
                Outcome::Finished(stop) => return self.record(None).map(|_| stop),
                Outcome::Stuck(stop) => return Ok(stop),
            };
        }
    }

    fn step(&mut self) -> Result<Outcome, Interrupted> {
        self.context.check()?;
        let Trainer { network, state, loss, decay, seed, epochs_done, .. } = self.trainer;
        let outcome = state.method().epoch(Work {
            network,
            data: &self.data,
            objective: &mut *self.training,
            loss: *loss,
            decay: *decay,
            seed: *seed,
            epochs_done: *epochs_done,
            first_of_run: self.history.len() == 1,
            context: self.context,
        })?;
        *epochs_done += 1;
        Ok(outcome)
    }

    fn record(&mut self, average: Option<(f64, LossKind)>) -> Result<Epoch, Interrupted> {
        let (index, weights) = (self.history.len(), &self.trainer.network.weights);
        let (loss, loss_kind) = match average {
            _ if !weights.iter().all(|weight| weight.is_finite()) => {
                (f64::INFINITY, LossKind::Exact)
            }
            // An average over a changing network is no proof that the goal is met.
            Some(own) if self.stopping.goal.is_none_or(|goal| own.0 > goal) => own,
            // A sample will do for the record, but not where a decision rests on it.
            None if self.trainer.state.only_records_loss()
                && self.stopping.goal.is_none()
                && !self.stopping.keep_best
                && (index == 0 || self.stopping.plateau.is_none())
                && let Some(loss) = self.training.glance(weights).filter(|&loss| loss > 0.0) =>
            {
                (loss, LossKind::Sampled)
            }
            _ => (self.training.misfit(weights)?, LossKind::Exact),
        };
        let validation = self.validation.as_mut().map(|rows| rows.misfit(weights)).transpose()?;
        if let Some(loss) = validation.or(self.stopping.keep_best.then_some(loss)) {
            match &mut self.best {
                Some(best) if loss < best.loss => {
                    (best.epoch, best.loss) = (index, loss);
                    best.weights.copy_from_slice(weights);
                }
                Some(_) => {}
                None => self.best = Some(Best { epoch: index, loss, weights: weights.clone() }),
            }
        }
        let epoch = Epoch {
            index,
            loss,
            loss_kind,
            validation,
            diagnostics: self.trainer.state.method().diagnostics(),
        };
        self.history.push(epoch);
        self.context.observer.after_epoch(&epoch, NetworkRef::Dense(&self.trainer.network));
        Ok(epoch)
    }

    fn reason_to_stop(&self, epoch: &Epoch) -> Option<Stop> {
        let idle = self
            .best
            .as_ref()
            .filter(|_| epoch.validation.is_some())
            .map(|best| epoch.index - best.epoch);
        if self.trainer.state.corrects_errors() && epoch.loss == 0.0 {
            Some(Stop::Converged)
        } else if self.stopping.goal.is_some_and(|goal| epoch.loss <= goal) {
            Some(Stop::Goal)
        } else if idle
            .zip(self.stopping.patience)
            .is_some_and(|(idle, patience)| idle >= patience.max(1))
        {
            Some(Stop::Validation)
        } else if epoch.index >= self.stopping.epochs || !epoch.loss.is_finite() {
            Some(Stop::Epochs)
        } else {
            None
        }
    }

    /// A method that can slow down does so on a plateau, and goes on.
    fn stalled(&mut self, epoch: &Epoch) -> Option<Stop> {
        let plateau = self.stopping.plateau.filter(|_| epoch.index > 0)?;
        let (loss, (least, idle)) = (epoch.validation.unwrap_or(epoch.loss), &mut self.stall);
        *idle = if loss > *least - plateau.tolerance { *idle + 1 } else { 0 };
        *least = least.min(loss);
        if *idle <= plateau.patience {
            return None;
        }
        *idle = 0;
        let stop = if epoch.validation.is_some() { Stop::Validation } else { Stop::Plateau };
        (!self.trainer.state.method().slow_down()).then_some(stop)
    }

    fn finish(self, stop: Stop) -> Result<Run, Error> {
        let last = self.history.len().saturating_sub(1);
        let diverged = self.diverged();
        // The goal was met by the last weights, so the claim holds only of those.
        let best = self.best.filter(|_| !matches!(stop, Stop::Goal | Stop::Converged));
        let kept_epoch = best.as_ref().map_or(last, |best| best.epoch);
        if let Some(best) = best {
            self.trainer.network.weights = best.weights;
        }
        if diverged {
            return Err(Error::Diverged { epoch: last });
        }
        Ok(Run { stop, history: self.history, kept_epoch })
    }

    /// Whether the run ended far worse than both its start and a network that outputs nothing.
    fn diverged(&self) -> bool {
        let Network { layout, weights, .. } = &self.trainer.network;
        let (Some(first), Some(last)) = (self.history.first(), self.history.last()) else {
            return false;
        };
        let idle_loss = || match self.trainer.loss {
            Loss::CrossEntropy => (layout.outputs() as f64).max(2.0).ln().max(1.0),
            Loss::SquaredError | Loss::AbsoluteError => {
                let power = if self.trainer.loss == Loss::SquaredError { 2 } else { 1 };
                let cells = (0..self.data.len())
                    .flat_map(|row| (0..layout.outputs()).map(move |unit| (row, unit)));
                let targets = self.data.targets;
                let size = |(row, unit)| {
                    targets.weight(row, unit) * targets.get(row, unit).abs().powi(power)
                };
                cells.map(size).sum::<f64>() / (self.data.len() * layout.outputs()) as f64
            }
        };
        let soared = !layout.output_activation().is_step()
            && last.loss > 10.0 * first.loss
            && last.loss > 10.0 * idle_loss();
        soared || !last.loss.is_finite() || !weights.iter().all(|weight| weight.is_finite())
    }
}
