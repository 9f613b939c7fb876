//! Puzzles, and what is said of them: moves, sequences of moves, patterns, states and goals.

mod alg;
pub mod catalogue;
mod families;
pub(crate) mod geometry;
mod goal;
mod handle;
mod load;
mod metric;
mod move_set;
mod moves;
mod names;
mod pattern;
mod read;
mod rotations;
mod state;

pub use alg::Alg;
pub use goal::Goal;
pub(crate) use goal::{Mark, Variant};
pub use handle::Puzzle;
pub use metric::Metric;
pub(crate) use move_set::MoveSet;
pub use moves::Move;
pub(crate) use moves::Powers;
pub use pattern::Pattern;
pub(crate) use read::Reading;
pub use state::{Notation, State};

#[allow(deprecated)]
pub use crate::deprecated::Moves;
pub(crate) use crate::notation::Forbidden;
pub use crate::notation::Layout;
