//! Reading the user's files, and showing tables.

use std::ops::Range;

use serde::Deserialize;
use serde_json::{Value, json};
use shallownet::table::date_label;
use shallownet::wording::{clipped, number};
use shallownet::{Column, Kind, Mention, Table, Values};
use shallownet_io::{ReadOptions, Reading};

use crate::sentence::sentences;
use crate::{Failure, Given};

/// A larger table would keep a tab busy for many minutes, or pass its 4 GB.
const MOST_CELLS: usize = 2_000_000;
/// What is shown of a table.
const MOST_COLUMNS: usize = 100;
const FIRST_ROWS: usize = 5;

/// A table's file or folder, and how to read it.
#[derive(Deserialize)]
pub struct Source {
    pub name: String,
    /// A second file, of targets.
    pub targets: Option<String>,
    paths: Vec<String>,
    reading: Given,
}

pub struct Opened {
    pub source: Source,
    pub mentions: Vec<Mention>,
    pub reading: Reading,
}

impl Source {
    pub fn options(&self, files: Vec<Vec<u8>>) -> Result<(ReadOptions, Vec<Mention>), Failure> {
        let (options, mentions) = self.reading.reading()?;
        let files = self.paths.iter().zip(files).collect();
        let targets = self.targets.as_ref().map(Into::into);
        Ok((ReadOptions { files, targets, ..options }, mentions))
    }

    pub fn read(&self, options: &ReadOptions) -> Result<Reading, Failure> {
        let reading = shallownet_io::read(&self.name, options)?;
        let cells = reading.table.rows().saturating_mul(reading.table.columns().len());
        if cells > MOST_CELLS { Err(Failure::TooLarge) } else { Ok(reading) }
    }

    pub fn open(self, files: Vec<Vec<u8>>) -> Result<Opened, Failure> {
        let (options, mentions) = self.options(files)?;
        Ok(Opened { reading: self.read(&options)?, source: self, mentions })
    }
}

impl Opened {
    pub fn view(&self) -> Value {
        let table = &self.reading.table;
        json!({
            "profile": table.profile(),
            "notes": sentences(&self.reading.notes),
            "preview": preview(table, 0..FIRST_ROWS, 0),
        })
    }
}

/// Some rows of the first columns, and of the last `answers`.
pub fn preview(table: &Table, rows: Range<usize>, answers: usize) -> Value {
    let (all, rows) = (table.columns(), rows.start..rows.end.min(table.rows()));
    let (given, made) = all.split_at(all.len() - answers);
    let column = |column: &Column| {
        let cells = Vec::from_iter(rows.clone().map(|row| clipped(&cell(column, row), 200)));
        json!({"name": column.name, "numeric": column.kind() == Kind::Number, "cells": cells})
    };
    let shown = given.iter().take(MOST_COLUMNS).chain(made).map(column);
    json!({"first": rows.start + 1, "columns": Vec::from_iter(shown)})
}

fn cell(column: &Column, row: usize) -> String {
    match &column.values {
        _ if column.is_gap(row) => String::new(),
        Values::Numbers(numbers) if numbers[row].fract() == 0.0 && numbers[row].abs() < 1e15 => {
            numbers[row].to_string()
        }
        Values::Numbers(numbers) => number(numbers[row]),
        Values::Dates(days) => date_label(days[row]),
        Values::Categories(own) | Values::Text(own) => own.get(row).unwrap_or_default().to_owned(),
    }
}
