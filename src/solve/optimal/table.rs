//! The pruning table: for each length up to a radius, a filter of the keys of the cores of at most
//! that length.

use super::build::build;
use super::layout::Layout;
use super::moves::Moves;
use crate::tables::{Cache, Entry, Filter, Size, Table};
use crate::{Control, Progress, Result};

/// A rough rate for one thread, for lookups and for builds.
pub const KEYS_A_SECOND: f64 = 5e7;
/// A smaller table is built in a moment, so it is neither announced nor cached.
pub const WORTH_CACHING: Size = Size(16 << 20);

pub struct PruneTable {
    pub layout: Layout,
    words: Table<u64>,
}

impl PruneTable {
    /// The table from `cache`, built and stored first if need be. Without a cache it is built.
    pub fn obtain(
        layout: Layout,
        moves: &Moves,
        cache: Option<&Cache>,
        threads: usize,
        control: &Control,
    ) -> Result<Self> {
        let build = || announced_build(&layout, moves, threads, control);
        let words = match cache.filter(|_| layout.size >= WORTH_CACHING) {
            Some(cache) => cache.load_or_build(&layout.key(), control, build)?,
            None => build()?,
        };
        Ok(Self { layout, words })
    }

    /// Puts the table in the cache, unless it is there and intact.
    pub fn ensure_cached(
        layout: &Layout,
        moves: &Moves,
        cache: &Cache,
        threads: usize,
        control: &Control,
    ) -> Result<Entry> {
        cache.ensure(&layout.key(), control, || announced_build(layout, moves, threads, control))
    }

    /// For each length up to the radius, the filter of the cores of at most that length.
    pub fn filters(&self) -> Vec<Filter<'_>> {
        self.layout.filters_in(self.words.finished())
    }
}

fn announced_build(
    layout: &Layout,
    moves: &Moves,
    threads: usize,
    control: &Control,
) -> Result<Table<u64>> {
    if layout.size >= WORTH_CACHING {
        let seconds = (layout.insertions() / KEYS_A_SECOND / threads as f64).ceil();
        let size = layout.size;
        let note = format!("building a table of {size} for the optimal search: about {seconds} s");
        control.report(Progress::Note(&note));
    }
    build(layout, moves, threads, control)
}
