//! Packed arrays, and the cache that keeps them on disk.
//!
//! A cached table may be missing, stale or damaged, but it is never misread: no byte of it is
//! used before the checksum of its block has been compared.

mod bloom;
mod cache;
mod format;
mod lock;
mod mapped;
mod memory;
mod size;

pub(crate) use bloom::{Filter, Probe};
pub use cache::{Cache, Entry};
pub(crate) use format::Key;
pub(crate) use mapped::Mapped;
pub(crate) use memory::{Table, available, ensure_available, prefetch};
pub use size::Size;
