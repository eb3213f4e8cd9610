//! The one loop under which every method trains every network: stopping, validation, best weights,
//! history and cancelling.

use super::{
    Context, Convention, Diagnostics, Epoch, LossKind, Run, Stop, Stopping, Trainable, Trainer,
};
use crate::methods::{Halt, Outcome};
use crate::objectives::PenalisedLoss;
use crate::{Error, Interrupted};

struct Driver<'t, 'a, N> {
    trainer: &'t mut Trainer<N>,
    training: PenalisedLoss<'a>,
    validation: Option<PenalisedLoss<'a>>,
    stopping: Stopping,
    context: Context<'a>,
    history: Vec<Epoch>,
    best: Option<Best>,
    /// The first weights, if their loss was only sampled.
    start: Option<Vec<f64>>,
    /// The least loss so far, and the idle epochs in a row.
    stall: (f64, usize),
}

struct Best {
    epoch: usize,
    loss: f64,
    weights: Vec<f64>,
}

impl<N: Trainable> Trainer<N> {
    /// Trains until `stopping`, the method or the observer ends it.
    pub fn run_with<'d>(
        &mut self,
        data: N::Data<'d>,
        validation: Option<N::Data<'d>>,
        stopping: Stopping,
        context: Context,
    ) -> Result<Run, Error> {
        let objective = |data| self.objective(data, context)?.with_rows();
        let (training, validation) = (objective(data)?, validation.map(objective).transpose()?);
        let (trainer, history, best, start, stall) =
            (self, Vec::new(), None, None, (f64::INFINITY, 0));
        Driver { trainer, training, validation, stopping, context, history, best, start, stall }
            .run()
    }
}

impl<N: Trainable> Driver<'_, '_, N> {
    fn run(mut self) -> Result<Run, Error> {
        let stop = match self.epochs() {
            Ok(stop) | Err(Halt::Stuck(stop)) => stop,
            Err(Halt::Interrupted(_)) => Stop::Interrupted,
            Err(Halt::Failed(error)) => return Err(error),
        };
        let (last, toolbox) = (self.history.len().saturating_sub(1), self.follows_toolbox());
        // A run that was cancelled before the doubt could be settled is taken at its record.
        let diverged = !(toolbox && stop == Stop::Validation) && self.diverged().unwrap_or(true);
        // The goal was met by the last weights, so the claim holds only of those.
        let best = self.best.filter(|_| toolbox || !matches!(stop, Stop::Goal | Stop::Converged));
        if let Some(best) = &best {
            self.trainer.network.weights_mut().copy_from_slice(&best.weights);
        }
        if diverged {
            return Err(Error::Diverged { epoch: last });
        }
        Ok(Run { stop, history: self.history, kept_epoch: best.map_or(last, |best| best.epoch) })
    }

    fn epochs(&mut self) -> Result<Stop, Halt> {
        let mut epoch = self.record(None)?;
        loop {
            if let Some(stop) = self.reason_to_stop(&epoch).or_else(|| self.stalled(&epoch)) {
                return Ok(stop);
            }
            epoch = match self.trainer.step(&mut self.training, epoch.index == 0, self.context)? {
                Outcome::Stepped => self.record(None)?,
                Outcome::Measured(loss, kind) => self.record(Some((loss, kind)))?,
                Outcome::Finished(stop) => return Ok(self.record(None).map(|_| stop)?),
            };
        }
    }

    /// `measured` is the loss that the method found on its way.
    fn record(&mut self, measured: Option<(f64, LossKind)>) -> Result<Epoch, Interrupted> {
        let (loss, loss_kind) = self.training_loss(measured)?;
        let gradient = self.training.gradient_norm;
        let diagnostics = Diagnostics { gradient, ..self.trainer.state.method().diagnostics() };
        let (index, network) = (self.history.len(), self.trainer.network.view());
        let weights = network.weights();
        let penalty = self.training.penalty(weights);
        let counted = self.counted(penalty);
        let validation = self.validation.as_mut().map(|own| own.unpenalised.loss(weights));
        let validation = validation.transpose()?.map(|loss| loss + counted);
        if index == 0 && loss_kind == LossKind::Sampled {
            self.start = Some(weights.to_vec());
        }
        if let Some(loss) = validation.or(self.stopping.keep_best.then_some(loss)) {
            match &mut self.best {
                Some(best) if loss < best.loss => {
                    (best.epoch, best.loss) = (index, loss);
                    best.weights.copy_from_slice(weights);
                }
                Some(_) => {}
                None => self.best = Some(Best { epoch: index, loss, weights: weights.to_vec() }),
            }
        }
        let failures = self.failures(validation);
        let epoch = Epoch { index, loss, loss_kind, penalty, validation, failures, diagnostics };
        self.history.push(epoch);
        self.context.observer.epoch(&epoch, network);
        Ok(epoch)
    }

    /// An average or a sample will do for the record, but not where a decision rests on it. A
    /// plateau is the exception, since mini-batch methods define it by their average.
    fn training_loss(
        &mut self,
        measured: Option<(f64, LossKind)>,
    ) -> Result<(f64, LossKind), Interrupted> {
        let Stopping { goal, keep_best, plateau, .. } = self.stopping;
        let decides = goal.is_some() || keep_best && self.validation.is_none();
        let may_sample = self.trainer.state.method().can_sample_loss()
            && !decides
            && (plateau.is_none() || self.history.is_empty());
        let (weights, rows) =
            (self.trainer.network.view().weights(), &mut self.training.unpenalised);
        Ok(match measured {
            _ if !weights.iter().all(|weight| weight.is_finite()) => {
                (f64::INFINITY, LossKind::Exact)
            }
            Some((loss, kind)) if kind == LossKind::Exact || !decides => (loss, kind),
            // No errors in a sample would pass for convergence.
            None if may_sample
                && let Some(loss) = rows.sampled_loss(weights).filter(|&own| own > 0.0) =>
            {
                (loss, LossKind::Sampled)
            }
            _ => (rows.loss(weights)?, LossKind::Exact),
        })
    }

    /// For an epoch with this validation loss, once it has been offered as the best.
    fn failures(&self, validation: Option<f64>) -> usize {
        match (validation, &self.best, self.history.last()) {
            (Some(loss), Some(best), Some(last)) if best.epoch <= last.index => {
                let repeats = loss == best.loss || validation == last.validation;
                last.failures + usize::from(!(repeats && self.follows_toolbox()))
            }
            _ => 0,
        }
    }

    fn reason_to_stop(&mut self, epoch: &Epoch) -> Option<Stop> {
        let Stopping { epochs, goal, patience, .. } = self.stopping;
        let penalty = self.counted(epoch.penalty);
        if self.trainer.state.method().corrects_errors() && epoch.loss == 0.0 {
            Some(Stop::Converged)
        } else if goal.is_some_and(|goal| epoch.loss + penalty <= goal) {
            Some(Stop::Goal)
        } else if patience.is_some_and(|patience| epoch.failures >= patience.max(1)) {
            Some(Stop::Validation)
        } else if epoch.index >= epochs || !epoch.loss.is_finite() {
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

    /// Whether the run ended far worse than both its start and a network that outputs nothing.
    fn diverged(&mut self) -> Result<bool, Interrupted> {
        let (weights, rows) =
            (self.trainer.network.view().weights(), &mut self.training.unpenalised);
        let (Some(first), Some(last)) = (self.history.first(), self.history.last()) else {
            return Ok(false);
        };
        if !last.loss.is_finite() || !weights.iter().all(|weight| weight.is_finite()) {
            return Ok(true);
        }
        if last.loss <= 10.0 * first.loss || last.loss <= 10.0 * rows.idle_loss() {
            return Ok(false);
        }
        // An average or a sample only raises the doubt.
        let first = self.start.as_ref().map_or(Ok(first.loss), |start| rows.loss(start))?;
        let last = if last.loss_kind == LossKind::Exact { last.loss } else { rows.loss(weights)? };
        Ok(last.is_nan() || last > 10.0 * first.max(rows.idle_loss()))
    }

    /// How much of the penalty counts in the goal and in validation.
    fn counted(&self, penalty: f64) -> f64 {
        if self.follows_toolbox() { penalty } else { 0.0 }
    }

    fn follows_toolbox(&self) -> bool {
        self.stopping.convention == Convention::Toolbox
    }
}
