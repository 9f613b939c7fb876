//! The search for any puzzle. It knows only permutations, patterns and costs.
//!
//! It is IDA* (Korf, 1985), with tables of the states near the goal in place of a heuristic:
//!
//! ```text
//! for length in 0, 1, 2, ...:
//!     enlarge the tables, if that saves more than it costs            (prune.rs)
//!     walk through the canonical sequences of that length             (canonical.rs, walk.rs)
//!         and turn back where a table says that the ends are too far
//! ```
//!
//! `masks.rs` and `subgroups.rs` turn a goal into the patterns at which a search ends.

mod canonical;
pub mod commutators;
mod deepening;
mod descent;
mod fill;
mod hashed;
mod invariant;
mod leaps;
pub mod masks;
mod perimeter;
pub mod phases;
mod prune;
mod roots;
mod space;
mod steps;
pub mod subgroups;
mod symmetry;
#[cfg(test)]
mod tests;
mod walk;

pub use deepening::{Search, SearchGraph};
pub use descent::Flow;
pub use prune::Resources;
pub use space::Ends;
pub use steps::{COMPARED, Family, Step, Steps};
