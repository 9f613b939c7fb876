//! A Bloom filter of keys, in which each key sets a few bits of one word.

use std::sync::LazyLock;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::index::sample;

/// The most bits that a key sets.
const MOST_BITS: usize = 8;

/// For each number of bits, words with so many set. A key takes one of them, rotated.
type Patterns = [u64; 256];

static PATTERNS: LazyLock<[Patterns; MOST_BITS + 1]> = LazyLock::new(|| {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut pattern = |bits| sample(&mut rng, 64, bits).iter().map(|bit| 1 << bit).sum();
    std::array::from_fn(|bits| std::array::from_fn(|_| pattern(bits)))
});

/// The place of one filter in an array of words.
#[derive(Clone, Copy)]
pub struct Filter {
    start: usize,
    pub words: usize,
    patterns: &'static Patterns,
}

/// The bits of one word that a key sets.
#[derive(Clone, Copy, Default)]
pub struct Probe {
    pub word: usize,
    pub mask: u64,
}

impl Filter {
    pub fn new(start: usize, words: usize, bits: usize) -> Self {
        Self { start, words, patterns: &PATTERNS[bits] }
    }

    /// The filter that lets every key pass.
    pub fn open() -> Self {
        Self::new(0, 1, 0)
    }

    /// For so many keys in so many words: the best number of bits, and the share of strangers that
    /// then pass.
    pub fn best(keys: f64, words: usize) -> (usize, f64) {
        // Some words get more keys than others, which costs about a tenth of the room.
        let load = 1.1 * keys / (64.0 * words as f64);
        let passing = |bits: usize| (bits, (1.0 - (-load * bits as f64).exp()).powi(bits as i32));
        (1..=MOST_BITS).map(passing).min_by(|a, b| a.1.total_cmp(&b.1)).expect("one bit or more")
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Probe {
        let product = u128::from(key) * 0x9e37_79b9_7f4a_7c15;
        let hash = (product >> 64) as u64 ^ product as u64;
        let word = self.start + (((hash >> 32) * self.words as u64) >> 32) as usize;
        Probe { word, mask: self.patterns[usize::from((hash >> 8) as u8)].rotate_left(hash as u32) }
    }
}

impl Probe {
    /// Whether the key is in the filter: `false` is certain, `true` only likely.
    #[inline(always)]
    pub fn passes(self, words: &[u64]) -> bool {
        self.mask & !words[self.word] == 0
    }
}
