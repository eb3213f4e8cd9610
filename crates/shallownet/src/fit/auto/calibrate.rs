//! Factors that are fitted to held-out rows: one on a classifier's logits (temperature scaling, Guo
//! et al. 2017), or one on each output that was learnt as a logarithm.

use crate::Logarithm;
use crate::problem::Problem;
use crate::statistics::mean;

/// The mean of a logarithm gives less than the mean. This finds the factors that make the totals
/// right, applies them to `outputs`, and returns them.
pub(super) fn restore_means(
    problem: &Problem,
    logarithms: &[Logarithm],
    rows: &[usize],
    outputs: &mut [f64],
) -> Vec<f64> {
    let width = logarithms.len();
    let factor = |(at, Logarithm { offset, .. }): (usize, &Logarithm)| {
        let (mut actual, mut said) = (0.0, 0.0);
        for (&row, outputs) in rows.iter().zip(outputs.chunks(width)) {
            actual += problem.weight(row) * (problem.truth.get(row, at, width) + offset);
            said += problem.weight(row) * (outputs[at] + offset);
        }
        // Scatter makes it fall short, by Duan's smearing factor. Any more would be a log's drift,
        // and any less a few overshoots.
        let log_error = |(&row, outputs): (&usize, &[f64])| {
            ((problem.truth.get(row, at, width) + offset) / (outputs[at] + offset)).ln()
        };
        let errors: Vec<f64> = rows.iter().zip(outputs.chunks(width)).map(log_error).collect();
        let centre = mean(&errors);
        let smearing = mean(&errors.iter().map(|error| (error - centre).exp()).collect::<Vec<_>>());
        let factor = (actual / said).min(1.02 * smearing).clamp(1.0, 10.0);
        let own = outputs.iter_mut().skip(at).step_by(width);
        own.for_each(|output| *output = factor * (*output + offset) - offset);
        factor
    };
    logarithms.iter().enumerate().map(factor).collect()
}

/// Finds the factor with the least log loss, applies it to `outputs`, and returns it.
pub(super) fn inverse_temperature(problem: &Problem, rows: &[usize], outputs: &mut [f64]) -> f64 {
    let width = problem.target.width();
    let exclusive = problem.target.classes().is_some() && width > 1;
    let logit = |&p: &f64| {
        if exclusive { p.max(1e-18).ln() } else { (p.max(1e-7) / (1.0 - p).max(1e-7)).ln() }
    };
    let logits: Vec<f64> = outputs.iter().map(logit).collect();
    // As in Platt's method, a little doubt keeps the factor finite when no held-out row is wrong.
    let doubt = 1.0 / (rows.len() + 2) as f64;
    let (group, even) = if exclusive { (width, 1.0 / width as f64) } else { (1, 0.5) };

    let mut factor = 1.0;
    for round in 0..8 {
        let (mut slope, mut curvature) = (0.0, 0.0);
        for (index, (shares, logits)) in
            outputs.chunks_mut(group).zip(logits.chunks(group)).enumerate()
        {
            shares
                .iter_mut()
                .zip(logits)
                .for_each(|(share, logit)| *share = (factor * logit).exp());
            let total = shares.iter().sum::<f64>() + f64::from(!exclusive);
            let (row, first) = (rows[index * group / width], index * group % width);
            let (mut mean, mut square, mut aimed) = (0.0, 0.0, 0.0);
            for (output, (share, logit)) in shares.iter_mut().zip(logits).enumerate() {
                *share /= total;
                mean += *share * logit;
                square += *share * logit * logit;
                aimed += logit
                    * ((1.0 - doubt) * problem.truth.get(row, first + output, width)
                        + doubt * even);
            }
            slope += problem.weight(row) * (mean - aimed);
            curvature += problem.weight(row) * (square - mean * mean);
        }
        let next = (factor - slope / curvature).clamp(0.6 * factor, 1.6 * factor).clamp(0.2, 4.0);
        if round == 7 || next.is_nan() || (next - factor).abs() < 0.01 * factor {
            break;
        }
        factor = next;
    }
    factor
}
