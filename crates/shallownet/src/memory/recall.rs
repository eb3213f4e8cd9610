//! Completing cues, and saying what came of each.

use serde_json::{Value, json};
use shallownet_core::memory::{Outcome, Recall};

use super::{Memory, cells};
use crate::encoder::{Finder, Matcher};
use crate::{Column, Error, Table, message};

/// Completed cues.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Recalled {
    /// The cues' table with every cell as it settled, and then the labels of the pattern reached.
    /// The cues' other columns are copied as `cue_NAME`, so that none passes for an answer.
    pub table: Table,
    /// How each row settled.
    pub recalls: Vec<Recall>,
    /// The first label of the stored pattern that each row reached, if there is one.
    pub labels: Vec<Option<String>>,
    /// Where each row ended, such as `pattern 3 (E)`.
    pub endings: Vec<String>,
}

impl Memory {
    /// Completes each row of `cues`, in which a gap is an unknown cell. Columns match by name.
    pub fn recall(&self, cues: &Table) -> Result<Recalled, Error> {
        self.check_columns(cues)?;
        let names = self.cells.iter().map(|cell| cell.name.as_str());
        let columns = Finder::new(cues).columns(names)?;
        let values = cells::read(&self.cells, &columns, self.raster.is_some())?;
        let cue = |row: usize| values.iter().map(|cells| cells[row]).collect::<Vec<_>>();
        let recalls = (0..cues.rows()).map(|row| self.network.recall(&cue(row)));
        let mut recalls = recalls.collect::<Result<Vec<_>, _>>()?;
        let disputed = self.disputed();
        for recall in &mut recalls {
            recall.ambiguous |= disputed.iter().any(|pair| recall.pattern() == Some(pair[0]));
        }

        let places = Matcher::new(columns.iter().map(|column| column.name.as_str()));
        let completed = cues.columns().iter().map(|column| match places.find(&column.name) {
            Some(cell) => {
                let states = recalls.iter().map(|recall| recall.state[cell]);
                cells::write(&column.name, &self.cells[cell], states)
            }
            None => Column { name: format!("cue_{}", column.name), ..column.clone() },
        });
        let reached = || recalls.iter().map(Recall::pattern);
        let labels = self.labels.iter().map(|label| label.column(reached()));
        Ok(Recalled {
            table: Table::new(completed.chain(labels).collect())?,
            labels: reached().map(|pattern| Some(self.label(pattern?)?.to_owned())).collect(),
            endings: recalls.iter().map(|recall| self.ending(recall)).collect(),
            recalls,
        })
    }

    fn check_columns(&self, cues: &Table) -> Result<(), Error> {
        if let Some((stored, given)) = self.raster.as_ref().zip(cues.raster()) {
            // Beside pictures, no other column can be a misspelt cell.
            return match stored.is_size_of(given) {
                true => Ok(()),
                false => Err(Error::Setting(message!(
                    "the cues are {given}, and the stored pictures are {stored}; give them one size"
                ))),
            };
        }
        let others = Matcher::new(self.ignored.iter().map(String::as_str).chain(self.labels()));
        let found = cues.names().iter().filter(|name| others.find(name).is_none()).count();
        let (finder, expected) = (Finder::new(cues), self.cells.len());
        if found == expected {
            return Ok(());
        }
        let lacking = self.cells.iter().find(|cell| finder.column(&cell.name).is_none());
        let names = Matcher::new(self.cells.iter().map(|cell| cell.name.as_str()));
        let is_extra = |name: &&str| names.find(name).or(others.find(name)).is_none();
        let cure = match (lacking, cues.names().into_iter().find(is_extra)) {
            (None, Some(extra)) => format!("remove column {extra:?}"),
            (Some(cell), None) => format!("add column {:?}, empty if unknown", cell.name),
            _ => "give them the patterns' header".to_owned(),
        };
        Err(Error::Setting(message!(
            "the cues have {found} cells, and the stored patterns have {expected}; {cure}"
        )))
    }

    fn ending(&self, recall: &Recall) -> String {
        match recall.outcome {
            Outcome::Stored(pattern) if !recall.ambiguous => self.name(pattern),
            Outcome::Stored(pattern) => {
                format!("{}, but fits another at least as well", self.name(pattern))
            }
            Outcome::Inverse(pattern) => {
                format!("no stored pattern, but on the reverse of {}", self.name(pattern))
            }
            Outcome::Spurious { nearest, distance } => format!(
                "no stored pattern; the nearest is {}, which differs in {distance} of {} cells",
                self.name(nearest),
                recall.state.len()
            ),
        }
    }
}

impl Recalled {
    /// A sentence for each cue that did not settle, beyond doubt, on a stored pattern.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let rows = self.recalls.iter().zip(&self.endings).zip(1..);
        rows.filter(|((recall, _), _)| !recall.is_clear())
            .map(|((_, ending), row): (_, usize)| format!("row {row} settled on {ending}"))
    }

    /// How one row, counted from 0, settled: what `memory recall` prints as JSON beside its cells.
    pub fn account(&self, row: usize) -> Value {
        let recall = &self.recalls[row];
        json!({
            "outcome": match recall.outcome {
                Outcome::Stored(_) => "stored",
                Outcome::Inverse(_) => "inverse",
                Outcome::Spurious { .. } => "spurious",
            },
            "pattern": recall.pattern().map(|pattern| pattern + 1),
            "label": self.labels[row],
            "ambiguous": recall.ambiguous,
            "energy": recall.energy,
        })
    }
}
