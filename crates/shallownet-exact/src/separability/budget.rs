//! Work is counted, never timed, so that a verdict does not depend on the machine's load.

/// What is left of an allowance, in multiplications of machine words.
pub struct Budget(u64);

impl Budget {
    pub fn new(work: u64) -> Self {
        Self(work)
    }

    /// Gives `None` when the allowance does not cover `work`.
    pub fn spend(&mut self, work: usize) -> Option<()> {
        self.0 = self.0.checked_sub(work as u64)?;
        Some(())
    }

    /// Pays for `count` products of big integers with these numbers of bits.
    pub fn spend_on_products(&mut self, count: usize, bits: [usize; 2]) -> Option<()> {
        const ALLOCATION: usize = 50;
        self.spend(count.saturating_mul(ALLOCATION + (bits[0] / 64 + 1) * (bits[1] / 64 + 1)))
    }
}
