//! What a model predicts.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::encode::labels_of;
use crate::limits::MAX_CLASSES;
use crate::{Column, Error, Kind, Labels, Values};
use crate::{Recipe, Setting, message};

/// Whether targets are classes or quantities.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the variants name themselves")]
pub enum Task {
    Classify,
    Regress,
}

/// What a model predicts, and what its outputs mean.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Target {
    /// An output for each column, in its own units.
    Numbers {
        /// The columns' names.
        columns: Vec<String>,
    },
    /// One output, for the later of two classes, or an output for each of more.
    Class {
        /// The column's name.
        column: String,
        /// In sorted order.
        classes: Vec<String>,
    },
    /// As `Class`, from a 0/1 column for each class, which the column names.
    OneHot {
        /// The columns' names, which are the classes.
        columns: Vec<String>,
    },
    /// An output for the later label of each two-valued column.
    Flags {
        /// The columns.
        columns: Vec<Flag>,
    },
}

/// A target column with two values.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Flag {
    /// The column's name.
    pub name: String,
    /// In sorted order.
    pub labels: [String; 2],
}

impl Target {
    /// Whether this is classification or regression.
    pub fn task(&self) -> Task {
        if matches!(self, Self::Numbers { .. }) { Task::Regress } else { Task::Classify }
    }

    /// The names of the target columns.
    pub fn columns(&self) -> Vec<&str> {
        match self {
            Self::Numbers { columns } | Self::OneHot { columns } => {
                columns.iter().map(String::as_str).collect()
            }
            Self::Class { column, .. } => vec![column],
            Self::Flags { columns } => columns.iter().map(|flag| flag.name.as_str()).collect(),
        }
    }

    /// The classes, if each row belongs to one.
    pub fn classes(&self) -> Option<&[String]> {
        match self {
            Self::Class { classes, .. } | Self::OneHot { columns: classes } => Some(classes),
            _ => None,
        }
    }

    /// What each output stands for, such as `strength` or `sex = male`.
    pub fn output_names(&self) -> Vec<String> {
        match self {
            Self::Class { column, classes } if classes.len() == 2 => {
                vec![format!("{column} = {}", classes[1])]
            }
            Self::Flags { columns } => {
                columns.iter().map(|flag| format!("{} = {}", flag.name, flag.labels[1])).collect()
            }
            Self::Class { classes: names, .. }
            | Self::OneHot { columns: names }
            | Self::Numbers { columns: names } => names.clone(),
        }
    }

    /// The number of outputs.
    pub fn width(&self) -> usize {
        match self {
            Self::Class { classes, .. } if classes.len() == 2 => 1,
            Self::Class { classes: names, .. }
            | Self::OneHot { columns: names }
            | Self::Numbers { columns: names } => names.len(),
            Self::Flags { columns } => columns.len(),
        }
    }

    /// The name and kind of each column, which tell a reader how to read a file for this model.
    pub fn kinds(&self) -> Vec<(String, Kind)> {
        let kind = if self.task() == Task::Regress { Kind::Number } else { Kind::Category };
        self.columns().into_iter().map(|name| (name.to_owned(), kind)).collect()
    }

    /// The index of the class that one row's outputs choose: the second if a lone output is at
    /// least ½, and otherwise the first of the greatest.
    pub fn choose(outputs: &[f64]) -> usize {
        match outputs {
            [only] => usize::from(*only >= 0.5),
            _ => {
                // Two sweeps, neither of which has a branch that is hard to foresee.
                let greatest = outputs
                    .iter()
                    .fold(f64::NEG_INFINITY, |most, &own| if own > most { own } else { most });
                outputs.iter().position(|&own| own == greatest).unwrap_or(0)
            }
        }
    }

    /// Whether each output stands for a choice between −1 and 1.
    pub fn is_bipolar(&self) -> bool {
        let are_signs = |labels: &[String]| {
            labels.len() == 2 && labels.iter().all(|label| matches!(label.parse(), Ok(-1.0 | 1.0)))
        };
        match self {
            Self::Class { classes, .. } => are_signs(classes),
            Self::Flags { columns } => columns.iter().all(|flag| are_signs(&flag.labels)),
            Self::Numbers { .. } | Self::OneHot { .. } => false,
        }
    }

    /// Describes the given rows of the target columns, none of which is a gap. In an exercise, a
    /// target need not vary.
    pub(crate) fn of(
        columns: &[&Column],
        rows: &[usize],
        task: Task,
        recipe: &Recipe,
    ) -> Result<Self, Error> {
        let (is_guess, is_exercise) =
            (recipe.target.task.is_none(), recipe.is_exercise(rows.len()));
        let at_rest = is_exercise.then(|| if has_minus_one(columns) { "-1" } else { "0" });
        let classes_of = |column: &Column, rows| classes_of(column, rows, at_rest);
        let names = || columns.iter().map(|column| column.name.clone()).collect();
        let bad =
            |column: &Column, reason| Error::BadTarget { column: column.name.clone(), reason };
        let classify = Setting::Task.is("classify");
        if task == Task::Regress {
            for column in columns {
                let Values::Numbers(values) = &column.values else {
                    return Err(bad(
                        column,
                        message!(
                            "regression needs numbers; use {} or another {}",
                            classify,
                            Setting::Targets
                        ),
                    ));
                };
                if !is_exercise && rows.iter().all(|&row| values[row] == values[rows[0]]) {
                    return Err(Error::ConstantTarget {
                        column: column.name.clone(),
                        value: values[rows[0]],
                    });
                }
            }
            return Ok(Self::Numbers { columns: names() });
        }
        if let [column] = columns {
            if is_guess && column.kind() == Kind::Text && rows.len() > 100 {
                return Err(bad(
                    column,
                    message!(
                        "its labels seldom recur; choose another {}, or insist with {}",
                        Setting::Targets,
                        classify
                    ),
                ));
            }
            return Ok(Self::Class {
                column: column.name.clone(),
                classes: classes_of(column, rows)?,
            });
        }
        let flag = |column: &&Column| match <[String; 2]>::try_from(classes_of(column, rows)?) {
            Ok(labels) => Ok(Flag { name: column.name.clone(), labels }),
            Err(_) => Err(bad(
                column,
                "several targets must all be numbers or all have two values; train on it alone"
                    .into(),
            )),
        };
        let flags = columns.iter().map(flag).collect::<Result<Vec<_>, _>>()?;
        let cells: Vec<_> = columns.iter().map(|column| labels_of(column)).collect();
        let ones =
            |row: usize| cells.iter().filter(|labels| labels.get(row).is_some_and(is_one)).count();
        let one_hot = flags.iter().all(|flag| is_one(&flag.labels[1]))
            && rows.iter().all(|&row| ones(row) == 1);
        Ok(if one_hot { Self::OneHot { columns: names() } } else { Self::Flags { columns: flags } })
    }

    /// A copy, if it is sound and describes these columns.
    pub(crate) fn checked(&self, columns: &[&Column]) -> Result<Self, Error> {
        let sound = self.classes().is_none_or(|classes| {
            (2..=MAX_CLASSES).contains(&classes.len())
                && classes.iter().collect::<HashSet<_>>().len() == classes.len()
        });
        if !sound {
            return Err(Error::Setting(message!(
                "the classes must be from 2 to {MAX_CLASSES} different labels; for a quantity, use {}",
                Setting::Task.is("regress")
            )));
        }
        if !self.columns().into_iter().eq(columns.iter().map(|column| &column.name)) {
            let names = self.columns();
            return Err(message!(
                "the targets must be {names:?}; choose those with {}",
                Setting::Targets
            )
            .into());
        }
        Ok(self.clone())
    }
}

pub(super) fn is_one(label: &str) -> bool {
    label.parse() == Ok(1.0)
}

pub(crate) fn has_minus_one(columns: &[&Column]) -> bool {
    columns.iter().any(|own| matches!(&own.values, Values::Numbers(cells) if cells.contains(&-1.0)))
}

/// With the label of a neuron `at_rest`, a column that holds only that, or only 1, has both classes.
fn classes_of(
    column: &Column,
    rows: &[usize],
    at_rest: Option<&str>,
) -> Result<Vec<String>, Error> {
    let mut classes = sorted_labels(&labels_of(column), rows);
    if let ([only], Some(at_rest)) = (&classes[..], at_rest)
        && (only == at_rest || only == "1")
    {
        return Ok(vec![at_rest.to_owned(), "1".to_owned()]);
    }
    let (column, count) = (column.name.clone(), classes.len());
    match count {
        0 | 1 => Err(Error::OneClass { column, class: classes.pop().unwrap_or_default() }),
        2..=MAX_CLASSES => Ok(classes),
        _ => Err(Error::TooManyClasses { column, count }),
    }
}

/// The distinct labels in the given rows: in order of value if all are numbers, else of text.
pub(crate) fn sorted_labels(labels: &Labels, rows: &[usize]) -> Vec<String> {
    let codes: HashSet<usize> = rows.iter().filter_map(|&row| labels.code(row)).collect();
    let mut names: Vec<String> =
        codes.into_iter().map(|code| labels.names()[code].clone()).collect();
    names.sort_unstable();
    let number = |name: &String| name.parse::<f64>().ok().filter(|number| number.is_finite());
    if names.iter().all(|name| number(name).is_some()) {
        names.sort_by(|a, b| number(a).unwrap_or(0.0).total_cmp(&number(b).unwrap_or(0.0)));
    }
    names
}
