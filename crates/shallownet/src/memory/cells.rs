//! Between a table's two-valued columns and a memory's cells.

use crate::encoder::{Matcher, labels_of, sorted_labels};
use crate::{Column, Error, Flag, Labels};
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
                "is a third value, and a cell has two; correct it, or leave the column out with {}",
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

/// Each column's cells: true for the later label, and `None` for a gap.
pub fn read(cells: &[Flag], columns: &[&Column]) -> Result<Vec<Vec<Option<bool>>>, Error> {
    let read_column = |(cell, column): (&Flag, &&Column)| {
        let (labels, known) =
            (labels_of(column), Matcher::new(cell.labels.iter().map(String::as_str)));
        let value = |row: usize| match labels.get(row).or(column.stray(row)).map(|l| known.find(l))
        {
            Some(None) => {
                let problem = "is neither of this cell's two values; correct it, or empty the cell";
                Err(bad_cell(column, row, problem))
            }
            found => Ok(found.flatten().map(|index| index == 1)),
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
