//! The random numbers of the algorithms that draw elements.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

/// The same random numbers on every run, so that the same input gives the same generators.
pub fn fixed_rng() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(0x5EED)
}
