//! The proofs, checked from outside.

mod logic;
mod separability;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

struct Dice(ChaCha8Rng);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn toss(&mut self) -> bool {
        self.below(2) == 1
    }

    /// Uniform between −1 and 1, with all 53 bits in use.
    fn signed(&mut self) -> f64 {
        self.0.next_u64() as i64 as f64 / i64::MAX as f64
    }
}
