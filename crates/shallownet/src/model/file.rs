//! The model file: versioned JSON that holds everything and loads to the same bits.

use std::borrow::Cow;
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
pub enum FileError {
    #[error("cannot read {path:?}: {cause}; check the name")]
    Io { path: PathBuf, cause: std::io::Error },
    #[error("this is not a model file; give one that `shallownet train` wrote")]
    NotAModel,
    #[error("this is not a memory file; give one that `shallownet memory store` wrote")]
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

/// Format 1 lacks the fields that have a default.
#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    format: Cow<'a, str>,
    version: u64,
    origin: Cow<'a, Origin>,
    #[serde(default)]
    provenance: Cow<'a, Option<Provenance>>,
    encoder: Cow<'a, Encoder>,
    target: Cow<'a, Target>,
    #[serde(default)]
    bounds: Cow<'a, [Bounds]>,
    #[serde(default)]
    decision: Decision,
    members: Cow<'a, [Member]>,
    intervals: Cow<'a, Option<Intervals>>,
    #[serde(default)]
    footprint: Cow<'a, Option<Footprint>>,
    #[serde(flatten)]
    notation: Notation,
}

impl Model {
    /// The text of the model's file.
    pub fn to_json(&self) -> String {
        let stored = Stored {
            format: FORMAT.into(),
            version: FORMAT_VERSION,
            origin: Cow::Borrowed(&self.origin),
            encoder: Cow::Borrowed(&self.encoder),
            target: Cow::Borrowed(&self.target),
            members: Cow::Borrowed(&self.members),
            intervals: Cow::Borrowed(&self.intervals),
            provenance: Cow::Borrowed(&self.provenance),
            bounds: Cow::Borrowed(&self.bounds),
            decision: self.decision,
            footprint: Cow::Borrowed(&self.footprint),
            notation: self.notation.clone(),
        };
        serde_json::to_string(&stored).expect("a model holds only strings, numbers and lists")
            + "\n"
    }

    /// Reads the text of a model's file, and checks that its parts agree.
    pub fn from_json(text: impl AsRef<[u8]>) -> Result<Self, FileError> {
        let stored: Stored = parse_versioned(text.as_ref(), FORMAT, FileError::NotAModel)?;
        let model = Self {
            origin: stored.origin.into_owned(),
            encoder: stored.encoder.into_owned(),
            target: stored.target.into_owned(),
            members: stored.members.into_owned(),
            intervals: stored.intervals.into_owned(),
            provenance: stored.provenance.into_owned(),
            bounds: stored.bounds.into_owned(),
            decision: stored.decision,
            footprint: stored.footprint.into_owned(),
            notation: stored.notation,
        };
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
        Ok(Header { version: Some(0), .. }) => {
            return Err(FileError::Damaged("there is no format 0".into()));
        }
        Ok(_) => {}
        Err(error) if String::from_utf8_lossy(&text[..text.len().min(200)]).contains(name) => {
            return Err(damaged(error));
        }
        Err(_) => return Err(foreign),
    }
    serde_json::from_slice(text).map_err(damaged)
}

pub(crate) fn read_limited(path: &Path) -> Result<Vec<u8>, FileError> {
    let failed = |cause| FileError::Io { path: path.to_owned(), cause };
    let (file, mut text) = (std::fs::File::open(path).map_err(failed)?, Vec::new());
    if file.metadata().map_err(failed)?.len() > MAX_MODEL_BYTES {
        return Err(FileError::TooLarge);
    }
    file.take(MAX_MODEL_BYTES).read_to_end(&mut text).map_err(failed)?;
    Ok(text)
}
