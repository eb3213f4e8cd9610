//! Whether one plane parts a class of a table from the rest, with a proof either way.

use ndarray::Array2;
use serde_json::{Value, json};
use shallownet_exact::{Plane, Verdict, separate};

use super::obstacle::WitnessRow;
use crate::encoder::{MOST_NUMBERED_CLASSES, Matcher, Truth, labels_of};
use crate::limits::MAX_CLASSES;
use crate::problem::Problem;
use crate::wording::{count, quoted};
use crate::{Error, Feature, Message, Setting, Settings, Spelling, Start, Table, Task, message};

/// Which columns and which class to ask about. Columns are given by name, or by position from 1.
///
/// ```
/// use shallownet::{Column, Proof, Separability, Table};
///
/// let table = Table::new(vec![
///     Column::numbers("heat", [150.0, 180.0, 220.0]),
///     Column::categories("crust", ["pale", "pale", "dark"]),
/// ])?;
/// let Proof::Separable(plane) = Separability::default().prove(&table)?.proof else { panic!() };
/// assert!((plane.margin - 20.0).abs() < 1e-9);
/// # Ok::<(), shallownet::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Separability {
    /// The column of classes; the last column if absent.
    pub target: Option<String>,
    /// The class to part from all others; of two classes, the later one if absent.
    pub positive: Option<String>,
    /// Columns to leave out.
    pub ignore: Vec<String>,
    /// Columns to keep even if they look like row ids or free text.
    pub keep: Vec<String>,
}

/// The answer, and what it is about.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Separation {
    /// The verdict.
    pub proof: Proof,
    /// The number of rows that it covers: those with no gap.
    pub rows: usize,
    /// The name of each weight: a column in its own units, or a category as 0 or 1.
    pub inputs: Vec<String>,
    /// The column of classes.
    pub target: String,
    /// The class on the plane's positive side.
    pub positive: String,
    /// What lies on the other side: the other class, or "not" the positive one.
    pub negative: String,
    /// Each column that was left out, and why.
    pub ignored: Vec<(String, Message)>,
    /// What the user should know about the rows.
    pub notes: Vec<Message>,
    /// The values of `inputs` in each row that it covers.
    pub points: Array2<f64>,
    /// Whether each of those rows is of the positive class.
    pub sides: Vec<bool>,
    /// Each one's place in the table, counted from 0.
    pub table_rows: Vec<usize>,
}

/// A verdict that has been checked in exact arithmetic.
#[derive(Debug, Clone, PartialEq)]
pub enum Proof {
    /// This plane parts the classes.
    Separable(Plane),
    /// The shares sum to 1 on each side, and the two weighted means coincide.
    Inseparable(Vec<WitnessRow>),
    /// Neither could be proven.
    Undecided,
}

impl Separability {
    /// Finds the widest plane, or a few rows that no plane parts.
    pub fn prove(&self, table: &Table) -> Result<Separation, Error> {
        let settings = Settings {
            targets: self.target.iter().cloned().collect(),
            ignore: self.ignore.clone(),
            keep: self.keep.clone(),
            task: Some(Task::Classify),
            // As for weights given by hand, a constant column keeps its place.
            init: Some(Start::Weights(Vec::new())),
            ..Settings::default()
        };
        let problem =
            Problem::from_table(table, &settings.resolve()?).map_err(|error| match &error {
                Error::TooManyClasses { column, count }
                    if table
                        .column(column)
                        .is_ok_and(|own| are_quantities(labels_of(own).names())) =>
                {
                    quantity(column, *count)
                }
                _ => error,
            })?;
        let target = problem.target.columns()[0].to_owned();
        let Truth::Classes { codes, labels } = &problem.truth else {
            return Err(Error::BadTarget { column: target, reason: "it holds no classes".into() });
        };
        let class = self.class(&target, labels)?;

        // A proof about filled-in values would say nothing of the table.
        let (features, names) = (problem.features(), problem.encoder.feature_names());
        let kinds = problem.encoder.features().zip(0..);
        let places: Vec<usize> =
            kinds.filter(|((_, kind), _)| *kind != Feature::Gap).map(|(_, at)| at).collect();
        let mut rows = problem.training_rows();
        rows.retain(|&row| places.iter().all(|&place| !features.get(row, place).is_nan()));
        let gaps = problem.trained - rows.len();
        let positive: Vec<bool> = rows.iter().map(|&row| codes[row] as usize == class).collect();
        if !positive.contains(&true) || !positive.contains(&false) {
            return Err(Error::Setting(message!(
                "without the {} with gaps, one side has no rows; fill the gaps in, or leave out their columns with {}",
                count(gaps, "row"),
                Setting::Ignore
            )));
        }

        let shape = (rows.len(), places.len());
        let points = Array2::from_shape_fn(shape, |(i, j)| features.get(rows[i], places[j]));
        let proof = match separate(points.view(), &positive)? {
            Verdict::Separable(plane) => Proof::Separable(plane),
            Verdict::Undecided => Proof::Undecided,
            Verdict::Inseparable(witness) => {
                let in_table = |part: &shallownet_exact::Share| WitnessRow {
                    row: problem.table_rows[rows[part.row]] + 1,
                    share: part.share,
                    class: labels[codes[rows[part.row]] as usize].clone(),
                };
                Proof::Inseparable(witness.rows.iter().map(in_table).collect())
            }
        };
        let gap_note = (gaps > 0).then(|| message!("left out {} with gaps", count(gaps, "row")));
        Ok(Separation {
            proof,
            rows: rows.len(),
            inputs: places.iter().map(|&place| names[place].clone()).collect(),
            target,
            positive: labels[class].clone(),
            negative: match &labels[..] {
                [_, _] => labels[1 - class].clone(),
                _ => format!("not {}", labels[class]),
            },
            ignored: problem.ignored.clone(),
            notes: problem.notes.iter().cloned().chain(gap_note).collect(),
            points,
            sides: positive,
            table_rows: rows.iter().map(|&row| problem.table_rows[row]).collect(),
        })
    }

    fn class(&self, column: &str, classes: &[String]) -> Result<usize, Error> {
        let found = match &self.positive {
            Some(class) => Matcher::new(classes.iter().map(String::as_str)).find(class),
            None => (classes.len() == 2).then_some(1),
        };
        found.ok_or_else(|| {
            if are_quantities(classes) {
                return quantity(column, classes.len());
            }
            let fault = match &self.positive {
                Some(class) => format!("has no class {class:?}"),
                None => format!("has {} classes, and a plane has two sides", classes.len()),
            };
            let listed = quoted(classes);
            Error::Setting(message!(
                "column {column:?} {fault}; give {} one of {listed}",
                Setting::Positive
            ))
        })
    }
}

/// Whether these distinct labels are numbers, and too many or too fine to be the names of classes.
fn are_quantities(labels: &[String]) -> bool {
    let numbers: Option<Vec<f64>> = labels.iter().map(|label| label.parse().ok()).collect();
    numbers.is_some_and(|all| {
        all.len() > MOST_NUMBERED_CLASSES || all.len() > 2 && all.iter().any(|x| x.fract() != 0.0)
    })
}

fn quantity(column: &str, values: usize) -> Error {
    let other_cure = if values <= MAX_CLASSES {
        message!(", or give {} one value", Setting::Positive)
    } else {
        Message::default()
    };
    Error::Setting(message!(
        "column {column:?} is a quantity with {values} values, and a plane parts classes; choose another {}{}",
        Setting::Targets,
        other_cure
    ))
}

impl Separation {
    /// The answer as a JSON object, without the points.
    pub fn summary(&self, spelling: Spelling) -> Value {
        let mut all = match &self.proof {
            Proof::Separable(plane) => json!({
                "separable": true,
                "weights": plane.weights,
                "bias": plane.bias,
                "margin": plane.margin,
                "widest": plane.widest,
                "mistake_bound": plane.mistake_bound,
            }),
            Proof::Inseparable(witness) => json!({"separable": false, "witness": witness}),
            Proof::Undecided => json!({"separable": null}),
        };
        all["rows"] = json!(self.rows);
        all["inputs"] = json!(self.inputs);
        all["target"] = json!(self.target);
        all["positive"] = json!(self.positive);
        all["ignored"] =
            self.ignored.iter().map(|(name, why)| (name, spelling.spell(why))).collect();
        all["notes"] = json!(spelling.spell_all(&self.notes));
        all
    }
}
