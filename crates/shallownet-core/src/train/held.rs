//! The constraints on weights that every method keeps.

use std::borrow::Cow;

/// The weights that stay as they are, and those that keep their signs, by flat index, in order.
///
/// The objective is flat along the first, and beyond zero for the second, so a method that follows
/// its slopes need not know. One that learns row by row restores them after each change.
#[derive(Debug, Clone)]
pub(crate) struct Held {
    values: Vec<(usize, f64)>,
    pub signs: Vec<(usize, i8)>,
}

impl Held {
    /// Holds `indices` at their values in `weights`.
    pub(crate) fn new<'a>(indices: impl IntoIterator<Item = &'a usize>, weights: &[f64]) -> Self {
        let mut values: Vec<_> =
            indices.into_iter().filter_map(|&at| Some((at, *weights.get(at)?))).collect();
        values.sort_unstable_by_key(|own| own.0);
        values.dedup_by_key(|own| own.0);
        Self { values, signs: Vec::new() }
    }

    pub(crate) fn with_signs(self, signs: &[(usize, i8)], weights: usize) -> Self {
        Self { signs: signs.iter().copied().filter(|own| own.0 < weights).collect(), ..self }
    }

    /// Of those that stay as they are.
    pub(crate) fn indices(&self) -> impl ExactSizeIterator<Item = usize> {
        self.values.iter().map(|own| own.0)
    }

    pub(crate) fn contains(&self, index: usize) -> bool {
        self.values.binary_search_by_key(&index, |own| own.0).is_ok()
    }

    /// Clears their places in a gradient.
    pub(crate) fn mask(&self, gradient: &mut [f64]) {
        self.indices().for_each(|at| gradient[at] = 0.0);
    }

    /// The weights that are at zero, and that `gradient` does not lead back to their own side.
    pub(crate) fn pinned(&self, weights: &[f64], gradient: &[f64]) -> Vec<usize> {
        let is_pinned = |&&(at, sign): &&(usize, i8)| {
            weights[at] == 0.0 && f64::from(sign) * gradient[at] >= 0.0
        };
        self.signs.iter().filter(is_pinned).map(|own| own.0).collect()
    }

    /// `weights`, with zero for each of the wrong sign.
    pub(crate) fn projected<'a>(&self, weights: &'a [f64]) -> Cow<'a, [f64]> {
        let mut projected = Cow::Borrowed(weights);
        for &(at, sign) in &self.signs {
            if weights[at] != 0.0 && f64::from(sign) * weights[at] <= 0.0 {
                projected.to_mut()[at] = 0.0;
            }
        }
        projected
    }

    #[inline]
    pub(crate) fn restore(&self, weights: &mut [f64]) {
        self.values.iter().for_each(|&(at, value)| weights[at] = value);
        for &(at, sign) in &self.signs {
            if f64::from(sign) * weights[at] <= 0.0 {
                weights[at] = 0.0;
            }
        }
    }
}
