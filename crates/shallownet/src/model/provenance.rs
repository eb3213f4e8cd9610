//! How a model was made, so that it can be made again or told from another.

use std::hash::Hasher;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use shallownet_core::Rows;
use twox_hash::XxHash64;

use super::{Curve, Model};
use crate::limits::MAX_COPIED_CELLS;
use crate::table::label_key;
use crate::{Column, Setting, Table, Values};

/// The record of a fit. It holds none of the table's rows, and not the time or the machine, so the
/// same fit gives the same file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Provenance {
    /// The version of shallownet that made the model.
    pub version: String,
    /// The root of its random choices.
    pub seed: u64,
    /// The settings that were not left at their defaults, by the names of [`crate::Recipe`]'s fields.
    pub settings: Map<String, Value>,
    /// A hash of the table's values, however its file spelt them. Training in pieces leaves none.
    pub table_hash: Option<String>,
    /// The score on held-out rows, if there were any.
    pub unseen: Option<RecordedScore>,
    /// How the error fell, if training went by epochs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub curve: Option<Curve>,
}

/// The main figures of [`crate::Unseen`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is described in `Unseen` or `Score`")]
pub struct RecordedScore {
    pub rows: usize,
    pub method: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub accuracy: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub auc: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rmse: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub r2: Option<f64>,
}

impl Model {
    /// The value that a setting was given in training, if any.
    pub(crate) fn recorded<T: serde::de::DeserializeOwned>(&self, setting: Setting) -> Option<T> {
        T::deserialize(self.provenance()?.settings.get(setting.name())?).ok()
    }

    /// The inputs that it was made to increase in, and those that it was made to decrease in.
    pub fn monotone_inputs(&self) -> [Vec<String>; 2] {
        [Setting::Increasing, Setting::Decreasing].map(|own| self.recorded(own).unwrap_or_default())
    }

    /// Whether both are known to predict the same columns of the same table.
    pub fn has_subject_of(&self, other: &Self) -> bool {
        let [own, theirs] = [self, other].map(|model| model.provenance()?.table_hash.as_ref());
        own.is_some() && own == theirs && self.target.columns() == other.target.columns()
    }
}

/// The XXH64 of `matrix` and then `table`, row after row. Columns are taken in the order of their
/// names, numbers first, so a frame with its target set apart has the hash of its file. A large
/// matrix is hashed as it lies in memory, which is several times as fast.
pub(crate) fn table_hash(matrix: Option<Rows>, table: &Table) -> String {
    let mut columns: Vec<&Column> = table.columns().iter().collect();
    columns.sort_by_key(|column| (column.name.parse().unwrap_or(usize::MAX), &column.name));
    let labels: Vec<Vec<f64>> = columns.iter().map(|column| label_values(column)).collect();
    let mut hasher = XxHash64::with_seed(0);
    let is_large = |rows: &Rows| rows.len() * rows.width() > MAX_COPIED_CELLS;
    let whole = matrix.filter(is_large).and_then(|rows| rows.as_bytes());
    hasher.write(whole.unwrap_or_default());
    let matrix = matrix.filter(|_| whole.is_none());
    let first = matrix.map_or(0, |rows| rows.width());
    let mut line = vec![0.0; first + columns.len()];
    for row in 0..table.rows() {
        matrix.iter().for_each(|rows| rows.read(row, &mut line[..first]));
        for ((to, column), labels) in line[first..].iter_mut().zip(&columns).zip(&labels) {
            *to = match &column.values {
                Values::Numbers(values) | Values::Dates(values) => values[row],
                Values::Categories(own) | Values::Text(own) => {
                    own.code(row).map_or(f64::NAN, |code| labels[code])
                }
            };
        }
        line.iter_mut().for_each(|cell| *cell = if cell.is_nan() { f64::MAX } else { *cell + 0.0 });
        hasher.write(bytemuck::cast_slice(&line));
    }
    format!("{:016x}", hasher.finish())
}

/// A number for each of a column's labels: the one that it spells, or else its own hash.
fn label_values(column: &Column) -> Vec<f64> {
    let value = |label: &String| {
        label
            .parse()
            .unwrap_or_else(|_| (XxHash64::oneshot(0, label_key(label).as_bytes()) >> 11) as f64)
    };
    match &column.values {
        Values::Categories(labels) | Values::Text(labels) => {
            labels.names().iter().map(value).collect()
        }
        _ => Vec::new(),
    }
}
