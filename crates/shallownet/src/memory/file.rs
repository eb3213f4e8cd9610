//! A memory's file: versioned JSON that holds the patterns, from which the weights follow.

use std::path::Path;

use ndarray::Array2;
use serde::{Deserialize, Serialize};
use shallownet_core::memory::{Hopfield, Rule};

use super::{Label, Memory};
use crate::model::{parse_versioned, read_limited};
use crate::table::Raster;
use crate::{Destination, DestinationError, FORMAT_VERSION, FileError, Flag};

const FORMAT: &str = "shallownet-memory";

#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    version: u64,
    rule: Rule,
    cells: Vec<Flag>,
    ignored: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    labels: Vec<Label>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    raster: Option<Raster>,
    /// For each cell, 0 for its first label or 1 for its second.
    patterns: Vec<String>,
}

impl Memory {
    /// The text of the memory's file.
    pub fn to_json(&self) -> String {
        let digits = self.network.patterns().mapv(|on| if on { '1' } else { '0' });
        let stored = Stored {
            format: FORMAT.to_owned(),
            version: FORMAT_VERSION,
            rule: self.network.rule(),
            cells: self.cells.clone(),
            ignored: self.ignored.clone(),
            labels: self.labels.clone(),
            raster: self.raster.clone(),
            patterns: digits.rows().into_iter().map(String::from_iter).collect(),
        };
        serde_json::to_string(&stored).expect("a memory holds only strings and lists") + "\n"
    }

    /// Reads the text of a memory's file, and checks that its parts agree.
    pub fn from_json(text: impl AsRef<[u8]>) -> Result<Self, FileError> {
        let Stored { rule, cells, ignored, labels, raster, patterns, .. } =
            parse_versioned(text.as_ref(), FORMAT, FileError::NotAMemory)?;
        let fits = |digits: &String| {
            digits.len() == cells.len() && digits.bytes().all(|digit| b"01".contains(&digit))
        };
        if !patterns.iter().all(fits) {
            return Err(FileError::Damaged("a pattern does not match the cells".to_owned()));
        }
        if labels.iter().any(|label| label.values.len() != patterns.len()) {
            return Err(FileError::Damaged("a label does not match the patterns".to_owned()));
        }
        let names = || cells.iter().map(|cell| cell.name.as_str());
        let is_of_cells = |raster: &Raster| raster.names().iter().eq(names());
        if !raster.iter().all(is_of_cells) {
            return Err(FileError::Damaged("the pictures do not match the cells".to_owned()));
        }
        let raster = raster.or_else(|| Raster::among(names()).filter(is_of_cells));
        let patterns = Array2::from_shape_fn((patterns.len(), cells.len()), |(row, cell)| {
            patterns[row].as_bytes()[cell] == b'1'
        });
        let network = Hopfield::store(patterns.view(), rule)
            .map_err(|_| FileError::Damaged("it has too few or too many cells".to_owned()))?;
        Ok(Self { cells, ignored, labels, raster, network })
    }

    /// Reads a memory's file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::from_json(read_limited(path.as_ref())?)
    }

    /// Writes the memory's file. If that fails, an earlier file stays whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), DestinationError> {
        self.save_to(&Destination::new(path, &[])?)
    }

    /// As [`Memory::save`], to a place that has already been checked.
    pub fn save_to(&self, destination: &Destination) -> Result<(), DestinationError> {
        destination.write(|file| file.write_all(self.to_json().as_bytes()))
    }
}
