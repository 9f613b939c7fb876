//! Merged tables in the cache, under the content of the generators.

use std::cmp::Reverse;

use itertools::Itertools;
use xxhash_rust::xxh3::Xxh3;

use super::codec;
use super::plan::TableSizes;
use super::table::MergedTable;
use crate::tables::{Cache, Key, Table};
use crate::{Control, Perm, Result};

const PREFIX: &str = "words-";
/// Beyond this many files, the oldest go.
const MOST_FILES: usize = 12;

/// The place in a cache of one group's tables.
pub struct CachedTable<'a> {
    cache: &'a Cache,
    key: Key,
}

impl<'a> CachedTable<'a> {
    pub fn new(cache: &'a Cache, generators: &[Perm], sizes: TableSizes) -> Self {
        let mut content = Xxh3::new();
        generators.iter().for_each(|generator| content.update(format!("{generator};").as_bytes()));
        let (content, TableSizes { entries, explored }) = (content.digest128(), sizes);
        let parameters = format!(
            "layout {}, generators {content:032x}, {entries} entries, {explored} explored",
            codec::VERSION
        );
        let name = format!("{PREFIX}{:012x}-{}k", content >> 80, explored / 1000);
        Self { cache, key: Key { name, parameters } }
    }

    /// The tables, if they are there and intact.
    pub fn load(&self, control: &Control) -> Option<MergedTable> {
        MergedTable::from_bytes(&self.cache.load::<u8>(&self.key, control).ok()??)
    }

    /// The tables, which are built and stored if need be.
    pub fn load_or_build(
        &self,
        control: &Control,
        build: impl FnOnce() -> Result<Option<MergedTable>>,
    ) -> Result<Option<MergedTable>> {
        let mut built = None;
        let bytes = self.cache.load_or_build(&self.key, control, || {
            self.make_room();
            // One byte, which reads as no tables, records that the group has none.
            let merged = built.insert(build()?);
            Table::from_slice(&merged.as_ref().map_or(vec![0], MergedTable::to_bytes))
        })?;
        Ok(built.unwrap_or_else(|| MergedTable::from_bytes(&bytes)))
    }

    fn make_room(&self) {
        let tables = self.cache.list().unwrap_or_default().into_iter();
        let others = tables.filter(|t| t.name.starts_with(PREFIX) && t.name != self.key.name);
        let age = |path: &std::path::Path| Reverse(path.metadata().and_then(|m| m.modified()).ok());
        for table in others.sorted_by_cached_key(|table| age(&table.path)).skip(MOST_FILES - 1) {
            // A file that cannot be deleted only takes room.
            let _ = self.cache.clear(&table.name);
        }
    }
}
