//! Verdicts on separability, and networks of threshold units.

use shallownet::proofs::logic::Neuron;
use shallownet::{Logic, Proof, Separation, WitnessRow};

use super::{count, headed, headed_grid, listed, number};

/// The most rows of a witness, or hidden units, that are printed.
const MOST_LINES: usize = 12;

pub fn separation(answer: &Separation, table: &str) -> Vec<String> {
    let Separation { target, positive, inputs, ignored, .. } = answer;
    let (rows, width) = (count(answer.rows, "row"), count(inputs.len(), "input"));
    let mut lines = vec![headed("Read", format!("{rows} of {table}: {width}"))];
    let left_out = listed(ignored.iter().map(|(name, why)| format!("{name} ({why})")), 20);
    lines.extend((!ignored.is_empty()).then(|| headed("Left out", left_out)));
    let sides = format!("{target} = {positive} from the rest");
    match &answer.proof {
        Proof::Separable(plane) => {
            lines.push(headed("Verdict", format!("separable: this plane parts {sides}")));
            // Rounded weights might not part the rows.
            let names = inputs.iter().map(String::as_str).chain(["bias"]);
            let cells = names.zip(plane.weights.iter().chain([&plane.bias]));
            let cells =
                cells.map(|(name, &weight)| vec![name.to_owned(), super::rounded(weight, 17)]);
            lines.extend(headed_grid("Weights", &cells.collect::<Vec<_>>()));
            let largest = if plane.widest { "the largest possible" } else { "the largest found" };
            let (margin, bound) = (number(plane.margin), super::rounded(plane.mistake_bound, 17));
            lines.push(headed("Margin", format!("{margin} in the inputs' own units, {largest}")));
            lines.push(headed(
                "Bound",
                format!("at most {bound} corrections from zero weights, on unscaled rows with a bias input of 1"),
            ));
        }
        Proof::Inseparable(rows) => {
            lines.push(headed("Verdict", format!("not separable: no line or plane parts {sides}")));
            lines.push(headed("Proof", "the two sides' weighted means of these rows coincide:"));
            lines.extend(witness(rows));
        }
        Proof::Undecided => lines.push(headed(
            "Verdict",
            "none either way: the table is too large, or too near the edge",
        )),
    }
    lines
}

pub(super) fn witness(rows: &[WitnessRow]) -> Vec<String> {
    let cells = rows.iter().take(MOST_LINES).map(|own| {
        vec![format!("row {}", own.row), own.class.clone(), format!("share {}", number(own.share))]
    });
    headed_grid("", &cells.collect::<Vec<_>>()).into_iter().chain(unlisted(rows.len())).collect()
}

pub fn logic(logic: &Logic, saved: Option<&str>) -> Vec<String> {
    let origin = logic.model.origin();
    let built = format!("{}, right on all {}", origin.description, count(origin.rows, "row"));
    let mut lines = vec![headed("Built", built)];
    let (inputs, output) =
        (logic.model.encoder().feature_names(), logic.model.target().columns()[0]);
    let output = [output.to_owned()];
    match logic.circuit.layers()[..] {
        [hidden, last] => {
            let names: Vec<String> = (1..=hidden.len()).map(|unit| format!("h{unit}")).collect();
            let shown = &names[..names.len().min(MOST_LINES)];
            lines.push(headed("", "no single unit can compute this function"));
            lines.extend(layer("Hidden", &inputs, shown, hidden));
            lines.extend(unlisted(hidden.len()));
            if hidden.len() <= MOST_LINES {
                lines.extend(layer("Output", &names, &output, last));
            }
        }
        ref only => lines.extend(layer("Weights", &inputs, &output, only[0])),
    }
    lines.push(headed("", "a unit gives 1 when its weighted sum plus its bias is 0 or more"));
    lines.extend(saved.map(|saved| headed("Saved", saved)));
    lines
}

fn layer(heading: &str, inputs: &[String], names: &[String], units: &[Neuron]) -> Vec<String> {
    let mut rows = vec![[&["unit".to_owned()], inputs, &["bias".to_owned()]].concat()];
    for (name, unit) in names.iter().zip(units) {
        let numbers = unit.weights.iter().chain([&unit.bias]).map(i32::to_string);
        rows.push([name.clone()].into_iter().chain(numbers).collect());
    }
    headed_grid(heading, &rows)
}

fn unlisted(total: usize) -> Option<String> {
    (total > MOST_LINES)
        .then(|| headed("", format!("and {} more, which --json lists", total - MOST_LINES)))
}
