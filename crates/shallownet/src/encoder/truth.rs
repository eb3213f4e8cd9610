//! A table's answers, as the numbers that a network is trained and scored on.

use super::encode::{check_magnitudes, labels_of};
use super::target::is_one;
use super::{Finder, Matcher};
use crate::{Column, Error, Flag, Labels, Table, Target, Values};

/// The right answers for some rows.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Truth {
    /// For each row, a value for each output.
    Values { values: Vec<f64>, width: usize },
    /// An index into `labels`, which begin with the model's classes.
    Classes { codes: Vec<u32>, labels: Vec<String> },
}

impl Target {
    /// Refuses a class that is not one of its own. `truth` is that of `rows`.
    pub(crate) fn refuse_strangers(
        &self,
        truth: &mut Truth,
        rows: &[usize],
        problem: &'static str,
    ) -> Result<(), Error> {
        let (Truth::Classes { codes, labels }, Some(classes)) = (truth, self.classes()) else {
            return Ok(());
        };
        if let Some(at) = codes.iter().position(|&code| code as usize >= classes.len()) {
            let (column, cell) =
                (self.columns()[0].to_owned(), format!("{:?}", labels[codes[at] as usize]));
            return Err(Error::Cell { row: rows[at] + 1, column, cell, problem: problem.into() });
        }
        labels.truncate(classes.len());
        Ok(())
    }

    /// The rows of `table` that have every target, and their answers.
    pub(crate) fn truth(&self, table: &Table) -> Result<(Vec<usize>, Truth), Error> {
        let columns = Finder::new(table).columns(self.columns().into_iter())?;
        let rows = complete_rows(&columns);
        let bad_cell = |row: usize, column: &Column, problem: &str| {
            let cell = format!("{:?}", labels_of(column).get(row).unwrap_or_default());
            Error::Cell { row: row + 1, column: column.name.clone(), cell, problem: problem.into() }
        };
        let side_by_side = |cells: Vec<Vec<f64>>| Truth::Values {
            values: rows
                .iter()
                .flat_map(|&row| cells.iter().map(move |cells| cells[row]))
                .collect(),
            width: cells.len(),
        };
        let truth = match self {
            Self::Numbers { .. } => {
                let numbers = |column: &&Column| match &column.values {
                    Values::Numbers(values) => {
                        check_magnitudes(&column.name, values, 0).map(|()| values.clone())
                    }
                    _ => Err(Error::WrongKind { column: column.name.clone(), expected: "numbers" }),
                };
                side_by_side(columns.iter().map(numbers).collect::<Result<_, _>>()?)
            }
            Self::Flags { columns: flags } => {
                let cells = |(flag, column): (&Flag, &&Column)| {
                    let (codes, _) = codes_among(&flag.labels, &labels_of(column));
                    match rows.iter().find(|&&row| codes[row] > 1) {
                        Some(&row) => Err(bad_cell(
                            row,
                            column,
                            "is neither of this target's two values; correct it",
                        )),
                        None => Ok(codes.into_iter().map(f64::from).collect()),
                    }
                };
                side_by_side(flags.iter().zip(&columns).map(cells).collect::<Result<_, _>>()?)
            }
            Self::Class { classes, .. } => {
                let (codes, labels) = codes_among(classes, &labels_of(columns[0]));
                Truth::Classes { codes: rows.iter().map(|&row| codes[row]).collect(), labels }
            }
            Self::OneHot { columns: labels } => {
                let cells: Vec<_> = columns.iter().map(|column| labels_of(column)).collect();
                let code = |&row: &usize| {
                    let mut ones =
                        (0..cells.len()).filter(|&class| cells[class].get(row).is_some_and(is_one));
                    let problem =
                        "starts a row of targets in which there must be exactly one 1; correct it";
                    ones.next()
                        .filter(|_| ones.next().is_none())
                        .map(|class| class as u32)
                        .ok_or_else(|| bad_cell(row, columns[0], problem))
                };
                Truth::Classes {
                    codes: rows.iter().map(code).collect::<Result<_, _>>()?,
                    labels: labels.clone(),
                }
            }
        };
        Ok((rows, truth))
    }
}

impl Truth {
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Values { values, width } => values.len() / width,
            Self::Classes { codes, .. } => codes.len(),
        }
    }

    /// What one of a row's `width` outputs should be.
    #[inline]
    pub(crate) fn get(&self, row: usize, output: usize, width: usize) -> f64 {
        match self {
            Self::Values { values, .. } => values[row * width + output],
            Self::Classes { codes, .. } => {
                f64::from(codes[row] as usize == output + usize::from(width == 1))
            }
        }
    }

    pub(crate) fn take(&self, rows: impl Iterator<Item = usize>) -> Self {
        match self {
            Self::Values { values, width } => Self::Values {
                values: rows.flat_map(|row| &values[row * width..][..*width]).copied().collect(),
                width: *width,
            },
            Self::Classes { codes, labels } => Self::Classes {
                codes: rows.map(|row| codes[row]).collect(),
                labels: labels.clone(),
            },
        }
    }
}

/// The rows in which none of `columns` has a gap.
pub(crate) fn complete_rows(columns: &[&Column]) -> Vec<usize> {
    let rows = columns.first().map_or(0, |column| column.len());
    (0..rows).filter(|&row| columns.iter().all(|column| !column.is_gap(row))).collect()
}

/// Each row's index among `known`, which grows by any label that it lacks. A gap gives 0.
fn codes_among(known: &[String], labels: &Labels) -> (Vec<u32>, Vec<String>) {
    let (matcher, mut all) = (Matcher::new(known.iter().map(String::as_str)), known.to_vec());
    let index = |name: &String| {
        matcher.find(name).unwrap_or_else(|| {
            all.push(name.clone());
            all.len() - 1
        }) as u32
    };
    let indices: Vec<u32> = labels.names().iter().map(index).collect();
    ((0..labels.len()).map(|row| labels.code(row).map_or(0, |code| indices[code])).collect(), all)
}
