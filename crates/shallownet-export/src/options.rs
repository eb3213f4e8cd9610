//! What to export to, and how.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::ExportError;

/// What a model can be written as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One C99 header.
    C,
    /// A graph for ONNX runtimes.
    Onnx,
    /// One function file for MATLAB or Octave.
    Matlab,
    /// A workbook with live formulas.
    Xlsx,
    /// Plain text.
    Equation,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 5] = [Self::C, Self::Onnx, Self::Matlab, Self::Xlsx, Self::Equation];
    /// The names that users type, in the same order.
    pub const NAMES: [&str; 5] = ["c", "onnx", "matlab", "xlsx", "equation"];

    /// The usual ending of its files, without the dot.
    pub fn extension(self) -> &'static str {
        ["h", "onnx", "m", "xlsx", "txt"][self as usize]
    }

    /// The format that a file's ending stands for.
    pub fn of_path(path: &Path) -> Option<Self> {
        let ending = path.extension()?;
        Self::ALL.into_iter().find(|format| ending.eq_ignore_ascii_case(format.extension()))
    }

    /// Whether its files are UTF-8 text.
    pub fn is_text(self) -> bool {
        !matches!(self, Self::Onnx | Self::Xlsx)
    }

    /// Whether it can carry a network's state from one row to the next.
    pub(crate) fn holds_state(self) -> bool {
        !matches!(self, Self::Xlsx | Self::Equation)
    }

    /// Whether it can carry a network's state in this arithmetic.
    pub fn holds_state_in(self, precision: Precision) -> bool {
        self.holds_state() && precision != Precision::I16
    }

    /// The most weights that it takes, if it has a limit.
    pub fn max_weights(self) -> Option<usize> {
        match self {
            Self::Xlsx => Some(400_000),
            Self::Equation => Some(5_000),
            Self::C | Self::Onnx | Self::Matlab => None,
        }
    }
}

impl FromStr for Format {
    type Err = ExportError;

    fn from_str(text: &str) -> Result<Self, ExportError> {
        let found = Self::NAMES.iter().position(|name| name.eq_ignore_ascii_case(text));
        found.map(|at| Self::ALL[at]).ok_or_else(|| ExportError::UnknownFormat(text.to_owned()))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(Self::NAMES[*self as usize])
    }
}

/// The arithmetic that an export works in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Precision {
    /// Double precision.
    #[default]
    F64,
    /// Single precision, for C and ONNX only.
    F32,
    /// Integers alone, with 16-bit weights, for C only.
    I16,
}

impl FromStr for Precision {
    type Err = ExportError;

    fn from_str(text: &str) -> Result<Self, ExportError> {
        match text {
            "f64" => Ok(Self::F64),
            "f32" => Ok(Self::F32),
            "i16" => Ok(Self::I16),
            _ => Err(ExportError::UnknownPrecision(text.to_owned())),
        }
    }
}

/// The settings of an export.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Options {
    /// C's prefix, MATLAB's function, ONNX's graph and the workbook's title; `model` by default.
    pub name: String,
    /// The arithmetic.
    pub precision: Precision,
}

impl Default for Options {
    fn default() -> Self {
        Self { name: "model".to_owned(), precision: Precision::F64 }
    }
}

impl Options {
    /// The defaults for an export that will be saved at `path`. MATLAB calls a function by its
    /// file's name, so that becomes the name if it can be one.
    pub fn for_file(format: Format, path: &Path) -> Self {
        match path.file_stem().and_then(|stem| stem.to_str()) {
            Some(stem) if format == Format::Matlab && is_identifier(stem) => {
                Self { name: stem.to_owned(), ..Self::default() }
            }
            _ => Self::default(),
        }
    }

    pub(crate) fn check(&self, format: Format) -> Result<(), ExportError> {
        if !is_identifier(&self.name) {
            Err(ExportError::BadName(self.name.clone()))
        } else if self.precision == Precision::F32 && !matches!(format, Format::C | Format::Onnx) {
            Err(ExportError::NoSinglePrecision(format))
        } else if self.precision == Precision::I16 && format != Format::C {
            Err(ExportError::IntegersOnlyInC(format))
        } else {
            Ok(())
        }
    }
}

fn is_identifier(name: &str) -> bool {
    name.len() <= 40
        && name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}
