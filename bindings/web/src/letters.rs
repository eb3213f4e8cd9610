//! The classroom's drawn letters, learnt by a network or stored in a memory.

use serde::Deserialize;
use serde_json::{Value, json};
use shallownet::engine::memory::{Outcome, Rule};
use shallownet::table::Raster;
use shallownet::{Column, Inputs, MemorySpec, Question, Score, Settings, Table, Threads};

use crate::{Failure, Given};

/// Row by row: 1 for ink, 0 for paper, and nothing where it is unknown.
type Pixels = Vec<Option<f64>>;

#[derive(Deserialize)]
pub struct Letters {
    height: usize,
    width: usize,
    labels: Vec<String>,
    pictures: Vec<Pixels>,
    cue: Pixels,
    /// Of a network.
    #[serde(default)]
    settings: Given,
    /// Of a memory.
    #[serde(default)]
    rule: Rule,
}

impl Letters {
    fn table(&self, pictures: &[Pixels]) -> Result<Table, Failure> {
        let raster = Raster::new(self.height, self.width).ok_or("the grid has no such size")?;
        let column = |(at, name): (usize, String)| {
            let pixel = |own: &Pixels| own.get(at).copied().flatten().unwrap_or(f64::NAN);
            Column::numbers(name, pictures.iter().map(pixel))
        };
        Ok(Table::new(raster.names().into_iter().enumerate().map(column).collect())?)
    }

    fn tables(&self) -> Result<[Table; 2], Failure> {
        let labels = Column::categories("letter", &self.labels);
        let cue = self.table(std::slice::from_ref(&self.cue))?;
        Ok([self.table(&self.pictures)?.with_column(labels)?, cue])
    }

    /// Trains on all the letters, and reads the cue.
    pub fn recognise(&self) -> Result<Value, Failure> {
        let [table, cue] = self.tables()?;
        let keep = cue.names().into_iter().map(str::to_owned).collect();
        let fit = Settings { keep, folds: Some(0), ..self.settings.settings()?.0 }.fit(&table)?;
        let model = &fit.model;
        let mut nets = vec![0.0; model.target().width()];
        let mut predictor = model.predictor().asking(Question::NetInputs)?;
        predictor.write(Inputs::Table(&cue), 0..1, &mut nets, Threads::ONE)?;
        Ok(json!({
            "epochs": fit.run.epochs(),
            "errors": if let Score::Classification(own) = &fit.train { own.errors } else { 0 },
            "layer": model.unit_layers().and_then(|all| all.into_iter().next()),
            "outputs": model.target().classes().map(|all| &all[all.len() - nets.len()..]),
            "nets": nets,
            "label": model.predict(&cue)?.class(0),
        }))
    }

    /// Stores all the letters, and lets the cue settle.
    pub fn recall(&self) -> Result<Value, Failure> {
        let [table, cue] = self.tables()?;
        let (memory, _) = MemorySpec { rule: self.rule, ..Default::default() }.store(&table)?;
        let recall = memory.recall(&cue)?.recalls.remove(0);
        let (outcome, pattern) = match recall.outcome {
            Outcome::Stored(pattern) => ("stored", pattern),
            Outcome::Inverse(pattern) => ("inverse", pattern),
            Outcome::Spurious { nearest, .. } => ("spurious", nearest),
        };
        Ok(json!({
            "unstored": memory.network().unstored(),
            "outcome": outcome,
            "pattern": pattern,
            "ambiguous": recall.ambiguous,
            "changes": recall.changes,
            "energy": recall.energy,
        }))
    }
}
