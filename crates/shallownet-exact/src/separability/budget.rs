//! Work is counted, never timed, so that a verdict does not depend on the machine's load.

/// What is left of an allowance, in multiplications of machine words.
pub struct Budget(u64);

impl Budget {
    pub fn new(work: u64) -> Self {
        Self(work)
    }

    /// Gives `None` when the allowance does not cover `work`.
    pub fn spend(&mut self, work: u64) -> Option<()> {
        self.0 = self.0.checked_sub(work)?;
        Some(())
    }

    /// Pays for `count` products of big integers with these numbers of bits.
    pub fn spend_on_products(&mut self, count: usize, bits: [usize; 2]) -> Option<()> {
        const ALLOCATION: u64 = 50;
        let [left, right] = bits.map(|bits| bits as u64 / 64 + 1);
        self.spend((count as u64).saturating_mul(ALLOCATION + left * right))
    }
}
