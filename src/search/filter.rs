//! A Bloom filter of hashes, in which each sets four bits of one word (Putze, Sanders and Singler,
//! 2007). It may pass a hash that was never put in, but never stops one that was.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::tables::{Table, prefetch};

/// Words of four bits each. Turned by any amount, they give 16,384 patterns.
static BITS: [u64; 256] = {
    let (mut words, mut place, mut random) = ([1u64; 256], 0, 1u64);
    while place < 256 {
        random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        words[place] |= 1 << (random >> 58);
        place += (words[place].count_ones() == 4) as usize;
    }
    words
};

#[inline(always)]
fn bits(hash: u64) -> u64 {
    BITS[usize::from(hash as u8)].rotate_left((hash >> 8) as u32)
}

#[inline(always)]
fn place(hash: u64, words: usize) -> usize {
    ((u128::from(hash) * words as u128) >> 64) as usize
}

/// The words of a filter, for reading or for filling by several threads.
#[derive(Clone, Copy)]
pub struct Filter<'a>(&'a [AtomicU64]);

impl<'a> Filter<'a> {
    /// The filter that passes everything.
    pub fn open() -> Self {
        static FULL: [AtomicU64; 1] = [AtomicU64::new(u64::MAX)];
        Self(&FULL)
    }

    /// The filter in `table`, which must not be filled.
    pub fn reading(table: &'a Table<u64>) -> Self {
        // SAFETY: a table is aligned to a page, and an `AtomicU64` has the layout of a `u64`.
        // `insert` is called only on filters from `filling`, so nothing is written.
        Self(unsafe { std::slice::from_raw_parts(table.as_ptr().cast(), table.len()) })
    }

    pub fn filling(table: &'a mut Table<u64>) -> Self {
        // SAFETY: as in `reading`, and the table is borrowed for writing.
        Self(unsafe { std::slice::from_raw_parts(table.as_mut_ptr().cast(), table.len()) })
    }

    /// Starts to fetch the word of `hash`.
    #[inline(always)]
    pub fn request(self, hash: u64) {
        prefetch(self.0, place(hash, self.0.len()));
    }

    #[inline(always)]
    pub fn passes(self, hash: u64) -> bool {
        bits(hash) & !self.0[place(hash, self.0.len())].load(Relaxed) == 0
    }

    /// Puts `hash` in. That is quicker if the filter is not `shared` with other threads.
    #[inline(always)]
    pub fn insert(self, hash: u64, shared: bool) {
        let word = &self.0[place(hash, self.0.len())];
        match shared {
            true => drop(word.fetch_or(bits(hash), Relaxed)),
            false => word.store(word.load(Relaxed) | bits(hash), Relaxed),
        }
    }
}
