//! One update of a single-layer rule, worked as on paper.

use std::iter::zip;

use shallownet::{ModelKind, TrainerName, Update};

use crate::draw::figure_number;

/// The most neurons whose numbers are given.
pub const MOST_NEURONS: usize = 4;
const DIGITS: usize = 4;
/// A sum with more characters than this has its result on the next line.
const LONGEST: usize = 38;

/// What a rule adds to some weights: in letters, in numbers, and as it comes out.
struct Term {
    letters: String,
    numbers: String,
    values: Vec<f64>,
}

pub fn vector(values: &[f64], digits: usize) -> String {
    let all: Vec<_> = values.iter().map(|&own| figure_number(own, digits)).collect();
    format!("[{}]", all.join(", "))
}

/// A number that may follow an operator.
fn operand(value: f64) -> String {
    let number = figure_number(value, DIGITS);
    if value < 0.0 { format!("({number})") } else { number }
}

/// The suffix that tells one of several neurons' letters apart.
pub fn suffix(neuron: usize, neurons: usize) -> String {
    if neurons > 1 { (neuron + 1).to_string() } else { String::new() }
}

/// One neuron's part in an update.
struct Step<'a> {
    update: &'a Update,
    neuron: usize,
    /// Its weights and then its bias, before and after.
    old: [&'a [f64]; 2],
    new: [&'a [f64]; 2],
}

impl Step<'_> {
    fn change(&self, part: usize) -> Vec<f64> {
        zip(self.new[part], self.old[part]).map(|(new, old)| new - old).collect()
    }

    /// What drives the change: its letter, its value, and where that comes from.
    fn signal(&self, trainer: TrainerName) -> (&'static str, f64, String) {
        let Update { nets, outputs, errors, .. } = self.update;
        let [net, output, error] = [nets, outputs, errors].map(|all| all[self.neuron]);
        if trainer == TrainerName::Hebb {
            let sign = if output + error > 0.0 { 1.0 } else { -1.0 };
            return ("t", sign, figure_number(sign, DIGITS));
        }
        let [target, result] = [output + error, error].map(|own| figure_number(own, DIGITS));
        let mut sum = format!("{target} − {} = {result}", operand(output));
        if trainer.model() == ModelKind::Perceptron {
            sum += &format!("  (net input {})", figure_number(net, DIGITS));
        }
        ("e", error, sum)
    }

    /// The terms for the weights and the bias, if the rule's formula gives just what happened.
    fn terms(&self, trainer: TrainerName) -> Option<[Term; 2]> {
        let Update { rate, row_weight, inputs, .. } = self.update;
        let (letter, signal, _) = self.signal(trainer);
        let power = 1.0 + inputs.iter().map(|x| x * x).sum::<f64>();
        let divisors = match trainer {
            TrainerName::Normalized => [("√(1 + ‖x‖²)", power.sqrt()), ("√2", 2f64.sqrt())],
            TrainerName::Nlms => [("(1 + ‖x‖²)", power); 2],
            _ => [("", 1.0); 2],
        };
        let term = |part: usize| {
            let mut factors = Vec::from_iter(rate.map(|rate| ("rate", rate)));
            let (name, along) = match rate {
                Some(_) => {
                    factors.extend((*row_weight != 1.0).then_some(("row’s weight", *row_weight)));
                    [("x", inputs.clone()), ("", vec![1.0])][part].clone()
                }
                // Recursive least squares has a gain in place of rate·x.
                None => ("gain", self.change(part).iter().map(|own| own / signal).collect()),
            };
            factors.push((letter, signal));
            let factor = factors.iter().map(|own| own.1).product::<f64>() / divisors[part].1;
            let (mut letters, mut numbers): (Vec<_>, Vec<_>) =
                factors.into_iter().map(|(name, value)| (name, operand(value))).unzip();
            if !name.is_empty() {
                letters.push(name);
                numbers.push(if part == 0 { vector(&along, DIGITS) } else { operand(along[0]) });
            }
            let (mut letters, mut numbers) = (letters.join("·"), numbers.join("·"));
            let (divisor, value) = divisors[part];
            if !divisor.is_empty() {
                letters += &format!(" / {divisor}");
                numbers += &format!(" / {}", operand(value));
            }
            Term { letters, numbers, values: along.iter().map(|own| factor * own).collect() }
        };
        let terms = [0, 1].map(term);
        let holds = |part: usize| {
            let sums = zip(zip(self.old[part], &terms[part].values), self.new[part]);
            self.old[part] == self.new[part]
                || sums.into_iter().all(|((old, term), new)| {
                    (old + term - new).abs() <= 1e-6 * term.abs() + 1e-12 * old.abs()
                })
        };
        (!self.update.ends_batch && holds(0) && holds(1)).then_some(terms)
    }

    /// Such as "w ← [1, 0] + 1·1·[1, 1] = [2, 1]".
    fn sum(&self, part: usize, name: &str, term: Option<&Term>) -> Vec<String> {
        let size = |values: &[f64]| values.iter().fold(0.0, |most, own| own.abs().max(most));
        let change = self.change(part);
        // A small change must still show in the result.
        let digits =
            ((size(self.new[part]) / size(&change)).log10() + 2.5).clamp(4.0, 9.0) as usize;
        let [old, new] = [self.old[part], self.new[part]].map(|own| match part {
            0 => vector(own, digits),
            _ => figure_number(own[0], digits),
        });
        let plain = || if part == 0 { vector(&change, DIGITS) } else { operand(change[0]) };
        let added = term.map_or_else(plain, |term| term.numbers.clone());
        let mut lines = vec![format!("{name} ← {old}")];
        for piece in [format!("+ {added}"), format!("= {new}")] {
            match lines.last_mut().filter(|own| own.chars().chain(piece.chars()).count() < LONGEST)
            {
                Some(line) => *line += &format!(" {piece}"),
                None => lines.push(format!("     {piece}")),
            }
        }
        lines
    }
}

/// An update as lines of text: the rule in letters, and then in numbers for each neuron that it
/// changed. They hold none of the user's text.
pub fn worked(update: &Update, trainer: TrainerName) -> Vec<String> {
    let (width, neurons) = (update.inputs.len(), update.errors.len());
    let pairs = zip(update.before.chunks(width + 1), update.after.chunks(width + 1));
    let changed = pairs.enumerate().filter(|(_, (old, new))| old != new);
    let steps: Vec<Step> = changed
        .map(|(neuron, (old, new))| {
            let [old, new] = [old, new].map(|own| own.split_at(width).into());
            Step { update, neuron, old, new }
        })
        .collect();
    let terms: Option<Vec<_>> = steps.iter().map(|step| step.terms(trainer)).collect();
    // A neuron may have no bias, and a row of zeros moves no weight.
    let moves = |part: usize| part == 0 || steps.iter().any(|step| step.old[1] != step.new[1]);
    let parts = || ["w", "b"].into_iter().enumerate().filter(|own| moves(own.0));

    let mut lines = Vec::new();
    match terms.as_ref().and_then(|all| all.first()) {
        Some(terms) => {
            lines.extend(
                parts().map(|(part, own)| format!("{own} ← {own} + {}", terms[part].letters)),
            );
            let is_hebb = trainer == TrainerName::Hebb;
            lines
                .push(if is_hebb { "t = the target, as ±1" } else { "e = target − output" }.into());
            lines.push(String::new());
        }
        None if update.ends_batch => lines.push("The changes of the batch’s rows, summed:".into()),
        None => {}
    }
    for (at, step) in steps.iter().enumerate().take(MOST_NEURONS) {
        let (suffix, terms) = (suffix(step.neuron, neurons), terms.as_ref().map(|all| &all[at]));
        let (letter, _, sum) = step.signal(trainer);
        lines.extend(terms.map(|_| format!("{letter}{suffix} = {sum}")));
        for (part, name) in parts() {
            lines.extend(step.sum(part, &format!("{name}{suffix}"), terms.map(|own| &own[part])));
        }
    }
    if steps.len() > MOST_NEURONS {
        lines.push(format!("and so for {} more", steps.len() - MOST_NEURONS));
    }
    lines
}
