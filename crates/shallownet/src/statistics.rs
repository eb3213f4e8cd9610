//! Small statistics of a list of numbers, none of which is NaN.

pub(crate) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

pub(crate) fn variance(values: &[f64]) -> f64 {
    let centre = mean(values);
    values.iter().map(|value| (value - centre).powi(2)).sum::<f64>() / values.len().max(1) as f64
}

pub(crate) fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

/// The value that this share of the others is below; 0 if there are none.
pub(crate) fn quantile(values: &[f64], share: f64) -> f64 {
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    let rank = (last as f64 * share).round() as usize;
    *values.to_vec().select_nth_unstable_by(rank, f64::total_cmp).1
}

pub(crate) fn median(values: &[f64]) -> f64 {
    quantile(values, 0.5)
}

/// Pearson's; 0 if either is constant.
pub(crate) fn correlation(left: &[f64], right: &[f64]) -> f64 {
    let (a, b) = (mean(left), mean(right));
    let products: f64 = left.iter().zip(right).map(|(x, y)| (x - a) * (y - b)).sum();
    let found = products / left.len() as f64 / variance(left).sqrt() / variance(right).sqrt();
    if found.is_finite() { found } else { 0.0 }
}

/// The mean over its standard error.
pub(crate) fn t_statistic(values: &[f64]) -> f64 {
    let found = mean(values) / (variance(values) / (values.len() as f64 - 1.0)).sqrt();
    if found.is_nan() { 0.0 } else { found }
}

/// The share of the variance of `values` that the means of up to `bins` bands of `keys` explain,
/// and the share that they would by chance. Equal keys are in one band.
pub(crate) fn explained_by_bands(keys: &[f64], values: &[f64], bins: usize) -> (f64, f64) {
    let mut pairs: Vec<(f64, f64)> = keys.iter().copied().zip(values.iter().copied()).collect();
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (centre, count) = (mean(values), values.len());
    let (mut bands, mut done) = (vec![(0.0, 0.0); bins], 0);
    for tied in pairs.chunk_by(|a, b| a.0 == b.0) {
        let (rows, sum) = &mut bands[(done + tied.len() / 2) * bins / count];
        *rows += tied.len() as f64;
        *sum += tied.iter().map(|pair| pair.1 - centre).sum::<f64>();
        done += tied.len();
    }
    bands.retain(|&(rows, _)| rows > 0.0);
    let between: f64 = bands.iter().map(|(rows, sum)| sum * sum / rows).sum();
    let share = between / count as f64 / variance(values);
    let chance = (bands.len() as f64 - 1.0) / (count as f64 - 1.0);
    (if share.is_finite() { share } else { 0.0 }, chance)
}

/// Otsu's cut of `sorted` into two heaps of at least `fewest`: the size of the lower, and the share
/// of the variance that the cut explains.
pub(crate) fn two_heaps(sorted: &[f64], fewest: usize) -> Option<(usize, f64)> {
    let (centre, count) = (mean(sorted), sorted.len());
    let sums = sorted.iter().scan(0.0, |sum, value| {
        *sum += value - centre;
        Some(*sum)
    });
    let cuts = (1..count).zip(sums).filter(|&(cut, _)| {
        cut >= fewest && count - cut >= fewest && sorted[cut - 1] < sorted[cut]
    });
    let (cut, between) = cuts
        .map(|(cut, sum)| (cut, sum * sum / cut as f64 / (count - cut) as f64))
        .max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some((cut, between / variance(sorted)))
}

/// One coordinate, in [0, 1), of a point of a scrambled Sobol sequence. `point` is below 65,536.
pub(crate) fn quasi_random(point: usize, dimension: usize) -> f64 {
    let (dimension, each) = (dimension as u32, sobol_burley::NUM_DIMENSIONS);
    sobol_burley::sample(point as u32, dimension % each, dimension / each).into()
}

/// At most `most` of `items`, evenly spaced.
pub(crate) fn evenly<T: Clone>(items: &[T], most: usize) -> Vec<T> {
    let kept = items.len().min(most);
    (0..kept).map(|at| items[at * items.len() / kept].clone()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_are_those_of_scipy() {
        let (x, y) = ([1.0, 2.0, 3.0, 4.0, 5.0, 6.0], [2.0, 1.0, 4.0, 3.0, 9.0, 11.0]);
        // pearsonr(x, y), and ttest_1samp(y, 0)
        assert!((correlation(&x, &y) - 0.897_538).abs() < 1e-6);
        assert!((t_statistic(&y) - 3.024_292).abs() < 1e-6);
        // The bands' means are 1.5, 3.5 and 10, and the sum of squares is 82.
        assert_eq!(explained_by_bands(&x, &y, 3), (79.0 / 82.0, 0.4));
        let (cut, share) = two_heaps(&[1.0, 2.0, 3.0, 4.0, 9.0, 11.0], 1).unwrap();
        assert!(cut == 4 && (share - 75.0 / 82.0).abs() < 1e-12);
    }
}
