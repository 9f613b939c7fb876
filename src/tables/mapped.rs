//! A table mapped from its file, of which only the blocks in use are read and checked.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use memmap2::Mmap;

use super::format::{BLOCK, Header, TableFile, unusable};
use crate::{Error, Result};

const BLOCK_WORDS: usize = BLOCK / 8;

/// The words of a cached table, for a run too short to pay for reading all of them.
///
/// Call [`touch`](Self::touch) for each word before it is used, and [`intact`](Self::intact)
/// before trusting anything derived from them.
pub(crate) struct Mapped {
    path: PathBuf,
    header: Header,
    map: Mmap,
    checked: Vec<AtomicU64>,
    damaged: AtomicBool,
}

impl Mapped {
    pub(super) fn new(TableFile { path, file, header }: TableFile<'_>) -> Result<Self> {
        // SAFETY: the cache never changes a file in place; it renames a new one over it or unlinks
        // it. On Unix neither affects a mapping, and Windows refuses them if it would.
        let map = unsafe { Mmap::map(&file) }.map_err(|cause| Error::io("map", path, &cause))?;
        if map.len() < header.contents_end() + 8 * header.blocks() {
            return Err(unusable(path, "is cut short"));
        }
        let checked = (0..header.blocks().div_ceil(64)).map(|_| AtomicU64::new(0)).collect();
        Ok(Self { path: path.to_owned(), header, map, checked, damaged: AtomicBool::new(false) })
    }

    /// The contents, unchecked.
    pub fn words(&self) -> &[u64] {
        bytemuck::cast_slice(&self.map[BLOCK..][..self.header.bytes / 8 * 8])
    }

    /// Checks the block of the word at `index`, unless that has been done.
    #[inline]
    pub fn touch(&self, index: usize) {
        let block = index / BLOCK_WORDS;
        if self.checked[block / 64].load(Relaxed) >> (block % 64) & 1 == 0 {
            self.check(block);
        }
    }

    #[cold]
    fn check(&self, block: usize) {
        let (contents, checksums) = self.map[BLOCK..].split_at(self.header.bytes);
        let bytes = &contents[block * BLOCK..contents.len().min((block + 1) * BLOCK)];
        if self.header.block_checksum(block, bytes) == checksums[8 * block..][..8] {
            self.checked[block / 64].fetch_or(1 << (block % 64), Relaxed);
        } else {
            self.damaged.store(true, Relaxed);
        }
    }

    /// Fails if a block that was touched is damaged.
    pub fn intact(&self) -> Result<()> {
        if self.damaged.load(Relaxed) { Err(unusable(&self.path, "is damaged")) } else { Ok(()) }
    }
}
