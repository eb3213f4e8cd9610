//! How the networks' sums become an export's outputs.

use shallownet::operations::{Operation, Operator, fold};
use shallownet::{Activation, Bounds, Model, Target};

use super::network::Part;
use crate::text::number;

/// For a pair, 1 − the finished sum comes first among the outputs.
pub struct Outputs {
    /// The targets, or the classes.
    pub names: Vec<String>,
    pub labels: Labels,
    /// What becomes of the sums: offsets are added; scores that are no probabilities are made 0 or
    /// 1 by a step; and quantities are held within their bounds.
    pub finish: Vec<Operation>,
    /// The most times that an offset is as large as its sum's spread.
    pub offset_ratio: f64,
    /// The output from which a second label is chosen.
    pub threshold: f64,
    pub are_probabilities: bool,
    pub needs_f64: bool,
}

/// How words are read from the outputs.
#[derive(Clone, PartialEq)]
pub enum Labels {
    /// They are not: the outputs are quantities.
    None,
    /// The second class if its output reaches the threshold, else the first.
    Pair,
    /// The first class with the greatest output.
    Greatest,
    /// For each output, the second of its labels if it reaches the threshold, else the first.
    Flags(Vec<[String; 2]>),
}

impl Outputs {
    pub(super) fn of(model: &Model, parts: &[Part]) -> Self {
        let target = model.target();
        let labels = match target {
            Target::Numbers { .. } => Labels::None,
            Target::Flags { columns } => {
                Labels::Flags(columns.iter().map(|flag| flag.labels.clone()).collect())
            }
            _ if target.width() == 1 => Labels::Pair,
            _ => Labels::Greatest,
        };
        let total = |of: fn(&Part) -> &[f64]| -> Vec<f64> {
            (0..target.width()).map(|at| parts.iter().map(|part| of(part)[at]).sum()).collect()
        };
        let (mut offsets, gains) = (total(|part| &part.offsets), total(|part| &part.gains));
        let sizes = || offsets.iter().map(|offset| offset.abs()).zip(&gains);
        let needs_f64 = sizes().any(|(offset, &gain)| super::needs_f64(offset, gain));
        let offset_ratio = sizes().map(|(offset, gain)| offset / gain).fold(0.0, f64::max);

        let step =
            if labels == Labels::Greatest { Activation::Compete } else { Activation::HardLimit };
        let is_decided = parts.len() == 1
            && model.output_activation() == step
            && sizes().all(|(offset, &gain)| (offset, gain) == (0.0, 1.0));
        let are_probabilities = model.gives_probabilities();
        let decides = labels != Labels::None && !are_probabilities && !is_decided;
        if decides && step == Activation::HardLimit {
            offsets.iter_mut().for_each(|offset| *offset -= 0.5);
        }
        let mut finish = fold([Operation::Elementwise(Operator::Add, offsets)]);
        finish.extend(decides.then_some(Operation::Activate(step)));
        finish.extend(
            (!model.bounds().is_empty()).then(|| Operation::Clamp(model.bounds().to_vec())),
        );

        let columns = || target.columns().into_iter().map(str::to_owned).collect();
        let names = target.classes().map_or_else(columns, <[String]>::to_vec);
        let threshold = model.threshold();
        Self { names, labels, finish, offset_ratio, threshold, are_probabilities, needs_f64 }
    }

    /// Those of `all`, which has something for each output, that belong to the sums.
    pub fn of_sums<'a, T>(&self, all: &'a [T]) -> &'a [T] {
        &all[usize::from(self.labels == Labels::Pair)..]
    }

    pub fn sums(&self) -> usize {
        self.of_sums(&self.names).len()
    }

    /// For each sum that chooses by the threshold, the label below it and the label from it on.
    pub fn pairs(&self) -> &[[String; 2]] {
        match &self.labels {
            Labels::Pair => self.names.as_chunks().0,
            Labels::Flags(pairs) => pairs,
            Labels::None | Labels::Greatest => &[],
        }
    }

    pub fn are_classes(&self) -> bool {
        matches!(self.labels, Labels::Pair | Labels::Greatest)
    }

    /// What one output is, in a few words. `quote` makes a name safe to show.
    pub fn meaning(&self, output: usize, quote: impl Fn(&str) -> String) -> String {
        let name = quote(&self.names[output]);
        let event = match &self.labels {
            Labels::None => return name,
            Labels::Pair | Labels::Greatest => format!("the class is {name}"),
            Labels::Flags(labels) => format!("{name} is {}", quote(&labels[output][1])),
        };
        match self.are_probabilities {
            true => format!("the probability that {event}"),
            false => format!("1 if {event}, else 0"),
        }
    }
}

/// `value` held within `bounds`, in a language that has `max` and `min` by these names.
pub fn held(value: &str, bounds: &Bounds, [max, min]: [&str; 2]) -> String {
    let hold = |value, (function, limit): (&str, Option<f64>)| match limit {
        Some(limit) => format!("{function}({value}, {})", number(limit)),
        None => value,
    };
    [(max, bounds.lower), (min, bounds.upper)].into_iter().fold(value.to_owned(), hold)
}
