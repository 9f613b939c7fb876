//! Minkwitz's table with neighbouring levels merged, and a beam search through it.
//!
//! One word that brings four base points home is much shorter than four words that bring one each.
//! So runs of levels become stages of some thousand entries, which `build` fills with nearly
//! shortest words. `beam` then sifts many variants of an element at once and keeps the cheapest.
//! Points and steps are bytes here, so larger groups make do with the plain table.

mod beam;
mod build;
mod cached;
mod codec;
mod cosets;
mod cutoff;
mod elements;
mod generators;
mod greedy;
mod plan;
mod query;
mod schedule;
mod signs;
mod stage;
mod symmetry;
mod table;

pub use cached::CachedTable;
pub use plan::TableSizes;
pub use table::MergedTable;
