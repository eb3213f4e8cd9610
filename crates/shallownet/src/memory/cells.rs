//! Between a table's two-valued columns and a memory's cells.

use crate::encoder::{Matcher, labels_of, sorted_labels};
use crate::table::number_label;
use crate::{Column, Error, Flag, Labels, Values};
use crate::{Message, Setting, message};

/// Finds each column's two values. A column that shows only one takes its other from the rest.
pub fn describe(columns: &[&Column]) -> Result<Vec<Flag>, Error> {
    let sorted = |labels: &Labels| sorted_labels(labels, &(0..labels.len()).collect::<Vec<_>>());
    let mut shown = Vec::new();
    for column in columns {
        let labels = labels_of(column);
        if let Some(row) = (0..labels.len()).find(|&row| labels.code(row).is_none()) {
            let problem = "cannot be stored; give every cell one of its two values";
            return Err(bad_cell(column, row, problem));
        }
        if labels.names().len() > 2 {
            let counts = labels.counts();
            let rarity = |&row: &usize| labels.code(row).map(|code| counts[code]);
            let row = (0..labels.len()).rev().min_by_key(rarity).unwrap_or(0);
            let problem = message!(
                "is a third value, and a cell has two; correct it, recall the column with {}, or leave it out with {}",
                Setting::Label,
                Setting::Ignore
            );
            return Err(bad_cell(column, row, problem));
        }
        shown.push(sorted(&labels));
    }
    let everywhere = sorted(&shown.iter().flatten().collect());
    let pairs: Vec<[String; 2]> =
        shown.iter().chain([&everywhere]).filter_map(|own| own.clone().try_into().ok()).collect();
    let flag = |(column, own): (&&Column, &Vec<String>)| {
        let pair = pairs.iter().find(|pair| own.iter().all(|label| pair.contains(label)));
        let problem = message!(
            "is this column's only value, and no column shows its opposite; leave the column out with {}",
            Setting::Ignore
        );
        let labels = pair.ok_or_else(|| bad_cell(column, 0, problem))?.clone();
        Ok(Flag { name: column.name.clone(), labels })
    };
    columns.iter().zip(&shown).map(flag).collect()
}

/// The least and greatest of pixels that are numbers, have no gap, and come in shades of grey.
pub fn greys(columns: &[&Column]) -> Option<[f64; 2]> {
    let (mut least, mut greatest, mut shades) = (f64::INFINITY, f64::NEG_INFINITY, Vec::new());
    for column in columns {
        let Values::Numbers(values) = &column.values else { return None };
        for &value in values {
            if !value.is_finite() {
                return None;
            }
            (least, greatest) = (least.min(value), greatest.max(value));
            shades.extend((shades.len() < 4 && !shades.contains(&value)).then_some(value));
        }
    }
    // One whole number besides the usual two is more likely a slip than a shade.
    let has_shade = shades.len() == 3 && shades.iter().any(|shade| shade.fract() != 0.0);
    (shades.len() > 3 || has_shade).then_some([least, greatest])
}

/// A cell whose values are these numbers.
pub fn between(name: &str, ends: [f64; 2]) -> Flag {
    Flag { name: name.to_owned(), labels: ends.map(number_label) }
}

/// Each column's cells: true for the later label, and `None` for a gap. With `rounding`, a number
/// near the labels is the nearer one, and unknown if it lies midway.
pub fn read(
    cells: &[Flag],
    columns: &[&Column],
    rounding: bool,
) -> Result<Vec<Vec<Option<bool>>>, Error> {
    let read_column = |(cell, column): (&Flag, &&Column)| {
        let (labels, known) =
            (labels_of(column), Matcher::new(cell.labels.iter().map(String::as_str)));
        let rounded = |text: &str| {
            let [off, on, shade] = [&cell.labels[0], &cell.labels[1], text].map(str::parse::<f64>);
            let (off, on) = (off.ok()?, on.ok()?);
            let side = (shade.ok()? - off.midpoint(on)) / (on - off);
            (rounding && side.abs() < 1.0).then(|| (side != 0.0).then_some(side > 0.0))
        };
        let value = |row: usize| {
            let Some(text) = labels.get(row).or(column.stray(row)) else { return Ok(None) };
            let problem = "is neither of this cell's two values; correct it, or empty the cell";
            let found = known.find(text).map(|index| Some(index == 1));
            found.or_else(|| rounded(text)).ok_or_else(|| bad_cell(column, row, problem))
        };
        (0..column.len()).map(value).collect()
    };
    cells.iter().zip(columns).map(read_column).collect()
}

/// A column of numbers if both labels are numbers, and else of categories.
pub fn write(name: &str, cell: &Flag, states: impl Iterator<Item = bool>) -> Column {
    let number = |label: &String| label.parse().ok().filter(|n: &f64| n.to_string() == *label);
    match cell.labels.each_ref().map(number) {
        [Some(off), Some(on)] => Column::numbers(name, states.map(|s| if s { on } else { off })),
        _ => Column::categories(name, states.map(|state| &cell.labels[usize::from(state)])),
    }
}

fn bad_cell(column: &Column, row: usize, problem: impl Into<Message>) -> Error {
    let labels = labels_of(column);
    let text = (row < labels.len()).then(|| labels.get(row).or(column.stray(row))).flatten();
    let cell = text.map_or("a gap".to_owned(), |text| format!("{text:?}"));
    Error::Cell { row: row + 1, column: column.name.clone(), cell, problem: problem.into() }
}
