//! The 3x3x3 and 2x2x2 cubes: stickers, pieces, turns and diagnosis.

pub(crate) mod coord;
mod cubie;
pub(crate) mod symmetry;
mod turn;

pub use cubie::{CORNER_FACELETS, CubieCube, EDGE_FACELETS};
pub use turn::{Face, Metric, Turn};
