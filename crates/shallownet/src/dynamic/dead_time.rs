//! How many rows pass before an input begins to act.

use std::ops::Range;

use super::linear::{Lags, MOST_COLUMNS, Nest, change, least, reach};
use super::series::Series;
use super::view::View;
use crate::{Message, message};

/// How many earlier values may foretell a smooth input. So short a dead time does no harm.
const SMOOTH_LAGS: usize = 4;
/// How many rows are averaged in the search for a dead time that is too long.
const STRIDE: usize = 8;

/// The lags among which a dead time is sought.
fn sought(view: &View, stretches: &[Range<usize>]) -> usize {
    reach(view, stretches).min(MOST_COLUMNS / view.inputs.max(1))
}

/// For each input, how many of its latest values tell nothing of the outputs.
pub(super) fn dead_times(view: &View, stretches: &[Range<usize>]) -> Vec<usize> {
    let taps = sought(view, stretches);
    let widest = Lags::after(&vec![0; view.inputs], taps.min(6), taps);
    let nest = Nest::new(view, stretches, &widest);
    let dead_time = |input: usize| {
        let best = least(0..=taps, |dead| {
            let mut lags = widest.clone();
            lags.inputs[input].start = dead;
            nest.criterion(&lags, 3.0)
        });
        // An input whose effect does not show in one step may still have a slow one.
        let is_idle = best + (taps / 4).clamp(1, 8) >= taps;
        if is_idle || best > SMOOTH_LAGS && is_smooth(view, stretches, input) { 0 } else { best }
    };
    (0..view.inputs).map(dead_time).collect()
}

/// Whether an input's last few values foretell its next change. It then tells the same at any lag,
/// so that no dead time can be seen.
fn is_smooth(view: &View, stretches: &[Range<usize>], input: usize) -> bool {
    let taps = Vec::from_iter((0..=SMOOTH_LAGS).map(|lag| (input, -(lag as isize))));
    let covariance = view.covariance(stretches, &taps);
    let fit = covariance.regress(&Vec::from_iter(1..=taps.len()), &[0]);
    fit.is_some_and(|fit| fit.errors[0] < 0.01 * change(&covariance, 1, 0).powi(2))
}

/// A note on each input whose dead time is beyond those that are sought, and shows in coarser rows.
/// `found` are the [`dead_times`] of all records.
pub(super) fn too_long(series: &Series, view: &View, found: &[usize]) -> Vec<Message> {
    let (most, longest) = (sought(view, &series.records), series.longest());
    let coarse = view.averaged(&longest, STRIDE);
    let all = dead_times(&coarse, std::slice::from_ref(&(0..coarse.longest)));
    let note = |((name, &found), dead): ((String, &usize), usize)| {
        (found == 0 && STRIDE * dead > most).then(|| {
            let rows = STRIDE * dead;
            message!(
                "{name:?} seems to act after about {rows} rows, which is longer than the dead times \
                 that are sought; if so, move that column down by nearly as many rows, or keep fewer rows"
            )
        })
    };
    series.encoder.feature_names().into_iter().zip(found).zip(all).filter_map(note).collect()
}
