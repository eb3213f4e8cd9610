//! The constraint on weights that every method keeps.

/// The weights that stay as they are, by their flat indices, in order.
///
/// The objective is flat along them, so a method that follows its slopes need not know. One that
/// learns row by row restores them after each change.
#[derive(Debug, Clone)]
pub(crate) struct Held(Vec<(usize, f64)>);

impl Held {
    /// Holds `indices` at their values in `weights`.
    pub(crate) fn new<'a>(indices: impl IntoIterator<Item = &'a usize>, weights: &[f64]) -> Self {
        let mut held: Vec<_> =
            indices.into_iter().filter_map(|&at| Some((at, *weights.get(at)?))).collect();
        held.sort_unstable_by_key(|own| own.0);
        held.dedup_by_key(|own| own.0);
        Self(held)
    }

    pub(crate) fn indices(&self) -> impl ExactSizeIterator<Item = usize> {
        self.0.iter().map(|own| own.0)
    }

    pub(crate) fn contains(&self, index: usize) -> bool {
        self.0.binary_search_by_key(&index, |own| own.0).is_ok()
    }

    /// Clears their places in a gradient.
    pub(crate) fn mask(&self, gradient: &mut [f64]) {
        self.indices().for_each(|at| gradient[at] = 0.0);
    }

    #[inline]
    pub(crate) fn restore(&self, weights: &mut [f64]) {
        self.0.iter().for_each(|&(at, value)| weights[at] = value);
    }
}
