//! Packed arrays and the cache on disk.
