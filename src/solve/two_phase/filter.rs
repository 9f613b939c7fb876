//! A Bloom filter of pairs: a state, and a turn that takes it near enough to the goal.
//!
//! All the bits of one state lie in one word, so a single read gives the mask of its useful turns.
//! The mask may have a bit too many, but never one too few, so a search that it prunes still finds
//! every solution.
//!
//! A filter that is asked almost only about strangers does better to keep a single bit in place of
//! the mask: it is smaller and errs less often, but tells only whether a state is near enough.

use crate::bits::mixed;
use crate::cube::Turn;

/// The place of one filter in an array of words.
#[derive(Clone, Copy, Debug, Default)]
pub struct BloomFilter {
    pub start: u32,
    words: u32,
    /// The bits of a mask that it keeps.
    kept: u32,
}

/// The word that holds one state's mask, in four copies rotated by amounts from its hash.
#[derive(Clone, Copy, Default)]
pub struct Probe {
    pub word: u32,
    hash: u32,
    kept: u32,
}

impl BloomFilter {
    /// A filter at `start` for so many pairs. Without `masks` it passes about 1 stranger in 200.
    pub fn new(start: u32, pairs: usize, masks: bool) -> Self {
        let words = (pairs / if masks { 2 } else { 5 }).max(pairs.min(4096)) + 1;
        Self { start, words: words as u32, kept: if masks { Turn::EVERY } else { 1 } }
    }

    pub fn end(self) -> u32 {
        self.start + self.words
    }

    #[inline(always)]
    pub fn probe(self, key: u64) -> Probe {
        let hash = mixed(key);
        let word = self.start + (((hash >> 32) * u64::from(self.words)) >> 32) as u32;
        Probe { word, hash: hash as u32, kept: self.kept }
    }
}

impl Probe {
    #[inline(always)]
    pub fn turns(self, words: &[u64]) -> u32 {
        let word = words[self.word as usize];
        let [a, b, c, d] = unrolled!(copy in 0 1 2 3 => word.rotate_right(self.hash >> (6 * copy)));
        self.kept & (a & b & c & d) as u32
    }

    /// The turns that the filter tells nothing about: all, if it keeps no masks.
    #[inline(always)]
    pub fn untold(self) -> u32 {
        if self.kept == 1 { Turn::EVERY } else { 0 }
    }

    #[inline(always)]
    pub fn insert(self, turns: u32, words: &mut [u64]) {
        let kept = if self.kept == 1 { 1 } else { turns };
        let copy = |copy: u32| u64::from(kept).rotate_left(self.hash >> (6 * copy));
        words[self.word as usize] |= copy(0) | copy(1) | copy(2) | copy(3);
    }
}
