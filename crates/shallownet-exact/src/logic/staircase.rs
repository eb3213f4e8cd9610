//! Networks for functions of a signed count of the inputs, such as parity.
//!
//! All hidden units take the same count. Each fires from a count at which the function changes,
//! and the output neuron adds and subtracts them in turn.

use super::{Circuit, MAX_INPUTS, Neuron, Row};

/// Tries every way to count each input as +1, −1 or not at all.
pub fn build(inputs: usize, ones: &[Row], zeros: &[Row]) -> Option<Circuit> {
    // Mixed up like this, the first few rows refute almost every count that will not do.
    let mut rows = Vec::new();
    for (class, output) in [(ones, true), (zeros, false)] {
        let mut class = class.to_vec();
        class.sort_by_key(|&row| (row as u32).wrapping_mul(0x9e37_79b9));
        rows.extend(class.into_iter().enumerate().map(|(turn, row)| (turn, row, output)));
    }
    rows.sort_unstable();

    let all = 1 << inputs;
    let counts = (0..all).flat_map(|minus| (minus..all).map(move |plus| (plus, minus)));
    counts
        .filter(|(plus, minus)| plus & minus == 0)
        .filter_map(|(plus, minus): (Row, Row)| {
            let mut outputs = [None; MAX_INPUTS + 1];
            for &(_, row, output) in &rows {
                let step = ((row ^ minus) & (plus | minus)).count_ones() as usize;
                if *outputs[step].get_or_insert(output) != output {
                    return None;
                }
            }
            let bit = |set: Row, input: usize| i32::from(super::is_on(set, input));
            let weights = (0..inputs).map(|input| bit(plus, input) - bit(minus, input)).collect();
            stairs(weights, -(minus.count_ones() as i32), &outputs)
        })
        .min_by_key(|circuit| circuit.hidden.len())
}

/// `outputs` holds the function's value at each count from `least` up, where it matters.
fn stairs(weights: Vec<i32>, least: i32, outputs: &[Option<bool>]) -> Option<Circuit> {
    let mut stated = outputs.iter().zip(least..).filter_map(|(out, count)| Some(((*out)?, count)));
    let (mut level, _) = stated.next()?;
    let mut output = Neuron { weights: Vec::new(), bias: i32::from(level) - 1 };
    let mut hidden = Vec::new();
    for (next, count) in stated {
        if next != level {
            hidden.push(Neuron { weights: weights.clone(), bias: -count });
            output.weights.push(if next { 1 } else { -1 });
            level = next;
        }
    }
    Some(Circuit { hidden, output })
}
