//! What the user says about a file, in place of the reader's guesses.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use shallownet::table::{DateOrder, Decimal, Notation};
use shallownet::{Domain, Kind, Memory, Model, Table, Target, Values};

use crate::Files;
use crate::source::Field;

/// How to read a table. Whatever is left at its default is worked out from the file.
#[derive(Debug, Clone, Default)]
pub struct ReadOptions {
    /// What separates cells.
    pub delimiter: Option<Delimiter>,
    /// The decimal mark.
    pub decimal: Option<Decimal>,
    /// The encoding of a text file that has no byte-order mark.
    pub encoding: Option<Encoding>,
    /// Whether a row names the columns.
    pub header: Option<bool>,
    /// A workbook's sheet, by name or position from 1.
    pub sheet: Option<String>,
    /// A MAT-file's matrices: the inputs, and then the targets.
    pub variables: Vec<String>,
    /// Whether each column of the file is a sample.
    pub transpose: Option<bool>,
    /// A second file that holds the targets, row for row.
    pub targets: Option<PathBuf>,
    /// Where paths are looked for.
    pub files: Files,
    /// How a percentage with no sign is written.
    pub percent: Option<Percent>,
    /// How to read `01/02/2024`.
    pub date_order: Option<DateOrder>,
    /// Columns to read as categories, by name or position from 1.
    pub categorical: Vec<String>,
    /// Further marks for a gap, such as `-999`.
    pub missing: Vec<String>,
    /// Labels that only look like marks for a gap, such as `NA`.
    pub not_missing: Vec<String>,
    /// Keeps apart labels that differ only in case.
    pub keep_case: bool,
    /// The columns that a model knows. They fix their kinds and show which row is the header.
    pub known: Vec<(String, Kind)>,
    /// The names of the model's targets, whether or not the file has to hold them.
    pub known_targets: Vec<String>,
    /// The labels of known columns of categories.
    pub labels: HashMap<String, Vec<String>>,
    /// The least and greatest value in training, for known columns of numbers or dates. Of two
    /// readings of a cell, often only one is near them.
    pub ranges: HashMap<String, (f64, f64)>,
    /// How the training table was spelt, for where this file does not show its own way.
    pub trained: Notation,
    /// Gives a row for each line below the header, and reads each as it would if it were alone.
    pub every_row: bool,
    /// Columns that each [`Batch`](crate::Batch) also gives as they were typed.
    pub keep: Vec<String>,
    /// Refuses a line of text with too few cells, instead of ending it with gaps.
    pub full_lines: bool,
    /// The most threads to use. A long file takes two, where there are two cores.
    pub threads: Option<usize>,
}

impl ReadOptions {
    /// Reads rows for `model` to predict, as its training table was read. A short table may lack
    /// the evidence that `-999` is a gap, that `25.461` is thousands, or that `Co` is not `CO`.
    pub fn for_model(mut self, model: &Model) -> Self {
        self.known = model.encoder().kinds();
        for input in &model.encoder().inputs {
            let name = input.name.clone();
            match &input.values {
                Domain::Number { min, max } | Domain::Date { min, max } => {
                    self.ranges.insert(name, (*min, *max));
                }
                Domain::Category { categories } => {
                    drop(self.labels.insert(name, categories.clone()))
                }
            }
        }
        self.known_targets = model.target().columns().into_iter().map(str::to_owned).collect();
        self.labels.extend(target_labels(model.target()));
        Self { every_row: true, ..self.remembering(model.notation()) }
    }

    /// As [`ReadOptions::for_model`], for a table that holds the model's targets too. Totals and
    /// footers are skipped, as they are in training.
    pub fn for_scoring(mut self, model: &Model) -> Self {
        let targets = model.target().columns().into_iter().map(str::to_owned);
        self.ranges.extend(targets.zip(model.typical_targets()));
        Self { known: model.kinds(), every_row: false, ..self.for_model(model) }
    }

    /// Reads patterns for a memory. A few long ones are what it is for, so a wide table is in no doubt.
    pub fn for_patterns(self) -> Self {
        Self { transpose: self.transpose.or(Some(false)), ..self }
    }

    /// Reads cues for `memory` to complete.
    pub fn for_memory(mut self, memory: &Memory) -> Self {
        for cell in memory.cells() {
            self.known.push((cell.name.clone(), Kind::Category));
            self.labels.insert(cell.name.clone(), cell.labels.to_vec());
            if let [Ok(off), Ok(on)] = cell.labels.each_ref().map(|label| label.parse()) {
                self.ranges.insert(cell.name.clone(), (off, on));
            }
        }
        self.trained.raster = memory.raster().cloned();
        // A line that lost a cell in the middle would have all the later ones in the wrong place.
        Self { every_row: true, full_lines: true, ..self.for_patterns() }
    }

    /// Reads more rows of the columns of `table`, as that was read.
    pub fn like(mut self, table: &Table) -> Self {
        for column in table.profile().columns {
            self.ranges
                .extend(column.min.zip(column.max).map(|range| (column.name.clone(), range)));
            self.known.push((column.name, column.kind));
        }
        for column in table.columns() {
            if let Values::Categories(labels) = &column.values {
                self.labels.insert(column.name.clone(), labels.names().to_vec());
            }
        }
        self.remembering(table.notation())
    }

    fn remembering(mut self, notation: &Notation) -> Self {
        self.missing.extend_from_slice(&notation.gap_marks);
        Self { trained: notation.clone(), ..self }
    }

    /// The model's only target, if the file has to hold it.
    pub(crate) fn scored_target(&self) -> Option<&str> {
        let [only] = &self.known_targets[..] else { return None };
        self.known.iter().any(|(name, _)| name == only).then_some(only)
    }

    /// What the model knows of each column. One that was trained with no header goes by position.
    pub(crate) fn known_among(&self, fields: &[Field]) -> Vec<Option<&(String, Kind)>> {
        let known: HashMap<_, _> = self.known.iter().map(|own| (&own.0, own)).collect();
        let names: HashSet<_> = fields.iter().map(|field| &field.name).collect();
        let find = |(field, position): (&Field, usize)| {
            let position = position.to_string();
            known
                .get(&field.name)
                .or(known.get(&position).filter(|_| !names.contains(&position)))
                .copied()
        };
        fields.iter().zip(1..).map(find).collect()
    }

    /// How many columns a file with no header needs for the model's inputs, and with its targets,
    /// if the model knows its inputs by position.
    pub(crate) fn known_widths(&self) -> Option<(usize, usize)> {
        let position = |name: &String| name.parse().ok().filter(|&position: &usize| position > 0);
        let inputs = self.known.iter().filter(|(name, _)| !self.known_targets.contains(name));
        let inputs = inputs.map(|(name, _)| position(name)).collect::<Option<Vec<_>>>()?;
        let inputs = inputs.into_iter().max()?;
        let widen = |width: usize, name| position(name).map_or(width + 1, |own| own.max(width));
        Some((inputs, self.known_targets.iter().fold(inputs, widen)))
    }
}

fn target_labels(target: &Target) -> Vec<(String, Vec<String>)> {
    match target {
        Target::Numbers { .. } => Vec::new(),
        Target::Class { column, classes } => vec![(column.clone(), classes.clone())],
        Target::OneHot { columns } => {
            columns.iter().map(|name| (name.clone(), vec!["0".into(), "1".into()])).collect()
        }
        Target::Flags { columns } => {
            columns.iter().map(|flag| (flag.name.clone(), flag.labels.to_vec())).collect()
        }
    }
}

/// How 12% is written without its sign.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Percent {
    /// `12`
    Whole,
    /// `0.12`
    Fraction,
}

impl FromStr for Percent {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "whole" => Ok(Self::Whole),
            "fraction" => Ok(Self::Fraction),
            _ => Err("expected whole or fraction"),
        }
    }
}

/// What separates the cells of a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Delimiter {
    /// One ASCII character.
    Char(u8),
    /// A full-width comma (，) or a plain one, since those who type Chinese mix the two.
    FullWidth,
    /// Any run of spaces and tabs.
    Space,
    /// A tab, or two or more spaces, so that a cell may hold single spaces.
    Aligned,
    /// Nothing: each line is one cell.
    None,
}

const DELIMITER_NAMES: [(&str, Delimiter); 8] = [
    ("comma", Delimiter::Char(b',')),
    ("full-width", Delimiter::FullWidth),
    ("semicolon", Delimiter::Char(b';')),
    ("tab", Delimiter::Char(b'\t')),
    ("bar", Delimiter::Char(b'|')),
    ("space", Delimiter::Space),
    ("aligned", Delimiter::Aligned),
    ("none", Delimiter::None),
];

impl Delimiter {
    /// The length of the character that parts cells, if `text` starts with it.
    pub(crate) fn leads(self, text: &[u8]) -> Option<usize> {
        match (self, text.first()?) {
            (Self::Char(own), &first) if first == own => Some(1),
            (Self::FullWidth, b',') => Some(1),
            (Self::FullWidth, _) => text.starts_with("，".as_bytes()).then_some("，".len()),
            _ => None,
        }
    }
}

impl FromStr for Delimiter {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = DELIMITER_NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        match (named, text.as_bytes()) {
            (Some(&(_, delimiter)), _) => Ok(delimiter),
            (_, b"\\t") => Ok(Self::Char(b'\t')),
            _ if text == "，" => Ok(Self::FullWidth),
            (_, b" ") => Ok(Self::Space),
            (_, &[byte]) if !b"\"\r\n".contains(&byte) => Ok(Self::Char(byte)),
            _ => Err(
                "expected comma, full-width, semicolon, tab, bar, space, aligned, none or one ASCII character",
            ),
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

/// A text encoding, parsed from any of its names in the WHATWG Encoding Standard.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        encoding_rs::Encoding::for_label_no_replacement(text.as_bytes())
            .map(Self)
            .ok_or("expected an encoding such as utf-8, utf-16le, windows-1252 or gbk")
    }
}
