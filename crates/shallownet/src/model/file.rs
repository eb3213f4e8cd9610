//! The model file: versioned JSON that holds everything and loads to the same bits.

use std::io::Read;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Bounds, Decision, Footprint, Intervals, Member, Model, Origin, Provenance};
use crate::limits::MAX_MODEL_BYTES;
use crate::table::Notation;
use crate::{Destination, DestinationError, Encoder, Target};

const FORMAT: &str = "shallownet-model";
/// The version of the format that this release writes. It reads every version up to this one.
pub const FORMAT_VERSION: u64 = 3;

/// Why a model file cannot be read.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants")]
#[non_exhaustive]
pub enum FileError {
    #[error("cannot read {path:?}: {cause}; check the name")]
    Io { path: PathBuf, cause: std::io::Error },
    #[error("this is not a model file; give one that was saved after training")]
    NotAModel,
    #[error("this is not a memory file; give one that was saved after storing patterns")]
    NotAMemory,
    #[error(
        "this file is in format {0}, newer than this shallownet reads ({FORMAT_VERSION}); upgrade shallownet"
    )]
    Newer(u64),
    #[error("the file is damaged ({0}); restore it from a copy or make it again")]
    Damaged(String),
    #[error("the file is larger than any model may be ({} MB); check the name", MAX_MODEL_BYTES >> 20)]
    TooLarge,
}

#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u64>,
}

/// A model's fields, in the file's order. Format 1 lacks those that have a default.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Model")]
struct Fields {
    origin: Origin,
    #[serde(default)]
    provenance: Option<Provenance>,
    encoder: Encoder,
    target: Target,
    #[serde(default)]
    bounds: Vec<Bounds>,
    #[serde(default)]
    decision: Decision,
    members: Vec<Member>,
    intervals: Option<Intervals>,
    #[serde(default)]
    footprint: Option<Footprint>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    summary: Option<super::Summary>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dynamics: Option<crate::dynamic::Dynamics>,
    #[serde(flatten)]
    notation: Notation,
}

#[derive(Serialize)]
struct Written<'a> {
    format: &'a str,
    version: u64,
    #[serde(flatten, with = "Fields")]
    model: &'a Model,
}

#[derive(Deserialize)]
struct Unchecked(#[serde(with = "Fields")] Model);

impl Model {
    /// The text of the model's file.
    pub fn to_json(&self) -> String {
        let file = Written { format: FORMAT, version: FORMAT_VERSION, model: self };
        serde_json::to_string(&file).expect("a model holds only strings, numbers and lists") + "\n"
    }

    /// Reads the text of a model's file, and checks that its parts agree.
    pub fn from_json(text: impl AsRef<[u8]>) -> Result<Self, FileError> {
        let Unchecked(model) = parse_versioned(text.as_ref(), FORMAT, FileError::NotAModel)?;
        model.check().map_err(|problem| FileError::Damaged(problem.to_owned()))?;
        Ok(model)
    }

    /// Reads a model's file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::from_json(read_limited(path.as_ref())?)
    }

    /// Writes the model's file. If that fails, an earlier file stays whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), DestinationError> {
        self.save_to(&Destination::new(path, &[])?)
    }

    /// As [`Model::save`], to a place that has already been checked.
    pub fn save_to(&self, destination: &Destination) -> Result<(), DestinationError> {
        destination.write(|file| file.write_all(self.to_json().as_bytes()))
    }
}

/// Checks the format's name and version before the rest. `foreign` is the error for another name.
pub(crate) fn parse_versioned<T: serde::de::DeserializeOwned>(
    text: &[u8],
    name: &str,
    foreign: FileError,
) -> Result<T, FileError> {
    // Editors on Windows add a byte-order mark.
    let text = text.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(text);
    let damaged = |error: serde_json::Error| FileError::Damaged(error.to_string());
    match serde_json::from_slice(text) {
        Ok(Header { format, .. }) if format.as_deref() != Some(name) => {
            return Err(foreign);
        }
        Ok(Header { version: Some(version), .. }) if version > FORMAT_VERSION => {
            return Err(FileError::Newer(version));
        }
        Ok(Header { version: None | Some(0), .. }) => {
            return Err(FileError::Damaged("it has no version of 1 or more".into()));
        }
        Ok(_) => {}
        Err(error) if String::from_utf8_lossy(&text[..text.len().min(200)]).contains(name) => {
            return Err(damaged(error));
        }
        Err(_) => return Err(foreign),
    }
    serde_json::from_slice(text).map_err(damaged)
}

/// The bytes of a file that is no larger than a model may be.
pub fn read_limited(path: &Path) -> Result<Vec<u8>, FileError> {
    let failed = |cause| FileError::Io { path: path.to_owned(), cause };
    let (file, mut text) = (std::fs::File::open(path).map_err(failed)?, Vec::new());
    if file.metadata().map_err(failed)?.len() > MAX_MODEL_BYTES {
        return Err(FileError::TooLarge);
    }
    file.take(MAX_MODEL_BYTES).read_to_end(&mut text).map_err(failed)?;
    Ok(text)
}
