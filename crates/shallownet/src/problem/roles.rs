//! Which of a table's columns are targets, groups, row weights and possible inputs.

use std::collections::HashMap;

use crate::encoder::labels_of;
use crate::limits::MAX_VALUE;
use crate::table::number_label;
use crate::{Column, Error, Message, Roles, Setting, Table, Values, message};

/// The columns that play each role.
pub(crate) struct Cast<'a> {
    pub targets: Vec<&'a Column>,
    pub group: Option<&'a Column>,
    pub row_weight: Option<&'a Column>,
    /// Each column that may be an input, and whether the user insists on it.
    pub candidates: Vec<(&'a Column, bool)>,
    pub ignored: Vec<(String, Message)>,
}

impl<'a> Cast<'a> {
    pub(crate) fn of(table: &'a Table, given: &Roles) -> Result<Self, Error> {
        let columns = table.columns();
        let mut roles: Vec<Option<Setting>> = vec![None; columns.len()];
        // A wide table may have as many names given as it has columns.
        let exact: HashMap<&str, usize> = table.names().into_iter().zip(0..).collect();
        let mut assign = |names: &[String], role: Setting| {
            let mut assigned = Vec::new();
            for name in names {
                let index =
                    exact.get(&name[..]).map_or_else(|| table.position(name), |&at| Ok(at))?;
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
        let mut targets = assign(&given.targets, Setting::Targets)?;
        let group = assign(given.group.as_slice(), Setting::Group)?.pop();
        let row_weight = assign(given.row_weight.as_slice(), Setting::RowWeight)?.pop();
        assign(&given.ignore, Setting::Ignore)?;
        assign(&given.keep, Setting::Keep)?;
        if targets.is_empty() {
            let last = roles
                .iter()
                .rposition(Option::is_none)
                .ok_or_else(|| Error::NoInputs(Message::default()))?;
            roles[last] = Some(Setting::Targets);
            targets.push(&columns[last]);
        }
        let (mut candidates, mut ignored) = (Vec::new(), Vec::new());
        for (column, role) in columns.iter().zip(roles) {
            match role {
                None | Some(Setting::Keep) => candidates.push((column, role.is_some())),
                Some(Setting::Targets) => {}
                Some(role) => ignored.push((column.name.clone(), message!("given to {}", role))),
            }
        }
        Ok(Self { targets, group, row_weight, candidates, ignored })
    }
}

pub(super) fn row_weights<'a>(column: &'a Column, rows: &[usize]) -> Result<&'a [f64], Error> {
    let Values::Numbers(weights) = &column.values else {
        let name = &column.name;
        return Err(message!(
            "{} needs a column of numbers, and {name:?} is not one",
            Setting::RowWeight
        )
        .into());
    };
    let Some(&row) = rows.iter().find(|&&row| !(0.0..=MAX_VALUE).contains(&weights[row])) else {
        return Ok(weights);
    };
    let cell = if weights[row].is_nan() { "a gap".to_owned() } else { number_label(weights[row]) };
    Err(Error::Cell {
        row: row + 1,
        column: column.name.clone(),
        cell,
        problem: "is no row weight; give a number of 0 or more".into(),
    })
}

pub(super) fn groups(column: &Column, rows: &[usize]) -> Result<Vec<usize>, Error> {
    let labels = labels_of(column);
    let gap = |row: usize| Error::Cell {
        row: row + 1,
        column: column.name.clone(),
        cell: "a gap".to_owned(),
        problem: "leaves the row in no group; fill it in".into(),
    };
    rows.iter().map(|&row| labels.code(row).ok_or_else(|| gap(row))).collect()
}
