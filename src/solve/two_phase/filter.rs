//! A Bloom filter with all the bits of a key in one word, so that a question costs one read.
//!
//! It may take a stranger for a member, but never the reverse. So a search that it prunes still
//! finds every solution.

/// The place of one filter in an array of words.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filter {
    pub start: u32,
    pub words: u32,
}

/// The word to look at for one key, and the bits that must be set in it.
#[derive(Clone, Copy, Default)]
pub struct Probe {
    pub word: u32,
    hash: u32,
}

impl Filter {
    /// The words for so many keys: 16 bits each, for 1 false answer in 200, or more where the
    /// filter still fits the processor's cache.
    pub fn words_for(keys: usize) -> usize {
        (keys / 4).max(keys.min(4096)) + 1
    }

    #[inline(always)]
    pub fn probe(self, key: u64) -> Probe {
        let product = u128::from(key ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        let hash = (product >> 64) as u64 ^ product as u64;
        let word = self.start + (((hash >> 32) * u64::from(self.words)) >> 32) as u32;
        Probe { word, hash: hash as u32 }
    }
}

impl Probe {
    #[inline(always)]
    fn bits(self) -> u64 {
        (0..4).fold(0, |bits, field| bits | 1 << (self.hash >> (6 * field) & 63))
    }

    #[inline(always)]
    pub fn passes(self, words: &[u64]) -> bool {
        !words[self.word as usize] & self.bits() == 0
    }

    #[inline(always)]
    pub fn insert(self, words: &mut [u64]) {
        words[self.word as usize] |= self.bits();
    }
}
