//! What a consumer is given, and how its answers are compared with `predict`.

use serde_json::{Value, json};
use shallownet::{Kind, Task, Values, engine};
use shallownet_export::Precision;

use crate::cases::Case;

/// What one row gives.
pub struct Answer {
    pub outputs: Vec<f64>,
    /// The predicted words, where the consumer gives them.
    pub labels: Option<Vec<String>>,
}

impl Answer {
    /// Reads the outputs, and then after each `|` the bytes of a label, all as numbers.
    pub fn parse(line: &str) -> Self {
        let mut parts = line.split('|').map(str::split_whitespace);
        let outputs = parts.next().unwrap().map(|number| number.parse().unwrap()).collect();
        let bytes = parts.map(|part| part.map(|byte| byte.parse().unwrap()).collect());
        let labels: Vec<_> = bytes.map(|bytes| String::from_utf8(bytes).unwrap()).collect();
        Self { outputs, labels: (!labels.is_empty()).then_some(labels) }
    }
}

/// Checks lines that [`Answer::parse`] reads, one for each row of each case.
pub fn check_printed(cases: &[&Case], consumer: &str, precision: Precision, printed: &str) {
    let mut answers = printed.lines().map(Answer::parse);
    for case in cases {
        let own: Vec<_> = answers.by_ref().take(case.table.rows()).collect();
        case.check(consumer, precision, &own);
    }
}

impl Case {
    /// Each row's inputs, taps included: a number, a string, `{"days": …}`, or null for a gap.
    pub fn rows(&self) -> Vec<Vec<Value>> {
        let encoder = self.model.encoder();
        let cell = |name: &str, row: Option<usize>| {
            let column = self.table.column(name).unwrap();
            let Some(row) = row else {
                return if column.kind() == Kind::Number { json!(0) } else { Value::Null };
            };
            match &column.values {
                _ if column.is_gap(row) => Value::Null,
                Values::Numbers(numbers) => json!(numbers[row]),
                Values::Dates(days) => json!({"days": days[row]}),
                Values::Categories(labels) | Values::Text(labels) => json!(labels.get(row)),
            }
        };
        let taps = |row: usize| {
            let tap = |delay| {
                encoder.inputs.iter().map(move |input| cell(&input.name, row.checked_sub(delay)))
            };
            (0..=encoder.delays).flat_map(tap).collect()
        };
        (0..self.table.rows()).map(taps).collect()
    }

    /// What `predict` says.
    pub fn expected(&self) -> Vec<Answer> {
        let (target, predictions) = (self.model.target(), self.model.predict(&self.table).unwrap());
        let columns = predictions.columns();
        let answer = |row: usize| {
            let words = columns.iter().filter_map(|column| match &column.values {
                Values::Categories(labels) => labels.get(row).map(str::to_owned),
                _ => None,
            });
            let labels: Vec<_> = words.collect();
            let outputs = match (target.classes(), predictions.outputs(row)) {
                (Some(classes), _) if !self.model.gives_probabilities() => {
                    classes.iter().map(|class| f64::from(*class == labels[0])).collect()
                }
                (Some(_), &[second]) => vec![1.0 - second, second],
                (_, all) if target.task() == Task::Regress || self.model.gives_probabilities() => {
                    all.to_vec()
                }
                (_, scores) => scores.iter().map(|&score| f64::from(score >= 0.5)).collect(),
            };
            Answer { outputs, labels: Some(labels) }
        };
        (0..predictions.rows()).map(answer).collect()
    }

    /// Each output's standard deviation over the rows. A probability's counts as ½.
    pub fn spreads(&self, expected: &[Answer]) -> Vec<f64> {
        let spread = |output: usize| {
            let (values, rows) =
                (expected.iter().map(|row| row.outputs[output]), expected.len() as f64);
            let mean = values.clone().sum::<f64>() / rows;
            let deviation = (values.map(|value| (value - mean).powi(2)).sum::<f64>() / rows).sqrt();
            if self.model.target().task() == Task::Regress { deviation } else { 0.5 }
        };
        (0..expected[0].outputs.len()).map(spread).collect()
    }

    /// Every label must be the same, and every output within 1e-6 of its spread, or 1e-4 where
    /// either side works in f32.
    pub fn check(&self, consumer: &str, precision: Precision, answers: &[Answer]) {
        let (name, expected) = (self.name, self.expected());
        assert_eq!(answers.len(), expected.len(), "{name} in {consumer}");
        let mut networks = self.model.computations();
        let single = precision == Precision::F32
            || networks.any(|network| network.precision == engine::Precision::Single);
        let spreads = self.spreads(&expected);
        let mut worst: f64 = 0.0;
        for (row, (found, wanted)) in answers.iter().zip(&expected).enumerate() {
            let place = format!("{name} in {consumer}, {precision:?}, row {row}");
            assert_eq!(found.outputs.len(), wanted.outputs.len(), "{place}");
            assert!(
                found.labels.is_none() || found.labels == wanted.labels,
                "{place}: {:?}",
                found.labels
            );
            for (output, (found, wanted)) in found.outputs.iter().zip(&wanted.outputs).enumerate() {
                let error = (found - wanted).abs() / spreads[output];
                assert!(
                    error <= if single { 1e-4 } else { 1e-6 },
                    "{place}: {found} is not {wanted}"
                );
                worst = worst.max(error);
            }
        }
        println!("{consumer} {} {worst:.1e} {name}", if single { "f32" } else { "f64" });
    }
}

/// Reads a list of `{"outputs": […], "labels": […]}`.
pub fn answers(rows: &Value) -> Vec<Answer> {
    let answer = |row: &Value| Answer {
        outputs: serde_json::from_value(row["outputs"].clone()).unwrap_or_else(|_| panic!("{row}")),
        labels: serde_json::from_value(row["labels"].clone()).unwrap_or_else(|_| panic!("{row}")),
    };
    rows.as_array().unwrap().iter().map(answer).collect()
}
