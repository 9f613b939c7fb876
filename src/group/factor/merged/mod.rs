//! Minkwitz's table with neighbouring levels merged, and a beam search through it.
//!
//! One word that brings four base points home is much shorter than four words that bring one each.
//! So runs of levels become stages of some thousand entries, which `build` fills with nearly
//! shortest words. `beam` then sifts many variants of an element at once and keeps the cheapest.
//! Points and steps are bytes here, so larger groups make do with the plain table.

mod beam;
mod build;
mod codec;
mod cosets;
mod elements;
mod greedy;
mod harvest;
mod plan;
mod query;
mod schedule;
mod signs;
mod stage;
mod store;
mod symmetry;

use super::alphabet::Numbering;
pub use plan::Sizes;
use stage::Stage;
pub use store::Shelf;
use symmetry::Symmetry;

/// The most points, and the most steps, that merged tables can have.
const BYTE_RANGE: usize = 256;

/// The stages of one group.
#[derive(Debug)]
pub struct Merged {
    /// The moved points in base order.
    base: Numbering,
    stages: Vec<Stage>,
    symmetries: Vec<Symmetry>,
    /// For each point, the bit that stands for the sign on its orbit.
    orbit_bits: Vec<u8>,
}

/// Counts scores as they come, to tell which can still be among the lowest few.
#[derive(Debug, Default)]
struct Cutoff {
    counts: Vec<u32>,
    /// Scores from here up are too high.
    limit: usize,
    /// How many more are wanted below the limit; at most 0 once there are enough.
    room: isize,
}

impl Cutoff {
    /// Starts afresh, to find the `wanted` lowest scores below `limit`.
    fn reset(&mut self, wanted: usize, limit: usize) {
        self.counts.clear();
        self.counts.resize(limit, 0);
        (self.limit, self.room) = (limit, wanted as isize);
    }

    /// Counts a score that is below the limit.
    fn admit(&mut self, score: usize) {
        self.counts[score] += 1;
        self.room -= 1;
        while self.room <= 0 && self.limit > 0 {
            self.limit -= 1;
            self.room += self.counts[self.limit] as isize;
        }
    }
}
