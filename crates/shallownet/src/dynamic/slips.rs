//! Lone wild measurements, such as 9999, which are taken for gaps.

use std::ops::Range;

use crate::statistics::quantile;

/// A measurement is wild if it lies so many widths of the others' range outside that range.
const WILD: f64 = 3.0;
/// At most this share of the measurements are slips, at either end.
const MOST_SHARE: f64 = 0.03;
/// An input may account for a wild measurement so many rows later.
const LONGEST_ECHO: usize = 5;

/// Judges one target's measurements in turn, each by those before it alone.
#[derive(Debug, Clone, Default)]
pub(super) struct Gate {
    /// The last measurement, and whether it was a slip.
    last: Option<(f64, bool)>,
}

impl Gate {
    /// A second measurement near a wild one shows that the level has moved, unless it is the very same.
    pub(super) fn is_slip(&mut self, value: f64, [low, high]: [f64; 2]) -> bool {
        if value.is_nan() {
            return false;
        }
        let far = WILD * (high - low);
        let is_sudden =
            |(last, was_slip): (f64, bool)| (value - last).abs() > far || was_slip && value == last;
        let is_slip = (low - value).max(value - high) > far && self.last.is_none_or(is_sudden);
        self.last = Some((value, is_slip));
        is_slip
    }
}

/// The rows of a training target's slips. There are none if any wild value lasts, or if they follow
/// an unusual input, or recur evenly or after one of the `seasons`. The target then really goes there.
pub(super) fn find(
    target: &[f64],
    inputs: &[Vec<f64>],
    records: &[Range<usize>],
    seasons: &[f64],
) -> Vec<usize> {
    let Some(range @ [low, high]) = tame_range(target) else { return Vec::new() };
    let wild =
        Vec::from_iter((0..target.len()).filter(|&row| target[row] < low || target[row] > high));
    let gated = |rows: &Range<usize>| {
        let mut gate = Gate::default();
        rows.clone().filter(|&row| gate.is_slip(target[row], range)).count()
    };
    let accounts = |input: &Vec<f64>| {
        let known = Vec::from_iter(input.iter().copied().filter(|own| !own.is_nan()));
        let [low, high] = [MOST_SHARE, 1.0 - MOST_SHARE].map(|share| quantile(&known, share));
        let is_unusual = |own: &f64| (low - own).max(own - high) > (high - low) / 2.0;
        wild.iter().all(|&row| input[row.saturating_sub(LONGEST_ECHO)..=row].iter().any(is_unusual))
    };
    let gaps = Vec::from_iter(
        wild.windows(2).map(|own| (own[1] - own[0]) as f64).filter(|&own| own > 1.0),
    );
    let all_near = |period: &f64| gaps.iter().all(|gap| (gap / period - 1.0).abs() < 0.1);
    let recurs =
        gaps.len() > 1 && all_near(&gaps[0]) || !gaps.is_empty() && seasons.iter().any(all_near);
    let are_slips = !wild.is_empty()
        && !recurs
        && records.iter().map(gated).sum::<usize>() == wild.len()
        && !inputs.iter().any(accounts);
    if are_slips { wild } else { Vec::new() }
}

/// The range of the middle values, widened for as long as the next one is not wild.
fn tame_range(values: &[f64]) -> Option<[f64; 2]> {
    let mut sorted = Vec::from_iter(values.iter().copied().filter(|own| !own.is_nan()));
    sorted.sort_unstable_by(f64::total_cmp);
    let mut low = (MOST_SHARE * sorted.len() as f64).ceil() as usize;
    let mut high = sorted.len().checked_sub(low + 1).filter(|&high| high > low + 8)?;
    loop {
        let far = WILD * (sorted[high] - sorted[low]);
        if low > 0 && sorted[low] - sorted[low - 1] <= far {
            low -= 1;
        } else if sorted.get(high + 1).is_some_and(|next| next - sorted[high] <= far) {
            high += 1;
        } else {
            return (far > 0.0).then(|| [sorted[low], sorted[high]]);
        }
    }
}
