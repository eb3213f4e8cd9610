//! What the user says about a file, in place of the reader's guesses.

use std::fmt;
use std::str::FromStr;

use shallownet::table::label_key;
use shallownet::{Kind, Model};

use crate::cell::Content;

/// How to read a table. Whatever is left at its default is worked out from the file.
#[derive(Debug, Clone, Default)]
pub struct ReadOptions {
    /// What separates cells (`--delimiter`).
    pub delimiter: Option<Delimiter>,
    /// The decimal mark (`--decimal`).
    pub decimal: Option<Decimal>,
    /// The encoding of a text file that has no byte-order mark (`--encoding`).
    pub encoding: Option<Encoding>,
    /// Whether a row names the columns (`--header`, `--no-header`).
    pub header: Option<bool>,
    /// A workbook's sheet, by name or position from 1 (`--sheet`).
    pub sheet: Option<String>,
    /// How to read `01/02/2024` (`--date-order`).
    pub date_order: Option<DateOrder>,
    /// Columns to read as categories, by name or position from 1 (`--categorical`).
    pub categorical: Vec<String>,
    /// Further marks for a gap, such as `-999` (`--missing`).
    pub missing: Vec<String>,
    /// Labels that only look like marks for a gap, such as `NA` (`--not-missing`).
    pub not_missing: Vec<String>,
    /// Keeps apart labels that differ only in case (`--keep-case`).
    pub keep_case: bool,
    /// The columns that a model knows. They fix their kinds and show which row is the header.
    pub known: Vec<(String, Kind)>,
    /// Columns that each [`Batch`](crate::Batch) also gives as they were typed (`--keep`).
    pub keep: Vec<String>,
    /// Refuses a line of text with too few cells, instead of ending it with gaps.
    pub full_lines: bool,
}

impl ReadOptions {
    /// Adds what training settled, which a short table may lack the evidence for: that `-999` is a
    /// gap, that `NA` is a label, or that `Co` is not `CO`.
    pub fn for_model(mut self, model: &Model) -> Self {
        self.missing.extend_from_slice(model.gap_marks());
        for labels in model.vocabularies() {
            let keys: std::collections::HashSet<_> =
                labels.iter().map(|label| label_key(label)).collect();
            self.keep_case |= keys.len() < labels.len();
            let is_mark = |label: &&String| matches!(Content::of(label), Content::Mark(_));
            self.not_missing.extend(labels.iter().filter(is_mark).cloned());
        }
        self
    }
}

/// A value that an option does not take.
#[derive(Debug, thiserror::Error)]
#[error("expected {0}")]
pub struct OptionError(&'static str);

/// What separates the cells of a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Delimiter {
    /// One ASCII character.
    Char(u8),
    /// Any run of spaces and tabs.
    Space,
    /// A tab, or two or more spaces, so that a cell may hold single spaces.
    Aligned,
    /// Nothing: each line is one cell.
    None,
}

const DELIMITER_NAMES: [(&str, Delimiter); 7] = [
    ("comma", Delimiter::Char(b',')),
    ("semicolon", Delimiter::Char(b';')),
    ("tab", Delimiter::Char(b'\t')),
    ("bar", Delimiter::Char(b'|')),
    ("space", Delimiter::Space),
    ("aligned", Delimiter::Aligned),
    ("none", Delimiter::None),
];

impl FromStr for Delimiter {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        let named = DELIMITER_NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        match (named, text.as_bytes()) {
            (Some(&(_, delimiter)), _) => Ok(delimiter),
            (_, b"\\t") => Ok(Self::Char(b'\t')),
            (_, b" ") => Ok(Self::Space),
            (_, &[byte]) if !b"\"\r\n".contains(&byte) => Ok(Self::Char(byte)),
            _ => Err(OptionError(
                "comma, semicolon, tab, bar, space, aligned, none or one ASCII character",
            )),
        }
    }
}

impl fmt::Display for Delimiter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (DELIMITER_NAMES.iter().find(|(_, named)| named == self), self) {
            (None, &Self::Char(byte)) => write!(f, "{:?}", char::from(byte)),
            (named, _) => f.write_str(named.map_or("", |(name, _)| name)),
        }
    }
}

/// The mark between a number's whole part and its fraction. The other one groups thousands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Decimal {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

impl FromStr for Decimal {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        match text.to_ascii_lowercase().as_str() {
            "." | "point" | "dot" | "period" => Ok(Self::Point),
            "," | "comma" => Ok(Self::Comma),
            _ => Err(OptionError("point or comma")),
        }
    }
}

/// Which comes first in a date that ends with the year.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DateOrder {
    /// `31/01/2024`
    DayFirst,
    /// `01/31/2024`
    MonthFirst,
}

impl FromStr for DateOrder {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        match text.to_ascii_lowercase().as_str() {
            "dmy" | "day-first" => Ok(Self::DayFirst),
            "mdy" | "month-first" => Ok(Self::MonthFirst),
            _ => Err(OptionError("dmy or mdy")),
        }
    }
}

/// A text encoding, parsed from any of its names in the WHATWG Encoding Standard.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        encoding_rs::Encoding::for_label_no_replacement(text.as_bytes())
            .map(Self)
            .ok_or(OptionError("an encoding such as utf-8, utf-16le, windows-1252 or gbk"))
    }
}
