//! What a sequence of numbers shows of how it came about.

use crate::statistics::{correlation, mean, median, quantile};

/// How a column goes from one row to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Course {
    /// A row says nothing of the next.
    Independent,
    /// It only rises, or only falls.
    Sorted,
    /// It is swept again and again, or held and then changed, as a setting is.
    Set,
    /// It stays near its last value, and strays further the longer it goes on, as a signal does.
    Wandering,
    /// A row says something of the next, in none of those ways.
    Other,
}

impl Course {
    pub(crate) fn of(values: &[f64]) -> Self {
        let (steps, likeness) = (Steps::of(values), autocorrelation(&tamed(values), 1));
        if likeness < 0.3 {
            Self::Independent
        } else if steps.minority() <= steps.changes() / 200 {
            Self::Sorted
        } else if 6 * steps.minority() <= steps.changes() || 2 * steps.changes() <= values.len() {
            Self::Set
        } else if likeness >= 0.7 && growth(values, 1, 8) >= 1.4 {
            Self::Wandering
        } else {
            Self::Other
        }
    }
}

/// How many steps go each way.
pub(crate) struct Steps {
    pub up: usize,
    pub down: usize,
}

impl Steps {
    pub(crate) fn of(values: &[f64]) -> Self {
        let count = |goes: fn(&&[f64]) -> bool| values.windows(2).filter(goes).count();
        Self { up: count(|pair| pair[1] > pair[0]), down: count(|pair| pair[1] < pair[0]) }
    }

    pub(crate) fn changes(&self) -> usize {
        self.up + self.down
    }

    pub(crate) fn minority(&self) -> usize {
        self.up.min(self.down)
    }
}

/// With the extremes drawn in, so that a few spikes neither make nor hide a correlation.
fn tamed(values: &[f64]) -> Vec<f64> {
    let (low, high) = (quantile(values, 0.02), quantile(values, 0.98));
    values.iter().map(|value| value.clamp(low, high)).collect()
}

fn autocorrelation(values: &[f64], lag: usize) -> f64 {
    let kept = values.len().saturating_sub(lag);
    correlation(&values[..kept], &values[values.len() - kept..])
}

/// Whether values are correlated with the next four by at least `least`, and beyond chance. Where
/// several machines take turns, that shows at one lag alone.
pub(crate) fn follow(values: &[f64], least: f64) -> bool {
    let (tame, chance) = (tamed(values), (values.len() as f64).sqrt().recip());
    let all = [1, 2, 3, 4, 5, 6].map(|lag| autocorrelation(&tame, lag));
    mean(&all[..4]) >= least.max(2.2 * chance)
        || all[1..].iter().any(|&own| own - all[0] >= (1.5 * least).max(5.0 * chance))
}

/// Whether the values drift as a random walk does, rather than scatter about a smooth curve.
///
/// Third differences hide a curve. Those of a walk grow with the root of their lag, those of
/// scatter not at all, and once a curve does show, its own grow with the cube.
pub(crate) fn are_rough(values: &[f64]) -> bool {
    let grows = |lag: usize| (1.1..1.9).contains(&growth(values, lag, 2 * lag));
    let from = |lag: usize| [1, 2, 4].into_iter().all(|octave| grows(octave * lag));
    [1, 2].into_iter().any(|lag| values.len() >= 60 * lag && from(lag))
}

/// The typical third difference at the lag `far`, over that at `near`.
fn growth(values: &[f64], near: usize, far: usize) -> f64 {
    let typical = |lag: usize| {
        let third = |run: &[f64]| (run[0] - 3.0 * (run[lag] - run[2 * lag]) - run[3 * lag]).abs();
        median(&values.windows(3 * lag + 1).map(third).collect::<Vec<_>>())
    };
    typical(far) / typical(near)
}
