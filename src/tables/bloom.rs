//! A Bloom filter of hashes, in which each sets a few bits of one word (Putze, Sanders and Singler,
//! 2007). It may pass a hash that was never put in, but never stops one that was.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::prefetch;

/// The most bits that a hash sets.
const MOST_BITS: usize = 8;

/// Words with equally many bits set. A hash takes one of them, and rotates it.
type Patterns = [u64; 256];

/// Those of one bit, of two, and so on.
static PATTERNS: [Patterns; MOST_BITS] = {
    let (mut all, mut bits) = ([[1u64; 256]; MOST_BITS], 2);
    while bits <= MOST_BITS {
        let (words, mut place, mut random) = (&mut all[bits - 1], 0, 1u64);
        while place < words.len() {
            random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            words[place] |= 1 << (random >> 58);
            place += (words[place].count_ones() as usize == bits) as usize;
        }
        bits += 1;
    }
    all
};

/// The words of a filter, for reading or for filling by several threads.
#[derive(Clone, Copy)]
pub struct Filter<'a> {
    words: &'a [AtomicU64],
    patterns: &'static Patterns,
}

/// The bits of one word that a hash sets.
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    word: &'a AtomicU64,
    mask: u64,
}

impl<'a> Filter<'a> {
    /// The filter in `words`, of which each hash sets so many `bits`.
    pub fn new(words: &'a [AtomicU64], bits: usize) -> Self {
        Self { words, patterns: &PATTERNS[bits - 1] }
    }

    /// The filter that passes everything.
    pub fn open() -> Self {
        static FULL: [AtomicU64; 1] = [AtomicU64::new(u64::MAX)];
        Self::new(&FULL, 1)
    }

    /// For so many hashes in so many words: the best number of bits, and the share of strangers
    /// that then pass.
    pub fn best(hashes: f64, words: usize) -> (usize, f64) {
        // Some words get more hashes than others, which costs about a tenth of the room.
        let load = 1.1 * hashes / (64.0 * words as f64);
        let passing = |bits: usize| (bits, (1.0 - (-load * bits as f64).exp()).powi(bits as i32));
        (1..=MOST_BITS).map(passing).min_by(|a, b| a.1.total_cmp(&b.1)).expect("one bit or more")
    }

    #[inline(always)]
    fn place(self, hash: u64) -> usize {
        ((u128::from(hash) * self.words.len() as u128) >> 64) as usize
    }

    /// Starts to fetch the word of `hash`.
    #[inline(always)]
    pub fn request(self, hash: u64) {
        prefetch(self.words, self.place(hash));
    }

    #[inline(always)]
    pub fn probe(self, hash: u64) -> Probe<'a> {
        let mask = self.patterns[usize::from(hash as u8)].rotate_left((hash >> 8) as u32);
        Probe { word: &self.words[self.place(hash)], mask }
    }
}

impl Probe<'_> {
    /// Whether the hash is in the filter: `false` is certain, `true` only likely.
    #[inline(always)]
    pub fn passes(self) -> bool {
        self.mask & !self.word.load(Relaxed) == 0
    }

    /// Puts the hash in. That is quicker if the filter is not `shared` with other threads.
    #[inline(always)]
    pub fn insert(self, shared: bool) {
        match shared {
            true => drop(self.word.fetch_or(self.mask, Relaxed)),
            false => self.word.store(self.word.load(Relaxed) | self.mask, Relaxed),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::tables::Table;

    #[test]
    fn members_pass_and_about_as_many_strangers_as_is_foreseen() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for count in [4_000, 12_000, 50_000] {
            let mut table = Table::zeroed(1000).unwrap();
            let (bits, foreseen) = Filter::best(count as f64, 1000);
            let filter = Filter::new(table.shared(), bits);
            let members: Vec<u64> = (0..count).map(|_| rng.random()).collect();
            members.iter().for_each(|&hash| filter.probe(hash).insert(hash % 2 == 0));
            assert!(members.iter().all(|&hash| filter.probe(hash).passes()));
            let passing = (0..100_000).filter(|_| filter.probe(rng.random()).passes()).count();
            let share = passing as f64 / 100_000.0;
            assert!(share > 0.8 * foreseen && share < 1.1 * foreseen + 0.01, "{share} {foreseen}");
        }
        assert!(Filter::open().probe(rng.random()).passes());
    }
}
