//! Which of a table's columns are targets, groups, row weights and possible inputs.

use crate::encoder::labels_of;
use crate::limits::MAX_VALUE;
use crate::table::number_label;
use crate::{Column, Error, Recipe, Table, Values};

/// What each column of a table is for.
pub(super) struct Roles<'a> {
    pub targets: Vec<&'a Column>,
    pub group: Option<&'a Column>,
    pub row_weight: Option<&'a Column>,
    /// Each column that may be an input, and whether the user insists on it.
    pub candidates: Vec<(&'a Column, bool)>,
    pub ignored: Vec<(String, String)>,
}

impl<'a> Roles<'a> {
    pub(super) fn of(table: &'a Table, recipe: &Recipe) -> Result<Self, Error> {
        let columns = table.columns();
        let mut roles: Vec<Option<&'static str>> = vec![None; columns.len()];
        let mut assign = |names: &[String], role: &'static str| {
            let mut assigned = Vec::new();
            for name in names {
                let index = table.position(name)?;
                match roles[index].replace(role) {
                    None => assigned.push(&columns[index]),
                    Some(first) if first == role => {}
                    Some(first) => {
                        return Err(Error::TwoRoles {
                            column: columns[index].name.clone(),
                            first,
                            second: role,
                        });
                    }
                }
            }
            Ok(assigned)
        };
        let mut targets = assign(&recipe.targets, "--target")?;
        let group = assign(recipe.group.as_slice(), "--group")?.pop();
        let row_weight = assign(recipe.row_weight.as_slice(), "--row-weight")?.pop();
        assign(&recipe.ignore, "--ignore")?;
        assign(&recipe.keep, "--use")?;
        if targets.is_empty() {
            let last = roles
                .iter()
                .rposition(Option::is_none)
                .ok_or_else(|| Error::NoInputs(String::new()))?;
            roles[last] = Some("--target");
            targets.push(&columns[last]);
        }
        let (mut candidates, mut ignored) = (Vec::new(), Vec::new());
        for (column, role) in columns.iter().zip(roles) {
            match role {
                None | Some("--use") => candidates.push((column, role.is_some())),
                Some("--target") => {}
                Some(flag) => ignored.push((column.name.clone(), format!("given to {flag}"))),
            }
        }
        Ok(Self { targets, group, row_weight, candidates, ignored })
    }
}

pub(super) fn row_weights<'a>(column: &'a Column, rows: &[usize]) -> Result<&'a [f64], Error> {
    let Values::Numbers(weights) = &column.values else {
        return Err(Error::Setting(format!(
            "--row-weight needs a column of numbers, and {:?} is not one",
            column.name
        )));
    };
    let Some(&row) = rows.iter().find(|&&row| !(0.0..=MAX_VALUE).contains(&weights[row])) else {
        return Ok(weights);
    };
    let cell = if weights[row].is_nan() { "a gap".to_owned() } else { number_label(weights[row]) };
    Err(Error::Cell {
        row: row + 1,
        column: column.name.clone(),
        cell,
        problem: "is no row weight; give a number of 0 or more",
    })
}

pub(super) fn groups(column: &Column, rows: &[usize]) -> Result<Vec<usize>, Error> {
    let labels = labels_of(column);
    let gap = |row: usize| Error::Cell {
        row: row + 1,
        column: column.name.clone(),
        cell: "a gap".to_owned(),
        problem: "leaves the row in no group; fill it in",
    };
    rows.iter().map(|&row| labels.code(row).ok_or_else(|| gap(row))).collect()
}
