//! Learning as the rows go by, with the answers that were given on the way.

use super::{Context, Trainer};
use crate::graph::{LayerGraph, Response, SequenceSet};
use crate::methods::Halt;
use crate::objectives::PenalisedLoss;
use crate::{Dataset, Error, Points, Prototypes, Rows, Stopping, Trainable};

impl Trainer {
    /// Learns from one row, as an adaptive filter does, and returns the outputs from before.
    pub fn adapt(&mut self, inputs: &[f64], targets: &[f64]) -> Result<Vec<f64>, Error> {
        let row = |values| Rows::new(values, <[f64]>::len(values));
        let data = Dataset::new(row(inputs)?, row(targets)?);
        let outputs = self.network.predict(data.inputs)?;
        self.run(data, Stopping::after(1))?;
        Ok(outputs)
    }

    /// Learns once from each `step` rows in turn, and returns the outputs from before each change.
    /// It goes on if it diverges, or if some rows have no targets, and ends early if cancelled.
    pub fn adapt_to(
        &mut self,
        data: Dataset,
        step: usize,
        context: Context,
    ) -> Result<Vec<f64>, Error> {
        data.check(&self.network.layout)?;
        let mut outputs = Vec::new();
        for first in (0..data.len()).step_by(step.max(1)).take_while(|_| context.check().is_ok()) {
            let rows = data.slice(first..data.len().min(first + step.max(1)));
            outputs.extend(self.network.predict(rows.inputs)?);
            match self.run(rows, Stopping::after(1)) {
                Ok(_) | Err(Error::Diverged { .. } | Error::NoRows) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(outputs)
    }
}

impl Trainer<LayerGraph> {
    /// Runs one epoch of a method that learns row by row. Each row's outputs are those from
    /// before it was learnt.
    pub fn adapt_to(&mut self, set: SequenceSet) -> Result<Response, Error> {
        let unsuited =
            Error::Unsuited { trainer: "adapting", need: "a method that learns row by row" };
        self.unrecorded_epoch(set)?.unpenalised.graph()?.response().ok_or(unsuited)
    }
}

impl Trainer<Prototypes> {
    /// Runs one epoch, and returns the unit that won each row before it was learnt.
    pub fn adapt_to(&mut self, points: Points) -> Result<Vec<usize>, Error> {
        Ok(std::mem::take(&mut self.unrecorded_epoch(points)?.unpenalised.prototypes()?.winners))
    }
}

impl<N: Trainable> Trainer<N> {
    fn unrecorded_epoch<'a>(&mut self, data: N::Data<'a>) -> Result<PenalisedLoss<'a>, Error> {
        let mut objective = self.objective(data, Context::default())?;
        match self.step(&mut objective, true, Context::default()) {
            Err(Halt::Failed(error)) => Err(error),
            Ok(_) | Err(Halt::Stuck(_) | Halt::Interrupted(_)) => Ok(objective),
        }
    }
}
